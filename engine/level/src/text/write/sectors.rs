//! Writes sector text.
//!
//! Every sector starts out as outlines. The text is then read back, and a wall that did not
//! survive, because a corner cuts it or its sector is open, becomes a `wall` line with a `gap` in
//! the outlines beside it. A sector whose outlines cross others, or make walls that the level does
//! not have, gives them up. Maps settle in a few rounds.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};

use sector0_math::{Fixed, Point};
use sector0_wad::Name;

use super::content::{Content, Look, Room, WholeWall};
use super::loops::{Loop, Stretch, signed_area, trace};
use super::{Options, commonest, head, material, name, read_back, tag, wires};
use crate::text::{DECAL_HEIGHT, sectors::FLAGS};
use crate::{Decal, Face, Id, Lamp, Level, Line, Material, Place, Portal, SectorId, WallFlags};

/// After so many, every wall is written singly, which always reads back.
const MAX_ROUNDS: usize = 24;
const PLAIN: Material = Material::Texture(Name::new("GRID1"));

struct Writer<'a> {
    level: &'a Level,
    content: &'a Content,
    /// For each sector: its name, its loops and its commonest texture.
    names: Vec<String>,
    loops: Vec<Vec<Loop>>,
    plain: Vec<Material>,
    /// For each wall, whether it needs a `wall` line.
    is_single: Vec<bool>,
}

pub fn write(level: &Level, content: &Content) -> String {
    let mut writer = Writer::new(level, content);
    for _ in 0..MAX_ROUNDS {
        let (text, starts) = writer.text();
        if !writer.mend(&text, &starts) {
            return text;
        }
    }
    writer.loops.iter_mut().for_each(Vec::clear);
    writer.text().0
}

fn point(at: Point) -> String {
    format!("{},{}", at.x, at.y)
}

fn lamp(lamp: &Lamp) -> String {
    let (usual, mut options) = (Lamp::usual(lamp.at), Options::default());
    options.value(lamp.height != usual.height, "height", lamp.height);
    options.value(lamp.reach != usual.reach, "reach", lamp.reach);
    options.value(lamp.light != usual.light, "light", lamp.light);
    format!("lamp {}{}", point(lamp.at), options.0)
}

/// The walls of one sorted list that the other has not as many times.
fn unmatched<'a>(own: &'a [WholeWall], other: &'a [WholeWall]) -> impl Iterator<Item = usize> + 'a {
    let count = |list: &[WholeWall], wall| {
        list.partition_point(|it| it <= wall) - list.partition_point(|it| it < wall)
    };
    (0..own.len()).filter(move |&index| count(own, &own[index]) != count(other, &own[index]))
}

impl<'a> Writer<'a> {
    fn new(level: &'a Level, content: &'a Content) -> Self {
        let count = content.rooms.len();
        let (mut sides, mut textures) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (index, wall) in content.walls.iter().enumerate() {
            let [from, to] = wall.ends;
            let is_border = from != to && wall.back.is_none_or(|it| it.sector != wall.front.sector);
            for (look, ends, is_front) in
                [(Some(wall.front), [from, to], true), (wall.back, [to, from], false)]
            {
                let Some(Look { sector, parts, .. }) = look else { continue };
                textures[sector.index()].extend(parts.into_iter().flatten());
                sides[sector.index()].extend(is_border.then_some(Stretch {
                    ends,
                    wall: index,
                    is_front,
                }));
            }
        }
        let mut taken = BTreeSet::new();
        let name = |index: usize| {
            let mut name =
                level.labels.sectors.get(index).cloned().unwrap_or_else(|| format!("s{index}"));
            while name == "-" || !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        Self {
            level,
            content,
            names: (0..count).map(name).collect(),
            loops: sides.into_iter().map(trace).collect(),
            plain: textures
                .into_iter()
                .map(|it| commonest(it.into_iter()).unwrap_or(PLAIN))
                .collect(),
            is_single: vec![false; content.walls.len()],
        }
    }

    /// Makes up for what a text gets wrong, and tells whether anything changed.
    fn mend(&mut self, text: &str, starts: &[usize]) -> bool {
        let faulty: Vec<usize> = match read_back(text) {
            Err(problems) => (problems.iter())
                .filter(|problem| problem.severity == crate::Severity::Error)
                .filter_map(|problem| match problem.place {
                    Place::Text { line, .. } => {
                        starts.partition_point(|&it| it < line as usize).checked_sub(1)
                    }
                    _ => None,
                })
                .collect(),
            Ok(draft) => {
                let (own, read) = (&self.content.walls, Content::of_draft(&draft).walls);
                let lost: Vec<_> =
                    unmatched(own, &read).filter(|&it| !self.is_single[it]).collect();
                if !lost.is_empty() {
                    lost.into_iter().for_each(|wall| self.is_single[wall] = true);
                    return true;
                }
                let looks =
                    unmatched(&read, own).flat_map(|it| [Some(read[it].front), read[it].back]);
                looks.flatten().map(|look| look.sector.index()).collect()
            }
        };
        faulty.into_iter().map(|sector| self.loops[sector].drain(..).count()).sum::<usize>() > 0
    }

    /// The text, and the number of lines before each sector.
    fn text(&self) -> (String, Vec<usize>) {
        let (level, walls) = (self.level, &self.content.walls);
        // Which of each wall's sides are in loops: any, and those in outlines.
        let (mut in_loop, mut in_outline) =
            (vec![[false; 2]; walls.len()], vec![[false; 2]; walls.len()]);
        let mut outlines = BTreeSet::new();
        for closed in self.loops.iter().flatten() {
            let is_outline = signed_area(closed) < 0;
            for side in closed {
                in_loop[side.wall][usize::from(!side.is_front)] = true;
                in_outline[side.wall][usize::from(!side.is_front)] = is_outline;
            }
            outlines.extend(is_outline.then(|| walls_of(closed)));
        }
        let is_single = |wall: usize| {
            self.is_single[wall] || in_loop[wall] != [true, walls[wall].back.is_some()]
        };
        let mut singles = vec![Vec::new(); self.names.len()];
        for wall in (0..walls.len()).filter(|&it| is_single(it)).map(|it| &walls[it]) {
            singles[wall.front.sector.index()].push(self.single_wall(wall));
        }

        let (mut lines, mut starts) = (
            head(
                ("sectors", 90),
                level.field_of_view,
                level.sky,
                &level.labels.tags,
                &level.portal_walls,
            ),
            Vec::new(),
        );
        for (sector, singles) in singles.into_iter().enumerate() {
            lines.push(String::new());
            starts.push(lines.len());
            self.statements(sector, &mut lines);
            for (index, closed) in self.loops[sector].iter().enumerate() {
                match signed_area(closed) > 0 {
                    // A sector inside another is cut out of it without being asked.
                    true if outlines.contains(&walls_of(closed)) => continue,
                    true => lines.push("  hole".into()),
                    false => lines.extend((index > 0).then(|| "  outline".into())),
                }
                lines.extend(closed.iter().map(|side| {
                    let options = match is_single(side.wall) {
                        true => " gap".into(),
                        false => self.edge(side, in_outline[side.wall]),
                    };
                    format!("  {} {options}", point(side.ends[0])).trim_end().into()
                }));
            }
            lines.extend(singles);
        }
        lines.push(String::new());
        lines.extend(level.decals.iter().map(|decal| self.decal(decal)));
        lines.extend(level.portals.iter().map(|portal| self.portal(portal)));
        let option = if level.lamplight.spares_ceilings { " no-ceilings" } else { "" };
        lines.extend(level.lamplight.is_mapped.then(|| format!("lightmap{option}")));
        lines.extend(level.lamplight.lamps.iter().map(lamp));
        lines.extend(level.things.iter().map(|&thing| {
            let mut options = Options::default();
            options.thing(thing);
            format!("thing {} {}{}", thing.kind, point(thing.at), options.0)
        }));
        (lines.join("\n") + "\n", starts)
    }

    fn statements(&self, sector: usize, lines: &mut Vec<String>) {
        let Room { planes, light, effect, tag: own_tag } = self.content.rooms[sector];
        lines.push(format!("sector {}", self.names[sector]));
        for (plane, (height, flat)) in ["floor", "ceiling"].into_iter().zip(planes) {
            lines.push(format!("  {plane} {height} {}", material(flat)));
        }
        lines.push(format!("  light {light}"));
        lines.push(format!("  walls {}", material(self.plain[sector])));
        let hint = self.level.hint(self.level.sectors.as_slice()[sector].hint);
        lines.extend(hint.map(|words| format!("  hint {words}")));
        lines.extend((effect != 0).then(|| format!("  effect {effect}")));
        lines.extend(
            (own_tag != 0).then(|| format!("  tag {}", tag(&self.level.labels.tags, own_tag))),
        );
        let (roles, leaf) =
            (wires::roles(self.level, SectorId::new(sector)), material(self.plain[sector]));
        lines.extend(
            roles.map(|role| {
                format!("  {}", wires::statement(&self.level.labels.tags, role, &leaf))
            }),
        );
    }

    /// An edge's options. The reader does not see a hole's edge where a sector lies against it, so
    /// that sector speaks for both.
    fn edge(&self, side: &Stretch, in_outline: [bool; 2]) -> String {
        let (wall, mut options) = (&self.content.walls[side.wall], Options::default());
        let Some(back) = wall.back else {
            self.look(&mut options, "", wall.front, false);
            self.behaviour(&mut options, wall);
            return options.0;
        };
        let (own, other) = if side.is_front { (wall.front, back) } else { (back, wall.front) };
        if !in_outline[usize::from(!side.is_front)] {
            return options.0;
        }
        self.look(&mut options, "", own, true);
        let speaks_for_both = in_outline != [true; 2];
        if speaks_for_both {
            self.look(&mut options, "back.", other, true);
        }
        if side.is_front || speaks_for_both {
            self.behaviour(&mut options, wall);
        }
        // Unless told, the reader has a wall face its action, or else start at its lower end.
        let is_turned = wall.action == 0 && wall.ends[0] > wall.ends[1];
        options.flag(side.is_front && is_turned, "front");
        options.flag(!side.is_front && speaks_for_both && (is_turned || wall.action != 0), "back");
        options.0
    }

    fn single_wall(&self, wall: &WholeWall) -> String {
        let mut options = Options::default();
        let beyond = wall.back.map(|back| back.sector);
        options.value(
            beyond != Some(wall.front.sector),
            "back",
            beyond.map_or("-", |it| &self.names[it.index()]),
        );
        self.look(&mut options, "", wall.front, beyond.is_some());
        wall.back.into_iter().for_each(|back| self.look(&mut options, "back.", back, true));
        self.behaviour(&mut options, wall);
        format!("  wall {} {} {}", point(wall.ends[0]), point(wall.ends[1]), options.0)
            .trim_end()
            .into()
    }

    fn look(&self, options: &mut Options, prefix: &str, look: Look, is_opening: bool) {
        let [upper, middle, lower] = look.parts;
        let usual = Some(self.plain[look.sector.index()]);
        let shared = if !is_opening {
            middle
        } else if upper == lower {
            upper
        } else {
            usual
        };
        let mut add =
            |is_wanted, key, value| options.value(is_wanted, &format!("{prefix}{key}"), value);
        add(shared != usual, "texture", material(shared));
        add(upper != shared.filter(|_| is_opening), "upper", material(upper));
        add(middle != shared.filter(|_| !is_opening), "middle", material(middle));
        add(lower != shared.filter(|_| is_opening), "lower", material(lower));
        add(look.offset != Point::ZERO, "offset", point(look.offset));
    }

    fn behaviour(&self, options: &mut Options, wall: &WholeWall) {
        let flags = WallFlags::from_bits_retain(wall.flags);
        options.link(&self.level.labels.tags, wall.action, wall.tag);
        FLAGS.iter().for_each(|&(name, flag)| options.flag(flags.contains(flag), name));
        options.flag(wall.back.is_some() && !flags.contains(WallFlags::TWO_SIDED), "opaque");
    }

    fn decal(&self, decal: &Decal) -> String {
        let wall = &self.level.walls[decal.wall];
        let line = if decal.face == Face::Front {
            wall.line
        } else {
            Line::new(wall.line.to, wall.line.from)
        };
        // Where the wall has two sides, the point stands a little way out, to choose one.
        let out = if wall.back.is_some() { Fixed::ONE >> 2 } else { Fixed::ZERO };
        let at = line.point_at(decal.along, out);
        let mut options = Options::default();
        options.value(decal.height != DECAL_HEIGHT, "height", decal.height);
        options.wiring(&self.level.labels.tags, decal);
        format!("decal {} {}{}", name(decal.picture), point(at), options.0)
    }

    fn portal(&self, portal: &Portal) -> String {
        let [first, second] = portal.mouths.map(|mouth| point(self.level.middle_of(&mouth)));
        let (heights, mut options) = (portal.mouths.map(|mouth| mouth.height), Options::default());
        let both = format!("{},{}", heights[0], heights[1]);
        options.value(heights != [Fixed::ZERO; 2], "height", both);
        options.when(&self.level.labels.tags, &portal.when);
        format!("portal {first} {second}{}", options.0)
    }
}

fn walls_of(closed: &Loop) -> BTreeSet<usize> {
    closed.iter().map(|side| side.wall).collect()
}
