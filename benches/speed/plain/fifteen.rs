//! Korf's IDA* for the 15-puzzle: Manhattan distances kept up move by move, and no move undone at once.

struct Search {
    tiles: [usize; 16],
    /// By tile, then cell.
    distances: [[u32; 16]; 16],
    neighbours: [Vec<usize>; 16],
}

/// Every board must be solvable.
pub fn solve(input: &str) -> String {
    let apart = |one: usize, other: usize| {
        ((one / 4).abs_diff(other / 4) + (one % 4).abs_diff(other % 4)) as u32
    };
    let mut search = Search {
        tiles: [0; 16],
        distances: std::array::from_fn(|tile| {
            std::array::from_fn(|cell| if tile == 0 { 0 } else { apart(tile, cell) })
        }),
        neighbours: std::array::from_fn(|cell| {
            (0..16).filter(|&other| apart(cell, other) == 1).collect()
        }),
    };
    let numbers: Vec<usize> = input.split_whitespace().skip(1).flat_map(str::parse).collect();
    let answer = |&tiles: &[usize; 16]| {
        search.tiles = tiles;
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        let bound: u32 = (0..16).map(|cell| search.distances[tiles[cell]][cell]).sum();
        let length =
            (bound..).step_by(2).find(|&length| search.is_within(blank, 16, bound, length));
        format!("{}\n", length.unwrap_or_default())
    };
    numbers.as_chunks().0.iter().map(answer).collect()
}

impl Search {
    fn is_within(&mut self, blank: usize, last: usize, bound: u32, left: u32) -> bool {
        for number in 0..self.neighbours[blank].len() {
            let cell = self.neighbours[blank][number];
            let tile = self.tiles[cell];
            let after = bound + self.distances[tile][blank] - self.distances[tile][cell];
            if cell != last && after < left {
                (self.tiles[blank], self.tiles[cell]) = (tile, 0);
                if after == 0 || self.is_within(cell, blank, after, left - 1) {
                    return true;
                }
                (self.tiles[blank], self.tiles[cell]) = (0, tile);
            }
        }
        bound == 0
    }
}
