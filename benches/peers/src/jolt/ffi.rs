//! The structs and functions of `driver.cpp`.

use std::ffi::c_void;
use std::marker::PhantomData;

use glam::Vec3;
// Links Jolt itself.
use oxijolt_sys as _;

#[repr(C)]
pub struct Slice<'a, T> {
    data: *const T,
    size: usize,
    borrow: PhantomData<&'a [T]>,
}

impl<'a, T> Slice<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        Self { data: items.as_ptr(), size: items.len(), borrow: PhantomData }
    }
}

#[repr(C)]
pub struct Template<'a> {
    pub positions: Slice<'a, Vec3>,
    pub inverse_masses: Slice<'a, f32>,
    pub triangles: Slice<'a, [u32; 3]>,
    pub edges: Slice<'a, [u32; 2]>,
    pub bends: Slice<'a, [u32; 4]>,
    pub tethers: Slice<'a, [u32; 2]>,
    pub edge_compliance: f32,
    pub bend_compliance: f32,
}

#[repr(C)]
pub struct Instance {
    pub template_index: usize,
    pub position: Vec3,
}

#[repr(u32)]
pub enum ShapeKind {
    Plane,
    Sphere,
    Capsule,
    Box,
}

#[repr(C)]
pub struct Obstacle {
    pub kind: ShapeKind,
    /// A box's half extents; otherwise the radius in x and the half height in y.
    pub size: Vec3,
    pub position: Vec3,
    pub rotation: [f32; 4],
}

#[repr(C)]
pub struct Scene<'a> {
    pub templates: Slice<'a, Template<'a>>,
    pub instances: Slice<'a, Instance>,
    pub obstacles: Slice<'a, Obstacle>,
    pub gravity: Vec3,
    pub radius: f32,
    pub friction: f32,
    pub substeps: u32,
}

unsafe extern "C" {
    /// Copies the scene, whose indices must be in range.
    pub fn jolt_create(scene: &Scene) -> *mut c_void;
    pub fn jolt_destroy(world: *mut c_void);
    /// False when Jolt ran out of room.
    pub fn jolt_step(world: *mut c_void, dt: f32) -> bool;
    /// Writes one position for each particle of the instance.
    pub fn jolt_read(world: *const c_void, instance: usize, positions: *mut Vec3);
    pub fn jolt_heap_bytes(world: *const c_void) -> usize;
}
