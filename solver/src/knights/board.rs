//! A board, packed into one word.

use std::fmt;

use std::sync::LazyLock;

use crate::search::{MoveSet, State};

pub(super) const SIDE: u8 = 5;
pub(super) const SQUARES: u8 = SIDE * SIDE;
const ALL_SQUARES: State = (1 << SQUARES) - 1;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A white knight, written `0`.
    White,
    /// A black knight, written `1`.
    Black,
    /// The one empty square.
    Blank,
}

impl Cell {
    pub(super) fn symbol(self, blank: char) -> char {
        match self {
            Self::White => '0',
            Self::Black => '1',
            Self::Blank => blank,
        }
    }
}

/// A square. It prints as in chess: `a5` is the top left one, `e1` the bottom right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square in this row (0 is the top) and column (0 is the left), if both are below 5.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        let side = usize::from(SIDE);
        (row < side && column < side).then(|| Self((row * side + column) as u8))
    }

    /// From 0 at the top.
    pub fn row(self) -> usize {
        usize::from(self.0 / SIDE)
    }

    /// From 0 at the left.
    pub fn column(self) -> usize {
        usize::from(self.0 % SIDE)
    }

    pub(super) fn all() -> impl Iterator<Item = Square> {
        (0..SQUARES).map(Square)
    }

    pub(super) fn is_a_jump_from(self, other: Square) -> bool {
        self.row().abs_diff(other.row()) * self.column().abs_diff(other.column()) == 2
    }

    /// Where a board keeps this square's colour: the first square is the highest bit.
    pub(super) fn bit(self) -> u8 {
        SQUARES - 1 - self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let file = char::from(b'a' + self.0 % SIDE);
        write!(out, "{file}{}", SIDE - self.0 / SIDE)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// A 5×5 board with twelve knights of each colour and one blank. It prints as five rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(
    /// The blank's square, above 25 bits that are set for the black knights.
    pub(super) State,
);

impl Board {
    /// The position to be reached.
    #[allow(clippy::unusual_byte_groupings, reason = "a group is a row")]
    pub const GOAL: Board = Board::pack(Square(12), 0b11111_01111_00011_00001_00000);

    pub(super) const fn pack(blank: Square, black: State) -> Self {
        Self((blank.0 as State) << SQUARES | black)
    }

    pub(super) fn black(self) -> State {
        self.0 & ALL_SQUARES
    }

    fn white(self) -> State {
        !self.0 & ALL_SQUARES & !(1 << self.blank().bit())
    }

    /// The empty square.
    pub fn blank(self) -> Square {
        Square((self.0 >> SQUARES) as u8)
    }

    /// What stands on one square.
    pub fn cell(self, square: Square) -> Cell {
        if square == self.blank() {
            Cell::Blank
        } else if self.0 >> square.bit() & 1 == 1 {
            Cell::Black
        } else {
            Cell::White
        }
    }

    /// The rows from top to bottom, each from left to right.
    pub fn cells(self) -> [[Cell; 5]; 5] {
        let cell = |row: usize, column: usize| self.cell(Square(row as u8 * SIDE + column as u8));
        std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column)))
    }

    /// The squares whose knights can jump into the blank, in reading order.
    pub fn moves(self) -> impl Iterator<Item = Square> {
        TRUE_JUMPS.from(self.blank()).map(Square)
    }

    /// The board after the knight on `from` jumps into the blank; `None` if it cannot.
    pub fn apply(self, from: Square) -> Option<Board> {
        from.is_a_jump_from(self.blank()).then(|| self.slide(from))
    }

    /// Moves a knight into the blank from anywhere.
    #[inline]
    pub(super) fn slide(self, from: Square) -> Board {
        let colour = self.0 >> from.bit() & 1;
        let change = colour << from.bit() | colour << self.blank().bit();
        Board::pack(from, self.black() ^ change)
    }

    /// How many knights stand on a square that the goal does not give to their colour.
    #[doc(hidden)]
    #[inline]
    pub fn misplaced(self) -> u32 {
        let black = self.black() & !Self::GOAL.black();
        let white = self.white() & !Self::GOAL.white();
        (black | white).count_ones()
    }

    #[doc(hidden)]
    pub fn with_colours_swapped(self) -> Board {
        Board::pack(self.blank(), self.white())
    }

    pub(super) fn rows(self, blank: char) -> [String; 5] {
        self.cells().map(|row| row.iter().map(|cell| cell.symbol(blank)).collect())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.rows('*').join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Board({})", self.rows('*').join(" "))
    }
}

/// For each square, the squares a jump away. A move's number is the square that it empties.
#[derive(Clone, Copy)]
pub(super) struct Jumps([MoveSet; SQUARES as usize]);

pub(super) static TRUE_JUMPS: LazyLock<Jumps> =
    LazyLock::new(|| Jumps::new(Square::is_a_jump_from));

impl Jumps {
    pub fn new(is_jump: impl Fn(Square, Square) -> bool) -> Self {
        Self(std::array::from_fn(|from| {
            let landings = Square::all().filter(|&to| is_jump(Square(from as u8), to));
            landings.map(|square| square.0).collect()
        }))
    }

    pub fn from(&self, square: Square) -> MoveSet {
        self.0[usize::from(square.0)]
    }
}
