//! Items grouped by a small key, in one array: a counting sort that keeps its index.

pub struct Buckets<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Items with one key stay in the order given.
    pub fn new(key_count: usize, keyed: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Counts go two places up, so that advancing each bucket's cursor leaves its successor's start.
        let mut starts = vec![0; key_count + 2];
        keyed.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = vec![T::default(); starts[key_count + 1] as usize];
        keyed.for_each(|(key, item)| {
            items[starts[key as usize + 1] as usize] = item;
            starts[key as usize + 1] += 1;
        });
        Self { starts, items }
    }

    pub fn get(&self, key: u32) -> &[T] {
        &self.items[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }
}
