//! `sector0-pilot NAME.route...` records each route in `NAME.rpl`.

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use sector0_pilot::{Game, Route};

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in env::args_os().skip(1) {
        if let Err(why) = record(path.as_ref()) {
            eprintln!("{}: {why}", path.display());
            status = ExitCode::FAILURE;
        }
    }
    status
}

fn record(path: &Path) -> Result<(), Box<dyn Error>> {
    let route: Route = fs::read_to_string(path)?.parse()?;
    let replay = Game::open(route.game.as_deref())?.record(&route)?;
    let (output, bytes) = (path.with_extension("rpl"), replay.to_bytes()?);
    fs::write(&output, &bytes)?;
    let tics: u32 = replay.legs.iter().map(|leg| leg.tics()).sum();
    println!("{}: {tics} tics in {} bytes", output.display(), bytes.len());
    Ok(())
}
