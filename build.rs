//! Generates the C header into `OUT_DIR`, and tells the linker what a plugin needs.

use std::env;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-env-changed=SINEW_WRITE_HEADER");
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let header = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate()?;
    header.write_to_file(Path::new(&env::var("OUT_DIR")?).join("sinew.h"));
    if env::var_os("SINEW_WRITE_HEADER").is_some() {
        header.write_to_file("include/sinew.h");
    }

    // Rayon and parking_lot leave destructors in the threads that called them, so the code must stay mapped.
    let flags: &[&str] = match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "linux" => &["-soname,libsinew.so", "-z,nodelete"],
        "android" => &["-soname,libsinew.so", "-z,nodelete", "-z,max-page-size=16384"],
        "macos" | "ios" => &["-install_name,@rpath/libsinew.dylib"],
        _ => &[],
    };
    flags.iter().for_each(|flag| println!("cargo::rustc-link-arg-cdylib=-Wl,{flag}"));
    Ok(())
}
