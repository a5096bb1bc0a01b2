//! What a collider is shaped like.

use std::sync::Arc;

use glam::{DMat3, Vec3, Vec4};

use super::{Fit, Geometry};
use crate::math::{Bounds, Pose, Reach};

/// Which test a shape needs. A particle meets colliders in this order, and then in order of creation, so the last
/// word is with the ground, and with what has no inside to be pushed out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// The points within a radius of a segment along y: a sphere or a capsule.
    Round,
    /// The same, with a radius that changes along the segment.
    Taper,
    Box,
    /// Everything outside a `Taper`, or a `Box`.
    HollowRound,
    HollowBox,
    /// Everything below y = 0.
    Plane,
    Geometry,
}

const SIGNS: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];

#[derive(Clone)]
pub struct Shape {
    pub form: Form,
    pub half_extents: Vec3,
    /// Rounds the shape off beyond `half_extents`; at y = 0, where it tapers. Of a `HollowRound`, the room inside.
    pub radius: f32,
    /// The radius's gain for each metre of y.
    pub slope: f32,
    pub geometry: Option<(Arc<Geometry>, Fit)>,
}

impl Shape {
    pub const PLANE: Self =
        Self { form: Form::Plane, half_extents: Vec3::ZERO, radius: 0.0, slope: 0.0, geometry: None };

    /// With these radii at its bottom and top. A sphere where `half_height` is zero.
    pub fn capsule([bottom, top]: [f32; 2], half_height: f32, inverted: bool) -> Self {
        // Where one end's ball holds the other's, a slope of one gives the larger.
        let (bottom, top) = (bottom.max(top - 2.0 * half_height), top.max(bottom - 2.0 * half_height));
        let slope = if half_height > 1e-6 { 0.5 * (top - bottom) / half_height } else { 0.0 };
        let (solid, radius) =
            if slope == 0.0 { (Form::Round, bottom.max(top)) } else { (Form::Taper, 0.5 * (bottom + top)) };
        let form = if inverted { Form::HollowRound } else { solid };
        Self { form, half_extents: Vec3::Y * half_height, radius, slope, geometry: None }
    }

    pub fn cuboid(half_extents: Vec3, inverted: bool) -> Self {
        Self { form: if inverted { Form::HollowBox } else { Form::Box }, half_extents, ..Self::PLANE }
    }

    pub fn geometry(geometry: Arc<Geometry>, fit: Fit) -> Self {
        Self { form: Form::Geometry, geometry: Some((geometry, fit)), ..Self::PLANE }
    }

    /// Moves the surface out of the solid by `thickness`.
    pub fn thickened(self, thickness: f32) -> Self {
        Self {
            radius: self.radius + if self.form == Form::HollowRound { -thickness } else { thickness },
            ..self
        }
    }

    /// The centre and half extents of a box, and how far the surface lies beyond it.
    pub fn core(&self) -> (Vec3, Vec3, f32) {
        let rounding = (self.radius + self.slope.abs() * self.half_extents.y).max(0.0);
        match &self.geometry {
            Some((geometry, fit)) => {
                let [low, high] = geometry.bounds(fit);
                (low.midpoint(high), 0.5 * (high - low), rounding)
            }
            None => (Vec3::ZERO, self.half_extents, rounding),
        }
    }

    /// Whether it has edges or corners that could pass between particles.
    pub fn has_features(&self) -> bool {
        matches!(self.form, Form::Round | Form::Taper | Form::Box | Form::Geometry)
    }

    /// Lists what may meet a box at a share `t` of the step, of its edges if `corners` is 2, or else of its corners.
    /// Each corner comes with its radius.
    pub fn features(&self, corners: usize, within: Reach<f32>, t: f32, out: &mut Vec<Vec4>) {
        let mut offer = |ends: [Vec3; 2]| {
            let ends = ends.map(|end| end.extend((self.radius + self.slope * end.y).max(0.0)));
            for feature in ends.chunks(corners) {
                let around =
                    |end: &Vec4| Reach::between(end.truncate().into(), end.truncate().into()).grown(end.w);
                if around(&feature[0]).union(around(&feature[corners - 1])).meets(&within) {
                    out.extend(feature);
                }
            }
        };
        match (self.form, &self.geometry) {
            (_, Some((geometry, fit))) => {
                let Reach { low, high } = within.grown(self.radius.max(0.0));
                geometry.triangles(fit, t, [low.into(), high.into()], |[a, b, c]| {
                    [[a, b], [b, c], [c, a]].into_iter().take(corners + 1).for_each(&mut offer);
                });
            }
            (Form::Box, _) => {
                // The four edges along one axis have all eight corners.
                for (axis, [u, v]) in (0..2 * corners - 1).flat_map(|axis| SIGNS.map(|signs| (axis, signs))) {
                    let end = |sign| Vec3::from_array(std::array::from_fn(|i| [sign, u, v][(i + axis) % 3]));
                    offer([-1.0, 1.0].map(|sign| end(sign) * self.half_extents));
                }
            }
            _ => offer([-self.half_extents, self.half_extents]),
        }
    }

    /// Around the solid.
    pub fn bounds(&self, pose: &Pose) -> Bounds {
        let depth = match (self.form, &self.geometry) {
            (Form::Plane | Form::HollowRound | Form::HollowBox, _) => None,
            (_, Some((geometry, fit))) => geometry.depth(fit),
            (_, None) => Some(Vec3::ZERO),
        };
        let Some(depth) = depth else { return Bounds::ALL };
        let (centre, half_extents, rounding) = self.core();
        let reach = DMat3::from_quat(pose.rotation).abs() * half_extents.as_dvec3();
        let surface = Bounds::around(pose.apply(centre.as_dvec3()), reach).grown(rounding.into());
        surface.union(&surface.shifted(pose.rotation * depth.as_dvec3()))
    }
}
