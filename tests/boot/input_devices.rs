//! USB keyboards and serial mice on BIOS PCs, and the keyboards and mice of UEFI PCs.

use std::mem::offset_of;

use sector0_handover::{PortQueue, Resident, address};
use serde_json::json;

use super::hardware_quirks::{address_after, await_ticks, counter, stall_in_bios, with_faults};
use crate::harness::{Debugger, Machine, Monitor, Pc, Place, Workspace, wait_for};

const NO_8042: &[&str] = &["-M", "i8042=off"];

#[test]
fn a_usb_keyboard_plays_through_the_bios_with_no_8042() {
    let folder = Workspace::new();
    let usb = ["-device", "qemu-xhci", "-device", "usb-kbd"];
    let mut pc = Pc::X86_64.with(NO_8042).with(&usb).boot(&folder.image(&[]));
    pc.assert_keys_play();
    pc.assert_keys_type_once_and_repeat();
}

#[test]
fn a_usb_keyboard_plays_beside_an_8042_and_with_a_bios_that_offers_no_scan_codes() {
    const IS_SCAN_CODE_OFFERED: &[u8] = &[0x9C, 0x80, 0xFC, 0x4F];
    let folder = Workspace::new();
    let image = folder.image(&[]);
    let usb = ["-usb", "-device", "usb-kbd"];
    let (mut pc, mut debugger) = Debugger::hold(Pc::I486_PCI.with(&usb), &image);
    debugger.resume();
    pc.console.await_line(|line| line == "ready");
    pc.assert_keys_play();

    // Once the loader listens for some other function, the keys end up in the BIOS's buffer.
    debugger.interrupt();
    debugger.write_byte(address_after(&image, IS_SCAN_CODE_OFFERED) - 1, 0xFF);
    debugger.detach();
    let start = pc.start_playing();
    pc.monitor.press(&["left"]);
    pc.await_place("a half turn", |at| (150..210).contains(&(at.angle - start.angle).abs()));
    pc.monitor.release(&["left"]);
    pc.await_no_key_held();
    pc.assert_keys_type_once_and_repeat();
}

#[test]
fn a_serial_mouse_on_com2_plays_beside_the_console_and_is_heard_in_a_bios_call() {
    const COM2_COUNT: usize = address::RESIDENT
        + offset_of!(Resident, mailbox.serial)
        + size_of::<PortQueue>()
        + offset_of!(PortQueue, written);
    let folder = Workspace::new();
    let image = with_faults(&folder, &folder.image(&[]), "");
    let mouse = ["-chardev", "msmouse,id=mouse", "-device", "isa-serial,chardev=mouse,index=1"];
    let mut pc = Pc::X86_64_IDE.with(NO_8042).with(&mouse).boot(&image);
    pc.assert_mouse_turns();

    stall_in_bios(&mut pc, "map MAZE");
    let before = counter(&mut pc, COM2_COUNT) as u16;
    (0..10).for_each(|_| pc.monitor.move_mouse(1, 0));
    wait_for("ten packets", || {
        let bytes = counter(&mut pc, COM2_COUNT) as u16 - before;
        if bytes == 30 { Ok(()) } else { Err(format!("{bytes} bytes")) }
    });
    pc.monitor.human("qemu-io boot \"resume held\"");
    pc.console.await_answer().unwrap();
    pc.assert_mouse_turns();
}

#[test]
fn a_serial_mouse_on_com1_works_the_menu_and_is_sent_nothing() {
    let folder = Workspace::new();
    let log = folder.path("sent").to_str().unwrap().replace(',', ",,");
    let mouse = format!("msmouse,id=mouse,logfile={log}");
    let model = Pc::I486_PCI.with(NO_8042).with(&["-chardev", &mouse, "-serial", "chardev:mouse"]);
    let mut pc = model.switch_on(&folder.image(&[]));
    await_ticks(&mut pc, 1);
    pc.await_text("Choose a level");
    pc.monitor.move_mouse(0, 30);
    [true, false].into_iter().for_each(|down| pc.monitor.set_left_button(down));
    pc.await_text("Sound volume");
    assert_eq!(folder.read("sent"), b"");
}

/// Adds a USB device, and pokes it until the player has moved or turned as is `wanted`.
fn plug_in(pc: &mut Machine, driver: &str, poke: fn(&mut Monitor), wanted: fn([Place; 2]) -> bool) {
    let start = pc.start_playing();
    pc.monitor.call("device_add", json!({ "driver": driver }));
    wait_for(driver, || {
        poke(&mut pc.monitor);
        // Any faster, and QEMU's queue would overflow and lose keys.
        pc.await_tics(4);
        wanted([start, pc.console.place()]).then_some(()).ok_or_else(String::new)
    });
}

/// QEMU gives its input to the newest device of each kind.
#[test]
fn uefi_plays_with_ps2_and_with_usb_that_goes_with_keys_down_and_comes_late() {
    let folder = Workspace::new();
    let mut pc = Pc::uefi().with(&["-M", "i8042=on,vmport=off"]).boot(&folder.image(&[]));
    let assert_wheel_works_the_menu = |pc: &mut Machine| {
        pc.monitor.tap("f2");
        pc.await_answer("screen", "menu Save game: 1: empty");
        pc.monitor.turn_wheel(false);
        pc.await_answer("screen", "menu Save game: 2: empty");
    };
    pc.assert_keys_type_once_and_repeat();
    pc.assert_two_keys_are_held();
    for device in ["keyboard", "mouse"] {
        pc.monitor.call("device_del", json!({ "id": device }));
    }
    pc.await_no_key_held();

    pc.assert_keys_play();
    pc.assert_mouse_turns();
    assert_wheel_works_the_menu(&mut pc);

    plug_in(&mut pc, "usb-mouse", |it| it.move_mouse(2, 0), |[from, to]| from.angle != to.angle);
    assert_wheel_works_the_menu(&mut pc);
    pc.monitor.press(&["left"]);
    plug_in(&mut pc, "usb-kbd", |it| it.tap("w"), |[from, to]| (from.x, from.y) != (to.x, to.y));
    for half in [0..180, 180..360] {
        pc.await_place("the PS/2 keyboard's turn to go on", |at| half.contains(&at.angle));
    }
}

/// The driver has room for 16 devices, and two are there already.
#[test]
fn uefi_reads_a_keyboard_that_is_left_to_the_firmware() {
    let folder = Workspace::new();
    let mice = ["-device", "usb-mouse,bus=more.0"].repeat(14);
    let model = Pc::uefi().with(&["-device", "qemu-xhci,id=more,p2=15,p3=15"]).with(&mice);
    let mut pc = model.boot(&folder.image(&[]));
    plug_in(&mut pc, "usb-kbd", |it| it.tap("w"), |[from, to]| (from.x, from.y) != (to.x, to.y));
    pc.assert_keys_type_once_and_repeat();

    // A second keystroke ends the first, which shows that it is the firmware that reads them.
    let start = pc.start_playing();
    pc.monitor.press(&["left"]);
    pc.await_place("a half turn", |at| (150..210).contains(&(at.angle - start.angle).abs()));
    pc.monitor.tap("w");
    pc.await_no_key_held();
}
