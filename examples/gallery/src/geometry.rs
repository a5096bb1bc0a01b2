//! A whole scene as one triangle mesh in the world, so that any number of actors is one draw call.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};
use sinew::ffi::*;
use sinew_scenes::scene::{Figure, Form, Paint, Skin};
use sinew_scenes::{Mesh, Scene};

use crate::shapes;

/// With more props or actors than this, round shapes are drawn coarsely.
const CROWDED: usize = 200;
const PROP_GLOSS: u8 = 160;

/// The part of a vertex that seldom changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Finish {
    /// How many repeats of each set of stripes lie between the rest shape's origin and the vertex.
    stripes: [f32; 2],
    /// The alpha of each is the gloss.
    colors: [[u8; 4]; 2],
}

impl Finish {
    fn new(rest: Vec3, paint: Paint, gloss: u8) -> Self {
        let colors = paint.colors.map(|rgb| (rgb << 8 | u32::from(gloss)).to_be_bytes());
        Self { stripes: paint.stripes.map(|axis| axis.dot(rest)), colors }
    }
}

/// A prop's vertices, with their positions and normals at rest and the paint that they have.
struct Model {
    vertices: Range<usize>,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    paint: Paint,
}

#[derive(Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub finishes: Vec<Finish>,
    pub triangles: Vec<[u32; 3]>,
    /// The vertices of each of the scene's skins.
    skins: Vec<Range<usize>>,
    props: Vec<Model>,
    /// The points of a ball of radius 1.
    ball: Vec<Vec3>,
    tube_section: Vec<Vec2>,
    tube_path: Vec<Vec3>,
}

impl Geometry {
    pub fn new(scene: &Scene) -> Self {
        let crowded = scene.skins.len().max(scene.props.len()) > CROWDED;
        let (tube_sides, prop_sides) = if crowded { (4, 12) } else { (10, 40) };
        let mut geometry = Self { tube_section: shapes::circle(tube_sides), ..Self::default() };
        let ball = Mesh::sphere(1.0, prop_sides, prop_sides / 2);
        for Skin { actor, form, paint } in &scene.skins {
            let vertices = match form {
                Form::Cloth(mesh) | Form::Surface(mesh) => geometry.append(mesh, *paint, 30),
                Form::Tube { .. } => {
                    geometry.append(&straight_tube(&actor.positions(), tube_sides), *paint, 90)
                }
                Form::Ball { .. } => geometry.append(&ball, *paint, PROP_GLOSS),
            };
            geometry.skins.push(vertices);
        }
        geometry.ball = ball.positions;
        for prop in &scene.props {
            let (mesh, normals) = shapes::solid(&prop.figure, prop_sides);
            let vertices = geometry.append(&mesh, prop.paint, PROP_GLOSS);
            geometry.props.push(Model { vertices, positions: mesh.positions, normals, paint: prop.paint });
        }
        geometry
    }

    /// A chequered square, 2 `reach` m across, at y = 0.
    pub fn floor(reach: f32) -> Self {
        let mesh = Mesh::grid(33, 33, 2.0 * reach, 2.0 * reach);
        let mesh = mesh.transformed(Affine3A::from_translation(Vec3::NEG_Z * reach));
        let mut geometry = Self::default();
        geometry.append(&mesh, Paint::checked([0xc4c8ce, 0xb6bbc3], [Vec3::X, Vec3::Z], 1.0), 0);
        geometry
    }

    fn append(&mut self, mesh: &Mesh, paint: Paint, gloss: u8) -> Range<usize> {
        let first = self.positions.len();
        self.finishes.extend(mesh.positions.iter().map(|&rest| Finish::new(rest, paint, gloss)));
        self.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|i| first as u32 + i)));
        self.positions.extend(&mesh.positions);
        self.normals.resize(self.positions.len(), Vec3::Y);
        first..self.positions.len()
    }

    /// Poses everything as it is at `time`, which is `blend` of the way through the last step.
    pub fn update(&mut self, scene: &Scene, time: f32, blend: f32) {
        let frame = scene.frame_at(time);
        let [x_axis, y_axis, z_axis, origin] =
            frame.to_cols_array_2d().map(|column| Vec3::from(column).into());
        let def = SinewDrawDef { blend, x_axis, y_axis, z_axis, origin, ..SinewDrawDef::default() };
        for (Skin { actor, form, .. }, vertices) in scene.skins.iter().zip(&self.skins) {
            let (positions, normals) =
                (&mut self.positions[vertices.clone()], &mut self.normals[vertices.clone()]);
            match form {
                Form::Cloth(_) => {
                    actor.draw_into(SINEW_DRAW_VERTICES, def, positions);
                    actor.draw_into(SINEW_DRAW_NORMALS, def, normals);
                }
                Form::Surface(mesh) => {
                    actor.draw_into(SINEW_DRAW_PARTICLES, def, positions);
                    shapes::smooth_normals(positions, &mesh.triangles, normals);
                }
                &Form::Tube { radius } => {
                    self.tube_path.resize(actor.info().particle_count as usize, Vec3::ZERO);
                    actor.draw_into(SINEW_DRAW_PARTICLES, def, &mut self.tube_path);
                    shapes::tube(&self.tube_path, radius, &self.tube_section, positions, normals);
                }
                &Form::Ball { radius } => {
                    let mut centre = [Vec3::ZERO];
                    actor.draw_into(SINEW_DRAW_PARTICLES, def, &mut centre);
                    normals.copy_from_slice(&self.ball);
                    positions
                        .iter_mut()
                        .zip(&self.ball)
                        .for_each(|(position, out)| *position = centre[0] + out * radius);
                }
            }
        }
        for (prop, model) in scene.props.iter().zip(&self.props) {
            let place = frame * scene.carrier_at(prop.carrier, time) * prop.place;
            let (positions, normals) =
                (&mut self.positions[model.vertices.clone()], &mut self.normals[model.vertices.clone()]);
            positions.copy_from_slice(&model.positions);
            normals.copy_from_slice(&model.normals);
            if let Figure::Skinned(mesh, skinning) = &prop.figure {
                positions.iter_mut().for_each(|position| *position = skinning(*position, time));
                shapes::smooth_normals(positions, &mesh.triangles, normals);
            }
            positions.iter_mut().for_each(|position| *position = place.transform_point3(*position));
            normals.iter_mut().for_each(|normal| *normal = place.transform_vector3(*normal));
        }
    }

    /// Gives the props their present paint, and returns whether any had changed.
    pub fn repaint(&mut self, scene: &Scene) -> bool {
        let mut changed = false;
        for (prop, model) in scene.props.iter().zip(&mut self.props) {
            if std::mem::replace(&mut model.paint, prop.paint) != prop.paint {
                changed = true;
                for (vertex, &rest) in model.vertices.clone().zip(&model.positions) {
                    self.finishes[vertex] = Finish::new(rest, prop.paint, PROP_GLOSS);
                }
            }
        }
        changed
    }
}

/// The rings that [`shapes::tube`] writes for a path, each at its distance along y.
fn straight_tube(path: &[Vec3], sides: u32) -> Mesh {
    let mut heights = vec![0.0; 2];
    for link in path.windows(2) {
        heights.push(heights[heights.len() - 1] + link[0].distance(link[1]));
    }
    heights.push(heights[heights.len() - 1]);
    Mesh {
        positions: heights.iter().flat_map(|&y| std::iter::repeat_n(Vec3::Y * y, sides as usize)).collect(),
        triangles: shapes::ring_triangles(heights.len() as u32, sides),
    }
}
