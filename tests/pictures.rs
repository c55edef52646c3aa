//! What is on the screen: equal to the golden pictures, and to what the host draws.

use std::io::Cursor;

use crate::harness::{Pc, Screen, Workspace, assert_golden, freedoom};

/// A golden picture's name, and its map, renderer and `X,Y,ANGLE`.
type View = [&'static str; 4];

const BUILT_IN: &[View] = &[];

const FREEDOOM: &[View] = &[];

fn check_views(files: &[&str], views: &[View]) {
    let folder = Workspace::new();
    let mut pc = Pc::X86_64.boot(&folder.image(files));
    let mut screens = Vec::new();
    for &[name, map, renderer, at] in views {
        pc.console.ask(&format!("map {map}"));
        pc.console.ask(&format!("renderer {renderer}"));
        pc.console.ask(&format!("view {}", at.replace(',', " ")));
        let screen = pc.monitor.screen();

        let shot = ["shot", "--map", map, "--renderer", renderer, "--at", at, "-o", "host.png"];
        folder.sector0(&[&shot, files].concat()).succeeded();
        let host = folder.read("host.png");
        assert!(
            pc.monitor.video_memory() == palette_indices(&host) && screen == Screen::decode(&host),
            "the kernel and the host disagree:\n{}\n{}",
            screen.keep_as(&format!("{name}.kernel")),
            Screen::decode(&host).keep_as(&format!("{name}.host")),
        );
        screens.push((name, screen));
    }
    assert_golden(&screens);
}

fn palette_indices(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut indices).unwrap();
    indices
}

#[test]
fn built_in_views() {
    check_views(&[], BUILT_IN);
}

#[test]
fn freedoom_views() {
    check_views(&[freedoom("freedoom1.wad").to_str().unwrap()], FREEDOOM);
}

#[test]
fn the_menu() {
    let folder = Workspace::new();
    let mut pc = Pc::X86_64.boot(&folder.image(&[]));
    assert_golden(&[("menu", pc.await_text("COURT"))]);
}
