//! Each human designs a god, in secret.

mod forms;
mod powers;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::board::parts;
use super::setup::Plan;
use super::{CampaignScreen, page};
use crate::battle::{Level, Setup};
use crate::campaign::content::{God, Rules};
use crate::campaign::rules::religion;
use crate::campaign::setup::Player;
use crate::campaign::state::RealmId;
use crate::client::history::History;
use crate::client::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(CampaignScreen::Gods).and_then(resource_exists::<Designer>)),
    );
    app.add_systems(
        OnExit(CampaignScreen::Gods),
        forget_designs.run_if(resource_exists::<Plan>),
    );
}

#[derive(Resource)]
struct Designer {
    seat: usize,
    god: God,
    history: History<God>,
    is_covered: bool,
    /// Whether the player is being asked about going back to set-up.
    is_leaving: bool,
    /// The roster as a battle reads it, for the cards of the forms.
    cards: Setup,
}

/// A design in the making, with what it is judged by.
struct Draft<'a> {
    god: &'a mut God,
    player: &'a Player,
    rules: &'a Rules,
    colour: egui::Color32,
}

/// To the question about going back to set-up.
#[derive(Clone, Copy, Debug)]
enum Answer {
    Keep,
    GoBack,
    Cancel,
}

/// Goes to the first human's design.
pub fn begin(world: &mut World) {
    let plan = world.resource::<Plan>();
    if let Some(first) = Designer::from_seat(plan, 0) {
        world.insert_resource(first);
        CampaignScreen::Gods.enter(world);
    }
}

/// Goes on with the design that a recovered set-up was left in, if any, from behind the cover.
pub fn resume(world: &mut World) {
    let plan = world.resource::<Plan>();
    if let Some((seat, god)) = &plan.draft.design
        && let Some(mut designer) = Designer::from_seat(plan, *seat)
    {
        designer.god.clone_from(god);
        world.insert_resource(designer);
        CampaignScreen::Gods.enter(world);
    }
}

/// Set-up can change nations and teams, and is in everyone's sight.
fn forget_designs(mut plan: ResMut<Plan>) {
    plan.draft.design = None;
    for player in &mut plan.draft.setup.players {
        player.god = None;
    }
}

impl Designer {
    /// For the first human at this seat or after it.
    fn from_seat(plan: &Plan, first: usize) -> Option<Self> {
        let (seat, _) = plan.humans().find(|&(seat, _)| seat >= first)?;
        let god = plan.draft.setup.god(seat, &plan.rules);
        Some(Self {
            seat,
            history: History::new(&god),
            god,
            is_covered: plan.humans().count() > 1,
            is_leaving: false,
            cards: Setup::draft(&Level::default(), &plan.rules.roster).0,
        })
    }
}

fn show(mut shell: Shell, mut designer: ResMut<Designer>, mut plan: ResMut<Plan>) {
    plan.draft.design = Some((designer.seat, designer.god.clone()));
    show_design(&mut shell, &mut designer, &mut plan);
    plan.keep(&mut shell);
}

fn show_design(shell: &mut Shell, designer: &mut Designer, plan: &mut Plan) {
    let player = &plan.draft.setup.players[designer.seat];
    let colour = parts::realm_colour(&shell.context(), RealmId(designer.seat as u8 + 1));
    let rank = if player.is_disciple {
        "disciple"
    } else {
        "god"
    };
    let task = format!("Design the {rank} of {}", player.nation);
    if designer.is_covered {
        let mut ui = shell.begin("Campaign");
        let name = player.ruler.name().unwrap_or_default();
        designer.is_covered = !widgets::hand_over(&mut ui, name, &task, colour);
        if !designer.is_covered {
            ui.request_repaint();
        }
        return;
    }
    let before = designer.god.clone();
    let mut ui = shell.begin_with(&format!("Campaign · {task}"), |ui| {
        designer.is_leaving |= ui.button("Back to set-up").clicked();
        designer.history.buttons(ui, &mut designer.god);
    });
    let mut draft = Draft {
        god: &mut designer.god,
        player,
        rules: &plan.rules,
        colour,
    };
    widgets::left_panel(&mut ui, "god forms", 270.0, |ui| {
        forms::show(ui, &mut draft, &designer.cards);
    });
    let is_done = widgets::right_panel(&mut ui, "god bless", 320.0, |ui| {
        let is_done = widgets::footer(ui, |ui| verdict(ui, &draft));
        powers::bless(ui, &mut draft);
        is_done
    });
    page(&mut ui, |ui| {
        forms::heading(ui, &mut draft, &designer.cards);
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| powers::show(ui, &mut draft));
    });
    report::state(&ui, "god", || &designer.god);
    if designer.god != before {
        ui.request_repaint();
    }
    if designer.is_leaving {
        let mut handed_in = plan
            .draft
            .setup
            .players
            .iter()
            .filter_map(|one| one.god.as_ref());
        let answer = if designer.history.is_saved(&designer.god) && handed_in.next().is_none() {
            Some(Answer::GoBack)
        } else {
            let detail = "Set-up is in everyone’s sight, so going back forgets all designs so far. \
                Keep them for later, and the menu will offer them.";
            let answers = [
                ("Keep for later", Answer::Keep),
                ("Forget them", Answer::GoBack),
                ("Cancel", Answer::Cancel),
            ];
            widgets::ask(&ui, "Go back to set-up?", detail, &answers)
        };
        designer.is_leaving = answer.is_none();
        match answer {
            Some(Answer::Keep) => shell.go(Screen::Menu),
            Some(Answer::GoBack) => shell.go(CampaignScreen::Setup),
            Some(Answer::Cancel) | None => {}
        }
    } else if is_done {
        plan.draft.setup.players[designer.seat].god = Some(designer.god.clone());
        shell.wipe();
        match Designer::from_seat(plan, designer.seat + 1) {
            Some(next) => *designer = next,
            None => plan.begin(shell),
        }
        ui.request_repaint();
    }
}

/// The points left, and what is wrong. Returns whether the design was handed in.
fn verdict(ui: &mut Ui, draft: &Draft) -> bool {
    let Player { nation, ruler, .. } = draft.player;
    let points = religion::design_points_left(draft.god, draft.rules, nation, ruler);
    let palette = ui.palette();
    let colour = if points.total < 0 {
        palette.bad
    } else {
        palette.accent
    };
    let figure = RichText::new(format!("{} points left", points.total));
    ui.label(figure.font(widgets::serif(26.0)).color(colour))
        .on_hover_ui(|ui| parts::sum(ui, "Design points", &points));
    let verdict = religion::check_design(draft.god, draft.rules, nation, ruler);
    if let Err(refusal) = &verdict {
        parts::refusal(ui, refusal);
    }
    widgets::big_button(ui, "accept-god", "This is my god", verdict.is_ok())
}
