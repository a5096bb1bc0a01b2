//! Building and inspecting blueprints.

use glam::Vec3;

use super::arguments::{Growable, Input, Out, Output, flag, unused, zeroed_by_default};
use super::constraint::{SinewConstraint, read_constraints};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::blueprint::cloth::{self, Fabric};
use crate::blueprint::{Repairs, custom};
use crate::error::at_most;
use crate::limits;
use crate::solver::Sink;
use bytemuck::Zeroable;

/// Particles and constraints as given, and no others.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewCustomDef {
    /// Set by `sinew_custom_def_init`.
    pub struct_size: u32,
    /// 1 to 4,194,304.
    pub particle_count: u32,
    /// m; one for each particle.
    pub positions: *const SinewVec3,
    /// 1/kg; one for each particle. 0 pins.
    pub inverse_masses: *const f32,
    /// On indices into `positions`, in any order.
    pub constraints: *const SinewConstraint,
    pub constraint_count: u32,
    /// m: every particle's collision radius. Default 0.01.
    pub radius: f32,
}

impl Growable for SinewCustomDef {}

impl Default for SinewCustomDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            particle_count: 0,
            positions: std::ptr::null(),
            inverse_masses: std::ptr::null(),
            constraints: std::ptr::null(),
            constraint_count: 0,
            radius: 0.01,
        }
    }
}

/// Cloth whose rest shape is a mesh. Particles come in the order of their first source vertex.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewClothDef {
    /// Set by `sinew_cloth_def_init`.
    pub struct_size: u32,
    /// 0.
    pub reserved: u32,
    /// Seams, soup, mixed winding, non-manifold edges and bad faces are all accepted.
    pub mesh: SinewMesh,
    /// kg/m^2; default 0.2, a cotton shirt's.
    pub area_density: f32,
    /// m: twice the collision radius. Default 0.01.
    pub thickness: f32,
    /// m/N: the strain for each N/m of tension, whatever the resolution. 0 (default) is inextensible.
    pub stretch_compliance: f32,
    /// N m; default 1e-4, about denim's. 0 is limp, makes no bend constraints and is much faster.
    pub bend_stiffness: f32,
    /// In the mesh's units: vertices this close become one particle, and faces this thin are dropped.
    /// 0 (default) is 1e-5 of the mesh's diagonal.
    pub weld_distance: f32,
    /// 1 (default): each particle is tethered to the nearest pinned or attached one, by distance along the cloth.
    pub tethers: u32,
    /// N/m: tethers leave room for the strain that this tension causes. Default 100.
    pub tether_tension: f32,
    /// 0.
    pub reserved2: u32,
}

impl Growable for SinewClothDef {}

impl Default for SinewClothDef {
    fn default() -> Self {
        Self {
            struct_size: Self::SIZE,
            reserved: 0,
            mesh: SinewMesh::default(),
            area_density: 0.2,
            thickness: 0.01,
            stretch_compliance: 0.0,
            bend_stiffness: 1e-4,
            weld_distance: 0.0,
            tethers: 1,
            tether_tension: 100.0,
            reserved2: 0,
        }
    }
}

/// A blueprint's size, and what was repaired in its mesh. Without a mesh, all from `vertex_count` on is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C)]
pub struct SinewBlueprintInfo {
    /// Set by `sinew_blueprint_info_init`.
    pub struct_size: u32,
    pub particle_count: u32,
    /// Of all kinds, less the tethers that follow an actor's pins.
    pub constraint_count: u32,
    /// The source mesh's.
    pub vertex_count: u32,
    /// The faces that were kept.
    pub triangle_count: u32,
    /// Parts that share no particle.
    pub piece_count: u32,
    /// Vertices that joined an earlier one's particle.
    pub welded_vertex_count: u32,
    /// Vertices that no kept face uses, and so have no particle.
    pub unused_vertex_count: u32,
    /// Faces dropped for having no area.
    pub degenerate_face_count: u32,
    /// Faces dropped for repeating another, in either winding.
    pub duplicate_face_count: u32,
    /// Faces turned to agree with their neighbours.
    pub flipped_face_count: u32,
    /// Edges with more than two faces. Each face is hinged to the next.
    pub non_manifold_edge_count: u32,
}

zeroed_by_default!(SinewBlueprintInfo);

/// Sets the defaults. `size` is `sizeof(SinewCustomDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_custom_def_init(def: *mut SinewCustomDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_custom_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Sets the defaults. `size` is `sizeof(SinewClothDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_cloth_def_init(def: *mut SinewClothDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_cloth_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Builds a blueprint from particles and constraints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_create_custom(
    def: *const SinewCustomDef,
    out: *mut SinewBlueprint,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_blueprint_create_custom", || unsafe {
        let (def, out) = (Growable::read("def", def)?, Out::new("out", out)?);
        at_most("particle_count", def.particle_count as usize, limits::BLUEPRINT_PARTICLES)?;
        let positions =
            Input::packed("positions", def.positions, def.particle_count)?.map(Vec3::from).collect();
        let inverse_masses =
            Input::packed("inverse_masses", def.inverse_masses, def.particle_count)?.collect();
        let constraints = read_constraints(def.constraints, def.constraint_count)?;
        out.set(handles::add_blueprint(custom::build(positions, inverse_masses, def.radius, constraints)?))
    })
}

/// Builds a cloth blueprint from a mesh. Nothing in it is pinned: pin or attach particles of each actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_create_cloth(
    def: *const SinewClothDef,
    out: *mut SinewBlueprint,
) -> SinewResult {
    guard("sinew_blueprint_create_cloth", || {
        // SAFETY: the module's contract.
        let (def, out) = unsafe { (Growable::read("def", def)?, Out::new("out", out)?) };
        unused("reserved", [def.reserved, def.reserved2], &[[0; 2]])?;
        let fabric = Fabric {
            area_density: def.area_density,
            thickness: def.thickness,
            stretch_compliance: def.stretch_compliance,
            bend_stiffness: def.bend_stiffness,
            tethers: flag("tethers", def.tethers)?,
            tether_tension: def.tether_tension,
        };
        // SAFETY: the module's contract.
        let (vertices, faces) = unsafe { def.mesh.read() }?;
        out.set(handles::add_blueprint(cloth::build(&vertices, &faces, def.weld_distance, &fabric)?))
    })
}

/// Destroys the handle. The blueprint's actors live on.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_blueprint_destroy(blueprint: SinewBlueprint) -> SinewResult {
    guard("sinew_blueprint_destroy", || handles::remove_blueprint(blueprint))
}

/// Zeroes it. `size` is `sizeof(SinewBlueprintInfo)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_info_init(info: *mut SinewBlueprintInfo, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_blueprint_info_init", || unsafe { Growable::init("info", info, size) })
}

/// Fills an initialised info.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_get_info(
    blueprint: SinewBlueprint,
    info: *mut SinewBlueprintInfo,
) -> SinewResult {
    guard("sinew_blueprint_get_info", || {
        // SAFETY: the module's contract.
        let (out, blueprint) =
            (unsafe { Growable::out("info", info) }?, handles::blueprint("blueprint", blueprint)?);
        let surface = blueprint.surface.as_ref();
        let repairs = surface.map_or(Repairs::default(), |surface| surface.repairs);
        out.set(SinewBlueprintInfo {
            struct_size: SinewBlueprintInfo::SIZE,
            particle_count: blueprint.len() as u32,
            constraint_count: blueprint.tables.iter().map(|table| table.len() as u32).sum(),
            vertex_count: surface.map_or(0, |surface| surface.vertices.len() as u32),
            triangle_count: surface.map_or(0, |surface| surface.triangles.len() as u32),
            piece_count: repairs.pieces,
            welded_vertex_count: repairs.welded_vertices,
            unused_vertex_count: repairs.unused_vertices,
            degenerate_face_count: repairs.degenerate_faces,
            duplicate_face_count: repairs.duplicate_faces,
            flipped_face_count: repairs.flipped_faces,
            non_manifold_edge_count: repairs.non_manifold_edges,
        })
    })
}

/// For each source vertex of a cloth, its particle's actor index, or `SINEW_NO_PARTICLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_read_vertex_map(
    blueprint: SinewBlueprint,
    out: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_blueprint_read_vertex_map", || {
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        let blueprint = handles::blueprint("blueprint", blueprint)?;
        let vertices = &blueprint.mesh()?.vertices;
        let particles =
            vertices.iter().map(|vertex| if vertex.simulated { vertex.particle } else { SINEW_NO_PARTICLE });
        out.deliver(vertices.len(), count, |out| out.fill(particles))
    })
}

/// A cloth's kept faces, wound alike: three actor indices each. `capacity` and `count` are in indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blueprint_read_triangles(
    blueprint: SinewBlueprint,
    out: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_blueprint_read_triangles", || {
        // SAFETY: the module's contract.
        let (out, count) = unsafe { (Output::packed("out", out, capacity)?, Out::new("count", count)?) };
        let blueprint = handles::blueprint("blueprint", blueprint)?;
        let indices = blueprint.mesh()?.triangles.as_flattened();
        out.deliver(indices.len(), count, |out| out.fill(indices.iter().copied()))
    })
}
