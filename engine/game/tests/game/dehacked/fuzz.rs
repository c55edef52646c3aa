//! No patch makes the game panic or hang, or its saves fail to load.

use fastrand::Rng;
use sector0_game::{Buttons, Command};

use super::{hall_under, rules};
use crate::arena::{FIRE, armed};
use crate::hold;

const THING_FRAMES: [&str; 8] = [
    "Initial frame",
    "First moving frame",
    "Injury frame",
    "Close attack frame",
    "Far attack frame",
    "Death frame",
    "Exploding frame",
    "Respawn frame",
];
const THING_NUMBERS: &str = "ID #,Hit points,Reaction time,Pain chance,Speed,Width,Height,Mass,\
    Missile damage,Bits,Bits,Alert sound,Death sound,MBF21 Bits,Fast speed,Melee range,Dropped item,\
    Splash group";
const WEAPON_FRAMES: &str = "Select frame,Deselect frame,Bobbing frame,Shooting frame,Firing frame";
const MISC: &str = "Initial Health,Initial Bullets,Max Health,Max Armor,Green Armor Class,\
    Max Soulsphere,Soulsphere Health,Megasphere Health,BFG Cells/Shot,Monsters Infight";
/// A frame for each code pointer.
const POINTERS: [u32; 50] = [
    1, 2, 3, 4, 6, 9, 14, 22, 36, 38, 43, 52, 60, 61, 71, 77, 86, 119, 127, 157, 160, 174, 176,
    184, 185, 243, 257, 264, 281, 316, 338, 341, 377, 397, 419, 454, 487, 506, 539, 590, 685, 711,
    718, 774, 780, 783, 786, 787, 788, 801,
];

const LATER_POINTERS: &str = "Mushroom Spawn Turn Face Scratch PlaySound RandomJump LineEffect Die \
    Detonate Stop BetaSkullAttack FireOldBFG SpawnObject MonsterProjectile MonsterBulletAttack \
    MonsterMeleeAttack RadiusDamage NoiseAlert HealChase SeekTracer FindTracer ClearTracer \
    JumpIfHealthBelow JumpIfTargetInSight JumpIfTargetCloser JumpIfTracerInSight \
    JumpIfTracerCloser JumpIfFlagsSet AddFlags RemoveFlags WeaponProjectile WeaponBulletAttack \
    WeaponMeleeAttack WeaponSound WeaponJump ConsumeAmmo CheckAmmo RefireTo GunFlashTo WeaponAlert";

fn extreme(random: &mut Rng) -> i64 {
    let edges =
        [0, 1, -1, 255, 256, 65_535, 65_536, 32_767 << 16, i32::MIN.into(), u32::MAX.into()];
    match random.u8(..4) {
        0 => random.choice(edges).unwrap(),
        1 => random.i32(..).into(),
        2 => random.i64(0..40) << 16,
        _ => random.i64(0..300),
    }
}

/// Its frames are few, so that they lead to each other and are all used.
fn patch(random: &mut Rng) -> String {
    let frames: Vec<u32> = (0..12).map(|_| random.u32(..1200)).collect();
    let mut text = String::new();
    for &frame in &frames {
        let tics = if random.bool() { 0 } else { random.i64(-1..6) };
        let (next, pointer) = (random.choice(&frames).unwrap(), random.choice(POINTERS).unwrap());
        text += &format!("Frame {frame}\nDuration = {tics}\nNext frame = {next}\n");
        text += &format!("Pointer 0 (Frame {frame})\nCodep Frame = {pointer}\n");
        if random.bool() {
            let first = if random.bool() { next.to_string() } else { random.u8(..150).to_string() };
            text += &format!(
                "Frame {frame}\nArgs1 = {first}\nUnknown 1 = {first}\nUnknown 2 = {}\n",
                extreme(random)
            );
            (2..=8).for_each(|place| text += &format!("Args{place} = {}\n", extreme(random)));
            let name = random.choice(Vec::from_iter(LATER_POINTERS.split(' '))).unwrap();
            text += &format!("[CODEPTR]\nFrame {frame} = {name}\n");
        }
    }
    for _ in 0..random.u8(10..80) {
        let mut any = |list: &'static str| random.choice(Vec::from_iter(list.split(','))).unwrap();
        let [number, weapon, misc] = [THING_NUMBERS, WEAPON_FRAMES, MISC].map(&mut any);
        let of_frame = any("Duration,Sprite number,Sprite subnumber,Unknown 1,Unknown 2");
        let of_ammo = any("Max ammo,Per ammo");
        let (frame, value) = (*random.choice(&frames).unwrap(), extreme(random));
        let thing = random.u8(1..65);
        text += &match random.u8(..12) {
            0..4 => format!("Thing {thing}\n{} = {frame}\n", random.choice(THING_FRAMES).unwrap()),
            4..8 => format!("Thing {thing}\n{number} = {value}\n"),
            8 => format!(
                "Weapon {}\n{weapon} = {frame}\nAmmo type = {}\nAmmo per shot = {value}\nMBF21 Bits = {value}\n",
                thing % 9,
                value % 6
            ),
            9 => format!("Frame {frame}\n{of_frame} = {value}\n"),
            10 => format!("Ammo {}\n{of_ammo} = {value}\n", thing % 4),
            _ => format!("Misc 0\n{misc} = {value}\n"),
        };
    }
    text
}

#[test]
fn random_patches_play_save_and_load() {
    let kinds = [
        3004, 9, 64, 66, 67, 3001, 3002, 3005, 3006, 71, 16, 72, 88, 89, 87, 2035, 2013, 2014,
        2018, 83, 2007, 8,
    ];
    let things: String = (0..)
        .zip(kinds)
        .map(|(at, kind)| {
            format!("thing {kind} {},{} angle=180\n", 40 + at / 5 * 130, at % 5 * 130 - 260)
        })
        .collect();
    let cases = std::env::var("SECTOR0_FUZZ").ok().and_then(|count| count.parse().ok());
    for seed in 0..cases.unwrap_or(160) {
        let mut random = Rng::with_seed(seed);
        let rules = rules(&[patch(&mut random).as_bytes()]);
        let mut world = hall_under(rules, &things, random.bool().then(armed));
        let mut loaded = world.clone();
        for _ in 0..8 {
            let buttons = if random.u8(..4) == 0 { Buttons::NEXT_WEAPON } else { Buttons::FIRE };
            let (forward, turn) = (random.i8(-25..=50), random.i16(-300..300));
            hold(&mut world, Command { forward, turn, buttons, ..FIRE }, 35);
        }
        assert_eq!(loaded.restore(&world.snapshot().unwrap()), Ok(()), "seed {seed}");
        assert_eq!(loaded.checksum(), world.checksum(), "seed {seed}");
        assert!(loaded.actors() == world.actors(), "seed {seed}");
    }
}

#[test]
fn loops_of_frames_that_take_no_time_go_on_from_tic_to_tic() {
    let patch = "Frame 886\nDuration = 0\nNext frame = 886\nFrame 10\nDuration = 0\n\
        Frame 13\nDuration = 0\nFrame 14\nDuration = 0\nFrame 15\nDuration = 0\nFrame 17\nDuration = 0\nNext frame = 17\n\
        Frame 176\nDuration = 0\nNext frame = 176\nWeapon 1\nAmmo type = 5";
    let things = "thing 2028 100,100\nthing 3004 400,300 angle=200";
    let mut world = hall_under(rules(&[patch.as_bytes()]), things, None);
    hold(&mut world, FIRE, 100);
    assert_eq!((world.tic(), crate::arena::count(&world, "floor-lamp")), (100, 1));
}
