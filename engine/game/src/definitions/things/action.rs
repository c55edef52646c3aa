//! What a state does as it begins.

use core::ops::Range;

use sector0_math::{Angle, Fixed};
use sector0_text::{Error, Lexer};
use sector0_wad::Name;

use super::values::{ThingValues, short_name};
use super::{MbfAction, StateId, TypeId, Types};

/// `count` dice of so many `sides`, and the sum multiplied: `1d8x3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    pub count: u8,
    pub sides: u8,
    pub times: u16,
}

impl Dice {
    #[cold]
    pub(super) fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        words.expect_with("dice, such as 3d8 or 1d8x3", |word| {
            let (roll, times) = word.split_once('x').unwrap_or((word, "1"));
            let (count, sides) = roll.split_once('d')?;
            let [count, sides, times] = [count, sides, times].map(|part| part.parse::<u8>().ok());
            let count = count.filter(|&it| it <= 32)?;
            Some(Self { count, sides: sides?, times: times?.into() })
        })
    }
}

/// Up to three sounds, of which any one plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    names: [Name; 3],
    count: u8,
    /// It is heard all over the level.
    pub is_loud: bool,
}

impl Sound {
    pub fn of(name: Option<Name>, is_loud: bool) -> Self {
        Self {
            names: [name.unwrap_or_default(), Name::default(), Name::default()],
            count: name.is_some().into(),
            is_loud,
        }
    }

    pub fn choices(&self) -> &[Name] {
        &self.names[..self.count.into()]
    }

    /// From names with `/` between, or `-`, and then `!` if it is loud.
    #[cold]
    pub fn parse(word: &str) -> Option<Self> {
        let (word, is_loud) = word.strip_suffix('!').map_or((word, false), |it| (it, true));
        let mut sound = Self { is_loud, ..Self::default() };
        for name in word.split('/').filter(|_| word != "-") {
            *sound.names.get_mut(usize::from(sound.count))? = short_name(name)?;
            sound.count += 1;
        }
        Some(sound)
    }

    #[cold]
    pub(super) fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        words.expect_with("a sound, up to three with / between, or -", Self::parse)
    }
}

/// One of the sounds that a type has for its actions to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnSound {
    Attack,
    Pain,
    Death,
}

/// The state with which a flash starts, counting from the first of its sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlashState {
    First,
    /// The first or the second.
    Either,
    /// As many states on as the gun is from this one.
    From(StateId),
}

/// `docs/make/things.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Look,
    Chase,
    VileChase { heal: StateId, sound: Sound },
    Face,
    IfTarget,
    IfType(TypeId),
    Every { tics: u8 },
    Refire { stubborn: u8 },
    Fall,
    Boss { number: Option<u16> },
    Sound(Sound),
    OwnSound(OwnSound),
    Melee { dice: Dice, on_hit: Sound, has_brawn: bool },
    Hitscan { count: u8, dice: Dice, spread: [Angle; 2], is_steady: bool },
    Missile { kind: TypeId, turn: Angle },
    Blast { damage: u16 },
    Spray { kind: TypeId, rays: u8, dice: Dice },
    Charge { speed: Fixed },
    Launch { kind: TypeId, turn: Angle },
    Home,
    SpawnOnTarget(TypeId),
    Follow,
    Smite { damage: u16, blast: u16 },
    Leave { kind: TypeId, scatter: Fixed, count: u8 },
    Lob { kind: TypeId, at: TypeId },
    Hatch { kind: TypeId, chance: u16 },
    Arrive(TypeId),
    Ready,
    Raise,
    Lower,
    CheckAmmo,
    Spend(Option<u16>),
    Drain(u16),
    Flash(Name, FlashState),
    Light(u8),
    Portal(u8),
    Mbf(MbfAction),
}

impl Action {
    #[cold]
    pub(super) fn read(
        words: &mut Lexer<'_>,
        types: &Types,
        numbered: &Range<u32>,
    ) -> Result<Self, Error> {
        let optional = |words: &mut Lexer<'_>, most| {
            let is_there = words.peek().text.starts_with(|it: char| it.is_ascii_digit());
            is_there.then(|| words.number(1, most)).transpose()
        };
        let turn = |words: &mut Lexer<'_>| words.integer(-180, 180).map(Angle::degrees);
        let spread = |words: &mut Lexer<'_>| words.integer(0, 45).map(Angle::degrees);
        let small = |words: &mut Lexer<'_>, most| words.number(0, most).map(|value| value as u8);
        let word = words.token();
        Ok(match word.text {
            "look" => Self::Look,
            "chase" => Self::Chase,
            "vile-chase" => {
                Self::VileChase { heal: words.state(numbered)?, sound: Sound::read(words)? }
            }
            "face" => Self::Face,
            "if-target" => Self::IfTarget,
            "if-type" => Self::IfType(words.kind(types)?),
            "every" => Self::Every { tics: small(words, 255)? },
            "refire" => Self::Refire { stubborn: small(words, 255)? },
            "fall" => Self::Fall,
            "boss" => Self::Boss { number: optional(words, u16::MAX)? },
            "sound" => Self::Sound(Sound::read(words)?),
            "own-sound" => Self::OwnSound(words.choice(
                "attack, pain, death",
                &[OwnSound::Attack, OwnSound::Pain, OwnSound::Death],
            )?),
            "melee" => Self::Melee {
                dice: Dice::read(words)?,
                on_hit: Sound::read(words)?,
                has_brawn: words.accept("brawn"),
            },
            "hitscan" => Self::Hitscan {
                count: small(words, 64)?,
                dice: Dice::read(words)?,
                spread: [spread(words)?, spread(words)?],
                is_steady: words.accept("steady"),
            },
            "missile" => Self::Missile { kind: words.kind(types)?, turn: turn(words)? },
            "blast" => Self::Blast { damage: words.number(1, 1024)? },
            "spray" => Self::Spray {
                kind: words.kind(types)?,
                rays: small(words, 64)?,
                dice: Dice::read(words)?,
            },
            "charge" => Self::Charge { speed: Fixed::int(words.integer(1, 30)?) },
            "launch" => Self::Launch { kind: words.kind(types)?, turn: turn(words)? },
            "home" => Self::Home,
            "mark" => Self::SpawnOnTarget(words.kind(types)?),
            "follow" => Self::Follow,
            "smite" => {
                Self::Smite { damage: words.number(0, 1024)?, blast: words.number(0, 1024)? }
            }
            "leave" => Self::Leave {
                kind: words.kind(types)?,
                scatter: Fixed::int(words.integer(0, 1024)?),
                count: optional(words, 64)?.unwrap_or(1) as u8,
            },
            "lob" => Self::Lob { kind: words.kind(types)?, at: words.kind(types)? },
            "hatch" => Self::Hatch { kind: words.kind(types)?, chance: words.number(1, 100)? },
            "arrive" => Self::Arrive(words.kind(types)?),
            "ready" => Self::Ready,
            "raise" => Self::Raise,
            "lower" => Self::Lower,
            "check-ammo" => Self::CheckAmmo,
            "spend" => Self::Spend(optional(words, 999)?),
            "drain" => Self::Drain(words.number(1, 999)?),
            "flash" => Self::Flash(
                words.label()?,
                match words.accept_any("either, from") {
                    None => FlashState::First,
                    Some("either") => FlashState::Either,
                    Some(_) => FlashState::From(words.state(numbered)?),
                },
            ),
            "light" => Self::Light(small(words, 4)?),
            "portal" => Self::Portal(small(words, 1)?),
            "die" => Self::Mbf(MbfAction::Die),
            "halt" => Self::Mbf(MbfAction::Halt),
            "detonate" => Self::Mbf(MbfAction::Detonate),
            "mushroom" => Self::Mbf(MbfAction::Mushroom {
                kind: words.kind(types)?,
                slope: Fixed::int(4),
                speed: Fixed::ratio(1, 2),
            }),
            _ => return Err(word.expected("an action", "")),
        })
    }

    /// The sound that it names.
    pub(super) fn sound(&self) -> Option<&Sound> {
        match self {
            Self::Sound(sound)
            | Self::Melee { on_hit: sound, .. }
            | Self::VileChase { sound, .. } => Some(sound),
            _ => None,
        }
    }

    /// The type that it brings into the world.
    pub(super) fn makes(&self) -> Option<TypeId> {
        match *self {
            Self::Missile { kind, .. }
            | Self::Spray { kind, .. }
            | Self::Launch { kind, .. }
            | Self::SpawnOnTarget(kind)
            | Self::Leave { kind, .. }
            | Self::Lob { kind, .. }
            | Self::Hatch { kind, .. } => Some(kind),
            Self::Mbf(action) => action.makes(),
            _ => None,
        }
    }

    /// The state that it may lead to.
    pub(super) fn leads_to(&self) -> Option<StateId> {
        match *self {
            Self::VileChase { heal: to, .. }
            | Self::Mbf(MbfAction::Jump { to, .. } | MbfAction::FlashTo(to)) => Some(to),
            _ => None,
        }
    }
}
