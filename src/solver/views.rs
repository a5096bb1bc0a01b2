//! The solver's arrays by solver index, one for each channel.
//!
//! The working set is the only copy that a step keeps up. An array is filled from it when a host asks,
//! so a host that reads actor by actor never pays for one.

use bytemuck::Pod;

use super::{Channel, Sink, Solver};
use crate::error::{Result, ensure};

#[derive(Default)]
pub(super) struct Views {
    /// Words, for the alignment of floats.
    arrays: [Vec<u32>; Channel::ALL.len()],
    current: [bool; Channel::ALL.len()],
    version: u64,
}

impl Views {
    pub fn invalidate(&mut self) {
        self.current = Default::default();
        self.version += 1;
    }

    /// Counts the changes to particles and actors.
    pub fn version(&self) -> u64 {
        self.version
    }
}

/// Puts an actor's values at its solver indices.
struct Scatter<'a> {
    words: &'a mut [u32],
    indices: &'a [u32],
}

impl Sink for Scatter<'_> {
    #[inline]
    fn put<T: Pod>(&mut self, first: usize, values: impl ExactSizeIterator<Item = T>) {
        let array: &mut [T] = bytemuck::cast_slice_mut(self.words);
        for (&index, value) in self.indices[first..].iter().zip(values) {
            array[index as usize] = value;
        }
    }
}

impl Solver {
    /// The array of a channel, with zeros in the gaps. It stays as it is until the solver changes.
    pub fn view(&mut self, channel: Channel) -> Result<&[u32]> {
        ensure!(
            channel != Channel::SolverIndex,
            InvalidArgument,
            "channel is {channel:?}, which only actors have"
        );
        if !std::mem::replace(&mut self.views.current[channel as usize], true) {
            let mut array = std::mem::take(&mut self.views.arrays[channel as usize]);
            array.clear();
            array.resize((self.indices.capacity() * channel.size()).div_ceil(size_of::<u32>()), 0);
            for (&id, actor) in &self.actors {
                self.read(id, channel, &mut Scatter { words: &mut array, indices: &actor.indices });
            }
            self.views.arrays[channel as usize] = array;
        }
        Ok(&self.views.arrays[channel as usize])
    }
}
