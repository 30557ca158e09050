//! A ruler who tries commands of every kind at random.

use strum::{IntoEnumIterator, VariantArray};

use crate::battle::magic::{Path, School};
use crate::battle::{self, Formation, Step};
use crate::campaign::land::{Bid, Decree, Gift, Labour};
use crate::campaign::magic::Casting;
use crate::campaign::war::{Manoeuvre, Muster, Post};
use crate::campaign::*;
use crate::dice::Dice;

/// A commander is offered so many orders, and takes the first that is legal.
const TRIES: usize = 12;

struct Whims<'a> {
    view: Campaign,
    realm: RealmId,
    dice: &'a mut Dice,
}

/// Fails if the view and the game answer a command differently, which would give a secret away.
pub(super) fn rule(game: &mut Campaign, realm: RealmId, dice: &mut Dice) -> Result<(), String> {
    let view = game.seen_by(realm);
    let subjects = view.commanders().filter(|(_, one)| one.realm == realm);
    let actors: Vec<_> = subjects.filter_map(|(id, _)| view.actor(id)).collect();
    let mut whims = Whims { view, realm, dice };
    let mut give = |whims: &mut Whims, command: Option<Command>| {
        let Some(command) = command else {
            return Ok(false);
        };
        match (
            whims.view.command(realm, &command),
            game.command(realm, &command),
        ) {
            (seen, real) if seen == real => Ok(real.is_ok()),
            (seen, real) => Err(format!("{command:?} gave {seen:?} in a view, but {real:?}")),
        }
    };
    for actor in actors {
        for _ in 0..4 {
            let (decree, muster) = (whims.decree(actor.at), whims.muster(actor));
            give(&mut whims, muster.map(Command::Muster))?;
            give(&mut whims, decree.map(Command::Decree))?;
        }
        for _ in 0..TRIES {
            let order = whims.order(actor);
            if give(
                &mut whims,
                order.map(|order| Command::Order(actor.id, order)),
            )? {
                break;
            }
        }
        // Screens ask for these of every order.
        let order = &whims.view[actor.id].order;
        _ = (order.label(&whims.view), order.forecast(&whims.view, actor));
    }
    give(&mut whims, Some(Command::EndTurn)).map(drop)
}

impl Whims<'_> {
    fn any<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        any(self.dice, choices)
    }

    /// The end of a short random walk.
    fn near(&mut self, start: ProvinceId) -> ProvinceId {
        let steps = 0..self.dice.below(4);
        steps.fold(start, |at, _| {
            any(self.dice, self.view[at].neighbours()).unwrap_or(at)
        })
    }

    fn order(&mut self, actor: Actor) -> Option<Order> {
        let (rules, there) = (self.view.rules.clone(), self.near(actor.at));
        Some(match self.dice.below(10) {
            0 | 1 => Order::Manoeuvre(Manoeuvre::Move(self.view.route(actor, there, false).ok()?)),
            2 => Order::Manoeuvre(Manoeuvre::Sneak(self.view.route(actor, there, true).ok()?)),
            3 => Order::Manoeuvre(Manoeuvre::Raid(there)),
            4 => Order::Labour(Labour::Forge(self.any(rules.lore.recipes.keys())?.clone())),
            5 => Order::Labour(Labour::Empower(self.any(Path::iter())?)),
            6 | 7 => self.any(self.view.orders_for(actor))?,
            _ => {
                let casting = |whims: &mut Self| {
                    Some(Casting {
                        ritual: whims.any(rules.lore.rituals.keys())?.clone(),
                        target: whims.dice.chance(50).then_some(there),
                        against: whims
                            .any(rules.lore.rituals.keys())
                            .filter(|_| whims.dice.chance(20))
                            .cloned(),
                        extra_gems: (whims.dice.range(-30..=15)).max(0),
                        repeats: whims.dice.chance(20),
                    })
                };
                let castings: Vec<_> = (0..TRIES).filter_map(|_| casting(self)).collect();
                let mut orders = castings.into_iter().map(Order::Ritual);
                orders.find(|order| order.check(&self.view, actor).is_ok())?
            }
        })
    }

    fn decree(&mut self, at: ProvinceId) -> Option<Decree> {
        let other = self.any(self.view.players())?;
        let few = self.dice.range(0..=12);
        Some(match self.dice.below(24) {
            0 => Decree::Dismiss(at, few as usize),
            1 => Decree::RepeatRecruitment(at, self.dice.chance(50)),
            2 => Decree::Defence(at, self.view[at].defence + few - 4),
            3 => Decree::Syllabus((0..few).filter_map(|_| self.any(School::iter())).collect()),
            4 => Decree::Send(other, self.gift(at, few)?),
            5 => Decree::Withdraw(self.dice.below(2)),
            6 => {
                let band = any(self.dice, self.view.bands_for_hire())?;
                let gold = band.least + few;
                Decree::Bid(band.name.to_owned(), (few > 2).then_some(Bid { gold, at }))
            }
            _ => Decree::Recruit(at, self.any(self.view.recruitable(at))?.0),
        })
    }

    fn gift(&mut self, at: ProvinceId, few: i32) -> Option<Gift> {
        Some(match self.dice.below(5) {
            0 => Gift::Message("Greetings, \"friend\".".into()),
            1 => Gift::Gold(few),
            2 => Gift::Gems(self.any(Path::iter())?, few),
            3 => Gift::Item(self.any(self.view[self.realm].vault.clone())?),
            _ => Gift::Province(at),
        })
    }

    fn muster(&mut self, Actor { id, at }: Actor) -> Option<Muster> {
        let commander = self.view[id].clone();
        let squad = self.dice.below(commander.squads.len() + 1);
        let place = (self.dice.range(0..=39), self.dice.range(0..=39));
        Some(match self.dice.below(9) {
            0 => {
                let other = any(self.dice, self.view.commanders_of(self.realm, at))?;
                let posts = [
                    Post::Garrison(at),
                    Post::Squad(id, squad),
                    Post::Squad(other, 0),
                ];
                Muster::Transfer {
                    from: self.any(posts)?,
                    to: self.any(posts)?,
                    kind: any(self.dice, self.view.bodies_in(at))?.1.kind.clone(),
                    count: self.dice.below(30),
                }
            }
            1 => {
                let tactics = Tactics {
                    at: Some(place),
                    formation: *self.any(Formation::VARIANTS)?,
                    order: self.any(battle::Order::VARIANTS).copied(),
                    target: *self.any(battle::Target::VARIANTS)?,
                };
                Muster::Tactics(id, squad, tactics)
            }
            2 => {
                let spell = any(self.dice, self.view.rules.roster.spells.keys())?.clone();
                let script = Script {
                    at: Some(place),
                    steps: vec![Step::Cast(spell)],
                    then: self.any(battle::CommanderOrder::VARIANTS).copied(),
                    ..Script::default()
                };
                Muster::Script(id, script)
            }
            3 => Muster::Gems(id, self.any(Path::iter())?, self.dice.below(6) as u8),
            4 => Muster::Equip(id, self.any(self.view[self.realm].vault.clone())?),
            5 => Muster::Unequip(id, self.any(commander.items)?),
            _ => Muster::TakeTroops(id),
        })
    }
}

fn any<T>(dice: &mut Dice, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let choices = Vec::from_iter(choices);
    let place = dice.below(choices.len());
    choices.into_iter().nth(place)
}
