//! The frames of a battle's figures. Each is drawn in the background when a frame first wants it,
//! and the nearest that is at hand stands in until then.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::platform::collections::{HashMap, HashSet};
use rayon::prelude::*;

use super::sprite::Sprite;
use crate::battle::{Id, Setup, Unit, UnitView};
use crate::client::figure::{Dress, Figure, Pose};
use crate::jobs::Chore;

/// What the frames may take. The atlas, which holds those in view, is 64 MB more.
pub const BUDGET_BYTES: usize = 96 << 20;
/// How many soldiers of a kind look different.
pub const VARIANTS: u8 = 3;
/// The sizes that figures are drawn at, in pixels to a man. Each serves down to the one before.
const SIZES: [f32; 6] = [16.0, 30.0, 56.0, 100.0, 180.0, 300.0];
/// No figure is drawn taller, in pixels.
const MAX_HEIGHT: f32 = 520.0;
/// So many frames are drawn side by side, before newer wishes are looked at.
const BATCH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Soldier,
    BannerBearer,
    Commander,
}

/// One frame of one figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FigureFrame {
    pub kind: Id<Unit>,
    pub role: Role,
    pub dress: Dress,
    pub pose: Pose,
    pub frame: usize,
}

/// With a place in [`SIZES`].
type Key = (FigureFrame, usize);

pub struct Drawn {
    pub sprite: Sprite,
    pub pixels_per_man: f32,
    /// The figure's, in men.
    height: f32,
    last_used: AtomicU32,
}

pub struct Figures {
    drawn: HashMap<Key, Drawn>,
    /// By kind, and whether it commands.
    heights: HashMap<(Id<Unit>, bool), f32>,
    bytes: usize,
    budget: usize,
    /// The largest of the [`SIZES`] in use. It falls if one frame needs more than the budget.
    largest: usize,
    /// Counts the frames painted.
    now: u32,
    queue: Mutex<DrawQueue>,
    drawing: Chore,
    has_missed: AtomicBool,
    is_ready: AtomicBool,
}

struct DrawQueue {
    open: HashSet<Key>,
    requests: Sender<Key>,
    results: Receiver<(Key, Drawn)>,
}

impl Figures {
    pub fn new(setup: Arc<Setup>, budget: usize) -> Self {
        let (requests, wished) = mpsc::channel();
        let (deliver, results) = mpsc::channel();
        let mut artist = Artist {
            setup,
            wished,
            deliver,
            figures: HashMap::default(),
            waiting: Vec::new(),
        };
        Self {
            drawn: HashMap::default(),
            heights: HashMap::default(),
            bytes: 0,
            budget,
            largest: SIZES.len() - 1,
            now: 0,
            drawing: Chore::new(move || artist.draw_batch().then_some(Duration::ZERO)),
            queue: Mutex::new(DrawQueue {
                open: HashSet::default(),
                requests,
                results,
            }),
            has_missed: AtomicBool::new(false),
            is_ready: AtomicBool::new(false),
        }
    }

    fn queue(&self) -> MutexGuard<'_, DrawQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in what has been drawn since the last frame.
    pub fn update(&mut self) {
        let delivered: Vec<_> = self.queue().results.try_iter().collect();
        for (key @ (likeness, _), drawn) in delivered {
            self.queue().open.remove(&key);
            let commands = likeness.role == Role::Commander;
            self.heights.insert((likeness.kind, commands), drawn.height);
            self.bytes += drawn.sprite.bytes();
            drawn.last_used.store(self.now, Ordering::Relaxed);
            self.drawn.insert(key, drawn);
        }
        if self.bytes > self.budget {
            self.make_room();
        }
        self.now += 1;
    }

    /// Drops the frames that were used longest ago, and of those the largest.
    fn make_room(&mut self) {
        let age = |drawn: &Drawn| self.now - drawn.last_used.load(Ordering::Relaxed);
        let mut frames: Vec<_> =
            (self.drawn.iter().map(|(&key, drawn)| (age(drawn), key))).collect();
        frames.sort_unstable_by_key(|&(age, (_, size))| (age, size));
        while self.bytes > self.budget / 4 * 3
            && let Some((age, key)) = frames.pop()
        {
            if age == 0 {
                self.largest = self.largest.min(key.1.saturating_sub(1));
            }
            self.bytes -= (self.drawn.remove(&key)).map_or(0, |drawn| drawn.sprite.bytes());
        }
    }

    /// A frame for showing at so many pixels to a man, or else the nearest to it.
    pub fn get(&self, mut likeness: FigureFrame, pixels_per_man: f32) -> Option<&Drawn> {
        let size = SIZES.partition_point(|&size| size < pixels_per_man);
        let size = size.min(self.largest);
        if size == 0 {
            likeness.dress.variant = 0;
        }
        let drawn = self.drawn.get(&(likeness, size)).or_else(|| {
            self.order((likeness, size));
            self.nearest(likeness, size)
        })?;
        drawn.last_used.store(self.now, Ordering::Relaxed);
        Some(drawn)
    }

    fn order(&self, key: Key) {
        self.has_missed.store(true, Ordering::Relaxed);
        let mut queue = self.queue();
        if queue.open.insert(key) {
            _ = queue.requests.send(key);
            self.drawing.run_in(Duration::ZERO);
        }
    }

    fn nearest(&self, wanted: FigureFrame, size: usize) -> Option<&Drawn> {
        let own = (0..=wanted.frame).rev().map(|frame| (wanted.pose, frame));
        let standing = [(Pose::Stand, 0), (Pose::Stand, 1), (Pose::Walk, 0)];
        // Better no body for a moment than one that stands up again.
        let standing = standing.into_iter().filter(|_| wanted.pose != Pose::Dead);
        let sizes = (size..SIZES.len()).chain((0..size).rev());
        own.chain(standing).find_map(|(pose, frame)| {
            sizes.clone().find_map(|size| {
                (0..VARIANTS).find_map(|step| {
                    let mut like = FigureFrame {
                        pose,
                        frame,
                        ..wanted
                    };
                    like.dress.variant = (wanted.dress.variant + step) % VARIANTS;
                    self.drawn.get(&(like, size))
                })
            })
        })
    }

    /// Ends a frame, and says whether it had all that it wanted.
    pub fn finish_frame(&self) -> bool {
        let is_ready = !self.has_missed.swap(false, Ordering::Relaxed);
        self.is_ready.store(is_ready, Ordering::Relaxed);
        is_ready
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready.load(Ordering::Relaxed)
    }

    /// In men.
    pub fn height(&self, unit: &UnitView) -> f32 {
        *self
            .heights
            .get(&(unit.kind, unit.commander))
            .unwrap_or(&1.0)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

struct Artist {
    setup: Arc<Setup>,
    wished: Receiver<Key>,
    deliver: Sender<(Key, Drawn)>,
    /// Each with its height.
    figures: HashMap<(Id<Unit>, Role), (Figure, f32)>,
    waiting: Vec<Key>,
}

impl Artist {
    /// Draws the newest wishes, since the oldest may be for a view that has been left. Says whether
    /// there are more.
    fn draw_batch(&mut self) -> bool {
        self.waiting.extend(self.wished.try_iter());
        let batch = (self.waiting).split_off(self.waiting.len().saturating_sub(BATCH));
        for &(FigureFrame { kind, role, .. }, _) in &batch {
            self.figures.entry((kind, role)).or_insert_with(|| {
                let figure = Figure::of(&self.setup.units[kind], &self.setup.roster);
                let figure = if role == Role::Commander {
                    figure.commanding()
                } else {
                    figure
                };
                let height = figure.height();
                match role {
                    Role::BannerBearer => (figure.with_banner(), height),
                    Role::Soldier | Role::Commander => (figure, height),
                }
            });
        }
        let (figures, deliver) = (&self.figures, &self.deliver);
        let sent = batch.into_par_iter().try_for_each(|key @ (like, size)| {
            let (figure, height) = &figures[&(like.kind, like.role)];
            let pixels_per_man = SIZES[size].min(MAX_HEIGHT / height.max(1.0));
            let picture = figure.draw(like.pose, like.frame, like.dress, pixels_per_man);
            let drawn = Drawn {
                sprite: Sprite::at_one_size(&picture.pixmap, picture.feet.into()),
                pixels_per_man,
                height: *height,
                last_used: AtomicU32::new(0),
            };
            deliver.send((key, drawn)).ok()
        });
        sent.is_some() && !self.waiting.is_empty()
    }
}
