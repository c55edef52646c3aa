//! The level being played: its world, its heads-up display and its message line.

use alloc::{format, string::String, vec::Vec};
use core::cell::Cell;

use sector0_art::Art;
use sector0_game::{Command, Crawler, EYE_HEIGHT, Event, TICS_PER_SECOND, World};
use sector0_math::Fixed;
use sector0_memory::in_full;
use sector0_render::{Camera, Scene, Shortage};
use sector0_ui::hud::{self, Hud, PaletteFlash};
use sector0_ui::printable;

use super::hints::Hints;
use crate::controls::{Action, Bindings, with_key_names};
use crate::story::Story;

/// It ends the name of the level in a trial. No map's name has a space, so no save is ever taken for
/// one of that level.
pub(crate) const TRIAL_SUFFIX: &str = " on trial";
/// How long the player lies dead before a key can start the map again.
const RESPAWN_TICS: u32 = TICS_PER_SECOND;
const MESSAGE_TICS: u32 = 3 * TICS_PER_SECOND;
const WARNING_TICS: u32 = 8 * TICS_PER_SECOND;
/// In a crawl, mouse motion that would have turned this far is an attempt to turn, and not a nudge.
const MOUSE_ATTEMPT: u32 = 1 << 12;
/// The player is told why it fails no more often than this.
const MOUSE_ADVICE_TICS: u32 = 30 * TICS_PER_SECOND;
/// A crawler's eye is this far back, still inside the body, and this much lower. So the floor of
/// the next cell shows, and any pit in it.
const CRAWLER_LEAN: Fixed = Fixed::int(15);
const CRAWLER_STOOP: Fixed = Fixed::int(12);

pub(crate) struct Session {
    pub world: World,
    pub hud: Hud,
    pub hints: Hints,
    /// For each linedef, whether a frame has shown it, and so the automap does.
    pub seen: Vec<Cell<bool>>,
    /// What the automap calls the level.
    pub title: String,
    /// The message tells what is wrong with the level.
    pub is_warning: bool,
    /// The rays are drawn from above, over the view.
    pub shows_rays: bool,
    /// In crawler mode, what makes the steps.
    pub crawler: Option<Crawler>,
    /// What the rules say, kept at hand for each tic's command.
    pub has_alt_fire: bool,
    /// The game is one of Doom's kind, and not the built-in one.
    pub is_doom: bool,
    /// The mouse's motion that a crawl has ignored since the player was last told so.
    ignored_turn: u32,
    /// The world's tic at that time.
    mouse_advised_at: Option<u32>,
    /// The map whose tune a cheat has chosen.
    pub music_map: Option<String>,
    /// The one that a music changer had chosen when that was last asked.
    changed_tune: u8,
    /// How long the player has been dead.
    dead_tics: u32,
    /// The level is the editor's, on trial, and in no file.
    pub is_trial: bool,
    /// What the last frame had to do without.
    pub shortage: Option<Shortage>,
    /// The memory that was still free when loading the map took the most.
    pub spare_bytes: usize,
    message: String,
    message_tics: u32,
}

impl Session {
    /// `warnings` are shown for the first few seconds.
    pub fn new(
        world: World,
        hud: Hud,
        seen: Vec<Cell<bool>>,
        title: String,
        warnings: &[String],
        is_doom: bool,
    ) -> Self {
        let crawls = world.level().grid.as_ref().is_some_and(|grid| grid.crawls)
            && world.netgame().is_none();
        Self {
            has_alt_fire: world.rules().has_alt_fire(),
            world,
            hud,
            hints: Hints::default(),
            seen,
            title,
            is_warning: true,
            shows_rays: false,
            crawler: crawls.then(Crawler::default),
            is_doom,
            ignored_turn: 0,
            mouse_advised_at: None,
            music_map: None,
            changed_tune: 0,
            dead_tics: 0,
            is_trial: false,
            shortage: None,
            spare_bytes: 0,
            message: warnings.iter().map(|warning| printable(warning) + "\n").collect(),
            message_tics: if warnings.is_empty() { 0 } else { WARNING_TICS },
        }
    }

    pub fn map(&self) -> &str {
        &self.world.level().name
    }

    pub fn tick(&mut self, commands: &[Command], story: &Story) {
        if in_full(|| self.world.tick_players(commands)).is_err() {
            self.say("No memory for all that is going on".into());
        }
        self.message_tics = self.message_tics.saturating_sub(1);
        if self.world.is_rewinding() {
            self.forget_prompts();
            self.crawler.iter_mut().for_each(|crawler| *crawler = Crawler::default());
        }
        self.hud.tick(&self.world);
        for event in self.world.events() {
            if let Event::Say(phrase) = event {
                self.message.replace_range(.., story.phrase(&phrase));
                (self.message_tics, self.is_warning) = (MESSAGE_TICS, false);
            }
        }
    }

    /// After a tic, brings up to date the words that name keys: the hints, any new message, and
    /// what a dead player can do.
    pub fn prompt(&mut self, bindings: &Bindings) {
        self.hints.tick(&self.world, bindings);
        if self.message_tics == MESSAGE_TICS && !self.is_warning && self.message.contains('{') {
            self.message = with_key_names(&self.message, bindings).replace(['{', '}'], "");
        }
        if self.world.player().health > 0 || self.world.netgame().is_some() {
            return;
        }
        self.dead_tics = self.dead_tics.saturating_add(1);
        if self.dead_tics.is_multiple_of(RESPAWN_TICS) {
            let is_in_pit = self.world.level().is_pit(self.world.player().sector);
            let mut words =
                String::from(if is_in_pit { "You fell into a pit.\n" } else { "You died.\n" });
            if self.world.rewindable_tics() > 0 {
                words.extend(["Hold ", bindings.first_name(Action::Rewind), " to rewind. "]);
            }
            let key = bindings.names(Action::Use).first().copied();
            words.extend(["Press ", key.unwrap_or("Enter"), " to try again."]);
            self.hints.show(words);
        }
    }

    /// In a crawl, takes the turn that the mouse asks for, and says why nothing comes of it.
    pub fn refuse_mouse(&mut self, turn: i32, bindings: &Bindings) {
        let now = self.world.tic();
        if self.mouse_advised_at.is_some_and(|then| now.abs_diff(then) < MOUSE_ADVICE_TICS) {
            return;
        }
        self.ignored_turn += turn.unsigned_abs();
        if self.ignored_turn >= MOUSE_ATTEMPT {
            self.say(format!(
                "A crawl goes cell by cell, so the mouse does not turn you. Press {} to move freely.",
                bindings.first_name(Action::Crawl)
            ));
            (self.message_tics, self.ignored_turn) = (WARNING_TICS, 0);
            self.mouse_advised_at = Some(now);
        }
    }

    /// Whether a music changer has chosen another tune since this was last asked.
    pub fn has_new_tune(&mut self) -> bool {
        core::mem::replace(&mut self.changed_tune, self.world.changed_tune()) != self.changed_tune
    }

    /// The palette for this tic. Death's red fades once there are words to read through it.
    pub fn flash(&self) -> PaletteFlash {
        let flash = self.hud.flash(&self.world);
        let is_prompted =
            self.can_retry() || self.world.netgame().is_some() && self.world.player().health <= 0;
        if is_prompted { flash.min(PaletteFlash::FAINT_RED) } else { flash }
    }

    /// Takes down the message, and what a dead player was told.
    fn forget_prompts(&mut self) {
        if self.can_retry() {
            self.hints.show(String::new());
        }
        (self.dead_tics, self.message_tics) = (0, 0);
    }

    /// Whether the player has been dead for long enough to start the map again.
    pub fn can_retry(&self) -> bool {
        self.dead_tics >= RESPAWN_TICS
    }

    /// Passes the player's command through the automap and crawler mode, which may change it.
    pub fn steer(&mut self, command: Command) -> Command {
        let command = self.hud.automap.steer(command);
        self.crawler.as_mut().map_or(command, |crawler| crawler.steer(&self.world, command))
    }

    /// Switches crawler mode on or off.
    pub fn crawl(&mut self, is_on: bool) -> Result<(), &'static str> {
        if is_on && self.world.netgame().is_some() {
            return Err("A multiplayer game cannot be crawled");
        }
        if is_on && self.world.level().grid.is_none() {
            return Err("Only grid maps can be crawled");
        }
        self.crawler = is_on.then(Crawler::default);
        Ok(())
    }

    /// Forgets what was shown of another moment, after the world has been restored.
    pub fn reset_hud(&mut self, art: &mut Art) {
        self.hud = Hud::new(&self.world, art);
        self.forget_prompts();
        self.crawler = self.crawler.as_ref().map(|_| Crawler::default());
    }

    /// Shows a line at the top of the view for a few seconds.
    pub fn say(&mut self, message: String) {
        (self.message, self.message_tics, self.is_warning) = (message, MESSAGE_TICS, false);
    }

    pub fn message(&self) -> Option<&str> {
        (self.message_tics > 0).then_some(&self.message)
    }

    /// What the player sees, or if `is_still` the world alone from an eye at rest.
    pub fn scene(&self, is_still: bool) -> Scene<'_> {
        let (world, player) = (&self.world, self.world.player());
        let (eye_z, pitch) =
            if is_still { (player.z + EYE_HEIGHT, 0) } else { (world.eye_z(), world.pitch()) };
        let mut camera = Camera { at: player.at, eye_z, angle: player.angle, pitch };
        let is_plain = world.level().grid.as_ref().is_some_and(|grid| !grid.crawls_textured);
        let is_panelled = self.crawler.is_some() && is_plain;
        if self.crawler.is_some() {
            camera.at = camera.at - player.angle.unit() * CRAWLER_LEAN;
            camera.eye_z = (eye_z - CRAWLER_STOOP).max(eye_z.min(player.z + CRAWLER_STOOP));
        }
        let bare = Scene {
            is_panelled,
            tic: world.tic(),
            seen: &self.seen,
            ..Scene::new(world.level(), world, camera)
        };
        if is_still {
            bare
        } else {
            Scene { lighting: hud::lighting(world), psprites: &self.hud.psprites, ..bare }
        }
    }
}
