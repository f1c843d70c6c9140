//! A volley from its dice to its aftermath.

use std::cmp::Ordering;

use super::card::Window;
use super::fight::Fight;
use super::hits::{Batch, Cause};
use super::pool::Tally;
use super::roller::Handful;
use super::scripts;
use super::throw::Throw;
use crate::games::ti4::Dice;
use crate::games::ti4::catalogue::rule::Roll;
use crate::games::{BySide, Side};

/// One occasion on which dice are rolled and the hits are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volley {
    pub roll: Roll,
    /// Both sides roll if there is none.
    pub shooter: Option<Side>,
    /// Dice that a card rolls in place of the units.
    pub card_dice: Option<Dice>,
    /// The shooter takes the hits itself.
    pub backfires: bool,
}

impl Volley {
    pub fn new(roll: Roll, shooter: Option<Side>) -> Self {
        Self { roll, shooter, card_dice: None, backfires: false }
    }
}

/// What a card that acts after both rolls needs to know of them.
pub mod need {
    pub const CLOSE_DICE: u8 = 1;
    pub const LUCK: u8 = 2;
    pub const SCORED: u8 = 4;
}

/// What such cards are told of one roll. It is kept coarse, since the solver treats rolls with equal notes as one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Notes {
    /// The sort of hit of a die that misses by one, and of one that only just hits.
    pub near: Option<u8>,
    pub bare: Option<u8>,
    /// The hits that one die makes.
    pub worth: u8,
    /// The hits on the dice, counted up to 2.
    pub scored: u8,
    pub luck: i8,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rolled {
    pub batch: Batch,
    pub notes: Notes,
}

/// Both rolls as cards see them, and what the cards make of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub notes: BySide<Notes>,
    /// Added to each side's ordinary and non-fighter hits.
    pub changes: BySide<[i16; 2]>,
    pub is_combat: bool,
    pub roll_again: bool,
}

impl Fight<'_> {
    /// Gathers the side's dice, to be kept.
    pub fn handful(&mut self, side: Side, volley: Volley) -> Option<Handful> {
        let mut throw = Throw::default();
        self.gather(side, volley, &mut throw);
        Handful::of(throw)
    }

    /// Rolls, and takes the hits.
    pub(super) fn fire(&mut self, volley: Volley) {
        let batches = self.roll_both(volley);
        self.take_volley(volley, batches);
    }

    /// The hits that each side makes.
    fn roll_both(&mut self, volley: Volley) -> BySide<Batch> {
        loop {
            self.refresh_auras();
            let rolled = BySide::from_fn(|side| {
                let mut throw = Throw::default();
                self.gather(side, volley, &mut throw);
                let tally = if throw.pool.lines.is_empty() {
                    Tally::default()
                } else {
                    self.ask(|dice| dice.throw(&throw.pool))
                };
                let tally = (0..throw.spoilers()).fold(tally, |tally, spoiler| {
                    if self.spoils(&throw, spoiler, tally) {
                        self.ask(|dice| dice.throw(&throw.without_rerolls()))
                    } else {
                        tally
                    }
                });
                self.finish_roll(&throw, tally)
            });
            if !self.reads_rolls() {
                return rolled.map(|rolled| rolled.batch);
            }
            if let Some(changes) = self.read_rolls(volley, rolled.map(|rolled| rolled.notes)) {
                return BySide::from_fn(|side| rolled[side].batch.changed(changes[side]));
            }
        }
    }

    /// `made` is by the side that rolled.
    pub fn take_volley(&mut self, volley: Volley, mut made: BySide<Batch>) {
        if !volley.backfires {
            made.0.reverse();
        }
        self.take(Cause { roll: Some(volley.roll), own_fire: volley.backfires, ..Cause::default() }, made);
    }

    /// On-destroy effects, then repairs, then the end of what held for the round.
    pub fn aftermath(&mut self, volley: Volley) {
        self.settle();
        for side in self.acting() {
            if volley.roll == Roll::Combat {
                self.run(side, Window::AfterAssign);
                self.force_mut(side).active &= !self.side(side).round_flags;
            }
            if volley.roll != Roll::Barrage && self.side(side).tracks_fresh_damage {
                self.force_mut(side).age_damage();
            }
        }
    }

    fn reads_rolls(&self) -> bool {
        self.auras.0.iter().any(|aura| aura.reads_rolls != 0)
    }

    /// Lets cards act on both rolls. Gives the changes to each side's hits, or nothing if the dice are thrown away.
    /// It spends cards and ends them, and changes nothing else.
    pub fn read_rolls(&mut self, volley: Volley, notes: BySide<Notes>) -> Option<BySide<[i16; 2]>> {
        self.reading = Reading { notes, is_combat: volley.roll == Roll::Combat, ..Reading::default() };
        for wave in scripts::WAVES {
            for side in Side::BOTH {
                for hook in self.tables(side).hooks(Window::AfterRolls).iter().filter(|hook| hook.order == wave) {
                    if self.is_live(hook) && !self.reading.roll_again {
                        scripts::run(self, hook);
                    }
                }
            }
        }
        if self.reading.roll_again {
            Side::BOTH.into_iter().for_each(|side| self.force_mut(side).active &= !self.side(side).roll_flags);
        }
        (!self.reading.roll_again).then_some(self.reading.changes)
    }

    /// Whether one of the opponent's cards has all these dice rolled again, [without rerolls](Throw::afresh).
    pub fn spoils(&mut self, throw: &Throw, spoiler: usize, tally: Tally) -> bool {
        throw.luck(tally, false) == Ordering::Greater && self.use_rule(&throw.spoilers[spoiler])
    }

    /// The last that one side's roll goes through by itself. It spends cards and changes nothing else.
    #[inline]
    pub fn finish_roll(&mut self, throw: &Throw, mut tally: Tally) -> Rolled {
        let mut notes = Notes::default();
        if throw.needs & need::LUCK != 0 {
            notes.luck = throw.luck(tally, true) as i8;
        }
        if let Some(hook) = &throw.raiser {
            for sort in [1, 0] {
                while tally.near[sort] > 0 && self.use_rule(hook) {
                    tally.near[sort] -= 1;
                    tally.hits[sort] += 1;
                    tally.bare[sort] = throw.pool.notes_bare;
                }
            }
        }
        if throw.needs & need::CLOSE_DICE != 0 {
            notes.near = [1, 0].into_iter().find(|&sort| tally.near[usize::from(sort)] > 0);
            notes.bare = [1, 0].into_iter().find(|&sort| tally.bare[usize::from(sort)]);
            notes.worth = throw.worth as u8;
        }
        if throw.needs & need::SCORED != 0 {
            notes.scored = tally.total().min(if notes.bare.is_some() { 2 } else { 1 }) as u8;
        }
        Rolled { batch: throw.batch(tally), notes }
    }
}
