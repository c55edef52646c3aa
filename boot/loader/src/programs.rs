//! Reading a program from the boot volume to its place in memory.

use core::slice;

use miniz_oxide::inflate::{
    TINFLStatus,
    core::{DecompressorOxide, decompress, inflate_flags as flag},
};
use sector0_drivers::{bios::Gate, fat::Volume};
use sector0_handover::{SECTOR_BYTES, Span, program::Header};

use crate::Failure;

/// Two cylinders of a floppy.
const PIECE_BYTES: usize = 72 * SECTOR_BYTES;
const FLAGS: u32 = flag::TINFL_FLAG_PARSE_ZLIB_HEADER
    | flag::TINFL_FLAG_HAS_MORE_INPUT
    | flag::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;

/// Inflates a program to its place, provided that the place `is_free`.
pub fn load(
    volume: &mut Volume<Gate>,
    name: &'static str,
    is_free: impl Fn(Span) -> bool,
) -> Result<Header, Failure> {
    let file = volume.open(name)?.ok_or(Failure::Missing(name))?;
    let mut header = [0; Header::BYTES];
    volume.read(&file, 0, &mut header[..Header::BYTES.min(file.size() as usize)])?;
    let header = Header::from_bytes(&header).ok_or(Failure::Damaged(name))?;
    if !is_free(Span { start: header.start, end: header.end }) {
        return Err(Failure::LittleMemory);
    }
    let room = (header.end - header.start) as usize;
    // SAFETY: the span is RAM that nothing uses, as was just checked.
    let memory = unsafe { slice::from_raw_parts_mut(header.start as *mut u8, room) };

    let (mut inflater, mut buffer, mut filled) = (DecompressorOxide::new(), [0; PIECE_BYTES], 0);
    for offset in (Header::BYTES as u32..file.size()).step_by(PIECE_BYTES) {
        let piece = &mut buffer[..PIECE_BYTES.min((file.size() - offset) as usize)];
        volume.read(&file, offset, piece)?;
        let (status, _, written) = decompress(&mut inflater, piece, memory, filled, FLAGS);
        filled += written;
        match status {
            // The stream's checksum has matched.
            TINFLStatus::Done => {
                memory[filled..].fill(0);
                return Ok(header);
            }
            // The second comes when memory is full and the checksum is in the next piece.
            TINFLStatus::NeedsMoreInput => {}
            TINFLStatus::HasMoreOutput if filled == room => {}
            _ => break,
        }
    }
    Err(Failure::Damaged(name))
}
