//! The flags of types and of things in play.

use sector0_level::PlayerColour;
use serde::{Deserialize, Serialize};

/// A thing's flags. Those before `ECHO` and from `FRIEND` to `FORCES_BLAST` are keywords of the
/// text. Patches and play set the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags(u64);

bitflags::bitflags! {
    impl Flags: u64 {
        /// It blocks movement.
        const SOLID = 1;
        /// Its top touches the ceiling.
        const HANGING = 1 << 1;
        /// It does not fall.
        const FLOATING = 1 << 2;
        /// It is drawn as a blur, and is hard to aim at.
        const SHADOW = 1 << 3;
        /// It can be hurt.
        const SHOOTABLE = 1 << 4;
        /// It opens doors, sets off some lines, and is stopped by others.
        const MONSTER = 1 << 5;
        /// It flies until it hits something.
        const MISSILE = 1 << 6;
        /// Killing or taking it counts in the tally.
        const COUNTS = 1 << 7;
        /// It is picked up even if it is of no use.
        const ALWAYS = 1 << 8;
        /// Shots raise dust from it.
        const BLOODLESS = 1 << 9;
        /// Blasts do not hurt it.
        const BLASTPROOF = 1 << 10;
        /// It shoots as readily as if its target were half as far.
        const EAGER = 1 << 11;
        /// No monster turns on it, and it turns on whoever hurt it last.
        const DREADED = 1 << 12;
        /// On the hardest skill it moves and bites twice as fast.
        const QUICKENS = 1 << 13;
        /// As a missile, it passes through everything until it reaches its target.
        const GHOST = 1 << 14;
        /// A weapon that the player starts with.
        const START = 1 << 15;
        /// A weapon whose first shot goes where it is aimed.
        const STEADY = 1 << 16;
        /// A weapon that berserk strength makes ten times as strong.
        const BRAWN = 1 << 17;
        /// It is never drawn.
        const INVISIBLE = 1 << 18;
        /// It walks off ledges.
        const DROPOFF = 1 << 19;
        /// It passes through walls and things.
        const NOCLIP = 1 << 20;

        /// It is an earlier self of the player.
        const ECHO = 1 << 22;
        /// It can be picked up.
        const PICKUP = 1 << 23;
        /// It waits until it sees the player, whatever it hears.
        const AMBUSH = 1 << 24;
        /// It has just been in pain, and strikes back at the first chance.
        const JUST_HIT = 1 << 25;
        /// It has just shot, and moves before it shoots again.
        const JUST_ATTACKED = 1 << 26;
        /// It is hurling itself at its target.
        const CHARGING = 1 << 27;
        /// A monster dropped it.
        const DROPPED = 1 << 28;
        /// It has been killed.
        const CORPSE = 1 << 29;
        /// The actions of its state have yet to be done.
        const FRESH = 1 << 30;
        /// It has left the world, and its place in the table is free.
        const GONE = 1 << 31;
        /// A conveyor or a pusher has thrust it since it last moved.
        const CARRIED = 1 << 32;
        /// No sector knows of it, and so no floor carries it.
        const NO_SECTOR = 1 << 33;
        /// It neither flies up and down, nor bounces high.
        const KEEPS_HEIGHT = 1 << 34;
        /// It has set off a line type that works once, and can set off no more.
        const LINE_SPENT = 1 << 35;

        /// It fights on the players' side.
        const FRIEND = 1 << 36;
        /// It bounces off floors and ceilings, and unless it is a missile off walls.
        const BOUNCES = 1 << 37;
        /// It dies when something solid touches it.
        const TOUCHY = 1 << 38;
        /// What is behind it shows through.
        const TRANSLUCENT = 1 << 39;
        /// It falls an eighth as fast.
        const LOW_GRAVITY = 1 << 40;
        /// As a missile, it flies on through what it hurts.
        const RIPS = 1 << 41;
        /// Its blasts hurt even what is blastproof.
        const FORCES_BLAST = 1 << 42;
        /// No monster turns on it.
        const IGNORED = 1 << 43;
        /// It turns on whoever hurt it last.
        const NO_THRESHOLD = 1 << 44;
        /// It does not shoot from afar, as the arch-vile does not.
        const SHORT_RANGE = 1 << 45;
        /// It does not shoot from near by, as the revenant does not.
        const LONG_MELEE = 1 << 46;
        /// It shoots often from afar, as the cyberdemon does.
        const RASH = 1 << 47;
        /// It is heard all over the level as it wakes and dies.
        const LOUD = 1 << 48;
        /// It is loud and blastproof.
        const BOSS = 1 << 49;
        /// Its death counts as a mancubus's in MAP07.
        const MAP07_BOSS_1 = 1 << 50;
        /// As an arachnotron's.
        const MAP07_BOSS_2 = 1 << 51;
        /// As the boss's in E1M8.
        const E1M8_BOSS = 1 << 52;
        /// In E2M8.
        const E2M8_BOSS = 1 << 53;
        /// In E3M8.
        const E3M8_BOSS = 1 << 54;
        /// In E4M6.
        const E4M6_BOSS = 1 << 55;
        /// In E4M8.
        const E4M8_BOSS = 1 << 56;
        /// Its greens are drawn grey.
        const GREY = 1 << 57;
        /// Or brown. With both flags they are red.
        const BROWN = 1 << 58;
    }
}

impl Flags {
    pub(crate) const COLOURS: Self = Self::GREY.union(Self::BROWN);

    pub(crate) fn colour(self) -> Option<PlayerColour> {
        match (self.contains(Self::GREY), self.contains(Self::BROWN)) {
            (false, false) => None,
            (true, false) => Some(PlayerColour::Grey),
            (false, true) => Some(PlayerColour::Brown),
            (true, true) => Some(PlayerColour::Red),
        }
    }
}
