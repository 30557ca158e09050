//! Army set-up for one province: who leads whom, where they stand, and what they do in a battle.

mod field;
mod forms;
mod roll;

use std::sync::Arc;

use bevy_egui::egui::{ScrollArea, Ui};

use super::desk::Desk;
use super::sheets;
use crate::battle::{Party, Setup, Side};
use crate::campaign::{Actor, Campaign, CommanderId, ProvinceId};

pub struct ArmySheet {
    province: ProvinceId,
    chosen: Member,
    /// The army as it would take the field, and the view that it was drawn up from.
    parade: Option<(Arc<Campaign>, Arc<Setup>)>,
    field: field::Placing,
}

/// A commander, or one of its squads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Member {
    commander: CommanderId,
    squad: Option<usize>,
}

/// The army in a battle's terms.
struct Parade {
    setup: Arc<Setup>,
    commanders: Vec<CommanderId>,
}

impl Parade {
    fn party(&self, member: Member) -> Party {
        Party {
            side: Side::Attacker,
            commander: self
                .commanders
                .iter()
                .position(|&id| id == member.commander),
            squad: member.squad,
        }
    }

    fn member(&self, party: Party) -> Option<Member> {
        let commander = *self.commanders.get(party.commander?)?;
        (party.side == Side::Attacker).then_some(Member {
            commander,
            squad: party.squad,
        })
    }
}

impl ArmySheet {
    pub fn new(actor: Actor) -> Self {
        Self {
            province: actor.at,
            chosen: Member {
                commander: actor.id,
                squad: None,
            },
            parade: None,
            field: field::Placing::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let view = desk.view;
        let Some(commander) = view.commander(self.chosen.commander) else {
            return ui.close();
        };
        self.chosen.squad = self
            .chosen
            .squad
            .filter(|&squad| squad < commander.squads.len());
        self.parade
            .take_if(|(drawn_from, _)| !Arc::ptr_eq(drawn_from, view));
        let (_, setup) = self.parade.get_or_insert_with(|| {
            (
                view.clone(),
                view.battle_setup(&view.preview(desk.realm, self.province)),
            )
        });
        let parade = Parade {
            setup: setup.clone(),
            commanders: view.commanders_of(desk.realm, self.province).collect(),
        };
        let [mut left, mut middle, mut right] =
            sheets::columns(ui, [Some(380.0), None, Some(340.0)]);
        roll::show(&mut left, desk, self.province, &mut self.chosen);
        self.field
            .show(&mut middle, desk, &parade, &mut self.chosen);
        let form = ScrollArea::vertical()
            .id_salt(self.chosen)
            .auto_shrink(false);
        form.show(&mut right, |ui| {
            ui.push_id(self.chosen, |ui| {
                forms::show(ui, desk, &parade, self.chosen)
            })
        });
    }
}
