//! The analysis board, opened on a copy of the match.

use bevy::platform::time::Instant;

use super::PlayScreen;
use crate::chess::Move;
use crate::client::chess::analysis::{AnalysisScreen, Origin};
use crate::client::prelude::*;

impl PlayScreen {
    /// A game that counts for something can be analysed only once it is over.
    pub(super) fn may_analyse(&self) -> bool {
        self.contest.mover().is_none() || !self.contest.options.rated && self.host.is_none()
    }

    /// Whether the position in view is one in which the game cannot go on.
    pub(super) fn is_looking_back(&self) -> bool {
        self.stage.playback.is_browsing() || self.contest.mover().is_none() && !self.owes_result
    }

    pub(super) fn analyse(&mut self, shell: &mut Shell) -> &mut AnalysisScreen {
        let (game, options) = (&self.contest.game, &self.contest.options);
        let origin = if self.host.is_some() {
            Origin::HostedMatch
        } else {
            Origin::Match
        };
        let mut screen =
            AnalysisScreen::of_match(shell, game, options, self.stage.playback.turn(), origin);
        if !self.aids().hints {
            screen = screen.without_computer();
        }
        self.opponent.interrupt();
        self.adviser.interrupt();
        shell.context().request_repaint();
        self.analysis.insert(Box::new(screen))
    }

    /// A move in an earlier position starts a variation.
    pub(super) fn analyse_move(&mut self, shell: &mut Shell, chosen: Move) {
        self.analyse(shell).play(shell, chosen);
    }

    pub(super) fn show_analysis(&mut self, shell: &mut Shell) {
        if self.contest.tick(Instant::now(), true).is_some() && self.contest.mover().is_none() {
            // The flag fell in the very moment before the clocks stopped.
            self.note_change(shell);
        }
        self.analysis.take_if(|analysis| analysis.show(shell));
    }
}
