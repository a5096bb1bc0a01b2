//! Merges the vertices that a host mesh splits at its seams.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

/// A grid cell's side, in tolerances. Wider cells hold more points; narrower ones need more look-ups.
const CELL: f64 = 8.0;
const END: u32 = u32::MAX;

/// Returns for each vertex the earliest *kept* vertex within `tolerance` of it; a vertex with none is
/// kept, and stands for itself. Vertices that are not `used` take no part.
pub fn weld(positions: &[Vec3], used: &[bool], tolerance: f32) -> Vec<u32> {
    let per_cell = 1.0 / (CELL * f64::from(tolerance));
    // The odd offset keeps round coordinates off the cell walls, where they would need two look-ups.
    let cell_of = |point: DVec3| (point * per_cell + 0.37).floor().to_array().map(|cell| cell as i64);
    let mut latest_in_cell: FxHashMap<[i64; 3], u32> = FxHashMap::default();
    latest_in_cell.reserve(positions.len());
    let mut earlier_in_cell = vec![END; positions.len()];
    let mut kept: Vec<u32> = (0..positions.len() as u32).collect();

    for (vertex, &position) in positions.iter().enumerate().filter(|(vertex, _)| used[*vertex]) {
        let point = position.as_dvec3();
        let (low, high) = (cell_of(point - f64::from(tolerance)), cell_of(point + f64::from(tolerance)));
        for x in low[0]..=high[0] {
            for (y, z) in (low[1]..=high[1]).flat_map(|y| (low[2]..=high[2]).map(move |z| (y, z))) {
                let mut other = latest_in_cell.get(&[x, y, z]).copied().unwrap_or(END);
                while other != END {
                    if positions[other as usize].distance_squared(position) <= tolerance * tolerance {
                        kept[vertex] = kept[vertex].min(other);
                    }
                    other = earlier_in_cell[other as usize];
                }
            }
        }
        if kept[vertex] == vertex as u32 {
            earlier_in_cell[vertex] = latest_in_cell.insert(cell_of(point), vertex as u32).unwrap_or(END);
        }
    }
    kept
}
