//! Commands for several commanders at once, and who was refused.

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::context::{BoardContext, can_order};
use crate::campaign::command::Command;
use crate::campaign::fog::View;
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::dispatch;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::state::{Actor, EconomyOrder, MilitaryOrder, Order, ReligiousOrder};
use crate::campaign::text::order_name;
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::text::listed;

const MAX_NOTICE_HEIGHT: f32 = 72.0;

/// Each reason, with all who were given it.
#[derive(Default)]
pub struct Refused(Vec<(Refusal, Vec<String>)>);

impl Refused {
    pub fn add(&mut self, name: &str, refusal: Refusal) {
        match self.0.iter_mut().find(|(given, _)| *given == refusal) {
            Some((_, names)) if names.iter().any(|listed| listed == name) => {}
            Some((_, names)) => names.push(name.into()),
            None => self.0.push((refusal, vec![name.into()])),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let line =
            |(refusal, names): &(Refusal, Vec<String>)| format!("{}: {refusal}", listed(names));
        self.0.iter().map(line)
    }

    pub fn show(&self, ui: &mut Ui) {
        for line in self.lines() {
            let line = RichText::new(line);
            ui.add(Label::new(line.size(13.0).color(ui.palette().bad)).wrap());
        }
    }

    /// In a few lines that scroll, and in none if nobody was refused.
    pub fn show_briefly(&self, ui: &mut Ui) {
        if !self.is_empty() {
            let area = ScrollArea::vertical()
                .id_salt("refused")
                .min_scrolled_height(MAX_NOTICE_HEIGHT);
            area.max_height(MAX_NOTICE_HEIGHT).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.caption("Refused");
                self.show(ui);
            });
        }
    }
}

/// An order that needs no target, with those of a group who can take it.
pub struct GroupOrder {
    pub order: Order,
    pub able: Vec<Actor>,
}

/// Those that suit any of them. The ones that none can take come late, and the ruinous last.
pub fn orders(view: &View, group: &[Actor]) -> Vec<GroupOrder> {
    let mut orders: Vec<GroupOrder> = Vec::new();
    for order in group
        .iter()
        .flat_map(|&actor| dispatch::orders_for(view, actor))
    {
        let suits = group.len() == 1 || !is_for_one(&order);
        if suits && orders.iter().all(|listed| listed.order != order) {
            let all = group.iter().copied();
            let able = all
                .filter(|&actor| can_order(view, actor, &order).is_ok())
                .collect();
            orders.push(GroupOrder { order, able });
        }
    }
    orders.sort_by_key(|listed| (is_ruinous(&listed.order), listed.able.is_empty()));
    orders
}

fn is_for_one(order: &Order) -> bool {
    matches!(
        order,
        Order::Religious(ReligiousOrder::BecomeProphet)
            | Order::Military(MilitaryOrder::EnterArena)
    )
}

/// Those that harm the land they are given in are kept out of the way of a stray click.
fn is_ruinous(order: &Order) -> bool {
    matches!(
        order,
        Order::Military(MilitaryOrder::Pillage)
            | Order::Economy(EconomyOrder::Demolish(_) | EconomyOrder::BloodHunt)
    )
}

pub fn give(board: &mut BoardContext, group: &[Actor], order: &Order) {
    board.order(group.iter().map(|actor| (actor.id, order.clone())));
}

pub fn take_troops(board: &mut BoardContext, group: &[Actor]) {
    let take = |actor: &Actor| {
        (
            board.name_of(actor.id),
            Command::Army(ArmyCommand::TakeTroops(actor.id)),
        )
    };
    let commands: Vec<_> = group.iter().map(take).collect();
    board.command_each(commands);
}

/// A button that offers the group its orders.
pub fn order_menu(ui: &mut Ui, board: &mut BoardContext, label: &str, group: &[Actor]) {
    let view = board.view;
    let item = |GroupOrder { order, able }| {
        let name = order_name(view, &order);
        let note = format!("{} of {}", able.len(), group.len());
        MenuItem {
            is_doubtful: able.is_empty(),
            ..MenuItem::new(order, name).with_note(note)
        }
    };
    let menu = ui.scope(|ui| {
        ui.offer(label, || {
            orders(view, group).into_iter().map(item).collect()
        })
    });
    report::rect(ui, "order-group", menu.response.rect);
    if let Some(order) = menu.inner {
        give(board, group, &order);
    }
}
