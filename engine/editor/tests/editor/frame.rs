//! The keys that both views have.

use sector0_edit::Document;
use sector0_editor::Request;
use sector0_platform::Key;

use crate::rig::Rig;

#[test]
fn function_keys_become_requests() {
    let mut rig = Rig::new(Document::sectors());
    rig.tap(&[Key::F2, Key::F3, Key::F4]);
    rig.chord(Key::LShift, Key::F2);
    assert_eq!(rig.requests, [Request::Save, Request::Open, Request::New, Request::SaveAs]);
}

#[test]
fn the_menu_leads_to_requests_and_to_help() {
    let mut rig = Rig::new(Document::sectors());
    rig.tap(&[Key::Escape]);
    rig.shoot("menu");
    rig.tap(&[Key::L, Key::L, Key::Return]);
    assert_eq!(rig.requests, [Request::Leave]);
    rig.tap(&[Key::Escape, Key::H, Key::Return]);
    let first = rig.draw().clone();
    let pages = (1..20).find(|page| {
        rig.shoot(&format!("help-{page}"));
        assert!(
            rig.frame.0[16..180].iter().all(|row| row[318..] == [0; 2]),
            "page {page} is too wide"
        );
        rig.tap(&[Key::ArrowRight]);
        *rig.draw() == first
    });
    assert!(pages > Some(6));
    rig.tap(&[Key::Escape]);
    assert_eq!(rig.editor.describe(), "2d draw 0,0");
}
