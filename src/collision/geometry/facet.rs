//! The planes that part a point from a triangle. They are found in `f64`, since a particle may be a millionth of
//! a triangle's size.

use glam::{DVec3, Vec3};

use super::fence::Plane;

/// The error of a distance that was found in `f32`, as a share of the coordinates.
const ROUNDING: f64 = 3e-7;

/// A triangle, measured from a point.
pub struct Facet {
    /// If `on_rim`, the closest point is between the first two.
    corners: [DVec3; 3],
    on_rim: bool,
    /// Twice as long as the area, and toward the point.
    normal: DVec3,
    /// Distances that differ by less cannot be told apart.
    pub noise: f32,
}

/// The plane through `point`, as the origin sees it.
fn plane(normal: DVec3, point: DVec3) -> Option<Plane> {
    let normal = normal.try_normalize()?;
    Some(Plane { normal: normal.as_vec3(), distance: -normal.dot(point) as f32, drift: Vec3::ZERO })
}

impl Facet {
    /// `weights` give the closest point to `point`.
    pub fn new([a, b, c]: [Vec3; 3], weights: [f32; 3], point: Vec3) -> Self {
        let [a, b, c] = match weights {
            [0.0, ..] => [b, c, a],
            [_, 0.0, _] => [c, a, b],
            _ => [a, b, c],
        };
        let size = a.abs().max(b.abs()).max(c.abs()).max_element();
        let origin = point.as_dvec3();
        let [a, b, c] = [a.as_dvec3() - origin, b.as_dvec3() - origin, c.as_dvec3() - origin];
        let normal = (b - a).cross(c - a);
        Self {
            corners: [a, b, c],
            on_rim: weights.contains(&0.0),
            normal: if normal.dot(a) > 0.0 { -normal } else { normal },
            noise: (ROUNDING * f64::from(size)) as f32,
        }
    }

    /// The closest point of the first edge, and whether it is one of the ends.
    fn rim(&self) -> (DVec3, bool) {
        let [a, b, _] = self.corners;
        match (a.dot(a - b), (b - a).length_squared()) {
            (along, _) if along <= 0.0 => (a, true),
            (along, whole) if along >= whole => (b, true),
            (along, whole) => (a + (b - a) * (along / whole), false),
        }
    }

    /// The triangle's own plane, unless it has collapsed.
    pub fn face(&self) -> Option<Plane> {
        plane(self.normal, self.corners[0])
    }

    /// The plane that is furthest from the point. The face wins if it is as good, so that inner edges are not
    /// felt.
    pub fn furthest(&self) -> Plane {
        let rim = || plane(-self.rim().0, self.rim().0);
        let beats_face =
            |rim: &Plane, face: &Plane| rim.distance - face.distance > self.noise.min(face.distance);
        match self.face() {
            Some(face) if !self.on_rim => face,
            Some(face) => rim().filter(|rim| beats_face(rim, &face)).unwrap_or(face),
            None => rim().unwrap_or(Plane { normal: Vec3::Y, ..Plane::default() }),
        }
    }

    /// The plane through the closest point of the rim that leans as far toward `normal` as the triangle allows.
    pub fn leaning(&self, normal: Vec3) -> Option<Plane> {
        let ([a, b, c], (point, at_end)) = (self.corners, self.rim());
        let (normal, others) = match at_end {
            true => (normal.as_dvec3(), [if point == a { b } else { a }, c]),
            false => (normal.as_dvec3().reject_from(b - a), [c, c]),
        };
        let mut upright = 0.0_f64;
        for offset in others.map(|corner| corner - point) {
            let (rise, retreat) = (offset.dot(normal), offset.dot(point));
            if !self.on_rim || retreat <= 0.0 || normal.length_squared() < 1e-6 {
                return None;
            }
            upright = upright.max(rise / retreat);
        }
        plane(normal - point * upright, point)
    }
}
