//! The teacher's own sheet, as their site exports it. It is written back as it was, but for one column.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::fault::Fault;
use crate::files::data::Data;
use crate::report::{Gradebook, HandIn, Student};
use crate::warnings::Warnings;
use crate::wording::rounded_mark;

/// Columns with what Canvas and Blackboard call a student in a download. Moodle has that in the first, after a word.
const ID_COLUMNS: [&str; 2] = ["ID", "Username"];
/// Columns that a student's folder may be named after. The first that is there names the row.
#[rustfmt::skip]
const NAME_COLUMNS: [&str; 10] = [
    "Full name", "Student", "Name", "Username", "Email address", "Email", "SIS Login ID", "SIS User ID", "ID number", "Student ID",
];
const MARK_COLUMNS: [&str; 4] = ["Grade", "Mark", "Score", "Points"];

pub struct Sheet {
    name: String,
    /// As bytes, so that text in any encoding goes back unchanged.
    rows: Vec<Vec<Vec<u8>>>,
    /// That of its byte order mark.
    encoding: Option<&'static Encoding>,
    delimiter: u8,
    column: usize,
}

fn words(name: &str) -> Vec<String> {
    let mut words: Vec<_> = name
        .to_lowercase()
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    words.sort();
    words
}

impl Sheet {
    /// `column` is the heading of the marks' column, or how it begins.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self, Fault> {
        let unusable = |cause: &dyn std::fmt::Display| Fault::unusable(path.display(), cause);
        let bytes =
            Data::File(path.to_owned()).read().map_err(|error| unusable(&error))?.into_owned();
        let encoding = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let text = if encoding.is_some() {
            UTF_8.decode(&bytes).0.into_owned().into_bytes()
        } else {
            bytes
        };
        if text.contains(&0) {
            return Err(unusable(&"it is no text; export the sheet as CSV"));
        }
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let delimiter = b"\t;,"
            .iter()
            .copied()
            .max_by_key(|&delimiter| memchr::memchr_iter(delimiter, first_line).count())
            .unwrap_or(b',');
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(&*text)
            .into_byte_records();
        let rows = records
            .map(|record| Ok(record?.iter().map(<[u8]>::to_vec).collect()))
            .collect::<Result<Vec<_>, csv::Error>>()
            .map_err(|error| unusable(&error))?;
        let mut sheet =
            Self { name: path.display().to_string(), rows, encoding, delimiter, column: 0 };
        let headings: Vec<_> =
            (0..sheet.rows.first().map_or(0, Vec::len)).map(|index| sheet.cell(0, index)).collect();
        let those = |holds: &dyn Fn(&str) -> bool| {
            Some((0..headings.len()).filter(|&index| holds(&headings[index])).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
        };
        let is_an_assignment = |heading: &str| {
            heading.contains("[Total Pts")
                || heading
                    .strip_suffix(')')
                    .and_then(|rest| rest.rsplit_once('('))
                    .is_some_and(|(_, id)| id.parse::<u64>().is_ok())
        };
        let found = match column {
            Some(column) => those(&|heading| heading == column)
                .or_else(|| those(&|heading| heading.starts_with(column))),
            None => those(&|heading| {
                MARK_COLUMNS.iter().any(|known| heading.eq_ignore_ascii_case(known))
            })
            .or_else(|| those(&is_an_assignment)),
        };
        match found.as_deref() {
            Some(&[only]) if sheet.rows.len() > 1 => sheet.column = only,
            _ => {
                return Err(unusable(&format_args!(
                    "it needs students, and one column for the marks; name that with --column. Its columns are: {}",
                    crate::wording::clipped(&headings.join(", "), 600)
                )));
            }
        }
        Ok(sheet)
    }

    fn cell(&self, row: usize, column: usize) -> String {
        self.rows[row]
            .get(column)
            .map(|cell| String::from_utf8_lossy(cell).trim().to_owned())
            .unwrap_or_default()
    }

    /// A row's cell under this heading, if it has anything there.
    fn under(&self, row: usize, heading: &str) -> Option<String> {
        let column = (0..self.rows[0].len())
            .find(|&column| self.cell(0, column).eq_ignore_ascii_case(heading))?;
        Some(self.cell(row, column)).filter(|cell| !cell.is_empty())
    }

    fn id(&self, row: usize) -> Option<String> {
        let of_moodle = || {
            Some(
                self.cell(row, 0)
                    .rsplit(|letter: char| !letter.is_ascii_digit())
                    .next()?
                    .to_owned(),
            )
            .filter(|id| !id.is_empty())
        };
        ID_COLUMNS.iter().find_map(|heading| self.under(row, heading)).or_else(of_moodle)
    }

    /// Canvas has rows of other things below the headings.
    fn student_rows(&self) -> impl Iterator<Item = usize> {
        (1..self.rows.len()).filter(|&row| {
            !self.cell(row, 0).is_empty()
                && (self.under(0, "ID").is_none() || self.under(row, "ID").is_some())
        })
    }

    fn names(&self, row: usize) -> Vec<String> {
        let whole = self
            .under(row, "First name")
            .zip(self.under(row, "Last name"))
            .map(|(first, last)| format!("{first} {last}"));
        let named = NAME_COLUMNS
            .iter()
            .filter_map(|heading| self.under(row, heading))
            .map(|name| name.split('@').next().unwrap_or_default().to_owned());
        whole.into_iter().chain(named).chain([self.cell(row, 0)]).collect()
    }

    fn full_marks(&self, row: usize) -> f64 {
        let of_canvas = (1..self.rows.len().min(4))
            .find(|&row| self.cell(row, 0) == "Points Possible")
            .map(|row| self.cell(row, self.column));
        let of_blackboard =
            self.cell(0, self.column).split_once("[Total Pts:").and_then(|(_, rest)| {
                Some(
                    rest.split_whitespace()
                        .find(|word| word.starts_with(char::is_numeric))?
                        .trim_end_matches(']')
                        .to_owned(),
                )
            });
        // Moodle's maximum follows the grade, whatever the language.
        let of_moodle = Some(self.cell(row, self.column + 1))
            .filter(|_| self.cell(0, self.column + 1).to_lowercase().contains("max"));
        of_canvas
            .or(of_blackboard)
            .or(of_moodle)
            .and_then(|most| most.replace(',', ".").parse().ok())
            .filter(|most: &f64| most.is_finite())
            .unwrap_or(100.0)
    }

    /// Writes in the marks that are known, and adds to the gradebook those who handed in nothing.
    pub fn fill(&mut self, gradebook: &mut Gradebook, warnings: &Warnings) {
        let rows: Vec<_> = self
            .student_rows()
            .map(|row| {
                (
                    row,
                    self.id(row),
                    self.names(row).iter().map(|name| words(name)).collect::<Vec<_>>(),
                )
            })
            .collect();
        let mut claims = vec![Vec::new(); self.rows.len()];
        let mut has_strangers = false;
        for (index, student) in gradebook.students.iter().enumerate() {
            let name = words(&student.name);
            let own: Vec<_> = rows
                .iter()
                .filter(|(_, id, names)| {
                    if student.id.is_some() {
                        *id == student.id
                    } else {
                        names.contains(&name) || id.as_ref() == Some(&student.name)
                    }
                })
                .collect();
            match own[..] {
                [(row, ..)] => claims[*row].push(index),
                _ => {
                    has_strangers = true;
                    gradebook.unplaced.push((
                        student.title(),
                        format!(
                            "no one row of {} is theirs, so their mark is not entered",
                            self.name
                        ),
                    ));
                }
            }
        }
        if has_strangers {
            warnings.warn("some hand-ins match no row, so rows without a hand-in get no 0");
        }
        for (row, id, _) in rows {
            let total = match claims[row][..] {
                [index] => gradebook.total(&gradebook.students[index]),
                [] => {
                    let work = vec![
                        if has_strangers { HandIn::Unclear } else { HandIn::Nothing };
                        gradebook.problems.len()
                    ];
                    gradebook.students.push(Student { name: self.names(row).remove(0), id, work });
                    // The teacher may have entered a mark or an excuse.
                    (!has_strangers && self.cell(row, self.column).is_empty()).then_some(0.0)
                }
                _ => {
                    gradebook.unplaced.push((
                        self.names(row).remove(0),
                        format!(
                            "several hand-ins match this row of {}, so no mark is entered",
                            self.name
                        ),
                    ));
                    None
                }
            };
            if let Some(total) = total {
                let (mark, length) = (
                    rounded_mark(total * self.full_marks(row) / 100.0).to_string(),
                    self.rows[row].len().max(self.column + 1),
                );
                self.rows[row].resize(length, Vec::new());
                self.rows[row][self.column] =
                    if self.delimiter == b';' { mark.replace('.', ",") } else { mark }.into_bytes();
            }
        }
        gradebook.students.sort_by_cached_key(|student| student.name.to_lowercase());
    }

    pub fn bytes(&self) -> Vec<u8> {
        let start = if self.encoding.is_some() { "\u{feff}" } else { "" };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .from_writer(start.as_bytes().to_vec());
        self.rows
            .iter()
            .for_each(|row| writer.write_record(row).expect("memory takes every write"));
        let text = writer.into_inner().expect("memory takes every write");
        match self.encoding.filter(|&encoding| encoding != UTF_8) {
            Some(encoding) => String::from_utf8_lossy(&text)
                .encode_utf16()
                .flat_map(if encoding == encoding_rs::UTF_16LE {
                    u16::to_le_bytes
                } else {
                    u16::to_be_bytes
                })
                .collect(),
            None => text,
        }
    }
}
