//! Attacks that land at once along a line: melee and bullets. They work gun lines on their way.

use core::ops::ControlFlow::{self, Break, Continue};

use sector0_level::{BulletMark, Face, Level};
use sector0_math::{Angle, Fixed, Point};

use super::aim::{AIM_SLACK, Shooter};
use crate::actor::{ActorId, Opening};
use crate::damage::{Damage, inflict};
use crate::definitions::basics::Power;
use crate::definitions::things::{Dice, Flags, Sound, TypeId};
use crate::monsters::{MELEE_RANGE, is_in_melee_range};
use crate::physics::trace::{Intercept, Trace};
use crate::portals::lines::{MAX_HOPS, Outlet, outlet};
use crate::scene::Scene;
use crate::specials::Triggers;

const BULLET_RANGE: Fixed = Fixed::int(2048);
const BERSERK_TIMES: Fixed = Fixed::int(10);

/// One straight stretch of a bullet's flight.
#[derive(Clone, Copy)]
struct Shot {
    from: Point,
    z: Fixed,
    angle: Angle,
    slope: Fixed,
    range: Fixed,
    /// The direction in which buttons on walls take it to have been aimed.
    facing: Angle,
}

/// Shoots through the scene of these triggers.
pub(crate) struct Hitscan<'a> {
    pub triggers: Triggers<'a>,
}

impl Hitscan<'_> {
    /// Strikes whoever is within reach. Says whether it hit.
    pub fn melee(&mut self, id: ActorId, dice: Dice, on_hit: Sound, has_brawn: bool) -> bool {
        let Triggers { scene, players, .. } = &self.triggers;
        let is_fist = players.of(&scene.actors[id]).is_some_and(|it| {
            has_brawn
                || players[it].inventory.weapon_flags(&scene.rules.types).contains(Flags::BRAWN)
        });
        let has_hit = self.strike(id, dice, if is_fist { BERSERK_TIMES } else { Fixed::ONE }, None);
        if has_hit {
            self.triggers.scene.start_any_sound(id, on_hit);
        }
        has_hit
    }

    /// The same in silence. With `berserk` strength a player does so many times the damage.
    pub fn strike(
        &mut self,
        id: ActorId,
        dice: Dice,
        berserk: Fixed,
        range: Option<Fixed>,
    ) -> bool {
        let Triggers { scene, players, .. } = &mut self.triggers;
        let range = range.or(scene.type_of(id).patched.melee_range).unwrap_or(MELEE_RANGE);
        let (mut amount, from) = (scene.random.roll(dice), scene.actors[id].at);
        let victim = if let Some(player) = players.of(&scene.actors[id]) {
            if players[player].inventory.has(Power::Berserk) {
                amount =
                    ((i64::from(amount) * i64::from(berserk.0)) >> 16).clamp(0, 1 << 24) as i32;
            }
            let stray = scene.random.spread(AIM_SLACK);
            let shooter = Shooter::new(scene, players, id);
            let angle = shooter.firing_angle() + stray;
            let slope = shooter.aim_along(angle, range).map_or(shooter.view_slope(), |it| it.slope);
            self.line_attack(id, angle, slope, range, amount)
        } else {
            let actors = &scene.actors;
            let target = (actors.live_target(id)).filter(|&target| {
                is_in_melee_range(&scene.level, &actors[id], &actors[target], range)
            });
            let damage = Damage { amount, from: Some(from), source: Some(id) };
            target.inspect(|&target| inflict(scene, players, target, damage))
        };
        victim.is_some()
    }

    /// Fires bullets that stray by up to `spread`, across and up.
    pub fn fire_bullets(
        &mut self,
        id: ActorId,
        count: u8,
        dice: Dice,
        spread: [Angle; 2],
        is_steady: bool,
    ) {
        let shooter = Shooter::new(self.triggers.scene, self.triggers.players, id);
        let is_accurate = shooter.player.is_some_and(|player| {
            let flags = player.inventory.weapon_flags(&self.triggers.scene.rules.types);
            (is_steady || flags.contains(Flags::STEADY)) && !player.psprites.is_refiring
        });
        let [across, up] = if is_accurate { [Angle::ZERO; 2] } else { spread };
        let (middle, slope) = (shooter.firing_angle(), shooter.aim().slope);
        for _ in 0..count {
            let random = &mut self.triggers.scene.random;
            let (angle, slope) = (middle + random.spread(across), slope + random.spread(up).sin());
            let amount = random.roll(dice);
            self.line_attack(id, angle, slope, BULLET_RANGE, amount);
        }
    }

    /// Sends one bullet or punch, and says whom it hit.
    fn line_attack(
        &mut self,
        id: ActorId,
        angle: Angle,
        slope: Fixed,
        range: Fixed,
        amount: i32,
    ) -> Option<ActorId> {
        let actor = &self.triggers.scene.actors[id];
        let mut shot =
            Shot { from: actor.at, z: actor.shoot_z(), angle, slope, range, facing: actor.angle };
        for _ in 0..=MAX_HOPS {
            match self.trace_shot(id, shot, amount, range == BULLET_RANGE) {
                Break(victim) => return victim,
                Continue(beyond) => shot = beyond,
            }
        }
        None
    }

    /// Takes a shot to its victim, to a wall or to the far side of a portal.
    fn trace_shot(
        &mut self,
        id: ActorId,
        Shot { from, z, angle, slope, range, facing }: Shot,
        amount: i32,
        leaves_mark: bool,
    ) -> ControlFlow<Option<ActorId>, Shot> {
        let (level, actors, unit) =
            (&self.triggers.scene.level, &self.triggers.scene.actors, angle.unit());
        let (trace, climb) = (Trace { from, step: unit * range }, slope * range);
        let z_at = |fraction: Fixed| z + climb * fraction;
        let passes =
            |it| trace.gap_at(level, it).is_some_and(|gap| gap.contains(z_at(it.fraction)));
        let wall = trace.first_line(level, &|it| !passes(it));
        let reach = wall.map_or(Fixed::ONE, |wall| wall.fraction);

        let is_hit = |other: ActorId, fraction: Fixed| {
            let (it, near) = (&actors[other], z_at(fraction * reach));
            // It may come down on the top, or up under the feet, before it leaves the square.
            let far = near + slope * it.body.radius * 2;
            near.min(far) <= it.top() && near.max(far) >= it.z && !actors.are_one(id, other)
        };
        let victim = Trace::between(from, trace.at(reach)).first_shootable(level, actors, &is_hit);
        let fraction = victim.map_or(reach, |(fraction, _)| fraction * reach);
        let (end, end_z) = (trace.at(fraction) - unit * Fixed::int(4), z_at(fraction));

        let mut last = None;
        while let Some(passed) =
            Trace::between(from, end).next_special(&self.triggers.scene.level, last)
        {
            last = Some(passed.linedef);
            self.triggers.shoot_line(id, (from, facing), passed.linedef);
        }
        let scene = &mut *self.triggers.scene;
        let (puff, blood) = (scene.rules.types.puff, scene.rules.types.blood);
        if let Some((_, victim)) = victim {
            let effect = if scene.actors[victim].is(Flags::BLOODLESS) { puff } else { blood };
            spawn_puff(scene, effect, end, end_z);
            inflict(
                scene,
                self.triggers.players,
                victim,
                Damage { amount, from: Some(from), source: Some(id) },
            );
        } else if let Some(wall) = wall {
            if let Some(Outlet { passage, at }) = outlet(&scene.level, trace, wall, end_z) {
                let (angle, z) = (angle + passage.turn, end_z + passage.lift);
                let range = range - range * fraction;
                return Continue(Shot { from: at, z, angle, slope, range, facing: angle });
            }
            if !wall.is_sky_at(&scene.level, end_z) {
                spawn_puff(scene, puff, end, end_z);
                if leaves_mark && scene.rules.has_marks {
                    leave_bullet_mark(&mut scene.level, wall, trace.at(fraction), end_z);
                }
            }
            self.triggers.shoot_line(id, (from, facing), wall.linedef);
        }
        Break(victim.map(|(_, victim)| victim))
    }
}

/// Marks a wall, unless the bullet has met the floor or ceiling before it.
fn leave_bullet_mark(
    level: &mut Level,
    Intercept { linedef, face, .. }: Intercept,
    at: Point,
    z: Fixed,
) {
    let sector = level.sector_beside(linedef, face);
    if sector.is_some_and(|sector| Opening::of(&level.state.sectors[sector]).contains(z)) {
        let line = &level.linedefs[linedef].line;
        let along = line.distance_along(at) - level.state.linedefs[linedef].slid;
        let along = if face == Face::Front { along } else { line.length - along };
        level.add_mark(BulletMark {
            linedef,
            face,
            along,
            mount: level.mount_at(linedef, face, z),
        });
    }
}

/// Or blood.
fn spawn_puff(scene: &mut Scene, kind: Option<TypeId>, at: Point, z: Fixed) {
    let z = z + scene.random.around_zero(Fixed::int(4));
    if let Some(id) = scene.spawn_effect(kind, at, z) {
        let actor = &mut scene.actors[id];
        actor.rise = if actor.is(Flags::FLOATING) { Fixed::ONE } else { Fixed::int(2) };
    }
}
