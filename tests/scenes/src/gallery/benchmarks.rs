//! The benchmark scenes at the sizes that are timed, dressed for drawing.

use std::sync::Arc;

use glam::Vec3;
use sinew::ffi::*;

use super::kit::*;
use crate::scene::{Carrier, Form, Paint, Skin, View};
use crate::{Mesh, Scene, Spec, benchmarks};

pub fn hang(def: SinewSolverDef) -> Scene {
    on_rail(&benchmarks::hang(64), def, TEAL)
}

pub fn hang_large(def: SinewSolverDef) -> Scene {
    on_rail(&benchmarks::hang(256), def, BLUE)
}

pub fn hang_irregular(def: SinewSolverDef) -> Scene {
    on_rail(&benchmarks::hang_irregular(64), def, PLUM)
}

pub fn drape(def: SinewSolverDef) -> Scene {
    dressed(&benchmarks::drape(128), def, View { pitch: 0.4, ..View::at(0.5, 3.4) }, &[AMBER])
}

pub fn drape_self(def: SinewSolverDef) -> Scene {
    let scene = drape(def);
    scene.actors[0].set_flags(SINEW_ACTOR_SELF_COLLIDE);
    scene
}

pub fn crowd(def: SinewSolverDef) -> Scene {
    let view = View { target: Vec3::new(4.5, 0.0, 4.5), distance: 9.5, yaw: 0.6, pitch: 0.42 };
    dressed(&benchmarks::crowd(256, true), def, view, &HUES)
}

pub fn chains(def: SinewSolverDef) -> Scene {
    let view = View { target: Vec3::new(10.0, 1.5, 9.0), distance: 14.0, yaw: 0.9, pitch: 0.3 };
    dressed(&benchmarks::chains(1024), def, view, &HUES)
}

fn on_rail(spec: &Spec, def: SinewSolverDef, color: u32) -> Scene {
    let mut scene = dressed(spec, def, View { yaw: 0.8, ..View::at(1.6, 6.5) }, &[color]);
    add_rail(&mut scene, spec.instances[0].position.y, 1.2);
    scene
}

fn dressed(spec: &Spec, def: SinewSolverDef, view: View, colors: &[u32]) -> Scene {
    let mut scene = Scene::from_spec(spec, def);
    scene.view = view;
    for ((&actor, instance), &color) in scene.actors.iter().zip(&spec.instances).zip(colors.iter().cycle()) {
        let template = &spec.templates[instance.template];
        scene.skins.push(if template.triangles.is_empty() {
            Skin { actor, form: Form::Tube { radius: 0.02 }, paint: Paint::plain(color) }
        } else {
            let mesh = Mesh { positions: template.positions.clone(), triangles: template.triangles.clone() };
            Skin { actor, form: Form::Surface(Arc::new(mesh)), paint: gingham(color, 4.0) }
        });
    }
    for &obstacle in &spec.obstacles {
        scene.add_scenery(Carrier::default(), obstacle, STONE);
    }
    scene
}
