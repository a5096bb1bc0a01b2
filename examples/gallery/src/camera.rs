//! The orbiting camera. Screen points are in the window's logical pixels, from its top left.

use glam::camera::rh::{proj::opengl, view::look_at_mat4};
use glam::{Mat4, Quat, Vec2, Vec3};
use macroquad::window::{screen_height, screen_width};
use sinew_scenes::scene::View;

/// Half the height of what is seen 1 m from the eye, in m.
const HALF_HEIGHT: f32 = 0.32;
/// Scenes are framed for this width over height. A narrower view zooms out, and so loses nothing.
const ASPECT: f32 = 1.65;
/// In rad for each pixel.
const ORBIT_RATE: f32 = 0.006;

fn window() -> Vec2 {
    Vec2::new(screen_width(), screen_height()).max(Vec2::ONE)
}

pub struct Camera {
    pub view: View,
    /// The width that the panel covers on the left. The target is centred in the rest.
    pub margin: f32,
}

impl Camera {
    pub fn new(view: View) -> Self {
        Self { view, margin: 0.0 }
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.view.yaw) * Quat::from_rotation_x(-self.view.pitch)
    }

    fn half_height(&self) -> f32 {
        HALF_HEIGHT * (ASPECT * window().y / (window().x - self.margin).max(1.0)).clamp(1.0, 4.0)
    }

    pub fn eye(&self) -> Vec3 {
        self.view.target + self.rotation() * Vec3::Z * self.view.distance
    }

    /// From the world to clip space.
    pub fn matrix(&self) -> Mat4 {
        let (aspect, distance) = (window().x / window().y, self.view.distance);
        Mat4::from_translation(Vec3::X * (self.margin / window().x))
            * opengl::perspective(2.0 * self.half_height().atan(), aspect, 0.03 * distance, 40.0 * distance)
            * look_at_mat4(self.eye(), self.view.target, Vec3::Y)
    }

    /// Gives a world point's place on the screen, and its depth in m, which is negative behind the eye.
    pub fn projector(&self) -> impl Fn(Vec3) -> (Vec2, f32) + use<> {
        let (matrix, half) = (self.matrix(), 0.5 * window());
        move |point| {
            let clip = matrix * point.extend(1.0);
            (half + half * Vec2::new(clip.x, -clip.y) / clip.w, clip.w)
        }
    }

    /// How far a point at `depth` moves in the world when it moves by `pixels` on the screen.
    pub fn world_shift(&self, pixels: Vec2, depth: f32) -> Vec3 {
        let pixel_size = 2.0 * depth * self.half_height() / window().y;
        self.rotation() * Vec3::new(pixels.x, -pixels.y, 0.0) * pixel_size
    }

    /// The direction from the eye through a point of the screen.
    pub fn sight(&self, point: Vec2) -> Vec3 {
        let centre = 0.5 * (window() + Vec2::X * self.margin);
        self.rotation() * Vec3::NEG_Z + self.world_shift(point - centre, 1.0)
    }

    pub fn orbit(&mut self, pixels: Vec2) {
        self.view.yaw -= ORBIT_RATE * pixels.x;
        self.view.pitch = (self.view.pitch + ORBIT_RATE * pixels.y).clamp(0.0, 1.5);
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.view.target -= self.world_shift(pixels, self.view.distance);
        self.view.target.y = self.view.target.y.max(0.05);
    }

    /// Positive `notches` move closer.
    pub fn zoom(&mut self, notches: f32) {
        self.view.distance = (self.view.distance * 0.9f32.powf(notches)).clamp(0.3, 80.0);
    }
}
