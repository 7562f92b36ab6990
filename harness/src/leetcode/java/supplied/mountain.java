// 1095: the array can be read only through `get`, and only 100 times.
class MountainArray {
    private final int[] values;
    private int calls;

    MountainArray(int[] values) {
        this.values = values;
    }

    public int get(int index) {
        if (++calls > 100) {
            throw new IllegalStateException("more than 100 calls of MountainArray.get");
        }
        return values[index];
    }

    public int length() {
        return values.length;
    }
}

class Adapter {
    int call(int[] values, int target) {
        return new Solution().findInMountainArray(target, new MountainArray(values));
    }
}
