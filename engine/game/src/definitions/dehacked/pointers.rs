//! The code pointers that take arguments. Each becomes a few actions once its frame's are known.

use sector0_level::Compatibility;
use sector0_math::{Angle, Fixed};
use sector0_memory::push;
use sector0_text::Error;

use super::numbers::Numbers;
use crate::definitions::things::{
    Action, Condition, Dice, DoomBits, Link, MbfAction, OwnSound, Sound, Types,
};

/// One of the pointers, by its place in [`MBF`] and then [`MBF21`].
#[derive(Clone, Copy)]
pub struct Pointer(u8);

/// These take `Unknown 1` and `Unknown 2`.
const MBF: &str = "Mushroom Spawn Turn Face Scratch PlaySound RandomJump LineEffect";
/// These take `Args1` and on, each with how many it has.
const MBF21: &str = "SpawnObject8 MonsterProjectile5 MonsterBulletAttack5 MonsterMeleeAttack4 \
    RadiusDamage2 NoiseAlert0 HealChase2 SeekTracer2 FindTracer2 ClearTracer0 JumpIfHealthBelow2 \
    JumpIfTargetInSight2 JumpIfTargetCloser2 JumpIfTracerInSight2 JumpIfTracerCloser2 \
    JumpIfFlagsSet3 AddFlags2 RemoveFlags2 WeaponProjectile5 WeaponBulletAttack5 \
    WeaponMeleeAttack5 WeaponSound2 WeaponJump2 ConsumeAmmo1 CheckAmmo2 RefireTo2 GunFlashTo2 \
    WeaponAlert0";

/// Further than this, a blast or a search covers any map.
const MAX_REACH: i32 = 16_384;

fn all() -> impl Iterator<Item = (&'static str, Option<usize>)> {
    let counted = MBF21.split(' ').map(|word| word.split_at(word.len() - 1));
    MBF.split(' ')
        .map(|name| (name, None))
        .chain(counted.map(|(name, count)| (name, count.parse().ok())))
}

/// An angle from degrees in 16.16.
fn fine_degrees(value: i32) -> Angle {
    Angle(((i64::from(value) << 16) / 360) as u32)
}

fn dice(times: i32, sides: i32) -> Dice {
    Dice {
        count: 1,
        sides: sides.clamp(1, 255) as u8,
        times: times.clamp(0, u16::MAX.into()) as u16,
    }
}

impl Pointer {
    pub const MUSHROOM: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        all().position(|it| it.0.eq_ignore_ascii_case(name)).map(|place| Self(place as u8))
    }

    pub fn takes_old_arguments(self) -> bool {
        all().nth(self.0.into()).is_some_and(|it| it.1.is_none())
    }

    /// Adds its actions to the game's. `old` are a frame's first arguments, and `new` its `Args`.
    pub fn write(
        self,
        types: &mut Types,
        numbers: &mut Numbers,
        old: [i32; 2],
        new: [Option<i32>; 8],
    ) -> Result<(), Error> {
        let (name, count) = all().nth(self.0.into()).unwrap_or_default();
        numbers.need(if count.is_some() { Compatibility::Mbf21 } else { Compatibility::Mbf });
        let given =
            |place: usize| if count.is_some() { new[place] } else { old.get(place).copied() };
        let (or, whole) =
            (|place, default| given(place).unwrap_or(default), |place| given(place).unwrap_or(0));
        let (fixed, angle) = (|place| Fixed(whole(place)), |place| fine_degrees(whole(place)));
        let small = |place, most: i32| whole(place).clamp(0, most) as u16;
        let bits = |place| DoomBits { doom: whole(place) as u32, mbf21: whole(place + 1) as u32 };
        let sound = |place, is_loud| Sound::of(numbers.sound(whole(place)), is_loud);
        let (first_sound, later_sounds) =
            (sound(0, whole(1) != 0), [1, 2, 3].map(|place| sound(place, false)));
        let bullets = |times, sides| Action::Hitscan {
            count: or(2, 1).clamp(0, 255) as u8,
            dice: dice(or(3, times), or(4, sides)),
            spread: [0, 1].map(|place| fine_degrees(whole(place).saturating_abs().min(179 << 16))),
            is_steady: false,
        };
        let aimed = |last| [Some(Action::IfTarget), Some(Action::Face), None, last];
        let only = |action| [Some(action), None, None, None];
        let mbf = |action| only(Action::Mbf(action));
        let melee = |dice, berserk, range, sound| {
            let hit = Action::Mbf(MbfAction::Melee { dice, berserk, range });
            [Some(Action::IfTarget), Some(Action::Face), Some(hit), Some(Action::Sound(sound))]
        };
        let condition = match name {
            "RandomJump" | "WeaponJump" => Some(Condition::Chance(small(1, 256))),
            "JumpIfHealthBelow" => Some(Condition::HealthBelow(whole(1))),
            "JumpIfTargetInSight" => Some(Condition::Sees(Link::Target, angle(1))),
            "JumpIfTracerInSight" => Some(Condition::Sees(Link::Tracer, angle(1))),
            "JumpIfTargetCloser" => Some(Condition::Closer(Link::Target, fixed(1))),
            "JumpIfTracerCloser" => Some(Condition::Closer(Link::Tracer, fixed(1))),
            "JumpIfFlagsSet" => Some(Condition::HasBits(bits(1))),
            "CheckAmmo" => Some(Condition::AmmoBelow(small(1, u16::MAX.into()))),
            "RefireTo" => Some(Condition::Firing { needs_ammo: whole(1) == 0 }),
            _ => None,
        };
        let actions = match name {
            _ if let Some(when) = condition => {
                mbf(MbfAction::Jump { to: numbers.frame(types, whole(0))?, when })
            }
            "Spawn" | "SpawnObject" | "MonsterProjectile" | "WeaponProjectile" if whole(0) == 0 => {
                [None; 4]
            }
            "Spawn" => {
                let up = Fixed::int(whole(1).clamp(-MAX_REACH, MAX_REACH));
                mbf(MbfAction::Spawn { kind: numbers.thing(types, whole(0))?, up })
            }
            "SpawnObject" => {
                let (offset, velocity) = ([2, 3, 4].map(fixed), [5, 6, 7].map(fixed));
                mbf(MbfAction::SpawnObject {
                    kind: numbers.thing(types, whole(0))?,
                    turn: angle(1),
                    offset,
                    velocity,
                })
            }
            "MonsterProjectile" | "WeaponProjectile" => {
                let (kind, turn, pitch) = (numbers.thing(types, whole(0))?, angle(1), angle(2));
                let shot = Action::Mbf(MbfAction::Projectile {
                    kind,
                    turn,
                    pitch,
                    right: fixed(3),
                    up: fixed(4),
                });
                if name.starts_with('M') { aimed(Some(shot)) } else { only(shot) }
            }
            "Mushroom" => {
                let or = |place, default| if whole(place) == 0 { default } else { fixed(place) };
                let (slope, speed) = (or(0, Fixed::int(4)), or(1, Fixed::ratio(1, 2)));
                mbf(MbfAction::Mushroom { kind: numbers.thing(types, 10)?, slope, speed })
            }
            "Turn" => mbf(MbfAction::Turn(Angle::degrees(whole(0) % 360))),
            "Face" => mbf(MbfAction::Face(Angle::degrees(whole(0) % 360))),
            "Scratch" => melee(dice(whole(0), 1), Fixed::ONE, Fixed::ZERO, later_sounds[0]),
            "MonsterMeleeAttack" => {
                melee(dice(or(0, 3), or(1, 8)), Fixed::ONE, fixed(3), later_sounds[1])
            }
            "WeaponMeleeAttack" => {
                let [.., hit, sound] = melee(
                    dice(or(0, 2), or(1, 10)),
                    Fixed(or(2, 1 << 16)),
                    fixed(4),
                    later_sounds[2],
                );
                [hit, sound, None, None]
            }
            "PlaySound" | "WeaponSound" => only(Action::Sound(first_sound)),
            "LineEffect" => {
                mbf(MbfAction::LineEffect { special: whole(0) as u16, tag: whole(1) as u16 })
            }
            "MonsterBulletAttack" => {
                let [first, second, _, last] = aimed(Some(bullets(3, 5)));
                [first, second, Some(Action::OwnSound(OwnSound::Attack)), last]
            }
            "WeaponBulletAttack" => only(bullets(5, 3)),
            "RadiusDamage" => mbf(MbfAction::Blast {
                damage: whole(0).clamp(0, 1 << 20),
                radius: small(1, MAX_REACH),
            }),
            "NoiseAlert" | "WeaponAlert" => mbf(MbfAction::Alert),
            "HealChase" => only(Action::VileChase {
                heal: numbers.frame(types, whole(0))?,
                sound: later_sounds[0],
            }),
            "SeekTracer" => mbf(MbfAction::Seek { snap: angle(0), most: angle(1) }),
            "FindTracer" => mbf(MbfAction::FindTracer {
                field_of_view: angle(0),
                blocks: or(1, 10).clamp(0, MAX_REACH / 128) as u8,
            }),
            "ClearTracer" => mbf(MbfAction::ClearTracer),
            "AddFlags" => mbf(MbfAction::AddBits(bits(0))),
            "RemoveFlags" => mbf(MbfAction::RemoveBits(bits(0))),
            "ConsumeAmmo" => mbf(MbfAction::UseAmmo(whole(0).clamp(-32_000, 32_000) as i16)),
            _ => mbf(MbfAction::FlashTo(numbers.frame(types, whole(0))?)),
        };
        actions.into_iter().flatten().try_for_each(|action| push(&mut types.actions, action))?;
        match (count.unwrap_or(0)..new.len()).find(|&place| new[place].is_some_and(|it| it != 0)) {
            Some(place) => Err(alloc::format!("{name} does not take Args{}", place + 1).into()),
            None => Ok(()),
        }
    }
}
