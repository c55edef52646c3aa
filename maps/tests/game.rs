//! The built-in game, as the engine reads and plays it.

#[path = "game/music.rs"]
mod music;
#[path = "game/sounds.rs"]
mod sounds;

use std::rc::Rc;

use sector0_art::Art;
use sector0_formats::Catalog;
use sector0_game::{Buttons, Command, World};
use sector0_game::{Rules, Setup};
use sector0_level::{Level, Material, Thing};
use sector0_maps::{FLOPPY_WAD, WAD};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::{Library, Name, Wad};

fn library() -> Rc<Library> {
    Rc::new(Library::new(vec![Wad::open("built-in", Box::new(WAD)).unwrap()]).unwrap())
}

fn level(name: &str) -> Level {
    let library = library();
    let loaded = Catalog::new(&library).load(&library, name);
    let loaded = loaded.unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(loaded.warnings.total(), 0, "{}", loaded.warnings);
    loaded.level
}

/// Steers the player to each point in turn, trying every door on the way.
fn walk(name: &str, route: &[(i32, i32)]) {
    let mut world =
        World::new(level(name), Rc::new(Rules::load(&library()).unwrap()), Setup::default())
            .unwrap();
    for &(x, y) in route {
        let arrived = (0..600).any(|tic| {
            let way = Point::int(x, y) - world.player().at;
            let turn = ((Angle::of(way) - world.player().angle).signed() >> 16) as i16;
            let stuck = world.player().velocity.length() < Fixed::ONE;
            let buttons = if stuck && tic % 100 == 99 { Buttons::USE } else { Buttons::empty() };
            world.tick(Command { forward: 16, turn, buttons, ..Command::default() });
            way.length() < Fixed::int(12)
        });
        assert!(arrived, "{name}: stuck at {:?} on the way to {x},{y}", world.player().at);
    }
}

#[test]
fn levels_come_in_playing_order() {
    let names = Catalog::new(&library()).names().collect::<Vec<_>>().join(" ");
    assert_eq!(
        names,
        "CISTERN ARCHIVE BOILERS TERRACE FOUNDRY PENDULUM ORRERY MAZE COURT CLOISTER FURNACE"
    );
}

#[test]
fn levels_use_only_art_and_things_that_exist() {
    let library = library();
    let (mut art, types) =
        (Art::new(library.clone()).unwrap(), Rules::load(&library).unwrap().types);
    for level in Catalog::new(&library).names().map(level) {
        for material in level.materials.iter() {
            let found = match *material {
                Material::Texture(name) => art.find_texture(name).map(|h| art.get(h)).is_some(),
                Material::Flat(name) => art.find_flat(name).map(|h| art.get(h)).is_some(),
                Material::Sky => art.find_texture(level.sky).is_some(),
                Material::Colour(_) => true,
            };
            assert!(found, "{} lacks {material:?}", level.name);
        }
        for thing in level
            .things
            .iter()
            .filter(|thing| !matches!(thing.kind, 1..=4 | Thing::DEATHMATCH_START))
        {
            assert!(types.numbered(thing.kind).is_some(), "{}: {thing:?}", level.name);
        }
    }
    for sprite_frame in types.sprite_frames() {
        let complete = (0..8)
            .all(|side| art.find_sprite(sprite_frame.sprite, sprite_frame.frame, side).is_some());
        assert!(complete, "{sprite_frame:?} lacks a rotation");
    }
    assert!(art.picture(Name::new("TITLEPIC")).is_some());
    assert_eq!(art.take_problems(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn both_loops_of_the_maze_can_be_walked() {
    // Columns and rows of the plan, from its top left corner.
    let cells = [
        (14, 16), (13, 15), (13, 14), (8, 14), (8, 11), (7, 11), (7, 8), (8, 7), (8, 4), (20, 4),
        (20, 5), (24, 5), (24, 8), (27, 8), (27, 14), (15, 14), (14, 12), (14, 5),
    ];
    walk("MAZE", &cells.map(|(column, row)| (column * 64 + 32, (22 - row) * 64 + 32)));
}

#[test]
#[rustfmt::skip]
fn the_court_leads_through_every_room_and_back() {
    walk("COURT", &[
        (140, 240), (140, 480), (0, 600), (0, 1100), (200, 1184), (330, 1184), (340, 1110),
        (544, 1100), (544, 900), (576, 740), (576, 480), (480, 304), (200, 304), (0, 140),
        (-300, 240), (-464, 240), (-464, 560), (-640, 560), (-620, 384), (-720, 384),
    ]);
}

#[test]
fn the_game_fits_its_share_of_a_floppy() {
    assert!(FLOPPY_WAD.len() < 500_000, "{} bytes", FLOPPY_WAD.len());
}

#[test]
fn the_floppy_has_the_very_same_lumps() {
    let [usual, floppy] = [WAD, FLOPPY_WAD].map(|bytes| {
        let library = Library::new(vec![Wad::open("game", Box::new(bytes)).unwrap()]).unwrap();
        Vec::from_iter(library.lumps().map(|it| (library.name(it), library.read(it).unwrap())))
    });
    assert!(usual.len() > 500 && usual == floppy);
}
