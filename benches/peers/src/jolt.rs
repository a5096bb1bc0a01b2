//! Jolt 5.6 as a contender, on one thread.

mod ffi;

use std::ffi::c_void;

use glam::Vec3;
use sinew_scenes::spec::{DT, FRICTION, GRAVITY, RADIUS};
use sinew_scenes::{Instance, Obstacle, Shape, Spec, Template};

use self::ffi::{ShapeKind, Slice};
use crate::contender::Contender;

/// A scene built in Jolt.
pub struct Jolt {
    world: *mut c_void,
    positions: Vec<Vec<Vec3>>,
}

impl Jolt {
    /// # Panics
    /// When an index in `spec` is out of range.
    pub fn new(spec: &Spec) -> Self {
        let placed = |instance: &Instance| {
            spec.templates[instance.template].positions.iter().map(|&p| p + instance.position).collect()
        };
        let positions = spec.instances.iter().map(placed).collect();
        let templates: Vec<_> = spec.templates.iter().map(|from| template(spec.name, from)).collect();
        let instances: Vec<_> = spec.instances.iter().map(instance).collect();
        let obstacles: Vec<_> = spec.obstacles.iter().map(obstacle).collect();
        let scene = ffi::Scene {
            templates: Slice::new(&templates),
            instances: Slice::new(&instances),
            obstacles: Slice::new(&obstacles),
            gravity: GRAVITY,
            radius: RADIUS,
            friction: FRICTION,
            substeps: spec.substeps,
        };
        // SAFETY: `placed` has checked the template indices, and `template` the particle indices.
        Self { world: unsafe { ffi::jolt_create(&scene) }, positions }
    }

    /// Bytes that Jolt holds for this scene, without its fixed-size scratch allocator.
    pub fn heap_bytes(&self) -> usize {
        // SAFETY: the world lives until `drop`.
        unsafe { ffi::jolt_heap_bytes(self.world) }
    }
}

impl Contender for Jolt {
    fn frame(&mut self) {
        // SAFETY: the world lives until `drop`.
        assert!(unsafe { ffi::jolt_step(self.world, DT) }, "Jolt ran out of room");
        for (instance, positions) in self.positions.iter_mut().enumerate() {
            // SAFETY: each buffer is as long as its instance's template.
            unsafe { ffi::jolt_read(self.world, instance, positions.as_mut_ptr()) };
        }
    }

    fn positions(&self, instance: usize) -> &[Vec3] {
        &self.positions[instance]
    }
}

impl Drop for Jolt {
    fn drop(&mut self) {
        // SAFETY: the world is ours, and is not used again.
        unsafe { ffi::jolt_destroy(self.world) };
    }
}

/// In m/N. Scenes ask for zero, at which Jolt diverges on the large sheets.
fn edge_compliance(scene: &str, particles: usize) -> f32 {
    match scene {
        "hang" | "hang irregular" | "drape" if particles >= 256 * 256 => 3e-6,
        "hang" | "hang irregular" | "drape" => 1e-6,
        _ => 0.0,
    }
}

fn template<'a>(scene: &str, from: &'a Template) -> ffi::Template<'a> {
    let particles = from.positions.len();
    let indices = [
        from.triangles.as_flattened(),
        from.edges.as_flattened(),
        from.bends.as_flattened(),
        from.tethers.as_flattened(),
    ];
    assert_eq!(from.inverse_masses.len(), particles, "{scene}: each particle needs one inverse mass");
    assert!(indices.into_iter().flatten().all(|&i| (i as usize) < particles), "{scene}: no such particle");
    ffi::Template {
        positions: Slice::new(&from.positions),
        inverse_masses: Slice::new(&from.inverse_masses),
        triangles: Slice::new(&from.triangles),
        edges: Slice::new(&from.edges),
        bends: Slice::new(&from.bends),
        tethers: Slice::new(&from.tethers),
        edge_compliance: edge_compliance(scene, particles),
        bend_compliance: from.bend_compliance,
    }
}

fn instance(from: &Instance) -> ffi::Instance {
    ffi::Instance { template_index: from.template, position: from.position }
}

fn obstacle(from: &Obstacle) -> ffi::Obstacle {
    let (kind, size) = match from.shape {
        Shape::Plane => (ShapeKind::Plane, Vec3::ZERO),
        Shape::Sphere { radius } => (ShapeKind::Sphere, Vec3::new(radius, 0.0, 0.0)),
        Shape::Capsule { radius, half_height } => (ShapeKind::Capsule, Vec3::new(radius, half_height, 0.0)),
        Shape::Box { half_extents } => (ShapeKind::Box, half_extents),
    };
    ffi::Obstacle { kind, size, position: from.position, rotation: from.rotation.to_array() }
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use sinew_scenes::benchmarks;

    use super::*;
    use crate::contender::measure;

    fn after_measuring(spec: &Spec) -> Jolt {
        let mut jolt = Jolt::new(spec);
        measure(spec, &mut jolt);
        jolt
    }

    #[test]
    fn each_crowd_sheet_rests_on_its_own_four_capsules_and_no_others() {
        let spec = benchmarks::crowd(4, true);
        let jolt = after_measuring(&spec);
        for (index, capsule) in spec.obstacles.iter().enumerate() {
            let Shape::Capsule { radius, half_height } = capsule.shape else { panic!("not a capsule") };
            let touches = |&point: &Vec3| {
                let local = capsule.rotation.inverse() * (point - capsule.position);
                local.distance(Vec3::Y * local.y.clamp(-half_height, half_height)) < radius + RADIUS + 1e-3
            };
            for sheet in 0..spec.instances.len() {
                let touching = jolt.positions(sheet).iter().any(touches);
                assert_eq!(touching, sheet == index / 4, "sheet {sheet}, capsule {index}");
            }
        }
    }

    #[test]
    fn a_sheet_rests_one_radius_above_a_plane_or_a_box() {
        for (shape, top) in
            [(Shape::Plane, 0.0), (Shape::Box { half_extents: Vec3::new(2.0, 0.5, 3.0) }, 0.5)]
        {
            let obstacles = vec![Obstacle { shape, position: Vec3::ZERO, rotation: Quat::IDENTITY }];
            let jolt = after_measuring(&Spec { obstacles, ..benchmarks::drape(8) });
            assert!(jolt.positions(0).iter().all(|p| (p.y - top - RADIUS).abs() < 1e-4), "{shape:?}");
        }
    }

    #[test]
    fn sharing_a_template_saves_memory_and_changes_no_position() {
        let [shared, unshared] = [true, false].map(|shared| after_measuring(&benchmarks::crowd(4, shared)));
        assert!(shared.heap_bytes() < unshared.heap_bytes());
        assert_eq!(shared.positions, unshared.positions);
    }
}
