//! Sinew: one particle solver behind a C ABI.
//!
//! [`ffi`] is the whole public surface, for Rust hosts too. Imports point one way:
//! `ffi` > `solver` > `backend`, `render` > `blueprint`, `collision`, `constraint`, `motion` > `math`.
#![deny(unsafe_code)]

mod backend;
mod blueprint;
mod collision;
mod constraint;
mod error;
#[allow(unsafe_code, reason = "the boundary takes the host's pointers")]
pub mod ffi;
mod id;
mod limits;
mod math;
mod motion;
mod render;
mod solver;
