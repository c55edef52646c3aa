//! What activates a special: using a line, crossing it, shooting it, or a boss's death.

use sector0_level::{Face, Level, Line, LinedefFlags, LinedefId, Quirks, SectorId};
use sector0_math::{Angle, Fixed, Point};

use super::Specials;
use super::doors::{door_behind, slides, start_sliding_door, use_moving_door};
use super::effects::Cause;
use super::switches::Activator;
use crate::actor::{Actor, ActorId};
use crate::definitions::actions::{
    Boss, Death, EffectId, LineType, SecondEffect, Surface, Trigger, is_generalised,
    reversed_stairs,
};
use crate::definitions::{sounds, things::BOSSES, things::Flags};
use crate::event::{Audience, Event};
use crate::physics::Friction;
use crate::physics::obstacle::find_under;
use crate::physics::trace::{Intercept, Trace};
use crate::player::Players;
use crate::scene::Scene;

/// How far beside a button's centre one may aim.
const BUTTON_RADIUS: Fixed = Fixed::int(32);
/// The most lines that one press of the use key passes through.
const MAX_PASSED: usize = 32;

/// The specials, with what they act on. Other modules can activate them, but cannot reach in.
pub(crate) struct Triggers<'a> {
    pub scene: &'a mut Scene,
    pub players: &'a mut Players,
    pub(super) specials: &'a mut Specials,
}

impl<'a> Triggers<'a> {
    #[inline]
    pub fn new(scene: &'a mut Scene, players: &'a mut Players, specials: &'a mut Specials) -> Self {
        Self { scene, players, specials }
    }

    /// The use key: works the nearest usable line within reach, unless a wall is nearer.
    pub fn use_lines(&mut self, id: ActorId, reach: Fixed) {
        let actor = &self.scene.actors[id];
        let trace = Trace { from: actor.at, step: actor.angle.unit() * reach };
        let mut passed = None;
        for _ in 0..MAX_PASSED {
            let Some(it) = self.use_next_line(id, trace, passed) else { return };
            passed = Some(it);
        }
    }

    /// Gives the line that it has come to, if the use passes through that.
    fn use_next_line(
        &mut self,
        id: ActorId,
        trace: Trace,
        passed: Option<Intercept>,
    ) -> Option<Intercept> {
        let level = &self.scene.level;
        let is_ahead = |it: Intercept| {
            passed.is_none_or(|last| (it.fraction, it.linedef) > (last.fraction, last.linedef))
        };
        let is_usable = |it: Intercept| self.is_usable(it.linedef, it.face);
        let is_solid = |it| trace.gap_at(level, it).is_none();
        let is_in_way = |it: Intercept| {
            level.quirks.contains(Quirks::USE_STOPS_AT_SPECIALS)
                && self.scene.rules.actions.line(level.state.linedefs[it.linedef].special).is_some()
        };
        let met = trace.first_line(level, &|it| {
            is_ahead(it) && (is_usable(it) || is_solid(it) || is_in_way(it))
        })?;
        let passes = level.linedefs[met.linedef].flags.contains(LinedefFlags::PASSES_USE)
            && (is_usable(met) || is_in_way(met));
        if is_usable(met) {
            self.use_line(id, met.linedef, met.face);
        } else if is_solid(met) && !passes {
            self.scene.start_sound(id, sounds::REFUSED_USE);
        }
        passes.then_some(met)
    }

    /// That of the floor under an actor.
    #[inline]
    pub fn friction_under(&self, id: ActorId) -> Friction {
        self.specials.forces.friction_under(self.scene, &self.scene.actors[id])
    }

    /// Lets a monster open a door that blocks its step to `to`. Says whether it did.
    pub fn use_line_in_way(&mut self, id: ActorId, to: Point) -> bool {
        let (level, actor) = (&self.scene.level, &self.scene.actors[id]);
        let face = |linedef| level.linedefs[linedef].line.face_of(actor.at);
        let door = find_under(level, to, actor.body.radius, &mut |it| {
            level.state.linedefs[it].special != 0 && self.is_usable(it, face(it))
        });
        door.map(|it| (it, face(it)))
            .is_some_and(|(linedef, face)| self.use_line(id, linedef, face))
    }

    /// Activates the lines that an actor's centre has just crossed, until one teleports it.
    pub fn cross_lines(&mut self, id: ActorId, from: Point) {
        let (actor, mut last) = (&self.scene.actors[id], None);
        let may_be_dead = self.scene.level.quirks.contains(Quirks::DEATH_EXITS);
        if actor.health <= 0 && !may_be_dead || actor.is(Flags::MISSILE) {
            return;
        }
        let to = actor.at;
        while self.scene.actors[id].at == to
            && let Some((linedef, face)) =
                next_crossed(&self.scene.level, &self.scene.actors[id], from, last)
        {
            last = Some(linedef);
            self.activate(Activator::Line(linedef), &[Trigger::Walk], id, face);
        }
    }

    /// The shot came from the place and in the direction of `aim`.
    pub fn shoot_line(&mut self, id: ActorId, aim: (Point, Angle), linedef: LinedefId) {
        let face = self.scene.level.linedefs[linedef].line.face_of(aim.0);
        for activator in
            self.button_aimed_at(aim, linedef, face).into_iter().chain([Activator::Line(linedef)])
        {
            self.activate(activator, &[Trigger::Gun], id, face);
        }
    }

    /// Called as a boss finishes dying. The triggers are those of its own number, or of the one given.
    pub fn boss_death(&mut self, boss: ActorId, number: Option<u16>) {
        let (rules, number) = (self.scene.rules.clone(), number.or(self.scene.type_number(boss)));
        let Actor { kind, body, .. } = self.scene.actors[boss];
        let is_its_own = |death: &&Death| match death.boss {
            Boss::Type(other) => other == kind,
            Boss::Numbered(other) => {
                match BOSSES.iter().find(|it| it.1 == other && Some(it.2) == death.map.as_deref()) {
                    Some(&(flag, ..)) if rules.types.is_patched => body.flags.contains(flag),
                    _ => Some(other) == number,
                }
            }
        };
        for death in rules.actions.deaths.iter().filter(is_its_own) {
            let scene = &*self.scene;
            let is_living_boss = |it: &Actor| it.health > 0 && it.kind == scene.actors[boss].kind;
            // In Doom, only the bosses of one map need a player to outlive them.
            let needs_player =
                death.map.is_some() || !scene.level.quirks.contains(Quirks::DEATH_EXITS);
            if death.map.as_ref().is_none_or(|map| map.eq_ignore_ascii_case(&scene.level.name))
                && (!needs_player
                    || self.players.live().any(|(_, it)| scene.actors[it.body].health > 0))
                && !(death.awaits_all && scene.actors.table.iter().any(is_living_boss))
            {
                self.apply_to_tag(death.effect, death.tag, Cause::default());
            }
        }
    }

    /// Does what a line of that type and tag would, if a player were to use it and to cross it.
    pub fn line_effect(&mut self, id: ActorId, special: u16, tag: u16) {
        let line = self.scene.rules.actions.line(special).filter(|it| {
            matches!(it.trigger, Trigger::Walk | Trigger::Switch)
                && it.lock.is_none()
                && it.for_player
        });
        let Some(line) = line.filter(|_| !self.scene.actors[id].is(Flags::LINE_SPENT)) else {
            return;
        };
        let cause = Cause { traveller: Some(id), ..Cause::default() };
        if self.apply_to_tag(line.effect, tag, cause) && !line.repeats {
            self.scene.actors[id].body.flags |= Flags::LINE_SPENT;
        }
    }

    /// Starts what a sector's own special does from the first tic.
    pub(super) fn start_sector_type(&mut self, effect: EffectId, sector: SectorId) {
        self.apply_to_sector(effect, sector, &mut Cause::default());
    }

    /// Whether the use key stops at this side of a line, even if it could reach through.
    fn is_usable(&self, linedef: LinedefId, face: Face) -> bool {
        let buttons = self.buttons_on(linedef, face).map(Activator::Decal);
        buttons.chain(self.usable_side(linedef, face)).any(|activator| {
            let line =
                self.scene.rules.actions.line(activator.special_and_tag(&self.scene.level).0);
            line.is_some_and(|line| matches!(line.trigger, Trigger::Switch | Trigger::Door))
        })
    }

    /// Says whether it did anything. Monsters do not use secret doors.
    fn use_line(&mut self, id: ActorId, linedef: LinedefId, face: Face) -> bool {
        let is_secret = self.scene.level.linedefs[linedef].flags.contains(LinedefFlags::SECRET);
        let actor = &self.scene.actors[id];
        let activators = [
            self.button_aimed_at((actor.at, actor.angle), linedef, face),
            self.usable_side(linedef, face),
        ];
        (self.players.of(actor).is_some() || !is_secret)
            && (activators.into_iter().flatten())
                .any(|it| self.activate(it, &[Trigger::Switch, Trigger::Door], id, face))
    }

    /// The line itself, if it can be used from that side.
    fn usable_side(&self, linedef: LinedefId, face: Face) -> Option<Activator> {
        (slides(&self.scene.level, linedef) || face == Face::Front)
            .then_some(Activator::Line(linedef))
    }

    fn buttons_on(&self, linedef: LinedefId, face: Face) -> impl Iterator<Item = u32> + '_ {
        let buttons = self.specials.lookups.buttons.find(linedef.0);
        buttons
            .filter(move |&index| self.scene.level.decals[index].face == face)
            .map(|it| it as u32)
    }

    fn button_aimed_at(
        &self,
        (at, angle): (Point, Angle),
        linedef: LinedefId,
        face: Face,
    ) -> Option<Activator> {
        let (level, line) = (&self.scene.level, &self.scene.level.linedefs[linedef].line);
        let miss = |index: u32| {
            let along = level.decals[index as usize].along;
            let along = if face == Face::Front { along } else { line.length - along };
            let aim = Line::new(at, at + angle.unit() * Fixed::int(16));
            aim.distance_to(line.from + line.angle.unit() * along).abs()
        };
        let (miss, index) = self.buttons_on(linedef, face).map(|it| (miss(it), it)).min()?;
        (miss <= BUTTON_RADIUS).then_some(Activator::Decal(index))
    }

    /// Runs a line's or a button's special, if it is of a kind that is triggered `by` one of these.
    fn activate(&mut self, activator: Activator, by: &[Trigger], id: ActorId, from: Face) -> bool {
        let ((special, tag), rules) =
            (activator.special_and_tag(&self.scene.level), self.scene.rules.clone());
        let line = rules.actions.line(special).filter(|line| by.contains(&line.trigger));
        let Some(line) = line.filter(|line| self.may_activate(line, id)) else { return false };
        let (linedef, face) = activator.side(&self.scene.level);
        let model = self.scene.level.sector_beside(linedef, face);
        let cause = Cause {
            traveller: (from == face).then_some(id),
            linedef: Some(linedef),
            model,
            last_step: None,
        };
        let mut apply = |effect| match line.trigger {
            Trigger::Door => self.open_door(linedef, face, effect, id, cause),
            _ => self.apply_to_tag(effect, tag, cause),
        };
        let worked = match line.second {
            None => apply(line.effect),
            Some(SecondEffect::And(second)) => apply(line.effect) | apply(second),
            Some(SecondEffect::Or(second)) => apply(line.effect) || apply(second),
        };
        // A switch waits until it can work. A step or a shot is spent whatever comes of it.
        let waits =
            self.scene.level.quirks.contains(Quirks::LINES_WAIT) || is_generalised(line.effect);
        if worked || matches!(line.trigger, Trigger::Walk | Trigger::Gun) && !waits {
            if matches!(line.trigger, Trigger::Switch | Trigger::Gun) {
                self.specials.switches.press(self.scene, activator, line.repeats);
            }
            let next =
                if line.repeats { reversed_stairs(line.effect).unwrap_or(special) } else { 0 };
            activator.set_special(&mut self.scene.level.state, next);
        }
        worked
    }

    /// A player who lacks the key is told so.
    fn may_activate(&mut self, line: &LineType, id: ActorId) -> bool {
        let Some(player) = self.players.of(&self.scene.actors[id]) else {
            return line.for_monsters && line.lock.is_none();
        };
        match &line.lock {
            Some(lock)
                if line.for_player && !line.opens_with(self.players[player].inventory.keys) =>
            {
                self.scene.events.emit(Audience::Only(player), Event::Say(lock.refusal.clone()));
                lock.sound.into_iter().for_each(|name| self.scene.start_sound(id, name));
                false
            }
            _ => line.for_player,
        }
    }

    /// A manual door, which is the sector behind the line and needs no tag.
    fn open_door(
        &mut self,
        linedef: LinedefId,
        face: Face,
        effect: EffectId,
        id: ActorId,
        mut cause: Cause,
    ) -> bool {
        let (level, actions, movers) =
            (&self.scene.level, &self.scene.rules.actions, &mut self.specials.movers);
        let Some((sector, door)) = door_behind(level, linedef, face) else { return false };
        match actions.motion(effect) {
            Some(motion)
                if movers.is_busy(door, level.quirks) && motion.surface == Surface::Ceiling =>
            {
                let is_player = self.players.of(&self.scene.actors[id]).is_some();
                let mover =
                    movers.get_mut(door).filter(|_| motion.rises && !is_generalised(effect));
                mover.is_some_and(|it| {
                    use_moving_door(it, actions, is_player, motion.back.is_none())
                })
            }
            Some(motion) if slides(level, linedef) => {
                start_sliding_door(movers, level, linedef, effect, &motion)
            }
            _ => self.apply_to_sector(effect, sector, &mut cause),
        }
    }
}

/// The first linedef after `after`, in the level's order, that has a special and that an actor has
/// crossed on its way from a point. It comes with the side that the actor was on.
fn next_crossed(
    level: &Level,
    actor: &Actor,
    from: Point,
    after: Option<LinedefId>,
) -> Option<(LinedefId, Face)> {
    if !level.quirks.contains(Quirks::LONG_TRIGGERS) {
        let met = Trace::between(from, actor.at).next_special(level, after)?;
        return Some((met.linedef, met.face));
    }
    let mut first = None;
    find_under(level, actor.at, actor.body.radius, &mut |id| {
        let line = &level.linedefs[id].line;
        if level.state.linedefs[id].special != 0
            && Some(id) > after
            && first.is_none_or(|(first, _)| id < first)
            && face_in_doom(line, from) != face_in_doom(line, actor.at)
        {
            first = Some((id, face_in_doom(line, from)));
        }
        false
    });
    first
}

/// Maps put dolls exactly on lines, where they count as to the west or the south.
fn face_in_doom(line: &Line, point: Point) -> Face {
    let is_along_axis = line.from.x == line.to.x || line.from.y == line.to.y;
    let nudge = Fixed(is_along_axis.into());
    let on_axis = |at: Fixed, end: Fixed| if at == end { at - nudge } else { at };
    line.face_of(Point { x: on_axis(point.x, line.from.x), y: on_axis(point.y, line.from.y) })
}
