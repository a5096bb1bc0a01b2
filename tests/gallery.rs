//! Every scene of the gallery stays sound, and runs the same on any threads and instruction set.

use glam::{Affine3A, Vec3};
use sinew::ffi::*;
use sinew_scenes::gallery::{SCENES, drape_mesh, hang_mesh};
use sinew_scenes::host::Solver;
use sinew_scenes::spec::DT;
use sinew_scenes::{Mesh, Scene};

/// Steps a scene, a large one less far, checks it and returns its hash.
fn run(name: &str, mut scene: Scene) -> u64 {
    let frames = if scene.solver.info().active_particle_count > 10_000 { 4 } else { 30 };
    (0..frames).for_each(|_| scene.step(DT));
    for actor in &scene.actors {
        assert_eq!(actor.info().faulted, 0, "{name} has a faulted actor");
        assert!(actor.positions().iter().chain(&actor.velocities()).all(|v| v.is_finite()), "{name}");
    }
    assert_eq!(scene.skins.len(), scene.actors.len(), "{name} has an actor that is not drawn");
    scene.solver.hash()
}

#[test]
fn every_scene_stays_finite_with_one_hash_for_any_workers_and_instruction_set() {
    for entry in SCENES {
        let mut first = None;
        for simd in Solver::instruction_sets() {
            for worker_count in [1, 3] {
                let def = SinewSolverDef { simd, worker_count, ..SinewSolverDef::default() };
                let hash = run(entry.name, (entry.build)(def));
                let expected = *first.get_or_insert(hash);
                assert_eq!(hash, expected, "{} with {worker_count} workers on set {simd}", entry.name);
            }
        }
    }
}

#[test]
fn names_are_unique_and_can_be_file_names() {
    for (i, entry) in SCENES.iter().enumerate() {
        assert!(entry.name.chars().all(|c| c.is_ascii_lowercase() || c == '-'), "{}", entry.name);
        assert!(SCENES[..i].iter().all(|earlier| earlier.name != entry.name), "{}", entry.name);
    }
}

#[test]
fn an_imported_mesh_is_fitted_whatever_its_units_and_pivot() {
    for build in [drape_mesh, hang_mesh] {
        for (mesh, scale) in [(Mesh::grid(8, 8, 1.0, 1.0).soup(), 1e3), (Mesh::cube(1.0), 1e-3)] {
            let misplace =
                Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(Vec3::ONE * 9.0);
            let scene = build(&mesh.transformed(misplace), SinewSolverDef::default()).unwrap();
            let (min, max) = Mesh { positions: scene.actors[0].positions(), ..Mesh::default() }.bounds();
            assert!(((max - min).max_element() - 1.6).abs() < 1e-3 && min.y > 0.0, "{min} to {max}");
            run("an imported mesh", scene);
        }
    }
}

#[test]
fn a_mesh_that_cannot_be_cloth_is_refused() {
    let (point, line) = ([Vec3::ONE; 3], [Vec3::ZERO, Vec3::X, Vec3::X * 2.0]);
    for corners in [point, line, [Vec3::ZERO, Vec3::X, Vec3::NAN]] {
        let mesh = Mesh { positions: corners.to_vec(), triangles: vec![[0, 1, 2]] };
        for build in [drape_mesh, hang_mesh] {
            assert!(build(&mesh, SinewSolverDef::default()).is_err(), "{corners:?}");
        }
    }
}
