//! Strings, and numbers of any size. All arithmetic is exact.

use std::cmp::Ordering;
use std::rc::Rc;

use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

/// A result past this many bits would only use up the time.
const MOST_BITS: u64 = 1 << 22;
/// The same for a fraction, since putting it in lowest terms takes quadratic time.
const MOST_BITS_OF_A_FRACTION: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Each integer that fits is one of these.
    Small(i64),
    Integer(Rc<BigRational>),
    Float(Rc<BigRational>),
    Text(Rc<[u8]>),
}

impl Value {
    fn of(number: BigRational, is_float: bool) -> Self {
        match is_float {
            true => Self::Float(number.into()),
            false => {
                number.numer().to_i64().map_or_else(|| Self::Integer(number.into()), Self::Small)
            }
        }
    }

    /// Of digits with a sign, and perhaps a point and an exponent. `None` if it is too long to work with.
    pub fn parse(text: &str, is_float: bool) -> Option<Self> {
        if let (false, Ok(small)) = (is_float, text.parse()) {
            return Some(Self::Small(small));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent =
            exponent.parse::<i32>().ok()?.checked_sub(decimals.len().try_into().ok()?)?;
        let most_bits = if exponent < 0 { MOST_BITS_OF_A_FRACTION } else { MOST_BITS };
        if u64::from(exponent.unsigned_abs()) + text.len() as u64 > most_bits / 4 {
            return None;
        }
        let digits = BigRational::from_integer([whole, decimals].concat().parse().ok()?);
        let scale = BigRational::from_integer(10.into()).pow(exponent);
        let number =
            if exponent < 0 { digits * scale } else { (digits.numer() * scale.numer()).into() };
        Some(Self::of(number, is_float))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Small(_) | Self::Integer(_))
    }

    fn number(&self) -> Result<BigRational, String> {
        match self {
            Self::Small(small) => Ok(BigRational::from_integer((*small).into())),
            Self::Integer(number) | Self::Float(number) => Ok((**number).clone()),
            Self::Text(_) => Err("a string stands where a number is needed".to_owned()),
        }
    }

    pub fn text(&self) -> Result<Rc<[u8]>, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            _ => Err("a number stands where a string is needed".to_owned()),
        }
    }

    pub fn count(&self) -> Result<u32, String> {
        let small = if let Self::Small(small) = self { u32::try_from(*small).ok() } else { None };
        small.ok_or_else(|| format!("{self} is no integer from 0 to {}", u32::MAX))
    }

    /// The same for all values that compare equal.
    pub fn key(&self) -> Self {
        match self {
            Self::Float(number) if number.is_integer() => Self::of((**number).clone(), false),
            other => other.clone(),
        }
    }

    pub fn compare(&self, other: &Self) -> Result<Ordering, String> {
        Ok(match (self, other) {
            (Self::Small(left), Self::Small(right)) => left.cmp(right),
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            _ => self.number()?.cmp(&other.number()?),
        })
    }

    pub fn apply(&self, operator: char, other: &Self) -> Result<Self, String> {
        if let (&Self::Small(left), &Self::Small(right)) = (self, other) {
            let small = match operator {
                '+' => left.checked_add(right),
                '-' => left.checked_sub(right),
                '*' => left.checked_mul(right),
                '/' => left.checked_div(right),
                '%' => left.checked_rem(right),
                _ => u32::try_from(right).ok().and_then(|exponent| left.checked_pow(exponent)),
            };
            if let Some(small) = small {
                return Ok(Self::Small(small));
            }
        }
        let (left, right, is_float) =
            (self.number()?, other.number()?, !self.is_integer() || !other.is_integer());
        let bits = |number: &BigRational| number.numer().bits() + number.denom().bits();
        let size = if operator == '^' {
            bits(&left) * u64::from(other.count()?)
        } else {
            bits(&left) + bits(&right)
        };
        let are_whole = left.is_integer() && right.is_integer() && !(is_float && operator == '/');
        let (a, b) = (left.numer(), right.numer());
        let result = match operator {
            _ if size > MOST_BITS => {
                return Err("a number has more than a million digits".to_owned());
            }
            _ if !are_whole && size > MOST_BITS_OF_A_FRACTION => {
                return Err("a fraction has more than 19,000 digits".to_owned());
            }
            '/' | '%' if right.is_zero() => return Err("it divides by zero".to_owned()),
            '%' if is_float => return Err("`%` takes only integers".to_owned()),
            '+' if are_whole => (a + b).into(),
            '-' if are_whole => (a - b).into(),
            '*' if are_whole => (a * b).into(),
            '/' if are_whole => (a / b).into(),
            '%' => (a % b).into(),
            '+' => left + right,
            '-' => left - right,
            '*' => left * right,
            '/' => left / right,
            _ => Pow::pow(left, other.count()?),
        };
        Ok(Self::of(result, is_float))
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Small(small) => small.fmt(out),
            Self::Integer(number) => crate::wording::clipped(&number.to_string(), 40).fmt(out),
            Self::Float(number) => number.to_f64().unwrap_or(f64::NAN).fmt(out),
            Self::Text(text) => scramble_solver::text::quote(&**text).fmt(out),
        }
    }
}
