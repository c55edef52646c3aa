//! Boom's scrollers: walls and flats that slide, and conveyors that carry things.
//!
//! A line gives a rate, and each wall or sector with its tag gets a [`Scroller`] of its own. Several
//! may work on one target, and add up.

use alloc::vec::Vec;

use sector0_level::{Id, Level, LevelState, LinedefId, SectorId, SidedefId};
use sector0_math::{Fixed, Point};
use sector0_memory::{NoMemory, push};
use serde::{Deserialize, Serialize};

use super::lookups::Lookups;
use super::planes::touches_sector;
use super::transfers::sector_transfers;
use crate::definitions::actions::{self, Drive, Scrolled, Surface};
use crate::definitions::things::Flags;
use crate::physics::FRICTION;
use crate::scene::Scene;

/// A line scrolls by its length over 32.
const RATE_SHIFT: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Wall(SidedefId),
    Flat(SectorId, Surface),
    Things(SectorId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Scroller {
    target: Target,
    /// For each tic, or for each unit of the control sector's height.
    rate: Point,
    drive: Drive,
    control: SectorId,
    first_height: Fixed,
    last_height: Fixed,
}

/// What a save holds of a scroller.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedScroller {
    index: u32,
    last_height: Fixed,
    offset: Point,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scrollers(Vec<Scroller>);

impl Target {
    fn offset(self, level: &LevelState) -> Point {
        match self {
            Self::Wall(side) => level.sidedefs[side].offset,
            Self::Flat(id, surface) => {
                level.transfers.sectors[id.index()].planes[surface as usize].scroll
            }
            Self::Things(_) => Point::ZERO,
        }
    }

    fn set_offset(self, level: &mut LevelState, to: Point) {
        match self {
            Self::Wall(side) => level.sidedefs[side].offset = to,
            Self::Flat(id, surface) => {
                level.transfers.sectors[id.index()].planes[surface as usize].scroll = to;
            }
            Self::Things(_) => {}
        }
    }
}

fn control_height(level: &LevelState, control: SectorId) -> Fixed {
    level.sectors[control].floor.height + level.sectors[control].ceiling.height
}

impl Scrollers {
    /// Adds those of a line.
    #[cold]
    pub(super) fn add(
        &mut self,
        level: &mut Level,
        lookups: &Lookups,
        id: LinedefId,
        actions::Scroller { moves, drive }: actions::Scroller,
    ) -> Result<(), NoMemory> {
        let (linedef, tag) = (level.linedefs[id].clone(), level.linedefs[id].tag.into());
        let (control, step) = (level.sidedefs[linedef.front].sector, linedef.line.step());
        let (height, offset) =
            (control_height(&level.state, control), level.state.sidedefs[linedef.front].offset);
        let add: &mut dyn FnMut(Target, Point) -> _ = &mut |target, rate| {
            let (first_height, last_height) = (height, height);
            push(&mut self.0, Scroller { target, rate, drive, control, first_height, last_height })
        };
        let rate = Point { x: step.x >> RATE_SHIFT, y: step.y >> RATE_SHIFT };
        match moves {
            Scrolled::OwnWall => add(Target::Wall(linedef.front), Point { x: -offset.x, ..offset }),
            Scrolled::Walls | Scrolled::WallsByOffsets => {
                for wall in lookups.lines_by_tag.find(tag).filter(|&it| it != id.index()) {
                    let wall = &level.linedefs[LinedefId::new(wall)];
                    let along = wall.line.angle.unit();
                    let rate = match moves {
                        Scrolled::Walls => Point {
                            x: -(rate.x * along.x + rate.y * along.y),
                            y: rate.y * along.x - rate.x * along.y,
                        },
                        _ => Point { x: -offset.x >> 3, y: offset.y >> 3 },
                    };
                    add(Target::Wall(wall.front), rate)?;
                }
                Ok(())
            }
            _ => lookups.sectors_by_tag.find(tag).map(SectorId::new).try_for_each(|sector| {
                if moves != Scrolled::Things {
                    let is_ceiling = moves == Scrolled::Ceilings;
                    let surface = if is_ceiling { Surface::Ceiling } else { Surface::Floor };
                    sector_transfers(&mut level.state, sector)?;
                    add(Target::Flat(sector, surface), rate)?;
                }
                if matches!(moves, Scrolled::Things | Scrolled::FloorsAndThings) {
                    // Friction takes back just this much of the floor's speed.
                    add(Target::Things(sector), rate * (Fixed::ONE - FRICTION))?;
                }
                Ok(())
            }),
        }
    }

    #[inline]
    pub(super) fn tick(&mut self, scene: &mut Scene) {
        self.0.iter_mut().for_each(|it| it.tick(scene));
    }

    pub fn save(&self, level: &LevelState, tell: &mut dyn FnMut(SavedScroller)) {
        for (index, &Scroller { target, last_height, .. }) in (0..).zip(&self.0) {
            tell(SavedScroller { index, last_height, offset: target.offset(level) });
        }
    }

    /// None if the level has no such scroller.
    pub fn restore(&mut self, level: &mut LevelState, saved: SavedScroller) -> Option<()> {
        let scroller = self.0.get_mut(saved.index as usize)?;
        scroller.last_height = saved.last_height;
        scroller.target.set_offset(level, saved.offset);
        Some(())
    }
}

impl Scroller {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene) {
        let level = &mut scene.level.state;
        let height = control_height(level, self.control);
        let step = match self.drive {
            Drive::Constant => self.rate,
            Drive::Displacement => self.rate * (height - self.last_height),
            Drive::Acceleration => self.rate * (height - self.first_height),
        };
        self.last_height = height;
        match self.target {
            _ if step == Point::ZERO => {}
            Target::Things(sector) => carry(scene, sector, step),
            target => target.set_offset(level, target.offset(level) + step),
        }
    }
}

/// Thrusts whatever stands on a sector's floor, or is under its water.
fn carry(scene: &mut Scene, sector: SectorId, thrust: Point) {
    let state = &scene.level.state;
    let floor = state.sectors[sector].floor.height;
    let water = (state.transfers.fake_heights_of(sector))
        .map_or(floor, |it| state.sectors[it.control].floor.height);
    let mut near = scene.actors.cursor(&scene.level, scene.sector_lines.bounds_of(sector));
    while let Some(id) = near.next(&scene.actors) {
        let actor = &scene.actors[id];
        let stands =
            actor.z <= floor && !actor.is(Flags::FLOATING | Flags::HANGING | Flags::MISSILE);
        if (stands || water > floor && actor.z < water)
            && !actor.is(Flags::NOCLIP | Flags::NO_SECTOR)
            && touches_sector(scene, actor, sector)
        {
            scene.actors[id].push(thrust);
        }
    }
}
