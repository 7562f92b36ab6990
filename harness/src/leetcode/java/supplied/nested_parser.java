// 385: the solution builds a `NestedInteger`.
import java.util.ArrayList;
import java.util.List;

class NestedInteger {
    private Integer integer;
    private final List<NestedInteger> items = new ArrayList<>();

    public NestedInteger() {}

    public NestedInteger(int value) {
        integer = value;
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

    public void setInteger(int value) {
        integer = value;
    }

    public void add(NestedInteger item) {
        integer = null;
        items.add(item);
    }
}

class Adapter {
    private static Object plain(NestedInteger nested) {
        if (nested == null || nested.isInteger()) {
            return nested == null ? null : nested.getInteger();
        }
        List<Object> items = new ArrayList<>();
        for (NestedInteger item : nested.getList()) {
            items.add(plain(item));
        }
        return items;
    }

    Object call(String text) {
        return plain(new Solution().deserialize(text));
    }
}
