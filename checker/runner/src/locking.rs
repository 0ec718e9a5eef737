//! Locks that outlive a panic: it is passed on when its thread is joined, so a second helps nobody.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
