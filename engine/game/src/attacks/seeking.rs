//! MBF21's seeking missiles: finding a tracer, and turning to it.

use sector0_math::{Angle, Bounds, Fixed, Point};

use super::missiles::rise_towards;
use crate::actor::{Actor, ActorId};
use crate::definitions::things::{Flags, Link};
use crate::physics::trace::can_see;
use crate::scene::Scene;

/// Whether a point is within a field of view. One of 0 is all round.
pub(crate) fn is_in_view(actor: &Actor, at: Point, field_of_view: Angle) -> bool {
    let off = (Angle::of(at - actor.at) - actor.angle).signed().unsigned_abs();
    field_of_view == Angle::ZERO || off <= field_of_view.0 / 2
}

/// Takes the nearest foe in sight for a tracer, unless it has one.
pub(crate) fn find_tracer(scene: &mut Scene, id: ActorId, field_of_view: Angle, blocks: u8) {
    if scene.linked(id, Link::Tracer).is_some() {
        return;
    }
    let (actor, shooter) = (&scene.actors[id], scene.linked(id, Link::Target));
    let is_spared = |other: ActorId| {
        shooter.is_some_and(|shooter| {
            let (own, it) = (&scene.actors[shooter], &scene.actors[other]);
            other == shooter || own.is_friendly() == it.is_friendly() && own.target != Some(other)
        })
    };
    let (area, mut nearest) =
        (Bounds::around(actor.at, Fixed::int(128 * i32::from(blocks) + 64)), None);
    scene.actors.find_near(&scene.level, area, |other, it| {
        let distance = actor.distance_to(it.at);
        if it.is(Flags::SHOOTABLE)
            && other != id
            && nearest.is_none_or(|(least, _)| distance < least)
            && !is_spared(other)
            && is_in_view(actor, it.at, field_of_view)
            && can_see(&scene.level, actor, it)
        {
            nearest = Some((distance, other));
        }
        false
    });
    *scene.link_mut(id, Link::Tracer) = nearest.map(|it| it.1);
}

/// Within `snap` it turns right to its tracer. Otherwise it turns half way, and at `most` so far.
pub(crate) fn seek(scene: &mut Scene, id: ActorId, snap: Angle, most: Angle) {
    let Some(tracer) = scene.linked(id, Link::Tracer) else { return };
    let it = &scene.actors[tracer];
    if !it.is(Flags::SHOOTABLE) {
        return *scene.link_mut(id, Link::Tracer) = None;
    }
    let (at, z, speed) = (it.at, it.waist(), scene.speed_of(id));
    let actor = &mut scene.actors[id];
    let bearing = Angle::of(at - actor.at);
    let off = (bearing - actor.angle).signed().unsigned_abs();
    let turn = if off > snap.0 { (off / 2).min(most.0) } else { off };
    actor.turn_towards(bearing, Angle(turn.min(i32::MAX as u32)));
    (actor.velocity, actor.rise) = (actor.angle.unit() * speed, rise_towards(actor, at, z, speed));
}
