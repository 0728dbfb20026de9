//! Undo and redo, for the well and the pit alike.

use std::{collections::VecDeque, mem};

/// How many locks can be taken back. The room for them is reserved, since play allocates nothing.
const DEPTH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<T> {
    undo: VecDeque<T>,
    redo: Vec<T>,
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self { undo: VecDeque::with_capacity(DEPTH), redo: Vec::with_capacity(DEPTH) }
    }

    /// Keeps the position that a lock has left behind.
    pub fn push(&mut self, position: T) {
        if self.undo.len() == DEPTH {
            self.undo.pop_front();
        }
        self.undo.push_back(position);
        self.redo.clear();
    }

    /// Makes `present` the position after it, or else the one before. Returns whether there is one.
    pub fn travel(&mut self, present: &mut T, forward: bool) -> bool {
        let Some(position) = (if forward { self.redo.pop() } else { self.undo.pop_back() }) else { return false };
        let left = mem::replace(present, position);
        if forward {
            self.undo.push_back(left);
        } else {
            self.redo.push(left);
        }
        true
    }
}
