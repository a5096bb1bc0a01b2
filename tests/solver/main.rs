//! The solver's behaviour, through the C ABI.
#![allow(clippy::disallowed_methods, reason = "expected values are compared within a tolerance")]

mod attachments;
mod bodies;
mod cloth;
mod constraints;
mod contact;
mod determinism;
mod drawing;
mod events;
mod frame;
mod lines;
mod materials;
mod meshes;
mod mingling;
mod model;
mod motion;
mod queries;
mod shapes;
mod sleep;
mod ties;
mod zones;

use std::f32::consts::PI;

use glam::Vec3;
use sinew::ffi::*;
use sinew_scenes::Mesh;
use sinew_scenes::host::{Actor, Blueprint, Solver, constraint};

const G: f32 = 9.81;
const RATES: [f32; 3] = [30.0, 60.0, 144.0];

/// Fails unless a value is within a share of what was expected.
#[track_caller]
fn assert_near(value: f32, expected: f32, share: f32) {
    assert!(
        (value - expected).abs() <= share * expected.abs(),
        "{value} is not within {share} of {expected}"
    );
}

/// The largest distance between corresponding points.
fn gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    assert_eq!(a.len(), b.len());
    assert!(a.iter().chain(b).all(|point| point.is_finite()));
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

fn top_speed(actor: Actor) -> f32 {
    let velocities = actor.velocities();
    gap(&velocities, &vec![Vec3::ZERO; velocities.len()])
}

fn defaults() -> SinewSolverDef {
    SinewSolverDef::default()
}

fn undamped() -> SinewSolverDef {
    SinewSolverDef { damping: 0.0, ..defaults() }
}

fn weightless() -> SinewSolverDef {
    SinewSolverDef { gravity: Vec3::ZERO.into(), ..undamped() }
}

/// Comes to rest within seconds.
fn settling(substeps: u32) -> SinewSolverDef {
    SinewSolverDef { damping: 8.0, substeps, ..defaults() }
}

/// One particle of 1 kg and radius 1 cm.
fn pebble() -> Blueprint {
    Blueprint::custom(&[Vec3::ZERO], &[1.0], &[], 0.01)
}

/// Particles of 1 kg from the origin, which is pinned, to `end`.
fn chain(links: u32, end: Vec3, compliance: f32) -> Blueprint {
    let positions: Vec<_> = (0..=links).map(|i| end * (i as f32 / links as f32)).collect();
    let inverse_masses: Vec<_> = (0..=links).map(|i| i.min(1) as f32).collect();
    let edges: Vec<_> =
        (0..links).map(|i| constraint(SINEW_CONSTRAINT_DISTANCE, &[i, i + 1], compliance)).collect();
    Blueprint::custom(&positions, &inverse_masses, &edges, 0.01)
}

/// A level cloth of 1 m by 1 m at default settings, whose first row is particles `0..side`.
fn sheet(side: u32) -> Blueprint {
    Blueprint::cloth(&Mesh::grid(side, side, 1.0, 1.0), SinewClothDef::default())
}

fn first_row(side: u32) -> Vec<u32> {
    (0..side).collect()
}

fn cuboid(half_extents: Vec3) -> SinewColliderDef {
    SinewColliderDef { shape: SINEW_SHAPE_BOX, half_extents: half_extents.into(), ..Default::default() }
}

/// Valid for as long as the mesh is.
fn mesh_collider(mesh: &Mesh) -> SinewColliderDef {
    SinewColliderDef { shape: SINEW_SHAPE_MESH, mesh: mesh.as_sinew(), ..Default::default() }
}

/// An actor that others pass through, so that several can be in one place.
fn ghost() -> SinewActorDef {
    SinewActorDef { flags: 0, ..Default::default() }
}

/// Adds a ghost at the origin and pins its first `side` particles.
fn hang(solver: &Solver, blueprint: &Blueprint, side: u32) -> Actor {
    let actor = solver.add_with(blueprint, ghost());
    actor.pin(&first_row(side));
    actor
}
