//! The art of the Meridian, a clockwork observatory abandoned in the desert, by lump name.

mod fittings;
mod flats;
mod machinery;
mod masonry;
mod materials;
mod scenery;

use crate::tools::canvas::Canvas;
use crate::tools::picture::Picture;

type Builder = fn() -> Canvas;

const WALLS: &[(&str, Builder)] = &[
    ("ASHLAR", masonry::ashlar),
    ("HALL", masonry::hall),
    ("LAMP", masonry::lamp),
    ("CLOCK", masonry::clock),
    ("BANNER", masonry::banner),
    ("TILED", masonry::tiled),
    ("BRICK", masonry::brick),
    ("RUBBLE", masonry::rubble),
    ("PANEL", masonry::panelling),
    ("BOOKS", masonry::books),
    ("PLATES", machinery::plates),
    ("CONDUIT", machinery::conduit),
    ("GEARS", machinery::gears),
    ("PIPES", machinery::pipes),
    ("DOORSLID", machinery::sliding_door),
    ("TRACK", machinery::track),
    ("STEP", masonry::step),
    ("STEPIRON", machinery::iron_step),
    ("FRIEZE", masonry::frieze_band),
    ("FACADE", masonry::facade),
    ("ARCADE", masonry::arcade),
    ("IVY", masonry::ivy),
    ("BIGCLOCK", masonry::great_clock),
    ("ENGINE", machinery::engine),
    ("DOORRISE", machinery::rising_door),
    ("GRILLE", machinery::grille),
    ("PILASTER", masonry::pilaster),
];

const FLATS: &[(&str, Builder)] = &[
    ("FLAGS", flats::flagstones),
    ("COBBLES", flats::cobbles),
    ("PAVING", flats::paving),
    ("MOSAIC", flats::mosaic),
    ("PLANKS", flats::planks),
    ("DECK", flats::deck),
    ("TURF", flats::turf),
    ("DUNES", flats::dunes),
    ("WATER", flats::water),
    ("PAD", flats::aether_pad),
    ("COFFERS", flats::coffers),
    ("CEILLAMP", flats::ceiling_lamp),
    ("BEAMS", flats::beams),
    ("STARS", flats::stars),
];

/// The walls that the digits 1 to 9 of a bare grid stand for. The last is also the default door.
pub const GRID_WALLS: [&str; 9] =
    ["HALL", "BRICK", "TILED", "PLATES", "GEARS", "BOOKS", "RUBBLE", "CONDUIT", "DOORSLID"];

/// Second names of flats. The sky's flat is only a marker, and is never drawn.
pub const FLAT_ALIASES: [(&str, &str); 3] =
    [("GRIDFLR", "PAVING"), ("GRIDCEIL", "COFFERS"), ("F_SKY1", "STARS")];

/// Pictures with their lump names.
pub type Gallery = Vec<(String, Picture)>;

/// Every wall texture, and the sky.
pub fn walls() -> Gallery {
    let walls = WALLS.iter().map(|&(name, build)| (name.into(), build().wall()));
    walls.chain([("SKY1".into(), scenery::sky())]).collect()
}

/// Every floor and ceiling.
pub fn flats() -> Gallery {
    FLATS.iter().map(|&(name, build)| (name.into(), build().clean())).collect()
}
