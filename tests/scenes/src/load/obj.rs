//! Wavefront OBJ, with one vertex for each pair of position and texture coordinate.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use glam::Vec3;

use super::Cause;
use crate::Mesh;

pub fn read(path: &Path) -> Result<Mesh, Cause> {
    let options = tobj::LoadOptions { single_index: false, ..tobj::GPU_LOAD_OPTIONS };
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut BufReader::new(File::open(path)?), &options, no_materials)?;
    let mut mesh = Mesh::default();
    for model in &models {
        mesh.append(&split_at_seams(&model.mesh));
    }
    Ok(mesh)
}

fn split_at_seams(source: &tobj::Mesh) -> Mesh {
    let mut positions = Vec::new();
    let mut vertices = HashMap::new();
    let mut vertex = |corner: usize| {
        let position = source.indices[corner] as usize;
        *vertices.entry((position, source.texcoord_indices.get(corner))).or_insert_with(|| {
            positions.push(Vec3::from_slice(&source.positions[3 * position..]));
            positions.len() as u32 - 1
        })
    };
    let triangles = (0..source.indices.len() / 3).map(|t| [0, 1, 2].map(|k| vertex(3 * t + k))).collect();
    Mesh { positions, triangles }
}
