//! A rigid body within a step, as particles feel it.
//!
//! The host will advance the body by its final velocity, over the whole step. So a stand-in is always where its
//! present velocity would have brought it since the step began, and it ends where the host's body will. In substep
//! k an impulse thus moves it k times as far as it would a free body. That damps like implicit Euler, which keeps
//! a light body on stiff cloth from shaking.

use glam::{DMat3, DQuat, DVec3, Mat3, Vec3};

use crate::math::{Pose, Sweep};

/// A linear and an angular quantity, the second about a centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screw {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Screw {
    /// A force or an impulse that acts at `arm`.
    #[inline]
    pub fn acting(linear: Vec3, arm: Vec3) -> Self {
        Self { linear: linear.as_dvec3(), angular: arm.cross(linear).as_dvec3() }
    }

    #[inline]
    pub fn add(&mut self, other: &Self, factor: f64) {
        self.linear += other.linear * factor;
        self.angular += other.angular * factor;
    }

    #[inline]
    pub fn scaled(&self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mass {
    /// Zero for a body that only the host moves.
    pub inverse: f64,
    /// About the axes of `frame`; zero locks one.
    pub inverse_moments: DVec3,
    /// The centre of mass and the principal axes, on the body.
    pub frame: Pose,
    pub gravity_scale: f64,
}

/// The path of a body with mass, if nothing more acts on it.
#[derive(Clone, Copy, Debug)]
struct Flight {
    /// The centre of mass, and the body's rotation.
    start: Pose,
    velocity: Screw,
    acceleration: DVec3,
    /// From the host's pose to where the last step left the stand-in. It is made up evenly, so that nothing jumps
    /// when the host's own contacts have stopped the body short.
    lag: Screw,
}

#[derive(Clone, Copy, Debug)]
enum Path {
    Driven(Sweep),
    Free(Flight),
}

/// What the host sets against a load on a body that it holds up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Brace {
    /// Unit length, or zero.
    pub up: Vec3,
    /// The share of the body's yielding to a load from above, downward and by tipping, that this takes away.
    pub share: f32,
}

/// Where an impulse acts on a stand-in.
#[derive(Clone, Copy, Debug)]
pub struct Lever {
    pub arm: Vec3,
    braced: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct StandIn {
    pub brace: Brace,
    path: Path,
    dt: f64,
    centre: DVec3,
    inverse_mass: f32,
    inverse_inertia: Mat3,
    /// The substeps begun, and their share of the step.
    begun: u32,
    time: f64,
    /// The body's motion in the present substep.
    pub stride: Sweep,
    /// The linear and angular velocity of that motion, and what impulses have added to them since.
    pace: [Vec3; 2],
    gain: [Vec3; 2],
    marked: [Vec3; 2],
}

impl StandIn {
    /// A body without mass, over a step of `dt` seconds.
    pub fn driven(sweep: Sweep, centre: DVec3, dt: f32) -> Self {
        Self {
            brace: Brace::default(),
            path: Path::Driven(sweep),
            dt: dt.into(),
            centre,
            inverse_mass: 0.0,
            inverse_inertia: Mat3::ZERO,
            begun: 0,
            time: 0.0,
            stride: Sweep::still(*sweep.from()),
            pace: [Vec3::ZERO; 2],
            gain: [Vec3::ZERO; 2],
            marked: [Vec3::ZERO; 2],
        }
    }

    /// A body that the host has at `pose`, and that particles last felt at `felt`.
    pub fn free(mass: &Mass, [felt, pose]: [Pose; 2], velocity: Screw, acceleration: DVec3, dt: f32) -> Self {
        let centre = mass.frame.position;
        let start = Pose { position: pose.apply(centre), ..pose };
        let lag = Sweep::between(start, Pose { position: felt.apply(centre), ..felt });
        let lag = Screw { linear: lag.travel(), angular: lag.turn() };
        let axes = DMat3::from_quat(pose.rotation * mass.frame.rotation);
        Self {
            path: Path::Free(Flight { start, velocity, acceleration, lag }),
            inverse_mass: mass.inverse as f32,
            inverse_inertia: (axes * DMat3::from_diagonal(mass.inverse_moments) * axes.transpose()).as_mat3(),
            ..Self::driven(Sweep::still(felt), centre, dt)
        }
    }

    /// The body's pose at a share `t` of the step, as far as is known.
    pub fn pose(&self, t: f64) -> Pose {
        let Flight { start, velocity, acceleration, lag } = match &self.path {
            Path::Driven(sweep) => return sweep.at(t),
            Path::Free(flight) => flight,
        };
        let rotation = DQuat::from_scaled_axis(lag.angular * (1.0 - t))
            * DQuat::from_scaled_axis(velocity.angular * (t * self.dt))
            * start.rotation;
        let travel = (velocity.linear + *acceleration * (t * self.dt)) * (t * self.dt);
        Pose { position: start.position + travel + lag.linear * (1.0 - t) - rotation * self.centre, rotation }
    }

    /// Begins the next of `substeps`.
    pub fn advance(&mut self, substeps: usize) {
        self.begun += 1;
        self.time = f64::from(self.begun) / substeps as f64;
        self.stride.arrive();
        self.stride.aim(self.pose(self.time));
        let travel = self.centre() - self.stride.from().apply(self.centre);
        self.pace = [travel, self.stride.turn()].map(|motion| (motion * substeps as f64 / self.dt).as_vec3());
    }

    /// Ends a substep, moving the body by the impulses that it took.
    pub fn settle(&mut self) {
        let [linear, angular] = std::mem::take(&mut self.gain).map(|gain| gain.as_dvec3());
        if let Path::Free(flight) = &mut self.path {
            flight.velocity.add(&Screw { linear, angular }, 1.0 / f64::from(self.begun));
            self.stride.aim(self.pose(self.time));
        }
    }

    /// Its centre of mass at the end of the stride. Arms are from there.
    pub fn centre(&self) -> DVec3 {
        self.stride.to().apply(self.centre)
    }

    pub fn mark(&mut self) {
        self.marked = self.gain;
    }

    /// The most that any component of its linear or angular velocity has changed.
    pub fn gain_since_mark(&self) -> f32 {
        (self.gain[0] - self.marked[0]).abs().max((self.gain[1] - self.marked[1]).abs()).max_element()
    }

    #[inline]
    pub fn gain_at(&self, arm: Vec3) -> Vec3 {
        self.gain[0] + self.gain[1].cross(arm)
    }

    #[inline]
    pub fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.pace[0] + self.pace[1].cross(arm) + self.gain_at(arm)
    }

    /// For pushing it against `normal`; or, with none, any way.
    pub fn lever(&self, arm: Vec3, normal: Vec3) -> Lever {
        Lever { arm, braced: normal.dot(self.brace.up) > 0.5 }
    }

    /// How many times as far an impulse moves it in this substep as it would a free body.
    #[inline]
    pub fn lead(&self) -> f32 {
        self.begun as f32
    }

    #[inline]
    fn response(&self, lever: Lever, impulse: Vec3) -> [Vec3; 2] {
        let (impulse, Brace { up, share }) = (impulse * self.lead(), self.brace);
        let [linear, angular] =
            [impulse * self.inverse_mass, self.inverse_inertia * lever.arm.cross(impulse)];
        match lever.braced {
            true => [
                linear - linear.project_onto_normalized(up) * share,
                angular - angular.reject_from_normalized(up) * share,
            ],
            false => [linear, angular],
        }
    }

    /// The velocity that an impulse would add where it acts.
    #[inline]
    pub fn yield_at(&self, lever: Lever, impulse: Vec3) -> Vec3 {
        let [linear, angular] = self.response(lever, impulse);
        linear + angular.cross(lever.arm)
    }

    #[inline]
    pub fn push(&mut self, lever: Lever, impulse: Vec3) {
        let [linear, angular] = self.response(lever, impulse);
        self.gain = [self.gain[0] + linear, self.gain[1] + angular];
    }
}
