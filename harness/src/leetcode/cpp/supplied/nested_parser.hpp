// 385: the solution builds a `NestedInteger`.
class NestedInteger {
    bool is_integer = false;
    int integer = 0;
    std::vector<NestedInteger> items;

  public:
    NestedInteger() {}
    NestedInteger(int value) { setInteger(value); }
    bool isInteger() const { return is_integer; }
    int getInteger() const { return integer; }
    const std::vector<NestedInteger> &getList() const { return items; }

    void setInteger(int value) {
        is_integer = true;
        integer = value;
    }

    void add(const NestedInteger &item) {
        is_integer = false;
        items.push_back(item);
    }

    void write_to(leetcode::Driver &driver) const {
        is_integer ? driver.write(integer) : driver.write(items);
    }
};

template <class Solution> struct Adapter {
    NestedInteger call(std::string text) { return Solution().deserialize(text); }
};
