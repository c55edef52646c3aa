//! A thing's flags as DeHackEd patches know them, and what they come to as [`Flags`].
//!
//! Code pointers set and test any of these bits in play, also those that mean nothing here, which
//! patches use as variables. So a thing keeps the word that it was last given as well.

use super::Flags;

/// Doom's word of flags, and MBF21's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoomBits {
    pub doom: u32,
    pub mbf21: u32,
}

const NONE: Flags = Flags::empty();

/// The flag for each of Doom's bits, from the lowest.
#[rustfmt::skip]
const DOOM: [Flags; 32] = [
    Flags::PICKUP, Flags::SOLID, Flags::SHOOTABLE, Flags::INVISIBLE.union(Flags::NO_SECTOR),
    NONE, Flags::AMBUSH, Flags::JUST_HIT, Flags::JUST_ATTACKED,
    NONE, Flags::FLOATING, Flags::DROPOFF, NONE,
    Flags::NOCLIP, NONE, NONE, NONE,
    Flags::MISSILE, Flags::DROPPED, Flags::SHADOW, Flags::BLOODLESS,
    NONE, NONE, NONE, NONE,
    Flags::CHARGING, NONE, Flags::GREY, Flags::BROWN,
    Flags::TOUCHY, Flags::BOUNCES, Flags::FRIEND, Flags::TRANSLUCENT,
];

#[rustfmt::skip]
const MBF21: [Flags; 19] = [
    Flags::LOW_GRAVITY, Flags::SHORT_RANGE, Flags::IGNORED, Flags::BLASTPROOF,
    Flags::FORCES_BLAST, Flags::RASH, Flags::EAGER, Flags::NO_THRESHOLD,
    Flags::LONG_MELEE, Flags::BOSS, BOSSES[0].0, BOSSES[1].0,
    BOSSES[2].0, BOSSES[3].0, BOSSES[4].0, BOSSES[5].0,
    BOSSES[6].0, Flags::RIPS, Flags::LOUD,
];

/// The flag that gives a thing the part of one of Doom's bosses, by its number, in one map.
pub const BOSSES: [(Flags, u16, &str); 7] = [
    (Flags::MAP07_BOSS_1, 67, "MAP07"),
    (Flags::MAP07_BOSS_2, 68, "MAP07"),
    (Flags::E1M8_BOSS, 3003, "E1M8"),
    (Flags::E2M8_BOSS, 16, "E2M8"),
    (Flags::E3M8_BOSS, 7, "E3M8"),
    (Flags::E4M6_BOSS, 16, "E4M6"),
    (Flags::E4M8_BOSS, 7, "E4M8"),
];

impl DoomBits {
    const SPECIAL: u32 = 1;
    const NO_BLOCKMAP: u32 = 1 << 4;
    pub const SPAWN_CEILING: u32 = 1 << 8;
    pub const NO_GRAVITY: u32 = 1 << 9;
    pub const PICKS_UP: u32 = 1 << 11;
    const FLOAT: u32 = 1 << 14;
    const TELEPORT: u32 = 1 << 15;
    const CORPSE: u32 = 1 << 20;
    const COUNT_KILL: u32 = 1 << 22;
    const COUNT_ITEM: u32 = 1 << 23;
    pub const TRANSLATION: u32 = 3 << 26;
    /// Those that MBF added.
    pub const OF_MBF: u32 = 7 << 28;
    pub const TRANSLUCENT: u32 = 1 << 31;
    /// What a thing outside the blockmap cannot be.
    const TOUCHABLE: Flags = Flags::PICKUP.union(Flags::SOLID).union(Flags::SHOOTABLE);

    /// Those of a type that no patch has given any.
    pub fn of_type(flags: Flags) -> Self {
        let has = |flag, bit| if flags.contains(flag) { bit } else { 0 };
        let is_effect = flags.intersects(Flags::MISSILE | Flags::FLOATING)
            && !flags.intersects(Self::TOUCHABLE);
        let counts =
            if flags.contains(Flags::PICKUP) { Self::COUNT_ITEM } else { Self::COUNT_KILL };
        let given = has(Flags::HANGING, Self::SPAWN_CEILING)
            | has(Flags::FLOATING | Flags::MONSTER, Self::FLOAT)
            | has(Flags::COUNTS, counts)
            | if is_effect { Self::NO_BLOCKMAP } else { 0 };
        Self::of(flags, given)
    }

    /// Those of a thing that was last `given` a word, and whose flags may have changed since.
    pub fn of(mut flags: Flags, given: u32) -> Self {
        if flags.contains(Flags::HANGING) {
            flags |= Flags::FLOATING;
        }
        let hidden = if given & Self::NO_BLOCKMAP == 0 { NONE } else { Self::TOUCHABLE };
        let word = |table: &[Flags], given: u32| {
            (0..).zip(table).fold(0, |word, (bit, &flag)| {
                let is_set = if (flag - hidden).is_empty() {
                    given >> bit & 1 != 0
                } else {
                    flags.intersects(flag)
                };
                word | u32::from(is_set) << bit
            })
        };
        let corpse = if flags.contains(Flags::CORPSE) { Self::CORPSE } else { 0 };
        Self { doom: word(&DOOM, given) | corpse, mbf21: word(&MBF21, 0) }
    }

    /// Whether it has all of the others.
    pub fn contains(self, others: Self) -> bool {
        others.doom & !self.doom == 0 && others.mbf21 & !self.mbf21 == 0
    }

    /// What they make of a thing's flags. `walks` says whether it has a sequence for chasing.
    pub fn applied_to(self, mut flags: Flags, walks: bool) -> Flags {
        for (table, word) in [(&DOOM[..], self.doom), (&MBF21[..], self.mbf21)] {
            (0..).zip(table).for_each(|(bit, &flag)| flags.set(flag, word >> bit & 1 != 0));
        }
        let has = |bit| self.doom & bit != 0;
        flags.set(
            Flags::COUNTS,
            has(if has(Self::SPECIAL) { Self::COUNT_ITEM } else { Self::COUNT_KILL }),
        );
        flags.set(Flags::KEEPS_HEIGHT, !has(Self::FLOAT));
        // Ours hang only if they are never to leave the ceiling.
        let hangs = has(Self::SPAWN_CEILING)
            && has(Self::NO_GRAVITY)
            && !walks
            && !flags.contains(Flags::MISSILE);
        flags.set(Flags::HANGING, hangs);
        if hangs {
            flags -= Flags::FLOATING;
        }
        if has(Self::TELEPORT) {
            flags |= Flags::DROPOFF;
        }
        if has(Self::NO_BLOCKMAP) { flags - Self::TOUCHABLE } else { flags }
    }
}
