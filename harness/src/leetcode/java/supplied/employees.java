// 690: each row of the case is an employee's id, importance and subordinates.
import java.util.ArrayList;
import java.util.List;

class Employee {
    public int id;
    public int importance;
    public List<Integer> subordinates = new ArrayList<>();
}

class Adapter {
    int call(Object rows, int id) {
        List<Employee> employees = new ArrayList<>();
        for (Object item : (List<?>) rows) {
            List<?> row = (List<?>) item;
            Employee employee = new Employee();
            employee.id = ((Number) row.get(0)).intValue();
            employee.importance = ((Number) row.get(1)).intValue();
            for (Object subordinate : (List<?>) row.get(2)) {
                employee.subordinates.add(((Number) subordinate).intValue());
            }
            employees.add(employee);
        }
        return new Solution().getImportance(employees, id);
    }
}
