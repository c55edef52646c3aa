//! The numbers by which a patch knows things, frames, sprites, sounds and strings.
//!
//! Past those of Doom and MBF, any number may be used, as DSDHacked has it. Such a thing or frame
//! is made when it is first named.

use alloc::{format, string::String, vec::Vec};

use sector0_level::{Compatibility, Id, SpriteLight};
use sector0_memory::{CheckedReserve, NoMemory, collect};
use sector0_text::Error;
use sector0_wad::Name;

use crate::definitions::things::{State, StateId, Then, Type, TypeId, Types};
use crate::digest::Digest;

/// The frames of Doom and MBF have the first places among the states.
pub const FRAMES: usize = 1076;
/// Doom's own frames and things.
const DOOM_FRAMES: i32 = 967;
const DOOM_THINGS: i32 = 137;
/// Further frames are made so many at a time, which keeps most neighbours side by side.
const PAGE: u32 = 64;
pub const MAX_STATES: usize = 1 << 17;
pub const MAX_TYPES: usize = 1 << 13;
/// The first of the hundred spare sprites and of the two hundred spare sounds of DEHEXTRA.
const SPARE_SPRITES: i32 = 145;
const SPARE_SOUNDS: i32 = 500;

/// Each list is a heading and its words, from the first number on.
const LISTS: &str = include_str!("numbers.txt");

fn list(heading: &str) -> impl Iterator<Item = &'static str> {
    let words =
        LISTS.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace);
    let from_heading = words.skip_while(move |word| word.strip_suffix(':') != Some(heading));
    from_heading.skip(1).take_while(|word| !word.ends_with(':'))
}

fn nth(heading: &str, first: i32, number: i32) -> Result<&'static str, Error> {
    let place = number.checked_sub(first).and_then(|place| usize::try_from(place).ok());
    place.and_then(|place| list(heading).nth(place)).ok_or_else(|| missing(heading, number))
}

fn missing(what: &str, number: i32) -> Error {
    format!("Doom has no {what} {number}").into()
}

/// What a sorted list has for a key, which is made if it is new.
pub fn entry<Key: Ord, T>(
    list: &mut Vec<(Key, T)>,
    key: Key,
    make: impl FnOnce() -> T,
) -> Result<&mut T, NoMemory> {
    let place = list.partition_point(|it| it.0 < key);
    if list.get(place).is_none_or(|it| it.0 != key) {
        list.checked_reserve(1)?;
        list.insert(place, (key, make()));
    }
    Ok(&mut list[place].1)
}

pub fn find<Key: Ord + Copy, T: Copy>(list: &[(Key, T)], key: Key) -> Option<T> {
    list.binary_search_by_key(&key, |it| it.0).ok().map(|place| list[place].1)
}

fn extra_name(number: i32) -> String {
    format!("thing-{number}")
}

impl Types {
    /// The type that a patch calls `Thing NUMBER`.
    pub fn dehacked(&self, number: u16) -> Option<TypeId> {
        match nth("thing", 1, number.into()) {
            Ok(name) => self.named(name),
            Err(_) => self.named(&extra_name(number.into())),
        }
    }
}

/// What the numbers stand for in one game. The lists of pairs are sorted.
pub struct Numbers {
    things: Vec<(i32, TypeId)>,
    /// The first state of each page of further frames.
    pages: Vec<(u32, StateId)>,
    sprites: Vec<&'static str>,
    sounds: Vec<&'static str>,
    pub sound_names: Vec<(i32, Name)>,
    /// The first rules that have all that has been used.
    pub needs: Compatibility,
}

impl Numbers {
    pub fn new(types: &Types) -> Result<Self, NoMemory> {
        let things =
            (1..).zip(list("thing")).filter_map(|(it, name)| Some((it, types.named(name)?)));
        Ok(Self {
            things: collect(things)?,
            pages: Vec::new(),
            sprites: collect(list("sprite"))?,
            sounds: collect(list("sound"))?,
            sound_names: Vec::new(),
            needs: Compatibility::Vanilla,
        })
    }

    pub fn need(&mut self, compatibility: Compatibility) {
        self.needs = self.needs.max(compatibility);
    }

    pub fn thing(&mut self, types: &mut Types, number: i32) -> Result<TypeId, Error> {
        if number > DOOM_THINGS {
            self.need(Compatibility::Mbf);
        }
        if let Some(known) = find(&self.things, number) {
            return Ok(known);
        }
        if number < 1 {
            return Err(missing("thing", number));
        } else if types.types.len() >= MAX_TYPES {
            return Err(format!("there are more than {MAX_TYPES} things").into());
        }
        types.types.checked_reserve(1)?;
        let id = TypeId::new(types.types.len());
        entry(&mut self.things, number, || id)?;
        Ok(types.types.add(Type::blank(extra_name(number), id)))
    }

    /// Every type that has a number, in their order.
    pub fn things(&self) -> impl Iterator<Item = TypeId> {
        self.things.iter().map(|it| it.1)
    }

    /// A new frame shows nothing, for ever.
    pub fn frame(&mut self, types: &mut Types, number: i32) -> Result<StateId, Error> {
        if number >= DOOM_FRAMES {
            self.need(Compatibility::Mbf);
        }
        let id = u32::try_from(number).or(Err(missing("frame", number)))?;
        if (id as usize) < FRAMES {
            return Ok(StateId(id));
        }
        let (next, states) = (StateId::new(types.states.len()), &mut types.states);
        if find(&self.pages, id / PAGE).is_none() {
            if states.len() + PAGE as usize > MAX_STATES {
                return Err(format!("there are more than {MAX_STATES} frames").into());
            }
            states.checked_reserve(PAGE as usize)?;
            entry(&mut self.pages, id / PAGE, || next)?;
            states.extend((next.0..next.0 + PAGE).map(|own| State {
                sprite_frame: None,
                sprite_light: SpriteLight::Lit,
                tics: 0,
                is_instant: false,
                quickens: false,
                actions: 0..0,
                then: Then::Enter(StateId(own)),
            }));
        }
        Ok(StateId(find(&self.pages, id / PAGE).unwrap_or(next).0 + id % PAGE))
    }

    /// The name that a sprite has until a patch gives it one. None for one that is never drawn.
    pub fn sprite(&self, number: i32) -> Option<[u8; 4]> {
        match (self.sprites.get(usize::try_from(number).ok()?), number - SPARE_SPRITES) {
            (Some(name), _) => name.as_bytes().try_into().ok(),
            (None, spare @ 0..100) => {
                Some([b'S', b'P', b'0' + spare as u8 / 10, b'0' + spare as u8 % 10])
            }
            _ => None,
        }
    }

    /// None for silence.
    pub fn sound(&self, number: i32) -> Option<Name> {
        let listed = self.sounds.get(usize::try_from(number).ok().filter(|&it| it > 0)?);
        let spare = Some(number - SPARE_SOUNDS).filter(|it| (0..200).contains(it));
        (listed.map(|name| Name::new(name)))
            .or(find(&self.sound_names, number))
            .or_else(|| Some(Name::new(&format!("fre{:03}", spare?))))
    }
}

pub fn weapon(types: &Types, number: i32) -> Result<TypeId, Error> {
    types.named(nth("weapon", 0, number)?).ok_or_else(|| missing("weapon", number))
}

/// Its place in [`Types::ammo`].
pub fn ammo(types: &Types, number: i32) -> Result<usize, Error> {
    let name = nth("ammo", 0, number)?;
    types.ammo.iter().position(|ammo| ammo.name == name).ok_or_else(|| missing("ammo", number))
}

pub fn sprite_number(name: &str) -> Option<i32> {
    let spare = || {
        Some(
            SPARE_SPRITES
                + i32::from(name.to_ascii_uppercase().strip_prefix("SP")?.parse::<u8>().ok()?),
        )
    };
    list("sprite")
        .position(|it| it.eq_ignore_ascii_case(name))
        .map(|number| number as i32)
        .or_else(spare)
}

/// The name of one of the sounds of Doom or MBF.
pub fn listed_sound(number: i32) -> Option<&'static str> {
    nth("sound", 0, number).ok()
}

/// BEX's key for one of the strings in Doom's program. They are known by a digest of their letters
/// and digits in lower case, so that none of their words is here.
pub fn string_key(text: &str) -> Option<&'static str> {
    let mut digest = Digest::default();
    for letter in text.bytes().filter(u8::is_ascii_alphanumeric) {
        digest.add(&[letter.to_ascii_lowercase().into()]);
    }
    let mut known = list("string").filter_map(|entry| entry.split_once('='));
    known.find(|(_, own)| u32::from_str_radix(own, 16) == Ok(digest.0)).map(|(key, _)| key)
}
