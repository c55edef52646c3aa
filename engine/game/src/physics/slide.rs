//! Where a player's step ends: sliding along walls, and climbing stairs.
//!
//! ```text
//!   ==========x=======     A move is cut into steps much shorter than the body, so none can jump
//!           / |            a wall. If a step ends in obstacles (x), each of their edges offers a
//!         /   v            push back out. The shortest push that ends clear of everything wins,
//!        o    o            and the speed into that edge is lost.
//! ```
//!
//! A body only ever goes to a place that was tested and found clear, so it cannot leak. Every edge
//! is tried, not just the first that was hit, so it cannot snag on the joint between two walls.

use sector0_level::{Level, Linedef, LinedefFlags, SectorId};
use sector0_math::{Bounds, Fixed, Point};

use super::obstacle::{Obstacle, Push, find_under};
use super::position::find_blocker;
use super::{MAX_CLIMB, line_opening};
use crate::actor::{Actor, Actors, Opening};

/// A body, with all that may stop it.
pub(crate) struct Slider<'a> {
    pub level: &'a Level,
    pub actors: &'a Actors,
    pub body: &'a Actor,
}

impl Slider<'_> {
    /// The point as near to `to` as one push allows, and the velocity left there.
    pub fn step_towards(&self, to: Point) -> Option<(Point, Point)> {
        let velocity = self.body.velocity;
        if self.is_clear(to) {
            return Some((to, velocity));
        }
        let push = self.shortest_push(to)?;
        Some((push.to, along_wall(velocity, push.normal)))
    }

    pub fn is_clear(&self, to: Point) -> bool {
        !self.any_obstacle_at(to, &mut |_| true)
    }

    #[inline(never)]
    fn shortest_push(&self, to: Point) -> Option<Push> {
        let mut best = None::<Push>;
        self.any_obstacle_at(to, &mut |obstacle| {
            for push in obstacle.pushes(self.body.at, to) {
                if best.is_none_or(|best| push.distance < best.distance) && self.is_clear(push.to) {
                    best = Some(push);
                }
            }
            false
        });
        best
    }

    /// Offers what the body would be inside of at `to`, until one is `wanted`. Solid things block
    /// at any height.
    #[inline(never)]
    fn any_obstacle_at(&self, to: Point, wanted: &mut dyn FnMut(&Obstacle<'_>) -> bool) -> bool {
        let &Self { level, actors, body } = self;
        let radius = body.body.radius;
        let wall = find_under(level, to, radius, &mut |id| {
            let linedef = &level.linedefs[id];
            passable_opening(level, body, linedef).is_none()
                && solid_part(linedef, level.state.linedefs[id].slid).is_some_and(|solid| {
                    let obstacle = Obstacle::linedef(&linedef.line, solid, radius, body.at);
                    obstacle.holds(to) && wanted(&obstacle)
                })
        });
        wall.is_some()
            || find_blocker(level, actors, body, to, &mut |other| {
                wanted(&Obstacle::block(other.footprint(), radius))
            })
            .is_some()
    }
}

/// A velocity, less any part that goes into a wall which faces along `normal`.
pub(crate) fn along_wall(velocity: Point, normal: Point) -> Point {
    velocity - normal * Fixed((velocity.dot(normal) >> 16) as i32).min(Fixed::ZERO)
}

/// The highest floor and lowest ceiling that an actor would have at `to`, which is in `sector`.
pub(crate) fn opening_at(level: &Level, actor: &Actor, to: Point, sector: SectorId) -> Opening {
    let mut opening = Opening::of(&level.state.sectors[sector]);
    find_under(level, to, actor.body.radius, &mut |id| {
        if let Some(gap) = passable_opening(level, actor, &level.linedefs[id]) {
            opening = opening.intersect(gap);
        }
        false
    });
    opening
}

/// The gap in a linedef, if the actor can pass through it from where it stands.
fn passable_opening(level: &Level, actor: &Actor, linedef: &Linedef) -> Option<Opening> {
    let gap = line_opening(level, linedef)?;
    let passage = gap.intersect(Opening { floor: actor.z, ceiling: actor.opening.ceiling });
    let climb = Opening { floor: actor.z, ceiling: gap.floor }.height();
    let is_barred = linedef
        .flags
        .intersects(LinedefFlags::BLOCKING | LinedefFlags::BLOCKS_PLAYERS | LinedefFlags::SLIDING);
    (!is_barred && passage.height() >= actor.body.height && climb <= MAX_CLIMB).then_some(gap)
}

/// The box round a linedef, less what has slid away.
fn solid_part(linedef: &Linedef, slid: Fixed) -> Option<Bounds> {
    if slid == Fixed::ZERO {
        return Some(linedef.line.bounds());
    }
    let edge = linedef.line.from + linedef.line.step() * (slid / linedef.line.length);
    (slid < linedef.line.length).then(|| Bounds::of([edge, linedef.line.to]))
}
