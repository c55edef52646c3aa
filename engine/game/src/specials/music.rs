//! The things that change the music when a player enters their sector. `MUSINFO` names the tunes.

use serde::{Deserialize, Serialize};

/// From entering the sector to the change.
const DELAY_TICS: u8 = 30;

/// Tunes are numbered from the first of [`MUSIC_CHANGERS`](crate::MUSIC_CHANGERS).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MusicChange {
    pub playing: u8,
    next: u8,
    tics_left: u8,
}

impl MusicChange {
    /// `entered` is the tune of a sector that a player is in.
    #[inline]
    pub(super) fn tick(&mut self, entered: Option<u8>) {
        if let Some(next) = entered.filter(|&it| it != self.next) {
            (self.next, self.tics_left) = (next, DELAY_TICS);
        }
        self.tics_left = self.tics_left.saturating_sub(1);
        if self.tics_left == 0 {
            self.playing = self.next;
        }
    }
}
