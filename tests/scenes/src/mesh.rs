//! Triangle meshes: generators and connectivity.

use std::collections::BTreeMap;

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use crate::random::Random;

/// Indexed triangles, counter-clockwise seen from the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A level sheet of `columns` x `rows` vertices, row by row, facing +y. It is centred on x = 0 and
    /// runs from its first row at z = 0 to z = `depth`. Every quad is split on the same diagonal.
    ///
    /// # Panics
    /// With fewer than two columns or rows.
    pub fn grid(columns: u32, rows: u32, width: f32, depth: f32) -> Self {
        Self::split_grid(columns, rows, width, depth, || false)
    }

    /// [`Mesh::grid`] with its diagonals flipped at random and its vertices shuffled, as in art meshes.
    pub fn irregular_grid(columns: u32, rows: u32, width: f32, depth: f32, seed: u64) -> Self {
        let mut random = Random(seed);
        let grid = Self::split_grid(columns, rows, width, depth, || random.below(2) == 1);
        let mut places: Vec<u32> = (0..columns * rows).collect();
        random.shuffle(&mut places);
        let mut positions = grid.positions.clone();
        for (&place, &position) in places.iter().zip(&grid.positions) {
            positions[place as usize] = position;
        }
        let triangles = grid.triangles.iter().map(|corners| corners.map(|i| places[i as usize])).collect();
        Self { positions, triangles }
    }

    fn split_grid(columns: u32, rows: u32, width: f32, depth: f32, mut flip: impl FnMut() -> bool) -> Self {
        assert!(columns >= 2 && rows >= 2, "a grid needs at least 2 x 2 vertices, not {columns} x {rows}");
        let mut mesh = Self::default();
        for row in 0..rows {
            for column in 0..columns {
                let (across, along) = (column as f32 / (columns - 1) as f32, row as f32 / (rows - 1) as f32);
                mesh.positions.push(Vec3::new((across - 0.5) * width, 0.0, along * depth));
                if column + 1 < columns && row + 1 < rows {
                    let first = row * columns + column;
                    let mut quad = [first, first + columns, first + columns + 1, first + 1];
                    quad.rotate_left(usize::from(flip()));
                    mesh.triangles.extend(split_quad(quad));
                }
            }
        }
        mesh
    }

    /// A cube of side `size` centred on the origin. Each face has its own four vertices, 24 in all.
    pub fn cube(size: f32) -> Self {
        let mut mesh = Self::default();
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                let [normal, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
                let (normal, u) = (normal * sign, u * sign);
                let first = mesh.positions.len() as u32;
                mesh.positions.extend([-u - v, u - v, u + v, v - u].map(|at| (normal + at) * (0.5 * size)));
                mesh.triangles.extend(split_quad([0, 1, 2, 3].map(|corner| first + corner)));
            }
        }
        mesh
    }

    /// A closed ball of `2 * segments * (rings - 1)` triangles, wound outward.
    pub fn sphere(radius: f32, segments: u32, rings: u32) -> Self {
        let point = |ring: u32, segment: u32| {
            let (around, down) = (TAU * segment as f32 / segments as f32, PI * ring as f32 / rings as f32);
            Quat::from_rotation_y(around) * Quat::from_rotation_x(down) * (Vec3::Y * radius)
        };
        let belt = (1..rings).flat_map(|ring| (0..segments).map(move |segment| point(ring, segment)));
        let positions = [Vec3::Y * radius, Vec3::Y * -radius].into_iter().chain(belt).collect();
        let index = |ring: u32, segment: u32| match ring % rings {
            0 => ring / rings,
            _ => 2 + (ring - 1) * segments + segment % segments,
        };
        let quads = (0..rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment)));
        let triangles = quads.flat_map(|(ring, segment)| {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(r, s)| index(ring + r, segment + s));
            [[a, b, c], [a, c, d]]
        });
        Self { positions, triangles: triangles.filter(|[a, b, c]| a != c && b != c && a != b).collect() }
    }

    /// The same triangles with one vertex per corner.
    pub fn soup(&self) -> Self {
        Self {
            positions: self.triangles.as_flattened().iter().map(|&i| self.positions[i as usize]).collect(),
            triangles: (0..self.triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect(),
        }
    }

    /// The same triangles, with each vertex where `place` puts it.
    pub fn mapped(&self, place: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            positions: self.positions.iter().copied().map(place).collect(),
            triangles: self.triangles.clone(),
        }
    }

    /// A moved copy. A mirroring transform also reverses the winding, so fronts stay fronts.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let mirrors = transform.matrix3.determinant() < 0.0;
        Self {
            positions: self.positions.iter().map(|&p| transform.transform_point3(p)).collect(),
            triangles: self
                .triangles
                .iter()
                .map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] })
                .collect(),
        }
    }

    /// Adds the vertices and triangles of `other`, welding nothing.
    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|i| first + i)));
    }

    /// The least and greatest coordinates; (+infinity, -infinity) without vertices.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        self.positions.iter().fold(empty, |(min, max), &p| (min.min(p), max.max(p)))
    }

    /// Each edge once, lower vertex first, in ascending order.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        self.opposite_vertices().into_keys().collect()
    }

    /// For each edge that exactly two triangles share: its two vertices, then the two opposite it.
    pub fn hinges(&self) -> Vec<[u32; 4]> {
        let hinge = |([a, b], opposite): ([u32; 2], Vec<u32>)| match opposite[..] {
            [c, d] => Some([a, b, c, d]),
            _ => None,
        };
        self.opposite_vertices().into_iter().filter_map(hinge).collect()
    }

    /// Maps each edge to the third vertex of every triangle on it.
    fn opposite_vertices(&self) -> BTreeMap<[u32; 2], Vec<u32>> {
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for &[a, b, c] in &self.triangles {
            for [from, to, opposite] in [[a, b, c], [b, c, a], [c, a, b]] {
                edges.entry([from.min(to), from.max(to)]).or_default().push(opposite);
            }
        }
        edges
    }
}

fn split_quad([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}
