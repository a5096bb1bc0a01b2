//! Sinew against Jolt, scene by scene.

use sinew::ffi::*;
use sinew_scenes::Spec;
use sinew_scenes::benchmarks::{chains, crowd, drape, drape_self_colliding, hang, hang_irregular};
use sinew_scenes::host::Solver;

use crate::contender::{Measurement, measure};
use crate::jolt::Jolt;
use crate::ours::Sinew;

/// A scene at the size at which it is timed.
pub struct Race {
    pub name: &'static str,
    build: fn() -> Spec,
    /// Times Jolt's speed with AVX-512: the first step, and the goal.
    targets: [f64; 2],
}

pub const RACES: [Race; 8] = [
    Race { name: "hang-64", build: || hang(64), targets: [6.0, 11.0] },
    Race { name: "hang-64 irregular", build: || hang_irregular(64), targets: [4.0, 7.0] },
    Race { name: "hang-256", build: || hang(256), targets: [6.0, 11.0] },
    Race { name: "drape", build: || drape(128), targets: [6.0, 16.0] },
    // Jolt has no self-collision, so it runs the plain drape.
    Race { name: "drape, itself", build: || drape_self_colliding(128), targets: [2.0, 4.5] },
    Race { name: "crowd", build: || crowd(256, true), targets: [10.0, 20.0] },
    Race { name: "crowd unshared", build: || crowd(256, false), targets: [6.0, 12.0] },
    Race { name: "chains", build: || chains(1024), targets: [12.0, 20.0] },
];

/// The share of a target that is asked of AVX2.
const AVX2_SHARE: f64 = 0.6;

pub fn print_heading() {
    println!("| Scene | Engine | ms | Slowest | Stretch | KiB | Speed | Target | Time on |");
    println!("|---|---|---|---|---|---|---|---|---|");
}

impl Race {
    fn print(&self, engine: &str, result: Measurement, bytes: usize, verdict: &str) {
        let (Measurement { mean_ms, slowest_ms, stretch }, kib) = (result, bytes / 1024);
        let (name, percent) = (self.name, 100.0 * stretch);
        println!(
            "| {name:<17} | {engine:<17} | {mean_ms:6.3} | {slowest_ms:6.2} | {percent:5.2}% | {kib:5} | {verdict} |"
        );
    }

    fn run_sinew(spec: &Spec, def: SinewSolverDef) -> (Measurement, usize, SinewStepStats) {
        let mut sinew = Sinew::new(spec, def);
        (measure(spec, &mut sinew), sinew.heap_bytes(), sinew.scene.solver.stats())
    }

    pub fn run(&self) {
        let spec = (self.build)();
        let mut jolt = Jolt::new(&spec);
        let peer = measure(&spec, &mut jolt);
        // Jolt's drape slides off the sphere, so its stretch is no yardstick.
        let allowed = if spec.name == "drape" { 0.039 } else { 1.3 * peer.stretch + 0.001 };
        self.print("Jolt 5.6", peer, jolt.heap_bytes(), &format!("| stretch {:.2}% |", 100.0 * allowed));

        let mut widest = peer;
        for simd in Solver::instruction_sets() {
            let def = SinewSolverDef { simd, ..SinewSolverDef::default() };
            let (result, bytes, _) = Self::run_sinew(&spec, def);
            let (engine, share) = match simd {
                SINEW_SIMD_AVX512 => ("Sinew AVX-512", Some(1.0)),
                SINEW_SIMD_AVX2 => ("Sinew AVX2", Some(AVX2_SHARE)),
                _ => ("Sinew 4 lanes", None),
            };
            let target = share.map(|share| {
                format!("{:.1}x, then {:.1}x", share * self.targets[0], share * self.targets[1])
            });
            let warning = if result.stretch > allowed { " (too stretched)" } else { "" };
            let phases = phases(&Self::run_sinew(&spec, SinewSolverDef { profile: 1, ..def }).2);
            let ratio = peer.mean_ms / result.mean_ms;
            self.print(
                engine,
                result,
                bytes,
                &format!("{ratio:4.1}x Jolt{warning} | {} | {phases}", target.unwrap_or_default()),
            );
            widest = result;
        }
        let (result, bytes, _) =
            Self::run_sinew(&spec, SinewSolverDef { worker_count: 2, ..SinewSolverDef::default() });
        self.print(
            "Sinew, 2 threads",
            result,
            bytes,
            &format!("{:.2}x one thread | |", widest.mean_ms / result.mean_ms),
        );
    }
}

/// The shares of a profiled step, leaving out those under 1%.
fn phases(stats: &SinewStepStats) -> String {
    let phases = [
        ("upkeep", stats.prepare_ms + stats.finish_ms),
        ("particles", stats.particle_ms),
        ("contacts", stats.contact_ms),
        ("edges", stats.distance_ms),
        ("bends", stats.bend_ms),
        ("tethers", stats.tether_ms),
    ];
    let total: f32 = phases.iter().map(|phase| phase.1).sum();
    let shares = phases.iter().filter(|phase| phase.1 >= 0.01 * total);
    shares.map(|(name, ms)| format!("{name} {:.0}%", 100.0 * ms / total)).collect::<Vec<_>>().join(", ")
}
