// Adapted by scramble: the program below speaks one protocol, and the judge another.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <string>

namespace scramble_adapter {

// The judge is icpc, luogu, hydro or dmoj; the program icpc or testlib; its role checker, interactor or validator.
const char* const JUDGE = "";
const char* const PROGRAM = "";
const char* const ROLE = "";
// What an ICPC program is given, after three paths that are filled in.
const char* arguments[] = {"program", "", "", "", /* flags */ nullptr};

// These are used before any constructor has run, and after every destructor.
int argument_count, said[2], real_output, real_errors;
char feedback[4096], output_copy[4200];

// The program's own `main`, whichever parameters it has.
extern "C" int program_main(int, char**) __asm__("main");

bool is(const char* setting, const char* value) { return std::strcmp(setting, value) == 0; }

// Hydro obeys a line that begins `status(1)` or `score(100)`, and a message may quote the contestant.
std::string plain_line(const std::string& message) {
    std::string line = "checker: " + message.substr(0, 1000);
    for (char& character : line) {
        if (character < ' ' || character > '~') character = ' ';
    }
    return line;
}

void finish(int status, void*) {
    std::cout.flush();
    std::fflush(nullptr);
    if (is(ROLE, "validator")) _exit(status == 0 || status == 42 ? 42 : 43);

    const std::string message_file = std::string(feedback) + "judgemessage.txt";
    char start[4096] = "";
    const int written = open(message_file.c_str(), O_RDONLY);
    if (read(written, start, sizeof start - 1) <= 0 && read(said[0], start, sizeof start - 1) <= 0) start[0] = 0;
    unlink(message_file.c_str());
    unlink(output_copy);

    const bool is_icpc = is(PROGRAM, "icpc");
    const bool accepted = status == (is_icpc ? 42 : 0);
    const bool rejected = is_icpc ? status == 43 : status == 1 || status == 2 || status == 8;
    if (is(JUDGE, "icpc")) {
        std::ofstream(message_file) << start;
        _exit(accepted ? 42 : rejected ? 43 : 1);
    }
    // Hydro would take FAIL for a wrong answer. A failure with nothing on standard error is a system error.
    const bool is_silent = !accepted && !rejected && is(JUDGE, "hydro");
    const char* verdict = accepted ? "ok" : rejected ? "wrong answer" : "FAIL";
    dprintf(is_silent ? real_output : real_errors, "%s %s\n", verdict, plain_line(start).c_str());
    _exit(accepted ? 0 : rejected ? 1 : 3);
}

bool copy_standard_input(const char* path) {
    static char block[1 << 16];
    const int copy = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ssize_t length;
    while ((length = read(0, block, sizeof block)) > 0) {
        if (write(copy, block, length) != length) return false;
    }
    return length == 0 && close(copy) == 0;
}

// Runs first, so that `finish` runs last.
__attribute__((constructor(101))) void begin(int argc, char** argv) {
    on_exit(finish, nullptr);
    if (is(ROLE, "validator")) return;
    if (argc < 4 || pipe2(said, O_NONBLOCK) != 0) _exit(3);

    const bool is_checker = is(ROLE, "checker"), on_icpc = is(JUDGE, "icpc");
    const char* answer = argv[on_icpc ? 2 : 3];
    const char* output = on_icpc ? output_copy : argv[2];
    std::snprintf(feedback, sizeof feedback, "%s/", on_icpc ? argv[3] : ".");
    if (on_icpc) std::snprintf(output_copy, sizeof output_copy, "%steam.out", feedback);
    if (on_icpc && is_checker && !copy_standard_input(output_copy)) _exit(3);

    const bool is_icpc = is(PROGRAM, "icpc");
    if (is_icpc && is_checker && dup2(open(output, O_RDONLY), 0) < 0) _exit(3);
    arguments[1] = argv[1];
    arguments[2] = is_icpc ? answer : output;
    arguments[3] = is_icpc ? feedback : answer;
    argument_count = sizeof arguments / sizeof *arguments - 1;

    real_output = is_checker ? dup(1) : -1;
    real_errors = dup(2);
    dup2(said[1], 2);
    if (is_checker) dup2(said[1], 1);
}

// Called from the last line, when the program's own globals are ready.
bool run() {
    if (is(ROLE, "validator")) return true;
    std::exit(program_main(argument_count, const_cast<char**>(arguments)));
}

}  // namespace scramble_adapter

// The program.
#include "program.cpp"
bool scramble_has_run = scramble_adapter::run();
