//! What a geometry is to one particle: a few planes, which hold in a ball around it.
//!
//! Finding them walks a tree, so they are kept for as long as the particle stays in the ball. All is in the
//! collider's own frame, in metres.

use glam::Vec3;

use crate::math::Vector;

pub const WALLS: usize = 3;
/// In radii: a particle crosses nothing if it stays within the leash, and this far in front of each wall or, where
/// the anchor is nearer than that, as far as the anchor.
pub const KEEP: f32 = 0.5;

/// A particle's move in one substep.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// It is on the right side of a surface with no inside.
    pub from: Vec3,
    pub to: Vec3,
    /// The distance that it keeps from the surface; above zero.
    pub radius: f32,
    /// How much further away it wants to know of walls.
    pub margin: f32,
    /// The shares of the step at which the substep starts and ends, for a mesh that is changing shape.
    pub times: [f32; 2],
}

impl Probe {
    /// A surface that stands still matters if it is nearer than this to `from`.
    pub fn range(&self) -> f32 {
        self.radius + self.margin + self.from.distance(self.to)
    }
}

/// The surface lies behind this plane. An unused wall has no normal, and a distance of `f32::MAX`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Wall<R> {
    /// Unit length, toward where the particle belongs.
    pub normal: Vector<R>,
    /// The anchor's height above the plane when the substep ends; negative inside a solid.
    pub distance: R,
}

/// With no walls, `leash` is a lower bound on the distance from `anchor` to the solid throughout the step. With
/// walls, a particle that keeps its radius from them touches nothing else within `leash` of `anchor`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Cage<R> {
    /// A point of the particle's path that it reaches unhindered or, if it is wedged, a roomier one beside that.
    pub anchor: Vector<R>,
    pub leash: R,
    /// The used ones come first.
    pub walls: [Wall<R>; WALLS],
    /// How far the surface at the first wall moves in the substep, by a change of shape.
    pub drift: Vector<R>,
}
