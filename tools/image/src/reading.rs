//! Reading back the top folder of an image that has been played on.

use std::io::{self, Cursor, Read};

use fatfs::{FileAttributes, FileSystem, FsOptions, TimeProvider};
use sector0_handover::{SECTOR_BYTES, boot_sector};

use crate::{Entry, is_ours, volume::FixedTime};

/// What an image holds, apart from hidden files.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// The files that are as [`build`](crate::build) left them, going by their dates.
    pub built: Vec<Entry>,
    /// The files that the game or another system has written.
    pub written: Vec<Entry>,
    /// The names of the folders.
    pub folders: Vec<String>,
}

/// Reads an image of any medium.
pub fn read(mut image: Vec<u8>) -> io::Result<Contents> {
    let damaged = |what: &str| io::Error::other(format!("{what} is damaged"));
    if !is_ours(&image) {
        return Err(damaged("its first sector"));
    }
    let start = [0, 1].map(|byte| image[boot_sector::VOLUME_START + byte]);
    let start = usize::from(u16::from_le_bytes(start)) * SECTOR_BYTES;
    let volume = image.get_mut(start..).ok_or_else(|| damaged("its volume"))?;
    let room = volume.len() as u64;
    let fat = FileSystem::new(Cursor::new(volume), FsOptions::new())?;
    let mut contents = Contents::default();
    for entry in fat.root_dir().iter() {
        let entry = entry?;
        let (name, mut bytes) = (entry.file_name(), Vec::new());
        if entry.attributes().contains(FileAttributes::HIDDEN) || name.starts_with('.') {
            continue;
        }
        if entry.is_dir() {
            contents.folders.push(name);
            continue;
        }
        if entry.to_file().take(room).read_to_end(&mut bytes)? as u64 != entry.len() {
            return Err(damaged(&name));
        }
        let is_built = entry.modified() == FixedTime.get_current_date_time();
        if is_built { &mut contents.built } else { &mut contents.written }
            .push(Entry { name, bytes });
    }
    Ok(contents)
}
