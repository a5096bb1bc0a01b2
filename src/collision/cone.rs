//! The directions that a patch of triangles faces.

use crate::math::{Reach, Real, Vector};

/// The cosine of the widest half angle that counts as narrow. Under 90 degrees a patch cannot meet itself, but one
/// that is nearly that can have parts closer than its thickness.
const NARROW: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Cone<R> {
    /// Unit length.
    pub axis: Vector<R>,
    /// Of the half angle.
    pub cosine: R,
}

impl Cone<f32> {
    /// Around the unit vectors in a box. A box, unlike a sum, is the same in whatever order they are taken.
    #[inline(always)]
    pub fn around(Reach { low, high }: Reach<f32>) -> Self {
        let middle = (low + high) * 0.5;
        let (length, radius_squared) = (middle.length(), (high - middle).length_squared());
        let cosine = (1.0 + length * length - radius_squared).div_or_zero(2.0 * length);
        Self {
            axis: middle * 1.0.div_or_zero(length),
            cosine: if low.x <= high.x { cosine.min(1.0) } else { -1.0 },
        }
    }

    /// Whether both lie in one narrow cone, about the direction midway between their axes.
    #[inline(always)]
    pub fn is_narrow_with(&self, other: &Self) -> bool {
        let (own, half) = (self.cosine.min(other.cosine), 0.5 * (self.axis + other.axis).length());
        own > NARROW && own * half - ((1.0 - own * own) * (1.0 - half * half)).max(0.0).sqrt() > NARROW
    }
}
