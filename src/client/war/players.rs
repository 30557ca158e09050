//! The players' window. It is drawn from a [`PlayersView`] and the scenery, and never sees the war itself.

use bevy::camera::RenderTarget;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::{
    App, Commands, Component, Entity, Local, OnExit, Query, Res, ResMut, Resource, Single, Update,
    Window, With, Without, default,
};
use bevy::window::{PresentMode, WindowRef};
use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};
use bevy_egui::{EguiContext, EguiSchedule};

use super::WarTable;
use super::battle::ArmyView;
use super::controller::Memo;
use super::dice::Throw;
use super::fields::relation_colour;
use super::weather::{self, Scenery};
use crate::client::Screen;
use crate::client::prelude::{Form, Icon, Look, Widgets, widgets};
use crate::client::widgets::{sans, serif};
use crate::war::players::{PlayersView, PublicArmy};
use crate::war::{Id, Role, Sides};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayersWindowOpen>();
    #[cfg(not(target_family = "wasm"))]
    app.add_systems(Update, open_or_close);
    #[cfg(target_family = "wasm")]
    app.add_systems(Update, super::players_tab::open_or_close);
    app.add_systems(
        OnExit(Screen::War),
        |mut wanted: ResMut<PlayersWindowOpen>| wanted.0 = false,
    );
    app.add_systems(PlayersPass, show);
}

/// Whether the GM wants the window open.
#[derive(Resource, Default)]
pub struct PlayersWindowOpen(pub bool);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// On the window and on its camera.
#[derive(Component)]
pub(super) struct PlayersWindow;

fn open_or_close(
    mut commands: Commands,
    mut wanted: ResMut<PlayersWindowOpen>,
    window: Option<Single<Entity, (With<PlayersWindow>, With<Window>)>>,
    cameras: Query<Entity, (With<PlayersWindow>, Without<Window>)>,
) {
    match (wanted.0, window, cameras.single()) {
        (true, None, Err(_)) => {
            let window = Window {
                title: "Omenfall: the players' view".into(),
                resolution: (1100, 680).into(),
                // A hidden window gets no signal to draw, and waiting for one would hold up the GM's.
                present_mode: PresentMode::AutoNoVsync,
                ..default()
            };
            let target = RenderTarget::Window(WindowRef::Entity(
                commands.spawn((PlayersWindow, window)).id(),
            ));
            commands.spawn((
                PlayersWindow,
                widgets::flat_camera(),
                target,
                EguiSchedule::new(PlayersPass),
            ));
        }
        (true, Some(_), _) | (false, None, Err(_)) => {}
        // The GM has closed it, by the button or by the window's own.
        (_, window, camera) => {
            wanted.0 = false;
            window
                .map(|window| *window)
                .into_iter()
                .chain(camera)
                .for_each(|entity| commands.entity(entity).despawn());
        }
    }
}

pub(super) fn show(
    mut context: Single<&mut EguiContext, With<PlayersWindow>>,
    table: Option<Res<WarTable>>,
    mut memo: Local<Memo<u64, (PlayersView, Scenery)>>,
    mut thrown: Local<Option<(Id, f64)>>,
) {
    let context = context.get_mut();
    // The theme, with its fonts, reaches a new window a frame after its first.
    let has_fonts = context.fonts(|fonts| fonts.families().contains(&serif(1.0).family));
    let Some(table) = table.filter(|_| has_fonts) else {
        return context.request_repaint();
    };
    let (view, scenery) = memo.get(table.controller.version(), || {
        let war = table.controller.war();
        let view = PlayersView::of(&war);
        let scenery = Scenery::of(&war, &view.weather);
        (view, scenery)
    });
    let now = context.input(|input| input.time);
    let age = view.round.as_ref().map(|round| {
        thrown.take_if(|(id, _)| *id != round.id);
        (now - thrown.get_or_insert((round.id.clone(), now)).1) as f32
    });
    let ui = &mut widgets::whole_window(context);
    if !view.armies.is_empty() {
        widgets::right_panel(ui, "known armies", 300.0, |ui| {
            ui.section("Known armies");
            widgets::scrolling(ui, "known armies", |ui| {
                view.armies.iter().for_each(|army| army_card(ui, army))
            });
        });
    }
    widgets::centre(ui, |ui| field(ui, view, scenery, age.unwrap_or_default()));
}

fn army_card(ui: &mut Ui, army: &PublicArmy) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        icon(army).show(
            ui,
            42.0,
            relation_colour(&ui.palette(), army.relation.unwrap_or_default()),
        );
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.line(RichText::new(&army.name).font(serif(19.0)));
            army.facts.iter().for_each(|fact| _ = ui.caption(fact));
        });
    });
}

fn icon(army: &PublicArmy) -> Icon<'_> {
    army.icon.as_deref().map_or(Icon("hooded-figure"), Icon)
}

fn field(ui: &mut Ui, view: &PlayersView, scenery: &Scenery, age: f32) {
    let (rect, palette) = (ui.available_rect_before_wrap(), ui.palette());
    let throw = view.round.as_ref().map(|round| Throw {
        dice: Sides::each(|role| round.dice[role].as_slice()),
        pairs: &round.pairs,
        mode: round.mode,
    });
    let landed = view
        .round
        .as_ref()
        .filter(|_| throw.as_ref().is_some_and(|throw| throw.is_over(ui, age)));
    scenery
        .clone()
        .with_defeat(landed.is_some_and(|round| round.is_final))
        .paint(ui, rect, 0.42);
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect.shrink(16.0)), |ui| {
        ui.horizontal(|ui| {
            weather::icon(ui, &view.weather, 44.0);
            ui.vertical(|ui| {
                ui.line(RichText::new(&view.war).font(serif(24.0)));
                ui.line(format!(
                    "{}, turn {} · {}",
                    view.season, view.turn, view.weather
                ));
            });
        });
    });
    let (above, below) = rect
        .with_min_y(rect.top() + 80.0)
        .shrink(16.0)
        .split_top_bottom_at_fraction(0.5);
    for role in Role::BOTH {
        let Some(army) = &view.sides[role] else {
            continue;
        };
        let corner = if role == Role::Attacker {
            Align2::LEFT_BOTTOM
        } else {
            Align2::RIGHT_BOTTOM
        };
        let detail = landed.map_or_else(String::new, |round| format!("lost {}", round.loss[role]));
        let army_view = ArmyView {
            icon: icon(army),
            name: &army.name,
            detail,
            percent: army.percent,
        };
        army_view.paint(
            ui,
            corner.align_size_within_rect(above.size() * vec2(0.4, 1.0), above),
            role,
        );
    }
    let (dice, notes) = below.split_top_bottom_at_fraction(0.86);
    if let Some(throw) = &throw {
        throw.paint(ui, dice.with_min_y(dice.top() + 52.0), age);
    }
    let write = |at, text: &str, font| {
        ui.painter()
            .text(at, Align2::CENTER_CENTER, text, font, palette.text)
    };
    match landed {
        Some(round) => {
            _ = write(
                dice.center_top() + vec2(0.0, 28.0),
                round.headline,
                serif(34.0),
            )
        }
        None if view.sides == Sides::default() => {
            _ = write(dice.center(), "The field is quiet", serif(30.0))
        }
        None => {}
    }
    if let Some(roll) = &view.roll {
        write(notes.center(), roll, sans(18.0));
    }
}
