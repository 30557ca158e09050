//! How the rounds of a battle that is being fought reach its playback.
//!
//! A thread hands over whole logs. A worker cannot, so it sends each round's events, packed as in a
//! replay, and the page makes the log of them.

#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(any(test, target_family = "wasm"))]
mod worker;

#[cfg(not(target_family = "wasm"))]
pub(super) use thread::Feed;
#[cfg(target_family = "wasm")]
pub(super) use worker::Feed;
#[cfg(any(test, target_family = "wasm"))]
pub(super) use worker::PackedRounds;
