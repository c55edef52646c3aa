//! Moving as a person does: turns that gather speed and ease off, and corners taken slowly.

use sector0_game::{Command, World};
use sector0_math::{Angle, Fixed, Point};

use crate::search::{Finder, Waypoint};

/// In 65536ths of a circle: the most turn in a tic, and the most that it changes by.
const MAX_TURN: i32 = 1700;
const MAX_TWIST: i32 = 420;
/// The pushes of a player who runs, ahead and sideways.
const MAX_PUSH: [i64; 2] = [50, 40];
/// How many waypoints ahead the feet aim, and the eyes.
const FEET_LEAD: usize = 2;
const EYES_LEAD: usize = 8;

/// What the pilot wants of one tic.
#[derive(Default)]
pub struct Wish {
    pub velocity: Point,
    pub facing: Option<Angle>,
}

impl Wish {
    /// The pushes and turn that come nearest, after the command of the tic before.
    pub fn command(&self, world: &World, before: Command) -> Command {
        let player = world.player();
        let error = self.facing.map_or(0, |it| (it - player.angle).signed() >> 16);
        let was = i32::from(before.turn);
        let turn = (error / 3).clamp(-MAX_TURN, MAX_TURN).clamp(was - MAX_TWIST, was + MAX_TWIST);
        let angle = player.angle + Angle((turn << 16) as u32);
        let change = self.velocity - player.velocity;
        // In 32nds of a unit, a push makes up half of the difference.
        let push = [angle, angle + Angle::QUARTER].map(|it| change.dot(it.unit()) >> 28);
        let excess =
            (push[0].abs() * 64 / MAX_PUSH[0]).max(push[1].abs() * 64 / MAX_PUSH[1]).max(64);
        let [forward, left] = push.map(|it| (it * 64 / excess) as i8);
        Command { forward, left, turn: turn as i16, ..Command::WAIT }
    }
}

/// Whether the player faces a point, to within a width at that distance.
pub fn is_facing(world: &World, at: Point, width: Fixed) -> bool {
    let (ahead, apart) = (world.player().angle.unit(), at - world.player().at);
    ahead.dot(apart) > 0 && (ahead.cross(apart) >> 16).abs() <= width.0.into()
}

/// Drops the waypoints that have been passed, and heads for the rest as far as the way is open.
pub fn follow(world: &World, finder: &Finder, way: &mut Vec<Waypoint>, pace: Fixed) -> Wish {
    let player = world.player();
    let open = way
        .windows(2)
        .take(EYES_LEAD * 2)
        .take_while(|it| finder.is_open(world, it[0], it[1]))
        .count();
    let nearest = (0..=open.min(4)).min_by_key(|&it| player.distance_to(way[it].at)).unwrap_or(0);
    way.drain(..nearest);
    let towards = |lead: usize| way[lead.min(way.len() - 1)].at - player.at;
    let open = open - nearest;
    let (feet, eyes) = (towards(FEET_LEAD.min(open)), towards(EYES_LEAD));
    let bend = (Angle::of(eyes) - Angle::of(feet)).cos().max(Fixed::ratio(2, 3));
    let speed = (pace * bend * bend).min(towards(open).length() >> 2);
    let facing = (eyes.length() > Fixed::int(24)).then(|| Angle::of(eyes));
    Wish { velocity: Angle::of(feet).unit() * speed, facing }
}
