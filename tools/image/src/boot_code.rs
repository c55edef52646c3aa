//! Everything that boots, with its symbols.
//!
//! A program that runs in several CPU modes has its code in sections named `.text16`, `.text32`
//! or `.text64`. No code section holds data, so each disassembles from end to end.

use sector0_handover::{SECTOR_BYTES, overlay, program};

use crate::Entry;

/// One linked program.
#[derive(Clone, Copy)]
pub struct Binary {
    /// A name for reports and files.
    pub name: &'static str,
    /// The ELF file, or for UEFI the PE file.
    pub elf: &'static [u8],
    /// As a disk holds it: the loader as it lies in memory, and the others as files for it.
    pub(crate) stored: &'static [u8],
}

macro_rules! binary {
    ($name:literal, $file:literal) => {
        Binary {
            name: $name,
            elf: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-", $file)),
            stored: include_bytes!(concat!(env!("OUT_DIR"), "/sector0-", $file, ".stored")),
        }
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
/// The program that UEFI starts, with the engine inside.
pub static UEFI: Binary = binary!("uefi", "uefi.x86_64-unknown-uefi");

/// Where UEFI looks for it on a removable disk.
pub(crate) const UEFI_PATH: &str = "EFI/BOOT/BOOTX64.EFI";

/// The 32-bit kernel's file, packed.
pub(crate) static FLOPPY_KERNEL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/floppy-kernel"));

/// The names and contents of its overlays, plain and packed.
static OVERLAYS: &[(&str, &[u8], &[u8])] = include!(concat!(env!("OUT_DIR"), "/overlays.rs"));

/// Every program.
pub static ALL: [Binary; 5] = [LOADER, KERNEL_I486, LONG_MODE, KERNEL_X86_64, UEFI];

/// The boot sector, with gaps for the FAT header and its parameters.
pub(crate) fn boot_sector() -> &'static [u8] {
    &LOADER.stored[..SECTOR_BYTES]
}

/// The rest of the loader, in whole sectors, as a file of the volume.
pub(crate) fn loader_file() -> Entry {
    let mut bytes = LOADER.stored[SECTOR_BYTES..].to_vec();
    bytes.resize(bytes.len().next_multiple_of(SECTOR_BYTES), 0);
    Entry { name: program::LOADER_FILE.into(), bytes }
}

/// The 32-bit kernel's overlays as files of the volume: the essential one, and then by size.
pub fn overlay_files(is_packed: bool) -> Vec<Entry> {
    let file = |&(name, plain, packed): &(&str, &[u8], &[u8])| Entry {
        name: name.into(),
        bytes: if is_packed { packed } else { plain }.into(),
    };
    let mut files: Vec<_> = OVERLAYS.iter().map(file).collect();
    files.sort_by_key(|file| (file.name != overlay::ESSENTIAL_FILE, file.bytes.len()));
    files
}

impl Binary {
    /// The program as a file of the volume.
    pub(crate) fn program_file(self, name: &str) -> Entry {
        Entry { name: name.into(), bytes: self.stored.to_vec() }
    }
}
