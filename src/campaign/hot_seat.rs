//! The people at the screen: whose turn it is, and how they have agreed to settle their fights.

use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::state::{
    Campaign, Departure, FightPreference, RealmId, Ruler, SideLosses, Stage,
};

/// One human's answer, when asked how a fight is to be settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vote {
    Battle,
    Dice,
    Duel,
}

impl Vote {
    /// Anything but a battle needs every vote.
    pub fn count(votes: &[Self]) -> Self {
        let shared = |first: &Self| votes.iter().all(|vote| vote == first);
        votes
            .first()
            .copied()
            .filter(shared)
            .unwrap_or(Self::Battle)
    }
}

/// Has a human's vote stand for the rest of the month. A duel must be agreed each time.
pub fn repeat_vote(campaign: &mut Campaign, realm: RealmId, vote: Vote) {
    let wish = match vote {
        Vote::Battle => FightPreference::Battles,
        Vote::Dice => FightPreference::Dice,
        Vote::Duel => return,
    };
    campaign.military.month_preferences.insert(realm, wish);
}

/// The next human who has a turn to take. One who has just fallen is owed the news.
pub fn next_human(campaign: &Campaign) -> Option<RealmId> {
    let is_open = campaign.stage == Stage::Orders && campaign.religion.winner.is_none();
    campaign.players().filter(|_| is_open).find(|&realm| {
        let is_in_game = campaign[realm]
            .fell
            .is_none_or(|turn| turn + 1 >= campaign.turn);
        campaign.is_human(realm) && is_in_game && !campaign[realm].is_ready
    })
}

/// Whether the month is under way, or has every living human's orders and can begin.
pub fn can_advance(campaign: &Campaign) -> bool {
    let is_open = campaign.religion.winner.is_none() && humans(campaign).next().is_some();
    campaign.stage != Stage::Orders || (is_open && next_human(campaign).is_none())
}

pub fn hand_to_human(campaign: &mut Campaign, realm: RealmId) {
    campaign[realm].ruler = Ruler::Human(format!("Player {}", realm.0));
    campaign[realm].is_ready = false;
}

/// The humans who are still in the game.
pub fn humans(campaign: &Campaign) -> impl Iterator<Item = RealmId> {
    (campaign.players()).filter(|&realm| campaign.is_human(realm) && campaign[realm].fell.is_none())
}

/// The humans on these sides of a fight.
pub fn humans_among<'a>(
    campaign: &Campaign,
    sides: impl IntoIterator<Item = &'a SideLosses>,
) -> Vec<RealmId> {
    let realms = sides
        .into_iter()
        .flat_map(|side_losses| &side_losses.realms)
        .copied();
    realms.filter(|&realm| campaign.is_human(realm)).collect()
}

/// Whether some human is neither one of these nor an ally, and must not learn of their fight.
pub fn has_bystander(campaign: &Campaign, fighting: &[RealmId]) -> bool {
    (humans(campaign)).any(|other| !fighting.iter().any(|&one| campaign.are_friends(one, other)))
}

/// How the next fight is settled, or `None` if its players are to be asked, or have begun a duel.
pub fn agreed_method(campaign: &Campaign) -> Option<SettleMethod> {
    let fight = campaign
        .next_fight()
        .filter(|fight| fight.is_open_to_choice());
    let Some((fight, sides)) =
        fight.and_then(|fight| Some((fight, fights::next_fight_sides(campaign)?)))
    else {
        return Some(SettleMethod::Battle);
    };
    let humans = humans_among(campaign, &sides);
    let wish = |realm: &RealmId| {
        // One who has conceded has left the table.
        if campaign.diplomacy.departures.get(realm) == Some(&Departure::Concession) {
            return FightPreference::Battles;
        }
        let for_the_month = campaign.military.month_preferences.get(realm);
        for_the_month.map_or_else(|| campaign.fight_preference(*realm), |&wish| wish)
    };
    let wishes: Vec<_> = humans.iter().map(wish).collect();
    let all_want = |fight_preference| wishes.iter().all(|&wish| wish == fight_preference);
    let has_independents =
        (sides.iter()).any(|side_losses| side_losses.realms.contains(&RealmId::INDEPENDENTS));
    let is_asked = if has_bystander(campaign, &humans) {
        // A month that stops tells the others that somebody has a fight.
        all_want(FightPreference::AlwaysAsk)
    } else {
        let is_wanted = !has_independents || wishes.contains(&FightPreference::AlwaysAsk);
        is_wanted && !wishes.contains(&FightPreference::Battles)
    };
    match () {
        () if humans.is_empty() => Some(SettleMethod::Battle),
        () if fight.duel.is_some() => None,
        () if all_want(FightPreference::Dice) => Some(SettleMethod::Dice),
        () if is_asked => None,
        () => Some(SettleMethod::Battle),
    }
}
