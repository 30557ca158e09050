//! A ruler who tries commands of every kind at random.

use strum::{IntoEnumIterator, VariantArray};

use crate::battle::magic::{Path, School};
use crate::battle::{self, Formation, Step};
use crate::campaign::command::{self, Command};
use crate::campaign::fog;
use crate::campaign::fog::View;
use crate::campaign::rules::diplomacy::DiplomacyCommand;
use crate::campaign::rules::dispatch;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::units::Post;
use crate::campaign::state::{
    Actor, Bid, Campaign, Casting, EconomyOrder, Errand, Gift, MilitaryOrder, Order, ProvinceId,
    Rally, RealmId, Script, Tactics, TreatyKind,
};
use crate::campaign::text::order_name;
use crate::dice::Dice;

/// A commander is offered so many orders, and takes the first that is legal.
const TRIES: usize = 12;

struct RandomPlayer<'a> {
    view: View,
    realm: RealmId,
    dice: &'a mut Dice,
}

/// Fails if the view and the game answer a command differently, which would give a secret away.
pub(super) fn play_realm(
    game: &mut Campaign,
    realm: RealmId,
    dice: &mut Dice,
) -> Result<(), String> {
    let view = fog::seen_by(game, realm);
    let subjects = view.commanders().filter(|(_, one)| one.realm == realm);
    let actors: Vec<_> = subjects.filter_map(|(id, _)| view.actor(id)).collect();
    let mut player = RandomPlayer { view, realm, dice };
    let mut give = |player: &mut RandomPlayer, command: Option<Command>| {
        let Some(command) = command else {
            return Ok(false);
        };
        match (
            command::apply_to_view(&mut player.view, realm, &command),
            command::apply(game, realm, &command),
        ) {
            (seen, real) if seen == real => Ok(real.is_ok()),
            (seen, real) => Err(format!("{command:?} gave {seen:?} in a view, but {real:?}")),
        }
    };
    for _ in 0..3 {
        let envoy = player.envoy();
        give(&mut player, envoy.map(Command::Diplomacy))?;
    }
    for actor in actors {
        for _ in 0..4 {
            let (realm_command, army_command) =
                (player.realm_command(actor.at), player.army_command(actor));
            give(&mut player, army_command.map(Command::Army))?;
            give(&mut player, realm_command.map(Command::Realm))?;
        }
        for _ in 0..TRIES {
            let order = player.order(actor);
            if give(
                &mut player,
                order.map(|order| Command::Order(actor.id, order)),
            )? {
                break;
            }
        }
        // Screens ask for these of every order.
        let order = &player.view[actor.id].order;
        _ = (
            order_name(&player.view, order),
            order.forecast(&player.view, actor),
        );
    }
    give(&mut player, Some(Command::EndTurn)).map(drop)
}

impl RandomPlayer<'_> {
    fn any<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        any(self.dice, choices)
    }

    fn envoy(&mut self) -> Option<DiplomacyCommand> {
        let to = self.any(self.view.players())?;
        let offers = [TreatyKind::Truce, TreatyKind::Pact].map(Errand::Offer);
        let errands = [
            Errand::Accept,
            Errand::Accept,
            Errand::GiveNotice,
            Errand::Break,
        ];
        let sent = offers
            .into_iter()
            .chain(errands)
            .map(|errand| DiplomacyCommand::Send(to, errand));
        self.any(sent.chain([DiplomacyCommand::Recall(to)]))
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
            0 | 1 => Order::Military(MilitaryOrder::Move(
                military::route(&self.view, actor, there, false).ok()?,
            )),
            2 => Order::Military(MilitaryOrder::Sneak(
                military::route(&self.view, actor, there, true).ok()?,
            )),
            3 => Order::Military(MilitaryOrder::Raid(there)),
            4 => Order::Economy(EconomyOrder::Forge(
                self.any(rules.data.recipes.keys())?.clone(),
            )),
            5 => Order::Economy(EconomyOrder::Empower(self.any(Path::iter())?)),
            6 | 7 => self.any(dispatch::orders_for(&self.view, actor))?,
            _ => {
                let casting = |player: &mut Self| {
                    Some(Casting {
                        ritual: player.any(rules.data.rituals.keys())?.clone(),
                        target: player.dice.chance(50).then_some(there),
                        against: player
                            .any(rules.data.rituals.keys())
                            .filter(|_| player.dice.chance(20))
                            .cloned(),
                        extra_gems: (player.dice.range(-30..=15)).max(0),
                        repeats: player.dice.chance(20),
                    })
                };
                let castings: Vec<_> = (0..TRIES).filter_map(|_| casting(self)).collect();
                let mut orders = castings.into_iter().map(Order::Ritual);
                orders.find(|order| order.check(&self.view, actor).is_ok())?
            }
        })
    }

    fn realm_command(&mut self, at: ProvinceId) -> Option<RealmCommand> {
        let other = self.any(self.view.players())?;
        let few = self.dice.range(0..=12);
        Some(match self.dice.below(24) {
            0 => RealmCommand::Dismiss(at, few as usize),
            1 => RealmCommand::RepeatRecruitment(at, self.dice.chance(50)),
            2 => RealmCommand::Defence(at, self.view[at].defence + few - 4),
            3 => RealmCommand::ResearchQueue(
                (0..few).filter_map(|_| self.any(School::iter())).collect(),
            ),
            4 => RealmCommand::Send(other, self.gift(at, few)?),
            5 => RealmCommand::Withdraw(self.dice.below(2)),
            6 => {
                let band = any(self.dice, economy::bands_for_hire(&self.view))?;
                let gold = band.least + few;
                RealmCommand::Bid(band.name.to_owned(), (few > 2).then_some(Bid { gold, at }))
            }
            7 => {
                let (to, takes_mages) = (self.near(at), few > 8);
                RealmCommand::Rally(at, (few > 2).then_some(Rally { to, takes_mages }))
            }
            _ => RealmCommand::Recruit(at, self.any(economy::recruitable(&self.view, at))?.0),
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

    fn army_command(&mut self, Actor { id, at }: Actor) -> Option<ArmyCommand> {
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
                ArmyCommand::Transfer {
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
                ArmyCommand::Tactics(id, squad, tactics)
            }
            2 => {
                let spell = any(self.dice, self.view.rules.roster.spells.keys())?.clone();
                let script = Script {
                    at: Some(place),
                    steps: vec![Step::Cast(spell)],
                    then: self.any(battle::CommanderOrder::VARIANTS).copied(),
                    ..Script::default()
                };
                ArmyCommand::Script(id, script)
            }
            3 => ArmyCommand::Gems(id, self.any(Path::iter())?, self.dice.below(6) as u8),
            4 => ArmyCommand::Equip(id, self.any(self.view[self.realm].vault.clone())?),
            5 => ArmyCommand::Unequip(id, self.any(commander.items)?),
            _ => ArmyCommand::TakeTroops(id),
        })
    }
}

fn any<T>(dice: &mut Dice, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let choices = Vec::from_iter(choices);
    let place = dice.below(choices.len());
    choices.into_iter().nth(place)
}
