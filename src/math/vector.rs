//! Vectors and quaternions over [`Real`].

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use glam::{Quat, Vec3};

use super::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vector<R> {
    pub x: R,
    pub y: R,
    pub z: R,
}

impl<R: Real> Vector<R> {
    #[inline(always)]
    pub fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    /// The same vector in every lane.
    #[inline(always)]
    pub fn splat(value: Vec3) -> Self {
        Self::new(R::splat(value.x), R::splat(value.y), R::splat(value.z))
    }

    /// The same value on every axis.
    #[inline(always)]
    pub fn all(value: R) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::all(R::zero())
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> R {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    #[inline(always)]
    pub fn max_element(self) -> R {
        self.x.max(self.y).max(self.z)
    }

    #[inline(always)]
    pub fn only(self, mask: R::Mask) -> Self {
        Self::new(self.x.only(mask), self.y.only(mask), self.z.only(mask))
    }

    #[inline(always)]
    pub fn select(mask: R::Mask, set: Self, clear: Self) -> Self {
        Self::new(
            R::select(mask, set.x, clear.x),
            R::select(mask, set.y, clear.y),
            R::select(mask, set.z, clear.z),
        )
    }
}

impl From<Vec3> for Vector<f32> {
    #[inline(always)]
    fn from(value: Vec3) -> Self {
        Self::splat(value)
    }
}

impl From<Vector<f32>> for Vec3 {
    #[inline(always)]
    fn from(value: Vector<f32>) -> Self {
        Self::new(value.x, value.y, value.z)
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<R: Real> Mul<R> for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl<R: Real> Neg for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<R: Real> AddAssign for Vector<R> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<R: Real> SubAssign for Vector<R> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Quaternion<R> {
    pub vector: Vector<R>,
    pub scalar: R,
}

impl<R: Real> Quaternion<R> {
    /// The straight-line blend toward `other`, not normalised.
    #[inline(always)]
    pub fn lerp(self, other: Self, t: R) -> Self {
        Self {
            vector: self.vector + (other.vector - self.vector) * t,
            scalar: self.scalar + (other.scalar - self.scalar) * t,
        }
    }

    /// The rotated x, y and z axes. The quaternion need not have unit length.
    #[inline(always)]
    pub fn axes(self) -> [Vector<R>; 3] {
        let Self { vector: v, scalar: w } = self;
        let s = v * R::splat(2.0).div_or_zero(v.length_squared() + w * w);
        let (xx, yy, zz) = (v.x * s.x, v.y * s.y, v.z * s.z);
        let (xy, xz, yz) = (v.x * s.y, v.x * s.z, v.y * s.z);
        let turn = s * w;
        [
            Vector::new(R::one() - (yy + zz), xy + turn.z, xz - turn.y),
            Vector::new(xy - turn.z, R::one() - (xx + zz), yz + turn.x),
            Vector::new(xz + turn.y, yz - turn.x, R::one() - (xx + yy)),
        ]
    }
}

impl From<Quat> for Quaternion<f32> {
    fn from(value: Quat) -> Self {
        Self { vector: value.xyz().into(), scalar: value.w }
    }
}
