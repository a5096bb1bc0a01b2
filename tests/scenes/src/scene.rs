//! A solver with something in it, and what a viewer needs to draw that.

use sinew::ffi::*;

use crate::host::{Actor, Blueprint, Solver, at, constraint};
use crate::spec::{FRICTION, GRAVITY, RADIUS};
use crate::{Spec, Template};

pub struct Scene {
    pub solver: Solver,
    pub actors: Vec<Actor>,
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
    /// `def` gives the threads and the instruction set; the spec gives the physics.
    pub fn from_spec(spec: &Spec, def: SinewSolverDef) -> Self {
        let solver = Solver::new(SinewSolverDef {
            substeps: spec.substeps,
            gravity: GRAVITY.into(),
            damping: 0.0,
            ..def
        });
        let blueprints: Vec<_> = spec.templates.iter().map(Template::blueprint).collect();
        let actors = spec.instances.iter().map(|instance| {
            let def =
                SinewActorDef { pose: at(instance.position), friction: FRICTION, ..SinewActorDef::default() };
            solver.add_with(&blueprints[instance.template], def)
        });
        let actors = actors.collect();
        for obstacle in &spec.obstacles {
            solver.add_collider(SinewColliderDef { friction: FRICTION, ..obstacle.as_sinew() });
        }
        Self { solver, actors }
    }
}
