//! The benchmark scenes. Each takes its size, so that tests can run it small.
//!
//! Particles weigh 1 kg. Whatever is pinned starts level, pointing along +z.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::{Instance, Mesh, Obstacle, Shape, Spec, Template};

/// Side of the large sheets and length of a chain, in m.
const LENGTH: f32 = 2.0;
/// Height of their pins, in m, with room for stretch.
const PIN_HEIGHT: f32 = 3.0;

/// A 2 m sheet of `n` x `n` particles that swings from its first row, with edges only.
/// Timed at 64 and 256.
pub fn hang(n: u32) -> Spec {
    hanging("hang", Mesh::grid(n, n, LENGTH, LENGTH))
}

/// [`hang`] with shuffled vertices and random diagonals. Timed at 64.
pub fn hang_irregular(n: u32) -> Spec {
    hanging("hang irregular", Mesh::irregular_grid(n, n, LENGTH, LENGTH, 1))
}

fn hanging(name: &'static str, mesh: Mesh) -> Spec {
    Spec {
        name,
        substeps: 10,
        self_collision: None,
        templates: vec![pin_first_row(sheet(mesh))],
        instances: vec![Instance { template: 0, position: Vec3::Y * PIN_HEIGHT }],
        obstacles: Vec::new(),
    }
}

/// A 2 m sheet of `n` x `n` particles, with edges and bends, dropped on a sphere that rests on the ground.
/// Timed at 128.
pub fn drape(n: u32) -> Spec {
    let radius = 0.5;
    let upright = |shape, height| Obstacle { shape, position: Vec3::Y * height, rotation: Quat::IDENTITY };
    Spec {
        name: "drape",
        substeps: 10,
        self_collision: None,
        templates: vec![bending_sheet(Mesh::grid(n, n, LENGTH, LENGTH), 1.0)],
        instances: vec![Instance { template: 0, position: Vec3::new(0.0, 1.25, -0.5 * LENGTH) }],
        obstacles: vec![upright(Shape::Plane, 0.0), upright(Shape::Sphere { radius }, radius)],
    }
}

/// [`drape`] with self-collision at four fifths of its spacing, which at 128 is 12.5 mm.
pub fn drape_self_colliding(n: u32) -> Spec {
    Spec { self_collision: Some(0.0125 * 127.0 / (n - 1) as f32), ..drape(n) }
}

/// `count` half-metre sheets of 16 x 16 particles, with edges, bends and tethers. Each is pinned by its
/// first row and falls on four capsules: sheet `i` on obstacles `4 i` to `4 i + 3`. Unless `shared`,
/// each has a template of its own. Timed at 256.
pub fn crowd(count: usize, shared: bool) -> Spec {
    const SIDE: u32 = 16;
    let template = Template {
        tethers: (SIDE..SIDE * SIDE).map(|particle| [particle % SIDE, particle]).collect(),
        ..pin_first_row(bending_sheet(Mesh::grid(SIDE, SIDE, 0.5, 0.5), 0.0))
    };
    let places = ground_grid(count, 1.25, 1.25, 1.0);
    let instance = |(i, &position)| Instance { template: if shared { 0 } else { i }, position };
    Spec {
        name: if shared { "crowd" } else { "crowd unshared" },
        substeps: 4,
        self_collision: None,
        templates: vec![template; if shared { 1 } else { count }],
        instances: places.iter().enumerate().map(instance).collect(),
        obstacles: places.iter().flat_map(|&pins| ribs(pins)).collect(),
    }
}

/// Four level capsules as wide as the sheet pinned at `pins`, stepping down and out beneath it.
fn ribs(pins: Vec3) -> [Obstacle; 4] {
    [1.0, 2.0, 3.0, 4.0].map(|step| Obstacle {
        shape: Shape::Capsule { radius: 0.06, half_height: 0.25 },
        position: pins + Vec3::new(0.0, -0.1, 0.05) * step,
        rotation: Quat::from_rotation_z(FRAC_PI_2),
    })
}

/// `count` 2 m chains of 64 particles that swing from one end. Timed at 1,024.
pub fn chains(count: usize) -> Spec {
    const LINKS: u32 = 63;
    let positions: Vec<_> = (0..=LINKS).map(|i| Vec3::Z * (LENGTH * i as f32 / LINKS as f32)).collect();
    let template = Template { edges: (0..LINKS).map(|i| [i, i + 1]).collect(), ..particles(positions) };
    let places = ground_grid(count, 0.25, 2.25 * LENGTH, PIN_HEIGHT);
    Spec {
        name: "chains",
        substeps: 10,
        self_collision: None,
        templates: vec![pin_first_row(template)],
        instances: places.into_iter().map(|position| Instance { template: 0, position }).collect(),
        obstacles: Vec::new(),
    }
}

fn particles(positions: Vec<Vec3>) -> Template {
    Template { inverse_masses: vec![1.0; positions.len()], positions, ..Template::default() }
}

fn sheet(mesh: Mesh) -> Template {
    Template { edges: mesh.edges(), triangles: mesh.triangles, ..particles(mesh.positions) }
}

fn bending_sheet(mesh: Mesh, bend_compliance: f32) -> Template {
    Template { bends: mesh.hinges(), bend_compliance, ..sheet(mesh) }
}

/// Pins the particles at z = 0.
fn pin_first_row(template: Template) -> Template {
    let inverse_masses = template.positions.iter().map(|p| if p.z == 0.0 { 0.0 } else { 1.0 }).collect();
    Template { inverse_masses, ..template }
}

/// `count` points at `height`, a step apart, in a roughly square patch centred above the origin.
fn ground_grid(count: usize, step_x: f32, step_z: f32, height: f32) -> Vec<Vec3> {
    let rows = ((count as f32 * step_x / step_z) as usize).isqrt().next_power_of_two();
    let columns = count.div_ceil(rows);
    let centred = |index: usize, of: usize| index as f32 - 0.5 * (of - 1) as f32;
    (0..count)
        .map(|i| {
            Vec3::new(centred(i % columns, columns) * step_x, height, centred(i / columns, rows) * step_z)
        })
        .collect()
}
