//! The `weather` and `settings` objects of a full export.

use serde_json::{Value, json};

use super::loose::{LooseValue, OUR_KEY, time};
use crate::war::calendar::DriftWeights;
use crate::war::game::PastWeather;
use crate::war::weather::WildEvent;
use crate::war::{Calendar, Settings, Term, Weather};

/// Drift weights are fractions in the file, and thousandths in the game.
const WEIGHT_SCALE: f64 = 1000.0;

pub fn write_weather(weather: &Weather, calendar: &Calendar, settings: &Settings) -> Value {
    let DriftWeights { down, same, up } = calendar.drift_weights;
    let [down, same, up] = [down, same, up].map(|weight| f64::from(weight) / WEIGHT_SCALE);
    let subtype = weather.subtype.map(|subtype| {
        json!({
            "subtypeLabel": subtype.id(),
            "baseElement": subtype.element().id(),
            "multiplier": subtype.multiplier(),
            "variantType": if subtype.multiplier() == 1 { "base" } else { "alias" },
        })
    });
    let mut object = json!({
        "tag": weather.tag.id(),
        "intensity": weather.intensity,
        "phenomena": weather.phenomenon.map(Term::id),
        "elementalSubtype": subtype,
        "wildMagicEvent": weather.event.as_ref().map(write_event),
        "source": weather.set_by.id(),
        "hour": weather.hour,
        "autoAdvance": calendar.auto_advance,
        "phenomenaEnabled": calendar.phenomena,
        "phenomenaLockBattles": calendar.phenomena_lock,
        "phenomenaLockRemaining": weather.lock,
        "intensityDriftMode": calendar.drift.id(),
        "intensityDriftWeights": {"same": same, "up": up, "down": down},
        "enablePhenomenaTheme": settings.phenomena_tint,
        "enableDefeatTheme": settings.defeat_tint,
        "season": calendar.season.id(),
        "climate": calendar.climate.id(),
        "turnsPerSeason": calendar.turns_per_season,
        "currentTurn": calendar.turn,
        "lockSeason": calendar.lock_season,
        "lockWeather": calendar.lock_weather,
        "dayStart": calendar.day_start,
        "nightStart": calendar.night_start,
        "phenomenaBaseChance": calendar.phenomena_chance,
    });
    if let Some(event) = &weather.event {
        object["wildMagicSubtypeLabel"] = json!(event.title);
    }
    object
}

pub fn write_event(event: &WildEvent) -> Value {
    json!({
        "tableId": event.table_id,
        "tableLabel": event.table_label,
        "die": event.die,
        "roll": event.roll,
        "eventId": event.id,
        "title": event.title,
        "text": event.text,
    })
}

fn read_event(weather: &Value) -> Option<WildEvent> {
    let event = &weather["wildMagicEvent"];
    let title = [&event["title"], &weather["wildMagicSubtypeLabel"]]
        .into_iter()
        .map(LooseValue::text)
        .find(|title| !title.is_empty())?;
    let die = event["die"]
        .whole()
        .or_else(|| event["die"].text().strip_prefix('d')?.parse().ok());
    Some(WildEvent {
        title: title.into(),
        text: event["text"].text().into(),
        id: event["eventId"].text().into(),
        table_id: event["tableId"].text().into(),
        table_label: event["tableLabel"].text().into(),
        die: die.unwrap_or(0),
        roll: event["roll"].whole().unwrap_or(0),
    })
}

pub fn read_weather(object: &Value) -> Weather {
    let subtype = &object["elementalSubtype"];
    Weather {
        tag: object["tag"].term().unwrap_or_default(),
        intensity: object["intensity"].small().unwrap_or(1).clamp(1, 3),
        hour: object["hour"]
            .small()
            .unwrap_or(Weather::default().hour)
            .min(23),
        phenomenon: object["phenomena"].term(),
        subtype: subtype["subtypeLabel"].term().or_else(|| subtype.term()),
        event: read_event(object),
        lock: object["phenomenaLockRemaining"].whole().unwrap_or(0),
        set_by: object["source"].term().unwrap_or_default(),
    }
}

pub fn read_calendar(object: &Value) -> Calendar {
    let usual = Calendar::default();
    let flag = |key: &str, usual| object[key].as_bool().unwrap_or(usual);
    let weights = ["down", "same", "up"].map(|key| object["intensityDriftWeights"][key].number());
    // They are relative, so large ones are scaled down to fit.
    let scale = WEIGHT_SCALE
        / weights
            .iter()
            .flatten()
            .fold(1.0, |most, &weight| weight.max(most));
    let weight = |place: usize, usual| {
        weights[place].map_or(usual, |weight| (weight * scale).round() as u16)
    };
    Calendar {
        season: object["season"].term().unwrap_or_default(),
        climate: object["climate"].term().unwrap_or_default(),
        turn: object["currentTurn"].whole().unwrap_or(usual.turn),
        turns_per_season: object["turnsPerSeason"]
            .whole()
            .unwrap_or(usual.turns_per_season),
        lock_season: flag("lockSeason", usual.lock_season),
        lock_weather: flag("lockWeather", usual.lock_weather),
        auto_advance: flag("autoAdvance", usual.auto_advance),
        phenomena: flag("phenomenaEnabled", usual.phenomena),
        phenomena_chance: object["phenomenaBaseChance"]
            .whole()
            .unwrap_or(usual.phenomena_chance),
        phenomena_lock: object["phenomenaLockBattles"]
            .whole()
            .unwrap_or(usual.phenomena_lock),
        drift: object["intensityDriftMode"].term().unwrap_or_default(),
        drift_weights: DriftWeights {
            down: weight(0, usual.drift_weights.down),
            same: weight(1, usual.drift_weights.same),
            up: weight(2, usual.drift_weights.up),
        },
        day_start: object["dayStart"].small().unwrap_or(usual.day_start),
        night_start: object["nightStart"].small().unwrap_or(usual.night_start),
    }
}

pub fn write_past(past: &PastWeather, settings: &Settings) -> Value {
    json!({
        "id": past.id,
        "ts": time(past.at),
        "weather": write_weather(&past.weather, &past.calendar, settings),
        "weatherLabel": past.weather.to_string(),
        "battleTurnLabel": format!("Battle Turn {}", past.battle_turn),
        "weatherTurnLabel": format!("{} · Weather Turn {}", past.calendar.season, past.calendar.turn),
    })
}

pub fn read_past(object: &Value) -> PastWeather {
    let turn = object["battleTurnLabel"]
        .text()
        .rsplit(' ')
        .next()
        .and_then(|number| number.parse().ok());
    PastWeather {
        id: object["id"].id_or_fresh(),
        at: object["ts"].time().unwrap_or_default(),
        weather: read_weather(&object["weather"]),
        calendar: read_calendar(&object["weather"]),
        battle_turn: turn.unwrap_or(1),
    }
}

pub fn write_settings(settings: &Settings) -> Value {
    json!({
        "resolutionMode": settings.mode.id(),
        "quickLossPreset": settings.loss_preset.id(),
        "dicePoolMode": settings.pool_mode.id(),
        "allowOverCap": settings.allow_over_cap,
        "overrideDoctrineEligibility": settings.any_doctrine,
        "assistHinderEnabled": settings.nearby,
        "assistHinderDiceCap": settings.nearby_cap,
        "showWarReportModal": settings.stage_report,
        "weatherThemesEnabled": settings.weather_tint,
        "phenomenaThemesEnabled": settings.phenomena_tint,
        "defeatThemesEnabled": settings.defeat_tint,
        "themeStrengthMode": settings.tint_strength.id(),
    })
}

/// Takes the whole export, since old ones keep two of the settings with the weather.
pub fn read_settings(export: &Value) -> Settings {
    let (object, usual) = (&export["settings"], Settings::default());
    let flag = |key: &str, usual| object[key].as_bool().unwrap_or(usual);
    let older = |key: &str| export["weather"][key].as_bool().unwrap_or(true);
    Settings {
        mode: object["resolutionMode"].term().unwrap_or_default(),
        loss_preset: object["quickLossPreset"].term().unwrap_or_default(),
        pool_mode: object["dicePoolMode"].term().unwrap_or_default(),
        allow_over_cap: flag("allowOverCap", usual.allow_over_cap),
        any_doctrine: flag("overrideDoctrineEligibility", usual.any_doctrine),
        nearby: flag("assistHinderEnabled", usual.nearby),
        nearby_cap: object["assistHinderDiceCap"]
            .whole()
            .unwrap_or(usual.nearby_cap),
        stage_report: flag("showWarReportModal", usual.stage_report),
        weather_tint: flag("weatherThemesEnabled", usual.weather_tint),
        phenomena_tint: flag("phenomenaThemesEnabled", older("enablePhenomenaTheme")),
        defeat_tint: flag("defeatThemesEnabled", older("enableDefeatTheme")),
        tint_strength: object["themeStrengthMode"].term().unwrap_or_default(),
        gm_rules: export[OUR_KEY]["gmRules"].typed().unwrap_or_default(),
        gold_per_cp: export[OUR_KEY]["goldPerCp"]
            .typed()
            .unwrap_or(usual.gold_per_cp),
    }
}
