// 690: each row of the case is an employee's id, importance and subordinates.
struct Employee {
    int id;
    int importance;
    std::vector<int> subordinates;
};

// A number, or a list of these.
struct NestedInteger {
    int integer = 0;
    std::vector<NestedInteger> items;

    void read_from(leetcode::Driver &driver) {
        driver.is_at_list() ? driver.read(items) : driver.read(integer);
    }

    void write_to(leetcode::Driver &driver) const { driver.write(items); }
};

template <class Solution> struct Adapter {
    auto call(NestedInteger &rows, int id) {
        std::vector<Employee *> employees;
        for (NestedInteger &row : rows.items) {
            employees.push_back(new Employee{row.items.at(0).integer, row.items.at(1).integer, {}});
            for (NestedInteger &item : row.items.at(2).items) {
                employees.back()->subordinates.push_back(item.integer);
            }
        }
        return Solution().getImportance(employees, id);
    }
};
