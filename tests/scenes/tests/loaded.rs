//! Mesh files load as an engine would pass them on, or say why not.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use sinew_scenes::{load, shared_meshes};

fn write(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

fn triangle_bytes() -> Vec<u8> {
    [Vec3::ZERO, Vec3::X, Vec3::Y].iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect()
}

/// One triangle without indices, doubled in size by its node and moved along z by the parent.
fn triangle_gltf(uri: &str) -> String {
    r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 0, 5], "children": [1]}, {"scale": [2, 2, 2], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "URI"}], "images": [{"uri": "absent.png"}]}"#
        .replace("URI", uri)
}

#[test]
fn obj_splits_at_uv_seams_and_needs_no_materials() {
    let text = "mtllib absent.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nvt 0 0\nvt 1 1\n\
                f 1/1 2/1 3/1 4/1\nf 2/2 5/1 3/1\n";
    let mesh = load(write("seam.OBJ", text)).unwrap();
    assert_eq!((mesh.positions.len(), mesh.triangles.len()), (6, 3));
}

#[test]
fn gltf_reads_external_and_embedded_buffers_and_applies_transforms() {
    write("one triangle.bin", triangle_bytes());
    let embedded =
        format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(triangle_bytes()));
    for uri in ["one%20triangle.bin", &embedded] {
        let mesh = load(write("triangle.gltf", triangle_gltf(uri))).unwrap();
        assert_eq!(mesh.triangles, [[0, 1, 2]]);
        assert_eq!(mesh.bounds(), (Vec3::new(0.0, 0.0, 5.0), Vec3::new(2.0, 2.0, 5.0)));
    }
}

#[test]
fn errors_name_the_file_and_the_cause() {
    write("short.bin", [0; 8]);
    for (path, cause) in [
        (PathBuf::from("absent.obj"), "os error"),
        (write("mesh.fbx", ""), "extension"),
        (write("empty.obj", ""), "no triangles"),
        (write("stray.obj", "v 0 0 0\nf 1 2 3\n"), "out of bounds"),
        (write("no_buffer.gltf", triangle_gltf("absent.bin")), "absent.bin"),
        (write("short.gltf", triangle_gltf("short.bin")), "outside their buffer"),
    ] {
        let message = load(&path).unwrap_err().to_string();
        assert!(message.contains(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
}

#[test]
fn shared_meshes_have_their_known_counts_and_are_in_metres() {
    let Some(meshes) = shared_meshes() else { return };
    for (name, vertices, triangles) in [
        ("banner", 161, 97),
        ("blouse_and_skirt", 2446, 4192),
        ("flag_nonmanifold", 232, 132),
        ("fox_skinned", 1728, 576),
        ("rogue_with_cape", 3511 + 56, 4263 + 84),
        ("skirt_tube", 740, 1368),
        ("spot_closed", 829, 1654),
        ("suzanne", 8098, 15744),
        ("torus", 2304, 4608),
    ] {
        let (_, mesh) = meshes.iter().find(|(found, _)| found == name).expect(name);
        assert_eq!((mesh.positions.len(), mesh.triangles.len()), (vertices, triangles), "{name}");
        let (min, max) = mesh.bounds();
        assert!((0.5..4.0).contains(&(max - min).max_element()), "{name} spans {}", max - min);
    }
}
