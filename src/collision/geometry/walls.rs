//! A particle's cage among triangles.
//!
//! The nearest triangle gives a wall. Those behind it cannot be reached, and the nearest of the rest gives the
//! next. What the last wall leaves uncovered cuts the leash short. So the cage holds no point of any triangle,
//! but for those close to a wall, where [`KEEP`] bars the particle's centre.

use glam::Vec3;

use super::facet::Facet;
use super::fence::{Fence, Plane, TRUST};
use super::patch::Patch;
use super::quad::{Lanes, Quad};
use super::tree::{Boxes, Corners, Spot, Tree, View, closest, gaps};
use crate::collision::cage::{Cage, KEEP, Probe, WALLS};
use crate::math::{Real, Vector};

/// In radii: a triangle that stands out of a wall by less needs no wall of its own.
const FLUSH: f32 = 0.01;
/// In radii: the nearest that a cage lets a particle come to any triangle. Were it a share of the distance, one
/// that is driven into a narrowing gap would come ever closer, until rounding let it through.
const FLOOR: f32 = 0.1;
/// The most times that the anchor moves along the path.
const ADVANCES: usize = 6;

/// How far a triangle may stand out of a wall: `share` radii, or what leaves it [`FLOOR`] from the anchor.
fn tolerance(wall: &Plane, share: f32, radius: f32) -> f32 {
    (wall.distance - FLOOR * radius).clamp(0.0, share * radius)
}

/// The triangles around an anchor, and which of them lie behind the walls so far.
struct Cover<'a, T> {
    view: &'a View<'a, T>,
    anchor: Vec3,
    /// Stands in for the tree.
    patch: Option<&'a Patch>,
    /// Each wall's normal, and the least reach along it from the anchor of a point that is not covered.
    sides: [(Vector<Quad>, f32); WALLS],
    /// The leaf and lane that each wall came from.
    sources: [(u32, usize); WALLS],
    count: usize,
}

impl<T: Tree> Cover<'_, T> {
    fn push(&mut self, plane: &Plane, tolerance: f32, spot: &Spot) {
        self.sides[self.count] = (Vector::splat(plane.normal), tolerance - plane.distance);
        self.sources[self.count] = (spot.leaf, spot.lane);
        self.count += 1;
    }

    /// Visits the triangles near the anchor that are not covered, measured from it, as [`View::search`] does
    /// leaves.
    #[inline(always)]
    fn search(&self, mut limit: f32, mut visit: impl FnMut(u32, Corners, Lanes, &mut f32)) {
        let (origin, sides) = (Vector::splat(self.anchor), &self.sides[..self.count]);
        let score = |[low, high]: Boxes| {
            let (first, bar) = self.sides[0];
            let top = (low - origin).stretched(first).max((high - origin).stretched(first));
            let stands_out = Quad::splat(bar).lt(top.x + top.y + top.z);
            Quad::select(stands_out, gaps([low, high], [origin; 2]), Quad::splat(f32::MAX))
        };
        let reach = limit;
        let visit_leaf = |leaf| {
            let ([a, b, c], mut lanes) = self.view.leaf(leaf, origin);
            for (&(normal, bar), &(source, lane)) in std::iter::zip(sides, &self.sources) {
                lanes.0 &= !a.dot(normal).max(b.dot(normal)).max(c.dot(normal)).under(bar).0;
                lanes.0 &= !(u32::from(source == leaf) << lane);
            }
            if lanes.0 != 0 {
                visit(leaf, [a, b, c], lanes, &mut limit);
            }
            limit
        };
        match self.patch {
            Some(patch) => patch.search(reach, visit_leaf),
            None => _ = self.view.search(reach, score, visit_leaf),
        }
    }

    /// The nearest spot within `reach` of a triangle that is not covered.
    fn nearest(&self, reach: f32) -> Option<Spot> {
        let mut best = None;
        self.search(reach * reach, |leaf, corners, lanes, limit| {
            Spot::improve(&mut best, limit, leaf, corners, lanes)
        });
        best
    }

    /// A lower bound, up to `reach`, on the distance to a point that is not covered. From its closest point, a
    /// triangle must climb out from behind each wall, which takes long on a gentle slope.
    fn clearance(&self, reach: f32) -> f32 {
        let mut least = reach * reach;
        self.search(least, |_, [a, b, c], lanes, limit| {
            let (point, face) = (closest([a, b, c]).1, (b - a).cross(c - a));
            let mut run = Quad::zero();
            for &(normal, bar) in &self.sides[..self.count] {
                let climb = (Quad::splat(bar) - point.dot(normal)).max(Quad::zero());
                let slope = face.cross(normal).length_squared().div_or_zero(face.length_squared());
                run = run.max((climb * climb).div_or_zero(slope));
            }
            let squares = point.length_squared() + run;
            least = lanes.fold(least, |least, lane| least.min(squares.lane(lane)));
            *limit = least;
        });
        least.sqrt()
    }
}

/// One particle's search of a tree.
pub struct Search<'a, T> {
    view: View<'a, T>,
    probe: &'a Probe,
    /// The furthest that a vertex moves in the step.
    top_drift: f32,
}

impl<'a, T: Tree> Search<'a, T> {
    pub fn new(tree: &'a T, scale: Vec3, top_drift: f32, probe: &'a Probe) -> Self {
        Self { view: View { tree, scale, t: probe.times[0] }, probe, top_drift }
    }

    /// The furthest that a vertex moves in the substep.
    fn sway(&self) -> f32 {
        self.top_drift * (self.probe.times[1] - self.probe.times[0])
    }

    fn drift(&self, spot: &Spot) -> Vec3 {
        if self.top_drift == 0.0 {
            return Vec3::ZERO;
        }
        let ([from, to], [start, end]) =
            ([0.0, 1.0].map(|t| View { t, ..self.view }.triangle(spot)), self.probe.times);
        (0..3).map(|corner| (to[corner] - from[corner]) * spot.weights[corner]).sum::<Vec3>() * (end - start)
    }

    fn facet(&self, spot: &Spot, point: Vec3) -> Facet {
        Facet::new(self.view.triangle(spot), spot.weights, point)
    }

    /// How far from its anchor a triangle can matter to a fence.
    fn reach(&self, fence: &Fence) -> f32 {
        self.probe.radius
            + self.sway()
            + fence.leash.max(self.probe.margin + self.probe.to.distance(fence.anchor))
    }

    /// The cage of a particle that is known to be outside any solid.
    pub fn outside(self) -> Cage<f32> {
        let (from, range, mut patch) = (self.probe.from, self.probe.range() + self.sway(), Patch::EMPTY);
        let reach = self.reach(&Fence::new(from, self.probe));
        let patch = patch.fill(&self.view, from, reach);
        let (spot, passed) = match patch.map(|patch| (patch.nearest(&self.view, from), patch.beyond)) {
            // A search of the tree would find a longer leash.
            Some((None, beyond)) if beyond < 1.5 * reach => self.view.nearest(from, range),
            found => found.unwrap_or_else(|| self.view.nearest(from, range)),
        };
        match spot {
            Some(spot) if spot.distance_squared < range * range => self.follow(spot, patch),
            Some(spot) => {
                Fence::open(self.probe, passed.min((spot.distance_squared.sqrt() - self.top_drift).max(0.0)))
            }
            None => Fence::open(self.probe, passed),
        }
    }

    /// The cage of a particle that may be inside a solid. `is_buried` is given the plane between it and the
    /// nearest triangle, and whether it is too near to tell the sides apart by position.
    pub fn anywhere(self, is_buried: impl FnOnce(&Plane, bool) -> bool) -> Cage<f32> {
        let from = self.probe.from;
        let (reach, mut patch) = (self.reach(&Fence::new(from, self.probe)), Patch::EMPTY);
        let patch = patch.fill(&self.view, from, reach);
        let near = patch
            .and_then(|patch| patch.nearest(&self.view, from))
            .filter(|spot| spot.distance_squared < reach * reach);
        let Some(spot) = near.or_else(|| self.view.nearest(from, f32::MAX).0) else {
            return Fence::open(self.probe, 0.0);
        };
        let (facet, range) = (self.facet(&spot, from), self.probe.range());
        let plane = facet.furthest();
        if is_buried(&plane, plane.distance <= facet.noise) {
            Fence::escape(self.probe, Plane { normal: -plane.normal, distance: -plane.distance, ..plane })
        } else if spot.distance_squared < range * range {
            self.follow(spot, patch)
        } else {
            Fence::open(self.probe, spot.distance_squared.sqrt())
        }
    }

    /// Moves the anchor along the path until the cage around it can be trusted with the rest.
    fn follow(mut self, nearest: Spot, patch: Option<&Patch>) -> Cage<f32> {
        let Probe { from, to, radius, times: [start, end], .. } = *self.probe;
        let mut fence = self.fence(from, 1.0, nearest, patch);
        for _ in 0..ADVANCES {
            // The share of the rest that is free, and how far the particle has gone over the surface by then.
            let rest = to - fence.anchor;
            let length = rest.length();
            let (mut free, mut gone) =
                if length > fence.leash { (fence.leash / length, fence.leash) } else { (1.0, 0.0) };
            for plane in fence.planes() {
                let relative = rest - plane.drift * fence.left;
                let (closing, room) = (-plane.normal.dot(relative), plane.distance - plane.level(radius));
                if closing > 0.0 && closing * free > room {
                    free = room / closing;
                    gone = free * relative.length();
                }
            }
            if gone <= TRUST * radius {
                break;
            }
            let (anchor, left) = (fence.anchor + rest * free, fence.left * (1.0 - free));
            self.view.t = end - (end - start) * left;
            let Some(nearest) = self.view.nearest(anchor, f32::MAX).0 else { break };
            fence = self.fence(anchor, left, nearest, None);
        }
        if fence.leash < FLOOR * radius {
            fence = self.loosen(&fence).unwrap_or(fence);
        }
        // A wall that moves takes the particle with it.
        fence.leash +=
            fence.planes().iter().map(|plane| plane.drift.length()).fold(0.0, f32::max) * fence.left;
        fence.cage()
    }

    /// For a particle that is wedged too tightly for a leash: the fence at a roomier place, nearer than any
    /// triangle.
    fn loosen(&self, fence: &Fence) -> Option<Fence> {
        let ([first, second, third], radius) = (fence.planes().first_chunk()?, self.probe.radius);
        let (rest, [a, b, c]) =
            (self.probe.to - fence.anchor, [first, second, third].map(|plane| plane.normal));
        // The direction that leaves all three walls equally fast.
        let axis = (b - a).cross(c - a) * a.dot(b.cross(c)).signum();
        [axis, a + b + c, fence.slide(rest, radius)].into_iter().find_map(|direction| {
            let anchor = fence.anchor + direction.try_normalize()? * (0.9 * first.distance);
            let nearest = self.view.nearest(anchor, f32::MAX).0?;
            (nearest.distance_squared.sqrt() > 1.001 * first.distance)
                .then(|| self.fence(anchor, fence.left, nearest, None))
        })
    }

    fn fence(&self, anchor: Vec3, left: f32, nearest: Spot, patch: Option<&Patch>) -> Fence {
        let (mut fence, radius) = (Fence::new(anchor, self.probe), self.probe.radius);
        let mut cover = Cover {
            view: &self.view,
            anchor,
            patch,
            sides: Default::default(),
            sources: Default::default(),
            count: 0,
        };
        fence.left = left;
        let reach = self.reach(&fence);
        let mut spot = nearest;
        loop {
            let facet = self.facet(&spot, anchor);
            let plane = Plane { drift: self.drift(&spot), ..self.choose(&facet, &fence) };
            cover.push(&plane, tolerance(&plane, FLUSH, radius) + facet.noise, &spot);
            fence.push(plane);
            // On the surface itself the walls would not agree on a side, so the first takes the particle off it.
            if fence.planes()[0].distance <= facet.noise.min(0.1 * FLOOR * radius) {
                fence.leash = FLOOR * radius;
                return fence;
            }
            if fence.is_full() {
                break;
            }
            let Some(next) = cover.nearest(reach) else { return fence };
            spot = next;
        }
        for (side, plane) in std::iter::zip(&mut cover.sides, fence.planes()) {
            side.1 = side.1.max(tolerance(plane, 0.5 * KEEP, radius) - plane.distance);
        }
        let clearance = cover.clearance(fence.leash + radius);
        let gap = (0.5 * clearance).clamp(FLOOR * radius, radius);
        fence.leash = (clearance - gap).clamp(0.0, fence.leash);
        fence
    }

    /// A triangle's wall. The plane across the line to its rim would stand in the way of a particle that slides
    /// toward it over an earlier wall, so of the planes that leave the anchor clear, the least in the way is
    /// taken.
    fn choose(&self, facet: &Facet, fence: &Fence) -> Plane {
        let (furthest, radius) = (facet.furthest(), self.probe.radius);
        let Some(first) = fence.planes().first() else { return furthest };
        let heading = fence.slide(self.probe.to - fence.anchor - first.drift * fence.left, radius);
        let goal = fence.slide(heading.normalize_or_zero() * fence.leash, radius);
        let clear = first.distance.min(radius) - tolerance(first, 2.0 * FLUSH, radius);
        let others =
            fence.planes().iter().filter_map(|plane| facet.leaning(plane.normal)).chain(facet.face());
        others
            .filter(|plane| plane.distance >= clear)
            .fold(furthest, |best, plane| if plane.height(goal) > best.height(goal) { plane } else { best })
    }
}
