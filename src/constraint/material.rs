//! What decides whether two things touch, and how.

use std::fmt::Display;

use bytemuck::{Pod, Zeroable};

use super::contact::{Friction, Law};
use crate::error::{Result, within};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Filter {
    pub categories: u32,
    pub mask: u32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { categories: 1, mask: u32::MAX }
    }
}

impl Filter {
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.categories & other.mask != 0 && other.categories & self.mask != 0
    }
}

/// How a contact makes one coefficient of its two sides'. Where they ask for different ways, the later wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Combine {
    #[default]
    Mean,
    Min,
    Multiply,
    Max,
}

impl Combine {
    pub const ALL: [Self; 4] = [Self::Mean, Self::Min, Self::Multiply, Self::Max];

    #[inline]
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Mean => 0.5 * (a + b),
            Self::Min => a.min(b),
            Self::Multiply => a * b,
            Self::Max => a.max(b),
        }
    }
}

/// The fields have the meanings of `SinewMaterial`'s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    pub friction: Friction<f32>,
    pub restitution: f32,
    pub stickiness: f32,
    pub stick_distance: f32,
    pub friction_combine: Combine,
    pub restitution_combine: Combine,
    pub stickiness_combine: Combine,
}

impl Material {
    /// How far beyond its surface it acts.
    #[inline]
    pub fn reach(&self) -> f32 {
        if self.stickiness > 0.0 { self.stick_distance } else { 0.0 }
    }

    #[inline]
    pub fn against(&self, other: &Self) -> Law<f32> {
        let friction = self.friction_combine.max(other.friction_combine);
        let restitution = self.restitution_combine.max(other.restitution_combine);
        let stickiness = self.stickiness_combine.max(other.stickiness_combine);
        Law {
            friction: Friction {
                stick: friction.apply(self.friction.stick, other.friction.stick),
                slide: friction.apply(self.friction.slide, other.friction.slide),
            },
            restitution: restitution.apply(self.restitution, other.restitution),
            stickiness: stickiness.apply(self.stickiness, other.stickiness),
            reach: self.reach().max(other.reach()),
        }
    }
}

/// A material as hosts give and see it: a `SinewMaterial`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MaterialWords {
    values: [f32; 5],
    combines: [u32; 3],
}

impl From<Material> for MaterialWords {
    fn from(material: Material) -> Self {
        let Material { friction, restitution, stickiness, stick_distance, .. } = material;
        Self {
            values: [friction.slide, friction.stick, restitution, stickiness, stick_distance],
            combines: [material.friction_combine, material.restitution_combine, material.stickiness_combine]
                .map(|way| way as u32),
        }
    }
}

impl MaterialWords {
    /// A negative static coefficient stands for the dynamic one. `prefix` goes before the name of a field.
    pub fn checked(self, prefix: impl Display) -> Result<Material> {
        let value = |name, value, range| within(format_args!("{prefix}{name}"), value, range);
        let combine = |name, index: usize| {
            let way = within(
                format_args!("{prefix}{name}_combine"),
                self.combines[index],
                0..=Combine::Max as u32,
            )?;
            Ok(Combine::ALL[way as usize])
        };
        let [slide, stick, restitution, stickiness, stick_distance] = self.values;
        let slide = value("friction", slide, 0.0..=1e6)?;
        let stick = if (-1e6..0.0).contains(&stick) { slide } else { stick };
        Ok(Material {
            friction: Friction { slide, stick: value("static_friction", stick, slide..=1e6)? },
            restitution: value("restitution", restitution, 0.0..=1.0)?,
            stickiness: value("stickiness", stickiness, 0.0..=limits::EXTENT)?,
            stick_distance: value("stick_distance", stick_distance, 0.0..=limits::EXTENT)?,
            friction_combine: combine("friction", 0)?,
            restitution_combine: combine("restitution", 1)?,
            stickiness_combine: combine("stickiness", 2)?,
        })
    }
}

/// The outside of a collider or a particle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coat {
    pub material: Material,
    pub filter: Filter,
}

impl Coat {
    /// None if the two pass through each other.
    #[inline]
    pub fn against(&self, other: &Self) -> Option<Law<f32>> {
        self.filter.meets(other.filter).then(|| self.material.against(&other.material))
    }
}

/// An actor's coats, which cost nothing for each particle until they differ.
#[derive(Debug)]
pub struct Coats {
    /// Every particle's; or where they differ, one that meets whatever any does and reaches as far.
    common: Coat,
    /// By slot, or empty.
    each: Vec<Coat>,
}

impl Coats {
    pub fn uniform(common: Coat) -> Self {
        Self { common, each: Vec::new() }
    }

    #[inline]
    pub fn common(&self) -> &Coat {
        &self.common
    }

    #[inline]
    pub fn differ(&self) -> bool {
        !self.each.is_empty()
    }

    #[inline]
    pub fn of(&self, slot: u32) -> &Coat {
        self.each.get(slot as usize).unwrap_or(&self.common)
    }

    /// Lets `change` edit the coats of all `count` slots.
    pub fn edit(&mut self, count: usize, change: impl FnOnce(&mut [Coat])) {
        self.each.resize(count, self.common);
        change(&mut self.each);
        self.common = self.each[0];
        if self.each.iter().all(|coat| *coat == self.common) {
            return self.each.clear();
        }
        let Coat { material, filter } = &mut self.common;
        for coat in &self.each {
            material.stick_distance = material.reach().max(coat.material.reach());
            material.stickiness = material.stickiness.max(coat.material.stickiness);
            filter.categories |= coat.filter.categories;
            filter.mask |= coat.filter.mask;
        }
    }
}
