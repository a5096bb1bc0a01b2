//! The test of two moving elements against each other: points, edges or triangles, each thickened by the radii of
//! its corners.
//!
//! Which side they are on is taken from the start of the substep, and kept. So a test finds a contact however far one
//! went through the other.

use glam::Vec3;

use super::closest;
use crate::math::{Real, Vector};

/// Elements count as near within this share of their thickness, since other contacts may yet press them together.
pub const MARGIN: f32 = 0.1;
/// Parts elements that start in the same place. It lies in no plane that a scene is likely to have.
const ASKEW: Vec3 = Vec3::new(0.36, 0.8, 0.48);

/// Two elements with `N` corners between them.
pub trait Pairing<const N: usize> {
    /// The corners of the first.
    const FIRST: usize;

    /// The weights of their closest points, those of the second negated.
    fn weights<R: Real>(corners: &[Vector<R>; N]) -> [R; N];
}

pub struct Points;
pub struct PointAndTriangle;
pub struct Edges;

impl Pairing<2> for Points {
    const FIRST: usize = 1;

    #[inline(always)]
    fn weights<R: Real>(_: &[Vector<R>; 2]) -> [R; 2] {
        [R::one(), -R::one()]
    }
}

impl Pairing<4> for PointAndTriangle {
    const FIRST: usize = 1;

    #[inline(always)]
    fn weights<R: Real>(&[point, a, b, c]: &[Vector<R>; 4]) -> [R; 4] {
        let [u, v, w] = closest::on_triangle(point, [a, b, c]);
        [R::one(), -u, -v, -w]
    }
}

impl Pairing<4> for Edges {
    const FIRST: usize = 2;

    #[inline(always)]
    fn weights<R: Real>(&[a, b, c, d]: &[Vector<R>; 4]) -> [R; 4] {
        let [s, t] = closest::between_segments([a, b], [c, d]);
        [R::one() - s, s, t - R::one(), -t]
    }
}

#[inline(always)]
fn blend<R: Real, const N: usize>(weights: &[R; N], corners: &[Vector<R>; N]) -> Vector<R> {
    let mut sum = corners[0] * weights[0];
    for i in 1..N {
        sum += corners[i] * weights[i];
    }
    sum
}

#[inline(always)]
fn thickness<R: Real, const N: usize>(weights: &[R; N], radii: &[R; N]) -> R {
    let mut sum = radii[0] * weights[0].abs();
    for i in 1..N {
        sum = sum + radii[i] * weights[i].abs();
    }
    sum
}

/// The corners of two elements in one substep.
pub struct Paths<R, const N: usize> {
    pub starts: [Vector<R>; N],
    pub travels: [Vector<R>; N],
    pub radii: [R; N],
}

/// Two elements are apart by `gap + normal . sum(weight * travel)`, whatever their corners' travels become.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Meeting<R, const N: usize> {
    pub weights: [R; N],
    /// Unit length, toward the first.
    pub normal: Vector<R>,
    pub gap: R,
    pub thickness: R,
    /// How far they overlapped at the start, and will at the end.
    pub overlaps: [R; 2],
}

impl<R: Real, const N: usize> Paths<R, N> {
    /// The lanes whose elements end up near, or within `reach` more, and how they lie. None if there are none.
    #[inline(always)]
    pub fn meet<P: Pairing<N>>(&self, reach: R) -> Option<(R::Mask, Meeting<R, N>)> {
        let (mut starts, mut ends) = (self.starts, self.starts);
        for i in 0..N {
            starts[i] = self.starts[i] - self.starts[0];
            ends[i] = starts[i] + self.travels[i];
        }
        let weights = P::weights(&starts);
        let (before, thick) = (blend(&weights, &starts), thickness(&weights, &self.radii));
        let distance = before.length();
        let apart = (thick * R::splat(1e-4)).lt(distance);
        let side = Vector::select(apart, before * (R::one() / distance), Vector::splat(ASKEW));
        let first_overlap = thick - distance;

        let (mut lowest, mut highest) = (side.dot(ends[0]), side.dot(ends[N - 1]));
        for (i, &end) in ends.iter().enumerate().take(N - 1).skip(1) {
            match i < P::FIRST {
                true => lowest = lowest.min(side.dot(end)),
                false => highest = highest.max(side.dot(end)),
            }
        }
        let near = (lowest - highest).lt(thick * R::splat(1.0 + MARGIN) + reach);
        if !R::any(near) {
            return None;
        }

        let weights = P::weights(&ends);
        let (after, thick) = (blend(&weights, &ends), thickness(&weights, &self.radii));
        let kept_side = (thick * R::splat(0.05)).lt(side.dot(after));
        let normal = Vector::select(kept_side, after * (R::one() / after.length()), side);
        let overlap = thick - normal.dot(after);
        let near = near & (overlap + thick * R::splat(MARGIN) + reach).is_positive();
        // Points that change sides may just have passed each other.
        let near = match N {
            2 => {
                let widest = thick * R::splat(1.0 + MARGIN) + reach;
                near & closest::on_segment(Vector::zero(), [before, after]).1.lt(widest * widest)
            }
            _ => near,
        };
        let gap = normal.dot(blend(&weights, &starts)) - thick;
        let meeting = Meeting { weights, normal, gap, thickness: thick, overlaps: [first_overlap, overlap] };
        if R::any(near) { Some((near, meeting)) } else { None }
    }
}

/// Where two elements with these corners are further apart than `thickness`.
#[inline(always)]
pub fn are_clear<P: Pairing<N>, R: Real, const N: usize>(corners: &[Vector<R>; N], thickness: R) -> R::Mask {
    let mut relative = *corners;
    for corner in &mut relative {
        *corner -= corners[0];
    }
    (thickness * thickness).lt(blend(&P::weights(&relative), &relative).length_squared())
}
