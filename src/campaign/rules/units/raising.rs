//! New commanders, and their personal names.

use super::age::roll_start_age;
use crate::battle::magic::Paths;
use crate::campaign::content::{TalentKind, UnitName};
use crate::campaign::state::{
    Campaign, Commander, CommanderId, Order, Rank, RealmId, Script, Soldier, Stage, Whereabouts,
};

/// A name for a new commander. It follows from the id, so that every pair of first name and
/// byname comes up before any comes twice. A nation with no names borrows the independents'.
fn personal_name(campaign: &Campaign, id: CommanderId, realm: RealmId, kind: &UnitName) -> String {
    let of = |realm: RealmId| campaign.rules.data.names.get(&campaign[realm].nation);
    let is_woman = campaign.rules[kind].talents.has(TalentKind::Female);
    let named = || {
        let names = of(realm).or_else(|| of(RealmId::INDEPENDENTS))?;
        let first_names = if is_woman { &names.women } else { &names.men };
        let number = id.0 as usize;
        let place = number.checked_rem(first_names.len())?;
        let round = number / first_names.len();
        Some(match (place + round).checked_rem(names.bynames.len()) {
            Some(byname) => format!("{} {}", first_names[place], names.bynames[byname]),
            None => first_names[place].clone(),
        })
    };
    named().unwrap_or_else(|| kind.to_string())
}

pub fn raise_commander(
    campaign: &mut Campaign,
    realm: RealmId,
    kind: &UnitName,
    at: Whereabouts,
) -> CommanderId {
    let id = campaign.next_commander;
    campaign.next_commander.0 += 1;
    let commander = Commander {
        name: personal_name(campaign, id, realm, kind),
        realm,
        body: Soldier {
            age: roll_start_age(campaign, kind, at),
            ..campaign.new_soldier(kind)
        },
        whereabouts: Whereabouts::Asleep,
        rank: Rank::Common,
        paths: campaign.rules[kind].unit.paths,
        gems: Paths::default(),
        items: Vec::new(),
        order: Order::Defend,
        is_sentry: false,
        is_new: campaign.stage != Stage::Orders,
        script: Script::default(),
        is_hidden: false,
        kills: 0,
        insanity: 0,
        is_raving: false,
        squads: Vec::new(),
    };
    campaign.commanders.insert(id, commander);
    campaign.place(id, at);
    id
}
