//! Times the benchmark scenes. An argument selects those whose name contains it.
//!
//! ```sh
//! CXX=clang++ cargo run --release --manifest-path benches/peers/Cargo.toml -- crowd
//! ```

mod contender;
mod jolt;

use std::process::ExitCode;

use sinew_scenes::Spec;
use sinew_scenes::benchmarks::{chains, crowd, drape, hang, hang_irregular};

use crate::contender::{Measurement, measure};
use crate::jolt::Jolt;

/// A scene at the size at which it is timed.
struct Scene {
    name: &'static str,
    build: fn() -> Spec,
}

const SCENES: [Scene; 7] = [
    Scene { name: "hang-64", build: || hang(64) },
    Scene { name: "hang-64 irregular", build: || hang_irregular(64) },
    Scene { name: "hang-256", build: || hang(256) },
    Scene { name: "drape", build: || drape(128) },
    Scene { name: "crowd", build: || crowd(256, true) },
    Scene { name: "crowd unshared", build: || crowd(256, false) },
    Scene { name: "chains", build: || chains(1024) },
];

fn main() -> ExitCode {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let scenes: Vec<_> = SCENES.iter().filter(|scene| scene.name.contains(&filter)).collect();
    if scenes.is_empty() {
        eprintln!("no scene matches `{filter}`; there are: {}", SCENES.map(|scene| scene.name).join(", "));
        return ExitCode::FAILURE;
    }
    println!("{:<18} {:>8} {:>11} {:>8} {:>9}", "Jolt 5.6", "mean ms", "slowest ms", "stretch", "heap KiB");
    for Scene { name, build } in scenes {
        let spec = build();
        let mut jolt = Jolt::new(&spec);
        let Measurement { mean_ms, slowest_ms, stretch } = measure(&spec, &mut jolt);
        let (percent, kib) = (100.0 * stretch, jolt.heap_bytes() / 1024);
        println!("{name:<18} {mean_ms:>8.2} {slowest_ms:>11.2} {percent:>7.2}% {kib:>9}");
    }
    ExitCode::SUCCESS
}
