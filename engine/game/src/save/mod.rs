//! Snapshots: all that play has changed in a world, as bytes. `docs/develop/save-formats.md` has the layout.
//!
//! ```text
//!   | version | the map's fingerprint | legend | past | core | records... | actors... |
//!                                                     '---- the state ----'
//! ```
//!
//! The state is also what time travel keeps of each moment, and what the checksum reads.
//!
//! The types here, and those within them, are the format. A variant may be added at the end of an
//! enum, but to add, remove or reorder a field is to make a new version. Tests load the released
//! saves, and fail if that is done by accident.

mod changes;
mod legend;
mod restore;
mod state;
mod version1;

use alloc::vec::Vec;

use sector0_memory::{CheckedReserve, in_full};

use crate::envelope::{self, Envelope, Sink, append};
use crate::think::Simulation;
pub(crate) use changes::{Baseline, fingerprint};
pub(crate) use legend::numbering;
use legend::{Key, Relabel, term};
pub use restore::Error;
pub(crate) use restore::{Past, check_recorded_player, read_snapshot, resume, upgrade_past_state};
pub(crate) use state::write_state;

/// What a saved game's file is wrapped in.
pub const ENVELOPE: Envelope = Envelope { noun: "saved game", mark: *b"S0SV", version: 2 };

/// What a snapshot starts with: its version, as a varint padded to two bytes. Version 1 starts
/// with its fingerprint, which is never padded.
const VERSION: [u8; 2] = [0x80 | ENVELOPE.version, 0];

/// `past` is time travel's part, which is not looked into.
pub(crate) fn write_snapshot(
    sim: &Simulation,
    baseline: &Baseline,
    past: &[u8],
) -> Result<Vec<u8>, envelope::Error> {
    let (mut body, mut keys) = (Vec::new(), Vec::new());
    let note: Relabel<'_> = &mut |key| {
        if let Err(place) = keys.binary_search(&key) {
            keys.checked_reserve(1).ok()?;
            keys.insert(place, key);
        }
        Some(key.id())
    };
    in_full(|| state::write_all(sim, baseline, &mut Sink::Bytes(&mut body), note))??;

    let mut bytes = Vec::new();
    append(&mut bytes, &(VERSION, baseline.fingerprint, keys.len() as u32))?;
    keys.iter().try_for_each(|&key| append(&mut bytes, &(key, term(&sim.scene, key))))?;
    append(&mut bytes, &(past.len() as u32))?;
    bytes.checked_reserve_exact(past.len() + body.len())?;
    bytes.extend_from_slice(past);
    bytes.extend_from_slice(&body);
    Ok(bytes)
}

/// Feeds a checksum all that a snapshot would hold of the present, so the two cannot part ways.
/// Ids go in by their names, and so a world keeps its checksum when a game's tables are reordered.
pub(crate) fn add_to_checksum(sim: &Simulation, baseline: &Baseline, sum: &mut Sink<'_>) {
    let by_name: Relabel<'_> = &mut |key| {
        Some(match key {
            // These are places in an inventory.
            Key::Weapon(id) | Key::Ammo(id) => id,
            _ => envelope::checksum(&mut |name| _ = name.append(&term(&sim.scene, key))),
        })
    };
    // A checksum takes no memory, so nothing can fail.
    _ = sum.append(&baseline.fingerprint);
    _ = state::write_all(sim, baseline, sum, by_name);
}
