//! A solver: its actors, bodies, colliders and attachments, and the step.
//!
//! A method that takes an [`Id`] expects it to be live; the boundary checks that first. A method that
//! returns an error has changed nothing.

mod actors;
mod atlas;
mod attachments;
mod bodies;
mod carrying;
mod channels;
mod colliders;
mod constraints;
mod draw;
mod dynamics;
mod events;
mod hash;
mod indices;
mod islands;
mod jumps;
mod lines;
pub mod queries;
mod refinement;
mod settings;
mod sleep;
mod step;
mod views;

use std::collections::BTreeSet;

use actors::{Actor, Roll};
pub use actors::{Flags, Placement};
use atlas::Atlas;
use attachments::Attachment;
pub use attachments::Strength;
use bodies::Body;
pub use channels::{Channel, Sink, Source};
pub use draw::{Drawing, Viewpoint};
use events::Events;
pub use events::{Event, Happening, Partner};
use glam::Vec3;
use indices::Indices;
use islands::Islands;
pub use lines::Layer;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
pub use settings::Settings;
pub use step::Timings;
use views::Views;

use crate::backend::Pace;
use crate::backend::cpu::{InstructionSet, Report, Threads, WorkingSet};
use crate::collision::World;
use crate::constraint::{Evaluation, PerKind};
use crate::id::Id;
use crate::math::Pose;
use crate::motion::Frame;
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
    /// Room to sort ids for debug lines.
    traced: Mutex<Vec<Id>>,
    actors: FxHashMap<Id, Actor>,
    /// Their ids, rising.
    order: Vec<Id>,
    active_particles: usize,
    roll: Roll,
    /// The enabled actors that are not asleep; while `untidy`, also some that were, and some twice.
    awake: Vec<Id>,
    untidy: bool,
    /// Actors that were disabled since the last step. Some may be gone.
    idled: Vec<Id>,
    /// Actors whose pins or edges have changed since their tethers were made.
    repinned: BTreeSet<Id>,
    /// Actors whose exemptions are out of date.
    rerigged: BTreeSet<Id>,
    atlas: Atlas,
    islands: Islands,
    bodies: FxHashMap<Id, Body>,
    /// Those with mass.
    massive: BTreeSet<Id>,
    /// Bodies whose colliders need this step's motion. Some may be gone.
    restless: Vec<Id>,
    /// Whether the bodies' loads have yet to be summed for the last step.
    owes_loads: bool,
    /// Each collider's key in `world`.
    colliders: FxHashMap<Id, usize>,
    /// Colliders whose meshes change shape in the coming step. Some may be gone.
    deforming: Vec<Id>,
    world: World,
    attachments: FxHashMap<Id, Attachment>,
    /// Those with a break force.
    breakable: BTreeSet<Id>,
    events: Events,
    /// Counts the steps.
    serial: u64,
    /// The acceleration that sleepers came to rest under.
    steady_field: Vec3,
    /// The substep length that the particles' leftover error stems from.
    recent_h: f32,
    /// The last step's length and substeps.
    last_step: (f32, u32),
    pace: Pace,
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
            traced: Mutex::default(),
            actors: FxHashMap::default(),
            order: Vec::new(),
            active_particles: 0,
            roll: Roll::default(),
            awake: Vec::new(),
            untidy: false,
            idled: Vec::new(),
            repinned: BTreeSet::new(),
            rerigged: BTreeSet::new(),
            atlas: Atlas::default(),
            islands: Islands::default(),
            bodies: FxHashMap::default(),
            massive: BTreeSet::new(),
            restless: Vec::new(),
            owes_loads: false,
            colliders: FxHashMap::default(),
            deforming: Vec::new(),
            world: World::default(),
            attachments: FxHashMap::default(),
            breakable: BTreeSet::new(),
            events: Events::default(),
            serial: 0,
            steady_field: Vec3::ZERO,
            recent_h: 0.0,
            last_step: (0.0, 0),
            pace: Pace::default(),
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

    pub fn sleeping_actors(&self) -> usize {
        self.atlas.sleepers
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
