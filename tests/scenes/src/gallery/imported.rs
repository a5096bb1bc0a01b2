//! Any mesh as cloth, whatever its units and its pivot. An error says why a mesh cannot be cloth.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::host::{Actor, Blueprint};
use crate::scene::{Carrier, Form, Paint, View};
use crate::{Mesh, Scene};

/// The longest side of a fitted mesh, in m.
const SIZE: f32 = 1.6;

/// Lays a mesh on its broadest side and drops it on a sphere.
pub fn drape_mesh(mesh: &Mesh, def: SinewSolverDef) -> Result<Scene, String> {
    const RADIUS: f32 = 0.4;
    let (mesh, size) =
        fitted(mesh, |size| Quat::from_rotation_arc(Vec3::AXES[size.min_position()], Vec3::Y))?;
    let mut scene = stage(SinewSolverDef { damping: 1.0, ..def }, View { pitch: 0.4, ..View::at(0.6, 3.6) });
    scene.add_solid(Carrier::default(), ball(Vec3::Y * RADIUS, RADIUS), 1.0, STONE);
    add_cloth(&mut scene, mesh, 2.0 * RADIUS + 0.1 + 0.5 * size.y)?;
    Ok(scene)
}

/// Hangs a mesh by its top, from a body that sways. One that lies flat is stood up first.
pub fn hang_mesh(mesh: &Mesh, def: SinewSolverDef) -> Result<Scene, String> {
    const TOP: f32 = 2.0;
    let stand_up = |size: Vec3| {
        let up = if size.y < 0.1 * size.z.min(size.x) { Vec3::NEG_Z } else { Vec3::Y };
        Quat::from_rotation_arc(up, Vec3::Y)
    };
    let (mesh, size) = fitted(mesh, stand_up)?;
    let mut scene = stage(SinewSolverDef { damping: 0.5, ..def }, View { pitch: 0.15, ..View::at(1.1, 4.0) });
    let actor = add_cloth(&mut scene, mesh, TOP - 0.5 * size.y)?;
    let hanger = scene.add_carrier(|time| {
        let sway = swell(time / 4.0);
        Affine3A::from_translation(Vec3::X * 0.3 * sway) * Affine3A::from_rotation_y(0.9 * sway)
    });
    actor.attach(&actor.select(|position| position.y >= TOP - 0.04 * SIZE), hanger.body);
    Ok(scene)
}

/// A mesh centred, scaled to [`SIZE`] and turned by a function of its box's size; and its new box's size.
fn fitted(mesh: &Mesh, turn: impl Fn(Vec3) -> Quat) -> Result<(Mesh, Vec3), String> {
    if let Some(vertex) = mesh.positions.iter().position(|position| !position.is_finite()) {
        return Err(format!("vertex {vertex} is not finite"));
    }
    let (min, max) = mesh.bounds();
    let scale = SIZE / (max - min).max_element();
    if !scale.is_normal() {
        return Err(format!("it cannot be scaled to fit: it reaches from {min} to {max}"));
    }
    let size = (max - min) * scale;
    let turn = turn(size);
    let centred = mesh.transformed(Affine3A::from_translation(-min.midpoint(max)));
    let fit = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
    Ok((centred.transformed(fit), (turn * size).abs()))
}

fn add_cloth(scene: &mut Scene, mesh: Mesh, height: f32) -> Result<Actor, String> {
    let blueprint =
        Blueprint::try_cloth(&mesh, SinewClothDef { thickness: 0.02, ..SinewClothDef::default() })?;
    Ok(scene.add_actor(&blueprint, placed(Vec3::Y * height), Form::Cloth(Arc::new(mesh)), Paint::plain(TEAL)))
}
