//! Starting, running and ending the game's recording or replay.

use alloc::{format, string::String, vec::Vec};
use core::mem::take;

use sector0_game::{Setup, replay::Replay};

use super::{Game, LoadError};
use crate::replays::{Recording, ReplayOrigin, ReplayPlayer, ReplayState};
use crate::services::Services;

/// What one step of a replay did.
pub(crate) enum ReplayStep {
    Tic,
    NextMap,
    End {
        checksum: u32,
    },
    /// The engine's replay for the title was made for another edition of the game, and has stopped.
    Abandoned,
}

impl Game {
    /// Starts the map again, and records from there on.
    pub fn start_recording(
        &mut self,
        recording: Recording,
        services: &mut Services,
    ) -> Result<(), LoadError> {
        let map = String::from(self.session.as_ref().ok_or("no map is loaded")?.map());
        self.replay = ReplayState::Recording(recording);
        self.enter_map(&map, None, services).inspect_err(|_| self.replay = ReplayState::Idle)
    }

    /// Records a netgame from this moment on.
    pub fn record_netgame(
        &mut self,
        mut recording: Recording,
        services: &mut Services,
    ) -> Result<(), String> {
        self.end_replay(services);
        if let Some(world) = self.world() {
            recording.begin_now(world, services.content()?.files_behind(&world.level().name))?;
        }
        self.replay = ReplayState::Recording(recording);
        Ok(())
    }

    /// Writes the recording to its file, and gives its length in tics. If the disk refuses, what
    /// has been recorded is kept for another try.
    pub fn write_recording(&mut self, services: &mut Services) -> Result<u32, String> {
        self.replay.leave_map(self.session.as_ref().map(|session| &session.world));
        let ReplayState::Recording(recording) = &self.replay else {
            return Err("nothing is being recorded or replayed".into());
        };
        recording.write(&mut *services.files).inspect(|_| self.replay = ReplayState::Idle)
    }

    /// Ends any recording or replay, as must be done before the world changes other than by a
    /// command. True if a replay was playing. The title's takes its world with it.
    pub fn end_replay(&mut self, services: &mut Services) -> bool {
        if let ReplayState::Recording(_) = self.replay
            && let Err(problem) = self.write_recording(services)
        {
            services.console.warn(&problem);
        }
        let was_playing = self.replay.is_playing();
        if take(&mut self.replay).is_for_title() {
            self.session = None;
            services.display.forget_backdrop();
        }
        was_playing
    }

    /// Loads the first map of a replay.
    pub fn start_replay(
        &mut self,
        mut replay: Replay,
        origin: ReplayOrigin,
        services: &mut Services,
    ) -> Result<(), LoadError> {
        let files: Vec<_> = replay.files.iter().map(String::as_str).collect();
        for leg in &mut replay.legs {
            leg.map = services.content()?.require(&files, &leg.map)?;
        }
        let mut player = ReplayPlayer::new(replay.legs, origin);
        let (map, setup) = player.next_map().ok_or("it is empty")?;
        self.end_replay(services);
        self.enter_leg(player, (map, setup), services)
    }

    /// Loading a map ends any replay that it finds, so the player is kept apart meanwhile.
    fn enter_leg(
        &mut self,
        player: ReplayPlayer,
        (map, setup): (String, Setup),
        services: &mut Services,
    ) -> Result<(), LoadError> {
        self.start_map(&map, setup, services)?;
        if let (Some(snapshot), Some(session), Some(content)) =
            (player.snapshot(), &mut self.session, &mut services.content)
        {
            if let Err(cause) = session.world.restore(snapshot) {
                self.unload();
                return Err(LoadError { message: format!("{map}: {cause}"), has_unloaded: true });
            }
            session.reset_hud(&mut content.art);
        }
        self.replay = ReplayState::Playing(player);
        Ok(())
    }

    /// Each map gets all of its tics and no more, whether the player wins, dies or gets lost there.
    pub fn step_replay(&mut self, services: &mut Services) -> Result<ReplayStep, LoadError> {
        let (ReplayState::Playing(player), Some(session), Some(content)) =
            (&mut self.replay, &mut self.session, &services.content)
        else {
            return Err("no replay is playing".into());
        };
        if let Some(commands) = player.next_commands() {
            session.tick(commands, &content.story);
            if let Some(cause) = player.find_desync(&session.world) {
                let name = match &player.origin {
                    ReplayOrigin::File(name) => name,
                    ReplayOrigin::Lump => "lump REPLAY",
                    ReplayOrigin::BuiltIn => {
                        self.end_replay(services);
                        return Ok(ReplayStep::Abandoned);
                    }
                };
                services.console.warn(&format!("{name}: {}: {cause}", session.map()));
            }
            services.sound.play_events(&content.library, &session.world);
            return Ok(ReplayStep::Tic);
        }
        if let Some(start) = player.next_map()
            && let ReplayState::Playing(player) = take(&mut self.replay)
        {
            return self.enter_leg(player, start, services).map(|()| ReplayStep::NextMap);
        }
        let checksum = session.world.checksum();
        self.end_replay(services);
        Ok(ReplayStep::End { checksum })
    }
}
