//! A 5x8 font that needs no file, for menus, errors and the panic screen.

/// Pixels from one letter to the next.
pub const ADVANCE: usize = 6;
/// Pixels from one line to the next.
pub const LINE: usize = 9;

/// The letters from space to `~` and then a box, drawn sixteen to a row.
const SHEET: &[u8] = include_bytes!("font.txt");

static GLYPHS: [[u8; 8]; 96] = {
    let mut glyphs = [[0; 8]; 96];
    let mut at = 0;
    while at < SHEET.len() {
        let (line, column) = (at / (16 * ADVANCE), at % (16 * ADVANCE));
        if SHEET[at] == b'#' {
            glyphs[line / 8 * 16 + column / ADVANCE][line % 8] |= 0x80 >> (column % ADVANCE);
        }
        at += 1;
    }
    glyphs
};

/// A letter's rows from the top, the high bit leftmost. Letters outside ASCII show as a box.
pub fn glyph(letter: char) -> [u8; 8] {
    GLYPHS[(letter as usize).wrapping_sub(' ' as usize).min(GLYPHS.len() - 1)]
}
