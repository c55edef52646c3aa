//! The 32-byte records of a folder.
//!
//! A long name lies before its file's record, in pieces of 13 UTF-16 units, last piece first. Each
//! piece carries a checksum of the 8.3 name, so pieces left behind by a rename in DOS are ignored.

use alloc::string::String;

use crate::{u16_at, u32_at};

pub const RECORD_BYTES: usize = 32;

pub type Record = [u8; RECORD_BYTES];

pub const DELETED: u8 = 0xE5;
pub const READ_ONLY: u8 = 0x01;
const HIDDEN: u8 = 0x02;
pub const LABEL: u8 = 0x08;
pub const FOLDER: u8 = 0x10;
pub const ARCHIVE: u8 = 0x20;
pub const LONG_NAME: u8 = 0x0F;
pub const LAST_PIECE: u8 = 0x40;
const MAX_PIECES: usize = 20;
pub const UNIT_OFFSETS: [usize; 13] = [1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30];

/// A file or folder in a folder.
pub struct Entry {
    /// Its long name, or failing that its 8.3 name.
    pub name: String,
    /// Its length in bytes.
    pub size: u32,
    /// Whether listings leave it out.
    pub is_hidden: bool,
    pub(super) record: Record,
}

/// Turns records, in order, into files.
#[derive(Default)]
pub struct Parser {
    pieces: [[u16; 13]; MAX_PIECES],
    /// The number and checksum of the piece before, if the name is unbroken so far.
    previous: Option<(u8, u8)>,
}

impl Parser {
    pub fn parse(&mut self, record: &Record) -> Option<Entry> {
        let previous = self.previous.take();
        let attributes = record[11];
        if record[0] == DELETED {
            return None;
        }
        if attributes & 0x3F == LONG_NAME {
            let (number, checksum) = (record[0] & !LAST_PIECE, record[13]);
            if record[0] & LAST_PIECE != 0 {
                self.pieces = Default::default();
            } else if previous != Some((number.wrapping_add(1), checksum)) {
                return None;
            }
            let piece = self.pieces.get_mut(usize::from(number).checked_sub(1)?)?;
            *piece = UNIT_OFFSETS.map(|at| u16_at(record, at));
            self.previous = Some((number, checksum));
            return None;
        }
        (attributes & LABEL == 0).then(|| Entry {
            name: if previous == Some((1, checksum(record))) {
                self.long_name()
            } else {
                short_name(record)
            },
            size: u32_at(record, 28),
            is_hidden: attributes & HIDDEN != 0,
            record: *record,
        })
    }

    fn long_name(&self) -> String {
        let units = self.pieces.as_flattened().split(|&unit| unit == 0).next();
        String::from_utf16_lossy(units.unwrap_or_default())
    }
}

/// What ties the pieces of a long name to their record.
pub fn checksum(record: &Record) -> u8 {
    record[..11].iter().fold(0, |sum, &byte| sum.rotate_right(1).wrapping_add(byte))
}

/// An 8.3 name is stored in capitals, with a flag for each half that was typed in small letters.
fn short_name(record: &Record) -> String {
    let mut name = String::new();
    for (half, small_flag) in [(&record[..8], 0x08), (&record[8..11], 0x10)] {
        let half = half.trim_ascii_end();
        if !name.is_empty() && !half.is_empty() {
            name.push('.');
        }
        let is_small = record[12] & small_flag != 0;
        name.extend(
            half.iter().map(|b| char::from(if is_small { b.to_ascii_lowercase() } else { *b })),
        );
    }
    name
}
