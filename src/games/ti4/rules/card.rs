//! An effect as one battle holds it: where its copies are counted, when it is live, and where its rules hang.

use std::borrow::Cow;

use super::force::Force;
use super::groups::{Group, Groups};
use crate::games::Side;
use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::Rule;
use crate::games::ti4::{Category, Counts, Effect, Kind};

/// The moments at which rules are consulted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// Before anything else in the battle.
    Approach,
    /// The start of a round, taking no turn.
    Upkeep,
    /// The start of the combat and of its first round, in turns.
    Opening,
    /// The start of a later round, in turns.
    StartOfRound,
    BeforeAnnouncing,
    Announced,
    /// A side gathers its dice.
    Dice,
    /// Both sides have rolled.
    AfterRolls,
    BeforeHits,
    Cancel,
    /// Standing rules on who can do what.
    Traits,
    Sustained,
    AfterHits,
    Destroyed,
    AfterAssign,
    Retreating,
    EndOfRound,
    EndOfCombat,
    Commit,
    Landed,
    CardPlayed,
}

impl Window {
    pub const COUNT: usize = Self::CardPlayed as usize + 1;
}

/// Where in [`Force::cards`] a card's copies are counted. A card that is never spent has an empty mask.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter {
    pub mask: u128,
}

impl Counter {
    pub fn one(self) -> u128 {
        self.mask & self.mask.wrapping_neg()
    }

    pub fn left(self, cards: u128) -> u16 {
        (cards & self.mask).unbounded_shr(self.mask.trailing_zeros()) as u16
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Card {
    /// A free modifier has none.
    pub effect: Option<Effect>,
    pub owner: Side,
    /// The side whose [`Force`] tracks it. A card that only ever reacts to the opponent is tracked there, which lets
    /// the solver work out that side's moves without looking at the other.
    pub home: Side,
    pub played: Played,
    pub copies: u8,
    pub counter: Counter,
    /// The bit of [`Force::active`] that playing it sets.
    pub flag: u64,
    /// Bits of [`Force::active`] without which the side does not have it yet.
    pub gate: u64,
    /// The bit of [`Aura::live`] by which the other side sees it.
    pub signal: u64,
    /// It is an ability of these units, and ends with them.
    pub needs: Groups,
    /// It is an ability of the unit that this kind turns into.
    pub needs_altered: Groups,
    pub from_round: u8,
    /// The player's choice of unit.
    pub unit: Option<Kind>,
    pub arrivals: Counts,
}

impl Card {
    pub fn is(&self, category: Category) -> bool {
        self.effect.is_some_and(|effect| effect.category == category)
    }

    /// The kind of unit whose ability it is.
    pub fn unit_kind(&self) -> Kind {
        self.effect.and_then(|effect| effect.unit).unwrap_or(Kind::Flagship)
    }

    /// Whether it holds whatever the state.
    pub fn is_constant(&self) -> bool {
        self.played == Played::Never && self.gate == 0 && self.needs.is_empty() && self.from_round == 0
    }

    /// Whether it could be played now, were its unit here.
    pub fn is_in_hand(&self, force: &Force) -> bool {
        force.active & self.gate == self.gate
            && force.round >= self.from_round
            && (self.played == Played::Never || force.cards & self.counter.mask != 0)
    }

    /// Whether a unit that has this ability is here. A ship keeps its abilities while it is mounted.
    pub(super) fn has_unit(&self, force: &Force) -> bool {
        (force.here() & self.needs).is_some()
            || force.here().contains(Group::MOUNTED) && self.needs.contains(Group::of(force.kind(Group::MOUNTED)))
    }

    pub fn is_live(&self, force: &Force) -> bool {
        let held = match self.played {
            Played::Never | Played::OnUse => self.is_in_hand(force),
            _ => force.active & self.flag != 0,
        };
        held && (self.needs.is_empty() || self.has_unit(force))
            && force.altered & self.needs_altered == self.needs_altered
    }
}

/// One rule of one card, hung on a window of the side that it acts on.
#[derive(Clone, Debug)]
pub struct Hook {
    pub card: Card,
    pub rule: Cow<'static, Rule>,
    /// The side on whose window it hangs.
    pub side: Side,
    /// Lower goes first.
    pub order: u8,
    /// The card needs no looking up.
    pub constant: bool,
}

/// All of a [`Force`] that decides which of the cards that it tracks are live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    pub cards: u128,
    pub active: u64,
    pub(super) round: u8,
    pub(super) altered: Groups,
    /// A bit for each unit ability whose unit is here.
    pub(super) abilities: u64,
}

/// All that one side's steps may know of the other without reading its [`Force`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aura {
    /// The signals of the live cards that act on the opponent.
    pub live: u64,
    /// The groups on the planet with a printed Planetary Shield.
    pub shields: Groups,
    /// Nothing of the side is in the fight.
    pub empty: bool,
    /// On the ground, it has a unit that can hold a planet.
    pub holds_ground: bool,
    pub retreating: bool,
    /// A loss on either side may set off one of its cards, which then looks at both.
    pub answers_losses: bool,
    /// What its cards need to know of both rolls, as bits of `roll::Need`.
    pub reads_rolls: u8,
}
