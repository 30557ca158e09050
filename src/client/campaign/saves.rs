//! The list of saved campaigns, newest first. It shows nothing that any ruler may not know.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{CampaignScreen, main_button, narrow_page, side_button};
use crate::campaign::save::{MonthFiles, SAVES};
use crate::client::prelude::*;
use crate::client::shell::{Open, Toast};
use crate::client::widgets::{MenuItem, SaveFile, SaveList, SaveSummary};
use crate::files::{Home, Source};

const WIDTH: f32 = 720.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Campaign,
        order: 1,
        name: "campaign-latest",
        label: "Resume the latest",
        hint: "Go on with the campaign that was played last",
        start: |world| match SaveList::read(world.resource(), SAVES).selected() {
            Some(newest) => _ = world.write_message(Open(newest.path.display().to_string())),
            None => _ = world.write_message(Toast::news("No campaign has been played yet.")),
        },
    });
    app.add_menu_entry(MenuEntry {
        mode: Screen::Campaign,
        order: 2,
        name: "campaign-saves",
        label: "Saved campaigns",
        hint: "Every campaign is saved as it is played",
        start: |world| CampaignScreen::Saves.enter(world),
    });
    app.add_systems(OnEnter(CampaignScreen::Saves), list);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(CampaignScreen::Saves)),
    );
}

#[derive(Resource, Deref, DerefMut)]
struct SavedGames(SaveList);

fn list(mut commands: Commands, home: Res<Home>) {
    commands.insert_resource(SavedGames(SaveList::read(&home, SAVES)));
}

fn summarise(file: &SaveFile) -> Option<SaveSummary> {
    Some(SaveSummary {
        icon: Icon("stone-throne"),
        title: Source::read(&file.path).ok()?.top_text("about")?,
        detail: file.name(),
    })
}

fn show(mut shell: Shell, mut games: ResMut<SavedGames>) {
    let mut ui = shell.begin("Campaign · saved games");
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    narrow_page(&mut ui, WIDTH, |ui| {
        widgets::footer(ui, |ui| buttons(ui, &mut games, &mut shell));
        ui.title("Saved campaigns");
        if games.selected().is_none() {
            ui.weak("None yet. Every campaign is saved here as it is played.");
        }
        games.show(ui, &mut shell, summarise);
    });
    let question = "Delete this campaign and its earlier months?";
    if let Some(deleted) = games.confirm_deletion(&mut shell, question) {
        shell.or_warn(MonthFiles::of(&deleted).delete());
    }
}

fn buttons(ui: &mut Ui, games: &mut SaveList, shell: &mut Shell) {
    let Some(path) = games.selected().map(|file| file.path.clone()) else {
        return;
    };
    let months = || {
        let turns = MonthFiles::of(&path).turns().into_iter().rev();
        turns
            .map(|turn| MenuItem::new(turn, format!("Turn {turn}")))
            .collect()
    };
    ui.horizontal(|ui| {
        if let Some(turn) = ui.offer("Play again from…", months) {
            shell.open(MonthFiles::of(&path).path(turn).display());
        }
        ui.caption("An earlier month goes on as a new game, and this one stays as it is.");
    });
    ui.columns_const(|[delete, resume]| {
        if side_button(delete, "Delete…", true)
            .named("delete-save")
            .clicked()
        {
            games.begin_deletion();
        }
        if main_button(resume, "open-save", "Resume", true) {
            shell.open(path.display());
        }
    });
}
