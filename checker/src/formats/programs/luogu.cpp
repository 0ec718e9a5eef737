// A testlib checker: `checker INPUT OUTPUT ANSWER` exits 0 to accept, 1 to reject and 3 on a judge
// error. It reports through testlib.h where the judge supplies that, and builds without it too.
#if __has_include("testlib.h")
#include "testlib.h"

static void begin_judging(int argc, char** argv) { registerTestlibCmd(argc, argv); }

static void report_accepted(const char* message) {
    // testlib rejects an output that it has not itself read to the end.
    while (!ouf.eof()) ouf.skipChar();
    quit(_ok, message);
}

static void report_wrong(const char* message) { quit(_wa, message); }
static void report_failure(const char* message) { quit(_fail, message); }
#else
#include <cstdio>
#include <cstdlib>

static void report(int status, const char* outcome, const char* message) {
    std::fprintf(stderr, "%s %s\n", outcome, message);
    std::exit(status);
}

static void report_accepted(const char* message) { report(0, "ok", message); }
static void report_wrong(const char* message) { report(1, "wrong answer", message); }
static void report_failure(const char* message) { report(3, "FAIL", message); }

static void begin_judging(int argc, char**) {
    if (argc < 4) report_failure("usage: checker INPUT OUTPUT ANSWER");
}
#endif

#include "judge.h"

#include <fstream>

int main(int argc, char** argv) {
    begin_judging(argc, argv);
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    if (!input || !answer) report_failure("the input or the answer cannot be opened");
    const Ruling ruling = judge(input, answer, output);
    switch (ruling.verdict) {
        case Verdict::Accepted: report_accepted(ruling.message.c_str()); break;
        case Verdict::WrongAnswer: report_wrong(ruling.message.c_str()); break;
        default: report_failure(ruling.message.c_str());
    }
}
