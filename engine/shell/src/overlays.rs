//! The entries of the overlays: code that a small PC reads from the disk only while it is in use.
//!
//! The build finds these functions by their names, and moves to a file all that only they reach.
//! So nothing else may name the types that they make, or call those types' functions.

use alloc::boxed::Box;
use core::any::Any;

use crate::content::{Content, Opener};
use crate::modes::editor::{EditorMode, EditorOverlay};
use crate::netgame::{Netplay, multiplayer::Multiplayer};
use crate::replays::{ReplayFinder, title_replay};
use crate::watch::{WatchOverlay, Watcher};

/// All that runs only while a game is opened, with the texts of Doom's definitions. The content
/// outlasts it, and so may hold no trait object, function pointer or large constant of its making.
#[inline(never)]
pub(crate) fn opening() -> Box<dyn Any> {
    Box::new(Box::new(Content::open_wads) as Box<Opener>)
}

/// The replays that the title screen plays.
#[inline(never)]
pub(crate) fn replays() -> Box<dyn Any> {
    Box::new(Box::new(title_replay) as Box<ReplayFinder>)
}

/// The level editor, with the text writers.
#[inline(never)]
pub(crate) fn editor() -> Box<dyn Any> {
    Box::new(Box::new(EditorOverlay::default()) as Box<dyn EditorMode>)
}

/// Slow motion, X-rays and counters.
#[inline(never)]
pub(crate) fn watch() -> Box<dyn Any> {
    Box::new(Box::new(WatchOverlay::default()) as Box<dyn Watcher>)
}

/// Games for several players, with their menu and the network's protocols.
#[inline(never)]
pub(crate) fn netgame() -> Box<dyn Any> {
    Box::new(Box::new(Multiplayer::default()) as Box<dyn Netplay>)
}

/// The lessons, with their words and maps.
#[inline(never)]
pub(crate) fn lessons() -> Box<dyn Any> {
    Box::new(sector0_lessons::lessons())
}

/// The painter's algorithm, the z-buffer, Warnock's algorithm and wireframe.
#[inline(never)]
pub(crate) fn teaching() -> Box<dyn Any> {
    Box::new(sector0_render::teaching())
}
