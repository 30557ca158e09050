//! The arrows and circles that a player draws with the right button.

use bevy_egui::egui::{Color32, Modifiers};

use crate::chess::Square;
use crate::client::chess::board::{Board, translucent};

const GREEN: Color32 = Color32::from_rgb(0x15, 0x78, 0x1b);
const RED: Color32 = Color32::from_rgb(0xa8, 0x20, 0x20);
const BLUE: Color32 = Color32::from_rgb(0x10, 0x40, 0xa8);
const YELLOW: Color32 = Color32::from_rgb(0xf0, 0xa0, 0x00);

/// A circle if both ends are one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Line {
    from: Square,
    to: Square,
    colour: Color32,
}

#[derive(Default)]
pub struct Arrows {
    lines: Vec<Line>,
    unfinished: Option<Line>,
}

impl Arrows {
    pub fn begin(&mut self, square: Square, modifiers: Modifiers) {
        let colour = match (modifiers.shift || modifiers.command, modifiers.alt) {
            (false, false) => GREEN,
            (true, false) => RED,
            (false, true) => BLUE,
            (true, true) => YELLOW,
        };
        self.unfinished = Some(Line {
            from: square,
            to: square,
            colour,
        });
    }

    /// Drawing a line again rubs it out, or changes its colour. Off the board, nothing is drawn.
    pub fn finish(&mut self, end: Option<Square>) {
        let Some((begun, to)) = self.unfinished.take().zip(end) else {
            return;
        };
        let line = Line { to, ..begun };
        let is_repeated = self.lines.contains(&line);
        self.lines
            .retain(|other| (other.from, other.to) != (line.from, line.to));
        if !is_repeated {
            self.lines.push(line);
        }
    }

    pub fn paint(&self, board: &Board, pointer: Option<Square>) {
        let growing = self
            .unfinished
            .zip(pointer)
            .map(|(line, to)| Line { to, ..line });
        for line in self.lines.iter().chain(&growing) {
            board.paint_arrow(line.from, line.to, translucent(line.colour, 0.88), 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::chess::testing::square;

    #[test]
    fn a_line_drawn_again_changes_colour_or_is_rubbed_out() {
        let mut arrows = Arrows::default();
        let mut draw = |modifiers| {
            arrows.begin(square("e2"), modifiers);
            arrows.finish(Some(square("e4")));
            arrows
                .lines
                .iter()
                .map(|line| line.colour)
                .collect::<Vec<_>>()
        };
        assert_eq!(draw(Modifiers::NONE), [GREEN]);
        assert_eq!(draw(Modifiers::SHIFT), [RED]);
        assert_eq!(draw(Modifiers::SHIFT), []);
    }
}
