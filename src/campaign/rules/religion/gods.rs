//! A god in the world: its disciples, its awakening, its bless and its prophet.

use super::recall::RECALL_PRAYERS;
use crate::battle::magic::Path;
use crate::campaign::content::Awakening;
use crate::campaign::event::{FaithEvent, News, Proclamation};
use crate::campaign::explain::{Check, GodPresence, GodStatus, RollLabel, Throw};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Campaign, Commander, CommanderId, Dominion, Order, ProvinceId, Rank, RealmId, ReligiousOrder,
    Whereabouts,
};

/// A prophet is a priest of at least this level.
pub(super) const PROPHET_LEVEL: u8 = 3;

/// Gives a new realm its god, asleep or in the capital, and its first candles and scales.
///
/// Every realm's team and design must be set beforehand.
pub fn place_god(campaign: &mut Campaign, realm: RealmId) {
    let (god, master) = (campaign[realm].god.clone(), campaign.god_of(realm));
    let (Some(capital), Some(form)) = (campaign[realm].capital, campaign.god_form(realm)) else {
        return;
    };
    let numerals: &[&str] = if form.is_trinity {
        &[" I", " II", " III"]
    } else {
        &[""]
    };
    let whereabouts = match campaign[master].god.awakening {
        Awakening::Awake => Whereabouts::In(capital),
        _ => Whereabouts::Asleep,
    };
    for numeral in numerals {
        let id = units::raise_commander(campaign, realm, &god.form.as_str().into(), whereabouts);
        let body = &mut campaign[id];
        body.name = format!("{}{numeral}", god.name.trim());
        body.rank = Rank::God;
        god.paths
            .iter()
            .for_each(|(path, level)| body.paths[path] = level);
        campaign[realm].cult.bodies.push(id);
    }
    campaign[capital].scales = campaign[master].god.scales;
    campaign[capital].dominion = Some(Dominion {
        god: master,
        candles: ((campaign[master].god.dominion + 1) / 2).max(1),
    });
}

/// The blessings that the realm's sacred units get just now.
pub fn bless_of(campaign: &Campaign, realm: RealmId) -> Vec<String> {
    let master = campaign.god_of(realm);
    let is_incarnate = campaign
        .god_bodies(master)
        .any(|(_, body)| !matches!(body.whereabouts(), Whereabouts::Asleep | Whereabouts::Dead));
    let applies = |name: &&String| {
        let blessing = campaign.rules.roster.blessings.get(*name);
        blessing.is_some_and(|blessing| is_incarnate || !blessing.incarnate)
    };
    campaign[master]
        .god
        .bless
        .iter()
        .filter(applies)
        .cloned()
        .collect()
}

/// Where a realm's god is, as a sentence for each of its bodies.
pub fn god_status(campaign: &Campaign, realm: RealmId) -> Vec<GodStatus> {
    let status = |(id, body): (CommanderId, &Commander)| {
        let presence = match (body.whereabouts(), campaign.religion.returning.get(&id)) {
            (Whereabouts::In(province), _) => GodPresence::In {
                province: campaign[province].name.clone(),
            },
            (Whereabouts::Banished(plane), _) => GodPresence::Lost(plane),
            (Whereabouts::Asleep, _) => {
                let (months, faces) = sleep_time(campaign, realm);
                GodPresence::Asleep { months, faces }
            }
            (Whereabouts::Dead, Some(due)) => GodPresence::Reforming { turn: due.turn },
            (Whereabouts::Dead, None) => GodPresence::Dead {
                prayers: campaign[realm].cult.prayers,
                needed: RECALL_PRAYERS,
            },
        };
        GodStatus {
            name: body.name.clone(),
            presence,
        }
    };
    campaign.god_bodies(realm).map(status).collect()
}

/// The months that a god sleeps, and the open die that is added to them.
fn sleep_time(campaign: &Campaign, realm: RealmId) -> (i32, i32) {
    let awakening = campaign[campaign.god_of(realm)].god.awakening;
    match (awakening, campaign[realm].god.is_disciple) {
        (Awakening::Imprisoned, false) => (27, 20),
        (Awakening::Imprisoned, true) => (13, 20),
        (_, false) => (9, 4),
        (_, true) => (4, 4),
    }
}

/// Where a god appears: in its capital, or else in its realm's most peopled province.
pub(super) fn arrival_province(campaign: &Campaign, realm: RealmId) -> Option<ProvinceId> {
    campaign.held_capital(realm).or_else(|| {
        let held = campaign
            .province_ids()
            .filter(|&id| campaign[id].holder() == realm);
        held.max_by_key(|&id| (!campaign[id].is_sea(), campaign[id].population))
    })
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
        let (months, faces) = sleep_time(campaign, realm);
        let rolled = months.saturating_add(campaign.dice.open_die(faces));
        let is_time = i64::from(rolled) < i64::from(campaign.turn);
        let Some(seat) = arrival_province(campaign, realm).filter(|_| is_time) else {
            continue;
        };
        for id in asleep {
            campaign.place(id, Whereabouts::In(seat));
        }
        let roll = Check::Amount {
            what: RollLabel::Waking {
                turn: campaign.turn,
            },
            dice: Throw::OpenDiePlus(faces, months),
            rolled,
        };
        let event = FaithEvent::GodWoke {
            realm,
            province: seat,
        };
        reports::tell(campaign, realm, News::of(event).at(seat).after([roll]));
    }
}

pub fn name_prophets(campaign: &mut Campaign) {
    let is_chosen = |order: &ReligiousOrder| *order == ReligiousOrder::BecomeProphet;
    orders::carry_out(campaign, is_chosen, |campaign, actor| {
        let prophet = &mut campaign[actor.id];
        prophet.order = Order::Defend;
        prophet.rank = Rank::Prophet;
        prophet.paths[Path::Holy] = prophet_level(prophet.paths[Path::Holy]);
        let realm = prophet.realm;
        campaign[realm].cult.prophet = Some(actor.id);

        let event = Proclamation::ProphetNamed {
            commander: actor.id,
            realm,
        };
        reports::tell_everyone(campaign, &News::of(event));
    });
}

/// The level of a priest, or of a layman, who becomes a prophet.
pub(super) fn prophet_level(holy: u8) -> u8 {
    holy.saturating_add(1).max(PROPHET_LEVEL)
}
