//! Rays, nearest points and overlaps, against the enabled actors.

mod index;
mod tree;

use std::cell::Cell;

use glam::{DMat3, DVec3, Vec3};
use index::{Index, Indexed, Search};
use parking_lot::{Mutex, RwLock};
use tree::{Beam, Oriented, Probe, Span};

use super::Solver;
use crate::backend::cpu::ActorRef;
use crate::collision::thick::{self, Ball, THINNEST, Touch};
use crate::constraint::material::Filter;
use crate::error::{Result, at_most};
use crate::id::Id;
use crate::limits;
use crate::math::Pose;

/// What a query can see.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The one actor, or else all.
    pub actor: Option<Id>,
    pub filter: Filter,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Unit length.
    pub direction: DVec3,
    pub max_distance: f32,
    pub radius: f32,
}

/// The points within `radius` of a box.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub pose: Pose,
    pub half_extents: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub actor: Id,
    pub user_id: u64,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
    /// The element's particles, by actor index, and their weights.
    pub corners: [Option<(u32, f32)>; 3],
}

/// Its fields are in the order that overlaps sort by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overlap {
    pub query: u32,
    pub actor: Id,
    pub particle: u32,
    pub user_id: u64,
}

/// What queries keep from call to call. No result depends on it.
#[derive(Default)]
pub(super) struct Cache {
    index: RwLock<Index>,
    /// One for each thread that has looked for overlaps at once.
    overlaps: Mutex<Vec<Vec<Overlap>>>,
}

/// A query that wants one place on one element.
trait Seeker {
    /// Where it starts.
    fn origin(&self) -> DVec3;
    /// For boxes in whose coordinates it starts at `origin`.
    fn probe(&self, origin: DVec3) -> impl Probe;
    /// The balls are about its start. It may leave out a place that is further than `limit`.
    fn touch<const N: usize>(&self, balls: [Ball; N], limit: f64) -> Option<Touch>;
}

impl Seeker for DVec3 {
    fn origin(&self) -> DVec3 {
        *self
    }

    #[inline]
    fn probe(&self, origin: DVec3) -> impl Probe {
        Span::around(origin, Vec3::ZERO)
    }

    #[inline]
    fn touch<const N: usize>(&self, balls: [Ball; N], limit: f64) -> Option<Touch> {
        thick::nearest(&balls, limit)
    }
}

/// A ray, and axes of which it is the third.
struct Aimed(Ray, DMat3);

impl Seeker for Aimed {
    fn origin(&self) -> DVec3 {
        self.0.origin
    }

    #[inline]
    fn probe(&self, origin: DVec3) -> impl Probe {
        Beam::new(Span::around(origin, Vec3::splat(self.0.radius)), self.0.direction.as_vec3())
    }

    #[inline]
    fn touch<const N: usize>(&self, balls: [Ball; N], limit: f64) -> Option<Touch> {
        let Self(ray, axes) = self;
        let balls = balls.map(|Ball { centre, radius }| Ball {
            centre: axes.transpose_mul_vec3(centre),
            radius: radius + f64::from(ray.radius),
        });
        thick::cast(&balls, limit).map(|touch| Touch { normal: *axes * touch.normal, ..touch })
    }
}

/// A particle, about a point of the solver's frame.
#[inline]
fn ball(actor: &ActorRef, slot: u32, about: DVec3) -> Ball {
    Ball {
        centre: actor.member.origin.as_dvec3() - about + actor.local(slot).as_dvec3(),
        radius: f64::from(actor.radius(slot)).clamp(THINNEST, f64::INFINITY),
    }
}

/// Answers a batch of queries. A thread may hold only one at a time.
pub struct Queries<'a>(Indexed<'a>);

impl Solver {
    pub fn queries(&self) -> Queries<'_> {
        Queries(Indexed::new(self, &self.queries.index))
    }
}

impl Queries<'_> {
    /// A ray that starts inside hits at distance 0, at the place that [`Self::nearest`] gives.
    pub fn cast(&self, scope: Scope, ray: Ray) -> Option<Hit> {
        let (x, y) = ray.direction.any_orthonormal_pair();
        let hit = self.seek(scope, &Aimed(ray, DMat3::from_cols(x, y, ray.direction)), ray.max_distance)?;
        Some(Hit { distance: hit.distance.clamp(0.0, f32::INFINITY), ..hit })
    }

    /// From inside, it is on the element that the point is deepest in, and the distance is negative.
    pub fn nearest(&self, scope: Scope, point: DVec3, max_distance: f32) -> Option<Hit> {
        self.seek(scope, &point, max_distance)
    }

    /// Ties go to the older actor, and then to the lower slots.
    fn seek(&self, scope: Scope, seeker: &impl Seeker, max_distance: f32) -> Option<Hit> {
        let start = seeker.origin();
        let limit = Cell::new(max_distance.next_up().min(f32::MAX));
        let search = Search { actor: scope.actor, probe: |origin| seeker.probe(start - origin), limit };
        let mut best: Option<(Touch, Id, &[u32])> = None;
        self.0.elements(&search, |actor, slots| {
            if !slots.iter().any(|&slot| scope.filter.meets(actor.member.coats.of(slot).filter)) {
                return;
            }
            let (id, limit) = (actor.member.id, f64::from(search.limit.get()) + THINNEST);
            let ball = |corner: usize| ball(actor, slots[corner], start);
            let touch = match slots.len() {
                2 => seeker.touch([ball(0), ball(1)], limit),
                _ => seeker.touch([ball(0), ball(1), ball(2)], limit),
            };
            if let Some(touch) = touch.filter(|touch| touch.distance as f32 <= max_distance)
                && best.is_none_or(|best| (touch.distance, id, slots) < (best.0.distance, best.1, best.2))
            {
                best = Some((touch, id, slots));
                search.limit.set((touch.distance as f32).next_up().clamp(0.0, f32::MAX));
            }
        });
        best.map(|(touch, id, slots)| self.hit(touch, id, slots))
    }

    fn hit(&self, Touch { distance, normal, weights }: Touch, id: Id, slots: &[u32]) -> Hit {
        let actor = self.0.solver.backend.actor(id);
        let (mut point, mut corners) = (DVec3::ZERO, [None; 3]);
        // A loose particle is a collapsed edge, whose weight is all on its first end.
        let slots = if slots[0] == slots[1] { &slots[..1] } else { slots };
        for ((corner, &slot), weight) in corners.iter_mut().zip(slots).zip(weights) {
            point += (actor.local(slot).as_dvec3() + normal * f64::from(actor.radius(slot))) * weight;
            *corner = Some((actor.blueprint().tiling.particles()[slot as usize], weight as f32));
        }
        Hit {
            actor: id,
            user_id: self.0.solver.actors[&id].user_id,
            distance: distance as f32,
            point: (actor.member.origin.as_dvec3() + point).as_vec3(),
            normal: normal.as_vec3(),
            corners,
        }
    }

    /// Hands `deliver` the particles that touch each region, sorted.
    pub fn overlaps(
        &self,
        regions: impl Iterator<Item = Result<(Scope, Region)>>,
        deliver: impl FnOnce(&[Overlap]) -> Result,
    ) -> Result {
        let pool = &self.0.solver.queries.overlaps;
        let mut found = pool.lock().pop().unwrap_or_default();
        found.clear();
        for (query, region) in (0..).zip(regions) {
            let ((scope, region), first) = (region?, found.len());
            self.overlap(scope, &region, |actor, particle| {
                found.push(Overlap { query, actor, particle, user_id: self.0.solver.actors[&actor].user_id });
            });
            at_most(
                format_args!("the number of overlaps up to regions[{query}]"),
                found.len(),
                limits::QUERIES,
            )?;
            found[first..].sort_unstable();
        }
        let result = deliver(&found);
        pool.lock().push(found);
        result
    }

    fn overlap(&self, scope: Scope, region: &Region, mut visit: impl FnMut(Id, u32)) {
        let (centre, axes) = (region.pose.position, DMat3::from_quat(region.pose.rotation));
        let (half_extents, rounded_axes) = (region.half_extents.as_dvec3(), axes.as_mat3());
        let probe = |origin| Oriented::new(centre - origin, &rounded_axes, region.half_extents);
        let search = Search { actor: scope.actor, probe, limit: Cell::new(region.radius) };
        self.0.particles(&search, |actor, slot| {
            let Ball { centre, radius } = ball(actor, slot, centre);
            let outside = (axes.transpose_mul_vec3(centre).abs() - half_extents).max(DVec3::ZERO);
            let reach = radius + f64::from(region.radius);
            if outside.length_squared() <= reach * reach
                && scope.filter.meets(actor.member.coats.of(slot).filter)
            {
                visit(actor.member.id, actor.blueprint().tiling.particles()[slot as usize]);
            }
        });
    }
}
