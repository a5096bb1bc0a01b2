//! Result codes, handles and the small structs whose size is frozen.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, Quat, Vec3};

use super::arguments::{Input, index_size};
use crate::error::{Result, at_most, bounded, ensure};
use crate::limits;
use crate::math::Pose;

/// What a call returns: `SINEW_OK`, or why it was refused. A refused call changes nothing.
pub type SinewResult = i32;

/// The call succeeded.
pub const SINEW_OK: SinewResult = 0;
/// A pointer that may not be null was.
pub const SINEW_ERROR_NULL_POINTER: SinewResult = 1;
/// A handle was zero, destroyed, never issued, of another kind or of another solver.
pub const SINEW_ERROR_INVALID_HANDLE: SinewResult = 2;
/// A value was out of range, NaN or infinite.
pub const SINEW_ERROR_INVALID_ARGUMENT: SinewResult = 3;
/// An output array was too short. The count that it needs was still written.
pub const SINEW_ERROR_BUFFER_TOO_SMALL: SinewResult = 4;
/// A count was past a documented limit.
pub const SINEW_ERROR_LIMIT: SinewResult = 5;
/// Reserved for saved data that is damaged.
pub const SINEW_ERROR_CORRUPT_DATA: SinewResult = 6;
/// This library or this machine lacks what was asked for.
pub const SINEW_ERROR_UNSUPPORTED: SinewResult = 7;
/// Reserved for an allocation that failed.
pub const SINEW_ERROR_OUT_OF_MEMORY: SinewResult = 8;
/// Reserved for a solver that is stepping in the background.
pub const SINEW_ERROR_BUSY: SinewResult = 9;
/// An internal fault. If it struck a solver, only destroying that solver still works.
pub const SINEW_ERROR_POISONED: SinewResult = 10;
/// Reserved for a graphics device that was lost.
pub const SINEW_ERROR_DEVICE_LOST: SinewResult = 11;

/// Stands for "no particle" in an array of indices.
pub const SINEW_NO_PARTICLE: u32 = 0xFFFF_FFFF;

/// Simulates the actors that are added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewSolver {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// Immutable particles and constraints, shared by any number of actors in any solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewBlueprint {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// One instance of a blueprint in one solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewActor {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// Stands for one of the host's transforms or rigid bodies. Colliders and attachments hang on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewBody {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// A solid shape that particles cannot enter, a trigger or a force zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewCollider {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// Joins some of an actor's particles to a body, or as a stitch to other particles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewAttachment {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// An immutable mesh, hull, height field or distance field, shared by any number of colliders in any solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewGeometry {
    /// Opaque; zero is "none".
    pub bits: u64,
}

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation; (0, 0, 0, 1) is none. It is normalised on the way in, and zero is refused.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A rotation followed by a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewPose {
    /// m.
    pub position: SinewVec3,
    pub rotation: SinewQuat,
}

/// Two things meet only if each has a category that is in the other's mask. A zeroed one meets nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewFilter {
    /// One bit for each category that it is in; default 1.
    pub categories: u32,
    /// One bit for each category that it meets; default all.
    pub mask: u32,
}

impl Default for SinewFilter {
    fn default() -> Self {
        Self { categories: 1, mask: u32::MAX }
    }
}

/// A host mesh as it is: split at seams, interleaved, unwelded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
#[repr(C)]
pub struct SinewMesh {
    /// Three floats for each vertex, in metres.
    pub positions: *const c_void,
    /// Three for each triangle. Null with `index_count` 0 means 0, 1, 2, ...
    pub indices: *const c_void,
    pub vertex_count: u32,
    pub index_count: u32,
    /// Bytes from one position to the next; 0 means packed.
    pub position_stride: u32,
    /// Bytes in an index, 2 or 4; 0 means 4.
    pub index_size: u32,
}

impl From<Vec3> for SinewVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<SinewVec3> for Vec3 {
    fn from(SinewVec3 { x, y, z }: SinewVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Quat> for SinewQuat {
    fn from(Quat { x, y, z, w }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

impl Default for SinewQuat {
    fn default() -> Self {
        Quat::IDENTITY.into()
    }
}

impl SinewPose {
    pub(super) fn checked(self, name: impl std::fmt::Display) -> Result<Pose> {
        let position = bounded(format_args!("{name}.position"), self.position.into(), limits::EXTENT)?;
        let parts: [f32; 4] = bytemuck::cast(self.rotation);
        let rotation = DQuat::from_array(parts.map(f64::from));
        let turns = rotation.is_finite() && rotation.length_squared() > 1e-12;
        ensure!(turns, InvalidArgument, "{name}.rotation is {parts:?}; it must be finite and not zero");
        Ok(Pose { position: position.as_dvec3(), rotation: rotation.normalize() })
    }
}

impl SinewMesh {
    /// Copies the vertices, whose count the caller has checked.
    pub(super) unsafe fn read_positions(&self) -> Result<Vec<Vec3>> {
        let (count, stride) = (self.vertex_count, self.position_stride);
        // SAFETY: the module's contract.
        let positions =
            unsafe { Input::strided("mesh.positions", self.positions, count, stride, size_of::<Vec3>()) }?;
        Ok(positions.iter().collect())
    }

    /// Copies the vertices and the faces.
    pub(super) unsafe fn read(&self) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
        let vertex_count = at_most("mesh.vertex_count", self.vertex_count as usize, limits::MESH_VERTICES)?;
        let listed = !self.indices.is_null() || self.index_count > 0;
        let (name, count) =
            if listed { ("index", self.index_count as usize) } else { ("vertex", vertex_count) };
        at_most("the mesh's triangle count", count / 3, limits::MESH_TRIANGLES)?;
        ensure!(
            count % 3 == 0,
            InvalidArgument,
            "mesh.{name}_count is {count}, which does not make whole triangles"
        );
        let size = index_size(self.index_size)?;
        // SAFETY: the module's contract.
        let (positions, indices) = unsafe {
            (self.read_positions()?, Input::strided("mesh.indices", self.indices, self.index_count, 0, size)?)
        };
        let faces = match (listed, size) {
            (false, _) => {
                (0..count as u32 / 3).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect()
            }
            (true, 2) => {
                bytemuck::cast_slice(&indices.iter::<u16>().map(u32::from).collect::<Vec<_>>()).to_vec()
            }
            (true, _) => bytemuck::cast_slice(&indices.iter::<u32>().collect::<Vec<_>>()).to_vec(),
        };
        Ok((positions, faces))
    }
}
