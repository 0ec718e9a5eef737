//! Sets of up to 64 things in one word.

#[inline]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let first = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        first
    })
}

/// Like `retain`, for a test that no branch predictor could guess. It tests 64 items before it moves
/// any, so that their waits for memory overlap.
#[inline]
pub(super) fn keep_where<Item: Copy>(items: &mut Vec<Item>, mut test: impl FnMut(&[Item]) -> u64) {
    let mut kept = 0;
    let all = &mut items[..];
    for start in (0..all.len()).step_by(64) {
        for bit in set_bits(test(&all[start..all.len().min(start + 64)])) {
            all[kept] = all[start + bit];
            kept += 1;
        }
    }
    items.truncate(kept);
}

/// A bit for each item, the first the lowest.
#[inline]
pub(super) fn bits_where<Item>(items: &[Item], mut test: impl FnMut(&Item) -> bool) -> u64 {
    items.iter().rfold(0, |bits, item| bits << 1 | u64::from(test(item)))
}

/// The same for the bytes that equal `wanted`. It compares eight at a time.
#[inline]
pub(super) fn equal_to(bytes: &[u8], wanted: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let (eights, rest) = bytes.as_chunks();
    eights.iter().rfold(bits_where(rest, |&byte| byte == wanted), |bits, &eight| {
        let unequal = u64::from_le_bytes(eight) ^ (ONES * u64::from(wanted));
        let equal = !(((unequal & (ONES * 0x7F)) + ONES * 0x7F) | unequal) >> 7 & ONES;
        // The product gathers the lowest bit of each byte in its top byte.
        bits << 8 | equal.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
