//! A cage while it is being built.

use glam::Vec3;

use crate::collision::cage::{Cage, Probe, WALLS, Wall};

/// A leash lasts for this many moves like the present one, if that is within `SLACK`. A short one makes a search cheap.
const MOVES: f32 = 10.0;
/// In radii: the least and the most that a leash is longer than one move.
pub const SLACK: [f32; 2] = [0.2, 1.5];
/// In radii: how far from where it was found a wall stands for a curved surface.
pub const TRUST: f32 = 0.5;
/// m: the shortest leash inside a solid.
const ESCAPE: f32 = 0.01;

#[derive(Clone, Copy, Default)]
pub struct Plane {
    pub normal: Vec3,
    /// The anchor's height above it, when the particle is there.
    pub distance: f32,
    /// How far it moves in the whole substep.
    pub drift: Vec3,
}

impl Plane {
    pub fn height(&self, offset: Vec3) -> f32 {
        self.distance + self.normal.dot(offset)
    }

    /// The height down to which a particle counts as unhindered. One that touches may sink a little, so that it
    /// slides.
    pub fn level(&self, radius: f32) -> f32 {
        if self.distance > 1.05 * radius { radius } else { self.distance.min(0.75 * radius) }
    }
}

pub struct Fence {
    pub anchor: Vec3,
    pub leash: f32,
    /// The share of the substep that is left at the anchor.
    pub left: f32,
    planes: [Plane; WALLS],
    count: usize,
}

impl Fence {
    /// With no walls yet, and a leash that lets the particle finish its move.
    pub fn new(anchor: Vec3, probe: &Probe) -> Self {
        let length = probe.to.distance(anchor);
        let leash = 1.02 * length + (MOVES * length).clamp(SLACK[0] * probe.radius, SLACK[1] * probe.radius);
        Self { anchor, leash, left: 1.0, planes: Default::default(), count: 0 }
    }

    /// The cage of a particle that is at least `clearance` from the solid.
    pub fn open(probe: &Probe, clearance: f32) -> Cage<f32> {
        Self { leash: clearance, ..Self::new(probe.from, probe) }.cage()
    }

    /// The cage of a particle inside a solid.
    pub fn escape(probe: &Probe, way_out: Plane) -> Cage<f32> {
        let mut fence = Self::new(probe.from, probe);
        fence.leash = fence.leash.max(ESCAPE);
        fence.push(way_out);
        fence.cage()
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes[..self.count]
    }

    pub fn is_full(&self) -> bool {
        self.count == WALLS
    }

    pub fn push(&mut self, plane: Plane) {
        self.planes[self.count] = plane;
        self.count += 1;
    }

    /// Roughly where a move from the anchor ends once the walls have turned it.
    pub fn slide(&self, offset: Vec3, radius: f32) -> Vec3 {
        self.planes().iter().fold(offset, |offset, plane| {
            offset + plane.normal * (plane.distance.min(radius) - plane.height(offset)).max(0.0)
        })
    }

    pub fn cage(&self) -> Cage<f32> {
        let mut walls = [Wall { normal: Vec3::ZERO.into(), distance: f32::MAX }; WALLS];
        for (wall, plane) in std::iter::zip(&mut walls, self.planes()) {
            *wall = Wall { normal: plane.normal.into(), distance: plane.height(plane.drift * -self.left) };
        }
        Cage { anchor: self.anchor.into(), leash: self.leash, walls, drift: self.planes[0].drift.into() }
    }
}
