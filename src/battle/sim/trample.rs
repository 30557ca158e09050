//! Running over smaller units.

use super::{Blow, Contact, Fight, ROUND, Tick, UnitId};
use crate::battle::{Ability, Flag, HarmSource, MoveKind, Square, Stat};

impl Fight<'_> {
    pub(super) fn can_trample(&self, unit: UnitId, square: Square) -> bool {
        let (profile, victims) = (self.profile(unit), self.grid.units(square));
        profile.has(Ability::Trample)
            && !profile.has(Ability::Immobile)
            && !victims.is_empty()
            && !self.field().is_wall(square)
            && victims
                .iter()
                .all(|&victim| self.profile(victim).size() < profile.size())
    }

    pub fn trample(&mut self, unit: UnitId, square: Square) -> Tick {
        let (victims, size) = (self.occupants(square), self.profile(unit).size());
        if victims.iter().any(|&victim| self.is_overawed(unit, victim)) {
            return self.paced(unit, ROUND);
        }
        let gap = victims
            .iter()
            .map(|&victim| size - self.profile(victim).size())
            .max()
            .unwrap_or(0);
        for victim in victims {
            let source = HarmSource::Ability(Ability::Trample);
            let blow = Blow::new(source, Some(unit), self.side(unit), 5 + 2 * size)
                .with(Flag::ArmourPiercing);
            let blow = if self.evades(victim, Some(unit)) {
                Blow {
                    amount: 1,
                    ..blow.with(Flag::True)
                }
            } else {
                blow
            };
            self.hit(
                &Blow {
                    at_least: 1,
                    ..blow
                },
                victim,
                Contact::WHOLE_BODY,
            );
            if self.stands(victim) && self.square(victim) == square {
                self.push_away(victim);
            }
        }
        let step = self.pause(unit);
        if self.stands(unit) && self.grid.has_room(square, self.position(unit).footing) {
            self.relocate(unit, square, MoveKind::Walk, step);
        }
        self.tire(
            unit,
            self.profile(unit).stat(Stat::Encumbrance),
            HarmSource::Ability(Ability::Trample),
        );
        step + self.paced(unit, ROUND) / (3 + gap as Tick / 2)
    }
}
