//! Time travel: running the world backwards, and the earlier selves that this leaves behind.
//! `docs/play/game.md` has the rules. It is for a world with one live player.
//!
//! ```text
//!   the history   o--o--o--o--o--o--o-    a keyframe every third tic; a rewind visits one each tic
//!   the trail     ||||||||||||||||||||    what the player did in each tic
//!                          ^ let go here
//!   a track                |||||||||||    the trail that was undone, for an echo to repeat
//! ```
//!
//! The echoes are players in the world, and are rewound with it. The [`Timeline`] stands outside,
//! so a track outlasts later rewinds: its echo sets out whenever the world comes to its first tic.

mod echo;
mod history;
mod patch;
mod saving;

use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::mem::{replace, take};

use sector0_memory::{CheckedReserve, NoMemory};

use crate::actor::{MAX_PLAYERS, PlayerId};
use crate::command::{Buttons, Command};
use crate::definitions::basics::{Power, TICS_PER_SECOND};
use crate::definitions::{sounds, things::PickupEffect};
use crate::save::Baseline;
use crate::scene::Scene;
use crate::think::Simulation;
use echo::{Step, Track, play_echoes};
use history::History;

/// The furthest that the world goes back.
pub const MAX_REWIND_TICS: u32 = 30 * TICS_PER_SECOND;
/// The tics that one tic of rewinding undoes, and so the tics from one keyframe to the next.
pub const REWIND_SPEED: u32 = 3;
/// The most earlier selves.
pub const MAX_ECHOES: usize = MAX_PLAYERS - 1;

const MAX_STEPS: usize = MAX_REWIND_TICS as usize;
const STEPS_PER_KEYFRAME: usize = REWIND_SPEED as usize;
/// The sound of rewinding starts again after so many keyframes.
const KEYFRAMES_PER_SOUND: usize = 8;

/// Whether there is one live player, who has the power to rewind.
#[inline]
pub(crate) fn can_rewind(sim: &Simulation) -> bool {
    sim.players[PlayerId::FIRST].inventory.has(Power::Rewind) && sim.players.is_solo()
}

/// Whether that is so, or an item in the level could make it so.
pub(crate) fn may_come_to_rewind(sim: &Simulation) -> bool {
    let Scene { actors, rules, .. } = &sim.scene;
    let mut effects = actors.table.iter().flat_map(|actor| rules.types.pickup_effects(actor.kind));
    can_rewind(sim)
        || sim.players.is_solo()
            && effects.any(|it| matches!(it, PickupEffect::Power(Power::Rewind, _)))
}

fn is_alive(sim: &Simulation) -> bool {
    sim.scene.actors[sim.players[PlayerId::FIRST].body].health > 0
}

/// What is remembered of a world's past.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    history: History,
    /// From the oldest keyframe on. A rewind leaves it whole until the button is let go.
    trail: VecDeque<Step>,
    /// The oldest first.
    tracks: Vec<Track>,
    /// How many tracks there have been, which numbers them.
    tracks_made: u32,
    is_rewinding: bool,
}

impl Timeline {
    /// Sets aside all the memory that it will need.
    pub fn new(scene: &Scene) -> Result<Box<Self>, NoMemory> {
        let (mut trail, mut tracks) = (VecDeque::new(), Vec::new());
        trail.checked_reserve_exact(MAX_STEPS)?;
        tracks.checked_reserve_exact(MAX_ECHOES)?;
        let history = History::new(&scene.level)?;
        Ok(Box::new(Self { history, trail, tracks, tracks_made: 0, is_rewinding: false }))
    }

    pub fn forget(&mut self) {
        self.history.forget();
        self.trail.clear();
        self.tracks.clear();
        (self.tracks_made, self.is_rewinding) = (0, false);
    }

    pub fn is_rewinding(&self) -> bool {
        self.is_rewinding
    }

    pub fn rewindable_tics(&self) -> u32 {
        (if self.is_rewinding { self.steps_to_newest() } else { self.trail.len() }) as u32
    }

    /// For each echo that is about, the tics that it has left and the tics that it began with.
    pub fn echo_tics(&self, sim: &Simulation) -> impl Iterator<Item = (u32, u32)> {
        self.tracks
            .iter()
            .filter(|it| it.is_followed(&sim.players))
            .map(|it| it.tics(sim.scene.tic))
    }

    /// A tic, forwards or backwards, for a player who has the power.
    #[inline(never)]
    pub fn tick(&mut self, sim: &mut Simulation, baseline: &Baseline, command: Command) {
        let rewinds = command.buttons.contains(Buttons::REWIND);
        let (sets_out, depth) = (!self.is_rewinding, self.history.depth());
        let done =
            if rewinds { self.go_back(sim, baseline) } else { self.go_on(sim, baseline, command) };
        if rewinds && depth > 0 && (sets_out || depth.is_multiple_of(KEYFRAMES_PER_SOUND)) {
            sim.scene.events.sound(Some(sounds::REWIND), None);
        }
        if done.is_none() || !can_rewind(sim) {
            self.forget();
            play_echoes(sim, &[], None);
        }
    }

    /// How many of the trail's steps lead up to the newest keyframe.
    fn steps_to_newest(&self) -> usize {
        self.history.depth() * STEPS_PER_KEYFRAME
    }

    /// One tic of rewinding. At the oldest keyframe the world stands still.
    fn go_back(&mut self, sim: &mut Simulation, baseline: &Baseline) -> Option<()> {
        let is_at_keyframe = replace(&mut self.is_rewinding, true);
        match is_at_keyframe || self.trail.len() == self.steps_to_newest() {
            true if self.history.depth() == 0 => Some(()),
            true => self.history.return_to_earlier(sim, baseline, is_at_keyframe),
            false => self.history.return_to_newest(sim, baseline),
        }
    }

    /// Ends any rewind, and makes a track of what it undid. Gives that track's number.
    fn end_rewind(&mut self, sim: &Simulation) -> Option<u32> {
        let kept = self.steps_to_newest();
        if !take(&mut self.is_rewinding) || self.trail.len() == kept {
            return None;
        }
        let (undone, mut steps) = (self.trail.drain(kept..), Vec::new());
        steps.checked_reserve_exact(undone.len()).ok()?;
        steps.extend(undone);
        if self.tracks.len() == MAX_ECHOES {
            let finished = self.tracks.iter().position(|track| track.has_ended(sim.scene.tic));
            self.tracks.remove(finished.unwrap_or(0));
        }
        self.tracks_made = self.tracks_made.wrapping_add(1);
        self.tracks.push(Track::new(
            self.tracks_made,
            &sim.scene,
            &sim.players[PlayerId::FIRST],
            steps,
        ));
        Some(self.tracks_made)
    }

    /// One tic of play. The dead record nothing, so that they can go back however long they lie.
    fn go_on(&mut self, sim: &mut Simulation, baseline: &Baseline, command: Command) -> Option<()> {
        let (newest, was_alive) = (self.end_rewind(sim), is_alive(sim));
        let began = if self.history.has_begun() {
            Some(())
        } else {
            self.history.add_keyframe(sim, baseline)
        };
        let ammo = sim.players[PlayerId::FIRST].inventory.ammo_in_hand(&sim.scene.rules.types);
        play_echoes(sim, &self.tracks, newest);
        sim.tick(&[command]);
        let step = Step::new(command, ammo, &sim.players[PlayerId::FIRST], &sim.scene.actors);
        began.filter(|()| !was_alive || self.record(step, sim, baseline).is_some())
    }

    fn record(&mut self, step: Step, sim: &Simulation, baseline: &Baseline) -> Option<()> {
        if self.trail.len() == MAX_STEPS {
            self.history.drop_oldest();
            self.trail.drain(..STEPS_PER_KEYFRAME);
        }
        self.trail.checked_reserve(1).ok()?;
        self.trail.push_back(step);
        let due = self.steps_to_newest() + STEPS_PER_KEYFRAME;
        if self.trail.len() >= due && is_alive(sim) {
            self.history.add_keyframe(sim, baseline)?;
            // The new keyframe may have pushed old ones out.
            self.trail.drain(..due - self.steps_to_newest());
        }
        let oldest_tic = sim.scene.tic.wrapping_sub(self.trail.len() as u32);
        self.tracks.retain(|track| !track.has_ended(oldest_tic));
        Some(())
    }
}
