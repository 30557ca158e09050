//! Where a plan's joints are in one frame of a pose.

use std::collections::BTreeMap;
use std::iter;

use tiny_skia::Transform;

use crate::battle::look::{BodyPlan, Grip, Key, Move, Pose};

/// All that moves a plan's joints in one frame.
pub struct Posture<'a> {
    pub plan: &'a BodyPlan,
    pub pose: Pose,
    pub frame: usize,
    pub grip: Grip,
    /// Takes the place of the pose, for the joints that it names: a rider's legs, say.
    pub fixed: Option<&'a Key>,
    /// What the parts do to the joints, on top of the pose.
    pub build: Vec<&'a Key>,
}

impl<'a> Posture<'a> {
    /// Each joint's way from its own units to pixels, given the same for the ground under the feet.
    pub fn joints(&self, ground: Transform) -> BTreeMap<&'a str, Transform> {
        let mut placed = BTreeMap::new();
        let mut whole_body = None;
        for joint in &self.plan.joints {
            let parent = joint.on.as_deref().and_then(|name| placed.get(name));
            let mut place = parent
                .unwrap_or(&ground)
                .pre_translate(joint.at.0, joint.at.1);
            if let Some(body) = whole_body.filter(|_| joint.steady) {
                place = Transform {
                    tx: place.tx,
                    ty: place.ty,
                    ..body
                };
            }
            let built = self.build.iter().filter_map(|key| key.get(&joint.name));
            for Move([turn, right, down, width, height]) in
                iter::once(self.posed(&joint.name)).chain(built.copied())
            {
                place = place
                    .pre_translate(right, down)
                    .pre_rotate(turn)
                    .pre_scale(width, height);
            }
            whole_body.get_or_insert(place);
            placed.insert(joint.name.as_str(), place);
        }
        placed
    }

    fn posed(&self, joint: &str) -> Move {
        if let Some(&fixed) = self.fixed.and_then(|key| key.get(joint)) {
            return fixed;
        }
        let arms = self.plan.grips.get(&self.grip);
        let arms_in = |pose| arms.and_then(|poses| poses.get(&pose));
        let mut poses = iter::successors(Some(self.pose), |pose| pose.stand_in());
        let pose = poses.find(|pose| self.plan.poses.contains_key(pose));
        let pose = pose.unwrap_or(Pose::Stand);
        let keys = [
            arms_in(pose),
            self.plan.poses.get(&pose),
            arms_in(Pose::Stand),
        ];
        let names_it = |keys: &&Vec<Key>| keys.iter().any(|key| key.contains_key(joint));
        let moving = keys.into_iter().flatten().find(names_it);
        moving.map_or(Move::NONE, |keys| self.between(keys, joint))
    }

    fn between(&self, keys: &[Key], joint: &str) -> Move {
        let (frames, count) = (self.pose.frames(), keys.len());
        let along = match self.pose.repeats() {
            true => (self.frame % frames * count) as f32 / frames as f32,
            false => (self.frame.min(frames - 1) * (count - 1)) as f32 / (frames - 1).max(1) as f32,
        };
        let at = |key: usize| keys[key % count].get(joint).copied().unwrap_or(Move::NONE);
        at(along as usize).towards(at(along as usize + 1), along.fract())
    }
}
