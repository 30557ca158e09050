//! Rolling what is done to provinces, and the fights that effects start.

use strum::IntoEnumIterator;

use super::outcome::{Consequence, PendingAttack, ProvinceChange, UnitRef};
use super::roll::{EffectRoller, Flow, ON};
use crate::battle::magic::Path;
use crate::campaign::content::{Feature, Formula, HostAttack, HostOwner};
use crate::campaign::explain::RollLabel;
use crate::campaign::state::{FightEffects, Host, HostFate, RealmId};
use crate::campaign::text;

impl EffectRoller<'_> {
    pub fn consequence(&mut self, consequence: Consequence) {
        self.outcome.consequences.push(consequence);
    }

    pub fn work(&mut self, work: ProvinceChange) {
        self.consequence(Consequence::Work {
            at: self.context.province,
            work,
            is_reported: !self.is_sweeping,
        });
    }

    pub fn change(&mut self, feature: Feature, by: &Formula) {
        let by = self.amount(RollLabel::Feature(feature), by);
        if by != 0 {
            self.work(ProvinceChange::Change(feature, by));
        }
    }

    pub fn kill(&mut self, people: &Formula, corpses: Option<u16>) {
        let people = self
            .amount(RollLabel::People, people)
            .min(self.population());
        if people > 0 {
            *self.killed.entry(self.context.province).or_default() += people;
            self.work(ProvinceChange::Kill(people, corpses));
        }
    }

    pub fn reveal(&mut self, level: &Formula) {
        let level = self.amount(RollLabel::Search, level).clamp(0, 9) as u8;
        let own = self.context.path.map(|(path, _)| path);
        for path in Path::iter().filter(|&path| level > 0 && own.is_none_or(|own| own == path)) {
            self.work(ProvinceChange::Reveal(path, level));
        }
    }

    pub fn fight(&mut self, attack: &HostAttack, victim: Option<UnitRef>) -> Flow {
        if self.fights_left == 0 {
            self.outcome.is_spent = true;
            return ON;
        }
        let first = self.outcome.newcomers.len();
        let flow = self.all(&attack.host);
        let name = [&attack.name, &self.context.title, text::NAMELESS_HOST];
        let mut host = Host {
            name: name
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or_default()
                .into(),
            realm: match attack.by {
                HostOwner::Realm => self.context.realm,
                HostOwner::Independents => RealmId::INDEPENDENTS,
            },
            afterwards: if attack.stays {
                HostFate::Stay
            } else {
                HostFate::Vanish
            },
            ..Host::default()
        };
        self.outcome
            .unit_changes
            .split_off(&UnitRef::Newcomer(first));
        for newcomer in self.outcome.newcomers.drain(first..) {
            let fellows = host
                .troops
                .iter_mut()
                .find(|(kind, _)| *kind == newcomer.kind);
            match fellows {
                _ if newcomer.leads => host.leaders.push(newcomer.kind),
                Some((_, count)) => *count += 1,
                None => host.troops.push((newcomer.kind, 1)),
            }
        }
        if !host.leaders.is_empty() || !host.troops.is_empty() {
            self.fights_left -= 1;
            self.consequence(Consequence::Fight(Box::new(PendingAttack {
                at: self.context.province,
                host,
                victim,
                aftermath: FightEffects::of(attack, &self.context),
            })));
        }
        flow
    }
}
