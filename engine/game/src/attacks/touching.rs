//! MBF's things that bounce, and those that die at a touch.

use sector0_math::{Bounds, Fixed, Point};

use super::Combat;
use crate::actor::{Actor, ActorId};
use crate::damage::Damage;
use crate::definitions::things::Flags;
use crate::physics::position::check_lines;
use crate::scene::Scene;

/// A monster stops up to a step short of what is in its way, and so this near counts as a touch.
const TOUCH_GAP: Fixed = Fixed::int(8);

/// The speed at which a thing leaves a floor that it has hit at `impact`. None if it comes to rest.
pub(crate) fn rebound(scene: &Scene, id: ActorId, impact: Fixed) -> Option<Fixed> {
    let actor = &scene.actors[id];
    if actor.is(Flags::FLOATING) {
        return Some(impact);
    }
    let percent = match (actor.is(Flags::KEEPS_HEIGHT), actor.is(Flags::DROPOFF)) {
        (true, _) => 45,
        (false, false) => 70,
        (false, true) => 85,
    };
    Some(impact * Fixed::ratio(percent, 100)).filter(|&it| it.abs() > scene.gravity_of(id) * 4)
}

/// Turns back the part of a velocity that a wall has stopped. A thing with weight loses half of it.
pub(crate) fn bounce_off_wall(scene: &mut Scene, id: ActorId, velocity: Point) {
    let actor = &scene.actors[id];
    let is_clear = |way: Point| {
        check_lines(&scene.level, actor, actor.at + way).is_ok_and(|it| it.opening.floor <= actor.z)
    };
    let kept = if actor.is(Flags::FLOATING) { -Fixed::ONE } else { Fixed::ratio(-1, 2) };
    let [x, y] = [Point { y: Fixed::ZERO, ..velocity }, Point { x: Fixed::ZERO, ..velocity }];
    scene.actors[id].velocity = match (is_clear(x), is_clear(y)) {
        (true, false) => x + y * kept,
        (false, true) => x * kept + y,
        _ => velocity * kept,
    };
}

impl Combat<'_> {
    fn find_touching(
        &self,
        id: ActorId,
        gap: Fixed,
        suits: &dyn Fn(&Actor) -> bool,
    ) -> Option<ActorId> {
        let (actors, actor) = (&self.scene.actors, &self.scene.actors[id]);
        let reach = actor.body.radius + gap;
        actors.find_near(&self.scene.level, Bounds::around(actor.at, reach), |other, it| {
            it.overlaps(actor.at, reach)
                && it.z <= actor.top()
                && actor.z <= it.top()
                && other != id
                && (Some(other) != actor.owner || gap > Fixed::ZERO)
                && suits(it)
        })
    }

    /// Kills a touchy thing that lies still or lives, if something solid of another kind is upon it.
    pub fn die_if_touched(&mut self, id: ActorId) {
        let Actor { kind, health, velocity, .. } = self.scene.actors[id];
        let is_armed = velocity == Point::ZERO || self.scene.actors[id].is(Flags::MONSTER);
        let moves =
            |it: &Actor| it.is(Flags::MONSTER) || it.player.is_some() || it.velocity != Point::ZERO;
        if is_armed
            && self
                .find_touching(id, TOUCH_GAP, &|it| {
                    it.is(Flags::SOLID) && it.kind != kind && moves(it)
                })
                .is_some()
        {
            self.damage(id, Damage::environmental(health));
        }
    }

    /// A bouncing thing that is not solid hurts what it flies into, as a missile does, and stops.
    pub fn hit_in_passing(&mut self, id: ActorId) {
        if let Some(victim) = self.find_touching(id, Fixed::ZERO, &|it| it.is(Flags::SHOOTABLE)) {
            self.hit(id, victim);
            self.scene.actors[id].velocity = Point::ZERO;
        }
    }
}
