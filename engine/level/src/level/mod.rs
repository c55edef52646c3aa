//! A level: geometry that play cannot change, the state that it does change, and an author's
//! labels.

mod decals;
mod portals;

use alloc::{string::String, vec::Vec};
use core::ops::Deref;

use sector0_math::{Angle, Point};
use sector0_memory::{NoMemory, collect, filled, push};
use sector0_wad::Name;

use crate::{
    Blockmap, BspTree, Decal, DecalState, Face, Grid, Id, Lamplight, LevelState, Linedef,
    LinedefFlags, LinedefId, LinedefState, MAX_MARKS, MapSidedef, Material, MaterialId, Mount,
    PIT_FLOOR, Portal, Quirks, Reject, Sector, SectorId, Sidedef, SidedefId, SidedefState, Table,
    Thing, ThingFlags, Transfers, VertexId, Wire,
};

/// A level: its [`Geometry`], which it lends only for reading, its state, and its author's labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) geometry: Geometry,
    /// What play changes.
    pub state: LevelState,
    /// What its author calls its sectors and tags.
    pub labels: Labels,
}

/// The part of a level that play cannot change.
///
/// It is at most 32,767 units across on each axis, so the step between any two points fits a
/// [`Point`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Geometry {
    /// The name that `map` knows it by.
    pub name: String,
    pub vertices: Table<VertexId, Point>,
    pub linedefs: Table<LinedefId, Linedef>,
    /// None is shared between linedefs.
    pub sidedefs: Table<SidedefId, Sidedef>,
    /// What stands in the level at the start.
    pub things: Vec<Thing>,
    /// The pictures that hang on walls, as the level starts.
    pub decals: Vec<Decal>,
    /// Each decal's linedef, place in `decals` and mount, sorted. [`Level::new`] fills it.
    pub decals_by_linedef: Vec<(LinedefId, u32, Mount)>,
    /// The portals that the map places.
    pub portals: Vec<Portal>,
    /// The materials that take a shot mouth. If there are none, all do.
    pub portal_walls: Vec<Material>,
    /// Words for the player, which sectors number from 1.
    pub hints: Vec<String>,
    /// Its plates, and the parts that follow tags, in the order of their sectors.
    pub wires: Vec<Wire>,
    /// Its lamps and light maps.
    pub lamplight: Lamplight,
    /// Every material that the level uses, each once.
    pub materials: Table<MaterialId, Material>,
    /// The texture that [`Material::Sky`] shows.
    pub sky: Name,
    /// The angle from the left edge of the view to the right.
    pub field_of_view: Angle,
    pub tree: BspTree,
    pub blockmap: Blockmap,
    pub reject: Reject,
    /// The rules that it plays by.
    pub quirks: Quirks,
    /// The cells, if the level was drawn as a grid.
    pub grid: Option<Grid>,
}

impl Geometry {
    /// The sector that holds a point. For a point in the void it is some sector nearby.
    #[inline]
    pub fn sector_at(&self, point: Point) -> SectorId {
        self.tree.subsectors[self.tree.subsector_at(point)].sector
    }

    /// The words of a [`Sector::hint`].
    pub fn hint(&self, number: u8) -> Option<&str> {
        self.hints.get(usize::from(number).checked_sub(1)?).map(String::as_str)
    }

    /// The sector on one side of a linedef, unless that side is solid.
    #[inline]
    pub fn sector_beside(&self, linedef: LinedefId, face: Face) -> Option<SectorId> {
        self.linedefs[linedef].side(face).map(|side| self.sidedefs[side].sector)
    }
}

impl Deref for Level {
    type Target = Geometry;

    #[inline(always)]
    fn deref(&self) -> &Geometry {
        &self.geometry
    }
}

impl Level {
    /// A level at its start. There must be a state for each linedef and sidedef of the geometry.
    pub fn new(
        geometry: Geometry,
        sectors: Table<SectorId, Sector>,
        linedefs: Table<LinedefId, LinedefState>,
        sidedefs: Table<SidedefId, SidedefState>,
        labels: Labels,
    ) -> Result<Self, NoMemory> {
        let decals = geometry.decals.iter();
        let mut state = LevelState {
            sectors,
            linedefs,
            sidedefs,
            decals: collect(
                decals.map(|it| DecalState { picture: it.picture, special: it.special }),
            )?,
            open_portals: filled(true, geometry.portals.len())?,
            marks: filled(None, MAX_MARKS)?,
            next_mark: 0,
            shot_mouths: [None; 2],
            shown: Table::default(),
            transfers: Transfers::default(),
        };
        for mouth in geometry.portals.iter().flat_map(|portal| &portal.mouths) {
            state.linedefs[mouth.linedef].has_mouths = true;
        }
        let mut level = Self { geometry, state, labels };
        level.index_decals()?;
        Ok(level)
    }

    /// The geometry to read, and the state to change, at once.
    #[inline]
    pub fn split_mut(&mut self) -> (&Geometry, &mut LevelState) {
        (&self.geometry, &mut self.state)
    }

    /// For converters and tests, which must keep the state's tables in step. Clippy forbids it
    /// elsewhere.
    pub fn reshape(&mut self) -> (&mut Geometry, &mut LevelState) {
        (&mut self.geometry, &mut self.state)
    }

    /// The id of a material, which is added if it is new, as a switch's other texture may be.
    pub fn add_material(&mut self, material: Material) -> Result<MaterialId, NoMemory> {
        let materials = &mut self.geometry.materials;
        let place = materials.iter().position(|&it| it == material).unwrap_or(materials.len());
        if place == materials.len() {
            push(materials, material)?;
        }
        Ok(MaterialId::new(place))
    }

    /// Gives it the sky of its episode.
    pub fn set_sky(&mut self, sky: Name) {
        self.geometry.sky = sky;
    }

    /// Has it play by other rules than its file implies.
    pub fn set_quirks(&mut self, quirks: Quirks) {
        self.geometry.quirks = quirks;
    }

    /// Clears the flags of its linedefs and things, but for these bits.
    pub fn keep_flags(&mut self, linedef_bits: u16, thing_bits: &dyn Fn(&Thing) -> u16) {
        let Geometry { linedefs, things, .. } = &mut self.geometry;
        linedefs.iter_mut().for_each(|it| it.flags &= LinedefFlags::from_bits_retain(linedef_bits));
        things.iter_mut().for_each(|it| it.flags &= ThingFlags::from_bits_retain(thing_bits(it)));
    }

    /// Every linedef, with its id and its state.
    pub fn each_linedef(&self) -> impl Iterator<Item = (LinedefId, &Linedef, &LinedefState)> {
        let both = self.linedefs.entries().zip(self.state.linedefs.iter());
        both.map(|((id, linedef), state)| (id, linedef, state))
    }

    /// A sidedef's sector and textures together.
    pub fn map_sidedef(&self, id: SidedefId) -> MapSidedef {
        MapSidedef::join(self.sidedefs[id], self.state.sidedefs[id])
    }

    /// Whether a sector is a pit of a grid level. One whose floor has been raised is not.
    #[inline]
    pub fn is_pit(&self, sector: SectorId) -> bool {
        self.grid.is_some() && self.state.sectors[sector].floor.height <= PIT_FLOOR
    }
}

/// The names that a text map gives, in lower case. Play has no use for them, but saving has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// In the order of [`LevelState::sectors`]; empty if the format has no names.
    pub sectors: Vec<String>,
    /// Those of the tags from [`Self::FIRST_TAG`] on.
    pub tags: Vec<String>,
}

impl Labels {
    /// The number of the first named tag.
    pub const FIRST_TAG: u16 = 60_000;

    /// A tag's name, if it has one.
    pub fn tag(&self, tag: u16) -> Option<&str> {
        self.tags.get(usize::from(tag.checked_sub(Self::FIRST_TAG)?)).map(String::as_str)
    }
}
