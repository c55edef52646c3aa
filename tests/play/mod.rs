//! Playing: input, pictures, sound, replays and the editor.

mod browser;
mod editor;
mod episode;
mod freedoom;
mod keys;
mod multiplayer;
mod replays;
mod screenshots;
mod sound;
mod text_maps;
mod time_travel;
