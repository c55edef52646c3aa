//! Ways to damage a file that keep enough of it for a reader to go deep.

use fastrand::Rng;

const EDGES: [i32; 16] =
    [0, 1, 2, -1, -2, 127, 128, 255, 256, 4096, 16383, -16384, 32767, -32767, -32768, 65535];
const WORDS: [&str; 12] =
    ["0.0001", "-0.5", "32767.9999", "4294967296", "\"", "=", ",", "-", "\u{e9}", "\0", "//", "\n"];

fn extreme(random: &mut Rng) -> i32 {
    match random.u8(..4) {
        0 => random.i32(-8..80),
        1 => random.i16(..).into(),
        _ => EDGES[random.usize(..EDGES.len())],
    }
}

/// One change. Most set a 16-bit field, since most of a WAD is those.
pub fn bytes(bytes: &mut Vec<u8>, random: &mut Rng) {
    if bytes.len() < 4 {
        return bytes.push(random.u8(..));
    }
    // Headers are at the front.
    let span = if random.u8(..4) == 0 { bytes.len().min(32) } else { bytes.len() };
    let (at, field) = (random.usize(..span), random.usize(..span - 1) & !1);
    match random.u8(..16) {
        0 => bytes.truncate(at),
        1 => bytes.extend_from_within(at..),
        2 | 3 => bytes[at] = random.u8(..),
        4 => bytes[at] ^= 1 << random.u8(..8),
        5 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xFF),
        _ => bytes[field..field + 2].copy_from_slice(&extreme(random).to_le_bytes()[..2]),
    }
}

/// A few changes to numbers, words, lines and bytes.
pub fn text(text: &str, random: &mut Rng) -> Vec<u8> {
    let mut text = text.to_owned();
    for _ in 0..random.u8(1..4) {
        let separator = match random.u8(..8) {
            0 => |letter| letter == '\n',
            1 => |letter| letter == ' ',
            2 => |_| true,
            _ => {
                change_number(&mut text, random);
                continue;
            }
        } as fn(char) -> bool;
        let mut pieces: Vec<_> = text.split_inclusive(separator).chain([""]).collect();
        let (here, there) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
        match random.u8(..5) {
            0 => pieces[here] = "",
            1 => pieces[here] = pieces[there],
            2 => pieces.swap(here, there),
            3 => pieces.insert(here, pieces[there]),
            _ => pieces.insert(here, WORDS[random.usize(..WORDS.len())]),
        }
        text = pieces.concat();
    }
    let mut text = text.into_bytes();
    if random.u8(..10) == 0 {
        bytes(&mut text, random);
    }
    text
}

fn change_number(text: &mut String, random: &mut Rng) {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let digits = text.match_indices(is_digit).map(|(at, _)| at);
    let starts: Vec<_> = digits.filter(|&at| !text[..at].ends_with(is_digit)).collect();
    let Some(start) = random.choice(starts) else { return };
    let end = text.len() - text[start..].trim_start_matches(is_digit).len();
    let number = match random.u8(..8) {
        0 => WORDS[random.usize(..4)].into(),
        1 => format!("{}.{:03}", &text[start..end], random.u16(..1000)),
        _ => extreme(random).to_string(),
    };
    text.replace_range(start..end, &number);
}

/// Moves and stretches a map's points, so that it stays whole but reaches the ends of the range.
pub fn stretch(lumps: [(&mut Vec<u8>, usize); 2], random: &mut Rng) {
    let axes = [(); 2].map(|()| {
        let scale = [1, 1, 16, 255][random.usize(..4)];
        let furthest = 32767 - 64 * scale;
        (scale, [0, furthest, -furthest - 1][random.usize(..3)])
    });
    for record in lumps.into_iter().flat_map(|(bytes, each)| bytes.chunks_exact_mut(each)) {
        for (field, (scale, shift)) in record.as_chunks_mut().0.iter_mut().zip(axes) {
            *field = (i16::from_le_bytes(*field) * scale + shift).to_le_bytes();
        }
    }
}
