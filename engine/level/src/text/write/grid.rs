//! Writes grid text. Each cell is described as a legend line would, and like cells share a symbol.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use super::{Options, action, commonest, head, material, name, tag, wires};
use crate::text::{DECAL_HEIGHT, grid::DEPTHS};
use crate::{
    CELL, Condition, Decal, Goal, Grid, Level, Material, Role, SectorId, Thing, WallFlags, WallId,
};

const STOCK: [(&str, char); 7] = [
    ("open", '.'),
    ("wall GRID1", '#'),
    ("door GRID9", '+'),
    ("start", '>'),
    ("start angle=90", '^'),
    ("start angle=180", '<'),
    ("start angle=270", 'v'),
];
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUWXYZ,:;*%&@$!?~=_-";

/// Floor, ceiling and light, then effect, tag and hint.
type Style = ((Material, Material, u8), [u16; 3]);

struct Cells<'a> {
    level: &'a Level,
    grid: &'a Grid,
    things: BTreeMap<usize, Thing>,
    decals: BTreeMap<WallId, Decal>,
    /// What lines each pit.
    shafts: BTreeMap<SectorId, Material>,
}

pub fn write(level: &Level, grid: &Grid) -> String {
    let cell = |axis: sector0_math::Fixed| (axis.0 / CELL.0) as u16 as usize;
    let things = level.things.iter().map(|&it| (cell(it.at.y) * grid.width + cell(it.at.x), it));
    let decals = level.decals.iter().map(|&it| (it.wall, it)).collect();
    let shafts = level.sides.iter().filter_map(|it| Some((it.sector, level.materials[it.lower?])));
    let cells = Cells { level, grid, things: things.collect(), decals, shafts: shafts.collect() };
    let ground = (0..grid.areas.len()).filter(|&cell| cells.shaft(cell).is_none());
    let looks = ground.filter_map(|cell| Some(cells.style(cell)?.0));
    let plain @ (floor, ceiling, light) =
        commonest(looks).unwrap_or((Material::Sky, Material::Sky, 0));

    let mut lines = head(level, "grid", 66);
    lines.push(format!("floor {}\nceiling {}\nlight {light}", material(floor), material(ceiling)));
    let height = level.sectors.first().map_or(CELL, |sector| sector.ceiling.height);
    lines.extend((height != CELL).then(|| format!("height {height}")));
    lines.extend(level.hints.iter().zip(1..).map(|(words, n)| format!("hint h{n} {words}")));
    let crawl = if grid.crawls_textured { "crawl textured" } else { "crawl" };
    lines.extend(grid.crawls.then(|| crawl.into()));

    let mut symbols: BTreeMap<String, char> =
        STOCK.map(|(what, symbol)| (what.into(), symbol)).into();
    symbols.extend(('2'..='9').map(|digit| (format!("wall GRID{digit}"), digit)));
    let mut spare =
        LETTERS.chars().chain(('a'..='z').filter(|&it| it != 'v')).chain('\u{100}'..='\u{24F}');
    let (mut legend, mut plan) = (String::new(), String::new());
    for y in (0..grid.height).rev() {
        plan.push('\n');
        for cell in y * grid.width..(y + 1) * grid.width {
            plan.push(*symbols.entry(cells.describe(cell, (plain, [0; 3]))).or_insert_with_key(
                |what| {
                    let symbol = spare.next().unwrap_or('#');
                    legend += &format!("\n  {symbol}  {what}");
                    symbol
                },
            ));
        }
    }
    lines.extend((!legend.is_empty()).then(|| format!("\nlegend{legend}")));
    format!("{}\n\nmap{plan}\n", lines.join("\n"))
}

impl Cells<'_> {
    fn style(&self, cell: usize) -> Option<Style> {
        let sector = &self.level.sectors[self.grid.areas[cell].sector()?];
        let [floor, ceiling] =
            [sector.floor, sector.ceiling].map(|it| self.level.materials[it.material]);
        Some(((floor, ceiling, sector.light), [sector.effect, sector.tag, sector.hint.into()]))
    }

    fn roles(&self, cell: usize) -> impl Iterator<Item = Role> {
        self.grid.areas[cell].sector().into_iter().flat_map(|it| wires::roles(self.level, it))
    }

    fn plate(&self, cell: usize) -> Option<u16> {
        self.roles(cell).find_map(|role| if let Role::Plate(tag) = role { Some(tag) } else { None })
    }

    /// The condition and speed of a door that follows tags.
    fn opener(&self, cell: usize) -> Option<(Condition, sector0_math::Fixed)> {
        self.roles(cell).find_map(|role| match role {
            Role::Follows { when, speed, .. } => Some((when, speed)),
            Role::Plate(_) => None,
        })
    }

    fn shaft(&self, cell: usize) -> Option<Material> {
        self.shafts.get(&self.grid.areas[cell].sector()?).copied()
    }

    /// The cells to the east, north, west and south, each with the solid wall on the way there.
    fn around(&self, cell: usize) -> [Option<(usize, Option<WallId>)>; 4] {
        let Grid { width, walls, .. } = self.grid;
        let solid = |wall: Option<WallId>| wall.filter(|&it| self.level.walls[it].back.is_none());
        [
            walls.get(cell + 1).map(|next| (cell + 1, solid(next.west))),
            walls.get(cell + width).map(|next| (cell + width, solid(next.south))),
            cell.checked_sub(1).map(|next| (next, solid(walls[cell].west))),
            cell.checked_sub(*width).map(|next| (next, solid(walls[cell].south))),
        ]
    }

    /// The action and tag of all the edges by which a cell is entered, if they have one.
    fn trip(&self, cell: usize) -> Option<(u16, u16)> {
        let Grid { width, walls, areas, .. } = self.grid;
        let edges = [
            (cell + 1, walls[cell + 1].west),
            (cell + width, walls[cell + width].south),
            (cell - 1, walls[cell].west),
            (cell - width, walls[cell].south),
        ];
        let open = edges.into_iter().filter(|&(next, _)| areas[next].sector().is_some());
        let link = |id: WallId| (self.level.walls[id].action, self.level.walls[id].tag);
        let mut links = open.map(|(_, wall)| wall.map(link));
        links.next()?.filter(|&first| first.0 != 0 && links.all(|it| it == Some(first)))
    }

    fn picture(&self, wall: WallId) -> Option<Material> {
        self.level.sides[self.level.walls[wall].front].middle.map(|id| self.level.materials[id])
    }

    /// The one material of the walls beside a door, if they are no more than that.
    fn frame(&self, cell: usize) -> Option<Material> {
        self.grid.walls[cell].door?;
        let walls: Vec<_> = self.around(cell).into_iter().filter_map(|it| it?.1).collect();
        let first = self.picture(*walls.first()?);
        let is_plain = |id: &WallId| {
            let wall = &self.level.walls[*id];
            (self.picture(*id), wall.action, wall.tag) == (first, 0, 0)
                && !self.decals.contains_key(id)
        };
        first.filter(|_| walls.iter().all(is_plain))
    }

    /// The faces of a solid cell that can be seen and are not a door's frame.
    fn faces(&self, cell: usize) -> [Option<WallId>; 4] {
        self.around(cell).map(|it| it.filter(|&(next, _)| self.frame(next).is_none())?.1)
    }

    fn rock(&self, cell: usize) -> String {
        let (faces, mut options) = (self.faces(cell), Options::default());
        let Some(&first) = faces.iter().flatten().next() else { return "wall GRID1".into() };
        let usual = commonest(faces.iter().flatten().map(|&it| self.picture(it))).flatten();
        for (key, face) in ["east", "north", "west", "south"].into_iter().zip(faces) {
            let picture = face.map_or(usual, |it| self.picture(it));
            options.value(picture != usual, key, material(picture));
        }
        for (number, portal) in (1..).zip(&self.level.portals) {
            let is_here = portal.mouths.iter().any(|mouth| faces.contains(&Some(mouth.wall)));
            options.value(is_here, "portal", number);
            is_here.then(|| options.when(self.level, &portal.when));
        }
        if let Some(decal) = self.decals.get(&first) {
            options.value(true, "decal", name(decal.picture));
            options.value(decal.height != DECAL_HEIGHT, "decal-height", decal.height);
            options.wiring(self.level, decal);
        }
        options.link(self.level, self.level.walls[first].action, self.level.walls[first].tag);
        format!("wall {}{}", material(usual), options.0)
    }

    /// Whether a door or thing that gave no style would take this one from the cells beside it.
    fn would_borrow(&self, cell: usize, style: Style) -> bool {
        let beside = self.around(cell).into_iter().flatten().map(|(next, _)| next);
        let is_ground = |it: usize| {
            self.grid.walls[it].door.is_none()
                && self.shaft(it).is_none()
                && self.trip(it).is_none()
        };
        let mut givers = beside
            .filter(|&it| self.style(it).is_some() && is_ground(it) && self.plate(it).is_none());
        style.1 == [0; 3]
            && self.plate(cell).is_none()
            && givers.clone().any(|it| !self.things.contains_key(&it))
            && givers.all(|it| self.style(it) == Some(style))
    }

    fn describe(&self, cell: usize, mut plain: Style) -> String {
        let Some(style) = self.style(cell) else { return self.rock(cell) };
        let mut options = Options::default();
        let kind = if let Some(id) = self.grid.walls[cell].door {
            let (door, frame) = (&self.level.walls[id], self.frame(cell));
            let is_implied =
                |rock| Some(self.rock(rock)) == frame.map(|it| format!("wall {}", material(it)));
            let mut jambs = self.around(cell).into_iter().flatten().filter(|it| it.1.is_some());
            options.value(
                frame.is_some() && !jambs.all(|it| is_implied(it.0)),
                "frame",
                material(frame),
            );
            if let Some((when, speed)) = self.opener(cell) {
                options.when(self.level, &when);
                options.value(speed != Goal::Open.usual_speed(), "speed", speed);
            } else {
                options.value(
                    door.action != crate::text::links::DOOR,
                    "action",
                    action(door.action),
                );
            }
            options.flag(door.flags.contains(WallFlags::SECRET), "secret");
            format!("door {}", material(self.picture(id)))
        } else if let Some(&thing) = self.things.get(&cell) {
            options.thing(thing);
            if thing.kind == Thing::PLAYER_START {
                "start".into()
            } else {
                format!("thing {}", thing.kind)
            }
        } else if let Some(shaft) = self.shaft(cell) {
            plain.0.0 = DEPTHS;
            format!("pit {}", material(shaft))
        } else if let Some((number, own_tag)) = self.trip(cell) {
            format!("trip {} {}", action(number), tag(self.level, own_tag))
        } else {
            "open".into()
        };
        if kind == "open" || self.shaft(cell).is_some() || !self.would_borrow(cell, style) {
            let ((floor, ceiling, light), [effect, own_tag, hint]) = style;
            options.value(floor != plain.0.0, "floor", material(floor));
            options.value(ceiling != plain.0.1, "ceiling", material(ceiling));
            options.value(light != plain.0.2 || (kind != "open" && style == plain), "light", light);
            options.value(hint != 0, "hint", format!("h{hint}"));
            options.value(effect != 0, "effect", effect);
            options.value(own_tag != 0, "tag", tag(self.level, own_tag));
        }
        self.plate(cell)
            .into_iter()
            .for_each(|it| options.value(true, "plate", tag(self.level, it)));
        kind + &options.0
    }
}
