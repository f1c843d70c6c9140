//! What has been worked out for a side's states, at each stage and against each of the opponent's auras.

use super::side::{AuraId, StateId};

/// A state at one stage, against one aura.
#[derive(Clone, Copy)]
pub struct Place {
    pub stage: usize,
    pub foe: AuraId,
    pub state: StateId,
}

/// The default value stands for what is not known yet.
pub struct Memo<T> {
    stages: usize,
    /// By aura and stage, then by state.
    lists: Vec<Vec<T>>,
    /// The memory that it has taken.
    pub bytes: u64,
}

impl<T: Copy + Default> Memo<T> {
    pub fn new(stages: usize) -> Self {
        Self { stages, lists: Vec::new(), bytes: 0 }
    }

    #[inline]
    pub fn get(&self, Place { stage, foe, state }: Place) -> T {
        let list = self.lists.get(foe as usize * self.stages + stage);
        list.and_then(|list| list.get(state as usize)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn at(&mut self, Place { stage, foe, state }: Place) -> &mut T {
        let (list, state) = (foe as usize * self.stages + stage, state as usize);
        if self.lists.get(list).is_none_or(|list| list.len() <= state) {
            self.grow(list, state);
        }
        &mut self.lists[list][state]
    }

    #[cold]
    fn grow(&mut self, list: usize, state: usize) {
        self.lists.resize_with(self.lists.len().max((list + 1).next_multiple_of(self.stages)), Vec::new);
        let list = &mut self.lists[list];
        let len = (state + 1 + state / 4).next_multiple_of(64);
        self.bytes += ((len - list.len()) * size_of::<T>()) as u64;
        list.resize(len, T::default());
    }
}
