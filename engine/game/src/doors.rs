//! The use key, and the doors that it opens.
//!
//! A rising door is a sector whose ceiling goes up, and a sliding door is a wall that moves along
//! itself. Both are one number that travels from `shut` to `open`, waits, and comes back.

use sector0_level::{Face, Line, SectorId, WallFlags, WallId};
use sector0_math::{Bounds, Fixed};

use crate::World;
use crate::obstacle::straddles;

/// How far the player's hand reaches.
const REACH: Fixed = Fixed::int(64);
/// How long a door stands open.
const WAIT_TICS: u16 = 150;
/// How much of a risen door still shows below the lowest ceiling beside it.
const LIP: Fixed = Fixed::int(4);

/// How a wall's action works its door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Manner {
    /// In map units per tic.
    speed: Fixed,
    /// A door that does not close works only once.
    closes: bool,
}

impl Manner {
    fn of(action: u16) -> Option<Self> {
        let (speed, closes) = match action {
            1 | 26..=28 => (2, true),
            31..=34 => (2, false),
            117 => (8, true),
            118 => (8, false),
            _ => return None,
        };
        Some(Self { speed: Fixed::int(speed), closes })
    }
}

/// The part of the level that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Panel {
    Rising(SectorId),
    Sliding(WallId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Opening,
    Waiting { tics: u16 },
    Closing,
}

/// A door that has not come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    panel: Panel,
    manner: Manner,
    shut: Fixed,
    open: Fixed,
    phase: Phase,
}

impl World {
    /// Works the nearest door within reach, unless a wall is nearer.
    pub(crate) fn use_wall_ahead(&mut self) {
        let player = self.player();
        let arm = Line::new(player.at, player.at + player.angle.unit() * REACH);
        let near = self.level.blocks.walls_near(Bounds::of([arm.from, arm.to]));
        let nearest = near
            .filter(|&id| self.stops_hand(id))
            .filter_map(|id| Some((crossing(&arm, &self.level.walls[id].line)?, id)))
            .min();
        if let Some((_, id)) = nearest {
            self.work_door(id, self.level.walls[id].line.face_of(arm.from));
        }
    }

    fn stops_hand(&self, id: WallId) -> bool {
        let wall = &self.level.walls[id];
        let slides = wall.flags.contains(WallFlags::SLIDING);
        let answers = slides || wall.line.face_of(self.player().at) == Face::Front;
        (answers && Manner::of(wall.action).is_some())
            || (slides && wall.slid < wall.line.length)
            || self.opening(wall).is_none_or(|gap| gap.height() <= Fixed::ZERO)
    }

    fn work_door(&mut self, id: WallId, from: Face) {
        let wall = &self.level.walls[id];
        let Some(manner) = Manner::of(wall.action) else { return };
        let (panel, shut, open) = match self.level.sector_beside(id, Face::Back) {
            _ if wall.flags.contains(WallFlags::SLIDING) => {
                (Panel::Sliding(id), Fixed::ZERO, wall.line.length)
            }
            Some(sector) if from == Face::Front => {
                let floor = self.level.sectors[sector].floor.height;
                let lintel = self.lowest_ceiling_beside(sector);
                (Panel::Rising(sector), floor, lintel.map_or(floor, |top| (top - LIP).max(floor)))
            }
            _ => return,
        };
        if !manner.closes {
            self.level.walls[id].action = 0;
        }
        let opening = Door { panel, manner, shut, open, phase: Phase::Opening };
        match self.doors.iter_mut().find(|door| door.panel == panel) {
            Some(door) if manner.closes && door.phase != Phase::Closing => {
                (door.manner, door.phase) = (manner, Phase::Closing);
            }
            Some(door) => *door = opening,
            None => self.doors.push(opening),
        }
    }

    fn lowest_ceiling_beside(&self, sector: SectorId) -> Option<Fixed> {
        let neighbours = self.level.walls.ids().filter_map(|wall| {
            let front = self.level.sector_beside(wall, Face::Front)?;
            let back = self.level.sector_beside(wall, Face::Back)?;
            ((front == sector) != (back == sector)).then_some(if front == sector {
                back
            } else {
                front
            })
        });
        neighbours.map(|other| self.level.sectors[other].ceiling.height).min()
    }

    pub(crate) fn move_doors(&mut self) {
        let mut doors = core::mem::take(&mut self.doors);
        doors.retain_mut(|door| self.next_phase(door).map(|phase| door.phase = phase).is_some());
        self.doors = doors;
    }

    /// Moves a door for one tic, and says what it does next, if anything.
    fn next_phase(&mut self, door: &Door) -> Option<Phase> {
        let (now, speed) = (*self.position(door.panel), door.manner.speed);
        match door.phase {
            Phase::Opening => {
                let next = Fixed(now.0.saturating_add(speed.0)).min(door.open);
                self.set_position(door.panel, next);
                if next < door.open {
                    return Some(Phase::Opening);
                }
                door.manner.closes.then_some(Phase::Waiting { tics: WAIT_TICS })
            }
            Phase::Waiting { tics: 0 | 1 } => Some(Phase::Closing),
            Phase::Waiting { tics } => Some(Phase::Waiting { tics: tics - 1 }),
            Phase::Closing => {
                let next = Fixed(now.0.saturating_sub(speed.0)).max(door.shut);
                if self.would_hit_player(door.panel, next) {
                    return Some(Phase::Opening);
                }
                self.set_position(door.panel, next);
                (next > door.shut).then_some(Phase::Closing)
            }
        }
    }

    fn would_hit_player(&self, panel: Panel, position: Fixed) -> bool {
        let player = self.player();
        match panel {
            Panel::Sliding(id) => {
                straddles(&self.level.walls[id].line, player.at, player.body.radius)
            }
            Panel::Rising(sector) => {
                let walls = self.walls_under(player.at, player.body.radius);
                let mut sides = walls.flat_map(|wall| [Some(wall.front), wall.back]).flatten();
                position < player.z + player.body.height
                    && (player.sector == sector
                        || sides.any(|side| self.level.sides[side].sector == sector))
            }
        }
    }

    fn position(&mut self, panel: Panel) -> &mut Fixed {
        match panel {
            Panel::Rising(sector) => &mut self.level.sectors[sector].ceiling.height,
            Panel::Sliding(wall) => &mut self.level.walls[wall].slid,
        }
    }

    fn set_position(&mut self, panel: Panel, position: Fixed) {
        *self.position(panel) = position;
        if let Panel::Rising(sector) = panel {
            self.carry_things(sector);
        }
    }
}

/// The share of the arm's length at which it crosses a wall, if it does.
fn crossing(arm: &Line, wall: &Line) -> Option<Fixed> {
    let (near, far) = (wall.distance_to(arm.from), wall.distance_to(arm.to));
    let sides = [wall.from, wall.to].map(|end| arm.distance_to(end).0.signum());
    (sides[0] != sides[1] && near.0.signum() != far.0.signum()).then(|| near / (near - far))
}
