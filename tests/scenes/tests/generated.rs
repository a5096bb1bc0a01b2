//! The generated meshes and scenes have the shapes and sizes that they promise.

use glam::{Affine3A, Vec3};
use sinew_scenes::spec::mean_stretch;
use sinew_scenes::{Mesh, Template, benchmarks};

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|i| mesh.positions[i as usize]))
}

fn pins(template: &Template) -> usize {
    template.inverse_masses.iter().filter(|&&inverse_mass| inverse_mass == 0.0).count()
}

#[test]
fn grids_cover_their_rectangle_and_face_up() {
    for mesh in [Mesh::grid(5, 3, 2.0, 1.0), Mesh::irregular_grid(5, 3, 2.0, 1.0, 7)] {
        assert_eq!(mesh.bounds(), (Vec3::new(-1.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 1.0)));
        assert_eq!((mesh.triangles.len(), mesh.edges().len(), mesh.hinges().len()), (16, 30, 18));
        assert!(corners(&mesh).all(|[a, b, c]| (b - a).cross(c - a) == Vec3::Y * 0.25));
    }
}

#[test]
fn an_irregular_grid_depends_on_its_seed_alone() {
    let [first, again, other] = [1, 1, 2].map(|seed| Mesh::irregular_grid(8, 8, 1.0, 1.0, seed));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn a_hinge_lists_its_shared_edge_first() {
    assert_eq!(Mesh::grid(2, 2, 1.0, 1.0).hinges(), [[0, 3, 2, 1]]);
}

#[test]
fn a_cube_faces_outward_even_as_soup_or_mirrored() {
    let cube = Mesh::cube(2.0);
    let mirrored = cube.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    for (mesh, vertices) in [(cube.soup(), 36), (mirrored, 24), (cube, 24)] {
        assert_eq!(mesh.positions.len(), vertices);
        assert_eq!(corners(&mesh).map(|[a, b, c]| a.cross(b).dot(c)).sum::<f32>() / 6.0, 8.0);
    }
}

#[test]
fn stretch_counts_compression_too() {
    let [rest, now] = [[0.0, 1.0, 2.0], [0.0, 1.5, 2.0]].map(|xs| xs.map(|x| Vec3::X * x));
    assert_eq!(mean_stretch(&now, &rest, &[[0, 1], [1, 2]]), 0.5);
}

#[test]
fn the_crowd_has_the_published_counts() {
    let spec = benchmarks::crowd(256, true);
    let [sheet] = &spec.templates[..] else { panic!("a shared crowd has one template") };
    assert_eq!((sheet.edges.len(), sheet.bends.len(), sheet.tethers.len(), pins(sheet)), (705, 645, 240, 16));
    assert_eq!((spec.instances.len(), spec.obstacles.len()), (256, 1024));
    assert!(benchmarks::crowd(3, false).instances.iter().map(|instance| instance.template).eq(0..3));
}

#[test]
fn only_first_rows_are_pinned() {
    let specs =
        [benchmarks::hang(8), benchmarks::hang_irregular(8), benchmarks::drape(8), benchmarks::chains(1)];
    assert_eq!(specs.map(|spec| pins(&spec.templates[0])), [8, 8, 0, 1]);
}
