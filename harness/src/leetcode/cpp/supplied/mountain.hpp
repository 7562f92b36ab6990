// 1095: the array can be read only through `get`, and only 100 times.
class MountainArray {
    std::vector<int> values;
    int calls = 0;

  public:
    explicit MountainArray(std::vector<int> all) : values(all) {}

    int get(int index) {
        if (++calls > 100) throw std::runtime_error("more than 100 calls of MountainArray.get");
        return values.at(index);
    }

    int length() { return static_cast<int>(values.size()); }
};

template <class Solution> struct Adapter {
    auto call(std::vector<int> values, int target) {
        MountainArray mountain(values);
        return Solution().findInMountainArray(target, mountain);
    }
};
