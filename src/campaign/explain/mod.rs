//! Numbers that remember how they came about. Rules work with these, so a tooltip never works one
//! out again. `text` has the words for their labels.

mod check;
mod forecast;
mod status;
mod sum;
mod term_label;

pub use check::{Check, HuntHurdle, RollLabel, Throw};
pub use forecast::{
    ArenaTerms, Arrival, BuildingGain, Figure, Forecast, Outlook, PatrolRisk, Yield,
};
pub use status::{GodPresence, GodStatus, Thaw};
pub use sum::{Sum, Term};
pub use term_label::TermLabel;
