//! Changes to a unit's body: healing, fatigue, boons and shapes.

use std::sync::Arc;

use super::components::WeaponUse;
use super::{Fight, Presence, UnitId};
use crate::battle::magic::Paths;
use crate::battle::{
    Ability, Affliction, Boon, BoonChange, Cause, Condition, Event, Footing, HarmSource, Id,
    Loadout, MoveKind, Unit, magic,
};

const UNCONSCIOUS: i32 = 100;
const MAX_FATIGUE: i32 = 200;

/// Swaps what `old_paths` gave a unit for what its paths give it in this `shape`.
fn renew_path_bonuses(loadout: &mut Loadout, old_paths: Paths, shape: &Unit) {
    let [old, new] = [old_paths, loadout.paths_as(shape)].map(magic::path_bonuses);
    loadout.boons.retain(|boon| Some(&**boon) != old.as_ref());
    loadout.boons.extend(new.map(Arc::new));
}

impl Fight<'_> {
    /// Restores hit points, and returns how many.
    pub fn heal(&mut self, unit: UnitId, amount: i32) -> i32 {
        let healed = amount
            .min(self.profile(unit).max_hp() - self.hp(unit))
            .max(0);
        if healed > 0 {
            self.health_mut(unit).hp += healed;
            let hp = self.hp(unit) as i16;
            self.log(|| Event::Heal {
                unit,
                amount: healed as i16,
                hp,
            });
            self.shrink_or_grow_to_hp(unit);
        }
        healed
    }

    /// Adds fatigue. What goes beyond 200 becomes damage, a point for every 50.
    pub fn tire(&mut self, unit: UnitId, amount: i32, source: HarmSource) {
        if amount <= 0 || self.position(unit).presence == Presence::Dead {
            return;
        }
        let excess = self.fatigue(unit) + amount - MAX_FATIGUE;
        self.set_fatigue(unit, MAX_FATIGUE + excess.min(0), Some(source));
        if excess > 0 {
            let damage = excess / 50 + i32::from(self.dice.chance(2 * (excess % 50)));
            let least = i32::from(magic::is_passive(self, unit));
            self.harm(unit, damage.max(least), None, HarmSource::Exhaustion);
        }
    }

    pub fn refresh(&mut self, unit: UnitId, amount: i32) {
        self.set_fatigue(
            unit,
            (self.fatigue(unit) - amount).clamp(0, MAX_FATIGUE),
            None,
        );
    }

    fn set_fatigue(&mut self, unit: UnitId, now: i32, source: Option<HarmSource>) {
        let change = now - std::mem::replace(&mut self.fatigue_mut(unit).0, now);
        if change == 0 {
            return;
        }
        self.log(|| Event::Fatigue {
            unit,
            change: change as i16,
            now: now as u8,
            source,
        });
        if now >= UNCONSCIOUS {
            self.inflict(unit, Condition::Unconscious);
            self.cure(unit, Condition::Berserk);
        } else {
            self.cure(unit, Condition::Unconscious);
        }
    }

    pub fn has_boon(&self, unit: UnitId, name: &str) -> bool {
        self.profile(unit)
            .loadout
            .boons
            .iter()
            .any(|boon| boon.name == name)
    }

    /// Gives a unit a boon, or renews whatever part of it was used up.
    pub fn grant(&mut self, unit: UnitId, boon: &Arc<Boon>) {
        let renews = |ability: &Ability| boon.traits.iter().any(|held| held.ability() == *ability);
        let held = self.has_boon(unit, &boon.name);
        if held && !self.profile(unit).loadout.spent.iter().any(renews) {
            return;
        }
        self.log(|| {
            Event::Boon(Box::new(BoonChange {
                unit,
                name: boon.name.clone(),
                gained: true,
            }))
        });
        self.update_profile(unit, |loadout| {
            loadout.spent.retain(|ability| !renews(ability));
            if !held {
                // Kept in order, so that units with the same boons share a profile.
                let place = loadout
                    .boons
                    .partition_point(|other| other.name < boon.name);
                loadout.boons.insert(place, boon.clone());
            }
        });
        if boon
            .traits
            .iter()
            .any(|held| held.ability() == Ability::Berserking)
        {
            self.start_innate_berserk(unit);
        }
    }

    pub fn revoke(&mut self, unit: UnitId, name: &str) {
        if self.has_boon(unit, name) {
            self.log(|| {
                Event::Boon(Box::new(BoonChange {
                    unit,
                    name: name.to_owned(),
                    gained: false,
                }))
            });
            self.update_profile(unit, |loadout| {
                loadout.boons.retain(|boon| boon.name != name)
            });
            if self.is_down(unit) {
                self.die(
                    unit,
                    Cause {
                        by: None,
                        source: HarmSource::Ability(Ability::Undying),
                    },
                );
            }
        }
    }

    pub(super) fn lose_items(&mut self, unit: UnitId) {
        let Some(commander) = self.commander(unit) else {
            return;
        };
        let items: Vec<_> = magic::items_of(commander, &self.setup().roster)
            .map(|(key, item)| item.boon_name(key))
            .collect();
        self.update_profile(unit, |loadout| {
            loadout
                .boons
                .retain(|boon| !items.contains(&boon.name.as_str()))
        });
        magic::on_items_lost(self, unit);
    }

    /// Gives a mage the levels that it has rolled for this battle.
    pub fn set_rolled_paths(&mut self, unit: UnitId, rolled: Paths) {
        let (old_paths, shape) = (self.profile(unit).paths, self.unit_type(unit));
        self.update_profile(unit, |loadout| {
            loadout.rolled_paths = rolled;
            renew_path_bonuses(loadout, old_paths, shape);
        });
    }

    /// Spends an ability that works once.
    pub fn use_up(&mut self, unit: UnitId, ability: Ability) {
        self.trigger(unit, ability);
        self.update_profile(unit, |loadout| loadout.spent.push(ability));
    }

    /// Works a unit's profile out again after a change. More maximum hit points bring as many more.
    pub(super) fn update_profile(&mut self, unit: UnitId, change: impl FnOnce(&mut Loadout)) {
        let (old, alive) = (self.profile(unit).max_hp(), self.hp(unit) > 0);
        self.update_profile_and_hp(unit, change, |hp, max_hp| {
            if alive {
                (hp + (max_hp - old).max(0)).min(max_hp)
            } else {
                hp
            }
        });
    }

    fn update_profile_and_hp(
        &mut self,
        unit: UnitId,
        change: impl FnOnce(&mut Loadout),
        new_hp: impl FnOnce(i32, i32) -> i32,
    ) {
        let mut loadout = Loadout {
            afflictions: self.afflictions(unit),
            conditions: self.conditions(unit).only(Loadout::CONDITIONS),
            sky: *self.sky,
            ..self.profile(unit).loadout.clone()
        };
        change(&mut loadout);
        let setup = self.setup();
        let profile = self.profiles.intern(setup, loadout);
        let hp = new_hp(self.hp(unit), self.profiles.get(profile).max_hp());
        if (profile, hp) != (self.profile_id(unit), self.hp(unit)) {
            (*self.profile_id_mut(unit), self.health_mut(unit).hp) = (profile, hp);
            self.aura_bearers.note(unit, self.profiles.get(profile));
            self.log(|| Event::Changed {
                unit,
                profile,
                hp: hp.max(i16::MIN.into()) as i16,
            });
            self.set_footing(
                unit,
                Footing {
                    room: self.profile(unit).room,
                    ..self.position(unit).footing
                },
            );
        }
    }

    /// Changes how a unit fills its square, and moves it if it has outgrown that.
    pub(super) fn set_footing(&mut self, unit: UnitId, mut footing: Footing) {
        let (position, field) = (self.position(unit), self.field());
        if position.presence == Presence::Standing && footing != position.footing {
            self.grid.remove(unit, position.square, position.footing);
            let own = Some(position.square).filter(|&square| self.grid.fits(square, footing));
            let square = own
                .or_else(|| {
                    self.grid
                        .nearest_room(position.square, footing, field.length)
                })
                .unwrap_or_else(|| {
                    // With no room anywhere, it squeezes into what it had.
                    footing.room = position.footing.room;
                    position.square
                });
            self.grid.add(unit, square, footing);
            if square != position.square {
                self.position_mut(unit).square = square;
                self.log_move(unit, square, MoveKind::Pushed, 0);
            }
        }
        self.position_mut(unit).footing = footing;
    }

    /// Makes it another type of unit, whose hit points follow from its new maximum.
    pub(super) fn change_shape(
        &mut self,
        unit: UnitId,
        kind: Id<Unit>,
        hp: impl FnOnce(i32) -> i32,
    ) {
        let (old_paths, shape) = (self.profile(unit).paths, &self.setup().units[kind]);
        self.log(|| Event::Shape { unit, kind });
        *self.weapon_use_mut(unit) = WeaponUse::default();
        if self.has(unit, Ability::ShedsAfflictions) {
            *self.afflictions_mut(unit) = shape.afflictions.iter().copied().collect();
        }
        let afflictions = self.afflictions_mut(unit);
        afflictions.lost_heads = 0;
        afflictions.set.remove(Affliction::LostHead);
        let change = |loadout: &mut Loadout| {
            loadout.kind = kind;
            loadout.ruined.clear();
            renew_path_bonuses(loadout, old_paths, shape);
        };
        self.update_profile_and_hp(unit, change, |_, max_hp| hp(max_hp).min(max_hp));
    }

    /// Makes it another type of unit with the same share of its hit points.
    pub fn polymorph(&mut self, unit: UnitId, kind: Id<Unit>) {
        let (hp, old_max) = (self.hp(unit), self.profile(unit).max_hp());
        self.lose_items(unit);
        self.change_shape(unit, kind, |max_hp| (hp * max_hp / old_max).max(1));
    }

    pub(super) fn shrink_or_grow_to_hp(&mut self, unit: UnitId) {
        let (shapes, hp) = (&self.unit_type(unit).shapes, self.hp(unit));
        let shrunk = shapes.shrinks.as_ref().filter(|(limit, _)| hp <= *limit);
        let next = shrunk.or(shapes.grows.as_ref().filter(|(limit, _)| hp >= *limit));
        if let Some(kind) = next.and_then(|(_, name)| self.setup().units.id(name)) {
            self.change_shape(unit, kind, |_| hp);
        }
    }
}
