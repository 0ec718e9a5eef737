//! A plain statement of a definition, for a setter who has written none.

use crate::latex::escaped;
use scramble_solver::Puzzle;
use scramble_solver::definition::Case;
use scramble_solver::definition::{
    ANY, Board, Cases, Definition, Gives, Move, Slot, Step, Stock, Template, Ties,
};

pub fn latex(definition: &Definition) -> String {
    let paragraphs = [
        vec![format!("\\problemname{{{}}}", escaped(&definition.info().title))],
        puzzle(definition),
        goal(definition),
        vec!["\\section*{Input}".to_owned()],
        input(definition),
        vec!["\\section*{Output}".to_owned()],
        output(definition),
    ];
    paragraphs.concat().join("\n\n") + "\n"
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text))
}

/// A sentence, and under it text set as it is.
fn shown(sentence: &str, text: &str) -> String {
    let text = text.trim_end().replace("\\end{", "\\end {");
    format!("{sentence}\n\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}")
}

fn itemized(sentence: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\\item {item}.\n")).collect();
    format!("{sentence}\n\\begin{{itemize}}\n{items}\\end{{itemize}}")
}

fn puzzle(definition: &Definition) -> Vec<String> {
    let (board, rules) = (definition.board(), definition.rules());
    let colours = board.colours.iter().map(|colour| code(colour));
    let stock = match &rules.stock {
        Stock::Dial(_) => format!(
            "Each cell shows one of {}. To \\emph{{advance}} it is to go to the next of these, or from the last to the first.",
            colours.collect::<Vec<_>>().join(", ")
        ),
        Stock::Counted(counts) if counts.iter().all(|&count| count == 1) => {
            format!("The cells hold one each of {}.", colours.collect::<Vec<_>>().join(", "))
        }
        Stock::Counted(counts) => {
            let each =
                counts.iter().zip(colours).map(|(count, colour)| format!("{count} of {colour}"));
            format!("The cells hold {}.", each.collect::<Vec<_>>().join(", "))
        }
    };
    let blank = rules.blank.map(|blank| {
        format!(
            " The blank is {}; it moves by changing places with what is on another cell.",
            code(board.colour_name(blank))
        )
    });
    let describe = |one: &Move| format!("{}: {}", code(&one.name), action(board, &one.steps));
    let mut paragraphs = vec![
        shown("The puzzle has these cells:", &board.picture.filled(|cell| &board.cells[cell])),
        stock + &blank.unwrap_or_default(),
        itemized("These are the moves:", rules.moves.iter().map(describe)),
    ];
    if !board.rotations.is_empty() {
        let turns = board.rotations.iter().map(|turn| action(board, std::slice::from_ref(turn)));
        paragraphs.push(itemized("Turning the whole puzzle is not a move, and is done last, in any number of these ways:", turns));
    }
    paragraphs
}

fn action(board: &Board, steps: &[Step]) -> String {
    if steps[0].guard().is_some() {
        return slide(board, steps);
    }
    let name = |cell: u8| code(&board.cells[usize::from(cell)]);
    let step = &steps[0];
    let mut cycles = Vec::new();
    for change in step.changes().iter().filter(|change| change.from != change.to) {
        let onward = |&cell: &u8| Some(step.destination(cell)).filter(|&next| next != change.to);
        let cycle: Vec<u8> = std::iter::successors(Some(change.to), onward).collect();
        if cycle.iter().all(|&cell| cell >= change.to) {
            cycles.push(
                cycle.into_iter().chain([change.to]).map(name).collect::<Vec<_>>().join(" to "),
            );
        }
    }
    let advanced =
        step.changes().iter().filter(|change| change.add > 0).map(|change| match change.add {
            1 => name(change.to),
            times => format!("{} {times} times", name(change.to)),
        });
    let clauses =
        [("carry", cycles.join("; ")), ("advance", advanced.collect::<Vec<_>>().join(", "))];
    let said = clauses
        .iter()
        .filter(|(_, cells)| !cells.is_empty())
        .map(|(verb, cells)| format!("{verb} {cells}"));
    said.collect::<Vec<_>>().join("; then ")
}

/// As a direction, if it is the same for every step and holds wherever there is a cell to go to.
fn slide(board: &Board, steps: &[Step]) -> String {
    let ends = |step: &Step| {
        step.guard().map(|guard| (usize::from(guard.at), usize::from(step.destination(guard.at))))
    };
    let ways: Vec<(usize, usize)> = steps.iter().filter_map(ends).collect();
    let offset = |&(from, to): &(usize, usize)| {
        let (from, to) = (board.places[from], board.places[to]);
        (to.0 - from.0, to.1 - from.1)
    };
    let (down, right) = offset(&ways[0]);
    let possible = board
        .places
        .iter()
        .filter(|(row, column)| board.places.contains(&(row + down, column + right)));
    if ways.len() == 1
        || possible.count() != ways.len()
        || ways.iter().any(|way| offset(way) != (down, right))
    {
        let each = ways.iter().map(|&(from, to)| {
            format!("from {} to {}", code(&board.cells[from]), code(&board.cells[to]))
        });
        return format!("the blank goes {}", each.collect::<Vec<_>>().join(", or "));
    }
    let leg = |distance: i64, back: &str, on: &str| {
        (distance != 0)
            .then(|| format!("{} {}", distance.abs(), if distance < 0 { back } else { on }))
    };
    let legs: Vec<String> =
        leg(down, "up", "down").into_iter().chain(leg(right, "left", "right")).collect();
    format!("the blank goes {}, if there is a cell there", legs.join(" and "))
}

fn goal(definition: &Definition) -> Vec<String> {
    let (board, rules) = (definition.board(), definition.rules());
    let pictures: Vec<String> =
        board.drawn_goals.iter().map(|goal| board.draw(goal, None).to_string()).collect();
    let sentence = match (definition.input().gives, pictures.len()) {
        (Gives::Both, _) => {
            return vec![
                "Find the fewest moves that lead from one given position to another.".to_owned(),
            ];
        }
        (Gives::Target, _) => "Find the fewest moves that lead to a given position from this one:",
        (Gives::Start, 1) => "Find the fewest moves that lead from a given position to this one:",
        (Gives::Start, _) => {
            "Find the fewest moves that lead from a given position to any of these:"
        }
    };
    let mut paragraphs = vec![shown(sentence, &pictures.join("\n"))];
    if rules.goals.iter().any(|goal| goal.contains(&ANY)) {
        paragraphs.push(format!("A cell marked {} may hold anything.", code("?")));
    }
    if rules.goals.len() > board.drawn_goals.len() {
        let which = match (&rules.stock, rules.blank) {
            (Stock::Dial(_), _) => "The values",
            (_, Some(_)) => "Equally common colours, other than the blank,",
            (_, None) => "Equally common colours",
        };
        paragraphs.push(format!("{which} may take each other's parts in the goal."));
    }
    paragraphs
}

fn input(definition: &Definition) -> Vec<String> {
    let (input, board) = (definition.input(), definition.board());
    let most = input.max_cases;
    let mut sentences = vec![match &input.cases {
        Cases::One => "The input holds one case.".to_owned(),
        Cases::Counted => {
            format!("The first line holds the number of cases, from $1$ to ${most}$.")
        }
        Cases::ToEnd(None) => {
            format!("The input holds from $1$ to ${most}$ cases, up to the end of the file.")
        }
        Cases::ToEnd(Some(end)) => {
            format!("The input holds from $1$ to ${most}$ cases, and ends with {}.", code(end))
        }
    }];
    let gaps = [
        (input.blank_before, "before the first case"),
        (input.blank_between, "between cases"),
        (input.blank_after, "after the last case"),
    ];
    sentences.extend(gaps.iter().filter(|(count, _)| *count > 0).map(
        |(count, place)| match count {
            1 => format!("There is a blank line {place}."),
            _ => format!("There are ${count}$ blank lines {place}."),
        },
    ));
    if definition.output().unsolvable.is_none() {
        sentences.push("Every case has a solution.".to_owned());
    }
    sentences.extend(
        input.max_depth.map(|most| format!("No shortest solution has more than ${most}$ moves.")),
    );
    if input.notation.is_some() {
        let sentence = "A case is a block in the notation of ksolve. For each set it has the name, the label of the \
            piece in each slot, and if the pieces can be twisted, their twists. In the terms above, a piece with label $p$ \
            and twist $t$ has the sticker that ends in $p$.0 on the slot's cell that ends in .$t$. The solved state is:";
        let solved = definition.print(&[Case(definition.rules().goals[0].clone())]);
        return vec![sentences.join(" "), shown(sentence, &solved)];
    }
    let what = match input.gives {
        Gives::Start => "the start",
        Gives::Target => "the position to reach",
        Gives::Both => "the start and then the position to reach",
    };
    let names: Vec<String> = board.cells.iter().map(|name| format!("<{name}>")).collect();
    let picture = input.picture.filled(|cell| &names[cell % names.len()]);
    let sentence =
        format!("A case gives {what}, with what each cell holds in place of its bracketed name:");
    vec![sentences.join(" "), shown(&sentence, &picture)]
}

fn output(definition: &Definition) -> Vec<String> {
    let output = definition.output();
    let form = |sentence: &str, template: &Template| match form_of(definition, template) {
        text if text.trim().is_empty() => format!("{sentence} an empty line."),
        text => shown(&format!("{sentence}:"), &text),
    };
    let mut paragraphs = vec![form("For each case, print", &output.answer)];
    if output.shows_moves() {
        let joint = match output.separator.as_str() {
            "" => "nothing".to_owned(),
            "\n" => "a line break".to_owned(),
            _ if output.separator.trim().is_empty() => "a space".to_owned(),
            other => code(other),
        };
        paragraphs.push(format!("Write the moves by their names, with {joint} between them."));
    }
    paragraphs.extend(match output.ties {
        Ties::Any => output.shows_moves().then_some("Any shortest solution is accepted."),
        Ties::Alphabetical => Some("Of several shortest solutions, take the alphabetically first."),
        Ties::Listed => Some("Of several shortest solutions, take the one whose first differing move is listed earliest above."),
    }.map(str::to_owned));
    if output.solved != output.answer {
        paragraphs.push(form("If no move is needed, print", &output.solved));
    }
    if let (Some(cap), Some(phrase)) = (output.cap, &output.past_cap) {
        paragraphs.push(form(&format!("If more than ${cap}$ moves are needed, print"), phrase));
    }
    paragraphs.extend(
        output.unsolvable.as_ref().map(|phrase| form("If there is no solution, print", phrase)),
    );
    paragraphs
}

fn form_of(definition: &Definition, template: &Template) -> String {
    let text = |slot: &Slot| match slot {
        Slot::Text(text) => text.clone(),
        Slot::Length => "<number of moves>".to_owned(),
        Slot::Moves => "<the moves>".to_owned(),
        Slot::Case => "<number of the case, from 1>".to_owned(),
        Slot::Cell(cell) => {
            format!(
                "<what cell {} holds after the last move>",
                definition.board().cells[usize::from(*cell)]
            )
        }
    };
    template.0.iter().map(text).collect()
}
