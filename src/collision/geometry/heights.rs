//! A height field as a quadtree, whose boxes come from a pyramid of height ranges.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::Fit;
use super::quad::{Lanes, Quad};
use super::tree::{Boxes, Corners, LEAF, NOWHERE, Tree, View, boxes, gaps};
use crate::error::{Nth, Result, at_most, ensure, within};
use crate::limits;
use crate::math::{Real, Vector};

/// A height that removes the cells around its sample. It is -2^32, which is the same as a float and a double.
pub const HOLE: f32 = -4_294_967_296.0;
/// The bits of a block's column, and of its row, in a node's name.
const BITS: u32 = (limits::HEIGHT_SAMPLES - 1).ilog2();
/// The lowest level whose ranges are stored; those below cost more memory than time.
const STORED: u32 = 2;
const EMPTY: [f32; 2] = [f32::MAX, f32::MIN];
const QUARTERS: [UVec2; 4] = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];

#[derive(Clone)]
pub struct Heights {
    heights: Vec<f32>,
    cells: UVec2,
    /// From level [`STORED`] up, the lowest and highest ground in each block. A block is 2^level cells wide.
    ranges: Vec<Vec<[f32; 2]>>,
    top_level: u32,
    solid_cells: usize,
}

fn name(level: u32, block: UVec2) -> u32 {
    (if level == 0 { LEAF } else { level << (2 * BITS) }) | block.y << BITS | block.x
}

fn unpack(node: u32) -> (u32, UVec2) {
    ((node & !LEAF) >> (2 * BITS), UVec2::new(node, node >> BITS) & ((1 << BITS) - 1))
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |row| (0..size.x).map(move |column| UVec2::new(column, row)))
}

#[inline(always)]
fn merged([a, b, c, d]: [[f32; 2]; 4]) -> [f32; 2] {
    [
        Real::min(Real::min(a[0], b[0]), Real::min(c[0], d[0])),
        Real::max(Real::max(a[1], b[1]), Real::max(c[1], d[1])),
    ]
}

impl Heights {
    pub fn new(heights: Vec<f32>, columns: u32, rows: u32) -> Result<Self> {
        for (name, count) in [("columns", columns), ("rows", rows)] {
            within(name, at_most(name, count as usize, limits::HEIGHT_SAMPLES)?, 2..=limits::HEIGHT_SAMPLES)?;
        }
        within(
            "the number of heights",
            heights.len(),
            (columns * rows) as usize..=(columns * rows) as usize,
        )?;
        for (i, &height) in heights.iter().enumerate().filter(|&(_, &height)| height != HOLE) {
            within(Nth("heights", i), height, -limits::EXTENT..=limits::EXTENT)?;
        }
        let cells = UVec2::new(columns, rows) - 1;
        let top_level = cells.max_element().next_power_of_two().ilog2().max(1);
        let mut field = Self { heights, cells, ranges: Vec::new(), top_level, solid_cells: 0 };
        field.solid_cells = places(cells).filter(|&cell| field.corners(cell).is_some()).count();
        ensure!(field.solid_cells > 0, InvalidArgument, "every cell of the height field touches a hole");
        for level in STORED..=top_level {
            let size = field.blocks(level);
            let mut ranges = Vec::with_capacity(size.element_product() as usize);
            ranges.extend(places(size).map(|block| field.range_of_quarters(level, block)));
            field.ranges.push(ranges);
        }
        Ok(field)
    }

    fn blocks(&self, level: u32) -> UVec2 {
        ((self.cells - 1) >> level) + 1
    }

    /// The heights at a cell's [`QUARTERS`], unless it is a hole or beyond the outline.
    #[inline(always)]
    fn corners(&self, cell: UVec2) -> Option<[f32; 4]> {
        if cell.x >= self.cells.x || cell.y >= self.cells.y {
            return None;
        }
        let columns = self.cells.x as usize + 1;
        let at = &self.heights[cell.y as usize * columns + cell.x as usize..][..columns + 2];
        let [a, b, c, d] = [at[0], at[1], at[columns], at[columns + 1]];
        (a != HOLE && b != HOLE && c != HOLE && d != HOLE).then_some([a, b, c, d])
    }

    #[inline(always)]
    fn range(&self, level: u32, block: UVec2) -> [f32; 2] {
        let size = self.blocks(level);
        match level.checked_sub(STORED).and_then(|stored| self.ranges.get(stored as usize)) {
            _ if block.x >= size.x || block.y >= size.y => EMPTY,
            Some(ranges) => ranges[(block.y * size.x + block.x) as usize],
            None if level > 0 => self.range_of_quarters(level, block),
            None => {
                self.corners(block).map_or(EMPTY, |[a, b, c, d]| merged([[a; 2], [b; 2], [c; 2], [d; 2]]))
            }
        }
    }

    fn range_of_quarters(&self, level: u32, block: UVec2) -> [f32; 2] {
        merged(QUARTERS.map(|quarter| self.range(level - 1, 2 * block + quarter)))
    }

    #[inline(always)]
    fn bound(&self, level: u32, block: UVec2) -> [Vec3; 2] {
        let [low, high] = self.range(level, block);
        let (from, to) = ((block << level).as_vec2(), ((block + 1) << level).min(self.cells).as_vec2());
        if low <= high { [Vec3::new(from.x, low, from.y), Vec3::new(to.x, high, to.y)] } else { NOWHERE }
    }

    /// Around the surface.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bound(self.top_level, UVec2::ZERO)
    }

    pub fn triangle_count(&self) -> usize {
        2 * self.solid_cells
    }

    /// 1 if the solid lies below the scaled surface, and -1 if above.
    pub fn up(fit: &Fit) -> f32 {
        if fit.inverted { -fit.scale.y.signum() } else { fit.scale.y.signum() }
    }

    /// How far `point` is on the solid's side of the ground, if there is any above or below it.
    pub fn depth(&self, fit: &Fit, point: Vec3) -> Option<f32> {
        let place = point.xz() / fit.scale.xz();
        if place.clamp(Vec2::ZERO, self.cells.as_vec2()) != place {
            return None;
        }
        let cell = place.as_uvec2().min(self.cells - 1);
        let ([a, b, c, d], Vec2 { x, y }) = (self.corners(cell)?, place - cell.as_vec2());
        let ground = match x + y <= 1.0 {
            true => a + (b - a) * x + (c - a) * y,
            false => d + (c - d) * (1.0 - x) + (b - d) * (1.0 - y),
        };
        Some((ground * fit.scale.y - point.y) * Self::up(fit))
    }

    /// A lower bound, up to `limit`, on the distance to the open sides of the solid, at its outline and its holes.
    pub fn to_sides(&self, fit: &Fit, point: Vec3, limit: f32) -> f32 {
        let (origin, solid_below, mut least) = (Vector::splat(point), Self::up(fit) > 0.0, limit * limit);
        // A column that reaches down is as far as its box is from a ray that goes up.
        let mut ray = [origin; 2];
        ray[usize::from(solid_below)].y = Quad::splat(Self::up(fit) * f32::MAX);
        View { tree: self, scale: fit.scale, t: 0.0 }.search(
            least,
            |boxes| gaps(boxes, ray),
            |leaf| {
                let cell = unpack(leaf).1;
                let beside = |step| [cell + step, cell.wrapping_sub(step)];
                if [UVec2::X, UVec2::Y].into_iter().flat_map(beside).any(|cell| self.corners(cell).is_none())
                {
                    least = least.min(gaps(fit.around(self.bound(0, cell)).map(Vector::splat), ray).lane(0));
                }
                least
            },
        );
        least.sqrt()
    }
}

impl Tree for Heights {
    fn root(&self) -> u32 {
        name(self.top_level, UVec2::ZERO)
    }

    fn holder(&self, within: impl FnOnce() -> [Vec3; 2]) -> u32 {
        let [from, to] = within().map(|corner| corner.xz().as_uvec2().min(self.cells - 1));
        let level = ((from ^ to).max_element() | 1).ilog2() + 1;
        name(level, from >> level)
    }

    #[inline(always)]
    fn children(&self, node: u32) -> (Boxes, [u32; 4]) {
        let (level, block) = unpack(node);
        let (mut bounds, mut names) = ([NOWHERE; 4], [0; 4]);
        for lane in 0..4 {
            let quarter = 2 * block + QUARTERS[lane];
            (bounds[lane], names[lane]) = (self.bound(level - 1, quarter), name(level - 1, quarter));
        }
        (boxes(bounds), names)
    }

    #[inline(always)]
    fn triangles(&self, leaf: u32, _: f32) -> (Corners, Lanes) {
        let cell = unpack(leaf).1;
        let heights = self.corners(cell).expect("a search never enters a hole");
        let corner = |i: usize| (cell + QUARTERS[i]).as_vec2().extend(heights[i]).xzy();
        let (a, b, c, d) = (corner(0), corner(1), corner(2), corner(3));
        let both = |first, second| Vector::from_lanes([first, second, first, second]);
        ([both(a, d), both(c, b), both(b, c)], Lanes(0b11))
    }
}
