//! A solver with something in it, the script that drives it, and what a viewer needs to draw that.

mod look;

use glam::{Affine3A, Quat, Vec3};
use sinew::ffi::*;

pub use self::look::{Figure, Form, Paint, Prop, Skin, Skinning, View};
use crate::host::{Actor, Blueprint, Body, Solver, at, constraint, move_vertices, pose};
use crate::rigid::{Rigid, Twin};
use crate::spec::{FRICTION, GRAVITY, RADIUS};
use crate::{Mesh, Obstacle, Shape, Spec, Template};

/// A rigid transform for each time, in s.
type Path = Box<dyn Fn(f32) -> Affine3A + Send + Sync>;
type Script = Box<dyn FnMut(f32) + Send + Sync>;
type Listener = Box<dyn FnMut(&SinewEvent, &mut [Prop]) + Send + Sync>;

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
    listeners: Vec<Listener>,
    /// The host engine, once there is a body with mass.
    host: Option<Rigid>,
}

/// What props and attachments ride on: a scripted body, one of Rapier's, or by default the solver's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carrier {
    pub body: Body,
    drive: Drive,
}

#[derive(Clone, Copy, Debug, Default)]
enum Drive {
    #[default]
    Fixed,
    /// An index into `Scene::movers`.
    Path(usize),
    Host(Twin),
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
            listeners: Vec::new(),
            host: None,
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
        Carrier { body, drive: Drive::Path(self.movers.len() - 1) }
    }

    /// Adds a solid that Rapier moves, and draws it. Of the scene's other solids it feels only a floor at y = 0.
    pub fn add_rigid(&mut self, obstacle: Obstacle, mass: f32, paint: Paint) -> Carrier {
        let origin = Obstacle { position: Vec3::ZERO, rotation: Quat::IDENTITY, ..obstacle };
        let host = self.host.get_or_insert_with(|| {
            let mut host = Rigid::new(&self.solver);
            host.add_fixed(Obstacle { shape: Shape::Plane, ..origin });
            host
        });
        let twin = host.add(&self.solver, obstacle, mass, 0.0);
        let carrier = Carrier { body: twin.body, drive: Drive::Host(twin) };
        self.add_scenery(carrier, origin, paint);
        carrier
    }

    /// Adds a shape that is only drawn.
    pub fn add_scenery(&mut self, carrier: Carrier, obstacle: Obstacle, paint: Paint) {
        let place = Affine3A::from_rotation_translation(obstacle.rotation, obstacle.position);
        self.props.push(Prop { figure: Figure::Shape(obstacle.shape), carrier, place, paint });
    }

    /// Adds a collider, and draws it.
    pub fn add_solid(&mut self, carrier: Carrier, obstacle: Obstacle, friction: f32, paint: Paint) {
        self.solver.add_collider(SinewColliderDef { body: carrier.body.0, friction, ..obstacle.as_sinew() });
        self.add_scenery(carrier, obstacle, paint);
    }

    /// Adds a collider that is fixed at `position`, and draws it as `mesh`.
    pub fn add_fixture(&mut self, position: Vec3, def: SinewColliderDef, mesh: Mesh, paint: Paint) {
        self.solver.add_collider(SinewColliderDef { pose: at(position), ..def });
        let place = Affine3A::from_translation(position);
        self.props.push(Prop { figure: Figure::Mesh(mesh), carrier: Carrier::default(), place, paint });
    }

    /// Adds a mesh collider that changes shape, and draws it.
    pub fn add_skinned(&mut self, mesh: Mesh, skinning: Skinning, def: SinewColliderDef, paint: Paint) {
        let figure = Figure::Skinned(mesh.clone(), skinning);
        self.props.push(Prop { figure, carrier: Carrier::default(), place: Affine3A::IDENTITY, paint });
        let posed = move |time| mesh.mapped(|rest| skinning(rest, time));
        let first = posed(self.time());
        let def = SinewColliderDef { shape: SINEW_SHAPE_MESH, mesh: first.as_sinew(), ..def };
        let collider = self.solver.add_collider(def);
        self.add_script(move |time| move_vertices(collider, &posed(time).positions));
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

    /// Calls `listener` with each event, after its step. It may repaint the props.
    pub fn add_listener(&mut self, listener: impl FnMut(&SinewEvent, &mut [Prop]) + Send + Sync + 'static) {
        self.listeners.push(Box::new(listener));
    }

    /// Moves the frame and the carriers, runs the scripts, steps the solver and the host, and tells the listeners.
    pub fn step(&mut self, dt: f32) {
        self.time += f64::from(dt);
        let time = self.time();
        if let Some(path) = &self.frame {
            self.solver.set_pose(rigid(path(time)));
        }
        self.movers.iter().for_each(|(body, path)| body.move_to(rigid(path(time))));
        self.scripts.iter_mut().for_each(|script| script(time));
        match &mut self.host {
            Some(host) => host.step(&self.solver, dt),
            None => self.solver.step(dt),
        }
        for listener in &mut self.listeners {
            self.solver.events().iter().for_each(|event| listener(event, &mut self.props));
        }
    }

    /// The seconds that [`Self::step`] has advanced.
    pub fn time(&self) -> f32 {
        self.time as f32
    }

    /// From the solver's frame to the world.
    pub fn frame_at(&self, time: f32) -> Affine3A {
        self.frame.as_ref().map_or(Affine3A::IDENTITY, |path| path(time))
    }

    /// From a carrier to the solver's frame. For one of Rapier's, `time` must be near the present.
    pub fn carrier_at(&self, carrier: Carrier, time: f32) -> Affine3A {
        match (carrier.drive, &self.host) {
            (Drive::Path(mover), _) => self.movers[mover].1(time),
            (Drive::Host(twin), Some(host)) => host.coasted(twin, time - self.time()),
            _ => Affine3A::IDENTITY,
        }
    }
}
