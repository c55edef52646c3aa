//! The properties of a type.

use sector0_math::Fixed;
use sector0_text::{Error, Lexer};

use super::values::{ThingValues, within};
use super::{Dice, Flags, PickupEffect, Sound, Type, Types};
use crate::definitions::basics::{Keys, Power};

const MAX_PICKUP_EFFECTS: usize = 16;

/// Reads one property.
#[cold]
pub fn read(kind: &mut Type, words: &mut Lexer<'_>, types: &Types) -> Result<(), Error> {
    let word = words.token();
    match word.text {
        "radius" => kind.body.radius = Fixed::int(words.integer(0, 128)?),
        "height" => kind.body.height = Fixed::int(words.integer(0, 1024)?),
        "health" => kind.health = words.integer(1, 30_000)?,
        "mass" => kind.mass = words.number(1, u16::MAX)?,
        "speed" => kind.speed = words.number(0, 30)?,
        "fast-speed" => kind.fast_speed = words.number(0, 30)?,
        "flinch" => kind.pain_chance = words.number(0, 256)?,
        "worth" => kind.worth = words.number(0, 50_000)?,
        "damage" => kind.damage = Dice::read(words)?,
        "range" => kind.range = words.number(0, 32_767)?,
        "closest" => kind.closest = words.number(0, 32_767)?,
        "keeps" => kind.keeps = words.number(0, 32_767)?,
        "arc" => kind.arc = words.number(0, 256)?,
        "caution" => kind.caution = words.number(0, 256)?,
        "kin" => kind.kin = words.kind(types)?,
        "drops" if words.accept("-") => kind.drops = None,
        "drops" => kind.drops = Some(words.kind(types)?),
        "wake-sound" => kind.wake_sound = Sound::read(words)?,
        "roam-sound" => kind.roam_sound = Sound::read(words)?,
        "take-sound" => kind.take_sound = Sound::read(words)?,
        "attack-sound" => kind.attack_sound = Sound::read(words)?,
        "pain-sound" => kind.pain_sound = Sound::read(words)?,
        "death-sound" => kind.death_sound = Sound::read(words)?,
        "scripted" => kind.is_scripted = true,
        "slot" => kind.slot = words.number(1, 9)?,
        "rank" => kind.rank = words.number(0, 255)?,
        "uses" => kind.uses = Some((words.ammo(types)?, words.number(1, 999)?)),
        "always" => kind.body.flags |= Flags::ALWAYS | Flags::PICKUP,
        "gives" => {
            within(kind.pickup_effects.len(), MAX_PICKUP_EFFECTS, "gifts in this type")?;
            kind.pickup_effects.push(pickup_effect(words, types)?);
            kind.body.flags |= Flags::PICKUP;
        }
        _ => {
            let flag = Flags::from_name(&word.text.to_ascii_uppercase().replace('-', "_"));
            let later = Flags::FRIEND.bits()..=Flags::FORCES_BLAST.bits();
            let flag =
                flag.filter(|it| it.bits() < Flags::ECHO.bits() || later.contains(&it.bits()));
            kind.body.flags |= flag.ok_or_else(|| word.expected("a property", ""))?;
        }
    }
    Ok(())
}

fn pickup_effect(words: &mut Lexer<'_>, types: &Types) -> Result<PickupEffect, Error> {
    let points = |words: &mut Lexer<'_>| words.number(1, 999);
    let word = words.token();
    Ok(match word.text {
        "health" => PickupEffect::Health { amount: points(words)?, most: points(words)? },
        "armour" => PickupEffect::Armour {
            amount: points(words)?,
            most: points(words)?,
            percent: words.number(1, 100)? as u8,
        },
        "ammo" => PickupEffect::Ammo { kind: words.ammo(types)?, amount: points(words)? },
        "pack" => PickupEffect::Pack,
        "weapon" => PickupEffect::Weapon(words.weapon(types)?),
        "wield" => PickupEffect::Wield(words.weapon(types)?),
        "key" => PickupEffect::Key(
            words.expect_with("a key, such as blue-card or red-skull", |word| {
                Keys::from_name(&word.to_ascii_uppercase().replace('-', "_"))
            })?,
        ),
        "power" => {
            let power = words.expect_with("a power", Power::from_name)?;
            let lasts = words.accept("forever");
            PickupEffect::Power(
                power,
                if lasts { u16::MAX } else { words.number(1, u16::MAX - 1)? },
            )
        }
        _ => return Err(word.expected("what it gives", "")),
    })
}
