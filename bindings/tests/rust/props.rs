//! What turns a crowd into a yard: a mesh for the ground, and for each sheet a cover that is stitched on top of it,
//! a ball with mass beneath it, and rays from above. `c/scene.h` has the same constants.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use sinew::ffi::*;
use sinew_scenes::Mesh;
use sinew_scenes::host::{Actor, Blueprint, Body, Geometry, Solver, at};
use sinew_scenes::spec::DT;

use crate::scene::{PERIOD, array, sum_of_bits};

const BALL_MASS: f32 = 0.5;
const BALL_RADIUS: f32 = 0.08;
const GROUND_ID: u64 = 7;

#[derive(Default)]
pub struct Props {
    ground: Mesh,
    covers: Vec<SinewPose>,
    /// The particles of a sheet that its cover's pins are stitched to.
    seam: Vec<u32>,
    /// Every ball's state, frame after frame.
    states: Vec<SinewBodyState>,
    /// Where each ray starts; all point down.
    eyes: Vec<Vec3>,
}

/// What the host has read back so far.
#[derive(Default)]
pub struct Readings {
    impulses: Vec<[Vec3; 2]>,
    events: Vec<SinewEvent>,
    hits: Vec<SinewHit>,
}

impl Props {
    /// For sheets that are pinned at `places` by their first row, `pins`.
    pub fn around(places: &[SinewPose], pins: &[u32]) -> Self {
        let places = || places.iter().map(|place| Vec3::from(place.position));
        let states_at = |frame: usize| {
            let rate = TAU / PERIOD as f32;
            let phase = Vec2::from_angle(rate * frame as f32) * 0.03;
            places().map(move |place| SinewBodyState {
                pose: at(place + Vec3::new(phase.y, -0.15, 0.28)),
                linear_velocity: (Vec3::X * phase.x * rate / DT).into(),
                ..Default::default()
            })
        };
        let mut ground = Mesh::grid(8, 8, 8.0, 8.0);
        ground.positions.iter_mut().for_each(|corner| *corner += Vec3::new(0.0, 0.72, -4.0));
        let row_of_eyes = |place| (-8..8).map(move |i| place + Vec3::new(0.05 * i as f32, 1.0, 0.1));
        Self {
            ground,
            covers: places().map(|place| at(place + Vec3::splat(0.03))).collect(),
            seam: pins.iter().map(|pin| pin + pins.len() as u32).collect(),
            states: (0..PERIOD).flat_map(states_at).collect(),
            eyes: places().flat_map(row_of_eyes).collect(),
        }
    }

    /// Arrays: the ground's positions and indices, covers, seam, states and eyes.
    pub fn to_bytes(&self) -> Vec<u8> {
        [
            array(&self.ground.positions),
            array(self.ground.triangles.as_flattened()),
            array(&self.covers),
            array(&self.seam),
            array(&self.states),
            array(&self.eyes),
        ]
        .concat()
    }

    /// Returns the balls.
    pub fn add(&self, solver: &Solver, cloth: &Blueprint, sheets: &[Actor], pins: &[u32]) -> Vec<Body> {
        if self.covers.is_empty() {
            return Vec::new();
        }
        let ground = Geometry::of(SINEW_GEOMETRY_MESH, &self.ground);
        solver.add_collider(SinewColliderDef { user_id: GROUND_ID, ..ground.collider() });
        let pairs: Vec<_> = pins.iter().zip(&self.seam).map(|(&pin, &other)| [pin, other]).collect();
        let add = |i: usize| {
            let flags = SINEW_ACTOR_COLLIDE_WITH_ACTORS | SINEW_ACTOR_REPORT_CONTACTS;
            let cover =
                solver.add_with(cloth, SinewActorDef { pose: self.covers[i], flags, ..Default::default() });
            cover.stitch(sheets[i], &pairs, SinewStitchDef::default());
            let (pose, mass) = (self.states[i].pose, BALL_MASS);
            let ball = solver.add_body_with(SinewBodyDef { pose, mass, ..Default::default() });
            let (shape, body, radius) = (SINEW_SHAPE_SPHERE, ball.0, BALL_RADIUS);
            solver.add_collider(SinewColliderDef { shape, body, radius, ..Default::default() });
            ball
        };
        (0..self.covers.len()).map(add).collect()
    }

    pub fn drive(&self, balls: &[Body], frame: usize) {
        balls
            .iter()
            .zip(&self.states[frame * balls.len()..])
            .for_each(|(ball, &state)| ball.set_state(state));
    }

    pub fn read(&self, solver: &Solver, balls: &[Body], readings: &mut Readings) {
        let ray = |&eye: &Vec3| SinewRay {
            origin: eye.into(),
            direction: Vec3::NEG_Y.into(),
            max_distance: f32::INFINITY,
            ..Default::default()
        };
        readings.impulses.extend(balls.iter().map(|ball| ball.impulse()));
        readings.events.extend(solver.events());
        readings.hits.extend(solver.cast_rays(&self.eyes.iter().map(ray).collect::<Vec<_>>()));
    }

    /// A sum over the readings, without their handles, which differ from host to host.
    pub fn tally(&self, Readings { impulses, events, hits }: &Readings) -> u64 {
        if !self.covers.is_empty() {
            assert!(impulses.iter().any(|impulse| impulse[0].y < 0.0), "nothing weighs on a ball");
            assert!(events.iter().any(|event| event.other_actor.bits != 0), "no actors touch");
            assert!(
                events.iter().any(|event| event.other_user_id == GROUND_ID),
                "nothing touches the ground"
            );
            let misses = hits.iter().filter(|hit| hit.actor.bits == 0).count();
            assert!(0 < misses && misses < hits.len(), "{misses} of {} rays miss", hits.len());
        }
        let event =
            |event: &SinewEvent| u64::from(event.kind) + event.other_user_id + sum_of_bits(&[event.impulse]);
        let hit = |hit: &SinewHit| sum_of_bits(&[hit.point]);
        sum_of_bits(impulses) + events.iter().map(event).sum::<u64>() + hits.iter().map(hit).sum::<u64>()
    }
}
