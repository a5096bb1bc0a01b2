//! Colliders: their shapes, the broad phase, and the tests of particles against them.

pub mod cage;
pub mod closest;
mod geometry;
mod obstacle;
mod shape;
mod world;

pub use geometry::{Fit, Geometry, HOLE};
pub use obstacle::{Obstacle, Passage};
pub use shape::{Form, Shape};
pub use world::{Collider, World};
