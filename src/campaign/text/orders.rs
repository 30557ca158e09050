//! The names of orders.

use crate::campaign::state::{
    Campaign, Casting, EconomyOrder, Intrigue, MilitaryOrder, Order, ProvinceId, ReligiousOrder,
};
use crate::text::Label;

/// A few words for a list: "Move to Ashfell".
pub fn order_name(campaign: &Campaign, order: &Order) -> String {
    match order {
        Order::Defend => "Defend".into(),
        Order::Military(order) => military(campaign, order),
        Order::Intrigue(order) => intrigue(order),
        Order::Economy(order) => economy(order),
        Order::Religious(order) => religious(order),
        Order::Ritual(casting) => ritual(campaign, casting),
    }
}

fn military(campaign: &Campaign, order: &MilitaryOrder) -> String {
    let name = |id: Option<&ProvinceId>| {
        let province = id.and_then(|id| campaign.provinces.get(usize::from(id.0)));
        province.map_or("nowhere", |province| &province.name)
    };
    match order {
        MilitaryOrder::Move(route) => format!("Move to {}", name(route.last())),
        MilitaryOrder::Sneak(route) => format!("Sneak to {}", name(route.last())),
        MilitaryOrder::Raid(target) => format!("Raid {}", name(Some(target))),
        MilitaryOrder::Hide => "Hide".into(),
        MilitaryOrder::Attack => "Attack this province".into(),
        MilitaryOrder::Patrol => "Patrol".into(),
        MilitaryOrder::Storm => "Storm the fort".into(),
        MilitaryOrder::Sally => "Sally out".into(),
        MilitaryOrder::Pillage => "Pillage".into(),
        MilitaryOrder::EnterArena => "Enter the arena".into(),
    }
}

fn intrigue(order: &Intrigue) -> String {
    let label = match order {
        Intrigue::Assassinate => "Assassinate",
        Intrigue::Seduce => "Seduce",
        Intrigue::Corrupt => "Corrupt",
        Intrigue::Lure => "Lure",
        Intrigue::Infiltrate => "Infiltrate the capital",
        Intrigue::CauseUnrest => "Cause unrest",
    };
    label.into()
}

fn economy(order: &EconomyOrder) -> String {
    match order {
        EconomyOrder::Research => "Research".into(),
        EconomyOrder::Search => "Search for sites".into(),
        EconomyOrder::Forge(item) => format!("Forge {item}"),
        EconomyOrder::Empower(path) => format!("Empower in {path}"),
        EconomyOrder::BloodHunt => "Hunt for blood slaves".into(),
        EconomyOrder::Reanimate => "Reanimate corpses".into(),
        EconomyOrder::Build(building) => format!("Build {}", building.noun()),
        EconomyOrder::Demolish(building) => format!("Demolish {}", building.noun()),
    }
}

fn religious(order: &ReligiousOrder) -> String {
    match order {
        ReligiousOrder::Preach => "Preach".into(),
        ReligiousOrder::ClaimThrone => "Claim the throne".into(),
        ReligiousOrder::BecomeProphet => "Become prophet".into(),
        ReligiousOrder::RecallGod => "Call the god back".into(),
        ReligiousOrder::SpreadPlague => "Spread plague".into(),
        ReligiousOrder::Rave(raving) => raving.label(),
    }
}

fn ritual(campaign: &Campaign, casting: &Casting) -> String {
    let target = casting
        .target
        .and_then(|id| campaign.provinces.get(usize::from(id.0)));
    let aim = target
        .map(|target| &target.name)
        .or(casting.against.as_ref());
    let aim = aim.map(|aim| format!(" at {aim}")).unwrap_or_default();
    let monthly = if casting.repeats { ", monthly" } else { "" };
    format!("Cast {}{aim}{monthly}", casting.ritual)
}
