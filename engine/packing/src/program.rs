//! A program for the 386: its code, and then its data.
//!
//! The code is sorted into streams, a block at a time, so that putting it back takes only a block of
//! spare memory. A packed program is the length of its code, of a block, and of each stream of each
//! block, as little-endian 32-bit words, and then an LZMA stream of the blocks and the data.

use alloc::vec::Vec;

use sector0_memory::{NoMemory, copied, with_capacity};

pub use crate::lzma::LITERAL_CONTEXT_BITS;
use crate::{lzma, x86};

/// Packs `code`, and the `data` that follow it. Larger blocks pack better. `compress` has to give a
/// raw LZMA stream with [`LITERAL_CONTEXT_BITS`] and no position bits.
pub fn pack(
    code: &[u8],
    data: &[u8],
    block_bytes: usize,
    compress: fn(&[u8]) -> Vec<u8>,
) -> Vec<u8> {
    let blocks = (0..).step_by(block_bytes).zip(code.chunks(block_bytes));
    let streams: Vec<_> = blocks.flat_map(|(start, block)| x86::split(block, start)).collect();
    let lengths = [code.len(), block_bytes].into_iter().chain(streams.iter().map(Vec::len));
    let stream = compress(&[&streams.concat(), data].concat());
    lengths.flat_map(|length| (length as u32).to_le_bytes()).chain(stream).collect()
}

/// Fills `program`, which has to be as long as it was. This takes 24 KiB beside `packed`, whose
/// memory then serves for the spare block, if that fits in it.
#[inline(never)]
pub fn unpack(packed: Vec<u8>, program: &mut [u8]) -> Result<(), NoMemory> {
    let number = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;
    let [code_bytes, block_bytes, rest @ ..] = packed.as_chunks().0 else { return Ok(()) };
    let code_bytes = number(code_bytes).min(program.len());
    let block_bytes = number(block_bytes).min(code_bytes).max(1);
    let count = code_bytes.div_ceil(block_bytes) * x86::STREAMS;
    let Some(table) = rest.get(..count) else { return Ok(()) };
    lzma::decode(&packed[4 * (2 + count)..], program)?;
    let table = copied(table)?;

    let mut lengths = table.iter().map(number);
    let spare = Some(packed).filter(|packed| packed.capacity() >= block_bytes);
    let mut spare = spare.map_or_else(|| with_capacity(block_bytes), Ok)?;
    for (index, block) in program[..code_bytes].chunks_mut(block_bytes).enumerate() {
        spare.clear();
        spare.extend_from_slice(block);
        let mut rest = &spare[..];
        let next = |_| lengths.next().and_then(|it| rest.split_off(..it)).unwrap_or_default();
        x86::join(core::array::from_fn(next), block, index * block_bytes);
    }
    Ok(())
}
