//! Blueprints: immutable particles and constraints, ordered for the solve, and the builders that make them.

mod buckets;
pub mod cloth;
mod colouring;
pub mod custom;
mod elements;
pub mod surface;
mod table;
mod tethers;
mod tiling;
mod weld;

use std::sync::{Arc, OnceLock};

pub use elements::{ByLeaf, Elements};
use glam::{DVec3, Vec3};
pub use surface::{Repairs, Surface};
pub use table::Table;
use tethers::Tethering;
pub use tiling::{LEAF, TILE, Tiling};

use crate::constraint::{Description, Kind, PerKind};
use crate::error::{Result, error};

/// Constraints of every kind. Actors share a table until one of them edits it.
pub type Tables = PerKind<Arc<Table>>;

pub struct Blueprint {
    /// In actor order, as are the masses.
    pub positions: Vec<Vec3>,
    pub inverse_masses: Vec<f32>,
    pub radius: f32,
    /// The size of the largest coordinate on each axis.
    pub reach: Vec3,
    pub tiling: Tiling,
    pub tables: Tables,
    /// Whether each iteration over the distance constraints goes there and back. A sweep in one direction acts
    /// like a stiffness that is not symmetric, which makes slender tubes and beams whirl ever faster; a retraced
    /// one cannot.
    pub retraced: bool,
    /// The source mesh of a cloth. Its presence also means that mass goes with area.
    pub surface: Option<Surface>,
    /// Present where tethers follow an actor's pins.
    pub tethering: Option<Tethering>,
    elements: OnceLock<Elements>,
}

impl Blueprint {
    /// The tiling and the constraints must be valid for these particles.
    fn new(
        positions: Vec<Vec3>,
        tiling: Tiling,
        inverse_masses: Vec<f32>,
        radius: f32,
        constraints: &[Description],
    ) -> Self {
        let tables = Kind::ALL.map(|kind| {
            Arc::new(Table::new(
                kind,
                constraints.iter().filter(|constraint| constraint.kind == kind),
                &tiling,
            ))
        });
        let retraced = is_spatial_truss(&positions, &tiling, &tables[Kind::Distance as usize]);
        let reach = positions.iter().fold(Vec3::ZERO, |reach, position| reach.max(position.abs()));
        Self {
            positions,
            inverse_masses,
            radius,
            reach,
            tiling,
            tables,
            retraced,
            surface: None,
            tethering: None,
            elements: OnceLock::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// They are made when first asked for.
    pub fn elements(&self) -> &Elements {
        self.elements.get_or_init(|| Elements::new(self))
    }

    /// The surface, for a call that needs one.
    pub fn mesh(&self) -> Result<&Surface> {
        self.surface.as_ref().ok_or_else(|| error!(InvalidArgument, "the blueprint was not made from a mesh"))
    }

    /// What masses are multiplied by in an actor of the given scale.
    pub fn mass_scale(&self, scale: f32) -> f32 {
        if self.surface.is_some() { scale * scale } else { 1.0 }
    }
}

/// Whether edges are neither mere strands nor one flat sheet, which do not whirl.
fn is_spatial_truss(positions: &[Vec3], tiling: &Tiling, edges: &Table) -> bool {
    if edges.len() <= positions.len() {
        return false;
    }
    let first = positions[tiling.particles()[0] as usize].as_dvec3();
    let offsets = tiling.particles().iter().map(|&particle| positions[particle as usize].as_dvec3() - first);
    let furthest = |by: &dyn Fn(DVec3) -> f64| {
        offsets.clone().max_by(|a, b| by(*a).total_cmp(&by(*b))).unwrap_or_default()
    };
    let long = furthest(&DVec3::length_squared);
    let normal = long.cross(furthest(&|offset| long.cross(offset).length_squared())).normalize_or_zero();
    let mean_edge = edges.constraints().map(|(entry, _)| f64::from(edges.rests()[entry])).sum::<f64>()
        / edges.len() as f64;
    offsets.clone().any(|offset| offset.dot(normal).abs() > 0.01 * mean_edge)
}
