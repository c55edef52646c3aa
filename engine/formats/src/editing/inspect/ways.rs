//! Locks with no key, switches that face the wrong way, and exits that are missing or out of reach.

use alloc::vec::Vec;

use sector0_level::{
    Activation, Face, Foresight, Goal, Level, LinedefFlags, LinedefId, Quirks, Role, SectorId,
    Target, Thing, ThingFlags, ThingWay, WayEffect,
};
use sector0_math::{Angle, Bounds, Fixed, Point};
use sector0_memory::{NoMemory, filled, push};

use super::flood::{CEILING_MOVES, Flood, Graph, Index, Link, REACHED, SLIDES, Trigger, sides};
use super::{Findings, GameResources, Lint};
use crate::origins::Part;

const SKILLS: [ThingFlags; 3] = [ThingFlags::EASY, ThingFlags::MEDIUM, ThingFlags::HARD];
/// Each set of those, in words.
const ON_SKILLS: [&str; 8] = [
    "",
    " on skills 1 and 2",
    " on skill 3",
    " on skills 1 to 3",
    " on skills 4 and 5",
    " on every skill but 3",
    " on skills 3 to 5",
    "",
];
/// A thing can be taken from a sector that comes this near to it, as from a pedestal.
const GRASP: Fixed = Fixed::int(48);
/// A switch in a recess is used from the sectors at these distances before it.
const USE_DISTANCES: [i32; 2] = [24, 56];

/// What the flood came to on each skill, as a bit for that skill.
struct Verdicts {
    /// For each trigger, where it lacks its key, and where only its back can be reached.
    triggers: Vec<[u8; 2]>,
    /// The skills that have an exit which cannot be reached, and those that have none.
    exit_out_of_reach: u8,
    no_exit: u8,
    exit: Option<Part>,
}

pub fn inspect(found: &mut Findings<'_>, resources: &dyn GameResources) -> Result<(), NoMemory> {
    let level = found.level;
    let is_start = |thing: &Thing| thing.kind == Thing::PLAYER_START;
    let (Some(rules), Some(start)) =
        (resources.foresight(), level.things.iter().rposition(is_start))
    else {
        return Ok(());
    };
    if found.list.iter().any(|it| it.lint == Lint::StartInVoid) {
        return Ok(());
    }
    let (things, keys) = thing_ways(level, rules)?;
    let graph = graph(level, rules, resources, &keys)?;
    let triggers = filled([0; 2], graph.triggers.len())?;
    let mut verdicts = Verdicts { triggers, exit_out_of_reach: 0, no_exit: 0, exit: None };
    for skill in SKILLS {
        let appears =
            |index: usize| level.things[index].flags & (skill | ThingFlags::MULTIPLAYER) == skill;
        let keys_of = |index: usize| if appears(index) { keys[index] } else { 0 };
        let mut flood = Flood::new(&graph, &keys_of)?;
        let has_dolls = level.quirks.contains(Quirks::VOODOO_DOLLS);
        for (index, thing) in level.things.iter().enumerate() {
            if index == start || has_dolls && is_start(thing) {
                flood.mark(level.sector_near(thing.at), REACHED)?;
            }
        }
        for &(_, way) in things.iter().filter(|it| appears(it.0)) {
            match way {
                ThingWay::Death(effect, tag) => flood.apply(effect, None, tag)?,
                ThingWay::PortalGun => flood.give_portal_gun()?,
                ThingWay::Keys(_) => {}
            }
        }
        set_moving(&mut flood, level, rules)?;
        flood.run()?;
        let all_keys = (0..keys.len()).fold(0, |all, index| all | keys_of(index));
        verdicts.add(skill.bits() as u8, &graph, &flood, rules, all_keys);
    }

    for (trigger, &[no_key, wrong_way]) in graph.triggers.iter().zip(&verdicts.triggers) {
        let part = Part::Linedef(trigger.linedef);
        if no_key != 0 {
            found.add(Lint::NoKey(trigger.way.key_name, ON_SKILLS[usize::from(no_key)]), part);
        }
        if usize::from(wrong_way) == ON_SKILLS.len() - 1 {
            found.add(Lint::WrongWay, part);
        }
    }
    let stuck = verdicts.no_exit | verdicts.exit_out_of_reach;
    if stuck != 0 {
        let lint = match usize::from(verdicts.no_exit) == ON_SKILLS.len() - 1 {
            true => Lint::NoExit,
            false => Lint::ExitOutOfReach(ON_SKILLS[usize::from(stuck)]),
        };
        found.add(lint, verdicts.exit.unwrap_or(Part::Thing(start)));
    }
    Ok(())
}

impl Verdicts {
    fn add(
        &mut self,
        skill: u8,
        graph: &Graph<'_>,
        flood: &Flood<'_>,
        rules: &dyn Foresight,
        keys: u8,
    ) {
        let (level, mut has_left) = (graph.level, flood.has_left);
        for (id, sector) in level.state.sectors.entries() {
            if rules.sector_way(sector.special) == Some(WayEffect::Exit) {
                has_left |= flood.has(id, REACHED);
                self.exit.get_or_insert(Part::Sector(id));
            }
        }
        for (index, trigger) in graph.triggers.iter().enumerate() {
            let Trigger { linedef, face, way, tag, behind } = *trigger;
            let [front, back] = sides(level, linedef);
            let [before, beyond] = if face == Face::Front { [front, back] } else { [back, front] };
            // Maps are full of spare specials. One matters only if nothing else does its work.
            let is_needed = match way.effect {
                None | Some(WayEffect::Teleport | WayEffect::LineTeleport) => false,
                Some(WayEffect::Exit) => {
                    self.exit.get_or_insert(Part::Linedef(linedef));
                    !has_left
                }
                Some(_) if behind.is_some() => before.is_some_and(|it| is_shut(level, flood, it)),
                Some(_) => !flood.has_moved(tag),
            };
            let faces_away = way.activation == Activation::Use
                && !flood.is_met[index]
                && beyond.is_some_and(|it| flood.has(it, REACHED));
            let lacks_key = way.keys != 0 && way.keys & keys == 0;
            for (skills, holds) in
                self.triggers[index].iter_mut().zip([lacks_key, faces_away && is_needed])
            {
                *skills |= if holds { skill } else { 0 };
            }
        }
        match self.exit {
            _ if has_left => {}
            Some(_) => self.exit_out_of_reach |= skill,
            None => self.no_exit |= skill,
        }
    }
}

/// Whether a sector is a door that nothing opens.
fn is_shut(level: &Level, flood: &Flood<'_>, id: SectorId) -> bool {
    is_closed(level, id) && !flood.has(id, CEILING_MOVES)
}

fn is_closed(level: &Level, id: SectorId) -> bool {
    let sector = &level.state.sectors[id];
    sector.ceiling.height <= sector.floor.height
}

/// What may come of the things, each with its index, and the keys that each gives.
type ThingWays = (Vec<(usize, ThingWay)>, Vec<u8>);

fn thing_ways(level: &Level, rules: &dyn Foresight) -> Result<ThingWays, NoMemory> {
    let (mut ways, mut keys) = (Vec::new(), filled(0, level.things.len())?);
    let by_kind = Index::new(&mut level.things.iter().map(|it| it.kind.into()))?;
    let mut outcome = Ok(());
    for (index, thing) in level.things.iter().enumerate() {
        let alike = || by_kind.find(thing.kind.into());
        // The rules are asked once for each type.
        if alike().next() == Some(index) {
            rules.thing_ways(thing.kind, &level.name, &mut |way| {
                for index in alike() {
                    match way {
                        ThingWay::Keys(given) => keys[index] |= given,
                        _ => outcome = outcome.and(push(&mut ways, (index, way))),
                    }
                }
            });
        }
    }
    outcome.map(|()| (ways, keys))
}

/// Marks the sliding doors, and what moves with no help from a line.
fn set_moving(flood: &mut Flood<'_>, level: &Level, rules: &dyn Foresight) -> Result<(), NoMemory> {
    for linedef in level.linedefs.iter().filter(|it| it.flags.contains(LinedefFlags::SLIDING)) {
        flood.mark(level.sidedefs[linedef.front].sector, SLIDES)?;
    }
    for (id, sector) in level.state.sectors.entries() {
        let effect = rules.sector_way(sector.special).filter(|&it| it != WayEffect::Exit);
        effect.map_or(Ok(()), |effect| flood.apply(effect, Some(id), 0))?;
    }
    // With plates, barrels and echoes, any condition may come to hold.
    for wire in &level.wires {
        let effect = match wire.role {
            Role::Follows { goal: Goal::Floor(_), .. } => WayEffect::Floor,
            Role::Follows { goal: Goal::Ceiling(_) | Goal::Open, .. } => WayEffect::Door,
            _ => continue,
        };
        flood.apply(effect, Some(wire.sector), 0)?;
    }
    // The gun may have been brought from an earlier level.
    if level.portal_walls.is_empty() { Ok(()) } else { flood.give_portal_gun() }
}

/// Links each special and each key to the sectors from which the player gets at it.
fn graph<'a>(
    level: &'a Level,
    rules: &dyn Foresight,
    resources: &dyn GameResources,
    keys: &[u8],
) -> Result<Graph<'a>, NoMemory> {
    let (mut triggers, mut links) = (Vec::new(), Vec::new());
    let lines_by_tag = Index::new(&mut level.linedefs.iter().map(|it| it.tag.into()))?;
    let lines =
        level.each_linedef().map(|(id, it, state)| (id, Face::Front, state.special, it.tag));
    let buttons = level.decals.iter().map(|it| (it.linedef, it.face, it.special, it.tag));
    for (linedef, face, special, tag) in lines.chain(buttons).filter(|it| it.2 != 0) {
        let Some(mut way) = rules.line_way(special) else { continue };
        let [front, back] = sides(level, linedef);
        let [before, beyond] = if face == Face::Front { [front, back] } else { [back, front] };
        let is_manual = resources.target_of(special) == Some(Target::SectorBehind);
        let has_target = match is_manual {
            true => beyond.is_some(),
            false => tag != 0 || level.quirks.contains(Quirks::TAG_ZERO),
        };
        way.effect = way.effect.filter(|&it| has_target || it == WayEffect::Exit);
        if way.effect == Some(WayEffect::LineTeleport) {
            let exits = lines_by_tag.find(tag.into()).map(|it| LinedefId(it as u32));
            let exit = exits
                .filter(|&it| it != linedef)
                .map(|it| sides(level, it))
                .find(|it| it[1].is_some());
            for (from, to) in exit.into_iter().flatten().filter_map(|to| before.zip(to)) {
                push(&mut links, (from, Link::Portal(to)))?;
            }
        }
        let index = triggers.len() as u32;
        push(
            &mut triggers,
            Trigger { linedef, face, way, tag, behind: beyond.filter(|_| is_manual) },
        )?;
        let mut link = |from, other| push(&mut links, (from, Link::Trigger(index, other)));
        match (way.activation, before, beyond) {
            (Activation::Walk, Some(before), Some(beyond)) => {
                link(before, beyond).and(link(beyond, before))?
            }
            (Activation::Use, Some(before), _) => {
                link(before, before)?;
                let is_in_door = is_closed(level, before) && beyond.is_some();
                for at in places_before(level, triggers[index as usize]).filter(|_| !is_in_door) {
                    let sector = level.sector_near(at);
                    if sector != before && level.holds(at) {
                        link(sector, sector)?;
                    }
                }
            }
            _ => {}
        }
    }
    for (index, thing) in level.things.iter().enumerate().filter(|it| keys[it.0] != 0) {
        let near = level.blockmap.linedefs_near(Bounds::around(thing.at, GRASP));
        let near = near.filter(|&it| level.linedefs[it].line.gap_to(thing.at) <= GRASP);
        let beside =
            near.map(|it| sides(level, it)).filter(|it| it[1].is_some()).flatten().flatten();
        for sector in beside.chain([level.sector_near(thing.at)]) {
            push(&mut links, (sector, Link::Thing(index as u32)))?;
        }
    }
    Graph::new(level, triggers, links)
}

/// Some places from which a switch is within reach. A sliding door works from both sides.
fn places_before(level: &Level, trigger: Trigger) -> impl Iterator<Item = Point> {
    let linedef = &level.linedefs[trigger.linedef];
    let (from, step) = (linedef.line.from, linedef.line.step());
    let turn = Angle::degrees(if trigger.face == Face::Front { -90 } else { 90 });
    let out = (linedef.line.angle + turn).unit();
    let sides = if linedef.flags.contains(LinedefFlags::SLIDING) { 2 } else { 1 };
    (0..6 * sides).map(move |place: usize| {
        let distance = USE_DISTANCES[place % 2] * if place < 6 { 1 } else { -1 };
        let eighths = [1, 4, 7][place / 2 % 3];
        let (along, out) = (from + step * Fixed::ratio(eighths, 8), out * Fixed::int(distance));
        Point {
            x: Fixed(along.x.0.saturating_add(out.x.0)),
            y: Fixed(along.y.0.saturating_add(out.y.0)),
        }
    })
}
