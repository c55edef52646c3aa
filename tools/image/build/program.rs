//! From a linked program to the bytes that a disk holds.

use std::io::Write;

use elf::{ElfBytes, abi, endian::LittleEndian};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use sector0_handover::program::{BLOCK_BYTES, Header, checksum};
use sector0_packing::program::LITERAL_CONTEXT_BITS;

use crate::Result;

/// Overlays are linked from here up, where no kernel lies.
pub const FIRST_OVERLAY_ADDRESS: u64 = 0x4000_0000;

/// The bytes as they lie in memory, less the zeroes at the end, and where they belong.
pub fn flatten(elf: &[u8]) -> Result<(Header, Vec<u8>)> {
    const EMPTY: &str = "a program has no sections";
    let file = ElfBytes::<LittleEndian>::minimal_parse(elf)?;
    let sections = file.section_headers().ok_or(EMPTY)?.into_iter();
    let resident = sections.filter(|section| section.sh_addr < FIRST_OVERLAY_ADDRESS);
    let loaded: Vec<_> =
        resident.filter(|section| section.sh_flags & u64::from(abi::SHF_ALLOC) != 0).collect();
    let start = loaded.iter().map(|section| section.sh_addr).min().ok_or(EMPTY)?;
    let end = loaded.iter().map(|section| section.sh_addr + section.sh_size).max().ok_or(EMPTY)?;

    let mut bytes = Vec::new();
    for section in loaded.iter().filter(|section| section.sh_type != abi::SHT_NOBITS) {
        let (data, _) = file.section_data(section)?;
        let at = (section.sh_addr - start) as usize;
        bytes.resize(bytes.len().max(at + data.len()), 0);
        bytes[at..][..data.len()].copy_from_slice(data);
    }
    Ok((
        Header {
            start: start as u32,
            end: end as u32,
            entry: file.ehdr.e_entry as u32,
            is_packed: false,
        },
        bytes,
    ))
}

/// The program as the loader reads it from the volume.
pub fn plain(elf: &[u8]) -> Result<Vec<u8>> {
    let (header, bytes) = flatten(elf)?;
    Ok([&header.to_bytes()[..], &bytes, &checksum(&bytes).to_le_bytes()].concat())
}

/// The same in under half the room, for a floppy. Unpacking is slower than reading any other disk.
pub fn packed(elf: &[u8]) -> Result<Vec<u8>> {
    let (header, mut bytes) = flatten(elf)?;
    bytes.resize((header.end - header.start) as usize, 0);
    let file = ElfBytes::<LittleEndian>::minimal_parse(elf)?;
    let code = file.section_header_by_name(".text")?.ok_or("the kernel has no code")?;
    let (header, sum) = (Header { is_packed: true, ..header }, checksum(&bytes));
    let packed = pack(&bytes, code.sh_size as usize, BLOCK_BYTES);
    Ok([&header.to_bytes()[..], &packed, &sum.to_le_bytes()].concat())
}

/// Packs bytes that start with code.
pub fn pack(bytes: &[u8], code_bytes: usize, block_bytes: usize) -> Vec<u8> {
    let (code, data) = bytes.split_at(code_bytes);
    sector0_packing::program::pack(code, data, block_bytes, |bytes| {
        let options = LzmaOptions {
            dict_size: 2 << 20,
            lc: LITERAL_CONTEXT_BITS,
            lp: 0,
            pb: 0,
            nice_len: LzmaOptions::NICE_LEN_MAX,
            ..LzmaOptions::with_preset(6)
        };
        let encode = || {
            let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
            writer.write_all(bytes)?;
            writer.finish()
        };
        encode().expect("a vector takes all")
    })
}

/// A PE file without the table of symbols at its end.
pub fn without_symbols(pe: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize| Some(u32::from_le_bytes(*pe.get(at..)?.first_chunk()?) as usize);
    // The COFF header holds the table's offset, and then its length.
    let fields = number(0x3C)? + 12;
    let mut stripped = pe.get(..number(fields)?)?.to_vec();
    stripped.get_mut(fields..fields + 8)?.fill(0);
    Some(stripped)
}
