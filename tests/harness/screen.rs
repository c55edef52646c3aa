//! What a person at the monitor sees.

use std::{collections::HashSet, fs, path::Path};

use image::{Rgb, RgbImage, imageops};
use sector0_platform::{HEIGHT, WIDTH, font};

/// 320 by 200 colours.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen(pub RgbImage);

impl Screen {
    /// Reads a PNG or one of QEMU's screen dumps, in which mode 13h has every pixel doubled.
    pub fn decode(bytes: &[u8]) -> Self {
        let picture = image::load_from_memory(bytes).unwrap().into_rgb8();
        let scale = picture.width() / WIDTH as u32;
        let size = (WIDTH as u32 * scale, HEIGHT as u32 * scale);
        assert_eq!(picture.dimensions(), size, "this is not mode 13h");
        Self(RgbImage::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
            // The card keeps six bits of a channel, and emulators differ in how they fill the rest.
            Rgb(picture[(x * scale, y * scale)].0.map(|level| level & 0xFC | level >> 6))
        }))
    }

    pub fn save(&self, path: &Path) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        self.0.save(path).unwrap();
    }

    /// Saves the picture for a person to look at, and gives its path.
    pub fn keep_as(&self, name: &str) -> String {
        let path = format!("{}/screenshots/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        self.save(Path::new(&path));
        path
    }

    /// Counts the pixels that differ, and marks them in magenta on a dimmed copy.
    pub fn difference(&self, other: &Self) -> (usize, Self) {
        let mut marked = imageops::brighten(&self.0, -64);
        let mut count = 0;
        for (x, y, _) in self.0.enumerate_pixels().filter(|&(x, y, own)| *own != other.0[(x, y)]) {
            marked[(x, y)] = Rgb([255, 0, 255]);
            count += 1;
        }
        (count, Self(marked))
    }

    /// How many different colours there are. A drawn scene has many.
    pub fn colour_count(&self) -> usize {
        self.0.pixels().collect::<HashSet<_>>().len()
    }

    /// Whether `text` stands anywhere on one line, in the system font, in any one colour.
    pub fn shows(&self, text: &str) -> bool {
        let mut dots = Vec::new();
        for (index, letter) in text.chars().enumerate() {
            for (y, row) in font::glyph(letter).into_iter().enumerate() {
                let left = index * font::ADVANCE;
                dots.extend((0..5).map(|x| ((left + x) as u32, y as u32, row & 0x80 >> x != 0)));
            }
        }
        let &(ink_x, ink_y, _) = dots.iter().find(|(.., inked)| *inked).expect("blank text");
        self.0.enumerate_pixels().any(|(left, top, _)| {
            let at = |x, y| self.0.get_pixel_checked(left + x, top + y);
            dots.iter().all(|&(x, y, inked)| (at(x, y) == at(ink_x, ink_y)) == inked)
        })
    }
}
