//! Draws a scene and the floor, lit on both sides and with the sun's shadows.
//!
//! It uses miniquad, macroquad's own lower layer, because macroquad's meshes stop at 16-bit indices.

use glam::camera::rh::{proj::opengl, view::look_to_mat4};
use glam::{Mat4, Vec3};
use macroquad::miniquad::*;
use macroquad::window::get_internal_gl;

use crate::camera::Camera;
use crate::geometry::Geometry;

const SHADOW_SIZE: u32 = 2048;
/// The colour of the distance, in sRGB.
const HAZE: Vec3 = Vec3::new(0.84, 0.87, 0.91);
/// Toward the sun.
const SUN: Vec3 = Vec3::new(-0.48, 0.64, 0.6);

fn backend() -> &'static mut dyn RenderingBackend {
    // SAFETY: this runs on the window's thread, and no caller keeps the result across another call.
    unsafe { get_internal_gl() }.quad_context
}

/// As `surface.vert` and `surface.frag` declare them. They are floats, since glam's types may be padded.
#[repr(C)]
struct Uniforms {
    to_clip: [f32; 16],
    to_shadow: [f32; 16],
    eye: [f32; 3],
    sun: [f32; 3],
    haze: [f32; 3],
    haze_distance: f32,
    shadow_texel: f32,
}

const UNIFORMS: [(&str, UniformType); 7] = [
    ("to_clip", UniformType::Mat4),
    ("to_shadow", UniformType::Mat4),
    ("eye", UniformType::Float3),
    ("sun", UniformType::Float3),
    ("haze", UniformType::Float3),
    ("haze_distance", UniformType::Float1),
    ("shadow_texel", UniformType::Float1),
];

/// The buffers are a [`Geometry`]'s positions, normals and finishes.
const ATTRIBUTES: [VertexAttribute; 5] = [
    VertexAttribute::with_buffer("position", VertexFormat::Float3, 0),
    VertexAttribute::with_buffer("normal", VertexFormat::Float3, 1),
    VertexAttribute::with_buffer("stripes", VertexFormat::Float2, 2),
    VertexAttribute::with_buffer("first_color", VertexFormat::Byte4, 2),
    VertexAttribute::with_buffer("second_color", VertexFormat::Byte4, 2),
];

/// A [`Geometry`]'s copy on the graphics device.
pub struct Buffers {
    vertices: [BufferId; 3],
    indices: BufferId,
    index_count: i32,
}

impl Buffers {
    pub fn new(geometry: &Geometry) -> Self {
        let (gl, indices) = (backend(), geometry.triangles.as_flattened());
        let vertices = [
            (BufferUsage::Stream, BufferSource::slice(&geometry.positions)),
            (BufferUsage::Stream, BufferSource::slice(&geometry.normals)),
            (BufferUsage::Immutable, BufferSource::slice(&geometry.finishes)),
        ];
        Self {
            vertices: vertices.map(|(usage, data)| gl.new_buffer(BufferType::VertexBuffer, usage, data)),
            indices: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(indices),
            ),
            index_count: indices.len() as i32,
        }
    }

    pub fn update(&self, geometry: &Geometry) {
        backend().buffer_update(self.vertices[0], BufferSource::slice(&geometry.positions));
        backend().buffer_update(self.vertices[1], BufferSource::slice(&geometry.normals));
    }

    fn draw(&self, gl: &mut dyn RenderingBackend, textures: &[TextureId]) {
        gl.apply_bindings_from_slice(&self.vertices, self.indices, textures);
        gl.draw(0, self.index_count, 1);
    }
}

impl Drop for Buffers {
    fn drop(&mut self) {
        self.vertices.into_iter().chain([self.indices]).for_each(|buffer| backend().delete_buffer(buffer));
    }
}

pub struct Renderer {
    surface: Pipeline,
    shadow: Pipeline,
    shadow_map: TextureId,
    shadow_pass: RenderPass,
    floor: Buffers,
}

impl Renderer {
    pub fn new() -> Self {
        let shadow_map = backend().new_render_texture(TextureParams {
            format: TextureFormat::Depth32,
            width: SHADOW_SIZE,
            height: SHADOW_SIZE,
            ..TextureParams::default()
        });
        let surface = [include_str!("render/surface.vert"), include_str!("render/surface.frag")];
        let shadow = [include_str!("render/shadow.vert"), include_str!("render/shadow.frag")];
        Self {
            surface: pipeline(surface, &ATTRIBUTES, &UNIFORMS, &["shadow_map"]),
            shadow: pipeline(shadow, &ATTRIBUTES[..1], &UNIFORMS[..1], &[]),
            shadow_map,
            shadow_pass: backend().new_render_pass_mrt(&[], None, Some(shadow_map)),
            floor: Buffers::new(&Geometry::floor(800.0)),
        }
    }

    pub fn draw(&self, scene: &Buffers, camera: &Camera) {
        let reach = 1.1 * camera.view.distance;
        let to_shadow: Mat4 = opengl::orthographic(-reach, reach, -reach, reach, -3.0 * reach, 3.0 * reach)
            * look_to_mat4(camera.view.target, -SUN, Vec3::Y);
        let gl = backend();

        gl.begin_pass(
            Some(self.shadow_pass),
            PassAction::Clear { color: None, depth: Some(1.0), stencil: None },
        );
        gl.apply_pipeline(&self.shadow);
        gl.apply_uniforms(UniformsSource::table(&to_shadow.to_cols_array()));
        scene.draw(gl, &[]);
        gl.end_render_pass();

        gl.begin_default_pass(PassAction::clear_color(HAZE.x, HAZE.y, HAZE.z, 1.0));
        gl.apply_pipeline(&self.surface);
        gl.apply_uniforms(UniformsSource::table(&Uniforms {
            to_clip: camera.matrix().to_cols_array(),
            to_shadow: to_shadow.to_cols_array(),
            eye: camera.eye().into(),
            sun: SUN.into(),
            haze: HAZE.into(),
            haze_distance: 8.0 + 4.0 * camera.view.distance,
            shadow_texel: 2.0 * reach / SHADOW_SIZE as f32,
        }));
        scene.draw(gl, &[self.shadow_map]);
        self.floor.draw(gl, &[self.shadow_map]);
        gl.end_render_pass();
    }
}

fn pipeline(
    [vertex, fragment]: [&str; 2],
    attributes: &[VertexAttribute],
    uniforms: &[(&str, UniformType)],
    images: &[&str],
) -> Pipeline {
    let uniforms = uniforms.iter().map(|&(name, kind)| UniformDesc::new(name, kind)).collect();
    let images = images.iter().map(|&name| name.into()).collect();
    let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images };
    let shader = backend()
        .new_shader(ShaderSource::Glsl { vertex, fragment }, meta)
        .unwrap_or_else(|error| panic!("the gallery needs OpenGL 3.2: {error}"));
    let params = PipelineParams {
        depth_test: Comparison::LessOrEqual,
        depth_write: true,
        ..PipelineParams::default()
    };
    backend().new_pipeline(&vec![BufferLayout::default(); 3], attributes, shader, params)
}
