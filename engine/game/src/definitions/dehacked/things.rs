//! A patch's changes to types of thing.

use alloc::{format, vec::Vec};

use sector0_level::Compatibility;
use sector0_math::{Fixed, sort};
use sector0_memory::{NoMemory, push};
use sector0_text::{Error, Lexer};
use sector0_wad::Name;

use super::numbers::{Numbers, entry, find};
use super::{bits, number, set_within, unknown};
use crate::definitions::things::{
    BOSSES, Dice, DoomBits, Flags, Sound, StateId, Type, TypeId, Types, labels,
};

const SEQUENCES: [(&str, Name); 8] = [
    ("initial frame", labels::IDLE),
    ("first moving frame", labels::CHASE),
    ("injury frame", labels::PAIN),
    ("close attack frame", labels::MELEE),
    ("far attack frame", labels::SHOOT),
    ("death frame", labels::DEATH),
    ("exploding frame", labels::BURST),
    ("respawn frame", labels::RAISE),
];
const SOUNDS: [&str; 6] =
    ["alert sound", "death sound", "attack sound", "pain sound", "action sound", "rip sound"];
const MBF21_KEYS: &str =
    "mbf21 bits,infighting group,projectile group,splash group,rip sound,fast speed,melee range";

/// Sounds that stand for any of their family, when a monster wakes or dies.
const FAMILIES: [[&str; 2]; 2] =
    [["posit1/posit2/posit3", "bgsit1/bgsit2"], ["podth1/podth2/podth3", "bgdth1/bgdth2"]];
/// The frame in which a thing vanishes, and the one of crushed remains.
const NULL_FRAME: StateId = StateId(0);
const GIBS_FRAME: StateId = StateId(895);
/// Far from where health could overflow.
const MAX_HEALTH: i32 = 1 << 29;
/// A greater speed than this is a missile's, in 16.16.
const MAX_STEP: i32 = 255;
/// Doom moves no missile further than this on each axis.
const MAX_MISSILE_SPEED: i32 = 30;

/// The fields whose meaning depends on others, for each type that has been patched. Sorted.
#[derive(Default)]
pub struct Things(Vec<(TypeId, Draft)>);

#[derive(Clone, Copy, Default)]
struct Draft {
    bits: Option<u32>,
    mbf21_bits: Option<u32>,
    /// The usual one, and that of the hardest skill.
    speeds: [Option<i32>; 2],
    /// In the order of [`SOUNDS`]. Their names may come later.
    sounds: [Option<i32>; 6],
    /// What maps place it by.
    number: Option<u16>,
}

impl Things {
    /// Turns what Doom's text says with numbers into the flags that MBF21 has for it.
    pub fn begin(types: &mut Types) -> Self {
        let blank = Type::blank(Default::default(), TypeId(0));
        for kind in types.types.iter_mut() {
            let flags = &mut kind.body.flags;
            flags.set(Flags::SHORT_RANGE, kind.range != blank.range);
            flags.set(Flags::LONG_MELEE, kind.closest != blank.closest);
            flags.set(Flags::RASH, kind.caution != blank.caution);
            flags.set(Flags::IGNORED | Flags::NO_THRESHOLD, flags.contains(Flags::DREADED));
            flags.set(Flags::LOUD, flags.contains(Flags::BLASTPROOF));
            if flags.contains(Flags::MISSILE) {
                *flags |= Flags::FLOATING;
            }
            for (flag, number, _) in BOSSES {
                flags.set(flag, kind.number == Some(number));
            }
            *flags -= Flags::DREADED | Flags::QUICKENS;
            (kind.range, kind.closest, kind.caution) = (blank.range, blank.closest, blank.caution);
            kind.patched.bits = DoomBits::of_type(*flags).doom;
        }
        Self::default()
    }

    pub fn set(
        &mut self,
        (types, numbers): (&mut Types, &mut Numbers),
        thing: i32,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        let id = numbers.thing(types, thing)?;
        let own_number = types.types[id].number;
        let draft = entry(&mut self.0, id, || Draft { number: own_number, ..Draft::default() })?;
        let value = match key {
            "bits" => bits::read(value, &[bits::THING]),
            "mbf21 bits" => bits::read(value, &[bits::MBF21_THING]),
            _ => number(value),
        }?;
        if MBF21_KEYS.split(',').any(|it| it == key) {
            numbers.need(Compatibility::Mbf21);
        }
        if let Some(&(_, label)) = SEQUENCES.iter().find(|it| it.0 == key) {
            let first = numbers.frame(types, value)?;
            return Ok(set_sequence(&mut types.types[id], label, first)?);
        } else if let Some(place) = SOUNDS.iter().position(|&it| it == key) {
            draft.sounds[place] = Some(value);
            return Ok(());
        } else if key == "dropped item" {
            types.types[id].drops =
                (value != 0).then(|| numbers.thing(types, value)).transpose()?;
            return Ok(());
        }
        let (is_player, kind) = (id == types.player, &mut types.types[id]);
        let length = |most: i32, set: &mut Fixed| {
            set_within(value, 0, Fixed::int(most).0, &mut |it| *set = Fixed(it))
        };
        match key {
            "id #" => draft.number = u16::try_from(value).ok().filter(|&it| it > 0),
            // The player starts with `Initial Health`.
            "hit points" if is_player => {}
            "hit points" => kind.health = value.clamp(-MAX_HEALTH, MAX_HEALTH),
            "reaction time" => {
                return set_within(value, 0, 255, &mut |it| kind.reaction_time = it as u8);
            }
            "pain chance" => kind.pain_chance = value.clamp(0, 256) as u16,
            "speed" => return set_within(value, 0, i32::MAX, &mut |it| draft.speeds[0] = Some(it)),
            "fast speed" => draft.speeds[1] = Some(value).filter(|&it| it >= 0),
            "width" => return length(256, &mut kind.body.radius),
            "height" => return length(4096, &mut kind.body.height),
            "melee range" => return length(8192, kind.patched.melee_range.insert(Fixed::ZERO)),
            "mass" => {
                return set_within(value.min(u16::MAX.into()), 0, i32::MAX, &mut |it| {
                    kind.mass = it as u16
                });
            }
            "missile damage" => {
                return set_within(value.min(u16::MAX.into()), 0, i32::MAX, &mut |times| {
                    kind.damage = Dice { count: 1, sides: 8, times: times as u16 };
                });
            }
            "infighting group" => kind.patched.infighting_group = Some(value),
            "projectile group" => kind.patched.projectile_group = Some(value),
            "splash group" => kind.patched.splash_group = Some(value),
            // Blood is red here.
            "blood color" => {}
            "mbf21 bits" => draft.mbf21_bits = Some(value as u32),
            "bits" => {
                let value = *draft.bits.insert(value as u32);
                for (added, by) in [
                    (DoomBits::TRANSLUCENT, Compatibility::Boom),
                    (DoomBits::OF_MBF, Compatibility::Mbf),
                ] {
                    numbers.need(if value & added == 0 { Compatibility::Vanilla } else { by });
                }
                if value & DoomBits::TRANSLATION != 0 {
                    return Err(format!("thing {thing} keeps its colours").into());
                }
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    /// Does what has to wait for the last patch.
    pub fn finish(self, types: &mut Types, numbers: &Numbers) -> Result<(), NoMemory> {
        // Of types with one number, maps place the first.
        let mut placed = Vec::new();
        for (order, id) in (0u32..).zip(numbers.things()) {
            let number = find(&self.0, id).map_or(types.types[id].number, |it| it.number);
            number.map_or(Ok(()), |it| push(&mut placed, (u32::from(it) << 16 | order, id.0)))?;
        }
        sort::ascending::<(u32, u32)>(&mut placed);
        placed.dedup_by_key(|it| it.0 >> 16);
        types.numbers.clear();
        for (number, id) in placed {
            push(&mut types.numbers, ((number >> 16) as u16, TypeId(id)))?;
        }
        self.0.into_iter().try_for_each(|(id, draft)| {
            draft.finish(&mut types.types[id], id == types.player, numbers)
        })
    }
}

impl Draft {
    fn finish(self, kind: &mut Type, is_player: bool, numbers: &Numbers) -> Result<(), NoMemory> {
        let has = |kind: &Type, label| kind.sequences.iter().any(|it| it.0 == label);
        let walks = has(kind, labels::CHASE) && !is_player;
        if self.bits.or(self.mbf21_bits).is_some() {
            let own = DoomBits::of(kind.body.flags, kind.patched.bits);
            let bits = DoomBits {
                doom: self.bits.unwrap_or(own.doom),
                mbf21: self.mbf21_bits.unwrap_or(own.mbf21),
            };
            (kind.body.flags, kind.patched.bits) =
                (bits.applied_to(kind.body.flags, walks), bits.doom);
        }
        if let Some(bits) = self.bits {
            kind.patched.has_gravity = bits & DoomBits::NO_GRAVITY == 0;
            kind.patched.starts_at_ceiling = bits & DoomBits::SPAWN_CEILING != 0;
            kind.patched.takes_nothing = bits & DoomBits::PICKS_UP == 0;
            kind.patched.corpse_falls = kind.name != "lost-soul";
        }
        let flags = &mut kind.body.flags;
        let is_missile = flags.contains(Flags::MISSILE);
        flags.set(Flags::MONSTER, (walks || flags.contains(Flags::MONSTER)) && !is_missile);
        kind.patched.speeds = self.speeds.map(|speed| {
            let is_fixed = is_missile || speed? > MAX_STEP;
            Some(if is_fixed {
                Fixed(speed?).min(Fixed::int(MAX_MISSILE_SPEED))
            } else {
                Fixed::int(speed?)
            })
        });
        let Type { wake_sound, death_sound, attack_sound, pain_sound, roam_sound, patched, .. } =
            kind;
        let sounds =
            [wake_sound, death_sound, attack_sound, pain_sound, roam_sound, &mut patched.rip_sound];
        for (place, (sound, number)) in sounds.into_iter().zip(self.sounds).enumerate() {
            let Some(name) = number.map(|it| numbers.sound(it)) else { continue };
            let mut families =
                FAMILIES.get(place).into_iter().flatten().filter_map(|it| Sound::parse(it));
            let family = families.find(|it| name.is_some_and(|name| it.choices().contains(&name)));
            // A boss that is heard all over the level still is.
            let is_loud = sound.is_loud;
            *sound = family.unwrap_or(Sound::of(name, false));
            sound.is_loud = is_loud;
        }
        if self.mbf21_bits.is_some() {
            let is_loud = kind.body.flags.intersects(Flags::LOUD | Flags::BOSS);
            (kind.wake_sound.is_loud, kind.death_sound.is_loud) = (is_loud, is_loud);
        }
        for (label, state, is_needed) in [
            (labels::PAIN, NULL_FRAME, kind.pain_chance > 0),
            (labels::CRUSHED, GIBS_FRAME, kind.body.flags.contains(Flags::SHOOTABLE)),
        ] {
            if is_needed && !is_player && !has(kind, label) {
                push(&mut kind.sequences, (label, state))?;
            }
        }
        Ok(())
    }
}

/// Frame 0 takes the sequence away.
pub fn set_sequence(kind: &mut Type, label: Name, first: StateId) -> Result<(), NoMemory> {
    kind.sequences.retain(|it| it.0 != label);
    if first == NULL_FRAME { Ok(()) } else { push(&mut kind.sequences, (label, first)) }
}
