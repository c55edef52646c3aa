//! Which tune plays.

use alloc::string::ToString;

use sector0_sound::music::{Bank, Sequencer, Song};
use sector0_wad::{Library, LumpId, Name};

use super::effects::EffectCache;
use crate::content::Content;
use crate::story::{MusicSlot, prefixed};

const BANK: Name = Name::new("GENMIDI");
/// Far more than its 175 instruments take.
const MAX_BANK_BYTES: usize = 64 << 10;
/// For each [`MusicSlot`], the tunes of Doom II and of Doom, for a story that names none.
const USUAL: [[Name; 2]; 5] = [
    [Name::new("D_DM2TTL"), Name::new("D_INTRO")],
    [Name::new("D_DM2INT"), Name::new("D_INTER")],
    [Name::new("D_READ_M"), Name::new("D_VICTOR")],
    [Name::new("D_READ_M"), Name::new("D_BUNNY")],
    [Name::new("D_EVIL"), Name::new("D_VICTOR")],
];

/// What the music is to go with.
#[derive(Clone, Copy)]
pub(crate) enum MusicFor<'a> {
    Nothing,
    Map(&'a str),
    Screen(MusicSlot),
    /// This lump.
    Tune(Name),
}

/// Its lumps are read through the [`EffectCache`], which warns of each damaged one once.
#[derive(Default)]
pub(super) struct Music {
    /// None without a device for music, or without instruments for the OPL.
    pub player: Option<Sequencer>,
    /// What the game last asked for.
    wanted: Option<LumpId>,
    /// The console has chosen since then.
    pub is_overridden: bool,
}

impl Music {
    pub fn read_instruments(&mut self, library: &Library, lumps: &mut EffectCache) -> Option<()> {
        let lump = library.find(BANK)?;
        let bank = Bank::read(&lumps.read(library, lump, MAX_BANK_BYTES)?);
        let bank = bank.map_err(|cause| lumps.refuse(library, lump, &cause.to_string()));
        self.player = Some(Sequencer::new(bank.ok()?));
        Some(())
    }

    /// Frees the tune, which starts again when it is next wanted.
    pub fn forget(&mut self) {
        self.player.iter_mut().for_each(Sequencer::stop);
        self.wanted = None;
    }

    /// Starts the game's choice of tune, unless it is the same as before.
    pub fn change(&mut self, content: &Content, wanted: MusicFor<'_>, lumps: &mut EffectCache) {
        let tune = match wanted {
            _ if self.player.is_none() => return,
            MusicFor::Nothing => None,
            MusicFor::Map(map) => map_tune(content, map),
            MusicFor::Screen(slot) => screen_tune(content, slot),
            MusicFor::Tune(lump) => content.library.find(lump),
        };
        if tune != self.wanted {
            (self.wanted, self.is_overridden) = (tune, false);
            self.start(&content.library, tune, lumps);
        }
    }

    /// Gives none unless a tune starts.
    pub fn start(
        &mut self,
        library: &Library,
        tune: Option<LumpId>,
        lumps: &mut EffectCache,
    ) -> Option<()> {
        let player = self.player.as_mut()?;
        player.stop();
        let lump = tune.filter(|&lump| library.size(lump) > 0)?;
        let song = Song::read(lumps.read(library, lump, Song::MAX_BYTES)?);
        let song = song.map_err(|cause| lumps.refuse(library, lump, &cause.to_string()));
        player.play(song.ok()?, true);
        Some(())
    }
}

/// A map with no tune of its own, such as one just made, borrows that of the game's first.
fn map_tune(content: &Content, map: &str) -> Option<LumpId> {
    let named = |map| content.story.map_info(map).and_then(|map_info| map_info.tune);
    let own = |map| {
        let by_name = || content.library.find(prefixed(*b"D_", Name::new(map)));
        named(map).and_then(|tune| content.library.find(tune)).or_else(by_name)
    };
    own(map).or_else(|| {
        let mut episodes = content.story.episodes.iter().filter(|_| named(map).is_none());
        episodes.find_map(|episode| own(&episode.first_map))
    })
}

fn screen_tune(content: &Content, music_slot: MusicSlot) -> Option<LumpId> {
    let tunes = &content.story.tunes;
    let [later, earlier] = USUAL[music_slot as usize];
    let scenes = tunes[music_slot.min(MusicSlot::Text) as usize];
    [tunes[music_slot as usize], scenes, Some(later), Some(earlier)]
        .into_iter()
        .find_map(|tune| content.library.find(tune?))
}
