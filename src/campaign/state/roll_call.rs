//! Raising commanders and troops, moving them about, and asking what they are.

use super::*;
use crate::battle::magic::Paths;
use crate::campaign::{Order, Talents};

impl Campaign {
    /// `None` for one that is gone for good.
    pub fn commander(&self, id: CommanderId) -> Option<&Commander> {
        self.commanders.get(&id)
    }

    /// All of them in order of id, on the map or not.
    pub fn commanders(&self) -> impl Iterator<Item = (CommanderId, &Commander)> {
        self.commanders
            .iter()
            .map(|(&id, commander)| (id, commander))
    }

    /// One realm's commanders in a province.
    pub fn commanders_of(
        &self,
        realm: RealmId,
        province: ProvinceId,
    ) -> impl Iterator<Item = CommanderId> {
        let present = self[province].commanders.iter().copied();
        present.filter(move |&id| self[id].realm == realm)
    }

    /// Every body in a province with its realm: commanders, their troops and the garrisons.
    pub fn bodies_in(&self, province: ProvinceId) -> impl Iterator<Item = (RealmId, &Soldier)> {
        let province = &self[province];
        let led = province.commanders.iter().flat_map(|&id| {
            let commander = &self[id];
            commander.party().map(|body| (commander.realm, body))
        });
        let garrisons = province.garrisons.iter();
        led.chain(garrisons.flat_map(|(&realm, troops)| troops.iter().map(move |one| (realm, one))))
    }

    pub fn new_soldier(&self, kind: &Kind) -> Soldier {
        Soldier {
            kind: kind.clone(),
            age: self.rules[kind].age.years,
            experience: 0,
            wounds: 0,
            afflictions: Vec::new(),
            horror_marks: 0,
            horror_seed: 0,
            is_starving: false,
        }
    }

    /// Adds fresh troops to a realm's garrison.
    pub fn raise_troops(&mut self, realm: RealmId, kind: &Kind, count: usize, at: ProvinceId) {
        let soldier = self.new_soldier(kind);
        let garrison = self[at].garrisons.entry(realm).or_default();
        garrison.extend(std::iter::repeat_n(soldier, count));
    }

    pub fn raise_commander(&mut self, realm: RealmId, kind: &Kind, at: Whereabouts) -> CommanderId {
        let id = self.next_commander;
        self.next_commander.0 += 1;
        let commander = Commander {
            name: self.personal_name(id, realm, kind),
            realm,
            body: Soldier {
                age: self.roll_start_age(kind, at),
                ..self.new_soldier(kind)
            },
            whereabouts: Whereabouts::Asleep,
            rank: Rank::Common,
            paths: self.rules[kind].unit.paths,
            gems: Paths::default(),
            items: Vec::new(),
            order: Order::Defend,
            is_sentry: false,
            script: Script::default(),
            is_hidden: false,
            kills: 0,
            insanity: 0,
            is_raving: false,
            squads: Vec::new(),
        };
        self.commanders.insert(id, commander);
        self.place(id, at);
        id
    }

    /// Puts a commander somewhere, with its squads.
    pub fn place(&mut self, id: CommanderId, to: Whereabouts) {
        if let Some(from) = self[id].province() {
            self[from].commanders.retain(|&other| other != id);
        }
        self[id].whereabouts = to;
        if let Whereabouts::In(province) = to {
            let present = &mut self[province].commanders;
            present.insert(present.partition_point(|&other| other < id), id);
        }
    }

    /// Takes a commander out of the game with all that it has. For a death, see [`Self::slay`].
    pub fn strike_off(&mut self, id: CommanderId) {
        self.place(id, Whereabouts::Dead);
        self.commanders.remove(&id);
    }

    /// Lists each province's commanders, which a save leaves out.
    pub fn call_roll(&mut self) {
        let everyone = self.commanders().map(|(id, one)| (id, one.whereabouts));
        for (id, whereabouts) in everyone.collect::<Vec<_>>() {
            self.place(id, whereabouts);
        }
    }

    /// A commander's talents, its items' included.
    pub fn talents(&self, id: CommanderId) -> Talents {
        let commander = &self[id];
        let items = commander.items.iter();
        let borne = items.filter_map(|item| self.rules.lore.item_talents.get(item));
        let own = self.rules[&commander.body.kind].talents.iter();
        own.chain(borne.flatten().copied()).collect()
    }
}
