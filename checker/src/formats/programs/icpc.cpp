// An ICPC output validator: `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT` exits 42 to accept and 43
// to reject. Any other status is a judge error.
#include "judge.h"

#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
    std::ifstream input(argc > 3 ? argv[1] : ""), answer(argc > 3 ? argv[2] : "");
    if (!input || !answer) {
        std::cerr << "usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT\n";
        return 1;
    }
    std::ios::sync_with_stdio(false);
    const Ruling ruling = judge(input, answer, std::cin);
    std::ofstream feedback(std::string(argv[3]) + "/judgemessage.txt");
    feedback << ruling.message << '\n';
    switch (ruling.verdict) {
        case Verdict::Accepted: return 42;
        case Verdict::WrongAnswer: return 43;
        default: std::cerr << ruling.message << '\n'; return 1;
    }
}
