//! PCs that are too small, lack a device, or keep the kernel waiting in the BIOS.

use std::{
    fs,
    mem::offset_of,
    ops::Range,
    path::{Path, PathBuf},
};

use sector0_handover::{Resident, SECTOR_BYTES, TIMER_DIVISOR, address, boot_sector, program};

use crate::harness::{Debugger, Machine, Pc, Register, Workspace, freedoom, wait_for};

const VOLUME_START: usize = 2048;
const BIOS_TICKS: usize = 0x46C;
const TICKS: usize = address::RESIDENT + offset_of!(Resident, mailbox.ticks);

/// Waits for `words` on the text screen.
#[track_caller]
fn await_sentence(pc: &mut Machine, words: &str) {
    wait_for(words, || {
        let cells = pc.monitor.memory(0xB_8000, 80 * 25 * 2);
        let text: String = cells.into_iter().step_by(2).map(char::from).collect();
        if text.contains(words) { Ok(()) } else { Err(text) }
    });
}

/// Requires the loader to give this reason on COM1 and on screen.
#[track_caller]
fn assert_refused(pc: &mut Machine, reason: &str) {
    let line = pc.console.await_line(|line| line.starts_with("error:") || line == "ready");
    assert!(line.starts_with(&format!("error: Sector Zero cannot start: {reason}")), "{line}");
    await_sentence(pc, &format!("Sector Zero cannot start: {reason}"));
}

/// Where the loader lies in the image of a disk.
fn loader_in(image: &[u8]) -> Range<usize> {
    let [start, end] = [boot_sector::LOADER_START, boot_sector::LOADER_END].map(|at| {
        (VOLUME_START + usize::from(u16::from_le_bytes([image[at], image[at + 1]]))) * SECTOR_BYTES
    });
    start..end
}

fn place_of(loader: &[u8], code: &[u8]) -> usize {
    loader.windows(code.len()).position(|bytes| bytes == code).expect("no such code")
}

/// The address just after some of the loader's machine code.
pub fn address_after(image: &Path, code: &[u8]) -> usize {
    let image = fs::read(image).unwrap();
    address::BOOT_SECTOR + SECTOR_BYTES + place_of(&image[loader_in(&image)], code) + code.len()
}

/// The image behind QEMU's driver for faults, which follows these rules.
pub fn with_faults(folder: &Workspace, image: &Path, rules: &str) -> PathBuf {
    folder.write("faults", rules);
    format!("blkdebug:{}:{}", folder.path("faults").display(), image.display()).into()
}

pub fn counter(pc: &mut Machine, address: usize) -> u32 {
    u32::from_le_bytes(pc.monitor.memory(address, 4).try_into().unwrap())
}

/// The timer interrupts that the kernel has counted.
fn ticks(pc: &mut Machine) -> u32 {
    counter(pc, TICKS)
}

pub fn await_ticks(pc: &mut Machine, count: u32) {
    let due = ticks(pc) + count;
    wait_for("the clock to run", || (ticks(pc) >= due).then_some(()).ok_or_else(String::new));
}

/// Sends a command whose first read the drive holds back, so that the CPU waits in the BIOS.
pub fn stall_in_bios(pc: &mut Machine, command: &str) {
    pc.monitor.human("qemu-io boot \"break read_aio held\"");
    let bios_ticks = counter(pc, BIOS_TICKS);
    pc.console.send(command);
    wait_for("the BIOS to count time, as it does during a call only", || {
        (counter(pc, BIOS_TICKS) > bios_ticks + 1).then_some(()).ok_or_else(String::new)
    });
}

fn turn_a20_off(pc: &mut Machine) {
    pc.monitor.human("o /b 0x92 0");
    assert!(pc.monitor.registers().contains("A20=0"));
}

/// QEMU has neither, so each is acted: the flags come back as that CPU would leave them.
#[test]
fn an_8086_and_a_286_get_a_sentence() {
    const READ_FLAGS: &[u8] = &[0x9C, 0x58];
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for flags in [0xF002, 0x0002] {
        let (mut pc, mut debugger) =
            Debugger::stop_at(Pc::X86_64_IDE, &image, address_after(&image, READ_FLAGS));
        debugger.set(Register::Ax, flags);
        debugger.detach();
        assert_refused(&mut pc, "it needs a 386 or a later processor.");
    }
}

/// Had the loader run CPUID all the same, it would have found long mode.
#[test]
fn a_cpu_without_cpuid_gets_the_32_bit_kernel() {
    const SET_ID_FLAG: &[u8] = &[0x68, 0x00, 0x00, 0x20, 0x00, 0x9D];
    let folder = Workspace::new();
    let image = folder.image(&[]);
    let (mut pc, mut debugger) =
        Debugger::stop_at(Pc::X86_64_IDE, &image, address_after(&image, SET_ID_FLAG));
    debugger.set(Register::Flags, 0x0002);
    debugger.detach();
    pc.console.await_line(|line| line == "ready");
    assert!(pc.monitor.registers().contains("CS32"));
}

#[test]
fn shift_at_boot_gets_the_32_bit_kernel() {
    const SHIFT_FLAGS: usize = 0x417;
    let folder = Workspace::new();
    let image = with_faults(&folder, &folder.image(&[]), "");
    for (key, mode) in [("shift", "CS32"), ("shift_r", "CS32"), ("ctrl", "CS64")] {
        // A stopped PC takes no keys, so the drive holds the boot back while the key goes down.
        let (mut pc, debugger) = Debugger::stop_at(Pc::X86_64_IDE, &image, address::BOOT_SECTOR);
        pc.monitor.human("qemu-io boot \"break read_aio held\"");
        debugger.detach();
        pc.monitor.press(&[key]);
        wait_for("the BIOS to see the key", || {
            (pc.monitor.memory(SHIFT_FLAGS, 1)[0] & 7 != 0).then_some(()).ok_or_else(String::new)
        });
        pc.monitor.human("qemu-io boot \"remove_break held\"");
        pc.console.await_line(|line| line == "ready");
        assert!(pc.monitor.registers().contains(mode), "{key}");
    }
}

/// Every way works in QEMU. So the loader's code for the others is changed to do nothing.
#[test]
fn a20_comes_on_by_whichever_way_there_is() {
    const SPOILERS: [(&str, [&[u8]; 2]); 3] = [
        ("BIOS", [&[0xB8, 0x01, 0x24], &[0xB8, 0xF1, 0x24]]),
        ("8042", [&[0xB0, 0xDF, 0xE6], &[0xB0, 0xDD, 0xE6]]),
        ("port 92", [&[0xE4, 0x92, 0x0C, 2], &[0xE4, 0x92, 0x0C, 0]]),
    ];
    let folder = Workspace::new();
    let path = folder.image(&[]);
    let whole = folder.read("disk.img");
    for ways in [&["BIOS"][..], &["8042"], &["port 92"], &["8042", "port 92"], &[]] {
        let mut image = whole.clone();
        let loader = &mut image[loader_in(&whole)];
        for (_, [code, spoilt]) in SPOILERS.iter().filter(|(way, _)| !ways.contains(way)) {
            let at = place_of(loader, code);
            loader[at..][..code.len()].copy_from_slice(spoilt);
        }
        let checksum = program::checksum(loader).to_le_bytes();
        image[boot_sector::LOADER_CHECKSUM..][..2].copy_from_slice(&checksum);
        folder.write("disk.img", image);

        let (mut pc, debugger) = Debugger::stop_at(Pc::X86_64_IDE, &path, address::BOOT_SECTOR);
        turn_a20_off(&mut pc);
        debugger.detach();
        let line = pc.console.await_line(|line| line.starts_with("error:") || line == "ready");
        if ways.is_empty() {
            assert!(line.ends_with("(the A20 gate is stuck)."), "{line}");
            await_sentence(&mut pc, "cannot reach the memory above 1 MB");
        } else {
            assert_eq!(line, "ready", "{ways:?}");
            assert!(pc.monitor.registers().contains("A20=1"), "{ways:?}");
            // SeaBIOS uses that port too.
            assert_eq!(pc.monitor.port(0x92) & 2 == 0, ways[0] == "8042", "{ways:?}");
        }
    }
}

#[test]
fn a20_is_turned_on_again_if_a_bios_call_leaves_it_off() {
    let folder = Workspace::new();
    let image = with_faults(&folder, &folder.image(&[]), "");
    for model in [Pc::X86_64_IDE, Pc::I486] {
        let mut pc = model.boot(&image);
        stall_in_bios(&mut pc, "map COURT");
        turn_a20_off(&mut pc);
        pc.monitor.human("qemu-io boot \"resume held\"");
        assert_eq!(pc.console.await_line(|_| true), "ok");
        pc.console.ask("spin 1");
    }
}

#[test]
fn too_little_memory_gets_a_sentence() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for memory_mb in [2, 3] {
        assert_refused(&mut Pc { memory_mb, ..Pc::I486 }.switch_on(&image), "it needs 4 MB");
    }
}

#[test]
fn a_4_mb_pc_plays_though_its_bios_keeps_384_kib() {
    let folder = Workspace::new();
    let mut pc = Pc::I486.with(&["-m", "3712K"]).boot(&folder.image(&[]));
    for map in pc.console.ask("maps").split(' ') {
        pc.console.ask(&format!("map {map}"));
        pc.console.ask("spin 2");
    }
    assert!(!pc.console.heard.iter().any(|line| line.starts_with("warning:")));
}

#[test]
fn no_vga_gets_a_sentence() {
    let folder = Workspace::new();
    let mut pc = Pc::I486.with(&["-vga", "none"]).switch_on(&folder.image(&[]));
    let line = pc.console.await_line(|line| line.starts_with("error:") || line == "ready");
    assert_eq!(line, "error: Sector Zero cannot start: it needs a VGA card.");
}

#[test]
fn a_bad_sector_gets_a_sentence() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    let failing_at = |sector: usize| {
        let rules = format!("[inject-error]\nevent = \"read_aio\"\nsector = \"{sector}\"\n");
        Pc::I486.switch_on(&with_faults(&folder, &image, &rules))
    };
    let loader = loader_in(&fs::read(&image).unwrap());
    await_sentence(&mut failing_at(loader.start / SECTOR_BYTES), "cannot read its disk");
    assert_refused(&mut failing_at(VOLUME_START + 1), "the drive cannot read sector");
}

#[test]
fn the_game_runs_without_an_8042() {
    let folder = Workspace::new();
    let mut pc = Pc::X86_64_IDE.with(&["-M", "pc,i8042=off"]).boot(&folder.image(&[]));
    pc.console.ask("map COURT");
    let start = pc.console.place();
    pc.console.ask("play");
    await_ticks(&mut pc, 20);
    assert_eq!(pc.console.place(), start);
}

#[test]
fn the_game_runs_with_no_uart_or_nobody_listening() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    // The console's UART moves to COM4, or becomes COM2.
    for arguments in [["-global", "isa-serial.iobase=0x2e8"], ["-serial", "null"]] {
        let mut pc = Pc::I486.with(&arguments).switch_on(&image);
        await_ticks(&mut pc, 1);
        pc.await_text("Choose a level");
        pc.monitor.tap("grave_accent");
        ["w", "h", "e", "r", "e"].into_iter().for_each(|key| pc.monitor.tap(key));
        pc.await_text("where");
    }
}

#[test]
fn keys_and_time_carry_on_through_a_bios_call() {
    let folder = Workspace::new();
    folder.write("hall.txt", include_str!("../fixtures/hall.txt"));
    let image = folder.image(&[freedoom("freedoom1.wad").to_str().unwrap(), "hall.txt"]);
    for model in [Pc::X86_64_IDE, Pc::I486] {
        let mut pc = model.boot(&with_faults(&folder, &image, ""));
        pc.console.ask("map HALL");
        let start = pc.console.place();
        pc.console.ask("play");
        pc.monitor.press(&["w"]);
        pc.await_place("the player to walk", |place| place != start);
        pc.console.ask("view 160 224 0");

        stall_in_bios(&mut pc, "map E1M1");
        let clocks = |pc: &mut Machine| {
            let low_memory = pc.monitor.memory(0, TICKS + 4);
            [TICKS, BIOS_TICKS]
                .map(|at| u32::from_le_bytes(*low_memory[at..].first_chunk().unwrap()))
        };
        let before = clocks(&mut pc);
        pc.monitor.release(&["w"]);
        // Together, more than the keyboard itself can hold.
        for _ in 0..12 {
            pc.monitor.tap("z");
            // Mouse bytes come between, and read as keys they would press W.
            pc.monitor.move_mouse(0x11, 0);
            await_ticks(&mut pc, 4);
            pc.monitor.move_mouse(-0x11, 0);
            await_ticks(&mut pc, 4);
        }
        pc.monitor.press(&["d"]);
        pc.console.send("map HALL");
        await_ticks(&mut pc, 4);
        let after = clocks(&mut pc);
        let ours = (after[0] - before[0]) * u32::from(TIMER_DIVISOR);
        let theirs = (after[1] - before[1]) << 16;
        assert!(ours.abs_diff(theirs) < 2 << 16, "{ours} and {theirs} cycles of the timer");
        pc.monitor.human("qemu-io boot \"resume held\"");

        for _ in 0..2 {
            assert_eq!(pc.console.await_line(|line| !line.starts_with("warning:")), "ok");
        }
        pc.console.ask("play");
        let end = pc.await_place("the player to strafe", |place| place.y < start.y - 32);
        assert_eq!(end.x, start.x, "W is stuck");
    }
}

#[test]
fn the_floppy_motor_stops_and_starts_again() {
    const MOTOR_A: u8 = 0x10;
    let is_running = |pc: &mut Machine| pc.monitor.port(0x3F2) & MOTOR_A != 0;
    let folder = Workspace::new();
    let floppy = Pc { medium: &["-device", "floppy,drive=boot,drive-type=144"], ..Pc::I486 };
    let image = folder.image(&["--media", "floppy"]);
    let (mut pc, debugger) = Debugger::stop_at(floppy, &image, address::BOOT_SECTOR);
    assert!(is_running(&mut pc));
    debugger.detach();
    pc.console.await_line(|line| line == "ready");
    wait_for("the motor to stop", || (!is_running(&mut pc)).then_some(()).ok_or_else(String::new));
    pc.console.ask("map COURT");
    pc.console.ask("spin 1");
    assert!(!pc.console.heard.iter().any(|line| line.starts_with("warning:")));
}
