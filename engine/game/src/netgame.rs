//! What a game for several players has that a game for one does not: its rules, each player's
//! standing, and the items that are to come back. `docs/play/multiplayer.md` is the manual.

use alloc::vec::Vec;

use sector0_level::{PlayerColour, ThingFlags};
use serde::{Deserialize, Serialize};

use crate::actor::{MAX_PLAYERS, PlayerId};
use crate::definitions::basics::{Power, TICS_PER_SECOND};
use crate::definitions::things::{Flags, PickupEffect};

/// How long a player lies dead before Use or Fire starts another life.
pub const RESPAWN_TICS: u8 = TICS_PER_SECOND as u8;
/// How long an item stays away in a deathmatch.
pub(crate) const ITEM_TICS: u32 = 30 * TICS_PER_SECOND;

/// Whom the players fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameMode {
    /// The monsters.
    #[default]
    Coop,
    /// Each other.
    Deathmatch,
}

/// What the players have agreed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetgameRules {
    /// Whom they fight.
    pub mode: GameMode,
    /// Whether the map's monsters appear.
    pub has_monsters: bool,
    /// A deathmatch ends when a player has so many frags. 0 is no limit.
    pub frag_limit: u8,
    /// Or after so many minutes. 0 is no limit.
    pub minutes: u8,
}

impl NetgameRules {
    /// With no limits, and with monsters only in co-op.
    pub const fn of(mode: GameMode) -> Self {
        Self { mode, has_monsters: matches!(mode, GameMode::Coop), frag_limit: 0, minutes: 0 }
    }

    /// Whether the mode is that.
    pub fn is_deathmatch(self) -> bool {
        self.mode == GameMode::Deathmatch
    }

    /// The flag of a map's things that keeps them out of this game.
    pub(crate) fn barring_flag(self) -> ThingFlags {
        if self.is_deathmatch() { ThingFlags::NOT_DEATHMATCH } else { ThingFlags::NOT_COOP }
    }

    /// Whether a map's thing appears, given its type's flags and what it gives.
    pub(crate) fn admits(self, flags: Flags, gifts: &[PickupEffect]) -> bool {
        let is_barred = |gift: &PickupEffect| match gift {
            PickupEffect::Key(_) => self.is_deathmatch(),
            gift => matches!(gift, PickupEffect::Power(Power::Rewind, _)),
        };
        (self.has_monsters || !flags.contains(Flags::MONSTER)) && !gifts.iter().any(is_barred)
    }

    /// Whether an item that gives these comes back after it has been taken.
    pub(crate) fn brings_back(self, gifts: &[PickupEffect]) -> bool {
        let is_rare = |gift: &PickupEffect| {
            matches!(gift, PickupEffect::Power(Power::Invulnerable | Power::Invisible, _))
        };
        self.is_deathmatch() && !gifts.iter().any(is_rare)
    }
}

/// How one player has fared in a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Standing {
    pub kills: u16,
    pub items: u16,
    pub secrets: u16,
    /// One for each other player killed, less one for each death by no other player.
    pub frags: i16,
    pub deaths: u16,
    /// It counts up to [`RESPAWN_TICS`].
    pub dead_tics: u8,
    /// The player's body stays in the table, where nothing can see or touch it.
    pub has_left: bool,
}

/// An item that has been taken in a deathmatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TakenItem {
    /// Its place among the level's things.
    pub spawn_point: u32,
    pub returns_at_tic: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Netgame {
    pub rules: NetgameRules,
    pub standings: [Standing; MAX_PLAYERS],
    /// The first to come back is first.
    pub taken: Vec<TakenItem>,
}

impl Netgame {
    pub fn new(rules: NetgameRules) -> Self {
        Self { rules, standings: Default::default(), taken: Vec::new() }
    }

    pub fn standing(&mut self, id: PlayerId) -> &mut Standing {
        &mut self.standings[usize::from(id.0)]
    }

    pub fn count_death(&mut self, victim: PlayerId, killer: Option<PlayerId>) {
        let deaths = &mut self.standing(victim).deaths;
        *deaths = deaths.saturating_add(1);
        let (scorer, gain) = killer.map_or((victim, -1), |killer| (killer, 1));
        let frags = &mut self.standing(scorer).frags;
        *frags = frags.saturating_add(gain);
    }

    /// Whether a deathmatch has come to one of its limits after so many tics.
    pub fn is_over(&self, tics: u32) -> bool {
        let NetgameRules { frag_limit, minutes, .. } = self.rules;
        let has_won = |it: &Standing| frag_limit > 0 && it.frags >= frag_limit.into();
        let is_late = minutes > 0 && tics >= u32::from(minutes) * 60 * TICS_PER_SECOND;
        self.rules.is_deathmatch() && (is_late || self.standings.iter().any(has_won))
    }
}

impl PlayerId {
    /// What the player is called, which is the colour that the player wears.
    pub fn name(self) -> &'static str {
        ["Green", "Grey", "Brown", "Red"][usize::from(self.0) % MAX_PLAYERS]
    }

    /// None for the first, who wears what the sprites have.
    pub fn colour(self) -> Option<PlayerColour> {
        self.colour_flags().colour()
    }

    pub(crate) fn colour_flags(self) -> Flags {
        Flags::from_bits_retain(Flags::GREY.bits() * u64::from(self.0)) & Flags::COLOURS
    }
}
