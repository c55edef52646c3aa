//! The palettes (PLAYPAL) and the light table (COLORMAP).
//!
//! With 256 colours, darkening cannot be arithmetic. Instead each row of the light table maps
//! every colour to the nearest that the palette has at one level of light.

use alloc::{rc::Rc, vec::Vec};

use sector0_platform::Palette;
use sector0_wad::{Cause, Error, Library, LumpId, Name};

/// Rows from full brightness to dark. One more row follows them, for invulnerability.
pub const LIGHT_ROWS: usize = 32;
const MAX_PALETTES: usize = 14;

/// One row. It is aligned so that putting a colour in the low byte of its address looks it up.
#[derive(Clone, Copy)]
#[repr(C, align(256))]
pub struct LightRow(pub [u8; 256]);

/// Every row.
pub type LightTable = [LightRow; LIGHT_ROWS + 1];

pub(crate) struct Colours {
    pub palettes: Vec<Palette>,
    pub light: Rc<LightTable>,
}

impl Colours {
    pub fn read(library: &Library) -> Result<Self, Error> {
        let lump = required(library, "PLAYPAL")?;
        let bytes = library.read_start(lump, MAX_PALETTES * size_of::<Palette>())?;
        let palettes = bytes.as_chunks::<3>().0.as_chunks::<256>().0.to_vec();
        if palettes.is_empty() {
            return Err(library.error(lump, Cause::Damaged("it is too short for a palette")));
        }
        Ok(Self { palettes, light: read_light_table(library, required(library, "COLORMAP")?)? })
    }

    pub fn palette(&self, number: usize) -> &Palette {
        self.palettes.get(number).unwrap_or(&self.palettes[0])
    }

    pub fn nearest(&self, wanted: [u8; 3]) -> u8 {
        nearest(&self.palettes[0], wanted)
    }

    /// The two colours of a placeholder.
    pub fn chequer(&self) -> [u8; 2] {
        [self.nearest([72, 72, 72]), self.nearest([136, 136, 136])]
    }
}

/// Kept out of line, since the table passes through the stack.
#[inline(never)]
pub(crate) fn read_light_table(library: &Library, lump: LumpId) -> Result<Rc<LightTable>, Error> {
    let bytes = library.read_start(lump, size_of::<LightTable>())?;
    let rows = bytes.as_chunks::<256>().0;
    if rows.len() < LIGHT_ROWS {
        return Err(library.error(lump, Cause::Damaged("it is too short for 32 rows of light")));
    }
    Ok(Rc::new(core::array::from_fn(|row| LightRow(*rows.get(row).unwrap_or(&rows[0])))))
}

/// The place of the colour that is nearest to one, among at most 256.
pub fn nearest(colours: &[[u8; 3]], wanted: [u8; 3]) -> u8 {
    let (mut nearest, mut least, mut reach) = (0, i32::MAX, i32::MAX);
    for (index, has) in colours.iter().enumerate() {
        let apart = |channel: usize| i32::from(has[channel]) - i32::from(wanted[channel]);
        let (red, green, blue) = (apart(0), apart(1), apart(2));
        // A product takes a 486 thirty clocks, and most colours are plainly further.
        let steps = red.abs() + green.abs() + blue.abs();
        if steps > reach {
            continue;
        }
        let distance = red * red + green * green + blue * blue;
        if distance < least {
            (nearest, least, reach) = (index as u8, distance, 2 * steps);
        }
    }
    nearest
}

fn required(library: &Library, name: &str) -> Result<LumpId, Error> {
    library.find(Name::new(name)).ok_or_else(|| Error {
        file: library.wads().first().map_or("the game", |base| base.name()).into(),
        lump: Some(Name::new(name)),
        cause: Cause::Damaged("it is missing, so this is not a whole game"),
    })
}
