//! Reads mesh files as an engine would pass them on: triangulated, and not welded.

mod gltf;
mod obj;

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};

use glam::{Affine3A, Vec3};

use crate::Mesh;

type Cause = Box<dyn Error>;
type Reader = fn(&Path) -> Result<Mesh, Cause>;

/// A file that could not be loaded, and why.
#[derive(Debug)]
pub struct LoadError {
    pub path: PathBuf,
    pub cause: String,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load {}: {}", self.path.display(), self.cause)
    }
}

impl Error for LoadError {}

/// Loads every triangle of an `.obj`, `.gltf` or `.glb` file, in the file's units.
/// Materials and textures are never read.
pub fn load(path: impl AsRef<Path>) -> Result<Mesh, LoadError> {
    let path = path.as_ref();
    let error = |cause: String| LoadError { path: path.to_owned(), cause };
    let read = reader(path).ok_or_else(|| error("the extension is not obj, gltf or glb".into()))?;
    let mesh = read(path).map_err(|cause| error(cause.to_string()))?;
    if mesh.triangles.is_empty() {
        return Err(error("it has no triangles".into()));
    }
    Ok(mesh)
}

fn reader(path: &Path) -> Option<Reader> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "obj" => Some(obj::read),
        "gltf" | "glb" => Some(gltf::read),
        _ => None,
    }
}

/// The art meshes in `shared/meshes` beside the repository, in metres, sorted by name (the file's stem).
/// `None` when that folder is absent.
///
/// # Panics
/// When a mesh there cannot be loaded.
pub fn shared_meshes() -> Option<Vec<(String, Mesh)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/meshes");
    // Written directly, because a test harness hides what a passing test prints.
    let say_so = |_: &_| {
        _ = std::io::Write::write_all(&mut std::io::stderr(), b"skipped: ../shared/meshes is absent\n")
    };
    let entries = folder.read_dir().inspect_err(say_so).ok()?;
    let mut paths: Vec<_> =
        entries.map(|entry| entry.expect("cannot list the shared meshes").path()).collect();
    paths.retain(|path| reader(path).is_some());
    paths.sort();
    let in_metres = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mesh = load(path).unwrap_or_else(|error| panic!("{error}"));
        let scale = Affine3A::from_scale(Vec3::splat(metres_per_unit(&name)));
        (name, mesh.transformed(scale))
    };
    Some(paths.iter().map(in_metres).collect())
}

fn metres_per_unit(name: &str) -> f32 {
    match name {
        "skirt_tube" | "blouse_and_skirt" => 0.1,
        "fox_skinned" => 0.01,
        _ => 1.0,
    }
}
