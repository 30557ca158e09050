//! What can stop a strike before its hit roll: awe, wards, and a longer weapon.

use arrayvec::ArrayVec;

use super::{Blow, Contact, Fight, UnitId};
use crate::battle::{
    Ability, Condition, ContestKind, Effect, Flag, Light, Score, ScoreLabel, Wielded,
};

impl Fight<'_> {
    pub(super) fn is_overawed(&mut self, attacker: UnitId, target: UnitId) -> bool {
        let (own, other) = (self.profile(attacker), self.profile(target));
        let awe_of = |awe: Ability, applies: bool| if applies { other.of(awe) } else { 0 };
        let is_sunlit = self.sky.light == Light::Day && self.setup().level.has_sky();
        let awe = awe_of(Ability::Awe, true)
            .max(awe_of(Ability::SunAwe, is_sunlit))
            .max(awe_of(Ability::AnimalAwe, own.has(Ability::Animal)))
            .max(awe_of(Ability::HaltHeretic, own.has(Ability::Sacred)));
        if awe <= 0 || own.mindless || own.is_blind() {
            return false;
        }
        let against = Score::new(ScoreLabel::Difficulty, 10).plus(ScoreLabel::Awe, awe);
        !self.opposed(
            attacker,
            Some(target),
            ContestKind::Awe,
            self.morale_of(attacker),
            against,
        )
    }

    /// The wards that test whoever strikes: a curse on luck, and an astral shield that stops the strike.
    pub(super) fn is_warded_off(&mut self, attacker: UnitId, length: i32, target: UnitId) -> bool {
        let (curses, astral) = (
            self.has(target, Ability::CursesLuck),
            self.profile(target).of(Ability::AstralShield),
        );
        if curses
            && !self.is(attacker, Condition::LuckCursed)
            && !self.resists(attacker, Some(target), 0, None)
        {
            self.inflict(attacker, Condition::LuckCursed);
        }
        if astral <= 0 || self.resists(attacker, Some(target), 0, None) {
            return false;
        }
        let blow = self
            .blow_from(target, Ability::AstralShield, astral - length.max(0))
            .negating();
        self.hit(
            &Blow {
                effect: Effect::Paralyse,
                ..blow
            },
            attacker,
            Contact::AREA,
        );
        true
    }

    pub(super) fn is_repelled(
        &mut self,
        striker: UnitId,
        wielded: &Wielded,
        repeller: UnitId,
    ) -> bool {
        let longer = |other: &Wielded| {
            other.range.is_none()
                && other.reach > wielded.reach
                && !other.flags.has(Flag::CannotRepel)
        };
        let conditions = self.conditions(repeller);
        if wielded.flags.has(Flag::CannotBeRepelled)
            || conditions.any(Condition::helpless())
            || conditions.has(Condition::Routing)
        {
            return false;
        }
        let weapons: ArrayVec<Wielded, { Wielded::MAX_COUNT }> = self
            .profile(repeller)
            .weapons
            .iter()
            .copied()
            .filter(longer)
            .collect();
        weapons.iter().any(|weapon| {
            self.stands(striker)
                && self.stands(repeller)
                && self.is_loaded(repeller, weapon)
                && self.repel(repeller, weapon, striker)
        })
    }

    fn repel(&mut self, repeller: UnitId, wielded: &Wielded, striker: UnitId) -> bool {
        let attack = self
            .attack_of(repeller, wielded, striker)
            .plus(ScoreLabel::Harassment, -self.harassed(repeller, false));
        let (defence, parry) = self.defence_of(striker);
        let (attack, defence) = (
            attack.at_least_zero().rolled(self.dice),
            defence.plus(ScoreLabel::Parry, parry).rolled(self.dice),
        );
        let margin = attack.total() - defence.total();
        if !self.contest(repeller, Some(striker), ContestKind::Repel, attack, defence) {
            return false;
        }
        let mut blow = self.blow_of(repeller, wielded);
        blow.flags.insert(Flag::Capped);
        let location = self.melee_location(repeller, wielded, striker);
        self.hit(&blow, striker, Contact::at(location, None));
        if !self.stands(striker) {
            return true;
        }
        let nerve = self.morale_of(striker).plus(
            ScoreLabel::SizeDifference,
            self.profile(striker).size() - self.profile(repeller).size(),
        );
        let against =
            Score::new(ScoreLabel::Difficulty, 10).plus(ScoreLabel::MarginOfTheRepel, margin);
        let repelled = !self.opposed(
            striker,
            Some(repeller),
            ContestKind::PressOn,
            nerve,
            against,
        );
        if repelled {
            self.harass(repeller);
        }
        repelled
    }
}
