//! Damaged effects, tunes and instruments, played on each kind of card. Nothing is walked or drawn.

use std::panic::catch_unwind;

use fastrand::Rng;
use sector0_platform::{Cards, Format};

use super::{mutate, seeds};
use crate::sound::{BLASTER, bank, effect, game, tones, tune};

/// Tells whether the effect was accepted.
fn case(random: &mut Rng) -> bool {
    let format = Format { rate: random.u32(21_000..23_000), is_stereo: random.bool() };
    let cards = Cards { samples: Some(format).filter(|_| random.u8(..3) > 0), ..BLASTER };
    let mut lumps = [
        ("DPHUM", tones(&[1, 40, 40, 0, 127, 128, 255, 9])),
        ("DSHUM", effect(random.u32(..60))),
        ("D_FIELD", tune(60)),
        ("GENMIDI", bank()),
    ];
    for (_, lump) in &mut lumps {
        // Most of what can be wrong is in a header.
        let mut rest = lump.split_off(8);
        mutate::bytes(if random.bool() { lump } else { &mut rest }, random);
        lump.extend(rest);
    }
    let mut engine = game(cards, &lumps, "");
    _ = engine.command("music field");
    engine.command("view 2000 2000 0").unwrap();
    let is_accepted = engine.command("sound hum 2000 2100").is_ok();
    (0..3).for_each(|_| engine.step_after(100));
    is_accepted
}

#[test]
fn sounds_and_tunes() {
    let outcome = |seed| catch_unwind(|| case(&mut Rng::with_seed(seed)));
    let accepted =
        seeds().filter(|&seed| outcome(seed).unwrap_or_else(|_| panic!("seed {seed} fails")));
    assert!(accepted.count() >= seeds().count() / 20);
}
