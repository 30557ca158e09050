//! What the ruler has in hand, and the ways in which every panel acts on it.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::Request;
use super::aim::Aim;
use super::attack_odds::AttackOdds;
use super::cards::Cards;
use super::group::Refused;
use super::guide::Guide;
use super::ledger::Ledger;
use super::map::Map;
use super::parts;
use super::presets::BoardPresets;
use super::sheets::Sheet;
use crate::campaign::command::{self, Command};
use crate::campaign::fog::View;
use crate::campaign::refusal::{CommandRefusal, Refusal};
use crate::campaign::rules::economy::RealmCommand;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::orders::{self, OrderRules};
use crate::campaign::state::{Actor, CommanderId, Order, ProvinceId, RealmId, Soldier};
use crate::client::campaign::spell_book::SpellBook;
use crate::client::prelude::*;

/// All that a panel needs for one frame.
pub struct BoardContext<'a> {
    pub view: &'a Arc<View>,
    pub realm: RealmId,
    pub colour: Color32,
    pub ledger: &'a Ledger,
    pub cards: &'a Cards,
    pub focus: &'a mut Focus,
    pub map: &'a mut Map,
    pub requests: Vec<Request>,
}

#[derive(Default)]
pub struct Focus {
    pub province: Option<ProvinceId>,
    /// From the lists, they may stand in other provinces too.
    pub commanders: Vec<CommanderId>,
    pub tab: Tab,
    /// Whether recruitment lists commanders, and not troops.
    pub shops_for_commanders: bool,
    /// Under the pointer in the last frame.
    pub hovered: Option<ProvinceId>,
    /// What a right click on the map will order.
    pub aim: Option<Aim>,
    /// Whether the ruler has asked to pick a target, so that the next left click orders it too.
    is_picking: bool,
    pub sheet: Option<Sheet>,
    pub spell_book: SpellBook,
    pub attack_odds: AttackOdds,
    pub guide: Guide,
    pub presets: BoardPresets,
    /// The provinces whose rally point the next click on the map will set.
    pub rallying: Vec<ProvinceId>,
    /// Who did not take the last command that was given to several.
    pub refused: Refused,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Province,
    Recruit,
    Orders,
}

impl Tab {
    pub const ALL: [(Self, &str, Hotkey); 3] = [
        (Self::Province, "Province", Hotkey::ProvinceFacts),
        (Self::Recruit, "Recruit", Hotkey::Recruit),
        (Self::Orders, "Orders", Hotkey::Orders),
    ];
}

impl Focus {
    pub fn pick_province(&mut self, province: ProvinceId) {
        self.province = Some(province);
        self.let_go();
    }

    /// Has the next click on the map give this order.
    pub fn pick_target(&mut self, aim: Aim) {
        (self.aim, self.is_picking) = (Some(aim), true);
    }

    pub fn is_picking(&self) -> bool {
        self.is_picking && self.aim.is_some()
    }

    pub fn let_go(&mut self) {
        self.commanders.clear();
        self.rallying.clear();
        self.refused = Refused::default();
        self.aim = None;
        if self.tab == Tab::Orders {
            self.tab = Tab::Province;
        }
    }

    /// Forgets what a new view has made untrue.
    pub fn keep_to(&mut self, view: &View, realm: RealmId) {
        self.attack_odds = AttackOdds::default();
        self.commanders
            .retain(|&id| orders::commander_to_order(view, realm, id).is_ok());
        if self.commanders.is_empty() {
            self.aim = None;
        }
    }
}

/// Whether a commander could be given an order now.
pub fn can_order(view: &View, actor: Actor, order: &Order) -> Result<(), Refusal> {
    Refusal::unless(!view[actor.id].is_raving, CommandRefusal::Raving)?;
    order.check(view, actor)
}

impl<'a> BoardContext<'a> {
    pub fn realm_command(&mut self, realm_command: RealmCommand) {
        self.command([Command::Realm(realm_command)]);
    }

    pub fn army_command(&mut self, army_command: ArmyCommand) {
        self.command([Command::Army(army_command)]);
    }

    pub fn command(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.focus.refused = Refused::default();
        self.requests
            .push(Request::Commands(commands.into_iter().collect()));
    }

    /// Gives, as one step, those that are not refused once the earlier ones are given. Each comes
    /// with the name of whom it concerns, to say who was refused. Returns whether any was taken.
    pub fn command_each(&mut self, commands: impl IntoIterator<Item = (&'a str, Command)>) -> bool {
        let (mut trial, mut taken, mut refused) =
            (View::clone(self.view), Vec::new(), Refused::default());
        for (name, command) in commands {
            match command::apply_to_view(&mut trial, self.realm, &command) {
                Ok(()) => taken.push(command),
                Err(refusal) => refused.add(name, refusal),
            }
        }
        let is_any_taken = !taken.is_empty();
        if is_any_taken {
            self.command(taken);
        } else if !refused.is_empty() {
            self.requests.push(Request::Play(Sound::Refuse));
        }
        self.focus.refused = refused;
        is_any_taken
    }

    pub fn name_of(&self, id: CommanderId) -> &'a str {
        &self.view[id].name
    }

    pub fn order(&mut self, orders: impl IntoIterator<Item = (CommanderId, Order)>) {
        self.focus.aim = None;
        let named = |(id, order)| (self.name_of(id), Command::Order(id, order));
        let commands: Vec<_> = orders.into_iter().map(named).collect();
        if self.command_each(commands) {
            self.requests.push(Request::Play(Sound::Move));
        }
    }

    pub fn end_turn(&mut self) {
        let learnt = self.focus.guide.learnt;
        if !learnt.is_empty() {
            self.realm_command(RealmCommand::Learn(learnt));
        }
        self.requests.push(Request::EndTurn);
    }

    pub fn chosen(&self) -> Vec<Actor> {
        let ids = self.focus.commanders.iter();
        ids.filter_map(|&id| self.view.actor(id)).collect()
    }

    /// The ruler's commanders in the chosen province.
    pub fn present(&self) -> Vec<CommanderId> {
        let here = self.focus.province.into_iter();
        here.flat_map(|at| self.view.commanders_of(self.realm, at))
            .collect()
    }

    /// The ruler's troops in a province who have no commander.
    pub fn garrison(&self, province: ProvinceId) -> &'a [Soldier] {
        let troops = self.view[province].garrisons.get(&self.realm);
        troops.map_or(&[], Vec::as_slice)
    }

    /// Takes commanders in hand. A left click on the map still only looks.
    pub fn choose(&mut self, commanders: Vec<CommanderId>) {
        let Some(first) = commanders.first().and_then(|&id| self.view.actor(id)) else {
            return self.focus.let_go();
        };
        let is_sneaking = commanders.iter().all(|&id| self.view[id].is_hidden);
        self.focus.pick_province(first.at);
        (self.focus.aim, self.focus.is_picking) = (Some(Aim::March { is_sneaking }), false);
        (self.focus.commanders, self.focus.tab) = (commanders, Tab::Orders);
    }

    pub fn go_to(&mut self, commander: CommanderId) {
        self.choose(vec![commander]);
        if let Some(actor) = self.view.actor(commander) {
            self.map.look_at(actor.at);
        }
    }

    pub fn go_to_province(&mut self, province: ProvinceId) {
        self.focus.pick_province(province);
        self.map.look_at(province);
    }

    pub fn open_tab(&mut self, tab: Tab) {
        if tab != Tab::Orders {
            self.focus.let_go();
        } else if self.focus.commanders.is_empty() {
            self.choose(self.present().into_iter().take(1).collect());
        }
        self.focus.tab = tab;
    }

    pub fn is_idle(&self, id: CommanderId) -> bool {
        orders::is_idle(self.view, id)
    }

    pub fn doing(&self, id: CommanderId) -> String {
        parts::doing(self.view, id)
    }

    pub fn idle(&self) -> impl Iterator<Item = Actor> {
        let all = self.ledger.commanders.iter().copied();
        all.filter(|actor| self.is_idle(actor.id))
    }

    pub fn go_to_next_idle(&mut self) {
        let last = self.chosen().last().map(|actor| (actor.at, actor.id));
        let later = self.idle().find(|actor| Some((actor.at, actor.id)) > last);
        if let Some(actor) = later.or_else(|| self.idle().next()) {
            self.go_to(actor.id);
        }
    }
}
