//! The game in progress, which goes on existing under menus and the console.
//!
//! ```text
//!   new game -> opening -> map --exit--> tally -> text, pictures -> next map, with the inventory
//!                          ^  |death                   |
//!                          +--+                        +-> the main menu, after the last map
//! ```

mod hints;
mod loading;
mod replaying;
mod session;

use alloc::{format, string::String};

use sector0_game::{Command, Exit, Inventory, Setup, Skill, World};
use sector0_level::{Compatibility, Level};
use sector0_math::{Angle, Point};
use sector0_ui::hud::PaletteFlash;

use crate::content::{Content, NO_GAME};
use crate::intermission::{Intermission, LevelStats};
use crate::replays::ReplayState;
use crate::services::Services;
use crate::sound::MusicFor;
use crate::story::{MusicSlot, Slot, Transition};
pub(crate) use loading::{MARGIN_BYTES, read_pictures};
pub(crate) use replaying::ReplayStep;
pub(crate) use session::{Session, TRIAL_SUFFIX};

/// It has a session or an intermission, or neither.
#[derive(Default)]
pub(crate) struct Game {
    pub session: Option<Session>,
    /// What follows the map that was last left, until the next one loads.
    pub intermission: Option<Intermission>,
    /// For the next map that loads.
    pub skill: Skill,
    /// For that map too. None leaves it to the map.
    pub compatibility: Option<Compatibility>,
    pub replay: ReplayState,
    /// The title screen has no replay that works with these files.
    pub lacks_title_replay: bool,
    /// It moves by the inputs of several machines, and not by our clock alone.
    pub is_shared: bool,
    /// It goes up whenever a map is left.
    pub generation: u32,
    /// The episode's secret map has been finished since the last pistol start or load.
    has_played_secret: bool,
}

/// Why a map or a save was not loaded.
pub(crate) struct LoadError {
    pub message: String,
    /// The game in progress had already been given up for it.
    pub has_unloaded: bool,
}

impl<T: Into<String>> From<T> for LoadError {
    fn from(message: T) -> Self {
        Self { message: message.into(), has_unloaded: false }
    }
}

impl Game {
    pub fn world(&self) -> Option<&World> {
        self.session.as_ref().map(|session| &session.world)
    }

    pub fn is_in_progress(&self) -> bool {
        self.session.is_some() || self.intermission.is_some()
    }

    /// Whether the level in play is the editor's.
    pub fn is_trial(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.is_trial)
    }

    pub fn music(&self) -> MusicFor<'_> {
        let map = self.session.as_ref().map(|it| it.music_map.as_deref().unwrap_or(it.map()));
        match (map, &self.intermission) {
            (Some(map), _) => {
                let number = self.session.as_ref().map_or(0, |it| it.world.changed_tune());
                MusicFor::Map(map.strip_suffix(TRIAL_SUFFIX).unwrap_or(map), number)
            }
            (_, Some(intermission)) => intermission.music(),
            _ => MusicFor::Screen(MusicSlot::Title),
        }
    }

    /// Frees the session or the intermission. A recording goes on with the next map.
    pub fn unload(&mut self) {
        self.replay.leave_map(self.session.as_ref().map(|session| &session.world));
        (self.session, self.intermission) = (None, None);
        self.generation = self.generation.wrapping_add(1);
    }

    /// Starts a map at the skill that is set. With no inventory it is a pistol start.
    pub fn enter_map(
        &mut self,
        name: &str,
        inventory: Option<Inventory>,
        services: &mut Services,
    ) -> Result<(), LoadError> {
        self.start_map(name, Setup { inventory, ..self.setup() }, services)
    }

    fn setup(&self) -> Setup {
        Setup { skill: self.skill, compatibility: self.compatibility, ..Setup::default() }
    }

    /// Replaces the session. Two levels may not fit in memory, so the old one goes first.
    pub fn start_map(
        &mut self,
        name: &str,
        setup: Setup,
        services: &mut Services,
    ) -> Result<(), LoadError> {
        let content = services.content.as_mut().ok_or(NO_GAME)?;
        services.display.set_flash(PaletteFlash::NONE, &content.art);
        let name = &content.select(name).ok_or_else(|| format!("there is no map called {name}"))?;
        self.unload();
        self.has_played_secret &= setup.inventory.is_some();
        let session = loading::load_map(name, setup.clone(), services);
        self.session = Some(session.map_err(|message| LoadError { message, has_unloaded: true })?);
        self.replay.enter_map(name, setup, services.content()?);
        Ok(())
    }

    /// Plays a level that the editor has built, from a place in it.
    pub fn start_trial(
        &mut self,
        level: Level,
        start: (Point, Angle),
        services: &mut Services,
    ) -> Result<(), String> {
        self.session = Some(loading::load_trial(level, start, self.setup(), services)?);
        Ok(())
    }

    /// Starts the opening of the episode that begins on a map. False if there is none to show.
    pub fn start_opening(&mut self, map: &str, content: &Content) -> bool {
        let episode = content.story.episodes.iter().find(|it| it.first_map == map);
        let scenes = episode
            .map(|it| Transition { scenes: it.opening.clone(), ..Transition::to(map.into()) });
        let Some(opening) = scenes.and_then(|it| Intermission::opening(it, content)) else {
            return false;
        };
        self.unload();
        self.intermission = Some(opening);
        true
    }

    /// Runs one tic of the world with each player's command, and records them.
    pub fn tick_players(&mut self, commands: &[Command], services: &mut Services) {
        let (Some(session), Some(content)) = (&mut self.session, &services.content) else { return };
        session.tick(commands, &content.story);
        services.sound.play_events(&content.library, &session.world);
        if !self.replay.record(commands, &session.world) {
            session.say("The recording has ended: there is no room for more.".into());
            self.end_replay(services);
        }
    }

    /// Goes from the map to its intermission, unless that has nothing to show.
    pub fn finish_map(&mut self, exit: Exit, content: &Content) {
        let Some(world) = self.world() else { return };
        let (map, inventory) = (&world.level().name, world.inventory_to_carry());
        let stats = LevelStats {
            map: map.clone(),
            tally: world.tally(),
            tics: world.tic(),
            points: world.inventory().score,
        };
        let transition = content.story.transition(map, exit, &content.maps);
        self.skill = world.skill();
        self.has_played_secret |= Slot::of(&stats.map).is_some_and(|it| it.number == Slot::SECRET);
        self.unload();
        self.intermission =
            Intermission::new(stats, transition, inventory, self.has_played_secret, content);
    }

    /// Starts the map again, after the player has died in it.
    pub fn restart_map(&mut self, services: &mut Services) -> Result<(), LoadError> {
        let world = self.world().ok_or("no map is loaded")?;
        let map = world.level().name.clone();
        let info = services.content()?.story.map_info(&map);
        let inventory = info.filter(|it| it.keeps_inventory).map(|_| world.inventory_to_retry());
        self.skill = world.skill();
        self.enter_map(&map, inventory, services)
    }
}
