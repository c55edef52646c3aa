//! The same disk and CD under UEFI, on a PC whose only input is USB.

use std::{fs, process::Command};

use sector0::ovmf::Ovmf;
use serde_json::json;

use crate::harness::{Machine, Outcome, Pc, Workspace, assert_golden, wait_for};

const CD: &[&str] = &["-device", "ide-cd,drive=boot,bootindex=0"];

#[track_caller]
fn assert_draws_the_goldens(pc: &mut Machine) {
    let mut screens = vec![("menu", pc.await_text("Choose a level"))];
    for [name, map, renderer, at] in
        [["maze-hall", "MAZE", "ray", "928 200 90"], ["court-start", "COURT", "bsp", "56 112 96"]]
    {
        pc.console.ask(&format!("map {map}"));
        pc.console.ask(&format!("renderer {renderer}"));
        pc.console.ask(&format!("view {at}"));
        screens.push((name, pc.monitor.screen()));
    }
    assert_golden(&screens);
}

#[track_caller]
fn assert_flushed_each_write(pc: &mut Machine) {
    let drives = pc.monitor.call("query-blockstats", json!({}));
    let boot = drives.as_array().unwrap().iter().find(|drive| drive["device"] == "boot").unwrap();
    let count = |name: &str| boot["stats"][name].as_u64().unwrap();
    assert!((1..=count("flush_operations")).contains(&count("wr_operations")), "{boot}");
}

/// Makes `gpt.img`, which has a GUID partition table and one FAT32 volume, and copies files onto that.
fn gpt_disk(folder: &Workspace, files: &[&str]) -> String {
    const SECTORS: u64 = 72 << 11;
    let mut disk = vec![0; SECTORS as usize * 512];
    let mut put = |at: usize, bytes: &[u8]| disk[at..][..bytes.len()].copy_from_slice(bytes);
    put(446, [0x200, 0xEE, 1, SECTORS as u32 - 1].map(u32::to_le_bytes).as_flattened());
    put(510, &[0x55, 0xAA]);
    let basic_data = [0x4433_B9E5_EBD0_A0A2, 0xC799_26B7_B668_C087];
    let entry = [basic_data[0], basic_data[1], 1, 1, 2048, SECTORS - 2049].map(u64::to_le_bytes);
    let mut table = entry.concat();
    table.resize(128 * 128, 0);
    let crc = |bytes: &[u8]| crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes);
    // Firmware would mend a missing second copy.
    for [own, other, table_at] in [[1, SECTORS - 1, 2], [SECTORS - 1, 1, SECTORS - 33]] {
        let places = [own, other, 34, SECTORS - 34, 2, 2, table_at].map(u64::to_le_bytes).concat();
        let [sizes, entries] = [&[0x1_0000, 92, 0, 0][..], &[128, 128, crc(&table)]]
            .map(|words| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
        let mut header = [b"EFI PART", &sizes[..], &places, &entries].concat();
        let sum = crc(&header);
        header[16..20].copy_from_slice(&sum.to_le_bytes());
        put(own as usize * 512, &header);
        put(table_at as usize * 512, &table);
    }
    folder.write("gpt.img", disk);
    let mtools = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.current_dir(folder.path("")).args(["-i", "gpt.img@@1M"]).args(arguments);
        Outcome::of(&mut command, "").succeeded();
    };
    let sectors = (SECTORS - 4096).to_string();
    mtools("mformat", &["-T", &sectors, "-h", "16", "-s", "63", "-F", "-c", "1", "::"]);
    mtools("mcopy", &[&["-s"], files, &["::"]].concat());
    folder.path("gpt.img").to_str().unwrap().replace(',', ",,")
}

#[test]
fn a_usb_stick_draws_the_goldens_and_saves_for_a_486_and_writes_no_other_disk() {
    let folder = Workspace::new();
    folder.write("hall.txt", include_str!("../fixtures/hall.txt"));
    let other = format!("id=other,if=none,format=raw,file={}", gpt_disk(&folder, &["hall.txt"]));
    let (image, before) = (folder.image(&[]), folder.read("gpt.img"));
    let nvme = ["-drive", &other, "-device", "nvme,drive=other,serial=1"];
    let mut pc = Pc::uefi().with(&nvme).boot(&image);
    assert_draws_the_goldens(&mut pc);
    pc.console.ask("save 1");
    assert_flushed_each_write(&mut pc);
    let saved = pc.console.ask("checksum");
    pc.console.ask("open D:/hall.txt");
    assert!(pc.console.ask("maps").contains("HALL"));
    pc.console.ask("open C:/SECTOR0.DAT");
    pc.assert_keys_play();
    pc.assert_mouse_turns();
    drop(pc);
    assert!(folder.read("gpt.img") == before);
    folder.assert_sound_volume(1 << 20);

    let mut old = Pc::I486.with(&["-drive", &other, "-device", "ide-hd,drive=other"]).boot(&image);
    old.console.ask("load 1");
    assert_eq!(old.console.ask("checksum"), saved);
    old.console.ask("open D:/hall.txt");
}

#[test]
fn the_cd_draws_the_goldens_on_a_wide_screen_and_changes_no_variable() {
    let (folder, ovmf) = (Workspace::new(), Ovmf::find().unwrap());
    folder.write("variables", fs::read(&ovmf.variables).unwrap());
    let flash = Ovmf { variables: folder.path("variables"), ..ovmf }.arguments();
    let flash = flash.map(|argument| argument.replace("snapshot=on,", ""));
    let image = folder.image(&["--media", "cd"]);
    let mut pc = Pc::uefi_on(&flash, [1360, 768]).with(CD).switch_on(&image);
    pc.console.await_line(|line| line.contains("BdsDxe: starting"));
    let variables = folder.read("variables");
    assert!(variables != fs::read(Ovmf::find().unwrap().variables).unwrap(), "they are not kept");

    pc.console.await_line(|line| line == "ready");
    assert_draws_the_goldens(&mut pc);
    assert!(pc.console.try_ask("save 1").unwrap_err().contains("read-only"));
    pc.console.ask("open C:/SECTOR0.DAT");
    pc.assert_keys_play();
    pc.assert_mouse_turns();
    assert!(folder.read("variables") == variables);
}

#[test]
fn files_copied_onto_a_sata_disk_with_a_guid_partition_table_boot_and_save() {
    let folder = Workspace::new();
    folder.image(&[]);
    folder.mtools("mcopy", &["-s", "::EFI", "::SECTOR0.DAT", "."]);
    gpt_disk(&folder, &["EFI", "SECTOR0.DAT"]);
    let sata = Pc { medium: &["-device", "ide-hd,drive=boot,bootindex=0"], ..Pc::uefi() };
    let mut pc = sata.boot(&folder.path("gpt.img"));
    for command in ["open C:/SECTOR0.DAT", "map COURT", "save 1", "load 1"] {
        pc.console.ask(command);
    }
    assert_flushed_each_write(&mut pc);
}

#[test]
fn a_stick_that_is_pulled_out_takes_no_save_until_it_is_back() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    let medium = &["-device", "usb-storage,drive=boot,bootindex=0,id=stick,port=3"];
    let mut pc = Pc { medium, ..Pc::uefi() }.boot(&image);
    pc.console.ask("map COURT");
    pc.monitor.call("device_del", json!({ "id": "stick" }));
    wait_for("the firmware to miss the stick", || match pc.console.try_ask("save 1") {
        Err(cause) if cause.contains("put the game's disk back") => Ok(()),
        other => Err(format!("{other:?}")),
    });
    // QEMU lets go of the old drive's lock in its own time.
    let file = json!({ "node-name": "again", "driver": "file", "filename": image.to_str(), "locking": "off" });
    pc.monitor.call("blockdev-add", file);
    pc.monitor
        .call("device_add", json!({ "driver": "usb-storage", "drive": "again", "port": "3" }));
    wait_for("a save", || pc.console.try_ask("save 1"));
    pc.console.ask("load 1");
    drop(pc);
    folder.assert_sound_volume(1 << 20);
}

#[test]
fn a_failure_to_start_is_shown_on_the_screen_and_on_com1() {
    let folder = Workspace::new();
    folder.image(&[]);
    folder.mtools("mcopy", &["-s", "::EFI", "."]);
    // The firmware reads a volume with sectors of 2,048 bytes, and the game does not.
    folder.mtools("mformat", &["-S", "4", "-T", "8192", "-h", "16", "-s", "32", "::"]);
    folder.mtools("mcopy", &["-s", "EFI", "::"]);
    let mut pc = Pc::uefi().switch_on(&folder.path("disk.img"));
    let report = pc.console.await_line(|line| line.starts_with("error:"));
    assert!(report.contains("cannot start: its disk cannot be read"), "{report}");
    let screen = pc.monitor.screen().0;
    let count = |wanted: fn([u8; 3]) -> bool| screen.pixels().filter(|it| wanted(it.0)).count();
    let (red, white) = (count(|it| it[0] > 0 && it[1] == 0), count(|it| it[1] > 0));
    assert!(white > 200 && red > 10 * white, "{red} red and {white} white");
}

#[test]
#[ignore = "it boots the firmware twice more"]
fn nvme_and_virtio_disks_boot_and_save() {
    let folder = Workspace::new();
    for device in ["nvme,serial=1", "virtio-blk"] {
        let disk = ["-device", &format!("{device},drive=boot,bootindex=0")];
        let mut pc = Pc { medium: &[], ..Pc::uefi() }.with(&disk).boot(&folder.image(&["--fresh"]));
        assert_draws_the_goldens(&mut pc);
        pc.console.ask("save 1");
        // QEMU does not count an NVMe disk's flushes.
        if device == "virtio-blk" {
            assert_flushed_each_write(&mut pc);
        }
        drop(pc);
        assert!(folder.mtools("mdir", &[]).contains("SAV"));
        folder.assert_sound_volume(1 << 20);
    }
}

#[test]
fn the_tool_runs_it_and_shows_none_of_the_firmwares_words() {
    let folder = Workspace::new();
    let mut run = folder.command(&["run", "--machine", "uefi", "--headless"]);
    let printed = Outcome::of(&mut run, "map COURT\nsave 1\n").succeeded();
    assert_eq!(printed, "ready\nok\nok\n");
    assert!(folder.kept("built-in").read_dir().unwrap().next().is_some());
}
