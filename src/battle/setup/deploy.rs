//! Sizes the field and gives every unit its first square.

use super::{Checker, Id, Party, Place, Problem, Setup, SquadPlan};
use crate::battle::{
    Ability, Field, Footing, Formation, Grid, Loadout, Order, Profile, Side, SquadId, Square, Unit,
    UnitId, Venue,
};
use crate::dice::Dice;

/// How far a unit looks for room around its own square before it joins the ranks at the back.
const NEARBY: i32 = 8;
/// How far a commander stands behind its first squad.
const BEHIND: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Deployment {
    pub field: Field,
    pub squads: Vec<SquadPlan>,
    /// By unit number.
    pub units: Vec<Start>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub squad: SquadId,
    /// Which of its squad's `members` it is one of.
    pub member: usize,
    pub kind: Id<Unit>,
    pub square: Square,
}

impl Default for Deployment {
    fn default() -> Self {
        Self {
            field: Field::STANDARD,
            squads: Vec::new(),
            units: Vec::new(),
        }
    }
}

impl Deployment {
    /// `d12` sets the length of an assassination's field.
    pub(super) fn new(
        setup: &Setup,
        squads: Vec<SquadPlan>,
        d12: i32,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut bulk = 0;
        let mut rooms = Vec::new();
        for squad in &squads {
            let profiles = squad
                .members
                .iter()
                .map(|(loadout, count)| (Profile::new(setup, loadout.clone()), *count));
            let sized = profiles
                .inspect(|(profile, count)| bulk += Field::bulk(profile.size()) * *count as i32);
            rooms.push(
                sized
                    .map(|(profile, count)| (profile.room, count))
                    .collect::<Vec<_>>(),
            );
        }
        let field = if setup.level.venue != Venue::Province {
            Field::SMALL
        } else if setup.level.assassination {
            Field::for_assassination(bulk, d12)
        } else {
            Field::for_bulk(bulk)
        };
        let field = if setup.level.fort {
            field.walled()
        } else {
            field
        };

        let mut placer = Placer {
            field,
            grid: Grid::new(field),
            filled: [[0; 7]; 2],
            squads: &squads,
            rooms,
        };
        let mut squares = vec![Vec::new(); squads.len()];
        for side in Side::ARMIES {
            if placer.place_army(side, &mut squares).is_none() {
                let Field { length, width, .. } = field;
                let mut check = Checker::new(Place::Party(Party::army(side)), problems);
                check.refuse(format!(
                    "the army does not fit its half of the {length} by {width} field"
                ));
            }
        }
        let mut units = Vec::new();
        for ((squad, plan), squares) in (0..).map(SquadId).zip(&squads).zip(squares) {
            let members = plan.members.iter().enumerate();
            let members = members.flat_map(|(n, (loadout, count))| {
                std::iter::repeat_n((n, loadout.kind), *count as usize)
            });
            units.extend(members.zip(squares).map(|((member, kind), square)| Start {
                squad,
                member,
                kind,
                square,
            }));
        }
        Self {
            field,
            squads,
            units,
        }
    }

    pub fn count(&self, side: Side) -> u32 {
        self.squads
            .iter()
            .filter(|squad| squad.party.side == side)
            .map(SquadPlan::count)
            .sum()
    }

    /// One run of an assassination: each guard may or may not be at hand, and the field varies.
    pub fn ambush(setup: &Setup, dice: &mut Dice) -> Self {
        let mut squads = setup.deployment.squads.clone();
        let ability = |loadout: &Loadout, ability| Profile::new(setup, loadout.clone()).of(ability);
        let assassin = squads.first().and_then(|squad| squad.members.first());
        let patience = assassin.map_or(0, |(loadout, _)| ability(loadout, Ability::Patience));
        let guards = squads
            .iter_mut()
            .filter(|squad| squad.party.side == Side::Defender && !squad.is_commander);
        for (loadout, count) in guards.flat_map(|squad| &mut squad.members) {
            let chance = (50 + 10 * (ability(loadout, Ability::Bodyguard) - patience)).clamp(5, 95);
            *count = (0..*count).filter(|_| dice.chance(chance)).count() as u32;
        }
        Self::new(setup, squads, dice.die(12), &mut Vec::new())
    }
}

/// The squares that a formation fills, rank by rank.
#[derive(Clone, Copy)]
struct Shape {
    formation: Formation,
    /// Squares in a rank, and ranks.
    files: i32,
    ranks: i32,
}

impl Shape {
    fn new(formation: Formation, squares: i32, zone_width: i32) -> Self {
        let squares = squares.max(1);
        let files = match formation {
            Formation::Box | Formation::Skirmish => (squares - 1).isqrt() + 1,
            Formation::Line | Formation::SparseLine => squares,
            Formation::DoubleLine => (squares + 1) / 2,
        };
        let files = files.min(if formation.is_loose() {
            (zone_width + 1) / 2
        } else {
            zone_width
        });
        Self {
            formation,
            files,
            ranks: (squares + files - 1) / files,
        }
    }

    fn width(self) -> i32 {
        if self.formation.is_loose() {
            2 * self.files - 1
        } else {
            self.files
        }
    }

    /// How far behind the anchor, and how far beside it, the `n`th square is.
    fn offset(self, n: i32) -> (i32, i32) {
        let (rank, file) = (n / self.files, n % self.files);
        let across = match self.formation {
            Formation::Skirmish => 2 * file + rank % 2,
            Formation::SparseLine => 2 * file,
            _ => file,
        };
        (rank, across - self.width() / 2)
    }
}

/// For each unit of a squad, its room and which of the squad's squares it shares.
fn pack(rooms: &[(u8, u32)]) -> impl Iterator<Item = (u8, i32)> {
    let each = rooms
        .iter()
        .flat_map(|&(room, count)| std::iter::repeat_n(room, count as usize));
    each.scan((0, 0), |(square, used), room| {
        if *used + i32::from(room) > Field::ROOM {
            (*square, *used) = (*square + 1, 0);
        }
        *used += i32::from(room);
        Some((room, *square))
    })
}

fn shoots(squad: &SquadPlan) -> bool {
    matches!(squad.order, Order::Fire | Order::HoldAndFire)
}

struct Placer<'a> {
    field: Field,
    grid: Grid,
    /// By side and room needed, how many squares of the ranks are known to be too full.
    filled: [[i32; 7]; 2],
    squads: &'a [SquadPlan],
    /// For each squad, the room and count of each type in it.
    rooms: Vec<Vec<(u8, u32)>>,
}

impl Placer<'_> {
    fn place_army(&mut self, side: Side, squares: &mut [Vec<Square>]) -> Option<()> {
        let squads = self.squads;
        let (commanders, troops): (Vec<_>, Vec<_>) = (0..squads.len())
            .filter(|&n| squads[n].party.side == side)
            .partition(|&n| squads[n].is_commander);
        let mut wall_posts = self.wall_posts(side).into_iter();
        let has_wall = wall_posts.len() > 0;
        let mans_wall = |n: usize| has_wall && squads[n].at.is_none() && shoots(&squads[n]);
        let anchors = self.anchors(side, &commanders, &troops, mans_wall);

        for n in troops {
            let (shape, anchor) = (self.shape(n), anchors[n]?);
            let mut post = (-1, None);
            for (room, place) in pack(&self.rooms[n]).collect::<Vec<_>>() {
                if mans_wall(n) && post.0 != place {
                    post = (place, wall_posts.next());
                }
                let (back, across) = shape.offset(place);
                let square = match post.1 {
                    Some(post) => self.take(post, side, room),
                    None => {
                        self.place(anchor.offset((-back * side.forward(), across)), side, room)?
                    }
                };
                squares[n].push(square);
            }
        }
        for n in commanders {
            squares[n].push(self.place(anchors[n]?, side, self.rooms[n][0].0)?);
        }
        Some(())
    }

    /// Where each squad and commander of a side would stand. Those who were given no square and do
    /// not fight hand to hand stand behind those who do, wherever these were put.
    fn anchors(
        &self,
        side: Side,
        commanders: &[usize],
        troops: &[usize],
        mans_wall: impl Fn(usize) -> bool,
    ) -> Vec<Option<Square>> {
        let squads = self.squads;
        let given = |squad: &SquadPlan| squad.at.map(|at| self.field.anchor(side, at));
        let mut anchors: Vec<_> = squads.iter().map(given).collect();
        let behind = |anchor: Square, depth: i32| anchor.offset((-depth * side.forward(), 0));
        let guards = |n: usize| squads[n].order == Order::GuardCommander;
        let has_line = troops.iter().any(|&n| !guards(n));
        let (escorts, line): (Vec<usize>, Vec<usize>) = troops.iter().partition(|&&n| {
            has_line && guards(n) && squads[n].at.is_none() && squads[n].leader.is_some()
        });
        let (placed, mut unplaced): (Vec<usize>, Vec<usize>) =
            line.iter().partition(|&&n| squads[n].at.is_some());
        for n in unplaced.extract_if(.., |&mut n| mans_wall(n)) {
            anchors[n] = Some(self.middle(side, 0));
        }
        let screen = |is_counted: &dyn Fn(usize) -> bool| -> Vec<(i32, i32)> {
            let counted = placed.iter().filter(|&&n| is_counted(n));
            let depths = counted.filter_map(|&n| {
                let column = self.field.column(side, given(&squads[n])?.x.into());
                let front = self.field.front() - column;
                Some((front, front + self.shape(n).ranks + 1))
            });
            depths.collect()
        };

        unplaced.sort_by_key(|&n| shoots(&squads[n]));
        let only_shooters = unplaced.iter().all(|&n| shoots(&squads[n]));
        let melee = screen(&|n| only_shooters && !shoots(&squads[n]) && !guards(n));
        let depth = self.spread_behind(side, &unplaced, &melee, 0, &mut anchors);

        for &n in &line {
            if let (Some(leader), Some(anchor)) = (squads[n].leader, anchors[n]) {
                anchors[leader].get_or_insert(behind(anchor, if guards(n) { 1 } else { BEHIND }));
            }
        }
        let mut alone = commanders.to_vec();
        alone.retain(|&n| anchors[n].is_none());
        let mut all = screen(&|_| true);
        all.extend((!line.is_empty()).then_some((0, depth)));
        self.spread_behind(side, &alone, &all, BEHIND, &mut anchors);

        for n in escorts {
            let leader = squads[n].leader.and_then(|leader| anchors[leader]);
            anchors[n] = leader.map(|anchor| behind(anchor, -1));
        }
        anchors
    }

    /// Spreads squads a `gap` behind others, which are given by the depths of their fronts and backs.
    /// Where those stand at the very back of the zone, these leave it.
    fn spread_behind(
        &self,
        side: Side,
        squads: &[usize],
        others: &[(i32, i32)],
        gap: i32,
        anchors: &mut [Option<Square>],
    ) -> i32 {
        let start = others.iter().map(|&(_, back)| back + gap).max();
        let depth = self.spread(side, squads, start.unwrap_or(0).max(0), anchors);
        if let Some(front) = others.iter().map(|&(front, _)| front).max() {
            let foremost = self.field.front() - front - gap.max(1);
            let drawn_back = |at: Square| {
                let excess = (self.field.column(side, at.x.into()) - foremost).max(0);
                at.offset((-excess * side.forward(), 0))
            };
            (squads.iter()).for_each(|&n| anchors[n] = anchors[n].map(drawn_back));
        }
        depth
    }

    /// The squares of the wall that a side can man, from the gate outwards.
    fn wall_posts(&self, side: Side) -> Vec<Square> {
        let Some(wall) = self.field.wall.filter(|_| side == Side::Defender) else {
            return Vec::new();
        };
        let mut posts: Vec<_> = (0..self.field.width)
            .map(|y| Square::new(wall, y))
            .collect();
        posts.retain(|&post| self.field.is_wall(post));
        posts.sort_by_key(|post| (2 * i32::from(post.y) + 1 - self.field.width).abs());
        posts
    }

    fn zone_width(&self) -> i32 {
        self.field.zone(Side::Attacker).1.count() as i32
    }

    fn shape(&self, squad: usize) -> Shape {
        let squares = pack(&self.rooms[squad])
            .last()
            .map_or(0, |(_, square)| square + 1);
        Shape::new(self.squads[squad].formation, squares, self.zone_width())
    }

    /// The middle of the column that lies `depth` behind the front of the zone.
    fn middle(&self, side: Side, depth: i32) -> Square {
        Square::new(
            self.field.column(side, (self.field.front() - depth).max(0)),
            self.field.width / 2,
        )
    }

    /// Anchors squads side by side in rows, from `depth` behind the front, and returns the depth reached.
    /// Rows that would run past the back of the zone close up.
    fn spread(
        &self,
        side: Side,
        squads: &[usize],
        mut depth: i32,
        anchors: &mut [Option<Square>],
    ) -> i32 {
        let shapes: Vec<_> = squads.iter().map(|&n| (n, self.shape(n))).collect();
        let (mut rest, mut places) = (shapes.as_slice(), Vec::new());
        while !rest.is_empty() {
            let ends = rest.iter().scan(-1, |end, (_, shape)| {
                *end += 1 + shape.width();
                Some(*end)
            });
            let fitting = ends
                .take_while(|&end| end <= self.zone_width())
                .enumerate()
                .last();
            let (last, width) = fitting.unwrap_or((0, self.zone_width()));
            let (row, later) = rest.split_at(last + 1);
            let mut edge = -width / 2;
            for &(n, shape) in row {
                places.push((n, depth, edge + shape.width() / 2));
                edge += shape.width() + 1;
            }
            depth += row
                .iter()
                .map(|(_, shape)| shape.ranks + 1)
                .max()
                .unwrap_or(0);
            rest = later;
        }
        let back = self.field.zone(side).0.count() as i32 - 1;
        let deepest = places.last().map_or(0, |&(_, depth, _)| depth).max(back);
        for (n, depth, across) in places {
            anchors[n] = Some(
                self.middle(side, depth * back / deepest)
                    .offset((0, across)),
            );
        }
        depth
    }

    fn take(&mut self, square: Square, side: Side, room: u8) -> Square {
        self.grid.add(
            UnitId(0),
            square,
            Footing {
                side,
                room,
                steady: true,
            },
        );
        square
    }

    fn place(&mut self, wanted: Square, side: Side, room: u8) -> Option<Square> {
        let (field, footing) = (
            self.field,
            Footing {
                side,
                room,
                steady: true,
            },
        );
        let half = field.half(side);
        let suits = |square: Square| {
            field.column(side, square.x.into()) < half && self.grid.has_room(square, footing)
        };
        // Ranks fill from the front of the zone back, and then from there forward.
        let ranked = |n: i32| {
            let (rank, front) = (n / field.width, field.front().min(half - 1));
            Square::new(
                field.column(side, if rank <= front { front - rank } else { rank }),
                n % field.width,
            )
        };
        let filled = &mut self.filled[side as usize][usize::from(room)];
        let square = self
            .grid
            .nearest_where(field.clamp(wanted), side, NEARBY, suits)
            .or_else(|| {
                *filled = (*filled..half * field.width).find(|&n| suits(ranked(n)))?;
                Some(ranked(*filled))
            })?;
        Some(self.take(square, side, room))
    }
}
