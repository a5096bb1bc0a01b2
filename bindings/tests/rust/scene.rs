//! The crowd benchmark as a game would run it: each sheet is cloth, and hangs with its capsules on a body
//! that moves every frame. The other languages load it from a file, so that they do no arithmetic.

use std::f32::consts::TAU;

use bytemuck::Pod;
use glam::{Quat, Vec3};
use sinew::ffi::*;
use sinew_scenes::host::{Blueprint, Solver, pose};
use sinew_scenes::spec::DT;
use sinew_scenes::{Mesh, Obstacle, benchmarks};

use crate::props::{Props, Readings};

/// Frames in one sway of the bodies. It is odd, so that hosts that take turns see every phase.
pub const PERIOD: usize = 61;

/// A 32-bit count, and then the values.
pub fn array<T: Pod>(values: &[T]) -> Vec<u8> {
    [bytemuck::bytes_of(&(values.len() as u32)), bytemuck::cast_slice(values)].concat()
}

pub fn sum_of_bits<T: Pod>(values: &[T]) -> u64 {
    bytemuck::cast_slice::<_, u32>(values).iter().map(|&bits| u64::from(bits)).sum()
}

pub struct Script {
    substeps: u32,
    mesh: Mesh,
    /// The particles that are attached to the body.
    pins: Vec<u32>,
    /// On each body.
    capsules: Vec<SinewColliderDef>,
    /// Where each body and its actor start.
    places: Vec<SinewPose>,
    /// Every body's pose, frame after frame.
    track: Vec<SinewPose>,
    props: Props,
}

impl Script {
    pub fn crowd(actor_count: usize) -> Self {
        let spec = benchmarks::crowd(actor_count, true);
        let template = &spec.templates[0];
        let on_body =
            |rib: &Obstacle| Obstacle { position: rib.position - spec.instances[0].position, ..*rib };
        let poses_at = |frame: usize| {
            let sway = glam::Vec2::from_angle(TAU * frame as f32 / PERIOD as f32).y;
            let (offset, turn) = (Vec3::X * 0.1 * sway, Quat::from_rotation_y(0.2 * sway));
            spec.instances.iter().map(move |instance| pose(instance.position + offset, turn))
        };
        Self {
            substeps: spec.substeps,
            mesh: Mesh { positions: template.positions.clone(), triangles: template.triangles.clone() },
            pins: (0..)
                .zip(&template.inverse_masses)
                .filter(|pair| *pair.1 == 0.0)
                .map(|pair| pair.0)
                .collect(),
            capsules: spec.obstacles[..4].iter().map(|rib| on_body(rib).as_sinew()).collect(),
            places: poses_at(0).collect(),
            track: (1..=PERIOD).flat_map(poses_at).collect(),
            props: Props::default(),
        }
    }

    pub fn yard(actor_count: usize) -> Self {
        let crowd = Self::crowd(actor_count);
        Self { props: Props::around(&crowd.places, &crowd.pins), ..crowd }
    }

    /// Arrays: substeps, positions, indices, pins, the capsules' poses, radii and half heights, places, the track,
    /// and those of the props.
    pub fn to_bytes(&self) -> Vec<u8> {
        let capsules = || self.capsules.iter();
        [
            array(&[self.substeps]),
            array(&self.mesh.positions),
            array(self.mesh.triangles.as_flattened()),
            array(&self.pins),
            array(&capsules().map(|def| def.pose).collect::<Vec<_>>()),
            array(&capsules().map(|def| def.radius).collect::<Vec<_>>()),
            array(&capsules().map(|def| def.half_height).collect::<Vec<_>>()),
            array(&self.places),
            array(&self.track),
            self.props.to_bytes(),
        ]
        .concat()
    }

    /// After the whole track: the state hash, the sum of the vertices' bits, and the props' tally.
    pub fn outcome(&self) -> String {
        let solver = Solver::new(SinewSolverDef { substeps: self.substeps, ..Default::default() });
        let blueprint = Blueprint::cloth(&self.mesh, SinewClothDef::default());
        let add = |&pose| {
            let actor = solver.add_with(&blueprint, SinewActorDef { pose, ..Default::default() });
            let body = solver.add_body(pose);
            actor.attach(&self.pins, body);
            for &capsule in &self.capsules {
                solver.add_collider(SinewColliderDef { body: body.0, ..capsule });
            }
            (actor, body)
        };
        let (actors, bodies): (Vec<_>, Vec<_>) = self.places.iter().map(add).unzip();
        let (balls, mut readings) =
            (self.props.add(&solver, &blueprint, &actors, &self.pins), Readings::default());
        for (frame, poses) in self.track.chunks(bodies.len()).enumerate() {
            bodies.iter().zip(poses).for_each(|(body, &pose)| body.move_to(pose));
            self.props.drive(&balls, frame);
            solver.step(DT);
            self.props.read(&solver, &balls, &mut readings);
        }
        assert!(actors.iter().all(|actor| actor.info().faulted == 0));
        let vertices: Vec<Vec3> = actors.iter().flat_map(|actor| actor.vertices()).collect();
        format!(
            "{:016x} {:016x} {:016x}\n",
            solver.hash(),
            sum_of_bits(&vertices),
            self.props.tally(&readings)
        )
    }
}
