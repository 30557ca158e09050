//! When each lesson matters, and what it says.

use super::{Example, Tip};
use crate::campaign::rules::{military, units};
use crate::campaign::state::{
    Actor, EconomyOrder, Lesson, MilitaryOrder, Order, ProvinceId, ReligiousOrder,
};
use crate::client::campaign::board::context::{BoardContext, can_order};

/// A border province with less defence than this is worth a word.
const THIN_DEFENCE: i32 = 5;
const MANY_IDLE: usize = 5;
/// A realm of this many provinces has a front that is some way from its capital.
const WIDE_REALM: usize = 6;

const RESEARCH: Order = Order::Economy(EconomyOrder::Research);
const STORM: Order = Order::Military(MilitaryOrder::Storm);
const CLAIM: Order = Order::Religious(ReligiousOrder::ClaimThrone);
const PROPHESY: Order = Order::Religious(ReligiousOrder::BecomeProphet);

/// What makes a lesson matter now, if anything does.
pub fn example(board: &BoardContext, lesson: Lesson) -> Option<Example> {
    let (view, realm) = (board.view, board.realm);
    let actors = || board.ledger.commanders.iter().copied();
    // A mage is better left to its books.
    let is_researching = |actor: Actor| view[actor.id].order == RESEARCH;
    let commander = |fits: &dyn Fn(Actor) -> bool| {
        actors()
            .find(|&actor| !is_researching(actor) && fits(actor))
            .map(|actor| Example::Commander(actor.id))
    };
    let held = || view.province_ids().filter(|&id| view[id].holder() == realm);
    let province =
        |fits: &dyn Fn(ProvinceId) -> bool| held().find(|&id| fits(id)).map(Example::Province);
    let nobody_will = |order: &Order| actors().all(|actor| view[actor.id].order != *order);
    let able_to = |order: &Order| commander(&|actor| can_order(view, actor, order).is_ok());
    match lesson {
        Lesson::Storming => able_to(&STORM).filter(|_| nobody_will(&STORM)),
        Lesson::Besieging => actors()
            .find(|actor| view.is_besieging(actor.id) && military::wall(view, actor.at).total > 0)
            .map(|actor| Example::Province(actor.at)),
        Lesson::Besieged => province(&|id| view.is_besieged(id)),
        Lesson::TakingTroops => commander(&|actor| {
            let first = board.garrison(actor.at).first();
            first.is_some_and(|one| units::room_for(view, actor.id, &one.kind) > 0)
                && units::map_move(view, actor.id).total > 0
        }),
        Lesson::Thrones if !nobody_will(&CLAIM) => None,
        Lesson::Thrones => able_to(&CLAIM).or_else(|| {
            province(&|id| view[id].throne.is_some() && view.claimed_throne(id).is_none())
        }),
        Lesson::Prophet => able_to(&PROPHESY).filter(|_| nobody_will(&PROPHESY)),
        Lesson::ProvinceDefence if held().any(|id| view[id].recruitment.defence_bought > 0) => None,
        Lesson::ProvinceDefence => province(&|id| {
            let is_exposed = view[id]
                .neighbours()
                .any(|to| !view.are_friends(view[to].owner, realm));
            is_exposed && view[id].defence < THIN_DEFENCE && !view.is_besieged(id)
        }),
        Lesson::Rituals
            if actors().any(|actor| matches!(view[actor.id].order, Order::Ritual(_))) =>
        {
            None
        }
        Lesson::Rituals => board.ledger.first_caster().map(Example::Commander),
        Lesson::GroupOrders => board
            .idle()
            .nth(MANY_IDLE - 1)
            .map(|actor| Example::Commander(actor.id)),
        Lesson::RallyPoints => {
            let is_due = held().count() >= WIDE_REALM
                && held().all(|id| view[id].recruitment.rally.is_none());
            province(&|id| is_due && !view[id].recruitment.queue.is_empty())
        }
    }
}

/// A title and a few sentences.
pub fn words(board: &BoardContext, tip: Tip) -> (&'static str, String) {
    let view = board.view;
    let (who, at) = match tip.example {
        Example::Commander(id) => (view[id].name.as_str(), view[id].province()),
        Example::Province(id) => ("", Some(id)),
    };
    let place = at.map_or("", |at| &view[at].name);
    match tip.lesson {
        Lesson::Storming => ("The wall is breached", format!(
            "The fort of {place} will not fall by itself. Select your army there and choose Storm \
             the fort. Point at that order first, to see your chance."
        )),
        Lesson::Besieging => ("Laying siege", format!(
            "You hold the land of {place}, but not its fort. Keep an army there, and it wears the \
             wall down each month. When no wall is left, you can storm. March away, and the siege ends."
        )),
        Lesson::Besieged => ("Under siege", format!(
            "An enemy besieges {place}. Those inside mend the wall, and the enemy can storm once it \
             is down. Send an army to relieve them, and have them Sally out in the same month."
        )),
        Lesson::TakingTroops => ("Troops need a commander", format!(
            "Troops wait in the garrison of {place}, and cannot march alone. Select {who} and press \
             Take troops. Army… lets you choose which, and place them."
        )),
        Lesson::Thrones => ("Thrones win the war", format!(
            "The throne in {place} counts for nothing until it is claimed. Your god, your prophet or \
             a priest of level 3 must stand there and be given the order Claim the throne."
        )),
        Lesson::Prophet => ("Name a prophet", format!(
            "One commander, such as {who}, can be given the order Become prophet. It takes a month \
             and no gold. A prophet spreads your dominion, blesses sacred troops and can claim thrones."
        )),
        Lesson::ProvinceDefence => ("Province defence", format!(
            "Any raider could take {place}. Under Province, raise its defence: a militia that is paid \
             for once, and is whole again for every battle. The first levels are the cheapest."
        )),
        Lesson::Rituals => ("Your first ritual", format!(
            "{who} has the skill and the gems for a ritual. Rituals summon, find sites and strike from \
             afar. Each takes a mage's month in a laboratory."
        )),
        Lesson::GroupOrders => ("Many orders at once", 
            "All idle selects every commander who waits, and an order then goes to each who can take \
             it. In Lists you can tick any of them. One Undo takes it all back.".into()
        ),
        Lesson::RallyPoints => ("Rally points", format!(
            "Under Recruit, give {place} a rally point. Its new commanders will then lead its new \
             troops there, with no order from you."
        )),
    }
}
