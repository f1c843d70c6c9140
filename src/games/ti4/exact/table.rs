//! A table over pairs of states whose rows exist only while they are in use.

const MOST_SPARE: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Table<T> {
    rows: Vec<Vec<T>>,
    /// Rows that have come into use since this list was last drained.
    pub woken: Vec<u32>,
    /// Entries allocated so far.
    pub allocated: u64,
    /// Entries in the rows as they are now.
    pub held: usize,
    /// Emptied rows, kept for their memory.
    spare: Vec<Vec<T>>,
}

impl<T: Copy + Default> Table<T> {
    #[inline]
    pub fn row(&self, row: u32) -> &[T] {
        self.rows.get(row as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn existing_row(&mut self, row: u32) -> &mut [T] {
        self.rows.get_mut(row as usize).map_or(&mut [], Vec::as_mut_slice)
    }

    /// The row, with at least `width` columns.
    #[inline]
    pub fn row_mut(&mut self, row: u32, width: usize) -> &mut [T] {
        if self.row(row).len() < width {
            self.widen(row, width);
        }
        &mut self.rows[row as usize]
    }

    #[cold]
    fn widen(&mut self, row: u32, width: usize) {
        if self.rows.len() <= row as usize {
            self.rows.resize_with(row as usize + 1, Vec::new);
        }
        let entries = &mut self.rows[row as usize];
        if entries.is_empty() {
            self.woken.push(row);
            *entries = self.spare.pop().unwrap_or_default();
        }
        let width = width.max(entries.len() * 5 / 4).next_multiple_of(32);
        self.allocated += (width - entries.len()) as u64;
        self.held += width - entries.len();
        entries.resize(width, T::default());
    }

    #[inline]
    pub fn at(&mut self, row: u32, column: u32) -> &mut T {
        &mut self.row_mut(row, column as usize + 1)[column as usize]
    }

    #[inline]
    pub fn get(&self, row: u32, column: u32) -> T {
        self.row(row).get(column as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn take(&mut self, row: u32, column: u32) -> T {
        self.rows
            .get_mut(row as usize)
            .and_then(|row| row.get_mut(column as usize))
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub fn clear_row(&mut self, row: u32) {
        let mut entries = self.take_row(row);
        entries.clear();
        self.spare.extend((entries.capacity() > 0 && self.spare.len() < MOST_SPARE).then_some(entries));
    }

    pub fn take_row(&mut self, row: u32) -> Vec<T> {
        self.held -= self.row(row).len();
        self.rows.get_mut(row as usize).map(std::mem::take).unwrap_or_default()
    }
}
