//! Which turn is in view, and how far its effects have played. It never changes the game.

use std::collections::VecDeque;

use super::beat::Beat;
use super::timeline::Moment;
use crate::chess::{Effect, Game, PerSide, Position};
use crate::client::prelude::{Settings, Sound};

pub struct Playback {
    turn: usize,
    /// The one on show, and then the rest of the turn's.
    beats: VecDeque<Beat>,
    /// The time up to which the beat on show has played, once it has begun.
    played_until: Option<f64>,
    /// New turns are played as they come. Not so while the player looks at earlier ones.
    follows: bool,
    /// The turn is playing for the first time.
    is_news: bool,
    /// Each effect waits for the player.
    is_held: bool,
}

impl Playback {
    pub fn new(game: &Game) -> Self {
        let mut playback = Self {
            turn: latest(game),
            beats: VecDeque::new(),
            played_until: None,
            follows: true,
            is_news: false,
            is_held: false,
        };
        if playback.turn == 0 {
            playback.play_turn(game, 0);
        }
        playback
    }

    /// An index into the game's turns.
    pub fn turn(&self) -> usize {
        self.turn
    }

    pub fn beat(&self) -> Option<&Beat> {
        self.beats.front()
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_browsing(&self) -> bool {
        !self.follows
    }

    /// Whether effects that the players have not seen are still to play.
    pub fn has_news(&self, game: &Game) -> bool {
        self.follows && ((self.is_news && self.beat().is_some()) || self.turn < latest(game))
    }

    pub fn picture<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.beat()
            .map_or(&game.turns()[self.turn].after, Beat::picture)
    }

    pub fn morale(&self, game: &Game) -> PerSide<i32> {
        self.beat()
            .map_or(game.turns()[self.turn].after.morale, Beat::morale)
    }

    /// Whether the picture is changing with the time.
    pub fn is_running(&self) -> bool {
        self.beat()
            .is_some_and(|beat| !self.is_held || beat.timeline.moment().is_some())
    }

    /// Moves on with the time, and returns the sounds that have fallen due.
    pub fn advance(&mut self, game: &Game, now: f64, settings: &Settings) -> Vec<Sound> {
        if self.turn > latest(game) {
            self.jump(game, self.turn);
        }
        let mut sounds = self.play_beat(now, settings);
        if !self.is_held
            && self
                .beat()
                .is_some_and(|beat| beat.timeline.moment().is_none())
        {
            self.next_beat();
        }
        if self.beat().is_none() && self.follows && self.turn < latest(game) {
            self.play_turn(game, self.turn + 1);
            (self.is_news, self.is_held) = (true, false);
        }
        sounds.extend(self.play_beat(now, settings));
        sounds
    }

    fn play_beat(&mut self, now: f64, settings: &Settings) -> Vec<Sound> {
        let Some(beat) = self.beats.front_mut() else {
            return Vec::new();
        };
        let since = self.played_until.replace(now);
        let before = since.map(|_| beat.timeline);
        if settings.reduced_motion {
            beat.timeline.hold_still();
        }
        let seconds = since.map_or(0.0, |since| (now - since) as f32);
        beat.timeline.advance(seconds / settings.pause(1.0));
        let is_due = |moment| {
            beat.timeline.has_reached(moment)
                && !before.is_some_and(|before| before.has_reached(moment))
        };
        let sounds = beat
            .visual
            .sounds(matches!(beat.headline.effect, Effect::Died { .. }));
        let cues = [Moment::Flight, Moment::Hit].into_iter().zip(sounds);
        cues.filter_map(|(moment, sound)| sound.filter(|_| is_due(moment)))
            .collect()
    }

    /// A unit that was dragged to its target has no way left to go.
    pub fn skip_approach(&mut self) {
        let is_approach = |beat: &&mut Beat| beat.events.start == 0 && beat.is_plain();
        if let Some(beat) = self.beats.front_mut().filter(is_approach) {
            beat.timeline.skip_to(Moment::Hit);
        }
    }

    /// Shows the next effect and waits there. At rest, it goes through the turn again.
    pub fn step(&mut self, game: &Game) {
        match self.beat() {
            Some(_) => self.next_beat(),
            None => self.play_turn(game, self.turn),
        }
        self.is_held = self.beat().is_some();
    }

    pub fn skip(&mut self, game: &Game) {
        self.jump(
            game,
            if self.follows {
                latest(game)
            } else {
                self.turn
            },
        );
    }

    /// Shows the position after a turn, or after the last one if there is no such turn.
    pub fn jump(&mut self, game: &Game, turn: usize) {
        let turn = turn.min(latest(game));
        *self = Self {
            turn,
            beats: VecDeque::new(),
            played_until: None,
            follows: turn == latest(game),
            is_news: false,
            is_held: false,
        };
    }

    /// Plays the turn after the one in view.
    pub fn forward(&mut self, game: &Game) {
        let next = self.turn + 1;
        self.jump(game, next);
        if self.turn == next {
            self.play_turn(game, next);
        }
    }

    fn play_turn(&mut self, game: &Game, turn: usize) {
        let before = turn
            .checked_sub(1)
            .map_or(game.start(), |previous| &game.turns()[previous].after);
        (self.turn, self.is_news) = (turn, false);
        self.beats = Beat::all(&game.turns()[turn].events, before, game.catalogue());
        self.played_until = None;
    }

    fn next_beat(&mut self) {
        self.beats.pop_front();
        self.played_until = None;
    }
}

/// The index of the game's last turn.
pub fn latest(game: &Game) -> usize {
    game.turns().len() - 1
}
