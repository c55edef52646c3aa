//! Puts the plugin of `tools/bench` into a QEMU.

use std::{
    env::{self, consts},
    net::SocketAddr,
    process::Command,
    sync::LazyLock,
};

use sector0_bench::{API_VARIABLE, API_VERSIONS};

use crate::harness::{Outcome, Pc};

/// An instruction takes 64 ns of the guest's time. That is 4.3 clocks of the 486, about what the
/// model gives, so a frame gets about as much sound to mix as it would on the real PC.
pub const GUEST_CLOCK: [&str; 2] = ["-icount", "shift=6"];
/// The instructions in a second of that time.
pub const GUEST_HERTZ: u64 = 1_000_000_000 >> 6;

/// The setting of the plugin's version that the installed QEMU accepts.
static VERSION: LazyLock<Result<String, String>> = LazyLock::new(|| {
    let mut complaints = String::new();
    for version in API_VERSIONS {
        let mut qemu = Command::new(Pc::X86_64.model[0]);
        qemu.args(["-M", "none", "-display", "none", "-monitor", "stdio", "-plugin"]);
        qemu.arg(option("", 32)).env(API_VARIABLE, version.to_string());
        match Outcome::of(&mut qemu, "quit\n").try_succeed() {
            Ok(_) => return Ok(format!("{API_VARIABLE}={version}")),
            Err(errors) => complaints += &errors,
        }
    }
    Err(format!(
        "The benchmarks need a QEMU that was built with --enable-plugins, as Debian's is and Fedora's \
         is not, and that accepts one of the plugin versions {API_VERSIONS:?}. It said:\n{complaints}"
    ))
});

/// Cargo leaves the library beside the tests.
fn option(link: &str, bits: u32) -> String {
    let name = [consts::DLL_PREFIX, "sector0_bench", consts::DLL_SUFFIX].concat();
    let library = env::current_exe().unwrap().with_file_name(name);
    format!("file={},link={link},bits={bits}", library.to_str().unwrap().replace(',', ",,"))
}

/// The same PC, with a plugin that will connect to `link` and take code to be of so many `bits`.
pub fn plug_into(pc: Pc, link: SocketAddr, bits: u32) -> Pc {
    let version = VERSION.as_ref().unwrap_or_else(|problem| panic!("{problem}"));
    let model = [&["env", version], pc.model].concat().leak();
    Pc { model, ..pc }.with(&GUEST_CLOCK).with(&["-plugin", &option(&link.to_string(), bits)])
}
