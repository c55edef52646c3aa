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

        /// A sector's floor and ceiling can move at once.
        const SEPARATE_PLANES = 1 << 19;
        /// A line that is crossed or shot is not spent until it has worked.
        const LINES_WAIT = 1 << 20;
        /// Tag 0 is a tag for lights and teleporters.
        const TAG_ZERO_LIGHTS = 1 << 21;
        /// A floor and a ceiling never pass each other, and a floor stays where it is as it crushes.
        const BOUNDED_PLANES = 1 << 22;
        /// A door that is opened by hand lights the sectors with its line's tag.
        const DOOR_LIGHTS = 1 << 23;
        /// Things that are thrust drift on as slowly as a player does, and freely in the air.
        const SLOW_DRIFT = 1 << 24;
        /// Any thrust can send a monster over a ledge, and not only a conveyor's or a pusher's.
        const THRUST_OFF_LEDGES = 1 << 25;
        /// Ice, mud and point pushers act on players alone.
        const PLAYER_FORCES = 1 << 26;
        /// A doll that is carried very slowly stops in each tic, even while its player is pushing to move.
        const SLOW_DOLLS = 1 << 27;
        /// No doll stops then, carried or not.
        const DOLLS_FEEL_KEYS = 1 << 28;
        /// A door's lights change as it arrives, and not as it moves.
        const SUDDEN_DOOR_LIGHTS = 1 << 29;
        /// Pain elementals spit lost souls however many there are.
        const COUNTLESS_SOULS = 1 << 30;
        /// There is room for many more missiles, drops and effects.
        const MANY_ACTORS = 1 << 31;
        /// What the code pointer `Spawn` makes does not take its maker's side.
        const OWN_SIDES = 1 << 32;
        /// Monsters of one side do not turn on each other.
        const NO_INFIGHTING = 1 << 33;
        /// Ammunition that is picked up changes the weapon as the weapons' own flags say.
        const WEAPON_FLAGS = 1 << 34;
        /// Things have the mean of the lights that their sector's floor and ceiling have been given.
        const PLANES_LIGHT_THINGS = 1 << 35;
    }
}

impl Quirks {
    /// What a text map gains by using a line type of Boom's.
    pub const OF_BOOM_LINES: Self = Self::SEPARATE_PLANES.union(Self::SLOW_DRIFT);

    /// Those of an engine, in the map of that name.
    pub fn of(compatibility: Compatibility, map: &[u8]) -> Self {
        let mut quirks = Self::from_bits_retain(Self::SEPARATE_PLANES.bits() - 1);
        if compatibility >= Compatibility::Boom {
            quirks -= Self::TAG_ZERO | Self::DOOM_NEIGHBOURS | Self::DOOM_STAIRS;
            quirks |= Self::OF_BOOM_LINES
                | Self::LINES_WAIT
                | Self::COUNTLESS_SOULS
                | Self::MANY_ACTORS
                | Self::TAG_ZERO_LIGHTS
                | Self::BOUNDED_PLANES
                | Self::DOOR_LIGHTS
                | Self::SUDDEN_DOOR_LIGHTS
                | Self::THRUST_OFF_LEDGES
                | Self::PLAYER_FORCES
                | Self::SLOW_DOLLS
                | Self::DOLLS_FEEL_KEYS;
        }
        if compatibility >= Compatibility::Mbf {
            quirks -= Self::PLAYER_FORCES
                | Self::DOLLS_FEEL_KEYS
                | Self::HARMLESS_CUBES
                | Self::SUDDEN_DOOR_LIGHTS
                | Self::MONSTERS_TELEFRAG;
            quirks |= Self::PLANES_LIGHT_THINGS;
        }
        if compatibility >= Compatibility::Mbf21 {
            quirks -= Self::THRUST_OFF_LEDGES | Self::SLOW_DOLLS;
            quirks |= Self::WEAPON_FLAGS;
        }
        quirks.fitted_to(map)
    }

    /// In Doom, monsters telefrag in MAP30, and cubes are harmless in the other maps.
    pub fn fitted_to(self, map: &[u8]) -> Self {
        self - if map == b"MAP30" { Self::HARMLESS_CUBES } else { Self::MONSTERS_TELEFRAG }
    }

    /// Whether they are those of a map in Doom's format.
    pub fn are_of_doom_map(self) -> bool {
        self.contains(Self::IGNORED_PATCH_OFFSETS)
    }
}
