//! The same disk draws the host's frames in DOSBox and in Bochs.

use std::path::Path;

use sector0_shell::{headless::Headless, start};

use crate::harness::{Guest, Workspace};

fn draws_as_the_host_does(medium: &str, boot: impl Fn(&Path) -> Guest) {
    let folder = Workspace::new();
    let mut guest = boot(&folder.image(&["--media", medium]));
    guest.console.await_line(|line| line == "ready");
    let mut host = Headless::new(vec![(start::BUILT_IN.into(), sector0_maps::WAD.to_vec())]);
    let mut checksums = Vec::new();
    for (map, view) in [("map MAZE", "view 928 200 90"), ("map COURT", "view 56 112 96")] {
        for command in [map, view] {
            guest.console.ask(command);
            host.command(command).unwrap();
        }
        checksums.push(guest.console.ask("frame"));
        assert_eq!(checksums.last(), host.command("frame").ok().as_ref(), "{map}");
    }
    assert_ne!(checksums[0], checksums[1]);
}

#[test]
fn dosbox_boots_the_disk() {
    draws_as_the_host_does("disk", |image| Guest::dosbox(image, ""));
}

#[test]
fn dosbox_boots_the_floppy() {
    draws_as_the_host_does("floppy", |image| Guest::dosbox(image, ""));
}

#[test]
fn bochs_boots_the_disk_into_long_mode() {
    draws_as_the_host_does("disk", |image| Guest::bochs(image, "athlon64_venice"));
}

#[test]
fn bochs_boots_the_floppy_on_a_pentium() {
    draws_as_the_host_does("floppy", |image| Guest::bochs(image, "pentium"));
}

#[test]
fn dosbox_with_an_ega_card_gets_a_sentence() {
    let folder = Workspace::new();
    let mut guest = Guest::dosbox(&folder.image(&[]), "[dosbox]\nmachine=ega");
    let sentence = guest.console.await_line(|line| !line.is_empty());
    assert!(sentence.contains("a VGA"), "{sentence}");
}
