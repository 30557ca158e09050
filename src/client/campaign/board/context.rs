//! What the ruler has in hand, and the ways in which every panel acts on it.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::Request;
use super::aim::Aim;
use super::attack_odds::AttackOdds;
use super::cards::Cards;
use super::ledger::Ledger;
use super::map::Map;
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
    /// All of them stand in that province.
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
    pub spurns_advice: bool,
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
        self.aim = None;
        if self.tab == Tab::Orders {
            self.tab = Tab::Province;
        }
    }

    /// Forgets what a new view has made untrue.
    pub fn keep_to(&mut self, view: &View, realm: RealmId) {
        self.attack_odds = AttackOdds::default();
        let subject = |id| orders::commander_to_order(view, realm, id).ok();
        self.commanders
            .retain(|&id| subject(id).map(|actor| actor.at) == self.province);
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
        self.requests
            .push(Request::Commands(commands.into_iter().collect()));
    }

    /// Leaves out those that are refused once the earlier ones are given, since one refusal would
    /// undo the whole step. Returns whether any is left. If none is, the ruler is told why.
    pub fn command_each(&mut self, commands: impl Iterator<Item = Command>) -> bool {
        let mut trial = View::clone(self.view);
        let (taken, refused): (Vec<_>, Vec<_>) = commands
            .partition(|command| command::apply_to_view(&mut trial, self.realm, command).is_ok());
        let is_any_taken = !taken.is_empty();
        self.command(if is_any_taken { taken } else { refused });
        is_any_taken
    }

    pub fn order(&mut self, orders: Vec<(CommanderId, Order)>) {
        self.focus.aim = None;
        let commands = orders.into_iter();
        if self.command_each(commands.map(|(id, order)| Command::Order(id, order))) {
            self.requests.push(Request::Play(Sound::Move));
        }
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

    /// Takes commanders of one province in hand. A left click on the map still only looks.
    pub fn choose(&mut self, commanders: Vec<CommanderId>) {
        let Some(first) = commanders.first().and_then(|&id| self.view.actor(id)) else {
            return self.focus.let_go();
        };
        let is_sneaking = commanders.iter().all(|&id| self.view[id].is_hidden);
        self.focus.province = Some(first.at);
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
        let commander = &self.view[id];
        commander.order == Order::Defend && !commander.is_raving && !commander.is_sentry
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
