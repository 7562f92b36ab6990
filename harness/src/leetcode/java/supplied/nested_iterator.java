// 341: the result is all that the iterator yields.
import java.util.ArrayList;
import java.util.List;

class NestedInteger {
    private Integer integer;
    private final List<NestedInteger> items = new ArrayList<>();

    NestedInteger(Object value) {
        if (value instanceof Number) {
            integer = ((Number) value).intValue();
            return;
        }
        for (Object item : (List<?>) value) {
            items.add(new NestedInteger(item));
        }
    }

    public boolean isInteger() {
        return integer != null;
    }

    public Integer getInteger() {
        return integer;
    }

    public List<NestedInteger> getList() {
        return items;
    }
}

class Adapter {
    List<Integer> call(Object nestedList) {
        NestedIterator iterator = new NestedIterator(new NestedInteger(nestedList).getList());
        List<Integer> values = new ArrayList<>();
        while (iterator.hasNext()) {
            values.add(iterator.next());
        }
        return values;
    }
}
