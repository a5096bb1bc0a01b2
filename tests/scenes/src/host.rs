//! A small safe host over the C ABI. Whatever Sinew refuses is a panic here, with its message.

mod queries;
mod world;

use std::ffi::{CStr, c_void};

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use sinew::ffi::*;

pub use self::world::{Geometry, move_vertices, set_collider};
use crate::{Mesh, Obstacle, Shape};

// SAFETY, of every block in this file: pointers are to locals or to slices, with their own lengths.

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(sinew_last_error()) }.to_string_lossy().into_owned()
}

#[track_caller]
pub fn ok(result: SinewResult) {
    assert!(result == SINEW_OK, "{}", last_error());
}

/// The result of a call that fills a default value.
#[track_caller]
pub fn fetch<T: Default>(call: impl FnOnce(*mut T) -> SinewResult) -> T {
    let mut value = T::default();
    ok(call(&mut value));
    value
}

/// The result of a call that takes `out`, `capacity` and `count`.
#[track_caller]
fn fetch_all<T: Zeroable + Clone>(call: impl Fn(*mut T, u32, *mut u32) -> SinewResult) -> Vec<T> {
    let mut values = vec![T::zeroed(); fetch(|count| call(std::ptr::null_mut(), 0, count)) as usize];
    ok(call(values.as_mut_ptr(), values.len() as u32, &mut 0));
    values
}

pub fn pose(position: Vec3, rotation: Quat) -> SinewPose {
    SinewPose { position: position.into(), rotation: rotation.into() }
}

pub fn at(position: Vec3) -> SinewPose {
    pose(position, Quat::IDENTITY)
}

/// A constraint that takes its rest value from the positions.
pub fn constraint(kind: u32, particles: &[u32], compliance: f32) -> SinewConstraint {
    let mut constraint = SinewConstraint { kind, compliance, ..SinewConstraint::default() };
    constraint.particles[..particles.len()].copy_from_slice(particles);
    constraint
}

impl Mesh {
    /// Valid for as long as the mesh is.
    pub fn as_sinew(&self) -> SinewMesh {
        SinewMesh {
            positions: self.positions.as_ptr().cast(),
            indices: self.triangles.as_ptr().cast(),
            vertex_count: self.positions.len() as u32,
            index_count: 3 * self.triangles.len() as u32,
            ..SinewMesh::default()
        }
    }
}

impl Obstacle {
    pub fn as_sinew(&self) -> SinewColliderDef {
        let def =
            SinewColliderDef { pose: pose(self.position, self.rotation), ..SinewColliderDef::default() };
        match self.shape {
            Shape::Plane => SinewColliderDef { shape: SINEW_SHAPE_PLANE, ..def },
            Shape::Sphere { radius } => SinewColliderDef { shape: SINEW_SHAPE_SPHERE, radius, ..def },
            Shape::Capsule { radius, half_height } => {
                SinewColliderDef { shape: SINEW_SHAPE_CAPSULE, radius, half_height, ..def }
            }
            Shape::Box { half_extents } => {
                SinewColliderDef { shape: SINEW_SHAPE_BOX, half_extents: half_extents.into(), ..def }
            }
        }
    }
}

pub struct Blueprint(pub SinewBlueprint);

impl Blueprint {
    pub fn custom(
        positions: &[Vec3],
        inverse_masses: &[f32],
        constraints: &[SinewConstraint],
        radius: f32,
    ) -> Self {
        assert_eq!(positions.len(), inverse_masses.len());
        let def = SinewCustomDef {
            particle_count: positions.len() as u32,
            positions: positions.as_ptr().cast(),
            inverse_masses: inverse_masses.as_ptr(),
            constraints: constraints.as_ptr(),
            constraint_count: constraints.len() as u32,
            radius,
            ..SinewCustomDef::default()
        };
        Self(fetch(|out| unsafe { sinew_blueprint_create_custom(&def, out) }))
    }

    /// The error is Sinew's message.
    pub fn try_cloth(mesh: &Mesh, def: SinewClothDef) -> Result<Self, String> {
        let mut handle = SinewBlueprint::default();
        let result = unsafe {
            sinew_blueprint_create_cloth(&SinewClothDef { mesh: mesh.as_sinew(), ..def }, &mut handle)
        };
        (result == SINEW_OK).then(|| Self(handle)).ok_or_else(last_error)
    }

    #[track_caller]
    pub fn cloth(mesh: &Mesh, def: SinewClothDef) -> Self {
        Self::try_cloth(mesh, def).unwrap()
    }

    pub fn info(&self) -> SinewBlueprintInfo {
        fetch(|info| unsafe { sinew_blueprint_get_info(self.0, info) })
    }

    pub fn vertex_map(&self) -> Vec<u32> {
        fetch_all(|out, capacity, count| unsafe {
            sinew_blueprint_read_vertex_map(self.0, out, capacity, count)
        })
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let indices = fetch_all(|out, capacity, count| unsafe {
            sinew_blueprint_read_triangles(self.0, out, capacity, count)
        });
        bytemuck::cast_slice(&indices).to_vec()
    }
}

impl Drop for Blueprint {
    fn drop(&mut self) {
        sinew_blueprint_destroy(self.0);
    }
}

pub struct Solver(pub SinewSolver);

impl Solver {
    #[track_caller]
    pub fn new(def: SinewSolverDef) -> Self {
        Self(fetch(|out| unsafe { sinew_solver_create(&def, out) }))
    }

    /// The `SINEW_SIMD_*` values, bar automatic, that this processor has.
    pub fn instruction_sets() -> Vec<u32> {
        let widest = Self::new(SinewSolverDef::default()).info().simd;
        (SINEW_SIMD_BASELINE..=widest).collect()
    }

    pub fn def(&self) -> SinewSolverDef {
        fetch(|def| unsafe { sinew_solver_get_def(self.0, def) })
    }

    #[track_caller]
    pub fn set_def(&self, def: SinewSolverDef) {
        ok(unsafe { sinew_solver_set_def(self.0, &def) });
    }

    #[track_caller]
    pub fn set_constraint_settings(&self, kind: u32, settings: SinewConstraintSettings) {
        ok(unsafe { sinew_solver_set_constraint_settings(self.0, kind, &settings) });
    }

    #[track_caller]
    pub fn step(&self, dt: f32) {
        ok(sinew_solver_step(self.0, dt));
    }

    /// Steps for `seconds` at `rate` steps a second.
    pub fn run(&self, seconds: f32, rate: f32) {
        (0..(seconds * rate).round() as u32).for_each(|_| self.step(1.0 / rate));
    }

    pub fn set_pose(&self, pose: SinewPose) {
        ok(unsafe { sinew_solver_set_pose(self.0, &pose) });
    }

    pub fn teleport(&self, pose: SinewPose) {
        ok(unsafe { sinew_solver_teleport(self.0, &pose) });
    }

    pub fn info(&self) -> SinewSolverInfo {
        fetch(|info| unsafe { sinew_solver_get_info(self.0, info) })
    }

    pub fn stats(&self) -> SinewStepStats {
        fetch(|stats| unsafe { sinew_solver_get_stats(self.0, stats) })
    }

    pub fn hash(&self) -> u64 {
        fetch(|hash| unsafe { sinew_solver_state_hash(self.0, hash) })
    }

    /// A copy of one of the solver's arrays.
    pub fn view<T: Pod>(&self, channel: u32) -> Vec<T> {
        let view: SinewView = fetch(|view| unsafe { sinew_solver_view(self.0, channel, view) });
        assert_eq!(view.stride as usize, size_of::<T>());
        (0..view.count as usize).map(|i| unsafe { view.data.cast::<T>().add(i).read() }).collect()
    }

    #[track_caller]
    pub fn add_with(&self, blueprint: &Blueprint, def: SinewActorDef) -> Actor {
        Actor(fetch(|out| unsafe {
            sinew_actor_create(self.0, &SinewActorDef { blueprint: blueprint.0, ..def }, out)
        }))
    }

    #[track_caller]
    pub fn add(&self, blueprint: &Blueprint, position: Vec3) -> Actor {
        self.add_with(blueprint, SinewActorDef { pose: at(position), ..SinewActorDef::default() })
    }

    pub fn add_body(&self, pose: SinewPose) -> Body {
        self.add_body_with(SinewBodyDef { pose, ..SinewBodyDef::default() })
    }

    #[track_caller]
    pub fn add_collider(&self, def: SinewColliderDef) -> SinewCollider {
        fetch(|out| unsafe { sinew_collider_create(self.0, &def, out) })
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        sinew_solver_destroy(self.0);
    }
}

/// Lives until it is destroyed, or its solver is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor(pub SinewActor);

fn stride_of<T>() -> u32 {
    size_of::<T>() as u32
}

impl Actor {
    pub fn destroy(self) {
        ok(sinew_actor_destroy(self.0));
    }

    pub fn set_enabled(self, enabled: bool) {
        ok(sinew_actor_set_enabled(self.0, enabled.into()));
    }

    pub fn info(self) -> SinewActorInfo {
        fetch(|info| unsafe { sinew_actor_get_info(self.0, info) })
    }

    pub fn read<T: Pod>(self, channel: u32) -> Vec<T> {
        fetch_all(|out: *mut T, capacity, count| unsafe {
            sinew_actor_read(self.0, channel, out.cast(), stride_of::<T>(), capacity, count)
        })
    }

    pub fn read_into<T: Pod>(self, channel: u32, out: &mut [T]) {
        ok(unsafe {
            sinew_actor_read(
                self.0,
                channel,
                out.as_mut_ptr().cast(),
                stride_of::<T>(),
                out.len() as u32,
                &mut 0,
            )
        });
    }

    pub fn positions(self) -> Vec<Vec3> {
        self.read(SINEW_CHANNEL_POSITION)
    }

    pub fn velocities(self) -> Vec<Vec3> {
        self.read(SINEW_CHANNEL_VELOCITY)
    }

    #[track_caller]
    pub fn write<T: Pod>(self, channel: u32, first: u32, values: &[T]) {
        let data: *const c_void = values.as_ptr().cast();
        ok(unsafe { sinew_actor_write(self.0, channel, first, data, stride_of::<T>(), values.len() as u32) });
    }

    /// The particles whose position passes a test.
    pub fn select(self, test: impl Fn(Vec3) -> bool) -> Vec<u32> {
        (0..)
            .zip(self.positions())
            .filter(|&(_, position)| test(position))
            .map(|(particle, _)| particle)
            .collect()
    }

    pub fn pin(self, particles: &[u32]) {
        particles.iter().for_each(|&particle| self.write(SINEW_CHANNEL_INVERSE_MASS, particle, &[0.0f32]));
    }

    /// With `Body::default()`, to the solver's frame.
    #[track_caller]
    pub fn attach(self, particles: &[u32], body: Body) -> Attachment {
        self.attach_with(particles, body, SinewAttachmentDef::default())
    }

    pub fn constraints(self, kind: u32) -> Vec<SinewConstraint> {
        fetch_all(|out, capacity, count| unsafe {
            sinew_actor_read_constraints(self.0, kind, out, capacity, count)
        })
    }

    #[track_caller]
    pub fn write_constraints(self, kind: u32, first: u32, constraints: &[SinewConstraint]) {
        ok(unsafe {
            sinew_actor_write_constraints(self.0, kind, first, constraints.as_ptr(), constraints.len() as u32)
        });
    }

    pub fn vertices(self) -> Vec<Vec3> {
        fetch_all(|out: *mut Vec3, capacity, count| unsafe {
            sinew_actor_read_vertices(self.0, out.cast(), 0, capacity, count)
        })
    }

    /// A `SINEW_DRAW_*`.
    pub fn draw(self, what: u32, def: SinewDrawDef) -> Vec<Vec3> {
        fetch_all(|out: *mut Vec3, capacity, count| unsafe {
            sinew_actor_draw(self.0, what, &def, out.cast(), 0, capacity, count)
        })
    }

    /// [`Self::draw`] into an array that is long enough.
    pub fn draw_into(self, what: u32, def: SinewDrawDef, out: &mut [Vec3]) {
        ok(unsafe {
            sinew_actor_draw(self.0, what, &def, out.as_mut_ptr().cast(), 0, out.len() as u32, &mut 0)
        });
    }

    /// The mean of |length / rest - 1| over the actor's distance constraints.
    pub fn stretch(self, solver: &Solver) -> f32 {
        let (positions, edges) =
            (solver.view::<Vec3>(SINEW_CHANNEL_POSITION), self.constraints(SINEW_CONSTRAINT_DISTANCE));
        let length = |edge: &SinewConstraint| {
            positions[edge.particles[0] as usize].distance(positions[edge.particles[1] as usize])
        };
        edges.iter().map(|edge| (length(edge) / edge.rest - 1.0).abs()).sum::<f32>() / edges.len() as f32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body(pub SinewBody);

impl Body {
    pub fn move_to(self, pose: SinewPose) {
        ok(unsafe { sinew_bodies_move(&self.0, &pose, 1) });
    }

    pub fn teleport(self, pose: SinewPose) {
        ok(unsafe { sinew_bodies_teleport(&self.0, &pose, 1) });
    }

    pub fn destroy(self) {
        ok(sinew_body_destroy(self.0));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attachment(pub SinewAttachment);

impl Attachment {
    pub fn force(self) -> Vec3 {
        fetch::<SinewVec3>(|force| unsafe { sinew_attachment_get_force(self.0, force) }).into()
    }

    pub fn destroy(self) {
        ok(sinew_attachment_destroy(self.0));
    }
}
