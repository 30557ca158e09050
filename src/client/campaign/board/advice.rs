//! The steps of a first turn, offered one at a time until each is done.

use bevy_egui::egui::{RichText, Ui};

use super::context::{BoardContext, Tab};
use super::sheets::Sheet;
use super::{guide, parts};
use crate::campaign::fog::View;
use crate::campaign::rules::economy;
use crate::campaign::state::{ProvinceId, Recruit};
use crate::client::prelude::*;

#[derive(Clone, Copy)]
pub enum Step {
    Recruit,
    RecruitMage,
    Research,
    Command,
    EndTurn,
}

const STEPS: [Step; 5] = [
    Step::Recruit,
    Step::RecruitMage,
    Step::Research,
    Step::Command,
    Step::EndTurn,
];

pub fn next(board: &BoardContext) -> Option<Step> {
    let is_wanted = board.view.turn == 1 && !guide::is_dismissed(board);
    STEPS
        .into_iter()
        .find(|step| is_wanted && !step.is_done(board))
}

impl Step {
    fn is_done(self, board: &BoardContext) -> bool {
        let realm = &board.view[board.realm];
        match self {
            Self::Recruit => {
                (realm.capital).is_none_or(|id| !board.view[id].recruitment.queue.is_empty())
            }
            Self::RecruitMage => (realm.capital).is_none_or(|id| !lacks_mage(board.view, id)),
            Self::Research => !realm.research_queue.is_empty(),
            Self::Command => board.idle().next().is_none(),
            Self::EndTurn => false,
        }
    }

    pub fn show(self, ui: &mut Ui, board: &mut BoardContext) {
        let text = match self {
            Self::Recruit => {
                "Recruit some troops in your capital. Tick Repeat to get them each month."
            }
            Self::RecruitMage => "Recruit a mage too, from the Commanders. Mages do your research.",
            Self::Research => "Choose a school of magic for your mages to research.",
            Self::Command => {
                "Give each commander an order. Right-click a weak neighbour to send your army."
            }
            Self::EndTurn => "That is a month’s work. Press End turn, and all realms move at once.",
        };
        let place = format!(" Step {} of {} ", self as usize + 1, STEPS.len());
        ui.label(
            RichText::new(place)
                .font(widgets::serif(16.0))
                .color(ui.palette().accent),
        );
        ui.label(RichText::new(text).size(13.0));
        if !matches!(self, Self::EndTurn)
            && ui
                .row_button("Show me", true)
                .named("follow-advice")
                .clicked()
        {
            self.begin(board);
        }
        if ui
            .row_button("×", true)
            .on_hover_text("No more advice")
            .clicked()
        {
            guide::dismiss(board);
        }
    }

    fn begin(self, board: &mut BoardContext) {
        match (self, board.view[board.realm].capital) {
            (Self::Recruit | Self::RecruitMage, Some(capital)) => {
                board.focus.shops_for_commanders = matches!(self, Self::RecruitMage);
                board.go_to_province(capital);
                board.open_tab(Tab::Recruit);
            }
            (Self::Research, _) => board.focus.sheet = Some(Sheet::research()),
            _ => board.go_to_next_idle(),
        }
    }
}

/// Whether the capital could recruit a mage, and has none on the way.
fn lacks_mage(view: &View, capital: ProvinceId) -> bool {
    let is_mage = |recruit: &Recruit| {
        let paths = view.rules[&recruit.kind].unit.paths;
        recruit.as_commander && parts::arcane_paths().any(|path| paths[path] > 0)
    };
    let offers = economy::recruitable(view, capital);
    !view[capital].recruitment.queue.iter().any(is_mage)
        && (offers.iter()).any(|(recruit, verdict)| is_mage(recruit) && verdict.is_ok())
}
