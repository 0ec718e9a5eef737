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
/// A title, or Excel's `sep=;`, may stand above the headings.
const MOST_ROWS_ABOVE: usize = 10;

/// As bytes, so that text in any encoding goes back unchanged.
type Row = Vec<Vec<u8>>;

pub struct Sheet {
    name: String,
    above_headings: Vec<Row>,
    rows: Vec<Row>,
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

fn text_of(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The columns for marks, if this row has the headings.
fn mark_columns(row: &Row, named: Option<&str>) -> Option<Vec<usize>> {
    let those = |holds: &dyn Fn(&str) -> bool| {
        Some((0..row.len()).filter(|&index| holds(&text_of(&row[index]))).collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
    };
    let is_an_assignment = |heading: &str| {
        let id = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        heading.contains("[Total Pts") || id.is_some_and(|(_, id)| id.parse::<u64>().is_ok())
    };
    those(&|heading| !heading.is_empty()).filter(|headings| headings.len() > 1)?;
    match named.map(|named| text_of(named.as_bytes())) {
        Some(named) => those(&|heading| heading == named)
            .or_else(|| those(&|heading| heading.starts_with(&named))),
        None => {
            those(&|heading| MARK_COLUMNS.iter().any(|known| heading.eq_ignore_ascii_case(known)))
                .or_else(|| those(&is_an_assignment))
        }
    }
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
        let count = |delimiter: &u8| {
            let lines = text.split(|&byte| byte == b'\n').take(MOST_ROWS_ABOVE);
            let counts = lines.map(|line| memchr::memchr_iter(*delimiter, line).count());
            // Names and decimals have commas too, but only the delimiter is in every row.
            (counts.clone().filter(|&count| count > 0).count(), counts.sum::<usize>())
        };
        let delimiter = b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(&*text)
            .into_byte_records();
        let mut rows: Vec<Row> = records
            .map(|record| Ok(record?.iter().map(<[u8]>::to_vec).collect()))
            .collect::<Result<Vec<_>, csv::Error>>()
            .map_err(|error| unusable(&error))?;
        let mut tops = rows.iter().take(MOST_ROWS_ABOVE).enumerate();
        let found = tops.find_map(|(top, row)| Some((top, mark_columns(row, column)?)));
        let top = found.as_ref().map_or(0, |(top, _)| *top);
        let column = match found.as_ref().map(|(_, columns)| &columns[..]) {
            Some(&[only]) if rows.len() > top + 1 => only,
            _ => {
                let headings: Vec<_> =
                    rows.get(top).into_iter().flatten().map(|cell| text_of(cell)).collect();
                return Err(unusable(&format_args!(
                    "it needs students, and one column for the marks; name that with --column. Its columns are: {}",
                    crate::wording::clipped(&headings.join(", "), 600)
                )));
            }
        };
        let (name, above_headings) = (path.display().to_string(), rows.drain(..top).collect());
        let sheet = Self { name, above_headings, rows, encoding, delimiter, column };
        for row in sheet.student_rows() {
            sheet.full_marks(row).map_err(|stated| {
                unusable(&format_args!(
                    "the maximum for {} is {}; make it a number such as 20 or 12.5",
                    sheet.names(row)[0],
                    scramble_solver::text::quote(stated)
                ))
            })?;
        }
        Ok(sheet)
    }

    fn cell(&self, row: usize, column: usize) -> String {
        self.rows[row].get(column).map(|cell| text_of(cell)).unwrap_or_default()
    }

    /// A row's cell under this heading, if it has anything there.
    fn under(&self, row: usize, heading: &str) -> Option<String> {
        let column = (0..self.rows[0].len())
            .find(|&column| self.cell(0, column).eq_ignore_ascii_case(heading))?;
        Some(self.cell(row, column)).filter(|cell| !cell.is_empty())
    }

    fn id(&self, row: usize) -> Option<String> {
        let of_moodle = || {
            let cell = self.under(row, "Identifier").unwrap_or_else(|| self.cell(row, 0));
            let id = cell.rsplit(|letter: char| !letter.is_ascii_digit()).next()?;
            (!id.is_empty()).then(|| id.to_owned())
        };
        ID_COLUMNS.iter().find_map(|heading| self.under(row, heading)).or_else(of_moodle)
    }

    /// Canvas has rows of other things below the headings, and a teacher may have added a total.
    fn student_rows(&self) -> impl Iterator<Item = usize> {
        let has = |heading| self.under(0, heading).is_some();
        let (is_canvas, is_moodle) = (has("ID"), has("Identifier"));
        (1..self.rows.len()).filter(move |&row| match (is_canvas, is_moodle) {
            (true, _) => self.under(row, "ID").is_some(),
            (_, true) => self.id(row).is_some(),
            _ => !self.names(row)[0].is_empty(),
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

    /// 100 if the sheet states none. The error is what it states, if that is no number.
    fn full_marks(&self, row: usize) -> Result<f64, String> {
        // Canvas has it just above the first student, whatever the language.
        let of_canvas = self
            .student_rows()
            .next()
            .filter(|&first| first > 1 && self.under(0, "ID").is_some())
            .map(|first| self.cell(first - 1, self.column));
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
        let Some(stated) = of_canvas.or(of_blackboard).or(of_moodle) else {
            return Ok(100.0);
        };
        stated.replace(',', ".").parse().ok().filter(|most: &f64| most.is_finite()).ok_or(stated)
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
            if let (Some(total), Ok(most)) = (total, self.full_marks(row)) {
                let (mark, length) = (
                    rounded_mark(total * most / 100.0).to_string(),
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
        for row in self.above_headings.iter().chain(&self.rows) {
            writer.write_record(row).expect("memory takes every write");
        }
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
