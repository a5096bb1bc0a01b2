//! Rapier as a host engine: its rigid bodies, each with a twin in a solver.

use glam::{Affine3A, Quat, Vec3};
use rapier3d::prelude as rapier;
use sinew::ffi::*;

use crate::host::{Body, Solver, pose};
use crate::{Obstacle, Shape};

fn vector(value: Vec3) -> rapier::Vector {
    value.to_array().into()
}

fn from_vector(value: rapier::Vector) -> Vec3 {
    value.to_array().into()
}

fn place(obstacle: &Obstacle) -> rapier::Pose {
    rapier::Pose::from_parts(
        vector(obstacle.position),
        rapier::Rotation::from_array(obstacle.rotation.to_array()),
    )
}

fn collider(shape: Shape) -> rapier::ColliderBuilder {
    match shape {
        Shape::Plane => rapier::ColliderBuilder::new(rapier::SharedShape::halfspace(rapier::Vector::Y)),
        Shape::Sphere { radius } => rapier::ColliderBuilder::ball(radius),
        Shape::Capsule { radius, half_height } => rapier::ColliderBuilder::capsule_y(half_height, radius),
        Shape::Box { half_extents: half } => rapier::ColliderBuilder::cuboid(half.x, half.y, half.z),
    }
}

/// One rigid body, in both engines.
#[derive(Clone, Copy, Debug)]
pub struct Twin {
    pub body: Body,
    pub collider: SinewCollider,
    handle: rapier::RigidBodyHandle,
}

pub struct Rigid {
    world: rapier::PhysicsWorld,
    twins: Vec<Twin>,
    /// Whether Rapier gets each impulse as a force over its step, which suits its substeps, or all at once.
    pub as_forces: bool,
}

impl Rigid {
    /// An empty world with the solver's gravity.
    pub fn new(solver: &Solver) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        world.gravity = vector(solver.def().gravity.into());
        Self { world, twins: Vec::new(), as_forces: true }
    }

    /// Adds a shape that only rigid bodies feel.
    pub fn add_fixed(&mut self, obstacle: Obstacle) {
        self.world.insert(rapier::RigidBodyBuilder::fixed().pose(place(&obstacle)), collider(obstacle.shape));
    }

    /// Adds a solid of even density. `damping` (1/s) is Rapier's, linear and angular.
    pub fn add(&mut self, solver: &Solver, obstacle: Obstacle, mass: f32, damping: f32) -> Twin {
        let rigid = rapier::RigidBodyBuilder::dynamic()
            .pose(place(&obstacle))
            .linear_damping(damping)
            .angular_damping(damping);
        let shape = collider(obstacle.shape).mass(mass).build();
        let properties = shape.mass_properties();
        let axes = Quat::from_array(properties.principal_inertia_local_frame.to_array());
        let body = solver.add_body_with(SinewBodyDef {
            pose: pose(obstacle.position, obstacle.rotation),
            mass,
            inertia: from_vector(properties.principal_inertia()).into(),
            mass_frame: pose(from_vector(properties.local_com), axes),
            ..Default::default()
        });
        let def = SinewColliderDef { body: body.0, pose: SinewPose::default(), ..obstacle.as_sinew() };
        let twin =
            Twin { body, collider: solver.add_collider(def), handle: self.world.insert(rigid, shape).0 };
        self.twins.push(twin);
        twin
    }

    pub fn state(&self, twin: Twin) -> SinewBodyState {
        let rigid = &self.world.bodies[twin.handle];
        SinewBodyState {
            pose: pose(
                from_vector(rigid.position().translation),
                Quat::from_array(rigid.position().rotation.to_array()),
            ),
            linear_velocity: from_vector(rigid.linvel()).into(),
            angular_velocity: from_vector(rigid.angvel()).into(),
        }
    }

    /// Where its present velocities take it in `seconds`, which may be negative.
    pub fn coasted(&self, twin: Twin, seconds: f32) -> Affine3A {
        let SinewBodyState { pose, linear_velocity, angular_velocity } = self.state(twin);
        let [travel, turn] = [linear_velocity, angular_velocity].map(|rate| Vec3::from(rate) * seconds);
        let rotation = Quat::from_scaled_axis(turn) * bytemuck::cast::<_, Quat>(pose.rotation);
        Affine3A::from_rotation_translation(rotation, Vec3::from(pose.position) + travel)
    }

    pub fn position(&self, twin: Twin) -> Vec3 {
        self.state(twin).pose.position.into()
    }

    pub fn velocity(&self, twin: Twin) -> Vec3 {
        self.state(twin).linear_velocity.into()
    }

    pub fn set_velocity(&mut self, twin: Twin, velocity: Vec3) {
        self.world.bodies[twin.handle].set_linvel(vector(velocity), true);
    }

    /// Steps the solver, and then Rapier.
    pub fn step(&mut self, solver: &Solver, dt: f32) {
        self.twins.iter().for_each(|&twin| twin.body.set_state(self.state(twin)));
        solver.step(dt);
        for twin in &self.twins {
            let (rigid, [linear, angular]) =
                (&mut self.world.bodies[twin.handle], twin.body.impulse().map(vector));
            if self.as_forces {
                rigid.reset_forces(false);
                rigid.reset_torques(false);
                rigid.add_force(linear / dt, true);
                rigid.add_torque(angular / dt, true);
            } else {
                rigid.apply_impulse(linear, true);
                rigid.apply_torque_impulse(angular, true);
            }
        }
        self.world.integration_parameters.dt = dt;
        self.world.step();
    }

    /// Steps for `seconds` at `rate` steps a second.
    pub fn run(&mut self, solver: &Solver, seconds: f32, rate: f32) {
        (0..(seconds * rate).round() as u32).for_each(|_| self.step(solver, 1.0 / rate));
    }
}
