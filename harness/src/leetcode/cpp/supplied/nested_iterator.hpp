// 341: the result is all that the iterator yields.
class NestedInteger {
    bool is_integer = false;
    int integer = 0;
    std::vector<NestedInteger> items;

  public:
    bool isInteger() const { return is_integer; }
    int getInteger() const { return integer; }
    const std::vector<NestedInteger> &getList() const { return items; }
    std::vector<NestedInteger> &getList() { return items; }

    void read_from(leetcode::Driver &driver) {
        is_integer = !driver.is_at_list();
        is_integer ? driver.read(integer) : driver.read(items);
    }

    void write_to(leetcode::Driver &driver) const {
        is_integer ? driver.write(integer) : driver.write(items);
    }
};

template <class Solution> struct Adapter {
    std::vector<int> call(NestedInteger &nested) {
        Solution iterator(nested.getList());
        std::vector<int> values;
        while (iterator.hasNext()) values.push_back(iterator.next());
        return values;
    }
};
