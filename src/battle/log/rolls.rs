//! Explains the events that are settled by dice, part by part.

use super::explanation::Parts;
use super::{
    Cause, Contest, ContestKind, Explanation, Flight, HarmSource, Hit, MissileRoll, MoraleCheck,
    Playback, ScoreLabel, Strike, Wound,
};
use crate::battle::{Effect, Profile, Stat};
use crate::text::{Label, counted};

fn parts_of(profile: &Profile, stat: Stat) -> Parts {
    profile
        .lines(stat)
        .map(|(label, value)| (label.to_owned(), value))
        .collect()
}

impl Hit {
    fn verb(self) -> &'static str {
        match self {
            Self::Miss => "misses",
            Self::Shield => "hits the shield of",
            Self::Clean => "hits",
        }
    }

    fn verdict(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::Shield => "shield hit",
            Self::Clean => "hit",
        }
    }
}

impl Playback {
    pub(super) fn strike(&self, strike: &Strike) -> Explanation {
        let ([attacker, target], weapon) = (
            strike.profiles.map(|id| self.profile(id)),
            &self.setup().weapons[strike.weapon],
        );
        let mut attack = parts_of(attacker, Stat::Attack);
        attack.push((weapon.name.clone(), weapon.attack));
        if let Some(wielded) = attacker
            .weapons
            .iter()
            .find(|wielded| wielded.id == strike.weapon)
        {
            attack.extend([
                ("Several weapons".into(), -wielded.crowding),
                ("Swinging under water".into(), -wielded.drag),
            ]);
        }
        let cause = self.cause_name(Cause {
            by: Some(strike.attacker),
            source: HarmSource::Weapon(strike.weapon),
        });
        let explanation = Explanation::new(format!(
            "{cause} {} {}.",
            strike.hit.verb(),
            self.unit_name(strike.target)
        ))
        .score(&strike.attack, attack, "")
        .score(
            &strike.defence,
            parts_of(target, Stat::Defence),
            strike.hit.verdict(),
        );
        match strike.parry {
            0 => explanation,
            parry => explanation.line(
                format!("Parry {parry}"),
                format!("shield up to {}", strike.defence.total() + parry),
            ),
        }
    }

    pub(super) fn launch(&self, flight: &Flight) -> Explanation {
        let (cause, off) = (
            self.cause_name(Cause {
                by: Some(flight.by),
                source: flight.source,
            }),
            flight.aim.distance(flight.to),
        );
        let landing = if flight.aim == flight.to {
            "on the mark".into()
        } else {
            format!("{} wide", counted(off, "square"))
        };
        let fumble = match flight.fumble_roll {
            ..=2 => "a third of the precision",
            3..=6 => "half the precision",
            _ => "steady",
        };
        let explanation = Explanation::new(format!(
            "{cause} flies at ({}, {}), {landing}.",
            flight.aim.x, flight.aim.y
        ))
        .line("Distance", flight.from.distance(flight.aim));
        if flight.fumble_roll == 0 {
            return explanation.line("Random steps astray, at any precision", flight.strays);
        }
        explanation
            .line("Precision", flight.precision)
            .line(format!("Aim, d100 {}", flight.fumble_roll), fumble)
            .line("Random steps astray", flight.strays)
    }

    pub(super) fn missile(&self, roll: &MissileRoll) -> Explanation {
        let (cause, target) = (self.cause_name(roll.cause), self.unit_name(roll.target));
        let explanation = Explanation::new(format!("{cause} {} {target}.", roll.hit.verb()));
        if roll
            .attack
            .parts
            .iter()
            .any(|&(why, _)| why == ScoreLabel::IgnoresShields)
        {
            return explanation.line("Cannot be dodged or parried", roll.hit.verdict());
        }
        let explanation = explanation.score(&roll.attack, Parts::new(), "").score(
            &roll.dodge,
            Parts::new(),
            roll.hit.verdict(),
        );
        let cover = if roll.behind_wall {
            "Cover of the wall"
        } else {
            "Twice the parry"
        };
        match roll.parry {
            0 => explanation,
            parry => explanation.line(
                format!("{cover}, {parry}"),
                format!("shield below {}", roll.dodge.total() + parry),
            ),
        }
    }

    pub(super) fn contest(&self, contest: &Contest) -> Explanation {
        let other = contest
            .other
            .map_or_else(|| "it".into(), |unit| self.unit_name(unit));
        let [won, lost] = match contest.kind {
            ContestKind::Repel => [
                format!("gets its longer weapon in before {other}"),
                format!("fails to keep {other} off"),
            ],
            ContestKind::PressOn => [
                format!("presses on past the point of {other}"),
                format!("is repelled by {other}"),
            ],
            ContestKind::Awe => [
                format!("dares to strike {other}"),
                format!("is too awed to strike {other}"),
            ],
            ContestKind::Resist => [
                format!("resists {other}"),
                format!("fails to resist {other}"),
            ],
            ContestKind::Evade => [format!("evades {other}"), format!("fails to evade {other}")],
            ContestKind::ShrugOff => [
                format!("is too strong for {other}"),
                format!("is not strong enough for {other}"),
            ],
            ContestKind::Escape(condition) => ["breaks free of being", "stays"]
                .map(|verb| format!("{verb} {}", condition.label().to_lowercase())),
            ContestKind::GoBerserk => ["flies into a rage".into(), "keeps its temper".into()],
            ContestKind::KeepArmour => [
                "keeps a piece of its armour".into(),
                "has a piece of its armour destroyed".into(),
            ],
        };
        let verdict = match (
            contest.passed,
            contest.own.total() == contest.against.total(),
        ) {
            (true, true) => "a tie wins",
            (false, true) => "a tie fails",
            (true, false) => "beaten",
            (false, false) => "not beaten",
        };
        Explanation::new(format!(
            "{} {}.",
            self.unit_name(contest.unit),
            if contest.passed { won } else { lost }
        ))
        .score(&contest.own, Parts::new(), "")
        .score(&contest.against, Parts::new(), verdict)
    }

    pub(super) fn wound(&self, wound: &Wound) -> Explanation {
        let what = match wound.effect {
            Effect::Fatigue => "fatigue",
            Effect::Poison => "poison",
            Effect::Paralyse => "paralysis",
            Effect::Weaken => "weakness",
            _ => "damage",
        };
        let (cause, target) = (self.cause_name(wound.cause), self.unit_name(wound.target));
        let place = wound
            .location
            .map(|location| location.label().to_lowercase());
        let spot = place
            .as_ref()
            .map(|place| format!(" in the {place}"))
            .unwrap_or_default();
        let (mut damage, profile) = (Parts::new(), self.profile(wound.profile));
        if let (HarmSource::Weapon(id), Some(&(_, whole))) =
            (wound.cause.source, wound.damage.parts.first())
        {
            let weapon = &self.setup().weapons[id];
            damage = vec![
                (weapon.name.clone(), weapon.damage),
                ("Strength".into(), whole - weapon.damage),
            ];
        }
        let natural = profile.stat(Stat::Protection);
        let worn = wound
            .protection
            .parts
            .first()
            .map_or(0, |(_, whole)| whole - natural);
        let rolled = (wound.damage.total() - wound.protection.total()).max(0);
        let explanation = Explanation::new(format!(
            "{cause} deals {} {what} to {target}{spot}.",
            wound.dealt
        ))
        .line("Hit location", place.unwrap_or_else(|| "all over".into()))
        .score(&wound.damage, damage, "")
        .score(
            &wound.protection,
            vec![("Natural".into(), natural), ("Armour".into(), worn)],
            &format!("{rolled} {what}"),
        );
        wound
            .changes
            .iter()
            .fold(explanation, |explanation, (change, left)| {
                explanation.line(change.words(), format!("{left} {what}"))
            })
    }

    pub(super) fn morale_check(&self, check: &MoraleCheck) -> Explanation {
        let holds = check.morale.total() >= check.against.total();
        let (squad, trigger) = (self.squad_name(check.squad), check.trigger.words());
        Explanation::new(format!(
            "{squad} {} a morale check after {trigger}.",
            if holds { "passes" } else { "fails" }
        ))
        .line("Left", format!("{} of {}", check.alive, check.started))
        .score(&check.morale, Parts::new(), "")
        .score(
            &check.against,
            Parts::new(),
            if holds { "holds" } else { "routs" },
        )
    }
}
