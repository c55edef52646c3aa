//! Every line type of Doom II, by number, against what editing guides say of it.

use sector0_game::Exit;

use super::*;

const SHUT: &str = "ceiling 0";
const OPEN: &str = "ceiling 120";
const RAISED: &str = "floor 100\nceiling 180";
const TALL: &str = "ceiling 600";
const PAD: &str = "thing 14 240,200 angle=90";
/// Steps of the target's flat, each behind a wall of the one before, and then one of another flat.
const STEPS: &str = "ceiling 600\nsector first\nfloor 0 OWN\ntag 1\n0,400 64,400 front\n64,464 0,464\n\
    sector second\nfloor 0 OWN\n64,400 128,400 front\n128,464 64,464\n\
    sector third\nfloor 0 OWN\n128,400 192,400 front\n192,464 128,464\n\
    sector landing\nfloor 0 MID\n192,400 256,400 256,464 192,464";
const DONUT: &str = "tag 2\nsector shore\nfloor 8 SHORE\n0,400 300,400 300,700 0,700\n\
    sector pool\nfloor -16 POOL\neffect 5\n50,450 250,450 250,650 50,650\n\
    sector pillar\nfloor 64\ntag 1\n100,500 200,500 200,600 100,600";

/// Each row is the types that do one thing, the target as it starts, and what becomes of it.
const EXPECTED: &[(&str, &str, &str)] = &[
    ("DR1 DR26 DR27 DR28 W14 WR90 S129 SR63", SHUT, "ceiling 96@2 150 0@2"),
    ("D131 D132 D133 D134 W12 WR86 S1103 SR61 GR46", SHUT, "ceiling 96@2"),
    ("DR117 W1108 WR105 S1111 SR114", SHUT, "ceiling 96@8 150 0@8"),
    ("D1118 W1109 WR106 S1112 SR115", SHUT, "ceiling 96@8"),
    ("S1133 S1135 S1137 SR99 SR134 SR136", SHUT, "ceiling 96@8"),
    ("W13 WR75 S150 SR42", OPEN, "ceiling 0@2"),
    ("W1110 WR107 S1113 SR116", OPEN, "ceiling 0@8"),
    ("W116 WR76", OPEN, "ceiling 0@2 1050 120@2"),
    ("W110 WR88 S121 SR62", OPEN, "floor -40@4 105 0@4"),
    ("W1121 WR120 S1122 SR123", OPEN, "floor -40@8 105 0@8"),
    ("W153 WR87", OPEN, "floor -40@1 105 48@1 105 -40@1 ..."),
    ("W138 WR82 S123 SR60", OPEN, "floor -40@1"),
    ("W137 WR84", OPEN, "floor -40@1 flat LOW type 28"),
    ("W119 WR83 S1102 SR45", RAISED, "floor 48@1"),
    ("W136 WR98 S171 SR70", RAISED, "floor 56@4"),
    ("W15 WR91 S1101 SR64 G124", OPEN, "floor 100@1"),
    ("W156 WR94 S155 SR65", OPEN, "floor 92@1"),
    ("W1119 WR128 S118 SR69", OPEN, "floor 20@1"),
    ("W1130 WR129 S1131 SR132", OPEN, "floor 20@4"),
    ("W122 WR95 S120 SR68 G147", OPEN, "floor 20@0.5 flat HALL type 0"),
    ("W158 WR92", OPEN, "floor 24@1"),
    ("W159 WR93", OPEN, "floor 24@1 flat HALL type 29"),
    ("S115 SR66", OPEN, "floor 24@0.5 flat HALL"),
    ("S114 SR67", OPEN, "floor 32@0.5 flat HALL"),
    ("S1140", TALL, "floor 512@1"),
    ("W130 WR96", OPEN, "floor 64@1"),
    ("W18 S17", STEPS, "floor 8@0.25 beyond 8 16 24 0"),
    ("W1100 S1127", STEPS, "floor 16@4 beyond 16 32 48 0"),
    ("S19", DONUT, "beyond 8 8 8 pool SHORE 0"),
    ("W140", OPEN, "ceiling 240@1"),
    ("S141 SR43", OPEN, "ceiling 0@1"),
    ("W144 WR72", OPEN, "ceiling 8@1"),
    ("W125 WR73 S149 W1141", OPEN, "ceiling 8@1 120@1 8@1 120@1 8@1 ..."),
    ("W16 WR77", OPEN, "ceiling 8@2 120@2 8@2 120@2 8@2 ..."),
    ("W135 WR79 SR139", OPEN, "light 35"),
    ("W113 WR81 SR138", OPEN, "light 255"),
    ("W112 WR80", OPEN, "light 220"),
    ("W1104", OPEN, "light 80"),
    ("W117", OPEN, "light 80 160 80 ..."),
    ("W139 WR97", PAD, "player at 240,200 facing 90"),
    ("S111 W152", OPEN, "Normal exit"),
    ("S151 W1124", OPEN, "Secret exit"),
];

/// The types that tests of their own cover, here and in `triggers`.
const APART: [u16; 7] = [48, 54, 57, 74, 89, 125, 126];

fn cases() -> impl Iterator<Item = (&'static str, u16, &'static str, &'static str)> {
    EXPECTED.iter().flat_map(|&(types, start, outcome)| {
        types.split(' ').map(move |it| (&it[..2], it[2..].parse().unwrap(), start, outcome))
    })
}

fn outcome(world: &mut World, how: char) -> String {
    let mut states = vec![*target(world)];
    work(world, how, 1300, |world| states.push(*target(world)));
    let (first, last) = (&states[0], target(world));
    let mut lights: Vec<_> = states.iter().map(|it| it.light.to_string()).collect();
    lights.dedup();
    let heights = |of: fn(&Sector) -> Fixed| course(&states.iter().map(of).collect::<Vec<_>>());
    let mut told = Vec::new();
    for (what, mut course, most) in [
        ("floor", heights(|it| it.floor.height), 5),
        ("ceiling", heights(|it| it.ceiling.height), 5),
        ("light", lights.split_off(1), 3),
    ] {
        if course.len() > most {
            course.splice(most.., ["...".into()]);
        }
        told.extend((!course.is_empty()).then(|| format!("{what} {}", course.join(" "))));
    }
    let flat = name(world, last.floor.material);
    told.extend((flat != "OWN").then(|| format!("flat {flat}")));
    told.extend((last.special != first.special).then(|| format!("type {}", last.special)));
    let beyond = &world.level().state.sectors.as_slice()[5..];
    if !beyond.is_empty() {
        told.push("beyond".into());
        told.extend(beyond.iter().map(|it| it.floor.height.round().to_string()));
    }
    if let [_, pool, _] = beyond {
        told.push(format!("pool {} {}", name(world, pool.floor.material), pool.special));
    }
    if let [x @ 161..=400, y, _] = crate::place(world) {
        told.push(format!("player at {x},{y} facing {}", world.player().angle.to_degrees()));
    }
    told.extend(world.exit().map(|exit: Exit| format!("{exit:?} exit")));
    told.join(" ")
}

#[test]
fn the_table_has_the_types_of_doom_and_each_is_tested() {
    let doom: Vec<u16> = (1..=141).filter(|number| ![78, 85].contains(number)).collect();
    let mut tested: Vec<_> = cases().map(|case| case.1).chain(APART).collect();
    tested.sort_unstable();
    assert_eq!(tested, doom);
    let actions = Actions::doom();
    // The engine's own, which write tags, are tested with those, and Boom's against `dsda-doom`.
    let later = [1..=269, 271..=272, 340..=347, 1024..=1026, 0x2F80..=0x7FFF, 60_001..=60_012];
    let known = (0..=u16::MAX).filter(|&number| actions.line(number).is_some());
    assert!(known.eq(later.into_iter().flatten()));
}

#[test]
fn each_type_does_its_work_once_or_repeatedly() {
    for (trigger, action, start, expected) in cases() {
        let how = trigger.chars().next().unwrap();
        let mut world = bench(how, action, &format!("{start}\n{ALL_KEYS}"));
        assert_eq!(outcome(&mut world, how), expected, "type {action}");
        let remains = world.level().state.linedefs.iter().any(|linedef| linedef.special == action);
        assert_eq!(remains, trigger.ends_with('R'), "type {action}");
    }
}

#[test]
fn no_type_answers_to_the_wrong_trigger() {
    for (trigger, action, start, _) in cases() {
        let wrong = if trigger.starts_with('W') { 'S' } else { 'W' };
        let mut world = bench(wrong, action, &format!("{start}\n{ALL_KEYS}"));
        let before = world.level().clone();
        work(&mut world, wrong, 10, |_| ());
        assert!(
            world.level().state.sectors == before.state.sectors && world.exit().is_none(),
            "{action}"
        );
    }
}

#[test]
fn unknown_types_and_lines_with_no_tag_do_nothing() {
    let untagged = play("test", &plan('S', 23, OPEN).replace("tag=1", ""), Actions::doom());
    for mut world in [bench('S', 270, OPEN), bench('S', 9000, OPEN), untagged] {
        assert_eq!(outcome(&mut world, 'S'), "");
    }
}

#[test]
fn endless_movers_stop_and_go_on() {
    for (start, stop, halts) in
        [(87, 54, true), (87, 89, true), (73, 57, true), (73, 74, true), (73, 89, false)]
    {
        let text = plan('W', stop, OPEN).replace("SW1TEST", "SW1TEST action=900 tag=1");
        let deed = if start == 87 { "shuttle" } else { "crusher" };
        let switch = format!("actions 1\ndeed mine {deed}\nlines 900 SR");
        let mut world = play("test", &text, Actions::doom().with(&switch).unwrap());
        let gap =
            |world: &World| (target(world).ceiling.height - target(world).floor.height).round();
        work(&mut world, 'S', 10, |_| ());
        work(&mut world, 'W', 5, |_| ());
        let stopped = gap(&world);
        hold(&mut world, WAIT, 10);
        assert_eq!((stopped != 120, gap(&world) == stopped), (true, halts), "{stop}");
        work(&mut world, 'S', 5, |_| ());
        assert!((gap(&world) - 120).abs() > (stopped - 120).abs(), "{stop}");
    }
}

#[test]
fn type_48_scrolls_its_front_a_texel_in_each_tic() {
    let mut world = play("test", &plan('S', 48, OPEN), Actions::doom());
    let front = world.level().each_linedef().find(|it| it.2.special == 48).unwrap().1.front;
    hold(&mut world, WAIT, 50);
    assert_eq!(world.level().state.sidedefs[front].offset, Point::int(50, 0));
}

#[test]
fn what_closes_on_the_player_crushes_stalls_or_goes_back() {
    // The type, whether it hurts, and the gap that there is after so many tics.
    let crushing = [(25, 105, 50), (141, 105, 50), (6, 56, 8), (56, 92, 28)].map(|it| (it, true));
    let harmless = [(3, 99, 56), (44, 99, 56), (5, 99, 56), (16, 99, 120)].map(|it| (it, false));
    for ((action, tics, gap), hurts) in crushing.into_iter().chain(harmless) {
        let mut world = bench('W', action, OPEN);
        let mut moved = 0;
        work(&mut world, 'W', 5, |world| {
            moved += u32::from(
                target(world).ceiling.height - target(world).floor.height < Fixed::int(120),
            );
        });
        world.place_player(Point::int(240, 128), Angle::ZERO);
        hold(&mut world, WAIT, tics - moved);
        let left = (target(&world).ceiling.height - target(&world).floor.height).round();
        assert_eq!((left, world.player().health < 100), (gap, hurts), "type {action}");
    }
}

#[test]
fn movers_and_switches_are_heard() {
    for (how, action, start, sounds) in [
        ('D', 1, SHUT, "DOROPN DORCLS"),
        ('D', 117, SHUT, "BDOPN BDCLS"),
        ('S', 21, OPEN, "SWTCHN PSTART PSTOP PSTART PSTOP"),
        ('W', 38, OPEN, "STNMOV PSTOP"),
        ('W', 141, OPEN, "PSTOP"),
    ] {
        let mut all = Vec::new();
        work(&mut bench(how, action, start), how, 300, |world| all.extend(heard(world)));
        all.dedup();
        assert_eq!(all.join(" "), sounds);
    }
}
