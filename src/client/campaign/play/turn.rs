//! One human's turn, apart from how it is drawn: what they see, and what they can take back.

use std::sync::Arc;

use crate::campaign::command::{self, Command};
use crate::campaign::fog;
use crate::campaign::fog::View;
use crate::campaign::refusal::Refusal;
use crate::campaign::state::{Campaign, RealmId};
use crate::undo::UndoStack;

/// What a screen can ask of a turn.
pub enum TurnAction {
    /// Commands that are given as one step.
    Give(Vec<Command>),
    Undo,
    Redo,
}

pub struct Turn {
    pub realm: RealmId,
    /// All that a screen is given of the game.
    pub view: Arc<View>,
    /// The game as the ruler found it. Undoing plays the other steps again from here.
    opening: Campaign,
    history: UndoStack<Vec<Command>>,
}

impl Turn {
    pub fn new(game: &Campaign, realm: RealmId) -> Self {
        Self {
            realm,
            view: Arc::new(fog::seen_by(game, realm)),
            opening: game.clone(),
            history: UndoStack::unlimited(),
        }
    }

    pub fn carry_out(&mut self, game: &mut Campaign, action: TurnAction) -> Result<(), Refusal> {
        match action {
            TurnAction::Give(step) => self.give(game, step)?,
            TurnAction::Undo => self.undo(game),
            TurnAction::Redo => self.redo(game),
        }
        Ok(())
    }

    /// Gives all of the commands, as one step, or none of them.
    fn give(&mut self, game: &mut Campaign, step: Vec<Command>) -> Result<(), Refusal> {
        if let Err(refusal) = self.apply(game, &step) {
            if step.len() > 1 {
                self.replay(game);
            }
            return Err(refusal);
        }
        self.history.push(step);
        self.view = Arc::new(fog::seen_by(game, self.realm));
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn undo(&mut self, game: &mut Campaign) {
        self.history.undo();
        self.replay(game);
    }

    fn redo(&mut self, game: &mut Campaign) {
        self.history.redo();
        self.replay(game);
    }

    fn apply<'a>(
        &self,
        game: &mut Campaign,
        commands: impl IntoIterator<Item = &'a Command>,
    ) -> Result<(), Refusal> {
        let mut view = fog::seen_by(game, self.realm);
        (commands.into_iter())
            .try_for_each(|command| command::apply_with_view(game, &mut view, self.realm, command))
    }

    fn replay(&mut self, game: &mut Campaign) {
        game.clone_from(&self.opening);
        // They were accepted once, from this same state.
        _ = self.apply(game, self.history.steps().flatten());
        self.view = Arc::new(fog::seen_by(game, self.realm));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::campaign::hot_seat;
    use crate::campaign::rules::economy::RealmCommand;
    use crate::campaign::save::{self, Save};
    use crate::campaign::state::Order;
    use crate::files::{Document, Home, Source};

    fn borderlands() -> Campaign {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        save::open_game(&home, "borderlands", &[], || 1, &mut Vec::new()).unwrap()
    }

    #[test]
    fn a_step_is_taken_whole_and_can_be_undone_and_redone() {
        let mut game = borderlands();
        let (realm, rival) = (RealmId(1), RealmId(2));
        let [ours, theirs] = [realm, rival].map(|realm| game[realm].capital.unwrap());
        let (gold, level) = (game[realm].gold, game[ours].defence);
        let raise = |at| Command::Realm(RealmCommand::Defence(at, level + 1));
        let mut turn = Turn::new(&game, realm);

        assert!(
            turn.give(&mut game, vec![raise(ours), raise(theirs)])
                .is_err()
        );
        assert_eq!((game[realm].gold, turn.can_undo()), (gold, false));

        turn.give(&mut game, vec![raise(ours)]).unwrap();
        assert_eq!(turn.view[ours].defence, level + 1);
        turn.undo(&mut game);
        assert_eq!((game[realm].gold, turn.view[ours].defence), (gold, level));
        turn.redo(&mut game);
        assert_eq!((game[ours].defence, turn.can_redo()), (level + 1, false));
    }

    #[test]
    fn an_order_to_defend_is_saved_and_can_be_undone() {
        let (mut game, realm) = (borderlands(), RealmId(1));
        hot_seat::hand_to_human(&mut game, realm);
        let capital = game[realm].capital.unwrap();
        let id = game.commanders_of(realm, capital).next().unwrap();
        let mut turn = Turn::new(&game, realm);

        turn.give(&mut game, vec![Command::Order(id, Order::Defend)])
            .unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("war.ron");
        Save::of(&game).save(&path).unwrap();
        let loaded = Save::open(&Source::read(&path).unwrap()).unwrap();
        assert!(fog::seen_by(&loaded, realm)[id].is_sentry);
        turn.undo(&mut game);
        assert!(!turn.view[id].is_sentry);
    }
}
