//! The C ABI. `build.rs` turns this module into `include/sinew.h`, doc comments included.
//!
//! # Safety
//!
//! Every export checks its handles, numbers and null pointers. What it cannot check is the same for
//! all: a pointer that is not null must lead to as much readable or writable memory as the call's counts,
//! strides and sizes say, for as long as the call lasts. It need not be aligned.
#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]

mod actor;
mod arguments;
mod attachment;
mod blueprint;
mod body;
mod collider;
mod constraint;
mod event;
mod geometry;
mod guard;
mod handles;
mod library;
mod lines;
mod material;
mod particles;
mod query;
mod solver;
mod stats;
mod types;

pub use actor::*;
pub use attachment::*;
pub use blueprint::*;
pub use body::*;
pub use collider::*;
pub use constraint::*;
pub use event::*;
pub use geometry::*;
pub use library::*;
pub use lines::*;
pub use material::*;
pub use particles::*;
pub use query::*;
pub use solver::*;
pub use stats::*;
pub use types::*;
