//! Unrest, how it fades, and the patrols that put it down.

use crate::battle::{Profile, Stat};
use crate::campaign::war::Manoeuvre;
use crate::campaign::{
    Campaign, CommanderId, Knack, Order, ProvinceId, Report, Sum, Talents, Topic, Way,
};

const MOST_UNREST: i32 = 500;
const FLYING_SPEED: i32 = 30;
/// People who die for each point of unrest that a patrol removes.
const HANGED: i32 = 10;

impl Campaign {
    /// Calms the province, if `amount` is negative.
    pub fn add_unrest(&mut self, province: ProvinceId, amount: i32) {
        let unrest = &mut self[province].unrest;
        *unrest = unrest.saturating_add(amount).clamp(0, MOST_UNREST);
    }

    /// Next month's unrest, if no hunt, raid or mishap adds to it.
    pub fn next_unrest(&self, province: ProvinceId) -> Sum {
        let faded = self
            .faded_unrest(province)
            .plus("Tyranny, at least", self.tyranny(province) / 10);
        let quelled = self.quelled(province, faded.total);
        faded.plus("Patrols", -quelled)
    }

    /// That of the owner's and its allies' patrols. Province defence is not in it.
    pub fn patrol_strength(&self, province: ProvinceId) -> Sum {
        let land = &self[province];
        let patrols = land.commanders().iter().filter(|&&id| {
            self[id].order == Order::Manoeuvre(Manoeuvre::Patrol)
                && self.are_friends(self[id].realm, land.owner)
        });
        patrols.fold(Sum::default(), |sum, &id| {
            sum.plus(self[id].name.clone(), self.patrol_of(id))
        })
    }

    /// What a commander and its troops would add to a patrol.
    pub fn patrol_of(&self, id: CommanderId) -> i32 {
        let keenness = |profile: &Profile, talents: &Talents| {
            let speed = if profile.flies {
                FLYING_SPEED
            } else {
                profile.stat(Stat::Speed)
            };
            (profile.stat(Stat::Precision) + speed) / 20 + talents.of(Knack::PatrolBonus)
        };
        let troops = self[id].troops();
        let troops = troops.map(|one| keenness(&self.profile(one), &self.rules[&one.kind].talents));
        let own = keenness(&self.commander_profile(id), &self.talents(id));
        (own + troops.sum::<i32>()).max(0)
    }

    fn faded_unrest(&self, province: ProvinceId) -> Sum {
        let land = &self[province];
        let candles = self.candles_for(province, land.owner);
        let order = self.scales(province).order;
        let (dominion, divisor) = match candles {
            0.. => ("Friendly dominion", 10 - order),
            _ => ("Hostile dominion", 10 + order.abs()),
        };
        let sum = Sum::of("Unrest now", land.unrest);
        let sum = self
            .plus_sites(sum, province, |site| site.unrest)
            .plus("Province defence", -(land.defence / 10))
            .plus(dominion, -candles.signum() * ((candles.abs() + 1) / 2));
        let fading = sum.total.max(0) / divisor.max(1);
        let sum = sum.plus(format!("One part in {divisor} fades"), -fading);
        let bounded = sum.total.clamp(0, MOST_UNREST);
        sum.becomes(if bounded == 0 { "At least" } else { "At most" }, bounded)
    }

    /// In tenths of a point of unrest.
    fn tyranny(&self, province: ProvinceId) -> i32 {
        self[province].dominion.map_or(0, |dominion| {
            dominion.candles * self.traditions(dominion.god).of(Way::Tyranny)
        })
    }

    fn quelled(&self, province: ProvinceId, unrest: i32) -> i32 {
        match unrest {
            0 => 0,
            _ => unrest.min(self.patrol_strength(province).total),
        }
    }
}

pub fn settle_unrest(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        campaign[province].unrest = campaign.faded_unrest(province).total;
        oppress(campaign, province);
        patrol(campaign, province);
    }
}

fn oppress(campaign: &mut Campaign, province: ProvinceId) {
    let tenths = campaign.tyranny(province);
    if tenths > 0 {
        let unrest = (campaign.dice.range(0..=9) + tenths) / 10;
        campaign.add_unrest(province, unrest);
    }
}

fn patrol(campaign: &mut Campaign, province: ProvinceId) {
    let quelled = campaign.quelled(province, campaign[province].unrest);
    if quelled > 0 {
        campaign.add_unrest(province, -quelled);
        let dead = campaign.kill_people(province, quelled * HANGED, None);
        let land = &campaign[province];
        let text = format!(
            "Patrols in {} lowered unrest by {quelled}, to {}, and {dead} people died for it.",
            land.name, land.unrest
        );
        campaign.tell(land.owner, Report::new(Topic::Realm, text).at(province));
    }
}
