//! What damage does: it thrusts, hurts, provokes and kills.

use alloc::{format, rc::Rc, string::String};

use sector0_level::Quirks;
use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::actor::{ActorId, PlayerId};
use crate::definitions::basics::{Phrase, Power, Skill};
use crate::definitions::sounds;
use crate::definitions::things::{Flags, WeaponBits, labels};
use crate::event::{Audience, Event};
use crate::physics::MAX_SPEED;
use crate::player::{Player, Players, cheating::CheatFlags, pickups::add_score};
use crate::scene::Scene;

/// Enough to kill anything, through any protection.
pub(crate) const FATAL: i32 = 100_000;
/// For how many steps a monster stays after whoever hurt it.
const THRESHOLD: u8 = 100;
const MAX_DAMAGE_COUNT: i32 = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage {
    /// Points of health.
    pub amount: i32,
    /// The place that it thrusts away from.
    pub from: Option<Point>,
    /// Who is to blame.
    pub source: Option<ActorId>,
}

impl Damage {
    /// From a floor or a crusher, with no thrust and no one to blame.
    pub fn environmental(amount: i32) -> Self {
        Self { amount, from: None, source: None }
    }
}

/// Damages an actor, if it is shootable.
pub(crate) fn inflict(scene: &mut Scene, players: &mut Players, id: ActorId, mut damage: Damage) {
    let is_spared = damage.source.is_some_and(|it| it != id && scene.actors.are_one(it, id));
    if !scene.actors[id].is(Flags::SHOOTABLE) || is_spared {
        return;
    }
    let player = players.of(&scene.actors[id]);
    // A patch gives a thing no hit points to make it proof against everything.
    if player.is_none() && scene.actors[id].health <= 0 {
        return;
    }
    if player.is_some() && scene.skill == Skill::Gentle {
        damage.amount /= 2;
    }
    let weapon =
        damage.source.and_then(|it| players.of(&scene.actors[it])).map(|it| &players[it].inventory);
    if !weapon.is_some_and(|it| it.weapon_bits(&scene.rules.types).contains(WeaponBits::NO_THRUST))
    {
        thrust(scene, id, damage);
    }
    let amount = player.map_or(damage.amount, |it| absorb(scene, &mut players[it], id, damage));
    // The body of a player who has died through a doll stands on, and blasts can push it over lines.
    let stands_dead = player.is_some() && scene.actors[id].health <= 0;
    let fatal_health = if stands_dead { -scene.type_of(id).health } else { 0 };
    let (pain_chance, actor) = (scene.type_of(id).pain_chance, &mut scene.actors[id]);
    actor.health = actor.health.saturating_sub(amount);
    let is_fatal = actor.health <= fatal_health;
    if let Some(player) = player.filter(|_| actor.is_doll()) {
        // Its player loses as much, and does not outlive it.
        let health = &mut scene.actors[players[player].body].health;
        *health -= if is_fatal { *health } else { amount.min(*health) }.max(0);
    }
    if amount > 0 && player.is_some() {
        let (label, cry) =
            if is_fatal { (labels::DEATH, sounds::DEATH) } else { (labels::PAIN, sounds::PAIN) };
        if !scene.has_sequence(id, label) {
            scene.start_sound(id, cry);
        }
    }
    if is_fatal {
        return kill(scene, players, id, damage.source);
    }
    let actor = &mut scene.actors[id];
    actor.ai.reaction_time = 0;
    if amount > 0 && !actor.is(Flags::CHARGING) && scene.random.chance(pain_chance.into()) {
        actor.body.flags |= Flags::JUST_HIT;
        scene.start_sequence(id, labels::PAIN);
    }
    if let Some(source) = damage.source.filter(|&it| it != id && scene.actors[id].player.is_none())
    {
        provoke(scene, id, source);
    }
}

/// Kills all that an actor would overlap at `at`.
pub(crate) fn telefrag(scene: &mut Scene, players: &mut Players, id: ActorId, at: Point) {
    let radius = scene.actors[id].body.radius;
    let mut near = scene.actors.cursor(&scene.level, Bounds::around(at, radius));
    while let Some(other) = near.next(&scene.actors) {
        if other != id && scene.actors[other].overlaps(at, radius) {
            inflict(scene, players, other, Damage { amount: FATAL, from: None, source: Some(id) });
        }
    }
}

/// A point of damage gives a mass of 100 an eighth of a unit of speed.
fn thrust(scene: &mut Scene, id: ActorId, damage: Damage) {
    let mass = i32::from(scene.type_of(id).mass).max(8);
    let (speed, actor) =
        (Fixed::ratio(damage.amount.min(1000) * 25, 2 * mass), &mut scene.actors[id]);
    if let Some(from) =
        damage.from.filter(|_| !actor.is(Flags::CHARGING | Flags::HANGING | Flags::ECHO))
    {
        actor.velocity += Angle::of(actor.at - from).unit() * speed.min(MAX_SPEED);
    }
}

/// Gives what gets past the powers and armour of a player whose body or doll is `hit`, and shows
/// that on the player's screen.
fn absorb(scene: &Scene, player: &mut Player, hit: ActorId, mut damage: Damage) -> i32 {
    let Player { body, inventory, feedback, .. } = player;
    let (actors, quirks) = (&scene.actors, scene.level.quirks);
    let is_proof = inventory.has(Power::Invulnerable) || inventory.cheats.contains(CheatFlags::GOD);
    if is_proof && damage.amount < FATAL / 2 {
        return 0;
    }
    let kind = scene.rules.actions.sector(scene.level.state.sectors[actors[hit].sector].special);
    if quirks.contains(Quirks::SAFE_EXIT_SECTORS) && kind.is_some_and(|it| it.ends_at.is_some()) {
        damage.amount = damage.amount.min(actors[hit].health.min(actors[*body].health).max(1) - 1);
    }
    let share = match inventory.armour_percent {
        33 if quirks.contains(Quirks::ARMOUR_THIRDS) => damage.amount / 3,
        percent => (damage.amount.min(FATAL) * i32::from(percent) + 1) / 100,
    };
    let absorbed = share.min(inventory.armour.into());
    inventory.armour -= absorbed as u16;
    let amount = damage.amount - absorbed;
    let attacker = damage.source.filter(|source| source != body);
    feedback.damage_count = (i32::from(feedback.damage_count) + amount).min(MAX_DAMAGE_COUNT) as u8;
    feedback.hurt_from = attacker.map(|it| Angle::of(actors[it].at - actors[*body].at));
    amount
}

/// Turns a monster on whoever hurt it, which is how infighting starts.
fn provoke(scene: &mut Scene, id: ActorId, source: ActorId) {
    let (own, other, group) =
        (&scene.actors[id], &scene.actors[source], scene.type_of(id).patched.infighting_group);
    let is_forgiven = other.is(Flags::DREADED | Flags::IGNORED)
        || group.is_some() && group == scene.type_of(source).patched.infighting_group
        || own.is_friendly() == other.is_friendly()
            && (own.is_friendly() || scene.level.quirks.contains(Quirks::NO_INFIGHTING));
    let actor = &mut scene.actors[id];
    if !is_forgiven && (actor.ai.threshold == 0 || actor.is(Flags::DREADED | Flags::NO_THRESHOLD)) {
        let was_idle = actor.target.replace(source).is_none();
        actor.ai.threshold = THRESHOLD;
        if was_idle && !actor.is(Flags::JUST_HIT) {
            scene.start_sequence(id, labels::CHASE);
        }
    }
}

fn kill(scene: &mut Scene, players: &mut Players, id: ActorId, killer: Option<ActorId>) {
    // What no player has killed counts for the first.
    let scorer = killer.and_then(|it| players.of(&scene.actors[it])).or(players.acting_echo);
    add_score(scene, &mut players[scorer.unwrap_or(PlayerId::FIRST)], id);
    if scene.netgame.is_some() {
        score_in_netgame(scene, id, scorer);
    }
    let (spawn_health, drops) = (scene.type_of(id).health, scene.type_of(id).drops);
    let leaves_corpse =
        scene.has_sequence(id, labels::RAISE) || scene.type_of(id).patched.corpse_falls;
    let actor = &mut scene.actors[id];
    scene.tally.kills.got += u32::from(actor.is(Flags::COUNTS) && !actor.is(Flags::FRIEND));
    actor.body.flags = (actor.body.flags | Flags::CORPSE) - Flags::SHOOTABLE - Flags::CHARGING;
    // What leaves a corpse falls, and what burns up does so where it is.
    if leaves_corpse {
        actor.body.flags -= Flags::FLOATING;
    }
    if !actor.is(Flags::HANGING) {
        actor.body.height = actor.body.height >> 2;
    }
    (actor.owner, actor.rise, actor.ai.count) = (killer, Fixed::ZERO, 0);
    let (at, is_gibbed, is_player) =
        (actor.at, actor.health < -spawn_health, players.of(actor).is_some());
    let is_dying = is_gibbed && scene.start_sequence(id, labels::BURST)
        || scene.start_sequence(id, labels::DEATH);
    if !is_dying && !is_player {
        scene.remove(id);
    }
    if let Some(item) = drops.and_then(|kind| scene.spawn(kind, at, Angle::ZERO)) {
        scene.actors[item].body.flags |= Flags::DROPPED;
    }
}

/// Counts a kill or a frag, and tells everybody of a frag.
#[cold]
fn score_in_netgame(scene: &mut Scene, id: ActorId, killer: Option<PlayerId>) {
    let actor = &mut scene.actors[id];
    let Some(victim) = actor.player else {
        let counts = actor.is(Flags::COUNTS) && !actor.is(Flags::FRIEND);
        return killer
            .into_iter()
            .filter(|_| counts)
            .for_each(|it| scene.credit(it, |it| &mut it.kills));
    };
    actor.body.flags -= Flags::SOLID;
    let killer = killer.filter(|&it| it != victim);
    scene.netgame.iter_mut().for_each(|it| it.count_death(victim, killer));
    let plain = match killer {
        Some(killer) => format!("{} fragged {}.", killer.name(), victim.name()),
        None => format!("{} died.", victim.name()),
    };
    scene
        .events
        .emit(Audience::Everyone, Event::Say(Rc::new(Phrase { key: String::new(), plain })));
}
