// Stands in for a local array whose sizes are variables. `arrays.rs` says why.

#include <bits/stdc++.h>

namespace leetcode {

// The part of an array that is left after some of its indices.
template <class Item, int Depth> struct Rows {
    Item *items;
    const std::size_t *sizes;

    decltype(auto) operator[](std::ptrdiff_t index) const {
        if constexpr (Depth == 1) {
            return items[index];
        } else {
            for (int level = 1; level < Depth; level++) index *= sizes[level];
            return Rows<Item, Depth - 1>{items + index, sizes + 1};
        }
    }
};

template <class Item, int Depth> class Array {
    std::size_t sizes[Depth];
    std::size_t count;
    Item *items;

  public:
    template <class... Size>
    explicit Array(Size... all)
        : sizes{std::size_t(all)...}, count((std::size_t(all) * ...)), items(new Item[count]) {}
    Array(const Array &) = delete;
    ~Array() { delete[] items; }

    decltype(auto) operator[](std::ptrdiff_t index) const {
        return Rows<Item, Depth>{items, sizes}[index];
    }

    operator void *() const { return items; }
    std::size_t bytes() const { return count * sizeof(Item); }
};

} // namespace leetcode
