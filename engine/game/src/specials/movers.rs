//! The one thinker behind doors, lifts, floors, ceilings, crushers and stairs.
//!
//! ```text
//!   delay --> out --> wait --> back --> done
//!              ^                 |
//!              +------ wait <----+  (if it is endless)
//! ```
//!
//! A mover is one number that travels between two ends: the height of a floor or a ceiling, or how
//! far a door has slid. An end that lies behind the way it travels is reached at once, which maps
//! use to make floors jump.

use alloc::vec::Vec;
use core::mem::replace;

use sector0_level::{Id, MaterialId, Quirks};
use sector0_math::Fixed;
use sector0_memory::CheckedReserve;
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use super::lights::light_by_door;
use super::lookups::Lookups;
use super::planes::{MoveResult, MovingPart, move_plane, set_flat_and_type};
use crate::definitions::actions::{Actions, EffectId, Motion, Spread, Surface, WhenBlocked};
use crate::player::Players;
use crate::scene::Scene;

/// The tics from one sound of a moving floor to the next.
const HUM_TICS: u32 = 8;

/// Where a mover goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    /// On the way out.
    pub rises: bool,
    /// Where it goes first: for a door that opens, the open height.
    pub out: Fixed,
    /// Where it returns to, if it does.
    pub back: Option<Fixed>,
    /// The plane's flat and the sector's special once it is out.
    pub becomes: Option<(MaterialId, u16)>,
}

/// How far along its route a mover is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Phase {
    /// Whether it is on its way back, or waiting to start that.
    pub is_returning: bool,
    pub has_started: bool,
    pub wait_tics: u16,
    /// A line has halted it, until another starts it again.
    is_stopped: bool,
    /// It is crushing something, at an eighth of its speed.
    is_slowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub part: MovingPart,
    /// Its [`Motion`], which has its speed, waits and sounds.
    pub effect: EffectId,
    pub route: Route,
    pub phase: Phase,
}

/// Sorted by part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Movers(pub Vec<Mover>);

impl Movers {
    fn place_of(&self, part: MovingPart) -> Result<usize, usize> {
        self.0.binary_search_by_key(&part, |mover| mover.part)
    }

    pub(super) fn get_mut(&mut self, part: MovingPart) -> Option<&mut Mover> {
        self.place_of(part).ok().map(|place| &mut self.0[place])
    }

    /// Whether a part cannot be given a mover. In Doom, a sector has only one at a time.
    pub(super) fn is_busy(&self, part: MovingPart, quirks: Quirks) -> bool {
        let moves = |part| self.place_of(part).is_ok();
        match part {
            MovingPart::Plane(sector, _) if !quirks.contains(Quirks::SEPARATE_PLANES) => {
                moves(MovingPart::Plane(sector, Surface::Floor))
                    || moves(MovingPart::Plane(sector, Surface::Ceiling))
            }
            _ => moves(part),
        }
    }

    /// Says whether the part had no mover.
    pub(super) fn start(
        &mut self,
        part: MovingPart,
        effect: EffectId,
        motion: &Motion,
        route: Route,
    ) -> bool {
        let Err(place) = self.place_of(part) else { return false };
        let phase = Phase { wait_tics: motion.delay, ..Phase::default() };
        let mover = Mover { part, effect, route, phase };
        self.0.checked_reserve(1).map(|()| self.0.insert(place, mover)).is_ok()
    }

    /// Stops or restarts an endless mover, and says whether that changed anything.
    pub(super) fn set_stopped(
        &mut self,
        actions: &Actions,
        part: MovingPart,
        stopped: bool,
    ) -> bool {
        self.get_mut(part).is_some_and(|mover| {
            actions
                .motion(mover.effect)
                .is_some_and(|motion| motion.is_endless && !(stopped && motion.pauses))
                && replace(&mut mover.phase.is_stopped, stopped) != stopped
        })
    }

    /// Runs each for a tic, and drops those that finish. `age` is the tics that have been run.
    pub(super) fn tick(
        &mut self,
        scene: &mut Scene,
        players: &mut Players,
        lookups: &Lookups,
        age: u32,
    ) {
        self.0
            .retain_mut(|mover| mover.phase.is_stopped || mover.tick(scene, players, lookups, age));
    }

    /// Whether they are in order, and all that they refer to exists.
    pub(super) fn are_valid(&self, scene: &Scene) -> bool {
        let level = &scene.level;
        let is_valid = |&Mover { part, effect, route, .. }: &Mover| {
            scene.rules.actions.motion(effect).is_some()
                && route.becomes.is_none_or(|(flat, _)| flat.index() < level.materials.len())
                && match part {
                    MovingPart::Plane(sector, _) => sector.index() < level.state.sectors.len(),
                    MovingPart::SlidingDoor(id) => {
                        level.linedefs.get(id.index()).is_some_and(|it| {
                            let mut ends = route.back.into_iter().chain([route.out]);
                            ends.all(|end| (Fixed::ZERO..=it.line.length).contains(&end))
                        })
                    }
                }
        };
        self.0.is_sorted_by(|a, b| a.part < b.part) && self.0.iter().all(is_valid)
    }
}

/// What is heard as a part sets out, or starts back.
pub(super) fn start_sound(motion: &Motion, part: MovingPart, is_returning: bool) -> Option<Name> {
    let sliding = motion.slide_sound.filter(|_| matches!(part, MovingPart::SlidingDoor(_)));
    sliding.or(motion.start_sounds[usize::from(is_returning)])
}

impl Mover {
    /// Turns round, after a wait.
    pub(super) fn reverse(&mut self, wait_tics: u16) {
        let Phase { is_returning, is_stopped, .. } = self.phase;
        self.phase =
            Phase { is_returning: !is_returning, wait_tics, is_stopped, ..Phase::default() };
    }

    /// Says whether it has more to do.
    fn tick(
        &mut self,
        scene: &mut Scene,
        players: &mut Players,
        lookups: &Lookups,
        age: u32,
    ) -> bool {
        if self.phase.wait_tics > 0 {
            self.phase.wait_tics -= 1;
            return true;
        }
        let Some(mut motion) = scene.rules.actions.motion(self.effect) else { return false };
        if matches!(self.part, MovingPart::Plane(_, surface) if surface != motion.surface) {
            // An elevator's floor makes the sounds for both.
            (motion.start_sounds, motion.hum, motion.end_sound) = Default::default();
        }
        let motion = &motion;
        let (origin, is_returning) = (Some(self.part.sound_origin(scene)), self.phase.is_returning);
        if !replace(&mut self.phase.has_started, true) {
            scene.events.sound(start_sound(motion, self.part, is_returning), origin);
        } else if age.is_multiple_of(HUM_TICS) {
            scene.events.sound(motion.hum, origin);
        }
        let has_arrived = self.step(scene, players, motion);
        if let MovingPart::Plane(door, Surface::Ceiling) = self.part {
            for tag in lookups.door_lights.find(door.0).filter(|_| self.route.rises) {
                light_by_door(scene, lookups, tag as u32, door, self.route.out, has_arrived);
            }
        }
        if !has_arrived {
            return true;
        }
        scene.events.sound(motion.end_sound, origin);
        if let (MovingPart::Plane(sector, surface), Some(becomes)) = (self.part, self.route.becomes)
        {
            set_flat_and_type(&mut scene.level.state.sectors[sector], surface, becomes);
        }
        self.reverse(motion.wait);
        self.phase.is_stopped = motion.pauses;
        self.route.back.is_some() && (motion.is_endless || !is_returning)
    }

    /// Moves towards the end that it is bound for, and says whether it has arrived.
    fn step(&mut self, scene: &mut Scene, players: &mut Players, motion: &Motion) -> bool {
        let (Route { rises, out, back, .. }, phase) = (self.route, self.phase);
        let mut end = back.filter(|_| phase.is_returning).unwrap_or(out);
        if let MovingPart::Plane(sector, surface) = self.part
            && scene.level.quirks.contains(Quirks::BOUNDED_PLANES)
            && motion.spread != Spread::Ceiling
        {
            let sector = &scene.level.state.sectors[sector];
            match (surface, rises != phase.is_returning) {
                (Surface::Floor, true) => end = end.min(sector.ceiling.height),
                (Surface::Ceiling, false) => end = end.max(sector.floor.height),
                _ => {}
            }
        }
        let speed = if phase.is_slowed { motion.speed >> 3 } else { motion.speed };
        let before = *self.part.position(&mut scene.level.state);
        let next = match rises != phase.is_returning {
            true => Fixed(before.0.saturating_add(speed.0)).min(end),
            false => Fixed(before.0.saturating_sub(speed.0)).max(end),
        };
        let crushes = matches!(motion.when_blocked, WhenBlocked::Crushes | WhenBlocked::Grinds);
        match move_plane(scene, players, self.part, next, crushes) {
            MoveResult::Moved => {}
            MoveResult::Crushing => {
                self.phase.is_slowed |= motion.when_blocked == WhenBlocked::Grinds
            }
            MoveResult::Blocked => {
                if motion.when_blocked == WhenBlocked::Yields && back.is_some() {
                    self.reverse(0);
                }
                return false;
            }
        }
        let is_exact = before.0.abs_diff(end.0) == speed.0.unsigned_abs();
        next == end && !(is_exact && scene.level.quirks.contains(Quirks::LATE_ARRIVALS))
    }
}
