//! Where a decal or a mouth goes: on the wall nearest to a point, or on a wall that has a name.

use alloc::format;

use sector0_math::{Bounds, Fixed, Point};

use crate::draft::Draft;
use crate::problem::{Fault, Report};
use crate::text::words::Word;
use crate::{Face, Place, WallId};

/// How far from its wall a point may be.
const REACH: Fixed = Fixed::int(16);

/// A wall, one of its sides, and the distance from that side's left end.
pub type Hook = (WallId, Face, Fixed);

/// `X,Y`, `NAME:ALONG` or `back.NAME:ALONG`.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub place: Place,
    aim: Aim<'a>,
}

#[derive(Clone, Copy)]
enum Aim<'a> {
    Near(Point),
    Named(Word<'a>, Face, Fixed),
}

impl<'a> Spot<'a> {
    pub fn read(word: Word<'a>) -> Result<Self, Fault> {
        let aim = match word.split(':') {
            None => Aim::Near(word.point()?),
            Some((wall, along)) => match wall.split('.') {
                Some((side, name)) if side.is("back") => {
                    Aim::Named(name, Face::Back, along.length()?)
                }
                _ => Aim::Named(wall, Face::Front, along.length()?),
            },
        };
        Ok(Self { place: word.place, aim })
    }

    /// The hook for `what`. A lenient reader takes the nearest wall, however far off it is.
    pub fn find(
        &self,
        draft: &Draft,
        names: &[(Word<'_>, WallId)],
        what: &str,
        report: &Report<'_>,
    ) -> Result<Hook, Fault> {
        let (name, face, along) = match self.aim {
            Aim::Named(name, face, along) => (name, face, along),
            Aim::Near(at) => {
                let hook = hook_near(draft, at).or_else(|| {
                    let gaps = draft.walls.entries().map(|(id, it)| (it.line.gap_to(at), id));
                    Some(hook_on(draft, gaps.filter(|_| report.is_lenient).min()?.1, at))
                });
                let hint = "put it within 16 units of one";
                return hook
                    .ok_or_else(|| self.place.fault(format!("the {what} is not at a wall"), hint));
            }
        };
        let mut walls = names.iter().filter(|(known, _)| known.is(name.text));
        match (walls.next(), walls.next()) {
            (None, _) => Err(name.unknown("wall", "give a `wall` line that name=")),
            (_, Some(_)) => Err(name.place.fault(format!("two walls are called `{name}`"), "")),
            (Some(&(_, wall)), _) if draft.walls[wall].side(face).is_some() => {
                Ok((wall, face, along))
            }
            _ => Err(name.place.fault("the wall has no back", "")),
        }
    }
}

/// The hook that a point stands for, if it is beside a wall.
pub fn hook_near(draft: &Draft, at: Point) -> Option<Hook> {
    let near = Bounds::around(at, REACH);
    let nearest = (draft.walls.entries())
        .filter(|(_, wall)| wall.line.bounds().touches(&near))
        .filter(|(_, wall)| (Fixed::ZERO..wall.line.length).contains(&wall.line.distance_along(at)))
        .map(|(id, wall)| (wall.line.distance_to(at).abs(), id))
        .filter(|&(distance, _)| distance <= REACH)
        .min();
    Some(hook_on(draft, nearest?.1, at))
}

fn hook_on(draft: &Draft, id: WallId, at: Point) -> Hook {
    let wall = &draft.walls[id];
    let along = wall.line.distance_along(at);
    match wall.back.is_some() && wall.line.distance_to(at) < Fixed::ZERO {
        true => (id, Face::Back, wall.line.length - along),
        false => (id, Face::Front, along),
    }
}
