//! A solver: its actors, bodies, colliders and attachments, and the step.
//!
//! A method that takes an [`Id`] expects it to be live; the boundary checks that first. A method that
//! returns an error has changed nothing.

mod actors;
mod attachments;
mod bodies;
mod channels;
mod constraints;
mod draw;
mod hash;
mod indices;
pub mod queries;
mod settings;
mod step;
mod views;

use std::collections::BTreeSet;

use actors::Actor;
pub use actors::Placement;
use bodies::Body;
pub use channels::{Channel, Sink, Source};
pub use draw::{Drawing, Viewpoint};
use indices::Indices;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
pub use settings::Settings;
pub use step::Timings;
use views::Views;

use crate::backend::cpu::{InstructionSet, Report, Threads, WorkingSet};
use crate::collision::World;
use crate::constraint::{Evaluation, PerKind};
use crate::id::Id;
use crate::math::Pose;
use crate::motion::{Field, Frame};
use crate::render::Workspace;

/// The things in a solver that a host can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Actor,
    Body,
    Collider,
    Attachment,
}

/// No result depends on the order of the maps.
pub struct Solver {
    settings: Settings,
    evaluations: PerKind<Evaluation>,
    frame: Frame,
    /// The particles and constraints of every actor.
    backend: WorkingSet,
    indices: Indices,
    views: Views,
    queries: queries::Cache,
    /// One for each thread that has drawn at once.
    workspaces: Mutex<Vec<Workspace>>,
    actors: FxHashMap<Id, Actor>,
    active_particles: usize,
    /// Actors whose pins or edges have changed since their tethers were made.
    repinned: BTreeSet<Id>,
    bodies: FxHashMap<Id, Body>,
    /// Bodies whose colliders need this step's motion. Some may be gone.
    restless: Vec<Id>,
    /// Each collider's body, and its key in `world`.
    colliders: FxHashMap<Id, (Option<Id>, usize)>,
    world: World,
    /// Each attachment's actor, and the actors that have any.
    attachments: FxHashMap<Id, Id>,
    rigged: FxHashSet<Id>,
    /// The substep length that the particles' leftover error stems from.
    pace: f32,
    /// The last step's length and its substeps'.
    last_step: (f32, f32),
    fields: Vec<Field>,
    timings: Timings,
}

impl Solver {
    /// The settings must have been checked.
    pub fn new(settings: Settings, instruction_set: InstructionSet, threads: Threads) -> Self {
        Self {
            settings,
            evaluations: Default::default(),
            frame: Frame::default(),
            backend: WorkingSet::new(instruction_set, threads),
            indices: Indices::default(),
            views: Views::default(),
            queries: queries::Cache::default(),
            workspaces: Mutex::default(),
            actors: FxHashMap::default(),
            active_particles: 0,
            repinned: BTreeSet::new(),
            bodies: FxHashMap::default(),
            restless: Vec::new(),
            colliders: FxHashMap::default(),
            world: World::default(),
            attachments: FxHashMap::default(),
            rigged: FxHashSet::default(),
            pace: 0.0,
            last_step: (0.0, 0.0),
            fields: Vec::new(),
            timings: Timings::default(),
        }
    }

    #[inline]
    pub fn has(&self, object: Object, id: Id) -> bool {
        match object {
            Object::Actor => self.actors.contains_key(&id),
            Object::Body => self.bodies.contains_key(&id),
            Object::Collider => self.colliders.contains_key(&id),
            Object::Attachment => self.attachments.contains_key(&id),
        }
    }

    pub fn count(&self, object: Object) -> usize {
        match object {
            Object::Actor => self.actors.len(),
            Object::Body => self.bodies.len(),
            Object::Collider => self.colliders.len(),
            Object::Attachment => self.attachments.len(),
        }
    }

    pub fn active_particles(&self) -> usize {
        self.active_particles
    }

    pub fn particle_capacity(&self) -> usize {
        self.indices.capacity()
    }

    pub fn instruction_set(&self) -> InstructionSet {
        self.backend.instruction_set()
    }

    pub fn set_threads(&mut self, threads: Threads) {
        self.backend.set_threads(threads);
    }

    /// How the last step went.
    pub fn report(&self) -> (&Timings, &Report) {
        (&self.timings, self.backend.report())
    }

    /// Sets the pose in the world that the frame reaches by the next step's end.
    pub fn move_frame(&mut self, pose: Pose) {
        self.frame.sweep.aim(pose);
    }

    pub fn teleport_frame(&mut self, pose: Pose) {
        self.frame.teleport(pose);
    }
}
