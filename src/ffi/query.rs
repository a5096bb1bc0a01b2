//! Batches of rays, nearest points and overlaps against a solver's enabled actors.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::arguments::{Input, Out, Output, unused};
use super::guard::guard;
use super::handles::{self, Hosted};
use super::types::*;
use crate::constraint::material::Filter;
use crate::error::{Nth, Result, at_most, bounded, ensure, within};
use crate::limits;
use crate::solver::Sink;
use crate::solver::queries::{Hit, Queries, Ray, Region, Scope};

/// A ray, or with a radius a swept sphere, in the solver's frame. Its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewRay {
    /// The one actor to look at; zero means all.
    pub actor: SinewActor,
    /// It sees an element if this meets any of its particles. All zeros sees nothing.
    pub filter: SinewFilter,
    /// m, up to 1e9 in size.
    pub origin: SinewVec3,
    /// Any finite length but zero.
    pub direction: SinewVec3,
    /// m, from 0 to infinity.
    pub max_distance: f32,
    /// m, from 0, which is thin, to 1e9.
    pub radius: f32,
}

/// A point to find the nearest place to, in the solver's frame. Its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewPointQuery {
    /// The one actor to look at; zero means all.
    pub actor: SinewActor,
    /// It sees an element if this meets any of its particles. All zeros sees nothing.
    pub filter: SinewFilter,
    /// m, up to 1e9 in size.
    pub point: SinewVec3,
    /// m, from 0 to infinity.
    pub max_distance: f32,
}

/// The points within `radius` of a box: a sphere with no half extents, a capsule with one, and a sharp box with no
/// radius. Its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewRegion {
    /// The one actor to look at; zero means all.
    pub actor: SinewActor,
    /// It sees the particles that this meets. All zeros sees nothing.
    pub filter: SinewFilter,
    /// Of the box's centre, in the solver's frame.
    pub pose: SinewPose,
    /// m, each from 0 to 1e9.
    pub half_extents: SinewVec3,
    /// m, from 0 to 1e9.
    pub radius: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// A place on an actor: on its triangles if it is a cloth, or else on its edges and loose particles, thickened by
/// the particles' radii. In a miss the particles are `SINEW_NO_PARTICLE` and all else is zero. Its size is frozen.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewHit {
    /// Zero for a miss.
    pub actor: SinewActor,
    /// The actor's.
    pub user_id: u64,
    /// m: how far a ray went, or how far a point is from the surface, which is negative inside.
    pub distance: f32,
    /// m, on the actor's surface, in the solver's frame.
    pub point: SinewVec3,
    /// Unit length, out of the actor.
    pub normal: SinewVec3,
    /// The actor indices of the triangle, edge or loose particle, and then `SINEW_NO_PARTICLE`.
    pub particles: [u32; 3],
    /// Each from 0 to 1, summing to 1. They blend the particles' positions to the place beneath `point`.
    pub weights: [f32; 3],
    /// 0.
    pub reserved: u32,
}

/// A particle that touches a region. Its size is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewOverlap {
    /// The particle's.
    pub actor: SinewActor,
    /// The actor's.
    pub user_id: u64,
    /// The region's index in the call.
    pub query: u32,
    /// Its actor index.
    pub particle: u32,
}

impl Default for SinewHit {
    fn default() -> Self {
        Self { particles: [SINEW_NO_PARTICLE; 3], ..Self::zeroed() }
    }
}

impl SinewHit {
    fn new(hosted: &Hosted, hit: Hit) -> Self {
        Self {
            actor: hosted.handle(hit.actor),
            user_id: hit.user_id,
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
            particles: hit.corners.map(|corner| corner.map_or(SINEW_NO_PARTICLE, |corner| corner.0)),
            weights: hit.corners.map(|corner| corner.map_or(0.0, |corner| corner.1)),
            reserved: 0,
        }
    }
}

fn scope(hosted: &Hosted, name: Nth, actor: SinewActor, filter: SinewFilter) -> Result<Scope> {
    let actor = (actor.bits != 0).then(|| hosted.check(format_args!("{name}.actor"), actor)).transpose()?;
    Ok(Scope { actor, filter: Filter { categories: filter.categories, mask: filter.mask } })
}

fn position(name: Nth, field: &str, value: SinewVec3) -> Result<DVec3> {
    bounded(format_args!("{name}.{field}"), value.into(), limits::EXTENT).map(|value| value.as_dvec3())
}

fn size(name: Nth, field: &str, value: f32) -> Result<f32> {
    within(format_args!("{name}.{field}"), value, 0.0..=limits::EXTENT)
}

fn max_distance(name: Nth, value: f32) -> Result<f32> {
    within(format_args!("{name}.max_distance"), value, 0.0..=f32::INFINITY)
}

impl SinewRay {
    fn checked(self, hosted: &Hosted, name: Nth) -> Result<(Scope, Ray)> {
        let direction = Vec3::from(self.direction);
        ensure!(
            direction.is_finite() && direction != Vec3::ZERO,
            InvalidArgument,
            "{name}.direction is {:?}; it must be finite and not zero",
            direction.to_array()
        );
        let ray = Ray {
            origin: position(name, "origin", self.origin)?,
            direction: direction.as_dvec3().normalize(),
            max_distance: max_distance(name, self.max_distance)?,
            radius: size(name, "radius", self.radius)?,
        };
        Ok((scope(hosted, name, self.actor, self.filter)?, ray))
    }
}

impl SinewPointQuery {
    fn checked(self, hosted: &Hosted, name: Nth) -> Result<(Scope, DVec3, f32)> {
        let scope = scope(hosted, name, self.actor, self.filter)?;
        Ok((scope, position(name, "point", self.point)?, max_distance(name, self.max_distance)?))
    }
}

impl SinewRegion {
    fn checked(self, hosted: &Hosted, name: Nth) -> Result<(Scope, Region)> {
        unused(format_args!("{name}.reserved"), self.reserved, &[0])?;
        let SinewVec3 { x, y, z } = self.half_extents;
        let region = Region {
            pose: self.pose.checked(format_args!("{name}.pose"))?,
            half_extents: Vec3::new(
                size(name, "half_extents.x", x)?,
                size(name, "half_extents.y", y)?,
                size(name, "half_extents.z", z)?,
            ),
            radius: size(name, "radius", self.radius)?,
        };
        Ok((scope(hosted, name, self.actor, self.filter)?, region))
    }
}

/// Checks every query, and only then writes a hit for each.
unsafe fn answer_each<T: Pod, Checked>(
    solver: SinewSolver,
    (name, batch, count, hits): (&'static str, *const T, u32, *mut SinewHit),
    check: impl Fn(T, &Hosted, Nth) -> Result<Checked>,
    answer: impl Fn(&Queries, Checked) -> Option<Hit>,
) -> Result {
    at_most("count", count as usize, limits::QUERIES)?;
    // SAFETY: the module's contract.
    let (batch, mut hits) =
        unsafe { (Input::packed(name, batch, count)?, Output::packed("hits", hits, count)?) };
    handles::read("solver", solver, |hosted, _| {
        let batch = batch.enumerate().map(|(index, query)| check(query, hosted, Nth(name, index)));
        batch.clone().try_for_each(|query| query.map(drop))?;
        let queries = hosted.solver.queries();
        for (index, query) in batch.enumerate() {
            let hit = answer(&queries, query?).map(|hit| SinewHit::new(hosted, hit));
            hits.put(index, std::iter::once(hit.unwrap_or_default()));
        }
        Ok(())
    })
}

/// Writes the first hit of each of `count` rays, at most 2^24, to `hits`. Cloth is hit from both sides. A ray that
/// starts inside an actor hits it at distance 0, at the place nearest its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_cast_rays(
    solver: SinewSolver,
    rays: *const SinewRay,
    count: u32,
    hits: *mut SinewHit,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_cast_rays", || unsafe {
        answer_each(solver, ("rays", rays, count, hits), SinewRay::checked, |queries, (scope, ray)| {
            queries.cast(scope, ray)
        })
    })
}

/// Writes the nearest place to each of `count` points, at most 2^24, to `hits`. For a point inside an actor, it is
/// on the element that the point is deepest in, and the distance is negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_find_nearest(
    solver: SinewSolver,
    points: *const SinewPointQuery,
    count: u32,
    hits: *mut SinewHit,
) -> SinewResult {
    // SAFETY: the module's contract.
    guard("sinew_solver_find_nearest", || unsafe {
        let arrays = ("points", points, count, hits);
        answer_each(solver, arrays, SinewPointQuery::checked, |queries, (scope, point, max_distance)| {
            queries.nearest(scope, point, max_distance)
        })
    })
}

/// The particles, as balls, that touch each region: by region, then by actor in order of creation, then by actor
/// index. A call takes at most 2^24 regions, and finds at most 2^24 overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_solver_find_overlaps(
    solver: SinewSolver,
    regions: *const SinewRegion,
    region_count: u32,
    out: *mut SinewOverlap,
    capacity: u32,
    count: *mut u32,
) -> SinewResult {
    guard("sinew_solver_find_overlaps", || {
        at_most("region_count", region_count as usize, limits::QUERIES)?;
        // SAFETY: the module's contract.
        let (regions, out, count) = unsafe {
            let regions = Input::packed("regions", regions, region_count)?;
            (regions, Output::packed("out", out, capacity)?, Out::new("count", count)?)
        };
        handles::read("solver", solver, |hosted, _| {
            let regions =
                regions.enumerate().map(|(index, region)| region.checked(hosted, Nth("regions", index)));
            hosted.solver.queries().overlaps(regions, |found| {
                out.deliver(found.len(), count, |out| {
                    out.fill(found.iter().map(|overlap| SinewOverlap {
                        actor: hosted.handle(overlap.actor),
                        user_id: overlap.user_id,
                        query: overlap.query,
                        particle: overlap.particle,
                    }));
                })
            })
        })
    })
}
