//! The first four levels can be finished, and none of their locks or puzzles can be skipped.

use crate::levels::{explore, finishes, hides_nothing_for_good, needs_each, route_gets_out};

#[test]
fn the_cistern_needs_its_button_and_both_levers() {
    finishes("cistern");
    hides_nothing_for_good("cistern");
    let controls = ["sluice", "west", "east"].map(|tag| format!("action=use-set tag={tag}"));
    let dead = controls.each_ref().map(|it| (it.as_str(), &it["action=use-set".len()..]));
    needs_each("cistern", &dead);
}

#[test]
fn the_archive_needs_both_keys() {
    finishes("archive");
    hides_nothing_for_good("archive");
    needs_each("archive", &[("thing 310", "thing 320"), ("thing 311", "thing 320")]);
}

#[test]
fn the_boilers_need_the_plate_both_trip_lines_and_both_keys() {
    let world = finishes("boilers");
    assert_eq!(world.weapons_owned().count(), 2, "the lance lies on the way");
    hides_nothing_for_good("boilers");
    needs_each(
        "boilers",
        &[
            ("plate=weight", ""),
            ("trip walk-set alarm", "open"),
            ("trip walk-pulse run", "open"),
            ("thing 311", "thing 320"),
            ("thing 312", "thing 320"),
        ],
    );
}

#[test]
fn the_boilers_gates_shut_on_one_who_dawdles() {
    assert!(route_gets_out("boilers", &[], 120));
    assert!(!route_gets_out("boilers", &[("dash 1120 1540", "stand 1120 1540\nwait 70")], 120));
}

#[test]
fn the_terrace_needs_its_portal_lever_lens_and_lift() {
    finishes("terrace");
    let mut commands = crate::replays::read("terrace").legs.remove(0).play();
    assert!(commands.all(|it| it.look == 0), "it can be solved without looking up or down");
    hides_nothing_for_good("terrace");
    needs_each(
        "terrace",
        &[
            ("portal 328,368 -456,256", ""),
            ("action=use-set", ""),
            ("thing 306", "thing 320"),
            ("action=use-lift", ""),
        ],
    );
}

#[test]
fn each_of_the_terraces_obstacles_needs_a_portal() {
    // The plaster beyond an obstacle, a place before it, and one beyond.
    let obstacles = [
        ("1032,224", (700, 288), (800, 288)),
        ("2120,192", (1800, 256), (1900, 256)),
        ("1792,-808", (1984, -660), (1984, -750)),
    ];
    for (corner, before, beyond) in obstacles {
        let explorer = explore("terrace", &[(&format!("{corner} texture=PLASTER"), corner)]);
        assert!(explorer.reached(before.0, before.1), "{corner}");
        assert!(!explorer.reached(beyond.0, beyond.1) && !explorer.got_out(), "{corner}");
    }
}
