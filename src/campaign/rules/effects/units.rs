//! Rolling what befalls units: their coming, their wounds and their changes of shape.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::outcome::{Consequence, Newcomer, Removal, UnitChanges, UnitRef};
use super::roll::{EffectRoller, Flow, ON};
use crate::battle::{self, Ability, Profile, Stat};
use crate::campaign::content::{Armour, Formula, Shapes, Summons, Transformation, UnitName, Wound};
use crate::campaign::explain::{Check, RollLabel, Throw};
use crate::campaign::rules::units;
use crate::campaign::state::{Attackers, CommanderId, ProvinceId, Whereabouts};

/// The most units that one ritual, event or month of an enchantment brings, and the most commanders.
const MAX_SUMMONED: (usize, usize) = (1_000, 60);

impl<'a> EffectRoller<'a> {
    pub(super) fn commander(&self) -> Option<CommanderId> {
        match self.body? {
            UnitRef::Commander(id) => Some(id),
            _ => None,
        }
    }

    pub(super) fn new_shape(&self) -> Option<UnitName> {
        self.outcome.unit_changes.get(&self.body?)?.shape.clone()
    }

    pub(super) fn kind(&self) -> Option<UnitName> {
        self.new_shape().or_else(|| match self.body? {
            UnitRef::Newcomer(place) => Some(self.outcome.newcomers.get(place)?.kind.clone()),
            body => Some(body.soldier(self.campaign)?.kind.clone()),
        })
    }

    pub(super) fn profile_of(&mut self, body: UnitRef) -> Option<Cow<'a, Profile>> {
        self.spend(10);
        let campaign = self.campaign;
        let shape = self
            .outcome
            .unit_changes
            .get(&body)
            .and_then(|changes| changes.shape.as_ref());
        let newborn = |kind| units::profile(campaign, &campaign.new_soldier(kind));
        Some(match (shape, body) {
            (Some(shape), _) => newborn(shape),
            (_, UnitRef::Newcomer(place)) => newborn(&self.outcome.newcomers.get(place)?.kind),
            (_, UnitRef::Commander(id)) => units::commander_profile(campaign, id),
            _ => units::profile(campaign, body.soldier(campaign)?),
        })
    }

    pub(super) fn lives_here(&self, kind: &str) -> bool {
        let is_sea = self.campaign[self.context.province].is_sea();
        let (campaign, kind) = (self.campaign, UnitName::from(kind));
        campaign.rules.roster.units.contains_key(&*kind)
            && units::profile(campaign, &campaign.new_soldier(&kind)).can_breathe(is_sea)
    }

    pub(super) fn is_gone(&self) -> bool {
        let changes = self
            .body
            .and_then(|body| self.outcome.unit_changes.get(&body));
        changes.is_some_and(|changes| changes.end.is_some())
    }

    pub(super) fn change_unit(&mut self, change: impl FnOnce(&mut UnitChanges)) {
        if let Some(body) = self.body.filter(|_| !self.is_gone()) {
            change(self.outcome.unit_changes.entry(body).or_default());
        }
    }

    pub(super) fn summon(&mut self, summons: &Summons) -> Flow {
        let count =
            (summons.count.as_ref()).map_or(1, |count| self.amount(RollLabel::Number, count));
        let suited = summons.of.iter().filter(|kind| self.lives_here(kind));
        let mut kinds: Vec<UnitName> = suited.map(|kind| kind.as_str().into()).collect();
        self.spend(summons.of.len());
        if summons.unique {
            let taken = self.leaders_in_the_world();
            kinds.retain(|kind| !taken.contains(kind));
        }
        self.looping(|run| {
            for _ in 0..count {
                let Some(kind) = run.dice.pick(&kinds).cloned() else {
                    break;
                };
                kinds.retain(|other| !summons.unique || *other != kind);
                let leads = run.holds(&summons.leads);
                if !run.welcome(kind, leads) {
                    break;
                }
                let chosen = run
                    .body
                    .replace(UnitRef::Newcomer(run.outcome.newcomers.len() - 1));
                run.all(&summons.each)?;
                run.body = chosen;
            }
            ON
        })
    }

    /// The types of all living commanders, and of those whose hosts have yet to appear.
    fn leaders_in_the_world(&mut self) -> BTreeSet<&'a UnitName> {
        let campaign = self.campaign;
        let commanders = campaign.commanders().map(|(_, one)| one);
        let living = commanders.filter(|one| one.whereabouts() != Whereabouts::Dead);
        let mut kinds: Vec<_> = living.map(|one| &one.body.kind).collect();
        for fight in &campaign.military.waiting {
            if let Attackers::Host(host) = &fight.attackers {
                kinds.extend(&host.leaders);
            }
        }
        self.spend(kinds.len());
        kinds.into_iter().collect()
    }

    pub(super) fn summon_locals(&mut self, count: &Formula) -> Flow {
        let people = self.campaign.people_of(self.context.province);
        self.summon(&Summons {
            of: people
                .map(|people| people.troops.clone())
                .unwrap_or_default(),
            count: Some(count.clone()),
            leads: Formula::default(),
            unique: false,
            each: Vec::new(),
        })
    }

    fn welcome(&mut self, kind: UnitName, leads: bool) -> bool {
        let (units, commanders) = self.outcome.summoned;
        let (units, commanders) = (units + 1, commanders + usize::from(leads));
        let has_room = units <= MAX_SUMMONED.0 && commanders <= MAX_SUMMONED.1;
        if has_room {
            self.outcome.summoned = (units, commanders);
            let at = self.context.province;
            self.outcome.newcomers.push(Newcomer { kind, at, leads });
        }
        self.outcome.is_spent |= !has_room;
        has_room
    }

    pub(super) fn defect(&mut self) {
        let is_troop = matches!(self.body, Some(UnitRef::Troop(..) | UnitRef::Garrison(..)));
        if let Some(kind) = self.kind().filter(|_| is_troop && !self.is_gone())
            && self.welcome(kind, false)
        {
            self.change_unit(|changes| changes.end = Some(Removal::Defected));
        }
    }

    pub(super) fn slay(&mut self) {
        self.change_unit(|changes| changes.end = Some(Removal::Died));
    }

    /// Magical damage to the whole body, as in a battle.
    pub(super) fn wound(&mut self, wound: &Wound) {
        let Some((body, profile)) = self
            .body
            .and_then(|body| Some((body, self.profile_of(body)?)))
        else {
            return;
        };
        let resistance = wound.kind.and_then(battle::DamageKind::resisted_by);
        let force = self.amount(RollLabel::Damage, &wound.damage)
            - resistance.map_or(0, |ability| profile.of(ability));
        let [blow, guard] = [(); 2].map(|()| self.dice.drn().total());
        let mut protection = profile.average_protection();
        if guard <= 2 {
            protection -= (protection + 2) / 4;
        }
        protection = match wound.armour {
            Armour::Counts => protection,
            Armour::Piercing => protection / 2,
            Armour::Negating => 0,
        };
        let dealt = (force + blow - protection - guard).max(0);
        let kind = self.kind();
        self.note(|| Check::Amount {
            what: RollLabel::DamageTo(kind),
            dice: Throw::Blow {
                force,
                blow,
                protection,
                guard,
            },
            rolled: dealt,
        });
        let left = profile.max_hp() - body.soldier(self.campaign).map_or(0, |one| one.wounds);
        if dealt > 0 {
            self.change_unit(|changes| {
                changes.wounds = changes.wounds.saturating_add(dealt);
                changes.end = (changes.wounds >= left).then_some(Removal::Died);
            });
        }
    }

    /// Whether magic gets past the chosen unit's resistance. The caster wins a tie.
    pub(super) fn overcomes(&mut self, bonus: &Formula) -> bool {
        let caster = self
            .context
            .caster
            .filter(|&id| self.campaign.commander(id).is_some());
        let profile = caster.and_then(|id| self.profile_of(UnitRef::Commander(id)));
        let penetration = profile.map_or(0, |profile| profile.of(Ability::Penetration));
        let (mut ours, mut theirs) = (11 + penetration + self.value(bonus), 0);
        if let Some((path, needed)) = self.context.path {
            ours += i32::from(self.caster_paths()[path].saturating_sub(needed)) / 2;
            theirs += i32::from(self.paths()[path]) / 2;
        }
        theirs += self.stat(Stat::MagicResistance);
        let [ours, theirs] = [ours, theirs].map(|side| (side, self.dice.drn().total()));
        self.wins(RollLabel::Penetration, ours, theirs)
    }

    pub(super) fn transform(&mut self, transformation: &Transformation) {
        let Some(shape) = self
            .kind()
            .and_then(|kind| self.shape_for(kind, &transformation.shapes))
        else {
            return;
        };
        let rules = &self.campaign.rules;
        let mut paths = self.commander().map(|id| self.campaign[id].paths);
        if let Some(paths) = &mut paths {
            let nature = rules
                .data
                .natures
                .get(&*shape)
                .filter(|_| transformation.renews);
            let magic = self.campaign.scales(self.context.province).magic;
            for (path, attuned) in nature.iter().flat_map(|nature| nature.attuned.iter()) {
                let percent = (10 + magic) * i32::from(attuned) * 10 / 100;
                if paths[path] < 10 && self.passes(RollLabel::NewLevel(path), percent) {
                    paths[path] += 1;
                }
            }
            if rules[&shape].unit.is_mindless() {
                for (path, most) in transformation.mindless_keeps.iter() {
                    paths[path] = paths[path].min(most);
                }
            }
        }
        self.change_unit(|changes| {
            (changes.shape, changes.paths) = (Some(shape), paths);
            changes.is_renewed |= transformation.renews;
        });
    }

    /// Gives the chosen commander the shape in which it is to rise from death.
    pub(super) fn raise(
        &mut self,
        shapes: &Shapes,
        prefers_own: bool,
        consequence: fn(CommanderId, UnitName, ProvinceId) -> Consequence,
    ) {
        let (Some(id), Some(kind)) = (self.commander(), self.kind()) else {
            return;
        };
        let rules = &self.campaign.rules;
        let mut units = rules.roster.units.iter();
        self.spend(units.len());
        let first = units.find(|(_, unit)| unit.shapes.second.as_deref() == Some(&*kind));
        let first = first.map_or_else(|| kind.clone(), |(name, _)| name.as_str().into());
        let own = [&kind, &first]
            .into_iter()
            .filter(|_| prefers_own)
            .find_map(|kind| {
                let nature = rules.data.natures.get(&**kind)?;
                nature.twiceborn.as_deref().map(UnitName::from)
            });
        if let Some(shape) = own.or_else(|| self.shape_for(first, shapes)) {
            self.consequence(consequence(id, shape, self.context.province));
        }
    }

    /// Judges by what a unit of this kind is born with, whatever the chosen one has gained since.
    fn shape_for(&mut self, kind: UnitName, shapes: &Shapes) -> Option<UnitName> {
        self.spend(shapes.len());
        let (at, leads) = (self.context.province, false);
        let chosen = self
            .body
            .replace(UnitRef::Newcomer(self.outcome.newcomers.len()));
        self.outcome.newcomers.push(Newcomer { kind, at, leads });
        let line = shapes.iter().find(|(condition, _)| self.holds(condition));
        self.outcome.newcomers.pop();
        self.body = chosen;
        let known = self.dice.pick(&line?.1)?;
        let units = &self.campaign.rules.roster.units;
        units.contains_key(known).then(|| known.as_str().into())
    }
}
