//! Rolling what is done to provinces, and the fights that effects start.

use strum::IntoEnumIterator;

use super::outcome::{Body, Deed, Onslaught, Work};
use super::roll::{Flow, ON, Run};
use super::{Aftermath, Feature, Master, Onset};
use crate::battle::Label;
use crate::battle::magic::Path;
use crate::campaign::RealmId;
use crate::campaign::magic::Formula;
use crate::campaign::war::{Afterwards, Host};

impl Run<'_> {
    pub fn deed(&mut self, deed: Deed) {
        self.outcome.deeds.push(deed);
    }

    pub fn work(&mut self, work: Work) {
        self.deed(Deed::Work {
            at: self.scene.province,
            work,
            is_reported: !self.is_sweeping,
        });
    }

    pub fn change(&mut self, feature: Feature, by: &Formula) {
        let by = self.amount(&feature.label(), by);
        if by != 0 {
            self.work(Work::Change(feature, by));
        }
    }

    pub fn kill(&mut self, people: &Formula, corpses: Option<u16>) {
        let people = self.amount("People", people).min(self.population());
        if people > 0 {
            *self.killed.entry(self.scene.province).or_default() += people;
            self.work(Work::Kill(people, corpses));
        }
    }

    pub fn reveal(&mut self, level: &Formula) {
        let level = self.amount("Search", level).clamp(0, 9) as u8;
        let own = self.scene.path.map(|(path, _)| path);
        for path in Path::iter().filter(|&path| level > 0 && own.is_none_or(|own| own == path)) {
            self.work(Work::Reveal(path, level));
        }
    }

    pub fn fight(&mut self, onset: &Onset, victim: Option<Body>) -> Flow {
        if self.fights_left == 0 {
            self.outcome.is_spent = true;
            return ON;
        }
        let first = self.outcome.newcomers.len();
        let flow = self.all(&onset.host);
        let name = [&onset.name, &self.scene.title, "A host"];
        let mut host = Host {
            name: name
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or_default()
                .into(),
            realm: match onset.by {
                Master::Realm => self.scene.realm,
                Master::Independents => RealmId::INDEPENDENTS,
            },
            afterwards: if onset.stays {
                Afterwards::Stay
            } else {
                Afterwards::Vanish
            },
            ..Host::default()
        };
        self.outcome.fates.split_off(&Body::Newcomer(first));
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
            self.deed(Deed::Fight(Box::new(Onslaught {
                at: self.scene.province,
                host,
                victim,
                aftermath: Aftermath::of(onset, &self.scene),
            })));
        }
        flow
    }
}
