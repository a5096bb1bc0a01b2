//! Rays, nearest points and overlaps.

use std::ptr::{null, null_mut};

use glam::Quat;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sinew_scenes::host::{last_error, pose};

use super::*;

const NONE: u32 = SINEW_NO_PARTICLE;

fn ray(origin: Vec3, direction: Vec3, radius: f32) -> SinewRay {
    let (origin, direction) = (origin.into(), direction.into());
    SinewRay { origin, direction, max_distance: f32::INFINITY, radius, ..Default::default() }
}

fn point(point: Vec3) -> SinewPointQuery {
    SinewPointQuery { point: point.into(), max_distance: f32::INFINITY, ..Default::default() }
}

fn region(centre: Vec3, rotation: Quat, half_extents: Vec3, radius: f32) -> SinewRegion {
    SinewRegion {
        pose: pose(centre, rotation),
        half_extents: half_extents.into(),
        radius,
        ..Default::default()
    }
}

fn set_radii(actor: Actor, radius: impl FnMut(usize) -> f32) {
    actor.write(SINEW_CHANNEL_RADIUS, 0, &(0..actor.positions().len()).map(radius).collect::<Vec<_>>());
}

#[track_caller]
fn assert_hit(hit: SinewHit, actor: Actor, distance: f32, point: Vec3, normal: Vec3) {
    let error =
        gap(&[hit.point.into(), hit.normal.into()], &[point, normal]).max((hit.distance - distance).abs());
    assert!(hit.actor == actor.0 && error < 1e-5, "{hit:?}");
}

#[test]
fn a_cloth_is_hit_on_both_sides_and_at_its_rim() {
    let solver = Solver::new(defaults());
    let actor = solver.add(&sheet(5), Vec3::ZERO);
    set_radii(actor, |_| 0.01);
    let place = Vec3::new(0.1, 0.0, 0.3);
    for side in [Vec3::Y, Vec3::NEG_Y] {
        let hit = solver.cast_rays(&[ray(place + side, -3.0 * side, 0.0)])[0];
        assert_hit(hit, actor, 0.99, place + 0.01 * side, side);
        assert_hit(solver.find_nearest(&[point(place + side)])[0], actor, 0.99, place + 0.01 * side, side);
    }
    let hit = solver.cast_rays(&[ray(Vec3::new(2.0, 0.0, 0.3), -Vec3::X, 0.1)])[0];
    assert_hit(hit, actor, 1.39, Vec3::new(0.51, 0.0, 0.3), Vec3::X);

    let short = SinewRay { max_distance: 0.98, ..ray(place + Vec3::Y, -Vec3::Y, 0.0) };
    assert_eq!(solver.cast_rays(&[short, ray(place + Vec3::Y, Vec3::Y, 0.0)]), [SinewHit::default(); 2]);
    let short = SinewPointQuery { max_distance: 0.98, ..point(place + Vec3::Y) };
    assert_eq!(solver.find_nearest(&[short]), [SinewHit::default()]);
}

#[test]
fn a_thick_ray_picks_a_place_along_a_rope() {
    let solver = Solver::new(defaults());
    let (rope, pebble) = (solver.add(&chain(10, Vec3::X, 0.0), Vec3::ZERO), solver.add(&pebble(), Vec3::Z));
    let origin = Vec3::new(0.425, 1.0, 0.03);
    let hits = solver.cast_rays(&[
        ray(origin, -Vec3::Y, 0.0),
        ray(origin, -Vec3::Y, 0.04),
        ray(Vec3::X * 2.0, -Vec3::X, 0.0),
        ray(Vec3::Z * 2.0, -Vec3::Z, 0.0),
    ]);
    assert_eq!(hits[0], SinewHit::default());
    assert_hit(hits[1], rope, 0.96, Vec3::new(0.425, 0.008, 0.006), Vec3::new(0.0, 0.8, 0.6));
    assert_eq!(hits[1].particles, [4, 5, NONE]);
    assert!(gap(&[hits[1].weights.into()], &[Vec3::new(0.75, 0.25, 0.0)]) < 1e-5);
    assert_hit(hits[2], rope, 0.99, Vec3::X * 1.01, Vec3::X);
    assert_hit(hits[3], pebble, 0.99, Vec3::Z * 1.01, Vec3::Z);
    assert_eq!((hits[3].particles, hits[3].weights), ([0, NONE, NONE], [1.0, 0.0, 0.0]));
}

#[test]
fn a_tapered_edge_is_hit_from_either_end() {
    let solver = Solver::new(defaults());
    let cone = solver.add(&chain(1, Vec3::X * 5.0, 0.0), Vec3::ZERO);
    set_radii(cone, |end| [4.0, 1.0][end]);
    let hits = solver.cast_rays(&[
        ray(Vec3::new(-9.0, 2.4, 0.0), Vec3::X, 0.0),
        ray(Vec3::new(9.0, 2.0, 0.0), -Vec3::X, 0.0),
    ]);
    assert_hit(hits[0], cone, 5.8, Vec3::new(-3.2, 2.4, 0.0), Vec3::new(-0.8, 0.6, 0.0));
    assert_hit(hits[1], cone, 5.0, Vec3::new(4.0, 2.0, 0.0), Vec3::new(0.6, 0.8, 0.0));
}

#[test]
fn from_inside_the_nearest_way_out_is_reported() {
    let solver = Solver::new(defaults());
    let (rope, cloth) = (solver.add(&chain(10, Vec3::X, 0.0), Vec3::ZERO), solver.add(&sheet(5), Vec3::Z));
    let (inside, surface) = (Vec3::new(0.405, 0.004, 0.0), Vec3::new(0.405, 0.01, 0.0));
    assert_hit(solver.find_nearest(&[point(inside)])[0], rope, -0.006, surface, Vec3::Y);
    for direction in [Vec3::X, Vec3::Y, -Vec3::ONE] {
        assert_hit(solver.cast_rays(&[ray(inside, direction, 0.0)])[0], rope, 0.0, surface, Vec3::Y);
    }
    let hits = solver.find_nearest(&[point(Vec3::X * 0.45), point(Vec3::Z * 1.5)]);
    assert!(Vec3::from(hits[0].normal).is_normalized() && hits[0].normal.x == 0.0);
    assert_eq!((hits[1].actor, hits[1].normal.y.abs()), (cloth.0, 1.0));
}

#[test]
fn no_ray_slips_through_the_edges_of_a_cloth_with_no_thickness() {
    let (solver, mesh) = (Solver::new(defaults()), Mesh::irregular_grid(17, 17, 1.0, 1.0, 5));
    let actor = solver.add(&Blueprint::cloth(&mesh, Default::default()), Vec3::ZERO);
    set_radii(actor, |_| 0.0);
    let edges = mesh.edges().into_iter().map(|edge| edge.map(|end| mesh.positions[end as usize]));
    let targets = edges.flat_map(|[a, b]| [a, a.midpoint(b)]);
    let offsets = [Vec3::Y, Vec3::new(3.0, -1.0, 5.0), Vec3::new(-700.0, 300.0, 100.0)];
    let rays: Vec<_> = targets.flat_map(|target| offsets.map(|by| ray(target + by, -by, 0.0))).collect();
    for (ray, hit) in rays.iter().zip(solver.cast_rays(&rays)) {
        assert_near(hit.distance, Vec3::from(ray.direction).length(), 1e-6);
    }
}

#[test]
fn a_query_sees_only_what_is_enabled_chosen_and_met_by_its_filter() {
    let (solver, pebble) = (Solver::new(weightless()), pebble());
    let probe = ray(Vec3::Y * 9.0, -Vec3::Y, 0.0);
    let seen = |actor: SinewActor, filter| {
        let hit = solver.cast_rays(&[SinewRay { actor, filter, ..probe }])[0];
        let nearest = solver.find_nearest(&[SinewPointQuery { actor, filter, ..point(probe.origin.into()) }]);
        let all = SinewRegion { actor, filter, ..region(Vec3::ZERO, Quat::IDENTITY, Vec3::ZERO, 9.0) };
        assert_eq!(hit, nearest[0]);
        (hit.actor, solver.find_overlaps(&[all]).len())
    };
    let (any, filter) = (SinewActor::default(), SinewFilter::default());
    assert_eq!(seen(any, filter), (any, 0));
    let [low, high, twin] = [0.0, 1.0, 1.0].map(|height| solver.add(&pebble, Vec3::Y * height));
    assert_eq!(seen(any, filter), (high.0, 3));
    assert_eq!(seen(low.0, filter), (low.0, 1));
    assert_eq!(seen(any, SinewFilter { mask: 2, ..filter }), (any, 0));
    high.set_enabled(false);
    assert_eq!([seen(any, filter), seen(high.0, filter)], [(twin.0, 2), (any, 0)]);
    twin.destroy();
    let newest = solver.add(&pebble, -Vec3::Y);
    assert_eq!(seen(any, filter), (low.0, 2));
    newest.write(SINEW_CHANNEL_VELOCITY, 0, &[Vec3::Y * 3.0]);
    solver.run(0.5, 60.0);
    assert_eq!(seen(newest.0, filter), (newest.0, 1));
    low.write(SINEW_CHANNEL_POSITION, 0, &[Vec3::Y * 5.0]);
    assert_eq!(seen(any, filter), (low.0, 2));
}

#[test]
fn a_far_actor_is_hit_as_exactly_as_a_near_one() {
    let weights_at = |place: Vec3| {
        let solver = Solver::new(defaults());
        solver.add(&chain(1000, Vec3::X * 0.7, 0.0), place);
        let hit = solver.cast_rays(&[ray(place + Vec3::Y, Vec3::new(0.3141, -1.0, 0.005), 0.0)])[0];
        (hit.distance, hit.particles, hit.weights)
    };
    assert_ne!(weights_at(Vec3::ZERO).0, 0.0);
    assert_eq!(weights_at(Vec3::splat(1e6)), weights_at(Vec3::ZERO));
}

/// A ball's centre and radius.
type Ball = (Vec3, f32);

/// A crumpled cloth, ropes and pebbles in a cube of 2 m, with radii from none to more than an edge is long.
struct Jumble {
    solver: Solver,
    /// With their particles and elements.
    actors: Vec<(Actor, Vec<Ball>, Vec<[u32; 3]>)>,
    random: TestRng,
}

fn within(random: &mut TestRng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.random_range(-reach..reach)))
}

impl Jumble {
    fn new(def: SinewSolverDef) -> Self {
        let (solver, mut random) = (Solver::new(def), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let cloth = Blueprint::cloth(&Mesh::irregular_grid(27, 25, 2.0, 2.0, 1), Default::default());
        let mut parts = vec![(solver.add(&cloth, -Vec3::Z), cloth.triangles())];
        let (rope, pebble) = (chain(20, Vec3::ONE, 0.0), pebble());
        for _ in 0..35 {
            let links = (0..20).map(|i| [i, i + 1, i + 1]).collect();
            parts.push((solver.add(&rope, within(&mut random, 1.0) - 0.5), links));
            parts.push((solver.add(&pebble, within(&mut random, 1.0)), vec![[0; 3]]));
        }
        solver.step(0.001);
        let crumple = |(actor, elements): (Actor, _)| {
            let positions: Vec<_> = actor.positions().iter().map(|p| p + within(&mut random, 0.04)).collect();
            actor.write(SINEW_CHANNEL_POSITION, 0, &positions);
            set_radii(actor, |_| [0.0, 0.005, 0.01, 0.02, 0.03, 0.1][random.random_range(0..6u32) as usize]);
            let centres = actor.positions().into_iter();
            (actor, centres.zip(actor.read(SINEW_CHANNEL_RADIUS)).collect(), elements)
        };
        let actors = parts.into_iter().map(crumple).collect();
        Self { solver, actors, random }
    }

    fn rays(&mut self, count: usize) -> Vec<SinewRay> {
        let random = &mut self.random;
        (0..count).map(|i| ray(within(random, 1.0), within(random, 1.0), [0.0, 0.03][i % 2])).collect()
    }

    /// Balls all over each element that has a corner which is `near`.
    fn samples(&self, near: impl Fn(Vec3) -> bool) -> Vec<Ball> {
        let grid =
            || (0..=6).flat_map(|i| (0..=6 - i).map(move |j| [i, j, 6 - i - j].map(|n| n as f32 / 6.0)));
        let mut samples = Vec::new();
        for (_, balls, elements) in &self.actors {
            for corners in elements.iter().filter(|corners| near(balls[corners[0] as usize].0)) {
                samples.extend(grid().map(|weights| blend(balls, *corners, weights)));
            }
        }
        samples
    }

    /// The point must be on its element's surface, with the element wholly behind its normal.
    fn check(&self, hit: &SinewHit) {
        let (_, balls, _) = self.actors.iter().find(|actor| actor.0.0 == hit.actor).unwrap();
        let corners =
            hit.particles.map(|particle| if particle == NONE { hit.particles[0] } else { particle });
        let ((centre, radius), normal) = (blend(balls, corners, hit.weights), Vec3::from(hit.normal));
        let point = centre + normal * radius;
        assert!(normal.is_normalized() && point.distance(hit.point.into()) < 1e-5, "{hit:?}");
        let mut corners = corners.map(|corner| balls[corner as usize]).into_iter();
        assert!(corners.all(|(centre, radius)| (centre - point).dot(normal) + radius < 1e-5), "{hit:?}");
    }
}

fn blend(balls: &[Ball], corners: [u32; 3], weights: [f32; 3]) -> Ball {
    corners.iter().zip(weights).fold((Vec3::ZERO, 0.0), |sum, (&corner, weight)| {
        (sum.0 + balls[corner as usize].0 * weight, sum.1 + balls[corner as usize].1 * weight)
    })
}

#[test]
fn no_sampled_ball_is_met_before_a_hit() {
    let mut jumble = Jumble::new(defaults());
    let rays = jumble.rays(300);
    let hits = jumble.solver.cast_rays(&rays);
    assert!((100..250).contains(&hits.iter().filter(|hit| hit.distance > 0.0).count()));
    for (ray, hit) in rays.iter().zip(hits) {
        let (origin, direction) = (Vec3::from(ray.origin), Vec3::from(ray.direction).normalize());
        let reached = if hit == SinewHit::default() { 9.0 } else { hit.distance };
        if reached < 9.0 {
            jumble.check(&hit);
            let centre = Vec3::from(hit.point) + Vec3::from(hit.normal) * ray.radius;
            let depth = (centre - origin).dot(hit.normal.into());
            assert!(centre.distance(origin + direction * reached) < 1e-5 || (reached == 0.0 && depth > 0.0));
        }
        let apart =
            |p: Vec3| p.distance(origin + direction * (p - origin).dot(direction).clamp(0.0, reached));
        let clear = |&(centre, radius): &Ball| apart(centre) > radius + ray.radius - 1e-5;
        assert!(reached == 0.0 || jumble.samples(|p| apart(p) < 0.3).iter().all(clear), "{ray:?} {hit:?}");
    }
}

#[test]
fn no_sampled_ball_is_nearer_than_the_nearest_place() {
    let mut jumble = Jumble::new(defaults());
    let points: Vec<_> = (0..300).map(|_| point(within(&mut jumble.random, 1.2))).collect();
    for (query, hit) in points.iter().zip(jumble.solver.find_nearest(&points)) {
        jumble.check(&hit);
        let point = Vec3::from(query.point);
        assert!(point.distance(Vec3::from(hit.point) + Vec3::from(hit.normal) * hit.distance) < 1e-5);
        let apart = |centre: Vec3| centre.distance(point);
        let samples = jumble.samples(|p| apart(p) < hit.distance + 0.3);
        assert!(
            samples.iter().all(|&(centre, radius)| apart(centre) - radius > hit.distance - 1e-5),
            "{hit:?}"
        );
    }
}

#[test]
fn overlaps_are_those_of_brute_force_in_order() {
    let Jumble { solver, actors, mut random } = Jumble::new(defaults());
    let (mut regions, mut expected) = (Vec::new(), Vec::new());
    for query in 0..90 {
        let (centre, rotation) = (within(&mut random, 1.0), Quat::from_scaled_axis(within(&mut random, 2.0)));
        let (axes, radius) = [(Vec3::ZERO, 0.3), (Vec3::Y, 0.1), (Vec3::ONE, 0.0)][query as usize % 3];
        let half_extents = axes * within(&mut random, 0.6).abs();
        regions.push(region(centre, rotation, half_extents, radius));
        for (actor, balls, _) in &actors {
            for (particle, ball) in (0..).zip(balls) {
                let local = rotation.inverse() * (ball.0 - centre);
                if local.distance(local.clamp(-half_extents, half_extents)) <= radius + ball.1 {
                    expected.push(SinewOverlap { actor: actor.0, user_id: 0, query, particle });
                }
            }
        }
    }
    assert!(expected.len() > 500);
    assert_eq!(solver.find_overlaps(&regions), expected);

    let (mut out, mut count) = ([SinewOverlap::default()], 0);
    let result = unsafe {
        sinew_solver_find_overlaps(solver.0, regions.as_ptr(), 90, out.as_mut_ptr(), 1, &mut count)
    };
    assert_eq!((result, count as usize), (SINEW_ERROR_BUFFER_TOO_SMALL, expected.len()));
    assert_eq!(out, [SinewOverlap::default()]);
}

#[test]
fn answers_depend_on_neither_threads_nor_earlier_queries_and_change_nothing() {
    let mut asked = Jumble::new(defaults());
    let (fresh, rays) =
        (Jumble::new(SinewSolverDef { simd: SINEW_SIMD_BASELINE, ..defaults() }), asked.rays(200));
    for _ in 0..5 {
        asked.solver.cast_rays(&rays);
        [&asked, &fresh].iter().for_each(|jumble| jumble.solver.step(0.02));
    }
    assert_eq!(asked.solver.hash(), fresh.solver.hash());
    let answers = |jumble: &Jumble| -> Vec<_> {
        let age = |hit: &SinewHit| jumble.actors.iter().position(|actor| actor.0.0 == hit.actor);
        let hits = jumble.solver.cast_rays(&rays).into_iter();
        hits.map(|hit| (age(&hit), SinewHit { actor: Default::default(), ..hit })).collect()
    };
    let expected = answers(&fresh);
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(answers(&asked), expected)))
    });
}

#[test]
fn a_bad_query_is_named_and_nothing_is_written() {
    let solver = Solver::new(defaults());
    let (_, dead) = (solver.add(&pebble(), Vec3::ZERO), solver.add(&pebble(), Vec3::ZERO));
    dead.destroy();
    let refused = |result, code, name: &str| {
        assert!(result == code && last_error().contains(name), "{result} for {name}: {}", last_error());
    };
    let (invalid, nan) = (SINEW_ERROR_INVALID_ARGUMENT, Vec3::NAN.into());
    let (mut hits, mut count) = ([SinewHit::default(); 2], 7);
    let out = hits.as_mut_ptr();

    let good = ray(Vec3::Y, -Vec3::Y, 0.0);
    for (bad, code, name) in [
        (SinewRay { origin: nan, ..good }, invalid, "rays[1].origin"),
        (SinewRay { direction: nan, ..good }, invalid, "rays[1].direction"),
        (SinewRay { direction: Vec3::ZERO.into(), ..good }, invalid, "rays[1].direction"),
        (SinewRay { max_distance: f32::NAN, ..good }, invalid, "rays[1].max_distance"),
        (SinewRay { radius: -1.0, ..good }, invalid, "rays[1].radius"),
        (SinewRay { actor: dead.0, ..good }, SINEW_ERROR_INVALID_HANDLE, "rays[1].actor"),
    ] {
        refused(unsafe { sinew_solver_cast_rays(solver.0, [good, bad].as_ptr(), 2, out) }, code, name);
    }
    refused(
        unsafe { sinew_solver_cast_rays(solver.0, &good, (1 << 24) + 1, out) },
        SINEW_ERROR_LIMIT,
        "count",
    );
    refused(
        unsafe { sinew_solver_cast_rays(solver.0, &good, 1, null_mut()) },
        SINEW_ERROR_NULL_POINTER,
        "hits",
    );
    assert_eq!(unsafe { sinew_solver_cast_rays(solver.0, null(), 0, null_mut()) }, SINEW_OK);

    let good = point(Vec3::Y);
    for (bad, name) in [
        (SinewPointQuery { point: nan, ..good }, "points[1].point"),
        (SinewPointQuery { max_distance: -1.0, ..good }, "points[1].max_distance"),
    ] {
        refused(unsafe { sinew_solver_find_nearest(solver.0, [good, bad].as_ptr(), 2, out) }, invalid, name);
    }

    let good = region(Vec3::ZERO, Quat::IDENTITY, Vec3::ONE, 0.0);
    for (bad, code, name) in [
        (SinewRegion { pose: bytemuck::Zeroable::zeroed(), ..good }, invalid, "regions[1].pose.rotation"),
        (SinewRegion { half_extents: Vec3::NEG_Y.into(), ..good }, invalid, "regions[1].half_extents.y"),
        (SinewRegion { radius: f32::INFINITY, ..good }, invalid, "regions[1].radius"),
        (SinewRegion { reserved: 1, ..good }, SINEW_ERROR_UNSUPPORTED, "regions[1].reserved"),
    ] {
        let result = unsafe {
            sinew_solver_find_overlaps(solver.0, [good, bad].as_ptr(), 2, null_mut(), 0, &mut count)
        };
        refused(result, code, name);
    }
    assert_eq!((hits, count), ([SinewHit::default(); 2], 7));
}
