//! One line of an input: its numbers, tokens, arrays and words.

use scramble_solver::text::quote;

use super::{Read, Reader};
use crate::input_format::syntax::{Id, Item, Kind, Variable};
use crate::input_format::values::Node;

impl<'a> Reader<'a> {
    pub(super) fn line(&mut self, items: &'a [Item]) -> Read {
        self.line_is_empty = true;
        for item in items {
            match item {
                Item::Token(token) => {
                    self.separator(|_| format!("`{token}`"))?;
                    if self.token_at(self.at) != token.as_bytes() {
                        return self.unexpected(&format!("`{token}`"));
                    }
                    self.at += token.len();
                }
                &Item::Value(id) if self.state.format.variables[id].length.is_some() => {
                    self.list(id)?
                }
                &Item::Value(id) => {
                    let bounds = self.state.bounds(id).map_err(|broken| self.broken(broken))?;
                    let value = self.element(&self.state.format.variables[id], None, bounds)?;
                    self.set(id, value)?;
                    self.keep(Node::Number(id, value));
                }
            }
        }
        if !self.is_at(b'\n') {
            return self.unexpected(if self.at == self.text.len() {
                "a newline"
            } else {
                "the end of the line"
            });
        }
        self.at += 1;
        Ok(())
    }

    #[inline]
    fn separator(&mut self, what: impl FnOnce(&Self) -> String) -> Read {
        if !std::mem::take(&mut self.line_is_empty) {
            if !self.is_at(b' ') {
                return self.unexpected(&format!("a space and {}", what(self)));
            }
            self.at += 1;
        }
        self.last = self.at;
        Ok(())
    }

    /// One number or token.
    #[inline]
    fn element(
        &mut self,
        variable: &'a Variable,
        place: Option<i128>,
        (low, high): (i128, i128),
    ) -> Read<i128> {
        self.separator(|reader| reader.label(variable, place))?;
        let value = match variable.kind {
            Kind::Number { digits: 0 } => self.short_integer(),
            _ => None,
        };
        let value = value.map_or_else(|| self.any_element(variable, place), Ok)?;
        if value < low
            || value > high
            || !variable.choices.is_empty() && !variable.choices.contains(&value)
        {
            return self.out_of_range(variable, place, value, (low, high));
        }
        Ok(value)
    }

    /// The usual case, in one pass.
    #[inline]
    fn short_integer(&mut self) -> Option<i128> {
        let is_negative = self.is_at(b'-');
        let start = self.at + usize::from(is_negative);
        let (mut end, mut value) = (start, 0_u64);
        while let digit @ 0..=9 = self.text.get(end)?.wrapping_sub(b'0') {
            (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
        }
        let is_plain = (1..=19).contains(&(end - start))
            && self.text[end] <= b' '
            && (self.text[start] != b'0' || end == self.at + 1);
        is_plain.then(|| {
            self.at = end;
            if is_negative { -i128::from(value) } else { value.into() }
        })
    }

    fn any_element(&mut self, variable: &Variable, place: Option<i128>) -> Read<i128> {
        let token = self.token_at(self.at);
        if token.first().is_none_or(|first| !first.is_ascii()) {
            return self.unexpected(&self.label(variable, place));
        }
        let value = match &variable.kind {
            Kind::Token(tokens) => tokens
                .iter()
                .position(|one| one.as_bytes() == token)
                .map(|index| index as i128)
                .ok_or("is none of the tokens"),
            _ => number(token, variable.digits()),
        };
        let value = value.or_else(|flaw| {
            self.refuse(
                self.at,
                format!(
                    "{} = {} {flaw}, in {}",
                    self.label(variable, place),
                    quote(token),
                    self.state.format.quoted(&variable.span)
                ),
            )
        })?;
        self.at += token.len();
        Ok(value)
    }

    fn list(&mut self, id: Id) -> Read {
        let variable = &self.state.format.variables[id];
        let Some(length) = &variable.length else { return Ok(()) };
        let rest = &self.text[self.at..];
        let own =
            if self.line_is_empty { rest } else { rest.strip_prefix(b" ").unwrap_or_default() };
        let line =
            || &own[..own.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(own.len())];
        let word = match variable.kind {
            Kind::Letters { is_line: true } => Some(line()),
            Kind::Letters { is_line: false } => {
                Some(&own[..own.iter().position(|&byte| byte <= b' ').unwrap_or(own.len())])
            }
            _ => None,
        };
        if let Some(hidden) = length.hidden {
            self.last = self.at;
            self.found_count(
                hidden,
                word.map_or_else(
                    || line().split(|&byte| byte == b' ').filter(|token| !token.is_empty()).count(),
                    <[u8]>::len,
                ),
            )?;
        }
        let (count, start) = (self.count(&length.count, &variable.span)?, self.at);
        let first = *self.state.places(length.index).map_err(|broken| self.broken(broken))?.start();
        let (is_kept, mut list) =
            (variable.uses.is_kept || self.keeps_values, std::mem::take(&mut self.state.lists[id]));
        let (mut previous, mut bounds) = (i128::MIN, (0, 0));
        list.clear();
        if word.is_some() && count > 0 {
            self.separator(|_| variable.name.clone())?;
        }
        let mut is_letter = [false; 256];
        word.iter()
            .flat_map(|_| &variable.choices)
            .for_each(|&letter| is_letter[letter as usize] = true);
        for place in 0..count {
            let value = match word {
                Some(word) => self.letter(variable, word, place, count, &is_letter)?,
                None => {
                    if place == 0 || length.index.is_some() {
                        self.state.set_index(length.index, first + place as i128);
                        bounds = self.state.bounds(id).map_err(|broken| self.broken(broken))?;
                    }
                    self.element(variable, Some(place as i128), bounds)?
                }
            };
            if variable.sorted && value < std::mem::replace(&mut previous, value) {
                return self.refuse(
                    self.last,
                    format!(
                        "{} = {} is less than the one before, in {}",
                        self.label(variable, Some(place as i128)),
                        variable.shown(value),
                        self.state.format.quoted(&variable.span)
                    ),
                );
            }
            if is_kept {
                list.push(value);
            }
        }
        if let Some(place) = variable.distinct.then(|| first_repeat(&list)).flatten() {
            let starts = (start..self.at).filter(|&at| {
                self.text[at] != b' '
                    && (word.is_some() || at == start || self.text[at - 1] == b' ')
            });
            let cause = format!(
                "{} = {} is there twice, in {}",
                self.label(variable, Some(place as i128)),
                variable.shown(list[place]),
                self.state.format.quoted(&variable.span)
            );
            return self.refuse(starts.take(place + 1).last().unwrap_or(start), cause);
        }
        if self.keeps_values {
            self.values.push(Node::List(id, list.clone()));
        }
        self.state.lists[id] = list;
        self.set(id, 0)
    }

    #[inline]
    fn letter(
        &mut self,
        variable: &Variable,
        word: &[u8],
        place: usize,
        count: usize,
        is_letter: &[bool; 256],
    ) -> Read<i128> {
        let span = || self.state.format.quoted(&variable.span);
        match word.get(place) {
            _ if word.is_empty() => self.unexpected(&variable.name),
            Some(&letter) if !is_letter[usize::from(letter)] => self.refuse(
                self.at,
                format!(
                    "{} = {} is none of the characters of {}",
                    self.label(variable, Some(place as i128)),
                    quote([letter]),
                    span()
                ),
            ),
            Some(&letter) if place + 1 < count || word.len() == count => {
                (self.last, self.at) = (self.at, self.at + 1);
                Ok(letter.into())
            }
            _ => self.refuse(
                self.at - place,
                format!(
                    "{} has {} characters, not {count}, in {}",
                    variable.name,
                    word.len(),
                    span()
                ),
            ),
        }
    }
}

/// The value in units of the last of `digits` decimal places, if the token is its one spelling or has fewer decimals.
#[inline]
pub(in crate::input_format) fn number(token: &[u8], digits: u32) -> Result<i128, &'static str> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let (whole, decimals) = if digits == 0 {
        (unsigned, &[][..])
    } else {
        unsigned.split_at(unsigned.iter().position(|&byte| byte == b'.').unwrap_or(unsigned.len()))
    };
    let fraction = decimals.get(1..).unwrap_or_default();
    if whole.is_empty()
        || decimals.len() == 1
        || !whole.iter().chain(fraction).all(u8::is_ascii_digit)
    {
        return Err(if digits == 0 {
            "is no whole number in plain digits"
        } else {
            "is no decimal in plain digits"
        });
    }
    if whole.len() > 1 && whole[0] == b'0' {
        return Err("has a leading zero");
    }
    let missing = (digits as usize).checked_sub(fraction.len()).ok_or("has too many decimals")?;
    let value = whole
        .iter()
        .chain(fraction)
        .chain(std::iter::repeat_n(&b'0', missing))
        .try_fold(0_i128, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into()));
    match (value.ok_or("is too large")?, unsigned.len() < token.len()) {
        (0, true) => Err("is zero with a minus"),
        (value, is_negative) => Ok(if is_negative { -value } else { value }),
    }
}

/// The first place whose value stands at an earlier one too.
pub(in crate::input_format) fn first_repeat(list: &[i128]) -> Option<usize> {
    let mut places: Vec<u32> = (0..list.len() as u32).collect();
    places.sort_unstable_by_key(|&place| (list[place as usize], place));
    places
        .windows(2)
        .filter(|pair| list[pair[0] as usize] == list[pair[1] as usize])
        .map(|pair| pair[1] as usize)
        .min()
}
