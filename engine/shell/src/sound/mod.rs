//! Sound effects and music. `docs/develop/internals.md` is the manual.
//!
//! ```text
//!   the world's events, menus, tally --> effect cache --> mixer --samples--> sound card
//!                                          '------------> beeper --tones---> PC speaker, with no such card
//!   what shows, and the story ---------> music ------> sequencer --cues----> OPL or MIDI
//! ```
//!
//! Sound only reads the world, so it cannot change a save or a replay.

mod effects;
mod music;

use alloc::{boxed::Box, format, rc::Weak, string::String, vec::Vec};
use core::mem::{replace, take};

use sector0_game::{Event, World};
use sector0_math::Point;
use sector0_memory::{Cache, free_bytes};
use sector0_platform::{Audio, CardKind, Cards, Wiring};
use sector0_sound::music::Sequencer;
use sector0_sound::{Beeper, FULL_VOLUME, Listener, Mixer, Source};
use sector0_wad::{Library, LumpId, Name};

use crate::content::Content;
use crate::story::prefixed;
use effects::EffectCache;
use music::Music;
pub(crate) use music::MusicFor;

/// Each volume on MIDI's scale. They match the mixer's steps.
const MUSIC_VOLUMES: [u8; FULL_VOLUME as usize + 1] = [0, 39, 50, 59, 71, 84, 98, 112, 127];

/// Where an MPU-401 is as it leaves the factory.
const USUAL_MIDI_PORT: u16 = 0x330;

/// A sound of the menus or the tally.
#[derive(Clone, Copy)]
pub(crate) enum UiSound {
    Open,
    Close,
    Move,
    Slide,
    Choose,
    Count,
    Counted,
    MoveOn,
}

/// For each [`UiSound`], the effect to try first, and the one that Doom uses.
const UI_SOUNDS: [[Name; 2]; 8] = [
    [Name::new("SWTCHN"); 2],
    [Name::new("SWTCHX"); 2],
    [Name::new("PSTOP"); 2],
    [Name::new("STNMOV"); 2],
    [Name::new("CHOOSE"), Name::new("PISTOL")],
    [Name::new("TALLY"), Name::new("PISTOL")],
    [Name::new("TALLYD"), Name::new("BAREXP")],
    [Name::new("TALLYX"), Name::new("SGCOCK")],
];

/// What the main loop is doing, as far as that pauses sound.
#[derive(Clone, Copy)]
pub(crate) struct Activity {
    /// A map or an intermission is loaded, whether or not it runs.
    pub has_game: bool,
    pub is_running: bool,
    /// The page with the volumes shows, so music plays.
    pub shows_volumes: bool,
}

pub(crate) struct Sound {
    audio: Box<dyn Audio>,
    /// Both from 0 to [`FULL_VOLUME`].
    volume: u8,
    music_volume: u8,
    cards: Cards,
    midi_port: u16,
    /// Whether the player has chosen MIDI, and whether there is a port for it too.
    wants_midi: bool,
    plays_midi: bool,
    /// None without a card for samples.
    mixer: Option<Mixer>,
    /// The volume that the mixer has.
    mixed_volume: u8,
    beeper: Beeper,
    effects: EffectCache,
    music: Music,
    listener: Listener,
    was_alive: bool,
    was_rewinding: bool,
    /// The most that have sounded at once since the console last asked.
    most_voices: usize,
}

impl Sound {
    /// Finds the cards.
    pub fn new(mut audio: Box<dyn Audio>, wiring: Wiring) -> Self {
        let cards = audio.start(wiring);
        Self {
            audio,
            volume: FULL_VOLUME,
            music_volume: FULL_VOLUME,
            cards,
            midi_port: wiring.midi_port.unwrap_or(USUAL_MIDI_PORT),
            wants_midi: false,
            plays_midi: false,
            mixer: cards.samples.map(|it| Mixer::new(it.rate, it.is_stereo)),
            mixed_volume: FULL_VOLUME,
            beeper: Beeper::default(),
            effects: EffectCache::default(),
            music: Music::default(),
            listener: Listener::default(),
            was_alive: false,
            was_rewinding: false,
            most_voices: 0,
        }
    }

    pub fn cards(&self) -> Cards {
        self.cards
    }

    pub fn set_volumes(&mut self, effects: u8, music: u8) {
        (self.volume, self.music_volume) = (effects, music);
    }

    /// Says whether the device for music has changed, so that [`Self::open_music`] is due. The port
    /// is left alone until MIDI is chosen: it may be another card's, or have nothing behind it.
    pub fn choose_midi(&mut self, wants_midi: bool) -> Result<bool, String> {
        if replace(&mut self.wants_midi, wants_midi) == wants_midi {
            return Ok(false);
        }
        if wants_midi && !self.audio.start_midi(self.midi_port) {
            return Err(format!("no MPU-401 answers at port {:x}", self.midi_port));
        }
        Ok(replace(&mut self.plays_midi, wants_midi) != wants_midi)
    }

    /// Warnings of the lumps that have proved damaged since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        take(&mut self.effects.warnings)
    }

    /// The effects, for the heap to take memory back from.
    pub fn cache(&self) -> Weak<dyn Cache> {
        self.effects.cache()
    }

    /// To be called before a level loads. On a small PC, blocks that outlived the last level would
    /// split the gaps in the heap that the sky and large textures need.
    pub fn make_room(&mut self) {
        if self.effects.is_small() {
            self.forget_effects();
            self.music.forget();
        }
    }

    /// Stops every effect, and frees them all.
    pub fn forget_effects(&mut self) {
        self.cut(&|_| true);
        self.effects.empty();
    }

    /// Ends the sounds of a world that has gone, or has jumped to another moment.
    pub fn cut_world(&mut self) {
        self.cut(&|source| source.pauses_with_game);
    }

    /// The answer to the console's `sound`.
    pub fn describe(&mut self) -> String {
        let card = match self.cards.kind {
            CardKind::Isa if self.cards.samples.is_some() => "",
            CardKind::Isa => "speaker",
            CardKind::Hda => "hda ",
            CardKind::Ac97 => "ac97 ",
            CardKind::Absent => "no sound device",
        };
        let samples = self.cards.samples.map_or(String::new(), |it| {
            format!("samples {} {}", it.rate, ["mono", "stereo"][it.is_stereo as usize])
        });
        let music = match self.cards.has_opl {
            _ if self.plays_midi => "midi",
            true => "opl",
            false => "no opl",
        };
        let voices = self.voices();
        let most = replace(&mut self.most_voices, voices).max(voices);
        format!("{card}{samples}, {music}, {voices} voices, {most} at most")
    }

    fn voices(&self) -> usize {
        self.mixer.as_ref().map_or(self.beeper.is_sounding().into(), Mixer::sounding)
    }

    fn cut(&mut self, is_ended: &dyn Fn(Source) -> bool) {
        self.mixer.iter_mut().for_each(|mixer| mixer.cut(is_ended));
        self.beeper.cut(is_ended);
    }

    /// Puts the listener where the player is.
    pub fn move_listener(&mut self, world: &World) {
        self.listener = Listener::new(world.player().at, world.player().angle);
    }

    /// Plays what happened in the last tic.
    pub fn play_events(&mut self, library: &Library, world: &World) {
        let (is_alive, is_over) = (world.player().health > 0, world.exit().is_some());
        let was_rewinding = replace(&mut self.was_rewinding, world.is_rewinding());
        if is_over || world.is_rewinding() && !was_rewinding {
            self.cut_world();
        }
        if replace(&mut self.was_alive, is_alive) && !is_alive {
            self.cut(&|source| source.pauses_with_game && source.origin.is_none());
        }
        for event in world.events() {
            if let Event::Sound { name, from } = event {
                self.move_listener(world);
                // The sounds of a level's last tic play on during the tally.
                let source =
                    Source { origin: from, pauses_with_game: !is_over, never_replaces: false };
                if let Some(lump) = self.effects.find(library, name) {
                    self.play(library, lump, source);
                }
            }
        }
    }

    fn play(&mut self, library: &Library, lump: LumpId, source: Source) {
        let is_silent = self.volume == 0 || self.cards.kind == CardKind::Absent;
        if is_silent || self.listener.loudness(source.origin) == 0 {
            return;
        }
        let Some(effect) = self.effects.effect(library, lump) else { return };
        match &mut self.mixer {
            Some(mixer) => mixer.play(&effect, source, &self.listener),
            None => self.beeper.play(&effect, source, &self.listener),
        }
    }

    fn ui_lump(&self, library: &Library, names: [Name; 2]) -> Option<LumpId> {
        names.into_iter().find_map(|name| self.effects.find(library, name))
    }

    /// Reads the sounds of the menus and these effects, so that the disk is still when they are heard.
    fn read_ahead(&mut self, library: &Library, names: &[Name]) {
        let own = names.iter().filter_map(|&name| self.effects.find(library, name));
        let ui_sounds = UI_SOUNDS.into_iter().filter_map(|names| self.ui_lump(library, names));
        let lumps: Vec<_> = own.chain(ui_sounds).filter(|_| self.volume > 0).collect();
        self.effects.read_ahead(library, &lumps);
    }

    /// Frees all that belongs to the game, which is about to be replaced.
    pub fn close_game(&mut self) {
        self.forget_effects();
        self.close_music();
    }

    fn close_music(&mut self) {
        if let Some(mut player) = take(&mut self.music).player {
            player.stop();
            player.update(&mut *self.audio);
        }
    }

    /// Sizes the cache, and reads the instruments of a game that has just been opened.
    pub fn open_game(&mut self, library: &Library) {
        self.effects = EffectCache::new(self.cards.samples.map(|it| it.rate), free_bytes());
        self.open_music(library);
    }

    /// Readies the chosen device. No tune plays until one is next asked for.
    pub fn open_music(&mut self, library: &Library) {
        self.close_music();
        if self.plays_midi {
            self.music.player = Some(Sequencer::for_midi());
        } else if self.cards.has_opl {
            self.music.read_instruments(library, &mut self.effects);
        }
    }

    /// Reads the sounds and the music of a level that has just loaded. To be called before its
    /// pictures are read: they come and go, and what stays should lie together in the heap.
    pub fn precache(&mut self, content: &Content, world: &World, map: &str) {
        self.cut(&|_| true);
        self.read_ahead(&content.library, &world.likely_sounds());
        self.change_music(content, MusicFor::Map(map, world.changed_tune()));
    }

    pub fn play_ui(&mut self, library: &Library, sound: UiSound) {
        if let Some(lump) = self.ui_lump(library, UI_SOUNDS[sound as usize]) {
            self.play(library, lump, Source::default());
        }
    }

    /// Plays an effect for the console, on a voice of its own.
    pub fn play_named(
        &mut self,
        library: &Library,
        name: &str,
        place: Option<Point>,
    ) -> Result<(), String> {
        let lump = named(name, "sound", &|name| self.effects.find(library, name))?;
        let is_sound = self.effects.effect(library, lump).is_some();
        self.play(
            library,
            lump,
            Source { origin: place, pauses_with_game: false, never_replaces: true },
        );
        if is_sound { Ok(()) } else { Err("that sound cannot be read".into()) }
    }

    /// Starts the game's own music for something, unless it is the same as before.
    pub fn change_music(&mut self, content: &Content, wanted: MusicFor<'_>) {
        self.music.change(content, wanted, &mut self.effects);
    }

    /// Plays a tune or none, whatever shows, until the game next changes its own.
    pub fn override_music(&mut self, library: &Library, name: Option<&str>) -> Result<(), String> {
        let find = |name| named(name, "tune", &|it| library.find(prefixed(*b"D_", it)));
        let tune = name.map(find).transpose()?;
        self.music.is_overridden = true;
        let has_failed =
            self.music.start(library, tune, &mut self.effects).is_none() && tune.is_some();
        match self.music.player {
            _ if !has_failed => Ok(()),
            Some(_) => Err("that tune cannot be read".into()),
            None if self.cards.has_opl => Err("the game has no instruments".into()),
            None => Err("there is no card for music".into()),
        }
    }

    /// Keeps the cards supplied. It must be called in every turn of any loop that is to be heard.
    pub fn update(&mut self, world: Option<&World>, activity: Activity) {
        let Activity { has_game, is_running, shows_volumes } = activity;
        if let (Some(world), Some(_)) = (world, &self.mixer) {
            self.move_listener(world);
        }
        if let Some(mixer) = &mut self.mixer {
            if replace(&mut self.mixed_volume, self.volume) != self.volume {
                mixer.set_volume(self.volume);
            }
            mixer.set_game_paused(!is_running);
            self.most_voices = self.most_voices.max(mixer.sounding());
            self.audio.feed(&mut |out| mixer.mix(out, &self.listener));
        } else {
            if !is_running {
                self.cut_world();
            }
            self.most_voices |= usize::from(self.beeper.is_sounding());
            self.audio.feed(&mut |_| false);
            self.beeper.update(&mut *self.audio);
        }
        if let Some(player) = &mut self.music.player {
            player
                .set_paused(has_game && !(is_running || shows_volumes || self.music.is_overridden));
            if shows_volumes {
                player.expect_volume_change();
            }
            player.set_volume(MUSIC_VOLUMES[usize::from(self.music_volume)]);
            player.update(&mut *self.audio);
        }
    }
}

/// The lump for a name that the user typed.
fn named(word: &str, kind: &str, find: &dyn Fn(Name) -> Option<LumpId>) -> Result<LumpId, String> {
    let lump = find(Name::new(word)).filter(|_| word.len() <= 6);
    lump.ok_or_else(|| format!("there is no {kind} called {word}"))
}
