//! `decal` statements. A decal is given by a point, and hangs on the wall nearest to it.

use alloc::format;

use sector0_math::{Bounds, Fixed, Point};

use crate::draft::Draft;
use crate::memory::push;
use crate::problem::Fault;
use crate::text::words::Statement;
use crate::text::{DECAL_HEIGHT, links, wires};
use crate::{Decal, Face, Place, WallId};

/// How far from its wall a decal's point may be.
const REACH: Fixed = Fixed::int(16);

/// A decal that has no wall yet.
pub struct Loose {
    decal: Decal,
    at: Point,
    place: Place,
}

impl Loose {
    pub fn read(draft: &mut Draft, place: Place, rest: &mut Statement<'_>) -> Result<Self, Fault> {
        let (picture, at) = (rest.word("a picture")?.name()?, rest.word("a point")?.point()?);
        let (wall, face, along) = (WallId(0), Face::Front, Fixed::ZERO);
        let mut decal =
            Decal { wall, face, picture, on: None, along, height: DECAL_HEIGHT, action: 0, tag: 0 };
        for option in rest {
            let (key, value) = option.option();
            match (&*key.keyword(), value) {
                ("height", Some(value)) => decal.height = value.length()?,
                ("on", Some(value)) => decal.on = Some(value.name()?),
                ("action", Some(value)) => decal.action = links::action(value)?,
                ("tag", Some(value)) => decal.tag = links::tag(draft, value)?,
                _ => {
                    return Err(
                        option.unknown("option", "a decal takes height=, on=, action= and tag=")
                    );
                }
            }
        }
        wires::check_indicator(decal.on, decal.tag, place)?;
        Ok(Self { decal, at, place })
    }

    pub fn hang(&self, draft: &mut Draft) -> Result<(), Fault> {
        let (at, id) = (self.at, nearest_wall(draft, self.at, self.place, "decal")?);
        let wall = &draft.walls[id];
        let along = wall.line.distance_along(at);
        let (face, along) = match wall.back.is_some() && wall.line.distance_to(at) < Fixed::ZERO {
            true => (Face::Back, wall.line.length - along),
            false => (Face::Front, along),
        };
        let along = Decal::fit_along(&wall.line, along);
        Ok(push(&mut draft.decals, Decal { wall: id, face, along, ..self.decal })?)
    }
}

/// The wall for `what`, which was given at that point.
pub fn nearest_wall(draft: &Draft, at: Point, place: Place, what: &str) -> Result<WallId, Fault> {
    let near = Bounds::around(at, REACH);
    let nearest = (draft.walls.entries())
        .filter(|(_, wall)| wall.line.bounds().touches(&near))
        .filter(|(_, wall)| (Fixed::ZERO..wall.line.length).contains(&wall.line.distance_along(at)))
        .map(|(id, wall)| (wall.line.distance_to(at).abs(), id))
        .filter(|&(distance, _)| distance <= REACH)
        .min();
    let hint = "put it within 16 units of one";
    Ok(nearest.ok_or_else(|| place.fault(format!("the {what} is not at a wall"), hint))?.1)
}
