//! Frames on screens of every size and pixel format.

use std::{cell::RefCell, rc::Rc};

use sector0_drivers::scaler::{Mode, PixelFormat, Scaler, Surface};
use sector0_platform::{DirtyRegion, Frame, HEIGHT, Palette, Screen, WIDTH};

#[derive(Clone)]
struct FakeScreen {
    mode: Mode,
    lines: Rc<RefCell<Vec<Vec<u8>>>>,
    written: Rc<RefCell<usize>>,
}

impl Surface for FakeScreen {
    fn write_line(&mut self, x: usize, y: usize, pixels: &[u8]) {
        let bytes = self.mode.format.bytes();
        assert!(!pixels.is_empty());
        self.lines.borrow_mut()[y][x * bytes..][..pixels.len()].copy_from_slice(pixels);
        *self.written.borrow_mut() += pixels.len() / bytes;
    }
}

impl FakeScreen {
    fn open([width, height]: [usize; 2], format: PixelFormat) -> (Self, Scaler<Self>) {
        let mode = Mode { width, height, format };
        let lines = Rc::new(RefCell::new(vec![vec![0; width * format.bytes()]; height]));
        let screen = Self { mode, lines, written: Rc::default() };
        (screen.clone(), Scaler::new(mode, screen))
    }

    fn pixel(&self, x: usize, y: usize) -> Vec<u8> {
        let bytes = self.mode.format.bytes();
        self.lines.borrow()[y][x * bytes..][..bytes].into()
    }
}

/// Colours 0 and 1 are red and blue.
fn two_colours() -> Palette {
    std::array::from_fn(|index| if index == 0 { [255, 0, 0] } else { [0, 0, 255] })
}

fn chequers() -> Box<Frame> {
    Box::new(Frame(std::array::from_fn(|y| std::array::from_fn(|x| ((x + y) % 2) as u8))))
}

/// Requires black margins, and between them `count` boxes that are as even as can be.
#[track_caller]
fn assert_boxes(pixels: Vec<Vec<u8>>, margin: usize, length: usize, count: usize) {
    let is_black = |pixel: &Vec<u8>| pixel == &[0; 4];
    let (before, rest) = pixels.split_at(margin);
    let (picture, after) = rest.split_at(length);
    assert!(before.iter().chain(after).all(is_black) && !picture.iter().any(is_black));
    let sizes: Vec<_> = picture.chunk_by(PartialEq::eq).map(<[_]>::len).collect();
    assert_eq!(sizes.len(), count);
    assert!(sizes.iter().all(|size| (length / count..=length.div_ceil(count)).contains(size)));
}

#[test]
fn the_picture_is_the_largest_4_by_3_area_in_the_middle_and_is_sharp() {
    for (size, [left, top], [width, height]) in [
        ([640, 480], [0, 0], [640, 480]),
        ([1280, 1024], [0, 32], [1280, 960]),
        ([1366, 768], [171, 0], [1024, 768]),
        ([1920, 1080], [240, 0], [1440, 1080]),
        ([3840, 2160], [480, 0], [2880, 2160]),
        ([800, 1280], [0, 340], [800, 600]),
    ] {
        let (screen, mut scaler) = FakeScreen::open(size, PixelFormat::BGR);
        scaler.flash_palette(&two_colours());
        scaler.show(&chequers(), &DirtyRegion::WHOLE);
        assert_eq!(screen.written.take(), width * height);
        assert_boxes((0..size[0]).map(|x| screen.pixel(x, top)).collect(), left, width, WIDTH);
        assert_boxes((0..size[1]).map(|y| screen.pixel(left, y)).collect(), top, height, HEIGHT);
    }
}

#[test]
fn every_pixel_format_gets_the_colours_of_a_vga_card() {
    let formats: [(_, &[u8]); 5] = [
        (PixelFormat::RGB, &[0xFF, 0x82, 0x00, 0]),
        (PixelFormat::BGR, &[0x00, 0x82, 0xFF, 0]),
        (PixelFormat([0xFF_0000, 0xFF00, 0xFF, 0]), &[0x00, 0x82, 0xFF]),
        (PixelFormat([0xF800, 0x07E0, 0x001F, 0]), &[0x00, 0xFC]),
        (PixelFormat([0x3FF0_0000, 0xF_FC00, 0x3FF, 0xC000_0000]), &[0x00, 0x28, 0xF8, 0x3F]),
    ];
    for (format, pixel) in formats {
        let (screen, mut scaler) = FakeScreen::open([640, 480], format);
        scaler.set_palette(&[[0xFD, 0x80, 0x03]; 256]);
        assert_eq!([screen.pixel(0, 0), screen.pixel(639, 479)], [pixel; 2], "{format:x?}");
    }
}

#[test]
fn only_what_is_dirty_and_has_changed_is_written_until_the_palette_changes() {
    let (screen, mut scaler) = FakeScreen::open([1600, 1200], PixelFormat::RGB);
    let mut frame = Frame::blank();
    scaler.set_palette(&two_colours());
    screen.written.take();

    (frame.0[10][21], frame.0[100][0]) = (1, 1);
    let mut dirty = DirtyRegion::NONE;
    dirty.add(0..WIDTH, 0..50);
    scaler.flash_palette(&two_colours());
    scaler.show(&frame, &dirty);
    assert_eq!(screen.written.take(), 5 * 6);
    assert_eq!([screen.pixel(105, 60), screen.pixel(0, 600)], [[0, 0, 255, 0], [255, 0, 0, 0]]);

    scaler.flash_palette(&[[0, 255, 0]; 256]);
    scaler.show(&frame, &DirtyRegion::NONE);
    assert_eq!((screen.written.take(), screen.pixel(0, 600)), (1600 * 1200, vec![0, 255, 0, 0]));
}
