//! Further tables of colours: Boom's colormaps and translucency, and the colours of players.

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::cell::Cell;

use sector0_memory::{check_for, filled, push};
use sector0_wad::{Library, Name};

use crate::colours::{Colours, LightRow, LightTable, nearest, read_light_table};

/// Boom's own colormap, which no IWAD has.
const WATERMAP: Name = Name::new("WATERMAP");
/// The table for what names no other.
const TRANMAP: Name = Name::new("TRANMAP");
const BLEND_BYTES: usize = 256 * 256;
/// How many tables of each kind are kept at once.
const MAX_KEPT: usize = 8;
/// Marks a pair of colours that has not been mixed yet. No mixture is given this colour.
const UNMIXED: u8 = 255;

/// What each colour comes to when it is drawn over each other one.
///
/// Mixing all 65,536 pairs would take a 486 seconds, so each is mixed when it is first met.
pub struct Blend {
    /// By the colour behind, and then the one in front.
    table: Box<[Cell<u8>; BLEND_BYTES]>,
    /// None if a lump gave the whole table.
    palette: Option<[[u8; 3]; 256]>,
}

impl Blend {
    /// Unless a lump says otherwise, that is two thirds of the colour in front.
    #[inline]
    pub fn mix(&self, behind: u8, front: u8) -> u8 {
        match self.table[usize::from(behind) << 8 | usize::from(front)].get() {
            UNMIXED => self.mix_afresh(behind.into(), front.into()),
            known => known,
        }
    }

    #[cold]
    fn mix_afresh(&self, behind: usize, front: usize) -> u8 {
        let Some(palette) = &self.palette else { return UNMIXED };
        let part = |it: usize| u16::from(palette[behind][it]) + 2 * u16::from(palette[front][it]);
        let mixed = nearest(&palette[..UNMIXED.into()], [0, 1, 2].map(|it| (part(it) / 3) as u8));
        self.table[behind << 8 | front].set(mixed);
        mixed
    }

    fn read(library: &Library, colours: &Colours, name: Option<Name>) -> Option<Rc<Self>> {
        let whole = |name| library.find(name).filter(|&it| library.size(it) == BLEND_BYTES);
        let given = name.and_then(whole).or(whole(TRANMAP)).and_then(|it| library.read(it).ok());
        let table = filled(Cell::new(UNMIXED), BLEND_BYTES).ok()?;
        table.iter().zip(given.iter().flatten()).for_each(|(entry, &colour)| entry.set(colour));
        let palette = given.is_none().then(|| *colours.palette(0));
        Some(Rc::new(Self { table: table.try_into().ok()?, palette }))
    }
}

/// The tables that have been asked for, the latest last.
#[derive(Default)]
pub(crate) struct Tints {
    colormaps: Vec<(Name, Rc<LightTable>)>,
    blends: Vec<(Option<Name>, Rc<Blend>)>,
    translations: Vec<([u8; 3], Rc<[u8; 256]>)>,
}

impl Tints {
    #[inline(never)]
    pub fn colormap(&mut self, library: &Library, colours: &Colours, name: Name) -> Rc<LightTable> {
        let table = kept(&mut self.colormaps, name, &|| {
            check_for(size_of::<LightTable>()).ok()?;
            let given = library.find(name).and_then(|lump| read_light_table(library, lump).ok());
            let own =
                || if name == WATERMAP { under_water(colours) } else { colours.light.clone() };
            Some(given.unwrap_or_else(own))
        });
        table.unwrap_or_else(|| colours.light.clone())
    }

    #[inline(never)]
    pub fn blend(
        &mut self,
        library: &Library,
        colours: &Colours,
        name: Option<Name>,
    ) -> Option<Rc<Blend>> {
        kept(&mut self.blends, name, &|| Blend::read(library, colours, name))
    }

    #[inline(never)]
    pub fn translation(&mut self, colours: &Colours, to: [u8; 3]) -> Option<Rc<[u8; 256]>> {
        kept(&mut self.translations, to, &|| {
            check_for(256).ok()?;
            Some(Rc::new(core::array::from_fn(|place| {
                let [red, green, blue] = colours.palette(0)[place].map(u16::from);
                let shade = || to.map(|part| ((u16::from(part) * green) >> 8) as u8);
                let is_green = 4 * green > 5 * red && green >= blue;
                if is_green { colours.nearest(shade()) } else { place as u8 }
            })))
        })
    }
}

pub(crate) fn is_table(library: &Library, name: Name) -> bool {
    let is_whole = |lump| matches!(library.size(lump) / 256, 32..=34 | 256);
    name == WATERMAP || name == TRANMAP || library.find(name).is_some_and(is_whole)
}

fn kept<Key: PartialEq, T>(
    list: &mut Vec<(Key, Rc<T>)>,
    key: Key,
    make: &dyn Fn() -> Option<Rc<T>>,
) -> Option<Rc<T>> {
    if let Some((_, table)) = list.iter().find(|it| it.0 == key) {
        return Some(table.clone());
    }
    if list.len() == MAX_KEPT {
        list.remove(0);
    }
    let table = make()?;
    push(list, (key, table.clone())).ok().and(Some(table))
}

/// The game's light table, with every colour turned towards a sea green.
#[cold]
fn under_water(colours: &Colours) -> Rc<LightTable> {
    let tinted = colours.palette(0).map(|[red, green, blue]| {
        colours.nearest([red / 3, green.saturating_add(green / 4), blue - blue / 4])
    });
    let mut table = colours.light.clone();
    for LightRow(row) in Rc::make_mut(&mut table) {
        row.iter_mut().for_each(|colour| *colour = tinted[usize::from(*colour)]);
    }
    table
}
