//! Finds likely mistakes in a level, for `sector0 check` and the editor.
//!
//! The readers refuse what they cannot load. A level with these mistakes loads, and it plays unless
//! its start is in the void.

mod flood;
mod links;
mod shape;
mod ways;
mod wires;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use sector0_level::{Foresight, Level, LinedefId, Material, MaterialId, Target, Thing};
use sector0_math::{Fixed, Point};
use sector0_memory::{CheckedReserve, NoMemory, check, collect, filled};
use sector0_text::Severity;
use sector0_wad::Name;

use crate::origins::Part;

/// The textures, flats, thing types and specials of the game that a level is checked against.
pub trait GameResources {
    /// Whether it has this texture or flat.
    fn has_material(&mut self, material: Material) -> bool;
    /// Whether it has a texture or a picture of this name.
    fn has_decal(&mut self, name: Name) -> bool;
    /// Whether it has things of this type.
    fn has_thing(&self, kind: u16) -> bool;
    /// What a line type works on, if it has that type.
    fn target_of(&self, special: u16) -> Option<Target>;
    /// Whether it has this sector type.
    fn has_effect(&self, special: u16) -> bool;
    /// Whether some monster's death works on this tag.
    fn death_works_on(&self, tag: u16) -> bool;
    /// Its rules, without which the ways through a level are not checked.
    fn foresight(&self) -> Option<&dyn Foresight> {
        None
    }
}

/// A likely mistake in a level that loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Lint {
    #[error("the sector is not closed")]
    Unclosed,
    #[error("this wall crosses another, so their sectors overlap")]
    Crossing(LinedefId),
    #[error("this wall and another face different sectors across one floor, so those overlap")]
    Overlap(LinedefId),
    #[error("there is no texture {0}")]
    NoTexture(Name),
    #[error("there is no flat {0}")]
    NoFlat(Name),
    #[error("no sector has tag {0}, so this does nothing")]
    TagLeadsNowhere(u16),
    #[error("action {0} has no tag to say what it works on")]
    NoTag(u16),
    #[error("nothing works on the sector's tag, {0}")]
    TagUnused(u16),
    #[error("nothing writes tag {0}, so its value is always 0")]
    TagUnwritten(u16),
    #[error("nothing reads the value of tag {0}")]
    TagUnread(u16),
    #[error("the door has no sector behind it")]
    DoorInRock,
    #[error("no sector with tag {0} has a teleport destination")]
    NoDestination(u16),
    #[error("there is no line type {0}")]
    UnknownAction(u16),
    #[error("there is no sector type {0}")]
    UnknownEffect(u16),
    #[error("the game has no thing of type {0}")]
    UnknownThing(u16),
    #[error("the thing is in the void")]
    ThingInVoid,
    #[error("the lamp is in the void, under the floor or over the ceiling")]
    LampInVoid,
    #[error("the map has lamps but no light map, so they are dark")]
    LampsUnmapped,
    #[error("the start is in the void")]
    StartInVoid,
    #[error("the map has no {0} for this lock{1}")]
    NoKey(&'static str, &'static str),
    #[error("this faces the wrong way: the player can reach only its back, and cannot use that")]
    WrongWay,
    #[error("the map has no exit")]
    NoExit,
    #[error("there is no way from the start to an exit{0}")]
    ExitOutOfReach(&'static str),
}

impl Lint {
    /// How bad it is.
    pub fn severity(self) -> Severity {
        if self == Self::StartInVoid { Severity::Error } else { Severity::Warning }
    }

    /// What to do about it, or what play does.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Unclosed => "a wall is missing here, or one of its sides faces the wrong sector",
            Self::Crossing(_) => "put a corner where they cross, or move one",
            Self::Overlap(_) => "make both face the same sector, or put a wall between them",
            Self::NoTexture(_) | Self::NoFlat(_) => "a chequered pattern is drawn in its place",
            Self::TagLeadsNowhere(_) => "give that tag to the door, lift or room that it is for",
            Self::NoTag(_) => "give this and its sector the same tag",
            Self::TagUnused(_) => "give that tag to a switch or trigger, or remove it",
            Self::TagUnwritten(_) => "give it to a plate, or to an action such as use-set",
            Self::TagUnread(_) => "name it in a `when`, or give it to a decal with on=",
            Self::DoorInRock => "put the action on a wall between the room and the door's sector",
            Self::NoDestination(_) => "put a thing of type 14 in it",
            Self::UnknownAction(_) | Self::UnknownEffect(_) => {
                "it is ignored: only the types of Doom, Boom, MBF, MBF21 and the ACTIONS lump work"
            }
            Self::UnknownThing(_) => "it is left out",
            Self::ThingInVoid | Self::LampInVoid | Self::StartInVoid => "move it inside a sector",
            Self::LampsUnmapped => "add the statement `lightmap`",
            Self::NoKey(..) => "place that key, or use an action that has no lock",
            Self::WrongWay => "turn the wall round, so that its front is where the player stands",
            Self::NoExit => "give a wall the action use-exit",
            Self::ExitOutOfReach(_) => {
                "look for a step over 24, a gap under 56, a door that nothing opens, or a key behind its lock"
            }
        }
    }

    /// Whether it is about a name or number, so that once for a level is enough.
    fn is_about_a_name(self) -> bool {
        use Lint::{
            NoFlat, NoKey, NoTexture, TagUnread, TagUnwritten, UnknownAction, UnknownEffect,
            UnknownThing,
        };
        matches!(
            self,
            NoTexture(_)
                | NoFlat(_)
                | NoKey(..)
                | UnknownAction(_)
                | UnknownEffect(_)
                | UnknownThing(_)
                | TagUnread(_)
                | TagUnwritten(_)
        )
    }
}

/// A lint, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The kind of mistake.
    pub lint: Lint,
    /// The first part that has it.
    pub part: Part,
    /// Where to mark it on a plan.
    pub at: Point,
    /// How many more parts have the same lint, if it is reported only once.
    pub repeats: usize,
}

/// Every lint in a level, or in a [sketch](crate::Plan::sketch). It stops if memory runs out.
pub fn inspect(level: &Level, resources: &mut dyn GameResources) -> Vec<Finding> {
    Findings::gather(level, &mut |found| {
        names(found, resources)?;
        links::inspect(found, resources)?;
        wires::inspect(found, resources)?;
        shape::inspect(found)?;
        ways::inspect(found, resources)
    })
}

/// Only the textures, flats and things that the game lacks. This works on a partly read level too.
pub fn inspect_names(level: &Level, resources: &mut dyn GameResources) -> Vec<Finding> {
    Findings::gather(level, &mut |found| names(found, resources))
}

struct Findings<'a> {
    level: &'a Level,
    list: Vec<Finding>,
    /// The indices in `list` of the lints that are reported once.
    reported: BTreeMap<Lint, usize>,
    /// A point on each sector's edge.
    sector_points: Vec<Point>,
}

impl<'a> Findings<'a> {
    fn gather(
        level: &'a Level,
        look: &mut dyn FnMut(&mut Self) -> Result<(), NoMemory>,
    ) -> Vec<Finding> {
        let Ok(mut sector_points) = filled(Point::ZERO, level.state.sectors.len()) else {
            return Vec::new();
        };
        for linedef in level.linedefs.iter() {
            for side in [Some(linedef.front), linedef.back].into_iter().flatten() {
                sector_points[level.sidedefs[side].sector.0 as usize] = linedef.line.from;
            }
        }
        let mut found = Self { level, list: Vec::new(), reported: BTreeMap::new(), sector_points };
        _ = look(&mut found);
        found.list
    }

    fn add(&mut self, lint: Lint, part: Part) {
        let at = match part {
            Part::Sector(sector) => self.sector_points[sector.0 as usize],
            Part::Thing(index) => self.level.things[index].at,
            Part::Lamp(index) => self.level.lamplight.lamps[index].at,
            Part::PortalWall(_) => self.sector_points[0],
            Part::Linedef(linedef) => {
                let line = &self.level.linedefs[linedef].line;
                line.from + line.step() * (Fixed::ONE >> 1)
            }
        };
        self.add_at(lint, part, at);
    }

    fn add_at(&mut self, lint: Lint, part: Part, at: Point) {
        if self.list.checked_reserve(1).and(check()).is_err() {
            return;
        }
        let next = self.list.len();
        match lint.is_about_a_name().then(|| *self.reported.entry(lint).or_insert(next)) {
            Some(first) if first < next => self.list[first].repeats += 1,
            _ => self.list.push(Finding { lint, part, at, repeats: 0 }),
        }
    }
}

fn names(found: &mut Findings<'_>, resources: &mut dyn GameResources) -> Result<(), NoMemory> {
    /// Starts for every player and for deathmatch, a teleport's destination, and an editor's
    /// camera.
    const NEEDS_NO_TYPE: [u16; 7] = [Thing::PLAYER_START, 2, 3, 4, 11, 14, 32_000];
    let level = found.level;
    let missing = |&material: &Material| match material {
        Material::Texture(name) if !resources.has_material(material) => Some(Lint::NoTexture(name)),
        Material::Flat(name) if !resources.has_material(material) => Some(Lint::NoFlat(name)),
        _ => None,
    };
    let missing_materials = collect(level.materials.iter().map(missing))?;
    let mut check = |material: MaterialId, part| {
        missing_materials[material.0 as usize].into_iter().for_each(|lint| found.add(lint, part));
    };
    for (id, sector) in level.state.sectors.entries() {
        check(sector.floor.material, Part::Sector(id));
        check(sector.ceiling.material, Part::Sector(id));
    }
    for (id, linedef) in level.linedefs.entries() {
        let sides = [Some(linedef.front), linedef.back]
            .into_iter()
            .flatten()
            .map(|it| &level.state.sidedefs[it]);
        let materials = sides.flat_map(|side| [side.upper, side.middle, side.lower]).flatten();
        materials.for_each(|material| check(material, Part::Linedef(id)));
    }
    for decal in &level.decals {
        for name in
            [decal.picture].into_iter().chain(decal.on).filter(|&it| !resources.has_decal(it))
        {
            found.add(Lint::NoTexture(name), Part::Linedef(decal.linedef));
        }
    }
    for (index, &material) in level.portal_walls.iter().enumerate() {
        if let Material::Texture(name) = material
            && !resources.has_material(material)
        {
            found.add(Lint::NoTexture(name), Part::PortalWall(index));
        }
    }
    for (index, &Thing { kind, .. }) in level.things.iter().enumerate() {
        if !NEEDS_NO_TYPE.contains(&kind) && !resources.has_thing(kind) {
            found.add(Lint::UnknownThing(kind), Part::Thing(index));
        }
    }
    Ok(())
}
