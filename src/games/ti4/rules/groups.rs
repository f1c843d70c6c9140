//! The places that a side's units can be in, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use bytemuck::{Pod, Zeroable};

use crate::games::ti4::{Kind, Kinds};

/// Units that the rules cannot tell apart but by their marks: a kind, or a part of one that is somewhere special.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u8);

impl Group {
    pub const CARRIED_INFANTRY: Self = Self(11);
    pub const CARRIED_MECH: Self = Self(12);
    /// The one ship that fights with borrowed dice.
    pub const MOUNTED: Self = Self(13);
    pub const COUNT: usize = 14;

    /// Ships in space; ground forces and structures on the planet.
    pub const fn of(kind: Kind) -> Self {
        Self(kind as u8)
    }

    /// The units of a kind in the space area.
    pub fn carried(kind: Kind) -> Self {
        match kind {
            Kind::Infantry => Self::CARRIED_INFANTRY,
            Kind::Mech => Self::CARRIED_MECH,
            _ => Self::of(kind),
        }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Groups(u16);

impl Groups {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Group::COUNT) - 1);
    pub const SHIPS: Self = Self(0b111_1111).with(Group::MOUNTED);
    pub const FIGHTERS: Self = Self::NONE.with(Group::of(Kind::Fighter));
    pub const CARGO: Self = Self::NONE.with(Group::CARRIED_INFANTRY).with(Group::CARRIED_MECH);
    pub const TROOPS: Self = Self::NONE.with(Group::of(Kind::Infantry)).with(Group::of(Kind::Mech));
    pub const STRUCTURES: Self = Self::NONE.with(Group::of(Kind::Pds)).with(Group::of(Kind::SpaceDock));

    pub const fn with(self, group: Group) -> Self {
        Self(self.0 | 1 << group.0)
    }

    /// Wherever these kinds are, but for the mounted ship.
    pub fn of_kinds(kinds: Kinds) -> Self {
        Self::spread(kinds.bits())
    }

    #[inline]
    fn spread(kinds: u16) -> Self {
        Self(kinds | (kinds & Self::TROOPS.0) << (Group::CARRIED_INFANTRY.0 - Kind::Infantry as u8))
    }

    #[inline]
    pub fn of_kind(kind: Kind) -> Self {
        Self::spread(1 << kind as u8)
    }

    pub fn contains(self, group: Group) -> bool {
        self.0 >> group.0 & 1 == 1
    }

    pub fn without_if(self, group: Group, gone: bool) -> Self {
        Self(self.0 & !(u16::from(gone) << group.0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_some(self) -> bool {
        self.0 != 0
    }
}

impl Iterator for Groups {
    type Item = Group;

    fn next(&mut self) -> Option<Group> {
        let group = (self.0 != 0).then(|| Group(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        group
    }
}

impl FromIterator<Group> for Groups {
    fn from_iter<I: IntoIterator<Item = Group>>(groups: I) -> Self {
        groups.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitAnd for Groups {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Groups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Groups {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Groups {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }
}
