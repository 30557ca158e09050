//! Work at the table that is not yet part of the war, kept so that no crash can lose it.

use serde::{Deserialize, Serialize};

use super::controller::{Controller, Page};
use super::typing::Typing;
use super::{
    aftermath, armies, battle, classes, dice, factions, files, help, history, overview, report,
};
use crate::client::prelude::Shell;
use crate::files::Choices;
use crate::war::{Id, OpenWar, Role};

/// Its name among the remembered choices.
const CHOICE: &str = "war table";

/// What each page remembers while the GM is elsewhere. Their forms are stored, and their caches not.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pages {
    pub battle: battle::BattlePage,
    pub report: report::ReportPage,
    pub armies: armies::ArmiesPage,
    pub factions: factions::FactionsPage,
    pub campaign: aftermath::AftermathForm,
    pub classes: classes::ClassesPage,
    pub files: files::FilesPage,
    pub tray: dice::DiceTray,
    #[serde(skip)]
    pub overview: overview::OverviewPage,
    #[serde(skip)]
    pub history: history::HistoryPage,
    #[serde(skip)]
    pub help: help::HelpPage,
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
    pub fn keep(shell: &mut Shell, controller: &Controller, pages: &Pages) {
        let context = shell.context();
        // Text for a field that has gone, with its army, would come back at every launch.
        let typing = context
            .text_edit_focused()
            .then(|| Typing::with(&context, |typing| typing.clone()));
        let draft = Draft {
            war: file_of(controller.table()),
            page: controller.page,
            selected: controller.selected.clone(),
            typing: typing.unwrap_or_default(),
            pages,
        };
        shell.remember(CHOICE, &draft);
    }

    /// The last draft, if it is of this war and something in it was left half done.
    pub fn unfinished(choices: &Choices, table: &OpenWar) -> Option<Self> {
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
    pub fn is_in_battle(&self, table: &OpenWar) -> bool {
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

fn file_of(table: &OpenWar) -> String {
    let name = table.path().file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
