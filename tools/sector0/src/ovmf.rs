//! Finding OVMF, the UEFI firmware of QEMU's PCs.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// Builds with no Secure Boot, under a system's `share` folder: the code, and its variables.
const BUILDS: [[&str; 2]; 5] = [
    // Debian and Ubuntu
    ["OVMF/OVMF_CODE_4M.fd", "OVMF/OVMF_VARS_4M.fd"],
    ["OVMF/OVMF_CODE.fd", "OVMF/OVMF_VARS.fd"],
    // Fedora
    ["edk2/ovmf/OVMF_CODE.fd", "edk2/ovmf/OVMF_VARS.fd"],
    // Arch
    ["edk2/x64/OVMF_CODE.4m.fd", "edk2/x64/OVMF_VARS.4m.fd"],
    // QEMU's own, which Homebrew installs
    ["qemu/edk2-x86_64-code.fd", "qemu/edk2-i386-vars.fd"],
];

const MISSING: &str = "--machine uefi needs the firmware OVMF: install it with one of
  sudo apt install ovmf
  sudo dnf install edk2-ovmf
  sudo pacman -S edk2-ovmf
  brew install qemu";

/// The files of the firmware's two flash chips.
pub struct Ovmf {
    /// The firmware itself.
    pub code: PathBuf,
    /// Its store of variables.
    pub variables: PathBuf,
}

impl Ovmf {
    /// Looks in the `share` folder beside each folder of the `PATH`, or says how to get it.
    pub fn find() -> Result<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let shares = env::split_paths(&path).map(|programs| programs.with_file_name("share"));
        let mut builds = shares.filter(|share| share.is_absolute()).flat_map(|share| {
            BUILDS.map(|[code, variables]| Self {
                code: share.join(code),
                variables: share.join(variables),
            })
        });
        builds.find(|build| build.code.is_file() && build.variables.is_file()).context(MISSING)
    }

    /// QEMU's arguments for the chips. What the firmware writes is forgotten at the end.
    pub fn arguments(&self) -> [String; 4] {
        let chip = |file: &Path, mode| {
            let file = file.to_string_lossy().replace(',', ",,");
            format!("if=pflash,format=raw,{mode}=on,file={file}")
        };
        let (code, variables) = (chip(&self.code, "readonly"), chip(&self.variables, "snapshot"));
        ["-drive".into(), code, "-drive".into(), variables]
    }
}
