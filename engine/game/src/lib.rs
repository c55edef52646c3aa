//! The simulation: 35 tics a second over any level.
//!
//! A [`World`] is plain data addressed by typed indices, and play changes it only through its
//! tics, which take one [`Command`] for each player. It reads no clock and no file, so the same
//! level and commands give the same world on every machine.
//!
//! No code here knows one monster, weapon or kind of door from another. A game's [`Rules`] build
//! them as text, from a few mechanisms. Each module is handed the parts of the world that it needs,
//! and imports only from those below it:
//!
//! ```text
//!   replay, crawler      recorded play; steps on a grid
//!   world                the public face: setting up, ticking, and what a player sees
//!   time                 rewinding, and earlier selves
//!   save                 the state as bytes
//!   think                the order of a tic; players' and actors' turns; states' actions
//!   monsters, attacks    looking and chasing; hitscans, missiles and explosions
//!   movement             moves, with the portals and specials that they meet
//!   specials             doors, lifts, floors, lights, switches, teleporters and exits
//!   damage               pain and death
//!   player               the table of players, with inventories, pickups and weapons
//!   portals, hearing     what passes through portals; how noise spreads
//!   scene                the level and its actors: spawning, states and sounds
//!   netgame              the rules and standings of a game for several
//!   physics              collision, gravity and traces
//!   actor                things in play, linked into the blockmap and their sectors
//!   definitions          thing types, line types and sector types, read from text; patches
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod actor;
mod attacks;
mod command;
mod crawler;
mod damage;
mod definitions;
mod digest;
pub mod envelope;
mod event;
mod hearing;
mod monsters;
mod movement;
mod netgame;
mod physics;
mod player;
mod portals;
mod random;
pub mod replay;
pub mod save;
mod scene;
mod sector_lines;
pub mod specials;
mod think;
mod time;
mod world;

pub use actor::{Actor, ActorId, MAX_PLAYERS, Opening, PlayerId};
pub use command::{Buttons, Command};
pub use crawler::Crawler;
pub use definitions::basics::{Exit, Keys, MUSIC_CHANGERS, Phrase, Power, Skill, TICS_PER_SECOND};
pub use definitions::boss_actions::BossAction;
pub use definitions::{Options, RuleChoice, Rules, cheats, dehacked, things};
pub use event::Event;
pub use netgame::{GameMode, NetgameRules, RESPAWN_TICS, Standing};
pub use physics::EYE_HEIGHT;
pub use player::cheating::{CheatFlags, HasWeapon};
pub use player::{Feedback, Inventory, MAX_PITCH, Player, WeaponSprite};
pub use scene::{Count, Tally};
pub use time::{MAX_ECHOES, MAX_REWIND_TICS, REWIND_SPEED};
pub use world::{NetgameSetup, Setup, SetupError, World};
