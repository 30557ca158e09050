//! Armies near a battle, and how they assist or hinder a side.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fight::SideView;
use super::modifiers::Modifiers;
use super::rules::RULES;
use super::special::When;
use super::terms::terms;
use super::{
    Army, Class, ClassId, Conditions, Die, Doctrine, Flag, Id, LineSource, Matchup, PoolLine, Role,
    Tag, Term,
};

terms! {
    NearbyList as "list" {
        Assist "assistNearby" "Assist",
        Hinder "hinderNearby" "Hinder",
    }
}

terms! {
    Range as "range" {
        OneSpace "one_space" "1 space",
        TwoSpaces "two_spaces" "2 spaces",
        Adjacent "adjacent" "Adjacent",
        SameLocation "same_location" "Same place",
    }
}

terms! {
    NearbyAction as "action" {
        ArcherCover "archer_cover" "Covering arrows",
        ArcherVolley "archer_volley" "Volley",
        MageWardScreen "mage_ward_screen" "Ward screen",
        MageArcaneVolley "mage_arcane_volley" "Arcane volley",
        ShieldAura "shield_aura" "Shield aura",
        SpyRemoveLowest "spy_remove_lowest" "Spies' report",
        AssassinRemoveHighest "assassin_remove_highest" "Assassination",
        MelSpyBenefit "mel_spy_benefit" "Bought secrets",
        BuilderSiegePrep "builder_siege_prep" "Siege preparation",
        BuilderRepair "builder_repair" "Repairs",
        ThievesStealStr "thieves_steal_str" "Pilfering",
        MelStealStr "mel_steal_str" "Heist",
        ForestRestore "forest_restore" "Regrowth",
        TreantHiddenSurprise "treant_hidden_surprise" "The trees move",
        BattlefieldWeaversZone "battlefield_weavers_zone" "Woven weather",
        WardSmithsGuard "ward_smiths_guard" "Forged wards",
    }
}

/// A saved army in one of a side's two lists.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nearby {
    pub id: Id,
    pub army: Id,
    pub range: Range,
    pub action: Option<NearbyAction>,
    pub hidden: bool,
    pub notes: String,
    /// The weather that weavers make.
    pub zone: Option<Tag>,
}

/// A [`Nearby`] entry with its army looked up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub list: NearbyList,
    pub entry: Nearby,
    pub army: Army,
    pub class: Arc<Class>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionRules {
    pub about: String,
    pub list: NearbyList,
    pub class: ClassId,
    pub reach: Reach,
    pub role: Option<Role>,
    doctrine: Option<Doctrine>,
    /// Works only from hiding.
    #[serde(default)]
    hidden: bool,
    /// Anti-Magic in the side's other list stops it.
    #[serde(default)]
    spell: bool,
    #[serde(default)]
    when: Vec<When>,
    effect: ActionEffect,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Reach {
    Far,
    Near,
    Touching,
    Together,
}

impl Reach {
    pub fn ranges(self) -> &'static [Range] {
        match self {
            Self::Far => &[Range::TwoSpaces],
            Self::Near => &[Range::OneSpace, Range::Adjacent, Range::SameLocation],
            Self::Touching => &[Range::Adjacent, Range::SameLocation],
            Self::Together => &[Range::SameLocation],
        }
    }
}

#[derive(Deserialize)]
enum ActionEffect {
    Dice(i32),
    Volley { dodged_by: Vec<ClassId> },
    RemoveLowest,
    RemoveHighest,
    SiegePrep,
    Steal { die: Die, if_hidden: u32 },
    Size(u32),
    Zone,
    Ward,
}

/// Why a nearby army does nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum IdleReason {
    NoAction,
    WrongRange,
    NotHidden,
    AntiMagic,
    ConditionsUnmet,
}

/// STR to be rolled for, and taken from a side for one round.
#[derive(Debug, Clone, PartialEq)]
pub struct Theft {
    pub entry: Id,
    pub die: Die,
    pub times: u32,
}

impl NearbyAction {
    pub fn rules(self) -> &'static ActionRules {
        &RULES.battle.actions[&self]
    }

    /// The actions that an army could take from one list of one side, at some range.
    pub fn open_to(army: &Army, class: &Class, list: NearbyList, role: Role) -> Vec<Self> {
        let fits = |action: &Self| {
            let rules = action.rules();
            rules.list == list
                && class.is(&rules.class)
                && rules.role.is_none_or(|wanted| wanted == role)
                && rules.doctrine.is_none_or(|doctrine| army.has(doctrine))
        };
        Self::ALL.iter().copied().filter(fits).collect()
    }
}

impl Nearby {
    /// A new entry, with the first action open to the army and a range at which that works.
    pub fn new(army: &Army, class: &Class, list: NearbyList, role: Role) -> Self {
        let action = NearbyAction::open_to(army, class, list, role)
            .first()
            .copied();
        let range = action.map_or_else(Range::default, |action| action.rules().reach.ranges()[0]);
        Self {
            id: Id::fresh(),
            army: army.id.clone(),
            range,
            action,
            ..Self::default()
        }
    }
}

impl Neighbour {
    fn is_hidden(&self, view: SideView) -> bool {
        let with_the_enemy = self.list == NearbyList::Hinder
            && view.enemy().own().orders.flags.contains(&Flag::Hidden);
        self.entry.hidden || with_the_enemy
    }

    /// Its action, or why it does nothing.
    pub fn acting(&self, view: SideView) -> Result<NearbyAction, IdleReason> {
        let open = NearbyAction::open_to(&self.army, &self.class, self.list, view.role);
        let action = self.entry.action.filter(|action| open.contains(action));
        let action = action.ok_or(IdleReason::NoAction)?;
        let rules = action.rules();
        let dispels = |other: &Self| {
            other.list != self.list
                && Reach::Near.ranges().contains(&other.entry.range)
                && view.fight.works(&other.army, Doctrine::AntiMagic)
        };
        if !rules.reach.ranges().contains(&self.entry.range) {
            Err(IdleReason::WrongRange)
        } else if rules.hidden && !self.is_hidden(view) {
            Err(IdleReason::NotHidden)
        } else if rules.spell && view.own().neighbours.iter().any(dispels) {
            Err(IdleReason::AntiMagic)
        } else if !When::all_hold(&rules.when, view) {
            Err(IdleReason::ConditionsUnmet)
        } else {
            Ok(action)
        }
    }

    /// Adds what it does for the side, before the cap on nearby dice.
    pub fn act(&self, view: SideView, to: &mut Modifiers) {
        let Ok(action) = self.acting(view) else {
            return;
        };
        let class = &view.own().class;
        let label = format!("{action} by {}", self.army.name);
        let note = |what: String| PoolLine::new(LineSource::Nearby, format!("{label}: {what}"), 0);
        let dice = |dice| PoolLine::new(LineSource::Nearby, label.clone(), dice);
        let line = match &action.rules().effect {
            ActionEffect::Dice(count) => dice(*count),
            ActionEffect::Volley { dodged_by } => {
                dice(if class.is_among(dodged_by) { -1 } else { -2 })
            }
            ActionEffect::Zone => dice(
                self.entry
                    .zone
                    .map_or(0, |tag| zone_gain(class, view.fight.conditions, tag)),
            ),
            ActionEffect::Ward => {
                dice(-Matchup::Deadly.dice() * view.deadly_doctrines().count() as i32)
            }
            ActionEffect::RemoveLowest => {
                to.roll_modifiers.remove_lowest += 1;
                note("lowest die removed".into())
            }
            ActionEffect::RemoveHighest => {
                to.roll_modifiers.remove_highest += 1;
                note("highest die removed".into())
            }
            ActionEffect::SiegePrep => {
                to.prepares_siege = true;
                note("+1 die next round".into())
            }
            ActionEffect::Steal { die, if_hidden } => {
                let times = if self.is_hidden(view) { *if_hidden } else { 1 };
                to.thefts.push(Theft {
                    entry: self.entry.id.clone(),
                    die: *die,
                    times,
                });
                note(format!(
                    "{die}{} STR, rolled with the round",
                    if times > 1 { " doubled" } else { "" }
                ))
            }
            ActionEffect::Size(size) => {
                to.size_gain = to.size_gain.saturating_add(*size);
                note(format!("+{size} size"))
            }
        };
        to.lines.push(line);
    }
}

/// What a class gains by standing in woven weather rather than the real one.
fn zone_gain(class: &Class, real: Conditions, tag: Tag) -> i32 {
    let worth = |conditions: Conditions| {
        let suits = |preferences| i32::from(conditions.suits(preferences, conditions.implied()));
        conditions.intensity * (suits(&class.preferred) - suits(&class.undesired))
    };
    let phenomenon = real.phenomenon.filter(|_| tag == Tag::Phenomena);
    worth(Conditions {
        tag,
        phenomenon,
        ..real
    }) - worth(real)
}
