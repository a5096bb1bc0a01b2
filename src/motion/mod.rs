//! How things move when no constraint acts: integration, force zones, the forces of a moving solver frame, and the
//! stand-ins of rigid bodies.

mod frame;
mod integrate;
mod stand_in;
mod zone;

pub use frame::Frame;
pub use integrate::{Field, Motion, Spin, Timing, finish, predict};
pub use stand_in::{Brace, Lever, Mass, Screw, StandIn};
pub use zone::Zone;
