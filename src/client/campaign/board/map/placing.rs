//! Finding room on the map for names and signs, so that none is printed over another.

use bevy_egui::egui::{Rect, Vec2, vec2};

/// The furthest that anything is moved from where it belongs, in steps across and down.
const REACH: [i8; 2] = [5, 3];
const STEP: Vec2 = vec2(7.0, 5.0);

pub struct Placing {
    /// Nearest first.
    nudges: Vec<Vec2>,
    /// `None` for a name that found no room, or had to give it up.
    names: Vec<Option<Rect>>,
    signs: Vec<Rect>,
}

impl Placing {
    /// Names take their room first, in this order.
    pub fn of_names(wanted: impl IntoIterator<Item = Rect>) -> Self {
        let [across, down] = REACH;
        let steps =
            (-across..=across).flat_map(|x| (-down..=down).map(move |y| vec2(x.into(), y.into())));
        let mut nudges: Vec<_> = steps.map(|steps| steps * STEP).collect();
        nudges.sort_by(|one, other| one.length_sq().total_cmp(&other.length_sq()));
        let mut placing = Self {
            nudges,
            names: Vec::new(),
            signs: Vec::new(),
        };
        for rect in wanted {
            let found = placing.room_among(rect, placing.names.iter().flatten());
            placing.names.push(found);
        }
        placing
    }

    /// Room for something that can be left out.
    pub fn try_place(&mut self, wanted: Rect) -> Option<Rect> {
        let found = self.room_among(wanted, self.names.iter().flatten().chain(&self.signs))?;
        self.signs.push(found);
        Some(found)
    }

    /// Room for something that must be seen. If there is none, names give way to it.
    pub fn place(&mut self, wanted: Rect) -> Rect {
        self.try_place(wanted).unwrap_or_else(|| {
            let found = self.room_among(wanted, self.signs.iter()).unwrap_or(wanted);
            for name in &mut self.names {
                name.take_if(|name| name.intersects(found));
            }
            self.signs.push(found);
            found
        })
    }

    pub fn names(self) -> Vec<Option<Rect>> {
        self.names
    }

    fn room_among<'a>(&self, wanted: Rect, taken: impl Iterator<Item = &'a Rect>) -> Option<Rect> {
        let around = wanted.expand2(STEP * vec2(REACH[0].into(), REACH[1].into()));
        let near: Vec<_> = taken.filter(|rect| rect.intersects(around)).collect();
        let mut tries = self.nudges.iter().map(|&nudge| wanted.translate(nudge));
        tries.find(|rect| !near.iter().any(|other| other.intersects(*rect)))
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    fn rect(y: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(0.0, y), vec2(100.0, height))
    }

    #[test]
    fn a_banner_steps_aside_for_a_name_and_takes_its_place_only_if_it_must() {
        let mut placing = Placing::of_names([rect(0.0, 16.0), rect(200.0, 60.0)]);
        assert_eq!(placing.place(rect(12.0, 18.0)), rect(17.0, 18.0));
        assert_eq!(placing.try_place(rect(220.0, 18.0)), None);
        assert_eq!(placing.place(rect(220.0, 18.0)), rect(220.0, 18.0));
        assert_eq!(placing.names(), [Some(rect(0.0, 16.0)), None]);
    }
}
