//! A shape's surface as a wireframe, in its own coordinates.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::{Fit, Form, Geometry, Shape};

/// The most that one segment of an arc turns, in rad. A circle has 24, however it is rounded.
const BEND: f32 = TAU / 23.9;
/// A plane's patch reaches this many metres from its origin, with a line at each.
const PATCH: i8 = 5;
/// A geometry with more triangles is drawn as sections.
const MOST_TRIANGLES: usize = 4096;
/// Across each axis.
const SECTIONS: u8 = 12;

type Pen<'a> = &'a mut dyn FnMut([Vec3; 2]);

impl Shape {
    /// Gives `pen` each line, in an order that depends only on the shape.
    pub fn outline(&self, pen: Pen) {
        let Self { half_extents, radius, .. } = *self;
        match (self.form, &self.geometry) {
            (_, Some((geometry, fit))) => facets(geometry, fit, radius, pen),
            (Form::Round | Form::Taper | Form::HollowRound, _) => {
                capsule(radius, self.slope, half_extents.y, pen);
            }
            (Form::Box, _) if radius > 0.0 => rounded_box(half_extents, radius, pen),
            (Form::Box, _) => sharp_box(half_extents + radius, pen),
            (Form::HollowBox, _) => sharp_box(half_extents - radius, pen),
            (Form::Plane | Form::Geometry, _) => patch(radius, pen),
        }
    }
}

/// Turns from the first of two radii toward the second, between two angles. Returns its ends.
fn arc(centre: Vec3, [u, v]: [Vec3; 2], [from, to]: [f32; 2], pen: Pen) -> [Vec3; 2] {
    let segments = ((to - from) / BEND).ceil().max(1.0);
    let point = |i: u32| {
        let turn = Vec2::from_angle(from + (to - from) * i as f32 / segments);
        centre + u * turn.x + v * turn.y
    };
    (0..segments as u32).for_each(|i| pen([point(i), point(i + 1)]));
    [point(0), point(segments as u32)]
}

/// Four meridians, and a ring where each cap ends.
fn capsule(radius: f32, slope: f32, half_height: f32, pen: Pen) {
    let ball = |y: f32| (Vec3::Y * y, (radius + slope * y).max(0.0));
    let (ends, sine) = if slope.abs() < 0.9999 {
        ([-half_height, half_height], -slope)
    } else {
        ([half_height.copysign(slope); 2], 0.0)
    };
    let (balls, latitude) = (ends.map(ball), libm::asinf(sine));
    let has_side = ends[0] != ends[1];
    for spoke in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let mut cap = |(centre, radius), angles| arc(centre, [spoke * radius, Vec3::Y * radius], angles, pen);
        let side = [cap(balls[0], [-FRAC_PI_2, latitude])[1], cap(balls[1], [latitude, FRAC_PI_2])[0]];
        if has_side {
            pen(side);
        }
    }
    for &(centre, radius) in &balls[..1 + usize::from(has_side)] {
        let rim = Vec2::from_angle(latitude) * radius;
        arc(centre + Vec3::Y * rim.y, [Vec3::X * rim.x, Vec3::Z * rim.x], [0.0, TAU], pen);
    }
}

/// For each of a box's twelve edges: its direction, and the outward normals of its two faces.
fn box_edges() -> impl Iterator<Item = [Vec3; 3]> {
    (0..3).flat_map(|axis| {
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        [[along, u, v], [along, -u, v], [along, u, -v], [along, -u, -v]]
    })
}

fn sharp_box(half_extents: Vec3, pen: Pen) {
    for [along, u, v] in box_edges() {
        pen([u + v - along, u + v + along].map(|corner| corner * half_extents.max(Vec3::ZERO)));
    }
}

/// Each edge is a quarter of a cylinder.
fn rounded_box(half_extents: Vec3, radius: f32, pen: Pen) {
    for [along, u, v] in box_edges() {
        let quarter =
            |end| arc((u + v + end) * half_extents, [u * radius, v * radius], [0.0, FRAC_PI_2], pen);
        let [first, last] = [-along, along].map(quarter);
        (0..2).for_each(|face| pen([first[face], last[face]]));
    }
}

/// A grid, and a normal to show which side is free.
fn patch(height: f32, pen: Pen) {
    let (centre, reach) = (Vec3::Y * height, f32::from(PATCH));
    for [along, across] in [[Vec3::X, Vec3::Z], [Vec3::Z, Vec3::X]] {
        for line in -PATCH..=PATCH {
            pen([-reach, reach].map(|end| centre + across * f32::from(line) + along * end));
        }
    }
    pen([centre, centre + Vec3::Y * 0.25]);
}

/// Each triangle moves by `thickness` along its normal: both ways, if there is no inside.
fn facets(geometry: &Geometry, fit: &Fit, thickness: f32, pen: Pen) {
    let lifts: &[f32] = match geometry.has_inside() {
        true => &[if fit.inverted { -thickness } else { thickness }],
        false if thickness > 0.0 => &[thickness, -thickness],
        false => &[0.0],
    };
    let mut draw = |[a, b, c]: [Vec3; 3], line: [Vec3; 2]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        lifts.iter().for_each(|&lift| pen(line.map(|end| end + normal * lift)));
    };
    let sides = |[a, b, c]: [Vec3; 3]| [[a, b], [b, c], [c, a]].into_iter();
    let everywhere = [Vec3::MIN, Vec3::MAX];
    if geometry.triangle_count() <= MOST_TRIANGLES {
        return geometry
            .triangles(fit, 0.0, everywhere, |face| sides(face).for_each(|side| draw(face, side)));
    }
    let [low, high] = geometry.bounds(fit);
    for (axis, section) in (0..3).flat_map(|axis| (0..SECTIONS).map(move |section| (axis, section))) {
        let level = low.lerp(high, (f32::from(section) + 0.5) / f32::from(SECTIONS))[axis];
        let mut plane = everywhere;
        (plane[0][axis], plane[1][axis]) = (level, level);
        geometry.triangles(fit, 0.0, plane, |face| {
            let mut cuts = sides(face)
                .filter(|[from, to]| (from[axis] < level) != (to[axis] < level))
                .map(|[from, to]| from.lerp(to, (level - from[axis]) / (to[axis] - from[axis])));
            if let (Some(from), Some(to)) = (cuts.next(), cuts.next()) {
                draw(face, [from, to]);
            }
        });
    }
}
