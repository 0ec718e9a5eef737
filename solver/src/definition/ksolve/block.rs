//! Lines, and the blocks that give a label and a twist for each slot.

use super::{Notation, Set};
use crate::InputError;
use crate::definition::step::{Change, Step};
use crate::text::{Place, Reader, did_you_mean, quote};

pub(in crate::definition) type Result<Value> = std::result::Result<Value, InputError>;

/// A line that is neither blank nor a comment.
pub(in crate::definition) struct Line<'a> {
    pub place: Place,
    pub first: &'a str,
    pub rest: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// Moves past comments, and says whether anything follows them.
    pub fn follows(reader: &mut Reader) -> bool {
        while !reader.at_end() {
            reader.skip_blank_lines();
            if !reader.rest().trim_ascii_start().starts_with('#') || reader.line("").is_err() {
                return true;
            }
        }
        false
    }

    pub fn read(reader: &mut Reader<'a>, what: &str) -> Result<Self> {
        Self::follows(reader);
        let first = reader.word(what)?;
        let rest = reader.line("").map_or("", |rest| rest.text);
        Ok(Self {
            place: first.place,
            first: first.text,
            rest: rest.split_ascii_whitespace().collect(),
        })
    }

    /// The words after the first, which `form` shows by example.
    pub fn arguments<const COUNT: usize>(&self, form: &str) -> Result<[&'a str; COUNT]> {
        let wrong = |_| {
            self.place
                .error(format!("write this line as `{}`", [self.first, form].join(" ").trim_end()))
        };
        self.rest[..].try_into().map_err(wrong)
    }

    pub fn number(&self, word: &str, what: &str, least: usize, most: usize) -> Result<usize> {
        let number = word.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| {
            self.place.error(format!("expected {what} ({least} to {most}), found {}", quote(word)))
        })
    }

    fn row<Value>(&self, set: &Set, value: impl Fn(&str) -> Result<Value>) -> Result<Vec<Value>> {
        let (name, slots, count) = (quote(&set.name), set.slots, self.rest.len() + 1);
        if count != slots {
            return Err(self.place.error(format!(
                "{name} has {slots} slots, and this line {count} numbers; give one for each"
            )));
        }
        [self.first].iter().chain(&self.rest).map(|word| value(word)).collect()
    }
}

/// What a block says of one set.
pub(in crate::definition) struct Pieces {
    place: Place,
    /// From 1.
    labels: Vec<usize>,
    /// `None` where the twist does not matter.
    twists: Vec<Option<usize>>,
}

impl Pieces {
    pub fn in_order(set: &Set) -> Self {
        Self {
            place: Place::START,
            labels: (1..=set.slots).collect(),
            twists: vec![Some(0); set.slots],
        }
    }

    /// Each cell's colour is named `set:label.sticker`, or `set:label` if its piece has no twist.
    pub fn colours(&self, number: usize, set: &Set) -> impl Iterator<Item = String> {
        self.labels.iter().zip(&self.twists).flat_map(move |(label, twist)| {
            (0..set.twists).map(move |cell| match twist.filter(|_| set.twists > 1) {
                Some(twist) => {
                    format!("{}:{label}.{}", number + 1, (cell + set.twists - twist) % set.twists)
                }
                None => format!("{}:{label}", number + 1),
            })
        })
    }
}

impl Notation {
    /// Up to `End`. It has `None` for a set that the block leaves out.
    pub(in crate::definition) fn read_block(
        &self,
        reader: &mut Reader,
        first_label: usize,
    ) -> Result<Vec<Option<Pieces>>> {
        let mut block: Vec<Option<Pieces>> = self.sets.iter().map(|_| None).collect();
        let what = "a set's name, or `End`";
        let mut line = Line::read(reader, what)?;
        while line.first != "End" {
            let Some(number) = self.sets.iter().position(|set| set.name == line.first) else {
                let hint = did_you_mean(line.first, self.sets.iter().map(|set| set.name.as_str()));
                let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                return Err(line
                    .place
                    .error(format!("expected {what}, found {}{hint}", quote(line.first))));
            };
            let ([], set) = (line.arguments("")?, &self.sets[number]);
            if block[number].is_some() {
                return Err(line
                    .place
                    .error(format!("{} is given twice; remove one", quote(&set.name))));
            }
            let row = Line::read(reader, "the labels")?;
            let labels = row.row(set, |word| {
                Ok(row.number(word, "a label", first_label, 255)? + 1 - first_label)
            })?;
            let mut pieces = Pieces { place: row.place, labels, ..Pieces::in_order(set) };
            line = Line::read(reader, what)?;
            if line.first == "?" || line.first.starts_with(|first: char| first.is_ascii_digit()) {
                let twist = |word: &str| {
                    (word != "?")
                        .then(|| line.number(word, "a twist", 0, set.twists - 1))
                        .transpose()
                };
                pieces.twists = line.row(set, twist)?;
                line = Line::read(reader, what)?;
            }
            block[number] = Some(pieces);
        }
        let [] = line.arguments("")?;
        Ok(block)
    }

    /// A label says which slot a piece comes from. A `Move` lists the twists that it adds by the
    /// slots that the pieces leave, and a `MoveTransformation` by those that they go to.
    pub(in crate::definition) fn read_move(
        &self,
        reader: &mut Reader,
        is_transformation: bool,
    ) -> Result<Step> {
        let mut changes = Vec::new();
        for (set, pieces) in
            self.sets.iter().zip(self.read_block(reader, usize::from(!is_transformation))?)
        {
            let Some(Pieces { place, labels, twists }) = pieces else { continue };
            if (1..=set.slots).any(|label| !labels.contains(&label)) {
                return Err(place.error("a move must name each slot once; correct these labels"));
            }
            for (to, from) in labels.iter().map(|label| label - 1).enumerate() {
                let gain = twists[if is_transformation { to } else { from }];
                let gain = gain.ok_or_else(|| {
                    place.error("a move cannot add a twist of `?`; write a number")
                })?;
                let carry = |twist| {
                    Change::carry(set.cell(from, twist) as u8, set.cell(to, twist + gain) as u8)
                };
                changes.extend((0..set.twists).map(carry));
            }
        }
        Ok(Step::new(None, changes))
    }

    pub(in crate::definition) fn sequence(&self, line: &Line, names: &[&str]) -> Result<Step> {
        names.iter().try_fold(Step::default(), |sum, name| {
            let found = self.named.iter().find(|(known, _)| known == name);
            let unknown = || {
                line.place.error(format!(
                    "{} is no move of the puzzle; correct it, or define it first",
                    quote(name)
                ))
            };
            Ok(sum.then(&found.ok_or_else(unknown)?.1))
        })
    }
}
