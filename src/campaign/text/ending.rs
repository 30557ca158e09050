//! How the war was won and lost, in words.

use super::game::engagement_place;
use super::treaties::treaty_noun;
use crate::campaign::state::{
    Betrayal, Campaign, FightRecord, Milestone, MilestoneKind, ProvinceId, RealmId,
};
use crate::text::{counted, listed};

/// How one realm fared in the whole war.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Career {
    pub realm: RealmId,
    /// At the end.
    pub provinces: i32,
    /// The most provinces that it had, and the first turn on which it did.
    pub peak: (i32, u32),
    pub largest_since: Option<u32>,
    /// The rival that took provinces from it most often, and how often.
    pub worst_enemy: Option<(RealmId, u32)>,
    /// The last that it suffered.
    pub betrayal: Option<Betrayal>,
}

/// For the month that has just ended.
pub fn capital_taken(campaign: &Campaign, capital: ProvinceId, loser: RealmId) -> Milestone {
    let taker = campaign[capital].holder();
    Milestone {
        turn: campaign.turn - 1,
        kind: MilestoneKind::Capital,
        realm: taker,
        text: format!(
            "{} has taken {}, the capital of {}.",
            campaign[taker].nation, campaign[capital].name, campaign[loser].nation
        ),
        province: Some(capital),
    }
}

/// For the month that has just ended.
pub fn great_battle(campaign: &Campaign, record: &FightRecord) -> Milestone {
    let [victors, beaten] = [record.winner, record.winner.enemy()].map(|it| record.side_losses(it));
    Milestone {
        turn: campaign.turn - 1,
        kind: MilestoneKind::Battle,
        realm: victors.realms.first().copied().unwrap_or_default(),
        text: format!(
            "The bloodiest fight of the war: {} beat {} {}, and {} of {} died.",
            victors.name,
            beaten.name,
            engagement_place(campaign, record.engagement, record.province),
            victors.dead() + beaten.dead(),
            victors.started() + beaten.started()
        ),
        province: Some(record.province).filter(|_| record.engagement.is_on_the_map()),
    }
}

/// A few sentences on how a realm won, lost or has lasted.
pub fn career_story(campaign: &Campaign, career: &Career) -> String {
    let (realm, (peak, peak_turn)) = (career.realm, career.peak);
    let nation = |realm: RealmId| &campaign[realm].nation;
    let has_won = (campaign.religion.winner).is_some_and(|it| campaign.are_friends(it, realm));
    let mut story = vec![outcome(campaign, realm, has_won)];
    let land = counted(career.provinces, "province");
    story.push(match career.largest_since {
        Some(turn) => format!("It was the largest realm from turn {turn}, and ended with {land}."),
        None if peak > career.provinces => format!(
            "It was greatest on turn {peak_turn}, with {}.",
            counted(peak, "province")
        ),
        None => format!("It ended at its greatest, with {land}."),
    });
    if let Some((enemy, lost)) = career.worst_enemy.filter(|_| !has_won) {
        let lost = counted(lost, "province");
        story.push(format!(
            "Its worst enemy was {}, who took {lost} from it.",
            nation(enemy)
        ));
    }
    if let Some(Betrayal { by, kind, turn, .. }) = career.betrayal {
        let treaty = treaty_noun(kind);
        story.push(format!(
            "{} broke a {treaty} with it on turn {turn}.",
            nation(by)
        ));
    }
    story.join(" ")
}

fn outcome(campaign: &Campaign, realm: RealmId, has_won: bool) -> String {
    if let Some(turn) = campaign[realm].fell {
        let mut milestones = campaign.chronicle.milestones.iter();
        return match milestones.rfind(|it| (it.kind, it.realm) == (MilestoneKind::Fall, realm)) {
            Some(fall) => format!("Turn {turn}: {}", fall.text),
            None => format!("It fell on turn {turn}."),
        };
    }
    let thrones: Vec<_> = campaign.thrones_of(realm).collect();
    let held: i32 = thrones.iter().map(|(_, throne)| throne.level).sum();
    let names = listed(thrones.iter().map(|(name, _)| format!("the {name}")));
    let has_rivals = campaign.speakers().any(|it| campaign.is_rival(it, realm));
    match campaign.religion.thrones_to_win {
        _ if has_won && !has_rivals => "It won by outlasting every rival.".into(),
        needed if has_won => {
            format!("It won by claiming {names}: {held} levels, where {needed} were needed.")
        }
        0 => "It was still standing.".into(),
        _ if held == 0 => "It was still standing, but had no throne.".into(),
        needed => format!("It had claimed {names}: {held} of the {needed} levels that win."),
    }
}
