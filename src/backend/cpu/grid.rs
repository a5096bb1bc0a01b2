//! An aligned array of records, stored in rows: a row holds the first float of `width` records, then
//! their second, and so on. A row is thus the same record over a SIMD vector. One record is a *cell*.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::simd::Isa;
use super::wide::Wide;
use crate::backend::Survey;
use crate::collision::cage::Cage;
use crate::collision::{Cone, Obstacle, Passage};
use crate::constraint::Particle;
use crate::constraint::contact::Law;
use crate::math::{Reach, Real, Vector};
use crate::motion::{Motion, Zone};

/// A struct that is generic over `Real`, taken over `f32`.
///
/// # Safety
/// `Over<R>` must be `repr(C)` and made of nothing but `R`s, and `Over<f32>` must be `Self`.
pub unsafe trait Record: Copy {
    type Over<R: Copy>: Copy;
    const FIELDS: usize = size_of::<Self>() / size_of::<f32>();
}

// SAFETY: trivially so.
unsafe impl Record for f32 {
    type Over<R: Copy> = R;
}

macro_rules! records {
    ($($name:ident),+) => {$(
        // SAFETY: each is declared `repr(C)`, with fields that are `R`s or such structs.
        unsafe impl $crate::backend::cpu::grid::Record for $name<f32> {
            type Over<R: Copy> = $name<R>;
        }
    )+};
}
pub(super) use records;
records!(Vector, Reach, Particle, Motion, Passage, Obstacle, Law, Zone, Cage, Cone, Survey);

/// One lane of a record over vectors.
#[inline(always)]
pub fn lane_of<I: Isa, T: Record>(row: &T::Over<Wide<I>>, lane: usize) -> T {
    let floats = std::ptr::from_ref(row).cast::<f32>().cast_mut();
    Reader { floats, cells: I::WIDTH, width: I::WIDTH, grid: PhantomData }.get(lane)
}

#[inline(always)]
pub fn set_lane<I: Isa, T: Record>(row: &mut T::Over<Wide<I>>, lane: usize, record: T) {
    let floats = std::ptr::from_mut(row).cast::<f32>();
    // SAFETY: the borrow is exclusive.
    unsafe { Reader { floats, cells: I::WIDTH, width: I::WIDTH, grid: PhantomData }.set(lane, record) }
}

/// A record in every lane.
#[inline(always)]
pub fn spread<I: Isa, T: Record>(record: T) -> T::Over<Wide<I>> {
    let mut row = MaybeUninit::<T::Over<Wide<I>>>::uninit();
    // SAFETY: both are `FIELDS` values, all of which are written.
    unsafe {
        for field in 0..T::FIELDS {
            let value = (&raw const record).cast::<f32>().add(field).read();
            row.as_mut_ptr().cast::<Wide<I>>().add(field).write(Wide::splat(value));
        }
        row.assume_init()
    }
}

const LINE: usize = 16;

#[repr(align(64))]
struct Line(#[expect(dead_code, reason = "read through pointers")] UnsafeCell<[f32; LINE]>);

pub struct Grid<T> {
    lines: Box<[Line]>,
    cells: usize,
    /// A power of two.
    width: usize,
    record: PhantomData<T>,
}

// SAFETY: writing through `&self` is unsafe, and its callers keep threads to separate cells.
unsafe impl<T> Sync for Grid<T> {}

impl<T: Record> Grid<T> {
    /// At least `cells` records of zeros, in whole rows.
    pub fn new(cells: usize, width: usize) -> Self {
        assert!(width.is_power_of_two() && width <= LINE);
        let cells = cells.next_multiple_of(width);
        let lines =
            (0..(cells * T::FIELDS).div_ceil(LINE)).map(|_| Line(UnsafeCell::new([0.0; LINE]))).collect();
        Self { lines, cells, width, record: PhantomData }
    }

    /// Makes room for `cells` records.
    #[inline(always)]
    pub fn fit(&mut self, cells: usize) {
        if cells > self.cells {
            self.grow(cells.max(self.cells + self.cells / 2));
        }
    }

    #[cold]
    fn grow(&mut self, cells: usize) {
        let mut old = std::mem::replace(self, Self::new(cells, self.width));
        self.lines[..old.lines.len()].swap_with_slice(&mut old.lines);
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    #[inline(always)]
    pub fn floats(&self) -> *mut f32 {
        self.lines.as_ptr().cast::<f32>().cast_mut()
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_, T> {
        Reader { floats: self.floats(), cells: self.cells, width: self.width, grid: PhantomData }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> T {
        self.reader().get(cell)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, record: T) {
        // SAFETY: the borrow is exclusive.
        unsafe { self.edit_shared(cell, |old| *old = record) }
    }

    #[inline(always)]
    pub fn edit(&mut self, cell: usize, change: impl FnOnce(&mut T)) {
        // SAFETY: the borrow is exclusive.
        unsafe { self.edit_shared(cell, change) }
    }

    /// # Safety
    /// Nothing else may be using this cell.
    #[inline(always)]
    pub unsafe fn edit_shared(&self, cell: usize, change: impl FnOnce(&mut T)) {
        let mut record = self.get(cell);
        change(&mut record);
        // SAFETY: the caller's promise.
        unsafe { self.reader().set(cell, record) }
    }

    /// Sets every cell of a row.
    #[inline(always)]
    pub fn fill_row(&mut self, row: usize, record: T) {
        let first = self.reader().first(row * self.width);
        for field in 0..T::FIELDS {
            // SAFETY: the row is in range, the borrow is exclusive, and a record is `FIELDS` floats.
            unsafe {
                let value = (&raw const record).cast::<f32>().add(field).read();
                std::slice::from_raw_parts_mut(first.add(field * self.width), self.width).fill(value);
            }
        }
    }

    pub fn clear(&mut self) {
        self.lines.fill_with(|| Line(UnsafeCell::new([0.0; LINE])));
    }

    /// The first `rows` rows, which must exist and have the width of `I`.
    #[inline(always)]
    pub fn rows<I: Isa>(&self, rows: usize) -> *mut T::Over<Wide<I>> {
        assert!(self.width == I::WIDTH && rows * I::WIDTH <= self.cells);
        self.floats().cast()
    }

    #[inline(always)]
    pub fn row<I: Isa>(&self, row: usize) -> &T::Over<Wide<I>> {
        // SAFETY: the row exists, is aligned, and is laid out as that type.
        unsafe { &*self.rows::<I>(row + 1).add(row) }
    }

    #[inline(always)]
    pub fn row_mut<I: Isa>(&mut self, row: usize) -> &mut T::Over<Wide<I>> {
        // SAFETY: as for `row`, and the borrow is exclusive.
        unsafe { &mut *self.rows::<I>(row + 1).add(row) }
    }
}

/// A grid's address and shape by value, so that a loop which also writes elsewhere can keep them in registers.
#[derive(Clone, Copy)]
pub struct Reader<'a, T> {
    floats: *mut f32,
    cells: usize,
    width: usize,
    grid: PhantomData<&'a Grid<T>>,
}

impl<T: Record> Reader<'_, T> {
    /// The first float of a cell; the others follow `self.width` apart.
    #[inline(always)]
    fn first(self, cell: usize) -> *mut f32 {
        assert!(cell < self.cells);
        let lane = cell & (self.width - 1);
        self.floats.wrapping_add((cell - lane) * T::FIELDS + lane)
    }

    /// # Safety
    /// Nothing else may be using this cell.
    #[inline(always)]
    unsafe fn set(self, cell: usize, record: T) {
        let first = self.first(cell);
        for field in 0..T::FIELDS {
            // SAFETY: the cell is in range and ours, and a record is `FIELDS` floats.
            unsafe {
                first.add(field * self.width).write((&raw const record).cast::<f32>().add(field).read())
            };
        }
    }

    #[inline(always)]
    pub fn get(self, cell: usize) -> T {
        let (first, mut record) = (self.first(cell), MaybeUninit::<T>::uninit());
        // SAFETY: the cell is in range, and a record is `FIELDS` floats, all of which are written.
        unsafe {
            for field in 0..T::FIELDS {
                record.as_mut_ptr().cast::<f32>().add(field).write(first.add(field * self.width).read());
            }
            record.assume_init()
        }
    }
}
