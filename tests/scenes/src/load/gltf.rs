//! glTF and GLB: the triangles of the default scene, merged, with skinned meshes in bind pose.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Affine3A, Mat4, Vec3};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Buffer, Gltf, Primitive};
use percent_encoding::percent_decode_str;

use super::Cause;
use crate::Mesh;

pub fn read(path: &Path) -> Result<Mesh, Cause> {
    let file = Gltf::from_slice(&fs::read(path)?)?;
    let buffers: Vec<_> = file.buffers().map(|b| read_buffer(&b, &file, path)).collect::<Result<_, _>>()?;
    let scene = file.default_scene().or_else(|| file.scenes().next()).ok_or("it has no scene")?;

    let mut mesh = Mesh::default();
    let mut visited = vec![false; file.nodes().len()];
    let mut nodes: Vec<_> = scene.nodes().map(|node| (node, Affine3A::IDENTITY)).collect();
    while let Some((node, parent)) = nodes.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            return Err(format!("node {} occurs twice in the scene", node.index()).into());
        }
        let world = parent * Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        // The format ignores the transform of a skinned mesh's node.
        let placement = if node.skin().is_some() { Affine3A::IDENTITY } else { world };
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            mesh.append(&read_primitive(&primitive, &buffers)?.transformed(placement));
        }
        nodes.extend(node.children().map(|child| (child, world)));
    }
    Ok(mesh)
}

fn read_buffer(buffer: &Buffer, file: &Gltf, path: &Path) -> Result<Vec<u8>, Cause> {
    let Source::Uri(uri) = buffer.source() else {
        return Ok(file.blob.clone().ok_or("its binary chunk is missing")?);
    };
    if uri.starts_with("data:") {
        let (_, text) = uri.split_once(";base64,").ok_or("a data URI is not base64")?;
        return Ok(BASE64_STANDARD.decode(text)?);
    }
    let beside = path.with_file_name(&*percent_decode_str(uri).decode_utf8()?);
    Ok(fs::read(&beside).map_err(|error| format!("buffer {}: {error}", beside.display()))?)
}

/// Points and lines give an empty mesh.
fn read_primitive(primitive: &Primitive, buffers: &[Vec<u8>]) -> Result<Mesh, Cause> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<_> =
        reader.read_positions().ok_or("positions lie outside their buffer")?.map(Vec3::from).collect();
    let indices: Vec<_> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or("indices lie outside their buffer")?.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.len()) {
        return Err(format!("index {index} is past the {} vertices of its primitive", positions.len()).into());
    }
    let windows = indices.windows(3);
    let triangles = match primitive.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => windows.enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]]).collect(),
        Mode::TriangleFan => windows.map(|w| [indices[0], w[1], w[2]]).collect(),
        _ => return Ok(Mesh::default()),
    };
    Ok(Mesh { positions, triangles })
}
