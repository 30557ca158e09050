//! Land and money: yields, recruitment, buildings, unrest, supply, research and gems.

mod blood;
mod building;
mod command;
mod defence;
mod forging;
mod forts;
mod gems;
mod gifts;
mod income;
mod mercenaries;
mod order;
mod peoples;
mod pledges;
mod population;
mod product;
mod recruitment;
mod recruits;
mod research;
mod search;
mod seasons;
mod sites;
mod supply;
mod treasury;
mod unrest;
mod upkeep;
mod workplace;
mod yields;

pub use blood::hunt_for_blood;
pub use building::{build, building_cost, fund_construction, months_to_build};
pub use command::RealmCommand;
pub use defence::{defence_cost, local_militia, lowest_defence};
pub use forging::{forge, forgeable, forging_cost};
pub use forts::{fort_thaw, fortification, raise_fort};
pub use gems::{empower, empowerment_cost, gem_income};
pub use gifts::{MAX_MESSAGE, deliver_gifts};
pub use income::{balance, collect_income, income, incomes, revenue};
pub use mercenaries::{Offer, bands_for_hire, hire_mercenaries};
pub use order::offered_orders;
pub use peoples::{raise_defenders, settle_people};
pub use pledges::{pledged_gems, pledges, pledges_against};
pub use population::{growth_rate, reanimate};
pub use recruitment::{recruit, recruitment_schedule, repeat_recruitment, sacred_limit};
pub use recruits::{Price, recruit_price, recruitable};
pub use research::{
    ResearchStep, do_research, research_cost, research_of, research_points, research_schedule,
};
pub use search::{reveal_sites, search_for_sites};
pub use seasons::pass_season;
pub use sites::{place_home_sites, scatter_sites};
pub use supply::{hunger, starve, supplies, supply_use};
pub use unrest::{next_unrest, patrol_strength, settle_unrest};
pub use upkeep::{pay_upkeep, upkeep, yearly_upkeep};
pub use yields::{commander_points, recruitment_points, resources};
