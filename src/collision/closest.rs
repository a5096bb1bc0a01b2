//! The closest points of points, segments and triangles, over [`Real`] (after Ericson 2005, "Real-time collision
//! detection", chapter 5). Collapsed segments and triangles are fine.

use crate::math::{Real, Vector};

#[inline(always)]
fn share<R: Real>(part: R, whole: R) -> R {
    part.div_or_zero(whole).max(R::zero()).min(R::one())
}

/// The share of the way along a segment at which it is closest to `point`, and the squared distance there.
#[inline(always)]
pub fn on_segment<R: Real>(point: Vector<R>, [a, b]: [Vector<R>; 2]) -> (R, R) {
    let (span, offset) = (b - a, point - a);
    let along = share(offset.dot(span), span.length_squared());
    (along, (offset - span * along).length_squared())
}

/// The weights of a triangle's corners that give its closest point to `point`. On its rim, one is exactly zero.
#[inline(always)]
pub fn on_triangle<R: Real>(point: Vector<R>, [a, b, c]: [Vector<R>; 3]) -> [R; 3] {
    let (zero, one) = (R::zero(), R::one());
    let (ab, ac, offset) = (b - a, c - a, point - a);
    let normal = ab.cross(ac);
    let dual = normal * one.div_or_zero(normal.length_squared());
    let (v, w) = (offset.cross(ac).dot(dual), ab.cross(offset).dot(dual));
    let inside = v.min(w).min(one - v - w).is_positive();

    let ((on_ab, to_ab), (on_ac, to_ac)) = (on_segment(point, [a, b]), on_segment(point, [a, c]));
    let (on_bc, to_bc) = on_segment(point, [b, c]);
    let (by_ac, by_bc) = (to_ac.lt(to_ab), to_bc.lt(to_ab.min(to_ac)));
    let rim_u = R::select(by_bc, zero, one - R::select(by_ac, on_ac, on_ab));
    let rim_v = R::select(by_bc, one - on_bc, R::select(by_ac, zero, on_ab));
    let rim_w = R::select(by_bc, on_bc, on_ac.only(by_ac));
    [R::select(inside, one - v - w, rim_u), R::select(inside, v, rim_v), R::select(inside, w, rim_w)]
}

/// The shares of the way along two segments at which they are closest.
#[inline(always)]
pub fn between_segments<R: Real>([a, b]: [Vector<R>; 2], [c, d]: [Vector<R>; 2]) -> [R; 2] {
    let (first, second, offset) = (b - a, d - c, c - a);
    let normal = first.cross(second);
    let s = share(offset.cross(second).dot(normal), normal.length_squared());
    let t = share((first * s - offset).dot(second), second.length_squared());
    [share((offset + second * t).dot(first), first.length_squared()), t]
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Few distinct places, so that many cases are parallel or collapsed.
    fn point() -> impl Strategy<Value = Vec3> {
        [-2..3i8, -2..3, -1..2].prop_map(|place| Vec3::from_array(place.map(f32::from)) * 0.7)
    }

    fn samples() -> impl Iterator<Item = (f32, f32)> {
        (0..=20).flat_map(|i| (0..=20).map(move |j| (i as f32 / 20.0, j as f32 / 20.0)))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

        #[test]
        fn no_sampled_point_is_closer([p, a, b, c] in [point(), point(), point(), point()]) {
            let [u, v, w] = on_triangle::<f32>(p.into(), [a, b, c].map(Into::into));
            prop_assert!(u.min(v).min(w) >= 0.0 && (u + v + w - 1.0).abs() < 1e-6);
            let found = p.distance(a * u + b * v + c * w);
            prop_assert!(samples().all(|(s, t)| found <= p.distance(a.lerp(b, s).lerp(c, t)) + 1e-5));

            let apart = |(s, t)| p.lerp(a, s).distance(b.lerp(c, t));
            let [s, t] = between_segments::<f32>([p, a].map(Into::into), [b, c].map(Into::into));
            prop_assert!(samples().all(|sample| apart((s, t)) <= apart(sample) + 1e-5));
        }
    }
}
