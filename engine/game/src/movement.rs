//! Moves across the map. Each step is tested by [`physics`], may pass through a
//! portal, and sets off the specials of the linedefs that it crosses.

use sector0_level::{Level, Quirks};
use sector0_math::{Bounds, Fixed, Point};

use crate::actor::{Actor, ActorId, Opening};
use crate::definitions::things::Flags;
use crate::physics::position::{Blocked, Footing, check_step};
use crate::physics::slide::{self, Slider};
use crate::physics::{self, MAX_SPEED, rub_on_floor, sector_at, turned};
use crate::player::{cheating::CheatFlags, pickups::touch_items};
use crate::portals::bodies::{FunnelStep, opening_of, step_in_funnel};
use crate::portals::may_have_gates;
use crate::specials::Triggers;

/// A player's longest step on each axis: half the radius.
const MAX_STEP: Fixed = Fixed::int(8);
/// A player who cannot go this fraction of a tic's way is in a corner, and stops.
const LEAST_FRACTION: Fixed = Fixed::ratio(1, 8);
/// Doom makes a move in two halves if it goes further than this to the east or the north.
const MAX_WHOLE_MOVE: Fixed = Fixed::int(15);
/// Slower than this, whatever was thrust stops.
const STOP_SPEED: Fixed = Fixed::ratio(1, 4);

/// Moves actors through the scene of these triggers.
pub(crate) struct Movement<'a> {
    pub triggers: Triggers<'a>,
}

impl Movement<'_> {
    /// A tic of a player's velocity, through all that is in the way if the player cheats so. Gives
    /// the height that portals add.
    #[inline]
    pub fn move_player(&mut self, id: ActorId, cheats: CheatFlags) -> Fixed {
        if cheats.contains(CheatFlags::NO_CLIP) {
            self.pass_through(id);
            return Fixed::ZERO;
        }
        let (lift, scene) = (self.slide(id), &mut *self.triggers.scene);
        // A player who was put down, or has teleported, has yet to feel the floors underfoot.
        scene.actors[id].opening = opening_of(&scene.level, &scene.actors[id]);
        lift
    }

    #[cold]
    fn pass_through(&mut self, id: ActorId) {
        let scene = &mut *self.triggers.scene;
        scene.set_position(id, scene.actors[id].at + limited(scene.actors[id].velocity));
        let body = &mut scene.actors[id];
        body.step_into(Opening::of(&scene.level.state.sectors[body.sector]));
    }

    /// Moves a player's body or doll by a tic of its velocity, sliding along what it meets. Gives
    /// the height that portals add.
    pub fn slide(&mut self, id: ActorId) -> Fixed {
        let Actor { at, velocity, .. } = &mut self.triggers.scene.actors[id];
        *velocity = limited(*velocity);
        let (from, way) = (*at, *velocity);
        let speed = way.x.abs().max(way.y.abs());
        let (mut fraction, mut left, mut lift) = (Fixed::ONE, Fixed::ONE, Fixed::ZERO);
        while speed * fraction > MAX_STEP {
            fraction = fraction >> 1;
        }
        while left > Fixed::ZERO && self.triggers.scene.actors[id].velocity != Point::ZERO {
            let body = &self.triggers.scene.actors[id];
            let to = body.at + body.velocity * fraction;
            let in_mouth = self.step_at_mouth(id, to).map(|it| it.map(|more| lift += more).is_ok());
            if in_mouth.unwrap_or_else(|| self.slide_step(id, to, &mut lift)) {
                left -= fraction;
            } else if fraction > LEAST_FRACTION {
                fraction = fraction >> 1;
            } else {
                self.triggers.scene.actors[id].velocity = Point::ZERO;
            }
        }
        let scene = &*self.triggers.scene;
        if scene.actors[id].velocity != way && scene.level.quirks.contains(Quirks::ITEM_BUMPS) {
            self.bump_items(id, from, way);
        }
        lift
    }

    /// Picks up what a body would have touched, had its move not been cut short.
    #[inline(never)]
    fn bump_items(&mut self, id: ActorId, from: Point, way: Point) {
        let Triggers { scene, players, .. } = &mut self.triggers;
        let (level, actors, body) = (&scene.level, &scene.actors, &scene.actors[id]);
        let half = way * Fixed::ratio(1, 2);
        let is_stopped_early = way.x.max(way.y) > MAX_WHOLE_MOVE
            && !Slider { level, actors, body }.is_clear(from + half);
        let to = if is_stopped_early { body.at + half } else { from + way };
        touch_items(scene, players, id, to);
    }

    /// Picks up what a player's body or doll touches where it stands.
    pub fn touch_items(&mut self, id: ActorId) {
        let Triggers { scene, players, .. } = &mut self.triggers;
        let at = scene.actors[id].at;
        touch_items(scene, players, id, at);
    }

    /// Goes to a point, or as near to it as one push allows. False if none does. The height that a
    /// teleporter adds goes to `lift`.
    fn slide_step(&mut self, id: ActorId, to: Point, lift: &mut Fixed) -> bool {
        let scene = &mut *self.triggers.scene;
        let (level, actors, body) = (&scene.level, &scene.actors, &scene.actors[id]);
        let Some((to, velocity)) = Slider { level, actors, body }.step_towards(to) else {
            return false;
        };
        let (from, sector) = (body.at, sector_at(level, to));
        let opening = match to == from {
            true => opening_of(level, body),
            false => slide::opening_at(level, body, to, sector),
        };
        // Two openings, each tall enough, may still leave too little between them.
        if opening.height() < body.body.height.min(body.opening.height()) {
            return false;
        }
        scene.actors.set_position_in(&scene.level, id, to, sector);
        scene.actors[id].velocity = velocity;
        scene.actors[id].step_into(opening);
        let z = scene.actors[id].z;
        self.triggers.cross_lines(id, from);
        *lift += self.triggers.scene.actors[id].z - z;
        true
    }

    /// Moves anything else by `way`, in steps that are too short to jump a wall: under its width
    /// on each axis. It stops at the first that is blocked.
    pub fn try_move(&mut self, id: ActorId, way: Point) -> Result<(), Blocked> {
        let longest = self.triggers.scene.actors[id].body.radius.max(Fixed::ONE);
        let (length, longest) = (way.x.abs().max(way.y.abs()), longest + (longest >> 1));
        let (mut steps, mut step) = (1, way);
        if length >= longest {
            steps += length.0 / longest.0;
            step = Point { x: Fixed(way.x.0 / steps), y: Fixed(way.y.0 / steps) };
        }
        for _ in 0..steps {
            let actor = &self.triggers.scene.actors[id];
            let (to, angle) = (actor.at + step, actor.angle);
            match self.step_at_mouth(id, to) {
                None => self.try_step(id, to)?,
                Some(stepped) => {
                    stepped?;
                    // A portal turns the rest of the way as it turned the actor.
                    step = turned(step, self.triggers.scene.actors[id].angle - angle);
                }
            }
        }
        Ok(())
    }

    fn try_step(&mut self, id: ActorId, to: Point) -> Result<(), Blocked> {
        let scene = &mut *self.triggers.scene;
        let actor = &scene.actors[id];
        let footing = match check_step(&scene.level, &scene.actors, actor, to) {
            Err(_) if actor.is(Flags::NOCLIP) && scene.sector_lines.extent.contains(to) => {
                Footing::unclipped(&scene.level, to)
            }
            checked => checked?,
        };
        let from = actor.at;
        // A step that starts well inside the square at its end crosses only lines under that.
        let (level, radius) = (&scene.level, actor.body.radius);
        let may_cross_special = footing.is_on_special
            || !actor.overlaps(to, -Fixed::ONE) && is_special_near(level, to, radius);
        scene.actors.set_position_in(level, id, to, footing.sector);
        scene.actors[id].step_into(footing.opening);
        if may_cross_special {
            self.triggers.cross_lines(id, from);
        }
        Ok(())
    }

    /// A step before a portal, with the height that it adds. None if it is an ordinary step.
    #[inline(always)]
    fn step_at_mouth(&mut self, id: ActorId, to: Point) -> Option<Result<Fixed, Blocked>> {
        may_have_gates(&self.triggers.scene.level).then(|| self.step_in_funnel(id, to)).flatten()
    }

    #[inline(never)]
    fn step_in_funnel(&mut self, id: ActorId, to: Point) -> Option<Result<Fixed, Blocked>> {
        let from = self.triggers.scene.actors[id].at;
        Some(step_in_funnel(self.triggers.scene, id, to)?.map(|step| match step {
            FunnelStep::Passed { lift } => lift,
            FunnelStep::Moved => {
                self.triggers.cross_lines(id, from);
                Fixed::ZERO
            }
        }))
    }

    /// A tic of the momentum of something that is not steered. Gives what a charge has run into.
    pub fn coast(&mut self, id: ActorId) -> Option<Blocked> {
        let quirks = self.triggers.scene.level.quirks;
        let actor = &mut self.triggers.scene.actors[id];
        if actor.is_doll() {
            self.coast_doll(id);
            return None;
        }
        // What is carried may be carried over a ledge.
        if quirks.contains(Quirks::THRUST_OFF_LEDGES) {
            actor.body.flags |= Flags::CARRIED;
        }
        let way = limited(actor.velocity);
        let outcome = self.try_move(id, way);
        let friction = self.triggers.friction_under(id);
        let actor = &mut self.triggers.scene.actors[id];
        actor.body.flags -= Flags::CARRIED;
        if actor.is(Flags::CHARGING) {
            return outcome.err();
        }
        let drifts = quirks.contains(Quirks::SLOW_DRIFT);
        let least = if drifts { physics::STOP_SPEED } else { STOP_SPEED };
        let rubs = !drifts || actor.z <= actor.opening.floor;
        if outcome.is_err() || rubs && way.x.abs().max(way.y.abs()) < least {
            actor.velocity = Point::ZERO;
        } else if rubs {
            actor.velocity = actor.velocity * friction.kept;
        }
        None
    }

    #[inline(never)]
    fn coast_doll(&mut self, id: ActorId) {
        self.slide(id);
        self.touch_items(id);
        let friction = self.triggers.friction_under(id);
        let Triggers { scene, players, .. } = &mut self.triggers;
        let (quirks, doll) = (scene.level.quirks, &mut scene.actors[id]);
        let command = players.of(doll).map(|it| players[it].last_command).unwrap_or_default();
        let feels_keys = quirks.contains(Quirks::DOLLS_FEEL_KEYS)
            || doll.is(Flags::CARRIED) && !quirks.contains(Quirks::SLOW_DOLLS);
        let is_pushing = feels_keys && (command.forward, command.left) != (0, 0);
        doll.body.flags -= Flags::CARRIED;
        rub_on_floor(doll, friction, is_pushing);
    }
}

#[inline(never)]
fn is_special_near(level: &Level, centre: Point, radius: Fixed) -> bool {
    let mut near = level.blockmap.linedefs_near(Bounds::around(centre, radius));
    near.any(|id| level.state.linedefs[id].special != 0)
}

pub(crate) fn limited(Point { x, y }: Point) -> Point {
    Point { x: x.clamp(-MAX_SPEED, MAX_SPEED), y: y.clamp(-MAX_SPEED, MAX_SPEED) }
}
