//! A look with its names resolved, and the order in which it is drawn.

use std::collections::BTreeMap;

use tiny_skia::Transform;

use super::skeleton::Posture;
use super::{Dress, Figure};
use crate::battle::look::{BodyPlan, FigureLibrary, Grip, Key, Layer, Look, Part, Pose};
use crate::drawing::{Colours, Ink, Sketch};
use crate::files::look_up;

/// The slots that the hands fill by turns.
const WEAPON: &str = "weapon";
const MISSILE: &str = "missile";
/// How much darker the far side of a body is.
const FAR_SHADE: f32 = 0.2;

/// How tall a unit of each size is drawn, in men.
fn stature(size: i32) -> f32 {
    [0.7, 1.0, 1.28, 1.62, 2.0, 2.4][size.clamp(1, 6) as usize - 1]
}

pub struct Body {
    plan: &'static BodyPlan,
    /// By slot.
    parts: BTreeMap<&'static str, &'static Part>,
    second_weapon: Option<&'static Part>,
    colours: Colours,
    scale: f32,
    rider: Option<Box<Body>>,
}

impl Body {
    /// The body that stands on the ground, which for a rider is the mount's.
    pub fn of(figure: &Figure, dress: Dress) -> Self {
        let (look, library) = (&*figure.look, FigureLibrary::built_in());
        let mut body = Self::new(look, figure.size, dress);
        let mount = look.mount.as_ref().and_then(|name| library.look(name));
        let Some(mount) = mount.filter(|_| body.plan.astride.is_some()) else {
            return body;
        };
        let mut below = Look::default();
        below.cover(mount, library);
        // Tack matches the rider's gear, wherever the mount has no colour of its own.
        let own = std::mem::replace(&mut below.colours, look.colours.clone());
        below.colours.extend(own);
        // What fits no rider, such as barding, is meant for the mount.
        let (_, fitting) = library.plan_of(look);
        let tack = look
            .parts
            .iter()
            .filter(|name| !fitting.contains_key(*name));
        below.parts.extend(tack.cloned());
        let mut mount = Self::new(&below, figure.size, dress);
        mount.scale *= percent(look.scale);
        body.scale = match mount.is_joined() {
            true => 1.0,
            false => stature(figure.rider_size) * percent(look.scale) / mount.scale,
        };
        mount.rider = Some(Box::new(body));
        mount
    }

    fn new(look: &Look, size: i32, dress: Dress) -> Self {
        let (plan, fitting) = FigureLibrary::built_in().plan_of(look);
        let named = plan.wears.iter().chain(&look.parts);
        let worn = named.filter_map(|name| look_up(fitting, name));
        let mut parts: BTreeMap<_, _> = worn.map(|part| (part.slot.as_str(), part)).collect();
        let hidden: Vec<_> = parts.values().flat_map(|part| &part.hides).collect();
        parts.retain(|slot, _| !hidden.iter().any(|hidden| hidden == slot));
        let second_weapon = look.second_weapon.as_ref();
        Self {
            plan,
            parts,
            second_weapon: second_weapon.and_then(|name| look_up(fitting, name)),
            colours: dressed(look.colours.clone(), dress),
            scale: stature(size) / stature(plan.size) * percent(look.scale),
            rider: None,
        }
    }

    /// Whether it is one creature with its rider, as a centaur's lower body is.
    fn is_joined(&self) -> bool {
        self.parts.values().any(|part| part.takes_torso)
    }

    pub fn unarmed(mut self) -> Self {
        self.parts
            .retain(|&slot, _| ![WEAPON, MISSILE, "banner"].contains(&slot));
        self.second_weapon = None;
        self.rider = self.rider.map(|rider| Box::new(rider.unarmed()));
        self
    }

    pub fn sketch(&self, sketch: &mut Sketch, pose: Pose, frame: usize, ground: Transform) {
        self.sketch_fixed(sketch, pose, frame, ground, None);
    }

    fn sketch_fixed(
        &self,
        sketch: &mut Sketch,
        pose: Pose,
        frame: usize,
        ground: Transform,
        fixed: Option<&Key>,
    ) {
        let weapon = self.in_hand(pose);
        let posture = Posture {
            plan: self.plan,
            pose: self.own_pose(pose),
            frame,
            grip: weapon.map_or(Grip::Bare, |weapon| weapon.grip),
            fixed,
            build: self.parts.values().map(|part| &part.joints).collect(),
        };
        let joints = posture.joints(ground.pre_scale(self.scale, self.scale));
        let place = |joint: &String| joints.get(joint.as_str()).copied().unwrap_or(ground);
        let second_weapon = self.second_weapon.filter(|_| pose != Pose::Shoot);
        for layer in &self.plan.layers {
            let worn = self.parts.values().copied();
            let (name, joint, shade, parts) = match layer {
                Layer::Near(name, joint) => (name, joint, 0.0, worn.collect()),
                Layer::Far(name, joint) => (name, joint, FAR_SHADE, worn.collect()),
                Layer::Weapon(name, joint) => (name, joint, 0.0, Vec::from_iter(weapon)),
                Layer::SecondWeapon(name, joint) => {
                    (name, joint, 0.0, Vec::from_iter(second_weapon))
                }
                Layer::Rider(joint) | Layer::Torso(joint) => {
                    let is_torso = matches!(layer, Layer::Torso(_));
                    let rider = self.rider.as_ref();
                    if let Some(rider) = rider.filter(|_| is_torso == self.is_joined()) {
                        let seat = match is_torso {
                            true => Some(&rider.plan.joined),
                            false => rider.plan.astride.as_ref(),
                        };
                        rider.sketch_fixed(sketch, pose, frame, place(joint), seat);
                    }
                    continue;
                }
            };
            for part in parts {
                self.add(sketch, part, name, place(joint), shade);
            }
        }
    }

    fn add(&self, sketch: &mut Sketch, part: &Part, layer: &str, place: Transform, shade: f32) {
        if let Some(shapes) = part.draws.get(layer) {
            let mut colours = self.colours.clone();
            colours.extend(part.colours.clone());
            sketch.add_shaded(shapes, place, &colours, shade);
        }
    }

    /// A mount stands still while its rider shoots or casts.
    fn own_pose(&self, pose: Pose) -> Pose {
        match pose {
            Pose::Shoot | Pose::Cast | Pose::Parry if self.rider.is_some() => Pose::Stand,
            _ => pose,
        }
    }

    /// An archer carries the bow and draws a dagger at need; a spearman's javelins wait on his back.
    fn in_hand(&self, pose: Pose) -> Option<&'static Part> {
        let [weapon, missile] = [WEAPON, MISSILE].map(|slot| {
            let part = self.parts.get(slot).copied();
            part.filter(|part| !part.draws.is_empty())
        });
        let is_long = weapon.is_some_and(|weapon| matches!(weapon.grip, Grip::Thrust | Grip::Pole));
        match pose {
            Pose::Flee => None,
            Pose::Strike | Pose::Parry => weapon,
            Pose::Shoot => missile.or(weapon),
            _ if is_long => weapon,
            _ => missile
                .filter(|missile| missile.carried)
                .or(weapon)
                .or(missile),
        }
    }
}

fn percent(given: Option<u16>) -> f32 {
    given.map_or(1.0, |percent| f32::from(percent) / 100.0)
}

fn dressed(mut colours: Colours, dress: Dress) -> Colours {
    colours.insert(Ink::Cloth, dress.cloth);
    for ink in [Ink::Skin, Ink::Hair, Ink::Hide] {
        let usual = ink.colour(&colours);
        let own = match dress.variant % 4 {
            0 => usual,
            1 => usual.darker(0.15),
            2 => usual.lighter(0.15),
            _ => usual.darker(0.27),
        };
        colours.insert(ink, own);
    }
    colours
}
