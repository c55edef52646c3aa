//! Which tune plays.

use alloc::{format, string::ToString};

use sector0_sound::music::{Bank, Sequencer, Song};
use sector0_wad::{Library, LumpId, Name, Space};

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
    /// With the number of the tune that a music changer has chosen, or else 0.
    Map(&'a str, u8),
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
    /// The last file whose music was in a format that cannot be played.
    warned_of_wad: Option<usize>,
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
            MusicFor::Map(map, number) => {
                let chosen = (number != 0).then(|| content.story.numbered_tune(map, number));
                chosen
                    .flatten()
                    .and_then(|it| content.library.find(it))
                    .or_else(|| map_tune(content, map))
            }
            MusicFor::Screen(slot) => screen_tune(content, slot),
            MusicFor::Tune(lump) => content.library.find(lump),
        };
        if tune != self.wanted {
            (self.wanted, self.is_overridden) = (tune, false);
            if self.start(&content.library, tune, lumps).is_none()
                && let Some(tune) = tune.filter(|&it| content.library.size(it) > 0)
            {
                self.fall_back(content, wanted, tune, lumps);
            }
        }
    }

    /// Starts what an earlier file has in the place of a tune that cannot be played.
    #[cold]
    fn fall_back(
        &mut self,
        content: &Content,
        wanted: MusicFor<'_>,
        tune: LumpId,
        lumps: &mut EffectCache,
    ) {
        let library = &content.library;
        let usual = match wanted {
            MusicFor::Map(map, _) => content.story.map_info(map).map(|it| [it.tune, it.usual_tune]),
            MusicFor::Screen(slot) => Some(USUAL[slot as usize].map(Some)),
            _ => Some(USUAL[MusicSlot::Text as usize].map(Some)),
        };
        for name in usual.into_iter().flatten().flatten().chain([library.name(tune)]) {
            for &other in
                library.all_named(Space::Global, name).iter().rev().filter(|&&it| it != tune)
            {
                if self.start(library, Some(other), lumps).is_some() {
                    return;
                }
            }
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
        if let Err(cause) =
            Song::check_format(&library.read_start(lump, Song::MARK_BYTES).unwrap_or_default())
        {
            // A file with one such tune usually has dozens.
            if self.warned_of_wad.replace(lump.wad()) != Some(lump.wad()) {
                lumps.refuse(library, lump, &format!("{cause}, so the game's own plays"));
            }
            return None;
        }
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
