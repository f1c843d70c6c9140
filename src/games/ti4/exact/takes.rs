//! The state in which each of the opponent's batches leaves a side.

use super::batches::{Batches, Weights};
use super::memo::Place;
use super::side::{Foe, Move, SideStates, Span, StateId};
use crate::games::BySide;
use crate::games::ti4::rules::{Batch, Fight, Grain, Volley};

/// In place of a state: this batch cannot be taken without consulting the opponent.
pub const JOINT: StateId = StateId::MAX;

pub const WORK_PER_HIT: u64 = 14;

/// The state after each of the opponent's batches, by number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takes {
    pub states: Span,
    /// How many come before the first [`JOINT`].
    pub clean: u32,
    /// None from here on is the state in which the side started.
    pub harmless: u32,
    /// All from here on are the same state.
    pub overkill: u32,
    /// A sustain may answer with hits that join the opponent's batch. Those entries are [`JOINT`] in `states`. If there
    /// are any, a second list starts here: their states, then how many hits each entry answers with.
    pub answering: Option<u32>,
}

/// One side's position as a volley's hits arrive.
#[derive(Clone, Copy)]
pub struct Receiving {
    pub stage: usize,
    pub state: StateId,
    pub foe: Foe,
    pub settles: bool,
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
        let takes = self.takes.get(Place { stage, foe: foes.aura_id(foe), state });
        if takes.states.len >= end { takes } else { self.work_out_takes(stage, state, foes, foe, end) }
    }

    fn work_out_takes(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId, end: u32) -> Takes {
        let settles = self.settles_at_once(state, foes, foe);
        let (foe, batches) = (foes.as_foe(foe), &foes.batches[stage]);
        let place = Place { stage, foe: foe.id, state };
        let known = self.takes.get(place);
        // Growing by half at least keeps the lists that are left behind few.
        let end = if known.states.len == 0 { end } else { end.max(batches.len().min(known.states.len * 3 / 2)) };
        let start = self.taken.len();
        let mut answers = Vec::new();
        let grain = self.grain(state, &foe);
        if grain == Grain::Whole {
            self.taken.extend_from_within(known.states.range());
            answers.extend((0..known.states.len).filter_map(|number| Some((number, self.answer(known, number)?))));
            for number in known.states.len..end {
                let (after, hits) = self.take(stage, state, &foe, batches.get(number), settles);
                answers.extend((hits > 0).then_some((number, (after, hits))));
                self.taken.push(if hits > 0 { JOINT } else { after });
            }
        } else {
            self.take_singly(Receiving { stage, state, foe, settles }, grain, batches, end);
        }
        self.work += 6 * u64::from(end);
        let clean = self.taken[start..].iter().take_while(|&&after| after != JOINT).count() as u32;
        let harmless = self.taken[start..].iter().rposition(|&after| after == state).map_or(0, |last| last as u32 + 1);
        let last = self.taken[self.taken.len() - 1];
        let overkill = self.taken[start..].iter().rposition(|&after| after != last).map_or(0, |other| other as u32 + 1);
        let answering = (!answers.is_empty()).then(|| {
            let second = self.taken.len() as u32;
            self.taken.extend([JOINT, 0].into_iter().flat_map(|blank| std::iter::repeat_n(blank, end as usize)));
            for (number, (after, hits)) in answers {
                (self.taken[(second + number) as usize], self.taken[(second + end + number) as usize]) =
                    (after, hits.into());
            }
            second
        });
        let takes = Takes { states: Span { start: start as u32, len: end }, clean, harmless, overkill, answering };
        *self.takes.at(place) = takes;
        takes
    }

    pub(super) fn grain(&self, state: StateId, foe: &Foe) -> Grain {
        self.rules.grain(self.schedule.theatre, self.side, self.force(state), &foe.aura)
    }

    /// Appends the states after the batches under `end`, for a side that can take them hit by hit.
    fn take_singly(&mut self, at: Receiving, grain: Grain, batches: &Batches, end: u32) {
        let Receiving { stage, state, ref foe, settles } = at;
        let start = self.taken.len();
        let settles_last = settles && grain == Grain::SingleHitsThenAftermath;
        let settles_each = settles && !settles_last;
        let rests = !settles_each || self.force(state).active & self.rules.sides[self.side].round_flags == 0;
        for &(batch, lesser) in &batches.listed[..end as usize] {
            let after = match lesser.map(|lesser| self.taken[start + lesser as usize]) {
                Some(JOINT) => JOINT,
                Some(before) => self.take_last_hit(stage, before, foe, batch, settles_each),
                None if batch.cargo_kills == 0 && rests => state,
                None => self.take(stage, state, foe, batch, settles_each).0,
            };
            self.taken.push(after);
        }
        for place in (start..self.taken.len()).filter(|_| settles_last) {
            let settled = Some(self.taken[place])
                .filter(|&after| after != JOINT)
                .map(|after| self.step_against(stage + 1, after, foe));
            self.taken[place] = if let Some(Move::To(settled)) = settled { settled } else { JOINT };
        }
    }

    /// The state after a batch that is answered with hits, and how many.
    #[inline]
    pub fn answer(&self, takes: Takes, batch: u32) -> Option<(StateId, u8)> {
        let at = (takes.answering? + batch) as usize;
        Some((self.taken[at], self.taken[at + takes.states.len as usize] as u8)).filter(|&(_, hits)| hits > 0)
    }

    #[inline(always)]
    fn take_last_hit(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> StateId {
        let hit = batch.last_hit();
        let sort = usize::from(hit.hits[0]) + 2 * usize::from(hit.hits_all_ships);
        let place = Place { stage, foe: foe.id, state };
        if let Some(known) = self.singles.get(place)[sort] {
            return known;
        }
        let (after, _) = self.take(stage, state, foe, hit, settles);
        self.singles.at(place)[sort] = Some(after);
        after
    }

    /// The next state, and the hits with which the side answers.
    fn take(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> (StateId, u8) {
        let (volley, side) = (self.volley(stage), self.side);
        self.work += WORK_PER_HIT * u64::from(batch.total());
        let taken = self.probe(state, foe, |fight| {
            take_hits(fight, volley, BySide([batch; 2]), settles);
            u8::try_from(fight.answered(side)).ok()
        });
        match taken {
            // An answer to an answer needs both sides.
            Some((Some(hits), after)) if hits == 0 || batch.joined == 0 => (after, hits),
            _ => (JOINT, 0),
        }
    }
}
