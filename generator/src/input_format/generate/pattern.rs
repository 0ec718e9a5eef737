//! The values of one array or one column, in a shape. Only whole numbers are used, so that every
//! machine draws the same.

use super::shapes::Shape;
use crate::input_format::syntax::Interval;
use crate::random::Random;

/// The sizes to which GCC's `unordered_map` grows around 1e5 entries.
const HASH_PRIMES: [i128; 3] = [107_897, 126_271, 172_933];

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub shape: Shape,
    /// A few places within the range, as fractions of 2^64, and how many of them are used.
    palette: [u64; 4],
    colours: u64,
    /// How many brackets are open.
    depth: u64,
}

/// So far through the range, where `u64::MAX` is its very end.
#[inline]
fn at(fraction: u64, (low, high): Interval) -> i128 {
    let (span, fraction) = (high.abs_diff(low), u128::from(fraction));
    let offset = match span >> 64 {
        0 => ((span + 1) * fraction) >> 64,
        _ if fraction == u64::MAX.into() => span,
        upper => upper * fraction,
    };
    low.wrapping_add(offset as i128)
}

#[inline]
pub(super) fn uniform(random: &mut Random, range: Interval) -> i128 {
    let value = at(random.next_u64(), range);
    if range.1.abs_diff(range.0) >> 60 == 0 {
        value
    } else {
        value.saturating_add(random.below(1 << 10).into()).min(range.1)
    }
}

/// Each order of magnitude above `low` is as likely as any other.
pub(super) fn spread(random: &mut Random, (low, high): Interval) -> i128 {
    let span = high.abs_diff(low);
    let most = span >> random.below(u64::from(u128::BITS - span.leading_zeros()) + 1).min(127);
    uniform(random, (low.wrapping_add((most / 2) as i128), low.wrapping_add(most as i128)))
}

impl Pattern {
    pub fn new(shape: Shape, random: &mut Random) -> Self {
        let mut palette = [(); 4].map(|()| random.next_u64());
        if shape == Shape::MostlyEqual && !random.one_in(3) {
            palette[0] = if random.one_in(3) { u64::MAX } else { 0 };
        } else if shape == Shape::Periodic && random.one_in(2) {
            (palette[0], palette[1]) = (0, u64::MAX);
        }
        Self { shape, palette, colours: 2 + random.below(2), depth: 0 }
    }

    /// The value at `place` of `count`.
    #[inline]
    pub fn draw(&mut self, place: u64, count: u64, range: Interval, random: &mut Random) -> i128 {
        let (low, high) = range;
        let rising = |place: u64, random: &mut Random| {
            at(
                ((u128::from(place) << 64 | u128::from(random.next_u64()))
                    / u128::from(count.max(place + 1))) as u64,
                range,
            )
        };
        let letter = |number: u64| low.saturating_add(number.into());
        let value = match self.shape {
            Shape::Max => high,
            Shape::Min => low,
            Shape::Sorted => rising(place, random),
            Shape::Reversed => rising(count.saturating_sub(place + 1), random),
            Shape::OrganPipe => {
                rising((2 * place).min(2 * count.saturating_sub(place + 1) + 1), random)
            }
            Shape::Equal => at(self.palette[0], range),
            Shape::MostlyEqual if !random.one_in(3 * self.colours) => at(self.palette[0], range),
            Shape::FewDistinct => at(self.palette[random.below(self.colours) as usize], range),
            Shape::Periodic => at(self.palette[(place % self.colours) as usize], range),
            Shape::Palindrome => at(
                Random::stream(self.palette[0], place.min(count.saturating_sub(place + 1)))
                    .next_u64(),
                range,
            ),
            Shape::Large => at(u64::MAX - (random.next_u64() >> 7), range)
                .saturating_sub(random.below(3).into()),
            Shape::Bounds => *random.pick(&[
                low,
                low.saturating_add(1),
                high.saturating_sub(1),
                high,
                low,
                high,
                0,
            ]),
            Shape::Negative if low < 0 => uniform(random, (low, high.min(-1))),
            Shape::Spread if low < 0 && (high <= 0 || random.one_in(2)) => {
                -spread(random, (-high.min(0), low.saturating_neg()))
            }
            Shape::Spread => spread(random, (low.max(0), high)),
            Shape::PowersOfTwo => {
                (1 << random.below(u64::from(high.max(1).ilog2()) + 1))
                    + i128::from(random.below(3))
                    - 1
            }
            Shape::AntiHash => {
                let prime = HASH_PRIMES[(self.palette[0] % 3) as usize];
                if high < 2 * prime {
                    uniform(random, range)
                } else {
                    prime * (i128::from(place) % (high / prime) + 1)
                }
            }
            Shape::Brackets => {
                let closes = self.depth > 0
                    && (self.depth >= count.saturating_sub(place) || random.one_in(self.colours));
                self.depth = if closes { self.depth - 1 } else { self.depth + 1 };
                letter(closes.into())
            }
            Shape::Fibonacci => {
                const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
                letter(((place + 1).wrapping_mul(GOLDEN) < GOLDEN.wrapping_neg()).into())
            }
            Shape::ThueMorse => letter(u64::from(place.count_ones() % 2)),
            Shape::Abacaba => letter((place + 1).trailing_zeros().into()),
            _ => return uniform(random, range),
        };
        value.clamp(low, high)
    }
}
