//! Monsters' behaviour: looking for a player, chasing, and deciding to attack.
//!
//! ```text
//!   idle --look--> chase --+--> melee --+      It walks in one of eight directions for a few
//!     ^              ^     '--> shoot --+      steps, and then heads for its target afresh. That
//!     '-- no target  '------------------'      is when it may shoot: the nearer, the likelier.
//! ```
//!
//! An action here gives the label of the sequence that the monster is to jump to, if any.

pub(crate) mod friends;
pub(crate) mod resurrection;
mod walking;

use sector0_level::Level;
use sector0_math::{Angle, Fixed};
use sector0_wad::Name;

use crate::actor::{Actor, ActorId, MoveDir};
use crate::definitions::basics::Skill;
use crate::definitions::things::{Flags, labels};
use crate::hearing::Hearing;
use crate::movement::Movement;
use crate::physics::trace::can_see;
use crate::player::Players;
use crate::portals::lines::{Image, apparent_position, can_see_anyhow, image_of};
use crate::scene::Scene;

/// A monster notices a player this near even behind it.
const SENSE_RANGE: Fixed = Fixed::int(64);
/// From an attacker's centre. A monster takes its victim to have a radius of 20, and then corrects that.
pub(crate) const MELEE_RANGE: Fixed = Fixed::int(64);
const USUAL_RADIUS: Fixed = Fixed::int(20);
/// What the flags for them make of a type's `range`, `closest` and `caution`.
const SHORT_RANGE: u16 = 896;
const LONG_MELEE: u16 = 196;
const RASH_CAUTION: u16 = 160;

/// Wakes a monster that sees or has heard a player.
pub(crate) fn look(
    scene: &mut Scene,
    players: &Players,
    hearing: &Hearing,
    id: ActorId,
) -> Option<Name> {
    let (level, actor) = (&scene.level, &scene.actors[id]);
    let is_ahead = |at| actor.angle.unit().dot(at - actor.at) >= 0;
    let player = players.find_body(|body| {
        let other = &scene.actors[body];
        let has_heard = hearing.has_heard(actor.sector, other);
        let is_noticeable = || is_ahead(other.at) || actor.distance_to(other.at) <= SENSE_RANGE;
        other.is(Flags::SHOOTABLE)
            && (has_heard && !actor.is(Flags::AMBUSH)
                || (has_heard || is_noticeable()) && can_see(level, actor, other)
                || image_of(level, actor, other).is_some_and(|image| is_ahead(image.at)))
    });
    let target = if scene.has_friends {
        choose_side(scene, players, id, player, &|it| is_ahead(it.at))
    } else {
        player
    }?;
    scene.actors[id].target = Some(target);
    scene.start_any_sound(id, scene.type_of(id).wake_sound);
    Some(labels::CHASE)
}

/// A foe goes for the `player` that it has noticed before any friend. A friend goes for a foe, and
/// otherwise follows a player, which it can find unseen unless it lies in ambush.
#[inline(never)]
fn choose_side(
    scene: &Scene,
    players: &Players,
    id: ActorId,
    player: Option<ActorId>,
    is_noticed: &dyn Fn(&Actor) -> bool,
) -> Option<ActorId> {
    let actor = &scene.actors[id];
    if !actor.is(Flags::FRIEND) {
        return player.or_else(|| friends::find_foe(scene, id, is_noticed));
    }
    let living = || {
        players
            .find_body(|it| scene.actors[it].is(Flags::SHOOTABLE))
            .filter(|_| !actor.is(Flags::AMBUSH))
    };
    friends::find_foe(scene, id, is_noticed).or(player).or_else(living)
}

/// Takes a step towards the target, or starts an attack. One that `heals`, or has a sequence for
/// that, first looks for a corpse to raise.
#[inline(never)]
pub(crate) fn chase(movement: &mut Movement<'_>, id: ActorId, heals: bool) -> Option<Name> {
    let scene = &mut *movement.triggers.scene;
    let actor = &mut scene.actors[id];
    actor.ai.reaction_time = actor.ai.reaction_time.saturating_sub(1);
    actor.ai.threshold = actor.ai.threshold.saturating_sub(1);
    if let Some(dir) = actor.ai.move_dir {
        actor.turn_towards(dir.angle(), MoveDir(1).angle());
    }
    let Some(target) = scene.actors.live_target(id) else {
        return find_new_target(scene, movement.triggers.players, id);
    };
    if (heals || scene.has_sequence(id, labels::HEAL)) && resurrection::raise_a_corpse(scene, id) {
        return Some(labels::HEAL);
    }
    let follows = scene.actors[id].is(Flags::FRIEND) && scene.actors[target].is_friendly();
    if follows && let Some(foe) = friends::find_foe(scene, id, &|_| true) {
        scene.actors[id].target = Some(foe);
        return None;
    }
    let actor = &mut scene.actors[id];
    let (just_attacked, move_count) = (actor.is(Flags::JUST_ATTACKED), actor.ai.move_count);
    actor.body.flags -= Flags::JUST_ATTACKED;
    if !just_attacked && !follows {
        if scene.has_sequence(id, labels::MELEE)
            && is_in_melee_range(
                &scene.level,
                &scene.actors[id],
                &scene.actors[target],
                scene.type_of(id).patched.melee_range.unwrap_or(MELEE_RANGE),
            )
        {
            scene.start_any_sound(id, scene.type_of(id).attack_sound);
            return Some(labels::MELEE);
        }
        if (move_count == 0 || scene.skill == Skill::Nightmare) && wants_to_shoot(scene, id, target)
        {
            let flags = &mut scene.actors[id].body.flags;
            *flags = (*flags | Flags::JUST_ATTACKED) - Flags::JUST_HIT;
            return Some(labels::SHOOT);
        }
    }
    let ai = &mut scene.actors[id].ai;
    ai.move_count = move_count.saturating_sub(1);
    let dir = ai.move_dir.filter(|_| move_count > 0 && !just_attacked);
    if !dir.is_some_and(|dir| walking::try_walk(movement, id, dir)) {
        walking::new_chase_dir(movement, id, target);
    }
    let scene = &mut *movement.triggers.scene;
    if scene.random.chance(3) {
        scene.start_any_sound(id, scene.type_of(id).roam_sound);
    }
    None
}

#[inline(never)]
fn find_new_target(scene: &mut Scene, players: &Players, id: ActorId) -> Option<Name> {
    let actors = &scene.actors;
    let player = players.find_body(|body| {
        actors[body].is(Flags::SHOOTABLE) && can_see(&scene.level, &actors[id], &actors[body])
    });
    let target =
        if scene.has_friends { choose_side(scene, players, id, player, &|_| true) } else { player };
    let actor = &mut scene.actors[id];
    (actor.target, actor.ai.threshold) = (target, 0);
    target.is_none().then_some(labels::IDLE)
}

pub(crate) fn is_in_melee_range(
    level: &Level,
    actor: &Actor,
    target: &Actor,
    range: Fixed,
) -> bool {
    let reaches = |at| actor.distance_to(at) < range - USUAL_RADIUS + target.body.radius;
    // Squares touch at their corners too, and a broad monster must still reach.
    let is_near = reaches(target.at)
        || range >= MELEE_RANGE && actor.overlaps(target.at, target.body.radius + Fixed::int(4));
    is_near && can_see(level, actor, target)
        || image_of(level, actor, target).is_some_and(|Image { at, .. }| reaches(at))
}

#[inline(never)]
fn wants_to_shoot(scene: &mut Scene, id: ActorId, target: ActorId) -> bool {
    let (actor, target, kind) = (&scene.actors[id], &scene.actors[target], scene.type_of(id));
    // One that can only shoot is as keen from further away.
    let head_start = if scene.has_sequence(id, labels::MELEE) { 64 } else { 192 };
    let distance = actor.distance_to(apparent_position(&scene.level, actor, target)).floor();
    let distance = (distance - head_start).max(0) as u16;
    let or = |flag, flagged, own| if actor.is(flag) { flagged } else { own };
    let (closest, range) = (
        or(Flags::LONG_MELEE, LONG_MELEE, kind.closest),
        or(Flags::SHORT_RANGE, SHORT_RANGE, kind.range),
    );
    let is_ready = actor.ai.reaction_time == 0 && (closest..=range).contains(&distance);
    let reluctance = (distance >> u8::from(actor.is(Flags::EAGER))).min(or(
        Flags::RASH,
        RASH_CAUTION,
        kind.caution,
    ));
    scene.has_sequence(id, labels::SHOOT)
        && (actor.is(Flags::JUST_HIT) || is_ready && !scene.random.chance(reluctance.into()))
        && can_see_anyhow(&scene.level, actor, target)
}

/// Ends a volley once its target is dead or out of sight, except `stubborn` times in 256.
pub(crate) fn refire(scene: &mut Scene, id: ActorId, stubborn: u8) -> Option<Name> {
    face_target(scene, id);
    let sees = |target| can_see_anyhow(&scene.level, &scene.actors[id], &scene.actors[target]);
    let goes_on =
        scene.random.chance(stubborn.into()) || scene.actors.live_target(id).is_some_and(sees);
    (!goes_on).then_some(labels::CHASE)
}

pub(crate) fn face_target(scene: &mut Scene, id: ActorId) {
    let actor = &scene.actors[id];
    let Some(target) = actor.target.map(|target| &scene.actors[target]) else { return };
    let mut angle = Angle::of(apparent_position(&scene.level, actor, target) - actor.at);
    if target.is(Flags::SHADOW) {
        angle += scene.random.spread(Angle::degrees(45));
    }
    let actor = &mut scene.actors[id];
    (actor.angle, actor.body.flags) = (angle, actor.body.flags - Flags::AMBUSH);
}
