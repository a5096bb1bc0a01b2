//! Rays and points against a *thick* edge or triangle: the convex hull of two or three balls.
//!
//! The hull is the union of every weighted mean of its balls, so each test finds the weights of the best one. The
//! query is at the origin. It is all `f64`, which resolves a thread's radius from any distance that `f32` can name.

use glam::{DVec3, Vec3Swizzles};

/// No ball is thinner, in m, so that the rounded edge between two faces always seals them.
pub const THINNEST: f64 = 1e-9;
/// A sine or a weight under this is rounding noise.
const NOISE: f64 = 1e-8;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: DVec3,
    /// At least [`THINNEST`].
    pub radius: f64,
}

/// A place on a hull's surface.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Negative where the origin is inside.
    pub distance: f64,
    /// Unit length, and outward.
    pub normal: DVec3,
    /// Those of the mean ball that it lies on.
    pub weights: [f64; 3],
}

impl Ball {
    #[inline]
    fn toward(self, other: Self, share: f64) -> Self {
        // Exact at both ends, so that elements agree on the corners that they share.
        let blend = |from: f64, to: f64| from * (1.0 - share) + to * share;
        Self {
            centre: self.centre * (1.0 - share) + other.centre * share,
            radius: blend(self.radius, other.radius),
        }
    }
}

/// Whether the whole hull is more than `margin` past `point`, in the direction of its first ball.
#[inline]
fn is_clear(balls: &[Ball], point: DVec3, margin: f64) -> bool {
    let axis = balls[0].centre - point;
    let length = axis.length_squared().sqrt();
    balls.iter().all(|ball| (ball.centre - point).dot(axis) > (margin + ball.radius) * length)
}

/// The nearest place to the origin, unless that is plainly further than `limit`, which is not negative.
#[inline]
pub fn nearest<const N: usize>(balls: &[Ball; N], limit: f64) -> Option<Touch> {
    if is_clear(balls, DVec3::ZERO, limit) {
        return None;
    }
    let first = balls[0].centre;
    let on_face = Faces::of(balls).and_then(|faces| {
        let normal = faces.normals[usize::from(faces.side.dot(first) > 0.0)];
        let weights = pierce(faces.balls.map(|ball| ball.centre), normal)?;
        Some(Touch { distance: -normal.dot(first) - balls[0].radius, normal, weights })
    });
    on_face.or_else(|| on_rim(balls, nearest_on_edge))
}

/// Where a ray along +z first meets the hull, unless that is plainly past `limit`. From inside, it is the
/// [`nearest`] place.
#[inline]
pub fn cast<const N: usize>(balls: &[Ball; N], limit: f64) -> Option<Touch> {
    if is_clear(balls, DVec3::Z * balls[0].centre.z.clamp(0.0, limit), THINNEST) {
        return None;
    }
    let on_face = Faces::of(balls).and_then(|faces| {
        faces.normals.into_iter().filter(|normal| normal.z < -NOISE).find_map(|normal| {
            let corners = faces.balls.map(|ball| ball.centre + normal * ball.radius);
            let weights = pierce(corners, DVec3::Z)?;
            Some(Touch { distance: DVec3::from(weights).dot(corners.map(|p| p.z).into()), normal, weights })
        })
    });
    let entry = on_face.or_else(|| on_rim(balls, cast_at_edge))?;
    if entry.distance > 0.0 {
        return Some(entry);
    }
    // A hull that lies behind faces along the ray; asking that too keeps a start on the surface from slipping in.
    nearest(balls, THINNEST).filter(|touch| touch.distance <= 0.0 || touch.normal.z < 0.0)
}

/// The two planes that touch all three balls of a triangle.
struct Faces {
    balls: [Ball; 3],
    /// Square to the plane of the centres.
    side: DVec3,
    /// The one on `side`, and then the other.
    normals: [DVec3; 2],
}

impl Faces {
    /// None for an edge, a collapsed triangle, or one that a wide corner or edge swallows.
    #[inline]
    fn of(balls: &[Ball]) -> Option<Self> {
        let &[a, b, c] = balls else { return None };
        let (ab, ac) = (b.centre - a.centre, c.centre - a.centre);
        let side = ab.cross(ac);
        let area_squared = side.length_squared();
        if area_squared <= NOISE * NOISE * ab.length_squared() * ac.length_squared() {
            return None;
        }
        let inverse = 1.0 / area_squared;
        // Minus the gradient of the radius.
        let lean = side.cross(ac * (b.radius - a.radius) - ab * (c.radius - a.radius)) * inverse;
        let upright = 1.0 - lean.length_squared();
        (upright > 0.0).then(|| {
            let rise = side * (upright * inverse).sqrt();
            Self { balls: [a, b, c], side, normals: [lean + rise, lean - rise] }
        })
    }
}

/// The weights at which the line through the origin along `axis` crosses a triangle.
#[inline]
fn pierce([a, b, c]: [DVec3; 3], axis: DVec3) -> Option<[f64; 3]> {
    let (ab, ac) = (b - a, c - a);
    let inverse = 1.0 / ab.cross(ac).dot(axis);
    let (v, w) = (ac.cross(a).dot(axis) * inverse, a.cross(ab).dot(axis) * inverse);
    let weights = [1.0 - v - w, v, w];
    weights.iter().all(|&weight| weight >= -NOISE).then(|| weights.map(|weight| weight.clamp(0.0, 1.0)))
}

/// A distance, a normal, and the share of the way along an edge.
type OnEdge = (f64, DVec3, f64);

/// The best of a test over the edges.
#[inline]
fn on_rim<const N: usize>(balls: &[Ball; N], test: impl Fn(Ball, Ball) -> Option<OnEdge>) -> Option<Touch> {
    let mut best: Option<Touch> = None;
    for &(from, to) in &[(0, 1), (0, 2), (1, 2)][..N * (N - 1) / 2] {
        if let Some((distance, normal, share)) = test(balls[from], balls[to])
            && best.is_none_or(|best| distance < best.distance)
        {
            let mut weights = [0.0; 3];
            (weights[from], weights[to]) = (1.0 - share, share);
            best = Some(Touch { distance, normal, weights });
        }
    }
    best
}

#[inline]
fn nearest_on_edge(from: Ball, to: Ball) -> Option<OnEdge> {
    let (span, growth) = (to.centre - from.centre, to.radius - from.radius);
    let slant_squared = span.length_squared() - growth * growth;
    let share = if slant_squared > 0.0 {
        let shift = growth * (from.centre.cross(span).length_squared() / slant_squared).sqrt();
        ((shift - from.centre.dot(span)) / span.length_squared()).clamp(0.0, 1.0)
    } else {
        f64::from(growth > 0.0)
    };
    let ball = from.toward(to, share);
    let length = ball.centre.length_squared().sqrt();
    let normal = if length > THINNEST {
        ball.centre * (-1.0 / length)
    } else if slant_squared > THINNEST * THINNEST {
        // On the axis, any normal of the cone's side will do.
        let across = span.normalize().any_orthonormal_vector();
        (across * (slant_squared * span.length_squared()).sqrt() - span * growth).normalize()
    } else {
        DVec3::Y
    };
    Some((length - ball.radius, normal, share))
}

/// The line enters the ball at share s where z(s) - sqrt(q(s)), with q = radius² - x² - y² = a s² + 2 b s + c.
/// That is convex, so it is least at its clamped stationary point, or else at an end.
#[inline]
fn cast_at_edge(from: Ball, to: Ball) -> Option<OnEdge> {
    let enter = |share: f64| {
        let Ball { centre, radius } = from.toward(to, share);
        let q = radius * radius - centre.xy().length_squared();
        (q >= 0.0).then(|| (centre.z - q.sqrt(), centre.xy().extend(q.sqrt()) * (-1.0 / radius), share))
    };
    let (start, span, growth) = (from.centre.xy(), to.centre - from.centre, to.radius - from.radius);
    let (a, b) = (growth * growth - span.xy().length_squared(), from.radius * growth - start.dot(span.xy()));
    let slant_squared = span.z * span.z - a;
    // The wide end swallows the other, or hides it from this side.
    if slant_squared <= 0.0 || (a >= 0.0 && span.z * growth < 0.0) {
        return enter(f64::from(growth > 0.0));
    }
    // b² - a c, by Lagrange's identity, which does not cancel.
    let aside = start.perp_dot(span.xy());
    let discriminant = (span.xy() * from.radius - start * growth).length_squared() - aside * aside;
    let discriminant = discriminant.clamp(0.0, f64::INFINITY);
    let (u, c) =
        (span.z * (discriminant / slant_squared).sqrt(), from.radius * from.radius - start.length_squared());
    let share =
        if u * b > 0.0 { (b * b - span.z * span.z * c) / (slant_squared * (u + b)) } else { (u - b) / a };
    // Along the axis of a cylinder the share is 0 / 0, and the near end is met first.
    enter(if share.is_nan() { f64::from(span.z < 0.0) } else { share.clamp(0.0, 1.0) })
}
