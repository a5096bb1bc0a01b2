//! The scenes that the gallery shows and `tests/gallery.rs` checks. Each feature has one.
//!
//! They read no files and take their trigonometry from glam, so a run has the same bits everywhere.

mod benchmarks;
mod coupling;
mod custom;
mod hanging;
mod imported;
mod kit;
mod materials;
mod mingling;
mod resting;
mod shapes;
mod wind;
mod zones;

use sinew::ffi::SinewSolverDef;

pub use self::imported::{drape_mesh, hang_mesh};
use crate::Scene;

pub struct Entry {
    /// Lower case and hyphens: it is also an argument and a file name.
    pub name: &'static str,
    /// One line.
    pub description: &'static str,
    /// The def gives the threads and the instruction set.
    pub build: fn(SinewSolverDef) -> Scene,
}

const fn entry(name: &'static str, build: fn(SinewSolverDef) -> Scene, description: &'static str) -> Entry {
    Entry { name, description, build }
}

pub const SCENES: &[Entry] = &[
    entry("flags", hanging::flags, "Five flags of one blueprint, in gusts written to the force channel"),
    entry("curtain", hanging::curtain, "Curtains attached to rings that slide along a rail"),
    entry("cape", hanging::cape, "A cape attached to a runner made of moving capsules"),
    entry("tablecloth", resting::tablecloth, "A tablecloth dropped on a box"),
    entry("spin", resting::spin, "Friction alone makes a cloth turn with a spinning sphere"),
    entry(
        "turntable",
        resting::turntable,
        "As a turntable speeds up, the mats with least friction leave first",
    ),
    entry(
        "stiffness",
        materials::stiffness,
        "Bend stiffness from left to right: 0, 0.0001, 0.001 and 0.01 N m",
    ),
    entry("elastic", materials::elastic, "Weighted strips with stretch compliance 0, 0.02, 0.05 and 0.1 m/N"),
    entry("instances", hanging::instances, "One blueprint at three scales, and mirrored on the left"),
    entry("carousel", custom::carousel, "Only the solver's frame moves; ropes and banners feel its inertia"),
    entry("jelly", custom::jelly, "Tetrahedra with volume constraints, soft to firm, under a press"),
    entry("rest-lengths", custom::rest_lengths, "Editing rest lengths winds ropes in and gathers a cloth"),
    entry(
        "shapes",
        shapes::shelf,
        "Tapered capsule, distance field and mesh; height field, hull and inverted sphere",
    ),
    entry("skinned", shapes::skinned, "A sleeve on a mesh collider whose vertices move in every step"),
    entry("hammock", coupling::hammock, "Rapier moves a 20 kg box, and a hammock of 0.5 kg catches it"),
    entry("stitches", coupling::stitches, "The bars grow heavier, until a stitch or an attachment breaks"),
    entry("layers", mingling::layers, "Three sheets fall on each other, and a strip folds on itself"),
    entry("thin", mingling::thin, "Surface contact holds coarse cloth on a wire, and ropes on a rope"),
    entry("bounce", materials::bounce, "Restitution from left to right: 0, 0.4, 0.6, 0.8 and 0.95"),
    entry("sticky", materials::sticky, "Cloths thrown at walls with stickiness 0, 18 and 60 m/s^2"),
    entry(
        "zones",
        zones::zones,
        "A fan's wind, a vortex, and a trigger that is green while a streamer is in it",
    ),
    entry("hang", benchmarks::hang, "Benchmark: a sheet of 4,096 particles swings from one edge"),
    entry("hang-large", benchmarks::hang_large, "Benchmark: the same sheet with 65,536 particles"),
    entry("hang-irregular", benchmarks::hang_irregular, "Benchmark: shuffled vertices and random diagonals"),
    entry("drape", benchmarks::drape, "Benchmark: 16,384 particles with bending fall on a sphere"),
    entry("drape-self", benchmarks::drape_self, "Benchmark: the same drape with self-collision"),
    entry("crowd", benchmarks::crowd, "Benchmark: 256 sheets of one blueprint on 1,024 capsules"),
    entry("chains", benchmarks::chains, "Benchmark: 1,024 chains of 64 particles"),
];
