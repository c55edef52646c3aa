//! From a level to its plan, and back. Both ways go through a [`Draft`], as the readers do.

use alloc::{string::String, vec::Vec};

use sector0_math::sort;

use super::{Plan, PlanPlane, PlanSector, PlanSettings, PlanSide, PlanWall};
use crate::draft::{Behaviour, Draft};
use crate::memory::{NoMemory, copied, with_room};
use crate::problem::{Fault, Report};
use crate::text::{self, Unwritable};
use crate::{
    Branch, Id, Leaf, LeafId, Level, Material, MaterialId, Place, Plane, Problems, Progress,
    Sector, SectorId, Side, SideId, Table, Tree, VertexId, Wire,
};

impl Plan {
    /// The plan of a level that has not been played. Walls, sectors, things and decals keep their
    /// numbers, and walls that meet share one vertex.
    pub fn of(level: &Level) -> Result<Self, NoMemory> {
        let mut vertices = with_room(2 * level.walls.len())?;
        vertices.extend(level.walls.iter().flat_map(|wall| [wall.line.from, wall.line.to]));
        sort::ascending(&mut vertices);
        vertices.dedup();
        vertices.shrink_to_fit();
        let material = |id: MaterialId| level.materials[id];
        let side = |id: SideId| {
            let Side { sector, offset, upper, middle, lower } = level.sides[id];
            let [upper, middle, lower] = [upper, middle, lower].map(|id| id.map(material));
            PlanSide { sector, offset, upper, middle, lower }
        };
        let mut walls = with_room(level.walls.len())?;
        walls.extend(level.walls.iter().map(|wall| {
            PlanWall {
                vertices: [wall.line.from, wall.line.to]
                    .map(|end| VertexId::new(vertices.partition_point(|&vertex| vertex < end))),
                front: side(wall.front),
                back: wall.back.map(side),
                flags: wall.flags & PlanWall::FLAGS,
                action: wall.action,
                tag: wall.tag,
            }
        }));
        let plane = |Plane { height, material: id }| PlanPlane { height, material: material(id) };
        let mut sectors = with_room(level.sectors.len())?;
        sectors.extend(level.sectors.entries().map(|(id, sector)| PlanSector {
            name: level.labels.sectors.get(id.index()).cloned().unwrap_or_default(),
            floor: plane(sector.floor),
            ceiling: plane(sector.ceiling),
            light: sector.light,
            effect: sector.effect,
            tag: sector.tag,
            hint: level.hint(sector.hint).unwrap_or_default().into(),
            roles: Vec::new(),
        }));
        level.wires.iter().for_each(|wire| sectors[wire.sector.index()].roles.push(wire.role));
        Ok(Self {
            vertices: vertices.into(),
            walls: walls.into(),
            sectors: sectors.into(),
            things: copied(&level.things)?,
            decals: copied(&level.decals)?,
            portals: copied(&level.portals)?,
            lamps: copied(&level.lamplight.lamps)?,
            settings: PlanSettings {
                sky: level.sky,
                field_of_view: level.field_of_view,
                portal_walls: copied(&level.portal_walls)?,
                tags: copied(&level.labels.tags)?,
                is_light_mapped: level.lamplight.is_mapped,
                spares_ceilings: level.lamplight.spares_ceilings,
            },
        })
    }

    /// A copy, if memory allows.
    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        Ok(Self {
            vertices: copied(&self.vertices)?.into(),
            walls: copied(&self.walls)?.into(),
            sectors: copied(&self.sectors)?.into(),
            things: copied(&self.things)?,
            decals: copied(&self.decals)?,
            portals: copied(&self.portals)?,
            lamps: copied(&self.lamps)?,
            settings: self.settings.clone(),
        })
    }

    /// A level with the plan's ids that the portal renderer can draw and `inspect` can check, made
    /// in time proportional to its size. It has no names or light map, and its tree is one empty
    /// leaf: ask [`Level::sector_under`]. There is none if the plan has no sector or memory is short.
    pub fn sketch(&self) -> Option<Level> {
        let mut draft = self.draft().ok().filter(|draft| !draft.sectors.is_empty())?;
        draft.tree = Some(Tree::of_sketch());
        draft.finish("", &mut |_, _| {}).ok()
    }

    /// The level to play, with its tree built and its light traced, or what forbids play.
    pub fn build(&self, name: &str, progress: Progress<'_>) -> Result<Level, Problems> {
        let mut report = Report::default();
        let mut build = || -> Result<Level, Fault> {
            let mut draft = self.draft()?;
            if !draft.has_start() {
                return Err(Place::Whole.fault("there is no start", ""));
            }
            draft.labels.tags = copied(&self.settings.tags)?;
            draft.labels.sectors = with_room(self.sectors.len())?;
            draft.labels.sectors.extend(self.sectors.iter().map(|sector| sector.name.clone()));
            let mut level = draft.finish(name, progress)?;
            level.light(&[], progress)?;
            Ok(level)
        };
        build().map_err(|fault| report.error(fault)).map_err(|()| report.problems)
    }

    /// The plan as sector text.
    pub fn write(&self) -> Result<String, Unwritable> {
        text::write_text(&self.sketch().ok_or(Unwritable("sectors"))?)
    }

    /// Opens a text map.
    pub fn read(bytes: Vec<u8>, file: &str) -> Result<Self, Problems> {
        let mut report = Report::new(file, None);
        let plan = text::read(bytes, &mut report).and_then(|mut draft| {
            draft.tree = Some(Tree::of_sketch());
            Ok(Self::of(&draft.finish("", &mut |_, _| {})?)?)
        });
        let plan = plan.map_err(|fault| report.error(fault));
        plan.ok().filter(|_| !report.has_errors()).ok_or(report.problems)
    }

    fn draft(&self) -> Result<Draft, Fault> {
        let (mut draft, settings) = (Draft::default(), &self.settings);
        (draft.sky, draft.field_of_view) = (settings.sky, settings.field_of_view);
        draft.portal_walls = copied(&settings.portal_walls)?;
        draft.lamplight.is_mapped = settings.is_light_mapped;
        draft.lamplight.spares_ceilings = settings.spares_ceilings;
        draft.lamplight.lamps = copied(&self.lamps)?;
        draft.things = copied(&self.things)?;
        draft.decals = copied(&self.decals)?;
        draft.portals = copied(&self.portals)?;
        *draft.vertices = copied(&self.vertices)?;
        *draft.sectors = with_room(self.sectors.len())?;
        for (id, sector) in self.sectors.entries() {
            let mut plane = |PlanPlane { height, material }| {
                draft.material(material).map(|material| Plane { height, material })
            };
            let (floor, ceiling) = (plane(sector.floor)?, plane(sector.ceiling)?);
            let hint = if sector.hint.is_empty() { 0 } else { draft.hint(&sector.hint)? };
            let PlanSector { light, effect, tag, .. } = *sector;
            draft.add_sector(Sector { floor, ceiling, light, hint, effect, tag })?;
            draft.wires.extend(sector.roles.iter().map(|&role| Wire { sector: id, role }));
        }
        let backs = self.walls.iter().filter(|wall| wall.back.is_some()).count();
        *draft.walls = with_room(self.walls.len())?;
        *draft.sides = with_room(self.walls.len() + backs)?;
        // Most parts show what the one before them did, which saves a search.
        let mut last: Option<(Material, MaterialId)> = None;
        for wall in self.walls.iter() {
            let mut side = |&PlanSide { sector, offset, upper, middle, lower }: &PlanSide| {
                let mut ids = [None; 3];
                for (id, part) in ids.iter_mut().zip([upper, middle, lower]) {
                    let Some(material) = part else { continue };
                    if last.is_none_or(|(known, _)| known != material) {
                        last = Some((material, draft.material(material)?));
                    }
                    *id = last.map(|(_, id)| id);
                }
                let [upper, middle, lower] = ids;
                Ok::<_, Fault>(Side { sector, offset, upper, middle, lower })
            };
            let (front, back) = (side(&wall.front)?, wall.back.as_ref().map(side).transpose()?);
            let PlanWall { vertices, flags, action, tag, .. } = *wall;
            let behaviour = Behaviour { flags: flags & PlanWall::FLAGS, action, tag };
            draft.add_wall(vertices, front, back, behaviour)?;
        }
        Ok(draft)
    }
}

impl Tree {
    /// What stands in for the tree of a level that is not to be played: one leaf with no segs.
    pub fn of_sketch() -> Self {
        let leaves = alloc::vec![Leaf { sector: SectorId(0), segs: 0..0 }].into();
        Self { root: Branch::Leaf(LeafId(0)), nodes: Table::default(), leaves, segs: Vec::new() }
    }
}
