//! A picture in the layout of VGA mode 13h.

use alloc::boxed::Box;

/// Pixels across the screen.
pub const WIDTH: usize = 320;
/// Pixels down the screen.
pub const HEIGHT: usize = 200;

/// Red, green and blue, 0 to 255, for each pixel value.
pub type Palette = [[u8; 3]; 256];

/// One byte to a pixel, row by row from the top left. Aligned, so it can be copied in words.
#[derive(Clone, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Frame(pub [[u8; WIDTH]; HEIGHT]);

impl Frame {
    /// A frame of colour 0.
    pub fn blank() -> Box<Self> {
        Box::new(Self([[0; WIDTH]; HEIGHT]))
    }

    /// All the pixels, as video memory holds them.
    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
