//! Finds room for the player: near the cursor for play, and in a new level's first sector.

use sector0_level::{Plan, Thing};
use sector0_math::{Bounds, Fixed, Point};

use super::cursor::rounded;

/// A little more than the player's half-diagonal, and the player's height.
const CLEARANCE: Fixed = Fixed::int(23);
const HEADROOM: Fixed = Fixed::int(56);
/// A sector's box is tried at this many places along each axis, from the middle outwards.
const SIXTEENTHS: [i32; 7] = [8, 6, 10, 4, 12, 2, 14];

pub(super) fn start(things: &[Thing]) -> Option<&Thing> {
    things.iter().rfind(|thing| thing.kind == Thing::PLAYER_START)
}

/// A place at or near `at` where the player fits, found by stepping away from what is too near.
pub(super) fn room_near(plan: &Plan, mut at: Point) -> Option<Point> {
    let is_low = |sector| {
        let sector = &plan.sectors[sector];
        sector.ceiling.height - sector.floor.height < HEADROOM
    };
    let blocks = |wall| {
        let wall = &plan.walls[wall];
        is_low(wall.front.sector) || wall.back.is_none_or(|back| is_low(back.sector))
    };
    for _ in 0..4 {
        let Some((wall, line)) = plan.wall_near(at, CLEARANCE, &blocks) else {
            return plan.sector_at(at).filter(|&sector| !is_low(sector)).map(|_| at);
        };
        let out = CLEARANCE + Fixed::ONE;
        let out = if is_low(plan.walls[wall].front.sector) { -out } else { out };
        at = rounded(line.point_at(line.distance_along(at), out), Fixed::ONE);
    }
    None
}

/// A place in a plan of one sector: with room, if there is any.
pub(super) fn room_within(plan: &Plan) -> Option<Point> {
    let Bounds { min, max } = Bounds::of(plan.vertices.iter().copied());
    let mut cramped = None;
    for y in SIXTEENTHS {
        for x in SIXTEENTHS {
            let step = Point { x: ((max.x - min.x) >> 4) * x, y: ((max.y - min.y) >> 4) * y };
            let at = rounded(min + step, Fixed::ONE);
            if let Some(at) = room_near(plan, at) {
                return Some(at);
            }
            cramped = cramped.or(plan.sector_at(at).map(|_| at));
        }
    }
    cramped
}
