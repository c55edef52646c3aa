//! The state of a world, apart from its actors, as a core and a list of records.

use alloc::{borrow::Cow, vec::Vec};

use sector0_math::Fixed;
use serde::{Deserialize, Serialize};

use super::changes::{Baseline, Change};
use super::legend::{Key, Relabel, relabel_actor, relabel_player};
use crate::actor::{ActorId, MAX_PLAYERS, PlayerId};
use crate::definitions::actions::is_generalised;
use crate::definitions::basics::{Exit, Skill};
use crate::definitions::things::TypeId;
use crate::envelope::{Error, Sink};
use crate::hearing::Hearing;
use crate::netgame::{Standing, TakenItem};
use crate::player::{Players, cheating::CheatFlags};
use crate::random::Random;
use crate::scene::Tally;
use crate::specials::{
    lights::LightThinker, movers::Mover, music::MusicChange, scrollers::SavedScroller,
    switches::PressedSwitch, tags::TagValue,
};
use crate::think::Simulation;

/// The numbers that a world has one of.
#[derive(Serialize, Deserialize)]
pub(super) struct Counters {
    pub tic: u32,
    pub random: Random,
    pub skill: Skill,
    pub tally: Tally,
    pub exit: Option<Exit>,
    pub max_radius: Fixed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Core<'a> {
    pub counters: Counters,
    pub specials_age: u32,
    pub players: Players,
    /// For each player that there is, in order, the type of the weapon whose states the psprites
    /// are in. Only a legend needs it.
    pub weapon_types: [Option<TypeId>; MAX_PLAYERS],
    pub hearing: Cow<'a, Hearing>,
}

impl Core<'_> {
    pub fn relabel(&mut self, relabel: Relabel<'_>) -> Option<()> {
        let mut slots = self.players.slots.iter_mut().flatten().zip(self.weapon_types);
        slots.try_for_each(|(slot, kind)| {
            relabel_player(&mut slot.player, kind.unwrap_or_default(), relabel)
        })
    }
}

/// Something that a world has any number of. New kinds join at the end.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Record {
    /// The last of the list.
    End,
    Level(Change),
    Mover(Mover),
    Light(LightThinker),
    Switch(PressedSwitch),
    Tag(TagValue),
    /// A voodoo doll, and whose it is.
    Doll(ActorId, PlayerId),
    /// Those that a live player has on, if there are any.
    Cheats(PlayerId, CheatFlags),
    Scroller(SavedScroller),
    /// See [`Actor::toggled_bits`](crate::Actor::toggled_bits).
    ToggledBits(ActorId, u32),
    Music(MusicChange),
    Standing(PlayerId, Standing),
    TakenItem(TakenItem),
}

impl Record {
    pub fn relabel(&mut self, relabel: Relabel<'_>) -> Option<()> {
        let (effect, material) = match self {
            Self::Level(change) => (None, change.material()),
            Self::Mover(Mover { effect, route, .. }) => {
                (Some(effect), route.becomes.as_mut().map(|it| &mut it.0))
            }
            Self::Light(light) => (Some(&mut light.effect), None),
            _ => (None, None),
        };
        if let Some(effect) = effect.filter(|it| !is_generalised(**it)) {
            effect.0 = relabel(Key::Effect(effect.0))?;
        }
        if let Some(material) = material {
            material.0 = relabel(Key::Material(material.0))?;
        }
        Some(())
    }
}

/// Appends the state with its ids as they are. It allocates only for the bytes.
pub(crate) fn write_state(
    sim: &Simulation,
    baseline: &Baseline,
    bytes: &mut Vec<u8>,
) -> Result<(), Error> {
    let out = &mut Sink::Bytes(bytes);
    out.append(&core_of(sim))?;
    write_records(sim, baseline, out, &mut |key| Some(key.id()))
}

/// Writes the state and then the actors, with each id as `relabel` gives it.
pub(super) fn write_all(
    sim: &Simulation,
    baseline: &Baseline,
    out: &mut Sink<'_>,
    relabel: Relabel<'_>,
) -> Result<(), Error> {
    let mut core = core_of(sim);
    for (slot, kind) in sim.players.slots.iter().flatten().zip(&mut core.weapon_types) {
        *kind = slot.player.inventory.weapon_type(&sim.scene.rules.types);
    }
    core.relabel(relabel).ok_or(Error::NoMemory)?;
    for kind in core.weapon_types.iter_mut().flatten() {
        kind.0 = relabel(Key::Type(kind.0)).ok_or(Error::NoMemory)?;
    }
    out.append(&core)?;
    write_records(sim, baseline, out, relabel)?;
    sim.scene.actors.table.iter().cloned().try_for_each(|mut actor| {
        relabel_actor(&mut actor, relabel).ok_or(Error::NoMemory)?;
        out.append(&actor)
    })
}

fn core_of(Simulation { scene, players, specials, hearing }: &Simulation) -> Core<'_> {
    let counters = Counters {
        tic: scene.tic,
        random: scene.random.clone(),
        skill: scene.skill,
        tally: scene.tally,
        exit: specials.exit,
        max_radius: scene.actors.max_radius,
    };
    let (players, hearing) = (players.clone(), Cow::Borrowed(hearing));
    Core { counters, specials_age: specials.age, players, weapon_types: [None; _], hearing }
}

fn write_records(
    sim: &Simulation,
    baseline: &Baseline,
    out: &mut Sink<'_>,
    relabel: Relabel<'_>,
) -> Result<(), Error> {
    let Simulation { scene, players, specials, .. } = sim;
    // A checksum is to tell apart two maps that start with different heights, too.
    let (even_unchanged, mut result) = (matches!(out, Sink::Checksum(_)), Ok(()));
    let write: &mut dyn FnMut(Record) = &mut |mut record| {
        let relabelled = record.relabel(relabel).ok_or(Error::NoMemory);
        result = result.and(relabelled).and_then(|()| out.append(&record));
    };
    specials.movers.0.iter().for_each(|&it| write(Record::Mover(it)));
    specials.lights.0.iter().for_each(|&it| write(Record::Light(it)));
    specials.switches.0.iter().for_each(|&it| write(Record::Switch(it)));
    specials.tags.0.iter().for_each(|&it| write(Record::Tag(it)));
    baseline.changes(&scene.level, even_unchanged, &mut |it| write(Record::Level(it)));
    if specials.music != MusicChange::default() {
        write(Record::Music(specials.music));
    }
    specials.scrollers.save(&scene.level.state, &mut |it| write(Record::Scroller(it)));
    for (id, actor) in scene.actors.table.entries() {
        if let Some(player) = actor.player.filter(|&it| players[it].body != id) {
            write(Record::Doll(id, player));
        }
        if actor.toggled_bits != 0 {
            write(Record::ToggledBits(id, actor.toggled_bits));
        }
    }
    for (id, player) in players.live().filter(|(_, it)| !it.inventory.cheats.is_empty()) {
        write(Record::Cheats(id, player.inventory.cheats));
    }
    if let Some(netgame) = &scene.netgame {
        Players::IDS
            .into_iter()
            .zip(netgame.standings)
            .for_each(|(id, it)| write(Record::Standing(id, it)));
        netgame.taken.iter().for_each(|&it| write(Record::TakenItem(it)));
    }
    write(Record::End);
    result
}
