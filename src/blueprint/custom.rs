//! Blueprints of exactly the particles and constraints that the host gives.

use glam::Vec3;

use super::{Blueprint, Tiling};
use crate::constraint::Description;
use crate::error::{Nth, Result, bounded, ensure, within};
use crate::limits;

/// A rest value of zero is taken from the positions.
pub fn build(
    positions: Vec<Vec3>,
    inverse_masses: Vec<f32>,
    radius: f32,
    mut constraints: Vec<Description>,
) -> Result<Blueprint> {
    let count = positions.len();
    ensure!(count > 0, InvalidArgument, "particle_count is 0; a blueprint needs a particle");
    within("radius", radius, 0.0..=limits::EXTENT)?;
    for (i, (&position, &inverse_mass)) in positions.iter().zip(&inverse_masses).enumerate() {
        bounded(Nth("positions", i), position, limits::EXTENT)?;
        within(Nth("inverse_masses", i), inverse_mass, 0.0..=limits::COEFFICIENT)?;
    }
    for (i, constraint) in constraints.iter_mut().enumerate() {
        let particles = constraint.particles();
        for (corner, particle) in particles.iter().enumerate() {
            within(format_args!("constraints[{i}].particles[{corner}]"), *particle, 0..=count as u32 - 1)?;
            let repeated = particles[..corner].contains(particle);
            ensure!(!repeated, InvalidArgument, "constraints[{i}] names particle {particle} twice");
        }
        constraint.check_values(i)?;
        if constraint.rest == 0.0 {
            *constraint = Description::resting(
                constraint.kind,
                constraint.particles,
                constraint.compliance,
                &positions,
            );
        }
    }
    let tiling = Tiling::new(&positions);
    Ok(Blueprint::new(positions, tiling, inverse_masses, radius, &constraints))
}
