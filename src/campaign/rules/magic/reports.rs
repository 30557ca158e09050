//! An outcome in words, for the realm that caused it and for those that it befell.

use std::collections::BTreeMap;

use crate::battle::magic::Path;
use crate::campaign::content::{Feature, RazeTarget, UnitName};
use crate::campaign::rules::effects::{
    Consequence, MAX_CHECKS, Outcome, ProvinceChange, Removal, UnitChanges, UnitRef,
};
use crate::campaign::state::{Campaign, EffectContext, ProvinceId, RealmId, Report};
use crate::text::Label;

/// A report on more provinces than this only counts the rest.
const MAX_PLACES: usize = 8;
/// About any one province.
const MAX_SENTENCES: usize = 40;

pub(super) struct OutcomeReports<'a> {
    campaign: &'a Campaign,
    context: &'a EffectContext,
    outcome: &'a Outcome,
    /// What each realm hears of each province.
    passages: BTreeMap<RealmId, BTreeMap<ProvinceId, Vec<String>>>,
}

/// What became of one realm's troops in one province.
#[derive(Default)]
struct Losses {
    dead: Vec<UnitName>,
    defected: Vec<UnitName>,
    hurt: Vec<UnitName>,
    changed: Vec<UnitName>,
}

impl<'a> OutcomeReports<'a> {
    pub fn of(campaign: &'a Campaign, context: &'a EffectContext, outcome: &'a Outcome) -> Self {
        let mut reports = Self {
            campaign,
            context,
            outcome,
            passages: BTreeMap::new(),
        };
        reports.tell_of_newcomers();
        reports.tell_of_units();
        outcome
            .consequences
            .iter()
            .for_each(|consequence| reports.tell_of(consequence));
        if outcome.is_spent {
            let words = "There it reached the limit of what one working can do.";
            reports.say(context.province, context.realm, words.into());
        }
        reports
    }

    pub fn reports(self, opening: &Report) -> Vec<(RealmId, Report)> {
        let mut reports = Vec::new();
        reports.extend(
            self.own_report(opening)
                .map(|own| (self.context.realm, own)),
        );
        // The rolls of a cause that is in hiding would name it.
        let cause = self.context.subject.or(self.context.caster);
        let shows_rolls = !cause.is_some_and(|id| UnitRef::Commander(id).is_hidden(self.campaign));
        for (&realm, passages) in
            (self.passages.iter()).filter(|(to, _)| **to != self.context.realm)
        {
            for (&at, told) in passages {
                let start = match &*self.context.title {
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
        let heard = self.passages.get(&self.context.realm);
        if report.text.is_empty() {
            heard?;
            report.text = format!("{}:", self.context.title);
        }
        let mut passages: Vec<_> = heard.into_iter().flatten().collect();
        passages.sort_by_key(|&(&at, _)| at != self.context.province);
        for &(&at, told) in passages.iter().take(MAX_PLACES) {
            if at != self.context.province {
                report.text += &format!(" In {}:", self.campaign[at].name);
            }
            told.iter()
                .for_each(|words| report.text += &format!(" {words}"));
        }
        if let Some(more @ 1..) = passages.len().checked_sub(MAX_PLACES) {
            report.text += &format!(" It was felt in {more} more provinces.");
        }
        let places = passages.iter().map(|&(&at, _)| at);
        let first = places.clone().next().unwrap_or(self.context.province);
        let elsewhere = places.filter(|&at| at != self.context.province);
        let places = std::iter::once(self.context.province).chain(elsewhere);
        let checks = places
            .filter_map(|at| self.outcome.checks.get(&at))
            .flatten();
        report.province.get_or_insert(first);
        Some(report.after(checks.take(MAX_CHECKS).cloned()))
    }

    /// Tells the realm that it befell, and the one that caused it.
    fn say(&mut self, at: ProvinceId, to: RealmId, words: String) {
        if to != self.context.realm {
            self.confide(at, self.context.realm, words.clone());
        }
        self.confide(at, to, words);
    }

    fn confide(&mut self, at: ProvinceId, to: RealmId, words: String) {
        let passage = self.passages.entry(to).or_default().entry(at).or_default();
        if passage.len() < MAX_SENTENCES {
            passage.push(words);
        }
    }

    /// Whether the realm that caused all this must not hear of a unit.
    fn is_secret(&self, body: UnitRef) -> bool {
        let is_foe = |(_, realm)| !self.campaign.are_friends(realm, self.context.realm);
        body.is_hidden(self.campaign) && body.place(self.campaign).is_some_and(is_foe)
    }

    fn tell_of_newcomers(&mut self) {
        let mut parties = BTreeMap::<_, Vec<UnitName>>::new();
        for newcomer in &self.outcome.newcomers {
            let party = parties.entry((newcomer.at, !newcomer.leads)).or_default();
            party.push(newcomer.kind.clone());
        }
        for ((at, are_troops), kinds) in parties {
            let rank = if are_troops { "troops" } else { "commanders" };
            self.say(
                at,
                self.context.realm,
                format!("New {rank}: {}.", unit_counts(&kinds)),
            );
        }
    }

    fn tell_of_units(&mut self) {
        let campaign = self.campaign;
        let teller = |is_secret| if is_secret { Self::confide } else { Self::say };
        let mut losses = BTreeMap::<_, Losses>::new();
        for (&body, changes) in &self.outcome.unit_changes {
            let Some((soldier, (at, realm))) = body.soldier(campaign).zip(body.place(campaign))
            else {
                continue;
            };
            let is_secret = self.is_secret(body);
            if let UnitRef::Commander(id) = body {
                for words in in_words(changes) {
                    teller(is_secret)(self, at, realm, format!("{} {words}.", campaign[id].name));
                }
            } else if !in_words(changes).is_empty() {
                let losses = losses.entry((at, realm, is_secret)).or_default();
                let list = match changes.end {
                    Some(Removal::Died) => &mut losses.dead,
                    Some(Removal::Defected) => &mut losses.defected,
                    None if changes.shape.is_some() => &mut losses.changed,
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
                let words = format!("{what} ({nation}): {}.", unit_counts(kinds));
                teller(is_secret)(self, at, realm, words);
            }
        }
    }

    fn tell_of(&mut self, consequence: &Consequence) {
        let (campaign, here, realm) = (self.campaign, self.context.province, self.context.realm);
        let (at, words) = match consequence {
            Consequence::Gold(0) | Consequence::Gems(_, 0) => return,
            Consequence::Gold(gold) => (here, format!("Gold {gold:+}.")),
            Consequence::Gems(Path::Blood, slaves) => (here, format!("Blood slaves {slaves:+}.")),
            Consequence::Gems(path, gems) => (here, format!("{path} gems {gems:+}.")),
            Consequence::Item(item) => (here, format!("Gained: {item}.")),
            Consequence::Work {
                is_reported: false, ..
            } => return,
            Consequence::Work { at, work, .. } => return self.tell_of_work(*at, *work),
            Consequence::Fight(attack)
                if (attack.victim).is_some_and(|body| self.is_secret(body)) =>
            {
                return;
            }
            Consequence::Fight(attack) => {
                let host = &attack.host;
                let troops = host.troops.iter();
                let troops = troops.flat_map(|(kind, count)| std::iter::repeat_n(kind, *count));
                let all: Vec<_> = host.leaders.iter().chain(troops).cloned().collect();
                (attack.at, format!("Attackers: {}.", unit_counts(&all)))
            }
            Consequence::Travel(to, _) => (here, format!("The way led to {}.", campaign[*to].name)),
            Consequence::Twiceborn(id, kind, at) => {
                let name = &campaign[*id].name;
                (
                    *at,
                    format!("After death, {name} will rise here as a {kind}."),
                )
            }
            Consequence::Resurrect(id, kind, at) => {
                (*at, format!("{} rose as a {kind}.", campaign[*id].name))
            }
        };
        self.say(at, realm, words);
    }

    fn hides(&self, at: ProvinceId, path: Path, level: u8) -> bool {
        let unfound = self.campaign[at].sites.iter().filter(|site| !site.found);
        let mut depths =
            unfound.filter_map(|site| self.campaign.rules.data.sites.get(&site.name)?.hidden);
        depths.any(|(of, depth)| of == path && depth <= level)
    }

    fn tell_of_work(&mut self, at: ProvinceId, work: ProvinceChange) {
        let province = &self.campaign[at];
        let (to, words) = match work {
            ProvinceChange::Change(Feature::Wall, _) if province.fort.is_none() => return,
            ProvinceChange::Change(Feature::Wall, by) => {
                (province.holder(), format!("Wall {by:+}."))
            }
            ProvinceChange::Change(feature, by) => {
                (province.owner, format!("{} {by:+}.", feature.label()))
            }
            ProvinceChange::Kill(people, _) => (province.owner, format!("{people} people died.")),
            ProvinceChange::Raze(RazeTarget::Laboratory) if province.laboratory => {
                (province.holder(), "The laboratory was destroyed.".into())
            }
            ProvinceChange::Raze(RazeTarget::Temple) if province.temple => {
                (province.holder(), "The temple was destroyed.".into())
            }
            ProvinceChange::Free if province.owner != RealmId::INDEPENDENTS => {
                (province.owner, "The province has no ruler now.".into())
            }
            ProvinceChange::Reveal(path, level)
                if self.context.path.is_some() && !self.hides(at, path, level) =>
            {
                (
                    self.context.realm,
                    format!("There is no hidden {path} site."),
                )
            }
            // A search that finds something makes its own report.
            ProvinceChange::Raze(_)
            | ProvinceChange::Reveal(..)
            | ProvinceChange::TempleCheck
            | ProvinceChange::Free => return,
        };
        self.say(at, to, words);
    }
}

/// Growing older goes unremarked.
fn in_words(changes: &UnitChanges) -> Vec<String> {
    let mut words = Vec::from_iter(
        changes
            .shape
            .iter()
            .map(|shape| format!("became a {shape}")),
    );
    if changes.end.is_some() {
        words.push("died".into());
        return words;
    }
    words.extend((changes.wounds > 0).then(|| format!("took {} damage", changes.wounds)));
    words.extend((changes.marks > 0).then(|| "was marked for horrors".into()));
    words.extend((changes.seed > 0).then(|| format!("bears a horror seed of {}", changes.seed)));
    let afflictions = changes.afflictions.iter().map(Label::label);
    words.extend(afflictions.map(|name| format!("was afflicted: {}", name.to_lowercase())));
    words
}

/// "3 Wolf, 1 Boar", the most numerous first.
fn unit_counts(kinds: &[UnitName]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    kinds
        .iter()
        .for_each(|kind| *counts.entry(kind).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let entries = counts.iter().map(|(kind, count)| format!("{count} {kind}"));
    entries.collect::<Vec<_>>().join(", ")
}
