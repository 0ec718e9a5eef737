//! A case as a `Scramble` block.

use super::Notation;
use super::block::{Line, Result};
use crate::definition::{Board, Position};
use crate::text::{Place, Reader, quote};

impl Notation {
    pub(in crate::definition) fn print(&self, board: &Board, position: &[u8]) -> String {
        let mut text = "Scramble case\n".to_owned();
        for set in &self.sets {
            let piece = |slot| {
                let name = board.colour_name(position[set.cell(slot, 0)]);
                let piece = name.split_once(':').map_or(name, |(_, piece)| piece);
                let twist = |sticker: usize| ((set.twists - sticker) % set.twists).to_string();
                match piece.split_once('.') {
                    Some((label, sticker)) => {
                        (label, sticker.parse().map(twist).unwrap_or_default())
                    }
                    None => (piece, "?".to_owned()),
                }
            };
            let (labels, twists): (Vec<_>, Vec<_>) = (0..set.slots).map(piece).unzip();
            text += &format!("{}\n{}\n", set.name, labels.join(" "));
            if set.twists > 1 {
                text += &format!("{}\n", twists.join(" "));
            }
        }
        text + "End\n"
    }

    /// Whether anything but comments is left.
    pub(in crate::definition) fn has_more(reader: &mut Reader) -> bool {
        Line::follows(reader)
    }

    /// A set that is left out is solved.
    pub(in crate::definition) fn read_case(
        &self,
        reader: &mut Reader,
        board: &Board,
    ) -> Result<(Place, Position)> {
        let line = Line::read(reader, "`Scramble`")?;
        let mut position = board.drawn_goals[0].clone();
        match line.first {
            "Scramble" | "ScrambleState" | "StartState" => {
                let block = self.read_block(reader, usize::from(line.first == "Scramble"))?;
                for (number, (set, pieces)) in self.sets.iter().zip(block).enumerate() {
                    let names = pieces.iter().flat_map(|pieces| pieces.colours(number, set));
                    for (cell, name) in (set.first_cell..).zip(names) {
                        let colour = board.colours.iter().position(|known| *known == name);
                        position[cell] = colour.ok_or_else(|| {
                            let (slot, name) = ((cell - set.first_cell) / set.twists + 1, quote(&set.name));
                            line.place.error(format!("the solved state has no such piece as this has in slot {slot} of {name}; correct its label, or its `?`"))
                        })? as u8;
                    }
                }
            }
            "ScrambleAlg" => loop {
                let line = Line::read(reader, "moves, or `End`")?;
                if line.first == "End" {
                    let [] = line.arguments("")?;
                    break;
                }
                let step = self.sequence(&line, &[&[line.first], &line.rest[..]].concat())?;
                step.write(&position.clone(), &mut position);
            },
            other => {
                let cause = format!(
                    "expected `Scramble`, `ScrambleState` or `ScrambleAlg`, found {}",
                    quote(other)
                );
                return Err(line.place.error(cause));
            }
        }
        Ok((line.place, position))
    }
}
