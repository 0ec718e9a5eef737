// A checker of Hydro's and DMOJ's type `testlib`: `checker INPUT OUTPUT ANSWER` gives its verdict as the first
// words on standard error.
#include "judge.h"

#include <fstream>
#include <iostream>
#include <string>

// Hydro obeys a line of the message that begins `status(1)` or `score(100)`, and a message may
// quote the contestant. So it is kept to one line, behind a word of ours.
static std::string as_plain_line(std::string message) {
    for (char& character : message) {
        if (character < ' ' || character > '~') character = '?';
    }
    return "checker: " + message + "\n";
}

// Hydro would take testlib's `FAIL` for a wrong answer. A silent failure is a system error.
static int fail(const std::string& message) {
    std::cout << message << '\n';
    return 3;
}

int main(int argc, char** argv) {
    if (argc < 4) return fail("usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    if (!input || !answer) return fail("the input or the answer cannot be opened");
    const Ruling ruling = judge(input, answer, output);
    switch (ruling.verdict) {
        case Verdict::Accepted: std::cerr << "ok " << as_plain_line(ruling.message); return 0;
        case Verdict::WrongAnswer: std::cerr << "wrong answer " << as_plain_line(ruling.message); return 1;
        default: return fail(ruling.message);
    }
}
