//! The `sector0` program and the scripts, as a user meets them.

mod atomic_writes;
mod check;
mod check_ways;
mod command_line;
mod conversion;
mod edited_levels;
mod export;
mod extract;
mod host_audio;
mod image_options;
mod image_update;
mod released_images;
mod save_folder;
mod screenshot_tests;
mod setup_script;
mod zips;
