//! Emulated PCs that play together, with real keys and real drivers.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::Stdio,
};

use crate::harness::{
    Console, Guest, Machine, Pc, Pending, Process, Workspace, freedoom, hub, null_modem, wait_for,
};

/// Face to face. Further behind the second player than shots push is a line that ends the map.
const DUEL: &str = "sector0 sectors 1\nsector hall\n0,0 900,0 900,200 0,200\n\
    sector porch\n900,0 999,0 999,200 900,200 action=52\nthing 1 140,100\nthing 2 300,100 angle=180\nthing 3 60,40";

/// Each machine needs a disk of its own.
fn disk(options: &[&str]) -> (Workspace, PathBuf) {
    let folder = Workspace::new();
    folder.write("map01.txt", DUEL);
    let image = folder.image(&[options, &["map01.txt"]].concat());
    (folder, image)
}

fn start(host: &mut Console, terms: &str, guests: &mut [&mut Console]) {
    host.ask(&format!("host {terms}"));
    for guest in guests.iter_mut() {
        guest.ask(&format!("join {}", terms.split(' ').next().unwrap()));
    }
    host.await_line(|line| line == "joined");
    guests.iter_mut().for_each(|it| _ = it.await_line(|line| line == "joined"));
}

#[track_caller]
fn await_answer(console: &mut Console, command: &str, is_wanted: impl Fn(&str) -> bool) {
    wait_for(command, || {
        let answer = console.ask(command);
        if is_wanted(&answer) { Ok(()) } else { Err(answer) }
    });
}

/// Pauses with a key, and waits until the other has the same world.
#[track_caller]
fn assert_in_step(pc: &mut Machine, other: &mut Console) {
    pc.monitor.tap("p");
    wait_for("equal worlds", || {
        let sums = [pc.console.ask("checksum"), other.ask("checksum"), pc.console.ask("checksum")];
        if sums.iter().all(|it| *it == sums[0]) { Ok(()) } else { Err(sums.join(" ")) }
    });
    assert!(![&pc.console, other].iter().flat_map(|it| &it.heard).any(|it| it.starts_with("left")));
}

/// Asks until the tally gives way, which it does not in its first second.
#[track_caller]
fn go_on(pc: &mut Machine, map: &str, ask: fn(&mut Machine)) {
    wait_for(map, || {
        ask(pc);
        let screen = pc.console.ask("screen");
        if screen == format!("playing {map}") { Ok(()) } else { Err(screen) }
    });
}

#[test]
fn a_486_and_an_x86_64_play_co_op_over_a_null_modem_to_the_next_map() {
    let (game, ends) = (freedoom("freedoom2.wad"), null_modem());
    let disks = [0, 1].map(|_| disk(&[game.to_str().unwrap()]));
    let mut old = Pc::I486.on_com2(ends[0]).boot(&disks[0].1);
    let mut new = Pc::X86_64.on_com2(ends[1]).boot(&disks[1].1);
    start(&mut old.console, "serial 2 coop", &mut [&mut new.console]);
    assert_eq!(new.console.ask("players"), "140 100 300 100");
    ["y", "g", "o", "ret"].into_iter().for_each(|key| old.monitor.tap(key));
    new.await_text("go");
    new.monitor.press(&["s"]);
    old.await_answer("screen", "tally MAP01");
    new.monitor.release(&["s"]);
    go_on(&mut old, "MAP02", |pc| pc.monitor.tap("ret"));
    new.await_answer("screen", "playing MAP02");
    let start = new.console.ask("players");
    old.monitor.press(&["w"]);
    await_answer(&mut new.console, "players", |it| it != start);
    assert_in_step(&mut new, &mut old.console);
}

#[test]
fn a_486_on_its_floppy_frags_an_x86_64_over_ne2000_and_uefi_stays_on_when_they_go() {
    let (hub, disks) = (hub(), [&["--media", "floppy"][..], &[], &[]].map(disk));
    let mut old = Pc::FLOPPY.on_hub("ne2k_isa", 1, hub).boot(&disks[0].1);
    let mut new = Pc::X86_64.on_hub("ne2k_pci,romfile=", 2, hub).boot(&disks[1].1);
    let mut laptop = Pc::uefi().on_hub("virtio-net-pci,romfile=", 3, hub).boot(&disks[2].1);
    old.console.ask("host lan 3 deathmatch frags=1");
    new.console.ask("join lan");
    old.await_answer("screen", "menu Hosting: Start now");
    laptop.console.ask("join lan");
    for pc in [&mut old, &mut new, &mut laptop] {
        pc.console.await_line(|line| line == "joined");
    }
    old.monitor.press(&["ctrl"]);
    laptop.await_answer("screen", "tally MAP01");
    new.await_answer("screen", "tally MAP01");
    new.await_text("Grey (you)");
    old.console.ask("leave");
    laptop.console.await_line(|line| line == "left Green");
    drop(new);
    laptop.console.await_line(|line| line == "left Grey");
    // Taps this quick would overflow the queue of QEMU's USB keyboard.
    go_on(&mut laptop, "MAP01", |pc| _ = pc.console.ask("play"));
    laptop.await_answer("players", "60 40");
}

#[test]
fn dosbox_joins_qemu() {
    let (ends, disks) = (null_modem(), [0, 1].map(|_| disk(&[])));
    let mut qemu = Pc::uefi().on_com2(ends[0]).boot(&disks[0].1);
    let cable = format!("serial2=nullmodem server:127.0.0.1 port:{} transparent:1", ends[1].port());
    let mut dosbox = Guest::dosbox(&disks[1].1, &cable);
    dosbox.console.await_line(|line| line == "ready");
    start(&mut qemu.console, "serial 2 deathmatch", &mut [&mut dosbox.console]);
    qemu.monitor.press(&["ctrl"]);
    await_answer(&mut dosbox.console, "frags", |it| it == "1 0");
    assert_in_step(&mut qemu, &mut dosbox.console);
}

#[test]
fn with_no_other_port_com1_is_the_null_modem_and_never_again_the_console() {
    let (ends, disks) = (null_modem(), [0, 1].map(|_| disk(&[])));
    let mut host = Pc::X86_64.on_com2(ends[0]).boot(&disks[0].1);
    let mut guest = Pc::I486.boot(&disks[1].1);
    guest.console.ask("join serial");
    let mut com1 = guest.console.link.get_ref().try_clone().unwrap();
    let cable = TcpStream::connect(ends[1]).unwrap();
    for (mut from, mut to) in [(&com1, &cable), (&cable, &com1)]
        .map(|it| (it.0.try_clone().unwrap(), it.1.try_clone().unwrap()))
    {
        std::thread::spawn(move || std::io::copy(&mut from, &mut to));
    }
    start(&mut host.console, "serial 2 coop", &mut []);
    guest.monitor.press(&["w"]);
    host.await_answer("players", "140 100 172 100");
    guest.monitor.release(&["w"]);
    ["grave_accent", "l", "e", "a", "v", "e", "ret"]
        .into_iter()
        .for_each(|key| guest.monitor.tap(key));
    host.console.await_line(|line| line == "left Grey");
    com1.write_all(b"\nmap COURT\n").unwrap();
    ["w", "h", "e", "r", "e", "ret"].into_iter().for_each(|key| guest.monitor.tap(key));
    guest.await_text("no map is loaded");
}

#[test]
fn a_dhcp_server_gives_the_address() {
    let folder = Workspace::new();
    // With `restrict`, nothing leaves QEMU.
    let network = [
        "-netdev",
        "user,id=cable,restrict=on,dhcpstart=10.0.2.77",
        "-device",
        "ne2k_isa,netdev=cable",
    ];
    let mut pc = Pc::I486.with(&network).boot(&folder.image(&[]));
    pc.console.ask("host lan 2 deathmatch");
    pc.console.await_line(|line| line == "address 10.0.2.77");
}

#[test]
fn two_commands_of_the_tool_make_a_game() {
    let folder = Workspace::new();
    let run = |options: &[&str]| {
        let mut command = folder.command(&[&["run", "--headless"], options].concat());
        Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))
    };
    let line_of = |pipe: Box<dyn Read + Send>, start: &'static str| {
        let mut lines = BufReader::new(pipe).lines().map(Result::unwrap);
        Pending::start(move || (lines.find(|it| it.starts_with(start)).unwrap(), lines)).wait(start)
    };
    let mut host = run(&["--host", "127.0.0.1:0", "--deathmatch"]);
    let (news, _errors) = line_of(Box::new(host.0.stderr.take().unwrap()), "hosting at 127.0.0.1:");
    let address = news.rsplit(' ').next().unwrap();
    let mut guest = run(&["--machine", "486", "--join", address]);
    let _outputs =
        [&mut host, &mut guest].map(|it| line_of(Box::new(it.0.stdout.take().unwrap()), "joined"));
    folder
        .sector0(&["run", "--headless", "--host", address])
        .failed(1, &["cannot listen at", address]);
    drop((host, guest));
    folder
        .sector0(&["run", "--headless", "--join", address])
        .failed(1, &["nobody is hosting at", address]);
}
