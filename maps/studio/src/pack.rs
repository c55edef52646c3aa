//! Lays the game out as an IWAD with deflated lumps.

use sector0_wad::{Kind, Name};

use crate::art::{self, Gallery};
use crate::tools::palette;
use crate::tools::picture::Picture;

type Lump = (Name, Vec<u8>);

/// Paints all the art and returns the WAD, with each (name, text) of `texts` as a lump and each of
/// `levels` as a map. The lumps of `trees` go in as they are.
pub fn pack(texts: &[(&str, String)], levels: &[(&str, String)], trees: Vec<Lump>) -> Vec<u8> {
    let (walls, mut flats) = (art::walls(), art::flats());
    for (alias, name) in art::FLAT_ALIASES {
        flats.push((alias.into(), flats[position(&flats, name)].1.clone()));
    }
    let mut lumps = vec![
        lump("PLAYPAL", palette::playpal()),
        lump("COLORMAP", palette::colormap()),
        lump("PNAMES", patch_names(&walls)),
        lump("TEXTURE1", texture_table(&walls)),
    ];
    lumps.extend(encode(&art::pictures(), Picture::to_patch));
    lumps.extend(texts.iter().map(text));
    lumps.extend(trees);
    let mut section = |letter: char, members: Vec<Lump>| {
        lumps.push(lump(&format!("{letter}_START"), Vec::new()));
        lumps.extend(members);
        lumps.push(lump(&format!("{letter}_END"), Vec::new()));
    };
    section('L', levels.iter().map(text).collect());
    section('S', encode(&art::sprites(), Picture::to_patch));
    section('P', encode(&walls, Picture::to_patch));
    section('F', encode(&flats, Picture::to_flat));
    sector0_wad::write_deflated(Kind::Iwad, &lumps)
}

fn lump(name: &str, data: Vec<u8>) -> Lump {
    (Name::new(name), data)
}

/// The same bytes, whichever line endings the checkout has.
fn text((name, source): &(&str, String)) -> Lump {
    lump(name, source.replace("\r\n", "\n").into_bytes())
}

fn encode(gallery: &Gallery, format: fn(&Picture) -> Vec<u8>) -> Vec<Lump> {
    gallery.iter().map(|(name, picture)| lump(name, format(picture))).collect()
}

fn position(gallery: &Gallery, name: &str) -> usize {
    let found = gallery.iter().position(|entry| entry.0 == name);
    found.unwrap_or_else(|| panic!("an alias names {name}, which nothing paints"))
}

fn patch_names(walls: &Gallery) -> Vec<u8> {
    let names = walls.iter().flat_map(|(name, _)| Name::new(name).padded());
    (walls.len() as u32).to_le_bytes().into_iter().chain(names).collect()
}

/// TEXTURE1: a count, an offset for each texture, and records that each show one whole patch.
fn texture_table(walls: &Gallery) -> Vec<u8> {
    const RECORD_BYTES: usize = 32;
    let own = walls.iter().enumerate().map(|(patch, wall)| (wall.0.clone(), patch));
    let aliases =
        (1..).zip(art::GRID_WALLS).map(|(n, of)| (format!("GRID{n}"), position(walls, of)));
    // Doom's tools never draw the first texture, so it is a spare.
    let textures: Vec<_> = [("UNUSED".into(), 0)].into_iter().chain(own).chain(aliases).collect();
    let offsets = (0..textures.len()).map(|n| 4 + 4 * textures.len() + RECORD_BYTES * n);
    let header = [textures.len()].into_iter().chain(offsets);
    let mut table: Vec<u8> = header.flat_map(|word| (word as u32).to_le_bytes()).collect();
    for (name, patch) in textures {
        let Picture { width, height, .. } = walls[patch].1;
        let (unused, patch_count, origin) = ([0, 0], [1], [0, 0]);
        let fields: [&[usize]; 7] =
            [&unused, &[width, height], &unused, &patch_count, &origin, &[patch], &unused];
        table.extend(Name::new(&name).padded());
        table.extend(fields.concat().into_iter().flat_map(|field| (field as u16).to_le_bytes()));
    }
    table
}
