//! A scene in no engine's terms, so that every engine builds the same one.
//!
//! Edges and tethers have zero compliance and take their rest lengths from the template's positions.
//! There is one iteration per substep, and no sleep, damping or contact between instances.

use glam::{Quat, Vec3};

/// Length of a frame, in s.
pub const DT: f32 = 1.0 / 60.0;
/// In m/s^2.
pub const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
/// Of every particle, in m.
pub const RADIUS: f32 = 0.005;
/// Coefficient between a particle and an obstacle.
pub const FRICTION: f32 = 0.5;
/// Frames stepped before timing starts.
pub const WARM_UP_FRAMES: u32 = 10;
/// Frames timed.
pub const FRAMES: u32 = 300;
/// Stretch is averaged over this many of the last timed frames.
pub const STRETCH_FRAMES: u32 = 60;

/// A whole scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The kind of scene, whatever its size.
    pub name: &'static str,
    /// Per frame.
    pub substeps: u32,
    /// In m: the distance that an instance's particles keep from each other, in an engine that can do that.
    pub self_collision: Option<f32>,
    pub templates: Vec<Template>,
    pub instances: Vec<Instance>,
    pub obstacles: Vec<Obstacle>,
}

/// Particles and constraints that instances can share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    /// The rest pose, relative to an instance's position.
    pub positions: Vec<Vec3>,
    /// In 1/kg. Zero pins a particle.
    pub inverse_masses: Vec<f32>,
    /// Empty for chains.
    pub triangles: Vec<[u32; 3]>,
    /// Distance constraints.
    pub edges: Vec<[u32; 2]>,
    /// Dihedral constraints: the shared edge's two particles, then the two opposite it.
    pub bends: Vec<[u32; 4]>,
    /// In rad/(N m).
    pub bend_compliance: f32,
    /// A pinned anchor, then a particle that may go no further from it than at rest.
    pub tethers: Vec<[u32; 2]>,
}

/// One simulated copy of a template.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// Index into [`Spec::templates`].
    pub template: usize,
    pub position: Vec3,
}

/// A shape that never moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Quat,
}

/// A solid about its own origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Faces its +y.
    Plane,
    Sphere {
        radius: f32,
    },
    /// Lies along its y. `half_height` leaves out the caps.
    Capsule {
        radius: f32,
        half_height: f32,
    },
    Box {
        half_extents: Vec3,
    },
}

/// The mean of |length / rest length - 1| over `edges`, or zero without any.
pub fn mean_stretch(positions: &[Vec3], rest: &[Vec3], edges: &[[u32; 2]]) -> f64 {
    let length = |of: &[Vec3], [a, b]: [u32; 2]| f64::from(of[a as usize].distance(of[b as usize]));
    let sum: f64 = edges.iter().map(|&edge| (length(positions, edge) / length(rest, edge) - 1.0).abs()).sum();
    sum / edges.len().max(1) as f64
}
