//! The weather on screen: the tinted field that armies stand on, and the controls that set it.

use bevy_egui::egui::{self, Color32, Mesh, Painter, Rect, RichText, Stroke, Ui, pos2, vec2};

use super::controller::Controller;
use super::fields::Fields;
use crate::client::prelude::{Form, Icon, Look, Menus, Widgets};
use crate::client::widgets::serif;
use crate::dice::Dice;
use crate::war::{
    Army, Calendar, Command, Phenomenon, Role, Season, Tag, Term, TintStrength, War, Weather,
    WeatherChange,
};

/// What falls or drifts through the air.
#[derive(Clone, Copy)]
enum Air {
    Still,
    Streaks { slant: f32 },
    Flakes,
    Banks,
}

fn look(weather: &Weather) -> (Icon<'static>, [u8; 3], Air) {
    match weather.phenomenon {
        Some(Phenomenon::Ashfall) => (Icon("smoking-volcano"), [170, 90, 60], Air::Flakes),
        Some(Phenomenon::SolarEclipse) => (Icon("eclipse"), [110, 60, 110], Air::Still),
        Some(Phenomenon::StrangeLights) => (Icon("sparkles"), [60, 210, 170], Air::Banks),
        Some(Phenomenon::MeteorShower) => (
            Icon("burning-meteor"),
            [240, 120, 70],
            Air::Streaks { slant: 1.2 },
        ),
        Some(Phenomenon::MalevolentStorm) => {
            (Icon("tornado"), [170, 40, 80], Air::Streaks { slant: 0.7 })
        }
        Some(Phenomenon::WildMagicStorm) => (Icon("magic-swirl"), [200, 80, 220], Air::Flakes),
        Some(Phenomenon::MagneticStorm) => (Icon("magnet-blast"), [70, 120, 250], Air::Banks),
        Some(Phenomenon::ElementalDisturbance) => (Icon("frostfire"), [150, 210, 70], Air::Flakes),
        None => match weather.tag {
            Tag::Clear => (Icon("sun"), [90, 160, 230], Air::Still),
            Tag::Cloudy => (Icon("sun-cloud"), [130, 155, 185], Air::Banks),
            Tag::HeavyClouds => (Icon("fluffy-cloud"), [100, 110, 135], Air::Banks),
            Tag::Fog => (Icon("fog"), [165, 175, 180], Air::Banks),
            Tag::Rain => (Icon("raining"), [80, 125, 165], Air::Streaks { slant: 0.2 }),
            Tag::Downpour => (
                Icon("heavy-rain"),
                [55, 95, 155],
                Air::Streaks { slant: 0.3 },
            ),
            Tag::Wind => (
                Icon("windy-stripes"),
                [110, 170, 165],
                Air::Streaks { slant: 9.0 },
            ),
            Tag::Thunderstorm => (
                Icon("lightning-storm"),
                [100, 85, 175],
                Air::Streaks { slant: 0.5 },
            ),
            Tag::Cold => (Icon("thermometer-cold"), [130, 195, 225], Air::Still),
            Tag::Snow => (Icon("snowing"), [180, 200, 225], Air::Flakes),
            Tag::Blizzard => (
                Icon("snowflake1"),
                [205, 220, 240],
                Air::Streaks { slant: 2.5 },
            ),
            Tag::Dry => (Icon("desert"), [205, 170, 105], Air::Still),
            Tag::Heat => (Icon("barbed-sun"), [240, 130, 55], Air::Still),
            Tag::Smog => (Icon("dust-cloud"), [145, 125, 100], Air::Banks),
            Tag::Phenomena => (Icon("sparkles"), [160, 110, 210], Air::Still),
        },
    }
}

pub fn icon(ui: &mut Ui, weather: &Weather, size: f32) -> egui::Response {
    let (icon, [red, green, blue], _) = look(weather);
    icon.show(
        ui,
        size,
        Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.45),
    )
}

/// All that the field's colours depend on.
#[derive(Clone)]
pub struct Scenery {
    weather: Weather,
    season: Season,
    dark: bool,
    /// 0 when the tint is switched off.
    strength: f32,
    may_redden: bool,
    defeat: bool,
}

impl Scenery {
    pub fn of(war: &War, weather: &Weather) -> Self {
        let settings = &war.settings;
        let tinted = if weather.phenomenon.is_some() {
            settings.phenomena_tint
        } else {
            settings.weather_tint
        };
        let strength = if settings.tint_strength == TintStrength::Dramatic {
            0.5
        } else {
            0.3
        };
        let defeated = |role: Role| {
            war.battle.sides[role]
                .army
                .as_ref()
                .is_some_and(Army::is_defeated)
        };
        Self {
            weather: weather.clone(),
            season: war.calendar.season,
            dark: weather.conditions(&war.calendar).is_dark(),
            strength: if tinted {
                strength + 0.05 * f32::from(weather.intensity)
            } else {
                0.0
            },
            may_redden: settings.defeat_tint,
            defeat: Role::BOTH.into_iter().any(defeated),
        }
    }

    /// Says whether an army has fallen, for a field that shows a round and not the table.
    pub fn with_defeat(self, defeat: bool) -> Self {
        Self { defeat, ..self }
    }

    /// `horizon` is how far down the hills stand, as a share of the height.
    pub fn paint(&self, ui: &Ui, rect: Rect, horizon: f32) {
        let (palette, painter) = (
            ui.palette(),
            ui.painter().with_clip_rect(rect.intersect(ui.clip_rect())),
        );
        let (_, [red, green, blue], air) = look(&self.weather);
        let light = self.strength * if self.dark { 0.5 } else { 1.0 };
        let blood = if self.defeat && self.may_redden {
            0.18
        } else {
            0.0
        };
        let shade = |colour, share: f32| {
            palette
                .panel
                .lerp_to_gamma(colour, share * light)
                .lerp_to_gamma(palette.bad, blood * share)
        };
        let tint = Color32::from_rgb(red, green, blue);
        let land = match self.season {
            Season::Spring => Color32::from_rgb(80, 150, 70),
            Season::Summer => Color32::from_rgb(130, 150, 50),
            Season::Autumn => Color32::from_rgb(170, 110, 50),
            Season::Winter => Color32::from_rgb(160, 175, 195),
        };
        let line = rect.top() + rect.height() * horizon;
        band(
            &painter,
            rect,
            |_| rect.top(),
            line,
            [shade(tint, 0.35), shade(tint, 1.0)],
        );
        // The same seed every frame, so that the scenery holds still and costs no redraws.
        let mut scatter = Dice::new(1);
        let mut spot = || {
            rect.lerp_inside(vec2(scatter.below(1000) as f32, scatter.below(1000) as f32) / 1000.0)
        };
        if self.dark && self.strength > 0.0 {
            for star in std::iter::repeat_with(&mut spot)
                .take(120)
                .filter(|star| star.y < line)
            {
                painter.circle_filled(star, 0.9, Color32::from_white_alpha(70));
            }
        }
        let hills = |rise: f32, phase: f32| {
            move |x: f32| {
                line - rise
                    * (1.2 + (x / 95.0 + phase).sin() * 0.7 + (x / 41.0 + phase).sin() * 0.25)
            }
        };
        let far = shade(tint.lerp_to_gamma(land, 0.5), 0.7);
        band(&painter, rect, hills(24.0, 0.0), line, [far, far]);
        band(
            &painter,
            rect,
            hills(8.0, 2.0),
            rect.bottom(),
            [shade(land, 0.75), shade(land, 0.2)],
        );

        let amount = (rect.area() / 5000.0
            * f32::from(self.weather.intensity)
            * self.strength.ceil()) as usize;
        let ink = tint.lerp_to_gamma(Color32::WHITE, 0.6);
        for (index, at) in std::iter::repeat_with(spot).take(amount).enumerate() {
            match air {
                Air::Streaks { slant } => {
                    let fall = vec2(-slant, 1.0).normalized() * 15.0;
                    painter
                        .line_segment([at, at + fall], Stroke::new(1.0, ink.gamma_multiply(0.22)));
                }
                Air::Flakes => {
                    _ = painter.circle_filled(
                        at,
                        1.0 + (index % 3) as f32 * 0.6,
                        ink.gamma_multiply(0.35),
                    )
                }
                Air::Banks if index % 3 == 0 && at.y < line => {
                    painter.add(egui::Shape::ellipse_filled(
                        at,
                        vec2(70.0 + (index % 7) as f32 * 9.0, 11.0),
                        ink.gamma_multiply(0.035),
                    ));
                }
                Air::Banks | Air::Still => {}
            }
        }
        // A mesh has square corners, so the window's ground is drawn over them.
        painter.rect_stroke(
            rect,
            10,
            Stroke::new(6.0, palette.background),
            egui::StrokeKind::Outside,
        );
    }
}

/// Fills from a curve down to a straight line, fading from one colour to the other.
fn band(
    painter: &Painter,
    rect: Rect,
    top: impl Fn(f32) -> f32,
    bottom: f32,
    [above, below]: [Color32; 2],
) {
    const STEPS: u32 = 96;
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let x = rect.left() + rect.width() * step as f32 / STEPS as f32;
        mesh.colored_vertex(pos2(x, top(x)), above);
        mesh.colored_vertex(pos2(x, bottom), below);
    }
    for corner in 0..2 * STEPS {
        mesh.add_triangle(corner, corner + 1, corner + 2);
    }
    painter.add(mesh);
}

/// The weather's icon, name and hour.
pub fn heading(ui: &mut Ui, weather: &Weather, calendar: &Calendar) {
    icon(ui, weather, 38.0);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.line(RichText::new(weather.name()).font(serif(20.0)));
        let light = if weather.conditions(calendar).day {
            "day"
        } else {
            "night"
        };
        let intensity = weather.intensity_name();
        ui.line(RichText::new(format!("{intensity} · {:02}:00, {light}", weather.hour)).small());
    });
}

pub fn change_button(ui: &mut Ui, controller: &mut Controller) {
    ui.popover("Weather", 400.0, |ui| {
        let mut weather = controller.war().weather.clone();
        let mut set = |change| _ = controller.send(Command::SetWeather(change));
        if ui.terms(&mut weather.tag) {
            set(WeatherChange::Tag(weather.tag));
        }
        if weather.tag == Tag::Phenomena {
            ui.separator();
            let options = Phenomenon::ALL
                .iter()
                .map(|&phenomenon| (Some(phenomenon), phenomenon.label()));
            if ui.choice("phenomenon", &mut weather.phenomenon, options) {
                set(WeatherChange::Phenomenon(
                    weather.phenomenon.unwrap_or_default(),
                ));
            }
        }
        if let Some(mut subtype) = weather.subtype {
            ui.separator();
            if ui.terms(&mut subtype) {
                set(WeatherChange::Subtype(subtype));
            }
        }
        ui.separator();
        if ui.choice(
            "intensity",
            &mut weather.intensity,
            (1..).zip(Weather::INTENSITIES),
        ) | ui.stepper("Hour", &mut weather.hour, 0..=23).changed()
        {
            set(WeatherChange::IntensityAndHour(
                weather.intensity,
                weather.hour,
            ));
        }
    });
}
