//! Pattern databases that add up, for puzzles where each move slides one tile into the blank.
//!
//! The tiles are split into groups. A group's table counts only the slides of its own tiles, so
//! the sum over all groups counts no move twice.

use std::sync::Arc;

use super::database::{Database, UNREACHABLE};
use super::tiles::{Board, Tile};
use crate::definition::engine::budget::{Lease, Resources};
use crate::search::on_own_threads;

/// A row has the sum; then each group's place in its table, and the value there; then for each
/// cell, four to a word, the number of the tile on it.
pub(super) struct Additive {
    key: String,
    cells: usize,
    /// For each step, the cell that the tile leaves and the one that it goes to.
    slides: Vec<(u8, u8)>,
    /// By number. The last stands for all that no group follows.
    tiles: Vec<Numbered>,
    tables: Vec<Vec<u8>>,
    _lease: Lease,
}

#[derive(Clone, Copy)]
struct Numbered {
    kind: Option<u8>,
    group: usize,
    /// What its cell is multiplied by in the group's place.
    weight: u32,
}

/// The largest groups whose tables have at most `size` entries, and fit.
pub(super) fn database(
    board: &Board,
    size: u64,
    old: &[Arc<dyn Database>],
    resources: &Resources,
) -> Option<Arc<dyn Database>> {
    let most = size.ilog(board.cells as u64).max(1) as usize;
    (1..=most).rev().find_map(|tiles| {
        let groups = board.groups(tiles);
        let key = format!("{groups:?}");
        let known = old.iter().find(|database| database.key() == key).cloned();
        known.or_else(|| Some(Arc::new(Additive::new(key, board, &groups, resources)?)))
    })
}

impl Additive {
    fn new(
        key: String,
        board: &Board,
        groups: &[Vec<Tile>],
        resources: &Resources,
    ) -> Option<Self> {
        let sizes = groups.iter().map(|group| board.table_size(group) as u64);
        let lease = resources.tables.lease(sizes.sum()).ok()?;
        let working = groups
            .iter()
            .take(rayon::current_num_threads())
            .map(|group| board.working_bytes(group));
        let _working = resources.tables.lease(working.sum()).ok()?;
        let mut tables = on_own_threads(groups.iter().enumerate(), |(number, group)| {
            let key = format!("tiles 1 {group:?} {board:?}");
            (
                number,
                resources
                    .stored(&key, board.table_size(group), || board.distances(group, resources)),
            )
        });
        tables.sort_by_key(|&(number, _)| number);
        let tables = tables.into_iter().map(|(_, table)| table).collect::<Option<Vec<_>>>()?;
        let mut tiles = Vec::new();
        for (group, members) in groups.iter().enumerate() {
            let weight = |place| (board.cells as u32).pow(place);
            tiles.extend((0..).zip(members).map(|(place, tile)| Numbered {
                kind: Some(tile.kind),
                group,
                weight: weight(place),
            }));
        }
        tiles.push(Numbered { kind: None, group: 0, weight: 0 });
        let slides = board.slides.clone();
        (!tables.is_empty()).then_some(Self {
            key,
            cells: board.cells,
            slides,
            tiles,
            tables,
            _lease: lease,
        })
    }

    /// The word of a row that holds a cell's tile, and how far up.
    #[inline]
    fn cell(&self, cell: u8) -> (usize, u8) {
        (1 + 2 * self.tables.len() + usize::from(cell / 4), cell % 4 * 8)
    }

    /// The tile that a step moves, its group, and the group's place after that.
    #[inline]
    fn moved(&self, row: &[u32], step: usize) -> (u8, usize, u32) {
        let (from, to) = self.slides[step];
        let (word, shift) = self.cell(from);
        let tile = (row[word] >> shift) as u8;
        let Numbered { group, weight, .. } = self.tiles[usize::from(tile)];
        let change = u32::from(to).wrapping_sub(from.into()).wrapping_mul(weight);
        (tile, group, row[1 + 2 * group].wrapping_add(change))
    }
}

impl Database for Additive {
    fn key(&self) -> &str {
        &self.key
    }

    fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.len() as u64).sum()
    }

    #[inline]
    fn width(&self) -> usize {
        1 + 2 * self.tables.len() + self.cells.div_ceil(4)
    }

    fn row(&self, state: &[u8]) -> Option<(Vec<u32>, u32)> {
        let (mut row, mut waiting) = (vec![0; self.width()], self.tiles.clone());
        for (cell, &kind) in (0..).zip(state) {
            let number = waiting.iter().position(|tile| tile.kind == Some(kind));
            let number = number.unwrap_or(waiting.len() - 1);
            let (tile, (word, shift)) = (&mut waiting[number], self.cell(cell));
            tile.kind = None;
            row[1 + 2 * tile.group] += u32::from(cell) * tile.weight;
            row[word] |= (number as u32) << shift;
        }
        for (group, table) in self.tables.iter().enumerate() {
            let value =
                Some(table[row[1 + 2 * group] as usize]).filter(|&value| value != UNREACHABLE)?;
            row[2 + 2 * group] = value.into();
            row[0] += u32::from(value);
        }
        let sum = row[0];
        Some((row, sum))
    }

    #[inline]
    fn locate(&self, row: &[u32], step: usize) -> (&u8, u32) {
        let (_, group, place) = self.moved(row, step);
        (&self.tables[group][place as usize], row[0] - row[2 + 2 * group])
    }

    /// The cell that is left keeps its tile's number, as nothing reads the blank's cell.
    #[inline]
    fn advance(&self, row: &[u32], step: usize, next: &mut [u32]) {
        let (tile, group, place) = self.moved(row, step);
        next.copy_from_slice(row);
        let value = u32::from(self.tables[group][place as usize]);
        next[0] = row[0] - row[2 + 2 * group] + value;
        (next[1 + 2 * group], next[2 + 2 * group]) = (place, value);
        let (word, shift) = self.cell(self.slides[step].1);
        next[word] = row[word] & !(0xFF << shift) | u32::from(tile) << shift;
    }
}
