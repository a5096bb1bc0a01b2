//! What can be shown: the shared scenes, and the user's files.

use std::path::Path;

use sinew::ffi::SinewSolverDef;
use sinew_scenes::gallery::{Entry, SCENES, drape_mesh, hang_mesh};
use sinew_scenes::{Scene, load};

pub struct Exhibit {
    pub name: String,
    pub description: String,
    pub build: Box<dyn Fn(SinewSolverDef) -> Scene>,
}

impl Exhibit {
    fn from_entry(entry: &Entry) -> Self {
        Self { name: entry.name.into(), description: entry.description.into(), build: Box::new(entry.build) }
    }

    fn from_file(path: &Path, hang: bool) -> Result<Self, String> {
        let mesh = load(path).map_err(|error| error.to_string())?;
        let build = if hang { hang_mesh } else { drape_mesh };
        build(&mesh, SinewSolverDef::default())
            .map_err(|cause| format!("cannot make cloth from {}: {cause}", path.display()))?;
        let (vertices, triangles) = (mesh.positions.len(), mesh.triangles.len());
        Ok(Self {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            description: format!("Your mesh as cloth: {vertices} vertices and {triangles} triangles"),
            build: Box::new(move |def| build(&mesh, def).expect("this mesh was accepted before")),
        })
    }
}

pub fn print() {
    let width = SCENES.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    SCENES.iter().for_each(|entry| println!("{:width$}  {}", entry.name, entry.description));
}

/// Every scene and each file among `arguments`, then the indices of those named: of all, if none is.
pub fn gather(arguments: &[String], hang: bool) -> Result<(Vec<Exhibit>, Vec<usize>), String> {
    let mut exhibits: Vec<_> = SCENES.iter().map(Exhibit::from_entry).collect();
    let mut chosen = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        if let Some(index) = SCENES.iter().position(|entry| entry.name == argument) {
            chosen.push(index);
        } else if path.extension().is_some() {
            chosen.push(exhibits.len());
            exhibits.push(Exhibit::from_file(path, hang)?);
        } else {
            return Err(format!(
                "`{argument}` is neither a scene (see --list) nor an .obj, .gltf or .glb file"
            ));
        }
    }
    if chosen.is_empty() {
        chosen.extend(0..exhibits.len());
    }
    Ok((exhibits, chosen))
}
