//! What hidden commanders do in hostile land: murder, seduction, lures and spying.

mod lure;
mod seduction;

use std::collections::BTreeSet;

use super::forces;
use super::stealth::{self, is_stealthy};
use crate::battle::Light;
use crate::campaign::content::{TalentKind, Talents};
use crate::campaign::event::{IntrigueEvent, News, PlotOutcome};
use crate::campaign::explain::{
    Check, Figure, Forecast, Outlook, RollLabel, Sum, TermLabel, Throw,
};
use crate::campaign::refusal::{MarchRefusal, MilitaryRefusal, Refusal};
use crate::campaign::rules::orders::{self, OrderRules};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Actor, Ambush, Attackers, Campaign, CommanderId, Engagement, Fight, Intrigue, MilitaryOrder,
    Order, ProvinceId, Rank,
};

/// From this morale, a victim is not even tempted.
const STEADFAST: i32 = 20;
/// The percent chance that an ambush is at night, and that a spy finds the realm's accounts.
const AT_NIGHT: i32 = 50;
const INFILTRATION: i32 = 50;
/// The commander against whom a forecast is reckoned, since a ruler cannot know the victim.
const USUAL_MORALE: i32 = 12;
const USUAL_RESISTANCE: i32 = 10;
const INTRIGUES: [Intrigue; 6] = [
    Intrigue::Assassinate,
    Intrigue::Seduce,
    Intrigue::Corrupt,
    Intrigue::Lure,
    Intrigue::Infiltrate,
    Intrigue::CauseUnrest,
];

/// One commander's design on another.
#[derive(Clone, Copy)]
struct Plot {
    agent: CommanderId,
    victim: CommanderId,
    at: ProvinceId,
}

pub fn carry_out_intrigues(campaign: &mut Campaign) {
    let mut marked = BTreeSet::new();
    let schemes = |_: &Intrigue| true;
    orders::carry_out(campaign, schemes, |campaign, actor| {
        let Order::Intrigue(intrigue) = campaign[actor.id].order.clone() else {
            return;
        };
        let against_a_victim: fn(&mut Campaign, Plot) = match intrigue {
            Intrigue::Infiltrate => return infiltrate(campaign, actor),
            Intrigue::CauseUnrest => return stir_unrest(campaign, actor),
            Intrigue::Assassinate => |campaign, plot| start_ambush(campaign, plot, false),
            Intrigue::Seduce => |campaign, plot| seduction::attempt(campaign, plot, false),
            Intrigue::Corrupt => |campaign, plot| seduction::attempt(campaign, plot, true),
            Intrigue::Lure => lure::attempt,
        };
        if let Some(plot) = pick_victim(campaign, actor, &marked) {
            marked.insert(plot.victim);
            against_a_victim(campaign, plot);
        }
    });
}

pub fn offered_intrigues(campaign: &Campaign, actor: Actor) -> Vec<Intrigue> {
    let talents = campaign.talents(actor.id);
    INTRIGUES
        .into_iter()
        .filter(|intrigue| has_talent_for(intrigue, &talents))
        .collect()
}

fn has_talent_for(intrigue: &Intrigue, talents: &Talents) -> bool {
    let talent_kinds: &[TalentKind] = match intrigue {
        Intrigue::Assassinate => &[TalentKind::Assassin],
        Intrigue::Seduce => &[TalentKind::Seducer, TalentKind::DreamSeducer],
        Intrigue::Corrupt => &[TalentKind::Corrupter],
        Intrigue::Lure => &[TalentKind::SirenSong, TalentKind::WebLure],
        Intrigue::Infiltrate | Intrigue::CauseUnrest => &[TalentKind::Spy],
    };
    talent_kinds
        .iter()
        .any(|&talent_kind| talents.has(talent_kind))
}

impl OrderRules for Intrigue {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        Refusal::unless(
            has_talent_for(self, &campaign.talents(actor.id)),
            MilitaryRefusal::NoTalent,
        )?;
        Refusal::unless(is_stealthy(campaign, actor.id), MarchRefusal::NotStealthy)?;
        let (realm, province) = (campaign[actor.id].realm, &campaign[actor.at]);
        let is_hostile = |other| !campaign.are_friends(other, realm);
        let has_enemies = is_hostile(province.owner) || is_hostile(province.holder());
        Refusal::unless(has_enemies, MilitaryRefusal::NotAmongEnemies)?;
        Refusal::unless(!campaign.is_barred(realm, actor.at), MarchRefusal::Treaty)?;
        match self {
            Self::Assassinate | Self::Seduce | Self::Corrupt => Ok(()),
            Self::Lure => lure::check(campaign, actor),
            Self::CauseUnrest => {
                Refusal::unless(is_hostile(province.owner), MilitaryRefusal::NotHostile)
            }
            Self::Infiltrate => {
                let target = province.holder();
                let is_capital = campaign[target].capital == Some(actor.at) && is_hostile(target);
                Refusal::unless(is_capital, MilitaryRefusal::NotInCapital)?;
                let is_new = !campaign.military.has_infiltrated(realm, target);
                Refusal::unless(is_new, MilitaryRefusal::Infiltrated)
            }
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let mut forecast = match self {
            Self::Assassinate => Forecast::of(Outlook::Assassinate),
            Self::Seduce => seduction::forecast(campaign, actor, false),
            Self::Corrupt => seduction::forecast(campaign, actor, true),
            Self::Lure => lure::forecast(campaign, actor),
            Self::Infiltrate => Forecast {
                chance: Some(Sum::of(TermLabel::EachMonth, INFILTRATION)),
                ..Forecast::of(Outlook::Infiltrate)
            },
            Self::CauseUnrest => Forecast::of(Outlook::CauseUnrest),
        };
        let hiding = stealth::chance_to_hide(campaign, actor.id, actor.at);
        forecast.figures.push((Figure::ChanceToHide, hiding));
        forecast
    }
}

/// A random enemy within reach, and if possible one whom no other plot has marked this month.
fn pick_victim(
    campaign: &mut Campaign,
    actor: Actor,
    marked: &BTreeSet<CommanderId>,
) -> Option<Plot> {
    let (agent, at, realm) = (actor.id, actor.at, campaign[actor.id].realm);
    let climbs = campaign.talents(agent).has(TalentKind::ScalesWalls)
        || units::commander_profile(campaign, agent).flies;
    let is_in_reach = |&id: &CommanderId| {
        !campaign.are_friends(campaign[id].realm, realm)
            && forces::is_in_the_open(campaign, id)
            && (climbs || !forces::is_under_siege(campaign, Actor { id, at }))
    };
    let mut victims: Vec<_> = campaign[at]
        .commanders()
        .iter()
        .copied()
        .filter(is_in_reach)
        .collect();
    if !victims.iter().all(|victim| marked.contains(victim)) {
        victims.retain(|victim| !marked.contains(victim));
    }
    let victim = campaign.dice.pick(&victims).copied();
    if victim.is_none() {
        let event = IntrigueEvent::NoVictim {
            commander: agent,
            province: at,
        };
        reports::tell(campaign, realm, News::of(event).at(at));
    }
    victim.map(|victim| Plot { agent, victim, at })
}

/// Sets the agent on its victim.
fn start_ambush(campaign: &mut Campaign, plot: Plot, is_under_water: bool) {
    let light = if campaign.dice.chance(AT_NIGHT) {
        Light::Night
    } else {
        Light::Day
    };
    let ambush = Ambush {
        light,
        is_under_water,
        ..Ambush::of(plot.victim)
    };
    let (realm, attackers) = (campaign[plot.agent].realm, Attackers::Lone(plot.agent));
    campaign.start_fight(Fight::new(
        plot.at,
        realm,
        Engagement::Ambush(ambush),
        attackers,
    ));
}

/// Tells a commander's realm of a plot. In the text, `{AGENT}` and `{VICTIM}` stand for their names.
fn tell_of(
    campaign: &mut Campaign,
    plot: Plot,
    whose: CommanderId,
    outcome: PlotOutcome,
    checks: Vec<Check>,
) {
    let event = IntrigueEvent::Plot {
        agent: plot.agent,
        victim: plot.victim,
        outcome,
    };
    let news = News::of(event).at(plot.at).after(checks);
    reports::tell(campaign, campaign[whose].realm, news);
}

fn is_female(campaign: &Campaign, id: CommanderId) -> bool {
    let talents = campaign.talents(id);
    talents.has(TalentKind::Female) || talents.has(TalentKind::Allure)
}

fn is_divine(campaign: &Campaign, id: CommanderId) -> bool {
    matches!(campaign[id].rank, Rank::God | Rank::Prophet)
}

fn infiltrate(campaign: &mut Campaign, Actor { id, at }: Actor) {
    let (realm, target) = (campaign[id].realm, campaign[at].holder());
    let check = Check::chance(&mut campaign.dice, RollLabel::Infiltration, INFILTRATION);
    let event = match check.passed() {
        true => IntrigueEvent::Infiltrated {
            commander: id,
            realm: target,
        },
        false => IntrigueEvent::NotYetInfiltrated {
            commander: id,
            realm: target,
        },
    };
    if check.passed() {
        campaign.military.infiltrated.insert((realm, target));
        campaign[id].order = Order::Military(MilitaryOrder::Hide);
    }
    reports::tell(campaign, realm, News::of(event).at(at).after([check]));
}

fn stir_unrest(campaign: &mut Campaign, Actor { id, at }: Actor) {
    let unrest = campaign.dice.open_die(20);
    campaign.add_unrest(at, unrest);
    let event = IntrigueEvent::StirredUnrest {
        commander: id,
        province: at,
        unrest,
    };
    let news = News::of(event).at(at);
    reports::tell(
        campaign,
        campaign[id].realm,
        news.after([Check::amount(RollLabel::Unrest, Throw::OpenDie(20), unrest)]),
    );
}
