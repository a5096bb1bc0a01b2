//! The host's pointers, checked as far as they can be. Making one of these types is unsafe, under the
//! module's contract; using it is not.

use std::ffi::c_void;
use std::fmt::{Debug, Display};

use bytemuck::Pod;

use crate::error::{Result, ensure, error, within};
use crate::solver::{Sink, Source};

fn not_null<T>(name: &str, pointer: *const T) -> Result {
    ensure!(!pointer.is_null(), NullPointer, "{name} is null");
    Ok(())
}

/// Copies one value.
pub unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    not_null(name, pointer)?;
    // SAFETY: the module's contract.
    Ok(unsafe { pointer.read_unaligned() })
}

/// Where one result goes.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        not_null(name, pointer).map(|()| Self(pointer))
    }

    pub fn set(self, value: T) -> Result {
        // SAFETY: `new` vouched for the pointer.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }
}

/// A def or info struct, whose first field is its size as a `u32`. Its `Default` is what `_init` sets.
pub trait Growable: Copy + Default {
    const SIZE: u32 = size_of::<Self>() as u32;

    fn check_size(name: impl Display, size: u32) -> Result {
        ensure!(
            size == Self::SIZE,
            InvalidArgument,
            "{name} is {size}, but this library's struct has {} bytes",
            Self::SIZE
        );
        Ok(())
    }

    unsafe fn init(name: &str, pointer: *mut Self, size: u32) -> Result {
        // SAFETY: the module's contract.
        let out = unsafe { Out::new(name, pointer) }?;
        Self::check_size("size", size)?;
        out.set(Self::default())
    }

    /// Checks a struct that the library is to fill.
    unsafe fn out(name: &str, pointer: *mut Self) -> Result<Out<Self>> {
        // SAFETY: the module's contract.
        let size = unsafe { read(name, pointer.cast::<u32>()) }?;
        Self::check_size(format_args!("{name}.struct_size, which its _init function sets,"), size)?;
        Ok(Out(pointer))
    }

    unsafe fn read(name: &str, pointer: *const Self) -> Result<Self> {
        // SAFETY: the module's contract, and the size is checked first.
        unsafe { Self::out(name, pointer.cast_mut()).and_then(|_| read(name, pointer)) }
    }
}

/// Makes a [`Growable`] of a struct whose defaults are all zero.
macro_rules! zeroed_by_default {
    ($name:ident) => {
        impl Growable for $name {}

        impl Default for $name {
            fn default() -> Self {
                Self { struct_size: Self::SIZE, ..Self::zeroed() }
            }
        }
    };
}
pub(super) use zeroed_by_default;

/// The bytes from one value to the next.
fn spacing(name: &str, stride: u32, size: usize) -> Result<usize> {
    let stride = if stride == 0 { size } else { stride as usize };
    ensure!(
        stride >= size,
        InvalidArgument,
        "the stride of {name} is {stride}, but a value has {size} bytes"
    );
    Ok(stride)
}

/// An array that the host passes in.
#[derive(Clone, Copy)]
pub struct Input {
    first: *const u8,
    count: usize,
    stride: usize,
    size: usize,
}

impl Input {
    /// `count` values of `size` bytes.
    pub unsafe fn strided(
        name: &str,
        first: *const c_void,
        count: u32,
        stride: u32,
        size: usize,
    ) -> Result<Self> {
        ensure!(count == 0 || !first.is_null(), NullPointer, "{name} is null, but its count is {count}");
        Ok(Self { first: first.cast(), count: count as usize, stride: spacing(name, stride, size)?, size })
    }

    pub unsafe fn packed<T: Pod>(
        name: &str,
        first: *const T,
        count: u32,
    ) -> Result<impl ExactSizeIterator<Item = T> + Clone> {
        // SAFETY: the caller's promise.
        unsafe { Self::strided(name, first.cast(), count, 0, size_of::<T>()) }.map(Self::iter)
    }

    pub fn iter<T: Pod>(self) -> impl ExactSizeIterator<Item = T> + Clone {
        (0..self.count).map(move |index| self.get(index))
    }
}

impl Source for Input {
    fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn get<T: Pod>(&self, index: usize) -> T {
        assert!(index < self.count && size_of::<T>() == self.size);
        // SAFETY: the constructor vouched for this value's bytes, and any bytes make a `Pod`.
        unsafe { self.first.add(index * self.stride).cast::<T>().read_unaligned() }
    }
}

/// An array that the library fills.
pub struct Output {
    first: *mut u8,
    capacity: usize,
    stride: usize,
    size: usize,
}

impl Output {
    /// Room for `capacity` values of `size` bytes.
    pub unsafe fn strided(
        name: &str,
        first: *mut c_void,
        capacity: u32,
        stride: u32,
        size: usize,
    ) -> Result<Self> {
        ensure!(capacity == 0 || !first.is_null(), NullPointer, "{name} is null, but capacity is {capacity}");
        Ok(Self {
            first: first.cast(),
            capacity: capacity as usize,
            stride: spacing(name, stride, size)?,
            size,
        })
    }

    pub unsafe fn packed<T>(name: &str, first: *mut T, capacity: u32) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::strided(name, first.cast(), capacity, 0, size_of::<T>()) }
    }

    /// Reports that there are `needed` values and, unless that is all the host asked for, lets `fill` write them.
    #[inline]
    pub fn deliver(mut self, needed: usize, count: Out<u32>, fill: impl FnOnce(&mut Self)) -> Result {
        count.set(needed as u32)?;
        if !self.first.is_null() {
            ensure!(
                needed <= self.capacity,
                BufferTooSmall,
                "capacity is {}, but there are {needed} values",
                self.capacity
            );
            fill(&mut self);
        }
        Ok(())
    }
}

impl Sink for Output {
    #[inline(always)]
    fn put<T: Pod>(&mut self, first: usize, values: impl ExactSizeIterator<Item = T>) {
        let (array, stride, end) = (self.first, self.stride, first + values.len());
        assert!(end <= self.capacity && size_of::<T>() == self.size);
        for (index, value) in (first..end).zip(values) {
            // SAFETY: the constructor vouched for this value's bytes.
            unsafe { array.add(index * stride).cast::<T>().write_unaligned(value) };
        }
    }
}

/// The member of an enumeration that an integer stands for.
pub fn choose<T: Copy>(name: impl Display, value: u32, members: &[T]) -> Result<T> {
    within(name, value as usize, 0..=members.len() - 1).map(|index| members[index])
}

pub fn flag(name: &str, value: u32) -> Result<bool> {
    choose(name, value, &[false, true])
}

/// The lowest `N` bits of a value that has no others.
pub fn bits<const N: usize>(name: &str, value: u32) -> Result<[bool; N]> {
    within(name, value, 0..=(1 << N) - 1).map(|value| std::array::from_fn(|bit| value >> bit & 1 == 1))
}

pub fn index_size(size: u32) -> Result<usize> {
    match size {
        2 => Ok(2),
        0 | 4 => Ok(4),
        _ => Err(error!(InvalidArgument, "mesh.index_size is {size}; it must be 0, 2 or 4")),
    }
}

/// Refuses any use of a field that is reserved, or whose feature this version lacks.
pub fn unused<T: PartialEq + Debug>(name: impl Display, value: T, idle: &[T]) -> Result {
    ensure!(
        idle.contains(&value),
        Unsupported,
        "{name} is {value:?}, but this version supports only {:?}",
        idle[0]
    );
    Ok(())
}
