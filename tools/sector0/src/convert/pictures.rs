//! From a PNG to a patch or a flat.

use std::{collections::HashMap, io::Cursor};

use anyhow::{Context, Result, ensure};
use png::{Decoder, Transformations};
use sector0_art::{FLAT_SIDE, MAX_AREA, MAX_SIDE, nearest, write_patch};

/// A pixel that is clearer than this is a hole.
const LEAST_ALPHA: u8 = 128;

/// The game's colours, and the nearest to each colour that has been met.
pub struct Palette {
    colours: Vec<[u8; 3]>,
    known: HashMap<[u8; 3], u8>,
}

impl Palette {
    pub fn new(playpal: &[u8]) -> Self {
        let colours = playpal.as_chunks().0.iter().take(256).copied().collect();
        Self { colours, known: HashMap::new() }
    }

    fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        *self.known.entry(colour).or_insert_with(|| nearest(&self.colours, colour))
    }
}

pub fn patch(png: &[u8], palette: &mut Palette) -> Result<Vec<u8>> {
    let (width, pixels) = decode(png, palette)?;
    Ok(write_patch(&pixels, width, offsets(png).unwrap_or_default()))
}

/// One of another size is scaled to fit.
pub fn flat(png: &[u8], palette: &mut Palette) -> Result<Vec<u8>> {
    let (width, pixels) = decode(png, palette)?;
    let height = pixels.len() / width;
    let texel = |at: usize| {
        let (x, y) = (at % FLAT_SIDE * width / FLAT_SIDE, at / FLAT_SIDE * height / FLAT_SIDE);
        pixels[y * width + x].unwrap_or(0)
    };
    Ok((0..FLAT_SIDE * FLAT_SIDE).map(texel).collect())
}

/// Its width, and its pixels by rows.
fn decode(png: &[u8], palette: &mut Palette) -> Result<(usize, Vec<Option<u8>>)> {
    const DAMAGED: &str = "this PNG picture is damaged";
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    ensure!(
        width.max(height) <= MAX_SIDE && width * height <= MAX_AREA,
        "a picture is over {MAX_SIDE} texels on a side or {MAX_AREA} in all"
    );
    let mut bytes = vec![0; reader.output_buffer_size().context(DAMAGED)?];
    let frame = reader.next_frame(&mut bytes).context(DAMAGED)?;
    let pixel = |samples: &[u8]| match *samples {
        [grey, LEAST_ALPHA..=u8::MAX] => Some(palette.nearest([grey; 3])),
        [red, green, blue, LEAST_ALPHA..=u8::MAX] => Some(palette.nearest([red, green, blue])),
        _ => None,
    };
    Ok((width, bytes.chunks(frame.color_type.samples()).map(pixel).collect()))
}

/// Doom's editors keep a picture's offsets in a chunk of their own, `grAb`.
fn offsets(png: &[u8]) -> Option<[i16; 2]> {
    let mut rest = png.get(8..)?;
    while rest.get(4..8)? != b"grAb" {
        rest = rest.get(12 + u32::from_be_bytes(*rest.first_chunk()?) as usize..)?;
    }
    let &[left, top] = rest.get(8..16)?.as_chunks().0 else { return None };
    Some([left, top].map(|it| i32::from_be_bytes(it) as i16))
}
