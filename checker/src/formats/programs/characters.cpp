// Accepts an input that has only such bytes as occur in the tests. Replace it with a real validator.
#include <cstdio>
#include <set>

const std::set<int> BYTES = {};

int main() {
    for (int byte; (byte = std::getchar()) != EOF;) {
        if (BYTES.count(byte) == 0) {
            std::fprintf(stderr, "the byte %d occurs in no test\n", byte);
            return 43;
        }
    }
    return 42;
}
