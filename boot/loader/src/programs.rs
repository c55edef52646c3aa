//! Reading a program from the boot volume to its place in memory.

use core::slice;

use sector0_drivers::{bios::Gate, fat::Volume};
use sector0_handover::{SECTOR_BYTES, Span, address, program::Header};
use xz4rust::XzDecoder;

use crate::Failure;

/// Two cylinders of a floppy.
const PIECE_BYTES: usize = 72 * SECTOR_BYTES;
/// It has to be free while a program is loaded.
pub const DICTIONARY: Span = Span {
    start: address::DICTIONARY as u32,
    end: (address::DICTIONARY + address::DICTIONARY_BYTES) as u32,
};

/// Unpacks a program to its place, provided that the place `is_free`.
pub fn load(
    volume: &mut Volume<Gate>,
    name: &'static str,
    is_free: impl Fn(Span) -> bool,
) -> Result<Header, Failure> {
    let file = volume.open(name)?.ok_or(Failure::Missing(name))?;
    let mut header = [0; Header::BYTES];
    volume.read(&file, 0, &mut header[..Header::BYTES.min(file.size() as usize)])?;
    let header = Header::from_bytes(&header).ok_or(Failure::Damaged(name))?;
    if header.end > DICTIONARY.start || !is_free(Span { start: header.start, end: header.end }) {
        return Err(Failure::LittleMemory);
    }
    let room = (header.end - header.start) as usize;
    // SAFETY: the span is RAM that nothing uses, as was just checked.
    let memory = unsafe { slice::from_raw_parts_mut(header.start as *mut u8, room) };

    // SAFETY: the caller has found it free, and the program ends before it.
    let dictionary = unsafe {
        slice::from_raw_parts_mut(DICTIONARY.start as *mut u8, address::DICTIONARY_BYTES)
    };

    let mut decoder = XzDecoder::with_fixed_size_dict(dictionary);
    let (mut buffer, mut filled) = ([0; PIECE_BYTES], 0);
    for offset in (Header::BYTES as u32..file.size()).step_by(PIECE_BYTES) {
        let piece = &mut buffer[..PIECE_BYTES.min((file.size() - offset) as usize)];
        volume.read(&file, offset, piece)?;
        let mut rest = &*piece;
        while !rest.is_empty() {
            let step = decoder.decode(rest, &mut memory[filled..]).ok();
            let step = step.filter(|step| step.made_progress()).ok_or(Failure::Damaged(name))?;
            (rest, filled) = (&rest[step.input_consumed()..], filled + step.output_produced());
            // The stream's checksum has matched.
            if step.is_end_of_stream() {
                memory[filled..].fill(0);
                return Ok(header);
            }
        }
    }
    Err(Failure::Damaged(name))
}
