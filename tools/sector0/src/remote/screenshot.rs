//! What a person at the monitor sees, as colours.

use std::{fs, io::Cursor, path::Path};

use anyhow::{Context, Result, ensure};
use png::{ColorType, Transformations};
use sector0_platform::{HEIGHT, WIDTH};

use crate::atomic_write;

const MAGENTA: [u8; 3] = [255, 0, 255];
/// What a difference takes off the pixels that are alike.
const DIMMING: u8 = 64;
/// The most that a picture may be enlarged, on each axis.
const MAX_SCALE: usize = 8;
/// A screen this tall is in one of UEFI's modes, and not in mode 13h.
const LEAST_UEFI_HEIGHT: usize = 480;

/// The red, green and blue of 320 by 200 pixels, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot(pub Vec<[u8; 3]>);

impl Screenshot {
    /// Reads a PNG, or one of QEMU's screen dumps. In those, mode 13h has every pixel doubled, and
    /// under UEFI the picture is the largest 4:3 area.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if let Some((size @ [width, height], pixels)) = split_ppm(bytes) {
            let picture = match height {
                LEAST_UEFI_HEIGHT.. => [width.min(height * 4 / 3), height.min(width * 3 / 4)],
                _ => check_size(size)?,
            };
            return Ok(Self::sample(pixels, size, picture, ColorType::Rgb));
        }
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().context("it is not a PNG picture")?;
        let size = check_size([reader.info().width as usize, reader.info().height as usize])?;
        let mut pixels = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut pixels)?;
        Ok(Self::sample(&pixels, size, size, frame.color_type))
    }

    /// Takes the middle of each enlarged pixel of a `picture` that is centred in the `whole`.
    fn sample(pixels: &[u8], whole: [usize; 2], picture: [usize; 2], colours: ColorType) -> Self {
        let channels = if colours.samples() < 3 { [0; 3] } else { [0, 1, 2] };
        let middle = |axis: usize, at: usize, of: usize| {
            (whole[axis] - picture[axis]) / 2 + (2 * at + 1) * picture[axis] / (2 * of)
        };
        let pixel = |index: usize| {
            let (x, y) = (middle(0, index % WIDTH, WIDTH), middle(1, index / WIDTH, HEIGHT));
            let at = (y * whole[0] + x) * colours.samples();
            // The card keeps six bits of a channel, and emulators differ in how they fill the rest.
            channels.map(|channel| pixels[at + channel]).map(|level| level & 0xFC | level >> 6)
        };
        Self((0..WIDTH * HEIGHT).map(pixel).collect())
    }

    /// Writes a PNG, and makes its folder if need be. It replaces a link, and does not follow it.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.0.as_flattened())?;
        writer.finish()?;
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| atomic_write::replace(path, &bytes, None))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Counts the pixels that differ, and marks them in magenta on a dimmed copy.
    pub fn difference(&self, other: &Self) -> (usize, Self) {
        let pairs = || self.0.iter().zip(&other.0);
        let marked = pairs().map(|(own, other)| match own == other {
            true => own.map(|level| level.saturating_sub(DIMMING)),
            false => MAGENTA,
        });
        (pairs().filter(|(own, other)| own != other).count(), Self(marked.collect()))
    }
}

/// Passes a size that is a whole multiple of the screen's.
fn check_size([width, height]: [usize; 2]) -> Result<[usize; 2]> {
    let scale = (width / WIDTH).clamp(1, MAX_SCALE);
    let fits = [width, height] == [WIDTH * scale, HEIGHT * scale];
    ensure!(fits, "it is {width}x{height}, and the screen is {WIDTH}x{HEIGHT}");
    Ok([width, height])
}

/// The size and the pixels of a PPM file as QEMU writes it.
fn split_ppm(bytes: &[u8]) -> Option<([usize; 2], &[u8])> {
    let mut parts = bytes.strip_prefix(b"P6\n")?.splitn(4, u8::is_ascii_whitespace);
    let mut number = || str::from_utf8(parts.next()?).ok()?.parse::<u16>().ok().map(usize::from);
    let [width, height, _brightest] = [number()?, number()?, number()?];
    Some(([width, height], parts.next().filter(|it| it.len() / 3 == width * height)?))
}
