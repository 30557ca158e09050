//! What hidden commanders do in hostile land: murder, seduction, lures and spying.

mod lure;
mod seduction;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::odds::amount;
use super::{Ambush, Attackers, Engagement, Fight};
use crate::battle::Light;
use crate::campaign::*;

/// The percent chance that an ambush is at night, and that a spy finds the realm's accounts.
const AT_NIGHT: i32 = 50;
const INFILTRATION: i32 = 50;
/// The commander against whom a forecast is reckoned, since a ruler cannot know the victim.
const USUAL_MORALE: i32 = 12;
const USUAL_RESISTANCE: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intrigue {
    Assassinate,
    Seduce,
    Corrupt,
    Lure,
    Infiltrate,
    CauseUnrest,
}

/// One commander's design on another.
#[derive(Clone, Copy)]
struct Plot {
    agent: CommanderId,
    victim: CommanderId,
    at: ProvinceId,
}

pub fn intrigue(campaign: &mut Campaign) {
    let mut marked = BTreeSet::new();
    let schemes = |order: &Order| matches!(order, Order::Intrigue(_));
    campaign.carry_out(schemes, |campaign, actor| {
        let Order::Intrigue(intrigue) = campaign[actor.id].order.clone() else {
            return;
        };
        let against_a_victim: fn(&mut Campaign, Plot) = match intrigue {
            Intrigue::Infiltrate => return campaign.infiltrate(actor),
            Intrigue::CauseUnrest => return campaign.stir_unrest(actor),
            Intrigue::Assassinate => |campaign, plot| campaign.spring(plot, false),
            Intrigue::Seduce => |campaign, plot| campaign.seduce(plot, false),
            Intrigue::Corrupt => |campaign, plot| campaign.seduce(plot, true),
            Intrigue::Lure => Campaign::lure,
        };
        if let Some(plot) = campaign.pick_victim(actor, &marked) {
            marked.insert(plot.victim);
            against_a_victim(campaign, plot);
        }
    });
}

impl Intrigue {
    const ALL: [Self; 6] = [
        Self::Assassinate,
        Self::Seduce,
        Self::Corrupt,
        Self::Lure,
        Self::Infiltrate,
        Self::CauseUnrest,
    ];

    pub fn offered(campaign: &Campaign, actor: Actor) -> Vec<Self> {
        let talents = campaign.talents(actor.id);
        Self::ALL
            .into_iter()
            .filter(|intrigue| intrigue.suits(&talents))
            .collect()
    }

    fn suits(&self, talents: &Talents) -> bool {
        let knacks: &[Knack] = match self {
            Self::Assassinate => &[Knack::Assassin],
            Self::Seduce => &[Knack::Seducer, Knack::DreamSeducer],
            Self::Corrupt => &[Knack::Corrupter],
            Self::Lure => &[Knack::SirenSong, Knack::WebLure],
            Self::Infiltrate | Self::CauseUnrest => &[Knack::Spy],
        };
        knacks.iter().any(|&knack| talents.has(knack))
    }
}

impl Errand for Intrigue {
    fn label(&self, _: &Campaign) -> String {
        let label = match self {
            Self::Assassinate => "Assassinate",
            Self::Seduce => "Seduce",
            Self::Corrupt => "Corrupt",
            Self::Lure => "Lure",
            Self::Infiltrate => "Infiltrate the capital",
            Self::CauseUnrest => "Cause unrest",
        };
        label.into()
    }

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        Refusal::unless(
            self.suits(&campaign.talents(actor.id)),
            "It has no talent for that.",
        )?;
        Refusal::unless(
            campaign.is_stealthy(actor.id),
            "Not all of the party are stealthy.",
        )?;
        let (realm, province) = (campaign[actor.id].realm, &campaign[actor.at]);
        let is_hostile = |other| !campaign.are_friends(other, realm);
        let has_enemies = is_hostile(province.owner) || is_hostile(province.holder());
        Refusal::unless(has_enemies, "It must be among enemies first.")?;
        match self {
            Self::Assassinate | Self::Seduce | Self::Corrupt => Ok(()),
            Self::Lure => campaign.check_lure(actor),
            Self::CauseUnrest => {
                Refusal::unless(is_hostile(province.owner), "This land is not hostile.")
            }
            Self::Infiltrate => {
                let target = province.holder();
                let is_capital = campaign[target].capital == Some(actor.at) && is_hostile(target);
                Refusal::unless(is_capital, "It must be in an enemy's capital.")?;
                let is_new = !campaign.war.has_infiltrated(realm, target);
                Refusal::unless(is_new, "That realm is infiltrated already.")
            }
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let words = |text: &str| Forecast {
            text: text.into(),
            ..Forecast::default()
        };
        let mut forecast = match self {
            Self::Assassinate => words(
                "Fights one enemy commander here, chosen at random, and any bodyguards at hand. \
                     Half the time it is night. Whoever routs dies.",
            ),
            Self::Seduce => campaign.forecast_seduction(actor, false),
            Self::Corrupt => campaign.forecast_seduction(actor, true),
            Self::Lure => campaign.forecast_lure(actor),
            Self::Infiltrate => Forecast {
                chance: Some(Sum::of("Each month", INFILTRATION)),
                ..words("Shows you this realm's graphs for the rest of the game.")
            },
            Self::CauseUnrest => {
                words("Adds an open d20 to the unrest here each month: 11 on average.")
            }
        };
        let hiding = campaign.chance_to_hide(actor.id, actor.at);
        forecast.figures.push(("Chance to stay hidden", hiding));
        forecast
    }
}

impl Campaign {
    /// A random enemy within reach, and if possible one whom no other plot has marked this month.
    fn pick_victim(&mut self, actor: Actor, marked: &BTreeSet<CommanderId>) -> Option<Plot> {
        let (agent, at, realm) = (actor.id, actor.at, self[actor.id].realm);
        let climbs =
            self.talents(agent).has(Knack::ScalesWalls) || self.commander_profile(agent).flies;
        let is_in_reach = |&id: &CommanderId| {
            !self.are_friends(self[id].realm, realm)
                && self.is_in_the_open(id)
                && (climbs || !self.is_under_siege(Actor { id, at }))
        };
        let mut victims: Vec<_> = self[at]
            .commanders()
            .iter()
            .copied()
            .filter(is_in_reach)
            .collect();
        if !victims.iter().all(|victim| marked.contains(victim)) {
            victims.retain(|victim| !marked.contains(victim));
        }
        let victim = self.dice.pick(&victims).copied();
        if victim.is_none() {
            let text = format!(
                "{} found no commander within reach in {}.",
                self[agent].name, self[at].name
            );
            self.tell(realm, Report::new(Topic::Intrigue, text).at(at));
        }
        victim.map(|victim| Plot { agent, victim, at })
    }

    /// Sets the agent on its victim.
    fn spring(&mut self, plot: Plot, is_under_water: bool) {
        let light = if self.dice.chance(AT_NIGHT) {
            Light::Night
        } else {
            Light::Day
        };
        let ambush = Ambush {
            light,
            is_under_water,
            ..Ambush::of(plot.victim)
        };
        let (realm, attackers) = (self[plot.agent].realm, Attackers::Lone(plot.agent));
        self.start_fight(Fight::new(
            plot.at,
            realm,
            Engagement::Ambush(ambush),
            attackers,
        ));
    }

    /// Tells a commander's realm of a plot. In the text, `{AGENT}` and `{VICTIM}` stand for their names.
    fn tell_of(&mut self, plot: Plot, whose: CommanderId, text: &str, checks: Vec<Check>) {
        let name = |word: &str| match word {
            "AGENT" => self[plot.agent].name.clone(),
            "VICTIM" => self[plot.victim].name.clone(),
            _ => word.to_owned(),
        };
        let text: String = text.split(['{', '}']).map(name).collect();
        let report = Report::new(Topic::Intrigue, text).at(plot.at).after(checks);
        self.tell(self[whose].realm, report);
    }

    fn is_female(&self, id: CommanderId) -> bool {
        let talents = self.talents(id);
        talents.has(Knack::Female) || talents.has(Knack::Allure)
    }

    fn is_divine(&self, id: CommanderId) -> bool {
        matches!(self[id].rank, Rank::God | Rank::Prophet)
    }

    fn infiltrate(&mut self, Actor { id, at }: Actor) {
        let (realm, target) = (self[id].realm, self[at].holder());
        let check = Check::chance(&mut self.dice, "Infiltration", INFILTRATION);
        let (name, nation) = (&self[id].name, &self[target].nation);
        let text = match check.passed() {
            true => format!(
                "{name} has found a place at the court of {nation}, whose graphs are now open to us."
            ),
            false => format!("{name} has not yet found a way into the court of {nation}."),
        };
        if check.passed() {
            self.war.infiltrated.insert((realm, target));
            self[id].order = Order::Manoeuvre(super::Manoeuvre::Hide);
        }
        self.tell(
            realm,
            Report::new(Topic::Intrigue, text).at(at).after([check]),
        );
    }

    fn stir_unrest(&mut self, Actor { id, at }: Actor) {
        let unrest = self.dice.open_die(20);
        self.add_unrest(at, unrest);
        let text = format!(
            "{} raised the unrest in {} by {unrest}.",
            self[id].name, self[at].name
        );
        let report = Report::new(Topic::Intrigue, text).at(at);
        self.tell(
            self[id].realm,
            report.after([amount("Unrest", "open d20", unrest)]),
        );
    }
}
