//! The level being played: loading it, and drawing the player's view of it.

use alloc::{format, string::String, vec::Vec};

use sector0_game::{Command, TICS_PER_SECOND, World};
use sector0_level::NoMemory;
use sector0_math::Fixed;
use sector0_render::{Camera, Method, Scene};

use crate::Shell;
use crate::screens::Screen;
use crate::settings::Settings;
use crate::spelling::legible;

const MESSAGE_TICS: u32 = 3 * TICS_PER_SECOND;
const WARNING_TICS: u32 = 8 * TICS_PER_SECOND;
/// What a level must leave free, for the pictures of one frame and for the menus.
const DRAWING_BYTES: usize = 384 << 10;

pub(crate) struct Session {
    pub world: World,
    /// The map from above is drawn over the view.
    pub shows_overlay: bool,
    message: String,
    message_tics: u32,
}

impl Session {
    pub fn tick(&mut self, command: Command) {
        self.world.tick(command);
        self.message_tics = self.message_tics.saturating_sub(1);
    }

    /// Shows a line at the top of the view for a few seconds.
    pub fn say(&mut self, message: String) {
        (self.message, self.message_tics) = (message, MESSAGE_TICS);
    }

    pub fn message(&self) -> Option<&str> {
        (self.message_tics > 0).then_some(&self.message)
    }

    /// The user's choice if it can draw this level, and else the level's own kind of renderer.
    pub fn method(&self, chosen: Option<Method>) -> Method {
        let level = self.world.level();
        let own = if level.grid.is_some() { Method::Ray } else { Method::Bsp };
        chosen.filter(|method| method.can_draw(level)).unwrap_or(own)
    }

    pub fn scene(&self, eye_z: Fixed) -> Scene<'_> {
        let player = self.world.player();
        let camera = Camera { at: player.at, eye_z, angle: player.angle, pitch: 0 };
        Scene::new(self.world.level(), &self.world, camera)
    }
}

impl Shell {
    /// Replaces the session. Two levels may not fit in memory, so the old one goes first, and a
    /// map that proves damaged leaves the menu showing.
    pub(crate) fn load_map(&mut self, name: &str) -> Result<(), String> {
        let content = self.content.as_mut().ok_or("no game is loaded")?;
        let name =
            self.menu.select(name).ok_or_else(|| format!("there is no map called {name}"))?;
        self.session = None;
        self.buffers.forget_backdrop();
        content.art.set_budget(0);
        self.progress.begin(name);
        let world = content.load_world(name, &self.progress).and_then(|loaded| {
            let fits = self.machine.memory.free_bytes() >= DRAWING_BYTES;
            fits.then_some(loaded).ok_or_else(|| format!("{name}: {NoMemory}"))
        });
        self.size_cache();
        let (world, mended) = world.inspect_err(|_| self.show(Screen::Menu))?;
        let mut warnings = Vec::new();
        if let Some(content) = &mut self.content {
            warnings = content.warnings(world.level(), &mended);
            self.renderer.prepare(world.level(), &mut content.art, &mut |done, total| {
                // A stage to each texture, so that its reads cannot run ahead of the count.
                let percent = |done| 50 + 45 * done / total;
                self.progress.stage("Reading textures", percent(done)..percent(done + 1));
            });
        }
        warnings.iter().for_each(|warning| self.warn(warning));
        let message = warnings.iter().map(|warning| legible(warning) + "\n").collect();
        let message_tics = if warnings.is_empty() { 0 } else { WARNING_TICS };
        self.session = Some(Session { world, shows_overlay: false, message, message_tics });
        Ok(())
    }

    /// Gives the art most of the free memory. The rest is for drawing and for gaps in the heap.
    pub(crate) fn size_cache(&mut self) {
        if let Some(content) = &mut self.content {
            content.art.set_budget(self.machine.memory.free_bytes() / 3 * 2);
        }
    }

    /// Goes on to the next renderer that can draw the level.
    pub(crate) fn switch_renderer(&mut self) {
        let Some(session) = &mut self.session else { return };
        let now = session.method(self.chosen_method);
        let all = || Method::ALL.iter().copied();
        let mut others = all().skip_while(|&method| method != now).chain(all());
        match others.find(|&method| method != now && method.can_draw(session.world.level())) {
            Some(method) => {
                self.chosen_method = Some(method);
                self.buffers.forget_backdrop();
                session.say(format!("Renderer: {}", method.name()));
            }
            None => session.say(format!("Only {} can draw this map", now.name())),
        }
    }

    /// Changes a setting by a key, and shows what `change` says of it.
    pub(crate) fn adjust(&mut self, change: fn(&mut Settings) -> String) {
        let message = change(&mut self.settings);
        if let Some(session) = &mut self.session {
            session.say(message);
        }
    }

    pub(crate) fn toggle_overlay(&mut self) {
        if let Some(session) = &mut self.session {
            session.shows_overlay ^= true;
        }
    }
}
