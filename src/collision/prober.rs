//! One particle's path against a collider of any shape, without vectors or caches.

use glam::Vec3;

use super::cage::{LEAST_RADIUS, Probe};
use super::obstacle::haste;
use super::{Frame, Obstacle, Passage, Shape};

pub struct Prober<'a> {
    shape: &'a Shape,
    /// The collider where the paths start, and where they end.
    pub before: Frame<f32>,
    pub obstacle: Obstacle<f32>,
    /// The shares of the step at which they do, and the seconds between.
    pub times: [f32; 2],
    h: f32,
}

pub struct Probed {
    /// At the path's end, but of the side that the path met first.
    pub depth: f32,
    pub normal: Vec3,
    /// The surface's.
    pub velocity: Vec3,
}

impl<'a> Prober<'a> {
    /// For paths that last `h` seconds, between two `shares` of a passage and two `times` of the step.
    pub fn new(shape: &'a Shape, passage: &Passage<f32>, shares: [f32; 2], times: [f32; 2], h: f32) -> Self {
        let obstacle = passage.at(shares[1], (shares[1] - shares[0]) / h, true);
        Self { shape, before: passage.frame(shares[0]), obstacle, times, h }
    }

    /// None if the path ends more than `margin` clear of the collider.
    #[inline]
    pub fn probe(&self, [from, to]: [Vec3; 2], radius: f32, margin: f32) -> Option<Probed> {
        let (obstacle, frame, travel) = (&self.obstacle, &self.obstacle.frame, to - from);
        let (depth, normal, drift) = match &self.shape.geometry {
            Some((geometry, fit)) => {
                let (from, to) = (self.before.localise(from.into()), frame.localise(to.into()));
                let radius = (radius + obstacle.size.radius).max(LEAST_RADIUS);
                let probe = Probe { from: from.into(), to: to.into(), radius, margin, times: self.times };
                let cage = geometry.cage(fit, &probe);
                let walls = cage.walls.iter().filter(|wall| wall.is_used());
                let depths = walls.map(|wall| (radius - wall.height(to - cage.anchor), wall.normal));
                let (depth, normal) = depths.max_by(|a, b| a.0.total_cmp(&b.0))?;
                (depth, frame.turn_out(normal), Vec3::from(frame.turn_out(cage.drift)))
            }
            None => {
                let swept = obstacle.needs_sweep(self.shape.form, haste(travel.into(), radius), self.h);
                let path =
                    [if swept { obstacle.carry(&self.before, from.into()) } else { from.into() }, to.into()];
                let touch = obstacle.sweep(self.shape.form, path, radius, swept).0;
                (touch.depth, touch.normal, Vec3::ZERO)
            }
        };
        (depth + margin > 0.0).then(|| {
            let velocity = obstacle.velocity_under(to.into(), (travel / self.h).into(), 0.5 * self.h);
            Probed { depth, normal: normal.into(), velocity: Vec3::from(velocity) + drift / self.h }
        })
    }
}
