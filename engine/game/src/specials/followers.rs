//! The parts of a level that follow tags' values: doors, floors, ceilings, lights, portals and
//! decals.
//!
//! A follower has no state of its own: in each tic it takes one step from where it is to where the
//! values say it should be. So it turns round at once, and a save needs only the values.

use alloc::vec::Vec;

use sector0_level::{Condition, Goal, Id, Role, SectorId, Wire};
use sector0_math::Fixed;
use sector0_memory::{CheckedReserve, NoMemory, push};

use super::doors::slides;
use super::movers::{Movers, start_sound};
use super::planes::{MoveResult, MovingPart, move_plane};
use super::tags::Tags;
use crate::definitions::actions::{EffectId, Surface};
use crate::player::Players;
use crate::scene::Scene;

/// An open door hangs this far below the lowest ceiling beside it.
const LINTEL: Fixed = Fixed::int(4);

/// The number in the level that a follower changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Output {
    Position(MovingPart),
    Light(SectorId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Follower {
    output: Output,
    when: Condition,
    /// Where the map has it, and where it goes while the condition holds.
    rest: Fixed,
    goal: Fixed,
    speed: Fixed,
    /// The effect whose sounds it makes.
    sounds_like: Option<EffectId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Followers {
    /// Those with one output are together, in the order written.
    list: Vec<Follower>,
    /// The decals that have two pictures.
    indicators: Vec<usize>,
}

impl Followers {
    pub fn new(scene: &Scene) -> Result<Self, NoMemory> {
        let mut new = Self::default();
        new.list.checked_reserve_exact(scene.level.wires.len())?;
        for &Wire { sector, role } in &scene.level.wires {
            if let Role::Follows { when, goal, speed } = role {
                let follower = Follower::new(scene, sector, when, goal, speed);
                let last = new.list.iter().rposition(|it| it.output == follower.output);
                new.list.insert(last.map_or(new.list.len(), |it| it + 1), follower);
            }
        }
        for (index, _) in scene.level.decals.iter().enumerate().filter(|it| it.1.on.is_some()) {
            push(&mut new.indicators, index)?;
        }
        Ok(new)
    }

    /// Moves each by a tic, or else all the way `at_once`.
    pub fn tick(
        &self,
        scene: &mut Scene,
        players: &mut Players,
        tags: &Tags,
        movers: &Movers,
        at_once: bool,
    ) {
        let (geometry, state) = scene.level.split_mut();
        for (portal, is_open) in geometry.portals.iter().zip(&mut state.open_portals) {
            *is_open = portal.when.holds(|tag| tags.value(tag));
        }
        for &index in &self.indicators {
            let decal = &geometry.decals[index];
            let on = decal.on.filter(|_| tags.value(decal.tag) != 0);
            state.decals[index].picture = on.unwrap_or(decal.picture);
        }
        for rivals in self.list.chunk_by(|a, b| a.output == b.output) {
            follow(scene, players, tags, movers, rivals, at_once);
        }
    }
}

impl Follower {
    fn new(scene: &Scene, id: SectorId, when: Condition, goal: Goal, speed: Fixed) -> Self {
        let (level, sector) = (&scene.level, &scene.level.state.sectors[id]);
        let [floor, ceiling] = [sector.floor.height, sector.ceiling.height];
        let own = |surface| Output::Position(MovingPart::Plane(id, surface));
        let sliding = scene.sector_lines.of(id).iter().copied().find(|&it| slides(level, it));
        let (output, rest, to) = match (goal, sliding) {
            (Goal::Floor(height), _) => (own(Surface::Floor), floor, height),
            (Goal::Ceiling(height), _) => (own(Surface::Ceiling), ceiling, height),
            (Goal::Light(light), _) => {
                (Output::Light(id), Fixed::int(sector.light.into()), Fixed::int(light.into()))
            }
            (Goal::Open, Some(linedef)) => {
                let output = Output::Position(MovingPart::SlidingDoor(linedef));
                (output, Fixed::ZERO, level.linedefs[linedef].line.length)
            }
            (Goal::Open, None) => {
                // A neighbour that is shut, such as the other leaf of a gate, has no say.
                let around =
                    scene.sector_lines.neighbours(level, id).map(|it| &level.state.sectors[it]);
                let open = around.filter(|it| it.ceiling.height > it.floor.height);
                let lowest = open.map(|it| it.ceiling.height - LINTEL).min();
                (own(Surface::Ceiling), ceiling, lowest.unwrap_or(ceiling))
            }
        };
        let like = if goal == Goal::Open { "door" } else { "lift" };
        let sounds_like = scene.rules.actions.effect_names.iter().position(|name| name == like);
        Self { output, when, rest, goal: to, speed, sounds_like: sounds_like.map(Id::new) }
    }
}

/// Moves one output towards the goal of the last of its followers whose condition holds.
fn follow(
    scene: &mut Scene,
    players: &mut Players,
    tags: &Tags,
    movers: &Movers,
    rivals: &[Follower],
    at_once: bool,
) {
    let holds = |it: &&Follower| it.when.holds(|tag| tags.value(tag));
    let (&Follower { output, rest, speed, sounds_like, .. }, goal) =
        match rivals.iter().rfind(holds) {
            Some(winner) => (winner, winner.goal),
            None => (&rivals[0], rivals[0].rest),
        };
    let step = |from: Fixed, to: Fixed| match at_once {
        true => to,
        false => Fixed(to.0.clamp(from.0.saturating_sub(speed.0), from.0.saturating_add(speed.0))),
    };
    let state = &mut scene.level.state;
    let part = match output {
        Output::Position(part) => part,
        Output::Light(sector) => {
            // A light level is whole, so the least step is 1.
            let light = &mut state.sectors[sector].light;
            let now = Fixed::int((*light).into());
            let next = step(now, goal);
            *light = if next > now { -(-next).floor() } else { next.floor() } as u8;
            return;
        }
    };
    let goal = match part {
        MovingPart::SlidingDoor(_) => goal,
        MovingPart::Plane(id, Surface::Floor) => goal.min(state.sectors[id].ceiling.height),
        MovingPart::Plane(id, Surface::Ceiling) => goal.max(state.sectors[id].floor.height),
    };
    let before = *part.position(state);
    let next = step(before, goal);
    if next == before
        || movers.is_busy(part, scene.level.quirks)
        || move_plane(scene, players, part, next, false) == MoveResult::Blocked
    {
        return;
    }
    if let Some(motion) =
        sounds_like.and_then(|it| scene.rules.actions.motion(it)).filter(|_| !at_once)
    {
        let sets_off = before == rest || rivals.iter().any(|it| it.goal == before);
        let origin = Some(part.sound_origin(scene));
        scene.events.sound(start_sound(&motion, part, goal == rest).filter(|_| sets_off), origin);
        scene.events.sound(motion.end_sound.filter(|_| next == goal), origin);
    }
}
