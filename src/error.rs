//! Why a call was refused, and the argument checks that every layer shares.

use std::fmt::{Arguments, Debug, Display, Formatter};
use std::ops::{Range, RangeInclusive};

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NullPointer,
    InvalidHandle,
    InvalidArgument,
    BufferTooSmall,
    Limit,
    Unsupported,
    Poisoned,
}

#[derive(Debug)]
pub struct Error {
    pub cause: Cause,
    /// Names the argument and its value.
    pub message: String,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(cause: Cause, message: Arguments) -> Self {
        Self { cause, message: message.to_string() }
    }
}

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Builds an [`Error`] from a [`Cause`] and a format string.
macro_rules! error {
    ($cause:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::Cause::$cause, format_args!($($message)+))
    };
}

/// Returns an [`Error`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};

/// Names an element of an array argument, at no cost until it is printed.
#[derive(Clone, Copy)]
pub struct Nth(pub &'static str, pub usize);

impl Display for Nth {
    fn fmt(&self, out: &mut Formatter) -> std::fmt::Result {
        write!(out, "{}[{}]", self.0, self.1)
    }
}

/// Passes on a value inside `range`; NaN is outside every range.
#[inline(always)]
pub fn within<T: PartialOrd + Debug>(name: impl Display, value: T, range: RangeInclusive<T>) -> Result<T> {
    let (low, high) = (range.start(), range.end());
    ensure!(
        range.contains(&value),
        InvalidArgument,
        "{name} is {value:?}; it must be from {low:?} to {high:?}"
    );
    Ok(value)
}

/// Passes on a finite vector whose components are at most `limit` in size.
#[inline(always)]
pub fn bounded(name: impl Display, value: Vec3, limit: f32) -> Result<Vec3> {
    ensure!(
        value.abs().cmple(Vec3::splat(limit)).all(),
        InvalidArgument,
        "{name} is {:?}; each component must be finite and at most {limit:?} in size",
        value.to_array()
    );
    Ok(value)
}

/// Passes on a count that is within a documented limit.
pub fn at_most(name: impl Display, count: usize, limit: usize) -> Result<usize> {
    ensure!(count <= limit, Limit, "{name} is {count}; the limit is {limit}");
    Ok(count)
}

/// Passes on the range of `count` from `first`, if it lies within the `length` of an actor's `things`.
pub fn span(first: usize, count: usize, length: usize, things: &str) -> Result<Range<usize>> {
    let fits = first.checked_add(count).is_some_and(|end| end <= length);
    ensure!(
        fits,
        InvalidArgument,
        "first is {first} and count is {count}, but the actor has {length} {things}"
    );
    Ok(first..first + count)
}
