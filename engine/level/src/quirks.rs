//! The habits of Doom's engine that maps made for it rely on. `docs/play/wads.md` describes each.

use crate::Compatibility;

bitflags::bitflags! {
    /// The rules by which a map differs from a text map, which has none of them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Quirks: u64 {
        /// Each start of a player but the last is a further body of that player.
        const VOODOO_DOLLS = 1;
        /// The dead set off lines, some bosses need no living player, and one who leaves a map
        /// dead starts the next afresh.
        const DEATH_EXITS = 1 << 1;
        /// Tag 0 is a tag like any other.
        const TAG_ZERO = 1 << 2;
        /// A move that is refused still picks up what it would have touched.
        const ITEM_BUMPS = 1 << 3;
        /// A monster that teleports kills whoever is there.
        const MONSTERS_TELEFRAG = 1 << 4;
        /// A monster from a spawn cube does not.
        const HARMLESS_CUBES = 1 << 5;
        /// A line is crossed by whoever passes its end so near as to touch it. One who stands
        /// exactly on a line along an axis is to its west or south.
        const LONG_TRIGGERS = 1 << 6;
        /// The use key stops at a line of any type.
        const USE_STOPS_AT_SPECIALS = 1 << 7;
        /// A sector's neighbours lie across its lines that are marked two-sided, and may be itself.
        /// Their highest floor is at least -500, and their highest ceiling at least 0.
        const DOOM_NEIGHBOURS = 1 << 8;
        /// A stair rises by a step for each sector that it passes over as busy, and the search for
        /// further stairs goes on from its last step.
        const DOOM_STAIRS = 1 << 9;
        /// No damage kills a player in a sector that ends the level.
        const SAFE_EXIT_SECTORS = 1 << 10;
        /// Armour that takes 33% of a hit takes an exact third.
        const ARMOUR_THIRDS = 1 << 11;
        /// The game's first texture and no texture are the same.
        const BLANK_FIRST_TEXTURE = 1 << 12;
        /// Some vertical offsets of a texture's patches are ignored.
        const IGNORED_PATCH_OFFSETS = 1 << 13;
        /// A mover that comes exactly to its end takes one more tic to notice.
        const LATE_ARRIVALS = 1 << 14;
        /// A barrel that is crushed flat before it explodes never does.
        const CRUSHED_BARRELS = 1 << 15;
        /// The map's [`Reject`](crate::Reject) table counts.
        const REJECT = 1 << 16;
        /// A weapon is fired or changed in the tic in which it becomes ready, and one that has run
        /// dry is put away without its pause after the last shot.
        const PROMPT_WEAPONS = 1 << 17;
        /// An item rides on any moving floor that it touches, and not just that under its centre.
        const WIDE_ITEMS = 1 << 18;
    }
}

impl Quirks {
    /// The quirks that each set of rules gains, and those that it loses.
    const CHANGES: &[(Compatibility, Self, Self)] =
        &[(Compatibility::Vanilla, Self::from_bits_retain((1 << 19) - 1), Self::empty())];

    /// Those of an engine, in the map of that name.
    pub fn of(compatibility: Compatibility, map: &[u8]) -> Self {
        let changes = Self::CHANGES.iter().filter(|change| change.0 <= compatibility);
        let quirks =
            changes.fold(Self::empty(), |quirks, &(_, gains, loses)| (quirks | gains) - loses);
        quirks - if map == b"MAP30" { Self::HARMLESS_CUBES } else { Self::MONSTERS_TELEFRAG }
    }
}
