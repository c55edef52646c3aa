//! Pairs up the wall cells that say `portal=`.

use alloc::vec::Vec;

use crate::draft::Draft;
use crate::memory::push;
use crate::problem::{Fault, Report};
use crate::text::portals;
use crate::{CELL, Mouth, Place, Portal, WallId};

/// An open side of a cell that has a mouth.
pub struct Candidate {
    /// The number of its portal's name.
    pub name: usize,
    pub wall: WallId,
    /// The cell's.
    pub place: Place,
}

/// Makes a portal of each name's two sides.
pub fn pair(draft: &mut Draft, sides: &[Candidate], report: &mut Report<'_>) -> Result<(), Fault> {
    let mut done = Vec::new();
    for first in sides {
        if done.contains(&first.name) {
            continue;
        }
        push(&mut done, first.name)?;
        let mut others = sides.iter().filter(|it| it.name == first.name).skip(1);
        let hint = "give its name to two wall cells, each with one open side";
        report.check(match (others.next(), others.next()) {
            (None, _) => Err(first.place.fault("the portal has only one mouth", hint)),
            (Some(second), None) if second.place != first.place => {
                let mouths = [first, second].map(|it| mouth_on(draft, it.wall));
                portals::add(draft, Portal::new(mouths), [first.place, second.place])
            }
            (Some(second), None) => Err(second.place.fault("the cell has two open sides", hint)),
            (_, Some(third)) => Err(third.place.fault("the portal has over two mouths", hint)),
        });
    }
    Ok(())
}

/// Its sill is level with the ground, even over a pit.
fn mouth_on(draft: &Draft, wall: WallId) -> Mouth {
    let floor = draft.sectors[draft.sides[draft.walls[wall].front].sector].floor.height;
    Mouth { wall, along: CELL >> 1, height: -floor }
}
