//! The site that `make web` builds, in headless Chromium. The steps are in `web/test/browser.ts`.

use std::{ffi::OsStr, process::Command};

use crate::harness::Workspace;

/// Each step of the test has a time-out of its own, and the build may have to wait for another.
fn npm_run(script: &str, arguments: &[&OsStr]) {
    let mut npm = Command::new("npm");
    npm.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web"));
    let output = npm.args(["run", script, "--"]).args(arguments).output().expect("npm is missing");
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&printed));
}

#[test]
fn the_page_plays_saves_and_takes_dropped_files() {
    let folder = Workspace::new();
    let site = folder.path("site");
    npm_run("build", &[env!("CARGO_BIN_EXE_sector0").as_ref(), site.as_ref()]);
    npm_run("test", &[site.as_ref()]);
}
