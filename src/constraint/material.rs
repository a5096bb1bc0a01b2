//! What decides whether two things meet.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whether each has a category that is in the other's mask.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.categories & other.mask != 0 && other.categories & self.mask != 0
    }
}
