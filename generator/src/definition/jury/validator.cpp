namespace puzzle {

enum class Answer { No, Yes, Unknown };

// Looks for a member of the puzzle's group that makes the values fit the pattern. Every member is
// one row of CHOICES from each level, applied in turn.
struct Arranger {
    Row pattern;
    // By orbit and value: how many are left for the pattern's open points.
    Table spare;
    int tries_left;

    Answer arrange(const Row& values) {
        spare.assign(values.size(), Row(COLOURS.size()));
        for (std::size_t point = 0; point < values.size(); ++point) {
            ++spare[ORBITS[point]][values[point]];
            if (pattern[point] != NONE) --spare[ORBITS[point]][pattern[point]];
        }
        for (const Row& left : spare) {
            if (*std::min_element(left.begin(), left.end()) < 0) return Answer::No;
        }
        return descend(0, values);
    }

    Answer descend(std::size_t level, const Row& values) {
        if (level == LEVELS.size()) return Answer::Yes;
        // A level is: its first choice, the one after its last, then the points it settles.
        const Row settled(LEVELS[level].begin() + 2, LEVELS[level].end());
        for (int choice = LEVELS[level][0]; choice < LEVELS[level][1]; ++choice) {
            if (--tries_left < 0) return Answer::Unknown;
            const Row next = rearranged(values, CHOICES[choice]);
            bool fits = true;
            for (int point : settled) {
                if (pattern[point] == NONE ? --spare[ORBITS[point]][next[point]] < 0 : pattern[point] != next[point]) fits = false;
            }
            const Answer answer = fits ? descend(level + 1, next) : Answer::No;
            if (answer != Answer::No) return answer;
            for (int point : settled) spare[ORBITS[point]][next[point]] += pattern[point] == NONE;
        }
        return Answer::No;
    }
};

// A pattern as the group sees it: dials as rows of lights, and the blank sent to its home.
Table forms(const Row& pattern) {
    if (COUNTS.empty()) {
        Row lights;
        for (int shown : pattern) {
            for (int value = 0; value < int(COLOURS.size()); ++value) lights.push_back(shown == NONE ? NONE : value == shown);
        }
        return {lights};
    }
    if (BLANK == NONE) return {pattern};
    const int stands_on = std::count(pattern.begin(), pattern.end(), BLANK) ? BLANK : NONE;
    Table found;
    // A way home is: the blank's cell, then the rearrangement.
    for (const Row& way : WAYS_HOME) {
        if (pattern[way[0]] != stands_on) continue;
        Row placed = pattern;
        placed[way[0]] = BLANK;
        found.push_back(rearranged(placed, Row(way.begin() + 1, way.end())));
    }
    return found;
}

Answer is_in_group(const Case& tested) {
    const Table start = forms(tested.start);
    if (LEVELS.empty() || start.empty()) return Answer::Unknown;
    Arranger arranger{{}, {}, MOST_TRIES};
    for (const Row& goal : tested.goals) {
        for (const Row& form : forms(goal)) {
            arranger.pattern = form;
            const Answer answer = arranger.arrange(start[0]);
            if (answer != Answer::No) return answer;
        }
    }
    return Answer::No;
}

Row undone(const Row& step) {
    Row undo{step[0], step[1]};
    for (std::size_t at = 2; at < step.size(); at += 3) {
        if (step[at + 1] == step[1]) undo[1] = step[at];
        undo.insert(undo.end(), {step[at + 1], step[at], int(COLOURS.size()) - step[at + 2]});
    }
    return undo;
}

// One side of a breadth-first search.
struct Side {
    Table steps;
    std::unordered_set<std::string> seen;
    std::vector<std::string> frontier;

    void add(const Row& position) {
        const std::string key(position.begin(), position.end());
        if (seen.insert(key).second) frontier.push_back(key);
    }

    static Row position(const std::string& key) {
        Row colours;
        for (unsigned char colour : key) colours.push_back(colour);
        return colours;
    }

    bool grow() {
        const std::size_t MOST_POSITIONS = 8000000;
        std::vector<std::string> last;
        last.swap(frontier);
        for (const std::string& key : last) {
            if (seen.size() > MOST_POSITIONS) return false;
            for (const Row& step : steps) {
                Row next = position(key);
                if (make_step(step, next)) add(next);
            }
        }
        return true;
    }
};

// Searches from both ends, or from the start alone if the goals leave cells open.
Answer is_within(const Case& tested, int limit) {
    Side forward{STEPS, {}, {}}, backward;
    for (const Row& step : STEPS) backward.steps.push_back(undone(step));
    forward.add(tested.start);
    const bool is_open = std::any_of(tested.goals.begin(), tested.goals.end(), [](const Row& goal) {
        return std::count(goal.begin(), goal.end(), NONE) > 0;
    });
    for (const Row& goal : is_open ? Table() : tested.goals) {
        for (const Row& grip : GRIPS) backward.add(rearranged(goal, grip));
    }
    for (int depth = 0;; ++depth) {
        for (const std::string& key : forward.frontier) {
            if (is_open ? is_solved(Side::position(key), tested.goals) : backward.seen.count(key) > 0) return Answer::Yes;
        }
        Side& smaller = is_open || forward.frontier.size() < backward.frontier.size() ? forward : backward;
        if (depth == limit || smaller.frontier.empty()) return Answer::No;
        if (!smaller.grow()) return Answer::Unknown;
    }
}

bool has_right_colours(const Row& position) {
    Row counts(COLOURS.size());
    for (int colour : position) ++counts[colour];
    return COUNTS.empty() || counts == COUNTS;
}

// What is wrong with a case, if anything.
std::string fault_of(const Case& tested) {
    if (!has_right_colours(tested.start) || (GIVES != Gives::Start && !has_right_colours(tested.goals[0]))) {
        return "some colour is too common";
    }
    if (MAY_BE_UNSOLVABLE && MAX_DEPTH == NONE) return "";
    Answer is_solvable = is_in_group(tested);
    if (is_solvable != Answer::No && MAX_DEPTH != NONE) {
        const Answer is_near = is_within(tested, MAX_DEPTH);
        if (is_near != Answer::No) return is_near == Answer::Yes ? "" : "the case is too deep to check";
    }
    if (is_solvable == Answer::Unknown) is_solvable = is_within(tested, NONE);
    if (is_solvable == Answer::Unknown) return "the case is too deep to check";
    if (is_solvable == Answer::No) return MAY_BE_UNSOLVABLE ? "" : "no moves solve the case";
    return MAX_DEPTH == NONE ? "" : "the case needs too many moves";
}

}  // namespace puzzle

int main() {
    const int VALID = 42, INVALID = 43;
    puzzle::Reader reader{puzzle::read_all(std::cin), true, 0};
    std::string fault;
    const auto is_legal = [&](const puzzle::Case& tested) { return (fault = puzzle::fault_of(tested)).empty(); };
    if (reader.take_input(is_legal)) return VALID;
    const auto line = std::count(reader.text.begin(), reader.text.begin() + reader.at, '\n') + fault.empty();
    std::cerr << "line " << line << ": " << (fault.empty() ? "not the layout of the statement" : fault) << "\n";
    return INVALID;
}
