//! Colliders: their shapes, the broad phase, and the tests of particles against them.

pub mod cage;
pub mod closest;
mod obstacle;
mod shape;
pub mod thick;
mod world;

pub use obstacle::{Obstacle, Passage};
pub use shape::{Form, Shape};
pub use world::{Collider, World};
