//! What the fights and journeys that a ritual starts are worth.

use super::worth::{Appraiser, Enmity, PROVINCE, kind_might};
use crate::campaign::content::TravelParty;
use crate::campaign::rules::effects::{PendingAttack, UnitRef};
use crate::campaign::rules::{military, units};
use crate::campaign::state::{CommanderId, Host, HostFate, ProvinceId, Rank, Sight};

/// The might to reckon with in a province that cannot be seen, and the least in one that can.
const UNSEEN_DEFENDERS: i64 = 200;
const MIN_DEFENDERS: i64 = 40;

/// In percent.
fn chance_to_win(ours: i64, theirs: i64) -> i64 {
    let odds = (100 * ours / theirs.max(1)).min(1_000).pow(3);
    100 * odds / (odds + 100_i64.pow(3))
}

impl Appraiser<'_> {
    pub fn of_fight(&self, attack: &PendingAttack, enmity: Enmity) -> i64 {
        let (chance, gain) = match attack.victim {
            Some(victim) => self.ambush(attack, victim, enmity).unwrap_or_default(),
            None => self.invasion(attack, enmity),
        };
        let spoils = attack.aftermath.as_ref().map_or(0, |aftermath| {
            self.of_effects(&aftermath.won, &aftermath.context, enmity)
        });
        gain + spoils * chance / 100
    }

    fn host_might(&self, host: &Host) -> i64 {
        let leaders = host.leaders.iter().map(|kind| (kind, 1));
        let troops = host
            .troops
            .iter()
            .map(|(kind, count)| (kind, *count as i64));
        let each = leaders.chain(troops);
        each.map(|(kind, count)| count * kind_might(self.world, kind))
            .sum()
    }

    /// The host's chance to win, and the gain to expect.
    fn ambush(
        &self,
        attack: &PendingAttack,
        victim: UnitRef,
        enmity: Enmity,
    ) -> Option<(i64, i64)> {
        let (UnitRef::Commander(id) | UnitRef::Troop(id, ..)) = victim else {
            return None;
        };
        // A mage who is caught alone has little time for spells.
        let defence = kind_might(self.world, &self.world[id].body.kind)
            + i64::from(units::commander_might(self.world, id)) / 3;
        let chance = chance_to_win(self.host_might(&attack.host), defence);
        let loss = self.of_unit(UnitRef::Commander(id))? * chance / 100;
        Some((chance, self.to_us(self.world[id].realm, -loss, enmity)))
    }

    /// The host's chance to win, and the gain to expect.
    fn invasion(&self, attack: &PendingAttack, enmity: Enmity) -> (i64, i64) {
        let (planner, host, land) = (self.planner, &attack.host, &self.world[attack.at]);
        let stays = host.afterwards == HostFate::Stay;
        let is_ours_to_keep = stays && host.realm == planner.realm;
        // Its troops are of half the use, far from any army.
        let leaders = host.leaders.iter().map(|kind| self.of_newcomer(kind, true));
        let troops = host.troops.iter();
        let troops = troops.map(|(kind, count)| *count as i64 * self.of_newcomer(kind, false) / 2);
        let recruits = leaders.chain(troops).sum::<i64>() * i64::from(is_ours_to_keep);
        if planner.is_friend(land.owner) {
            return (0, recruits);
        }
        let might = self.host_might(host);
        let defence = match planner.view.sight(attack.at) {
            sight if sight < Sight::Bordering => UNSEEN_DEFENDERS,
            _ => MIN_DEFENDERS.max(planner.analysis.foes[attack.at].into()),
        };
        let chance = chance_to_win(might, defence);
        // The more that it is outnumbered, the less a beaten host takes with it.
        let in_defeat = (might / 4).min(might.pow(2) / defence / 2);
        let slain = (chance * defence * 3 / 4 + (100 - chance) * in_defeat) / 100;
        let land_lost = PROVINCE * i64::from(stays && land.fort.is_none()) * chance / 100;
        let harm = self.to_us(land.owner, -slain - land_lost / 2, enmity);
        let won = land_lost * i64::from(is_ours_to_keep) + recruits * chance / 200;
        (chance, harm + won)
    }

    /// A journey is made to turn the odds in a province that is too far to march to. A god stays put.
    pub fn of_journey(&self, caster: CommanderId, to: ProvinceId, party: TravelParty) -> i64 {
        let (view, analysis) = (&self.planner.view, &self.planner.analysis);
        let might = match party {
            TravelParty::Alone => units::commander_might(view, caster),
            TravelParty::WithTroops => units::party_might(view, caster),
        };
        let is_useful = view.actor(caster).is_some_and(|actor| {
            view[caster].rank != Rank::God
                && self.planner.is_home(to)
                && analysis.threat[actor.at] == 0
                && !analysis.is_safe(to, 0)
                && analysis.is_safe(to, might)
                && !military::reach(view, actor, false).contains(&to)
        });
        i64::from(is_useful) * (PROVINCE + i64::from(might)) / 2
    }
}
