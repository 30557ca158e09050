//! A god in the world: its disciples, its awakening, its bless and its prophet.

use super::{Awakening, Devotion, RECALL_PRAYERS};
use crate::battle::Trait;
use crate::battle::magic::Path;
use crate::campaign::*;

/// A prophet is a priest of at least this level.
pub(super) const PROPHET_LEVEL: u8 = 3;

impl Campaign {
    /// Gives a new realm its god, asleep or in the capital, and its first candles and scales.
    ///
    /// Every realm's team and design must be set beforehand.
    pub fn enthrone(&mut self, realm: RealmId) {
        let (god, master) = (self[realm].god.clone(), self.god_of(realm));
        let (Some(capital), Some(form)) = (self[realm].capital, self.form(realm)) else {
            return;
        };
        let numerals: &[&str] = if form.is_trinity {
            &[" I", " II", " III"]
        } else {
            &[""]
        };
        let whereabouts = match self[master].god.awakening {
            Awakening::Awake => Whereabouts::In(capital),
            _ => Whereabouts::Asleep,
        };
        for numeral in numerals {
            let id = self.raise_commander(realm, &god.form.as_str().into(), whereabouts);
            let body = &mut self[id];
            body.name = format!("{}{numeral}", god.name.trim());
            body.rank = Rank::God;
            god.paths
                .iter()
                .for_each(|(path, level)| body.paths[path] = level);
            self[realm].cult.bodies.push(id);
        }
        self[capital].scales = self[master].god.scales;
        self[capital].dominion = Some(Dominion {
            god: master,
            candles: ((self[master].god.dominion + 1) / 2).max(1),
        });
    }

    pub(super) fn form(&self, realm: RealmId) -> Option<&super::Form> {
        self.rules.lore.god_forms.get(&self[realm].god.form)
    }

    /// The realm whose god this one worships: itself, unless it has a disciple.
    pub fn god_of(&self, realm: RealmId) -> RealmId {
        if !self[realm].god.is_disciple {
            return realm;
        }
        let mut team = self.players().filter(|&one| self.are_friends(one, realm));
        team.find(|&one| !self[one].god.is_disciple)
            .unwrap_or(realm)
    }

    /// All the realms that share this one's god, itself included.
    pub(super) fn congregation(&self, realm: RealmId) -> impl Iterator<Item = RealmId> {
        let god = self.god_of(realm);
        self.players().filter(move |&one| self.god_of(one) == god)
    }

    /// The bodies of a realm's own god or disciple.
    pub(super) fn god_bodies(
        &self,
        realm: RealmId,
    ) -> impl Iterator<Item = (CommanderId, &Commander)> {
        let bodies = self[realm].cult.bodies.iter();
        bodies.filter_map(|&id| Some((id, self.commander(id)?)))
    }

    /// The blessings that the realm's sacred units get just now.
    pub fn bless_of(&self, realm: RealmId) -> Vec<String> {
        let master = self.god_of(realm);
        let is_incarnate = self.god_bodies(master).any(|(_, body)| {
            !matches!(body.whereabouts(), Whereabouts::Asleep | Whereabouts::Dead)
        });
        let works = |name: &&String| {
            let blessing = self.rules.roster.blessings.get(*name);
            blessing.is_some_and(|blessing| is_incarnate || !blessing.incarnate)
        };
        self[master]
            .god
            .bless
            .iter()
            .filter(works)
            .cloned()
            .collect()
    }

    /// What a commander's rank adds to its unit's traits.
    pub fn rank_traits(&self, id: CommanderId) -> &'static [Trait] {
        match self[id].rank {
            Rank::God | Rank::Prophet => &[Trait::Sacred, Trait::Divine],
            Rank::Common | Rank::Hero => &[],
        }
    }

    /// A realm's living prophet.
    pub fn prophet(&self, realm: RealmId) -> Option<CommanderId> {
        self[realm].cult.prophet.filter(|&id| {
            self.commander(id).is_some_and(|prophet| {
                prophet.realm == realm && prophet.whereabouts() != Whereabouts::Dead
            })
        })
    }

    /// Where a realm's god is, as a sentence for each of its bodies.
    pub fn god_status(&self, realm: RealmId) -> Vec<String> {
        let status = |(id, body): (CommanderId, &Commander)| {
            let state = match (body.whereabouts(), self.faith.returning.get(&id)) {
                (Whereabouts::In(province), _) => format!("is in {}", self[province].name),
                (Whereabouts::Banished(plane), _) => format!("is lost in {}", plane.name()),
                (Whereabouts::Asleep, _) => {
                    let (months, faces) = self.slumber(realm);
                    format!("wakes once the month is past {months} + an open d{faces}")
                }
                (Whereabouts::Dead, Some(due)) => {
                    format!("takes shape again in month {}", due.turn)
                }
                (Whereabouts::Dead, None) => format!(
                    "is dead: priests have offered {} of {RECALL_PRAYERS} prayers",
                    self[realm].cult.prayers
                ),
            };
            format!("{} {state}.", body.name)
        };
        self.god_bodies(realm).map(status).collect()
    }

    /// The months that a god sleeps, and the open die that is added to them.
    fn slumber(&self, realm: RealmId) -> (i32, i32) {
        let awakening = self[self.god_of(realm)].god.awakening;
        match (awakening, self[realm].god.is_disciple) {
            (Awakening::Imprisoned, false) => (27, 20),
            (Awakening::Imprisoned, true) => (13, 20),
            (_, false) => (9, 4),
            (_, true) => (4, 4),
        }
    }

    /// A realm's capital, while it has the buildings there.
    pub(in crate::campaign) fn held_capital(&self, realm: RealmId) -> Option<ProvinceId> {
        self[realm]
            .capital
            .filter(|&capital| self[capital].holder() == realm)
    }

    /// Where a god appears: in its capital, or else in its realm's most peopled province.
    pub(super) fn seat(&self, realm: RealmId) -> Option<ProvinceId> {
        self.held_capital(realm).or_else(|| {
            let held = self.province_ids().filter(|&id| self[id].holder() == realm);
            held.max_by_key(|&id| (!self[id].is_sea(), self[id].population))
        })
    }
}

/// Each month a sleeping god rolls anew, and wakes if the roll is below the month's number.
pub fn wake_gods(campaign: &mut Campaign) {
    for realm in campaign.worshippers() {
        let asleep = campaign.god_bodies(realm);
        let asleep = asleep.filter(|(_, body)| body.whereabouts() == Whereabouts::Asleep);
        let asleep: Vec<_> = asleep.map(|(id, _)| id).collect();
        if asleep.is_empty() {
            continue;
        }
        let (months, faces) = campaign.slumber(realm);
        let rolled = months.saturating_add(campaign.dice.open_die(faces));
        let is_time = i64::from(rolled) < i64::from(campaign.turn);
        let Some(seat) = campaign.seat(realm).filter(|_| is_time) else {
            continue;
        };
        for id in asleep {
            campaign.place(id, Whereabouts::In(seat));
        }
        let roll = Check::Amount {
            what: format!("Wakes on less than {}", campaign.turn),
            dice: format!("{months} + open d{faces}"),
            rolled,
        };
        let text = format!(
            "{} has woken in {}.",
            campaign[realm].god.name, campaign[seat].name
        );
        campaign.tell(
            realm,
            Report::new(Topic::Faith, text).at(seat).after([roll]),
        );
    }
}

pub fn name_prophets(campaign: &mut Campaign) {
    campaign.carry_out(Devotion::BecomeProphet.is_ordered(), |campaign, actor| {
        let prophet = &mut campaign[actor.id];
        prophet.order = Order::Defend;
        prophet.rank = Rank::Prophet;
        prophet.paths[Path::Holy] = prophet_level(prophet.paths[Path::Holy]);
        let (realm, name) = (prophet.realm, prophet.name.clone());
        campaign[realm].cult.prophet = Some(actor.id);
        let Realm { nation, god, .. } = &campaign[realm];
        let text = format!("{name} of {nation} is now the prophet of {}.", god.name);
        campaign.tell_everyone(&Report::new(Topic::Proclamation, text));
    });
}

/// The level of a priest, or of a layman, who becomes a prophet.
pub(super) fn prophet_level(holy: u8) -> u8 {
    holy.saturating_add(1).max(PROPHET_LEVEL)
}
