//! Saved games, in numbered slots on the boot disk. `docs/play/saves.md` is their manual.
//!
//! Whether a save fits its map shows only once that map is loaded, and two may not fit in memory.
//! So the game in progress is first saved to memory, and comes back from there if the load fails.
//! So do its files, if the save needed others.

mod file;
mod needed_files;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_game::save::ENVELOPE;
use sector0_game::{MAX_PLAYERS, PlayerId, Setup, World, envelope};
use sector0_memory::NoMemory;
use sector0_platform::{DiskError, Files};

use crate::console::number;
use crate::game::{Game, LoadError, MARGIN_BYTES};
use crate::services::Services;
use file::Save;
pub(crate) use file::{NAME_LETTERS, name_in_title};
use needed_files::{NeededFiles, OpenFiles};

type Snapshot = fn(&World) -> Result<Vec<u8>, envelope::Error>;

/// What the machines that resume a co-op game have to agree on.
pub(crate) struct CoopGame {
    pub map: String,
    /// The one who was at this machine.
    pub player: PlayerId,
    pub seats: u8,
    /// The CRC-32 of its world.
    pub sum: u32,
}

/// One of the numbered files. Co-op games have a set of their own, since another player writes those.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SaveSlot(pub u8);

impl SaveSlot {
    pub const QUICK: Self = Self(0);
    pub const LAST: Self = Self(8);

    const COOP: u8 = 1 << 7;

    pub fn coop(number: u8) -> Self {
        Self(number | Self::COOP)
    }

    /// The slot of a command's word.
    pub fn named(word: &str) -> Result<Self, String> {
        Ok(Self(number(word, 0, Self::LAST.0.into())? as u8))
    }

    /// Its place in its set.
    pub fn number(self) -> u8 {
        self.0 & !Self::COOP
    }

    pub fn file_name(self) -> String {
        format!("{}{}.SAV", if self.0 < Self::COOP { "SAVE" } else { "COOP" }, self.number())
    }

    /// An error names the file.
    pub fn coop_game(self, services: &mut Services) -> Result<CoopGame, String> {
        let name = self.file_name();
        let game = services.read_file(&name).and_then(|bytes| {
            let save = decode(&bytes)?;
            let netgame = save.setup().netgame.ok_or("it is a game for one")?;
            let (player, seats) =
                (netgame.console_player, 1 + netgame.others.len().min(MAX_PLAYERS - 1) as u8);
            let map = services.content()?.require(&save.files, save.map)?;
            Ok(CoopGame { map, player, seats, sum: envelope::CRC_32.checksum(save.snapshot) })
        });
        game.map_err(|cause| format!("{name}: {cause}"))
    }

    /// Whether the disk can be read, and has no such save.
    pub fn is_empty(self, files: &mut dyn Files) -> bool {
        matches!(files.open(&self.file_name()), Err(DiskError::NotFound))
    }

    /// What the menu calls its game. None if it is empty.
    pub fn title(self, files: &mut dyn Files) -> Option<String> {
        let file = files.open(&self.file_name()).ok()?;
        let start = &mut [0; file::TITLE_BYTES][..file::TITLE_BYTES.min(file.size() as usize)];
        let title = file.read_at(0, start).ok().and_then(|()| file::peek_title(start));
        Some(title.unwrap_or_else(|| "(unreadable)".into()))
    }

    /// An empty `label` stands for the map's title. Gives a warning if the past had to be left out.
    pub fn save(
        self,
        label: &str,
        game: &Game,
        services: &mut Services,
    ) -> Result<Option<String>, String> {
        let name = self.file_name();
        if let Some(reason) = reason_not_to_save(game) {
            return Err(format!("{name} was not saved: {reason}"));
        }
        let mut write = |snapshot: Snapshot| {
            let bytes = encode(label, game, snapshot, services)?;
            services.files.write(&name, &bytes).map_err(|cause| cause.to_string())
        };
        let Err(cause) = write(World::snapshot) else { return Ok(None) };
        let has_past = game.world().is_some_and(|world| world.rewindable_tics() > 0);
        if !has_past || write(World::snapshot_of_present).is_err() {
            return Err(format!("{name} was not saved: {cause}"));
        }
        Ok(Some(format!("{name} was saved without its past and echoes: {cause}")))
    }

    pub fn load(
        self,
        game: &mut Game,
        services: &mut Services,
        open: OpenFiles<'_>,
    ) -> Result<(), LoadError> {
        let name = self.file_name();
        let bytes = services.read_file(&name).map_err(LoadError::from);
        bytes.and_then(|bytes| load_or_roll_back(bytes, game, services, open)).map_err(|error| {
            LoadError { message: format!("{name} was not loaded: {}", error.message), ..error }
        })
    }
}

/// Such a game would only take the place of a good one.
pub(crate) fn reason_not_to_save(game: &Game) -> Option<&'static str> {
    if game.replay.is_for_title() {
        return Some("this is the title's replay");
    }
    (game.world()?.player().health <= 0 && !game.is_shared).then_some("you are dead")
}

fn encode(
    label: &str,
    game: &Game,
    snapshot: Snapshot,
    services: &Services,
) -> Result<Vec<u8>, String> {
    let (session, content) =
        game.session.as_ref().zip(services.content.as_ref()).ok_or("no map is loaded")?;
    if session.is_trial {
        return Err("this is a trial of the editor's level".into());
    }
    let (world, map) = (&session.world, session.map());
    let files = content.files_behind(map);
    let snapshot = snapshot(world).map_err(|cause| cause.to_string())?;
    let Setup { compatibility, netgame, .. } = world.setup_for_snapshots();
    let save = Save {
        title: &file::title(if label.is_empty() { &session.title } else { label }, world),
        files: files.iter().map(String::as_str).collect(),
        map,
        skill: world.skill(),
        seen: &file::pack(&session.seen).map_err(|cause| cause.to_string())?,
        snapshot: &snapshot,
        extras: Some((compatibility, netgame)).filter(|it| *it != (None, None)),
    };
    ENVELOPE.seal(&save).map_err(|cause| cause.to_string())
}

fn decode(bytes: &[u8]) -> Result<Save<'_>, String> {
    ENVELOPE.open(bytes).map_err(|cause| cause.to_string())
}

/// The files in use stay, with any that were added since, if the save loads with them.
fn load_or_roll_back(
    bytes: Vec<u8>,
    game: &mut Game,
    services: &mut Services,
    open: OpenFiles<'_>,
) -> Result<(), LoadError> {
    let save = decode(&bytes)?;
    let needed = NeededFiles::find(&save.files, save.map, services)?;
    if needed.are_open_alone {
        services.content()?.require(&save.files, save.map)?;
    }
    let (backup, can_come_back) = back_up(game, services)?;
    let keeps_map = needed.are_open && is_in_play(&save, save.map, game);
    if !can_come_back && !keeps_map {
        return Err(format!("{NoMemory} to keep the game in progress meanwhile").into());
    }
    let too_late = |message| LoadError { message, has_unloaded: true };
    game.end_replay(services);
    let (intermission, mut old_files) = (game.intermission.take(), None);
    let outcome = match needed.are_open.then(|| restore(&save, game, services)) {
        Some(outcome) if outcome.is_ok() || needed.are_open_alone || !can_come_back => outcome,
        _ => {
            old_files = Some(services.content().map_or(Vec::new(), |it| it.file_names()));
            open(needed.paths, game, services).and_then(|()| restore(&save, game, services))
        }
    };
    drop(bytes);
    if outcome.is_err() {
        let reopened = old_files.map_or(Ok(()), |files| open(files, game, services));
        match backup {
            Some(bytes) => {
                reopened.and_then(|()| roll_back(&bytes, game, services)).map_err(too_late)?;
            }
            None => game.session = None,
        }
        game.intermission = intermission;
    }
    outcome.map_err(too_late)
}

/// A save of the game in progress, if there is one, and whether its map is sure to load again
/// beside these bytes.
fn back_up(game: &Game, services: &Services) -> Result<(Option<Vec<u8>>, bool), String> {
    let Some(session) = game.session.as_ref().filter(|it| !it.is_trial) else {
        return Ok((None, true));
    };
    let mut bytes = encode("", game, World::snapshot, services)?;
    bytes.shrink_to_fit();
    let fits = bytes.len() <= session.spare_bytes.saturating_sub(MARGIN_BYTES / 2);
    Ok((Some(bytes), fits))
}

/// A world that a failed restore has left in pieces may hold too much for another.
fn roll_back(backup: &[u8], game: &mut Game, services: &mut Services) -> Result<(), String> {
    let save = decode(backup)?;
    // Files that have been opened afresh do not know that the map has fitted before.
    if let Some(content) = &mut services.content
        && content.select(save.map).is_some()
    {
        content.note_loaded();
    }
    let restored = restore(&save, game, services).or_else(|_| {
        game.session = None;
        restore(&save, game, services)
    });
    restored.inspect_err(|_| game.session = None)
}

/// Whether the game is in that map, under the save's rules.
fn is_in_play(save: &Save<'_>, map: &str, game: &Game) -> bool {
    let session = game.session.as_ref();
    session.is_some_and(|it| it.map() == map && it.world.has_rules_of_save(&save.setup()))
}

/// The map is not read again if it is the one in play, which makes a quick-load quick.
fn restore(save: &Save<'_>, game: &mut Game, services: &mut Services) -> Result<(), String> {
    let map = services.content()?.require(&save.files, save.map)?;
    if !is_in_play(save, &map, game) {
        game.start_map(&map, save.setup(), services).map_err(|error| error.message)?;
    }
    if let (Some(session), Some(content)) = (&mut game.session, &mut services.content) {
        session.world.restore(save.snapshot).map_err(|cause| cause.to_string())?;
        session.reset_hud(&mut content.art);
        file::unpack(save.seen, &session.seen);
    }
    services.sound.cut_world();

    services.display.forget_backdrop();
    Ok(())
}
