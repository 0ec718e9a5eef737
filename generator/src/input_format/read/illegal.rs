//! Saying why an input is not legal.

use std::fmt;

use scramble_solver::text::{Place, quote};

use super::{Read, Reader};
use crate::input_format::print::print_number;
use crate::input_format::state::{Broken, Cause};
use crate::input_format::syntax::{Expr, InputFormat, Span, Variable};

/// Why an input is not legal, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Illegal {
    pub(super) place: Place,
    pub(super) cause: String,
}

impl fmt::Display for Illegal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.place.error(&self.cause).fmt(out)
    }
}

impl InputFormat {
    /// A part of the format as it is written, with its line.
    pub(in crate::input_format) fn quoted(&self, span: &Span) -> String {
        let line = if self.text.trim().contains('\n') {
            format!(" (line {} of the format)", Place::of(&self.text, span.start).line)
        } else {
            String::new()
        };
        format!("`{}`{line}", &self.text[span.clone()])
    }
}

impl Reader<'_> {
    pub(super) fn refuse<Never>(&self, at: usize, cause: String) -> Read<Never> {
        Err(Box::new((at, cause)))
    }

    #[cold]
    pub(super) fn unexpected<Never>(&self, what: &str) -> Read<Never> {
        let found = match &self.text[self.at..] {
            [] => "the end of the input".to_owned(),
            [b'\n', ..] if self.at == 0 || self.text[self.at - 1] == b'\n' => {
                "an empty line".to_owned()
            }
            [b'\n', ..] => "the end of the line".to_owned(),
            [b'\r', ..] => "CR; lines end in LF alone".to_owned(),
            [b'\t', ..] => "a tab".to_owned(),
            [b' ', next, ..] if next.is_ascii_graphic() && what.starts_with("the end") => {
                format!("more: {}", quote(self.token_at(self.at + 1)))
            }
            [b' ', ..] => "a space".to_owned(),
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "a byte order mark; save the file as plain UTF-8".to_owned()
            }
            rest => quote(
                Some(self.token_at(self.at))
                    .filter(|token| !token.is_empty())
                    .unwrap_or(&rest[..1]),
            ),
        };
        self.refuse(self.at, format!("expected {what}, not {found}"))
    }

    #[cold]
    pub(super) fn broken(&self, Broken { span, cause }: Broken) -> Box<(usize, String)> {
        let format = self.state.format;
        let cause = match cause {
            Cause::False(test) => {
                let mut shown = Vec::new();
                test.walk(&mut |part| {
                    let (Expr::Variable(id) | Expr::Element(id, _)) = part else { return };
                    let variable = &format.variables[*id];
                    let place = if let Expr::Element(_, place) = part { self.state.value(place) } else { None };
                    let said = self.state.value(part).map(|value| format!("{} = {}", self.label(variable, place), variable.shown(value)));
                    shown.extend(said.filter(|said| !variable.name.is_empty() && !shown.contains(said)));
                });
                format!("does not hold for {}", shown.join(", "))
            }
            Cause::NoValue => "has no value here: it overflows, divides by zero, or names a place outside its array".to_owned(),
            Cause::Total(index, sum) => {
                let mut shown = Vec::new();
                print_number(sum, format.totals[index].digits, &mut shown);
                format!("does not hold: it comes to {}", String::from_utf8_lossy(&shown))
            }
            Cause::Order => "does not hold for this line and an earlier one".to_owned(),
        };
        Box::new((self.last, format!("{} {cause}", format.quoted(span))))
    }

    /// `n`, or `a[3]` for the place 2.
    pub(super) fn label(&self, variable: &Variable, place: Option<i128>) -> String {
        let index = variable.length.as_ref().and_then(|length| length.index);
        let first = index
            .and_then(|index| self.state.value(&self.state.format.variables[index].low))
            .unwrap_or(1);
        place.map_or(variable.name.clone(), |place| {
            format!("{}[{}]", variable.name, place.saturating_add(first))
        })
    }

    #[cold]
    pub(super) fn out_of_range<Never>(
        &self,
        variable: &Variable,
        place: Option<i128>,
        value: i128,
        (low, high): (i128, i128),
    ) -> Read<Never> {
        let flaw = match () {
            _ if !variable.choices.is_empty() => "is none of the values".to_owned(),
            _ if value < low => format!("is below {}", variable.shown(low)),
            _ => format!("is above {}", variable.shown(high)),
        };
        self.refuse(
            self.last,
            format!(
                "{} = {} {flaw}, in {}",
                self.label(variable, place),
                variable.shown(value),
                self.state.format.quoted(&variable.span)
            ),
        )
    }
}
