// 374: `guess` tells on which side of a number the picked one lies.
inline int leetcode_picked = 0;

inline int guess(int num) { return (leetcode_picked > num) - (leetcode_picked < num); }

template <class Solution> struct Adapter {
    auto call(int n, int pick) {
        leetcode_picked = pick;
        return Solution().guessNumber(n);
    }
};
