//! Meshes as users have them.

use sinew_scenes::shared_meshes;

use super::*;

fn cloth(mesh: &Mesh) -> Blueprint {
    Blueprint::cloth(mesh, SinewClothDef::default())
}

/// The vertices after swinging for a second from those at z = 0.
fn swing(mesh: &Mesh) -> Vec<Vec3> {
    let solver = Solver::new(defaults());
    let actor = solver.add(&cloth(mesh), Vec3::ZERO);
    actor.pin(&actor.select(|position| position.z == 0.0));
    solver.run(1.0, 60.0);
    actor.vertices()
}

/// Fails if two vertices that began at one place are no longer at one.
fn assert_seams_closed(mesh: &Mesh, vertices: &[Vec3]) {
    let mut first_at = std::collections::BTreeMap::new();
    for (rest, now) in mesh.positions.iter().zip(vertices) {
        assert_eq!(now, *first_at.entry((*rest + 0.0).to_array().map(f32::to_bits)).or_insert(now));
    }
}

#[test]
fn a_cube_split_at_its_seams_is_eight_particles_and_lands_whole() {
    let (mesh, solver) = (Mesh::cube(1.0), Solver::new(defaults()));
    let blueprint = cloth(&mesh);
    let info = blueprint.info();
    assert_eq!(
        (info.particle_count, info.welded_vertex_count, info.piece_count, info.constraint_count),
        (8, 16, 1, 36)
    );
    assert_eq!(blueprint.vertex_map()[..4], [0, 1, 2, 3]);
    solver.add_collider(SinewColliderDef::default());
    let actor = solver.add(&blueprint, Vec3::Y * 1.5);
    solver.run(2.0, 60.0);
    assert_seams_closed(&mesh, &actor.vertices());
    for (vertex, rest) in actor.vertices().iter().zip(&mesh.positions) {
        assert!((vertex.y - rest.y - 0.505).abs() < 1e-3, "{rest} is at {vertex}");
    }
}

#[test]
fn seams_that_differ_by_rounding_are_welded() {
    let mut soup = Mesh::grid(12, 12, 1.0, 1.0).soup();
    (0u8..).zip(&mut soup.positions[..255]).for_each(|(i, p)| *p += Vec3::splat(f32::from(i % 5) * 1e-6));
    assert_eq!(cloth(&soup).info().particle_count, 144);
    assert!(
        Blueprint::cloth(&soup, SinewClothDef { weld_distance: 1e-7, ..Default::default() })
            .info()
            .particle_count
            > 144
    );
}

#[test]
fn flipped_and_repeated_faces_change_nothing() {
    let clean = Mesh::grid(8, 8, 1.0, 1.0);
    let mut messy = clean.clone();
    messy.triangles.iter_mut().step_by(3).for_each(|face| face.reverse());
    messy.triangles.extend([clean.triangles[4], clean.triangles[3]]);
    let info = cloth(&messy).info();
    assert_eq!((info.flipped_face_count, info.duplicate_face_count, info.triangle_count), (33, 2, 98));
    assert_eq!(swing(&messy), swing(&clean));
    for [a, b, c] in cloth(&messy).triangles().iter().map(|face| face.map(|i| clean.positions[i as usize])) {
        assert!((b - a).cross(c - a).y > 0.0);
    }
}

#[test]
fn soup_moves_exactly_as_the_indexed_mesh_does() {
    let clean = Mesh::irregular_grid(30, 30, 1.0, 1.0, 8);
    let indexed = swing(&clean);
    let corners: Vec<_> = clean.triangles.as_flattened().iter().map(|&i| indexed[i as usize]).collect();
    assert!(swing(&clean.soup()) == corners);
}

#[test]
fn degenerate_faces_are_dropped_and_counted() {
    let clean = Mesh::grid(4, 4, 1.0, 1.0);
    let mut messy = clean.clone();
    messy.positions.push(clean.positions[14].lerp(clean.positions[15], 0.9) + Vec3::Y * 1e-7);
    messy.triangles.extend([[0, 0, 1], [4, 5, 6], [14, 15, 16]]);
    let info = cloth(&messy).info();
    assert_eq!((info.degenerate_face_count, info.unused_vertex_count, info.particle_count), (3, 1, 16));
    let (messy, clean) = (swing(&messy), swing(&clean));
    assert_eq!((&messy[..16], messy[16]), (&clean[..], clean[15]));
}

#[test]
fn an_unreferenced_vertex_has_no_particle_and_reads_back_finite() {
    let mut mesh = Mesh::grid(2, 2, 1.0, 1.0);
    mesh.positions.push(Vec3::splat(1e6));
    let (blueprint, solver) = (cloth(&mesh), Solver::new(defaults()));
    assert_eq!(blueprint.vertex_map(), [0, 1, 2, 3, SINEW_NO_PARTICLE]);
    assert!(swing(&mesh)[4].is_finite());
    let (actor, pinned) = (solver.add(&blueprint, Vec3::ZERO), std::ptr::from_ref(&0.0f32).cast());
    let result =
        unsafe { sinew_actor_write(actor.0, SINEW_CHANNEL_INVERSE_MASS, SINEW_NO_PARTICLE, pinned, 0, 1) };
    assert_eq!(result, SINEW_ERROR_INVALID_ARGUMENT);
}

#[test]
fn three_faces_on_one_edge_are_hinged_together() {
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_Z, Vec3::Y];
    let fins = cloth(&Mesh { positions, triangles: vec![[0, 1, 2], [0, 1, 3], [1, 0, 4]] }).info();
    assert_eq!((fins.non_manifold_edge_count, fins.piece_count, fins.constraint_count), (1, 1, 7 + 2));
}

#[test]
fn a_mesh_with_no_area_is_refused_by_name() {
    let line = Mesh { positions: vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0], triangles: vec![[0, 1, 2]] };
    assert!(Blueprint::try_cloth(&line, Default::default()).err().unwrap().contains("degenerate"));
}

/// The highest particles of each piece: those within `band` of its top.
fn tops(blueprint: &Blueprint, positions: &[Vec3], band: f32) -> Vec<u32> {
    let (mut top, triangles): (Vec<f32>, _) =
        (positions.iter().map(|position| position.y).collect(), blueprint.triangles());
    let mut spreading = true;
    while std::mem::take(&mut spreading) {
        for face in &triangles {
            let highest = face.iter().map(|&i| top[i as usize]).fold(f32::MIN, f32::max);
            face.iter()
                .for_each(|&i| spreading |= std::mem::replace(&mut top[i as usize], highest) != highest);
        }
    }
    (0..positions.len() as u32).filter(|&i| positions[i as usize].y >= top[i as usize] - band).collect()
}

#[test]
fn every_shared_mesh_hangs_at_default_settings() {
    let Some(meshes) = shared_meshes() else { return };
    for (name, mesh) in &meshes {
        let blueprint = cloth(mesh);
        let info = blueprint.info();
        match name.as_str() {
            "fox_skinned" => assert_eq!((info.particle_count, info.piece_count), (290, 1)),
            "skirt_tube" => assert_eq!((info.particle_count, info.piece_count), (720, 1)),
            "flag_nonmanifold" => assert_eq!((info.particle_count, info.duplicate_face_count), (76, 18)),
            _ => {}
        }
        // By a band at the top, as a garment hangs, and by the highest point alone.
        for share in [0.05, 0.0] {
            let solver = Solver::new(defaults());
            let actor = solver.add(&blueprint, Vec3::ZERO);
            let (low, high) = mesh.bounds();
            actor.pin(&tops(&blueprint, &actor.positions(), share * (high - low).y));
            let stretches: Vec<_> =
                (0..20).map(|_| (solver.run(0.25, 60.0), 100.0 * actor.stretch(&solver)).1).collect();
            let (mean, last) = (stretches.iter().sum::<f32>() / 20.0, stretches[19]);
            let worst = stretches.iter().copied().fold(0.0, f32::max);
            println!(
                "{name}, band {share}: {mean:.2}% over 5 s, {last:.2}% at the end, {worst:.2}% at worst"
            );
            assert!(mean < 2.0 && last < 2.0, "{name} stretched {mean}% and ended at {last}%");
            assert_eq!(actor.info().faulted, 0);
            assert_seams_closed(mesh, &actor.vertices());
        }
    }
}
