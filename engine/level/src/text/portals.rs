//! `portal` statements, and the checks that a mouth passes in both formats.

use sector0_math::{Fixed, Point};

use super::sectors::nearest_wall;
use super::wires;
use super::words::{Statement, Word};
use crate::draft::{Draft, too_many};
use crate::memory::push;
use crate::problem::Fault;
use crate::{MAX_PORTALS, Mouth, Place, Portal, WallId};

/// The most materials after `portal-walls`.
const MAX_PORTAL_WALLS: usize = 64;

/// A portal whose mouths have no walls yet.
pub struct LoosePortal {
    portal: Portal,
    points: [(Point, Place); 2],
}

impl LoosePortal {
    pub fn read(draft: &mut Draft, rest: &mut Statement<'_>) -> Result<Self, Fault> {
        let mut point = |wanted| rest.word(wanted).and_then(|it| Ok((it.point()?, it.place)));
        let points = [point("a point")?, point("a second point")?];
        let nowhere = Mouth { wall: WallId(0), along: Fixed::ZERO, height: Fixed::ZERO };
        let mut portal = Portal::new([nowhere; 2]);
        for option in rest {
            let (key, value) = option.option();
            match (&*key.keyword(), value) {
                ("height", Some(value)) => {
                    let two = || value.expected("two heights", "write N,N with no space");
                    let (first, second) = value.split(',').ok_or_else(two)?;
                    portal.mouths[0].height = first.length()?;
                    portal.mouths[1].height = second.length()?;
                }
                ("when", Some(value)) => portal.when = wires::condition(draft, value)?,
                _ => return Err(option.unknown("option", "a portal takes height= and when=")),
            }
        }
        Ok(Self { portal, points })
    }

    /// Puts each mouth on the wall nearest to its point, moved along as far as it takes to fit.
    pub fn hang(&self, draft: &mut Draft) -> Result<(), Fault> {
        let mut portal = self.portal;
        for (mouth, (at, place)) in portal.mouths.iter_mut().zip(self.points) {
            mouth.wall = nearest_wall(draft, at, place, "mouth")?;
            let wall = &draft.walls[mouth.wall];
            if wall.back.is_some() {
                return Err(place.fault("the mouth is on an opening", "put it on a solid wall"));
            }
            let hint = "a mouth is 56 wide, and does not run on past a corner";
            mouth.along = Mouth::fit_along(&wall.line, wall.line.distance_along(at))
                .ok_or_else(|| place.fault("the wall is too short for a mouth", hint))?;
        }
        add(draft, portal, self.points.map(|(_, place)| place))
    }
}

/// Adds a portal whose mouths were given at those places.
pub fn add(draft: &mut Draft, portal: Portal, places: [Place; 2]) -> Result<(), Fault> {
    if draft.portals.len() == MAX_PORTALS {
        return Err(too_many("portals", MAX_PORTALS));
    }
    for (end, (mouth, place)) in portal.mouths.iter().zip(places).enumerate() {
        let sector = &draft.sectors[draft.sides[draft.walls[mouth.wall].front].sector];
        if !(Fixed::ZERO..=Mouth::highest_sill(sector)).contains(&mouth.height) {
            let hint = "it needs 64 units above its sill";
            return Err(place.fault("the mouth does not fit between floor and ceiling", hint));
        }
        let others = draft.portals.iter().flat_map(|it| &it.mouths);
        if others.chain(&portal.mouths[..end]).any(|other| other.overlaps(mouth)) {
            return Err(place.fault("the mouth overlaps another", "keep them 56 units apart"));
        }
    }
    Ok(push(&mut draft.portals, portal)?)
}

/// Reads what follows `portal-walls`.
pub fn read_walls(draft: &mut Draft, rest: &mut Statement<'_>) -> Result<(), Fault> {
    [rest.word("a material")?].into_iter().chain(rest).try_for_each(|word| {
        if draft.portal_walls.len() == MAX_PORTAL_WALLS {
            return Err(too_many("materials that take portals", MAX_PORTAL_WALLS));
        }
        Ok(push(&mut draft.portal_walls, word.texture()?)?)
    })
}

/// The number of the name after a grid's `portal=`, which gets the next one if it is new.
pub fn number(draft: &mut Draft, name: Word<'_>) -> Result<usize, Fault> {
    let names = &mut draft.portal_names;
    match names.iter().position(|known| name.is(known)) {
        Some(known) => Ok(known),
        None if name.text.is_empty() => Err(name.expected("a name", "")),
        None if names.len() == MAX_PORTALS => Err(too_many("portals", MAX_PORTALS)),
        None => Ok(push(names, name.text.into()).map(|()| names.len() - 1)?),
    }
}
