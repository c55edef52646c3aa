//! The records that give a new file its name.

use alloc::{format, vec::Vec};

use super::folder::{LAST_PIECE, LONG_NAME, RECORD_BYTES, Record, UNIT_OFFSETS, checksum};

/// A name as its record holds it: eight letters and three, padded with spaces.
pub type ShortName = [u8; 11];

fn is_plain(letter: u8) -> bool {
    letter.is_ascii_alphanumeric() || b"!#$%&'()-@^_`{}~".contains(&letter)
}

fn halves(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn fill(field: &mut [u8], text: &str) {
    for (place, letter) in field.iter_mut().zip(text.bytes().filter(|&letter| is_plain(letter))) {
        *place = letter.to_ascii_uppercase();
    }
}

fn squeeze(name: &str) -> ShortName {
    let (mut short, (stem, extension)) = ([b' '; 11], halves(name));
    fill(&mut short[..8], stem);
    fill(&mut short[8..], extension);
    short
}

/// The name in capitals, if it has the 8.3 form.
pub fn exact(name: &str) -> Option<ShortName> {
    let (stem, extension) = halves(name);
    let fits = stem.len() <= 8 && extension.len() <= 3;
    (fits && stem.bytes().chain(extension.bytes()).all(is_plain)).then(|| squeeze(name))
}

/// The number in an alias such as `MYLEVE~2.TXT`, or 0.
pub fn alias_number(record: &Record) -> u32 {
    let stem = record[..8].trim_ascii_end();
    let digits = stem.iter().rposition(|&letter| letter == b'~').map(|at| &stem[at + 1..]);
    digits.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok()).unwrap_or(0)
}

/// An 8.3 name for a longer one, if the number fits.
pub fn alias(name: &str, number: u32) -> Option<ShortName> {
    let (mut short, tail) = (squeeze(name), format!("~{number}"));
    let kept = short[..8].trim_ascii_end().len().min(8usize.checked_sub(tail.len())?);
    fill(&mut short[kept..8], &tail);
    Some(short)
}

/// The pieces of the long name, if it needs one, then the record of an empty file.
pub fn records(name: &str, short: ShortName) -> Vec<Record> {
    let mut own = [0; RECORD_BYTES];
    own[..11].copy_from_slice(&short);
    let is_short = exact(name).is_some() && !name.bytes().any(|letter| letter.is_ascii_lowercase());
    let pieces = if is_short { 0 } else { name.encode_utf16().count().div_ceil(13) };
    let mut units = name.encode_utf16().chain([0]);
    let mut records = Vec::from([own]);
    for number in 1..=pieces {
        let mut piece = [0; RECORD_BYTES];
        piece[0] = number as u8 | if number == pieces { LAST_PIECE } else { 0 };
        (piece[11], piece[13]) = (LONG_NAME, checksum(&own));
        for at in UNIT_OFFSETS {
            piece[at..][..2].copy_from_slice(&units.next().unwrap_or(0xFFFF).to_le_bytes());
        }
        records.insert(0, piece);
    }
    records
}
