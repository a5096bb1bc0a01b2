//! Reading, writing and viewing particles, and reading what the host draws.

use std::ffi::c_void;

use glam::{Affine3A, Vec3};

use super::arguments::{Growable, Input, Out, Output, choose};
use super::guard::guard;
use super::handles;
use super::types::*;
use crate::error::{Result, bounded, within};
use crate::limits;
use crate::solver::{Channel, Drawing, Viewpoint};

/// `SinewVec3`, m. Writing moves a particle without giving it velocity; an attached one returns at the next step.
pub const SINEW_CHANNEL_POSITION: u32 = 0;
/// `SinewVec3`, m/s. A step gives a pinned particle none, and an attached one its body's, and zeroes
/// components under 1e-9.
pub const SINEW_CHANNEL_VELOCITY: u32 = 1;
/// `float`, 1/kg. Writing 0 pins.
pub const SINEW_CHANNEL_INVERSE_MASS: u32 = 2;
/// `float`, m.
pub const SINEW_CHANNEL_RADIUS: u32 = 3;
/// `uint8_t`; read-only. 0 in gaps and for disabled actors.
pub const SINEW_CHANNEL_ACTIVE: u32 = 4;
/// `uint32_t`; read-only, and for actors only.
pub const SINEW_CHANNEL_SOLVER_INDEX: u32 = 5;
/// `SinewVec3`, N: an external force, which acts throughout the actor's next step and is then cleared.
pub const SINEW_CHANNEL_FORCE: u32 = 6;
/// `SinewFilter`. An edge or a triangle has that of one of its particles.
pub const SINEW_CHANNEL_FILTER: u32 = 7;
/// `SinewMaterial`. An edge or a triangle has that of one of its particles.
pub const SINEW_CHANNEL_MATERIAL: u32 = 8;

/// Each particle's position.
pub const SINEW_DRAW_PARTICLES: u32 = 0;
/// Each source vertex's position.
pub const SINEW_DRAW_VERTICES: u32 = 1;
/// Each source vertex's unit normal, smooth across seams. It is on the side of (b - a) x (c - a) of most faces of
/// the source mesh, and stays on that side of the cloth under mirroring.
pub const SINEW_DRAW_NORMALS: u32 = 2;

/// One of a solver's arrays, by solver index, with zeros in the gaps.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct SinewView {
    /// Read-only, and valid until the next call that changes the solver. Null if `count` is 0.
    pub data: *const c_void,
    pub count: u32,
    /// Bytes from one value to the next.
    pub stride: u32,
}

/// When and in which coordinates an actor is drawn: a point p of the solver's frame becomes
/// origin + p.x x_axis + p.y y_axis + p.z z_axis. The axes may scale, swap and mirror. Default identity.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SinewDrawDef {
    /// Set by `sinew_draw_def_init`.
    pub struct_size: u32,
    /// 0 is the start of the last step, 1 (default) its end; up to 2 extrapolates.
    pub blend: f32,
    pub x_axis: SinewVec3,
    pub y_axis: SinewVec3,
    pub z_axis: SinewVec3,
    pub origin: SinewVec3,
}

impl Growable for SinewDrawDef {}

impl Default for SinewDrawDef {
    fn default() -> Self {
        let [x_axis, y_axis, z_axis] = Vec3::AXES.map(SinewVec3::from);
        Self { struct_size: Self::SIZE, blend: 1.0, x_axis, y_axis, z_axis, origin: SinewVec3::default() }
    }
}

impl SinewDrawDef {
    fn viewpoint(&self) -> Result<Viewpoint> {
        let column = |name, column: SinewVec3| bounded(name, column.into(), limits::EXTENT).map(Into::into);
        let (x, y, z) =
            (column("x_axis", self.x_axis)?, column("y_axis", self.y_axis)?, column("z_axis", self.z_axis)?);
        let transform = Affine3A::from_cols(x, y, z, column("origin", self.origin)?);
        Ok(Viewpoint { blend: within("blend", self.blend, 0.0..=2.0)?, transform })
    }
}

/// One value of a `SINEW_CHANNEL_*` for each particle, in actor order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_read(
    actor: SinewActor,
    channel: u32,
    out: *mut c_void,
    stride: u32,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_actor_read", || {
        let channel = choose("channel", channel, &Channel::ALL)?;
        // SAFETY: the module's contract.
        let (out, count) = unsafe {
            (Output::strided("out", out, capacity, stride, channel.size())?, Out::new("count", count)?)
        };
        handles::read("actor", actor, |hosted, id| {
            out.deliver(hosted.solver.particle_count(id), count, |out| hosted.solver.read(id, channel, out))
        })
    })
}

/// Writes a `SINEW_CHANNEL_*` of `count` particles, from actor index `first` on, and wakes the actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_write(
    actor: SinewActor,
    channel: u32,
    first: u32,
    values: *const c_void,
    stride: u32,
    count: u32,
) -> SinewResult {
    guard("sinew_actor_write", || {
        let channel = choose("channel", channel, &Channel::ALL)?;
        // SAFETY: the module's contract.
        let values = unsafe { Input::strided("values", values, count, stride, channel.size()) }?;
        handles::write("actor", actor, |hosted, id| hosted.solver.write(id, channel, first as usize, &values))
    })
}

/// The solver's array of a `SINEW_CHANNEL_*`. The first call after a change fills it, in time that goes with
/// `particle_capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_view(
    solver: SinewSolver,
    channel: u32,
    out: *mut SinewView,
) -> SinewResult {
    guard("sinew_solver_view", || {
        // SAFETY: the module's contract.
        let (channel, out) = (choose("channel", channel, &Channel::ALL)?, unsafe { Out::new("out", out) }?);
        handles::write("solver", solver, |hosted, _| {
            let count = hosted.solver.particle_capacity() as u32;
            let data = hosted.solver.view(channel)?.as_ptr().cast();
            out.set(SinewView {
                data: if count == 0 { std::ptr::null() } else { data },
                count,
                stride: channel.size() as u32,
            })
        })
    })
}

/// The deformed source mesh of a cloth: one `SinewVec3` for each source vertex, in source order. A vertex that has
/// no particle is given the position of a neighbour's, or else the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_read_vertices(
    actor: SinewActor,
    out: *mut c_void,
    stride: u32,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_actor_read_vertices", || unsafe {
        draw(actor, Drawing::Vertices, &Viewpoint::default(), (out, stride, capacity, count))
    })
}

/// Sets the defaults. `size` is `sizeof(SinewDrawDef)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_draw_def_init(def: *mut SinewDrawDef, size: u32) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_draw_def_init", || unsafe { Growable::init("def", def, size) })
}

/// Reads a `SINEW_DRAW_*`, as one `SinewVec3` each, between the last two steps and in the host's coordinates.
/// A null `def` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_actor_draw(
    actor: SinewActor,
    what: u32,
    def: *const SinewDrawDef,
    out: *mut c_void,
    stride: u32,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_actor_draw", || unsafe {
        let what = choose("what", what, &[Drawing::Particles, Drawing::Vertices, Drawing::Normals])?;
        let viewpoint =
            if def.is_null() { Viewpoint::default() } else { Growable::read("def", def)?.viewpoint()? };
        draw(actor, what, &viewpoint, (out, stride, capacity, count))
    })
}

unsafe fn draw(
    actor: SinewActor,
    what: Drawing,
    viewpoint: &Viewpoint,
    array: (*mut c_void, u32, u32, *mut u32),
) -> Result {
    let (out, stride, capacity, count) = array;
    // SAFETY: the module's contract.
    let (out, count) = unsafe {
        (Output::strided("out", out, capacity, stride, size_of::<Vec3>())?, Out::new("count", count)?)
    };
    handles::read("actor", actor, |hosted, id| {
        out.deliver(hosted.solver.drawing_len(id, what)?, count, |out| {
            hosted.solver.draw(id, what, viewpoint, out)
        })
    })
}
