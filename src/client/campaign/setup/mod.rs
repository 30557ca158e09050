//! Choosing a map, who rules each realm, and the terms of the war.

mod seats;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, DragValue, ScrollArea, Slider, Ui};
use strum::VariantArray;

use super::board::{self, Marks, parts};
use super::{CampaignScreen, designer, main_button, page, play, side_button};
use crate::campaign::content::Rules;
use crate::campaign::fog::View;
use crate::campaign::map::{MAX_INDEPENDENTS, Map, MapRecipe, REALMS};
use crate::campaign::refusal::{Refusal, SetupRefusal};
use crate::campaign::setup::{self, GameSetup, SetupDraft};
use crate::campaign::state::FightPreference;
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::client::shell::Toast;
use crate::dice::fresh_seed;
use crate::files::{Document, Home, LevelInfo, LevelMode, LoadError, Notice, Source, list_levels};
use crate::text::Label;

/// The map that a new player should see first.
const FIRST_MAP: &str = "borderlands";
/// Stored in drafts.
const EDITOR: &str = "campaign set-up";

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Campaign,
        order: 0,
        name: "campaign-new",
        label: "New campaign",
        hint: "Choose a map and two to six rulers, human or computer",
        start: |world| {
            let first = Plan::open(world, |home, rules, notices| {
                Ok(first_draft(
                    Map::open(home, FIRST_MAP, rules, notices)?,
                    rules,
                ))
            });
            world.write_message_batch(first.err().map(Toast::warning));
        },
    });
    app.add_opener(open);
    app.add_recoverer(EDITOR, |source, _, world| {
        Plan::open(world, |_, rules, _| SetupDraft::load(source, rules))?;
        world.resource_mut::<Plan>().untouched = None;
        designer::resume(world);
        Ok(())
    });
    app.add_systems(OnExit(Screen::Campaign), |mut commands: Commands| {
        commands.remove_resource::<Plan>();
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(CampaignScreen::Setup).and_then(resource_exists::<Plan>)),
    );
}

/// A game that has yet to begin.
#[derive(Resource)]
pub struct Plan {
    pub rules: Arc<Rules>,
    pub draft: SetupDraft,
    /// As it was opened. There is no work to lose while it is the same.
    untouched: Option<SetupDraft>,
    keeper: DraftKeeper<SetupDraft>,
    levels: Vec<LevelInfo>,
    /// The land as it would be, with the map and the terms that it was drawn from.
    chart: Option<(Arc<View>, PreviewKey)>,
    picture: board::Map,
}

/// All that changes the picture of a map.
type PreviewKey = (Option<MapRecipe>, u64, Vec<String>);

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind()? == Map::KIND).then(|| {
        Plan::open(world, |_, rules, _| {
            Ok(first_draft(Map::load(source, rules)?, rules))
        })
    })
}

/// One human against computers.
fn first_draft(map: Map, rules: &Rules) -> SetupDraft {
    let mut setup = GameSetup::of_computers(&map, rules, fresh_seed());
    if let Some(first) = setup.players.first_mut() {
        first.ruler = seats::human(0);
    }
    SetupDraft::new(map, setup)
}

impl Plan {
    fn open(
        world: &mut World,
        draft: impl FnOnce(&Home, &Rules, &mut Vec<Notice>) -> Result<SetupDraft, LoadError>,
    ) -> Result<(), LoadError> {
        let (home, mut notices) = (world.resource::<Home>(), Vec::new());
        let rules = Arc::new(Rules::load(home, &mut notices)?);
        let draft = draft(home, &rules, &mut notices)?;
        let mut levels = list_levels(home, &mut notices);
        levels.retain(|level| level.mode == LevelMode::Campaign);
        levels.sort_by_key(|level| (!level.built_in, level.name != FIRST_MAP));
        world.write_message_batch(notices.iter().map(Toast::from));
        world.insert_resource(Self {
            rules,
            untouched: Some(draft.clone()),
            draft,
            keeper: DraftKeeper::new(EDITOR),
            levels,
            chart: None,
            picture: board::Map::default(),
        });
        CampaignScreen::Setup.enter(world);
        Ok(())
    }

    /// Keeps the choices on disk. Both screens call it in every frame.
    pub fn keep(&mut self, shell: &mut Shell) {
        let work = Some(&self.draft).filter(|&draft| Some(draft) != self.untouched.as_ref());
        if work.is_some() {
            shell.guard_without_save("This view’s set-up");
        }
        self.keeper.keep(shell, "A view’s set-up", work, None);
    }

    /// Fills the new map's capitals, and keeps the players who still have one.
    fn choose(&mut self, map: Map) {
        (self.draft.map, self.chart, self.draft.setup.thrones_to_win) = (map, None, None);
        self.seat(self.draft.map.realms());
    }

    fn seat(&mut self, realms: usize) {
        self.draft.map.make_room(realms);
        self.draft.setup.seat(realms, &self.draft.map, &self.rules);
    }

    /// The seats of those who design their own gods.
    pub fn humans(&self) -> impl Iterator<Item = (usize, &str)> {
        let players = self.draft.setup.players.iter().enumerate();
        players.filter_map(|(seat, player)| Some((seat, player.ruler.name()?)))
    }

    fn check(&self) -> Result<(), Refusal> {
        self.draft.setup.check(&self.draft.map, &self.rules)?;
        let is_named = |(_, name): (usize, &str)| !name.trim().is_empty();
        Refusal::unless(self.humans().all(is_named), SetupRefusal::UnnamedHuman)
    }

    pub fn begin(&mut self, shell: &mut Shell) {
        let started = setup::new_game(&self.draft.map, &self.draft.setup, self.rules.clone());
        if let Some(game) = shell.or_warn(started) {
            shell.commands.queue(play::begin(game));
            // From here on it is the game that is saved.
            self.untouched = Some(self.draft.clone());
        }
    }

    /// A slider is left to settle before a large map is drawn again.
    fn chart(&mut self, is_settled: bool) -> Arc<View> {
        let nations = self
            .draft
            .setup
            .players
            .iter()
            .map(|one| one.nation.clone());
        let wanted = (
            self.draft.map.generate,
            self.draft.setup.seed,
            nations.collect(),
        );
        self.chart
            .take_if(|(_, drawn)| is_settled && *drawn != wanted);
        let draw = || {
            let land = setup::map_preview(&self.draft.map, &self.draft.setup, self.rules.clone());
            (Arc::new(View::without_fog(land)), wanted)
        };
        self.chart.get_or_insert_with(draw).0.clone()
    }
}

fn show(mut shell: Shell, mut plan: ResMut<Plan>) {
    let (plan, mut ui) = (&mut *plan, shell.begin("Campaign · a new war"));
    let chart = plan.chart(!ui.input(|input| input.pointer.any_down()));
    widgets::left_panel(&mut ui, "campaign maps", 290.0, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            maps(ui, plan, &mut shell);
            setup(ui, plan, &chart);
        });
    });
    widgets::right_panel(&mut ui, "campaign seats", 384.0, |ui| {
        widgets::footer(ui, |ui| buttons(ui, plan, &mut shell));
        realms(ui, plan);
    });
    page(&mut ui, |ui| {
        ui.title(&plan.draft.map.name);
        parts::note(ui, &plan.draft.map.about);
        if let Some(recipe) = &mut plan.draft.map.generate {
            generator(ui, recipe, &mut plan.draft.setup.seed);
        }
        plan.picture.show(ui, &chart, &Marks::default());
    });
    if ui.input(|input| input.pointer.any_released() || !input.keys_down.is_empty()) {
        ui.request_repaint();
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    plan.keep(&mut shell);
    report::state(&ui, "setup", || {
        (&plan.draft.map.name, plan.draft.setup.players.len())
    });
}

fn maps(ui: &mut Ui, plan: &mut Plan, shell: &mut Shell) {
    ui.section("Map");
    let mut chosen = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for level in &plan.levels {
            let icon = (Icon("treasure-map"), ui.palette().text);
            let is_current = level.title == plan.draft.map.name;
            if widgets::entry(ui, is_current, icon, &level.title, &level.about).clicked() {
                chosen = Some(level.name.clone());
            }
        }
    });
    if let Some(level) = chosen {
        let mut notices = Vec::new();
        let opened = Map::open(&shell.home, &level, &plan.rules, &mut notices);
        shell.announce(&notices);
        if let Some(map) = shell.or_warn(opened) {
            plan.choose(map);
        }
    }
}

fn generator(ui: &mut Ui, recipe: &mut MapRecipe, seed: &mut u64) {
    ui.horizontal(|ui| {
        ui.label("Provinces");
        let sizes = MapRecipe::sizes(recipe.realms);
        ui.add(Slider::new(&mut recipe.provinces, sizes).logarithmic(true));
        if ui.button("Draw another").clicked() {
            (recipe.seed, *seed) = (None, fresh_seed());
        }
    });
}

fn setup(ui: &mut Ui, plan: &mut Plan, chart: &View) {
    ui.add_space(6.0);
    ui.section("Terms");
    let (setup, levels) = (&mut plan.draft.setup, chart.throne_levels());
    let reachable = chart.reachable_throne_levels();
    let usual = plan.draft.map.levels_to_win(reachable);
    let mut wanted = setup.thrones_to_win.unwrap_or(usual).min(levels);
    ui.worded_stepper(
        "thrones",
        "Thrones to win",
        &mut wanted,
        0..=levels,
        |wanted| match wanted {
            0 => "Conquest".into(),
            _ => format!("{wanted} of {levels}"),
        },
    );
    setup.thrones_to_win = (wanted != usual).then_some(wanted);
    ui.caption("In levels. Outlasting every rival always wins.");
    if wanted > reachable {
        let warning = format!("An army on foot can reach only {reachable}.");
        ui.colored_label(ui.palette().bad, warning);
    }
    let strengths = 0..=MAX_INDEPENDENTS;
    ui.worded_stepper(
        "independents",
        "Independents",
        &mut setup.independents,
        strengths,
        |strength| format!("Strength {strength}"),
    );
    ui.labelled("Fights", |ui| {
        fight_preference(ui, &mut setup.fight_preference)
    });
    ui.caption(card::help(&setup.fight_preference));
    ui.labelled("Seed", |ui| {
        ui.add(DragValue::new(&mut setup.seed).range(0..=u32::MAX))
            .on_hover_text("The same seed, terms and orders give the same war");
    });
}

fn fight_preference(ui: &mut Ui, fight_preference: &mut FightPreference) {
    let list = ComboBox::from_id_salt("settling").width(140.0);
    list.selected_text(fight_preference.label())
        .show_ui(ui, |ui| {
            for &preference in FightPreference::VARIANTS {
                ui.selectable_value(fight_preference, preference, preference.label())
                    .on_hover_text(card::help(&preference));
            }
        });
}

fn realms(ui: &mut Ui, plan: &mut Plan) {
    let most = plan
        .draft
        .map
        .generate
        .map_or(plan.draft.map.realms(), |_| *REALMS.end());
    let seated = plan.draft.setup.players.len();
    let mut wanted = seated;
    let counts = |ui: &mut Ui| {
        for count in (*REALMS.start()..=most)
            .rev()
            .filter(|_| most > *REALMS.start())
        {
            let button = ui.selectable_value(&mut wanted, count, count.to_string());
            report::rect(ui, format_args!("realms:{count}"), button.rect);
        }
    };
    ui.horizontal(|ui| ui.split(counts, |ui| _ = ui.section("Realms")));
    if wanted != seated {
        plan.seat(wanted);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for seat in 0..plan.draft.setup.players.len() {
            ui.push_id(seat, |ui| {
                seats::show(ui, &mut plan.draft.setup, seat, &plan.rules)
            });
        }
    });
}

fn buttons(ui: &mut Ui, plan: &mut Plan, shell: &mut Shell) {
    let verdict = plan.check();
    if let Err(refusal) = &verdict {
        parts::refusal(ui, refusal);
    }
    ui.columns(2, |columns| {
        let may_design = verdict.is_ok() && plan.humans().next().is_some();
        let help = "Each human designs a god in secret. Begin gives everyone a ready one.";
        let design = side_button(&mut columns[0], "Design gods…", may_design).named("design-gods");
        if design.on_hover_text(help).clicked() {
            shell.commands.queue(designer::begin);
        }
        if main_button(&mut columns[1], "start", "Begin", verdict.is_ok()) {
            plan.begin(shell);
        }
    });
}
