//! Triangles in a tree, which is refitted when their vertices move.
//!
//! The tree is split at medians. That fills its leaves and takes O(n log n) for any mesh, where the clustering of
//! `obvhs` is quadratic on a straight strip; and its keys never tie, so the mesh alone decides it.

use glam::Vec3;

use super::quad::Lanes;
use super::tree::{Boxes, Corners, DEPTH, LEAF, NOWHERE, Tree, View, around, boxes};
use crate::math::{Real, Vector};

/// Stands for no child, as the root is nobody's.
pub const ABSENT: u32 = 0;

#[derive(Clone)]
struct Node {
    boxes: Boxes,
    /// Those that are there come first. A node is later in the array than its parent.
    children: [u32; 4],
}

#[derive(Clone)]
struct Leaf {
    corners: Corners,
    lanes: Lanes,
}

#[derive(Clone, Default)]
pub struct Mesh {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// For each leaf; spare lanes repeat its last.
    faces: Vec<[[u32; 3]; 4]>,
    /// Where they will be when the step ends.
    vertices: Vec<Vec3>,
    /// Each leaf's corners when the step ends; empty while it stands still.
    goals: Vec<Corners>,
    top_drift: f32,
    bounds: [Vec3; 2],
}

/// A face while the tree is built.
struct Item {
    /// Of its box.
    centre: Vec3,
    /// Its box's longest side.
    size: f32,
    face: u32,
}

/// Halves `items` along their longest axis, at a multiple of `unit`, unless they fit one. With `spare` levels, a
/// few that are much larger than the rest are set apart instead, as they would swell every box above them.
fn split(items: &mut [Item], unit: usize, spare: bool) -> [&mut [Item]; 2] {
    if items.len() <= unit {
        return [items, &mut []];
    }
    let [low, high] = around(items.iter().map(|item| item.centre));
    let axis = (high - low).max_position();
    let large = items.iter().filter(|item| item.size > 0.5 * (high - low)[axis]).count();
    let by_size = spare && large > 0 && 16 * large < items.len();
    let middle = if by_size { large } else { items.len().div_ceil(unit) / 2 * unit };
    let key = |item: &Item| if by_size { -item.size } else { item.centre[axis] } + 0.0;
    items.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)).then(a.face.cmp(&b.face)));
    items.split_at_mut(middle).into()
}

fn gather(vertices: &[Vec3], faces: &[[u32; 3]; 4]) -> Corners {
    [0, 1, 2].map(|corner| Vector::from_lanes(faces.map(|face| vertices[face[corner] as usize])))
}

impl Mesh {
    /// There is at least one face, and every index is in range.
    pub fn new(vertices: Vec<Vec3>, faces: &[[u32; 3]]) -> Self {
        let item = |(face, corners): (u32, &[u32; 3])| {
            let [low, high] = around(corners.map(|vertex| vertices[vertex as usize]));
            Item { centre: low.midpoint(high), size: (high - low).max_element(), face }
        };
        let mut items: Vec<_> = (0..).zip(faces).map(item).collect();
        let mut mesh = Self { vertices, ..Self::default() };
        mesh.add_node(&mut items, faces, DEPTH);
        mesh.nodes.shrink_to_fit();
        mesh.leaves.shrink_to_fit();
        mesh.faces.shrink_to_fit();
        mesh.refit();
        mesh
    }

    fn add_node(&mut self, items: &mut [Item], faces: &[[u32; 3]], levels: u32) -> u32 {
        let (node, spare) = (self.nodes.len(), (items.len() as u64) < 1 << (2 * levels));
        self.nodes.push(Node { boxes: Boxes::default(), children: [ABSENT; 4] });
        // A power of four, so that the nodes below are full.
        let unit = 1 << ((items.len() - 1).max(4).ilog2() & !1);
        let [[a, b], [c, d]] = split(items, unit, spare).map(|half| split(half, unit, spare));
        let mut parts = [a, b, c, d];
        parts.sort_by_key(|part| part.is_empty());
        self.nodes[node].children = parts.map(|part| match part.len() {
            0 => ABSENT,
            1..=4 => self.add_leaf(part, faces),
            _ => self.add_node(part, faces, levels - 1),
        });
        node as u32
    }

    fn add_leaf(&mut self, items: &mut [Item], faces: &[[u32; 3]]) -> u32 {
        items.sort_unstable_by_key(|item| item.face);
        let faces = [0, 1, 2, 3].map(|lane| faces[items[lane.min(items.len() - 1)].face as usize]);
        self.leaves
            .push(Leaf { corners: gather(&self.vertices, &faces), lanes: Lanes((1 << items.len()) - 1) });
        self.faces.push(faces);
        LEAF | (self.leaves.len() as u32 - 1)
    }

    fn bound(&self, child: u32) -> [Vec3; 2] {
        let index = (child & !LEAF) as usize;
        let ([low, high], count) = if child & LEAF == 0 {
            let Node { boxes, children } = &self.nodes[index];
            (*boxes, children.iter().filter(|&&child| child != ABSENT).count())
        } else {
            let corners = &self.leaves[index].corners;
            let all = corners.iter().chain(self.goals.get(index).into_iter().flatten());
            (all.fold([corners[0]; 2], |[low, high], &corner| [low.min(corner), high.max(corner)]), 4)
        };
        (1..count)
            .fold([low.lane(0), high.lane(0)], |[a, b], lane| [a.min(low.lane(lane)), b.max(high.lane(lane))])
    }

    fn refit(&mut self) {
        for node in (0..self.nodes.len()).rev() {
            let bound = |child| if child == ABSENT { NOWHERE } else { self.bound(child) };
            self.nodes[node].boxes = boxes(self.nodes[node].children.map(bound));
        }
        self.bounds = self.bound(self.root());
    }

    /// Unscaled, as the step starts.
    pub fn view(&self) -> View<'_, Self> {
        View { tree: self, scale: Vec3::ONE, t: 0.0 }
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }

    /// Where they will be when the step ends.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    pub fn faces(&self) -> impl Iterator<Item = [u32; 3]> {
        std::iter::zip(&self.faces, &self.leaves).flat_map(|(faces, leaf)| leaf.lanes.map(|lane| faces[lane]))
    }

    pub fn top_drift(&self) -> f32 {
        self.top_drift
    }

    pub fn deform(&mut self, positions: impl Iterator<Item = Vec3>) {
        std::iter::zip(&mut self.vertices, positions).for_each(|(vertex, position)| *vertex = position);
        self.goals.clear();
        self.goals.extend(self.faces.iter().map(|faces| gather(&self.vertices, faces)));
        let pairs = std::iter::zip(&self.leaves, &self.goals)
            .flat_map(|(leaf, &goal)| std::iter::zip(leaf.corners, goal));
        let squares = pairs.map(|(from, to)| (to - from).length_squared()).fold(Real::zero(), Real::max);
        self.top_drift = (-squares).least().abs().sqrt();
        self.refit();
    }

    pub fn arrive(&mut self) {
        if self.goals.is_empty() {
            return;
        }
        std::iter::zip(&mut self.leaves, self.goals.drain(..)).for_each(|(leaf, goal)| leaf.corners = goal);
        self.top_drift = 0.0;
        self.refit();
    }
}

impl Tree for Mesh {
    fn root(&self) -> u32 {
        0
    }

    #[inline(always)]
    fn children(&self, node: u32) -> (Boxes, [u32; 4]) {
        let node = &self.nodes[node as usize];
        (node.boxes, node.children)
    }

    #[inline(always)]
    fn triangles(&self, leaf: u32, t: f32) -> (Corners, Lanes) {
        let index = (leaf & !LEAF) as usize;
        let Leaf { mut corners, lanes } = self.leaves[index];
        if let Some(goal) = self.goals.get(index) {
            for corner in 0..3 {
                corners[corner] += (goal[corner] - corners[corner]) * Real::splat(t);
            }
        }
        (corners, lanes)
    }
}
