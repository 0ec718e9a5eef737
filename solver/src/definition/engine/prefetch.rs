//! Asking for memory early, so that the waits for several reads overlap.

/// It changes nothing but the speed, so elsewhere it does nothing.
#[inline(always)]
pub(super) fn prefetch<Value>(value: &Value) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: every x86-64 has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
