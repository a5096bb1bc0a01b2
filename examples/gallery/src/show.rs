//! One exhibit on the screen: its simulation, its triangles and its camera.

use std::time::Instant;

use crate::camera::Camera;
use crate::catalog::Exhibit;
use crate::geometry::Geometry;
use crate::player::{Player, ms_since};
use crate::render::{Buffers, Renderer};

pub struct Show {
    pub player: Player,
    pub camera: Camera,
    geometry: Geometry,
    buffers: Buffers,
}

impl Show {
    pub fn new(exhibit: &Exhibit, worker_count: u32) -> Self {
        let player = Player::new(exhibit, worker_count);
        let geometry = Geometry::new(&player.scene);
        Self { camera: Camera::new(player.scene.view), buffers: Buffers::new(&geometry), player, geometry }
    }

    pub fn draw(&mut self, renderer: &Renderer) {
        let start = Instant::now();
        self.geometry.update(&self.player.scene, self.player.shown_time(), self.player.blend);
        self.player.timings.vertices.add(ms_since(start));
        self.buffers.update(&self.geometry);
        renderer.draw(&self.buffers, &self.camera);
    }
}
