//! Tests of the whole system: the `sector0` program, and its images booted in an emulator.

mod bad_files;
mod bench;
mod bringing_back;
mod check;
mod copied;
mod echo;
mod editor;
mod emulators;
mod episode;
mod export;
mod extract;
mod fight;
mod freedoom;
mod harness;
mod instructions;
mod keeping;
mod kernel;
mod keys;
mod maps;
mod media;
mod memory;
mod pictures;
mod replays;
mod tool;
mod traps;
mod writing;
