//! An outcome in words, for the realm that caused it and for those that it befell.

use std::collections::BTreeMap;

use super::outcome::{Body, Deed, End, Fate, Outcome, Work};
use super::roll::MOST_CHECKS;
use super::{Edifice, Feature, Scene};
use crate::battle::Label;
use crate::battle::magic::Path;
use crate::campaign::{Campaign, Kind, ProvinceId, RealmId, Report};

/// A report on more provinces than this only counts the rest.
const MOST_PLACES: usize = 8;
/// About any one province.
const MOST_SENTENCES: usize = 40;

pub(super) struct Tale<'a> {
    campaign: &'a Campaign,
    scene: &'a Scene,
    outcome: &'a Outcome,
    /// What each realm hears of each province.
    passages: BTreeMap<RealmId, BTreeMap<ProvinceId, Vec<String>>>,
}

/// What became of one realm's troops in one province.
#[derive(Default)]
struct Losses {
    dead: Vec<Kind>,
    defected: Vec<Kind>,
    hurt: Vec<Kind>,
    changed: Vec<Kind>,
}

impl<'a> Tale<'a> {
    pub fn of(campaign: &'a Campaign, scene: &'a Scene, outcome: &'a Outcome) -> Self {
        let mut tale = Self {
            campaign,
            scene,
            outcome,
            passages: BTreeMap::new(),
        };
        tale.tell_of_newcomers();
        tale.tell_of_fates();
        outcome.deeds.iter().for_each(|deed| tale.tell_of(deed));
        if outcome.is_spent {
            let words = "There it reached the limit of what one working can do.";
            tale.say(scene.province, scene.realm, words.into());
        }
        tale
    }

    pub fn reports(self, opening: &Report) -> Vec<(RealmId, Report)> {
        let mut reports = Vec::new();
        reports.extend(self.own_report(opening).map(|own| (self.scene.realm, own)));
        // The rolls of a cause that is in hiding would name it.
        let cause = self.scene.subject.or(self.scene.caster);
        let shows_rolls = !cause.is_some_and(|id| Body::Commander(id).is_hidden(self.campaign));
        for (&realm, passages) in (self.passages.iter()).filter(|(to, _)| **to != self.scene.realm)
        {
            for (&at, told) in passages {
                let start = match &*self.scene.title {
                    "" => opening.text.clone(),
                    title => format!("{title} was felt in {}.", self.campaign[at].name),
                };
                let report = Report::new(opening.topic, format!("{start} {}", told.join(" ")));
                let checks = self.outcome.checks.get(&at).filter(|_| shows_rolls);
                let checks = checks.into_iter().flatten().cloned();
                reports.push((realm, report.at(at).after(checks)));
            }
        }
        reports
    }

    fn own_report(&self, opening: &Report) -> Option<Report> {
        let mut report = opening.clone();
        let heard = self.passages.get(&self.scene.realm);
        if report.text.is_empty() {
            heard?;
            report.text = format!("{}:", self.scene.title);
        }
        let mut passages: Vec<_> = heard.into_iter().flatten().collect();
        passages.sort_by_key(|&(&at, _)| at != self.scene.province);
        for &(&at, told) in passages.iter().take(MOST_PLACES) {
            if at != self.scene.province {
                report.text += &format!(" In {}:", self.campaign[at].name);
            }
            told.iter()
                .for_each(|words| report.text += &format!(" {words}"));
        }
        if let Some(more @ 1..) = passages.len().checked_sub(MOST_PLACES) {
            report.text += &format!(" It was felt in {more} more provinces.");
        }
        let places = passages.iter().map(|&(&at, _)| at);
        let first = places.clone().next().unwrap_or(self.scene.province);
        let elsewhere = places.filter(|&at| at != self.scene.province);
        let places = std::iter::once(self.scene.province).chain(elsewhere);
        let checks = places
            .filter_map(|at| self.outcome.checks.get(&at))
            .flatten();
        report.province.get_or_insert(first);
        Some(report.after(checks.take(MOST_CHECKS).cloned()))
    }

    /// Tells the realm that it befell, and the one that caused it.
    fn say(&mut self, at: ProvinceId, to: RealmId, words: String) {
        if to != self.scene.realm {
            self.confide(at, self.scene.realm, words.clone());
        }
        self.confide(at, to, words);
    }

    fn confide(&mut self, at: ProvinceId, to: RealmId, words: String) {
        let passage = self.passages.entry(to).or_default().entry(at).or_default();
        if passage.len() < MOST_SENTENCES {
            passage.push(words);
        }
    }

    /// Whether the realm that caused all this must not hear of a unit.
    fn is_secret(&self, body: Body) -> bool {
        let is_foe = |(_, realm)| !self.campaign.are_friends(realm, self.scene.realm);
        body.is_hidden(self.campaign) && body.place(self.campaign).is_some_and(is_foe)
    }

    fn tell_of_newcomers(&mut self) {
        let mut parties = BTreeMap::<_, Vec<Kind>>::new();
        for newcomer in &self.outcome.newcomers {
            let party = parties.entry((newcomer.at, !newcomer.leads)).or_default();
            party.push(newcomer.kind.clone());
        }
        for ((at, are_troops), kinds) in parties {
            let rank = if are_troops { "troops" } else { "commanders" };
            self.say(
                at,
                self.scene.realm,
                format!("New {rank}: {}.", counted(&kinds)),
            );
        }
    }

    fn tell_of_fates(&mut self) {
        let campaign = self.campaign;
        let teller = |is_secret| if is_secret { Self::confide } else { Self::say };
        let mut losses = BTreeMap::<_, Losses>::new();
        for (&body, fate) in &self.outcome.fates {
            let Some((soldier, (at, realm))) = body.soldier(campaign).zip(body.place(campaign))
            else {
                continue;
            };
            let is_secret = self.is_secret(body);
            if let Body::Commander(id) = body {
                for words in in_words(fate) {
                    teller(is_secret)(self, at, realm, format!("{} {words}.", campaign[id].name));
                }
            } else if !in_words(fate).is_empty() {
                let losses = losses.entry((at, realm, is_secret)).or_default();
                let list = match fate.end {
                    Some(End::Died) => &mut losses.dead,
                    Some(End::Defected) => &mut losses.defected,
                    None if fate.shape.is_some() => &mut losses.changed,
                    None => &mut losses.hurt,
                };
                list.push(soldier.kind.clone());
            }
        }
        for ((at, realm, is_secret), losses) in losses {
            let lists = [
                ("Lost", losses.dead),
                ("Turned traitor", losses.defected),
                ("Transformed", losses.changed),
                ("Harmed", losses.hurt),
            ];
            for (what, kinds) in lists.iter().filter(|(_, kinds)| !kinds.is_empty()) {
                let nation = &campaign[realm].nation;
                let words = format!("{what} ({nation}): {}.", counted(kinds));
                teller(is_secret)(self, at, realm, words);
            }
        }
    }

    fn tell_of(&mut self, deed: &Deed) {
        let (campaign, here, realm) = (self.campaign, self.scene.province, self.scene.realm);
        let (at, words) = match deed {
            Deed::Gold(0) | Deed::Gems(_, 0) => return,
            Deed::Gold(gold) => (here, format!("Gold {gold:+}.")),
            Deed::Gems(Path::Blood, slaves) => (here, format!("Blood slaves {slaves:+}.")),
            Deed::Gems(path, gems) => (here, format!("{path} gems {gems:+}.")),
            Deed::Item(item) => (here, format!("Gained: {item}.")),
            Deed::Work {
                is_reported: false, ..
            } => return,
            Deed::Work { at, work, .. } => return self.tell_of_work(*at, *work),
            Deed::Fight(onslaught)
                if (onslaught.victim).is_some_and(|body| self.is_secret(body)) =>
            {
                return;
            }
            Deed::Fight(onslaught) => {
                let host = &onslaught.host;
                let troops = host.troops.iter();
                let troops = troops.flat_map(|(kind, count)| std::iter::repeat_n(kind, *count));
                let all: Vec<_> = host.leaders.iter().chain(troops).cloned().collect();
                (onslaught.at, format!("Attackers: {}.", counted(&all)))
            }
            Deed::Travel(to, _) => (here, format!("The way led to {}.", campaign[*to].name)),
            Deed::Twiceborn(id, kind, at) => {
                let name = &campaign[*id].name;
                (
                    *at,
                    format!("After death, {name} will rise here as a {kind}."),
                )
            }
            Deed::Resurrect(id, kind, at) => {
                (*at, format!("{} rose as a {kind}.", campaign[*id].name))
            }
        };
        self.say(at, realm, words);
    }

    fn hides(&self, at: ProvinceId, path: Path, level: u8) -> bool {
        let unfound = self.campaign[at].sites.iter().filter(|site| !site.found);
        let mut depths =
            unfound.filter_map(|site| self.campaign.rules.lore.sites.get(&site.name)?.hidden);
        depths.any(|(of, depth)| of == path && depth <= level)
    }

    fn tell_of_work(&mut self, at: ProvinceId, work: Work) {
        let province = &self.campaign[at];
        let (to, words) = match work {
            Work::Change(Feature::Wall, _) if province.fort.is_none() => return,
            Work::Change(Feature::Wall, by) => (province.holder(), format!("Wall {by:+}.")),
            Work::Change(feature, by) => (province.owner, format!("{} {by:+}.", feature.label())),
            Work::Kill(people, _) => (province.owner, format!("{people} people died.")),
            Work::Raze(Edifice::Laboratory) if province.laboratory => {
                (province.holder(), "The laboratory was destroyed.".into())
            }
            Work::Raze(Edifice::Temple) if province.temple => {
                (province.holder(), "The temple was destroyed.".into())
            }
            Work::Free if province.owner != RealmId::INDEPENDENTS => {
                (province.owner, "The province has no ruler now.".into())
            }
            Work::Reveal(path, level)
                if self.scene.path.is_some() && !self.hides(at, path, level) =>
            {
                (self.scene.realm, format!("There is no hidden {path} site."))
            }
            // A search that finds something makes its own report.
            Work::Raze(_) | Work::Reveal(..) | Work::TempleCheck | Work::Free => return,
        };
        self.say(at, to, words);
    }
}

impl Body {
    pub(super) fn is_hidden(self, campaign: &Campaign) -> bool {
        match self {
            Self::Commander(id) | Self::Troop(id, ..) => {
                campaign.commander(id).is_some_and(|one| one.is_hidden)
            }
            Self::Garrison(..) | Self::Newcomer(_) => false,
        }
    }

    /// Where it stands and whom it serves, unless it is off the map.
    pub(super) fn place(self, campaign: &Campaign) -> Option<(ProvinceId, RealmId)> {
        match self {
            Self::Commander(id) | Self::Troop(id, ..) => {
                Some((campaign[id].province()?, campaign[id].realm))
            }
            Self::Garrison(at, realm, _) => Some((at, realm)),
            Self::Newcomer(_) => None,
        }
    }
}

/// Growing older goes unremarked.
fn in_words(fate: &Fate) -> Vec<String> {
    let mut words = Vec::from_iter(fate.shape.iter().map(|shape| format!("became a {shape}")));
    if fate.end.is_some() {
        words.push("died".into());
        return words;
    }
    words.extend((fate.wounds > 0).then(|| format!("took {} damage", fate.wounds)));
    words.extend((fate.marks > 0).then(|| "was marked for horrors".into()));
    words.extend((fate.seed > 0).then(|| format!("bears a horror seed of {}", fate.seed)));
    let afflictions = fate.afflictions.iter().map(Label::label);
    words.extend(afflictions.map(|name| format!("was afflicted: {}", name.to_lowercase())));
    words
}

/// "3 Wolf, 1 Boar", the most numerous first.
fn counted(kinds: &[Kind]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    kinds
        .iter()
        .for_each(|kind| *counts.entry(kind).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let entries = counts.iter().map(|(kind, count)| format!("{count} {kind}"));
    entries.collect::<Vec<_>>().join(", ")
}
