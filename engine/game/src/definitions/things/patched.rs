//! What only a DeHackEd patch makes of a type.

use sector0_math::Fixed;

use super::Sound;

/// Doom has mixtures of flags that ours do not, and MBF21 has further fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patched {
    /// Doom's word of flags: see [`DoomBits`](super::DoomBits).
    pub bits: u32,
    /// It falls even when it is thrown as a missile.
    pub has_gravity: bool,
    /// It appears under the ceiling, but does not hang there.
    pub starts_at_ceiling: bool,
    /// Its corpse falls, whether or not it can be raised.
    pub corpse_falls: bool,
    /// As a player, it picks nothing up.
    pub takes_nothing: bool,
    /// The actions of the state in which it appears are not done.
    pub skips_first_actions: bool,
    /// The usual one, and that of the hardest skill.
    pub speeds: [Option<Fixed>; 2],
    /// From its centre.
    pub melee_range: Option<Fixed>,
    /// Those of one group do not turn on each other.
    pub infighting_group: Option<i32>,
    /// Their missiles spare each other. Those of a negative group spare nobody.
    pub projectile_group: Option<i32>,
    /// Their blasts spare each other.
    pub splash_group: Option<i32>,
    pub rip_sound: Sound,
    pub weapon_bits: WeaponBits,
    /// Doom's own code pointers take its ammunition for a shot, and not their own amounts.
    pub has_ammo_per_shot: bool,
}

bitflags::bitflags! {
    /// A weapon's flags in MBF21.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct WeaponBits: u8 {
        const NO_THRUST = 1;
        const SILENT = 1 << 1;
        const NO_AUTO_FIRE = 1 << 2;
        const AUTO_SWITCH_FROM = 1 << 4;
        const NO_AUTO_SWITCH_TO = 1 << 5;
    }
}
