class Solution {
public:
    // The size of the largest group of numbers that leave the same remainder.
    int largestGroup(vector<int>& nums, int k) {
        unordered_map<int, vector<int>> groups;
        for (int number : nums) {
            groups[number % k].push_back(number % 1000000007);
        }
        priority_queue<int> sizes;
        for (auto& [remainder, members] : groups) {
            sort(members.begin(), members.end());
            sizes.push(unique(members.begin(), members.end()) - members.begin());
        }
        return sizes.top();
    }
};
