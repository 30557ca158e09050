//! The list of challenges with the player's stars, and a look at the chosen one's enemy.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::{brief, parts};
use crate::battle::challenge::{self, Challenge, Chapter, MAX_STARS};
use crate::battle::{Army, Setup, Side};
use crate::chess::profile::Profile;
use crate::client::battle::field::preview;
use crate::client::battle::{BattleScreen, Content, card, levels, side_colour};
use crate::client::prelude::*;
use crate::client::profile;
use crate::files::{LevelInfo, open_level};
use crate::text::thousands;

const FACTS_HEIGHT: f32 = 176.0;
const PORTRAIT: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        name: "battle-challenges",
        mode: Screen::Battle,
        order: 0,
        label: "Challenges",
        hint: "Beat a set enemy on a budget, and earn up to three stars each time",
        start: |world| BattleScreen::Challenges.enter(world),
    });
    app.add_systems(
        OnExit(BattleScreen::Challenges),
        |mut commands: Commands| commands.remove_resource::<ChallengeList>(),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (load.run_if(not(resource_exists::<ChallengeList>)), show)
            .chain()
            .in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Challenges)),
    );
}

/// The challenge that the list is to open on, in place of the next one to play.
#[derive(Resource)]
pub struct Chosen(pub String);

#[derive(Resource)]
struct ChallengeList {
    chapters: Vec<Chapter>,
    player: Profile,
    chosen: String,
    /// The chosen challenge with its enemy alone on the field, or what is wrong with it.
    preview: Option<Result<(Challenge, Arc<Setup>), String>>,
    must_scroll: bool,
}

fn load(mut shell: Shell, chosen: Option<Res<Chosen>>) {
    let mut notices = Vec::new();
    let chapters = challenge::chapters(&shell.home, &mut notices);
    shell.announce(&notices);
    let player = profile::load(&mut shell).current().clone();
    let all: Vec<_> = all_of(&chapters).cloned().collect();
    let asked = chosen.and_then(|chosen| all.iter().find(|level| level.name == chosen.0));
    let first = asked
        .or_else(|| challenge::next(&all, |id| player.stars(id)))
        .or(all.first());
    shell.commands.remove_resource::<Chosen>();
    shell.commands.insert_resource(ChallengeList {
        chosen: first.map(|level| level.name.clone()).unwrap_or_default(),
        chapters,
        player,
        preview: None,
        must_scroll: true,
    });
}

fn all_of(chapters: &[Chapter]) -> impl Iterator<Item = &LevelInfo> {
    chapters.iter().flat_map(|chapter| &chapter.challenges)
}

fn show(mut shell: Shell, mut list: ResMut<ChallengeList>, content: Res<Content>) {
    let list = &mut *list;
    let mut ui = shell.begin("Battle · challenges");
    widgets::left_panel(&mut ui, "challenges", 320.0, |ui| {
        list.total(ui);
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show(ui, |ui| list.rows(ui, &mut shell));
    });
    let (id, stars) = (&list.chosen, list.player.stars(&list.chosen));
    let preview = list
        .preview
        .get_or_insert_with(|| read(&mut shell, &content, id));
    widgets::centre(&mut ui, |ui| {
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            match preview {
                Ok((challenge, enemy)) => {
                    if show_preview(ui, challenge, enemy, stars) {
                        shell.open(id);
                    }
                }
                Err(error) => {
                    ui.title("This challenge cannot be played");
                    ui.colored_label(ui.palette().bad, error.as_str());
                }
            }
        });
    });
    report::state(
        &ui,
        "challenges",
        || serde_json::json!({"chosen": id, "stars": stars}),
    );
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn read(shell: &mut Shell, content: &Content, id: &str) -> Result<(Challenge, Arc<Setup>), String> {
    let mut notices = Vec::new();
    let opened = open_level(&shell.home, id, &mut notices, |source| {
        Challenge::open(source, content, &shell.home)
    });
    shell.announce(&notices);
    let (challenge, solution) = opened.map_err(|error| error.to_string())?;
    let (enemy, _) = Setup::draft(&challenge.battle_with(&Army::default()), &solution.roster);
    Ok((challenge, Arc::new(enemy)))
}

impl ChallengeList {
    fn total(&self, ui: &mut Ui) {
        let stars = all_of(&self.chapters).map(|level| usize::from(self.player.stars(&level.name)));
        let earned: usize = stars.sum();
        let most = all_of(&self.chapters).count() * usize::from(MAX_STARS);
        let accent = ui.palette().accent;
        ui.horizontal(|ui| {
            ui.title("Challenges");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(format!("{earned} of {most}"));
                parts::STAR.show(ui, 18.0, accent);
            });
        });
        let share = earned as f32 / most.max(1) as f32;
        ui.meter(vec2(ui.available_width(), 6.0), share, accent);
    }

    fn rows(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut number = 0;
        for chapter in &self.chapters {
            ui.add_space(8.0);
            ui.section(&chapter.title);
            for level in &chapter.challenges {
                number += 1;
                let is_chosen = self.chosen == level.name;
                let row = ui.list_row(is_chosen, |ui| {
                    ui.add_sized(
                        [18.0, 20.0],
                        Label::new(RichText::new(number.to_string()).weak()),
                    );
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        parts::stars(ui, self.player.stars(&level.name), 15.0);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.add(Label::new(&level.title).truncate());
                        });
                    });
                });
                let row = row.named(format_args!("level:{}", level.name));
                if row.gained_focus() || (is_chosen && std::mem::take(&mut self.must_scroll)) {
                    row.scroll_to_me(Some(Align::Center));
                }
                if row.double_clicked() {
                    shell.open(&level.name);
                } else if row.clicked() {
                    (self.chosen, self.preview) = (level.name.clone(), None);
                }
            }
        }
    }
}

/// Returns whether the player wants to play it.
fn show_preview(ui: &mut Ui, challenge: &Challenge, enemy: &Arc<Setup>, stars: u8) -> bool {
    let header = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = if stars == 0 { "Play" } else { "Play again" };
            let play = ui.add(widgets::primary(ui, label).min_size(vec2(150.0, 36.0)));
            parts::stars(ui, stars, 24.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = RichText::new(&challenge.name).font(widgets::serif(26.0));
                ui.add(Label::new(name).truncate());
            });
            play.named("play").clicked()
        })
    });
    ui.label(&challenge.about);
    let height = (ui.available_height() - FACTS_HEIGHT).max(0.0);
    let (picture, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    preview::paint(&ui.painter_at(picture), enemy);
    ui.columns(3, |columns| {
        columns[0].section("The goal");
        columns[0].vertical(|ui| parts::goal(ui, challenge));
        offer(&mut columns[1], challenge, enemy);
        enemies(&mut columns[2], enemy);
    });
    header.inner.inner
}

fn offer(ui: &mut Ui, challenge: &Challenge, setup: &Setup) {
    let heading = format!("Your choice, for {} points", thousands(challenge.budget));
    let colour = side_colour(&ui.palette(), Side::Attacker);
    ui.label(RichText::new(heading).heading().color(colour));
    let units = brief::offered(challenge).filter_map(|brush| setup.units.id(&brush.unit));
    let units: Vec<_> = units.collect();
    ScrollArea::vertical().id_salt("offer").show(ui, |ui| {
        for pair in units.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &kind) in columns.iter_mut().zip(pair) {
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 4.0;
                        card::portrait(ui, setup, kind, PORTRAIT, colour);
                        ui.add(
                            Label::new(RichText::new(&setup.units[kind].name).size(13.0))
                                .truncate(),
                        );
                    });
                }
            });
        }
    });
}

fn enemies(ui: &mut Ui, setup: &Setup) {
    let colour = side_colour(&ui.palette(), Side::Defender);
    let name = RichText::new(setup.army_name(Side::Defender))
        .heading()
        .color(colour);
    ui.add(Label::new(name).truncate());
    levels::units(ui, setup, Side::Defender, 1);
}
