//! Boom's lumps, and its line types and sector types at random.

use fastrand::Rng;
use sector0_wad::Kind;

use super::{fuzz, mutate};
use crate::boom::{picture_lumps, pool};
use crate::boot;
use crate::small_game::{game, lump, wad};
use crate::two_rooms::words;
use crate::wads::set_word;

/// With 4096, this bit of a sector type ends the level.
const EXITS: u16 = 64;

fn line_type(random: &mut Rng) -> i32 {
    match random.u8(..8) {
        0 => 242,
        1 => random.i32(1024..=1026),
        2 | 3 => random.i32(0x2F80..0x8000),
        _ => random.i32(142..=272),
    }
}

#[test]
fn lumps() {
    fuzz(|random| {
        let mut lumps = [game("MAP01"), picture_lumps()].concat();
        lumps.extend([("STONE", vec![7; 34 * 256]), ("TRANMAP", vec![255; 1 << 16])]);
        for name in ["ANIMATED", "SWITCHES", "STONE", "TRANMAP"] {
            (0..random.u8(..3)).for_each(|_| mutate::bytes(lump(&mut lumps, name), random));
        }
        let texts = [
            ("OPTIONS", "comp_stairs 1\ncomp_zombie 0\n"),
            ("MUSINFO", "MAP01\n1 D_A\n64 D_B\n"),
            ("COMPLVL", "mbf21\n"),
        ];
        lumps.extend(texts.map(|(name, text)| (name, mutate::text(text, random))));
        set_word(&mut lumps, "LINEDEFS", 3, if random.bool() { 242 } else { 260 });
        boot(&[("a.wad", &wad(Kind::Iwad, &lumps))])
    });
}

#[test]
fn types_in_a_wad() {
    fuzz(|random| {
        let mut lumps = game("MAP01");
        for line in 0..5 {
            set_word(&mut lumps, "LINEDEFS", 7 * line + 3, line_type(random));
            set_word(&mut lumps, "LINEDEFS", 7 * line + 4, if random.u8(..6) == 0 { 0 } else { 7 });
        }
        for sector in 0..2 {
            set_word(
                &mut lumps,
                "SECTORS",
                13 * sector + 11,
                random.i32(..1 << 10) & 0x3FF | 0x300,
            );
        }
        for kind in [5001 + random.i32(0..2), 14, 1, 14_101] {
            lump(&mut lumps, "THINGS").extend(words(&[
                random.i32(-20..20),
                32,
                0,
                kind,
                random.i32(0..256) | 2,
            ]));
        }
        for name in ["VERTEXES", "SIDEDEFS", "SECTORS"] {
            (0..random.u8(..2)).for_each(|_| mutate::bytes(lump(&mut lumps, name), random));
        }
        boot(&[("a.wad", &wad(Kind::Iwad, &lumps))])
    });
}

#[test]
fn types_in_a_text_map() {
    fuzz(|random| {
        let text = pool().replace("action=242", &format!("action={}", line_type(random)));
        let text = text.replace(
            "128,96",
            &format!(
                "effect {}\n128,96 action={} tag=pool",
                random.u16(..1 << 14) & !EXITS,
                line_type(random)
            ),
        );
        boot(&[("a.txt", &mutate::text(&text, random))])
    });
}
