//! What a host offers to play, and whether another machine can play it.

use alloc::{string::String, vec::Vec};

use sector0_game::{NetgameRules, Skill, envelope};
use sector0_level::Compatibility;
use serde::{Deserialize, Serialize};

use crate::packet::Version;

/// The most files in a game, its base included. With their names they fill most of a packet.
pub const MAX_FILES: usize = 16;

/// A file in use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileSum {
    /// Without its folder. It serves only for messages, since copies get renamed.
    pub name: String,
    /// Of what matters in it to play.
    pub sum: u32,
}

impl FileSum {
    /// The longest name that is sent.
    pub const NAME_BYTES: usize = 24;
}

/// A co-op game to resume, of which each player has a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    /// Its slot.
    pub slot: u8,
    /// How many players it began with.
    pub seats: u8,
    /// The checksum of the world in it.
    pub sum: u32,
}

/// All that the machines need to start with the same world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Terms {
    #[serde(deserialize_with = "envelope::list")]
    pub files: Vec<FileSum>,
    /// The host's setting, if it overrides the map's own rules.
    pub compatibility: Option<Compatibility>,
    pub map: String,
    pub skill: Skill,
    pub seed: u32,
    pub rules: NetgameRules,
    pub saved: Option<SavedGame>,
}

/// Why a machine cannot join a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Mismatch {
    #[error("the host runs version {0}, and this is version {own}", own = Version::OWN)]
    Version(Version),
    #[error("the host's offer cannot be read")]
    Unreadable,
    #[error("the host has {0}, which is not loaded here")]
    Lacks(String),
    #[error("{0} is loaded here, but not by the host")]
    Extra(String),
    #[error("{0} is not the same as the host's")]
    Differs(String),
    #[error("the host has {0} at another place among its files")]
    Order(String),
    #[error("the host's rules are set to {0}, and those here to {1}")]
    Rules(&'static str, &'static str),
}

impl Terms {
    /// Compares them with the files and the setting of this machine.
    pub fn compare(
        &self,
        files: &[FileSum],
        compatibility: Option<Compatibility>,
    ) -> Result<(), Mismatch> {
        let is_in = |list: &[FileSum], file: &FileSum| list.iter().any(|it| it.sum == file.sum);
        if let Some(theirs) = self.files.iter().find(|it| !is_in(files, it)) {
            let has_namesake = files.iter().any(|it| it.name.eq_ignore_ascii_case(&theirs.name));
            let mismatch = if has_namesake { Mismatch::Differs } else { Mismatch::Lacks };
            return Err(mismatch(theirs.name.clone()));
        }
        if let Some(own) = files.iter().find(|it| !is_in(&self.files, it)) {
            return Err(Mismatch::Extra(own.name.clone()));
        }
        if let Some((theirs, _)) = self.files.iter().zip(files).find(|it| it.0.sum != it.1.sum) {
            return Err(Mismatch::Order(theirs.name.clone()));
        }
        let name = |setting: Option<Compatibility>| setting.map_or("auto", Compatibility::word);
        match self.compatibility == compatibility {
            true => Ok(()),
            false => Err(Mismatch::Rules(name(self.compatibility), name(compatibility))),
        }
    }
}
