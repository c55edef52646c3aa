//! Small maps in Doom's format. Each is a row of cells that runs east from x = 0.
//!
//! ```text
//!    128 +------+---+------+      +------+     A line between two cells faces west. One sector may
//!        | 0    | 1 | 2    |      | 1    |     have several cells, and so have many neighbours.
//!   -128 +------+---+------+      +------+
//! ```

use sector0_wad::Name;

pub type Lump = (Name, Vec<u8>);

pub const BLOCKING: i16 = 1;
pub const BLOCKS_MONSTERS: i16 = 2;
pub const TWO_SIDED: i16 = 4;
pub const BLOCKS_SOUND: i16 = 64;
const ALL_SKILLS: i16 = 7;
const HALF_WIDTH: i16 = 128;

#[derive(Clone, Copy)]
pub struct Sector {
    pub floor: i16,
    pub ceiling: i16,
    pub flat: &'static str,
    pub light: i16,
    pub special: i16,
    pub tag: i16,
}

/// Its tag is one that no line has.
pub const ROOM: Sector =
    Sector { floor: 0, ceiling: 128, flat: "FLOOR4_8", light: 192, special: 0, tag: 99 };

#[derive(Clone)]
pub struct Line {
    pub ends: [[i16; 2]; 2],
    /// The sectors before and behind it.
    pub sides: Vec<usize>,
    pub flags: i16,
    pub special: i16,
    pub tag: i16,
    pub lower: &'static str,
    pub offset: [i16; 2],
}

#[derive(Clone, Default)]
pub struct Map {
    pub sectors: Vec<Sector>,
    pub lines: Vec<Line>,
    /// Each one's x, y, angle, type and flags.
    pub things: Vec<[i16; 5]>,
    /// In place of one that hides nothing.
    pub reject: Option<Vec<u8>>,
    /// Where the row ends.
    east: i16,
}

impl Map {
    /// A row of cells of these lengths, each a sector.
    pub fn of(cells: &[(i16, Sector)]) -> Self {
        cells.iter().fold(Self::default(), |map, &(length, sector)| map.cell(length, sector))
    }

    pub fn cell(mut self, length: i16, sector: Sector) -> Self {
        self.sectors.push(sector);
        let last = self.sectors.len() - 1;
        self.cell_of(length, last)
    }

    /// Adds a further cell of a sector.
    pub fn cell_of(mut self, length: i16, sector: usize) -> Self {
        let (west, east, half) = (self.east, self.east + length, HALF_WIDTH);
        match self.lines.iter_mut().find(|line| line.ends == [[west, half], [west, -half]]) {
            Some(line) => (line.sides, line.flags) = (vec![line.sides[0], sector], TWO_SIDED),
            None => self.wall([[west, -half], [west, half]], sector),
        }
        self.wall([[east, half], [east, -half]], sector);
        self.wall([[west, half], [east, half]], sector);
        self.wall([[east, -half], [west, -half]], sector);
        Self { east, ..self }
    }

    fn wall(&mut self, ends: [[i16; 2]; 2], sector: usize) {
        let (sides, lower) = (vec![sector], "STARTAN2");
        self.lines.push(Line {
            ends,
            sides,
            flags: BLOCKING,
            special: 0,
            tag: 0,
            lower,
            offset: [0; 2],
        });
    }

    /// Leaves rock up to `x`.
    pub fn rock_to(self, x: i16) -> Self {
        Self { east: x, ..self }
    }

    /// Changes the line that runs north and south at `x`.
    pub fn line(mut self, x: i16, change: impl FnOnce(&mut Line)) -> Self {
        change(self.lines.iter_mut().find(|it| it.ends.iter().all(|end| end[0] == x)).unwrap());
        self
    }

    pub fn special(self, x: i16, special: i16, tag: i16) -> Self {
        self.line(x, |line| (line.special, line.tag) = (special, tag))
    }

    /// Adds a cell far from the rest, whose north wall runs east for `length` and has a special.
    pub fn control(self, length: i16, special: i16, tag: i16) -> Self {
        let mut map = self.rock_to(4096).cell(length, Sector { tag: 98, ..ROOM });
        let north = map.lines.iter_mut().rev().nth(1).unwrap();
        (north.special, north.tag) = (special, tag);
        map
    }

    /// Makes a line face east.
    pub fn turned(self, x: i16) -> Self {
        self.line(x, |line| {
            line.ends.reverse();
            line.sides.reverse();
        })
    }

    /// Adds a line inside a sector, from one y south to another.
    pub fn stub(mut self, x: i16, [north, south]: [i16; 2], sector: usize) -> Self {
        self.wall([[x, north], [x, south]], sector);
        self.line(x, |line| (line.sides, line.flags) = (vec![sector; 2], TWO_SIDED))
    }

    /// Adds a thing at y = 0, which faces east.
    pub fn thing(self, kind: i16, x: i16) -> Self {
        self.placed(kind, [x, 0], 0)
    }

    pub fn placed(mut self, kind: i16, [x, y]: [i16; 2], degrees: i16) -> Self {
        self.things.push([x, y, degrees, kind, ALL_SKILLS]);
        self
    }

    /// Changes the flags of the last thing.
    pub fn flagged(mut self, flags: i16) -> Self {
        self.things.last_mut().unwrap()[4] = flags;
        self
    }

    pub fn rejecting(self, bits: &[u8]) -> Self {
        Self { reject: Some(bits.to_vec()), ..self }
    }

    /// Its lumps, without those that a node builder makes. Every solid wall is a switch.
    pub fn lumps(&self, name: &str) -> Vec<Lump> {
        let words = |words: &[i16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        let padded = |name| Name::new(name).padded().to_vec();
        let (mut vertices, mut lines, mut sides) = (Vec::new(), Vec::new(), Vec::new());
        for Line { ends, sides: sectors, flags, special, tag, lower, offset } in &self.lines {
            let [from, to] = ends.map(|end| {
                vertices.extend((!vertices.contains(&end)).then_some(end));
                vertices.iter().position(|&it| it == end).unwrap() as i16
            });
            let front = sides.len() as i16;
            let (back, middle) =
                if sectors.len() == 2 { (front + 1, "-") } else { (-1, "SW1COMP") };
            lines.extend([from, to, *flags, *special, *tag, front, back]);
            let textures = [padded("STARTAN2"), padded(lower), padded(middle)].concat();
            let side =
                |&it: &usize| [words(offset), textures.clone(), words(&[it as i16])].concat();
            sides.extend(sectors.iter().map(side));
        }
        let sectors = self.sectors.iter().flat_map(|it| {
            let (heights, rest) = ([it.floor, it.ceiling], [it.light, it.special, it.tag]);
            [words(&heights), padded(it.flat), padded("CEIL3_5"), words(&rest)].concat()
        });
        let lumps = [
            (name, vec![]),
            ("THINGS", words(self.things.as_flattened())),
            ("LINEDEFS", words(&lines)),
            ("SIDEDEFS", sides.concat()),
            ("VERTEXES", words(vertices.as_flattened())),
            ("SECTORS", sectors.collect()),
        ];
        lumps.map(|(name, bytes)| (Name::new(name), bytes)).into()
    }
}
