// An input validator, written by scramble from an input format.
// It reads the input on standard input, and exits with 42 if that is legal and with 43 if not.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>
#include <vector>

typedef __int128 Number;
typedef std::vector<Number> List;
typedef std::vector<List> Key;

// A decimal is held as a whole number of its last place, and a token as its place among the tokens.
struct Kind {
    size_t digits;
    std::vector<std::string> tokens;
    List choices;
};

std::string text;
size_t at = 0;
bool line_is_empty = true;
const char* rule = "";

[[noreturn]] void refuse(const char* cause) {
    const long line = 1 + std::count(text.begin(), text.begin() + at - (at > 0), '\n');
    std::fprintf(stderr, "near line %ld: %s, in `%s`\n", line, cause, rule);
    std::exit(43);
}

void demand(Number truth, const char* cause = "the rule does not hold") {
    if (!truth) refuse(cause);
}

Number wide(unsigned long long high, unsigned long long low) {
    return Number((unsigned __int128)high << 64 | low);
}

Number add(Number left, Number right) {
    demand(!__builtin_add_overflow(left, right, &left), "it overflows");
    return left;
}

Number subtract(Number left, Number right) {
    demand(!__builtin_sub_overflow(left, right, &left), "it overflows");
    return left;
}

Number multiply(Number left, Number right) {
    demand(!__builtin_mul_overflow(left, right, &left), "it overflows");
    return left;
}

Number divide(Number left, Number right) {
    demand(right != 0, "it divides by zero");
    if (right == -1) return subtract(0, left);
    return left / right - (left % right != 0 && (left < 0) != (right < 0));
}

Number modulo(Number left, Number right) {
    return subtract(left, multiply(divide(left, right), right));
}

Number power(Number base, Number exponent) {
    demand(exponent >= 0 && exponent >> 32 == 0, "the power has no value");
    if (exponent > 200) exponent = 200 + exponent % 2;
    Number result = 1;
    while (exponent-- > 0) result = multiply(result, base);
    return result;
}

Number element(const List& list, Number place) {
    demand(place >= 0 && place < Number(list.size()), "it names a place outside its array");
    return list[size_t(place)];
}

Number compare(const Key& left, const Key& right) {
    return (right < left) - (left < right);
}

Number within(Number value, Number low, Number high) {
    demand(low <= value && value <= high, "a value is out of range");
    return value;
}

Number counted(Number count) {
    demand(count >= 0 && count >> 64 == 0, "the count is out of range");
    return count;
}

template <class Action> void each(Number first, Number last, Number& index, Action action) {
    demand(last < first || subtract(last, first) < 100000000, "the rule has too many places");
    for (index = first; index <= last; index++) action();
}

template <class Item> bool are_distinct(std::vector<Item> items) {
    std::sort(items.begin(), items.end());
    return std::adjacent_find(items.begin(), items.end()) == items.end();
}

bool is_at(char letter) {
    return at < text.size() && text[at] == letter;
}

bool take(const char* exact) {
    const bool is_there = text.compare(at, std::strlen(exact), exact) == 0;
    if (is_there) at += std::strlen(exact);
    return is_there;
}

std::string word_at(size_t start, bool is_line) {
    const auto belongs = [&](unsigned char letter) { return is_line ? letter != '\r' && letter != '\n' : letter > ' '; };
    return std::string(text.begin() + start, std::find_if_not(text.begin() + start, text.end(), belongs));
}

std::string next_token() {
    return word_at(at, false);
}

std::string next_word(bool is_line) {
    return line_is_empty || is_at(' ') ? word_at(at + !line_is_empty, is_line) : "";
}

size_t tokens_left() {
    const std::string line = next_word(true);
    size_t count = 0;
    for (size_t place = 0; place < line.size(); place++) count += line[place] != ' ' && (place == 0 || line[place - 1] == ' ');
    return count;
}

void separator() {
    if (!line_is_empty) demand(take(" "), "expected a space");
    line_is_empty = false;
}

void end_line() {
    demand(take("\n"), "expected the end of the line");
    line_is_empty = true;
}

void read_token(const char* token) {
    separator();
    demand(next_token() == token && take(token), "expected another token");
}

bool is_choice(const Kind& kind, Number value) {
    return kind.choices.empty() || std::count(kind.choices.begin(), kind.choices.end(), value) > 0;
}

// Each number has one spelling: no plus, no leading zero, and no minus before zero.
bool parse(const Kind& kind, const std::string& token, Number& value) {
    value = std::find(kind.tokens.begin(), kind.tokens.end(), token) - kind.tokens.begin();
    if (!kind.tokens.empty()) return value < Number(kind.tokens.size());
    const size_t start = token[0] == '-', point = std::min(token.find('.'), token.size());
    const size_t decimals = point < token.size() ? token.size() - point - 1 : 0;
    if (point == start || point + 1 == token.size() || decimals > kind.digits) return false;
    if (token[start] == '0' && point > start + 1) return false;
    for (size_t place = start; place < token.size() + kind.digits - decimals; place++) {
        if (place == point && place < token.size()) continue;
        const int digit = place < token.size() ? token[place] - '0' : 0;
        if (digit < 0 || digit > 9) return false;
        if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, digit, &value)) return false;
    }
    if (start) value = -value;
    return (!start || value != 0) && is_choice(kind, value);
}

bool may_be(const Kind& kind, Number low, Number high) {
    Number value;
    return parse(kind, next_token(), value) && std::min(low, high) <= value && value <= std::max(low, high);
}

Number read_value(const Kind& kind, Number low, Number high) {
    separator();
    const std::string token = next_token();
    Number value;
    demand(parse(kind, token, value), "expected a value of this kind, in its plain spelling");
    at += token.size();
    return within(value, low, high);
}

template <class Read> List read_list(Number count, Read read) {
    List list;
    for (Number place = 0; place < counted(count); place++) list.push_back(read(place));
    return list;
}

bool is_word(const Kind& kind, const std::string& word) {
    const auto is_letter = [&](unsigned char letter) { return is_choice(kind, letter); };
    return !word.empty() && std::all_of(word.begin(), word.end(), is_letter);
}

List read_word(const Kind& kind, bool is_line, Number count) {
    if (counted(count) == 0) return {};
    const std::string word = next_word(is_line);
    separator();
    demand(Number(word.size()) == count && is_word(kind, word), "the word has another length, or other characters");
    at += word.size();
    return List(word.begin(), word.end());
}

struct Order {
    std::set<Key> seen;
    Key previous;

    void distinct(const Key& key) {
        demand(seen.insert(key).second);
    }

    void sorted(const Key& key) {
        demand(!(key < previous));
        previous = key;
    }
};

struct Graph {
    typedef std::pair<long long, long long> Edge;
    Number vertices = 0;
    std::vector<Edge> edges;

    bool is_simple(bool is_directed) const {
        std::vector<Edge> all;
        for (const Edge& edge : edges) {
            if (edge.first == edge.second) return false;
            all.push_back(is_directed || edge.first < edge.second ? edge : Edge(edge.second, edge.first));
        }
        return are_distinct(all);
    }

    // The edges that leave each vertex. Vertices are renumbered, since there may be far more of them than edges.
    std::vector<std::vector<size_t>> leaving(bool is_directed, long long& root) const {
        std::vector<long long> used{root};
        for (const Edge& edge : edges) used.insert(used.end(), {edge.first, edge.second});
        std::sort(used.begin(), used.end());
        used.erase(std::unique(used.begin(), used.end()), used.end());
        const auto rank = [&](long long vertex) { return std::lower_bound(used.begin(), used.end(), vertex) - used.begin(); };
        std::vector<std::vector<size_t>> next(used.size());
        for (const Edge& edge : edges) {
            next[rank(edge.first)].push_back(rank(edge.second));
            if (!is_directed) next[rank(edge.second)].push_back(rank(edge.first));
        }
        root = rank(root);
        return next;
    }

    bool reaches_all(Number start, Number first_label, bool is_directed) const {
        if (vertices == 0) return true;
        long long root = (long long)within(start, first_label, first_label + vertices - 1);
        const auto next = leaving(is_directed, root);
        std::vector<size_t> found{size_t(root)};
        std::vector<bool> is_found(next.size());
        is_found[root] = true;
        for (size_t place = 0; place < found.size(); place++) {
            for (size_t vertex : next[found[place]]) {
                if (!is_found[vertex]) found.push_back(vertex);
                is_found[vertex] = true;
            }
        }
        return Number(found.size()) == vertices;
    }

    // Whether nothing is left once each vertex that at most so many edges enter is taken away, again and again.
    bool peels_away(bool is_directed, size_t most) const {
        long long root = 0;
        const auto next = leaving(is_directed, root);
        std::vector<size_t> entering(next.size()), gone;
        for (const auto& ends : next) {
            for (size_t vertex : ends) entering[vertex]++;
        }
        for (size_t vertex = 0; vertex < next.size(); vertex++) {
            if (entering[vertex] <= most) gone.push_back(vertex);
        }
        for (size_t place = 0; place < gone.size(); place++) {
            for (size_t vertex : next[gone[place]]) {
                if (entering[vertex]-- == most + 1) gone.push_back(vertex);
            }
        }
        return gone.size() == next.size();
    }

    bool is_forest() const {
        return peels_away(false, 1);
    }

    bool is_acyclic() const {
        return peels_away(true, 0);
    }
};

static void whole() {}
int main(int count, char** arguments) {
    std::string group;
    for (int place = 1; place + 1 < count; place++) {
        if (std::string(arguments[place]) == "--group") group = arguments[place + 1];
    }
    char buffer[1 << 16];
    while (const size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) text.append(buffer, size);
    whole();
    demand(at == text.size(), "expected the end of the input");
    return 42;
}
