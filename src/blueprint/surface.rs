//! Turns a host mesh as it comes into a clean surface over particles, and remembers the way back.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Tiling;
use super::buckets::Buckets;
use super::weld::weld;
use crate::error::{Nth, Result, bounded, ensure, within};
use crate::limits;

/// The weld distance that 0 stands for, as a share of the mesh's diagonal.
const AUTOMATIC_WELD: f32 = 1e-5;

/// What was wrong with a mesh, or merely unusual.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repairs {
    pub welded_vertices: u32,
    pub unused_vertices: u32,
    pub degenerate_faces: u32,
    pub duplicate_faces: u32,
    pub flipped_faces: u32,
    pub non_manifold_edges: u32,
    pub pieces: u32,
}

/// How a source vertex follows the particles.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// The particle that it is drawn at.
    pub particle: u32,
    /// False if no kept face uses it: it has no particle of its own and is drawn at a neighbour's.
    pub simulated: bool,
    /// It belongs to the back of a surface that was modelled with two sides.
    pub backward: bool,
}

pub struct Surface {
    pub vertices: Vec<Vertex>,
    /// Over particles, wound alike wherever the surface allows.
    pub triangles: Vec<[u32; 3]>,
    pub repairs: Repairs,
}

/// One triangle's use of an edge, in slots.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wing {
    /// The lower first.
    pub edge: [u32; 2],
    /// The triangle's third corner.
    pub tip: u32,
    triangle: u32,
    /// Whether the triangle, as given, runs along the edge from low to high.
    rising: bool,
}

/// A surface with what is needed to build constraints on it.
pub struct Cleaned {
    pub surface: Surface,
    pub positions: Vec<Vec3>,
    pub tiling: Tiling,
    /// Sorted, so that each edge's wings lie together, whatever the order and winding of the faces.
    pub wings: Vec<Wing>,
}

/// The corners in rising order, and whether that keeps the winding.
fn sorted([a, b, c]: [u32; 3]) -> ([u32; 3], bool) {
    let mut corners = [a, b, c];
    corners.sort_unstable();
    (corners, u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2)
}

/// `weld_distance` is also the height under which a face counts as collapsed.
pub fn clean(vertices: &[Vec3], faces: &[[u32; 3]], weld_distance: f32) -> Result<Cleaned> {
    let (used, diagonal) = check(vertices, faces)?;
    let tolerance = if weld_distance == 0.0 { AUTOMATIC_WELD * diagonal } else { weld_distance };
    let kept = weld(vertices, &used, tolerance.max(1e-9 * diagonal).max(f32::MIN_POSITIVE));
    let mut repairs = Repairs::default();

    // Each source face becomes a triangle, joins an equal one, or is dropped.
    let mut triangles: Vec<[u32; 3]> = Vec::with_capacity(faces.len());
    let mut known: FxHashMap<[u32; 3], u32> =
        FxHashMap::with_capacity_and_hasher(faces.len(), <_>::default());
    let mut became = Vec::with_capacity(faces.len());
    for face in faces {
        let triangle = face.map(|vertex| kept[vertex as usize]);
        let corners = sorted(triangle).0;
        let [a, b, c] = corners.map(|vertex| vertices[vertex as usize].as_dvec3());
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        let sound = (b - a).cross(c - a).length_squared() > longest * f64::from(tolerance * tolerance);
        became.push(sound.then(|| {
            *known.entry(corners).or_insert_with(|| {
                triangles.push(triangle);
                triangles.len() as u32 - 1
            })
        }));
        repairs.degenerate_faces += u32::from(!sound);
    }
    ensure!(
        !triangles.is_empty(),
        InvalidArgument,
        "every one of the mesh's {} faces is degenerate",
        faces.len()
    );
    repairs.duplicate_faces = (faces.len() - triangles.len()) as u32 - repairs.degenerate_faces;

    let (positions, mut map) = number_particles(vertices, &kept, &mut triangles);
    let simulated = map.iter().filter(|vertex| vertex.simulated).count();
    repairs.unused_vertices = (vertices.len() - simulated) as u32;
    repairs.welded_vertices = (simulated - positions.len()) as u32;

    let tiling = Tiling::new(&positions);
    let wings = wings(&triangles, &tiling);
    orient(&mut triangles, &wings, &mut repairs);
    repairs.pieces = count_pieces(positions.len(), &wings);
    if repairs.duplicate_faces > 0 {
        mark_backs(&mut map, faces, &became, &triangles);
    }
    adopt_strays(&mut map, vertices, faces);
    Ok(Cleaned { surface: Surface { vertices: map, triangles, repairs }, positions, tiling, wings })
}

/// Returns which vertices the faces use, and the diagonal of the box around those.
pub fn check(vertices: &[Vec3], faces: &[[u32; 3]]) -> Result<(Vec<bool>, f32)> {
    ensure!(!vertices.is_empty(), InvalidArgument, "mesh.vertex_count is 0");
    ensure!(!faces.is_empty(), InvalidArgument, "the mesh has no faces");
    for (i, &vertex) in vertices.iter().enumerate() {
        bounded(Nth("mesh.positions", i), vertex, limits::EXTENT)?;
    }
    let (mut used, mut low, mut high) = (vec![false; vertices.len()], Vec3::MAX, Vec3::MIN);
    for (i, &index) in faces.as_flattened().iter().enumerate() {
        let index = within(Nth("mesh.indices", i), index as usize, 0..=vertices.len() - 1)?;
        used[index] = true;
        (low, high) = (low.min(vertices[index]), high.max(vertices[index]));
    }
    Ok((used, low.distance(high)))
}

/// Makes a particle of each kept vertex that a triangle uses, and renumbers the triangles to match.
fn number_particles(vertices: &[Vec3], kept: &[u32], triangles: &mut [[u32; 3]]) -> (Vec<Vec3>, Vec<Vertex>) {
    let mut map = vec![Vertex { particle: 0, simulated: false, backward: false }; vertices.len()];
    triangles.as_flattened().iter().for_each(|&vertex| map[vertex as usize].simulated = true);
    let mut positions = Vec::new();
    for (vertex, &kept) in kept.iter().enumerate() {
        if kept as usize != vertex {
            map[vertex] = map[kept as usize];
        } else if map[vertex].simulated {
            map[vertex].particle = positions.len() as u32;
            positions.push(vertices[vertex]);
        }
    }
    positions.shrink_to_fit();
    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = map[*corner as usize].particle);
    (positions, map)
}

fn wings(triangles: &[[u32; 3]], tiling: &Tiling) -> Vec<Wing> {
    let slot = |particle: u32| tiling.slots()[particle as usize];
    let wings = (0..).zip(triangles).flat_map(|(triangle, &[a, b, c])| {
        let wing = |from: u32, to: u32, tip| Wing {
            edge: [from.min(to), from.max(to)],
            tip,
            triangle,
            rising: from < to,
        };
        let (a, b, c) = (slot(a), slot(b), slot(c));
        [wing(a, b, c), wing(b, c, a), wing(c, a, b)]
    });
    let mut wings = Buckets::new(tiling.slots().len(), wings.map(|wing| (wing.edge[0], wing))).into_items();
    for fan in wings.chunk_by_mut(|a, b| a.edge[0] == b.edge[0]) {
        fan.sort_unstable_by_key(|wing| u64::from(wing.edge[1]) << 32 | u64::from(wing.tip));
    }
    wings
}

/// Winds each sheet of triangles the way most of them already run. Sheets end at non-manifold edges.
fn orient(triangles: &mut [[u32; 3]], wings: &[Wing], repairs: &mut Repairs) {
    // Each triangle's neighbours, with whether the two disagree.
    let mut neighbours: Vec<([(u32, bool); 3], usize)> = vec![Default::default(); triangles.len()];
    for edge in wings.chunk_by(|a, b| a.edge == b.edge) {
        repairs.non_manifold_edges += u32::from(edge.len() > 2);
        if let [a, b] = edge {
            for (from, to) in [(a, b), (b, a)] {
                let (list, count) = &mut neighbours[from.triangle as usize];
                list[*count] = (to.triangle, a.rising == b.rising);
                *count += 1;
            }
        }
    }
    let mut against_seed: Vec<Option<bool>> = vec![None; triangles.len()];
    let mut sheet: Vec<(usize, bool)> = Vec::new();
    for seed in 0..triangles.len() {
        if against_seed[seed].is_some() {
            continue;
        }
        against_seed[seed] = Some(false);
        sheet.push((seed, false));
        let mut next = 0;
        while let Some(&(triangle, against)) = sheet.get(next) {
            let (list, count) = neighbours[triangle];
            for &(neighbour, disagrees) in &list[..count] {
                against_seed[neighbour as usize].get_or_insert_with(|| {
                    sheet.push((neighbour as usize, against != disagrees));
                    against != disagrees
                });
            }
            next += 1;
        }
        let seed_is_wrong = 2 * sheet.iter().filter(|member| member.1).count() > sheet.len();
        for (triangle, _) in sheet.drain(..).filter(|member| member.1 != seed_is_wrong) {
            triangles[triangle].swap(1, 2);
            repairs.flipped_faces += 1;
        }
    }
}

/// The number of connected parts, by union and find.
fn count_pieces(particle_count: usize, wings: &[Wing]) -> u32 {
    let mut parents: Vec<u32> = (0..particle_count as u32).collect();
    let mut pieces = particle_count as u32;
    for wing in wings {
        let [a, b] = wing.edge.map(|mut particle| {
            while parents[particle as usize] != particle {
                parents[particle as usize] = parents[parents[particle as usize] as usize];
                particle = parents[particle as usize];
            }
            particle
        });
        parents[a.max(b) as usize] = a.min(b);
        pieces -= u32::from(a != b);
    }
    pieces
}

/// Marks the vertices that only back faces use: those that run against a triangle which another face runs with.
fn mark_backs(map: &mut [Vertex], faces: &[[u32; 3]], became: &[Option<u32>], triangles: &[[u32; 3]]) {
    let sides: Vec<(&[u32; 3], usize, bool)> = std::iter::zip(faces, became)
        .filter_map(|(face, triangle)| {
            let triangle = (*triangle)? as usize;
            let agrees =
                sorted(face.map(|vertex| map[vertex as usize].particle)).1 == sorted(triangles[triangle]).1;
            Some((face, triangle, agrees))
        })
        .collect();
    let mut has_front = vec![false; triangles.len()];
    sides.iter().for_each(|&(_, triangle, agrees)| has_front[triangle] |= agrees);
    for backward in [true, false] {
        for (face, ..) in
            sides.iter().filter(|&&(_, triangle, agrees)| (has_front[triangle] && !agrees) == backward)
        {
            face.iter().for_each(|&vertex| map[vertex as usize].backward = backward);
        }
    }
}

/// Draws a vertex that has no particle at the nearest simulated corner of its face, so that a dropped face
/// stays too thin to see.
fn adopt_strays(map: &mut [Vertex], vertices: &[Vec3], faces: &[[u32; 3]]) {
    for face in faces {
        let corners = face.map(|vertex| vertex as usize);
        let Some(first) = corners.into_iter().find(|&corner| !map[corner].simulated) else { continue };
        let gap = |corner: &usize| vertices[*corner].distance_squared(vertices[first]);
        let hosts = corners.into_iter().filter(|&corner| map[corner].simulated);
        if let Some(host) = hosts.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            for corner in corners {
                if !map[corner].simulated {
                    map[corner].particle = map[host].particle;
                }
            }
        }
    }
}
