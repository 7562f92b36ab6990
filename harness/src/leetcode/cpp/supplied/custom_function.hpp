// 1237: `function_id` picks the function.
class CustomFunction {
    unsigned id;

  public:
    explicit CustomFunction(int function_id) : id(function_id) {}

    int f(int first, int second) {
        const long long x = first, y = second;
        const long long values[] = {x + y, x * y, x * x + y, x + y * y, x * x + y * y,
                                    (x + y) * (x + y), x * x * x + y * y * y, x * x * y, x * y * y};
        return static_cast<int>(values[(id - 1) % 9]);
    }
};

template <class Solution> struct Adapter {
    auto call(int function_id, int z) {
        CustomFunction function(function_id);
        return Solution().findSolution(function, z);
    }
};
