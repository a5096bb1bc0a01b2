//! Hands out solver indices, always the lowest that are free.

use rangemap::RangeSet;

use crate::error::{Result, at_most};
use crate::limits;

pub struct Indices {
    free: RangeSet<u32>,
    in_use: usize,
    capacity: usize,
}

impl Default for Indices {
    fn default() -> Self {
        Self { free: RangeSet::from_iter(Some(0..u32::MAX)), in_use: 0, capacity: 0 }
    }
}

impl Indices {
    /// One more than the highest index ever handed out.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Returns `count` indices in rising order.
    pub fn take(&mut self, count: usize) -> Result<Vec<u32>> {
        self.in_use = at_most("the solver's particle count", self.in_use + count, limits::SOLVER_PARTICLES)?;
        let mut taken = Vec::with_capacity(count);
        taken.extend(self.free.iter().cloned().flatten().take(count));
        if let Some(&last) = taken.last() {
            self.free.remove(0..last + 1);
            self.capacity = self.capacity.max(last as usize + 1);
        }
        Ok(taken)
    }

    pub fn release(&mut self, indices: &[u32]) {
        self.in_use -= indices.len();
        self.free.extend(indices.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len() as u32));
    }
}
