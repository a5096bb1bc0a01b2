//! How a scene is drawn. None of it affects the simulation.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::Carrier;
use crate::host::Actor;
use crate::{Mesh, Shape};

/// Two colours in a pattern that is fixed to the rest shape, and so shows stretch and spin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// 0xRRGGBB, in sRGB.
    pub colors: [u32; 2],
    /// Two sets of stripes that overlay, each as a direction times its repeats for each m.
    pub stripes: [Vec3; 2],
}

impl Paint {
    pub const fn plain(color: u32) -> Self {
        Self { colors: [color; 2], stripes: [Vec3::ZERO; 2] }
    }

    pub fn striped(colors: [u32; 2], repeats: Vec3) -> Self {
        Self { colors, stripes: [repeats; 2] }
    }

    /// Gingham: stripes along each of two axes, `repeats` for each m.
    pub fn checked(colors: [u32; 2], axes: [Vec3; 2], repeats: f32) -> Self {
        Self { colors, stripes: axes.map(|axis| axis * repeats) }
    }
}

/// What an actor is drawn as. A mesh holds the rest shape.
#[derive(Clone, Debug)]
pub enum Form {
    /// A cloth blueprint's source mesh, whose vertices and normals Sinew gives.
    Cloth(Arc<Mesh>),
    /// Triangles on the particles of a custom blueprint.
    Surface(Arc<Mesh>),
    /// A tube through the particles in order. Its rest shape lies along y.
    Tube { radius: f32 },
    /// A ball around its one particle.
    Ball { radius: f32 },
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub actor: Actor,
    pub form: Form,
    pub paint: Paint,
}

/// Where a vertex is, from its place at rest and the time in s.
pub type Skinning = fn(Vec3, f32) -> Vec3;

/// What a prop is drawn as.
#[derive(Clone, Debug)]
pub enum Figure {
    /// A plane is not drawn; a viewer has its own floor at y = 0.
    Shape(Shape),
    /// Smooth where faces share vertices.
    Mesh(Mesh),
    Skinned(Mesh, Skinning),
}

/// A collider or scenery.
#[derive(Clone, Debug)]
pub struct Prop {
    pub figure: Figure,
    pub carrier: Carrier,
    /// On the carrier.
    pub place: Affine3A,
    pub paint: Paint,
}

/// A camera that orbits a point.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub target: Vec3,
    /// In m.
    pub distance: f32,
    /// In rad about y; at 0 the camera is on the +z side.
    pub yaw: f32,
    /// In rad above the level.
    pub pitch: f32,
}

impl View {
    /// From the front, a little above and to the right, at a point `height` above the origin.
    pub fn at(height: f32, distance: f32) -> Self {
        Self { target: Vec3::Y * height, distance, yaw: 0.4, pitch: 0.25 }
    }
}
