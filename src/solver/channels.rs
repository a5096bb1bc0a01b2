//! Reading and writing an actor's particles, in actor order, straight from and to the working set.

use bytemuck::Pod;
use glam::Vec3;

use super::Solver;
use crate::constraint::material::{Coat, Filter, MaterialWords};
use crate::error::{Nth, Result, bounded, error, span, within};
use crate::id::Id;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Position,
    Velocity,
    InverseMass,
    Radius,
    Active,
    SolverIndex,
    Force,
    Filter,
    Material,
}

impl Channel {
    pub const ALL: [Self; 9] = [
        Self::Position,
        Self::Velocity,
        Self::InverseMass,
        Self::Radius,
        Self::Active,
        Self::SolverIndex,
        Self::Force,
        Self::Filter,
        Self::Material,
    ];

    /// The bytes in one value.
    pub fn size(self) -> usize {
        match self {
            Self::Position | Self::Velocity | Self::Force => size_of::<Vec3>(),
            Self::InverseMass | Self::Radius | Self::SolverIndex => 4,
            Self::Active => 1,
            Self::Filter => size_of::<Filter>(),
            Self::Material => size_of::<MaterialWords>(),
        }
    }
}

/// An array that values are read into.
pub trait Sink {
    /// Writes consecutive values, from number `first` on.
    fn put<T: Pod>(&mut self, first: usize, values: impl ExactSizeIterator<Item = T>);

    #[inline(always)]
    fn fill<T: Pod>(&mut self, values: impl ExactSizeIterator<Item = T>) {
        self.put(0, values);
    }
}

/// An array that values are written from.
pub trait Source {
    fn len(&self) -> usize;
    fn get<T: Pod>(&self, index: usize) -> T;

    fn values<T: Pod>(&self) -> impl Iterator<Item = T> {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// Pairs each value with its slot, once every value has passed `check`.
fn checked<'a, T: Pod, U>(
    source: &'a impl Source,
    (slots, first): (&'a [u32], usize),
    check: impl Fn(Nth, T) -> Result<U> + Copy,
) -> Result<impl Iterator<Item = (u32, U)>> {
    let range = span(first, source.len(), slots.len(), "particles")?;
    let values = move || source.values().enumerate().map(move |(i, value)| check(Nth("values", i), value));
    values().try_for_each(|value| value.map(drop))?;
    Ok(slots[range].iter().copied().zip(values().flatten()))
}

impl Solver {
    pub fn particle_count(&self, id: Id) -> usize {
        self.actors[&id].indices.len()
    }

    pub fn read(&self, id: Id, channel: Channel, out: &mut impl Sink) {
        let actor = self.backend.actor(id);
        let (origin, tiling) = (actor.member.origin, &actor.blueprint().tiling);
        let slots = tiling.slots().iter().copied();
        match channel {
            Channel::Position => out.fill(slots.map(move |slot| origin + actor.local(slot))),
            Channel::Velocity => out.fill(slots.map(move |slot| actor.velocity(slot))),
            Channel::Force => out.fill(slots.map(move |slot| actor.force(slot))),
            Channel::Radius => out.fill(slots.map(move |slot| actor.radius(slot))),
            Channel::Filter => out.fill(slots.map(|slot| actor.member.coats.of(slot).filter)),
            Channel::Material => {
                out.fill(slots.map(|slot| MaterialWords::from(actor.member.coats.of(slot).material)))
            }
            Channel::Active => out.fill(slots.map(|_| u8::from(actor.member.enabled))),
            Channel::SolverIndex => out.fill(self.actors[&id].indices.iter().copied()),
            Channel::InverseMass => {
                out.fill(slots.map(move |slot| actor.inverse_mass(slot)));
                for (&slot, hold) in &actor.member.rigging.holds {
                    out.put(tiling.particles()[slot as usize] as usize, [hold.inverse_mass].into_iter());
                }
            }
        }
    }

    /// Writes the particles from `first` on.
    pub fn write(&mut self, id: Id, channel: Channel, first: usize, source: &impl Source) -> Result {
        let blueprint = self.backend.actor(id).blueprint().clone();
        let range = (blueprint.tiling.slots(), first);
        let vectors = |limit| checked(source, range, move |name, value| bounded(name, value, limit));
        let scalars = |limit| checked(source, range, move |name, value| within(name, value, 0.0..=limit));
        match channel {
            Channel::Position => {
                let (positions, mut actor) = (vectors(limits::EXTENT)?, self.backend.actor_mut(id));
                if source.len() == blueprint.len() {
                    actor.place(|_, slot| {
                        source.get::<Vec3>(blueprint.tiling.particles()[slot as usize] as usize).as_dvec3()
                    });
                } else {
                    let origin = actor.get().member.origin;
                    positions.for_each(|(slot, position)| actor.set_local(slot, position - origin));
                }
            }
            Channel::Velocity => {
                let (velocities, mut actor) = (vectors(limits::EXTENT)?, self.backend.actor_mut(id));
                velocities.for_each(|(slot, velocity)| actor.set_velocity(slot, velocity));
            }
            Channel::Force => {
                let (forces, mut actor) = (vectors(f32::MAX)?, self.backend.actor_mut(id));
                actor.set_forces(forces);
            }
            Channel::Radius => {
                let (radii, mut actor) = (scalars(limits::EXTENT)?, self.backend.actor_mut(id));
                let mut widest = actor.get().member.widest_radius;
                for (slot, radius) in radii {
                    actor.set_radius(slot, radius);
                    widest = widest.max(radius);
                }
                actor.member().widest_radius = widest;
            }
            Channel::InverseMass => self.write_inverse_masses(id, scalars(limits::COEFFICIENT)?),
            Channel::Filter => {
                let filters = checked(source, range, |_, filter: Filter| Ok(filter))?;
                self.edit_coats(id, |coats| {
                    filters.for_each(|(slot, filter)| coats[slot as usize].filter = filter)
                });
            }
            Channel::Material => {
                let check = |name: Nth, words: MaterialWords| words.checked(format_args!("{name}."));
                let materials = checked(source, range, check)?;
                self.edit_coats(id, |coats| {
                    materials.for_each(|(slot, material)| coats[slot as usize].material = material)
                });
            }
            Channel::Active | Channel::SolverIndex => {
                return Err(error!(InvalidArgument, "channel is {channel:?}, which is read-only"));
            }
        }
        self.rouse(id);
        self.views.invalidate();
        Ok(())
    }

    fn edit_coats(&mut self, id: Id, change: impl FnOnce(&mut [Coat])) {
        let count = self.particle_count(id);
        self.backend.actor_mut(id).member().coats.edit(count, change);
    }

    fn write_inverse_masses(&mut self, id: Id, values: impl Iterator<Item = (u32, f32)>) {
        let (mut actor, mut repinned) = (self.backend.actor_mut(id), false);
        for (slot, inverse_mass) in values {
            let was_pinned = actor.get().inverse_mass(slot) == 0.0;
            if let Some(hold) = actor.rigging().holds.get_mut(&slot) {
                hold.inverse_mass = inverse_mass;
            } else {
                repinned |= was_pinned != (inverse_mass == 0.0);
                actor.set_inverse_mass(slot, inverse_mass);
            }
        }
        if repinned {
            self.repinned.insert(id);
        }
    }
}
