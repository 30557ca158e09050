//! Events, insanity and victory, through real phases.

mod events;
mod insanity;
mod victory;

use super::*;
