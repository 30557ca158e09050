//! Domes: raising them, trying them in their order, and their end.

use super::rites::Rite;
use super::{Dome, Enchantment, Scene, Span};
use crate::campaign::*;

impl Campaign {
    /// It takes the place of one of the same kind.
    pub(super) fn raise_dome(&mut self, province: ProvinceId, dome: Enchantment) {
        let rituals = &self.rules.lore.rituals;
        let rank = |one: &Enchantment| Some(rituals.get(&one.ritual)?.dome.as_ref()?.rank);
        let domes = self.magic.domes.entry(province).or_default();
        domes.retain(|one| one.ritual != dome.ritual);
        domes.push(dome);
        domes.sort_by_key(rank);
    }

    /// The known guards that a realm's ritual would meet in a province, in order, each with its
    /// chance in percent of stopping it.
    pub fn guards(&self, province: ProvinceId, against: RealmId) -> Vec<(&Enchantment, i32)> {
        let shields = self.globals().filter_map(|(global, ritual)| {
            let is_guarded =
                self[province].owner == global.realm && !self.are_friends(global.realm, against);
            Some((
                global,
                ritual
                    .global
                    .as_ref()?
                    .shields
                    .as_ref()
                    .filter(|_| is_guarded)?,
            ))
        });
        let domes = self.domes(province);
        let domes = domes.filter_map(|(dome, ritual)| Some((dome, &ritual.dome.as_ref()?.stops)));
        let guards = shields.chain(domes).map(|(guard, stops)| {
            let scene = Scene::new(guard.realm, province);
            (guard, stops.sure_value(self, &scene).clamp(0, 100))
        });
        guards.collect()
    }

    /// Tries each guard until one stops the ritual, and says whether it got through them all.
    pub(super) fn pierces_domes(&mut self, rite: &mut Rite) -> bool {
        if !self.are_friends(rite.realm, self[rite.target].owner) {
            self.magic.beset.insert(rite.target);
        }
        self.lapse_domes(rite.target);
        let guards = self.guards(rite.target, rite.realm).into_iter();
        let guards: Vec<_> = guards
            .map(|(guard, stops)| (guard.clone(), stops))
            .collect();
        guards
            .into_iter()
            .all(|(guard, stops)| self.passes_guard(rite, guard, stops))
    }

    fn passes_guard(&mut self, rite: &mut Rite, guard: Enchantment, stops: i32) -> bool {
        let (name, at) = (&guard.ritual, rite.target);
        let check = Check::chance(&mut self.dice, format!("{name} stops it"), stops);
        let is_stopped = check.passed();
        let mut checks = Vec::from_iter((stops > 0).then_some(check));
        let has_fallen = match self.rules.lore.rituals[name].dome {
            Some(Dome {
                weakness: Some((path, risk)),
                ..
            }) if is_stopped && path == rite.ritual.path.0 => {
                let what = format!("{path} destroys the dome");
                checks.push(Check::chance(&mut self.dice, what, risk.into()));
                checks.last().is_some_and(Check::passed)
            }
            Some(Dome {
                lasts: Span::UntilPierced,
                ..
            }) => !is_stopped,
            _ => false,
        };
        let verb = if is_stopped { "stopped" } else { "let pass" };
        let mut text = format!("{name} over {} {verb} a ritual.", self[at].name);
        if has_fallen {
            text += " It has fallen.";
            self.remove_dome(at, name);
        }
        if is_stopped {
            rite.report.text += &format!(" {name} stopped it.");
        }
        rite.report.checks.extend(checks.clone());
        self.tell(
            guard.realm,
            Report::new(Topic::Magic, text).at(at).after(checks),
        );
        rite.met.push(guard);
        !is_stopped
    }

    /// Only the intruder's realm hears what came of it, since the dome's cannot see so far.
    pub(super) fn retort(&mut self, guard: &Enchantment, intruder: Actor) {
        let rules = self.rules.clone();
        let ritual = &rules.lore.rituals[&guard.ritual];
        if let Some(dome) = ritual.dome.as_ref().filter(|dome| !dome.retort.is_empty())
            && let Some(scene) = guard.scene(ritual)
            && self.actor(intruder.id).is_some()
        {
            let Commander { name, realm, .. } = &self[intruder.id];
            let text = format!("{} struck back at {name}.", guard.ritual);
            let scene = Scene {
                realm: *realm,
                province: intruder.at,
                subject: Some(intruder.id),
                ..scene
            };
            self.enact(&dome.retort, scene, &Report::new(Topic::Magic, text));
        }
    }

    fn remove_dome(&mut self, province: ProvinceId, ritual: &str) {
        let domes = self.magic.domes.entry(province).or_default();
        domes.retain(|one| one.ritual != ritual);
        if domes.is_empty() {
            self.magic.domes.remove(&province);
        }
    }

    fn end_dome(&mut self, province: ProvinceId, dome: &Enchantment, how: &str) {
        self.remove_dome(province, &dome.ritual);
        let text = format!("{} over {} {how}.", dome.ritual, self[province].name);
        self.tell(dome.realm, Report::new(Topic::Magic, text).at(province));
    }

    pub(super) fn lapse_domes(&mut self, province: ProvinceId) {
        let lapsed = self.domes(province).filter_map(|(dome, ritual)| {
            let is_lost = !self.are_friends(self[province].holder(), dome.realm);
            let how = match () {
                () if !dome.is_upheld(self) => "has ended with its caster",
                () if is_lost && !ritual.dome.as_ref()?.outlasts_conquest => {
                    "fell with the province"
                }
                () => return None,
            };
            Some((dome.clone(), how))
        });
        for (dome, how) in lapsed.collect::<Vec<_>>() {
            self.end_dome(province, &dome, how);
        }
    }

    /// The last month whose rituals a timed dome meets, for those who know.
    pub fn last_month_of(&self, dome: &Enchantment) -> Option<u32> {
        let lasts = self
            .rules
            .lore
            .rituals
            .get(&dome.ritual)?
            .dome
            .as_ref()?
            .lasts;
        let months = dome.source.as_ref()?.strength;
        (lasts == Span::Timed).then(|| dome.since.saturating_add_signed(months))
    }

    pub(super) fn work_domes(&mut self) {
        let rules = self.rules.clone();
        for (province, domes) in self.magic.domes.clone() {
            for enchantment in domes {
                let ritual = rules.lore.rituals.get(&enchantment.ritual);
                let work =
                    ritual.and_then(|ritual| ritual.dome.as_ref().zip(enchantment.scene(ritual)));
                if let Some((dome, scene)) = work {
                    self.enact(&dome.monthly, scene, &Report::new(Topic::Magic, ""));
                }
                if self
                    .last_month_of(&enchantment)
                    .is_some_and(|last| last <= self.turn)
                {
                    self.end_dome(province, &enchantment, "has faded");
                }
            }
        }
    }
}
