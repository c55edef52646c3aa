//! The FAT volumes of a hard disk, from its partition table.
//!
//! ```text
//! sector 0    [primary] [primary] [extended]
//!                                  '-> [logical] [link]        a table before each logical partition
//!                                                 '-> [logical]
//! ```
//!
//! A logical partition's start is counted from its own table, and a link's from the extended
//! partition's start. A disk with a GUID partition table (GPT) has one row in sector 0, to say so.

use alloc::vec::Vec;

use sector0_handover::SECTOR_BYTES;

use crate::{
    block::{BlockDevice, Error, ReadOnly},
    fat, u32_at,
};

/// The most tables of logical partitions that are read on one disk.
const MAX_LINKS: usize = 64;
const DOS_TYPES: [u8; 6] = [0x01, 0x04, 0x06, 0x0B, 0x0C, 0x0E];
/// Boot managers add this to a type, to hide its partition from DOS.
const HIDDEN: u8 = 0x10;
const EFI_TYPE: u8 = 0xEF;
const EXTENDED_TYPES: [u8; 3] = [0x05, 0x0F, 0x85];
const ACTIVE: u8 = 0x80;
const GPT_TYPE: u8 = 0xEE;
/// What every tool makes, and the most that are read.
const GPT_ENTRIES: u32 = 128;
const GPT_ENTRY_BYTES: usize = 128;
/// How the type of a basic data partition begins.
const BASIC_DATA: u32 = 0xEBD0_A0A2;

/// When DOS gives a volume its letter. It goes through all the disks for each of these in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A disk's active primary partition, or else its first.
    MainPrimary,
    /// In the order of their chain.
    Logical,
    /// In the order of the table.
    OtherPrimary,
    /// DOS gives it none: it is hidden, is EFI's, or is a disk with no table.
    Last,
}

impl Turn {
    /// In order.
    pub const ALL: [Self; 4] = [Self::MainPrimary, Self::Logical, Self::OtherPrimary, Self::Last];
}

/// Part of a disk that claims to be a FAT volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    /// Its first sector.
    pub start: u32,
    /// Its length.
    pub sectors: u32,
    /// Its place in the order of the letters.
    pub turn: Turn,
}

/// A row of a table.
#[derive(Clone, Copy)]
struct Row {
    flag: u8,
    kind: u8,
    start: u32,
    sectors: u32,
}

impl Row {
    fn is_for_dos(&self) -> bool {
        DOS_TYPES.contains(&self.kind)
    }

    fn is_extended(&self) -> bool {
        EXTENDED_TYPES.contains(&self.kind)
    }
}

/// The rows that are in use. There are none if the sector is no table.
fn rows(sector: &[u8; SECTOR_BYTES]) -> Vec<Row> {
    let mut rows = Vec::new();
    for bytes in sector[446..510].as_chunks::<16>().0 {
        let (start, sectors) = (u32_at(bytes, 8), u32_at(bytes, 12));
        let row = Row { flag: bytes[0], kind: bytes[4], start, sectors };
        if row.flag & !ACTIVE != 0 || sector[510..] != [0x55, 0xAA] {
            return Vec::new();
        }
        if row.kind != 0 && row.sectors != 0 {
            rows.push(row);
        }
    }
    rows
}

/// The FAT volumes in the first 2 TB. A type does not tell FAT from NTFS, so each header is read.
fn find_in_gpt(disk: &mut ReadOnly) -> Option<Vec<Partition>> {
    const ENTRIES_PER_SECTOR: u32 = (SECTOR_BYTES / GPT_ENTRY_BYTES) as u32;
    let (mut sector, mut found) = ([0; SECTOR_BYTES], Vec::new());
    disk.read(1, &mut sector).ok()?;
    if !sector.starts_with(b"EFI PART") || u32_at(&sector, 84) != GPT_ENTRY_BYTES as u32 {
        return None;
    }
    let (table, count) = (u32_at(&sector, 72), u32_at(&sector, 80).min(GPT_ENTRIES));
    for index in 0..count {
        if index % ENTRIES_PER_SECTOR == 0 {
            disk.read(table.saturating_add(index / ENTRIES_PER_SECTOR), &mut sector).ok()?;
        }
        let entry = &sector[(index % ENTRIES_PER_SECTOR) as usize * GPT_ENTRY_BYTES..];
        let (kind, start, start_high) = (u32_at(entry, 0), u32_at(entry, 32), u32_at(entry, 36));
        if kind != 0
            && start_high == 0
            && let Some(header) = disk.read_some(start, 1).ok().and_then(<[u8]>::first_chunk)
            && let Some(sectors) = fat::volume_sectors(header)
        {
            let turn = if kind == BASIC_DATA { Turn::OtherPrimary } else { Turn::Last };
            found.push(Partition { start, sectors, turn });
        }
    }
    Some(found)
}

/// Lists each volume once. A chain of logical partitions ends where it is broken, or loops.
pub fn find(disk: &mut ReadOnly) -> Result<Vec<Partition>, Error> {
    let (mut sector, mut found) = ([0; SECTOR_BYTES], Vec::<Partition>::new());
    disk.read(0, &mut sector)?;
    let primaries = rows(&sector);
    if primaries.iter().any(|row| row.kind == GPT_TYPE)
        && let Some(found) = find_in_gpt(disk)
    {
        return Ok(found);
    }
    if primaries.is_empty() {
        let whole = |sectors| Partition { start: 0, sectors, turn: Turn::Last };
        found.extend(fat::volume_sectors(&sector).map(whole));
    }
    let mut add = |row: &Row, table: u32, turn| {
        let is_fat = DOS_TYPES.contains(&(row.kind & !HIDDEN)) || row.kind == EFI_TYPE;
        if let Some(start) = table.checked_add(row.start)
            && is_fat
            && found.iter().all(|known| known.start != start)
        {
            let turn = if row.is_for_dos() { turn } else { Turn::Last };
            found.push(Partition { start, sectors: row.sectors, turn });
        }
    };
    let mut for_dos = primaries.iter().filter(|row| row.is_for_dos());
    if let Some(main) = for_dos.clone().find(|row| row.flag == ACTIVE).or(for_dos.next()) {
        add(main, 0, Turn::MainPrimary);
    }
    let mut tables = Vec::from([0]);
    for primary in &primaries {
        add(primary, 0, Turn::OtherPrimary);
        let mut next = primary.is_extended().then_some(primary.start);
        while let Some(table) = next.take()
            && tables.len() <= MAX_LINKS
            && !tables.contains(&table)
            && disk.read(table, &mut sector).is_ok()
        {
            tables.push(table);
            for row in rows(&sector) {
                add(&row, table, Turn::Logical);
                next = next.or(primary.start.checked_add(row.start).filter(|_| row.is_extended()));
            }
        }
    }
    Ok(found)
}
