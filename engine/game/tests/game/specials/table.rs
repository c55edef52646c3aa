//! The table's text, and what it takes from a game's pictures.

use sector0_wad::Wad;

use super::*;

fn freedoom() -> Actions {
    let bytes = sector0_installed::freedoom("freedoom2.wad");
    Actions::load(
        &Library::new(vec![Wad::open("freedoom2.wad", Box::new(bytes)).unwrap()]).unwrap(),
    )
    .unwrap()
}

#[test]
fn a_game_adds_types_and_overrides_deeds() {
    let clean =
        "actions 1\ndeed open open speed 1\ndeed hop floor up here +5\nlines 900 S1, 23 S1\n";
    let untidy = format!(
        "\u{feff}\r\n{}",
        clean.to_uppercase().replace(' ', " \t").replace('\n', " # x\r\n")
    );
    for text in [clean, &untidy] {
        for (action, heights) in [(900, [5, 0]), (23, [5, 0]), (103, [0, 10]), (112, [0, 80])] {
            let actions = Actions::doom().with(text).unwrap();
            let mut world = play("test", &plan('S', action, "ceiling 0"), actions);
            work(&mut world, 'S', 10, |_| ());
            assert_eq!(
                [target(&world).floor, target(&world).ceiling].map(|it| it.height.round()),
                heights
            );
        }
    }
}

#[test]
fn a_mistake_is_told_with_its_line() {
    let version = Actions::doom().with("actions 2").unwrap_err().to_string();
    assert!(version.starts_with("1:1: it does not begin with `actions 1`"), "{version}");
    for (text, message) in [
        ("lines 1 W1", "1: this needs a `deed` line before it"),
        ("deed a dor", "8: expected an earlier deed or one of floor,"),
        ("deed a door speed 1/0", "19: expected a speed up to 1024, such as 2 or 1/4, found `1/0`"),
        ("deed a door up", "15: expected one of here, floor,"),
        ("deed a blink dark 8-1", "19: expected tics, such as 5 or 1-8, found `8-1`"),
        ("deed a light 256", "14: expected a whole number from 0 to 255, found `256`"),
        ("lock a green_card", "8: expected a key, such as blue_card, found `green_card`"),
        ("switch A* BB*", "1: both names need their `*` in the same place"),
        ("flats 8 ALONE", "14: expected a name of up to 8 characters, found nothing"),
    ] {
        let error = Actions::doom().with(&format!("actions 1\n\n{text}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("3:{message}")), "{error}");
    }
    let many: String = (1..5000).map(|number| format!("sector {number} secret\n")).collect();
    assert!(
        Actions::doom()
            .with(&format!("actions 1\n{many}"))
            .unwrap_err()
            .to_string()
            .contains("more than 4608")
    );
}

#[test]
fn animations_run_through_the_frames_that_the_game_lists() {
    let mut world = play("test", &plan('-', 0, "floor 0 NUKAGE2\nwalls FIREWALL"), freedoom());
    let level = world.level();
    let fire = level.materials.ids().find(|&id| name(&world, id) == "FIREWALL").unwrap();
    let (slime, count) = (target(&world).floor.material, level.materials.len());
    for frames in ["NUKAGE2 FIREWALL", "NUKAGE3 FIREWALA", "NUKAGE1 FIREWALB", "NUKAGE2 FIREWALL"] {
        for _ in 0..8 {
            assert_eq!(
                [slime, fire].map(|id| name(&world, world.level().state.shown[id])).join(" "),
                frames
            );
            world.tick(WAIT);
        }
    }
    assert_eq!(world.level().materials.len(), count);
}

#[test]
fn a_floor_rises_by_the_shortest_step_texture_of_the_game() {
    let text = format!("defaults\nwalls STARTAN3\n{}", plan('W', 30, "outside STEP1"));
    let mut world = play("test", &text, freedoom());
    work(&mut world, 'W', 200, |_| ());
    assert_eq!(target(&world).floor.height.round(), 16);
}

#[test]
fn a_wads_lump_adds_to_the_table_and_its_faults_name_the_file() {
    use sector0_wad::{Kind, Library, Name, Wad};
    let load = |text: &str| {
        let bytes = sector0_wad::write(Kind::Pwad, &[(Name::new("ACTIONS"), text)]);
        let wad = Wad::open("mine.wad", Box::new(bytes)).unwrap();
        sector0_game::Rules::load(&Library::new(vec![wad]).unwrap()).map(|rules| rules.actions)
    };
    let actions = load("actions 1\ndeed hatch door\nlines 500 DR").unwrap();
    assert_eq!([1, 500, 501].map(|number| actions.line(number).is_some()), [true, true, false]);
    assert!(load("actions 1\n?").unwrap_err().starts_with("mine.wad: lump ACTIONS:2:1"));
}
