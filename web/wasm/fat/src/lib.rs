//! The kernel's FAT driver as WebAssembly, with which `web/src/disk.ts` reads and writes the top
//! folder of the PC's disk.
//!
//! The page keeps the disk, and copies bytes in and out when it is asked to. Each call mounts the
//! volume afresh, since the PC writes to it in between.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code)]

use sector0_drivers::{
    block::{BlockDevice, Error},
    fat::Volume,
    files::Volumes,
};
use sector0_handover::SECTOR_BYTES;
use sector0_platform::{DiskError, Files};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Fills `to` from an offset in the volume.
    fn read_volume(offset: usize, to: *mut u8, length: usize);
    safe fn write_volume(offset: usize, from: *const u8, length: usize);
    /// Fills `to` with an argument of the call in progress, whose length the call gave.
    fn take_argument(index: usize, to: *mut u8);
    safe fn give_entry(name: *const u8, length: usize, file_bytes: u32);
    safe fn give_contents(from: *const u8, length: usize);
    safe fn give_error(text: *const u8, length: usize);
}

/// The page's volume, with the sectors that were last read from it.
struct PageVolume(Vec<u8>);

impl BlockDevice for PageVolume {
    fn read_some(&mut self, first: u32, most: u32) -> Result<&[u8], Error> {
        self.0.resize(most as usize * SECTOR_BYTES, 0);
        // SAFETY: the page writes at most the buffer's length.
        unsafe { read_volume(first as usize * SECTOR_BYTES, self.0.as_mut_ptr(), self.0.len()) };
        Ok(&self.0)
    }

    fn write(&mut self, first: u32, bytes: &[u8]) -> Result<(), Error> {
        let (start, length) = (first as usize * SECTOR_BYTES, bytes.len());
        write_volume(start, bytes.as_ptr(), length);
        let padding = length.next_multiple_of(SECTOR_BYTES) - length;
        write_volume(start + length, [0; SECTOR_BYTES].as_ptr(), padding);
        Ok(())
    }
}

fn argument(index: usize, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes the argument, and `length` is what it said that this has.
    unsafe { take_argument(index, bytes.as_mut_ptr()) };
    bytes
}

fn name(length: usize) -> Result<String, DiskError> {
    String::from_utf8(argument(0, length)).or(Err(DiskError::BadName))
}

fn on_volume(work: impl FnOnce(Volumes) -> Result<(), DiskError>) {
    let volume = Volume::mount(PageVolume(Vec::new())).map_err(DiskError::from);
    if let Err(error) = volume.and_then(|it| work(it.into())) {
        let text = error.to_string();
        give_error(text.as_ptr(), text.len());
    }
}

/// Gives an entry for each file that is not hidden.
#[unsafe(no_mangle)]
pub extern "C" fn list_files() {
    on_volume(|mut files| {
        for file in files.list("")?.iter().filter(|it| !it.is_folder) {
            give_entry(file.name.as_ptr(), file.name.len(), file.size);
        }
        Ok(())
    });
}

/// Gives the contents of the file that argument 0 names.
#[unsafe(no_mangle)]
pub extern "C" fn read_file(name_length: usize) {
    on_volume(|mut files| {
        let file = files.open(&name(name_length)?)?;
        let mut bytes = vec![0; file.size() as usize];
        file.read_at(0, &mut bytes)?;
        give_contents(bytes.as_ptr(), bytes.len());
        Ok(())
    });
}

/// Creates or replaces the file that argument 0 names, with argument 1 as its contents.
#[unsafe(no_mangle)]
pub extern "C" fn write_file(name_length: usize, length: usize) {
    on_volume(|mut files| files.write(&name(name_length)?, &argument(1, length)));
}
