//! Everything that boots, as ELF files with their symbols.
//!
//! Code is in sections whose names start with `.text16`, `.text32` or `.text64`, after the mode
//! that it runs in. Those sections hold no data, so each disassembles from end to end.

use elf::{ElfBytes, abi, endian::LittleEndian};
use sector0_handover::program::{Header, checksum};

/// One linked program.
#[derive(Clone, Copy)]
pub struct Binary {
    /// A name for reports and files.
    pub name: &'static str,
    /// The ELF file.
    pub elf: &'static [u8],
}

/// The boot sector and the loader: 16-bit and 32-bit code.
pub const LOADER: Binary =
    Binary { name: "loader", elf: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-loader")) };

/// The step into long mode: 32-bit and 64-bit code.
pub const LONG_MODE: Binary = Binary {
    name: "long-mode",
    elf: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-long-mode")),
};

/// The 64-bit kernel, with the engine inside.
pub const KERNEL_X86_64: Binary = Binary {
    name: "kernel-x86_64",
    elf: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-kernel")),
};

/// Every program, in the order in which they run.
pub static ALL: [Binary; 3] = [LOADER, LONG_MODE, KERNEL_X86_64];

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
            checksum: checksum(&bytes),
        };
        (header, bytes)
    }

    /// The program as the loader reads it from the volume.
    pub(crate) fn program_file(self) -> Vec<u8> {
        let (header, bytes) = self.flatten();
        [&header.to_bytes()[..], &bytes].concat()
    }
}
