use sector0_game::things::{Flags, labels};
use sector0_game::{Exit, Setup, World};
use sector0_level::{Billboard, Billboards};

use super::{clean, hall_under, is_heard, patched};
use crate::arena::{FIRE, HEALTH, armed, count, draw, next_damage, the, until};
use crate::{RUN, WAIT, WALK, hold, place, world_under};

/// Such as `TROOA`.
fn shown(world: &World) -> Vec<String> {
    let mut found = Vec::new();
    for sector in world.level().state.sectors.ids() {
        world.in_sector(sector, &mut |Billboard { sprite_frame: it, .. }| {
            found.push(String::from_utf8([&it.sprite[..], &[it.frame]].concat()).unwrap());
        });
    }
    found
}

#[test]
fn things_and_frames_have_dooms_numbers() {
    let types = clean("").types;
    for (number, name) in
        [(1, "player"), (12, "imp"), (26, "brain"), (82, "floor-lamp"), (137, "brains")]
    {
        assert_eq!(types.dehacked(number), types.named(name));
    }
    assert!((1..=137).all(|number| types.dehacked(number).is_some()));
    assert_eq!([0, 146].map(|number| types.dehacked(number)), [None; 2]);
    for (frame, picture) in
        [(149, "PLAYA"), (266, "VILE["), (634, "BSPIA"), (887, "SMT2A"), (966, "TLP2D")]
    {
        let world = patched(&format!("Thing 82\nInitial frame = {frame}"), "thing 2028 200,0");
        assert_eq!(shown(&world), [picture]);
    }
}

#[test]
fn a_things_numbers_change() {
    let patch = "Thing 12 (Imp)\nID # = 777\nHit points = 1000000\nWidth = 655360\nHeight = 6553600\nSpeed = 0";
    let mut world = patched(patch, "thing 777 300,0 angle=180\nthing 3001 300,200");
    hold(&mut world, WAIT, 100);
    let imp = the(&world, "imp");
    assert_eq!((count(&world, "imp"), imp.health, imp.at.x.round()), (1, 1_000_000, 300));
    assert_eq!([imp.body.radius, imp.body.height].map(|it| it.round()), [10, 100]);
}

#[test]
fn a_missile_has_its_speed_damage_and_sounds() {
    let patch =
        "Thing 32\nSpeed = 1310720\nMissile damage = 300\nAlert sound = 9\nDeath sound = 84";
    let mut world = patched(patch, "thing 3001 500,0 angle=180");
    until(&mut world, WAIT, |world| is_heard(world, "BFG"));
    assert_eq!(the(&world, "imp-ball").velocity.length().round(), 20);
    assert_eq!(next_damage(&mut world) % 300, 0);
    assert!(is_heard(&world, "HOOF"));
}

#[test]
fn bits_are_numbers_or_names() {
    let walked = |bits: &str| {
        let mut world = patched(&format!("Thing 82\nBits = {bits}"), "thing 2028 100,0");
        hold(&mut world, WALK, 40);
        (place(&world)[0] > 100, shown(&world).len())
    };
    assert_eq!(
        ["0", "2", "solid+NOBLOCKMAP", "SOLID | 0x8"].map(walked),
        [(true, 1), (false, 1), (true, 1), (false, 0)]
    );
}

#[test]
fn what_starts_at_the_ceiling_falls_unless_it_has_no_gravity() {
    for (bits, later) in [("SPAWNCEILING", 0), ("SPAWNCEILING+NOGRAVITY", 240)] {
        let mut world = patched(&format!("Thing 82\nBits = {bits}"), "thing 2028 100,0");
        assert_eq!(the(&world, "floor-lamp").z.round(), 240);
        hold(&mut world, WAIT, 40);
        assert_eq!(the(&world, "floor-lamp").z.round(), later);
    }
}

#[test]
fn a_missile_with_gravity_falls_short() {
    let mut world = patched("Thing 34\nBits = MISSILE+NOBLOCKMAP", "");
    draw(&mut world, "launcher");
    until(&mut world, FIRE, |world| count(world, "rocket") > 0);
    until(&mut world, WAIT, |world| !the(world, "rocket").is(Flags::MISSILE));
    assert!((120..200).contains(&the(&world, "rocket").at.x.round()));
}

#[test]
fn a_monster_with_noclip_walks_through_a_fence() {
    let fence: String = (-18..=18).map(|y| format!("thing 48 200,{}\n", y * 32)).collect();
    let things = format!("{fence}thing 3002 400,0 angle=180");
    for (bits, bites) in [("SOLID+SHOOTABLE", false), ("SOLID+SHOOTABLE+NOCLIP", true)] {
        let mut world = patched(&format!("Thing 13\nBits = {bits}"), &things);
        hold(&mut world, WAIT, 400);
        assert_eq!(world.player().health < HEALTH, bites);
    }
}

#[test]
fn a_frame_leads_where_it_did_whichever_thing_is_in_it() {
    let patch = "Thing 82\nInitial frame = 886\n\nFrame 886\nDuration = 2\nNext frame = 188";
    let mut world = patched(patch, "thing 2028 -300,0 angle=180");
    let mut film = Vec::new();
    for _ in 0..6 {
        film.extend(shown(&world));
        world.tick(WAIT);
    }
    film.dedup();
    assert_eq!(film[..2], ["COLUA", "POSSG"]);
    until(&mut world, WAIT, |world| shown(world) == ["POSSB"]);
}

#[test]
fn a_last_frame_that_is_given_an_end_vanishes() {
    let mut world = patched("Frame 193\nDuration = 10", "thing 18 100,100");
    assert_eq!(until(&mut world, WAIT, |world| shown(world).is_empty()), 9);
}

#[test]
fn pointers_are_copied_from_dooms_frames_or_named() {
    // The zombie's shot first gets another pointer, which does not change what frame 185 stands for.
    for patch in [
        "Pointer 1 (Frame 185)\nCodep Frame = 685\n\nPointer 2 (Frame 454)\nCodep Frame = 185",
        "[CODEPTR]\nFRAME 185 = CyberAttack\nFrame 454 = A_PosAttack",
    ] {
        let mut world = patched(patch, "thing 3004 600,0 angle=180");
        until(&mut world, WAIT, |world| count(world, "rocket") > 0);
        let mut world = patched(patch, "thing 3001 600,0 angle=180");
        until(&mut world, WAIT, |world| is_heard(world, "PISTOL"));
    }
}

#[test]
fn frames_that_take_no_time_act_in_one_tic() {
    let patch = "Frame 184\nDuration = 0\nFrame 185\nDuration = 0\n\
        [CODEPTR]\nFrame 184 = CyberAttack\nFrame 185 = CyberAttack\nFrame 186 = CyberAttack";
    let mut world = patched(patch, "thing 3004 600,0 angle=180");
    until(&mut world, WAIT, |world| count(world, "rocket") > 0);
    assert_eq!(count(&world, "rocket"), 3);
}

#[test]
fn the_pointer_of_a_first_frame_waits_for_the_second_round() {
    let patch = "Frame 886\nDuration = 20\nNext frame = 886\n[CODEPTR]\nFrame 886 = Explode";
    let mut world = patched(patch, "thing 2028 60,0");
    assert!(until(&mut world, WAIT, |world| world.player().health < HEALTH) > 15);
}

#[test]
fn a_pickup_gives_what_it_looks_like_under_its_first_name() {
    let patch = "Thing 82\nBits = SPECIAL\nInitial frame = 842\n\nThing 54\nInitial frame = 804\n\nText 4 4\nSOULELEC";
    let mut world = hall_under(clean(patch), "thing 2028 100,0\nthing 2011 160,0", None);
    assert!(shown(&world).contains(&"ELECA".into()));
    hold(&mut world, RUN, 30);
    assert_eq!((world.player().health, world.inventory().armour), (200, 200));
}

#[test]
fn kin_hurt_each_other_when_monsters_infight() {
    for (setting, is_hurt) in [(202, false), (221, true)] {
        let patch =
            format!("Misc 0\nMonsters Infight = {setting}\nThing 12\nSpeed = 0\nHit points = 5000");
        let mut world = patched(&patch, "thing 3001 200,0 angle=180\nthing 3001 300,0 angle=180");
        hold(&mut world, WAIT, 500);
        assert_eq!(the(&world, "imp").health < 5000, is_hurt);
    }
}

#[test]
fn any_monster_may_raise_the_dead_and_an_arch_vile_need_not() {
    let chases = |name: &str, frames: std::ops::Range<u32>| -> String {
        frames.map(|frame| format!("Frame {frame} = {name}\n")).collect()
    };
    for (patch, healer, rises) in
        [(chases("VileChase", 477..485), 3002, true), (chases("Chase", 243..255), 64, false)]
    {
        let text = format!(
            "sector0 sectors 1\nsector corridor\n-40,-34 2400,-34 2400,34 -40,34\n\
             thing 1 0,0\nthing 3004 1200,0\nthing {healer} 2300,0"
        );
        let patch =
            format!("Thing 2\nHit points = 1\nThing 4\nFar attack frame = 0\n[CODEPTR]\n{patch}");
        let setup = Setup { inventory: Some(armed()), ..Setup::default() };
        let mut world = world_under(&text, clean(&patch), setup);
        draw(&mut world, "chaingun");
        until(&mut world, FIRE, |world| the(world, "zombie").health <= 0);
        let has_risen = (0..700).any(|_| {
            world.tick(WAIT);
            the(&world, "zombie").health > 0
        });
        assert_eq!(has_risen, rises);
    }
}

/// A boss that is made of a guard, flies at the player, and ends the map from its last frame.
const BOSS: &str = "Thing 24 (Big fish)\nHit points = 300\nPain chance = 0\nDeath frame = 745\n\
    Exploding frame = 0\nMissile damage = 2\nAttack sound = 87\n\n\
    Frame 736\nDuration = 0\n\nFrame 738\nDuration = 12\nNext frame = 728\n\n\
    Frame 745\nNext frame = 744\n\nFrame 744\nNext frame = 748\n\nFrame 748\nDuration = 30\nNext frame = 746\n\n\
    Frame 746\nDuration = -1\n\nPointer 415 (Frame 738)\nCodep Frame = 590\n\n\
    Pointer 421 (Frame 746)\nCodep Frame = 783\n\nText 4 4\nSSWVFISH";

#[test]
fn a_patched_boss_charges_and_its_death_ends_the_map() {
    let mut world = patched(BOSS, "thing 84 400,0 angle=180\nthing 3002 -500,500 angle=135 ambush");
    assert!(shown(&world).contains(&"FISHA".into()));
    until(&mut world, WAIT, |world| the(world, "guard").is(Flags::CHARGING));
    assert!(next_damage(&mut world) <= 16);
    while the(&world, "guard").health > 0 {
        let to_boss = the(&world, "guard").at - world.player().at;
        world.place_player(world.player().at, sector0_math::Angle::of(to_boss));
        world.tick(FIRE);
        assert!(world.tic() < 4000 && world.exit().is_none());
    }
    // It ends so in a game that was saved as the boss fell, in frames that none of its labels lead to.
    hold(&mut world, WAIT, 7);
    let mut loaded =
        patched(BOSS, "thing 84 400,0 angle=180\nthing 3002 -500,500 angle=135 ambush");
    loaded.restore(&world.snapshot().unwrap()).unwrap();
    let tics = [&mut world, &mut loaded]
        .map(|world| until(world, WAIT, |it| it.exit() == Some(Exit::Normal)));
    assert_eq!(tics, [33; 2]);
    assert!(world.rules().types.film(the(&world, "guard").kind, labels::BURST).next().is_none());
}
