// 1237: `function_id` picks the function.
class CustomFunction {
    private final int id;

    CustomFunction(int id) {
        this.id = id;
    }

    public int f(int x, int y) {
        int[] values = {
            x + y, x * y, x * x + y, x + y * y, x * x + y * y,
            (x + y) * (x + y), x * x * x + y * y * y, x * x * y, x * y * y
        };
        return values[Math.floorMod(id - 1, values.length)];
    }
}

class Adapter {
    Object call(int functionId, int z) {
        return new Solution().findSolution(new CustomFunction(functionId), z);
    }
}
