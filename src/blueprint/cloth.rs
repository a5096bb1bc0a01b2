//! Cloth from a triangle mesh: a particle per welded vertex, a distance per edge and a bend per pair
//! of neighbouring faces.
//!
//! Stiffness is shared out by area, so a sheet behaves alike at any resolution and scale: an edge of
//! length l between faces of area A has stiffness Y A / l² (Van Gelder 1998), and its hinge B l² / A
//! (Grinspun et al. 2003, "Discrete shells").

use glam::Vec3;

use super::surface::{Cleaned, Wing, clean};
use super::{Blueprint, Tethering};
use crate::constraint::{Description, Kind};
use crate::error::{Result, at_most, within};
use crate::limits;

#[derive(Clone, Copy, Debug)]
pub struct Fabric {
    /// kg/m²
    pub area_density: f32,
    /// m
    pub thickness: f32,
    /// m/N
    pub stretch_compliance: f32,
    /// N m
    pub bend_stiffness: f32,
    pub tethers: bool,
    /// N/m: the tension at whose strain tethers go taut.
    pub tether_tension: f32,
}

impl Fabric {
    fn check(&self) -> Result {
        within("area_density", self.area_density, 1e-9..=limits::COEFFICIENT)?;
        within("thickness", self.thickness, 0.0..=limits::EXTENT)?;
        within("stretch_compliance", self.stretch_compliance, 0.0..=limits::COEFFICIENT)?;
        within("bend_stiffness", self.bend_stiffness, 0.0..=limits::COEFFICIENT)?;
        within("tether_tension", self.tether_tension, 0.0..=limits::COEFFICIENT)?;
        Ok(())
    }
}

/// The radius of the smallest ball around a triangle.
fn hole([a, b, c]: [Vec3; 3]) -> f32 {
    let [a, b, c] = [a, b, c].map(|corner| corner.as_dvec3());
    let [x, y, z] = [a.distance_squared(b), b.distance_squared(c), c.distance_squared(a)];
    let longest = x.max(y).max(z);
    let squared =
        if 2.0 * longest >= x + y + z { longest } else { x * y * z / (b - a).cross(c - a).length_squared() };
    0.5 * squared.sqrt() as f32
}

pub fn build(
    vertices: &[Vec3],
    faces: &[[u32; 3]],
    weld_distance: f32,
    fabric: &Fabric,
) -> Result<Blueprint> {
    fabric.check()?;
    within("weld_distance", weld_distance, 0.0..=limits::EXTENT)?;
    let Cleaned { surface, positions, tiling, wings } = clean(vertices, faces, weld_distance)?;
    at_most("the number of particles", positions.len(), limits::BLUEPRINT_PARTICLES)?;

    let particle = |slot: u32| tiling.particles()[slot as usize];
    let point = |slot: u32| positions[particle(slot) as usize].as_dvec3();
    let area = |&Wing { edge: [a, b], tip, .. }: &Wing| {
        0.5 * (point(b) - point(a)).cross(point(tip) - point(a)).length()
    };
    let coefficient = |value: f64| (value as f32).min(limits::COEFFICIENT);
    let mut areas = vec![0.0; positions.len()];
    let mut constraints = Vec::with_capacity(wings.len() + 1);
    for wings in wings.chunk_by(|a, b| a.edge == b.edge) {
        let [a, b] = wings[0].edge;
        let length_squared = point(a).distance_squared(point(b));
        let (mut edge_area, mut previous) = (0.0, None);
        for wing in wings {
            let wing_area = area(wing);
            areas[particle(wing.tip) as usize] += wing_area / 3.0;
            edge_area += wing_area;
            let Some((tip, tip_area)) =
                previous.replace((wing.tip, wing_area)).filter(|_| fabric.bend_stiffness > 0.0)
            else {
                continue;
            };
            let compliance = (tip_area + wing_area) / (f64::from(fabric.bend_stiffness) * length_squared);
            let bend = Description::resting(
                Kind::Bend,
                [a, b, tip, wing.tip].map(particle),
                coefficient(compliance),
                &positions,
            );
            constraints.push(bend);
        }
        let compliance = f64::from(fabric.stretch_compliance) * length_squared / edge_area;
        constraints.push(Description::resting(
            Kind::Distance,
            [particle(a), particle(b), 0, 0],
            coefficient(compliance),
            &positions,
        ));
    }

    let inverse_masses =
        areas.iter().map(|area| coefficient(1.0 / (area * f64::from(fabric.area_density)))).collect();
    let holes =
        surface.triangles.iter().map(|triangle| hole(triangle.map(|corner| positions[corner as usize])));
    Ok(Blueprint {
        widest_hole: holes.fold(0.0, f32::max),
        surface: Some(surface),
        tethering: fabric.tethers.then(|| Tethering::new(fabric.tether_tension * fabric.stretch_compliance)),
        ..Blueprint::new(positions, tiling, inverse_masses, 0.5 * fabric.thickness, &constraints)
    })
}
