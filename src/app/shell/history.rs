//! Undo and redo, by keeping each state that an edit replaced.

use std::collections::VecDeque;

use egui::{Context, Id};

const MOST_STEPS: usize = 500;
/// A pause in typing this long, in seconds, ends a step.
const PAUSE: f64 = 1.5;

pub struct History<T> {
    past: VecDeque<T>,
    present: T,
    future: Vec<T>,
    /// The field being typed in or dragged, and when it last changed.
    gesture: Option<(Id, f64)>,
    revision: u64,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { past: VecDeque::new(), present, future: Vec::new(), gesture: None, revision: 0 }
    }

    /// Call this once a frame. Each click is a step; a drag or a run of typing is one step.
    pub fn record(&mut self, ctx: &Context, state: &T) {
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let (widget, now) = (ctx.dragged_id().or(typing), ctx.time());
        self.gesture =
            self.gesture.filter(|&(id, time)| Some(id) == widget && (typing.is_none() || now - time < PAUSE));
        if *state == self.present {
            return;
        }
        let replaced = std::mem::replace(&mut self.present, state.clone());
        if self.gesture.is_none() {
            self.past.push_back(replaced);
            if self.past.len() > MOST_STEPS {
                self.past.pop_front();
            }
        }
        self.gesture = widget.map(|id| (id, now));
        self.future.clear();
        self.revision += 1;
        // Whatever was drawn before the edit in this frame is out of date.
        ctx.request_repaint();
    }

    pub fn undo(&mut self, state: &mut T) {
        if let Some(earlier) = self.past.pop_back() {
            let left = self.move_to(earlier, state);
            self.future.push(left);
        }
    }

    pub fn redo(&mut self, state: &mut T) {
        if let Some(later) = self.future.pop() {
            let left = self.move_to(later, state);
            self.past.push_back(left);
        }
    }

    fn move_to(&mut self, target: T, state: &mut T) -> T {
        state.clone_from(&target);
        self.gesture = None;
        self.revision += 1;
        std::mem::replace(&mut self.present, target)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
