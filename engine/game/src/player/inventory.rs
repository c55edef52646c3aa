//! What a player carries.

use serde::{Deserialize, Serialize};

use super::cheating::CheatFlags;
use crate::definitions::basics::{Keys, Power};
use crate::definitions::things::{Flags, MAX_AMMO, TypeId, Types, WeaponBits, labels};

/// Weapons, ammunition, armour, keys and powers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inventory {
    /// The health that the level was entered with.
    pub first_health: u16,
    /// Points of armour.
    pub armour: u16,
    /// How much of each hit the armour takes.
    pub armour_percent: u8,
    /// Each kind, in the order that the game defines them.
    pub ammo: [u16; MAX_AMMO],
    /// The backpack, which doubles the room for ammunition.
    pub has_pack: bool,
    /// A bit for each weapon owned, in the order that the game defines them.
    pub weapons: u32,
    /// The one in hand.
    pub weapon: Option<u8>,
    /// The worth of all that has been killed and taken since the game began.
    pub score: u32,
    /// They do not leave the level.
    pub keys: Keys,
    /// The tics left of each [`Power`], and `u16::MAX` for ever.
    pub powers: [u16; 7],
    /// A save has these in a record of their own, and a replay has none.
    #[serde(skip)]
    pub cheats: CheatFlags,
}

impl Inventory {
    /// That of a new game.
    pub fn new(types: &Types) -> Self {
        let mut inventory =
            Self { first_health: types.types[types.player].health as u16, ..Self::default() };
        inventory.ammo.iter_mut().zip(&types.ammo).for_each(|(has, ammo)| *has = ammo.start);
        for weapon in 0..types.weapons.len() as u8 {
            inventory.weapons |=
                u32::from(types.weapon(weapon).body.flags.contains(Flags::START)) << weapon;
        }
        inventory.weapon = inventory.best_weapon(types);
        inventory
    }

    /// Whether a power is at work.
    pub fn has(&self, power: Power) -> bool {
        self.tics_left(power) > 0
    }

    /// How long a power has to go, which is `u16::MAX` if it lasts.
    pub fn tics_left(&self, power: Power) -> u16 {
        self.powers[power as usize]
    }

    /// Less anything that these types do not know, as an inventory from another game may have.
    pub(crate) fn suited_to(mut self, types: &Types) -> Self {
        self.weapons &= ((1u64 << types.weapons.len()) - 1) as u32;
        self.ammo[types.ammo.len()..].fill(0);
        if !self.weapon.is_some_and(|weapon| self.owned().any(|it| it == weapon)) {
            self.weapon = self.best_weapon(types);
        }
        Self { first_health: self.first_health.max(1), ..self }
    }

    pub(crate) fn owned(&self) -> impl DoubleEndedIterator<Item = u8> + Clone + use<> {
        let weapons = self.weapons;
        (0..(u32::BITS - weapons.leading_zeros()) as u8)
            .filter(move |weapon| weapons >> weapon & 1 != 0)
    }

    pub(crate) fn can_fire(&self, weapon: u8, types: &Types) -> bool {
        self.is_loaded(weapon, types)
            || types.sequence(types.weapons[usize::from(weapon)], labels::EMPTY).is_some()
    }

    pub(crate) fn is_loaded(&self, weapon: u8, types: &Types) -> bool {
        types.weapon(weapon).uses.is_none_or(|(ammo, cost)| self.ammo[usize::from(ammo)] >= cost)
    }

    /// The highest in rank of those that can fire.
    pub(crate) fn best_weapon(&self, types: &Types) -> Option<u8> {
        self.owned().max_by_key(|&weapon| (self.can_fire(weapon, types), types.weapon(weapon).rank))
    }

    pub(crate) fn max_ammo(&self, ammo: usize, types: &Types) -> u16 {
        types.ammo[ammo].most << u8::from(self.has_pack)
    }

    /// The type of the weapon in hand.
    pub(crate) fn weapon_type(&self, types: &Types) -> Option<TypeId> {
        self.weapon.map(|weapon| types.weapons[usize::from(weapon)])
    }

    pub(crate) fn weapon_flags(&self, types: &Types) -> Flags {
        self.weapon_type(types).map(|kind| types.body(kind).flags).unwrap_or_default()
    }

    pub(crate) fn weapon_bits(&self, types: &Types) -> WeaponBits {
        self.weapon.map(|it| types.weapon(it).patched.weapon_bits).unwrap_or_default()
    }

    /// The weapon to change to by MBF21's flags, now that there is more of a kind than `before`.
    pub(crate) fn weapon_for_new_ammo(
        &self,
        kind: usize,
        before: u16,
        types: &Types,
    ) -> Option<u8> {
        let is_of_kind = |(ammo, _): &(u8, u16)| usize::from(*ammo) == kind;
        let in_hand = types.weapon(self.weapon?).uses.filter(is_of_kind);
        let gains = |&weapon: &u8| {
            let it = types.weapon(weapon);
            !it.patched.weapon_bits.contains(WeaponBits::NO_AUTO_SWITCH_TO)
                && it
                    .uses
                    .filter(is_of_kind)
                    .is_some_and(|(_, cost)| before < cost && cost <= self.ammo[kind])
        };
        let gives_way =
            in_hand.is_none() && self.weapon_bits(types).contains(WeaponBits::AUTO_SWITCH_FROM);
        self.owned().rfind(gains).filter(|_| gives_way)
    }

    /// The ammunition of the weapon in hand, if it uses any.
    pub(crate) fn ammo_in_hand(&self, types: &Types) -> Option<u16> {
        let (ammo, _) = types.weapon(self.weapon?).uses?;
        Some(self.ammo[usize::from(ammo)])
    }

    /// Takes so much of the ammunition in hand, or else a shot's, if there is enough.
    pub(crate) fn spend_ammo(&mut self, amount: Option<u16>, types: &Types) -> bool {
        self.weapon.and_then(|weapon| types.weapon(weapon).uses).is_none_or(|(ammo, cost)| {
            let has = &mut self.ammo[usize::from(ammo)];
            has.checked_sub(amount.unwrap_or(cost)).map(|left| *has = left).is_some()
        })
    }

    /// Takes so much of the ammunition in hand, or all that there is.
    pub(crate) fn drain_ammo(&mut self, amount: u16, types: &Types) {
        self.use_ammo((!self.has_ammo_per_shot(types)).then_some(amount.into()), types);
    }

    /// Whether a patch has said what a shot takes, in place of the amounts in the weapon's actions.
    pub(crate) fn has_ammo_per_shot(&self, types: &Types) -> bool {
        self.weapon.is_some_and(|it| types.weapon(it).patched.has_ammo_per_shot)
    }

    /// Takes so much, or else a shot's, or all that there is. Less than nothing gives some.
    pub(crate) fn use_ammo(&mut self, amount: Option<i32>, types: &Types) {
        if let Some((ammo, cost)) = self.weapon.and_then(|it| types.weapon(it).uses) {
            let has = &mut self.ammo[usize::from(ammo)];
            *has =
                (i32::from(*has) - amount.unwrap_or(cost.into())).clamp(0, u16::MAX.into()) as u16;
        }
    }

    /// Whether the ammunition in hand is less than so much, or with 0 than a shot's.
    pub(crate) fn has_less_ammo_than(&self, amount: u16, types: &Types) -> bool {
        let uses = self.weapon.and_then(|it| types.weapon(it).uses);
        uses.is_some_and(|(ammo, cost)| {
            self.ammo[usize::from(ammo)] < if amount == 0 { cost } else { amount }
        })
    }

    /// Counts a tic off each power that does not last.
    pub(crate) fn tick_powers(&mut self) {
        for tics in &mut self.powers {
            *tics -= u16::from((1..u16::MAX).contains(tics));
        }
    }
}
