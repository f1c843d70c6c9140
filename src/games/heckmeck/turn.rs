use std::fmt;

use super::Face;

/// What a player can do: keep a face of the roll, and then stop or roll again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Stop,
    Roll,
    Keep(Face),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stop => f.pad("Stop"),
            Self::Roll => f.pad("Roll"),
            Self::Keep(face) => f.pad(&format!("Keep the {face}s")),
        }
    }
}

/// All that matters about the dice kept so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Turn {
    /// One bit for each face.
    faces: u8,
    pub total: u8,
    pub dice_left: u8,
}

impl Turn {
    pub(super) fn new(dice: u8) -> Self {
        Self { faces: 0, total: 0, dice_left: dice }
    }

    pub(super) fn keep(self, face: Face, count: u8) -> Self {
        Self {
            faces: self.faces | 1 << face as u8,
            total: self.total.saturating_add(face.points().saturating_mul(count)),
            dice_left: self.dice_left.saturating_sub(count),
        }
    }

    pub fn has(self, face: Face) -> bool {
        self.faces & 1 << face as u8 != 0
    }

    pub(super) fn faces_kept(self) -> u32 {
        self.faces.count_ones()
    }

    /// The faces not yet kept, in the order that breaks ties.
    pub(super) fn new_faces(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().rev().filter(move |&face| !self.has(face))
    }

    /// Where each face that may be kept from a roll leads. A dead roll has none.
    pub(super) fn keeps(self, roll: [u8; 6]) -> impl Iterator<Item = Self> {
        let shown = self.new_faces().filter(move |&face| roll[face as usize] > 0);
        shown.map(move |face| self.keep(face, roll[face as usize]))
    }

    pub fn can_stop(self) -> bool {
        self.faces != 0
    }

    pub fn can_roll(self) -> bool {
        self.dice_left > 0 && self.faces_kept() < 6
    }

    /// What stopping scores: the total, or 0 without a worm.
    pub fn result(self) -> u8 {
        if self.has(Face::Worm) { self.total } else { 0 }
    }

    /// The chance that the next roll shows only faces that are already kept.
    pub fn dead_roll_chance(self) -> f64 {
        (f64::from(self.faces_kept()) / 6.0).powi(self.dice_left.into())
    }
}
