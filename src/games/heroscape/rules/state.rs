//! Where a duel stands. A field that no power of the two cards reads keeps its first value, so that it splits no state.

use std::hash::{Hash, Hasher};

use bytemuck::NoUninit;

use crate::games::Side;
use crate::games::heroscape::limits;

/// The order markers as bits: 1, 2 and 3, then X.
pub(super) const ALL_MARKERS: u8 = 0b1111;
pub(super) const MARKER_X: u8 = 0b1000;

/// Everything but the [`Clock`], on which no step within a turn depends.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Fight {
    pub(super) attacker: Troop,
    pub(super) defender: Troop,
    pub(super) turn: Turn,
    pub(super) engaged: bool,
}

// Comparing and hashing the bytes in one go is several times faster than going field by field.
impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl Eq for Fight {}

impl Hash for Fight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytemuck::bytes_of(self));
    }
}

impl Fight {
    pub fn is_over(&self) -> bool {
        self.attacker.alive == 0 || self.defender.alive == 0
    }

    pub(super) fn troop(&self, side: Side) -> &Troop {
        if side == Side::Attacker { &self.attacker } else { &self.defender }
    }

    pub fn in_turn(&self) -> bool {
        self.turn.running
    }

    /// Falls as a turn goes on, and is below 2^24.
    pub fn turn_left(&self) -> u32 {
        let Turn { op, attacks, arriving, .. } = self.turn;
        let op = if self.in_turn() { u8::MAX - 1 - op } else { u8::MAX };
        u32::from_be_bytes([0, op, attacks.figures + arriving, attacks.left])
    }
}

/// One side. Masks and `uses` go by the power's place on the card.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub(super) struct Troop {
    pub alive: u8,
    /// On the front figure.
    pub wounds: u8,
    /// Figures that have not joined the fight.
    pub outside: u8,
    /// The markers neither revealed nor removed.
    pub hidden: u8,
    pub revealed: u8,
    pub negated: bool,
    /// The front figure has taken deadly wounds, and falls when the round ends.
    pub doomed: bool,
    pub charges: u8,
    pub used_this_round: u8,
    pub on_for_round: u8,
    pub on_until_marker: u8,
    pub uses: [u8; limits::POWERS],
}

/// The turn under way. Between turns it has its default value.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub(super) struct Turn {
    pub running: bool,
    pub defender_acts: bool,
    /// The next operation in the actor's program.
    pub op: u8,
    pub charge: bool,
    /// Figures that a power has activated, in place of one card's worth.
    pub activated: u8,
    pub arriving: u8,
    pub pouncing: u8,
    /// So many of the figures yet to attack have a die fewer.
    pub slowed: u8,
    pub extra_dice: u8,
    pub defense_capped: bool,
    pub defense_cap: u8,
    pub attacks: Attacks,
    pub has_attacked: bool,
    pub target: Target,
    pub on: u8,
    /// A bit for each side that has gained its charge for this turn.
    pub charged: u8,
}

impl Turn {
    pub fn of(side: Side) -> Self {
        Self { running: true, defender_acts: side == Side::Defender, ..Self::default() }
    }

    pub fn actor(&self) -> Side {
        if self.defender_acts { Side::Defender } else { Side::Attacker }
    }
}

/// The attacks still to make with one weapon.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub(super) struct Attacks {
    /// 0 for the normal attack, or else one more than the index of the rule.
    pub weapon: u8,
    /// With the one that is attacking.
    pub figures: u8,
    /// For each figure.
    pub each: u8,
    /// For the last figure, on top of `each`.
    pub extra: u8,
    /// For the figure that is attacking.
    pub left: u8,
    /// That figure has attacked already.
    pub later: bool,
}

/// What this turn's attacks have done to the enemy's front figure.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub(super) struct Target {
    pub survived: bool,
    pub corroded: bool,
    pub wounds: u8,
}

/// The place in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    Initiative,
    /// `half` counts from 0.
    HalfTurn {
        half: u8,
        actor: Side,
    },
}

impl Clock {
    pub const COUNT: usize = 13;

    pub fn next(self) -> Self {
        match self {
            Self::HalfTurn { half: half @ ..5, actor } => Self::HalfTurn { half: half + 1, actor: actor.other() },
            _ => Self::Initiative,
        }
    }

    /// Rises through the round, from 0 for initiative.
    pub fn index(self) -> usize {
        match self {
            Self::Initiative => 0,
            Self::HalfTurn { half, actor } => 1 + usize::from(half) * 2 + actor as usize,
        }
    }
}
