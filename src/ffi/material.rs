//! Materials.

use bytemuck::{Pod, Zeroable};

use crate::constraint::material::{Coat, MaterialWords};
use crate::error::Result;

use super::types::SinewFilter;

/// The mean of the two sides' values. Where the sides ask for different ways, the higher number wins.
pub const SINEW_COMBINE_MEAN: u32 = 0;
/// The smaller.
pub const SINEW_COMBINE_MIN: u32 = 1;
/// Their product.
pub const SINEW_COMBINE_MULTIPLY: u32 = 2;
/// The larger.
pub const SINEW_COMBINE_MAX: u32 = 3;

/// How a particle or a collider behaves in a contact.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SinewMaterial {
    /// The coefficient of sliding friction; default 0.5.
    pub friction: f32,
    /// The coefficient at rest, at least `friction`. Negative (default) means the same as `friction`.
    pub static_friction: f32,
    /// The share of its speed with which a hit at over 0.5 m/s bounces back, 0 (default) to 1.
    pub restitution: f32,
    /// m/s^2: how hard the sides are drawn together. Over 9.81, cloth hangs from a ceiling. Default 0.
    pub stickiness: f32,
    /// m: the gap across which its stickiness acts; default 0.002. A contact takes the longer.
    pub stick_distance: f32,
    /// A `SINEW_COMBINE_*` for both frictions; default `SINEW_COMBINE_MEAN`.
    pub friction_combine: u32,
    /// A `SINEW_COMBINE_*`; default `SINEW_COMBINE_MEAN`.
    pub restitution_combine: u32,
    /// A `SINEW_COMBINE_*`; default `SINEW_COMBINE_MEAN`.
    pub stickiness_combine: u32,
}

impl Default for SinewMaterial {
    fn default() -> Self {
        Self { friction: 0.5, static_friction: -1.0, stick_distance: 0.002, ..Self::zeroed() }
    }
}

impl SinewMaterial {
    pub(super) fn coat(self, filter: SinewFilter) -> Result<Coat> {
        Ok(Coat {
            material: bytemuck::cast::<_, MaterialWords>(self).checked("")?,
            filter: bytemuck::cast(filter),
        })
    }
}

/// For a def that has the fields of a material as its own: gives it `coat`, and `with_default_material`.
macro_rules! has_material {
    ($def:ident) => {
        has_material!($def: friction, static_friction, restitution, stickiness, stick_distance, friction_combine,
            restitution_combine, stickiness_combine);
    };
    ($def:ident: $($field:ident),+) => {
        impl $def {
            fn coat(&self) -> $crate::error::Result<$crate::constraint::material::Coat> {
                $crate::ffi::SinewMaterial { $($field: self.$field),+ }.coat(self.filter)
            }

            fn with_default_material(self) -> Self {
                let material = $crate::ffi::SinewMaterial::default();
                Self { $($field: material.$field,)+ filter: SinewFilter::default(), ..self }
            }
        }
    };
}
pub(super) use has_material;
