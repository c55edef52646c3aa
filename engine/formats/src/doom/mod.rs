//! Maps in Doom's binary format.
//!
//! Released maps have faults that Doom happens to survive, so a bad record is repaired or left out,
//! with a warning. Each lump is dropped as soon as it is converted, which keeps the peak of memory
//! near the size of the finished level.

mod nodes;
mod records;

use alloc::{format, string::ToString, vec::Vec};
use core::mem::take;

use sector0_level::{
    Compatibility, Id, LinedefFlags, Material, MaterialId, Plane, Quirks, Reject, Sector, SectorId,
    Sidedef, SidedefId, SidedefState, Thing, ThingFlags, VertexId,
};
use sector0_math::{Angle, Bounds, Fixed};
use sector0_memory::with_capacity;
use sector0_text::{Error, Place};
use sector0_wad::{Library, LumpId, Name};

use crate::draft::{Draft, LinedefProperties, check_extent, flat_named};
use crate::report::Report;
pub(crate) use nodes::measure_tree;
pub(crate) use records::is_marker;
use records::{
    MapLumps, RawLinedef, RawSector, RawSidedef, RawThing, RawVertex, Record, Records, point,
};

/// The side index that stands for none.
const NO_SIDE: u16 = u16::MAX;

pub(crate) fn read(library: &Library, marker: LumpId, report: &mut Report) -> Result<Draft, Error> {
    let lumps = MapLumps { library, marker };
    for (lump, format) in [("TEXTMAP", "UDMF"), ("BEHAVIOR", "Hexen")] {
        if lumps.find(Name::new(lump)).is_some() {
            let cause = format!("the map is in {format} format, which is not supported");
            return Err(Place::Whole.error(cause, "save it in Doom format"));
        }
    }
    let mut draft = Draft::new(90);
    draft.sky = sky_of(library.name(marker));
    draft.quirks = Quirks::of(Compatibility::Vanilla, library.name(marker).as_bytes());
    draft.things = things(&lumps.read(report)?)?;
    report.trace_each(&draft, &RawThing::place);
    if !draft.has_start() {
        report.error(RawThing::whole_lump().error("there is no start", "add a thing of type 1"));
    }
    add_sectors(&mut draft, &lumps.read(report)?)?;
    report.trace_each(&draft, &RawSector::place);
    draft.reject = reject(&lumps, draft.sectors.len())?;
    let vertices = lumps.read::<RawVertex>(report)?;
    *draft.vertices = with_capacity(vertices.len())?;
    draft.vertices.extend(vertices.iter().map(|vertex| point(vertex.at)));
    drop(vertices);

    let (lines_kept, vertices_used) =
        add_linedefs(&mut draft, &lumps.read(report)?, &lumps.read(report)?, report)?;
    // Few maps have a vertex that is too far out, and then it may not be in use.
    let is_compact = check_extent(Bounds::of(draft.vertices.iter().copied()), Place::Whole).is_ok();
    let linedef_bounds = (!is_compact)
        .then(|| Bounds::of(draft.linedefs.iter().flat_map(|it| [it.line.from, it.line.to])));
    linedef_bounds.map_or(Ok(()), |bounds| check_extent(bounds, RawVertex::whole_lump()))?;
    if lines_kept {
        match nodes::read(&lumps, &draft, linedef_bounds, report) {
            Ok(tree) => draft.tree = tree,
            Err(error) => report.warn(error),
        }
    }
    // The rest are where the node builder cut linedefs, and segs hold their own ends.
    draft.vertices.truncate(vertices_used);
    Ok(draft)
}

/// Episode n has SKYn. Numbered maps change sky at MAP12 and MAP21.
fn sky_of(map: Name) -> Name {
    let digit = match *map.as_bytes() {
        [b'E', episode @ b'1'..=b'9', b'M', ..] => episode,
        [b'M', b'A', b'P', tens, units] if [tens, units] > *b"20" => b'3',
        [b'M', b'A', b'P', tens, units] if [tens, units] > *b"11" => b'2',
        [b'M', b'A', b'P', b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => b'3',
        _ => b'1',
    };
    Name::from_bytes(&[b'S', b'K', b'Y', digit])
}

/// The lump may be missing, or of any length.
fn reject(lumps: &MapLumps<'_>, sectors: usize) -> Result<Reject, Error> {
    const LUMP: Name = Name::new("REJECT");
    let Some(lump) = lumps.find(LUMP).filter(|_| sectors <= Reject::MAX_SECTORS) else {
        return Ok(Reject::default());
    };
    let (place, bytes) = (Place::Lump { lump: LUMP, index: None }, (sectors * sectors).div_ceil(8));
    let bits = lumps.library.read_start(lump, bytes);
    Ok(Reject::new(sectors, bits.map_err(|error| place.error(error.cause.to_string(), ""))?))
}

fn things(records: &Records<RawThing>) -> Result<Vec<Thing>, Error> {
    let mut things = with_capacity(records.len())?;
    things.extend(records.iter().map(|thing| Thing {
        at: point(thing.at),
        angle: Angle::degrees(thing.degrees.get().into()),
        kind: thing.kind.get(),
        flags: ThingFlags::from_bits_truncate(meant(thing.flags.get(), 1 << 8, 0x1F)),
    }));
    Ok(things)
}

#[inline(never)]
fn add_sectors(draft: &mut Draft, records: &Records<RawSector>) -> Result<(), Error> {
    if records.is_empty() {
        return Err(RawSector::whole_lump().error("there are no sectors", ""));
    }
    *draft.sectors = with_capacity(records.len())?;
    let mut cache = NameCache::new(flat_named);
    for sector in records.iter() {
        let mut plane = |which: usize| {
            let material = cache.material(draft, &sector.flats[which])?;
            Ok::<_, Error>(Plane {
                height: Fixed::int(sector.heights[which].get().into()),
                material,
            })
        };
        let (floor, ceiling) = (plane(0)?, plane(1)?);
        let light = sector.light.get().clamp(0, 255) as u8;
        let (special, tag) = (sector.special.get(), sector.tag.get());
        draft.add_sector(Sector { floor, ceiling, light, hint: 0, special, tag })?;
    }
    Ok(())
}

/// Tells whether every line kept its index and direction, which the stored segs rely on, and how
/// many of the first vertices are in use.
#[inline(never)]
fn add_linedefs(
    draft: &mut Draft,
    lines: &Records<RawLinedef>,
    sides: &Records<RawSidedef>,
    report: &mut Report,
) -> Result<(bool, usize), Error> {
    let (lines, sides): (&[RawLinedef], &[RawSidedef]) = (lines, sides);
    let named_sides = lines.iter().flat_map(|line| &line.sides).filter(|&&side| side != NO_SIDE);
    let side_count = named_sides.count();
    draft.reserve_linedefs(lines.len(), side_count)?;
    let mut vertices_used = 0;
    // Linedefs may share a record, and each gets a sidedef of its own.
    let (mut lines_kept, mut records) = (true, with_capacity(side_count)?);
    for (index, line) in lines.iter().enumerate() {
        let [from, to] = [line.vertices[0].get(), line.vertices[1].get()];
        if usize::from(from.max(to)) >= draft.vertices.len() {
            let lost = if usize::from(from) < draft.vertices.len() { to } else { from };
            warn_of_missing::<RawLinedef>(report, index, "vertex", lost, "the line is left out");
            lines_kept = false;
            continue;
        }
        let first = records.len();
        for side in line.sides {
            if side != NO_SIDE && usize::from(side) < sides.len() {
                records.push(side.get());
            } else if side != NO_SIDE {
                warn_of_missing::<RawLinedef>(report, index, "side", side.get(), "it is left out");
            }
        }
        let (mut vertices, count) =
            ([VertexId(from.into()), VertexId(to.into())], records.len() - first);
        if records.get(first) != Some(&line.sides[0].get()) {
            let remedy = if count > 0 { "it is turned round" } else { "it is left out" };
            report.warn(RawLinedef::place(index).error("the line has no front side", remedy));
            lines_kept = false;
            vertices.reverse();
        }
        if count > 0 {
            vertices_used = vertices_used.max(usize::from(from.max(to)) + 1);
            let flags = LinedefFlags::from_bits_truncate(meant(line.flags.get(), 1 << 11, 0x1FF))
                - LinedefFlags::SLIDING;
            let properties =
                LinedefProperties { flags, special: line.special.get(), tag: line.tag.get() };
            let back = (count == 2).then(|| SidedefId::new(first + 1));
            draft.add_linedef_of(vertices, SidedefId::new(first), back, properties)?;
            report.trace(draft, RawLinedef::place(index));
        }
    }
    add_sidedefs(draft, sides, &records, report)?;
    Ok((lines_kept, vertices_used))
}

/// Adds a sidedef for each of the `records`, which are places in `sides`.
#[inline(never)]
fn add_sidedefs(
    draft: &mut Draft,
    sides: &[RawSidedef],
    records: &[u16],
    report: &mut Report,
) -> Result<(), Error> {
    let sector_count = draft.sectors.len();
    for (index, side) in sides.iter().enumerate() {
        if usize::from(side.sector) >= sector_count {
            let remedy = "sector 0 stands in for it";
            warn_of_missing::<RawSidedef>(report, index, "sector", side.sector.get(), remedy);
        }
    }
    let (mut sidedefs, mut states) = (take(&mut draft.sidedefs), take(&mut draft.sidedef_states));
    let (mut cache, mut outcome) = (NameCache::new(Material::Texture), Ok(()));
    // Unlike a loop that pushes, this writes each state straight to its place.
    states.extend(records.iter().map(|&record| {
        let side = &sides[usize::from(record)];
        let sector = Some(side.sector.get()).filter(|&it| usize::from(it) < sector_count);
        sidedefs.push(Sidedef { sector: SectorId(sector.unwrap_or(0).into()) });
        let mut texture = |name: &[u8; 8]| match name[0] {
            b'-' | 0 => None,
            _ => cache.material(draft, name).map_err(|error| outcome = Err(error)).ok(),
        };
        let (upper, middle, lower) =
            (texture(&side.upper), texture(&side.middle), texture(&side.lower));
        SidedefState { offset: point(side.offset), upper, middle, lower }
    }));
    (draft.sidedefs, draft.sidedef_states) = (sidedefs, states);
    outcome
}

#[cold]
#[inline(never)]
fn warn_of_missing<R: Record>(
    report: &mut Report,
    index: usize,
    what: &str,
    number: u16,
    remedy: &'static str,
) {
    report.warn(R::place(index).error(format!("there is no {what} {number}"), remedy));
}

/// A direct-mapped cache from names, as a lump spells them, to materials. A map repeats a few hundred
/// names thousands of times, and this saves most of the searches.
struct NameCache {
    slots: [Option<([u8; 8], MaterialId)>; 256],
    material_named: fn(Name) -> Material,
}

impl NameCache {
    fn new(material_named: fn(Name) -> Material) -> Self {
        Self { slots: [None; 256], material_named }
    }

    #[inline(never)]
    fn material(&mut self, draft: &mut Draft, name: &[u8; 8]) -> Result<MaterialId, Error> {
        let whole = u64::from_le_bytes(*name);
        let folded = whole as u32 ^ ((whole >> 32) as u32).rotate_left(5);
        let slot = &mut self.slots[(folded.wrapping_mul(0x9E37_79B1) >> 24) as usize];
        if let Some((known, id)) = *slot
            && u64::from_le_bytes(known) == whole
        {
            return Ok(id);
        }
        let id = look_up(draft, self.material_named, name)?;
        Ok(slot.insert((*name, id)).1)
    }
}

#[cold]
fn look_up(
    draft: &mut Draft,
    named: fn(Name) -> Material,
    name: &[u8; 8],
) -> Result<MaterialId, Error> {
    draft.material(named(Name::from_bytes(name)))
}

/// Some old editors set every bit that Doom does not use. No map sets the `reserved` one on purpose.
fn meant(flags: u16, reserved: u16, dooms: u16) -> u16 {
    if flags & reserved == 0 { flags } else { flags & dooms }
}
