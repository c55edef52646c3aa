//! Ice, mud, wind, currents and point pushers, and floors that kill monsters.
//!
//! A line gives the strength, but it counts only while its sector's type has the bit for it, and so
//! a map can switch one off by changing that type.

use alloc::vec::Vec;

use sector0_level::{Level, Quirks, SectorId};
use sector0_math::{Angle, Bounds, Fixed, Point, sort};
use sector0_memory::{NoMemory, push};

use super::planes::touches_sector;
use super::transfers::keep_last;
use crate::actor::{Actor, ActorId, Opening};
use crate::damage::{Damage, FATAL, inflict};
use crate::definitions::actions::{Actions, SectorType, Transfer};
use crate::definitions::{basics::POINT_PUSHERS, things::Flags};
use crate::physics::{EYE_HEIGHT, FRICTION, Friction, rough_length, trace::can_see_point};
use crate::player::Players;
use crate::scene::Scene;

/// Wind thrusts by its line's length over 128.
const WIND_SHIFT: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Push {
    Wind(Point),
    Current(Point),
    /// It reaches twice as far as its strength. Its thing is None until it is found.
    Point {
        strength: i32,
        thing: Option<(Point, bool)>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forces {
    /// Sorted by sector.
    frictions: Vec<(SectorId, Friction)>,
    pushers: Vec<(SectorId, Push)>,
    may_kill_monsters: bool,
}

fn type_of(scene: &Scene, sector: SectorId) -> SectorType {
    scene.rules.actions.sector(scene.level.state.sectors[sector].special).unwrap_or_default()
}

/// The height of the surface of a sector's deep water.
fn water_in(level: &Level, sector: SectorId) -> Option<Fixed> {
    let fake = level.state.transfers.fake_heights_of(sector)?;
    Some(level.state.sectors[fake.control].floor.height)
}

impl Forces {
    /// `step` is from the start of the line to its end.
    #[cold]
    pub(super) fn add(
        &mut self,
        sector: SectorId,
        kind: Transfer,
        step: Point,
    ) -> Result<(), NoMemory> {
        let thrust = Point { x: step.x >> WIND_SHIFT, y: step.y >> WIND_SHIFT };
        let pusher = match kind {
            Transfer::Wind => Push::Wind(thrust),
            Transfer::Current => Push::Current(thrust),
            Transfer::PointPush => Push::Point { strength: rough_length(step), thing: None },
            _ => return push(&mut self.frictions, (sector, Friction::of_line(rough_length(step)))),
        };
        push(&mut self.pushers, (sector, pusher))
    }

    /// To be called once every line has been added.
    #[cold]
    pub(super) fn finish(&mut self, level: &Level, actions: &Actions) -> Result<(), NoMemory> {
        let mut sources = Vec::new();
        for (index, thing) in
            (0..).zip(&level.things).filter(|it| POINT_PUSHERS.contains(&it.1.kind))
        {
            push(&mut sources, (level.sector_at(thing.at).0, index))?;
        }
        sort::ascending::<(u32, u32)>(&mut sources);
        for (sector, pusher) in &mut self.pushers {
            let last = sources[..sources.partition_point(|it| it.0 <= sector.0)].last();
            if let (Push::Point { thing, .. }, Some(&(_, index))) =
                (pusher, last.filter(|it| it.0 == sector.0))
            {
                let source = level.things[index as usize];
                *thing = Some((source.at, source.kind == POINT_PUSHERS[0]));
            }
        }
        let mut kinds = level.state.sectors.iter().filter_map(|it| actions.sector(it.special));
        self.may_kill_monsters = kinds.any(|it| it.kills_monsters);
        keep_last(&mut self.frictions)
    }

    /// That of the floor under an actor. Where it stands on two, mud counts before ice.
    #[inline]
    pub fn friction_under(&self, scene: &Scene, actor: &Actor) -> Friction {
        if self.frictions.is_empty() { Friction::USUAL } else { self.find_friction(scene, actor) }
    }

    #[inline(never)]
    fn find_friction(&self, scene: &Scene, actor: &Actor) -> Friction {
        let (level, mut least) = (&scene.level, None::<Friction>);
        let is_free = actor.player.is_none() && level.quirks.contains(Quirks::PLAYER_FORCES);
        if is_free || actor.is(Flags::FLOATING | Flags::NOCLIP) {
            return Friction::USUAL;
        }
        super::planes::sectors_under(level, actor, &mut |sector| {
            let Ok(place) = self.frictions.binary_search_by_key(&sector, |it| it.0) else { return };
            let (floor, friction) =
                (level.state.sectors[sector].floor.height, self.frictions[place].1);
            if actor.z <= floor.max(water_in(level, sector).unwrap_or(floor))
                && type_of(scene, sector).has_friction
                && friction.kept != FRICTION
                && least.is_none_or(|least| friction.kept < least.kept)
            {
                least = Some(friction);
            }
        });
        least.unwrap_or(Friction::USUAL)
    }

    #[inline]
    pub(super) fn tick(&self, scene: &mut Scene, players: &mut Players) {
        self.pushers.iter().for_each(|&(sector, pusher)| pusher.tick(scene, sector));
        if self.may_kill_monsters {
            kill_monsters(scene, players);
        }
    }
}

impl Push {
    #[inline(never)]
    fn tick(self, scene: &mut Scene, sector: SectorId) {
        let area = match self {
            _ if !type_of(scene, sector).has_pushers => return,
            Self::Point { thing: None, .. } => return,
            Self::Point { thing: Some((at, _)), strength } => {
                let reach = Fixed::int(2 * strength.min(8192));
                let corner = |by: Fixed| Point {
                    x: Fixed(at.x.0.saturating_add(by.0)),
                    y: Fixed(at.y.0.saturating_add(by.0)),
                };
                Bounds { min: corner(-reach), max: corner(reach) }
            }
            _ => scene.sector_lines.bounds_of(sector),
        };
        let mut near = scene.actors.cursor(&scene.level, area);
        while let Some(id) = near.next(&scene.actors) {
            if let Some(thrust) = self.thrust_on(scene, &scene.actors[id], sector) {
                scene.actors[id].push(thrust);
            }
        }
    }

    fn thrust_on(self, scene: &Scene, actor: &Actor, sector: SectorId) -> Option<Point> {
        let (level, is_player) = (&scene.level, actor.player.is_some());
        let floor = level.state.sectors[sector].floor.height;
        let surface = water_in(level, sector);
        let is_above = actor.z > surface.unwrap_or(floor);
        match self {
            _ if actor.is(Flags::NOCLIP) => None,
            Self::Point { strength, thing } => {
                let ((at, pushes), is_old) = (thing?, level.quirks.contains(Quirks::PLAYER_FORCES));
                let away = actor.at - at;
                let fading = strength - rough_length(away) / 2;
                let feels = is_player || !is_old && actor.is(Flags::SHOOTABLE);
                let heights = Opening { floor, ceiling: floor + Fixed::int(8) };
                (feels && fading > 0 && can_see_point(level, actor, at, sector, heights)).then(
                    || {
                        // MBF's falls with the square of the distance, and Boom's in a straight line.
                        let square = (away.dot(away) >> 32) + 1;
                        let speed = if is_old {
                            fading << 8
                        } else {
                            ((i64::from(strength) << 23) / square).min(1 << 24) as i32
                        };
                        Angle::of(away).unit() * Fixed(if pushes { speed } else { -speed })
                    },
                )
            }
            _ if !is_player || !touches_sector(scene, actor, sector) => None,
            Self::Wind(full) if is_above => Some(full),
            Self::Wind(_) if surface.is_some_and(|it| actor.z + EYE_HEIGHT < it) => None,
            Self::Wind(full) => Some(full * Fixed::ratio(1, 2)),
            Self::Current(full) => (!is_above).then_some(full),
        }
    }
}

#[inline(never)]
fn kill_monsters(scene: &mut Scene, players: &mut Players) {
    for sector in scene.level.state.sectors.ids() {
        let special = scene.level.state.sectors[sector].special;
        if special == 0 || !type_of(scene, sector).kills_monsters {
            continue;
        }
        let is_doomed = |scene: &Scene, id: ActorId| {
            let it = &scene.actors[id];
            it.is(Flags::SHOOTABLE)
                && it.health > 0
                && !it.is(Flags::FLOATING)
                && it.player.is_none()
                && it.z <= it.opening.floor
        };
        let mut next = scene.actors.in_sector(sector).next();
        while let Some(id) = next {
            next = scene.actors.next_in_sector(id);
            if is_doomed(scene, id) {
                inflict(scene, players, id, Damage::environmental(FATAL));
            }
        }
    }
}
