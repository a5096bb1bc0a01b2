//! Meshes and scenes, written once for tests, benchmarks and demos.
//!
//! Lengths are in metres and +y is up. Generated data has the same bits on every platform.

pub mod benchmarks;
mod crossings;
pub mod gallery;
pub mod host;
pub mod load;
pub mod mesh;
mod random;
pub mod rigid;
pub mod scene;
pub mod spec;

pub use load::{LoadError, load, shared_meshes};
pub use mesh::Mesh;
pub use scene::Scene;
pub use spec::{Instance, Obstacle, Shape, Spec, Template};
