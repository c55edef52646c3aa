//! The automap: the level from above, north up, as far as the player has seen it.
//!
//! Linedefs are found through the blockmap, so a frame pays for the part of the level that it shows.

use alloc::vec::Vec;
use core::cell::Cell;

use sector0_art::Art;
use sector0_game::{Actor, Buttons, CheatFlags, Command, Power, World, things::Flags};
use sector0_level::{Id, Level, LinedefFlags, LinedefId};
use sector0_math::{Bounds, Fixed, Point, wide};
use sector0_memory::filled;
use sector0_platform::{Frame, Key, font};
use sector0_render::canvas;
use sector0_wad::Name;

use crate::ABOVE_BAR as AREA;

/// Pixels to a map unit.
const FIRST_SCALE: Fixed = Fixed::ratio(1, 5);
const MOST_SCALE: Fixed = Fixed::ratio(3, 2);
/// A Doom-format map opens this much closer than where it just fits, up to a limit.
const DOOM_ZOOM: Fixed = Fixed::ratio(10, 7);
const MOST_DOOM_SCALE: Fixed = Fixed::ratio(21, 4);
const ZOOM_STEP: Fixed = Fixed::ratio(5, 4);
/// The arrow is as long as the player is wide, but never so short that it has no direction.
const ARROW_REACH: i32 = 16;
const LEAST_ARROW_PIXELS: i32 = 5;
const LEAST_THING_PIXELS: i32 = 2;
/// The arrow's strokes, in quarters of its reach ahead and to the left.
const ARROW: [[(i32, i32); 2]; 3] = [[(-4, 0), (4, 0)], [(4, 0), (1, 2)], [(4, 0), (1, -2)]];

/// What a line stands for.
#[derive(Clone, Copy)]
enum LineKind {
    Background,
    Wall,
    FloorChange,
    CeilingChange,
    Teleporter,
    BlueDoor,
    YellowDoor,
    RedDoor,
    /// Known only from an area map.
    Unseen,
    Player,
    Thing,
}

/// In the order of [`LineKind`].
const COLOURS: [[u8; 3]; 11] = [
    [0, 0, 0],
    [208, 40, 32],
    [168, 116, 72],
    [216, 200, 96],
    [80, 208, 80],
    [80, 96, 255],
    [255, 255, 0],
    [255, 136, 136],
    [112, 112, 112],
    [255, 255, 255],
    [120, 255, 112],
];

/// What one of the automap's keys did.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// Nothing that needs saying.
    Quiet,
    /// It started or stopped following the player.
    Follows(bool),
    /// It set the mark with this digit.
    Marked(u8),
    /// It cleared the marks.
    Cleared,
}

/// Where the automap is centred, and at what scale.
pub struct Automap {
    /// It shows in place of the view.
    pub is_open: bool,
    follows: bool,
    centre: Point,
    scale: Fixed,
    most_scale: Fixed,
    /// The scale to go back to from the view of the whole level.
    closer_scale: Option<Fixed>,
    bounds: Bounds,
    /// By their digits. An eleventh takes the place of the first.
    marks: [Option<Point>; 10],
    next_mark: u8,
    colours: [u8; COLOURS.len()],
    /// For each linedef, the last frame that drew it, since it may lie in many blocks. With no memory
    /// for this, such a linedef is drawn more than once.
    drawn_in: Vec<u16>,
    frame_number: u16,
}

impl Automap {
    /// Closed, and following the player.
    pub fn new(level: &Level, art: &Art) -> Self {
        let bounds = Bounds::of(level.vertices.iter().copied());
        let scale = match level.quirks.are_of_doom_map() {
            false => FIRST_SCALE,
            true => (fit(bounds, AREA.width, AREA.height) * DOOM_ZOOM).min(MOST_DOOM_SCALE),
        };
        Self {
            is_open: false,
            follows: true,
            centre: Point::ZERO,
            scale,
            most_scale: scale.max(MOST_SCALE),
            closer_scale: None,
            bounds,
            marks: [None; _],
            next_mark: 0,
            colours: COLOURS.map(|colour| art.nearest(colour)),
            drawn_in: filled(0, level.linedefs.len()).unwrap_or_default(),
            frame_number: 0,
        }
    }

    /// Acts on a key, if it is one of the map's.
    pub fn press(&mut self, key: Key, is_repeat: bool) -> Option<Outcome> {
        match key {
            _ if !self.is_open => return None,
            Key::OemPlus | Key::NumpadAdd => self.zoom_to(self.scale * ZOOM_STEP),
            Key::OemMinus | Key::NumpadSubtract => self.zoom_to(self.scale / ZOOM_STEP),
            Key::F | Key::M | Key::C | Key::Key0 if is_repeat => {}
            Key::F => {
                self.follows ^= true;
                return Some(Outcome::Follows(self.follows));
            }
            Key::M => {
                let digit = self.next_mark;
                self.marks[usize::from(digit)] = Some(self.centre);
                self.next_mark = (digit + 1) % self.marks.len() as u8;
                return Some(Outcome::Marked(digit));
            }
            Key::C => {
                (self.marks, self.next_mark) = Default::default();
                return Some(Outcome::Cleared);
            }
            Key::Key0 => match self.closer_scale {
                Some(scale) => self.zoom_to(scale),
                None => {
                    let Bounds { min, max } = self.bounds;
                    self.centre = min + Point { x: (max.x - min.x) >> 1, y: (max.y - min.y) >> 1 };
                    (self.closer_scale, self.scale) = (Some(self.scale), self.whole_scale());
                }
            },
            _ => return None,
        }
        Some(Outcome::Quiet)
    }

    /// While the map does not follow the player, walking and turning move the map instead. Gives
    /// what is left of the command.
    pub fn steer(&mut self, command: Command) -> Command {
        if !self.is_open || self.follows {
            return command;
        }
        let right = -(i32::from(command.left) + i32::from(command.turn) / 25).clamp(-50, 50);
        let Bounds { min, max } = self.bounds;
        let moved = |at: Fixed, speed: i32, min: Fixed, max: Fixed| {
            Fixed(at.0.saturating_add((Fixed::ratio(speed, 6) / self.scale).0)).max(min).min(max)
        };
        self.centre = Point {
            x: moved(self.centre.x, right, min.x, max.x),
            y: moved(self.centre.y, command.forward.into(), min.y, max.y),
        };
        Command { forward: 0, left: 0, turn: 0, buttons: command.buttons - Buttons::USE, ..command }
    }

    /// Tells it where the player is.
    pub fn follow(&mut self, at: Point) {
        if !self.is_open || (self.follows && self.closer_scale.is_none()) {
            self.centre = at;
        }
    }

    fn zoom_to(&mut self, scale: Fixed) {
        (self.scale, self.closer_scale) =
            (scale.clamp(self.whole_scale().min(FIRST_SCALE), self.most_scale), None);
    }

    /// The scale at which the level just fits, clear of the title.
    fn whole_scale(&self) -> Fixed {
        fit(self.bounds, AREA.width - 8, AREA.height - 24).min(MOST_SCALE)
    }

    /// Rounding each point before the centre is taken off keeps the map rigid as it slides.
    fn pixel(&self, point: Point) -> (i32, i32) {
        let scaled = |at: Fixed| wide::mul_shift(at.0, self.scale.0, 32);
        let (x, y) =
            (scaled(point.x) - scaled(self.centre.x), scaled(point.y) - scaled(self.centre.y));
        (AREA.width / 2 + x, AREA.height / 2 - y)
    }

    /// The part of the level that is on the screen.
    fn shown(&self) -> Bounds {
        let reach = |pixels: i32| wide::div(i64::from(pixels / 2 + 1) << 32, self.scale.0);
        let corner = |sign: i32| Point {
            x: Fixed(self.centre.x.0.saturating_add(sign * reach(AREA.width))),
            y: Fixed(self.centre.y.0.saturating_add(sign * reach(AREA.height))),
        };
        Bounds { min: corner(-1), max: corner(1) }
    }

    /// Draws all that is above the status bar. `seen` has, for each linedef, whether it has been
    /// drawn in the view.
    pub fn draw(&mut self, frame: &mut Frame, world: &World, seen: &[Cell<bool>], art: &mut Art) {
        let (colours, level, inventory) = (self.colours, world.level(), world.inventory());
        let has_area_map = inventory.has(Power::Map);
        let shows_all = inventory.cheats.contains(CheatFlags::ALL_LINES);
        canvas::fill(frame, AREA, colours[LineKind::Background as usize]);
        self.frame_number = self.frame_number.wrapping_add(1);
        for block in level.blockmap.blocks_near(self.shown()) {
            for &id in level.blockmap.linedefs_in(block) {
                let drawn_in = self
                    .drawn_in
                    .get_mut(id.index())
                    .map(|it| core::mem::replace(it, self.frame_number));
                let linedef = &level.linedefs[id];
                let line_kind =
                    match seen[id.index()].get() || linedef.flags.contains(LinedefFlags::MAPPED) {
                        _ if drawn_in == Some(self.frame_number) => None,
                        _ if shows_all => line_kind(level, id).or(Some(LineKind::Unseen)),
                        _ if linedef.flags.contains(LinedefFlags::HIDDEN) => None,
                        true => line_kind(level, id),
                        false if has_area_map => line_kind(level, id).map(|_| LineKind::Unseen),
                        false => None,
                    };
                if let Some(line_kind) = line_kind {
                    let (from, to) = (self.pixel(linedef.line.from), self.pixel(linedef.line.to));
                    canvas::line(frame, AREA, from, to, colours[line_kind as usize]);
                }
            }
        }
        if inventory.cheats.contains(CheatFlags::ALL_THINGS) {
            for thing in world.actors().iter().filter(|it| !it.is(Flags::GONE)) {
                self.draw_arrow(frame, thing, LEAST_THING_PIXELS, LineKind::Thing);
            }
        }
        self.draw_arrow(frame, world.player(), LEAST_ARROW_PIXELS, LineKind::Player);
        self.draw_marks(frame, art);
        if !self.follows {
            canvas::plot(
                frame,
                AREA.width / 2,
                AREA.height / 2,
                colours[LineKind::Unseen as usize],
            );
        }
    }

    fn draw_arrow(&self, frame: &mut Frame, actor: &Actor, least_pixels: i32, kind: LineKind) {
        let (x, y) = self.pixel(actor.at);
        let reach = (self.scale * ARROW_REACH).max(Fixed::int(least_pixels)) >> 2;
        let (cos, sin) = (actor.angle.cos() * reach, actor.angle.sin() * reach);
        let turned = |(ahead, left): (i32, i32)| {
            (x + (cos * ahead - sin * left).round(), y - (sin * ahead + cos * left).round())
        };
        // A line from much further out would wrap round into view.
        if x.abs().max(y.abs()) < 2 * AREA.width {
            for [from, to] in ARROW {
                canvas::line(frame, AREA, turned(from), turned(to), self.colours[kind as usize]);
            }
        }
    }

    /// Each is its digit, below and to the right of the place: the game's picture, or else ours.
    fn draw_marks(&self, frame: &mut Frame, art: &mut Art) {
        for (digit, mark) in (b'0'..).zip(self.marks) {
            let Some((x, y)) = mark.map(|at| self.pixel(at)) else { continue };
            let mut lump = *b"AMMNUM0";
            lump[6] = digit;
            if let Some(picture) = art.picture(Name::from_bytes(&lump)) {
                canvas::picture_within(frame, AREA, &picture, x, y);
            } else if AREA.contains(x, y) && AREA.contains(x, y + font::LINE as i32) {
                let colour = self.colours[LineKind::YellowDoor as usize];
                canvas::text(frame, x, y, colour, char::from(digit).encode_utf8(&mut [0; 4]));
            }
        }
    }
}

/// The scale at which a level just fits in so many pixels.
fn fit(Bounds { min, max }: Bounds, width: i32, height: i32) -> Fixed {
    let along = |pixels: i32, length: Fixed| Fixed::ratio(pixels, length.floor().max(1));
    along(width, max.x - min.x).min(along(height, max.y - min.y))
}

/// How a linedef is shown, if it is. A secret door passes for a solid wall.
fn line_kind(level: &Level, id: LinedefId) -> Option<LineKind> {
    let linedef = &level.linedefs[id];
    let Some(back) = linedef.back.filter(|_| !linedef.flags.contains(LinedefFlags::SECRET)) else {
        return Some(LineKind::Wall);
    };
    let [near, far] =
        [linedef.front, back].map(|side| &level.state.sectors[level.sidedefs[side].sector]);
    Some(match level.state.linedefs[id].special {
        26 | 32 | 99 | 133 => LineKind::BlueDoor,
        27 | 34 | 136 | 137 => LineKind::YellowDoor,
        28 | 33 | 134 | 135 => LineKind::RedDoor,
        39 | 97 => LineKind::Teleporter,
        _ if linedef.flags.contains(LinedefFlags::SLIDING) => LineKind::CeilingChange,
        _ if !linedef.flags.contains(LinedefFlags::TWO_SIDED) => LineKind::Wall,
        _ if near.floor.height != far.floor.height => LineKind::FloorChange,
        _ if near.ceiling.height != far.ceiling.height => LineKind::CeilingChange,
        _ => return None,
    })
}
