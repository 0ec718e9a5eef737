//! Running a script over a text.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Instant;

use scramble_runner::interrupt;
use scramble_solver::text::quote;

use super::parse::{Action, Command, Expression, Script, Test, Until, Variable};
use super::pattern::Pattern;
use super::value::Value;

pub(super) enum Stop {
    /// The text is illegal.
    Refused(String),
    /// The script is at fault.
    Faulty(String),
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::Faulty(cause)
    }
}

#[derive(Default)]
struct Array {
    /// By indices, of which a plain variable has none.
    values: HashMap<Vec<Value>, Value>,
    /// How often each value occurs, once `INARRAY` has asked.
    counts: Option<HashMap<Value, usize>>,
}

struct Machine<'a> {
    text: &'a [u8],
    offset: usize,
    names: &'a [String],
    arrays: Vec<Array>,
    patterns: HashMap<Rc<[u8]>, Pattern>,
    deadline: Instant,
    line: usize,
}

pub(super) fn run(script: &Script, text: &[u8], deadline: Instant) -> Result<(), Stop> {
    let arrays = script.names.iter().map(|_| Array::default()).collect();
    let mut machine = Machine {
        text,
        offset: 0,
        names: &script.names,
        arrays,
        patterns: HashMap::new(),
        deadline,
        line: 1,
    };
    machine.commands(&script.commands).and_then(|()| machine.act(&Action::End)).map_err(|stop| {
        match stop {
            Stop::Faulty(cause) => Stop::Faulty(format!("line {}: {cause}", machine.line)),
            Stop::Refused(reason) => {
                let mut lines = text[..machine.offset].split(|&byte| byte == b'\n');
                let column = lines.next_back().map_or(0, <[u8]>::len) + 1;
                Stop::Refused(format!(
                    "line {}, column {column}: {reason} (line {} of the script)",
                    lines.count() + 1,
                    machine.line
                ))
            }
        }
    })
}

impl<'a> Machine<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    fn expected<Any>(&self, what: impl std::fmt::Display) -> Result<Any, Stop> {
        let word =
            self.rest().iter().take(40).take_while(|byte| !byte.is_ascii_whitespace()).count();
        let found = if self.rest().is_empty() {
            "the end".to_owned()
        } else {
            shown(&self.rest()[..word.max(1)])
        };
        Err(Stop::Refused(format!("expected {what}, found {found}")))
    }

    fn commands(&mut self, commands: &[Command]) -> Result<(), Stop> {
        commands.iter().try_for_each(|command| {
            self.line = command.line;
            self.act(&command.action)
        })
    }

    fn act(&mut self, action: &Action) -> Result<(), Stop> {
        match action {
            Action::Literal(text) => {
                let text = self.value(text)?.text()?;
                if !self.rest().starts_with(&text) {
                    return self.expected(shown(&text));
                }
                self.offset += text.len();
            }
            Action::End if self.rest().is_empty() => {}
            Action::End => return self.expected("the end"),
            Action::Integer { range, target } => {
                let sign = usize::from(self.rest().starts_with(b"-"));
                let Some(digits) =
                    whole_number(&self.rest()[sign..]).filter(|_| !self.rest().starts_with(b"-0"))
                else {
                    return self.expected("an integer");
                };
                self.number(sign + digits, false, range, target)?;
            }
            Action::Float { range, decimals, target, has_exponent } => {
                let decimals = decimals
                    .as_ref()
                    .map(|[least, most]| {
                        Ok::<_, String>(self.value(least)?.count()?..=self.value(most)?.count()?)
                    })
                    .transpose()?;
                let Some(length) = float(self.rest(), decimals.clone(), *has_exponent) else {
                    let form = has_exponent.map_or("", |has| {
                        if has { " with an exponent" } else { " without an exponent" }
                    });
                    return self.expected(format_args!(
                        "a number{form}{}",
                        decimals
                            .map(|range| format!(
                                " of {} to {} decimals",
                                range.start(),
                                range.end()
                            ))
                            .unwrap_or_default()
                    ));
                };
                self.number(length, true, range, target)?;
            }
            Action::Regex(pattern, target) => {
                let (pattern, rest) = (self.value(pattern)?.text()?, self.rest());
                if !self.patterns.contains_key(&pattern) {
                    self.patterns.insert(pattern.clone(), Pattern::new(&pattern)?);
                }
                let Some(length) = self.patterns[&pattern].length_in(rest) else {
                    return self.expected(format_args!("a match for {}", quote(&*pattern)));
                };
                self.offset += length;
                target
                    .iter()
                    .try_for_each(|target| self.set(target, Value::Text(rest[..length].into())))?;
            }
            Action::Assert(test) => {
                return if self.holds(test)? {
                    Ok(())
                } else {
                    Err(Stop::Refused("an assertion fails".to_owned()))
                };
            }
            Action::Set(pairs) => {
                pairs.iter().try_for_each(|(target, value)| self.set(target, self.value(value)?))?
            }
            Action::Unset(names) => {
                names.iter().for_each(|&name| self.arrays[name] = Array::default())
            }
            Action::If(test, then, otherwise) => {
                let branch = if self.holds(test)? { then } else { otherwise };
                self.commands(branch)?;
            }
            Action::Loop { counter, until, separator, body } => {
                let (mut times, line) = (i64::MAX, self.line);
                for round in 0.. {
                    self.line = line;
                    counter
                        .iter()
                        .try_for_each(|counter| self.set(counter, Value::Small(round)))?;
                    match until {
                        Until::Count(count) if round == 0 => {
                            times = self.value(count)?.count()?.into()
                        }
                        Until::False(test) if !self.holds(test)? => break,
                        _ => {}
                    }
                    if round == times {
                        break;
                    }
                    if Instant::now() > self.deadline || interrupt::requested() {
                        return Err("it takes too long; --jury-time-limit gives it longer"
                            .to_owned()
                            .into());
                    }
                    self.commands(if round > 0 { separator } else { &[] })?;
                    self.commands(body)?;
                }
            }
        }
        Ok(())
    }

    /// Takes the next `length` bytes, which have the form of a number.
    fn number(
        &mut self,
        length: usize,
        is_float: bool,
        [least, most]: &[Expression; 2],
        target: &Option<Variable>,
    ) -> Result<(), Stop> {
        let (least, most) = (self.value(least)?, self.value(most)?);
        if !(is_float || least.is_integer() && most.is_integer()) {
            return Err("the bounds of an INT must be integers".to_owned().into());
        }
        match Value::parse(&String::from_utf8_lossy(&self.rest()[..length]), is_float) {
            Some(number) if least.compare(&number)?.is_le() && number.compare(&most)?.is_le() => {
                self.offset += length;
                Ok(target.iter().try_for_each(|target| self.set(target, number.clone()))?)
            }
            Some(_) => self.expected(format_args!("a number from {least} to {most}")),
            None => {
                self.expected("a number within the limits of a million digits and 16,000 decimals")
            }
        }
    }

    fn indices(&self, variable: &Variable) -> Result<Vec<Value>, String> {
        let index = |index| {
            self.value(index).and_then(|index| {
                if index.is_integer() {
                    Ok(index)
                } else {
                    Err(format!("the index {index} is no integer"))
                }
            })
        };
        variable.indices.iter().map(index).collect()
    }

    fn set(&mut self, variable: &Variable, value: Value) -> Result<(), String> {
        let indices = self.indices(variable)?;
        let array = &mut self.arrays[variable.name];
        let old = array.values.insert(indices, value.clone());
        if let Some(counts) = &mut array.counts {
            *counts.entry(value.key()).or_default() += 1;
            old.into_iter().for_each(|old| *counts.entry(old.key()).or_default() -= 1);
        }
        Ok(())
    }

    fn value(&self, expression: &Expression) -> Result<Value, String> {
        match expression {
            Expression::Constant(value) => Ok(value.clone()),
            Expression::Variable(variable) => {
                let value = self.arrays[variable.name].values.get(&self.indices(variable)?);
                value
                    .cloned()
                    .ok_or_else(|| format!("`{}` has no value there", self.names[variable.name]))
            }
            Expression::Length(text) => Ok(Value::Small(self.value(text)?.text()?.len() as i64)),
            Expression::Chain(first, others) => {
                others.iter().try_fold(self.value(first)?, |left, (operator, right)| {
                    left.apply(*operator, &self.value(right)?)
                })
            }
        }
    }

    fn holds(&mut self, test: &Test) -> Result<bool, String> {
        Ok(match test {
            Test::Not(test) => !self.holds(test)?,
            Test::All(tests) => tests
                .iter()
                .try_fold(true, |all, test| Ok::<_, String>(all && self.holds(test)?))?,
            Test::Any(tests) => tests
                .iter()
                .try_fold(false, |any, test| Ok::<_, String>(any || self.holds(test)?))?,
            Test::Compare(left, holds, right) => {
                holds(self.value(left)?.compare(&self.value(right)?)?)
            }
            Test::IsEnd => self.rest().is_empty(),
            Test::Match(characters) => {
                let characters = self.value(characters)?.text()?;
                self.rest().first().is_some_and(|next| characters.contains(next))
            }
            Test::Unique(names) => {
                let arrays: Vec<_> = names.iter().map(|&name| &self.arrays[name].values).collect();
                let tuples = arrays[0].keys().map(|indices| {
                    arrays
                        .iter()
                        .map(|array| Some(array.get(indices)?.key()))
                        .collect::<Option<Vec<_>>>()
                });
                let distinct: Option<HashSet<_>> = tuples.collect();
                distinct.is_some_and(|distinct| {
                    arrays.iter().all(|array| array.len() == distinct.len())
                })
            }
            Test::InArray(value, name) => {
                let (value, Array { values, counts }) =
                    (self.value(value)?, &mut self.arrays[*name]);
                let counts = counts.get_or_insert_with(|| {
                    let mut counts = HashMap::new();
                    values.values().for_each(|value| *counts.entry(value.key()).or_default() += 1);
                    counts
                });
                counts.get(&value.key()).is_some_and(|&count| count > 0)
            }
        })
    }
}

fn shown(text: &[u8]) -> String {
    match text {
        b" " => "a space".to_owned(),
        b"\n" => "the end of the line".to_owned(),
        _ => quote(text),
    }
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The length of the digits at the start, unless there is none or a leading zero.
fn whole_number(text: &[u8]) -> Option<usize> {
    Some(digits(text)).filter(|&length| length == 1 || length > 1 && text[0] != b'0')
}

/// The length of the number at the start, if it has the right form.
fn float(
    text: &[u8],
    decimals: Option<std::ops::RangeInclusive<u32>>,
    needs_exponent: Option<bool>,
) -> Option<usize> {
    let sign = usize::from(text.starts_with(b"-"));
    let whole = whole_number(&text[sign..])?;
    let fraction = text[sign + whole..]
        .strip_prefix(b".")
        .map_or(Some(0), |rest| Some(digits(rest)).filter(|&count| count > 0))?;
    let mut length = sign + whole + fraction + usize::from(fraction > 0);
    let has_exponent =
        needs_exponent != Some(false) && matches!(text.get(length), Some(b'e' | b'E'));
    if has_exponent {
        length += 1 + usize::from(matches!(text.get(length + 1), Some(b'+' | b'-')));
        length += whole_number(&text[length..])?;
    }
    let is_normalised = whole == 1 && fraction > 0 && text[sign] != b'0';
    let has_its_decimals = decimals.is_none_or(|range| {
        u32::try_from(fraction).is_ok_and(|count| range.contains(&count))
            && (is_normalised || !has_exponent)
    });
    (has_its_decimals && (has_exponent || needs_exponent != Some(true))).then_some(length)
}
