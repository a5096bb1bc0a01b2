//! A particle's cage in a distance field, found by sphere tracing (Hart 1996).

use glam::Vec3;

use super::Fit;
use super::facet::Facet;
use super::fence::{Fence, Plane, SLACK, TRUST};
use super::grid::Grid;
use super::mesh::Mesh;
use super::tree::View;
use crate::collision::cage::{Cage, Probe, WALLS};

/// The steepest that interpolation makes a distance: the square root of 3.
const STEEPEST: f32 = 1.733;
/// A ray is blocked where the distance falls to this share of what it must keep; less is noise.
const DIP: f32 = 0.95;
/// The most samples along one ray.
const STEPS: usize = 128;

/// A distance field as a collider uses it.
pub struct Field<'a> {
    pub grid: &'a Grid,
    /// The grid's source, which is asked beyond it.
    pub mesh: &'a Mesh,
    pub fit: &'a Fit,
}

/// How a ray ends.
struct Trace {
    /// How far it is clear.
    free: f32,
    /// The first point that is not, unless the ray or its samples ran out.
    blocked: Option<Vec3>,
}

impl Field<'_> {
    fn sign(&self) -> f32 {
        if self.fit.inverted { -1.0 } else { 1.0 }
    }

    /// The signed distance; too small in size beyond the grid and under an uneven scale.
    fn bound(&self, point: Vec3) -> f32 {
        let local = point / self.fit.scale;
        let inner = self.grid.clamp(local);
        let value = self.grid.sample(inner).0;
        let value =
            if inner == local { value } else { (value * value + inner.distance_squared(local)).sqrt() };
        value * self.sign() * self.fit.scale.abs().min_element()
    }

    /// The surface as `point` sees it.
    fn plane(&self, point: Vec3) -> Plane {
        let (scale, local) = (self.fit.scale, point / self.fit.scale);
        let inner = self.grid.clamp(local);
        let (value, gradient) = self.grid.sample(inner);
        let slope = gradient.normalize_or(Vec3::Y) / scale;
        let distance = (value + inner.distance(local)) / slope.length();
        let mut plane = Plane { normal: slope.normalize_or(Vec3::Y), distance, drift: Vec3::ZERO };
        if inner != local {
            let view = View { scale, ..self.mesh.view() };
            let exact = view
                .nearest(point, f32::MAX)
                .0
                .map(|spot| Facet::new(view.triangle(&spot), spot.weights, point).furthest());
            // The mesh is further only across a hole.
            plane = exact.filter(|exact| exact.distance < 1.05 * distance).unwrap_or(plane);
        }
        Plane { normal: plane.normal * self.sign(), distance: plane.distance * self.sign(), ..plane }
    }

    /// The distance of [`Self::plane`], which is quicker to find under an even scale.
    fn distance(&self, point: Vec3) -> f32 {
        let (scale, local) = (self.fit.scale.abs(), point / self.fit.scale);
        match scale == Vec3::splat(scale.x) && self.grid.clamp(local) == local {
            true => self.grid.sample(local).0 * scale.x * self.sign(),
            false => self.plane(point).distance,
        }
    }

    /// Follows `offset` from a point `start.distance` away until the distance falls under `level`.
    fn trace(&self, from: Vec3, start: &Plane, offset: Vec3, level: f32) -> Trace {
        let ((direction, length), scale) = (offset.normalize_and_length(), self.fit.scale.abs());
        // No part of the solid is thinner than a cell.
        let (shortest, evenness) =
            (0.5 * self.grid.cell * scale.min_element(), scale.min_element() / scale.max_element());
        let (mut free, mut distance) = (0.0, start.distance);
        for _ in 0..STEPS {
            if free >= length {
                break;
            }
            let next = length.min(free + shortest.max((distance - level) * evenness));
            distance = self.distance(from + direction * next);
            if distance < level {
                return Trace { free, blocked: Some(from + direction * next) };
            }
            free = next;
        }
        Trace { free, blocked: None }
    }

    pub fn cage(&self, probe: &Probe) -> Cage<f32> {
        let Probe { from, to, radius, .. } = *probe;
        let bound = self.bound(from);
        if bound >= probe.range() {
            return Fence::open(probe, bound / STEEPEST);
        }
        let (mut anchor, mut first) = (from, self.plane(from));
        if first.distance <= 0.0 {
            return Fence::escape(probe, first);
        }
        if from.distance(to) > TRUST * radius {
            anchor =
                from.move_towards(to, self.trace(from, &first, to - from, DIP * first.level(radius)).free);
            first = self.plane(anchor);
        }
        let mut fence = Fence::new(anchor, probe);
        fence.push(first);

        // Rays find the other walls: along the rest of the move as each turns it, and then all round.
        let level = DIP * first.distance.min(radius);
        for _ in 0..WALLS {
            let offset = fence.slide(to - anchor, radius);
            let trace = self.trace(anchor, &first, offset, level);
            if !self.add_wall(&mut fence, &trace, level) {
                if trace.free < offset.length() {
                    fence.leash = fence.leash.min(trace.free.max(TRUST * radius));
                }
                break;
            }
        }
        let (across, along) = first.normal.any_orthonormal_pair();
        for direction in [across, -across, along, -along, first.normal] {
            // These are too short to pass anything and be clear of it again.
            let offset = fence.slide(direction * SLACK[1] * radius, radius);
            if self.distance(anchor + offset) < level {
                self.add_wall(&mut fence, &self.trace(anchor, &first, offset, level), level);
            }
        }
        fence.cage()
    }

    /// Adds the wall that blocked a ray, if there is one and there is room for it.
    fn add_wall(&self, fence: &mut Fence, trace: &Trace, level: f32) -> bool {
        let Some(point) = trace.blocked.filter(|_| !fence.is_full()) else { return false };
        let plane = self.plane(point);
        fence.push(Plane { distance: plane.height(fence.anchor - point).max(level / DIP), ..plane });
        true
    }
}
