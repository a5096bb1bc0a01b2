//! The colours, shapes and motions that scenes are made from.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use sinew::ffi::*;

use crate::host::{Actor, Blueprint, at, constraint};
use crate::scene::{Carrier, Form, Paint, View};
use crate::{Mesh, Obstacle, Scene, Shape};

pub const RED: u32 = 0xc8372d;
pub const AMBER: u32 = 0xf0a020;
pub const TEAL: u32 = 0x14958c;
pub const BLUE: u32 = 0x2a62b8;
pub const PLUM: u32 = 0x8a3f8f;
pub const CREAM: u32 = 0xf6eedc;
pub const HUES: [u32; 5] = [RED, AMBER, TEAL, BLUE, PLUM];
pub const STEEL: Paint = Paint::plain(0x4a5260);
pub const STONE: Paint = Paint::plain(0xb4b8c0);
pub const WOOD: Paint = Paint::plain(0x9a6a42);
pub const BRASS: Paint = Paint::plain(0xd8ac48);

/// Gingham for a sheet that lies level at rest.
pub fn gingham(color: u32, repeats: f32) -> Paint {
    Paint::checked([CREAM, color], [Vec3::X, Vec3::Z], repeats)
}

/// Stripes for a rope.
pub fn braid(color: u32) -> Paint {
    Paint::striped([color, CREAM], Vec3::Y * 5.0)
}

/// A sine of `turns` whole cycles.
pub fn wave(turns: f32) -> f32 {
    Vec2::from_angle(TAU * turns).y
}

/// Eases from 0 up to 1 and back in each whole turn.
pub fn swell(turns: f32) -> f32 {
    0.5 - 0.5 * wave(turns + 0.25)
}

/// The angle of a wheel that speeds up from rest to `top_speed` rad/s, and slows again, every `period` s.
pub fn spin_angle(time: f32, top_speed: f32, period: f32) -> f32 {
    0.5 * top_speed * (time - period / TAU * wave(time / period))
}

/// Where item `index` of `count` stands in a row that is centred on 0.
pub fn in_row(index: usize, count: usize, spacing: f32) -> f32 {
    (index as f32 - 0.5 * (count - 1) as f32) * spacing
}

pub fn ball(position: Vec3, radius: f32) -> Obstacle {
    Obstacle { shape: Shape::Sphere { radius }, position, rotation: Quat::IDENTITY }
}

pub fn block(position: Vec3, half_extents: Vec3) -> Obstacle {
    Obstacle { shape: Shape::Box { half_extents }, position, rotation: Quat::IDENTITY }
}

pub fn rod(from: Vec3, to: Vec3, radius: f32) -> Obstacle {
    Obstacle {
        shape: Shape::Capsule { radius, half_height: 0.5 * from.distance(to) },
        position: from.midpoint(to),
        rotation: Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()),
    }
}

/// The point of a unit circle after `turns` whole turns, exactly the same for each whole one.
pub fn around(turns: f32) -> Vec2 {
    Vec2::from_angle(TAU * turns.rem_euclid(1.0))
}

/// A scene with a solid floor.
pub fn stage(def: SinewSolverDef, view: View) -> Scene {
    let scene = Scene::new(def, view);
    scene.solver.add_collider(SinewColliderDef::default());
    scene
}

/// Scenery: a post from the floor up to `top`, on a foot.
pub fn add_post(scene: &mut Scene, top: Vec3) {
    let foot = top.with_y(0.0);
    scene.add_scenery(Carrier::default(), rod(foot, top, 0.02), STEEL);
    scene.add_scenery(Carrier::default(), block(foot, Vec3::new(0.1, 0.02, 0.1)), STEEL);
    scene.add_scenery(Carrier::default(), ball(top, 0.04), BRASS);
}

/// Scenery: a rail along x, on two posts.
pub fn add_rail(scene: &mut Scene, height: f32, half_width: f32) {
    let [left, right] = [-half_width, half_width].map(|x| Vec3::new(x, height, 0.0));
    scene.add_scenery(Carrier::default(), rod(left, right, 0.016), STEEL);
    add_post(scene, left);
    add_post(scene, right);
}

pub fn placed(position: Vec3) -> SinewActorDef {
    SinewActorDef { pose: at(position), ..SinewActorDef::default() }
}

/// An actor that collides with others, and has these `SINEW_ACTOR_*` bits too.
pub fn flagged(flags: u32, pose: SinewPose) -> SinewActorDef {
    SinewActorDef { flags: flags | SINEW_ACTOR_COLLIDE_WITH_ACTORS, pose, ..SinewActorDef::default() }
}

/// A grid. `shape` places each vertex from two numbers: -0.5 to 0.5 across a row, and 0 to 1 down the rows.
pub fn patch(columns: u32, rows: u32, shape: impl Fn(f32, f32) -> Vec3) -> Mesh {
    Mesh::grid(columns, rows, 1.0, 1.0).mapped(|p| shape(p.x, p.z))
}

/// A blueprint of particles of 20 g, in a line from its origin.
pub struct Rope(Blueprint);

impl Rope {
    const RADIUS: f32 = 0.018;

    pub fn new(links: u32, end: Vec3) -> Self {
        let positions: Vec<_> = (0..=links).map(|i| end * (i as f32 / links as f32)).collect();
        let links: Vec<_> =
            (0..links).map(|i| constraint(SINEW_CONSTRAINT_DISTANCE, &[i, i + 1], 0.0)).collect();
        Self(Blueprint::custom(&positions, &vec![50.0; positions.len()], &links, Self::RADIUS))
    }

    pub fn add_to(&self, scene: &mut Scene, def: SinewActorDef, paint: Paint) -> Actor {
        scene.add_actor(&self.0, def, Form::Tube { radius: Self::RADIUS }, paint)
    }
}

/// A cloth blueprint made from a grid, so that its particles are its vertices, row by row.
pub struct Sheet {
    blueprint: Blueprint,
    mesh: Arc<Mesh>,
    columns: u32,
}

impl Sheet {
    /// The arguments are those of [`patch`].
    pub fn new(columns: u32, rows: u32, def: SinewClothDef, shape: impl Fn(f32, f32) -> Vec3) -> Self {
        let mesh = patch(columns, rows, shape);
        Self { blueprint: Blueprint::cloth(&mesh, def), mesh: Arc::new(mesh), columns }
    }

    /// A level square, centred on the origin.
    pub fn square(particles: u32, side: f32, def: SinewClothDef) -> Self {
        Self::new(particles, particles, def, |across, down| Vec3::new(across, 0.0, down - 0.5) * side)
    }

    pub fn first_row(&self) -> Vec<u32> {
        (0..self.columns).collect()
    }

    pub fn last_row(&self) -> Vec<u32> {
        let count = self.mesh.positions.len() as u32;
        (count - self.columns..count).collect()
    }

    pub fn add_to(&self, scene: &mut Scene, def: SinewActorDef, paint: Paint) -> Actor {
        scene.add_actor(&self.blueprint, def, Form::Cloth(self.mesh.clone()), paint)
    }
}

/// The default cloth, with a bend stiffness in N m.
pub fn fabric(bend_stiffness: f32) -> SinewClothDef {
    SinewClothDef { bend_stiffness, ..SinewClothDef::default() }
}
