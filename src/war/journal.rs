//! The journal, which keeps in words the events that happen outside rounds.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::history::local_time;
use super::{Event, War};

/// A line of the journal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredNote")]
pub struct Note {
    pub at: Timestamp,
    pub text: String,
    /// Shown in the players' view.
    pub public: bool,
    #[serde(skip)]
    pub kind: NoteKind,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum NoteKind {
    #[default]
    Other,
    /// Of a formula.
    Roll,
    /// With the name of the value that was set.
    Override(String),
}

/// A note as files hold it, with no kind.
#[derive(Deserialize)]
#[serde(rename = "Note", deny_unknown_fields)]
struct StoredNote {
    at: Timestamp,
    text: String,
    #[serde(default)]
    public: bool,
}

/// The two openings below are part of the file format, which has no other sign of a note's kind.
impl From<StoredNote> for Note {
    fn from(StoredNote { at, text, public }: StoredNote) -> Self {
        let overridden = text.strip_prefix("The GM set ");
        let kind = match overridden.and_then(|rest| rest.rsplit_once(" to ")) {
            Some((name, _)) => NoteKind::Override(name.into()),
            None if text.starts_with("Rolled ") => NoteKind::Roll,
            None => NoteKind::Other,
        };
        Self {
            at,
            text,
            public,
            kind,
        }
    }
}

impl Note {
    pub fn time(&self) -> String {
        local_time(self.at, "%-d %b, %H:%M")
    }
}

impl War {
    /// Writes an event in the journal, if it belongs there.
    pub(super) fn record(&mut self, event: &Event) {
        let kind = match event {
            // The history has the first two, and the rest tell a later reader nothing.
            Event::RoundFought { .. }
            | Event::RetreatRolled { .. }
            | Event::ArmyAdded(_)
            | Event::ArmySaved { .. }
            | Event::ClassAdded(_)
            | Event::Imported(_) => return,
            Event::FormulaRolled { .. } => NoteKind::Roll,
            Event::Overridden(value) => NoteKind::Override(value.name()),
            _ => NoteKind::Other,
        };
        if matches!(kind, NoteKind::Override(_)) {
            // Dragging through many values leaves one line.
            let last_round = self.history.last().map(|round| round.at);
            self.journal
                .pop_if(|last| last.kind == kind && Some(last.at) > last_round);
        }
        let note = Note {
            at: Timestamp::now(),
            text: event.to_string(),
            public: matches!(event, Event::FormulaRolled { public: true, .. }),
            kind,
        };
        self.journal.push(note.into());
    }
}
