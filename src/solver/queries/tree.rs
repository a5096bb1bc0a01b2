//! A tree of boxes over items whose order already keeps neighbours together. It has no links, so one pass builds
//! it, and a node's boxes are tested side by side.

use std::cell::Cell;

use glam::{DVec3, Mat3, Vec3};

use crate::collision::thick::THINNEST;
use crate::math::Real;

/// Boxes in a node.
pub const FAN: usize = 8;
/// Boxes and probes grow by this share of their coordinates, which outweighs all rounding in a test of them. So no
/// result depends on the shape of a tree.
const SLACK: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: Vec3,
    pub high: Vec3,
}

impl Default for Span {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Span {
    /// No probe comes within a finite distance of it.
    pub const EMPTY: Self = Self { low: Vec3::INFINITY, high: Vec3::NEG_INFINITY };

    #[inline(always)]
    pub fn of(points: impl Iterator<Item = Vec3>) -> Self {
        // All maxima, because a mix with minima is vectorised into slow selects.
        let (mut below, mut above) = (Vec3::NEG_INFINITY, Vec3::NEG_INFINITY);
        for point in points {
            (below, above) = (below.max(-point), above.max(point));
        }
        Self { low: -below, high: above }
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Grown by `margin` and the slack. It must not be empty.
    #[inline]
    pub fn grown(self, margin: Vec3) -> Self {
        let margin = margin + (self.high.max(-self.low) + margin) * SLACK + THINNEST as f32;
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline]
    pub fn around(centre: DVec3, reach: Vec3) -> Self {
        Self { low: centre.as_vec3(), high: centre.as_vec3() }.grown(reach)
    }
}

/// The low and the high corners of [`FAN`] boxes, axis by axis.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Node([[[f32; FAN]; 3]; 2]);

impl Node {
    const EMPTY: Self = Self([[[f32::INFINITY; FAN]; 3], [[f32::NEG_INFINITY; FAN]; 3]]);

    #[inline]
    fn set(&mut self, lane: usize, span: Span) {
        for axis in 0..3 {
            (self.0[0][axis][lane], self.0[1][axis][lane]) = (span.low[axis], span.high[axis]);
        }
    }

    /// The faces that something moving along an axis meets first, and then the others.
    #[inline]
    fn sides(&self, axis: usize, backward: bool) -> (&[f32; FAN], &[f32; FAN]) {
        (&self.0[usize::from(backward)][axis], &self.0[usize::from(!backward)][axis])
    }

    #[inline]
    fn span(&self) -> Span {
        Span {
            low: self.0[0].map(|lanes| lanes.into_iter().fold(f32::INFINITY, Real::min)).into(),
            high: self.0[1].map(|lanes| lanes.into_iter().fold(f32::NEG_INFINITY, Real::max)).into(),
        }
    }
}

pub trait Probe {
    /// For each box, no more than the distance to anything in it.
    fn gaps(&self, node: &Node) -> [f32; FAN];
}

impl Probe for Span {
    #[inline]
    fn gaps(&self, Node([low, high]): &Node) -> [f32; FAN] {
        let mut sums = [0.0; FAN];
        for axis in 0..3 {
            for (lane, sum) in sums.iter_mut().enumerate() {
                let gap = Real::max(low[axis][lane] - self.high[axis], self.low[axis] - high[axis][lane]);
                *sum += Real::max(gap, 0.0) * gap;
            }
        }
        sums.map(f32::sqrt)
    }
}

/// A turned box. Its own axes rule out much of the upright box around it.
pub struct Oriented {
    around: Span,
    centre: Vec3,
    /// Each axis and half extent; none for a point.
    slabs: Option<[(Vec3, f32); 3]>,
}

impl Oriented {
    #[inline]
    pub fn new(centre: DVec3, axes: &Mat3, half_extents: Vec3) -> Self {
        let (around, centre) = (Span::around(centre, axes.abs() * half_extents), centre.as_vec3());
        let grown = half_extents + (centre.abs() + half_extents).element_sum() * SLACK;
        let slab = |axis: usize| (axes.col(axis), grown[axis]);
        Self { around, centre, slabs: (half_extents != Vec3::ZERO).then(|| [slab(0), slab(1), slab(2)]) }
    }
}

impl Probe for Oriented {
    #[inline]
    fn gaps(&self, node: &Node) -> [f32; FAN] {
        let mut gaps = self.around.gaps(node);
        for &(normal, half_extent) in self.slabs.iter().flatten() {
            let (mut least, mut most) = ([0.0; FAN], [0.0; FAN]);
            for axis in 0..3 {
                let (near, far) = node.sides(axis, normal[axis] < 0.0);
                for lane in 0..FAN {
                    least[lane] += (near[lane] - self.centre[axis]) * normal[axis];
                    most[lane] += (far[lane] - self.centre[axis]) * normal[axis];
                }
            }
            for (lane, gap) in gaps.iter_mut().enumerate() {
                // An empty box may give NaN, and keeps its infinite gap.
                let apart = Real::max(least[lane], -most[lane]) - half_extent;
                *gap = if apart > *gap { apart } else { *gap };
            }
        }
        gaps
    }
}

/// A box that moves along a line.
pub struct Beam {
    /// On each axis: whether it goes backward, its leading and trailing faces, and 1 / direction.
    axes: [(bool, f32, f32, f32); 3],
}

impl Beam {
    #[inline]
    pub fn new(start: Span, direction: Vec3) -> Self {
        let axis = |axis: usize| {
            let (low, high, inverse) =
                (start.low[axis], start.high[axis], (1.0 / direction[axis]).clamp(-1e25, 1e25));
            if inverse < 0.0 { (true, low, high, inverse) } else { (false, high, low, inverse) }
        };
        Self { axes: [axis(0), axis(1), axis(2)] }
    }
}

impl Probe for Beam {
    #[inline]
    fn gaps(&self, node: &Node) -> [f32; FAN] {
        let (mut enter, mut leave) = ([0.0; FAN], [f32::INFINITY; FAN]);
        for (axis, &(backward, front, back, inverse)) in self.axes.iter().enumerate() {
            let (near, far) = node.sides(axis, backward);
            for lane in 0..FAN {
                enter[lane] = Real::max(enter[lane], (near[lane] - front) * inverse);
                leave[lane] = Real::min(leave[lane], (far[lane] - back) * inverse);
            }
        }
        std::array::from_fn(|lane| if enter[lane] <= leave[lane] { enter[lane] } else { f32::INFINITY })
    }
}

/// The nodes on each level of a tree over `items`, from the bottom up. One item needs none.
fn levels(items: usize) -> impl Iterator<Item = usize> {
    let above = |&count: &usize| (count > 1).then(|| count.div_ceil(FAN));
    std::iter::successors(above(&items), above)
}

#[derive(Default)]
pub struct Tree {
    /// Level by level, from the bottom up.
    nodes: Vec<Node>,
    items: usize,
}

impl Tree {
    /// With room to be built over that many.
    pub fn with_capacity(items: usize) -> Self {
        Self { nodes: Vec::with_capacity(levels(items).sum()), items: 0 }
    }

    /// Returns the box around all the items.
    #[inline]
    pub fn build(&mut self, items: usize, mut span_of: impl FnMut(usize) -> Span) -> Span {
        self.items = items;
        self.nodes.clear();
        self.nodes.resize(levels(items).sum(), Node::EMPTY);
        if items <= 1 {
            return (0..items).map(span_of).fold(Span::EMPTY, Span::join);
        }
        (0..items).for_each(|item| self.nodes[item / FAN].set(item % FAN, span_of(item)));
        let mut first = 0;
        for count in levels(items).filter(|&count| count > 1) {
            for child in 0..count {
                let span = self.nodes[first + child].span();
                self.nodes[first + count + child / FAN].set(child % FAN, span);
            }
            first += count;
        }
        self.nodes[first].span()
    }

    /// The summed sides of the bottom nodes, which grows as items drift out of order.
    pub fn sprawl(&self) -> f32 {
        let sides = |span: Span| (span.high - span.low).max(Vec3::ZERO).element_sum();
        self.nodes.iter().take(self.items.div_ceil(FAN)).map(|node| sides(node.span())).sum()
    }

    /// Visits at least the items within `limit`, nearer boxes first. It is finite, and a visit may lower it.
    #[inline]
    pub fn search(&self, probe: &impl Probe, limit: &Cell<f32>, mut visit: impl FnMut(usize)) {
        match self.items {
            0 | 1 => (0..self.items).for_each(visit),
            _ => {
                let height = (self.items - 1).ilog2() / FAN.ilog2();
                self.descend((height, self.nodes.len() - 1), 0, probe, limit, &mut visit);
            }
        }
    }

    /// Searches node `index` of the level that begins at `first`.
    fn descend(
        &self,
        (level, first): (u32, usize),
        index: usize,
        probe: &impl Probe,
        limit: &Cell<f32>,
        visit: &mut impl FnMut(usize),
    ) {
        let gaps = probe.gaps(&self.nodes[first + index]);
        // Floats that are not negative sort as their bits do; the lowest three give way to the lane.
        let (mut queue, mut waiting) = ([0; FAN], 0);
        for (lane, gap) in (0..).zip(gaps) {
            queue[waiting % FAN] = gap.abs().to_bits() & !(FAN as u32 - 1) | lane;
            waiting += usize::from(gap <= limit.get());
        }
        queue[..waiting].sort_unstable();
        for lane in queue[..waiting].iter().map(|&key| key as usize % FAN) {
            match level {
                _ if gaps[lane] > limit.get() => {}
                0 => visit(index * FAN + lane),
                _ => {
                    let below = ((self.items - 1) >> (level * FAN.ilog2())) + 1;
                    self.descend((level - 1, first - below), index * FAN + lane, probe, limit, visit);
                }
            }
        }
    }
}

/// Orders points for a [`Tree`]: a k-d tree whose cuts fall between nodes.
pub fn arrange<T>(points: &mut [(Vec3, T)]) {
    if points.len() <= FAN {
        return;
    }
    let span = Span::of(points.iter().map(|point| point.0));
    let (axis, unit) = ((span.high - span.low).max_position(), FAN.pow((points.len() - 1).ilog(FAN)));
    let cut = points.len().div_ceil(unit) / 2 * unit;
    points.select_nth_unstable_by(cut, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (first, second) = points.split_at_mut(cut);
    arrange(first);
    arrange(second);
}
