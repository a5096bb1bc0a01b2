//! Disjoint sets of small numbers, by union and find.

#[derive(Default)]
pub struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Makes each number below `count` a set of its own.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// The least number in the same set.
    pub fn root(&mut self, member: usize) -> usize {
        let mut member = member;
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
