// 278: the versions from `bad` on are bad.
inline int leetcode_first_bad = 0;

inline bool isBadVersion(int version) { return version >= leetcode_first_bad; }

template <class Solution> struct Adapter {
    auto call(int n, int bad) {
        leetcode_first_bad = bad;
        return Solution().firstBadVersion(n);
    }
};
