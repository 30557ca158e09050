//! What the players may see. Their window is drawn from this alone, so it cannot leak the rest.

use super::{Army, Id, Mode, Pair, Relation, Reveal, Rolled, Season, Sides, War, Weather};
use crate::text::joined;

/// More would not fit on a screen across the room.
const MAX_LISTED: usize = 60;

/// An army, as far as the GM has revealed it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PublicArmy {
    pub name: String,
    /// The icon of its class.
    pub icon: Option<String>,
    pub facts: Vec<String>,
    pub relation: Option<Relation>,
    /// Its size as a percentage of the original.
    pub percent: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PublicRound {
    pub id: Id,
    pub headline: &'static str,
    /// An army fell in it.
    pub is_final: bool,
    pub mode: Mode,
    pub dice: Sides<Vec<Rolled>>,
    pub pairs: Vec<Pair>,
    pub loss: Sides<u32>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlayersView {
    pub war: String,
    pub season: Season,
    pub turn: u32,
    pub weather: Weather,
    pub sides: Sides<Option<PublicArmy>>,
    /// The last round, if it was public and between the armies now on the table.
    pub round: Option<PublicRound>,
    pub armies: Vec<PublicArmy>,
    /// The last public roll from the dice tray.
    pub roll: Option<String>,
}

impl PlayersView {
    pub fn of(war: &War) -> Self {
        let on_table = Sides::each(|role| war.battle.sides[role].army.as_ref());
        let round = war.current_rounds().last().filter(|round| !round.secret);
        let revealed = war
            .armies
            .iter()
            .filter(|army| war.revealed(army) != Reveal::Hidden);
        // While rolls are secret, the table's copies would give their results away.
        let current = |army: &'_ Army| {
            war.battle
                .army(&army.id)
                .filter(|_| !war.battle.secret)
                .cloned()
        };
        let public = war.journal.iter().rfind(|note| note.public);
        Self {
            war: war.name.clone(),
            season: war.calendar.season,
            turn: war.session.turn,
            weather: public_weather(war),
            sides: Sides::each(|role| {
                on_table[role]
                    .filter(|_| !war.battle.secret)
                    .map(|army| public_army(war, army))
            }),
            round: round
                .filter(|_| !war.battle.secret)
                .map(|round| PublicRound {
                    id: round.id.clone(),
                    headline: round.headline(),
                    is_final: round.defeat().is_some(),
                    mode: round.mode,
                    dice: Sides::each(|role| round.sides[role].dice.clone()),
                    pairs: round.pairs.clone(),
                    loss: Sides::each(|role| round.sides[role].loss),
                }),
            armies: revealed
                .take(MAX_LISTED)
                .map(|army| public_army(war, current(army).as_ref().unwrap_or(army)))
                .collect(),
            roll: public.map(|note| note.text.clone()),
        }
    }
}

impl War {
    /// How much the players see of an army. It is never [`Reveal::IfAllied`].
    pub fn revealed(&self, army: &Army) -> Reveal {
        match army.reveal {
            Reveal::IfAllied if self.relation(army) == Relation::Ally => Reveal::Known,
            Reveal::IfAllied => Reveal::Hidden,
            chosen => chosen,
        }
    }
}

/// The weather as secret rounds found it, since its steps would count them and an army can turn it.
fn public_weather(war: &War) -> Weather {
    let mut weather = &war.weather;
    let rounds = war.history.iter().rev();
    for round in rounds.take_while(|round| war.battle.secret && round.secret) {
        match round.context() {
            Some(context) if context.weather_after == *weather => weather = &context.weather_before,
            _ => break,
        }
    }
    Weather {
        event: None,
        lock: 0,
        ..weather.clone()
    }
}

fn public_army(war: &War, army: &Army) -> PublicArmy {
    let reveal = war.revealed(army);
    if reveal == Reveal::Hidden {
        return PublicArmy {
            name: "An unknown army".into(),
            ..PublicArmy::default()
        };
    }
    let mut facts = vec![format!(
        "{} · {}",
        war.classes.name(&army.class),
        army.faction_label()
    )];
    let quality = army.quality().map(|quality| quality.name.as_str());
    let quality = if army.is_defeated() {
        "Defeated"
    } else {
        quality.unwrap_or("Too weak to rate")
    };
    match reveal {
        Reveal::IfAllied | Reveal::Hidden | Reveal::Sighted => {}
        Reveal::Scouted => facts.push(quality.into()),
        Reveal::Known => {
            facts.push(format!("Size {} · STR {} · {quality}", army.size, army.str));
            facts.extend((!army.doctrines.is_empty()).then(|| joined(&army.doctrines, ", ")));
        }
    }
    PublicArmy {
        name: army.name.clone(),
        icon: Some(war.classes.get(&army.class).icon.clone()),
        facts,
        relation: Some(war.relation(army)),
        percent: (reveal == Reveal::Known).then(|| army.percentages().0),
    }
}
