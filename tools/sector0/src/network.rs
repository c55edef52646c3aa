//! `run --host` and `run --join`: the cable of the emulated PC, and the command that it is given.

use std::{
    ffi::OsString,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream, ToSocketAddrs},
    time::Duration,
};

use anyhow::{Context, Result};

use crate::hub;

/// The TCP port of an address that names none.
const PORT: u16 = 29_666;
const PATIENCE: Duration = Duration::from_secs(10);

/// The options of `run` for playing with others.
#[derive(clap::Args)]
pub struct NetworkArgs {
    /// Host a multiplayer game. With --host=ADDRESS other computers can join [default: 127.0.0.1:29666]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true, default_missing_value = "127.0.0.1")]
    host: Option<String>,
    /// Join the game that is hosted at an address, such as localhost or 192.168.1.20:29666
    #[arg(long, value_name = "ADDRESS", conflicts_with = "host")]
    join: Option<String>,
    /// How many players the host waits for, itself included
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = 2..=4, requires = "host")]
    players: i64,
    /// Host a deathmatch, and not co-op
    #[arg(long, requires = "host")]
    deathmatch: bool,
}

/// What an emulated PC is plugged into, and the console's command that starts its game.
pub struct Network {
    /// Where the hub listens.
    pub hub: SocketAddr,
    /// `host` or `join`, with its words.
    pub command: String,
}

impl NetworkArgs {
    /// Starts the hub, or makes sure that the host's is there. None for a game alone.
    pub fn open(self) -> Result<Option<Network>> {
        if let Some(text) = self.host {
            let address = resolve(&text)?;
            let mut hub =
                hub::start(address).with_context(|| format!("cannot listen at {address}"))?;
            eprintln!("hosting at {hub}");
            if hub.ip().is_unspecified() {
                hub.set_ip(Ipv4Addr::LOCALHOST.into());
            }
            let mode = if self.deathmatch { "deathmatch" } else { "coop" };
            return Ok(Some(Network { hub, command: format!("host lan {} {mode}", self.players) }));
        }
        let Some(text) = self.join else { return Ok(None) };
        let hub = resolve(&text)?;
        // QEMU would say nothing, and run with its cable out.
        TcpStream::connect_timeout(&hub, PATIENCE).with_context(|| {
            format!("nobody is hosting at {hub}: start `sector0 run --host` first")
        })?;
        Ok(Some(Network { hub, command: "join lan".into() }))
    }
}

/// Turns `--host 192.168.1.20` into `--host=192.168.1.20`. Any other word after it is a file.
pub fn with_host_address_joined(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_address = |word: &str| {
        let name = word.split_once(':').map_or(word, |it| it.0);
        name == "localhost" || name.parse::<Ipv4Addr>().is_ok()
    };
    words.fold(Vec::new(), |mut words: Vec<OsString>, word| {
        match words.last_mut() {
            Some(last) if last == "--host" && word.to_str().is_some_and(is_address) => {
                last.extend(["=".into(), word]);
            }
            _ => words.push(word),
        }
        words
    })
}

/// QEMU's sockets take only IPv4.
fn resolve(text: &str) -> Result<SocketAddr> {
    let found =
        if text.contains(':') { text.to_socket_addrs() } else { (text, PORT).to_socket_addrs() };
    let mut found =
        found.with_context(|| format!("{text} is not an address such as 192.168.1.20:{PORT}"))?;
    found
        .find(|it| matches!(it.ip(), IpAddr::V4(_)))
        .with_context(|| format!("{text} has no IPv4 address"))
}
