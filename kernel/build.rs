//! Links a bare-metal program by the `link.ld` beside its manifest.

fn main() {
    println!("cargo::rerun-if-changed=link.ld");
    println!("cargo::rustc-link-arg-bins=--script={}/link.ld", env!("CARGO_MANIFEST_DIR"));
}
