//! Everything that boots, as ELF files with their symbols.
//!
//! A program that runs in several CPU modes has its code in sections named `.text16`, `.text32`
//! or `.text64`. No code section holds data, so each disassembles from end to end.

use elf::{ElfBytes, abi, endian::LittleEndian};
use miniz_oxide::deflate::compress_to_vec_zlib;
use sector0_handover::program::Header;

use crate::Entry;

/// One linked program.
#[derive(Clone, Copy)]
pub struct Binary {
    /// A name for reports and files.
    pub name: &'static str,
    /// The ELF file.
    pub elf: &'static [u8],
}

macro_rules! binary {
    ($name:literal, $file:literal) => {
        Binary { name: $name, elf: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-", $file)) }
    };
}

/// The boot sector and the loader: 16-bit and 32-bit code.
pub static LOADER: Binary = binary!("loader", "loader.i586-unknown-linux-gnu");
/// The 32-bit kernel, with the engine inside.
pub static KERNEL_I486: Binary = binary!("kernel-i486", "kernel.i586-unknown-linux-gnu");
/// The step into long mode: 32-bit and 64-bit code.
pub static LONG_MODE: Binary = binary!("long-mode", "long-mode.x86_64-unknown-none");
/// The 64-bit kernel, with the engine inside.
pub static KERNEL_X86_64: Binary = binary!("kernel-x86_64", "kernel.x86_64-unknown-none");

/// Every program.
pub static ALL: [Binary; 4] = [LOADER, KERNEL_I486, LONG_MODE, KERNEL_X86_64];

impl Binary {
    /// The bytes as they lie in memory, less the zeroes at the end, and where they belong.
    pub(crate) fn flatten(self) -> (Header, Vec<u8>) {
        const LINKED: &str = "the build links valid ELF files";
        let file = ElfBytes::<LittleEndian>::minimal_parse(self.elf).expect(LINKED);
        let sections = file.section_headers().expect(LINKED).into_iter();
        let loaded: Vec<_> =
            sections.filter(|section| section.sh_flags & u64::from(abi::SHF_ALLOC) != 0).collect();
        let start = loaded.iter().map(|section| section.sh_addr).min().expect(LINKED);
        let end = loaded.iter().map(|section| section.sh_addr + section.sh_size).max();

        let mut bytes = Vec::new();
        for section in loaded.iter().filter(|section| section.sh_type != abi::SHT_NOBITS) {
            let (data, _) = file.section_data(section).expect(LINKED);
            let at = (section.sh_addr - start) as usize;
            bytes.resize(bytes.len().max(at + data.len()), 0);
            bytes[at..][..data.len()].copy_from_slice(data);
        }
        let header = Header {
            start: start as u32,
            end: end.expect(LINKED) as u32,
            entry: file.ehdr.e_entry as u32,
        };
        (header, bytes)
    }

    /// The program as the loader reads it from the volume.
    pub(crate) fn program_file(self, name: &str) -> Entry {
        let (header, bytes) = self.flatten();
        let bytes = [&header.to_bytes()[..], &compress_to_vec_zlib(&bytes, 6)].concat();
        Entry { name: name.into(), bytes }
    }
}
