//! The data that the rules read: the kinds of unit, and every move map that play has rewritten.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use crate::chess::Actor;
use crate::chess::board::{Board, Index, MapId, Status, Tag, Tags, Unit};
use crate::chess::units::{
    Action, Catalogue, Class, Kind, MoveMap, Rewrite, Summon, Trait, Traits,
};

const CHUNK_MAPS: usize = 128;
const CHUNKS: usize = 256;

/// Chunks are filled as they are needed, and a map never moves, so reading one takes no lock.
type MapChunk = Box<[OnceLock<Arc<MoveMap>>; CHUNK_MAPS]>;

pub struct Rulebook {
    catalogue: Arc<Catalogue>,
    kind_tags: Vec<Tags>,
    /// The ids of rewritten maps follow those of the kinds' own.
    chunks: Box<[OnceLock<MapChunk>; CHUNKS]>,
    known: RwLock<KnownMaps>,
}

#[derive(Default)]
struct KnownMaps {
    maps: HashMap<Arc<MoveMap>, MapId>,
    rewrites: HashMap<(MapId, Rewrite<MapId>), MapId>,
}

fn tags_of_kind(kind: &Kind) -> Tags {
    Tags::default()
        .with(Tag::King, kind.class == Class::King)
        .with(Tag::Minion, kind.class == Class::Minion)
        .with(Tag::Transparent, kind.has(Trait::Transparent))
        .with(Tag::Promotes, kind.has(Trait::Promotes))
        .with(Tag::Ages, kind.traits.overlaps(Traits::WITH_TIME))
        .with(Tag::Mourns, kind.traits.overlaps(Traits::ON_OTHER_DEATHS))
}

impl Rulebook {
    pub fn new(catalogue: &Arc<Catalogue>) -> Self {
        Self {
            catalogue: catalogue.clone(),
            kind_tags: catalogue.kinds().iter().map(tags_of_kind).collect(),
            chunks: Box::new([const { OnceLock::new() }; CHUNKS]),
            known: RwLock::default(),
        }
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    #[inline]
    pub fn kind(&self, unit: &Unit) -> &Kind {
        self.catalogue.kind(unit.kind)
    }

    #[inline]
    pub fn has(&self, unit: &Unit, wanted: Trait) -> bool {
        self.kind(unit).has(wanted)
    }

    #[inline]
    pub fn is(&self, unit: &Unit, class: Class) -> bool {
        self.kind(unit).class == class
    }

    pub fn resists(&self, unit: &Unit, status: Status) -> bool {
        let immunity = match status {
            Status::Frozen => Trait::FreezeImmune,
            Status::Petrified => Trait::PetrifyImmune,
            Status::Poisoned => Trait::PoisonImmune,
            Status::Compelled => Trait::CompelImmune,
        };
        self.has(unit, Trait::StatusImmune) || self.has(unit, immunity)
    }

    /// The next tier of a Skeleton.
    pub fn raised(&self, unit: &Unit) -> Option<&Kind> {
        let kind = self.kind(unit);
        let next = self.catalogue.summon(Summon::Skeleton, kind.tier + 1);
        (next.family == kind.family && next.tier > kind.tier).then_some(next)
    }

    /// A kind that a passive names, which the catalogue has made sure of.
    pub fn named(&self, name: &str) -> &Kind {
        self.catalogue.get(name).expect("passives name known units")
    }

    #[inline]
    pub fn map(&self, unit: &Unit) -> &Arc<MoveMap> {
        self.map_of(unit.map)
    }

    #[inline]
    fn map_of(&self, MapId(id): MapId) -> &Arc<MoveMap> {
        let kinds = self.catalogue.kinds();
        match kinds.get(usize::from(id)) {
            Some(kind) => &kind.moves,
            None => self
                .slot(usize::from(id) - kinds.len())
                .get()
                .expect("ids come from `intern`"),
        }
    }

    fn slot(&self, number: usize) -> &OnceLock<Arc<MoveMap>> {
        let chunk = &self.chunks[number / CHUNK_MAPS];
        &chunk.get_or_init(|| Box::new([const { OnceLock::new() }; CHUNK_MAPS]))
            [number % CHUNK_MAPS]
    }

    /// The id of a rewritten map, or `None` if the table is full.
    pub fn intern(&self, map: Arc<MoveMap>) -> Option<MapId> {
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&id) = known.maps.get(&map) {
            return Some(id);
        }
        let number = Some(known.maps.len()).filter(|&number| number < CHUNKS * CHUNK_MAPS)?;
        let id = MapId(u16::try_from(self.catalogue.kinds().len() + number).ok()?);
        self.slot(number).get_or_init(|| map.clone());
        known.maps.insert(map, id);
        Some(id)
    }

    /// What a rewrite makes of a map. Past the table's capacity, the map stays as it is.
    pub fn rewrite(&self, id: MapId, rewrite: Rewrite<MapId>) -> MapId {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(&result) = known.rewrites.get(&(id, rewrite)) {
            return result;
        }
        drop(known);
        let map = self.map_of(id).rewritten(match rewrite {
            Rewrite::BreakArmour => Rewrite::BreakArmour,
            Rewrite::SpendCastle => Rewrite::SpendCastle,
            Rewrite::Void => Rewrite::Void,
            Rewrite::Assimilate(other) => Rewrite::Assimilate(self.map_of(other)),
        });
        let result = self.intern(Arc::new(map)).unwrap_or(id);
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        known.rewrites.insert((id, rewrite), result);
        result
    }

    /// One more than the highest number that a move map can have.
    pub fn max_maps(&self) -> usize {
        self.catalogue.kinds().len() + CHUNKS * CHUNK_MAPS
    }

    /// The share of the table of rewritten maps that is used, in percent.
    pub fn fullness(&self) -> usize {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        known.maps.len() * 100 / (CHUNKS * CHUNK_MAPS)
    }

    /// Sets a unit down on an empty square, where the rules that it concerns will find it.
    #[inline]
    pub fn place(&self, board: &mut impl Board, unit: Unit) {
        let map = self.map(&unit);
        let triggers =
            map.has(Action::AutoAttack) | map.has(Action::AutoPull) | map.has(Action::AutoCure);
        let tags = self.kind_tags[usize::from(unit.kind.0)]
            .with(Tag::Triggers, triggers)
            .with(Tag::Guards, map.has(Action::GuardSwap))
            .with(Tag::Transparent, unit.nullified)
            .with(Tag::Enchanted, unit.enchanted > 0)
            .with(Tag::Afflicted, !unit.timers.is_clear())
            .with(Tag::Ages, unit.doomed);
        board.part_mut::<Index>().add(unit.at, unit.side, tags);
        board.place(unit);
    }

    pub fn actor(&self, unit: &Unit) -> Actor {
        Actor {
            id: unit.id,
            at: unit.at,
            side: unit.side,
            kind: self.kind(unit).name.clone(),
        }
    }
}
