//! The command line. Exit status: 0 success, 1 bad input or failure, 2 bad usage.

mod arguments;

use std::{
    collections::BTreeMap,
    env,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, bail, ensure};
use clap::Parser;
use sector0::{
    check::{Checker, runs},
    editing,
    export::{Exported, export},
    extract::extract,
    image_update,
    network::{Network, with_host_address_joined},
    output::{Output, OutputKind},
    picture::animated_png,
    qemu::{DisplayMode, Qemu},
    save_folder::SaveFolder,
    volume::Volume,
};
use sector0_image::Medium;

use arguments::{Command, PcArgs};

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run { game, pc, network } => boot(pc, network.open()?, || game.volume()),
        Command::Edit { files, map, pc } => {
            boot(pc, None, || editing::volume(&files, map.as_deref()))
        }
        Command::Export { files, map, slot, output: path, force } => {
            let output = Output::claim(&path, OutputKind::Export, force)?;
            let checker = Checker::new(Volume::gather(&files, None)?)?;
            let Exported { bytes, slot, notes } = export(checker, map.as_deref(), slot)?;
            output.write(&bytes)?;
            let notes: String = notes.iter().map(|note| format!("{note}\n")).collect();
            Ok(writeln!(io::stdout(), "{notes}wrote {} as {slot}", path.display())?)
        }
        Command::Extract { image, output, force } => extract(&image, &output, force),
        Command::Image { game, options, output: path, force, fresh } => {
            let output = Output::claim(&path, OutputKind::Image, force)?;
            let volume = game.volume()?;
            let image = match fresh {
                true => volume.into_image(options.into_options())?,
                false => image_update::image_over(&path, volume, options.into_options())?,
            };
            output.write(&image.bytes)?;
            eprintln!("{}", image.report);
            Ok(())
        }
        Command::Test { game, test } => test.run(game.volume()?),
        Command::Check { files, map, strict, plan, force } => {
            let plan =
                plan.map(|path| Output::claim(&path, OutputKind::Picture, force)).transpose()?;
            check(&files, map.as_deref(), plan, strict)
        }
        Command::Shot { view, renderer, xray, steps, lesson, step, output, force } => {
            let output = Output::claim(&output, OutputKind::Picture, force)?;
            let mut viewer = view.viewer()?;
            if let Some(name) = lesson {
                return output.write(&viewer.lesson(&name, step)?.to_png()?);
            }
            renderer.iter().try_for_each(|name| viewer.choose_renderer(name))?;
            xray.iter().try_for_each(|name| viewer.choose_xray(name))?;
            let png =
                if steps { animated_png(&viewer.steps()?) } else { viewer.picture()?.to_png() };
            output.write(&png?)
        }
        Command::Compare { view } => Ok(write!(io::stdout(), "{}", view.viewer()?.compare()?)?),
    }
}

fn boot(
    pc: PcArgs,
    network: Option<Network>,
    gather: impl FnOnce() -> Result<Volume>,
) -> Result<()> {
    SaveFolder::recover(pc.data.clone())?;
    let volume = gather()?;
    let display_mode = if pc.headless { DisplayMode::Headless } else { DisplayMode::Window };
    let qemu = Qemu::new(pc.machine, display_mode)?;
    let qemu = if pc.headless || pc.mute { qemu } else { qemu.with_sound()? };
    SaveFolder::open(pc.data, volume.base_game())?.run(
        volume.write_back(),
        |kept| Ok(volume.into_image_with(Medium::Disk.into(), kept)?.bytes),
        |folder| qemu.boot(folder, network.as_ref()),
    )
}

/// Checks the last file's maps. Unless one map is asked for, each text map before it is checked too.
fn check(
    files: &[PathBuf],
    map: Option<&str>,
    mut plan: Option<Output>,
    is_strict: bool,
) -> Result<()> {
    let wants_all = map.is_none() && plan.is_none();
    let (mut map_count, mut errors, mut warnings) = (0, 0, 0);
    let mut maps_by_rules = BTreeMap::<_, Vec<_>>::new();
    for run in runs(files, wants_all) {
        let mut checker = Checker::new(Volume::gather(&run, None)?)?;
        let maps = checker.maps(map)?;
        if plan.is_some() && maps.len() != 1 {
            bail!("a plan shows one map, and the file has {}: choose with --map", maps.len());
        }
        // Every run has the same WADs and patches.
        for fault in checker.faults().iter().filter(|_| map_count == 0) {
            writeln!(io::stdout(), "warning: {fault}\n")?;
            warnings += 1;
        }
        for map in &maps {
            let result = checker.check(map)?;
            write!(io::stdout(), "{}", result.report(plan.is_some()))?;
            [errors, warnings] = [errors + result.counts()[0], warnings + result.counts()[1]];
            if let Some(rules) = result.rules {
                maps_by_rules.entry(rules.to_string()).or_default().push(map.clone());
            }
            if let Some(output) = plan.take() {
                output.write(&result.plan()?)?;
            }
        }
        map_count += maps.len();
    }
    for (rules, maps) in maps_by_rules {
        writeln!(io::stdout(), "rules: {rules}: {}", maps.join(" "))?;
    }
    let summary = [(map_count, "map"), (errors, "error"), (warnings, "warning")]
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    writeln!(io::stdout(), "{}", summary.join(", "))?;
    ensure!(errors == 0, "a map with an error cannot be played");
    ensure!(warnings == 0 || !is_strict, "with --strict, a warning fails the check");
    Ok(())
}

fn main() -> ExitCode {
    match execute(Command::parse_from(with_host_address_joined(env::args_os()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
