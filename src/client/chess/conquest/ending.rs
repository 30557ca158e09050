//! The end of a run: how far it got, what it has opened, and what to do next.

use bevy_egui::egui::{Align2, Color32, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use super::landscape::Landscape;
use super::map::paint_shadow;
use super::portrait::{cloth_of, figure_of, king, show_portrait};
use super::{RunScreen, new_run, parts};
use crate::chess::conquest::{PLAYER, Rules};
use crate::chess::profile::RunEnding;
use crate::client::chess::board::INK;
use crate::client::chess::layout;
use crate::client::figure::{FigurePlacement, Pose};
use crate::client::menu;
use crate::client::prelude::*;

impl RunScreen {
    pub(super) fn show_ending(&self, ui: &mut Ui, shell: &mut Shell, ending: RunEnding) {
        widgets::right_panel(ui, "conquest ending", 330.0, |ui| {
            layout::footer(ui, |ui| self.next_steps(ui, shell, ending));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.summary(ui));
        });
        widgets::centre(ui, |ui| {
            let count = self.run.road.len() as f32;
            let side = ((ui.available_width() - 32.0 + 6.0) / count - 6.0).floor();
            let size = ui.available_size() - vec2(0.0, side + 78.0);
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            self.paint_scene(ui, rect, ending);
            ui.add_space(8.0);
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.section("Beaten on the way");
                ui.horizontal(|ui| self.trophies(ui, side));
            });
        });
    }

    fn paint_scene(&self, ui: &Ui, rect: Rect, ending: RunEnding) {
        let (palette, place) = (ui.palette(), self.place());
        let region = self.run.road[self.selected.0].region;
        let land = Landscape::new(ui.painter(), rect, region, self.run.seed, 0.46);
        let man = rect.height() * 0.3;
        let [ours, theirs] = [0.4, 0.62].map(|across| rect.lerp_inside(vec2(across, 0.88)));
        let stage = Rect::from_min_max(
            pos2(ours.x - man, land.horizon + 20.0),
            pos2(theirs.x + man, rect.bottom()),
        );
        land.paint_roads(&[], &[(ours.lerp(theirs, 0.5), man * 1.35)]);
        land.paint_scenery(|area| !stage.intersects(area));
        land.paint_stronghold(pos2(rect.center().x, land.horizon + 44.0), man * 0.002);

        let portrait = &place.opponent.portrait;
        let foe = figure_of(portrait);
        let mut opponent = FigurePlacement::standing(
            theirs,
            man / foe.height().max(1.0),
            cloth_of(portrait, &palette),
        );
        let mut player = FigurePlacement::standing(ours, man, palette.sides[0]);
        opponent.faces_left = true;
        let title = match ending {
            RunEnding::Won => {
                opponent.pose = Pose::Dead;
                "The road is yours"
            }
            RunEnding::Lost => {
                player.pose = Pose::Dead;
                "The run is over"
            }
            RunEnding::Abandoned => {
                player.faces_left = true;
                "You turned back"
            }
        };
        for (figure, placing) in [(foe, opponent), (king(), player)] {
            paint_shadow(&land, placing.feet, man);
            figure.paint(&land.painter, placing);
        }
        paint_title(&land, title, palette.text);
        land.round_corners();
    }

    fn trophies(&self, ui: &mut Ui, side: f32) {
        ui.spacing_mut().item_spacing.x = 6.0;
        for place in self.run.beaten() {
            show_portrait(ui, side, &place.opponent.portrait).on_hover_text(&place.opponent.name);
        }
        for _ in self.run.path.len()..self.run.road.len() {
            let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
            ui.painter().rect_filled(rect, 6, ui.palette().raised);
        }
    }

    fn summary(&self, ui: &mut Ui) {
        let (run, palette) = (&self.run, ui.palette());
        ui.title(&run.starting_army);
        parts::ranks(ui, ui.available_width(), &run.army, PLAYER);
        ui.add_space(4.0);
        ui.fact(
            "Fights won",
            format!("{} of {}", run.path.len(), run.road.len()),
        );
        ui.fact("Fights lost", run.losses.to_string());
        let name = Rules::built_in()
            .level(run.level)
            .map_or("", |level| &level.name);
        ui.fact("Level", format!("{} · {name}", run.level));
        match &run.day {
            Some(day) => ui.fact("Run of the day", day),
            None => ui.fact("Seed", run.seed.to_string()),
        };
        if !self.unlocked.is_empty() {
            ui.add_space(8.0);
            widgets::inset(ui)
                .fill(palette.tinted(palette.good))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(RichText::new("Now open to you").font(widgets::serif(20.0)));
                    for name in &self.unlocked {
                        ui.horizontal(|ui| {
                            Icon("round-star").show(ui, 16.0, palette.good);
                            ui.label(*name);
                        });
                    }
                });
        }
    }

    fn next_steps(&self, ui: &mut Ui, shell: &mut Shell, ending: RunEnding) {
        let harder = self.run.level.saturating_add(1);
        let next = Rules::built_in()
            .level(harder)
            .filter(|_| ending == RunEnding::Won);
        let (label, level) = match next {
            Some(level) => (format!("Try level {harder}: {}", level.name), harder),
            None => ("Begin another run".to_owned(), self.run.level),
        };
        if layout::main_button(ui, "go-on", &label, true) {
            shell.commands.queue(new_run::on_level(level));
        }
        menu::next_step_button(ui, shell, Screen::Battle);
    }
}

/// Large type in a landscape's sky.
pub fn paint_title(land: &Landscape, title: &str, colour: Color32) {
    let at = land.rect.center_top() + vec2(0.0, 14.0);
    let outline =
        (0..8).map(|turn| egui::Vec2::angled(turn as f32 * std::f32::consts::FRAC_PI_4) * 2.0);
    let marks = outline.map(|shift| (shift, INK));
    for (shift, colour) in marks.chain([(egui::Vec2::ZERO, colour)]) {
        land.painter.text(
            at + shift,
            Align2::CENTER_TOP,
            title,
            widgets::serif(54.0),
            colour,
        );
    }
}
