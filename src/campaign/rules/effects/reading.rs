//! What each word of a formula comes to.

use super::outcome::UnitRef;
use super::roll::EffectRoller;
use crate::battle::magic::{Path, Paths};
use crate::battle::{Ability, Stat};
use crate::campaign::content::{
    Formula, Ground, MAX_RITUAL_GEMS, ProvinceFact, Reader, Ritual, SceneFact, TalentKind,
    UnitFact, Word,
};
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, Campaign, EffectContext, ProvinceId, Rank, RealmId};
use crate::dice::Dice;

pub fn value_of(
    campaign: &Campaign,
    formula: &Formula,
    context: &EffectContext,
    dice: &mut Dice,
) -> i32 {
    (formula.constant())
        .unwrap_or_else(|| EffectRoller::new(campaign, dice, context.clone()).value(formula))
}

/// The value of a formula that has no dice.
pub fn fixed_value_of(campaign: &Campaign, formula: &Formula, context: &EffectContext) -> i32 {
    value_of(campaign, formula, context, &mut Dice::new(0))
}

/// The gems that a commander would pay for a ritual, where it stands.
pub fn ritual_price(campaign: &Campaign, caster: Actor, ritual: &Ritual) -> i32 {
    let context =
        EffectContext::of_casting(campaign[caster.id].realm, caster.id, "", ritual, caster.at);
    fixed_value_of(campaign, &ritual.gems, &context).clamp(1, MAX_RITUAL_GEMS)
}

impl Reader for EffectRoller<'_> {
    fn read(&mut self, word: &Word) -> i32 {
        self.spend(1);
        let campaign = self.campaign;
        match word {
            Word::Province(fact) => self.of_province(*fact),
            Word::Unit(fact) => self.of_unit(*fact).unwrap_or(0),
            Word::Scene(fact) => self.of_scene(*fact),
            Word::Ability(ability) => self.ability(*ability),
            Word::Talent(talent_kind) => self.talent_kind(*talent_kind),
            Word::Path(path) => self.paths()[*path].into(),
            Word::Is(name) => self.kind().is_some_and(|kind| *kind == **name).into(),
            Word::Nation(name) => match (self.kind(), campaign.rules.roster.nations.get(name)) {
                (Some(kind), Some(nation)) => {
                    let mut recruits = nation.troops.iter().chain(&nation.commanders);
                    let hero = campaign.rules.data.heroes.get(&*kind);
                    let is_its_hero = hero.is_some_and(|hero| hero.nation == *name);
                    (is_its_hero || recruits.any(|recruit| **recruit == *kind)).into()
                }
                _ => (campaign[self.context.realm].nation == *name).into(),
            },
            Word::Site(name) => {
                let sites = &campaign[self.context.province].sites;
                sites.iter().any(|site| site.name == *name).into()
            }
            Word::Own(name) => self.context.names.get(name).copied().unwrap_or(0),
        }
    }

    fn roll(&mut self, count: i32, faces: i32, is_open: bool) -> i32 {
        self.spend(count as usize);
        if is_open {
            return self.dice.open_dice(count, faces);
        }
        (0..count).fold(0, |sum: i32, _| sum.saturating_add(self.dice.die(faces)))
    }
}

impl EffectRoller<'_> {
    pub(super) fn population(&self) -> i32 {
        let here = self.context.province;
        self.campaign[here].population - self.killed.get(&here).unwrap_or(&0)
    }

    fn of_province(&mut self, fact: ProvinceFact) -> i32 {
        let (campaign, here, realm) = (self.campaign, self.context.province, self.context.realm);
        let province = &campaign[here];
        let scales = || campaign.scales(here);
        let is = |ground| province.ground.has(ground).into();
        let beside = |ground| {
            let neighbours = province.neighbours();
            neighbours
                .filter(|&other| campaign[other].ground.has(ground))
                .count() as i32
        };
        match fact {
            ProvinceFact::Population => self.population(),
            ProvinceFact::Unrest => province.unrest,
            ProvinceFact::Defence => province.defence,
            ProvinceFact::Corpses => province.corpses.armed + province.corpses.unarmed,
            ProvinceFact::Candles => campaign.candles_for(here, realm),
            ProvinceFact::Order => scales().order,
            ProvinceFact::Turmoil => -scales().order,
            ProvinceFact::Production => scales().production,
            ProvinceFact::Sloth => -scales().production,
            ProvinceFact::Heat => scales().heat,
            ProvinceFact::Cold => -scales().heat,
            ProvinceFact::Growth => scales().growth,
            ProvinceFact::Death => -scales().growth,
            ProvinceFact::Luck => scales().luck,
            ProvinceFact::Misfortune => -scales().luck,
            ProvinceFact::Magic => scales().magic,
            ProvinceFact::Drain => -scales().magic,
            ProvinceFact::Fort => province.fort.is_some().into(),
            ProvinceFact::Temple => province.temple.into(),
            ProvinceFact::Laboratory => province.laboratory.into(),
            ProvinceFact::Capital => (campaign[province.holder()].capital == Some(here)).into(),
            ProvinceFact::Besieged => campaign.is_besieged(here).into(),
            ProvinceFact::Coast => (!province.is_sea() && beside(Ground::Sea) > 0).into(),
            ProvinceFact::Sea => is(Ground::Sea),
            ProvinceFact::Deep => is(Ground::Deep),
            ProvinceFact::Farm => is(Ground::Farm),
            ProvinceFact::Forest => is(Ground::Forest),
            ProvinceFact::Highland => is(Ground::Highland),
            ProvinceFact::Mountain => is(Ground::Mountain),
            ProvinceFact::Swamp => is(Ground::Swamp),
            ProvinceFact::Waste => is(Ground::Waste),
            ProvinceFact::Cave => is(Ground::Cave),
            ProvinceFact::FreshWater => is(Ground::FreshWater),
            ProvinceFact::Volcano => campaign.site_kinds(here).any(|site| site.volcano).into(),
            ProvinceFact::Own => (province.owner == realm).into(),
            ProvinceFact::Friendly => (!self.is_foe(province.owner)).into(),
            ProvinceFact::Hostile => self.is_foe(province.owner).into(),
            ProvinceFact::FriendlyFort => {
                (province.fort.is_some() && !self.is_foe(province.holder())).into()
            }
            ProvinceFact::Neighbours => province.borders.len() as i32,
            ProvinceFact::ForestNeighbours => beside(Ground::Forest),
            ProvinceFact::Units => self.head_count(|_| true),
            ProvinceFact::Foes => self.head_count(|owner| !campaign.are_friends(owner, realm)),
            ProvinceFact::Holders => self.head_count(|owner| owner == province.holder()),
        }
    }

    /// Foes in hiding are left out, since a report shows the chances that come of a count.
    fn head_count(&mut self, counts: impl Fn(RealmId) -> bool) -> i32 {
        let (campaign, here) = (self.campaign, self.context.province);
        let bodies = campaign.bodies_in(here);
        let (all, counted) = bodies.fold((0, 0), |(all, counted), (realm, _)| {
            (all + 1, counted + usize::from(counts(realm)))
        });
        self.spend(all / 10);
        let present = campaign[here].commanders().iter().map(|&id| &campaign[id]);
        let hiding =
            present.filter(|one| one.is_hidden && self.is_foe(one.realm) && counts(one.realm));
        (counted - hiding.map(|one| one.party().count()).sum::<usize>()) as i32
    }

    /// `None` if no unit is chosen.
    fn of_unit(&mut self, fact: UnitFact) -> Option<i32> {
        let (campaign, body, kind) = (self.campaign, self.body?, self.kind()?);
        let unit = &campaign.rules[&kind].unit;
        let commander = self.commander();
        let leader = match body {
            UnitRef::Troop(leader, ..) => Some(leader),
            _ => None,
        };
        let is_sea = campaign[self.context.province].is_sea();
        Some(match fact {
            UnitFact::Size => unit.size,
            // Gear that is priced below a man's is only cheap, and says nothing of who wears it.
            UnitFact::GearSize => unit.gear_size.unwrap_or(unit.size).max(unit.size.min(2)),
            UnitFact::Morale => self.stat(Stat::Morale),
            UnitFact::Resistance => self.stat(Stat::MagicResistance),
            UnitFact::Mindless => unit.is_mindless().into(),
            UnitFact::Commander => (commander.is_some() || self.seems_to_command()).into(),
            UnitFact::Led => leader.is_some().into(),
            UnitFact::LeaderFear => self
                .profile_of(UnitRef::Commander(leader?))?
                .of(Ability::Fear),
            UnitFact::Caster => (commander? == self.context.caster?).into(),
            UnitFact::Mage => self
                .paths()
                .iter()
                .any(|(path, _)| path != Path::Holy)
                .into(),
            UnitFact::Chosen => {
                matches!(campaign[commander?].rank, Rank::Prophet | Rank::God).into()
            }
            UnitFact::Sneaking => campaign[commander.or(leader)?].is_hidden.into(),
            UnitFact::Marks => body.soldier(campaign)?.horror_marks,
            UnitFact::Seed => body.soldier(campaign)?.horror_seed,
            UnitFact::Breathes => self.profile_of(body)?.can_breathe(is_sea).into(),
            UnitFact::AllBreathe => {
                let mut troops = campaign[commander?].troops();
                self.spend(campaign[commander?].troops().count());
                let troops_do = troops.all(|one| self.lives_here(&one.kind));
                (troops_do && self.profile_of(body)?.can_breathe(is_sea)).into()
            }
        })
    }

    /// In a ruler's view, whether an enemy's unit is of a type that its nation has as commanders.
    fn seems_to_command(&self) -> bool {
        let campaign = self.campaign;
        let (Some(UnitRef::Garrison(_, realm, _)), Some(kind)) = (self.body, self.kind()) else {
            return false;
        };
        let nation = campaign.rules.roster.nations.get(&campaign[realm].nation);
        campaign.viewer().is_some()
            && self.is_foe(realm)
            && nation.is_some_and(|nation| nation.commanders.iter().any(|one| **one == *kind))
    }

    fn of_scene(&mut self, fact: SceneFact) -> i32 {
        let campaign = self.campaign;
        let here = &campaign[self.context.province];
        let beside = |find: Option<ProvinceId>| {
            find.is_none_or(|find| here.border_to(find).is_some())
                .into()
        };
        match fact {
            SceneFact::Level => {
                let path = self.context.path.map(|(path, _)| path);
                path.map_or(0, |path| self.caster_paths()[path].into())
            }
            SceneFact::Turn => campaign.turn as i32,
            SceneFact::Gold => campaign[self.context.realm].gold,
            SceneFact::Provinces => campaign.provinces.len() as i32,
            SceneFact::FallenHeroes => self.fallen_heroes().len() as i32,
            SceneFact::Tries => self.search.tries,
            SceneFact::TriesLeft => self.search.tries_left,
            SceneFact::BesideFirst => beside(self.search.first_find),
            SceneFact::BesideLast => beside(self.search.last_find),
        }
    }

    pub(super) fn caster_paths(&mut self) -> Paths {
        self.spend(4);
        let caster = self.context.caster;
        let known = caster.filter(|&id| self.campaign.commander(id).is_some());
        known.map_or_else(Paths::default, |id| units::paths(self.campaign, id))
    }

    pub(super) fn paths(&mut self) -> Paths {
        self.spend(4);
        let innate = || {
            self.kind()
                .map(|kind| self.campaign.rules[&kind].unit.paths)
        };
        let own = self.commander().map(|id| units::paths(self.campaign, id));
        own.or_else(innate).unwrap_or_default()
    }

    /// A unit that has changed shape has only what the shape is born with.
    fn ability(&mut self, ability: Ability) -> i32 {
        match self.body.and_then(|body| self.profile_of(body)) {
            Some(profile) => profile.of(ability),
            None => 0,
        }
    }

    fn talent_kind(&self, talent_kind: TalentKind) -> i32 {
        match (self.commander(), self.kind()) {
            (Some(id), _) if self.new_shape().is_none() => {
                self.campaign.talents(id).of(talent_kind)
            }
            (_, Some(kind)) => self.campaign.rules[&kind].talents.of(talent_kind),
            _ => 0,
        }
    }

    pub(super) fn stat(&mut self, stat: Stat) -> i32 {
        let profile = self.body.and_then(|body| self.profile_of(body));
        profile.map_or(0, |profile| profile.stat(stat))
    }
}
