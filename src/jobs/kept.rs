//! What one job leaves for the next, such as all that a chess search has learnt.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::locked;

/// How many a worker holds on to. It cannot know which of them the page has dropped.
const MAX_IN_WORKER: usize = 3;

/// Clones share one value. Only its number is sent to a worker, which keeps a value of its own under
/// that number, so this is for what can be made afresh at any time.
pub struct Kept<T> {
    number: u64,
    value: Arc<Mutex<Option<T>>>,
}

impl<T> Kept<T> {
    /// Waits for any other job that is using it.
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        work(locked(&self.value).get_or_insert_with(make))
    }
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            value: Arc::default(),
        }
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self {
            number: self.number,
            value: Arc::clone(&self.value),
        }
    }
}

impl<T> Serialize for Kept<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number.serialize(serializer)
    }
}

impl<'de, T: Send + 'static> Deserialize<'de> for Kept<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// The latest first.
        static HELD: Mutex<Vec<(u64, Arc<dyn Any + Send + Sync>)>> = Mutex::new(Vec::new());

        let (number, mut held) = (u64::deserialize(deserializer)?, locked(&HELD));
        let place = held.iter().position(|(known, _)| *known == number);
        let known = place.and_then(|place| held.remove(place).1.downcast().ok());
        let value: Arc<Mutex<Option<T>>> = known.unwrap_or_default();
        held.insert(0, (number, value.clone()));
        held.truncate(MAX_IN_WORKER);
        Ok(Self { number, value })
    }
}
