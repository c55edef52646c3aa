//! The timeline's part of a snapshot.
//!
//! ```text
//!   | the numbering's digest | newest keyframe | undos | trail | each track, with its steps |
//! ```
//!
//! Ids within patches cannot be renumbered by a legend. So if the game's tables have changed since
//! the save, the world loads and its past is let go.

use alloc::vec::Vec;
use core::mem::swap;

use sector0_memory::CheckedReserve;

use super::echo::{Step, Track};
use super::history::{History, MAX_UNDOS, UNDO_BYTES};
use super::patch::{self, put, put_number, take_number};
use super::{MAX_ECHOES, MAX_STEPS, STEPS_PER_KEYFRAME, Timeline};
use crate::actor::Actors;
use crate::envelope::{self, Sink, append, take};
use crate::save::{Baseline, Past, check_recorded_player, numbering, upgrade_past_state};
use crate::scene::Scene;
use crate::think::Simulation;

/// A full history of version 1 may grow a little as it is upgraded. It is kept whole, and the next
/// keyframe brings it back within [`UNDO_BYTES`].
const MAX_SAVED_UNDO_BYTES: usize = UNDO_BYTES + UNDO_BYTES / 8;

/// A count from a file, if it is within its limit.
fn take_count(bytes: &mut &[u8], most: usize) -> Option<usize> {
    take_number(bytes).filter(|&count| count <= most)
}

/// Each is written as a patch to the one before.
fn write_steps(steps: &mut dyn ExactSizeIterator<Item = &Step>, out: &mut Vec<u8>) -> Option<()> {
    let (mut before, mut now) = (Vec::new(), Vec::new());
    put_number(out, steps.len())?;
    for step in steps {
        now.clear();
        append(&mut now, step).ok()?;
        patch::make(&before, &now, out)?;
        swap(&mut before, &mut now);
    }
    Some(())
}

fn read_steps(bytes: &mut &[u8]) -> Option<Vec<Step>> {
    let (mut steps, mut before, mut now) = (Vec::new(), Vec::new(), Vec::new());
    let count = take_count(bytes, MAX_STEPS)?;
    steps.checked_reserve_exact(count).ok()?;
    for _ in 0..count {
        now.clear();
        patch::apply(&before, bytes, &mut now)?;
        steps.push(take(&mut &now[..]).ok()?);
        swap(&mut before, &mut now);
    }
    Some(steps)
}

impl Timeline {
    /// Empty if there is no past.
    pub fn to_bytes(&self, scene: &Scene) -> Result<Vec<u8>, envelope::Error> {
        let mut bytes = Vec::new();
        if self.history.has_begun() {
            put_number(&mut bytes, numbering(scene, false) as usize)
                .and_then(|()| self.write(&mut bytes))
                .ok_or(envelope::Error::NoMemory)?;
        }
        Ok(bytes)
    }

    /// Whether a snapshot has a past, whose ids mean what they do in this game.
    pub fn can_read(past: &Past<'_>, scene: &Scene) -> bool {
        take_number(&mut { past.bytes })
            .is_some_and(|saved| saved == numbering(scene, past.is_version_1) as usize)
    }

    /// Feeds a checksum the recordings, and how far back the world can go. Each keyframe was once
    /// the present, and was covered then.
    pub fn add_to_checksum(&self, sum: &mut Sink<'_>) {
        if self.history.has_begun() {
            let counts = [self.tracks_made, self.history.depth() as u32, self.trail.len() as u32];
            // A checksum takes no memory, so nothing can fail.
            _ = sum.append(&(self.is_rewinding, counts));
            self.tracks.iter().for_each(|track| _ = sum.append(&(track, track.steps.len() as u32)));
            let steps = self.trail.iter().chain(self.tracks.iter().flat_map(|track| &track.steps));
            steps.for_each(|step| _ = sum.append(step));
        }
    }

    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let history = &self.history;
        put_number(out, self.is_rewinding.into())?;
        put_number(out, self.tracks_made as usize)?;
        put_number(out, history.state.len())?;
        put(out, &history.state)?;
        put_number(out, history.actors.len())?;
        history.actors.iter().try_for_each(|actor| append(out, actor)).ok()?;
        put_number(out, history.depth())?;
        history.undo_sizes.iter().try_for_each(|&size| put_number(out, size))?;
        let (older, newer) = history.undos.as_slices();
        put(out, older).and(put(out, newer))?;
        write_steps(&mut self.trail.iter(), out)?;
        put_number(out, self.tracks.len())?;
        for track in &self.tracks {
            append(out, track).ok()?;
            write_steps(&mut track.steps.iter(), out)?;
        }
        Some(())
    }

    /// Fills an empty timeline, for a world that has just been restored. The keyframes are checked
    /// later, as each is returned to.
    pub fn read(&mut self, past: &Past<'_>, sim: &Simulation, baseline: &Baseline) -> Option<()> {
        let (bytes, history, scene) = (&mut { past.bytes }, &mut self.history, &sim.scene);
        take_number(bytes)?;
        self.is_rewinding = take_count(bytes, 1)? == 1;
        self.tracks_made = take_number(bytes)? as u32;
        let state: &[u8] = take(bytes).ok()?;
        match past.is_version_1 {
            true => upgrade_past_state(scene, state, &mut history.state)?,
            false => put(&mut history.state, state)?,
        }
        for _ in 0..take_count(bytes, Actors::limit(&scene.level))? {
            history.actors.push(take(bytes).ok()?);
        }
        if self.is_rewinding && history.has_begun() {
            // The world is at this keyframe, and is known to be sound.
            history.forget();
            history.add_keyframe(sim, baseline)?;
        }
        let mut room = MAX_SAVED_UNDO_BYTES;
        for _ in 0..take_count(bytes, if history.has_begun() { MAX_UNDOS } else { 0 })? {
            let size = take_count(bytes, room)?;
            history.undo_sizes.push_back(size);
            room -= size;
        }
        let (undos, depth) = (bytes.split_off(..MAX_SAVED_UNDO_BYTES - room)?, history.depth());
        match past.is_version_1 {
            true => upgrade_undos(history, scene, state, undos)?,
            false => make_room(history, undos.len()).map(|()| history.undos.extend(undos))?,
        }
        let dropped = (depth - history.depth()) * STEPS_PER_KEYFRAME;
        self.trail.extend(read_steps(bytes)?.get(dropped..)?);
        for _ in 0..take_count(bytes, MAX_ECHOES)? {
            let mut track: Track = take(bytes).ok()?;
            check_recorded_player(scene, &mut track.player, &mut track.body)?;
            track.steps = read_steps(bytes)?;
            self.tracks.push(track);
        }
        let since_newest = self.trail.len().checked_sub(self.steps_to_newest())?;
        (self.is_rewinding || since_newest <= STEPS_PER_KEYFRAME).then_some(())
    }
}

/// For so many more bytes of undos from a file.
fn make_room(history: &mut History, more: usize) -> Option<()> {
    let (undos, total) = (history.undos.len(), history.undos.len() + more);
    let most = if total <= UNDO_BYTES { UNDO_BYTES } else { MAX_SAVED_UNDO_BYTES };
    (total <= most).then(|| history.undos.checked_reserve_exact(most - undos).ok())?
}

/// Fills a history with version 1's undos, whose sizes it has. Each begins with a patch to the
/// state, so they are followed from the newest state back, and patched afresh between the upgraded
/// states. What they say of the actors stays as it is.
#[cold]
fn upgrade_undos(
    history: &mut History,
    scene: &Scene,
    newest: &[u8],
    mut undos: &[u8],
) -> Option<()> {
    let [mut old, mut old_earlier, mut new, mut new_earlier, mut undo] = [const { Vec::new() }; 5];
    put(&mut old, newest).and(put(&mut new, &history.state))?;
    for place in (0..history.depth()).rev() {
        let mut old_undo = undos.split_off(undos.len() - history.undo_sizes[place]..)?;
        [&mut old_earlier, &mut new_earlier, &mut undo].into_iter().for_each(Vec::clear);
        patch::apply(&old, &mut old_undo, &mut old_earlier)?;
        upgrade_past_state(scene, &old_earlier, &mut new_earlier)?;
        patch::make(&new, &new_earlier, &mut undo).and(put(&mut undo, old_undo))?;
        if make_room(history, undo.len()).is_none() {
            history.undo_sizes.drain(..=place);
            break;
        }
        undo.iter().rev().for_each(|&byte| history.undos.push_front(byte));
        history.undo_sizes[place] = undo.len();
        swap(&mut old, &mut old_earlier);
        swap(&mut new, &mut new_earlier);
    }
    Some(())
}
