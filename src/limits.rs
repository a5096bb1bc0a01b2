//! The limits on input. `docs/limits.md` lists them for users.

pub const BLUEPRINT_PARTICLES: usize = 1 << 22;
pub const BLUEPRINT_CONSTRAINTS: usize = 1 << 25;
pub const MESH_VERTICES: usize = 3 * MESH_TRIANGLES;
pub const MESH_TRIANGLES: usize = 1 << 22;
pub const HULL_POINTS: usize = 1 << 20;
/// A height field's columns, and its rows.
pub const HEIGHT_SAMPLES: usize = (1 << 13) + 1;
/// The cells in a distance field's padded box.
pub const FIELD_CELLS: usize = 1 << 27;
/// The area of a distance field's mesh, in faces of a cell.
pub const FIELD_AREA: usize = 1 << 20;
pub const SOLVER_PARTICLES: usize = 1 << 26;
pub const WORKERS: usize = 64;
pub const SUBSTEPS: u32 = 1000;
pub const ITERATIONS: u32 = 1000;

/// The size of any length (m), speed (m/s) or acceleration (m/s²). Its fourth power fits an `f32`.
pub const EXTENT: f32 = 1e9;
/// The size of any inverse mass, compliance or material constant.
pub const COEFFICIENT: f32 = 1e12;
/// The longest step, in seconds.
pub const LONGEST_STEP: f32 = 60.0;
/// A step shorter than this many seconds counts as zero.
pub const SHORTEST_STEP: f32 = 1e-9;
