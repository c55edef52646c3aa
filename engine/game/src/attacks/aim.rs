//! Autoaim: the direction and slope of a shot.

use sector0_level::Level;
use sector0_math::{Angle, Fixed};

use crate::actor::{Actor, ActorId, Actors, Opening};
use crate::command::Buttons;
use crate::definitions::things::Flags;
use crate::physics::trace::{Trace, can_see};
use crate::physics::{AIM_RANGE, MAX_AIM_SLOPE};
use crate::player::{Player, Players};
use crate::portals::lines::{Image, image_ahead, image_of};
use crate::scene::Scene;

/// If nothing is dead ahead, autoaim tries this far to each side.
pub(super) const AIM_SLACK: Angle = Angle(1 << 26);

/// A direction in space.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub angle: Angle,
    /// The rise for each unit across the map.
    pub slope: Fixed,
    /// Who is there.
    pub victim: Option<ActorId>,
}

/// An actor that takes aim.
pub(crate) struct Shooter<'a> {
    level: &'a Level,
    actors: &'a Actors,
    id: ActorId,
    actor: &'a Actor,
    pub(super) player: Option<&'a Player>,
}

impl<'a> Shooter<'a> {
    pub fn new(scene: &'a Scene, players: &'a Players, id: ActorId) -> Self {
        let (level, actors, actor) = (&scene.level, &scene.actors, &scene.actors[id]);
        Self { level, actors, id, actor, player: players.of(actor).map(|it| &players[it]) }
    }

    /// The slope along which it looks.
    pub fn view_slope(&self) -> Fixed {
        self.player.map_or(Fixed::ZERO, |player| Fixed::ratio(player.pitch(), 160))
    }

    /// The way that its weapon points. A player in crawler mode cannot turn to aim, so the weapon
    /// finds the nearest monster that is more ahead than to the side.
    pub(super) fn firing_angle(&self) -> Angle {
        let actor = self.actor;
        if !self.player.is_some_and(|it| it.last_command.buttons.contains(Buttons::STRIDE)) {
            return actor.angle;
        }
        let bearing = |at| Angle::of(at - actor.at);
        let monsters = self.actors.table.iter().filter(|it| {
            it.body.flags.contains(Flags::MONSTER | Flags::SHOOTABLE)
                && (bearing(it.at) - actor.angle).signed().unsigned_abs() <= Angle::degrees(46).0
                && can_see(self.level, actor, it)
        });
        monsters
            .map(|it| it.at)
            .min_by_key(|&at| actor.distance_to(at))
            .map_or(actor.angle, bearing)
    }

    /// The slope to the middle of what shows of the nearest victim in a direction.
    pub(super) fn aim_along(&self, angle: Angle, range: Fixed) -> Option<Aim> {
        let (from, z) = (self.actor.at, self.actor.shoot_z());
        let trace = Trace { from, step: angle.unit() * range };
        let slope_to = |victim: ActorId, fraction: Fixed| {
            let distance = (range * fraction).max(Fixed::ONE);
            let [floor, ceiling] = [-MAX_AIM_SLOPE, MAX_AIM_SLOPE]
                .map(|most| z + (self.view_slope() + most) * distance);
            let heights = self.actors[victim].heights().intersect(Opening { floor, ceiling });
            let seen = Trace::between(from, trace.at(fraction))
                .visible_part(self.level, z, heights)
                .ok()?;
            (seen.floor < seen.ceiling).then(|| seen.middle_above(z) / distance)
        };
        let is_exposed = |victim, fraction| {
            let is_friend = self.actor.is_friendly() && self.actors[victim].is(Flags::FRIEND);
            !self.actors.are_one(self.id, victim)
                && !is_friend
                && slope_to(victim, fraction).is_some()
        };
        let (fraction, victim) = trace.first_shootable(self.level, self.actors, &is_exposed)?;
        Some(Aim { angle, slope: slope_to(victim, fraction)?, victim: Some(victim) })
    }

    /// Where it would shoot: a monster at its target's height, and a player at whatever is ahead
    /// or nearly so, or else where the view points.
    pub(super) fn aim(&self) -> Aim {
        let (level, actor) = (self.level, self.actor);
        let plain = Aim { angle: self.firing_angle(), slope: self.view_slope(), victim: None };
        let slope_to = |Image { at, seen }| {
            seen.middle_above(actor.shoot_z()) / actor.distance_to(at).max(Fixed::ONE)
        };
        let at_image = |image| Aim { angle: actor.angle, slope: slope_to(image), victim: None };
        let found = match actor.target.filter(|_| self.player.is_none()) {
            None => [Angle::ZERO, AIM_SLACK, -AIM_SLACK]
                .into_iter()
                .find_map(|turn| self.aim_along(plain.angle + turn, AIM_RANGE))
                .or_else(|| {
                    let aim = at_image(image_ahead(level, self.actors, self.id)?);
                    ((aim.slope - plain.slope).abs() <= MAX_AIM_SLOPE).then_some(aim)
                }),
            Some(target) if let Some(image) = image_of(level, actor, &self.actors[target]) => {
                Some(at_image(image))
            }
            Some(target) => {
                let (at, whole) = (self.actors[target].at, self.actors[target].heights());
                let seen = Trace::between(actor.at, at).visible_part(level, actor.shoot_z(), whole);
                let slope = slope_to(Image { at, seen: seen.unwrap_or(whole) });
                Some(Aim { slope, victim: Some(target), ..plain })
            }
        };
        found.map_or(plain, |aim| Aim {
            slope: aim.slope.clamp(Fixed::int(-8), Fixed::int(8)),
            ..aim
        })
    }
}
