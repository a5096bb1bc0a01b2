//! One exhibit on the screen: its simulation, its triangles and its camera.

use std::time::Instant;

use crate::camera::Camera;
use crate::catalog::Exhibit;
use crate::geometry::Geometry;
use crate::lines;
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

    /// With any `SINEW_LINES_*` bits it draws the last step's end, which is where the lines are.
    pub fn draw(&mut self, renderer: &Renderer, line_kinds: u32) {
        let (start, scene) = (Instant::now(), &self.player.scene);
        let (time, blend) =
            if line_kinds == 0 { (self.player.shown_time(), self.player.blend) } else { (scene.time(), 1.0) };
        self.geometry.update(scene, time, blend);
        if self.geometry.repaint(scene) {
            self.buffers = Buffers::new(&self.geometry);
        }
        self.player.timings.vertices.add(ms_since(start));
        self.buffers.update(&self.geometry);
        renderer.draw(&self.buffers, &self.camera);
        lines::draw(scene, line_kinds, &self.camera);
    }
}
