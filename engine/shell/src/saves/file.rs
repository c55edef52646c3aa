//! A save's file. The title comes first, so that a menu reads only the start of each.

use alloc::{format, string::String, vec::Vec};
use core::cell::Cell;

use sector0_game::{NetgameSetup, Setup, Skill, TICS_PER_SECOND, World};
use sector0_game::{envelope, save::ENVELOPE};
use sector0_level::Compatibility;
use sector0_memory::{NoMemory, collect};
use sector0_ui::printable;
use serde::{Deserialize, Serialize};

/// Enough to hold the envelope's start and any title.
pub(super) const TITLE_BYTES: usize = 64;
const TITLE_LETTERS: usize = 34;
/// The longest name that a player can type, which leaves a title room for the time.
pub(crate) const NAME_LETTERS: usize = TITLE_LETTERS - " 59:59".len();

#[derive(Serialize, Deserialize)]
pub(super) struct Save<'a> {
    pub title: &'a str,
    #[serde(borrow, deserialize_with = "envelope::list")]
    pub files: Vec<&'a str>,
    pub map: &'a str,
    pub skill: Skill,
    /// A bit for each linedef that the automap has, from the lowest.
    pub seen: &'a [u8],
    pub snapshot: &'a [u8],
    /// The rules if the player's setting chose them, and who plays if several do.
    #[serde(deserialize_with = "envelope::or_none", skip_serializing_if = "Option::is_none")]
    pub extras: Option<(Option<Compatibility>, Option<NetgameSetup>)>,
}

impl Save<'_> {
    /// That of a world in which its snapshot can be restored.
    pub fn setup(&self) -> Setup {
        let (compatibility, netgame) = self.extras.clone().unwrap_or_default();
        Setup { skill: self.skill, compatibility, netgame, ..Setup::default() }
    }
}

/// The save's name, cut to leave room for the time played.
pub(super) fn title(name: &str, world: &World) -> String {
    let seconds = world.tic() / TICS_PER_SECOND;
    let time = format!(" {}:{:02}", seconds / 60, seconds % 60);
    format!("{:.1$}{time}", printable(name), TITLE_LETTERS - time.len())
}

/// A title less its time, if it has one.
pub(crate) fn name_in_title(title: &str) -> Option<&str> {
    title.rsplit_once(' ').map(|(name, _)| name)
}

/// The title in a file's first bytes.
pub(super) fn peek_title(start: &[u8]) -> Option<String> {
    Some(format!("{:.TITLE_LETTERS$}", printable(ENVELOPE.peek(start).ok()?)))
}

pub(super) fn pack(seen: &[Cell<bool>]) -> Result<Vec<u8>, NoMemory> {
    let byte =
        |eight: &[Cell<bool>]| eight.iter().rfold(0, |byte, bit| byte << 1 | u8::from(bit.get()));
    collect(seen.chunks(8).map(byte))
}

pub(super) fn unpack(bits: &[u8], seen: &[Cell<bool>]) {
    for (place, linedef) in seen.iter().enumerate() {
        linedef.set(bits.get(place / 8).is_some_and(|byte| byte >> (place % 8) & 1 != 0));
    }
}
