//! A WAD's PNG pictures and WAV effects reach the disk in Doom's formats.

use std::{io::Cursor, rc::Rc};

use fastrand::Rng;
use hound::{SampleFormat, WavSpec, WavWriter};
use png::{ColorType, Encoder, chunk::ChunkType};
use sector0::convert;
use sector0_art::Art;
use sector0_sound::Sample;
use sector0_wad::{Kind, Library, Name, Wad};

use crate::harness::Workspace;

const TALL: usize = 700;

/// Its alpha is 0 in every third hundred of rows, and its colour is the game's of that row's number.
fn picture(width: usize, height: usize, palette: &[[u8; 3]]) -> Vec<u8> {
    let pixel = |row: usize| {
        [&palette[row % 256][..], &[if row / 100 % 3 == 2 { 0 } else { 255 }]].concat()
    };
    let (mut png, pixels) =
        (Vec::new(), Vec::from_iter((0..width * height).flat_map(|it| pixel(it / width))));
    let mut encoder = Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(ChunkType(*b"grAb"), &[-3i32, 50].map(i32::to_be_bytes).concat()).unwrap();
    writer.write_image_data(&pixels).unwrap();
    writer.finish().unwrap();
    png
}

/// A tenth of a second at half of full scale, in stereo.
fn effect() -> Vec<u8> {
    let spec = WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, spec).unwrap();
    (0..2 * 4410).for_each(|_| writer.write_sample(0x4000i16).unwrap());
    writer.finalize().unwrap();
    wav.into_inner()
}

fn library(wads: Vec<Vec<u8>>) -> Rc<Library> {
    let wads = wads.into_iter().map(|it| Wad::open("a.wad", Box::new(it)).unwrap());
    Rc::new(Library::new(wads.collect()).unwrap())
}

fn add_on(tall: &[u8], flat: &[u8], effect: &[u8]) -> Vec<u8> {
    let lumps =
        [("TALL", tall), ("DSNEW", effect), ("F_START", &[]), ("NEW", flat), ("F_END", &[])];
    sector0_wad::write(Kind::Pwad, &lumps.map(|(name, bytes)| (Name::new(name), bytes)))
}

fn converted(add_on: Vec<u8>) -> (Rc<Library>, Vec<String>) {
    let mut files = [
        (sector0_shell::start::BUILT_IN.into(), sector0_maps::WAD.into()),
        ("a.wad".into(), add_on),
    ];
    let warnings = convert::wads(&mut files);
    (library(files.map(|it| it.1).into()), warnings)
}

fn palette() -> [[u8; 3]; 256] {
    *Art::new(library(vec![sector0_maps::WAD.into()])).unwrap().palette(0)
}

#[test]
fn pictures_keep_their_colours_holes_and_offsets_and_effects_their_level() {
    let palette = palette();
    let (library, warnings) =
        converted(add_on(&picture(2, TALL, &palette), &picture(128, 128, &palette), &effect()));
    assert_eq!(warnings, [""; 0]);
    let mut art = Art::new(library.clone()).unwrap();
    let (tall, mut rows) = (art.picture(Name::new("TALL")).unwrap(), [None; TALL]);
    for post in tall.column(1) {
        (post.top..)
            .zip(post.texels)
            .for_each(|(row, &it)| rows[row] = Some(palette[usize::from(it)]));
    }
    assert!((0..TALL).all(|row| rows[row] == (row / 100 % 3 != 2).then_some(palette[row % 256])));
    assert_eq!((tall.left, tall.top), (-3, 50));
    let flat = art.find_flat(Name::new("NEW")).unwrap();
    assert_eq!(palette[usize::from(art.get(flat).0[64 * 40])], palette[80]);
    let effect = library.read(library.find(Name::new("DSNEW")).unwrap()).unwrap();
    let effect = Sample::read(effect, 22_050, usize::MAX).unwrap();
    assert_eq!((effect.rate(), effect.data().len(), effect.data()[100]), (22_050, 2205, 192));
}

#[test]
fn a_damaged_one_is_named_and_the_users_file_is_left_alone() {
    let (folder, png) = (Workspace::new(), picture(8, 8, &palette()));
    let bytes = add_on(&png[..60], &png, b"RIFF....");
    folder.write("a.wad", &bytes);
    let said = folder.sector0(&["image", "a.wad", "-o", "a.img"]).errors();
    assert!(said.contains("a.wad: lump TALL: this PNG picture is damaged"), "{said}");
    assert!(said.contains("a.wad: lump DSNEW: this WAV file is damaged"), "{said}");
    assert!(!said.contains("lump NEW") && folder.read("a.wad") == bytes, "{said}");
}

#[test]
fn no_damage_makes_it_panic() {
    let (png, effect, mut refused) = (picture(8, 8, &palette()), effect()[..200].to_vec(), 0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let [png, effect] = [&png, &effect].map(|bytes| {
            let mut bytes = bytes.clone();
            (0..random.u8(..4))
                .for_each(|_| bytes[random.usize(4..70)] = random.choice([0, 1, 32, 255]).unwrap());
            bytes
        });
        refused += converted(add_on(&png, &png, &effect)).1.len();
    }
    assert!((100..900).contains(&refused), "{refused} of 900 were refused");
}
