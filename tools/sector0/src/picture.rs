//! A frame with its palette, as a PNG that keeps the palette indices.

use anyhow::Result;
use sector0_platform::{Frame, Palette, WIDTH};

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
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
