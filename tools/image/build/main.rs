//! Builds the programs that boot, for their own targets, and leaves them in `OUT_DIR`: each
//! with its symbols, and as the bytes that go on a disk.

mod overlays;
mod partition;
mod program;

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use overlays::Linked;

const I486: &str = "i586-unknown-linux-gnu";
const X86_64: &str = "x86_64-unknown-none";
const UEFI: &str = "x86_64-unknown-uefi";
const KERNEL: &str = "sector0-kernel";
const FLOPPY_KERNEL: &str = "floppy-kernel";
/// The boot sector reads it as it is.
const LOADER: &str = "sector0-loader";

/// A package, and the targets that it is built for, side by side.
struct Build {
    package: &'static str,
    targets: &'static [&'static str],
}

static BUILDS: [Build; 4] = [
    Build { package: KERNEL, targets: &[I486, X86_64] },
    Build { package: LOADER, targets: &[I486] },
    Build { package: "sector0-long-mode", targets: &[X86_64] },
    Build { package: "sector0-uefi", targets: &[UEFI] },
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    if let Err(error) = build_all() {
        println!("cargo::error={error}");
    }
}

fn build_all() -> Result<()> {
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = manifest.ancestors().nth(2).ok_or("this crate is outside its workspace")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // `out` is TARGET/PROFILE/build/CRATE/out. All profiles share TARGET/bare-metal.
    let target_dir = out.ancestors().nth(4).unwrap_or(&out).join("bare-metal");

    // Clippy runs nothing, and lints these programs by commands of their own.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        let targets = |build: &'static Build| {
            build.targets.iter().map(|it| format!("{}.{it}", build.package))
        };
        let names = BUILDS.iter().flat_map(targets).flat_map(|it| [format!("{it}.stored"), it]);
        for name in names.chain([FLOPPY_KERNEL.into()]) {
            fs::write(out.join(name), [])?;
        }
        return write_overlays(&out, &[]);
    }

    let mut inputs = BTreeSet::from([root.join("Cargo.lock")]);
    [I486, X86_64, UEFI].into_iter().try_for_each(require_target)?;
    for build in &BUILDS {
        if !cargo(build, root, &target_dir)?.status()?.success() {
            return Err(format!("{} did not build", build.package).into());
        }
        for target in build.targets {
            let elf = target_dir.join(target).join("boot").join(build.package);
            let name = format!("{}.{target}", build.package);
            let linked = match (build.package, *target) {
                (KERNEL, I486) => {
                    let script = root.join("kernel/link.ld");
                    let Linked { elf, files } = overlays::link(&elf, &script)?;
                    inputs.insert(script);
                    fs::write(out.join(FLOPPY_KERNEL), program::packed(&elf)?)?;
                    write_overlays(&out, &files)?;
                    elf
                }
                (_, UEFI) => fs::read(elf.with_extension("efi"))?,
                _ => fs::read(&elf)?,
            };
            let stored = match (build.package, *target) {
                (LOADER, _) => program::flatten(&linked)?.1,
                (_, UEFI) => {
                    program::without_symbols(&linked).ok_or("the linker made no PE file")?
                }
                _ => program::plain(&linked)?,
            };
            fs::write(out.join(format!("{name}.stored")), stored)?;
            fs::write(out.join(name), linked)?;
            for source in sources(&fs::read_to_string(elf.with_extension("d"))?) {
                let folders = source.ancestors().take_while(|folder| folder.starts_with(root));
                inputs.extend(folders.map(|folder| folder.join("Cargo.toml")));
                inputs.insert(source);
            }
        }
    }
    for input in inputs.iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    Ok(())
}

/// Writes the files, and a Rust expression that lists their names and contents, plain and packed.
fn write_overlays(out: &Path, files: &[overlays::File]) -> Result<()> {
    let mut list = String::new();
    for overlays::File { name, plain, packed } in files {
        let other = format!("{name}.packed");
        fs::write(out.join(name), plain)?;
        fs::write(out.join(&other), packed)?;
        list += &format!("({name:?}, include_bytes!({name:?}), include_bytes!({other:?})),");
    }
    Ok(fs::write(out.join("overlays.rs"), format!("&[{list}]"))?)
}

fn require_target(target: &str) -> Result<()> {
    let answer = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", target])
        .output()?;
    if Path::new(String::from_utf8(answer.stdout)?.trim()).exists() {
        return Ok(());
    }
    let toolchain = env::var("RUSTUP_TOOLCHAIN").map(|name| format!("--toolchain {name} "));
    let command = format!("rustup target add {}{target}", toolchain.unwrap_or_default());
    Err(format!("the Rust target {target} is missing: run `{command}`").into())
}

fn cargo(build: &Build, root: &Path, target_dir: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(root);
    cargo.args(["build", "--profile=boot", "--features=bare-metal", "--package", build.package]);
    cargo.arg("--target-dir").arg(target_dir);

    // The flags, wrappers and profile of the outer build are meant for the host.
    let outer = ["RUSTC_WORKSPACE_WRAPPER", "CLIPPY_", "CARGO_PROFILE_", "CARGO_INCREMENTAL"];
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    for (name, _) in env::vars_os() {
        if outer.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    cargo.env("CARGO_BUILD_BUILD_DIR", target_dir);
    for &target in build.targets {
        // UEFI loads a program wherever it has room.
        let mut flags = if target == UEFI { vec![] } else { vec!["-Crelocation-model=static"] };
        if target == I486 {
            // A 486 has no long `nop`, and would step through the padding before a loop byte by byte.
            flags.push("-Cllvm-args=-x86-experimental-pref-innermost-loop-alignment=0");
            // Copying a struct a word at a time takes far more code than `rep movs`, and a 486 no less time.
            flags.push("-Cllvm-args=-max-store-memcpy=4");
            // Crates that are built for size would otherwise inline most of the standard library.
            flags.push("-Cllvm-args=-inlinehint-threshold=75");
            flags.extend(["-Ctarget-cpu=i486", "-Clinker=rust-lld", "-Clinker-flavor=ld.lld"]);
        }
        // Panic messages name source files, and must not name the builder's home folder.
        let remap = env::var("CARGO_HOME").map(|home| format!("--remap-path-prefix={home}=cargo"));
        flags.extend(remap.as_deref());
        cargo.args(["--target", target, "--config"]);
        cargo.arg(format!("target.{target}.rustflags={flags:?}"));
    }
    Ok(cargo)
}

/// The prerequisites of a Makefile rule, which is how Cargo lists what it read.
fn sources(rule: &str) -> Vec<PathBuf> {
    let list = rule.split_once(": ").unwrap_or_default().1.trim_end().replace("\\ ", "\0");
    list.split(' ').map(|path| path.replace('\0', " ").into()).collect()
}
