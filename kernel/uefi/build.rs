//! Has the linker leave a table of symbols in the program, and no date.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-bins=/debug:symtab");
    println!("cargo::rustc-link-arg-bins=/timestamp:0");
}
