//! Work at the table that is not yet part of the war, kept so that no crash can lose it.

use serde::{Deserialize, Serialize};

use super::desk::{Desk, Page};
use super::typing::Typing;
use super::{
    aftermath, armies, battle, classes, dice, factions, files, help, history, report, room,
};
use crate::client::prelude::Shell;
use crate::files::Choices;
use crate::war::{Id, Role, Table};

/// Its name among the remembered choices.
const CHOICE: &str = "war table";

/// What each page remembers while the GM is elsewhere. Their forms are stored, and their caches not.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pages {
    pub battle: battle::BattlePage,
    pub report: report::Report,
    pub armies: armies::Armies,
    pub factions: factions::Factions,
    pub campaign: aftermath::Aftermath,
    pub classes: classes::ClassesPage,
    pub files: files::Files,
    pub tray: dice::Tray,
    #[serde(skip)]
    pub room: room::Room,
    #[serde(skip)]
    pub history: history::History,
    #[serde(skip)]
    pub help: help::Help,
}

/// `P` is [`Pages`], or a reference to them while they are being stored.
#[derive(Serialize, Deserialize)]
pub struct Draft<P = Pages> {
    /// The file of the war that it belongs to.
    war: String,
    pub page: Page,
    pub selected: Option<Id>,
    pub typing: Typing,
    pub pages: P,
}

impl Draft {
    pub fn keep(shell: &mut Shell, desk: &Desk, pages: &Pages) {
        let context = shell.context();
        // Text for a field that has gone, with its army, would come back at every launch.
        let typing = context
            .text_edit_focused()
            .then(|| Typing::with(&context, |typing| typing.clone()));
        let draft = Draft {
            war: file_of(desk.table()),
            page: desk.page,
            selected: desk.selected.clone(),
            typing: typing.unwrap_or_default(),
            pages,
        };
        shell.remember(CHOICE, &draft);
    }

    /// The last draft, if it is of this war and something in it was left half done.
    pub fn unfinished(choices: &Choices, table: &Table) -> Option<Self> {
        let draft: Self = choices.get(CHOICE)?;
        let Pages {
            armies,
            campaign,
            files,
            ..
        } = &draft.pages;
        let is_half_done = !draft.typing.is_empty()
            || draft.is_in_battle(table)
            || [
                armies.is_half_filled(),
                campaign.is_half_filled(),
                files.is_half_filled(),
            ]
            .contains(&true);
        (draft.war == file_of(table) && is_half_done).then_some(draft)
    }

    /// Whether the war report was open on two armies that both still stand.
    pub fn is_in_battle(&self, table: &Table) -> bool {
        let sides = &table.war().battle.sides;
        let stands = |role: Role| {
            sides[role]
                .army
                .as_ref()
                .is_some_and(|army| !army.is_defeated())
        };
        self.pages.report.is_open && Role::BOTH.into_iter().all(stands)
    }
}

fn file_of(table: &Table) -> String {
    let name = table.path().file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
