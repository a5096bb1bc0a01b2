use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::*;
use crate::collision::cage::KEEP;
use crate::collision::closest::on_triangle;
use crate::error::Cause;

type Soup = (Vec<Vec3>, Vec<[u32; 3]>);

const INVERTED: Fit = Fit { inverted: true, ..Fit::NONE };
/// How far gravity moves a particle at rest in a substep.
const SAG: Vec3 = Vec3::new(0.0, -2.7e-5, 0.0);

struct Random(u64);

impl Random {
    /// From -1 to 1.
    fn next(&mut self) -> f32 {
        self.0 += 1;
        (digest(self.0, &[&[]]) >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.next(), self.next(), self.next())
    }
}

/// `place` is given shares from 0 to 1.
fn sheet(side: u32, mut place: impl FnMut(f32, f32) -> Vec3) -> Soup {
    let places = |count| (0..count).flat_map(move |row| (0..count).map(move |column| (column, row)));
    let vertices = places(side + 1).map(|(c, r)| place(c as f32 / side as f32, r as f32 / side as f32));
    let firsts = places(side).map(|(c, r)| r * (side + 1) + c);
    (
        vertices.collect(),
        firsts.flat_map(|i| [[i, i + 1, i + side + 1], [i + 1, i + side + 2, i + side + 1]]).collect(),
    )
}

/// Closed, with `radius` given for each direction.
fn ball(side: u32, radius: impl Fn(Vec3) -> f32) -> Soup {
    sheet(side, |u, v| {
        let ((sin, cos), (ring, y)) = (libm::sincosf(TAU * u.fract()), libm::sincosf(PI * v));
        let direction = if v == 1.0 { Vec3::NEG_Y } else { Vec3::new(ring * cos, y, ring * sin) };
        direction * radius(direction)
    })
}

fn lumpy(direction: Vec3) -> f32 {
    0.5 + 0.15 * libm::sinf(9.0 * direction.x) * libm::sinf(7.0 * direction.y + 8.0 * direction.z)
}

/// Two metres wide.
fn cube() -> Soup {
    hull::hull(&Vec::from_iter(grid::places(glam::UVec3::splat(2)).map(|place| place.as_vec3() * 2.0 - 1.0)))
        .unwrap()
}

fn mesh((vertices, faces): &Soup) -> Geometry {
    Geometry::mesh(vertices, faces).unwrap()
}

fn field((vertices, faces): &Soup, cell: f32) -> Geometry {
    Geometry::distance_field(vertices, faces, cell).unwrap()
}

fn probe(from: Vec3, to: Vec3, radius: f32) -> Probe {
    Probe { from, to, radius, margin: 0.0, times: [0.0, 1.0] }
}

fn walls(cage: &Cage<f32>) -> Vec<(Vec3, f32)> {
    cage.walls
        .iter()
        .filter(|wall| wall.distance < f32::MAX)
        .map(|wall| (wall.normal.into(), wall.distance))
        .collect()
}

/// The first wall of a particle that feels everything.
fn surface(geometry: &Geometry, fit: &Fit, point: Vec3) -> (Vec3, f32) {
    walls(&geometry.cage(fit, &Probe { margin: 100.0, ..probe(point, point, 1e-3) }))[0]
}

fn all_triangles(geometry: &Geometry, fit: &Fit) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    geometry.triangles(fit, 0.0, [Vec3::MIN, Vec3::MAX], |corners| triangles.push(corners));
    triangles
}

fn brute_distance(triangles: &[[Vec3; 3]], point: Vec3) -> f32 {
    let distance = |&[a, b, c]: &[Vec3; 3]| {
        let [u, v, w] = on_triangle::<f32>(point.into(), [a, b, c].map(Into::into));
        point.distance(a * u + b * v + c * w)
    };
    triangles.iter().map(distance).fold(f32::MAX, f32::min)
}

/// Where a particle ends a substep: pushed out of the walls `passes` times, and then clamped.
fn advance(geometry: &Geometry, fit: &Fit, probe: &Probe, passes: usize) -> Vec3 {
    let cage = geometry.cage(fit, probe);
    let (walls, anchor) = (walls(&cage), Vec3::from(cage.anchor));
    let mut offset = probe.to - anchor;
    for &(normal, distance) in walls.iter().cycle().take(passes * walls.len()) {
        offset += normal * (probe.radius - distance - normal.dot(offset)).max(0.0);
    }
    offset = offset.clamp_length_max(cage.leash);
    for (normal, distance) in walls {
        let room = (distance - KEEP * probe.radius).max(0.0);
        if -normal.dot(offset) > room {
            offset *= room / -normal.dot(offset);
        }
    }
    anchor + offset
}

/// Lets a particle move under gravity with no friction, and returns its last place and move.
fn coast(
    geometry: &Geometry,
    mut place: Vec3,
    mut motion: Vec3,
    radius: f32,
    substeps: usize,
) -> (Vec3, Vec3) {
    for _ in 0..substeps {
        let next = advance(geometry, &Fit::NONE, &probe(place, place + motion + SAG, radius), 2);
        (place, motion) = (next, next - place);
    }
    (place, motion)
}

#[test]
fn walls_and_leashes_agree_with_brute_force_under_any_scale() {
    let mut random = Random(1);
    let soup = sheet(6, |_, _| random.point());
    let cloud = Vec::from_iter((0..60).map(|_| random.point()));
    let ground =
        Geometry::heights((0..63).map(|i| if i == 30 { HOLE } else { random.next() }).collect(), 9, 7);
    for geometry in [mesh(&soup), mesh(&ball(16, lumpy)), Geometry::hull(&cloud).unwrap(), ground.unwrap()] {
        for scale in [Vec3::ONE, Vec3::new(-0.3, 2.0, 0.5), Vec3::new(0.4, -1.0, 0.3)] {
            let fit = Fit { scale, inverted: false };
            let triangles = all_triangles(&geometry, &fit);
            assert_eq!(triangles.len(), geometry.triangle_count());
            for _ in 0..300 {
                let (from, radius) = (2.0 * random.point(), 0.2 + 0.19 * random.next());
                let cage = geometry.cage(&fit, &probe(from, from, radius));
                let (anchor, truth) =
                    (Vec3::from(cage.anchor), brute_distance(&triangles, cage.anchor.into()));
                match walls(&cage).first() {
                    None => assert!(truth >= radius && cage.leash <= truth + 1e-5),
                    Some(&(normal, distance)) => {
                        assert!(distance < radius && (distance.abs() - truth).abs() < 1e-5);
                        assert!(brute_distance(&triangles, anchor - normal * distance) < 2e-3);
                    }
                }
            }
        }
    }
}

#[test]
fn a_fast_particle_never_crosses_a_closed_mesh_from_either_side() {
    let (mut random, soup) = (Random(2), ball(24, lumpy));
    let (geometry, tree) = (mesh(&soup), Mesh::new(soup.0.clone(), &soup.1));
    let winding = winding::Winding::new(&tree);
    for (radius, passes) in [(1e-4, 0), (1e-4, 2), (5e-3, 0), (5e-3, 2), (0.05, 1)] {
        for (mut place, pull) in [(Vec3::ZERO, 0.2), (Vec3::X, -0.2)] {
            let mut travelled = 0.0;
            for substep in 0..2000 {
                let motion = (random.point() * 0.1 + place * pull * f32::from(substep % 50 < 30))
                    * random.next().abs();
                let next = advance(&geometry, &Fit::NONE, &probe(place, place + motion, radius), passes);
                travelled += next.distance(std::mem::replace(&mut place, next));
                assert_eq!(winding.number(place).abs() > 0.5, pull > 0.0, "radius {radius} at {place}");
            }
            assert!(travelled > 10.0, "radius {radius} went {travelled} m");
        }
    }
}

#[test]
fn a_particle_driven_into_a_needle_stays_inside_and_can_leave() {
    let turn = Quat::from_rotation_x(0.7) * Quat::from_rotation_y(0.3);
    let needle = mesh(&sheet(24, |u, v| {
        let (sin, cos) = libm::sincosf(TAU * u.fract());
        turn * Vec3::new(0.05 * v * cos, 1.0 - v, 0.05 * v * sin)
    }));
    for radius in [1e-4, 5e-3, 0.02] {
        let (mut random, mut place) = (Random(7), turn * Vec3::Y * 0.5);
        for (push, substeps) in [(0.05, 1000), (-0.005, 400)] {
            for _ in 0..substeps {
                let motion = (turn * Vec3::Y + 0.5 * random.point()) * push;
                place = advance(&needle, &Fit::NONE, &probe(place, place + motion, radius), 2);
                let local = turn.inverse() * place;
                assert!(
                    local.y < 0.0 || local.with_y(0.0).length() < 0.05 * (1.0 - local.y),
                    "radius {radius} at {local}"
                );
            }
        }
        assert!((turn.inverse() * place).y < 0.7, "radius {radius} stays at {place}");
    }
}

#[test]
fn a_particle_that_starts_on_a_rough_surface_gets_clear_of_it() {
    let (soup, radius) = (ball(24, lumpy), 5e-3);
    let geometry = mesh(&soup);
    for &start in &soup.0 {
        let place =
            (0..30).fold(start, |place, _| advance(&geometry, &Fit::NONE, &probe(place, place, radius), 2));
        assert!(surface(&geometry, &Fit::NONE, place).1 > 0.9 * radius, "{start} to {place}");
    }
}

#[test]
fn a_flat_floor_has_one_wall_and_no_bumps_whatever_its_triangles() {
    let mut random = Random(3);
    for (side, width, turn) in
        [(1, 200.0, Quat::IDENTITY), (40, 1.0, Quat::IDENTITY), (8, 2.0, Quat::from_rotation_x(0.5))]
    {
        let floor = mesh(&sheet(side, |u, v| turn * Vec3::new(u - 0.5, 0.0, v - 0.5) * width));
        for i in 0..2000 {
            // Near the diagonals of the cells.
            let (along, radius) = (0.3 * random.next(), [1e-4, 5e-3][i % 2]);
            let from = turn * Vec3::new(along + 0.02 * radius * random.next(), radius, -along);
            let walls = walls(&floor.cage(&Fit::NONE, &probe(from, from + turn * Vec3::X * 0.05, radius)));
            assert!(walls.len() == 1 && walls[0].0.distance(turn * Vec3::Y) < 1e-5, "{walls:?}");
        }
    }
}

#[test]
fn a_corner_holds_a_particle_still() {
    let (cube, radius) = (cube(), 0.1);
    let solids = [(Geometry::hull(&cube.0).unwrap(), 1e-5), (field(&cube, 0.05), 0.04)];
    for (geometry, error) in solids.into_iter().chain([(mesh(&cube), 1e-5)]) {
        let fit = Fit { inverted: geometry.has_inside(), ..Fit::NONE };
        let (mut place, mut last) = (Vec3::new(0.5, 0.7, 0.2), Vec3::ZERO);
        for substep in 0..3000 {
            let push = Vec3::new(1.0, 0.4, 0.7) * if substep < 300 { 0.01 } else { -SAG.y };
            (last, place) = (place, advance(&geometry, &fit, &probe(place, place + push, radius), 2));
        }
        assert!(
            place.distance(Vec3::splat(0.9)) < error && place.distance(last) < 1e-3 * error,
            "{last} to {place}"
        );
    }
}

#[test]
fn a_particle_slides_through_a_fine_bowl_at_full_speed() {
    let bowl = mesh(&ball(200, |_| 0.5));
    for (radius, speed) in [(5e-3, 0.001), (5e-3, 0.005), (5e-3, 0.02), (1e-3, 0.005)] {
        let start = Vec3::new(0.0, -0.8, 0.6) * (0.4998 - radius);
        let (place, motion) = coast(&bowl, start, Vec3::X * speed, radius, 30);
        let energy = |place: Vec3, motion: Vec3| motion.length_squared() / 2.0 - SAG.dot(place - start);
        let kept = energy(place, motion) / energy(start, Vec3::X * speed);
        assert!(kept > 0.9, "radius {radius} at {speed} kept {kept}");
    }
}

#[test]
fn a_particle_keeps_its_speed_over_rolling_ground() {
    let height = |i: u32| 0.02 * libm::sinf((i % 129) as f32 * 0.1) * libm::sinf((i / 129) as f32 * 0.13);
    let ground = Geometry::heights((0..129 * 129).map(height).collect(), 129, 129).unwrap();
    let (fit, motion) =
        (Fit { scale: Vec3::new(0.02, 1.0, 0.02), inverted: false }, Vec3::new(0.01, -0.002, 0.007));
    let mut place = Vec3::new(0.1, 0.02, 0.1);
    for _ in 0..200 {
        let next = advance(&ground, &fit, &probe(place, place + motion, 0.01), 2);
        assert!((next - place).dot(motion) > 0.85 * motion.length_squared(), "{place} to {next}");
        place = next;
    }
}

#[test]
fn a_fast_particle_that_misses_an_edge_is_not_stopped_by_its_plane() {
    let cube = cube();
    for (geometry, radius, miss) in
        [(mesh(&cube), 1e-4, 2e-4), (mesh(&cube), 5e-3, 6e-3), (field(&cube, 0.05), 0.01, 0.02)]
    {
        let (from, to) = (Vec3::new(1.1, 1.0 + miss, 0.3), Vec3::new(0.93, 1.0 + miss, 0.3));
        let end = advance(&geometry, &Fit::NONE, &probe(from, to, radius), 1);
        assert!(end.distance(to) < 0.3 * radius, "radius {radius} ends at {end}");
    }
}

#[test]
fn the_way_out_of_a_solid_is_the_shortest() {
    let (cube, point) = (cube(), Vec3::new(0.2, 1.7, 0.1));
    let fit = Fit { scale: Vec3::new(-1.0, 2.0, 1.0), inverted: false };
    let ground = Geometry::heights(vec![1.0; 4], 2, 2).unwrap();
    let solids = [Geometry::hull(&cube.0).unwrap(), field(&cube, 0.05), ground];
    for geometry in &solids {
        for (height, inverted, sign) in
            [(1.7, false, 1.0), (2.0, false, 1.0), (2.3, true, -1.0), (2.0, true, -1.0)]
        {
            let (normal, distance) =
                surface(geometry, &Fit { inverted, ..fit }, Vec3::new(-point.x, height, point.z));
            assert!(
                normal.distance(Vec3::Y * sign) < 1e-3 && (distance - sign * (height - 2.0)).abs() < 1e-3
            );
        }
    }
}

#[test]
fn a_height_field_is_solid_only_under_its_ground() {
    let ground =
        Geometry::heights((0..49).map(|i| if i == 24 { HOLE } else { 0.0 }).collect(), 7, 7).unwrap();
    let cage = |x| ground.cage(&Fit::NONE, &probe(Vec3::new(x, -50.0, 3.0), Vec3::new(x, -50.0, 3.0), 0.01));
    assert_eq!(walls(&cage(1.5)), [(Vec3::Y, -50.0)]);
    for (x, to_solid) in [(2.75, 0.75), (-0.5, 0.5)] {
        assert!(walls(&cage(x)).is_empty() && cage(x).leash == to_solid);
    }
    assert!(ground.depth(&Fit::NONE).unwrap().y < -1e6);
}

#[test]
fn a_moving_skin_carries_a_particle_and_never_overtakes_it() {
    let (mut soup, radius) = (ball(20, |_| 0.3), 2e-3);
    let (mut skin, mut place, rest) = (mesh(&soup), Vec3::new(0.01, 0.33, 0.0), mesh(&soup).digest());
    for step in 1..=4 {
        soup.0.iter_mut().for_each(|vertex| vertex.y += 0.1);
        skin.check_deform(soup.0.iter().copied()).unwrap();
        skin.deform(soup.0.iter().copied());
        assert!(
            skin.is_deforming() && (skin.top_drift(&Fit::NONE) - 0.1).abs() < 1e-6 && skin.digest() != rest
        );
        for substep in 0..10 {
            let times = [substep, substep + 1].map(|substep| substep as f32 / 10.0);
            place = advance(&skin, &Fit::NONE, &Probe { times, ..probe(place, place, radius) }, 1);
        }
        skin.arrive();
        assert!((place.distance(Vec3::Y * 0.1 * step as f32) - 0.301).abs() < 2e-3, "{place}");
    }
    assert!(!skin.is_deforming() && skin.digest() == mesh(&soup).digest());
    assert!(skin.check_deform([Vec3::ZERO].into_iter()).is_err());
}

#[test]
fn a_hull_holds_its_points_however_many_are_repeated_or_coplanar() {
    let mut random = Random(4);
    for turn in [Quat::IDENTITY, Quat::from_rotation_z(0.4) * Quat::from_rotation_x(1.0)].repeat(10) {
        let points = Vec::from_iter((0..200).map(|_| turn * (2.0 * random.point()).round()));
        let triangles =
            all_triangles(&Geometry::hull(&points).unwrap(), &Fit { scale: -Vec3::ONE, inverted: false });
        let normal = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a);
        assert!(triangles.iter().map(normal).sum::<Vec3>().length() < 1e-4);
        assert!(
            triangles
                .iter()
                .all(|face| points.iter().all(|&point| normal(face).dot(-point - face[0]) < 1e-4))
        );
    }
}

#[test]
fn a_field_is_accurate_near_the_surface_and_valid_far_from_it() {
    let (mut random, sphere) = (Random(5), field(&ball(64, |_| 0.5), 0.03));
    for (height, error) in
        [(0.0, 2e-3), (0.03, 2e-3), (-0.03, 2e-3), (0.15, 0.01), (-0.2, 0.03), (5.0, 2e-3)].repeat(100)
    {
        let direction = random.point().normalize();
        let point = direction * (0.5 + height);
        let (normal, distance) = surface(&sphere, &Fit::NONE, point);
        assert!((distance - height).abs() < error && normal.dot(direction) > 0.95, "{distance} at {height}");
        let cage = sphere.cage(&Fit::NONE, &probe(point, point, 0.01));
        assert!(if height > 0.01 {
            walls(&cage).is_empty() && cage.leash < height
        } else {
            !walls(&cage).is_empty()
        });
    }
}

#[test]
fn a_field_finds_the_solid_in_a_mesh_that_is_open_flipped_and_crosses_itself() {
    let (vertices, faces) = ball(24, |_| 0.5);
    let kept = faces.iter().filter(|face| vertices[face[0] as usize].y < 0.45).enumerate();
    let corners = kept.flat_map(|(i, &[a, b, c])| if i % 5 == 0 { [a, b, c] } else { [a, c, b] });
    let soup = [-0.3, 0.3]
        .map(|x| Vec::from_iter(corners.clone().map(|i| vertices[i as usize] + Vec3::X * x)))
        .concat();
    let faces = (0..soup.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let pair = field(&(soup, faces), 0.04);
    // On a buried face, and under a hole.
    for (point, depth) in [(Vec3::new(0.2, 0.0, 0.0), 0.42), (Vec3::new(0.3, 0.35, 0.0), 0.09)] {
        let distance = surface(&pair, &Fit::NONE, point).1;
        assert!((distance + depth).abs() < 0.07, "{distance} at {point}");
    }
}

#[test]
fn a_fast_particle_stays_in_a_field_that_is_a_container() {
    let (mut random, room, mut place) = (Random(6), field(&ball(32, lumpy), 0.03), Vec3::ZERO);
    for _ in 0..2000 {
        place = advance(&room, &INVERTED, &probe(place, place + random.point() * 0.1 + place * 0.1, 5e-3), 2);
        assert!(surface(&room, &INVERTED, place).1 > -0.015, "{place}");
    }
}

#[test]
fn collapsed_and_repeated_faces_are_obstacles_like_any_other() {
    let needle =
        mesh(&(vec![Vec3::ZERO, Vec3::X, Vec3::X * 0.5], [[0, 1, 2], [0, 0, 1], [2, 2, 2]].repeat(500)));
    assert_eq!(surface(&needle, &Fit::NONE, Vec3::new(0.25, 0.0, 0.5)), (Vec3::Z, 0.5));
    assert!(surface(&needle, &Fit::NONE, Vec3::X).0.is_normalized());
}

#[test]
fn a_refusal_names_its_cause() {
    let ((flat, faces), cube) = (sheet(3, |u, v| Vec3::new(u, 0.0, v)), cube());
    for (result, cause, words) in [
        (Geometry::hull(&flat), Cause::InvalidArgument, "one plane"),
        (Geometry::hull(&[Vec3::X; 9]), Cause::InvalidArgument, "one plane"),
        (Geometry::mesh(&flat[..5], &faces), Cause::InvalidArgument, "mesh.indices["),
        (Geometry::heights(vec![0.0, f32::NAN, 0.0, 0.0], 2, 2), Cause::InvalidArgument, "heights[1]"),
        (Geometry::heights(vec![0.0, HOLE, 0.0, 0.0], 2, 2), Cause::InvalidArgument, "hole"),
        (Geometry::heights(vec![0.0; 4], 1, 4), Cause::InvalidArgument, "columns"),
        (Geometry::distance_field(&flat, &faces, 0.1), Cause::InvalidArgument, "encloses nothing"),
        (Geometry::distance_field(&cube.0, &cube.1, 1e-30), Cause::Limit, "cell_size"),
    ] {
        let error = result.err().expect(words);
        assert!(error.cause == cause && error.message.contains(words), "{}", error.message);
    }
}
