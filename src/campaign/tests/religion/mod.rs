//! Gods and their dominion, through real phases.

mod design;
mod dominion;
mod gods;

use super::*;
