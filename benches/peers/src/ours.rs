//! Sinew as a contender, through its C ABI.

use glam::Vec3;
use sinew::ffi::*;
use sinew_scenes::spec::DT;
use sinew_scenes::{Scene, Spec};

use crate::contender::Contender;
use crate::heap::live_bytes;

pub struct Sinew {
    pub scene: Scene,
    positions: Vec<Vec<Vec3>>,
    heap_before: usize,
}

impl Sinew {
    pub fn new(spec: &Spec, def: SinewSolverDef) -> Self {
        let positions = spec
            .instances
            .iter()
            .map(|instance| spec.templates[instance.template].positions.clone())
            .collect();
        let heap_before = live_bytes();
        Self { scene: Scene::from_spec(spec, def), positions, heap_before }
    }

    /// Right only while nothing else has been left allocated since [`Self::new`].
    pub fn heap_bytes(&self) -> usize {
        live_bytes() - self.heap_before
    }
}

impl Contender for Sinew {
    fn frame(&mut self) {
        self.scene.solver.step(DT);
        for (actor, positions) in self.scene.actors.iter().zip(&mut self.positions) {
            actor.read_into(SINEW_CHANNEL_POSITION, positions);
        }
    }

    fn positions(&self, instance: usize) -> &[Vec3] {
        &self.positions[instance]
    }
}
