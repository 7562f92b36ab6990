// 284: the solution's class is derived from an iterator over the case's list.
class Iterator {
    std::shared_ptr<const std::vector<int>> values;
    std::size_t position = 0;

  public:
    Iterator(const std::vector<int> &nums) : values(new std::vector<int>(nums)) {}
    int next() { return values->at(position++); }
    bool hasNext() const { return position < values->size(); }
};

template <class Solution> using Adapter = Solution;
