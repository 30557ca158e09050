//! The names and phrases that explanations are made of.

use super::summary::Highlight;
use super::{
    Cause, Chance, Cue, CueKind, Event, HarmSource, Moment, MoraleTrigger, Playback, RoutCause,
    WoundChange,
};
use crate::battle::{Ability, Condition, DamageKind, Setup, Side, SquadId, Stage, UnitId};
use crate::text::{Label, capitalised};

impl HarmSource {
    pub fn name(self, setup: &Setup) -> String {
        match self {
            Self::Weapon(weapon) => setup.weapons[weapon].name.clone(),
            Self::Spell(spell) => setup.magic.spell_name(spell).to_owned(),
            Self::Ability(Ability::Undying) => "Mortal wounds".into(),
            Self::Ability(ability) => ability.label(),
            Self::Condition(Condition::Poisoned) => "Poison".into(),
            Self::Condition(Condition::Plagued) => "Plague".into(),
            Self::Condition(Condition::Petrified) => "Petrifaction".into(),
            Self::Condition(condition) => condition.label(),
            Self::Exhaustion => "Exhaustion".into(),
            Self::TurnLimit => "The turn limit".into(),
            Self::NoEscape => "Having nowhere to flee".into(),
        }
    }
}

impl Playback {
    /// "Pikeman 12", or a commander's own name.
    pub fn unit_name(&self, unit: UnitId) -> String {
        match self.names_of(unit) {
            (Some(own), _) => own.to_owned(),
            (None, kind) => format!("{kind} {}", unit.0),
        }
    }

    /// A commander's own name, if it has one, and the name of its type.
    fn names_of(&self, unit: UnitId) -> (Option<&str>, &str) {
        let record = self.summary.cast[unit.0 as usize];
        let (plan, kind) = (
            self.squad(record.squad),
            &self.setup().units[record.kind].name,
        );
        let is_named = plan.is_commander && plan.name != *kind;
        (is_named.then_some(plan.name.as_str()), kind)
    }

    pub fn army_name(&self, side: Side) -> String {
        self.setup().army_name(side)
    }

    /// An army's name for the middle of a sentence.
    pub fn army_mid_sentence(&self, side: Side) -> String {
        let name = self.army_name(side);
        name.strip_prefix("The ")
            .map_or(name.clone(), |rest| format!("the {rest}"))
    }

    /// "the Pikeman squad of Marchlands", or a commander's name.
    pub fn squad_name(&self, squad: SquadId) -> String {
        let plan = self.squad(squad);
        let army = self.army_mid_sentence(plan.party.side);
        if plan.is_commander {
            format!("{} of {army}", plan.name)
        } else {
            format!("the {} squad of {army}", plan.name)
        }
    }

    pub fn source_name(&self, source: HarmSource) -> String {
        source.name(self.setup())
    }

    /// "Pikeman 12's Pike", or "poison".
    pub(super) fn cause_name(&self, Cause { by, source }: Cause) -> String {
        let what = self.source_name(source);
        match (by, source) {
            (Some(by), HarmSource::Weapon(_) | HarmSource::Spell(_)) => {
                format!("{}'s {what}", self.unit_name(by))
            }
            (Some(by), _) => format!("{}'s {}", self.unit_name(by), what.to_lowercase()),
            (None, HarmSource::Weapon(_) | HarmSource::Spell(_)) => what,
            (None, _) => what.to_lowercase(),
        }
    }

    /// A commander's own name, or else "a Pikeman".
    fn short_name(&self, unit: UnitId) -> String {
        match self.names_of(unit) {
            (Some(own), _) => own.to_owned(),
            (None, kind) if kind.starts_with("The ") => kind.to_owned(),
            (None, kind) if kind.starts_with(['A', 'E', 'I', 'O', 'U']) => format!("an {kind}"),
            (None, kind) => format!("a {kind}"),
        }
    }

    /// A cue in one short line.
    pub fn headline(&self, cue: &Cue) -> String {
        let name = |squad: SquadId| &self.squad(squad).name;
        let party = |squad: SquadId| match self.squad(squad) {
            plan if plan.is_commander => plan.name.clone(),
            plan => format!("the {} squad", plan.name),
        };
        let cast = |caster, spell| {
            let spell = self.source_name(HarmSource::Spell(spell));
            format!("{} casts {spell}", self.short_name(caster))
        };
        capitalised(match cue.subject {
            CueKind::Meeting { squad, target } if self.squad(squad).is_commander => {
                format!("{} strikes first, at {}", name(squad), party(target))
            }
            CueKind::Meeting { squad, target } => {
                format!("the lines meet: {} against {}", name(squad), name(target))
            }
            CueKind::Charge { squad, target } => {
                format!("{} charges {}", party(squad), party(target))
            }
            CueKind::Spell(casting) => cast(casting.caster, casting.spell),
            CueKind::Enchantment { caster, spell } => {
                format!("{} over the whole field", cast(caster, spell))
            }
            CueKind::Rout { ref rout, .. } => {
                let army = || format!("the army of {}", self.army_mid_sentence(rout.side));
                let how = match rout.cause {
                    RoutCause::Morale { total, against, .. } => {
                        format!("routs: morale {total} against {against}")
                    }
                    RoutCause::ArmyBroken { .. } => {
                        "routs: only a quarter of its strength is left".into()
                    }
                    cause => cause.words(),
                };
                format!("{} {how}", rout.squad.map_or_else(army, party))
            }
            CueKind::Fall { unit, cause } => {
                let what = match cause.by {
                    Some(by) => format!(
                        "{}'s {}",
                        self.short_name(by),
                        self.source_name(cause.source)
                    ),
                    None => self.cause_name(cause),
                };
                format!("{} falls to {what}", self.short_name(unit))
            }
        })
    }

    pub(super) fn moment(
        &self,
        Highlight {
            entry,
            side,
            square,
            kills,
        }: &Highlight,
    ) -> Moment {
        let text = match &entry.event {
            Event::Strike(_) => "The lines meet.".into(),
            Event::Death { cause, .. } if *kills > 1 => {
                format!("{} kills {kills} at once.", self.cause_name(**cause))
            }
            _ => self.explain(entry).text,
        };
        Moment {
            tick: entry.tick,
            side: *side,
            square: *square,
            text,
        }
    }
}

impl MoraleTrigger {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::HeavyLosses => "heavy losses",
            Self::FewLeft => "wounds, with so few left",
            Self::ArmyAtHalf => "the army's fall to half its strength",
            Self::Fear => "fear",
            Self::Troubled => "a wound or a fright",
        }
    }
}

impl RoutCause {
    pub(super) fn words(self) -> String {
        match self {
            Self::Morale {
                trigger,
                total,
                against,
            } => format!(
                "routs after {}: morale {total} against {against}",
                trigger.words()
            ),
            Self::Ordered => "retreats, as ordered".into(),
            Self::Unled => "routs: no commander is left who can lead its kind".into(),
            Self::ArmyBroken {
                strength,
                reference,
            } => {
                format!(
                    "routs: {strength} of its {reference} hit points are left on the field, a quarter or less"
                )
            }
            Self::NoCommander => "routs: it has no commander left".into(),
            Self::TurnLimit => "routs: its time has run out".into(),
        }
    }
}

impl Chance {
    /// What follows a unit's name when the roll succeeds, and when it fails.
    pub(super) fn words(self) -> [String; 2] {
        let either =
            |yes: &str, no: &str, what: String| [format!("{yes} {what}"), format!("{no} {what}")];
        let fixed = |yes: &str, no: &str| [yes.to_owned(), no.to_owned()];
        match self {
            Self::Ability(ability) => either(
                "is saved by its",
                "is not saved by its",
                ability.label().to_lowercase(),
            ),
            Self::Suffer(condition) => {
                either("gains", "avoids", format!("\"{}\"", condition.label()))
            }
            Self::Recover(condition) => {
                either("is no longer", "is still", condition.label().to_lowercase())
            }
            Self::Affliction => fixed("is hurt in a way that may last", "takes no lasting harm"),
            Self::MistformEnds => fixed("loses its mistform", "keeps its mistform"),
            Self::TooLarge => fixed("is too large to be affected", "is not saved by its size"),
            Self::Idle => fixed("stands idle", "keeps its wits"),
            Self::StrikeWildly => fixed("strikes out at random", "keeps its wits"),
            Self::Dissolve => fixed(
                "falls apart without a leader",
                "holds together without a leader",
            ),
            Self::TakeShape => fixed("gathers its swarm", "stays a swarm"),
            Self::OldInjury => fixed(
                "comes to the field with an old injury",
                "escapes a chance of an old injury",
            ),
            Self::LostInStorm => fixed(
                "loses its shot to the storm",
                "gets its shot through the storm",
            ),
        }
    }
}

impl WoundChange {
    pub(super) fn words(self) -> String {
        match self {
            Self::Kind(DamageKind::Blunt) => "Blunt on the head, a half more".into(),
            Self::Kind(_) => "Slashing, a quarter more".into(),
            Self::Ability(ability) => ability.label(),
            Self::Capped => "Capped at 1".into(),
            Self::ResistedByHalf => "Halved by magic resistance".into(),
            Self::TooLargeToPoison => "Diluted by its size".into(),
            Self::Overwhelming => "Kills outright".into(),
            Self::Stage(Stage::LimbCap) => "A limb takes at most half its hit points".into(),
            Self::Stage(stage) => stage.label(),
        }
    }
}
