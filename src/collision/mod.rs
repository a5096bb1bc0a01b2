//! Colliders: their shapes, the broad phase, and the tests of particles against them and each other.

pub mod cage;
pub mod closest;
mod collider;
mod cone;
mod geometry;
mod obstacle;
mod outline;
pub mod pairing;
mod prober;
mod shape;
pub mod thick;
mod tree;
mod world;

pub use collider::{Collider, Course, Role};
pub use cone::Cone;
pub use geometry::{Fit, Geometry, HOLE};
pub use obstacle::{Frame, Obstacle, Passage, haste};
pub use prober::Prober;
pub use shape::{Form, Shape};
pub use tree::Tree;
pub use world::{Mount, Placed, World};
