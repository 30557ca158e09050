//! Work away from the frame: on threads on a desktop, and in Web Workers in a browser.
//!
//! Workers share no memory with the page, so what a [`Job`] takes and gives is a [`Message`]. A thread
//! is handed the values themselves.

mod chore;
mod job;
mod kept;
pub mod message;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

#[cfg(not(target_family = "wasm"))]
use threads as system;
#[cfg(target_family = "wasm")]
use workers as system;

pub use chore::Chore;
pub use job::{Job, JobError, Progress};
pub use kept::Kept;
pub use message::Message;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Work that panicked leaves nothing half changed behind a lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
