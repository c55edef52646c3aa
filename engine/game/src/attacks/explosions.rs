//! Attacks that reach whatever is in sight: splash damage, the BFG's spray and the arch-vile's.

use sector0_math::{Angle, Bounds, Fixed, Point};

use super::Combat;
use crate::actor::{Actor, ActorId, Opening};
use crate::damage::Damage;
use crate::definitions::things::{Dice, Flags, TypeId};
use crate::physics::trace::{can_see, can_see_point};
use crate::physics::{AIM_RANGE, sector_at};

/// Further than this, a blast covers any map.
const MAX_RADIUS: u16 = 16_384;
/// Half the width of the greatest mushroom, which has 1,089 missiles.
const MAX_MUSHROOM: i32 = 128;

impl Combat<'_> {
    /// Hurts all that can see an actor, by `damage` at its centre and by nothing at `radius`.
    pub fn explode(&mut self, id: ActorId, damage: i32, radius: u16) {
        let Actor { at, z, owner, .. } = self.scene.actors[id];
        self.radius_attack(id, (at, z), (damage, radius.min(MAX_RADIUS).into()), owner);
    }

    /// Explodes, and throws missiles up and out, to the points of a grid as wide as its damage.
    pub fn mushroom(&mut self, id: ActorId, kind: TypeId, slope: Fixed, speed: Fixed) {
        self.explode(id, 128, 128);
        let half = i32::from(self.scene.type_of(id).damage.times).min(MAX_MUSHROOM);
        let steps = || (-half..=half).step_by(8);
        for way in steps().flat_map(|x| steps().map(move |y| Point::int(x, y))) {
            let Some(missile) = self.spawn_missile(id, kind, Angle::of(way)) else { return };
            let (full, actor) = (self.scene.speed_of(missile), &mut self.scene.actors[missile]);
            (actor.velocity, actor.rise) =
                (actor.velocity * speed, full.min(way.length()) * slope * speed);
            actor.body.flags -= Flags::FLOATING;
            self.scene.set_missile_gravity(missile);
        }
    }

    /// `bomb` is what explodes, and `source` who is to blame.
    fn radius_attack(
        &mut self,
        bomb: ActorId,
        (at, z): (Point, Fixed),
        (damage, radius): (i32, i32),
        source: Option<ActorId>,
    ) {
        let (group, is_forced) = (
            self.scene.type_of(bomb).patched.splash_group,
            self.scene.actors[bomb].is(Flags::FORCES_BLAST),
        );
        let area = Bounds::around(at, Fixed::int(radius));
        let heights = Opening { floor: z, ceiling: z + Fixed::int(16) };
        let sector = sector_at(&self.scene.level, at);
        let mut near = self.scene.actors.cursor(&self.scene.level, area);
        while let Some(id) = near.next(&self.scene.actors) {
            let it = &self.scene.actors[id];
            let distance = (it.at.x - at.x).abs().max((it.at.y - at.y).abs()) - it.body.radius;
            let left = radius - distance.round().max(0);
            if left > 0
                && it.is(Flags::SHOOTABLE)
                && (is_forced || !it.is(Flags::BLASTPROOF | Flags::BOSS))
                && (group.is_none() || group != self.scene.type_of(id).patched.splash_group)
                && can_see_point(&self.scene.level, it, at, sector, heights)
            {
                let amount = if damage == radius {
                    left
                } else {
                    (i64::from(damage) * i64::from(left) / i64::from(radius)) as i32 + 1
                };
                self.damage(id, Damage { amount, from: Some(at), source });
            }
        }
    }

    /// Fans rays over a quarter circle from a missile's shooter, the way that the missile flew.
    pub fn spray(&mut self, id: ActorId, effect: TypeId, rays: u8, dice: Dice) {
        let missile = &self.scene.actors[id];
        let (source, first) = (missile.owner.unwrap_or(id), missile.angle - Angle::degrees(45));
        for ray in 0..u32::from(rays) {
            let angle = first + Angle(Angle::QUARTER.0 / u32::from(rays) * ray);
            let aim = self.shooter(source).aim_along(angle, AIM_RANGE);
            if let Some(victim) = aim.and_then(|aim| aim.victim) {
                let (it, from) = (&self.scene.actors[victim], Some(self.scene.actors[source].at));
                self.scene.spawn_effect(Some(effect), it.at, it.z + (it.body.height >> 2));
                let amount = self.scene.random.roll(dice);
                self.damage(victim, Damage { amount, from, source: Some(source) });
            }
        }
    }

    /// Hurts the target, throws it up, and sets off an explosion before it. False if it is not in
    /// sight.
    pub fn smite(&mut self, id: ActorId, damage: u16, blast: u16) -> bool {
        let actors = &self.scene.actors;
        let is_seen = |&target: &ActorId| can_see(&self.scene.level, &actors[id], &actors[target]);
        let Some(target) = actors.live_target(id).filter(is_seen) else { return false };
        let (from, Actor { at, z, .. }) = (actors[id].at, &actors[target]);
        let (fire, z) = (*at + Angle::of(from - *at).unit() * Fixed::int(24), *z);
        self.damage(target, Damage { amount: damage.into(), from: Some(from), source: Some(id) });
        let mass = self.scene.type_of(target).mass.max(50);
        self.scene.actors[target].rise = Fixed::ratio(1000, mass.into());
        self.radius_attack(id, (fire, z), (blast.into(), blast.into()), Some(id));
        true
    }
}
