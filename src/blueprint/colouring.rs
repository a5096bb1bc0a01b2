//! Greedy graph colouring: items of one colour can run at once, because none writes a particle
//! that another reads or writes.

/// The colours that a particle has been used in.
#[derive(Clone, Copy, Default)]
struct Use {
    /// One bit for each of the first 64 colours.
    read: u64,
    written: u64,
    /// How many of the later colours are closed to it. A hub may need thousands.
    beyond: u32,
}

pub struct Colouring {
    uses: Vec<Use>,
}

impl Colouring {
    pub fn new(particle_count: usize) -> Self {
        Self { uses: vec![Use::default(); particle_count] }
    }

    /// Gives the lowest free colour to an item that touches these particles, `true` marking those it writes.
    pub fn assign(&mut self, touches: impl Iterator<Item = (u32, bool)> + Clone) -> u32 {
        let (mut taken, mut beyond) = (0, 0);
        for (particle, writes) in touches.clone() {
            let used = &self.uses[particle as usize];
            taken |= used.written | if writes { used.read } else { 0 };
            beyond = beyond.max(used.beyond);
        }
        let colour = if taken == u64::MAX { u64::BITS + beyond } else { taken.trailing_ones() };
        for (particle, writes) in touches {
            let used = &mut self.uses[particle as usize];
            match 1u64.checked_shl(colour) {
                Some(bit) if writes => used.written |= bit,
                Some(bit) => used.read |= bit,
                None => used.beyond = beyond + 1,
            }
        }
        colour
    }

    /// Frees every colour for a particle.
    pub fn forget(&mut self, particle: u32) {
        self.uses[particle as usize] = Use::default();
    }
}
