//! Lights Out on a square: try each set of presses in the first row, and let the rows below follow.

pub fn solve(input: &str) -> String {
    let rows: Vec<&str> = input.split_whitespace().skip(1).collect();
    let side = rows.first().map_or(1, |row| row.len());
    let answer = |board: &[&str]| {
        let lights: Vec<Vec<bool>> =
            board.iter().map(|row| row.bytes().map(|light| light == b'1').collect()).collect();
        let fewest = (0..1 << side).filter_map(|first| presses(&lights, first)).min();
        fewest.map_or("-1\n".to_owned(), |fewest| format!("{fewest}\n"))
    };
    rows.chunks(side).map(answer).collect()
}

/// `None` if the last row stays lit.
fn presses(lights: &[Vec<bool>], first: u32) -> Option<usize> {
    // With a margin all round.
    let (side, mut pressed, mut count) = (lights.len(), [[false; 12]; 12], 0);
    for (column, press) in pressed[1][1..=side].iter_mut().enumerate() {
        *press = first >> column & 1 == 1;
    }
    for row in 1..=side {
        for column in 1..=side {
            let [above, own] = [pressed[row - 1][column], pressed[row][column]];
            let beside = pressed[row][column - 1] ^ pressed[row][column + 1];
            pressed[row + 1][column] = lights[row - 1][column - 1] ^ above ^ own ^ beside;
            count += usize::from(own);
        }
    }
    (!pressed[side + 1].contains(&true)).then_some(count)
}
