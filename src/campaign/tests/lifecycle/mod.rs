//! Ageing, sickness and death, through real phases.

mod age;
mod death;
mod sickness;

use super::*;
