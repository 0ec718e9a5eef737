#include <algorithm>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <istream>
#include <string>

enum class Verdict { Accepted, WrongAnswer, JudgeError };

struct Ruling {
    Verdict verdict;
    std::string message;
};

// How much the whitespace between tokens matters. A tolerance below 0 is none.
enum class Layout { Tokens, Lines, NonEmptyLines, TrimmedLines, Exact };
const Layout LAYOUT = Layout::Tokens;
const bool CASE_SENSITIVE = true;
const double ABSOLUTE_TOLERANCE = -1;
const double RELATIVE_TOLERANCE = -1;

// A token, and as much of the whitespace before it as matters. At the end the token is empty.
struct Piece {
    std::string gap, token;
};

static Piece next_piece(std::streambuf& text) {
    const int end = std::char_traits<char>::eof();
    Piece piece;
    for (int next; (next = text.sgetc()) != end && std::isspace(next); text.sbumpc()) {
        if (next == '\n' && LAYOUT == Layout::TrimmedLines) piece.gap.erase(piece.gap.rfind('\n') + 1);
        if (LAYOUT == Layout::NonEmptyLines && next == '\n') piece.gap = "\n";
        if (LAYOUT != Layout::Tokens && LAYOUT != Layout::NonEmptyLines && (next == '\n' || LAYOUT != Layout::Lines)) piece.gap += char(next);
    }
    for (int next; (next = text.sgetc()) != end && !std::isspace(next); text.sbumpc()) piece.token += char(next);
    if (piece.token.empty() && LAYOUT != Layout::Exact) piece.gap.clear();
    return piece;
}

static bool read_number(const std::string& token, double& number) {
    char* end;
    number = std::strtod(token.c_str(), &end);
    const bool is_decimal = !token.empty() && token.find_first_not_of("0123456789+-.eE") == std::string::npos;
    return is_decimal && !*end && std::isfinite(number);
}

static bool tokens_match(const std::string& expected, const std::string& got) {
    double right, given;
    if (std::max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE) >= 0 && read_number(expected, right)) {
        if (!read_number(got, given)) return false;
        const double most = std::max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * std::fabs(right));
        // Reading decimals rounds them, which must not push a number that is at the bound past it.
        const double rounding = 2 * DBL_EPSILON * std::max(std::fabs(right), std::fabs(given));
        return std::fabs(right - given) <= most + std::min(rounding, most / 1000);
    }
    return std::equal(expected.begin(), expected.end(), got.begin(), got.end(), [](unsigned char left, unsigned char right) {
        return CASE_SENSITIVE ? left == right : std::tolower(left) == std::tolower(right);
    });
}

static std::string shown(const std::string& token) { return token.empty() ? "the end" : "`" + token.substr(0, 40) + "`"; }

static Ruling judge(std::istream&, std::istream& answer, std::istream& output) {
    for (long long count = 1;; count++) {
        const Piece expected = next_piece(*answer.rdbuf()), got = next_piece(*output.rdbuf());
        const auto wrong = [&](const std::string& cause) { return Ruling{Verdict::WrongAnswer, "token " + std::to_string(count) + ": " + cause}; };
        if (!tokens_match(expected.token, got.token)) return wrong("expected " + shown(expected.token) + ", got " + shown(got.token));
        const bool is_free = count == 1 && LAYOUT == Layout::NonEmptyLines;
        if (expected.gap != got.gap && !is_free) return wrong("the whitespace before it differs");
        if (expected.token.empty()) return {Verdict::Accepted, "the output matches"};
    }
}
