// It allows a run of no numbers.
#include <algorithm>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    long long best = 0, run = 0;
    for (int i = 0; i < n; i++) {
        int value;
        std::cin >> value;
        run = std::max(run, 0LL) + value;
        best = std::max(best, run);
    }
    std::cout << best << '\n';
}
