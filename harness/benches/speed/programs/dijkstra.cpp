#include <bits/stdc++.h>
using namespace std;

const long long MODULUS = 1000000007;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, long long>>> edges(n + 1);
    while (m--) {
        int from, to;
        long long length;
        cin >> from >> to >> length;
        edges[from].push_back({to, length});
        edges[to].push_back({from, length});
    }
    vector<long long> distance(n + 1, LLONG_MAX);
    priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<>> open;
    open.push({distance[1] = 0, 1});
    while (!open.empty()) {
        auto [known, node] = open.top();
        open.pop();
        if (known > distance[node]) continue;
        for (auto [next, length] : edges[node]) {
            if (known + length < distance[next]) open.push({distance[next] = known + length, next});
        }
    }
    cout << distance[n] % MODULUS << '\n';
}
