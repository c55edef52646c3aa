//! The kernel as a machine: its console, its idling and its last words.

use image::Rgb;
use serde_json::json;

use sector0_handover::address::STACK_BOTTOM;
use sector0_shell::{headless::Headless, start};

use crate::harness::{Debugger, Machine, Pc, Place, Workspace, wait_for};

#[test]
fn the_console_answers_every_command_once() {
    let folder = Workspace::new();
    let mut pc = Pc::X86_64.boot(&folder.image(&[]));
    assert_eq!(
        pc.console.ask("maps"),
        "CISTERN ARCHIVE BOILERS TERRACE FOUNDRY PENDULUM ORRERY MAZE COURT CLOISTER FURNACE"
    );

    pc.console.ask("help");
    let help = pc.console.heard.join("\n");
    for command in ["maps", "map", "renderer", "view", "spin", "play", "where"] {
        assert!(help.split_whitespace().any(|word| word == command), "no {command} in {help}");
    }

    pc.console.ask("map COURT");
    let start = pc.console.place();
    let endless = "x".repeat(5000);
    for bad in ["fly", "map", "map NOWHERE", "renderer crayon", "view 1 2", "spin x", &endless] {
        pc.console.try_ask(bad).expect_err(bad);
        assert_eq!(pc.console.place(), start);
    }
}

#[test]
fn spin_turns_a_64th_of_a_circle_for_each_frame() {
    let folder = Workspace::new();
    let mut pc = Pc::X86_64.boot(&folder.image(&[]));
    pc.console.ask("map COURT");
    let Place { x, y, .. } = pc.console.place();
    pc.console.ask(&format!("view {x} {y} 90"));
    let north = pc.monitor.video_memory();
    pc.console.ask(&format!("view {x} {y} 0"));
    assert!(pc.monitor.video_memory() != north);

    let report = pc.console.ask("spin 16");
    let time = report.strip_prefix("16 frames ").and_then(|rest| rest.strip_suffix(" ms"));
    assert!(time.is_some_and(|time| time.parse::<u32>().is_ok()), "{report}");
    assert!(pc.monitor.video_memory() == north);
}

#[test]
fn low_detail_shows_the_same_picture_for_half_the_bytes() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for pc in Pc::BOTH {
        let mut pc = pc.boot(&image);
        let mut host = Headless::new(vec![(start::BUILT_IN.into(), sector0_maps::WAD.to_vec())]);
        // Runs commands on both, compares the screens, and counts the bytes of the last command.
        let mut run = |commands: &[&str]| {
            let mut bytes = 0;
            for command in commands {
                let video = |pc: &mut Machine| {
                    pc.console.ask("video").strip_suffix(" bytes").unwrap().parse::<u32>().unwrap()
                };
                let before = video(&mut pc);
                pc.console.ask(command);
                bytes = video(&mut pc) - before;
                host.command(command).unwrap();
            }
            let colour = |x, y| host.palette()[usize::from(host.frame().0[y as usize][x as usize])];
            let same = |(x, y, seen): (_, _, &Rgb<u8>)| {
                seen.0.map(|level| level >> 2) == colour(x, y).map(|level| level >> 2)
            };
            assert!(pc.monitor.screen().0.enumerate_pixels().all(same), "{commands:?}");
            bytes
        };
        for size in ["size 1", "size 7", "size 8"] {
            let high = run(&["map COURT", size, "detail high", "spin 16 options"]);
            run(&["detail low", "map COURT", "spin 1 options", "size 2", "spin 1 options", size]);
            let low = run(&["spin 1 options", "spin 16 options"]);
            assert!(2 * low <= high, "{size}: {low} and {high}");
            run(&["map MAZE"]);
        }
        run(&["view 928 200 90"]);
        assert!(pc.monitor.video_memory() == host.frame().bytes());

        pc.console.ask("spin 1 options");
        pc.monitor.call("inject-nmi", json!({}));
        pc.await_text("CPU exception 2 (non-maskable");
    }
}

#[test]
fn the_cpu_halts_while_idle() {
    let folder = Workspace::new();
    for pc in [Pc::X86_64, Pc::I486, Pc::uefi()] {
        let mut pc = pc.boot(&folder.image(&[]));
        // In the menu, in a paused level, and between the tics of a running one.
        for command in ["maps", "map MAZE", "play"] {
            pc.console.ask(command);
            wait_for("the CPU to halt", || {
                let halted = (0..20).filter(|_| pc.monitor.is_halted()).count();
                if halted > 10 {
                    Ok(())
                } else {
                    Err(format!("{halted} of 20 looks after {command}"))
                }
            });
        }
    }
}

#[test]
fn an_exception_shows_its_cause_on_screen_and_on_com1() {
    let folder = Workspace::new();
    for pc in Pc::BOTH {
        let mut pc = pc.boot(&folder.image(&["--map", "COURT"]));
        pc.monitor.call("inject-nmi", json!({}));
        let report = pc.console.await_line(|line| line.starts_with("error:"));
        assert!(report.contains("CPU exception 2 (non-maskable interrupt) at 0x"), "{report}");
        pc.await_text("CPU exception 2 (non-maskable");
    }
}

#[test]
fn the_loader_picks_the_kernel_that_suits_the_cpu() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    let pentium = Pc { model: &["qemu-system-x86_64", "-cpu", "pentium3"], ..Pc::X86_64 };
    for (pc, code_segment) in [(Pc::X86_64, "CS64"), (pentium, "CS32"), (Pc::I486, "CS32")] {
        let registers = pc.boot(&image).monitor.registers();
        assert!(registers.contains(code_segment), "{registers}");
        let cr0 = u32::from_str_radix(&registers.split("CR0=").nth(1).unwrap()[..8], 16).unwrap();
        assert_ne!(cr0 & 1 << 2, 0, "a stray float would not fault");
    }
}

#[test]
fn quitting_switches_off_or_says_that_it_is_safe_to() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for pc in [Pc::X86_64, Pc::I486_PCI, Pc::uefi()] {
        let mut pc = pc.boot(&image);
        ["f10", "y"].into_iter().for_each(|key| pc.monitor.tap(key));
        pc.await_power_off();
    }
    // The ISA board has no switch.
    let mut pc = Pc::I486.boot(&image);
    ["f10", "y"].into_iter().for_each(|key| pc.monitor.tap(key));
    pc.await_text("safe to switch off");
}

#[test]
fn a_write_below_the_stack_stops_the_32_bit_kernel() {
    let folder = Workspace::new();
    let (mut pc, mut debugger) = Debugger::hold(Pc::I486, &folder.image(&[]));
    debugger.resume();
    pc.console.await_line(|line| line == "ready");
    debugger.interrupt();
    debugger.write_byte(STACK_BOTTOM - 1234, 0);
    debugger.detach();
    let report = pc.console.await_line(|line| line.starts_with("error:"));
    assert!(report.contains("stack overflow"), "{report}");
}
