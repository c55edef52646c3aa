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
