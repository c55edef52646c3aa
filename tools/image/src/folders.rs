//! Copies an old image's folders to the one that replaces it.
//!
//! They are the user's, or an index or a recycle bin that another system left. The tool makes only
//! those of the UEFI program, which is the one file that is not copied.

use std::io::{self, Cursor, Read, Seek, Write};

use fatfs::{Dir, DirEntry, FileAttributes, FileSystem, FsOptions};

use crate::{
    Image, boot_code,
    reading::{damaged, volume_of},
    volume::{FixedTime, add_attributes, fix_dot_entries},
};

/// Limits that stop the copy of a damaged folder which contains itself.
const MAX_DEPTH: usize = 64;
const MAX_ENTRIES: usize = 1 << 16;

impl Image {
    /// Copies the folders of `old`, and sets the hidden attribute of all that has it there.
    pub fn take_folders_from(&mut self, old: &mut [u8]) -> io::Result<()> {
        let old = FileSystem::new(Cursor::new(volume_of(old)?), FsOptions::new())?;
        let volume = volume_of(&mut self.bytes)?;
        let options = FsOptions::new().time_provider(&FixedTime);
        let new = FileSystem::new(Cursor::new(&mut *volume), options)?;
        let mut hidden = Vec::new();
        for entry in old.root_dir().iter() {
            let entry = entry?;
            if entry.is_dir() {
                let named = |cause| io::Error::other(format!("{}: {cause}", entry.file_name()));
                copy(&entry, &new.root_dir(), &[]).map_err(named)?;
            }
            if entry.attributes().contains(FileAttributes::HIDDEN) {
                hidden.push(entry.file_name());
            }
        }
        let entries = new.root_dir().iter().flatten();
        let short_names: Vec<_> = entries
            .filter(|entry| hidden.contains(&entry.file_name()))
            .map(|entry| entry.short_file_name())
            .collect();
        let space = new.stats()?;
        let cluster_bytes = space.cluster_size() as usize;
        let free_bytes = space.free_clusters() as usize * cluster_bytes;
        self.report.free_bytes = self.report.free_bytes.min(free_bytes);
        new.unmount()?;
        drop(old);
        short_names.iter().for_each(|name| add_attributes(volume, name, FileAttributes::HIDDEN));
        fix_dot_entries(volume, cluster_bytes);
        Ok(())
    }
}

/// Whether it names the game, as every build does. Someone may have put another loader in its place.
fn is_our_program<T: Read + Write + Seek>(entry: &DirEntry<'_, T>) -> bool {
    const NAME: &[u8] = b"Sector Zero";
    let mut bytes = Vec::new();
    _ = entry.to_file().take(entry.len()).read_to_end(&mut bytes);
    bytes.windows(NAME.len()).any(|text| text == NAME)
}

fn copy<T: Read + Write + Seek>(
    entry: &DirEntry<'_, T>,
    to: &Dir<'_, T>,
    folders: &[&str],
) -> io::Result<()> {
    let name = entry.file_name();
    let path = [folders, &[&name]].concat();
    if path.join("/").eq_ignore_ascii_case(boot_code::UEFI_PATH) && is_our_program(entry) {
        return Ok(());
    }
    if entry.is_file() {
        let mut file = to.create_file(&name)?;
        file.truncate()?;
        let length = io::copy(&mut entry.to_file(), &mut file)?;
        return if length == entry.len() { Ok(()) } else { Err(damaged(&name)) };
    }
    let to = to.create_dir(&name)?;
    for (count, inner) in entry.to_dir().iter().enumerate() {
        let inner = inner?;
        if folders.len() == MAX_DEPTH || count == MAX_ENTRIES {
            return Err(damaged(&name));
        }
        if !matches!(inner.file_name().as_str(), "." | "..") {
            copy(&inner, &to, &path)?;
        }
    }
    Ok(())
}
