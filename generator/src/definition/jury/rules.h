namespace puzzle {

struct Case {
    Row start;
    Table goals;
};

inline Row rearranged(const Row& values, const Row& sources) {
    Row result;
    for (int source : sources) result.push_back(values[source]);
    return result;
}

// A step is: its move, the cell the blank must be on, then (to, from, add) for each cell it changes.
inline bool make_step(const Row& step, Row& position) {
    if (step[1] != NONE && position[step[1]] != BLANK) return false;
    const Row before = position;
    for (std::size_t at = 2; at < step.size(); at += 3) {
        position[step[at]] = (before[step[at + 1]] + step[at + 2]) % int(COLOURS.size());
    }
    return true;
}

inline bool is_solved(const Row& position, const Table& goals) {
    for (const Row& grip : GRIPS) {
        for (const Row& goal : goals) {
            std::size_t cell = 0;
            while (cell < goal.size() && (goal[cell] == NONE || goal[cell] == position[grip[cell]])) ++cell;
            if (cell == goal.size()) return true;
        }
    }
    return false;
}

inline std::string read_all(std::istream& stream) {
    return {std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>()};
}

inline bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// The longest of the names that stands at `at`, or NONE.
inline int longest_name(const std::vector<std::string>& names, const std::string& text, std::size_t at) {
    int best = NONE;
    for (std::size_t name = 0; name < names.size(); ++name) {
        const bool fits = text.compare(at, names[name].size(), names[name]) == 0;
        if (fits && (best == NONE || names[name].size() > names[best].size())) best = int(name);
    }
    return best;
}

// Reads the input. Unless it is strict, it passes over all spacing.
struct Reader {
    std::string text;
    bool is_strict;
    std::size_t at;

    void skip_spaces() {
        while (!is_strict && at < text.size() && is_space(text[at])) ++at;
    }

    bool take(const std::string& wanted) {
        for (char letter : wanted) {
            if (!is_strict && is_space(letter)) continue;
            skip_spaces();
            if (at == text.size() || text[at] != letter) return false;
            ++at;
        }
        return true;
    }

    // Whether only the input's ending is left.
    bool is_at_ending() {
        const std::size_t before = at;
        const bool has_ending = take(ENDING);
        skip_spaces();
        const bool is_last = has_ending && at == text.size();
        at = before;
        return is_last;
    }

    // NONE unless there is a number from 1 to MAX_CASES, without a sign or a leading zero.
    int take_count() {
        skip_spaces();
        long long count = 0;
        while (at < text.size() && text[at] >= '0' && text[at] <= '9') {
            count = count * 10 + (text[at++] - '0');
            if (count == 0 || count > MAX_CASES) return NONE;
        }
        return count > 0 && take("\n") ? int(count) : NONE;
    }

    // A line with so many words, each a number or `?`.
    bool take_words(int count, std::vector<std::string>& words) {
        for (words.clear(); int(words.size()) < count;) {
            if (!words.empty() && !take(" ")) return false;
            skip_spaces();
            const std::size_t end = std::min(text.find_first_not_of("0123456789?", at), text.size());
            words.push_back(text.substr(at, end - at));
            at = end;
        }
        return take("\n");
    }

    // In ksolve's notation. Colours are named `set:label.sticker`, or `set:label` if the piece has no twist.
    bool take_scramble(Row& colours) {
        if (!take("Scramble case\n")) return false;
        for (std::size_t set = 0; set < SETS.size(); ++set) {
            const int slots = SETS[set][0], turns = SETS[set][1];
            std::vector<std::string> labels, twists(slots, "?");
            if (!take(SET_NAMES[set] + "\n") || !take_words(slots, labels)) return false;
            if (turns > 1 && !take_words(slots, twists)) return false;
            for (int cell = 0; cell < slots * turns; ++cell) {
                const std::string& shown = twists[cell / turns];
                int twist = 0;
                while (twist < turns && std::to_string(twist) != shown) ++twist;
                if (twist == turns && shown != "?") return false;
                const std::string sticker = shown == "?" ? "" : "." + std::to_string((cell + turns - twist) % turns);
                const auto colour = std::find(COLOURS.begin(), COLOURS.end(), std::to_string(set + 1) + ":" + labels[cell / turns] + sticker);
                if (colour == COLOURS.end()) return false;
                colours.push_back(int(colour - COLOURS.begin()));
            }
        }
        return take("End\n");
    }

    bool take_case(Case& found) {
        if (!SETS.empty()) {
            found.goals = GOALS;
            return take_scramble(found.start);
        }
        Row colours(GIVES == Gives::Both ? 2 * CELLS : CELLS);
        for (const Part& part : PICTURE) {
            if (part.kind == Kind::Text) {
                if (!take(part.text)) return false;
                continue;
            }
            skip_spaces();
            const int colour = longest_name(COLOURS, text, at);
            if (colour == NONE) return false;
            colours[part.cell] = colour;
            at += COLOURS[colour].size();
        }
        const Row first(colours.begin(), colours.begin() + CELLS), last(colours.end() - CELLS, colours.end());
        found.start = GIVES == Gives::Target ? GOALS[0] : first;
        found.goals = GIVES == Gives::Start ? GOALS : Table{last};
        return true;
    }

    // Calls `visit` on each case. False at the first fault, with `at` near it.
    template <class Visit>
    bool take_input(Visit visit) {
        const int most = IS_COUNTED ? take_count() : MAX_CASES;
        int count = 0;
        for (; count < most && (IS_COUNTED || !is_at_ending()); ++count) {
            Case found;
            if (!take(count == 0 ? BEFORE : BETWEEN) || !take_case(found) || !visit(found)) return false;
        }
        return count > 0 && is_at_ending();
    }
};

}  // namespace puzzle
