//! Building and inspecting the heavy shapes that colliders share.

use std::fmt::Debug;

use glam::Vec3;

use super::arguments::{Growable, Input, Out, Output, unused};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::collision::{Fit, Geometry, HOLE};
use crate::error::{Result, at_most, ensure, within};
use crate::limits;
use crate::solver::Sink;

/// The triangles of `mesh`, with two sides and no inside.
pub const SINEW_GEOMETRY_MESH: u32 = 0;
/// The solid convex hull of `mesh.positions`: 4 to 1,048,576 points, not all in a plane.
pub const SINEW_GEOMETRY_HULL: u32 = 1;
/// Ground that is solid below `heights`, within its outline.
pub const SINEW_GEOMETRY_HEIGHT_FIELD: u32 = 2;
/// The solid that `mesh` encloses, sampled on a grid. The mesh may be open, or cross itself.
pub const SINEW_GEOMETRY_DISTANCE_FIELD: u32 = 3;

/// A height that removes the cells around its sample. It is -2^32, which is the same as a float and a double.
pub const SINEW_HEIGHT_HOLE: f32 = -4_294_967_296.0;
const _: () = assert!(SINEW_HEIGHT_HOLE == HOLE);

/// A field that the kind does not use must keep its default, which is 0.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewGeometryDef {
    /// Set by `sinew_geometry_def_init`.
    pub struct_size: u32,
    /// A `SINEW_GEOMETRY_*`; default `SINEW_GEOMETRY_MESH`.
    pub kind: u32,
    /// For all but a height field. A hull needs no faces, and holds every position, whether a face uses it or not.
    pub mesh: SinewMesh,
    /// Sample (c, r) is `heights[r * columns + c]` and lies at (c, height, r); a collider's scale sets the
    /// spacing. Each cell is split from (c + 1, r) to (c, r + 1).
    pub heights: *const f32,
    /// A height field's samples along x: 2 to 8,193.
    pub columns: u32,
    /// A height field's samples along z: 2 to 8,193.
    pub rows: u32,
    /// In the mesh's units: a distance field's spacing. Thinner parts are lost. 0 is 1/128 of the square root of
    /// the mesh's area, or more if its box is large.
    pub cell_size: f32,
    /// 0.
    pub reserved: u32,
}

impl Growable for SinewGeometryDef {}

impl Default for SinewGeometryDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            kind: SINEW_GEOMETRY_MESH,
            mesh: SinewMesh::default(),
            heights: std::ptr::null(),
            columns: 0,
            rows: 0,
            cell_size: 0.0,
            reserved: 0,
        }
    }
}

impl SinewGeometryDef {
    /// Refuses a field that is set, unless the kind `uses` it.
    fn only_if<T: Debug + Default + PartialEq>(&self, uses: bool, name: &str, value: T) -> Result {
        let fits = uses || value == T::default();
        ensure!(fits, InvalidArgument, "{name} is {value:?}, but kind {} does not use it", self.kind);
        Ok(())
    }

    unsafe fn build(&self) -> Result<Geometry> {
        let kind = within("kind", self.kind, 0..=SINEW_GEOMETRY_DISTANCE_FIELD)?;
        let is_ground = kind == SINEW_GEOMETRY_HEIGHT_FIELD;
        unused("reserved", self.reserved, &[0])?;
        self.only_if(!is_ground, "mesh", self.mesh)?;
        self.only_if(is_ground, "heights", self.heights)?;
        self.only_if(is_ground, "columns", self.columns)?;
        self.only_if(is_ground, "rows", self.rows)?;
        self.only_if(kind == SINEW_GEOMETRY_DISTANCE_FIELD, "cell_size", self.cell_size)?;
        // SAFETY: the module's contract.
        unsafe {
            match kind {
                SINEW_GEOMETRY_HEIGHT_FIELD => {
                    at_most("columns", self.columns as usize, limits::HEIGHT_SAMPLES)?;
                    at_most("rows", self.rows as usize, limits::HEIGHT_SAMPLES)?;
                    let heights = Input::packed("heights", self.heights, self.columns * self.rows)?;
                    Geometry::heights(heights.collect(), self.columns, self.rows)
                }
                SINEW_GEOMETRY_HULL => {
                    at_most("mesh.vertex_count", self.mesh.vertex_count as usize, limits::HULL_POINTS)?;
                    Geometry::hull(&self.mesh.read_positions()?)
                }
                SINEW_GEOMETRY_MESH => {
                    self.mesh.read().and_then(|(vertices, faces)| Geometry::mesh(&vertices, &faces))
                }
                _ => self.mesh.read().and_then(|(vertices, faces)| {
                    Geometry::distance_field(&vertices, &faces, self.cell_size)
                }),
            }
        }
    }
}

/// Sets the defaults. `size` is `sizeof(SinewGeometryDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_geometry_def_init(def: *mut SinewGeometryDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_geometry_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Builds a geometry from a copy of the host's arrays, on the calling thread. No solver waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_geometry_create(
    def: *const SinewGeometryDef,
    out: *mut SinewGeometry,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_geometry_create", || unsafe {
        let (def, out) = (Growable::read("def", def)?, Out::new("out", out)?);
        out.set(handles::add_geometry(def.build()?))
    })
}

/// Destroys the handle. The geometry's colliders live on.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_geometry_destroy(geometry: SinewGeometry) -> SinewResult {
    guard("sinew_geometry_destroy", || handles::remove_geometry(geometry))
}

/// Three corners for each unscaled triangle, not in the source's order, and anticlockwise from outside a solid. A
/// distance field gives its mesh. `capacity` and `count` are in corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_geometry_read_triangles(
    geometry: SinewGeometry,
    out: *mut SinewVec3,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_geometry_read_triangles", || {
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        let geometry = handles::geometry("geometry", geometry)?;
        out.deliver(3 * geometry.triangle_count(), count, |out| {
            let mut written = 0;
            geometry.triangles(&Fit::NONE, 0.0, [Vec3::MIN, Vec3::MAX], |corners| {
                out.put(written, corners.into_iter());
                written += 3;
            });
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create(def: SinewGeometryDef) -> (SinewResult, SinewGeometry) {
        let mut geometry = SinewGeometry::default();
        (unsafe { sinew_geometry_create(&def, &mut geometry) }, geometry)
    }

    #[test]
    fn a_hull_needs_no_faces_and_refuses_the_fields_of_other_kinds() {
        let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(0.1)];
        let mesh = SinewMesh { positions: points.as_ptr().cast(), vertex_count: 5, ..Default::default() };
        let def = SinewGeometryDef { kind: SINEW_GEOMETRY_HULL, mesh, ..Default::default() };
        assert_eq!(create(SinewGeometryDef { rows: 2, ..def }).0, SINEW_ERROR_INVALID_ARGUMENT);
        assert_eq!(create(SinewGeometryDef { cell_size: 0.1, ..def }).0, SINEW_ERROR_INVALID_ARGUMENT);

        let (hull, mut corners, mut count) = (create(def).1, [SinewVec3::default(); 12], 0);
        assert_eq!(
            unsafe { sinew_geometry_read_triangles(hull, corners.as_mut_ptr(), 12, &mut count) },
            SINEW_OK
        );
        assert!(count == 12 && corners.iter().all(|&corner| points[..4].contains(&corner.into())));
        assert_eq!(sinew_geometry_destroy(hull), SINEW_OK);
        assert_eq!(sinew_geometry_destroy(hull), SINEW_ERROR_INVALID_HANDLE);
    }
}
