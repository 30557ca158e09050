//! Events, insanity and victory, through real phases.

mod events;
mod history;
mod insanity;
mod victory;

use super::*;
