//! Signed distances on a coarse grid, with bricks of fine corrections near the surface.

use glam::{UVec3, Vec3};

/// The cells along a side of a brick, which fills one coarse cell.
pub const SIDE: u32 = 4;
pub const BRICK: usize = (SIDE * SIDE * SIDE) as usize;
/// Stands for no brick.
pub const SMOOTH: u32 = u32::MAX;

#[derive(Clone)]
pub struct Grid {
    pub origin: Vec3,
    /// The fine spacing.
    pub cell: f32,
    /// Coarse samples along each axis; at least 2.
    pub size: UVec3,
    pub coarse: Vec<f32>,
    /// For each coarse sample, the brick that starts there.
    pub slots: Vec<u32>,
    /// What to add to the interpolated coarse samples.
    pub bricks: Vec<[f32; BRICK]>,
}

/// Every place in a box, in the order of [`index`].
pub fn places(size: UVec3) -> impl Iterator<Item = UVec3> {
    (0..size.z)
        .flat_map(move |z| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec3::new(x, y, z))))
}

#[inline(always)]
pub fn index(place: UVec3, size: UVec3) -> usize {
    ((place.z * size.y + place.y) * size.x + place.x) as usize
}

/// Something of each corner of the cell that starts at `first`.
#[inline(always)]
pub fn corners(first: UVec3, value: impl Fn(UVec3) -> f32) -> [f32; 8] {
    let mut values = [0.0; 8];
    for (corner, slot) in (0..).zip(&mut values) {
        *slot = value(first + (UVec3::new(corner, corner >> 1, corner >> 2) & 1));
    }
    values
}

/// The trilinear blend of a cell's corners, and its gradient.
#[inline(always)]
pub fn blend([a, b, c, d, e, f, g, h]: [f32; 8], Vec3 { x, y, z }: Vec3) -> (f32, Vec3) {
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let (ab, cd, ef, gh) = (mix(a, b, x), mix(c, d, x), mix(e, f, x), mix(g, h, x));
    let (near, far) = (mix(ab, cd, y), mix(ef, gh, y));
    let along_x = mix(mix(b - a, d - c, y), mix(f - e, h - g, y), z);
    (mix(near, far, z), Vec3::new(along_x, mix(cd - ab, gh - ef, z), far - near))
}

impl Grid {
    pub fn position(&self, fine: UVec3) -> Vec3 {
        self.origin + fine.as_vec3() * self.cell
    }

    /// The brick of a fine sample and its place there.
    #[inline(always)]
    pub fn locate(&self, fine: UVec3) -> Option<(usize, usize)> {
        let slot = self.slots[index(fine / SIDE, self.size)];
        (slot != SMOOTH).then(|| (slot as usize, index(fine % SIDE, UVec3::splat(SIDE))))
    }

    pub fn clamp(&self, point: Vec3) -> Vec3 {
        point.max(self.origin).min(self.position((self.size - 1) * SIDE))
    }

    /// The distance at a point of the grid, and its gradient.
    #[inline(always)]
    pub fn sample(&self, point: Vec3) -> (f32, Vec3) {
        let place = (point - self.origin) / self.cell;
        let fine = place.as_uvec3().min((self.size - 1) * SIDE - 1);
        let coarse = corners(fine / SIDE, |corner| self.coarse[index(corner, self.size)]);
        let (value, slope) = blend(coarse, place / SIDE as f32 - (fine / SIDE).as_vec3());
        let details =
            corners(fine, |corner| self.locate(corner).map_or(0.0, |(brick, at)| self.bricks[brick][at]));
        let (detail, detail_slope) = blend(details, place - fine.as_vec3());
        (value + detail, (slope / SIDE as f32 + detail_slope) / self.cell)
    }
}
