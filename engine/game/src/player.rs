//! Turning a command into movement, and where that leaves the eye.

use sector0_math::{Angle, Fixed, Point};

use crate::things::{Body, Flags};
use crate::{ActorId, Buttons, Command, World};

/// How far the eye of a player at rest is above the floor.
pub const EYE_HEIGHT: Fixed = Fixed::int(41);

pub(crate) const BODY: Body =
    Body { radius: Fixed::int(16), height: Fixed::int(56), flags: Flags::SOLID };

/// The share of its speed that a body on the floor keeps from tic to tic.
const FRICTION: Fixed = Fixed::ratio(29, 32);
/// Slower than this, a player who is not pushing stops.
const CRAWL: Fixed = Fixed::ratio(1, 16);
/// A landing faster than this bends the knees.
const HARD_LANDING: Fixed = Fixed::int(8);
const MAX_DIP: Fixed = Fixed::int(24);
const MAX_BOB: Fixed = Fixed::int(8);
/// The eye bobs once in 20 tics.
const BOB_PER_TIC: u32 = u32::MAX / 20;
/// The eye stays this far from floors and ceilings.
const EYE_MARGIN: Fixed = Fixed::int(4);

/// What a player has that other actors do not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub(crate) actor: ActorId,
    /// How far the eye lags below its height, after a step up or a landing.
    dip: Fixed,
    /// How far walking has swung the eye up.
    bob: Fixed,
    /// The buttons of the tic before.
    held: Buttons,
}

impl Player {
    pub(crate) fn new(actor: ActorId) -> Self {
        Self { actor, dip: Fixed::ZERO, bob: Fixed::ZERO, held: Buttons::empty() }
    }
}

impl World {
    /// The height from which the player sees.
    pub fn eye_z(&self) -> Fixed {
        let (body, Player { dip, bob, .. }) = (self.player(), &self.player);
        let eye = body.z + EYE_HEIGHT + *bob - *dip;
        eye.min(body.room.ceiling - EYE_MARGIN).max(body.z + EYE_MARGIN)
    }

    pub(crate) fn obey(&mut self, command: Command) {
        let id = self.player.actor;
        let body = &mut self.actors[id];
        body.angle += Angle((i32::from(command.turn) << 16) as u32);
        let (z_before, on_floor) = (body.z, body.z <= body.room.floor);
        let push = |turn, force: i8| (body.angle + turn).unit() * Fixed(i32::from(force) << 11);
        let thrust = push(Angle::ZERO, command.forward) + push(Angle::QUARTER, command.left);
        if on_floor {
            body.velocity += thrust;
        }

        self.slide(id);
        let climbed = (self.actors[id].z - z_before).max(Fixed::ZERO);
        let impact = self.fall(id);

        let body = &mut self.actors[id];
        if body.z <= body.room.floor {
            let crawls = body.velocity.x.abs().max(body.velocity.y.abs()) < CRAWL;
            let stops = crawls && thrust == Point::ZERO;
            body.velocity = if stops { Point::ZERO } else { body.velocity * FRICTION };
        }
        self.sway(climbed + if impact > HARD_LANDING { impact } else { Fixed::ZERO });

        let pressed = command.buttons - self.player.held;
        self.player.held = command.buttons;
        if pressed.contains(Buttons::USE) {
            self.use_wall_ahead();
        }
    }

    /// Eases the eye back up after a jolt, and bobs it by the square of the speed.
    fn sway(&mut self, jolt: Fixed) {
        let Point { x, y } = self.player().velocity;
        let player = &mut self.player;
        let dip = (player.dip + jolt).min(MAX_DIP);
        player.dip = (dip - (dip >> 3) - Fixed::ONE).max(Fixed::ZERO);
        let swing = ((x * x + y * y) >> 3).min(MAX_BOB);
        player.bob = swing * Angle(self.tic.wrapping_mul(BOB_PER_TIC)).sin();
    }
}
