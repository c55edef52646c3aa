//! The code pointers, flags and fields of MBF and MBF21, on things and frames past Doom's own.

use sector0_level::Compatibility::{Mbf, Mbf21};

use crate::map::{Map, ROOM, Sector};
use crate::*;

/// A new thing, which the cases give frames from 2000 on, by its number in DeHackEd and in maps.
const ACTOR: (i32, i16) = (147, 7000);
/// One that floats where it is put.
const MARKER: (i32, i16) = (148, 7001);
/// A missile that flies 4 units a tic, does no harm, and stays where it ends.
const SHOT: (i32, i16) = (149, 7002);
const UNIT: i32 = 1 << 16;
const IMP: i16 = 3001;

const THINGS: &str = "
Thing 147\nID # = 7000\nInitial frame = 2000\nHit points = 50\nWidth = 1048576\nHeight = 3670016
Mass = 10000\nBits = SOLID+SHOOTABLE\nDeath frame = 1990\nFirst moving frame = 2001

Thing 148\nID # = 7001\nInitial frame = 1990\nWidth = 65536\nHeight = 65536\nBits = NOGRAVITY

Thing 149\nID # = 7002\nInitial frame = 1990\nDeath frame = 1990\nSpeed = 262144\nWidth = 262144
Height = 262144\nMass = 100\nBits = MISSILE+NOGRAVITY+NOBLOCKMAP+DROPOFF

Frame 1990\nSprite number = 0\nDuration = -1
";

/// A code pointer with its `Args`. MBF's own take the first two as `Unknown 1` and `Unknown 2`.
type Call<'a> = (&'a str, &'a [i32]);

/// Frames from `first` on that then go to frame `then`. Each takes 4 tics, but the first of a
/// hundred takes 1, since Doom cuts a thing's first frame short by chance.
fn frames(first: usize, calls: &[Call<'_>], then: usize) -> String {
    const OF_MBF: &str = "Mushroom Spawn Turn Face Scratch PlaySound RandomJump LineEffect";
    let frame = |(number, &(name, args)): (usize, &Call<'_>)| {
        let key = if OF_MBF.split(' ').any(|it| it == name) { "Unknown " } else { "Args" };
        let args =
            String::from_iter((1..).zip(args).map(|(place, it)| format!("{key}{place} = {it}\n")));
        let tics = if number.is_multiple_of(100) { 1 } else { 4 };
        let next = if number + 1 == first + calls.len() { then } else { number + 1 };
        format!(
            "\nFrame {number}\nSprite number = 0\nDuration = {tics}\nNext frame = {next}\n{args}\n\
             [CODEPTR]\nFrame {number} = {name}\n"
        )
    };
    (first..).zip(calls).map(frame).collect()
}

fn case(name: &str, map: Map, patch: String) -> Case {
    let case =
        Case { patch: format!("{THINGS}{patch}"), ..Case::new(format!("pointer-{name}"), map) };
    // A missile is aimed at its target's waist here, and at a little above that there.
    let case =
        case.allowing("thing 7002.0 z", Leeway::By(4)).allowing("thing 7001.0 z", Leeway::By(2));
    case.under(Mbf21).watching(MARKER.0, MARKER.1).watching(SHOT.0, SHOT.1)
}

fn hall() -> Map {
    Map::of(&[(1024, ROOM), (64, Sector { tag: 1, ..ROOM })])
}

/// The actor stands at `x` and faces the player, whom it takes for its target. Then it makes its
/// calls once. A jump to frame 2100 leaves a marker 64 units ahead of it.
fn acting(name: &str, x: i16, calls: &[Call<'_>], more: &str) -> Case {
    let looks = frames(2000, &[("Look", &[])], 2000);
    let jumped = frames(2100, &[("SpawnObject", &[MARKER.0, 0, 64 * UNIT])], 1990);
    let patch = format!("{looks}{}{jumped}\n{more}", frames(2001, calls, 1990));
    case(name, hall().placed(ACTOR.1, [x, 0], 180), patch).look(4 * calls.len() + 20)
}

/// The pistol's shot is these calls, and a jump to frame 2100 takes 7 bullets.
fn firing(name: &str, map: Map, calls: &[Call<'_>], more: &str) -> Case {
    let (jumped, idle) =
        (frames(2100, &[("ConsumeAmmo", &[7])], 10), frames(2000, &[("NULL", &[])], 2000));
    let patch = format!(
        "\nThing 147\nFirst moving frame = 0\n\nWeapon 1\nShooting frame = 2001\n{more}\n{idle}{}{jumped}",
        frames(2001, calls, 10)
    );
    case(name, map, patch).hold(WAIT, 20).hold(FIRE, 1).look(4 * calls.len() + 10)
}

const MARK: Call<'_> = ("SpawnObject", &[MARKER.0, 0, 40 * UNIT, 10 * UNIT, 20 * UNIT]);

#[test]
fn those_of_mbf() {
    let damage = "Thing 147\nMissile damage = 80";
    let fast = "Thing 149\nInitial frame = 2200\n".to_owned()
        + &frames(2200, &[("NULL", &[]), ("Stop", &[])], 1990);
    compare([
        acting("spawn", 300, &[("Spawn", &[MARKER.0, 30])], "").showing("thing 7001.0 z", 30),
        acting("turn", 300, &[("Turn", &[70]), MARK], ""),
        acting("face", 300, &[("Face", &[45]), MARK], ""),
        acting("die", 300, &[("Die", &[])], "").showing("thing 7000.0 health", 0),
        acting("detonate", 120, &[("Detonate", &[])], damage).showing("health", 60),
        acting("scratch", 110, &[("Scratch", &[13, 1])], "").showing("health", 87),
        acting("scratch-afar", 300, &[("Scratch", &[13, 1]), ("PlaySound", &[1, 1])], ""),
        acting("random-jump", 300, &[("RandomJump", &[2100, 256])], "").showing("thing 7001.0", 1),
        acting("random-stay", 300, &[("RandomJump", &[2100, 0])], ""),
        acting("line-effect", 300, &[("LineEffect", &[161, 1])], "")
            .ignoring("texture 0")
            .look(40)
            .showing("floor 1", 24),
        acting(
            "mushroom",
            150,
            &[("Mushroom", &[])],
            "Thing 147\nHit points = 999\n\nThing 10\nMissile damage = 0",
        )
        .showing("health", 42),
        acting("stop", 300, &[("MonsterProjectile", &[SHOT.0])], &fast),
        acting("skull", 110, &[("BetaSkullAttack", &[])], "Thing 147\nMissile damage = 3")
            .allowing("health", Leeway::By(21))
            .ignoring("thing 1.0 x"),
    ]);
}

#[test]
fn those_of_mbf21_that_attack() {
    let flung = [MARKER.0, 30 * UNIT, 40 * UNIT, 10 * UNIT, 20 * UNIT, 3 * UNIT, UNIT, UNIT];
    let aside = [SHOT.0, 20 * UNIT, -10 * UNIT, 12 * UNIT, 8 * UNIT];
    compare([
        acting("spawn-object", 300, &[("SpawnObject", &flung)], "").look(20),
        acting("projectile", 600, &[("MonsterProjectile", &aside)], "").look(20),
        acting("bullets", 300, &[("MonsterBulletAttack", &[0, 0, 3, 4, 1])], "")
            .showing("health", 88),
        acting("melee", 200, &[("MonsterMeleeAttack", &[9, 1, 0, 160 * UNIT])], "")
            .showing("health", 91),
        acting("melee-short", 200, &[("MonsterMeleeAttack", &[9, 1])], "").showing("health", 100),
        acting(
            "melee-range",
            200,
            &[("MonsterMeleeAttack", &[9, 1])],
            "Thing 147\nMelee range = 10485760",
        )
        .showing("health", 91),
        acting("radius", 200, &[("RadiusDamage", &[40, 240])], ""),
        acting(
            "splash-group",
            200,
            &[("RadiusDamage", &[40, 240])],
            "Thing 147\nSplash group = 1\n\nThing 1\nSplash group = 1",
        )
        .showing("health", 100),
    ]);
}

#[test]
fn those_of_mbf21_that_jump() {
    let (shadow, low_gravity) = (1 << 18, 1);
    let tries: [(&str, &[Call<'_>], i64); 11] = [
        ("health-below", &[("JumpIfHealthBelow", &[2100, 51])], 1),
        ("health-not-below", &[("JumpIfHealthBelow", &[2100, 50])], 0),
        ("in-sight", &[("JumpIfTargetInSight", &[2100, 90 * UNIT])], 1),
        ("turned-away", &[("Turn", &[60]), ("JumpIfTargetInSight", &[2100, 90 * UNIT])], 0),
        ("closer", &[("JumpIfTargetCloser", &[2100, 250 * UNIT])], 1),
        ("not-closer", &[("JumpIfTargetCloser", &[2100, 220 * UNIT])], 0),
        (
            "no-tracer",
            &[("JumpIfTracerInSight", &[2100]), ("JumpIfTracerCloser", &[2100, 999 * UNIT])],
            0,
        ),
        ("flags-unset", &[("JumpIfFlagsSet", &[2100, shadow | 2, 0])], 0),
        (
            "flags-added",
            &[
                ("AddFlags", &[shadow, low_gravity]),
                ("JumpIfFlagsSet", &[2100, shadow | 2, low_gravity]),
            ],
            1,
        ),
        ("flags-removed", &[("RemoveFlags", &[6, 0]), ("JumpIfFlagsSet", &[2100, 2, 0])], 0),
        ("spare-flag", &[("AddFlags", &[1 << 25, 0]), ("JumpIfFlagsSet", &[2100, 1 << 25, 0])], 1),
    ];
    compare(
        tries.map(|(name, calls, jumps)| {
            acting(name, 300, calls, "").showing("thing 7001.0", jumps)
        }),
    );
}

#[test]
fn those_of_mbf21_for_tracers() {
    let shot_with = |calls: &[Call<'_>]| {
        format!("Thing 149\nInitial frame = 2200\n{}", frames(2200, calls, 2200))
    };
    let (seek, wide) = (("SeekTracer", &[5 * UNIT, 10 * UNIT][..]), [SHOT.0, 30 * UNIT]);
    let thrown = |name, calls: &[Call<'_>]| {
        acting(name, 600, &[("MonsterProjectile", &wide)], &shot_with(calls)).look(30)
    };
    let found = shot_with(&[("FindTracer", &[180 * UNIT, 8]), seek]);
    compare([
        thrown("seek", &[seek]),
        thrown("clear-tracer", &[("NULL", &[]), ("ClearTracer", &[]), seek])
            .ignoring("thing 7002.0 z"),
        thrown("tracer-in-sight", &[("NULL", &[]), ("JumpIfTracerInSight", &[2100])])
            .showing("thing 7001.0", 1),
        thrown("tracer-closer", &[("JumpIfTracerCloser", &[2100, 440 * UNIT])])
            .showing("thing 7001.0", 1),
        firing(
            "find-tracer",
            hall().placed(ACTOR.1, [400, 100], 0),
            &[("WeaponProjectile", &[SHOT.0])],
            &format!("\n{found}"),
        )
        .look(40),
    ]);
}

#[test]
fn those_of_mbf21_for_weapons() {
    let aim = |x| hall().thing(ACTOR.1, x);
    let aside = [SHOT.0, -15 * UNIT, -5 * UNIT, 10 * UNIT, 6 * UNIT];
    compare([
        firing(
            "weapon-projectile",
            hall(),
            &[("WeaponProjectile", &aside), ("WeaponSound", &[1])],
            "",
        )
        .look(20),
        firing("weapon-bullets", aim(300), &[("WeaponBulletAttack", &[0, 0, 2, 6, 1])], "")
            .showing("thing 7000.0 health", 38),
        firing(
            "weapon-melee",
            aim(200),
            &[("WeaponMeleeAttack", &[11, 1, UNIT, 0, 150 * UNIT])],
            "",
        )
        .showing("thing 7000.0 health", 39),
        firing(
            "consume",
            hall(),
            &[("ConsumeAmmo", &[]), ("ConsumeAmmo", &[-2])],
            "Ammo per shot = 6",
        )
        .showing("bullets", 46),
        firing("per-shot", hall(), &[("FirePistol", &[])], "Ammo per shot = 6")
            .showing("bullets", 44),
        firing("weapon-jump", hall(), &[("WeaponJump", &[2100, 256])], "").showing("bullets", 43),
        firing("check-ammo", hall(), &[("CheckAmmo", &[2100, 50]), ("CheckAmmo", &[2100, 51])], "")
            .showing("bullets", 43),
        firing("refire-to", hall(), &[("NULL", &[]), ("RefireTo", &[2100])], "")
            .hold(FIRE, 8)
            .look(20)
            .showing("bullets", 43),
        firing(
            "flash-to",
            hall(),
            &[("GunFlashTo", &[2300])],
            &frames(2300, &[("ConsumeAmmo", &[3])], 0),
        )
        .showing("bullets", 47),
        firing("old-bfg", hall(), &[("FireOldBFG", &[])], "").showing("bullets", 49),
    ]);
}

#[test]
fn noises_wake_what_faces_away() {
    let listener = "\nThing 150\nID # = 7003\nInitial frame = 2400\nFirst moving frame = 2401\nBits = SHOOTABLE\nHit points = 9\nHeight = 65536\n";
    let (looks, wakes) = (frames(2400, &[("Look", &[])], 2400), frames(2401, &[MARK], 1990));
    let listener = format!("{listener}{looks}{wakes}");
    let woken = |mut case: Case, wakes| {
        case.map = case.map.thing(7003, 800);
        case.patch += &listener;
        case.look(20).showing("thing 7001.0", wakes)
    };
    compare([
        woken(acting("noise-alert", 300, &[("NoiseAlert", &[])], ""), 1),
        woken(firing("silent", hall(), &[("NULL", &[])], "MBF21 Bits = SILENT"), 0),
        woken(firing("weapon-alert", hall(), &[("WeaponAlert", &[])], "MBF21 Bits = SILENT"), 1),
    ]);
}

#[test]
fn a_healer_raises_what_it_walks_into() {
    let patch = "Thing 147\nSpeed = 8\nHit points = 999\n\nThing 12\nHit points = 9\nSpeed = 0\nMass = 9999\nFar attack frame = 0\n";
    let (kills, waits, heals) = (
        [("RadiusDamage", &[30, 100][..])],
        [("NULL", &[][..]); 15],
        [("HealChase", &[2100, 0][..]); 12],
    );
    let mut case = acting("heal-chase", 400, &[&kills[..], &waits, &heals].concat(), patch);
    case.map = hall().thing(ACTOR.1, 400).thing(IMP, 470).thing(PLAYER, 900);
    let case = case.ignoring("thing 7000.0 ").ignoring("thing 7001.0 ").ignoring("kills");
    compare([case.look(60).showing("thing 3001.0 health", 9)]);
}

#[test]
fn flags_of_things() {
    let lifted = [("SpawnObject", &[MARKER.0, 0, 0, 64 * UNIT, 70 * UNIT][..])];
    let dropped = |name, bits| {
        acting(name, 300, &lifted, &format!("Thing 148\nMass = 100\n{bits}")).look(10).look(100)
    };
    let ripper = "\nThing 149\nMBF21 Bits = RIP\nMissile damage = 1";
    let blast = [("RadiusDamage", &[40, 240][..])];
    let proof = "Thing 1\nMBF21 Bits = NORADIUSDMG\n";
    let mut mine =
        acting("touchy", 200, &[("NULL", &[])], "Thing 147\nBits = SOLID+SHOOTABLE+TOUCHY");
    mine = mine.hold(WALK, 20).look(40).ignoring("thing 1.0 x").showing("thing 7000.0 health", 0);
    compare([
        dropped("low-gravity", "Bits = 0\nMBF21 Bits = LOGRAV"),
        dropped("bounces", "Bits = BOUNCES"),
        firing("rip", hall().thing(ACTOR.1, 200), &[("WeaponProjectile", &[SHOT.0])], ripper)
            .allowing("thing 7000.0 health", Leeway::By(25))
            .look(40),
        acting("blastproof", 200, &blast, proof).showing("health", 100),
        acting(
            "forced-blast",
            200,
            &blast,
            &format!("{proof}\nThing 147\nMBF21 Bits = FORCERADIUSDMG"),
        ),
        mine,
    ]);
}

#[test]
fn a_friend_kills_a_foe_and_spares_the_player() {
    let (baron, friendly) = (3003, 128);
    let map = Map::of(&[(1024, ROOM)]).thing(baron, 300).flagged(7 | friendly).thing(IMP, 800);
    let case = Case {
        patch: "Thing 12\nFar attack frame = 0\nSpeed = 0".into(),
        ..Case::new("friend", map)
    };
    let case = case
        .under(Mbf)
        .ignoring("thing 300")
        .ignoring("kills")
        .allowing("thing 3001.0 health", Leeway::By(0));
    compare([case.look(900).showing("thing 3001.0 health", 0).showing("health", 100)]);
}
