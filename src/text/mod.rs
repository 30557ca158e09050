//! The small grammar that every mode's wording shares: labels, plurals, lists and numbers.

mod label;
mod lists;
mod numbers;
mod plural;

pub use label::{Label, capitalised};
pub use lists::{joined, listed, times};
pub use numbers::thousands;
pub use plural::{counted, plural};
