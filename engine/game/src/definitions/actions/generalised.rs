//! Boom's generalised types, whose numbers are fields of bits, and MBF21's sector bits.
//!
//! ```text
//!   a floor:  0 1 1 | crush | change:2 | target:3 | up | model | speed:2 | trigger:3
//! ```
//!
//! There are 20,608 such line types, so they are in no table: each is decoded when it is needed,
//! into the same [`LineType`] and [`Motion`] that the text gives.

use alloc::string::String;

use sector0_math::Fixed;
use sector0_wad::Name;

use super::effects::HeightRef::*;
use super::effects::*;
use super::types::{Deadly, LineType, Lock, SectorType, Trigger};
use crate::definitions::basics::Exit;

/// Is added to a line type to give its effect's id.
const FIRST_ID: u32 = 1 << 16;

/// By a locked door's bits 6 to 9.
const LOCKS: [&str; 16] = [
    "any",
    "red-card",
    "blue-card",
    "yellow-card",
    "red-skull",
    "blue-skull",
    "yellow-skull",
    "six",
    "any",
    "red-door",
    "blue-door",
    "yellow-door",
    "red-door",
    "blue-door",
    "yellow-door",
    "three",
];

const HUM: Option<Name> = Some(Name::new("STNMOV"));
const LIFT_START: Option<Name> = Some(Name::new("PSTART"));
const STOP: Option<Name> = Some(Name::new("PSTOP"));
/// Opening and closing, for slow doors and then for fast ones.
const DOOR_SOUNDS: [[Name; 2]; 2] =
    [[Name::new("DOROPN"), Name::new("DORCLS")], [Name::new("BDOPN"), Name::new("BDCLS")]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Crusher,
    Stairs,
    Lift,
    LockedDoor,
    Door,
    Ceiling,
    Floor,
}

#[derive(Clone, Copy)]
struct Number(u16);

impl Number {
    fn of(id: EffectId) -> Option<Self> {
        id.0.checked_sub(FIRST_ID)?.try_into().ok().map(Self)
    }

    fn family(self) -> Option<Family> {
        Some(match self.0 {
            0x2F80..0x3000 => Family::Crusher,
            0x3000..0x3400 => Family::Stairs,
            0x3400..0x3800 => Family::Lift,
            0x3800..0x3C00 => Family::LockedDoor,
            0x3C00..0x4000 => Family::Door,
            0x4000..0x6000 => Family::Ceiling,
            0x6000..0x8000 => Family::Floor,
            _ => return None,
        })
    }

    fn has(self, bit: u32) -> bool {
        self.0 >> bit & 1 != 0
    }

    /// The choice that the field which starts at a bit makes. There are a power of two of them.
    fn pick<T: Copy, const N: usize>(self, bit: u32, choices: [T; N]) -> T {
        choices[usize::from(self.0 >> bit) % N]
    }

    fn speed(self) -> Fixed {
        Fixed::int(self.pick(3, [1, 2, 4, 8]))
    }

    fn plane(self, surface: Surface) -> Motion {
        let rises = self.has(6);
        let by = |units: i32| Height::here(if rises { units } else { -units });
        let targets = match (surface, rises) {
            (Surface::Floor, true) => {
                [HighestFloor, LowestFloor, NextFloor, LowestCeiling, Ceiling]
            }
            (Surface::Floor, _) => {
                [HighestFloor, LowestFloor, NextLowerFloor, LowestCeiling, Ceiling]
            }
            (_, true) => [HighestCeiling, LowestCeiling, NextCeiling, HighestFloor, Floor],
            _ => [HighestCeiling, LowestCeiling, NextLowerCeiling, HighestFloor, Floor],
        };
        let [a, b, c, d, e] = targets.map(Height::at);
        let changes =
            [None, Some(TypeChange::Cleared), Some(TypeChange::Kept), Some(TypeChange::Copied)];
        let is_from_neighbour = self.has(5);
        Motion {
            surface,
            rises,
            out: self.pick(7, [a, b, c, d, e, Height::at(ByTexture), by(24), by(32)]),
            speed: self.speed(),
            when_blocked: self.pick(12, [WhenBlocked::Stalls, WhenBlocked::Crushes]),
            flat_change: (self.pick(10, changes)).map(|sector_type| FlatChange {
                is_from_neighbour,
                is_late: true,
                sector_type,
            }),
            hum: HUM,
            end_sound: STOP.filter(|_| surface == Surface::Floor),
            ..Motion::default()
        }
    }

    fn door(self, rises: bool, wait: u16) -> Motion {
        let open = Height { reference: LowestCeiling, offset: Fixed::int(-4) };
        let (out, back) =
            if rises { (open, Height::at(Floor)) } else { (Height::at(Floor), Height::here(0)) };
        let ([opening, closing], returns) = (self.pick(4, DOOR_SOUNDS).map(Some), !self.has(5));
        Motion {
            surface: Surface::Ceiling,
            rises,
            out,
            back: returns.then_some(back),
            speed: self.speed() * 2,
            wait,
            when_blocked: WhenBlocked::Yields,
            start_sounds: if rises { [opening, closing] } else { [closing, opening] },
            ..Motion::default()
        }
    }

    fn lift(self) -> Motion {
        let is_endless = self.has(8) && self.has(9);
        Motion {
            out: Height::at(
                self.pick(8, [LowestFloor, NextLowerFloor, LowestCeiling, LowestFloor]),
            ),
            back: Some(Height::at(if is_endless { HighestFloor } else { Here })),
            speed: self.speed() * 2,
            wait: self.pick(6, [35, 105, 175, 350]),
            is_endless,
            when_blocked: WhenBlocked::Yields,
            start_sounds: [LIFT_START; 2],
            end_sound: STOP,
            ..Motion::default()
        }
    }

    fn stairs(self) -> Motion {
        let (rises, step) = (self.has(8), self.pick(6, [4, 8, 16, 24]));
        Motion {
            rises,
            out: Height::here(if rises { step } else { -step }),
            speed: Fixed::int(self.pick(3, [1, 2, 8, 16])) >> 2,
            spread: self.pick(9, [Spread::Stairs, Spread::AnyStairs]),
            hum: HUM,
            end_sound: STOP,
            ..Motion::default()
        }
    }

    fn crusher(self) -> Motion {
        Motion {
            surface: Surface::Ceiling,
            out: Height { reference: Floor, offset: Fixed::int(8) },
            back: Some(Height::here(0)),
            speed: self.speed(),
            is_endless: true,
            when_blocked: self.pick(4, [WhenBlocked::Grinds, WhenBlocked::Crushes]),
            hum: self.pick(6, [HUM, None]),
            ..Motion::default()
        }
    }
}

impl Height {
    fn at(reference: HeightRef) -> Self {
        Self { reference, offset: Fixed::ZERO }
    }

    fn here(units: i32) -> Self {
        Self { reference: Here, offset: Fixed::int(units) }
    }
}

/// Whether an id stands for a generalised line type, and so is the same in every game.
pub(crate) fn is_generalised(id: EffectId) -> bool {
    id.0 >= FIRST_ID
}

/// What a line becomes once it has built generalised stairs: the same, the other way.
pub(crate) fn reversed_stairs(id: EffectId) -> Option<u16> {
    Number::of(id).filter(|it| it.family() == Some(Family::Stairs)).map(|it| it.0 ^ 1 << 8)
}

pub(super) fn line(number: u16, locks: &[(String, Lock)]) -> Option<LineType> {
    let (family, number) = (Number(number).family()?, Number(number));
    let for_monsters = match family {
        Family::LockedDoor => false,
        Family::Door => number.has(7),
        Family::Floor | Family::Ceiling => number.has(5) && !number.has(10) && !number.has(11),
        _ => number.has(5),
    };
    let lock = match family {
        Family::LockedDoor => {
            Some(locks.iter().find(|it| it.0 == number.pick(6, LOCKS))?.1.clone())
        }
        _ => None,
    };
    Some(LineType {
        trigger: number.pick(1, [Trigger::Walk, Trigger::Switch, Trigger::Gun, Trigger::Door]),
        repeats: number.has(0),
        for_player: true,
        for_monsters,
        lock,
        effect: EffectId(FIRST_ID + u32::from(number.0)),
        second: None,
    })
}

#[inline(never)]
pub(super) fn motion(id: EffectId) -> Option<Motion> {
    let number = Number::of(id)?;
    Some(match number.family()? {
        Family::Crusher => number.crusher(),
        Family::Stairs => number.stairs(),
        Family::Lift => number.lift(),
        Family::LockedDoor => number.door(true, 150),
        Family::Door => number.door(!number.has(6), number.pick(8, [35, 150, 300, 1050])),
        Family::Ceiling => number.plane(Surface::Ceiling),
        Family::Floor => number.plane(Surface::Floor),
    })
}

pub(super) fn name(id: EffectId) -> &'static str {
    let names = ["crusher", "stairs", "lift", "door", "door", "ceiling", "floor"];
    Number::of(id).and_then(Number::family).map_or("", |family| names[family as usize])
}

/// The low five bits are one of Doom's types, which is `listed`. Only its effect counts.
pub(super) fn sector(
    number: u16,
    listed: &dyn Fn(u16) -> Option<SectorType>,
) -> Option<SectorType> {
    const LOW_BITS: u16 = 0x1F;
    const SECRET: u16 = 1 << 7;
    if !(LOW_BITS + 1..1 << 14).contains(&number) {
        return None;
    }
    let (low, bits) = (listed(number & LOW_BITS).unwrap_or_default(), Number(number));
    let (hurts, leaks) = match low.effect.is_some() && low.hurts > 0 {
        true => (low.hurts, low.leaks),
        false => bits.pick(5, [(0, 0), (5, 0), (10, 0), (20, 5)]),
    };
    let [normal, secret] = [Exit::Normal, Exit::Secret].map(Deadly::Exits);
    let deadly =
        bits.has(12).then(|| bits.pick(5, [Deadly::Unprotected, Deadly::Always, normal, secret]));
    Some(SectorType {
        effect: low.effect,
        hurts: if deadly.is_some() { 0 } else { hurts },
        leaks,
        ends_at: None,
        is_secret: number & SECRET != 0,
        once_found: Some(number & !SECRET).filter(|&it| it > LOW_BITS).unwrap_or(0),
        deadly,
        kills_monsters: bits.has(13),
        has_friction: bits.has(8),
        has_pushers: bits.has(9),
    })
}
