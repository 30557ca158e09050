//! History entries in JSON.

use serde_json::{Value, json};

use super::json_battle::{write_doctrines, write_surroundings};
use super::json_weather::{read_weather, write_event, write_weather};
use super::loose::{LooseValue, OUR_KEY, both, time};
use crate::war::game::Session;
use crate::war::history::{Provenance, RoundContext};
use crate::war::roll::{kept, pair_loss};
use crate::war::{
    Account, ClassId, Classes, Die, Id, LineSource, Nearby, Pair, Phenomenon, PoolLine, Role,
    Rolled, Round, Sides, Stop, Term, War,
};

pub fn write(round: &Round, war: &War) -> Value {
    let context = match &round.provenance {
        Provenance::Imported(text) => return serde_json::from_str(text).unwrap_or_default(),
        Provenance::Fought(context) => context,
    };
    let parts = [
        result(round, context, war),
        weather(round, context, war),
        workings(round, context, war),
    ];
    let fields = parts
        .into_iter()
        .flat_map(|mut part| part.as_object_mut().map(std::mem::take).unwrap_or_default());
    Value::Object(fields.collect())
}

fn result(round: &Round, context: &RoundContext, war: &War) -> Value {
    let Sides { attacker, defender } = &round.sides;
    let army = |role: Role| {
        let side = &round.sides[role];
        let doctrines = context.battle.sides[role]
            .army
            .as_ref()
            .map_or(&[][..], |army| &army.doctrines);
        json!({
            "armyId": context.saved.iter().any(|(id, ..)| *id == side.army).then_some(&side.army),
            "faction": side.faction,
            "name": side.name,
            "class": name_in_files(&side.class, war),
            "size": side.size,
            "str": side.str,
            "pool": side.pool,
            "doctrines": write_doctrines(doctrines),
        })
    };
    json!({
        "id": round.id,
        "ts": time(round.at),
        "sessionId": round.session.id,
        "sessionStartedAt": time(round.session.started),
        "sessionLabel": round.session.label(),
        "turnNumber": round.session.turn,
        "battleIndexInTurn": round.number,
        "attacker": army(Role::Attacker),
        "defender": army(Role::Defender),
        "outcomeHeadline": round.headline(),
        "winner": round.winner.id(),
        "attLoss": attacker.loss,
        "defLoss": defender.loss,
        "newAttSize": attacker.new_size,
        "newDefSize": defender.new_size,
        "losses": both(|role| round.sides[role].loss),
        "updatedSizes": both(|role| round.sides[role].new_size),
        "summary": round.summary(),
        "mode": round.mode.id(),
        // Fantasy War Sim has no retreats.
        "stopReason": round.stop.filter(|&stop| stop != Stop::Retreat).map(Term::id),
        "source": context.origin.id(),
    })
}

fn name_in_files<'a>(class: &ClassId, war: &'a War) -> &'a str {
    let class = war.classes.get(class).built_in();
    class.name_in_files.as_ref().unwrap_or(&class.name)
}

fn weather(round: &Round, context: &RoundContext, war: &War) -> Value {
    let (used, after, began) = (
        &context.weather_used,
        &context.weather_after,
        context.phenomenon_began,
    );
    let audit = |roles: &[Role]| {
        let lines = || roles.iter().flat_map(|&role| &round.sides[role].lines);
        let dice = |source| {
            lines()
                .filter(|line| line.source == source)
                .map(|line| i64::from(line.dice))
                .sum::<i64>()
        };
        json!({
            "globalPressureDice": dice(LineSource::Pressure),
            "impliedTagDeltaDice": dice(LineSource::Implied),
            "targetedDeltaDice": dice(LineSource::Phenomenon),
            "antiMagicSuppressed": used.phenomenon == Some(Phenomenon::WildMagicStorm),
        })
    };
    let mut audits = audit(&Role::BOTH);
    for role in Role::BOTH {
        audits[role.id()] = audit(&[role]);
    }
    json!({
        "weatherUsed": write_weather(used, &context.calendar, &war.settings),
        "weatherUsedLabel": round.weather,
        "weatherAfter": write_weather(after, &context.calendar, &war.settings),
        "weatherAfterLabel": round.next_weather,
        "phenomenaTriggered": began,
        "triggeredPhenomenon": after.phenomenon.filter(|_| began).map(|new| json!({"key": new.id(), "label": new.label()})),
        "phenomenaAudit": audits,
        "wildMagicEvent": used.event.as_ref().map(write_event),
        "weatherAdvanceMeta": {
            "advanced": context.calendar.steps_after_rounds(),
            "phenomenaTriggered": began,
            "intensityBefore": used.intensity,
            "intensityAfter": after.intensity,
            "driftDelta": i32::from(after.intensity) - i32::from(used.intensity),
            "lockRemainingBefore": used.lock,
            "lockRemainingAfter": after.lock,
        },
    })
}

fn workings(round: &Round, context: &RoundContext, war: &War) -> Value {
    let orders = Sides::each(|role| &context.battle.sides[role].orders);
    let lines = |role: Role, wanted: &dyn Fn(LineSource) -> bool| -> Vec<String> {
        round.sides[role]
            .lines
            .iter()
            .filter(|line| wanted(line.source))
            .map(PoolLine::to_string)
            .collect()
    };
    let mut rolls = both(|role| {
        kept(&round.sides[role].dice)
            .map(|die| json!({"sides": die.die.faces(), "roll": die.value}))
            .collect::<Value>()
    });
    rolls["totals"] = both(|role| round.sides[role].sum());
    let mut effects = both(|role| {
        let pool = lines(role, &|source| {
            !matches!(source, LineSource::Base | LineSource::Cap)
        });
        json!({"pool": pool, "postBattle": round.sides[role].effects})
    });
    let told = |role: Role| {
        round.sides[role]
            .effects
            .iter()
            .map(move |effect| format!("{role}: {effect}"))
    };
    effects["round"] = Role::BOTH.into_iter().flat_map(told).collect();
    let mut nearby = both(|role| {
        let mut side = write_surroundings(orders[role], |entry, object| {
            object["source"] = source(entry, war)
        });
        side["summary"] = json!(lines(role, &|source| source == LineSource::Nearby));
        side
    });
    let removed = |role: Role| {
        round.sides[role]
            .dice
            .iter()
            .filter(|die| die.removed)
            .map(move |die| format!("{role}: {die}"))
    };
    nearby["rollOps"] = Role::BOTH.into_iter().flat_map(removed).collect();
    let thefts = context.thefts.iter();
    nearby["transferRolls"] = thefts
        .map(|theft| json!({"entryId": theft.entry, "sides": theft.die.faces(), "roll": theft.roll, "amount": theft.amount}))
        .collect();
    let comparison = |(pair, i): (&Pair, u32)| json!({"i": i, "a": pair.values.attacker, "d": pair.values.defender, "loss": pair.verdict()});
    json!({
        "commitUsed": both(|role| round.sides[role].dice.len()),
        "diceTypeUsed": both(|role| context.primary[role].faces()),
        "manualOverrides": {
            "attackerManualDelta": orders.attacker.manual_dice,
            "defenderManualDelta": orders.defender.manual_dice,
            "attackerCapOverride": orders.attacker.cap_override,
            "defenderCapOverride": orders.defender.cap_override,
        },
        "advDis": {
            "attackerAdv": orders.attacker.advantage,
            "attackerDisadv": orders.attacker.disadvantage,
            "defenderAdv": orders.defender.advantage,
            "defenderDisadv": orders.defender.disadvantage,
        },
        "rolls": rolls,
        "comparisons": round.pairs.iter().zip(1..).map(comparison).collect::<Value>(),
        "doctrineSummary": both(|role| lines(role, &|source| source == LineSource::Doctrine)),
        "specialEffects": effects,
        "directContextSummary": both(|role| lines(role, &|source| source == LineSource::Context)),
        "phenomenaSummary": both(|role| lines(role, &|source| matches!(source, LineSource::Pressure | LineSource::Implied | LineSource::Phenomenon))),
        "assistHinder": nearby,
        OUR_KEY: {"sides": round.sides, "pairs": round.pairs, "stop": round.stop, "secret": round.secret},
    })
}

fn source(entry: &Nearby, war: &War) -> Value {
    json!(war.army(&entry.army).map(|army| json!({
        "id": army.id,
        "name": army.name,
        "classId": war.classes.get(&army.class).built_in().id,
        "className": name_in_files(&army.class, war),
        "faction": army.faction,
    })))
}

/// Any field may be missing. The entry itself is kept, so nothing that is not read here is lost.
pub fn read(text: String, classes: &Classes) -> Round {
    let entry: &Value = &serde_json::from_str(&text).unwrap_or_default();
    let ours = &entry[OUR_KEY];
    let pair = |pair: &Value| {
        let values = Sides::new(pair["a"].small()?, pair["d"].small()?);
        Some(Pair {
            values,
            loss: pair_loss(i32::from(values.attacker) - i32::from(values.defender)),
        })
    };
    let weather = |object: &str, label: &str| match entry[object].is_object() {
        true => read_weather(&entry[object]).to_string(),
        false => entry[label].text().into(),
    };
    Round {
        id: entry["id"].id_or_fresh(),
        at: entry["ts"].time().unwrap_or_default(),
        session: Session {
            id: Id(entry["sessionId"].text().into()),
            started: entry["sessionStartedAt"].time().unwrap_or_default(),
            turn: entry["turnNumber"].whole().unwrap_or(1),
        },
        number: entry["battleIndexInTurn"].whole().unwrap_or(1),
        sides: ours["sides"]
            .typed()
            .unwrap_or_else(|| Sides::each(|role| read_account(entry, role, classes))),
        mode: entry["mode"].term().unwrap_or_default(),
        winner: entry["winner"].term().unwrap_or(Role::Defender),
        stop: ours["stop"].typed().or_else(|| entry["stopReason"].term()),
        pairs: ours["pairs"].typed().unwrap_or_else(|| {
            entry["comparisons"]
                .list()
                .iter()
                .filter_map(pair)
                .collect()
        }),
        weather: weather("weatherUsed", "weatherUsedLabel"),
        next_weather: weather("weatherAfter", "weatherAfterLabel"),
        secret: ours["secret"] == true,
        provenance: Provenance::Imported(text),
    }
}

fn read_account(entry: &Value, role: Role, classes: &Classes) -> Account {
    let (army, effects) = (&entry[role.id()], &entry["specialEffects"][role.id()]);
    let (loss, new_size) = Sides::new(("attLoss", "newAttSize"), ("defLoss", "newDefSize"))[role];
    let size = army["size"].whole().unwrap_or(0);
    let loss = entry[loss]
        .whole()
        .or_else(|| entry["losses"][role.id()].whole())
        .unwrap_or(0);
    let new_size = entry[new_size]
        .whole()
        .or_else(|| entry["updatedSizes"][role.id()].whole());
    let rolled = |rolled: &Value| {
        let die = Die::ALL
            .iter()
            .copied()
            .find(|die| Some(die.faces()) == rolled["sides"].small());
        Some(Rolled {
            die: die.unwrap_or(Die::D6),
            value: rolled["roll"].small()?,
            was: None,
            removed: false,
        })
    };
    Account {
        army: Id(army["armyId"].text().into()),
        name: army["name"].as_str().unwrap_or(role.label()).into(),
        faction: army["faction"].text().into(),
        class: classes.parse(army["class"].text()).unwrap_or_default(),
        size,
        str: army["str"].whole().unwrap_or(0),
        pool: army["pool"].text().into(),
        lines: effects["pool"]
            .list()
            .iter()
            .map(|line| PoolLine::new(LineSource::Special, line.text(), 0))
            .collect(),
        dice: entry["rolls"][role.id()]
            .list()
            .iter()
            .filter_map(rolled)
            .collect(),
        loss,
        new_size: new_size.unwrap_or(size.saturating_sub(loss)),
        effects: effects["postBattle"]
            .list()
            .iter()
            .map(|line| line.text().into())
            .collect(),
    }
}
