//! Compiles the C++ driver against the Jolt that `oxijolt-sys` built.

use std::path::Path;
use std::{env, fs};

const DRIVER: &str = "src/jolt/driver.cpp";

/// Jolt's name and the compiler's for each instruction set that its CMake build enables on x86-64.
const INSTRUCTION_SETS: [(&str, &str); 8] = [
    ("AVX", "avx"),
    ("AVX2", "avx2"),
    ("F16C", "f16c"),
    ("FMADD", "fma"),
    ("LZCNT", "lzcnt"),
    ("TZCNT", "bmi"),
    ("SSE4_1", "sse4.1"),
    ("SSE4_2", "sse4.2"),
];

fn main() {
    let root = env::var("DEP_JOLTC_ROOT").expect("oxijolt-sys did not say where it built Jolt");
    let cache = fs::read_to_string(Path::new(&root).join("build/CMakeCache.txt"))
        .expect("Jolt's headers are found through its CMake build: unset JOLTC_LIB_DIR");
    let headers = cache
        .lines()
        .find_map(|line| Some(line.strip_prefix("JOLT_PHYSICS_ROOT:")?.split_once('=')?.1))
        .expect("CMakeCache.txt has no JOLT_PHYSICS_ROOT");

    // The defines decide Jolt's layouts, so they must match the library's.
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3).file(DRIVER);
    build.warnings(true).extra_warnings(true).warnings_into_errors(true);
    build.flag("-isystem").flag(headers).flag("-fno-rtti").flag("-fno-exceptions");
    build.define("NDEBUG", None).define("JPH_OBJECT_LAYER_BITS", "32").define("JPH_OBJECT_STREAM", None);
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64") {
        for (name, flag) in INSTRUCTION_SETS {
            build.define(&format!("JPH_USE_{name}"), None).flag(format!("-m{flag}"));
        }
    }
    build.compile("jolt_driver");
    println!("cargo::rerun-if-changed=src/jolt");
}
