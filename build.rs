//! Has cargo build again when content changes, as `include_dir!` cannot tell it what it embeds.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
