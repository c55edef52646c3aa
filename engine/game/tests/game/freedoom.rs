//! Doom's types of thing, against Freedoom's pictures and maps.

use sector0_formats::Catalog;
use sector0_game::Rules;
use sector0_game::things::Types;
use sector0_wad::{Library, Name, Space, Wad};

fn freedoom(name: &str) -> Library {
    let bytes = sector0_installed::freedoom(name);
    Library::new(vec![Wad::open(name, Box::new(bytes)).unwrap()]).unwrap()
}

#[test]
fn freedoom_has_every_sound_that_doom_names() {
    let library = freedoom("freedoom2.wad");
    let mut sounds = Rules::load(&library).unwrap().named_sounds();
    sounds.sort();
    sounds.dedup();
    assert!(sounds.len() > 90, "{sounds:?}");
    sounds.retain(|sound| library.find(Name::new(&format!("DS{sound}"))).is_none());
    assert_eq!(sounds, []);
}

#[test]
fn freedoom_has_a_picture_for_every_doom_state_and_a_type_for_every_thing() {
    const OF_MBF: [[u8; 4]; 5] = [*b"DOGS", *b"PLS1", *b"PLS2", *b"BON3", *b"BON4"];
    let (library, types) = (freedoom("freedoom2.wad"), Types::doom());
    // MBF's own lost soul goes on to frames that Doom's lacks.
    let is_dooms = |it: &sector0_level::SpriteFrame| {
        !OF_MBF.contains(&it.sprite) && (it.sprite != *b"SKUL" || it.frame <= b'K')
    };
    for sprite_frame in types.sprite_frames().filter(is_dooms) {
        // A lump's name gives one frame, and perhaps another that is its mirror image.
        let shows =
            |&lump| [4, 6].iter().any(|&at| library.name(lump).padded()[at] == sprite_frame.frame);
        assert!(
            library.starting_with(Space::Sprites, &sprite_frame.sprite).iter().any(shows),
            "{sprite_frame:?}"
        );
    }
    let catalog = Catalog::new(&library);
    for name in catalog.names() {
        let things = catalog.load(&library, name).unwrap().level.things.clone();
        for thing in things.iter().filter(|thing| !thing.flags.is_empty()) {
            assert!(
                matches!(thing.kind, 1..=4 | 11) || types.numbered(thing.kind).is_some(),
                "{thing:?}"
            );
        }
    }
}
