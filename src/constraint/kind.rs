//! The kinds of constraint, chosen at run time, and a constraint of any kind as plain data.

use glam::Vec3;

use super::Constraint;
use crate::error::{Result, within};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Distance,
    Tether,
    Bend,
    Volume,
}

/// Evaluates `$body` with `$C` naming the [`Constraint`] of a [`Kind`] and `$N` its particle count.
macro_rules! with_kind {
    ($kind:expr, |$C:ident, $N:ident| $body:expr) => {
        $crate::constraint::with_kind!(@match $kind, $C, $N, $body, Distance 2, Tether 2, Bend 4, Volume 4)
    };
    (@match $kind:expr, $C:ident, $N:ident, $body:expr, $($name:ident $count:literal),+) => {
        match $kind {$(
            $crate::constraint::Kind::$name => {
                type $C = $crate::constraint::$name;
                const $N: usize = $count;
                $body
            }
        )+}
    };
}
pub(crate) use with_kind;

/// One value for each [`Kind`], indexed by `kind as usize`.
pub type PerKind<T> = [T; Kind::ALL.len()];

impl Kind {
    pub const ALL: [Self; 4] = [Self::Distance, Self::Tether, Self::Bend, Self::Volume];
    /// What is solved last holds best, and stretch is what players see.
    pub const SOLVE_ORDER: PerKind<Self> = [Self::Bend, Self::Volume, Self::Distance, Self::Tether];

    /// Which of a constraint's particles it moves; the range ends at their count.
    pub fn moved(self) -> std::ops::Range<usize> {
        with_kind!(self, |C, N| <C as Constraint<N>>::FIRST_MOVED..N)
    }

    pub fn arity(self) -> usize {
        self.moved().end
    }

    pub fn rest_scale(self, scale: f32, mirrored: bool) -> f32 {
        with_kind!(self, |C, N| <C as Constraint<N>>::rest_scale(scale, mirrored))
    }

    /// The rest value at which the particles at `position(0..arity)` feel no force.
    pub fn rest_at(self, position: impl Fn(usize) -> Vec3) -> f32 {
        with_kind!(self, |C, N| C::measure::<f32>(
            std::array::from_fn::<_, N, _>(|i| position(i).into()),
            0.0
        )
        .error)
    }
}

/// A constraint as hosts give and see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    pub kind: Kind,
    /// The first `kind.arity()` count; the rest are zero.
    pub particles: [u32; 4],
    pub rest: f32,
    pub compliance: f32,
}

impl Description {
    /// A constraint that is at rest at `positions`.
    pub fn resting(kind: Kind, particles: [u32; 4], compliance: f32, positions: &[Vec3]) -> Self {
        Self { kind, particles, compliance, rest: kind.rest_at(|i| positions[particles[i] as usize]) }
    }

    pub fn particles(&self) -> &[u32] {
        &self.particles[..self.kind.arity()]
    }

    /// Checks the rest value and compliance of the host's constraint number `index`.
    pub fn check_values(&self, index: usize) -> Result {
        let range = with_kind!(self.kind, |C, N| <C as Constraint<N>>::REST_RANGE);
        within(format_args!("constraints[{index}].rest"), self.rest, range)?;
        within(format_args!("constraints[{index}].compliance"), self.compliance, 0.0..=limits::COEFFICIENT)?;
        Ok(())
    }
}
