//! The state in which each of the opponent's batches leaves a side.

use super::rolls::Weights;
use super::side::{Foe, SideStates, Span, StateId};
use crate::games::BySide;
use crate::games::ti4::rules::{Batch, Fight, Volley};

/// In place of a state: this batch cannot be taken without consulting the opponent.
pub const JOINT: StateId = StateId::MAX;

/// The state after each of the opponent's batches, by number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takes {
    pub states: Span,
    /// How many come before the first [`JOINT`].
    pub clean: u32,
    /// None from here on is the state in which the side started.
    pub harmless: u32,
}

/// Takes a volley's hits. If nothing will answer the losses, it `settles` the aftermath too.
pub fn take_hits(fight: &mut Fight, volley: Volley, made: BySide<Batch>, settles: bool) {
    fight.take_volley(volley, made);
    if settles {
        fight.aftermath(volley);
    }
}

impl SideStates<'_> {
    /// Whether nothing will answer this volley's losses, so that taking its hits can run on through its aftermath.
    #[inline]
    pub fn settles_at_once(&self, state: StateId, foes: &Self, foe: StateId) -> bool {
        !self.aura(state).answers_losses && !foes.aura(foe).answers_losses
    }

    /// The chance that the opponent's `roll` leaves the side in `state`, whose `takes` these are.
    #[inline(always)]
    pub fn unharmed(&self, state: StateId, takes: Takes, foes: &Self, roll: Weights) -> f64 {
        let mut chance = 0.0;
        for batch in roll.first..roll.end.min(takes.harmless) {
            if self.taken[(takes.states.start + batch) as usize] == state {
                chance += foes.weights[(roll.span.start + batch - roll.first) as usize];
            }
        }
        chance
    }

    /// The states after the opponent's batches numbered under `end`, and perhaps more.
    #[inline]
    pub fn takes(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId, end: u32) -> Takes {
        match self.known(stage, foes.aura_id(foe), state) {
            Some(entry) if entry.takes.states.len >= end => entry.takes,
            _ => self.work_out_takes(stage, state, foes, foe, end),
        }
    }

    fn work_out_takes(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId, end: u32) -> Takes {
        let settles = self.settles_at_once(state, foes, foe);
        let (foe, batches, side) = (foes.as_foe(foe), &foes.batches[stage], self.side);
        let known = self.entry(stage, foe.id, state).takes.states;
        let start = self.taken.len();
        self.taken.extend_from_within(known.range());
        let singly =
            end > 1 && self.probe(state, &foe, |fight| fight.takes_hits_singly(side)).is_some_and(|(singly, _)| singly);
        for number in known.len as usize..end as usize {
            let batch = batches.get(number as u32);
            let after =
                match batches.lesser[number].filter(|_| singly).map(|lesser| self.taken[start + lesser as usize]) {
                    Some(JOINT) => JOINT,
                    Some(before) => self.take_last_hit(stage, before, &foe, batch, settles),
                    None => self.take(stage, state, &foe, batch, settles),
                };
            self.taken.push(after);
        }
        let clean = self.taken[start..].iter().take_while(|&&after| after != JOINT).count() as u32;
        let harmless = self.taken[start..].iter().rposition(|&after| after == state).map_or(0, |last| last as u32 + 1);
        let takes = Takes { states: Span { start: start as u32, len: end }, clean, harmless };
        self.entry(stage, foe.id, state).takes = takes;
        takes
    }

    fn take_last_hit(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> StateId {
        let hit = batch.last_hit();
        let sort = usize::from(hit.hits[0]) + 2 * usize::from(hit.hits_all_ships);
        if let Some(known) = self.known(stage, foe.id, state).and_then(|entry| entry.single[sort]) {
            return known;
        }
        let after = self.take(stage, state, foe, hit, settles);
        self.entry(stage, foe.id, state).single[sort] = Some(after);
        after
    }

    fn take(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> StateId {
        let volley = self.volley(stage);
        let taken = self.probe(state, foe, |fight| take_hits(fight, volley, BySide([batch; 2]), settles));
        taken.map_or(JOINT, |((), after)| after)
    }
}
