//! What linedefs and sectors do: doors, lifts, floors, switches, lights, teleporters and exits.
//!
//! ```text
//!   triggers   using, crossing or shooting a line, or a boss's death, starts an effect:
//!    effects
//!      +-- doors, floors    where a door, or a floor, lift, crusher or stair, is to go
//!      |      '-- movers    its travel there and back
//!      |            '-- planes    one step of that, and what it does to those in the way
//!      +-- lights
//!      +-- switches         their textures
//!      +-- teleport
//!      '-- tags             values that plates and lines set, and followers obey
//!   sectors    damaging floors and secrets
//!   animation  animated and scrolling textures
//!   transfers  the lines that work all the time:
//!      +-- scrollers        of walls and flats, and conveyors
//!      '-- forces           ice, mud, wind and currents
//! ```
//!
//! No line type's number has a meaning in this code. They are all in `definitions/actions/`,
//! whose table a game's own lump can add to. A tic visits only what is under way.

mod animation;
mod doors;
mod effects;
mod floors;
mod followers;
mod forces;
pub(crate) mod lights;
mod lookups;
pub(crate) mod movers;
pub(crate) mod music;
pub(crate) mod planes;
pub(crate) mod scrollers;
mod sectors;
pub(crate) mod switches;
pub(crate) mod tags;
mod teleport;
mod transfers;
mod triggers;

use sector0_memory::CheckedReserve;

pub use crate::definitions::actions::{Actions, LUMP, LineType, Outcome, SectorTypeInfo, Trigger};
use crate::definitions::basics::Exit;
use crate::player::Players;
use crate::scene::Scene;
use animation::Animations;
use followers::Followers;
use forces::Forces;
use lights::Lights;
use lookups::Lookups;
use movers::Movers;
use music::MusicChange;
use scrollers::Scrollers;
use switches::Switches;
use tags::Tags;
pub use transfers::MAX_TRANSFERS;
pub(crate) use transfers::StartError;
pub(crate) use triggers::Triggers;

/// What is under way in a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Specials {
    /// The tics that have been run.
    pub age: u32,
    pub exit: Option<Exit>,
    pub movers: Movers,
    pub lights: Lights,
    pub switches: Switches,
    pub tags: Tags,
    pub scrollers: Scrollers,
    pub music: MusicChange,

    // These follow from the level as it started.
    lookups: Lookups,
    animations: Animations,
    followers: Followers,
    forces: Forces,
}

impl Specials {
    /// Counts the secrets, and starts what runs from the first tic.
    #[cold]
    pub(crate) fn start(scene: &mut Scene, players: &mut Players) -> Result<Self, StartError> {
        let mut new = Self {
            lookups: Lookups::new(&scene.level, &scene.rules.actions)?,
            animations: Animations::new(&mut scene.level, &scene.rules.actions)?,
            ..Self::default()
        };
        new.movers.0.checked_reserve(32)?;
        new.switches.0.checked_reserve(8)?;
        new.tags.0.checked_reserve(32)?;
        for sector in scene.level.state.sectors.ids() {
            let special = scene.level.state.sectors[sector].special;
            let kind = scene.rules.actions.sector(special).unwrap_or_default();
            scene.tally.secrets.of = scene.tally.secrets.of.saturating_add(kind.is_secret.into());
            if let Some(effect) = kind.effect {
                Triggers { scene, players, specials: &mut new }.start_sector_type(effect, sector);
            }
        }
        new.start_constant_lines(scene)?;
        new.followers = Followers::new(scene)?;
        new.tick_tags(scene, players, true);
        Ok(new)
    }

    pub(crate) fn tick(&mut self, scene: &mut Scene, players: &mut Players) {
        self.age = self.age.wrapping_add(1);
        let mut tune = None;
        for id in Players::IDS {
            if players.is_live(id) {
                tune = tune.or(self
                    .lookups
                    .tunes
                    .find(scene.actors[players[id].body].sector.0)
                    .next());
                self.exit =
                    sectors::player_in_special_sector(scene, players, id, self.age).or(self.exit);
            }
        }
        self.music.tick(tune.map(|it| it as u8));
        self.scrollers.tick(scene);
        self.forces.tick(scene, players);
        self.movers.tick(scene, players, &self.lookups, self.age);
        self.lights.tick(scene);
        self.switches.tick(scene);
        self.animations.tick(&mut scene.level.state, self.age);
        self.tick_tags(scene, players, false);
    }

    fn tick_tags(&mut self, scene: &mut Scene, players: &mut Players, is_start: bool) {
        self.tags.tick(scene, players, is_start);
        self.followers.tick(scene, players, &self.tags, &self.movers, is_start);
    }

    /// Stops all that is under way, to make room for what a save holds.
    pub(crate) fn clear(&mut self) {
        self.movers.0.clear();
        self.lights.0.clear();
        self.switches.0.clear();
        self.tags.0.clear();
        self.music = MusicChange::default();
    }

    /// Carries on from what a save has filled in. False if it does not fit the level and rules.
    pub(crate) fn resume(&self, scene: &mut Scene) -> bool {
        self.animations.show_frames(&mut scene.level.state, self.age, true);
        self.movers.are_valid(scene)
            && self.lights.are_valid(scene)
            && self.switches.are_valid(&scene.level)
            && self.tags.0.is_sorted_by(|a, b| a.tag < b.tag)
    }
}
