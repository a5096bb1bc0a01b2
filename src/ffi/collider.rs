//! Colliders.

use super::arguments::{Growable, Out, friction, unused};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::collision::{Collider, Shape};
use crate::error::{Result, error, within};
use crate::limits;
use crate::solver::Solver;

/// Everything below its own y = 0.
pub const SINEW_SHAPE_PLANE: u32 = 0;
/// Has a `radius`.
pub const SINEW_SHAPE_SPHERE: u32 = 1;
/// Has a `radius` and a `half_height`, and lies along its own y.
pub const SINEW_SHAPE_CAPSULE: u32 = 2;
/// Has `half_extents`.
pub const SINEW_SHAPE_BOX: u32 = 3;
/// Not in this version.
pub const SINEW_SHAPE_MESH: u32 = 4;

/// A solid that every actor of the solver feels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewColliderDef {
    /// Set by `sinew_collider_def_init`.
    pub struct_size: u32,
    /// A `SINEW_SHAPE_*`; default `SINEW_SHAPE_PLANE`.
    pub shape: u32,
    /// None (default): fixed in the solver's frame.
    pub body: SinewBody,
    /// Empty.
    pub mesh: SinewMesh,
    /// On the body; default identity.
    pub pose: SinewPose,
    /// m; default 0.5.
    pub radius: f32,
    /// m, without the caps; default 0.5.
    pub half_height: f32,
    /// m; default 0.5 each.
    pub half_extents: SinewVec3,
    /// The coefficient of sliding friction; default 0.5. A contact takes the mean of its two sides.
    pub friction: f32,
    /// The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
    pub static_friction: f32,
}

impl Growable for SinewColliderDef {}

impl Default for SinewColliderDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            shape: SINEW_SHAPE_PLANE,
            body: SinewBody::default(),
            mesh: SinewMesh::default(),
            pose: SinewPose::default(),
            radius: 0.5,
            half_height: 0.5,
            half_extents: SinewVec3 { x: 0.5, y: 0.5, z: 0.5 },
            friction: 0.5,
            static_friction: -1.0,
        }
    }
}

impl SinewColliderDef {
    fn collider(&self) -> Result<Collider> {
        let size = |name, value| within(name, value, 0.0..=limits::EXTENT);
        let (radius, half_height) = (size("radius", self.radius)?, size("half_height", self.half_height)?);
        let SinewVec3 { x, y, z } = self.half_extents;
        let half_extents =
            [size("half_extents.x", x)?, size("half_extents.y", y)?, size("half_extents.z", z)?];
        let shape = match within("shape", self.shape, 0..=SINEW_SHAPE_MESH)? {
            SINEW_SHAPE_PLANE => Shape::PLANE,
            SINEW_SHAPE_SPHERE => Shape::capsule(radius, 0.0),
            SINEW_SHAPE_CAPSULE => Shape::capsule(radius, half_height),
            SINEW_SHAPE_BOX => Shape::cuboid(half_extents.into()),
            _ => return Err(error!(Unsupported, "shape is SINEW_SHAPE_MESH, which this version lacks")),
        };
        unused("mesh", self.mesh, &[SinewMesh::default()])?;
        Ok(Collider {
            shape,
            pose: self.pose.checked("pose")?,
            friction: friction(self.friction, self.static_friction)?,
        })
    }
}

/// Sets the defaults. `size` is `sizeof(SinewColliderDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_collider_def_init(def: *mut SinewColliderDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_collider_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Adds a collider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_collider_create(
    solver: SinewSolver,
    def: *const SinewColliderDef,
    out: *mut SinewCollider,
) -> SinewResult {
    guard("sinew_collider_create", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        let collider = def.collider()?;
        handles::write("solver", solver, |hosted, _| {
            let body = hosted.check_optional("body", def.body)?;
            let id = hosted.solver.add_collider(body, collider);
            out.set(hosted.handle(id))
        })
    })
}

/// Removes a collider.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_collider_destroy(collider: SinewCollider) -> SinewResult {
    guard("sinew_collider_destroy", || handles::apply("collider", collider, Solver::remove_collider))
}
