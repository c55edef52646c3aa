//! Missiles, and monsters that charge like one.

use sector0_level::Material;
use sector0_math::{Angle, Bounds, Fixed, Point};

use super::Combat;
use super::touching::rebound;
use crate::actor::{Actor, ActorId, Ai, Opening};
use crate::damage::Damage;
use crate::definitions::basics::Skill;
use crate::definitions::things::{Flags, TypeId, labels};
use crate::physics::position::Blocked;
use crate::physics::trace::Trace;
use crate::portals::bodies::carry;
use crate::portals::lines::{MAX_HOPS, outlet};
use crate::scene::Scene;

/// Above a shooter's feet.
const MISSILE_HEIGHT: Fixed = Fixed::int(32);
/// How sharply a homing missile turns, and how much it changes its climb, each time.
const HOMING_TURN: Angle = Angle::degrees(17);
const HOMING_CLIMB: Fixed = Fixed::ratio(1, 8);
/// No arc takes fewer tics, so that its gravity is at most 32, and fits `Ai::count` when shifted.
const LEAST_ARC: Fixed = Fixed::int(8);
/// The steepest slope by which a pitch changes a shot.
const MAX_TILT: Fixed = Fixed::int(32);

/// The vertical speed that brings an actor to a height as it reaches a place.
pub(super) fn rise_towards(actor: &Actor, at: Point, z: Fixed, speed: Fixed) -> Fixed {
    (z - actor.z) / (actor.distance_to(at) / speed.max(Fixed::ONE)).max(Fixed::ONE)
}

/// Whether a shooter's missiles do no harm to a victim.
fn spares(scene: &Scene, shooter: ActorId, victim: ActorId) -> bool {
    let (own, other) = (scene.type_of(shooter), scene.type_of(victim));
    let is_kin = match (own.patched.projectile_group, other.patched.projectile_group) {
        (None, None) => own.kin == other.kin,
        (own, other) => own == other && own >= Some(0),
    };
    let is_duel = scene.actors[shooter].player.and(scene.actors[victim].player).is_some();
    is_kin && !is_duel && !scene.rules.types.has_infighting
}

impl Combat<'_> {
    /// The same as [`Self::shoot_missile`], tilted down by a `pitch`, and from a little aside.
    pub fn shoot_projectile(
        &mut self,
        shooter: ActorId,
        kind: TypeId,
        [turn, pitch]: [Angle; 2],
        [right, up]: [Fixed; 2],
    ) {
        let Some(id) = self.shoot_missile(shooter, kind, turn) else { return };
        let (speed, aside) = (
            self.scene.speed_of(id),
            (self.scene.actors[shooter].angle - Angle::QUARTER).unit() * right,
        );
        let actor = &mut self.scene.actors[id];
        (actor.rise, actor.z) =
            (actor.rise - speed * pitch.tan().clamp(-MAX_TILT, MAX_TILT), actor.z + up);
        let to = actor.at + aside;
        self.scene.set_position(id, to);
    }

    pub fn shoot_missile(
        &mut self,
        shooter: ActorId,
        kind: TypeId,
        turn: Angle,
    ) -> Option<ActorId> {
        let aim = self.shooter(shooter).aim();
        let id = self.spawn_missile(shooter, kind, aim.angle + turn)?;
        let (speed, actors) = (self.scene.speed_of(id), &mut self.scene.actors);
        // It leaves from another height than the aim did, and has to end at the same place.
        let aimed_z = actors[id].z + actors[shooter].shoot_z() - actors[id].waist();
        let extra = aim.victim.map(|it| rise_towards(&actors[id], actors[it].at, aimed_z, speed));
        (actors[id].rise, actors[id].target) =
            (speed * aim.slope + extra.unwrap_or_default(), aim.victim);
        if let Some(victim) = aim.victim.filter(|_| self.scene.type_of(id).arc > 0) {
            self.bend_into_arc(id, victim);
        }
        Some(id)
    }

    /// Bends a missile's flight into a parabola that ends at a victim's feet. To bulge by `h` over
    /// `t` tics, it starts to rise `4h / t` faster, and loses `8h / t²` in each tic.
    fn bend_into_arc(&mut self, id: ActorId, victim: ActorId) {
        let (missile, it) = (&self.scene.actors[id], &self.scene.actors[victim]);
        let tics =
            (missile.distance_to(it.at) / self.scene.speed_of(id).max(Fixed::ONE)).max(LEAST_ARC);
        // On a falling line, a bulge of a quarter of the fall gains no height at all.
        let headroom = Opening { floor: missile.top(), ceiling: missile.opening.ceiling }.height();
        let fall = Opening { floor: it.z, ceiling: missile.z }.height();
        let most = Fixed::int(self.scene.type_of(id).arc.into());
        let bulge = (headroom.min(most) + (fall >> 2)).clamp(Fixed::ZERO, most);
        let (lift, missile) = (bulge * 4 / tics, &mut self.scene.actors[id]);
        let gravity = lift * 2 / tics;
        missile.rise = lift - fall / tics - (gravity >> 1);
        missile.ai.count = (gravity.0 >> Ai::GRAVITY_SHIFT) as u16;
    }

    pub(super) fn spawn_missile(
        &mut self,
        shooter: ActorId,
        kind: TypeId,
        angle: Angle,
    ) -> Option<ActorId> {
        let source = &self.scene.actors[shooter];
        let (at, z) = (source.at, (source.z + MISSILE_HEIGHT).min(source.top()));
        let id = self.scene.spawn(kind, at, angle)?;
        let velocity = angle.unit() * self.scene.speed_of(id);
        let (falls, actor) =
            (self.scene.type_of(id).patched.has_gravity, &mut self.scene.actors[id]);
        (actor.z, actor.velocity, actor.owner) = (z, velocity, Some(shooter));
        actor.body.flags.set(Flags::FLOATING, !falls);
        self.scene.start_any_sound(id, self.scene.type_of(id).wake_sound);
        Some(id)
    }

    /// Throws a missile at each thing of a type in turn, as the spawn shooter does. On the easy
    /// skills it skips every other go.
    pub fn lob(&mut self, id: ActorId, kind: TypeId, at: TypeId) {
        let actors = &mut self.scene.actors;
        let goes = actors[id].ai.count;
        actors[id].ai.count = goes.wrapping_add(1);
        let pace = if self.scene.skill <= Skill::Easy { 2 } else { 1 };
        let spots =
            || actors.table.entries().filter(|(_, it)| it.kind == at && !it.is(Flags::GONE));
        let turn = usize::from(goes / pace)
            .checked_rem(spots().count())
            .filter(|_| goes.is_multiple_of(pace));
        let Some((spot, &Actor { at: to, z, .. })) = turn.and_then(|turn| spots().nth(turn)) else {
            return;
        };
        let angle = Angle::of(to - actors[id].at);
        let Some(missile) = self.spawn_missile(id, kind, angle) else { return };
        let (speed, actor) = (self.scene.speed_of(missile), &mut self.scene.actors[missile]);
        (actor.target, actor.rise) = (Some(spot), rise_towards(actor, to, z, speed));
        actor.ai.count = ((to - actor.at).length() / speed).floor() as u16;
    }

    /// A tic of a missile's flight. To walls it is a line, as far ahead as its radius.
    pub fn fly(&mut self, id: ActorId) {
        self.fly_on(id, self.scene.actors[id].velocity, MAX_HOPS);
    }

    /// What is left of that tic, in which it may pass so many more portals.
    fn fly_on(&mut self, id: ActorId, way: Point, hops: usize) {
        let scene = &mut *self.scene;
        let (level, actors, actor) = (&scene.level, &scene.actors, &scene.actors[id]);
        let (mut to, z, body) = (actor.at + way, actor.z + actor.rise, actor.body);
        if !scene.sector_lines.extent.contains(actor.at) {
            return scene.remove(id);
        }
        if actor.is(Flags::GHOST) {
            return self.fly_as_ghost(id, to, z);
        }
        let nose = actor.angle.unit() * body.radius;
        let trace = Trace::between(actor.at, to + nose);
        let fits = |gap: Opening| gap.floor <= z && z + body.height <= gap.ceiling;
        let is_clipped = !actor.is(Flags::NOCLIP);
        let stops = |it| is_clipped && !trace.gap_at(level, it).is_some_and(fits);
        let mut wall = trace.first_line(level, &stops);
        if let Some(met) = wall.filter(|_| hops > 0)
            && let Some(outlet) = outlet(level, trace, met, z + (body.height >> 1))
        {
            if level.linedefs[met.linedef].line.distance_to(to) < Fixed::ONE {
                carry(scene, id, &outlet.passage, outlet.at);
                let rest = outlet.passage.point(to) - outlet.at;
                let is_ahead = rest.dot(scene.actors[id].velocity) > 0;
                return self.fly_on(id, if is_ahead { rest } else { Point::ZERO }, hops - 1);
            }
            // Only its nose is in.
            wall = None;
        }
        if let Some(wall) = wall {
            if wall.is_sky_at(level, z + body.height) {
                return scene.remove(id);
            }
            let stop = trace.at(wall.fraction) - nose;
            to = if (stop - actor.at).dot(actor.velocity) > 0 { stop } else { actor.at };
        }
        let victim = actors.find_near(level, Bounds::around(to, body.radius), |other, it| {
            it.is(Flags::SOLID | Flags::SHOOTABLE)
                && it.overlaps(to, body.radius)
                && (it.z..=it.top() + body.height).contains(&(z + body.height))
                && other != id
                && !actor.owner.is_some_and(|owner| actors.are_one(owner, other))
        });
        match victim.filter(|_| is_clipped) {
            Some(victim)
                if body.flags.contains(Flags::RIPS) && actors[victim].is(Flags::SHOOTABLE) =>
            {
                self.rip(id, to, z)
            }
            Some(victim) => {
                self.hit(id, victim);
                return self.explode_missile(id);
            }
            None => {}
        }
        let scene = &mut *self.scene;
        scene.set_position(id, to);
        let actor = &mut scene.actors[id];
        let sector = &scene.level.state.sectors[actor.sector];
        actor.opening = Opening::of(sector);
        actor.rise -= Fixed(i32::from(actor.ai.count) << Ai::GRAVITY_SHIFT);
        actor.z = z.min(actor.opening.ceiling - body.height).max(actor.opening.floor);
        if z > actor.z && scene.level.materials[sector.ceiling.material] == Material::Sky {
            scene.remove(id);
        } else if wall.is_none() && z != actor.z && actor.is(Flags::BOUNCES) {
            let (impact, is_ceiling) = (-actor.rise, z > actor.z);
            scene.actors[id].rise =
                if is_ceiling { impact } else { rebound(scene, id, impact).unwrap_or_default() };
        } else if wall.is_some()
            || z != actor.z && !(body.flags.contains(Flags::NOCLIP) && scene.rules.types.is_patched)
        {
            self.explode_missile(id);
        }
    }

    /// Hurts all that a ripper is passing through.
    #[inline(never)]
    fn rip(&mut self, id: ActorId, at: Point, z: Fixed) {
        let Actor { body, owner, .. } = self.scene.actors[id];
        let mut near = self.scene.actors.cursor(&self.scene.level, Bounds::around(at, body.radius));
        while let Some(other) = near.next(&self.scene.actors) {
            let (scene, it) = (&*self.scene, &self.scene.actors[other]);
            if it.is(Flags::SHOOTABLE)
                && it.overlaps(at, body.radius)
                && (it.z..=it.top() + body.height).contains(&(z + body.height))
                && other != id
                && owner.is_none_or(|owner| owner != other && !spares(scene, owner, other))
            {
                let (blood, kind) = (
                    scene.rules.types.blood.filter(|_| !it.is(Flags::BLOODLESS)),
                    scene.type_of(id),
                );
                let (times, sound) = (i32::from(kind.damage.times), kind.patched.rip_sound);
                let amount = (2 + self.scene.random.below(4) as i32) * times;
                self.scene.spawn_effect(blood, at, z);
                self.scene.start_any_sound(id, sound);
                self.damage(other, Damage { amount, from: Some(at), source: owner });
            }
        }
    }

    /// A ghost passes through everything, and ends on its target when its time is up.
    fn fly_as_ghost(&mut self, id: ActorId, to: Point, z: Fixed) {
        let actor = &mut self.scene.actors[id];
        (actor.z, actor.ai.count) = (z, actor.ai.count.saturating_sub(1));
        let Some(target) = actor.target.filter(|_| actor.ai.count == 0) else {
            return self.scene.set_position(id, to);
        };
        let Actor { at, z, opening, .. } = self.scene.actors[target];
        self.scene.set_position(id, at);
        (self.scene.actors[id].z, self.scene.actors[id].opening) = (z, opening);
        self.explode_missile(id);
    }

    /// Does an actor's damage to what it has flown into. Monsters' missiles spare their species.
    pub(super) fn hit(&mut self, id: ActorId, victim: ActorId) {
        let (scene, actor) = (&*self.scene, &self.scene.actors[id]);
        let (from, is_missile) = (Some(actor.at), actor.is(Flags::MISSILE));
        let is_missile = is_missile || actor.is(Flags::BOUNCES);
        let source = if is_missile { actor.owner } else { Some(id) };
        if !(is_missile && source.is_some_and(|it| spares(scene, it, victim))) {
            let dice = scene.type_of(id).damage;
            let amount = self.scene.random.roll(dice);
            self.damage(victim, Damage { amount, from, source });
        }
    }

    fn explode_missile(&mut self, id: ActorId) {
        let actor = &mut self.scene.actors[id];
        (actor.velocity, actor.rise) = (Point::ZERO, Fixed::ZERO);
        actor.body.flags -= Flags::MISSILE;
        self.scene.start_any_sound(id, self.scene.type_of(id).death_sound);
        if !self.scene.start_sequence(id, labels::DEATH) {
            self.scene.remove(id);
        }
    }

    /// Steers a homing missile.
    pub fn home_in(&mut self, id: ActorId) {
        let (speed, actors) = (self.scene.speed_of(id), &mut self.scene.actors);
        let Some(target) = actors.live_target(id) else { return };
        let (at, z, actor) = (actors[target].at, actors[target].waist(), &mut actors[id]);
        actor.turn_towards(Angle::of(at - actor.at), HOMING_TURN);
        actor.velocity = actor.angle.unit() * speed;
        actor.rise +=
            (rise_towards(actor, at, z, speed) - actor.rise).clamp(-HOMING_CLIMB, HOMING_CLIMB);
    }

    /// Hurls a monster at its target until it hits something, as a lost soul does.
    pub fn charge(&mut self, id: ActorId, speed: Fixed) {
        let actors = &mut self.scene.actors;
        let target = actors.live_target(id).map(|target| &actors[target]);
        let rise =
            target.map(|it| rise_towards(&actors[id], it.at, it.z + (it.body.height >> 2), speed));
        let actor = &mut actors[id];
        (actor.velocity, actor.rise) = (actor.angle.unit() * speed, rise.unwrap_or_default());
        actor.body.flags |= Flags::CHARGING;
    }

    pub fn end_charge(&mut self, id: ActorId, blocked: Blocked) {
        let actor = &mut self.scene.actors[id];
        (actor.velocity, actor.rise) = (Point::ZERO, Fixed::ZERO);
        actor.body.flags -= Flags::CHARGING;
        if !self.scene.start_sequence(id, labels::CHASE) && self.scene.rules.types.is_patched {
            self.scene.start_sequence(id, labels::IDLE);
        }
        if let Blocked::Actor(victim) = blocked {
            self.hit(id, victim);
        }
    }
}
