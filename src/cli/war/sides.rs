//! Two armies and the weather, as flags.

use super::{Failure, Wars};
use crate::files::unknown_name;
use crate::war::{
    Army, ArmyDoctrine, Classes, Id, MAX_STAT, Mode, Phenomenon, PoolMode, Role, Tag, Term, War,
    Weather,
};

#[derive(clap::Args)]
pub struct MatchupArguments {
    /// class:size/STR+doctrine..., such as archers:100/40+anti_air, or a saved army's name
    #[arg(long, value_name = "ARMY")]
    attacker: String,
    /// The same, for the defender
    #[arg(long, value_name = "ARMY")]
    defender: String,
    /// CLEAR, CLOUDY, HEAVY_CLOUDS, FOG, RAIN, DOWNPOUR, WIND, THUNDERSTORM, COLD, SNOW, BLIZZARD,
    /// DRY, HEAT or SMOG [default: CLEAR]
    #[arg(long, value_name = "TAG")]
    weather: Option<String>,
    /// ASHFALL, SOLAR_ECLIPSE, STRANGE_LIGHTS, METEOR_SHOWER, MALEVOLENT_STORM, WILD_MAGIC_STORM,
    /// MAGNETIC_STORM or ELEMENTAL_DISTURBANCE. It takes the place of the weather
    #[arg(long, value_name = "ID")]
    phenomenon: Option<String>,
    /// The kind of elemental disturbance, such as Plasma [default: Acid]
    #[arg(long, requires = "phenomenon")]
    subtype: Option<String>,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    intensity: u8,
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u8).range(0..=23))]
    hour: u8,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    mode: ModeFlag,
    /// Build pools the Legacy way
    #[arg(long)]
    legacy: bool,
    /// Keep the weather as it is from round to round
    #[arg(long)]
    lock_weather: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ModeFlag {
    #[default]
    Compare,
    Quick,
}

impl MatchupArguments {
    /// A war that is never saved, with the usual settings and these two armies on its table.
    pub fn war(&self, wars: &Wars) -> Result<War, Failure> {
        let mut war = War::new("");
        war.weather = self.weather()?;
        war.calendar.lock_weather = self.lock_weather;
        war.settings.mode = match self.mode {
            ModeFlag::Compare => Mode::Compare,
            ModeFlag::Quick => Mode::Quick,
        };
        war.settings.pool_mode = if self.legacy {
            PoolMode::Legacy
        } else {
            PoolMode::ThreePool
        };
        for (role, text) in Role::BOTH.into_iter().zip([&self.attacker, &self.defender]) {
            // The user's war is read only for a name, or a class, that the built-in tables lack.
            let army = match described(text, &war.classes) {
                Some(Ok(army)) => army,
                _ => {
                    let table = wars.open()?;
                    war.classes = table.war().classes.clone();
                    find(text, table.war())
                        .map_err(|cause| Failure::new(format!("--{}: {cause}", role.id())))?
                }
            };
            war.battle.load(
                role,
                Army {
                    id: Id::fresh(),
                    ..army
                },
            );
        }
        Ok(war)
    }

    fn weather(&self) -> Result<Weather, Failure> {
        fn term<T: Term>(flag: &str, text: Option<&String>) -> Result<Option<T>, Failure> {
            text.map(|text| {
                T::parse(text).map_err(|cause| Failure::new(format!("--{flag}: {cause}")))
            })
            .transpose()
        }
        let tag = term("weather", self.weather.as_ref())?.unwrap_or_default();
        let phenomenon = term("phenomenon", self.phenomenon.as_ref())?;
        let subtype = term("subtype", self.subtype.as_ref())?.unwrap_or_default();
        Ok(Weather {
            tag: if phenomenon.is_some() {
                Tag::Phenomena
            } else {
                tag
            },
            phenomenon,
            subtype: (phenomenon == Some(Phenomenon::ElementalDisturbance)).then_some(subtype),
            intensity: self.intensity,
            hour: self.hour,
            ..Weather::default()
        })
    }
}

fn find(text: &str, war: &War) -> Result<Army, String> {
    let unknown = || {
        let unknown = unknown_name("army", text, war.armies.iter().map(|army| &army.name));
        Err(format!(
            "{unknown} (give a saved army's name, or class:size/STR as in cavalry:150/50)"
        ))
    };
    war.army_named(text)
        .cloned()
        .map(Ok)
        .or_else(|| described(text, &war.classes))
        .unwrap_or_else(unknown)
}

/// Reads `class:size/STR+doctrine`. `None` if the text does not have that shape.
fn described(text: &str, classes: &Classes) -> Option<Result<Army, String>> {
    let (class, rest) = text.split_once(':')?;
    let mut parts = rest.split('+');
    let (size, str) = parts.next()?.split_once('/')?;
    let stat = |what: &str, text: &str| {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|&number| number <= MAX_STAT);
        number.ok_or(format!(
            "the {what} \"{text}\" is not a whole number from 0 to {MAX_STAT}"
        ))
    };
    let army = || {
        let class = classes
            .parse(class.trim())
            .map_err(|cause| cause.to_string())?;
        let doctrines = ArmyDoctrine::parse_all(parts).map_err(|cause| cause.to_string())?;
        Ok(Army {
            doctrines,
            ..Army::new(
                classes.name(&class),
                class.clone(),
                stat("size", size)?,
                stat("STR", str)?,
            )
        })
    };
    Some(army())
}
