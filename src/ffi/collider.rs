//! Colliders, triggers and force zones.

use std::ffi::c_void;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, Vec3};

use super::arguments::{Growable, Input, Out, bits};
use super::guard::guard;
use super::handles;
use super::material::has_material;
use super::types::*;
use crate::collision::{Collider, Fit, Geometry, Role, Shape};
use crate::error::{Result, bounded, ensure, within};
use crate::limits;
use crate::motion::Zone;
use crate::solver::Solver;

/// Everything below its own y = 0.
pub const SINEW_SHAPE_PLANE: u32 = 0;
/// Has a `radius`.
pub const SINEW_SHAPE_SPHERE: u32 = 1;
/// Has a `radius`, a `top_radius` and a `half_height`, and lies along its own y.
pub const SINEW_SHAPE_CAPSULE: u32 = 2;
/// Has `half_extents`.
pub const SINEW_SHAPE_BOX: u32 = 3;
/// Has a `mesh` of its own, which blocks from both sides.
pub const SINEW_SHAPE_MESH: u32 = 4;
/// Has a shared `geometry`.
pub const SINEW_SHAPE_GEOMETRY: u32 = 5;

/// Swaps inside and outside, which makes a container. A mesh has neither.
pub const SINEW_COLLIDER_INVERTED: u32 = 1;
/// It moves nothing, and reports the actors that enter and leave it.
pub const SINEW_COLLIDER_TRIGGER: u32 = 2;
/// It blocks nothing, and the particles in it feel its `zone`. Not for a mesh or a geometry.
pub const SINEW_COLLIDER_ZONE: u32 = 4;
/// Its contacts make events.
pub const SINEW_COLLIDER_REPORT_CONTACTS: u32 = 8;

/// The forces in a zone, which add up. Vectors are along the collider's own axes. All default to 0 but `drag`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewZone {
    /// m/s^2.
    pub acceleration: SinewVec3,
    /// m/s^2 away from its centre; negative attracts.
    pub radial: f32,
    /// m/s^2 around its y axis, from z toward x.
    pub vortex: f32,
    /// m/s: the velocity of its air.
    pub wind: SinewVec3,
    /// 1/s: the rate at which particles take on that velocity. Negative (default) means 5 with wind, and otherwise 0.
    pub drag: f32,
    /// m: the forces grow from nothing at its surface to their full strength at this depth.
    pub falloff: f32,
}

impl Default for SinewZone {
    fn default() -> Self {
        Self { drag: -1.0, ..Self::zeroed() }
    }
}

impl SinewZone {
    fn checked(&self) -> Result<Zone<f32>> {
        let signed = |name, value| within(name, value, -limits::EXTENT..=limits::EXTENT);
        let (wind, drag) =
            (bounded("zone.wind", self.wind.into(), limits::EXTENT)?, signed("zone.drag", self.drag)?);
        Ok(Zone {
            acceleration: bounded("zone.acceleration", self.acceleration.into(), limits::EXTENT)?.into(),
            radial: signed("zone.radial", self.radial)?,
            vortex: signed("zone.vortex", self.vortex)?,
            wind: wind.into(),
            drag: if drag >= 0.0 {
                drag
            } else if wind == Vec3::ZERO {
                0.0
            } else {
                5.0
            },
            falloff: within("zone.falloff", self.falloff, 0.0..=limits::EXTENT)?,
        })
    }
}

/// A solid, a trigger or a force zone, for the actors that its filter meets.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct SinewColliderDef {
    /// Set by `sinew_collider_def_init`.
    pub struct_size: u32,
    /// A `SINEW_SHAPE_*`; default `SINEW_SHAPE_PLANE`.
    pub shape: u32,
    /// None (default): fixed in the solver's frame.
    pub body: SinewBody,
    /// For `SINEW_SHAPE_GEOMETRY` only.
    pub geometry: SinewGeometry,
    /// The host's own; events carry it.
    pub user_id: u64,
    /// For `SINEW_SHAPE_MESH` only.
    pub mesh: SinewMesh,
    /// On the body; default identity.
    pub pose: SinewPose,
    /// Along its own axes, each 1e-6 to 1e6 in size; negative mirrors. Default 1 each. A radius takes the largest that
    /// bears on it.
    pub scale: SinewVec3,
    /// m; default 0.5.
    pub radius: f32,
    /// m: a capsule's at its +y end. Negative (default) means the same as `radius`.
    pub top_radius: f32,
    /// m, without the caps; default 0.5.
    pub half_height: f32,
    /// m; default 0.5 each.
    pub half_extents: SinewVec3,
    /// m, unscaled: how far its surface is moved toward the particles, or if negative away from them. Default 0.
    pub thickness: f32,
    /// `SINEW_COLLIDER_*` bits; default 0.
    pub flags: u32,
    pub filter: SinewFilter,
    /// This and the next seven are the fields of `SinewMaterial`, with its defaults.
    pub friction: f32,
    pub static_friction: f32,
    pub restitution: f32,
    pub stickiness: f32,
    pub stick_distance: f32,
    /// A `SINEW_COMBINE_*`.
    pub friction_combine: u32,
    /// A `SINEW_COMBINE_*`.
    pub restitution_combine: u32,
    /// A `SINEW_COMBINE_*`.
    pub stickiness_combine: u32,
    /// For `SINEW_COLLIDER_ZONE` only.
    pub zone: SinewZone,
}

impl Growable for SinewColliderDef {}
has_material!(SinewColliderDef);

impl Default for SinewColliderDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            pose: SinewPose::default(),
            scale: Vec3::ONE.into(),
            radius: 0.5,
            top_radius: -1.0,
            half_height: 0.5,
            half_extents: Vec3::splat(0.5).into(),
            zone: SinewZone::default(),
            ..Self::zeroed().with_default_material()
        }
    }
}

impl SinewColliderDef {
    fn role(&self, trigger: bool, zone: bool) -> Result<Role> {
        let idle = self.zone == SinewZone::default();
        ensure!(zone || idle, InvalidArgument, "zone is set, but flags lacks SINEW_COLLIDER_ZONE");
        ensure!(
            !(zone && trigger),
            InvalidArgument,
            "flags has both SINEW_COLLIDER_TRIGGER and SINEW_COLLIDER_ZONE"
        );
        let simple = self.shape < SINEW_SHAPE_MESH;
        ensure!(
            !zone || simple,
            InvalidArgument,
            "flags has SINEW_COLLIDER_ZONE, but shape is a mesh or a geometry"
        );
        Ok(if zone {
            Role::Zone(self.zone.checked()?)
        } else if trigger {
            Role::Trigger
        } else {
            Role::Solid
        })
    }

    unsafe fn shape(&self, inverted: bool) -> Result<Shape> {
        let (scale, extents) = (Vec3::from(self.scale), Vec3::from(self.half_extents));
        let size = |name: std::fmt::Arguments, value| within(name, value, 0.0..=limits::EXTENT);
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            within(format_args!("the size of scale.{name}"), scale[axis].abs(), 1e-6..=1e6)?;
            size(format_args!("half_extents.{name}"), extents[axis])?;
        }
        let (radius, half_height) = (
            size(format_args!("radius"), self.radius)?,
            size(format_args!("half_height"), self.half_height)?,
        );
        let top = within("top_radius", self.top_radius, -limits::EXTENT..=limits::EXTENT)?;
        let top = if top < 0.0 { radius } else { top };
        let (has_mesh, has_geometry) =
            (self.mesh != SinewMesh::default(), self.geometry != SinewGeometry::default());
        ensure!(
            !has_mesh || self.shape == SINEW_SHAPE_MESH,
            InvalidArgument,
            "mesh is set, but shape is not SINEW_SHAPE_MESH"
        );
        let fits = !has_geometry || self.shape == SINEW_SHAPE_GEOMETRY;
        ensure!(fits, InvalidArgument, "geometry is set, but shape is not SINEW_SHAPE_GEOMETRY");

        let geometry = match self.shape {
            SINEW_SHAPE_PLANE => return Ok(Shape::PLANE),
            SINEW_SHAPE_SPHERE => {
                return Ok(Shape::capsule([radius * scale.abs().max_element(); 2], 0.0, inverted));
            }
            SINEW_SHAPE_CAPSULE => {
                let radii = if scale.y < 0.0 { [top, radius] } else { [radius, top] };
                let radii = radii.map(|radius| radius * scale.x.abs().max(scale.z.abs()));
                return Ok(Shape::capsule(radii, half_height * scale.y.abs(), inverted));
            }
            SINEW_SHAPE_BOX => return Ok(Shape::cuboid(extents * scale.abs(), inverted)),
            SINEW_SHAPE_MESH => {
                // SAFETY: the module's contract.
                let (vertices, faces) = unsafe { self.mesh.read() }?;
                Arc::new(Geometry::mesh(&vertices, &faces)?)
            }
            _ => handles::geometry("geometry", self.geometry)?,
        };
        let sided = !inverted || geometry.has_inside();
        ensure!(
            sided,
            InvalidArgument,
            "flags has SINEW_COLLIDER_INVERTED, but a mesh already blocks from both sides"
        );
        Ok(Shape::geometry(geometry, Fit { scale, inverted }))
    }

    unsafe fn collider(&self) -> Result<Collider> {
        within("shape", self.shape, 0..=SINEW_SHAPE_GEOMETRY)?;
        let [inverted, trigger, zone, reports] = bits("flags", self.flags)?;
        let (mut pose, role, coat) = (self.pose.checked("pose")?, self.role(trigger, zone)?, self.coat()?);
        let thickness = within("thickness", self.thickness, -limits::EXTENT..=limits::EXTENT)?;
        // SAFETY: the module's contract.
        let shape = unsafe { self.shape(inverted) }?.thickened(thickness);
        bounded(
            "the shape's size times scale",
            shape.core().1.max(Vec3::splat(shape.radius)),
            4.0 * limits::EXTENT,
        )?;
        if self.shape == SINEW_SHAPE_PLANE && inverted != (self.scale.y < 0.0) {
            ensure!(
                !zone,
                InvalidArgument,
                "a plane that is a zone cannot be inverted or mirrored; turn it over instead"
            );
            pose.rotation *= DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0);
        }
        Ok(Collider { shape, pose, role, coat, reports, user_id: self.user_id })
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
        // SAFETY, of both: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        let collider = unsafe { def.collider() }?;
        handles::write("solver", solver, |hosted, _| {
            let body = hosted.check_optional("body", def.body)?;
            let id = hosted.solver.add_collider(body, collider);
            out.set(hosted.handle(id))
        })
    })
}

/// Changes everything about a collider, at once and with no sweep. Its handle stays, and so do its contacts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_collider_set_def(
    collider: SinewCollider,
    def: *const SinewColliderDef,
) -> SinewResult {
    guard("sinew_collider_set_def", || {
        // SAFETY, of both: the module's contract.
        let def = unsafe { Growable::read("def", def) }?;
        let changed = unsafe { def.collider() }?;
        handles::write("collider", collider, |hosted, id| {
            let body = hosted.check_optional("body", def.body)?;
            hosted.solver.define_collider(id, body, changed);
            Ok(())
        })
    })
}

/// Sets the vertices that a mesh collider sweeps to by the next step's end: three floats for each of its source mesh's,
/// before `scale`. A shared geometry is copied on the first call, so other colliders keep its shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_collider_move_vertices(
    collider: SinewCollider,
    positions: *const c_void,
    stride: u32,
    count: u32,
) -> SinewResult {
    guard("sinew_collider_move_vertices", || {
        // SAFETY: the module's contract.
        let positions = unsafe { Input::strided("positions", positions, count, stride, size_of::<Vec3>()) }?;
        handles::write("collider", collider, |hosted, id| hosted.solver.deform_collider(id, positions.iter()))
    })
}

/// Removes a collider.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_collider_destroy(collider: SinewCollider) -> SinewResult {
    guard("sinew_collider_destroy", || handles::apply("collider", collider, Solver::remove_collider))
}
