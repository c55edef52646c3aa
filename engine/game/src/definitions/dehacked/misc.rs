//! A patch's changes to weapons, ammunition, pickups and cheats.

use alloc::string::String;

use sector0_level::Compatibility;
use sector0_text::{Error, Lexer};
use sector0_wad::Name;

use super::numbers::{self, Numbers};
use super::things::set_sequence;
use super::{bits, number, set_within, unknown};
use crate::definitions::cheats::{Cheat, Cheats};
use crate::definitions::things::{Action, PickupEffect, Types, WeaponBits, labels};

/// DeHackEd has the first two the wrong way round.
const SEQUENCES: [(&str, Name); 5] = [
    ("deselect frame", labels::SELECT),
    ("select frame", labels::DESELECT),
    ("bobbing frame", labels::IDLE),
    ("shooting frame", labels::SHOOT),
    ("firing frame", labels::FLASH),
];
/// In the order of [`Cheat::ALL`].
const CHEATS: &str = "change music,chainsaw,god mode,ammo & keys,ammo,no clipping 1,no clipping 2,\
    invincibility,berserk,invisibility,radiation suit,auto-map,lite-amp goggles,behold menu,\
    level warp,player position,map cheat";
const MAX_CHEAT_LETTERS: usize = 16;
/// What a clip of each kind holds in Doom, in the order of [`Types::ammo`].
const CLIPS: [u16; 4] = [10, 4, 1, 20];
/// Ammunition types from this on mean none.
const NO_AMMO: i32 = 4;
/// Twice this, as with a pack, still fits in 16 bits.
const MAX_AMOUNT: i32 = 32_000;
const WEAPONS: usize = 9;
const BFG_CELLS: u16 = 40;
/// `Monsters Infight` is an instruction of Doom's program. With this one, kin hurt each other.
const INFIGHTING: i32 = 221;

pub fn set_cheat(cheats: &mut Cheats, key: &str, mut value: Lexer<'_>) -> Result<(), Error> {
    let cheat =
        CHEATS.split(',').zip(Cheat::ALL).find(|it| it.0 == key).ok_or_else(|| unknown(key))?.1;
    // A byte that is no letter ends a code that is shorter than Doom's.
    let code = value.rest().text.split(sector0_text::NOT_UTF8).next().unwrap_or_default();
    let code = code.trim_end_matches('\u{FF}');
    if code.len() > MAX_CHEAT_LETTERS || !code.bytes().all(|it| it.is_ascii_alphanumeric()) {
        return Err("a cheat is up to 16 letters and digits".into());
    }
    cheats.codes[cheat as usize] = String::from(code);
    Ok(())
}

/// The amounts that several pickups and weapons depend on.
pub struct Supplies {
    clips: [u16; 4],
    bfg_cells: u16,
    /// By weapon.
    per_shot: [Option<u16>; WEAPONS],
}

impl Supplies {
    /// Gives the weapons the flags that they have in MBF21.
    pub fn begin(types: &mut Types) -> Self {
        for (weapon, bits) in [
            (0, WeaponBits::AUTO_SWITCH_FROM | WeaponBits::NO_AUTO_SWITCH_TO),
            (1, WeaponBits::AUTO_SWITCH_FROM),
            (7, WeaponBits::NO_AUTO_SWITCH_TO),
        ] {
            numbers::weapon(types, weapon)
                .into_iter()
                .for_each(|id| types.types[id].patched.weapon_bits = bits);
        }
        Self { clips: CLIPS, bfg_cells: BFG_CELLS, per_shot: [None; WEAPONS] }
    }

    pub fn set_weapon(
        &mut self,
        (types, numbers): (&mut Types, &mut Numbers),
        weapon: i32,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        let id = numbers::weapon(types, weapon)?;
        let value =
            if key == "mbf21 bits" { bits::read(value, &[bits::WEAPON]) } else { number(value) }?;
        match key {
            "ammo type" => {
                let ammo = (value < NO_AMMO).then(|| numbers::ammo(types, value)).transpose()?;
                let uses = &mut types.types[id].uses;
                *uses = ammo.map(|ammo| (ammo as u8, uses.map_or(1, |(_, cost)| cost)));
                return Ok(());
            }
            "mbf21 bits" => {
                types.types[id].patched.weapon_bits = WeaponBits::from_bits_truncate(value as u8)
            }
            "ammo per shot" => {
                self.per_shot[weapon as usize] = Some(value.clamp(0, MAX_AMOUNT) as u16)
            }
            _ => {
                let &(_, label) =
                    SEQUENCES.iter().find(|it| it.0 == key).ok_or_else(|| unknown(key))?;
                let first = numbers.frame(types, value)?;
                return Ok(set_sequence(&mut types.types[id], label, first)?);
            }
        }
        numbers.need(Compatibility::Mbf21);
        Ok(())
    }

    pub fn set_ammo(
        &mut self,
        types: &mut Types,
        ammo: i32,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        let (ammo, value) = (numbers::ammo(types, ammo)?, number(value)?);
        let amount = match key {
            "max ammo" => &mut types.ammo[ammo].most,
            "per ammo" => &mut self.clips[ammo],
            _ => return Err(unknown(key)),
        };
        set_within(value, 0, MAX_AMOUNT, &mut |it| *amount = it as u16)
    }

    pub fn set_misc(
        &mut self,
        types: &mut Types,
        cheats: &mut Cheats,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        let asked = number(value)?;
        let value = asked.clamp(0, MAX_AMOUNT) as u16;
        // Armour of class 1 takes a third of each hit, and any other half.
        let (points, percent) = (value.saturating_mul(100), [0, 33, 50][usize::from(value.min(2))]);
        let mut give = |item: &str, new_amount: Option<u16>, new_most: Option<u16>| {
            let first = types.named(item).and_then(|it| types.types[it].pickup_effects.first_mut());
            if let Some(
                PickupEffect::Health { amount, most } | PickupEffect::Armour { amount, most, .. },
            ) = first
            {
                (*amount, *most) = (new_amount.unwrap_or(*amount), new_most.unwrap_or(*most));
            }
        };
        match key {
            "initial health" => types.types[types.player].health = value.max(1).into(),
            "initial bullets" => types.ammo[0].start = value,
            "max health" => give("health-bonus", None, Some(value)),
            "max armor" => give("armour-bonus", None, Some(value)),
            "max soulsphere" => give("soulsphere", None, Some(value)),
            "soulsphere health" => give("soulsphere", Some(value), None),
            "megasphere health" => give("megasphere", Some(value), Some(value)),
            "green armor class" | "blue armor class" => {
                let item = if key.starts_with('g') { "green-armour" } else { "blue-armour" };
                let armour = PickupEffect::Armour { amount: points, most: points, percent };
                types
                    .named(item)
                    .into_iter()
                    .for_each(|it| types.types[it].pickup_effects.fill(armour));
            }
            "god mode health" => cheats.god_health = value.max(1),
            "idfa armor" => cheats.idfa_armour.points = value,
            "idfa armor class" => cheats.idfa_armour.percent = percent,
            "idkfa armor" => cheats.idkfa_armour.points = value,
            "idkfa armor class" => cheats.idkfa_armour.percent = percent,
            "bfg cells/shot" => self.bfg_cells = value,
            "monsters infight" => types.has_infighting = asked == INFIGHTING,
            _ => return Err(unknown(key)),
        }
        set_within(asked, 0, MAX_AMOUNT, &mut drop)
    }

    /// Gives each pickup as many clips as before, and with a weapon two of the kind that it now uses.
    pub fn finish(self, types: &mut Types) {
        let clips = |kind: u8, count: u16| {
            let amount = self.clips[usize::from(kind)].saturating_mul(count).min(MAX_AMOUNT as u16);
            PickupEffect::Ammo { kind, amount }
        };
        for id in types.types.ids() {
            if let Some(&PickupEffect::Weapon(weapon)) = types.pickup_effects(id).first() {
                let ammo = types.weapon(weapon).uses.map(|(kind, _)| clips(kind, 2));
                types.types[id].pickup_effects.splice(1.., ammo);
                continue;
            }
            for effect in &mut types.types[id].pickup_effects {
                if let PickupEffect::Ammo { kind, amount } = *effect {
                    *effect = clips(kind, amount / CLIPS[usize::from(kind)]);
                }
            }
        }
        for action in types.actions.iter_mut().filter(|it| **it == Action::Drain(BFG_CELLS)) {
            *action = Action::Drain(self.bfg_cells);
        }
        if let Some((_, cost)) = types.named("bfg").and_then(|bfg| types.types[bfg].uses.as_mut()) {
            *cost = self.bfg_cells;
        }
        for (weapon, per_shot) in (0..).zip(self.per_shot) {
            if let (Ok(id), Some(cost)) = (numbers::weapon(types, weapon), per_shot) {
                let kind = &mut types.types[id];
                (kind.uses, kind.patched.has_ammo_per_shot) =
                    (kind.uses.map(|it| (it.0, cost)), true);
            }
        }
    }
}
