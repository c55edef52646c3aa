//! The same disk and CD under UEFI, on a PC whose only input is USB.

use std::{fs, process::Command};

use sector0::ovmf::Ovmf;

use crate::harness::{Machine, Outcome, Pc, Workspace, assert_golden};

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
    let saved = pc.console.ask("checksum");
    pc.console.ask("open C:/SECTOR0.DAT");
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
    assert!(folder.read("variables") == variables);
}
