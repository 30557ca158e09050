//! An outcome in words, for the realm that caused it and for those that it befell.

use std::collections::BTreeMap;

use crate::battle::magic::Path;
use crate::campaign::content::{Feature, RazeTarget, UnitName};
use crate::campaign::event::{
    EffectsAccount, EffectsEvent, Happening, News, TroopLoss, UnitChange,
};
use crate::campaign::rules::effects::{
    Consequence, MAX_CHECKS, Outcome, ProvinceChange, Removal, UnitChanges, UnitRef,
};
use crate::campaign::state::{Campaign, EffectContext, ProvinceId, RealmId, Topic};

/// A report on more provinces than this only counts the rest.
const MAX_PLACES: usize = 8;
/// About any one province.
const MAX_SENTENCES: usize = 40;

pub(super) struct OutcomeReports<'a> {
    campaign: &'a Campaign,
    context: &'a EffectContext,
    outcome: &'a Outcome,
    /// What each realm hears of each province.
    passages: BTreeMap<RealmId, BTreeMap<ProvinceId, Vec<Happening>>>,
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
            reports.say(context.province, context.realm, Happening::LimitReached);
        }
        reports
    }

    pub fn reports(self, opening: Option<&News>) -> Vec<(RealmId, News)> {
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
                let report = News::of(self.event(opening, EffectsAccount::Felt(at, told.clone())));
                let checks = self.outcome.checks.get(&at).filter(|_| shows_rolls);
                let checks = checks.into_iter().flatten().cloned();
                reports.push((realm, report.at(at).after(checks)));
            }
        }
        reports
    }

    fn own_report(&self, opening: Option<&News>) -> Option<News> {
        let heard = self.passages.get(&self.context.realm);
        if opening.is_none() {
            heard?;
        }
        let mut passages: Vec<_> = heard.into_iter().flatten().collect();
        passages.sort_by_key(|&(&at, _)| at != self.context.province);
        let told = passages.iter().take(MAX_PLACES);
        let account = EffectsAccount::Caused {
            home: self.context.province,
            places: told.map(|&(&at, told)| (at, told.clone())).collect(),
            more_places: passages.len().saturating_sub(MAX_PLACES),
        };
        let event = self.event(opening, account);
        let mut report = match opening {
            Some(opening) => News {
                event: event.into(),
                ..opening.clone()
            },
            None => News::of(event),
        };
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

    fn event(&self, opening: Option<&News>, account: EffectsAccount) -> EffectsEvent {
        let EffectContext { title, caster, .. } = self.context;
        let is_fortune = caster.is_none() && self.campaign.rules.data.events.contains_key(title);
        EffectsEvent {
            opening: opening.map(|news| news.event.clone()),
            title: title.clone(),
            topic: if is_fortune {
                Topic::Event
            } else {
                Topic::Magic
            },
            account,
        }
    }

    /// Tells the realm that it befell, and the one that caused it.
    fn say(&mut self, at: ProvinceId, to: RealmId, happening: Happening) {
        if to != self.context.realm {
            self.confide(at, self.context.realm, happening.clone());
        }
        self.confide(at, to, happening);
    }

    fn confide(&mut self, at: ProvinceId, to: RealmId, happening: Happening) {
        let passage = self.passages.entry(to).or_default().entry(at).or_default();
        if passage.len() < MAX_SENTENCES {
            passage.push(happening);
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
            let happening = if are_troops {
                Happening::NewTroops(kinds)
            } else {
                Happening::NewCommanders(kinds)
            };
            self.say(at, self.context.realm, happening);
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
                for change in visible(changes) {
                    teller(is_secret)(
                        self,
                        at,
                        realm,
                        Happening::Commander {
                            commander: id,
                            change,
                        },
                    );
                }
            } else if !visible(changes).is_empty() {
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
                (TroopLoss::Lost, losses.dead),
                (TroopLoss::TurnedTraitor, losses.defected),
                (TroopLoss::Transformed, losses.changed),
                (TroopLoss::Harmed, losses.hurt),
            ];
            for (loss, kinds) in lists.into_iter().filter(|(_, kinds)| !kinds.is_empty()) {
                let happening = Happening::Troops { loss, realm, kinds };
                teller(is_secret)(self, at, realm, happening);
            }
        }
    }

    fn tell_of(&mut self, consequence: &Consequence) {
        let (here, realm) = (self.context.province, self.context.realm);
        let (at, happening) = match consequence {
            Consequence::Gold(0) | Consequence::Gems(_, 0) => return,
            Consequence::Gold(gold) => (here, Happening::Gold(*gold)),
            Consequence::Gems(Path::Blood, slaves) => (here, Happening::BloodSlaves(*slaves)),
            Consequence::Gems(path, gems) => (here, Happening::Gems(*path, *gems)),
            Consequence::Item(item) => (here, Happening::Item(item.clone())),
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
                (attack.at, Happening::Attackers(all))
            }
            Consequence::Travel(to, _) => (here, Happening::Travelled(*to)),
            Consequence::Twiceborn(id, kind, at) => (*at, Happening::WillRise(*id, kind.clone())),
            Consequence::Resurrect(id, kind, at) => (*at, Happening::Rose(*id, kind.clone())),
        };
        self.say(at, realm, happening);
    }

    fn hides(&self, at: ProvinceId, path: Path, level: u8) -> bool {
        let unfound = self.campaign[at].sites.iter().filter(|site| !site.found);
        let mut depths =
            unfound.filter_map(|site| self.campaign.rules.data.sites.get(&site.name)?.hidden);
        depths.any(|(of, depth)| of == path && depth <= level)
    }

    fn tell_of_work(&mut self, at: ProvinceId, work: ProvinceChange) {
        let province = &self.campaign[at];
        let (to, happening) = match work {
            ProvinceChange::Change(Feature::Wall, _) if province.fort.is_none() => return,
            ProvinceChange::Change(Feature::Wall, by) => (province.holder(), Happening::Wall(by)),
            ProvinceChange::Change(feature, by) => {
                (province.owner, Happening::Changed(feature, by))
            }
            ProvinceChange::Kill(people, _) => (province.owner, Happening::PeopleDied(people)),
            ProvinceChange::Raze(RazeTarget::Laboratory) if province.laboratory => {
                (province.holder(), Happening::LaboratoryDestroyed)
            }
            ProvinceChange::Raze(RazeTarget::Temple) if province.temple => {
                (province.holder(), Happening::TempleDestroyed)
            }
            ProvinceChange::Free if province.owner != RealmId::INDEPENDENTS => {
                (province.owner, Happening::Freed)
            }
            ProvinceChange::Reveal(path, level)
                if self.context.path.is_some() && !self.hides(at, path, level) =>
            {
                (self.context.realm, Happening::NoSite(path))
            }
            // A search that finds something makes its own report.
            ProvinceChange::Raze(_)
            | ProvinceChange::Reveal(..)
            | ProvinceChange::TempleCheck
            | ProvinceChange::Free => return,
        };
        self.say(at, to, happening);
    }
}

/// Growing older goes unremarked.
fn visible(changes: &UnitChanges) -> Vec<UnitChange> {
    let mut seen = Vec::from_iter(
        changes
            .shape
            .iter()
            .map(|shape| UnitChange::Became(shape.clone())),
    );
    if changes.end.is_some() {
        seen.push(UnitChange::Died);
        return seen;
    }
    seen.extend((changes.wounds > 0).then_some(UnitChange::Wounded(changes.wounds)));
    seen.extend((changes.marks > 0).then_some(UnitChange::Marked));
    seen.extend((changes.seed > 0).then_some(UnitChange::Seeded(changes.seed)));
    seen.extend(
        changes
            .afflictions
            .iter()
            .copied()
            .map(UnitChange::Afflicted),
    );
    seen
}
