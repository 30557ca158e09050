//! Army set-up for one province: who leads whom, where they stand, and what they do in a battle.

mod field;
mod forms;
mod roll;

use std::sync::Arc;

use bevy_egui::egui::{ScrollArea, Ui};

use super::context::BoardContext;
use super::sheets;
use crate::battle::{Party, Setup, Side};
use crate::campaign::fog::View;
use crate::campaign::rules::military;
use crate::campaign::state::{Actor, CommanderId, ProvinceId};
use crate::client::prelude::*;

pub struct ArmySheet {
    province: ProvinceId,
    chosen: Member,
    /// The army as it would take the field, and the view that it was drawn up from.
    preview: Option<(Arc<View>, Arc<Setup>)>,
    field: field::Placing,
}

/// A commander, or one of its squads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Member {
    commander: CommanderId,
    squad: Option<usize>,
}

/// The army in a battle's terms.
struct ArmyPreview {
    setup: Arc<Setup>,
    commanders: Vec<CommanderId>,
}

impl ArmyPreview {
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
            preview: None,
            field: field::Placing::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext) {
        let view = board.view;
        let Some(commander) = view.commander(self.chosen.commander) else {
            return ui.close();
        };
        self.chosen.squad = self
            .chosen
            .squad
            .filter(|&squad| squad < commander.squads.len());
        self.preview
            .take_if(|(drawn_from, _)| !Arc::ptr_eq(drawn_from, view));
        let (_, setup) = self.preview.get_or_insert_with(|| {
            (
                view.clone(),
                military::battle_setup(
                    view,
                    &military::army_preview(view, board.realm, self.province),
                ),
            )
        });
        let preview = ArmyPreview {
            setup: setup.clone(),
            commanders: view.commanders_of(board.realm, self.province).collect(),
        };
        let [mut left, mut middle, mut right] =
            sheets::columns(ui, [Some(380.0), None, Some(340.0)]);
        roll::show(&mut left, board, self.province, &mut self.chosen);
        self.field
            .show(&mut middle, board, &preview, &mut self.chosen);
        board.focus.refused.show_briefly(&mut right);
        let form = ScrollArea::vertical()
            .id_salt(self.chosen)
            .auto_shrink(false);
        form.show(&mut right, |ui| {
            ui.push_id(self.chosen, |ui| {
                forms::show(ui, shell, board, &preview, self.chosen)
            })
        });
    }
}
