//! Which turn is in view, and how far its effects have played. It never changes the game.

use std::ops::Range;

use crate::chess::{ActionKind, Cause, Effect, Event, Game, Phase, Position};

const GLIDE_SECONDS: f32 = 0.2;
const EFFECT_SECONDS: f32 = 0.5;
/// How long an effect stays up after it has played, for its rule to be read.
const READING_SECONDS: f32 = 0.65;

/// Events that are shown as one: an effect, with its bookkeeping.
pub struct Beat {
    pub events: Range<usize>,
    pub before: Position,
    pub after: Position,
    /// A move or a capture that the player chose, which needs no explaining.
    pub is_plain: bool,
    began: Option<f64>,
}

impl Beat {
    /// The beat that starts at `first`, if the turn has that many events.
    fn new(events: &[Event], first: usize, before: Position) -> Option<Self> {
        let lead = events.get(first)?;
        let has_partner = events
            .get(first + 1)
            .is_some_and(|next| goes_with(lead, next));
        let shown = first + 1 + usize::from(has_partner);
        let end = shown
            + events[shown..]
                .iter()
                .take_while(|event| event.is_minor())
                .count();
        let mut after = before.clone();
        events[first..end]
            .iter()
            .for_each(|event| after.apply(event));
        let travels = matches!(lead.cause, Cause::Action(action) if matches!(action.kind(), ActionKind::Move | ActionKind::Melee));
        let is_plain = travels
            && matches!(
                lead.effect,
                Effect::Moved { .. } | Effect::Swapped { .. } | Effect::Died { .. }
            );
        Some(Self {
            events: first..end,
            before,
            after,
            is_plain,
            began: None,
        })
    }

    /// The length of its animation at normal speed.
    pub fn motion_seconds(&self) -> f32 {
        if self.is_plain {
            GLIDE_SECONDS
        } else {
            EFFECT_SECONDS
        }
    }

    fn seconds(&self) -> f32 {
        self.motion_seconds() + if self.is_plain { 0.0 } else { READING_SECONDS }
    }

    pub fn elapsed(&self, now: f64) -> f32 {
        self.began.map_or(0.0, |began| (now - began) as f32)
    }
}

/// An attacker steps in as its victim falls, and a castling King moves with its champion.
fn goes_with(lead: &Event, next: &Event) -> bool {
    let leads = matches!(lead.effect, Effect::Died { .. })
        || (lead.phase == Phase::Action && matches!(lead.effect, Effect::Moved { .. }));
    leads && lead.cause == next.cause && matches!(next.effect, Effect::Moved { .. })
}

pub struct Playback {
    turn: usize,
    beat: Option<Beat>,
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
            beat: None,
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
        self.beat.as_ref()
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_browsing(&self) -> bool {
        !self.follows
    }

    /// Whether effects that the players have not seen are still to play.
    pub fn has_news(&self, game: &Game) -> bool {
        self.follows && ((self.is_news && self.beat.is_some()) || self.turn < latest(game))
    }

    pub fn picture<'a>(&'a self, game: &'a Game) -> &'a Position {
        self.beat
            .as_ref()
            .map_or(&game.turns()[self.turn].after, |beat| &beat.after)
    }

    /// Moves on with the time. `slowness` stretches every beat. Returns an effect as it begins.
    pub fn advance<'a>(&mut self, game: &'a Game, now: f64, slowness: f32) -> Option<&'a Event> {
        if self.turn > latest(game) {
            self.jump(game, self.turn);
        }
        if !self.is_held
            && self
                .beat
                .as_ref()
                .is_some_and(|beat| beat.elapsed(now) >= beat.seconds() * slowness)
        {
            self.next_beat(game);
        }
        if self.beat.is_none() && self.follows && self.turn < latest(game) {
            self.play_turn(game, self.turn + 1);
            self.is_news = true;
        }
        let beat = self.beat.as_mut().filter(|beat| beat.began.is_none())?;
        beat.began = Some(now);
        game.turns()[self.turn].events.get(beat.events.start)
    }

    /// Shows the next effect and waits there. At rest, it goes through the turn again.
    pub fn step(&mut self, game: &Game) {
        match self.beat {
            Some(_) => self.next_beat(game),
            None => self.play_turn(game, self.turn),
        }
        self.is_held = self.beat.is_some();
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
            beat: None,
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
        self.beat = Beat::new(&game.turns()[turn].events, 0, before.clone());
    }

    fn next_beat(&mut self, game: &Game) {
        let events = &game.turns()[self.turn].events;
        self.beat = self
            .beat
            .take()
            .and_then(|beat| Beat::new(events, beat.events.end, beat.after));
    }
}

/// The index of the game's last turn.
pub fn latest(game: &Game) -> usize {
    game.turns().len() - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::chess::testing::{game, square};

    /// White's Pawn takes a Rook on the last rank, and is promoted in the upkeep.
    fn capture_and_promotion() -> (Game, Playback) {
        let mut game = game("e1 King, b7 Pawn", "e8 King, a8 Rook, h7 Pawn");
        let playback = Playback::new(&game);
        game.play("b7a8".parse().unwrap()).unwrap();
        (game, playback)
    }

    fn on_a8(playback: &Playback, game: &Game) -> String {
        playback
            .picture(game)
            .piece(square("a8"))
            .unwrap()
            .kind
            .clone()
    }

    #[test]
    fn effects_play_one_at_a_time_in_phase_order() {
        let (game, mut playback) = capture_and_promotion();
        assert_eq!(
            playback.advance(&game, 0.0, 1.0).unwrap().phase,
            Phase::Action
        );
        assert_eq!(on_a8(&playback, &game), "Pawn");
        assert!(playback.advance(&game, 0.19, 1.0).is_none());
        assert_eq!(
            playback.advance(&game, 0.21, 1.0).unwrap().phase,
            Phase::Promotion
        );
        assert_eq!(on_a8(&playback, &game), "Bishop");
        assert!(playback.has_news(&game));
        playback.advance(&game, 5.0, 1.0);
        assert!(!playback.has_news(&game));
        assert_eq!(playback.picture(&game), game.position());
    }

    #[test]
    fn a_stepped_effect_waits_and_a_skip_ends_the_turn() {
        let (game, mut playback) = capture_and_promotion();
        playback.advance(&game, 0.0, 1.0);
        playback.step(&game);
        playback.advance(&game, 1.0, 1.0);
        playback.advance(&game, 60.0, 1.0);
        assert!(playback.has_news(&game));
        playback.skip(&game);
        assert!(playback.beat().is_none() && !playback.has_news(&game));
    }

    #[test]
    fn browsing_stays_put_while_the_game_goes_on() {
        let (mut game, mut playback) = capture_and_promotion();
        playback.jump(&game, 0);
        game.play("h7h6".parse().unwrap()).unwrap();
        playback.advance(&game, 9.0, 1.0);
        assert_eq!(on_a8(&playback, &game), "Rook");
        assert!(
            !playback.has_news(&game),
            "the clocks run while a player browses"
        );
    }

    #[test]
    fn an_undo_in_the_middle_of_an_effect_returns_to_the_live_position() {
        let (mut game, mut playback) = capture_and_promotion();
        playback.advance(&game, 0.0, 1.0);
        game.undo();
        playback.advance(&game, 0.1, 1.0);
        assert_eq!(playback.picture(&game), game.position());
    }
}
