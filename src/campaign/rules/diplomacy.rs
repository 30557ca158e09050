//! Offering, signing and ending truces and pacts, and leaving the war.
//!
//! What a treaty forbids is checked by each order's own rules, through `Campaign::is_barred`.

use crate::campaign::event::{DiplomacyEvent, News};
use crate::campaign::refusal::{DiplomacyRefusal, Refusal};
use crate::campaign::rules::reports;
use crate::campaign::state::{
    Betrayal, Campaign, Deed, Departure, Difficulty, Envoy, Errand, NOTICE_MONTHS, Offer, RealmId,
    Ruler, TRUCE_MONTHS, Treaty, TreatyKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiplomacyCommand {
    /// In place of any envoy already sent to that team this month.
    Send(RealmId, Errand),
    Recall(RealmId),
    Leave(Departure),
}

impl DiplomacyCommand {
    pub fn apply(self, campaign: &mut Campaign, realm: RealmId) -> Result<(), Refusal> {
        match self {
            Self::Send(to, errand) => {
                check_errand(campaign, realm, to, errand)?;
                recall(campaign, realm, to);
                let envoy = Envoy {
                    from: realm,
                    to,
                    errand,
                };
                campaign.diplomacy.envoys.push(envoy);
            }
            Self::Recall(to) => {
                let is_sent =
                    campaign.players().any(|one| one == to) && campaign.errand(realm, to).is_some();
                Refusal::unless(is_sent, DiplomacyRefusal::NoEnvoy)?;
                recall(campaign, realm, to);
            }
            Self::Leave(departure) => {
                let rules = campaign.is_human(realm) && campaign[realm].fell.is_none();
                Refusal::unless(rules, DiplomacyRefusal::CannotLeave)?;
                campaign.diplomacy.departures.insert(realm, departure);
                match departure {
                    Departure::Concession => campaign[realm].is_ready = true,
                    Departure::HandOver => {
                        campaign[realm].ruler = Ruler::Computer(Difficulty::Normal)
                    }
                }
            }
        }
        Ok(())
    }
}

fn recall(campaign: &mut Campaign, from: RealmId, to: RealmId) {
    let mut envoys = std::mem::take(&mut campaign.diplomacy.envoys);
    envoys.retain(|envoy| envoy.from != from || !campaign.are_friends(envoy.to, to));
    campaign.diplomacy.envoys = envoys;
}

/// Whether an envoy can be sent. It reads only what both realms know.
pub fn check_errand(
    campaign: &Campaign,
    from: RealmId,
    to: RealmId,
    errand: Errand,
) -> Result<(), Refusal> {
    let is_rival = campaign.players().any(|one| one == to)
        && campaign.is_rival(to, from)
        && campaign.speaker(to).is_some();
    Refusal::unless(is_rival, DiplomacyRefusal::NoSuchRival)?;
    let speaker = campaign
        .speaker(from)
        .ok_or(DiplomacyRefusal::CannotLeave)?;
    if speaker != from {
        return Err(DiplomacyRefusal::NotSpeaker(campaign[speaker].nation.clone()).into());
    }
    let treaty = campaign.treaty(from, to);
    let has_open_pact = treaty.is_some_and(|treaty| treaty.until.is_none());
    let can_sign = || {
        Refusal::unless(!has_open_pact, DiplomacyRefusal::PactStands)?;
        Refusal::unless(!are_in_siege(campaign, from, to), DiplomacyRefusal::Siege)
    };
    match errand {
        Errand::Offer(_) => can_sign(),
        Errand::Accept => {
            let is_offered = campaign.offer(to, from).is_some();
            Refusal::unless(is_offered, DiplomacyRefusal::NoOffer).and_then(|()| can_sign())
        }
        Errand::GiveNotice => Refusal::unless(has_open_pact, DiplomacyRefusal::NoOpenPact),
        Errand::Break => Refusal::unless(treaty.is_some(), DiplomacyRefusal::NoTreaty),
    }
}

fn are_in_siege(campaign: &Campaign, one: RealmId, other: RealmId) -> bool {
    let mut provinces = campaign.provinces.iter();
    provinces.any(|land| campaign.is_between([land.owner, land.holder()], one, other))
}

/// The month's envoys arrive, before any army moves.
pub fn receive_envoys(campaign: &mut Campaign) {
    let mut envoys = std::mem::take(&mut campaign.diplomacy.envoys);
    let mut unanswered = std::mem::take(&mut campaign.diplomacy.offers);
    // Breaks come first, and nothing else passes between those two in that month.
    let breaks: Vec<_> = (envoys.extract_if(.., |it| it.errand == Errand::Break)).collect();
    let betrayals = breaks.iter().filter_map(|envoy| {
        Some(Betrayal {
            by: envoy.from,
            against: envoy.to,
            kind: campaign.treaty(envoy.from, envoy.to)?.kind,
            turn: campaign.turn,
        })
    });
    for betrayal in betrayals.collect::<Vec<_>>() {
        envoys.retain(|it| !campaign.is_between([it.from, it.to], betrayal.by, betrayal.against));
        betray(campaign, betrayal);
    }
    for Envoy { from, to, errand } in envoys {
        match errand {
            Errand::Offer(kind) => make_offer(campaign, Offer { from, to, kind }),
            Errand::Accept => {
                if let Some(offer) = take_offer(campaign, &mut unanswered, to, from) {
                    sign(campaign, offer);
                    // Offers that crossed make one treaty.
                    unanswered.retain(|it| !campaign.is_between([it.from, it.to], from, to));
                }
            }
            Errand::GiveNotice => give_notice(campaign, from, to),
            Errand::Break => {}
        }
    }
    for offer in unanswered {
        let news = News::of(DiplomacyEvent::Declined(offer));
        reports::tell(campaign, offer.from, news);
    }
    for offer in campaign.diplomacy.offers.clone() {
        if let Some(speaker) = campaign.speaker(offer.to) {
            reports::tell(campaign, speaker, News::of(DiplomacyEvent::Offered(offer)));
        }
    }
    for (realm, departure) in campaign.diplomacy.departures.clone() {
        if departure == Departure::HandOver && !campaign.is_human(realm) {
            reports::tell_everyone(campaign, &News::of(DiplomacyEvent::HandedOver(realm)));
        }
    }
}

fn take_offer(
    campaign: &Campaign,
    offers: &mut Vec<Offer>,
    from: RealmId,
    to: RealmId,
) -> Option<Offer> {
    let is_it = |it: &Offer| campaign.are_friends(it.from, from) && campaign.are_friends(it.to, to);
    Some(offers.remove(offers.iter().position(is_it)?))
}

/// Two who offer each other the same in one month have agreed.
fn make_offer(campaign: &mut Campaign, offer: Offer) {
    match campaign.offer(offer.to, offer.from) {
        Some(&theirs) if theirs.kind == offer.kind => {
            campaign.diplomacy.offers.retain(|&one| one != theirs);
            sign(campaign, theirs);
        }
        _ => campaign.diplomacy.offers.push(offer),
    }
}

/// It replaces any treaty that the two had.
fn sign(campaign: &mut Campaign, Offer { from, to, kind }: Offer) {
    tear_up(campaign, from, to);
    let treaty = Treaty {
        kind,
        parties: [from, to],
        since: campaign.turn,
        until: (kind == TreatyKind::Truce).then(|| campaign.turn + TRUCE_MONTHS - 1),
    };
    campaign.diplomacy.treaties.push(treaty);
    campaign.tally.note(from, Deed::PactMade);
    announce(campaign, treaty, DiplomacyEvent::Signed(treaty));
}

fn tear_up(campaign: &mut Campaign, one: RealmId, other: RealmId) -> Option<Treaty> {
    let treaty = *campaign.treaty(one, other)?;
    campaign.diplomacy.treaties.retain(|&it| it != treaty);
    Some(treaty)
}

fn give_notice(campaign: &mut Campaign, by: RealmId, to: RealmId) {
    if campaign.treaty(by, to).is_some_and(|it| it.until.is_none())
        && let Some(mut treaty) = tear_up(campaign, by, to)
    {
        treaty.until = Some(campaign.turn + NOTICE_MONTHS);
        campaign.diplomacy.treaties.push(treaty);
        announce(campaign, treaty, DiplomacyEvent::NoticeGiven { by, treaty });
    }
}

fn betray(campaign: &mut Campaign, betrayal: Betrayal) {
    tear_up(campaign, betrayal.by, betrayal.against);
    for province in campaign.province_ids() {
        if campaign[province].owner == betrayal.by {
            campaign.add_unrest(province, betrayal.kind.unrest());
        }
    }
    campaign.tally.note(betrayal.by, Deed::PactBroken);
    campaign.diplomacy.betrayals.push(betrayal);
    reports::tell_everyone(campaign, &News::of(DiplomacyEvent::Broken(betrayal)));
}

/// Ends the treaties that have run out, and those of teams that have fallen.
pub fn end_treaties(campaign: &mut Campaign) {
    let mut state = std::mem::take(&mut campaign.diplomacy);
    let stands = |realm| campaign.speaker(realm).is_some();
    (state.treaties).retain(|treaty| treaty.parties.into_iter().all(stands));
    (state.offers).retain(|offer| stands(offer.from) && stands(offer.to));
    state.departures.clear();
    campaign.diplomacy = state;
    for treaty in campaign.diplomacy.treaties.clone() {
        if treaty.until.is_some_and(|until| until <= campaign.turn) {
            campaign.diplomacy.treaties.retain(|&it| it != treaty);
            announce(campaign, treaty, DiplomacyEvent::Ended(treaty));
        } else if treaty.until == Some(campaign.turn + 1) {
            announce(campaign, treaty, DiplomacyEvent::LastMonth(treaty));
        }
    }
}

/// Whether a realm knows of a treaty. All the world knows of a pact.
pub fn knows_of(campaign: &Campaign, realm: RealmId, treaty: &Treaty) -> bool {
    let mut parties = treaty.parties.iter();
    treaty.kind == TreatyKind::Pact || parties.any(|&party| campaign.are_friends(party, realm))
}

fn announce(campaign: &mut Campaign, treaty: Treaty, event: DiplomacyEvent) {
    let (news, players) = (News::of(event), campaign.players());
    let hearers: Vec<_> = (players.filter(|&one| knows_of(campaign, one, &treaty))).collect();
    reports::tell_all(campaign, hearers, &news);
}
