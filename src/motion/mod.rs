//! How particles move when no constraint acts: integration, and the forces of a moving solver frame.

mod frame;
mod integrate;

pub use frame::Frame;
pub use integrate::{Field, Motion, Spin, Timing, finish, predict};
