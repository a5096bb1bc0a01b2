//! The [`Real`] trait that the simulation is written over, vectors of it, and scalar poses.

mod pose;
mod real;
mod vector;

pub use pose::{Bounds, Pose, Sweep};
pub use real::Real;
pub use vector::{Quaternion, Vector};
