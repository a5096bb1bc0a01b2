//! A solver with something in it, the script that drives it, and what a viewer needs to draw that.

mod look;

use glam::Affine3A;
use sinew::ffi::*;

pub use self::look::{Form, Paint, Prop, Skin, View};
use crate::host::{Actor, Blueprint, Body, Solver, at, constraint, pose};
use crate::spec::{FRICTION, GRAVITY, RADIUS};
use crate::{Obstacle, Spec, Template};

/// A rigid transform for each time, in s.
type Path = Box<dyn Fn(f32) -> Affine3A + Send + Sync>;
type Script = Box<dyn FnMut(f32) + Send + Sync>;

pub struct Scene {
    pub solver: Solver,
    pub actors: Vec<Actor>,
    pub skins: Vec<Skin>,
    pub props: Vec<Prop>,
    /// Where a viewer starts.
    pub view: View,
    time: f64,
    frame: Option<Path>,
    movers: Vec<(Body, Path)>,
    scripts: Vec<Script>,
}

/// What props and attachments ride on: a scripted body, or by default the solver's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carrier {
    pub body: Body,
    mover: Option<usize>,
}

fn rigid(transform: Affine3A) -> SinewPose {
    let (_, rotation, position) = transform.to_scale_rotation_translation();
    pose(position, rotation)
}

impl Template {
    pub fn blueprint(&self) -> Blueprint {
        let edges = self.edges.iter().map(|edge| constraint(SINEW_CONSTRAINT_DISTANCE, edge, 0.0));
        let bends =
            self.bends.iter().map(|bend| constraint(SINEW_CONSTRAINT_BEND, bend, self.bend_compliance));
        let tethers = self.tethers.iter().map(|tether| constraint(SINEW_CONSTRAINT_TETHER, tether, 0.0));
        let constraints: Vec<_> = edges.chain(bends).chain(tethers).collect();
        Blueprint::custom(&self.positions, &self.inverse_masses, &constraints, RADIUS)
    }
}

impl Scene {
    /// An empty scene.
    pub fn new(def: SinewSolverDef, view: View) -> Self {
        Self {
            solver: Solver::new(def),
            actors: Vec::new(),
            skins: Vec::new(),
            props: Vec::new(),
            view,
            time: 0.0,
            frame: None,
            movers: Vec::new(),
            scripts: Vec::new(),
        }
    }

    /// `def` gives the threads and the instruction set; the spec gives the physics. There are no skins or
    /// props, so that the scene's memory is the solver's.
    pub fn from_spec(spec: &Spec, def: SinewSolverDef) -> Self {
        let def = SinewSolverDef {
            substeps: spec.substeps,
            gravity: GRAVITY.into(),
            damping: 0.0,
            sleep_speed: 0.0,
            ..def
        };
        let mut scene = Self::new(def, View::at(1.5, 6.0));
        let blueprints: Vec<_> = spec.templates.iter().map(Template::blueprint).collect();
        let actors = spec.instances.iter().map(|instance| {
            let def = SinewActorDef {
                pose: at(instance.position),
                flags: 0,
                friction: FRICTION,
                ..SinewActorDef::default()
            };
            scene.solver.add_with(&blueprints[instance.template], def)
        });
        scene.actors = actors.collect();
        let radius = spec.self_collision.map_or(RADIUS, |distance| 0.5 * distance);
        for actor in scene.actors.iter().filter(|_| spec.self_collision.is_some()) {
            actor.set_flags(SINEW_ACTOR_SELF_COLLIDE);
            actor.write(SINEW_CHANNEL_RADIUS, 0, &vec![radius; actor.info().particle_count as usize]);
        }
        for obstacle in &spec.obstacles {
            scene.solver.add_collider(SinewColliderDef {
                friction: FRICTION,
                thickness: RADIUS - radius,
                ..obstacle.as_sinew()
            });
        }
        scene
    }

    pub fn add_actor(
        &mut self,
        blueprint: &Blueprint,
        def: SinewActorDef,
        form: Form,
        paint: Paint,
    ) -> Actor {
        let actor = self.solver.add_with(blueprint, def);
        self.actors.push(actor);
        self.skins.push(Skin { actor, form, paint });
        actor
    }

    /// Adds a body that follows a path in the solver's frame.
    pub fn add_carrier(&mut self, path: impl Fn(f32) -> Affine3A + Send + Sync + 'static) -> Carrier {
        let body = self.solver.add_body(rigid(path(self.time())));
        self.movers.push((body, Box::new(path)));
        Carrier { body, mover: Some(self.movers.len() - 1) }
    }

    /// Adds a shape that is only drawn.
    pub fn add_scenery(&mut self, carrier: Carrier, obstacle: Obstacle, paint: Paint) {
        let place = Affine3A::from_rotation_translation(obstacle.rotation, obstacle.position);
        self.props.push(Prop { shape: obstacle.shape, carrier, place, paint });
    }

    /// Adds a collider, and draws it.
    pub fn add_solid(&mut self, carrier: Carrier, obstacle: Obstacle, friction: f32, paint: Paint) {
        self.solver.add_collider(SinewColliderDef { body: carrier.body.0, friction, ..obstacle.as_sinew() });
        self.add_scenery(carrier, obstacle, paint);
    }

    /// Makes the solver's frame follow a path in the world.
    pub fn move_frame(&mut self, path: impl Fn(f32) -> Affine3A + Send + Sync + 'static) {
        self.solver.teleport(rigid(path(self.time())));
        self.frame = Some(Box::new(path));
    }

    /// Calls `script` before each step, with the time at which that step ends.
    pub fn add_script(&mut self, script: impl FnMut(f32) + Send + Sync + 'static) {
        self.scripts.push(Box::new(script));
    }

    /// Moves the frame and the carriers, runs the scripts and steps the solver.
    pub fn step(&mut self, dt: f32) {
        self.time += f64::from(dt);
        let time = self.time();
        if let Some(path) = &self.frame {
            self.solver.set_pose(rigid(path(time)));
        }
        self.movers.iter().for_each(|(body, path)| body.move_to(rigid(path(time))));
        self.scripts.iter_mut().for_each(|script| script(time));
        self.solver.step(dt);
    }

    /// The seconds that [`Self::step`] has advanced.
    pub fn time(&self) -> f32 {
        self.time as f32
    }

    /// From the solver's frame to the world.
    pub fn frame_at(&self, time: f32) -> Affine3A {
        self.frame.as_ref().map_or(Affine3A::IDENTITY, |path| path(time))
    }

    /// From a carrier to the solver's frame.
    pub fn carrier_at(&self, carrier: Carrier, time: f32) -> Affine3A {
        carrier.mover.map_or(Affine3A::IDENTITY, |mover| self.movers[mover].1(time))
    }
}
