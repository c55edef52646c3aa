//! Games for several players. `docs/play/multiplayer.md` is the manual, and `sector0_net` has the
//! protocol.
//!
//! ```text
//!   menu or console --> lobby: hosting or looking --> play, map after map --> over
//! ```
//!
//! This file is what the main loop knows of it. The rest is an overlay.

mod choices;
mod file_sums;
mod lobby;
mod menu;
pub mod multiplayer;
mod plaque;
mod play;
mod tally;

use alloc::{string::String, vec::Vec};

use sector0_platform::Links;
use sector0_ui::Canvas;

use crate::controls::{Controls, Press};
use crate::game::Game;
use crate::modes::{Mode, Request};
use crate::services::Services;
use crate::settings::Settings;

/// What a netgame is lent.
pub(crate) struct NetContext<'a> {
    pub game: &'a mut Game,
    pub services: &'a mut Services,
    pub settings: &'a Settings,
    pub controls: &'a mut Controls,
    pub links: &'a mut dyn Links,
    pub mode: &'a Mode,
    pub now_millis: u64,
    /// For the main loop to carry out afterwards.
    pub requests: Vec<Request>,
}

impl NetContext<'_> {
    /// Whether the game has the screen, and no menu or the like.
    fn shows_game(&self) -> bool {
        matches!(self.mode, Mode::Play(_) | Mode::Intermission)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// In its menu, or waiting for others.
    Preparing,
    Playing,
    /// A line of chat has the keyboard.
    Typing,
    /// It is to be dropped.
    Over,
}

pub(crate) trait Netplay {
    fn stage(&self) -> Stage;

    /// Runs a command of the console, whose name is the first word.
    fn command(&mut self, words: &[&str], context: &mut NetContext<'_>) -> Result<(), String>;

    /// Whether it has nothing to do until a tic is due.
    fn is_idle(&self, game: &Game) -> bool;

    /// A turn of the main loop, at which so many tics are due by the clock. Gives how many ran.
    fn step(&mut self, due: u32, context: &mut NetContext<'_>) -> u32;

    /// Offers it a key, and says whether it took that.
    fn handle(&mut self, press: Press, context: &mut NetContext<'_>) -> bool;

    /// The same for a request. Some have to be agreed with the others, and some cannot be met.
    fn intercept(&mut self, request: &Request, context: &mut NetContext<'_>) -> bool;

    /// To be called when its menu is about to show.
    fn open_menu(&mut self, context: &mut NetContext<'_>);

    /// Its menu's heading, and the entry under the cursor.
    fn describe_menu(&self) -> String;

    fn draw_menu(&self, canvas: &mut Canvas<'_>, shows_title: bool);

    /// Draws the players' tally if that is what shows between maps, and says whether it is.
    fn draw_tally(&self, canvas: &mut Canvas<'_>, game: &Game) -> bool;
}
