//! Samples the signed distance to the solid that a mesh encloses.
//!
//! The solid's skin is not always the mesh: it spans the mesh's holes and leaves out buried faces. So the points
//! where the sign changes are collected, and the distance to those is used wherever the mesh's disagrees.

use glam::{UVec3, Vec3};

use super::grid::{BRICK, Grid, SIDE, SMOOTH, blend, corners, index, places};
use super::mesh::Mesh;
use super::winding::Winding;
use crate::error::{Result, ensure, error, within};
use crate::limits;

/// The cell size that 0 stands for gives the mesh this area in cells, unless its box would hold more than the
/// second.
const AUTOMATIC: (f32, f32) = (16_384.0, 16_777_216.0);
/// In cells: the room around the mesh. It is not whole, so that faces of its box do not lie on samples.
const PADDING: f32 = 6.5;
/// In cells: coarse samples this near the surface have bricks around them. It is over half a brick's diagonal.
const BAND: f32 = 4.0;

/// A grid around the mesh, with no samples yet.
fn lay_out(mesh: &Mesh, cell: f32) -> Result<Grid> {
    within("cell_size", cell, 0.0..=limits::EXTENT)?;
    let triangles = mesh.faces().map(|face| face.map(|vertex| mesh.vertices()[vertex as usize].as_dvec3()));
    let area = triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f64>() as f32;
    let [low, high] = mesh.bounds();
    let coarse_cells = |cell: f32| (((high - low) / cell + 2.0 * PADDING) / SIDE as f32).ceil();
    let cells = |cell: f32| coarse_cells(cell).element_product() * BRICK as f32;
    let mut chosen = if cell > 0.0 { cell } else { (area / AUTOMATIC.0).sqrt().max(f32::MIN_POSITIVE) };
    while cell == 0.0 && cells(chosen) > AUTOMATIC.1 {
        chosen *= 1.25;
    }
    for (what, count, limit) in
        [("box", cells(chosen), limits::FIELD_CELLS), ("surface", area / chosen / chosen, limits::FIELD_AREA)]
    {
        ensure!(
            count <= limit as f32,
            Limit,
            "cell_size is {cell:?}, which gives the mesh's {what} {count:.0} cells; the limit is {limit}"
        );
    }
    let (origin, size) = (low - PADDING * chosen, coarse_cells(chosen).as_uvec3() + 1);
    Ok(Grid { origin, cell: chosen, size, coarse: Vec::new(), slots: Vec::new(), bricks: Vec::new() })
}

/// The distance to a mesh: exact within `exact`, and otherwise at most twice too large.
fn distance(mesh: &Mesh, point: Vec3, exact: f32) -> f32 {
    mesh.view().nearest(point, exact).0.map_or(f32::MAX, |spot| spot.distance_squared.sqrt())
}

struct Sampler<'a> {
    mesh: &'a Mesh,
    winding: Winding<'a>,
    closed: bool,
}

impl Sampler<'_> {
    /// The distances to the mesh, negative inside, at a box of points.
    fn block(&self, origin: Vec3, spacing: f32, size: UVec3) -> Vec<f32> {
        let mut values: Vec<f32> = Vec::with_capacity(size.element_product() as usize);
        for place in places(size) {
            let point = origin + place.as_vec3() * spacing;
            let clear = distance(self.mesh, point, f32::MAX);
            // No face lies between two samples whose empty balls overlap.
            let earlier = UVec3::AXES.into_iter().filter(|&axis| self.closed && place.dot(axis) > 0);
            let alike = earlier
                .map(|axis| values[index(place - axis, size)])
                .find(|other| other.abs() + clear > 1.1 * spacing);
            let inside = alike.map_or_else(|| self.winding.number(point).abs() > 0.5, f32::is_sign_negative);
            values.push(if inside { -clear } else { clear });
        }
        values
    }
}

/// Whether a coarse sample is near the mesh, or next to one of the other sign.
fn is_near(grid: &Grid, place: UVec3) -> bool {
    let at = |place: UVec3| grid.coarse[index(place.min(grid.size - 1), grid.size)];
    let mut beside = UVec3::AXES.into_iter().flat_map(|axis| [place + axis, place.saturating_sub(axis)]);
    at(place).abs() < BAND * grid.cell
        || beside.any(|other| at(other).is_sign_negative() != at(place).is_sign_negative())
}

/// The points where the sign changes between fine samples, as collapsed triangles. The bricks hold distances.
fn skin(grid: &Grid, bricked: &[UVec3]) -> Option<Mesh> {
    let at = |fine| grid.locate(fine).map(|(brick, at)| grid.bricks[brick][at]);
    let samples =
        bricked.iter().flat_map(|&first| places(UVec3::splat(SIDE)).map(move |place| first * SIDE + place));
    let crossing = |fine: UVec3, axis: UVec3| {
        let (from, to) = (at(fine)?, at(fine + axis)?);
        let share = if from == to { 0.0 } else { from / (from - to) };
        (from.is_sign_negative() != to.is_sign_negative())
            .then(|| grid.position(fine).lerp(grid.position(fine + axis), share))
    };
    let points: Vec<_> = samples
        .flat_map(|fine| UVec3::AXES.into_iter().filter_map(move |axis| crossing(fine, axis)))
        .collect();
    let faces: Vec<_> = (0..points.len() as u32).map(|point| [point; 3]).collect();
    (!faces.is_empty()).then(|| Mesh::new(points, &faces))
}

/// Turns a signed distance to the mesh into one to the skin.
fn corrected(value: f32, point: Vec3, skin: &Mesh, cell: f32) -> f32 {
    let to_skin = distance(skin, point, f32::MAX);
    let spans_hole = to_skin + 0.5 * cell < value.abs();
    let buried_face = value.is_sign_negative() && value * value + cell * cell < to_skin * to_skin;
    if spans_hole || buried_face { to_skin.copysign(value) } else { value }
}

pub fn bake(mesh: &Mesh, cell: f32) -> Result<Grid> {
    let mut grid = lay_out(mesh, cell)?;
    let (winding, size, cell) = (Winding::new(mesh), grid.size, grid.cell);
    let sampler = Sampler { mesh, closed: winding.is_closed(), winding };
    grid.coarse = sampler.block(grid.origin, cell * SIDE as f32, size);

    // Corrections fade out toward far samples, so that the field has no step where the bricks end.
    let near: Vec<_> = places(size).map(|place| is_near(&grid, place)).collect();
    let shares = |first| corners(first, |corner| f32::from(near[index(corner, size)]));
    let bricked: Vec<_> = places(size - 1).filter(|&first| shares(first) != [0.0; 8]).collect();
    grid.slots = vec![SMOOTH; near.len()];
    grid.bricks = vec![[0.0; BRICK]; bricked.len()];
    for (brick, &first) in bricked.iter().enumerate() {
        let values = sampler.block(grid.position(first * SIDE), cell, UVec3::splat(SIDE));
        grid.slots[index(first, size)] = brick as u32;
        grid.bricks[brick].copy_from_slice(&values);
    }

    let skin = skin(&grid, &bricked).ok_or_else(|| {
        error!(InvalidArgument, "the mesh encloses nothing as thick as a cell, which is {cell:?}; use a smaller cell_size, or a mesh geometry")
    })?;
    for (i, place) in places(size).enumerate() {
        grid.coarse[i] = corrected(grid.coarse[i], grid.position(place * SIDE), &skin, cell);
    }
    for (brick, &first) in bricked.iter().enumerate() {
        let (coarse, shares) = (corners(first, |corner| grid.coarse[index(corner, size)]), shares(first));
        for (i, place) in places(UVec3::splat(SIDE)).enumerate() {
            let (value, within) = (grid.bricks[brick][i], place.as_vec3() / SIDE as f32);
            let value = corrected(value, grid.position(first * SIDE + place), &skin, cell);
            grid.bricks[brick][i] = (value - blend(coarse, within).0) * blend(shares, within).0;
        }
    }
    Ok(grid)
}
