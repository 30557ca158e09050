//! The log as `battle run --log` writes it. Scripts rely on these fields, so each is chosen here.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Entry, Event, Hit, Playback};
use crate::battle::Tick;
use crate::text::Label;

impl Playback {
    /// One JSON object a line.
    pub fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut written = Ok(());
        self.visit(0..Tick::MAX, |entry| {
            if written.is_ok() && !matches!(entry.event, Event::Changed { .. } | Event::Muster(_)) {
                written = writeln!(out, "{}", self.json(entry));
            }
        });
        written
    }

    fn json(&self, entry: &Entry) -> Value {
        let mut line = json!({"tick": entry.tick, "event": <&str>::from(&entry.event)});
        if let (Value::Object(line), Value::Object(fields)) = (&mut line, self.fields(entry)) {
            line.extend(fields);
            line.insert("text".into(), self.explain(entry).text.into());
        }
        line
    }

    fn fields(&self, entry: &Entry) -> Value {
        match &entry.event {
            Event::Strike(strike) => json!({
                "attacker": strike.attacker, "target": strike.target, "weapon": self.setup().weapons[strike.weapon].name,
                "attack": strike.attack.value(), "attack_roll": strike.attack.dice(),
                "defence": strike.defence.value(), "defence_roll": strike.defence.dice(),
                "parry": strike.parry, "hit": strike.hit != Hit::Miss, "shield": strike.hit == Hit::Shield,
            }),
            Event::Wound(wound) => json!({
                "attacker": wound.cause.by, "target": wound.target, "source": self.source_name(wound.cause.source),
                "effect": wound.effect.label().to_lowercase(), "location": wound.location,
                "damage": wound.damage.value(), "damage_roll": wound.damage.dice(),
                "protection": wound.protection.value(), "protection_roll": wound.protection.dice(), "dealt": wound.dealt,
            }),
            Event::MissileRoll(roll) => json!({
                "attacker": roll.cause.by, "target": roll.target, "source": self.source_name(roll.cause.source),
                "attack": roll.attack.value(), "attack_roll": roll.attack.dice(),
                "defence": roll.dodge.value(), "defence_roll": roll.dodge.dice(),
                "parry": roll.parry, "hit": roll.hit != Hit::Miss, "shield": roll.hit == Hit::Shield,
            }),
            Event::Hurt(hurt) => {
                json!({"unit": hurt.unit, "attacker": hurt.by, "amount": hurt.amount, "hp": hurt.hp})
            }
            Event::Death { unit, cause } => {
                json!({"unit": unit, "attacker": cause.by, "source": self.source_name(cause.source)})
            }
            Event::Arrive(arrival) => json!({
                "unit": arrival.unit, "name": self.setup().units[arrival.kind].name, "side": arrival.side, "squad": arrival.squad,
                "commander": arrival.commander, "x": arrival.square.x, "y": arrival.square.y, "hp": arrival.hp,
            }),
            Event::NotPlaced { by, kind, count } => {
                json!({"unit": by, "name": self.setup().units[*kind].name, "count": count})
            }
            Event::Move { unit, to, .. } => json!({"unit": unit, "x": to.x, "y": to.y}),
            Event::Morale(check) => json!({
                "squad": check.squad, "morale": check.morale.value(), "morale_roll": check.morale.dice(),
                "difficulty": check.against.value(), "difficulty_roll": check.against.dice(),
            }),
            Event::Rout(rout) => json!({"side": rout.side, "squad": rout.squad}),
            Event::Magic(event) => event.json(&self.setup().magic),
            Event::Round(_) => json!({"round": entry.round()}),
            Event::End { winner, .. } => json!({"winner": winner}),
            event => event.units()[0].map_or_else(|| json!({}), |unit| json!({"unit": unit})),
        }
    }
}
