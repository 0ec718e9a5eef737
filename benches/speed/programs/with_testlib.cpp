// `generate array`, `generate tree`, `validate array FILE` or `validate tree FILE`, as setters write them.
#include "testlib.h"

#include <numeric>

int main(int argc, char** argv) {
    const bool is_tree = std::string(argv[2]) == "tree";
    if (std::string(argv[1]) == "generate") {
        registerGen(argc, argv, 1);
        const int n = is_tree ? 200000 : 1000000;
        std::printf("%d\n", n);
        if (is_tree) {
            std::vector<int> label = rnd.perm(n, 1);
            std::vector<std::pair<int, int>> edges;
            for (int child = 1; child < n; child++) edges.push_back({label[child], label[rnd.next(child)]});
            shuffle(edges.begin(), edges.end());
            for (const auto& edge : edges) std::printf("%d %d\n", edge.first, edge.second);
        }
        for (int i = 1; i <= n && !is_tree; i++) std::printf("%d%c", rnd.next(1, 1000000000), i < n ? ' ' : '\n');
        return 0;
    }
    if (!std::freopen(argv[3], "r", stdin)) return 1;
    registerValidation();
    const int n = inf.readInt(1, is_tree ? 200000 : 1000000, "n");
    inf.readEoln();
    if (is_tree) {
        std::vector<int> leader(n + 1);
        std::iota(leader.begin(), leader.end(), 0);
        const auto find = [&](int vertex) {
            while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
            return vertex;
        };
        for (int edge = 1; edge < n; edge++) {
            const int u = find(inf.readInt(1, n, "u"));
            inf.readSpace();
            const int v = find(inf.readInt(1, n, "v"));
            inf.readEoln();
            ensure(u != v);
            leader[u] = v;
        }
    } else {
        inf.readInts(n, 1, 1000000000, "a");
        inf.readEoln();
    }
    inf.readEof();
}
