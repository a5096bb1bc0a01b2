//! The [`Real`] trait that the simulation is written over, vectors of it, and scalar poses.

mod forest;
mod pose;
mod reach;
mod real;
mod vector;

pub use forest::Forest;
pub use pose::{Bounds, Pose, Sweep};
pub use reach::Reach;
pub use real::Real;
pub use vector::{Quaternion, Vector};
