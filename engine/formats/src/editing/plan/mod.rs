//! A sector level as its author sees it: what the editor changes.
//!
//! ```text
//!   Level -- of ---> Plan -- sketch --> a Level with no tree, at once: to draw and to inspect
//!   text -- read --> Plan -- build ---> a Level to play
//!                    Plan -- write ---> sector text
//! ```
//!
//! A plan may be empty, or have no start, open sectors or linedefs that cross. Only its ids are
//! always in range, and like a level it is at most 32,767 units across. It holds materials, hints
//! and wires by value, so that changing one part never renumbers another.

mod convert;
mod lamp_preview;
mod limits;
mod places;
mod problems;

use alloc::{string::String, vec::Vec};

use sector0_level::{
    Decal, Face, Lamp, Level, LinedefFlags, LinedefId, Material, Portal, Role, SectorId, Table,
    Thing, VertexId,
};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Name;

use crate::draft::Draft;
pub use problems::ProblemSink;

/// A sector level with no tree, which need not be playable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Plan {
    /// The ends of linedefs. One that no linedef uses is not saved.
    pub vertices: Table<VertexId, Point>,
    pub linedefs: Table<LinedefId, PlanLinedef>,
    pub sectors: Table<SectorId, PlanSector>,
    /// What stands in the level at the start.
    pub things: Vec<Thing>,
    /// The pictures that hang on linedefs.
    pub decals: Vec<Decal>,
    /// The portals. Their mouths need not fit.
    pub portals: Vec<Portal>,
    pub lamps: Vec<Lamp>,
    /// What holds for the whole level.
    pub settings: PlanSettings,
}

/// A [`Linedef`](sector0_level::Linedef) that holds its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanLinedef {
    /// Its start and end.
    pub vertices: [VertexId; 2],
    /// The side on the right, looking from start to end.
    pub front: PlanSidedef,
    /// The side on the left, unless that is solid.
    pub back: Option<PlanSidedef>,
    /// Some of [`Self::FLAGS`]. With a back but without `TWO_SIDED`, it is opaque.
    pub flags: LinedefFlags,
    /// What using, crossing or shooting it does; 0 for nothing.
    pub special: u16,
    /// The tag of the sectors that the action works on.
    pub tag: u16,
}

impl PlanLinedef {
    /// The flags that an author chooses. The others follow from what is on the linedef.
    pub const FLAGS: LinedefFlags = LinedefFlags::all().difference(LinedefFlags::SLIDING);

    /// One of its sides.
    pub fn side(&self, face: Face) -> Option<&PlanSidedef> {
        if face == Face::Front { Some(&self.front) } else { self.back.as_ref() }
    }

    /// One of its sides, to change.
    pub fn side_mut(&mut self, face: Face) -> Option<&mut PlanSidedef> {
        if face == Face::Front { Some(&mut self.front) } else { self.back.as_mut() }
    }

    /// The sector on one side, unless that side is solid.
    pub fn sector(&self, face: Face) -> Option<SectorId> {
        self.side(face).map(|side| side.sector)
    }
}

/// As [`Sidedef`](sector0_level::Sidedef).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct PlanSidedef {
    pub sector: SectorId,
    pub offset: Point,
    pub upper: Option<Material>,
    pub middle: Option<Material>,
    pub lower: Option<Material>,
}

impl PlanSidedef {
    /// What a linedef shows unless it is given something else.
    pub const PLAIN: Material = Material::Texture(Name::new("GRID1"));
}

/// As [`Plane`](sector0_level::Plane).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct PlanPlane {
    pub height: Fixed,
    pub material: Material,
}

/// A [`Sector`](sector0_level::Sector) that holds its name, hint and wires.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct PlanSector {
    /// One word in lower case. If it is empty or taken, saving makes one up.
    pub name: String,
    pub floor: PlanPlane,
    pub ceiling: PlanPlane,
    /// From 0 for dark to 255.
    pub light: u8,
    /// Flicker, damage or a secret; 0 for none.
    pub special: u16,
    /// The number by which actions find it.
    pub tag: u16,
    /// What the player reads on first entering; empty for nothing.
    pub hint: String,
    /// What it has to do with the values of tags.
    pub roles: Vec<Role>,
}

/// What a sector map gives a sector that says nothing.
impl Default for PlanSector {
    fn default() -> Self {
        let plane = |height, flat| PlanPlane {
            height: Fixed::int(height),
            material: Material::Flat(Name::new(flat)),
        };
        Self {
            name: String::new(),
            floor: plane(0, "GRIDFLR"),
            ceiling: plane(128, "GRIDCEIL"),
            light: 192,
            special: 0,
            tag: 0,
            hint: String::new(),
            roles: Vec::new(),
        }
    }
}

/// What holds for the whole of a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanSettings {
    /// The texture that [`Material::Sky`] shows.
    pub sky: Name,
    /// The angle from the left edge of the view to the right: 30 to 120 whole degrees.
    pub field_of_view: Angle,
    /// The materials that take a shot mouth. If there are none, all do.
    pub portal_walls: Vec<Material>,
    /// As [`Labels::tags`](sector0_level::Labels::tags).
    pub tags: Vec<String>,
    /// Whether it has a light map. If not, its lamps are dark.
    pub is_light_mapped: bool,
    /// Whether the light map leaves ceilings out.
    pub spares_ceilings: bool,
}

impl Default for PlanSettings {
    fn default() -> Self {
        Self {
            sky: Name::new("SKY1"),
            field_of_view: Angle::degrees(90),
            portal_walls: Vec::new(),
            tags: Vec::new(),
            is_light_mapped: false,
            spares_ceilings: false,
        }
    }
}

/// A plan's draft as a level with no tree, unless it has no sector or memory is short.
fn sketch_of(draft: Draft) -> Option<Level> {
    draft.finish_as_sketch().ok().filter(|level| !level.state.sectors.is_empty())
}
