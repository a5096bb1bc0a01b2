//! Scenes with custom blueprints: ropes and tetrahedra.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, UVec3, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::host::{Actor, Blueprint, constraint, pose};
use crate::scene::{Carrier, Form, Paint, View};
use crate::{Mesh, Scene};

/// A rope that hangs from a pin.
fn add_rope(scene: &mut Scene, rope: &Rope, pin: Vec3, color: u32) -> Actor {
    let actor = rope.add_to(scene, placed(pin), braid(color));
    actor.pin(&[0]);
    actor
}

pub fn carousel(def: SinewSolverDef) -> Scene {
    const ARMS: usize = 10;
    let hub = Vec3::Y * 2.1;
    let mut scene = stage(SinewSolverDef { damping: 0.6, ..def }, View::at(1.2, 6.0));
    scene.move_frame(|time| {
        Affine3A::from_translation(Vec3::X * (1.6 * swell(time / 6.0) - 0.8))
            * Affine3A::from_rotation_y(spin_angle(time, 2.8, 9.0))
    });
    add_post(&mut scene, hub);
    scene.add_scenery(Carrier::default(), block(Vec3::Y * 0.05, Vec3::new(0.4, 0.05, 0.4)), WOOD);
    let rope = Rope::new(24, Vec3::NEG_Y * 1.3);
    let banner = Sheet::new(9, 25, fabric(1e-4), |across, down| Vec3::new(0.36 * across, -1.1 * down, 0.0));
    for arm in 0..ARMS {
        let turn = Quat::from_rotation_y(TAU * arm as f32 / ARMS as f32);
        let (tip, color) = (hub + turn * Vec3::Z * 0.8, HUES[arm / 2]);
        scene.add_scenery(Carrier::default(), rod(hub, tip, 0.014), STEEL);
        if arm % 2 == 0 {
            scene.add_scenery(Carrier::default(), ball(tip, 0.035), BRASS);
            add_rope(&mut scene, &rope, tip, color);
        } else {
            let half_bar = turn * Vec3::X * 0.2;
            scene.add_scenery(Carrier::default(), rod(tip - half_bar, tip + half_bar, 0.016), BRASS);
            let def = SinewActorDef { pose: pose(tip, turn), ..SinewActorDef::default() };
            banner.add_to(&mut scene, def, Paint::plain(color)).pin(&banner.first_row());
        }
    }
    scene
}

pub fn rest_lengths(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 2.1;
    const ROPES: usize = 12;
    let mut scene = stage(SinewSolverDef { damping: 1.0, ..def }, View { pitch: 0.15, ..View::at(1.1, 4.8) });
    add_rail(&mut scene, HEIGHT, 1.8);
    let sheet = Sheet::new(41, 49, fabric(1e-4), |across, down| {
        Vec3::new(1.4 * across, -1.8 * down, 0.015 * down * wave(5.0 * across))
    });
    let paint = Paint::striped([TEAL, CREAM], Vec3::X * 5.0);
    let cloth = sheet.add_to(&mut scene, placed(Vec3::Y * HEIGHT), paint);
    cloth.pin(&sheet.first_row());
    scale_rest_lengths(&mut scene, cloth, |middle, time| {
        let in_waist = swell(((middle.y - 0.6) / 1.2).clamp(0.0, 1.0));
        1.0 - 0.5 * in_waist * swell(time / 6.0)
    });
    let rope = Rope::new(24, Vec3::NEG_Y * 2.0);
    for i in 0..ROPES {
        let x = in_row(i, ROPES, 0.14);
        let actor = add_rope(&mut scene, &rope, Vec3::new(x + 0.85 * x.signum(), HEIGHT, 0.0), AMBER);
        scale_rest_lengths(&mut scene, actor, move |_, time| {
            1.0 - 0.7 * swell((time / 4.0 - 0.5 * x.abs()).max(0.0))
        });
    }
    scene
}

/// Before each step, scales each distance constraint by a function of where its middle began, and the time.
fn scale_rest_lengths(
    scene: &mut Scene,
    actor: Actor,
    scale: impl Fn(Vec3, f32) -> f32 + Send + Sync + 'static,
) {
    let positions = scene.solver.view::<Vec3>(SINEW_CHANNEL_POSITION);
    let edges = actor.constraints(SINEW_CONSTRAINT_DISTANCE);
    scene.add_script(move |time| {
        let scaled = |edge: &SinewConstraint| {
            let [a, b, ..] = edge.particles.map(|particle| positions[particle as usize]);
            SinewConstraint { rest: edge.rest * scale(a.midpoint(b), time), ..*edge }
        };
        actor.write_constraints(SINEW_CONSTRAINT_DISTANCE, 0, &edges.iter().map(scaled).collect::<Vec<_>>());
    });
}

pub fn jelly(def: SinewSolverDef) -> Scene {
    let mut scene = stage(SinewSolverDef { substeps: 12, ..def }, View { yaw: 0.3, ..View::at(0.55, 3.8) });
    let (positions, tetrahedra) = tetrahedral_cube(7, 0.5);
    let pairs = |&[a, b, c, d]: &[u32; 4]| [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]];
    let edges: BTreeSet<_> = tetrahedra.iter().flat_map(pairs).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    let inverse_masses = vec![10.0; positions.len()];
    let surface = Arc::new(Mesh { positions, triangles: outer_faces(&tetrahedra) });
    for (i, compliance) in [1e-2, 3e-3, 5e-4].into_iter().enumerate() {
        let springs = edges.iter().map(|edge| constraint(SINEW_CONSTRAINT_DISTANCE, edge, compliance));
        let volumes = tetrahedra.iter().map(|corners| constraint(SINEW_CONSTRAINT_VOLUME, corners, 0.0));
        let constraints: Vec<_> = springs.chain(volumes).collect();
        let blueprint = Blueprint::custom(&surface.positions, &inverse_masses, &constraints, 0.01);
        let tilt = Quat::from_rotation_z(0.15) * Quat::from_rotation_y(0.3);
        let pose = pose(Vec3::new(in_row(i, 3, 0.9), 0.55, 0.0), tilt);
        let def = SinewActorDef { pose, ..SinewActorDef::default() };
        scene.add_actor(&blueprint, def, Form::Surface(surface.clone()), Paint::plain(HUES[i]));
    }
    let press =
        scene.add_carrier(|time| Affine3A::from_translation(Vec3::Y * (1.1 - 0.68 * swell(time / 6.0))));
    scene.add_solid(press, rod(Vec3::X * -1.35, Vec3::X * 1.35, 0.14), 1.0, STONE);
    for x in [-1.4, 1.4] {
        add_post(&mut scene, Vec3::new(x, 1.35, 0.0));
    }
    scene
}

/// A centred cube of `cells`^3 cells, each cut into six tetrahedra of positive volume. Neighbouring cells
/// are mirror images, so that the cuts favour no diagonal.
fn tetrahedral_cube(cells: u32, size: f32) -> (Vec<Vec3>, Vec<[u32; 4]>) {
    let lattice = |n: u32| (0..n * n * n).map(move |i| UVec3::new(i % n, i / n % n, i / (n * n)));
    let n = cells + 1;
    let positions: Vec<_> = lattice(n).map(|node| (node.as_vec3() / cells as f32 - 0.5) * size).collect();
    let mut tetrahedra = Vec::new();
    for cell in lattice(cells) {
        for (first, second) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let walk =
                [UVec3::ZERO, UVec3::AXES[first], UVec3::AXES[first] + UVec3::AXES[second], UVec3::ONE];
            let mut corners = walk.map(|corner| (cell + (corner ^ (cell & 1))).dot(UVec3::new(1, n, n * n)));
            let [a, b, c, d] = corners.map(|corner| positions[corner as usize]);
            if (b - a).cross(c - a).dot(d - a) < 0.0 {
                corners.swap(0, 1);
            }
            tetrahedra.push(corners);
        }
    }
    (positions, tetrahedra)
}

/// The faces that only one tetrahedron has, facing out.
fn outer_faces(tetrahedra: &[[u32; 4]]) -> Vec<[u32; 3]> {
    let mut unpaired = BTreeMap::new();
    for face in tetrahedra.iter().flat_map(|&[a, b, c, d]| [[a, c, b], [a, b, d], [b, c, d], [a, d, c]]) {
        let mut key = face;
        key.sort_unstable();
        if unpaired.remove(&key).is_none() {
            unpaired.insert(key, face);
        }
    }
    unpaired.into_values().collect()
}
