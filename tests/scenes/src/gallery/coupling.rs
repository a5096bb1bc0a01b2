//! Loads that pass between actors, attachments and bodies with mass.

use glam::{Quat, Vec3};
use sinew::ffi::*;

use super::kit::*;
use crate::host::{Body, at};
use crate::scene::{Carrier, Paint, View};
use crate::{Obstacle, Scene};

pub fn hammock(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 1.1;
    const SPAN: f32 = 1.88;
    const WIDTH: f32 = 1.2;
    let mut scene = stage(def, View { yaw: 0.25, pitch: 0.4, ..View::at(0.55, 3.7) });
    let cloth = Sheet::new(25, 41, SinewClothDef::default(), |across, down| {
        Vec3::new(SPAN * (down - 0.5), -1.2 * down * (1.0 - down), WIDTH * across)
    });
    let actor =
        cloth.add_to(&mut scene, placed(Vec3::Y * HEIGHT), Paint::striped([TEAL, CREAM], Vec3::Z * 5.0));
    for (row, x) in [(cloth.first_row(), -0.5 * SPAN), (cloth.last_row(), 0.5 * SPAN)] {
        actor.attach(&row, Body::default());
        let ends = [-0.55, 0.55].map(|z| Vec3::new(x, HEIGHT, z * WIDTH));
        scene.add_scenery(Carrier::default(), rod(ends[0], ends[1], 0.02), WOOD);
        ends.into_iter().for_each(|end| add_post(&mut scene, end));
    }
    let load = Obstacle {
        rotation: Quat::from_rotation_y(0.3),
        ..block(Vec3::new(0.15, 1.3, 0.0), Vec3::splat(0.2))
    };
    scene.add_rigid(load, 20.0, Paint::striped([0x9a6a42, 0xb8875a], Vec3::Y * 6.25));
    scene
}

/// Three banners, each of two panels and a bar. The first holds; the second's seam and the third's top are weak.
pub fn stitches(def: SinewSolverDef) -> Scene {
    const HEIGHT: f32 = 2.1;
    const WIDTH: f32 = 0.6;
    const DROP: f32 = 0.55;
    const COLUMNS: u32 = 11;
    let def = SinewSolverDef { substeps: 16, damping: 0.5, ..def };
    let mut scene = stage(def, View { pitch: 0.12, ..View::at(1.0, 4.4) });
    add_rail(&mut scene, HEIGHT, 1.5);
    let canvas = SinewClothDef { area_density: 0.8, ..fabric(1e-4) };
    let panel = Sheet::new(COLUMNS, 11, canvas, |across, down| {
        Vec3::new(WIDTH * across, -DROP * down, 0.0).rotate_x(-0.15)
    });
    let (bar, seam) =
        (Rope::new(COLUMNS - 1, Vec3::X * WIDTH), panel.first_row().into_iter().zip(panel.last_row()));
    let seam: Vec<[u32; 2]> = seam.map(Into::into).collect();
    for (i, (seam_force, top_force)) in [(0.0, 0.0), (12.0, 0.0), (0.0, 22.0)].into_iter().enumerate() {
        let top =
            |tier: f32| Vec3::new(in_row(i, 3, 0.9), HEIGHT, 0.0) + Vec3::NEG_Y.rotate_x(-0.15) * DROP * tier;
        let [upper, lower] = [0, 1].map(|tier| {
            let paint = Paint::checked([CREAM, HUES[(2 * i + tier) % HUES.len()]], [Vec3::X, Vec3::Y], 7.0);
            panel.add_to(&mut scene, flagged(SINEW_ACTOR_SELF_COLLIDE, at(top(tier as f32))), paint)
        });
        let weight = bar.add_to(&mut scene, placed(top(2.0) - Vec3::X * 0.5 * WIDTH), BRASS);
        let grip = SinewAttachmentDef { break_force: top_force, ..Default::default() };
        upper.attach_with(&panel.first_row(), Body::default(), grip);
        lower.stitch(upper, &seam, SinewStitchDef { break_force: seam_force, ..Default::default() });
        weight.stitch(lower, &seam, SinewStitchDef::default());
        scene.add_script(move |time| {
            // It grows from 0.2 kg to 2 kg. A write would keep it awake after that.
            if time < 6.0 {
                let inverse_mass = COLUMNS as f32 / (0.2 + 0.3 * time);
                weight.write(SINEW_CHANNEL_INVERSE_MASS, 0, &[inverse_mass; COLUMNS as usize]);
            }
        });
    }
    scene
}
