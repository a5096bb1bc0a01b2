//! Draws the solver's debug lines over a scene.

use glam::Vec3;
use macroquad::prelude as quad;
use sinew::ffi::*;
use sinew_scenes::Scene;

use crate::camera::Camera;

/// The name of each `SINEW_LINES_*` bit, in the panel and on the command line.
pub const KINDS: [(&str, u32); 6] = [
    ("colliders", SINEW_LINES_COLLIDERS),
    ("distances", SINEW_LINES_DISTANCES),
    ("tethers", SINEW_LINES_TETHERS),
    ("attachments", SINEW_LINES_ATTACHMENTS),
    ("bodies", SINEW_LINES_BODIES),
    ("contacts", SINEW_LINES_CONTACTS),
];

/// The share of the way to the eye that a line is moved, so that the surface that it lies on does not hide it.
const LIFT: f32 = 0.005;

impl quad::Camera for Camera {
    fn matrix(&self) -> quad::Mat4 {
        quad::Mat4::from_cols_array(&Camera::matrix(self).to_cols_array())
    }

    fn depth_enabled(&self) -> bool {
        true
    }

    fn render_pass(&self) -> Option<quad::RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}

pub fn draw(scene: &Scene, kinds: u32, camera: &Camera) {
    let (frame, eye) = (scene.frame_at(scene.time()), camera.eye());
    let place = |end: SinewVec3| frame.transform_point3(Vec3::from(end)).lerp(eye, LIFT).to_array().into();
    quad::set_camera(camera);
    for line in scene.solver.lines(kinds) {
        quad::draw_line_3d(place(line.start), place(line.end), line.color.to_be_bytes().into());
    }
    quad::set_default_camera();
}
