//! Has cargo build again when content changes, as `include_dir!` cannot tell it what it embeds, and
//! prepares the executable for Windows.

use std::{env, io};

/// What Linux and macOS give the main thread. Windows gives it 1 or 2 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    for folder in ["assets", "levels", "packaging/windows"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let target_is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    if target_is("CARGO_CFG_TARGET_OS", "windows") {
        if target_is("CARGO_CFG_TARGET_ENV", "msvc") {
            println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
        } else {
            println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
        }
        winresource::WindowsResource::new()
            .set("ProductName", "Omenfall")
            .set("FileDescription", "Omenfall")
            .set_icon("packaging/windows/omenfall.ico")
            .set_manifest_file("packaging/windows/omenfall.manifest")
            .compile_for("omenfall")?;
    }
    Ok(())
}
