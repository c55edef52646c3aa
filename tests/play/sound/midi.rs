//! What goes down the cable of an MPU-401.

use std::{fs, mem::offset_of};

use sector0_handover::{Resident, address::RESIDENT};

use super::{lumps, throttle};
use crate::harness::{Debugger, Guest, Pc, Workspace, wait_for};

/// Waits until what `sent` gives ends with `wanted`.
#[track_caller]
fn await_bytes(wanted: &[u8], sent: impl Fn() -> Vec<u8>) {
    wait_for(&format!("the bytes {wanted:x?}"), || {
        let sent = sent();
        if sent.ends_with(wanted) { Ok(()) } else { Err(format!("{sent:x?}")) }
    });
}

#[test]
fn dosbox_is_sent_a_note_and_its_end() {
    let folder = Workspace::new();
    folder.write("hall.txt", include_str!("../../fixtures/hall.txt"));
    folder.write("notes.wad", lumps::notes());
    folder.write("SECTOR0.CFG", "sector0 settings 1\nmusic-device midi\n");
    folder.write("cable", "");
    let image = folder.image(&["notes.wad", "hall.txt"]);
    folder.mtools("mcopy", &["SECTOR0.CFG", "::"]);
    // DOSBox takes the file for a sequencer device, and writes each byte as the second of four.
    let mut guest = Guest::dosbox(&image, "[midi]\nmididevice=oss\nmidiconfig=cable,0");
    let sent = || folder.read("cable").into_iter().skip(1).step_by(4).collect();
    guest.console.await_line(|line| line == "ready");
    assert!(guest.console.ask("sound").contains("stereo, midi"));
    guest.console.ask("music note");
    await_bytes(&[0xC0, 0, 0xB0, 7, 100, 0xB0, 10, 64, 0x90, 69, 127], sent);
    guest.console.ask("music off");
    await_bytes(&[0xB0, 121, 0, 0xB0, 123, 0], sent);
}

/// QEMU has no MPU-401. A port that only records stands in for it, and the test fills the queue.
#[test]
fn the_real_mode_twin_sends_a_hush_and_cues_while_the_disk_stalls() {
    const NOTE: [u8; 3] = [0x90, 69, 127];
    let folder = Workspace::new();
    let cable = folder.path("cable");
    let recorder = format!("file,id=cable,path={}", cable.to_str().unwrap().replace(',', ",,"));
    let pc = Pc::X86_64
        .with(&["-chardev", &recorder, "-device", "isa-debugcon,iobase=0x330,chardev=cable"])
        .with(&[
            "-chardev",
            "null,id=no",
            "-device",
            "isa-debugcon,iobase=0x331,chardev=no,readback=0x80",
        ]);
    let (mut pc, mut debugger) = Debugger::hold(pc, &folder.image(&[]));
    debugger.resume();
    pc.console.await_line(|line| line == "ready");
    pc.console.ask("map COURT");
    let stalls = RESIDENT + offset_of!(Resident, sound.stalls);
    let before = pc.monitor.memory(stalls, 4);
    throttle(&mut pc, 1);
    pc.console.send("save 1");
    wait_for("a stall", || {
        if pc.monitor.memory(stalls, 4) == before { Err("none".into()) } else { Ok(()) }
    });

    let now = pc.monitor.memory(RESIDENT + offset_of!(Resident, mailbox.ticks), 2);
    debugger.interrupt();
    let cues = NOTE.map(|byte| [byte, 0, now[0], now[1]]);
    for (field, bytes) in [
        (offset_of!(Resident, sound.midi.slots), cues.as_flattened()),
        (offset_of!(Resident, sound.midi.written), &[3]),
        (offset_of!(Resident, sound.midi_port), &0x330_u16.to_le_bytes()),
    ] {
        (RESIDENT + field..).zip(bytes).for_each(|(at, &byte)| debugger.write_byte(at, byte));
    }
    debugger.detach();
    let hush = (0xB0..=0xBF).rev().flat_map(|control| [control, 121, 0, 123, 0]);
    await_bytes(&Vec::from_iter(hush.chain(NOTE)), || fs::read(&cable).unwrap());
}
