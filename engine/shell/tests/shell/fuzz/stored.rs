//! Saves and replays that are damaged, and then given a right checksum.

use std::sync::LazyLock;

use fastrand::Rng;
use sector0_shell::headless::Headless;

use super::{fuzz, mutate};
use crate::replays::recorded;
use crate::saves::{reseal, saved_in_maze};

type Disk = Vec<(String, Vec<u8>)>;

fn damaged(disk: &Disk, name: &str, random: &mut Rng) -> Headless {
    let mut disk = disk.clone();
    let (_, bytes) = disk.iter_mut().find(|(other, _)| other == name).unwrap();
    mutate::bytes(bytes, random);
    reseal(bytes);
    Headless::new(disk)
}

/// Whatever is refused leaves no map to play, so that only what loads counts as played.
fn try_out(mut engine: Headless, command: &str) -> Headless {
    if engine.command(command).is_err() {
        engine.command("open SECTOR0.DAT").unwrap();
    }
    engine
}

#[test]
fn saves() {
    static DISK: LazyLock<Disk> = LazyLock::new(|| saved_in_maze().files());
    LazyLock::force(&DISK);
    fuzz(|random| try_out(damaged(&DISK, "SAVE1.SAV", random), "load 1"));
}

#[test]
fn replays() {
    static DISK: LazyLock<Disk> = LazyLock::new(|| recorded().0.files());
    LazyLock::force(&DISK);
    fuzz(|random| {
        let mut engine = try_out(damaged(&DISK, "TOUR.RPL", random), "replay tour");
        (0..3).for_each(|_| engine.step_after(450));
        _ = engine.command("stop");
        engine
    });
}
