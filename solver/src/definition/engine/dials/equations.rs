//! Linear equations modulo any number up to 255, by Howell's form of Gaussian elimination.

#[derive(Clone, Copy)]
pub(super) struct Modulus(u8);

impl Modulus {
    pub fn new(size: u8) -> Self {
        Self(size)
    }

    pub fn size(self) -> usize {
        self.0.into()
    }

    pub fn difference(self, one: u8, other: u8) -> u8 {
        if one >= other { one - other } else { self.0 - other + one }
    }

    /// How often a row must be added to itself to give 0.
    pub fn order(self, row: &[u8]) -> usize {
        let comes_round = |&times: &usize| {
            row.iter().all(|&value| (usize::from(value) * times).is_multiple_of(self.size()))
        };
        (1..self.size()).find(comes_round).unwrap_or(self.size())
    }

    /// Adds `times` times `row` to `sum`. It doubles rather than divides, so that it becomes vector code.
    #[inline]
    pub fn add(self, sum: &mut [u8], row: &[u8], times: u8) {
        let plus = |one: u8, other: u8| self.difference(one, self.0 - other);
        if times % 2 == 1 {
            sum.iter_mut().zip(row).for_each(|(sum, &value)| *sum = plus(*sum, value));
        }
        if times > 1 {
            let twice: Vec<u8> = row.iter().map(|&value| plus(value, value)).collect();
            self.add(sum, &twice, times / 2);
        }
    }
}

/// A row that is 0 before its column.
pub(super) struct Pivot {
    pub column: usize,
    /// From the column on.
    pub row: Vec<u8>,
    /// How many values its multiples have in the column.
    pub order: usize,
    /// For each value in the column, how often the row must be added to make that 0.
    cancels: Vec<Option<u8>>,
}

/// Rows have a column for each cell, and then one for each unknown. A row says what some values of
/// the unknowns add to the cells, so those that are 0 on all cells span the null space.
pub(super) struct Equations {
    modulus: Modulus,
    cells: usize,
    unknowns: usize,
    on_cells: Vec<Pivot>,
    /// With columns counted from the first unknown.
    free: Vec<Pivot>,
}

impl Equations {
    /// Each unknown comes with what it adds to the cells, and with its value for that.
    pub fn new(cells: usize, effects: Vec<(Vec<u8>, u8)>, modulus: Modulus) -> Self {
        let unknowns = effects.len();
        let mut waiting = Vec::new();
        for (number, (mut row, value)) in effects.into_iter().enumerate() {
            row.extend((0..unknowns).map(|unknown| if unknown == number { value } else { 0 }));
            waiting.push(row);
        }
        let pivots =
            (0..cells + unknowns).filter_map(|column| eliminate(&mut waiting, column, modulus));
        let (on_cells, mut free): (Vec<_>, Vec<_>) = pivots.partition(|pivot| pivot.column < cells);
        free.iter_mut().for_each(|pivot| pivot.column -= cells);
        Self { modulus, cells, unknowns, on_cells, free }
    }

    /// Values of the unknowns that bring these values of the cells to 0.
    pub fn cancel(&self, values: impl Iterator<Item = u8>) -> Option<Vec<u8>> {
        let mut row = vec![0; self.cells + self.unknowns];
        row.iter_mut().zip(values).for_each(|(place, value)| *place = value);
        for pivot in &self.on_cells {
            let times = pivot.cancels[usize::from(row[pivot.column])]?;
            self.modulus.add(&mut row[pivot.column..], &pivot.row, times);
        }
        let is_cancelled = row.drain(..self.cells).all(|value| value == 0);
        is_cancelled.then_some(row)
    }

    /// Each solution is one solution plus each of these rows, fewer times than its order, in just one way.
    pub fn free(&self) -> &[Pivot] {
        &self.free
    }

    pub fn solutions(&self) -> f64 {
        self.free.iter().map(|pivot| pivot.order as f64).product()
    }

    /// How many values of the cells can be cancelled.
    pub fn solvable(&self) -> f64 {
        self.on_cells.iter().map(|pivot| pivot.order as f64).product()
    }
}

/// Takes one row out, and leaves the others 0 in the column. They are 0 before it.
fn eliminate(rows: &mut Vec<Vec<u8>>, column: usize, modulus: Modulus) -> Option<Pivot> {
    let mut pivot = rows.swap_remove(rows.iter().position(|row| row[column] != 0)?);
    // Euclid's algorithm, since a value may have no inverse.
    for row in rows.iter_mut() {
        while row[column] != 0 {
            let times = modulus.difference(0, row[column] / pivot[column]);
            modulus.add(&mut row[column..], &pivot[column..], times);
            if row[column] != 0 {
                std::mem::swap(row, &mut pivot);
            }
        }
    }
    let order = modulus.order(&pivot[column..=column]);
    if order < modulus.size() {
        // This multiple is 0 in the column but perhaps not later, so it says something of its own.
        let mut multiple = vec![0; pivot.len()];
        modulus.add(&mut multiple, &pivot, order as u8);
        rows.push(multiple);
    }
    let mut cancels = vec![None; modulus.size()];
    for times in 0..order {
        let added = (times * usize::from(pivot[column]) % modulus.size()) as u8;
        cancels[usize::from(modulus.difference(0, added))] = Some(times as u8);
    }
    Some(Pivot { column, row: pivot.split_off(column), order, cancels })
}
