//! The campaign's rules, through real turns. Expected values come from the rules.

mod ai;
mod believers;
mod data;
mod diplomacy;
mod economy;
mod fog;
mod formations;
mod help;
mod lifecycle;
mod magic;
mod maps;
mod military;
mod months;
mod rallying;
mod religion;
mod rulers;
mod saves;
mod start;
mod world;

use std::sync::{Arc, LazyLock};

use crate::campaign::command::{self, Command};
use crate::campaign::content::*;
use crate::campaign::rules::units;
use crate::campaign::state::*;
use crate::campaign::turn;

pub const RED: RealmId = RealmId(1);
pub const BLUE: RealmId = RealmId(2);

pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Arc::new(Rules::built_in().unwrap()));

/// What a province's owner gets from it.
pub fn income_of(campaign: &Campaign, province: ProvinceId) -> i32 {
    super::rules::economy::incomes(campaign)[usize::from(province.0)].total
}

/// A row of bare plains of 10,000 people. Aldmark (red) owns the first half and Sarkesh (blue) the rest.
pub fn plains(length: u16, seed: u64) -> Campaign {
    let province =
        |number: u16| Province::new(format!("Plain {number}"), (i32::from(number) * 100, 0));
    let mut provinces: Vec<_> = (0..length).map(province).collect();
    for (number, province) in (0..length).zip(&mut provinces) {
        let beside = [number.checked_sub(1), Some(number + 1)]
            .into_iter()
            .flatten();
        let border = |to| Border {
            to: ProvinceId(to),
            crossing: Crossing::Open,
        };
        province.borders = beside.filter(|&to| to < length).map(border).collect();
        province.owner = if number < length / 2 { RED } else { BLUE };
        (province.population, province.resources) = (10_000, 40);
    }
    let realm = |(nation, team, capital): (&str, u8, u16)| Realm {
        nation: nation.into(),
        ruler: Ruler::Human(nation.into()),
        team: Team(team),
        capital: Some(ProvinceId(capital)),
        gold: 1_000,
        ..Realm::default()
    };
    let players = [("Aldmark", 1, 0), ("Sarkesh", 2, length - 1)].map(realm);
    Campaign::new(
        "Plains".into(),
        RULES.clone(),
        provinces,
        players.into(),
        seed,
    )
}

impl Campaign {
    /// For sums that should not move when the nations are balanced again.
    pub fn drop_traditions(&mut self) {
        Arc::make_mut(&mut self.rules).data.traditions.clear();
    }

    /// A commander with a squad of each listed kind.
    pub fn army(
        &mut self,
        realm: RealmId,
        at: u16,
        leader: &str,
        troops: &[(&str, usize)],
    ) -> CommanderId {
        let id =
            units::raise_commander(self, realm, &leader.into(), Whereabouts::In(ProvinceId(at)));
        for &(kind, count) in troops {
            let soldiers = vec![self.new_soldier(&kind.into()); count];
            self[id].squads.push(Squad {
                soldiers,
                ..Squad::default()
            });
        }
        id
    }

    /// The whole of a ruler's view, with its reports and records. Every screen is made from that.
    pub fn all_shown_to(&self, viewer: RealmId) -> String {
        let mut view = Campaign::clone(&super::fog::seen_by(self, viewer));
        let sights: Vec<_> = view.province_ids().map(|id| view.sight(id)).collect();
        view.rules = Arc::new(Rules::new(Default::default(), Default::default()));
        format!("{sights:?} {}", crate::files::ron_line(&view).unwrap())
    }

    #[track_caller]
    pub fn give(&mut self, id: CommanderId, order: Order) {
        command::apply(self, self[id].realm, &Command::Order(id, order)).unwrap();
    }
}

#[test]
fn a_month_ends_with_orders_open_again() {
    let mut campaign = plains(4, 1);
    command::apply(&mut campaign, RED, &Command::EndTurn).unwrap();
    assert!(command::apply(&mut campaign, RED, &Command::EndTurn).is_err());
    turn::resolve(&mut campaign);
    assert_eq!((campaign.turn, campaign.stage), (2, Stage::Orders));
    assert!(!campaign[RED].is_ready);
}
