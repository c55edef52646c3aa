//! Finding the files on the volume that can be played.
//!
//! Each look inside a file costs a floppy a seek. So names rule out most, and of the others only
//! the first bytes are read.

use alloc::{format, string::String, vec::Vec};

use sector0_platform::{DiskError, FileInfo, Files};
use sector0_wad::Kind;

use crate::progress::Progress;
use crate::spelling::legible;
use crate::start;

const WAD_ENDINGS: [&str; 3] = ["wad", "iwad", "pwad"];
const TEXT_ENDINGS: [&str; 3] = ["txt", "map", ""];
/// Room for a map's opening comments and its first statement.
const TEXT_SAMPLE_BYTES: usize = 2048;

/// What a file is for, in the order that they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Game,
    AddOn,
    Map,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::AddOn => "add-on",
            Self::Map => "map",
        }
    }
}

pub(crate) struct Playable {
    pub file: FileInfo,
    pub role: Role,
}

impl Playable {
    pub fn is_built_in(&self) -> bool {
        self.file.name.eq_ignore_ascii_case(start::BUILT_IN)
    }
}

/// The playable files other than those `known`, by role and then by name.
pub(crate) fn survey(
    volume: &mut dyn Files,
    known: &[String],
    progress: &Progress,
) -> Result<Vec<Playable>, String> {
    let files = volume.list().map_err(|cause| format!("the disk cannot be listed: {cause}"))?;
    let (count, mut found) = (files.len(), Vec::<Playable>::new());
    for (done, file) in files.into_iter().enumerate() {
        progress.advance(done, count);
        if !known.iter().any(|name| name.eq_ignore_ascii_case(&file.name)) {
            found.extend(role(volume, &file).map(|role| Playable { file, role }));
        }
    }
    let keyed = |(place, it): (usize, Playable)| {
        ((it.role, !it.is_built_in(), legible(&it.file.name).to_ascii_lowercase(), place), it)
    };
    let mut found: Vec<_> = found.into_iter().enumerate().map(keyed).collect();
    sector0_math::sort::by(&mut found, |a, b| a.0 < b.0);
    Ok(found.into_iter().map(|(_, it)| it).collect())
}

fn role(volume: &mut dyn Files, file: &FileInfo) -> Option<Role> {
    let name = file.name.to_ascii_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    if name.starts_with('.') || stem == "readme" || name.eq_ignore_ascii_case(start::FILE_NAME) {
        return None;
    }
    let mut sample = [0; TEXT_SAMPLE_BYTES];
    let mut read = |most: usize| -> Result<usize, DiskError> {
        let length = most.min(file.size as usize);
        volume.open(&file.name)?.read_at(0, &mut sample[..length]).map(|()| length)
    };
    if WAD_ENDINGS.contains(&ending) || name.eq_ignore_ascii_case(start::BUILT_IN) {
        // A damaged WAD is listed too, so that choosing it says what is wrong.
        let is_game = read(4).is_ok() && Kind::of(&sample) == Some(Kind::Iwad);
        return Some(if is_game { Role::Game } else { Role::AddOn });
    }
    let length = TEXT_ENDINGS.contains(&ending).then(|| read(TEXT_SAMPLE_BYTES))?.ok()?;
    sector0_level::starts_like_a_map(&sample[..length]).then_some(Role::Map)
}
