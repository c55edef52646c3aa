//! A frame with its palette, as a PNG that keeps the palette indices.

use anyhow::{Context, Result};
use sector0_platform::{Frame, HEIGHT, Palette, WIDTH};

/// How long each picture of an animation shows, and the last, in hundredths of a second.
const STEP_TIME: u16 = 12;
const LAST_TIME: u16 = 200;

/// What the engine puts on the screen.
pub struct Picture {
    /// The contents of video memory.
    pub frame: Box<Frame>,
    /// The colour of each pixel value.
    pub palette: Palette,
}

impl Picture {
    /// Encodes 320 by 200 indexed pixels.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        indexed_png(WIDTH, self.frame.bytes(), &self.palette)
    }
}

/// Encodes rows of `width` palette indices.
pub fn indexed_png(width: usize, pixels: &[u8], palette: &[[u8; 3]]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = encoder(&mut bytes, [width, pixels.len() / width], palette).write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// Encodes a loop of pictures that share a palette, as an APNG. It starts with the last, since a
/// viewer that cannot animate shows only the first.
pub fn animated_png(pictures: &[Picture]) -> Result<Vec<u8>> {
    let (last, others) = pictures.split_last().context("there is nothing to animate")?;
    let mut is_used = [false; 256];
    pictures.iter().flat_map(|it| it.frame.bytes()).for_each(|&it| is_used[usize::from(it)] = true);
    // A spare colour stands for the pixels that have not changed, which then pack to very little.
    let clear = (0..=u8::MAX).find(|&index| !is_used[usize::from(index)]);

    let mut bytes = Vec::new();
    let mut encoder = encoder(&mut bytes, [WIDTH, HEIGHT], &last.palette);
    encoder.set_animated(pictures.len() as u32, 0)?;
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .set_trns(Vec::from_iter((0..=u8::MAX).map(|it| if Some(it) == clear { 0 } else { 255 })));
    let mut writer = encoder.write_header()?;
    writer.set_frame_delay(LAST_TIME, 100)?;
    writer.write_image_data(last.frame.bytes())?;
    writer.set_frame_delay(STEP_TIME, 100)?;
    writer.set_blend_op(png::BlendOp::Over)?;
    for (picture, before) in others.iter().zip([last].into_iter().chain(others)) {
        let pairs = picture.frame.bytes().iter().zip(before.frame.bytes());
        let changes = pairs.map(|(&new, &old)| clear.filter(|_| new == old).unwrap_or(new));
        writer.write_image_data(&Vec::from_iter(changes))?;
    }
    writer.finish()?;
    Ok(bytes)
}

fn encoder<'a>(
    bytes: &'a mut Vec<u8>,
    [width, height]: [usize; 2],
    palette: &[[u8; 3]],
) -> png::Encoder<'static, &'a mut Vec<u8>> {
    let mut encoder = png::Encoder::new(bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened().to_vec());
    encoder
}
