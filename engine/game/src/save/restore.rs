//! Bringing a snapshot back, trusting none of it.
//!
//! An index that is out of range is refused. A size that is too great is cut down to what the rules
//! allow, since an honest save has one too when a later release makes a monster smaller. Nothing
//! that play can bring about is refused or changed: an actor may stand anywhere, as a map's thing may.

use alloc::{format, string::String, vec::Vec};

use sector0_level::Id;
use sector0_math::{Fixed, Point};
use sector0_memory::{CheckedReserve, NoMemory, push};

use super::changes::Baseline;
use super::legend::{
    Key, Relabel, Term, look_up, relabel_actor, relabel_player, since_version_1, table_sizes,
};
use super::state::{Core, Counters, Record};
use super::{VERSION, version1};
use crate::actor::{Actor, Actors, PlayerId};
use crate::definitions::things::{Flags, Types};
use crate::envelope::Error::Damaged;
use crate::envelope::{self, take};
use crate::player::{Player, Players};
use crate::scene::{Scene, Tally};
use crate::think::Simulation;

/// More than the types and states that a game can have in use at once.
const MAX_TERMS: u32 = 1 << 15;
/// No count or health comes near this, and from here none can overflow.
const MAX_COUNT: u32 = 1 << 30;
/// Faster than anything is thrown or blown across the map. A steep throw may rise at any speed.
const MAX_SPEED: Fixed = Fixed::int(4096);

/// Why a snapshot cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("the map has changed since it was saved")]
    OtherMap,
    #[error("it needs `{0}`, which this game does not have")]
    Unknown(String),
    #[error(transparent)]
    Unreadable(#[from] envelope::Error),
    #[error(transparent)]
    NoMemory(#[from] NoMemory),
}

/// Time travel's part of a snapshot.
pub(crate) struct Past<'a> {
    pub bytes: &'a [u8],
    /// If so, its states need [`upgrade_past_state`].
    pub is_version_1: bool,
}

/// After an error the simulation is only fit to be dropped, or given another snapshot.
#[cold]
pub(crate) fn read_snapshot<'a>(
    sim: &mut Simulation,
    baseline: &Baseline,
    snapshot: &'a [u8],
) -> Result<Past<'a>, Error> {
    let is_version_1 = !snapshot.starts_with(&VERSION);
    let bytes = &mut snapshot.strip_prefix(&VERSION).unwrap_or(snapshot);
    if take::<u32>(bytes)? != baseline.fingerprint {
        return Err(Error::OtherMap);
    }
    let legend = read_legend(&sim.scene, bytes)?;
    let relabel: Relabel<'_> = &mut |key| {
        legend.binary_search_by_key(&key, |&(key, _)| key).ok().map(|place| legend[place].1)
    };
    let past = Past { bytes: take(bytes)?, is_version_1 };

    // The state names actors, so it is read after them.
    let mut upgraded = Vec::new();
    let state = if is_version_1 {
        version1::upgrade_state(&sim.scene, bytes, relabel, &mut upgraded).ok_or(Damaged)?;
        &upgraded
    } else {
        let state = *bytes;
        take::<Core<'_>>(bytes)?;
        while !matches!(take(bytes)?, Record::End) {}
        state
    };
    let Scene { actors, level, .. } = &mut sim.scene;
    actors.table.clear();
    while !bytes.is_empty() {
        if actors.table.len() == Actors::limit(level) {
            return Err(Damaged.into());
        }
        actors.table.add(take(bytes)?);
    }
    read_state(sim, baseline, state, relabel).ok_or(Damaged)?;
    if is_version_1 {
        version1::upgrade_states(&mut sim.scene, &mut sim.players);
    }
    Ok(past)
}

/// Goes to a state from [`write_state`](super::write_state), whose actors are in the table
/// already. After a failure the simulation is only fit to be given another.
pub(crate) fn resume(sim: &mut Simulation, baseline: &Baseline, state: &[u8]) -> Option<()> {
    let sizes = table_sizes(&sim.scene);
    read_state(sim, baseline, state, &mut |key| sizes.existing(key))
}

/// Appends what [`write_state`](super::write_state) would give for a state that version 1 wrote.
pub(crate) fn upgrade_past_state(scene: &Scene, mut state: &[u8], out: &mut Vec<u8>) -> Option<()> {
    version1::upgrade_state(scene, &mut state, &mut |key| Some(since_version_1(scene, key)), out)
}

/// Checks the player and the body with which an echo's recording starts. They have no legend.
pub(crate) fn check_recorded_player(
    scene: &Scene,
    player: &mut Player,
    body: &mut Actor,
) -> Option<()> {
    let sizes = table_sizes(scene);
    relabel_player(player, body.kind, &mut |key| sizes.existing(key))?;
    relabel_actor(body, &mut |key| sizes.existing(key))?;
    clamp_actor(body, &scene.rules.types);
    is_actor_valid(scene, body).then_some(())
}

/// Each of the snapshot's ids with the one that it has now, sorted.
#[cold]
fn read_legend(scene: &Scene, bytes: &mut &[u8]) -> Result<Vec<(Key, u32)>, Error> {
    let count = Some(take(bytes)?).filter(|&count| count <= MAX_TERMS).ok_or(Damaged)?;
    let mut legend = Vec::new();
    legend.checked_reserve_exact(count as usize)?;
    for _ in 0..count {
        let (key, term): (Key, Term<'_>) = take(bytes)?;
        let spelled = || format!("{:.32} {}", term.name, term.label).trim_ascii_end().into();
        legend.push((key, look_up(scene, key, term).ok_or_else(|| Error::Unknown(spelled()))?));
    }
    Ok(legend)
}

/// Takes on a state, and renumbers, checks and links the actors that go with it.
fn read_state(
    sim: &mut Simulation,
    baseline: &Baseline,
    mut bytes: &[u8],
    relabel: Relabel<'_>,
) -> Option<()> {
    let Simulation { scene, players, specials, hearing } = sim;
    let mut core: Core<'_> = take(&mut bytes).ok()?;
    core.relabel(relabel)?;
    let Counters { tic, random, skill, tally, exit, max_radius } = core.counters;
    (scene.tic, scene.random, scene.skill, scene.tally) = (tic, random, skill, tally);
    (specials.age, specials.exit) = (core.specials_age, exit);
    (*players, *hearing) = (core.players, core.hearing.into_owned());
    scene.events.clear();

    let widest_type = scene.rules.types.types.iter().map(|kind| kind.body.radius).max();
    let mut max_radius = max_radius.min(widest_type.unwrap_or_default());
    for actor in scene.actors.table.iter_mut() {
        relabel_actor(actor, relabel)?;
        clamp_actor(actor, &scene.rules.types);
        (actor.player, actor.toggled_bits) = (None, 0);
        max_radius = max_radius.max(actor.body.radius);
        scene.has_friends |= actor.is(Flags::FRIEND);
    }
    scene.actors.max_radius = max_radius;
    claim_bodies(scene, players)?;

    baseline.reset(&mut scene.level);
    specials.clear();
    scene.netgame.iter_mut().for_each(|it| it.taken.clear());
    loop {
        let mut record: Record = take(&mut bytes).ok()?;
        record.relabel(relabel)?;
        match record {
            Record::End => break,
            Record::Level(change) => baseline.apply(&mut scene.level, change)?,
            Record::Mover(it) => push(&mut specials.movers.0, it).ok()?,
            Record::Light(it) => push(&mut specials.lights.0, it).ok()?,
            Record::Switch(it) => push(&mut specials.switches.0, it).ok()?,
            Record::Tag(it) => push(&mut specials.tags.0, it).ok()?,
            Record::Scroller(it) => specials.scrollers.restore(&mut scene.level.state, it)?,
            Record::ToggledBits(id, bits) => {
                scene.actors.table.get_mut(id.index())?.toggled_bits = bits
            }
            Record::Music(it) => specials.music = it,
            Record::Standing(id, it) => {
                *scene.netgame.as_mut()?.standings.get_mut(usize::from(id.0))? = it
            }
            Record::TakenItem(it) => push(&mut scene.netgame.as_mut()?.taken, it).ok()?,
            Record::Doll(id, player) => {
                let doll =
                    scene.actors.table.get_mut(id.index()).filter(|_| players.is_live(player))?;
                claim(doll, player, &scene.rules.types)?;
            }
            Record::Cheats(id, cheats) => {
                players.is_live(id).then(|| players[id].inventory.cheats = cheats)?;
            }
        }
    }

    let (sectors, Tally { kills, items, secrets, .. }) = (scene.level.state.sectors.len(), tally);
    let fits = hearing.heard.len() == sectors
        && [kills, items, secrets].iter().all(|count| count.got.max(count.of) < MAX_COUNT)
        && scene.actors.table.iter().all(|actor| is_actor_valid(scene, actor))
        && specials.resume(scene);
    fits.then(|| scene.actors.relink_all(&scene.level))
}

/// Marks each player's body as that player's.
fn claim_bodies(scene: &mut Scene, players: &mut Players) -> Option<()> {
    players.is_live(PlayerId::FIRST).then_some(())?;
    for (id, slot) in Players::IDS.into_iter().zip(&mut players.slots) {
        let Some(slot) = slot else { continue };
        let inventory = &mut slot.player.inventory;
        inventory.armour_percent = inventory.armour_percent.min(100);
        let body = scene.actors.table.get_mut(slot.player.body.index())?;
        if slot.echo.is_none() {
            claim(body, id, &scene.rules.types)?;
        } else if body.is(Flags::ECHO) {
            // Otherwise it was killed in the last tic, and has left no body.
            body.player.get_or_insert(id);
        }
    }
    Some(())
}

/// Gives an actor to a live player, if it can be one's body.
fn claim(actor: &mut Actor, player: PlayerId, types: &Types) -> Option<()> {
    let fits = actor.kind == types.player && !actor.is(Flags::GONE | Flags::ECHO);
    (fits && actor.player.replace(player).is_none()).then_some(())
}

/// Whether all that an actor refers to exists.
fn is_actor_valid(scene: &Scene, actor: &Actor) -> bool {
    actor.sector.index() < scene.level.state.sectors.len()
        && [actor.target, actor.owner]
            .iter()
            .flatten()
            .all(|id| id.index() < scene.actors.table.len())
        && actor.health.unsigned_abs() < MAX_COUNT
}

fn clamp_actor(actor: &mut Actor, types: &Types) {
    let full = types.body(if actor.is(Flags::ECHO) { types.player } else { actor.kind });
    let body = &mut actor.body;
    body.radius = body.radius.min(full.radius).max(Fixed::ZERO);
    body.height = body.height.min(full.height).max(Fixed::ZERO);
    let Point { x, y } = &mut actor.velocity;
    for speed in [x, y] {
        *speed = (*speed).clamp(-MAX_SPEED, MAX_SPEED);
    }
}
