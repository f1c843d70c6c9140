//! One side's numbered states, and what each does at each stage when the opponent need not be consulted.

use std::ops::ControlFlow;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::batches::Batches;
use super::memo::{Memo, Place};
use super::rolls::{Case, Throws};
use super::takes::Takes;
use crate::games::ti4::rules::{Aura, Ending, Fight, Force, Forces, Hand, Rank, Rules, Schedule, Stage, Volley};
use crate::games::{BySide, Side};

pub type StateId = u32;
pub type AuraId = u32;
pub type HandId = u32;

const WORK_PER_PROBE: u64 = 150;
const WORK_PER_STATE: u64 = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Move {
    #[default]
    Unknown,
    Joint,
    To(StateId),
    End(Ending, StateId),
}

/// A stretch of one of the arenas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// What a side is told of its opponent.
#[derive(Clone, Copy)]
pub struct Foe {
    pub id: AuraId,
    pub aura: Aura,
}

pub struct SideStates<'r> {
    pub(super) rules: &'r Rules,
    pub(super) schedule: &'r Schedule,
    pub(super) side: Side,
    forces: IndexSet<Force, FixedState>,
    auras: IndexSet<Aura, FixedState>,
    aura_ids: Vec<AuraId>,
    pub ranks: Vec<Rank>,
    steps: Memo<Move>,
    /// Stretches of `cases`. They are empty when the roll depends on the opponent.
    pub(super) rolls: Memo<Span>,
    pub(super) takes: Memo<Takes>,
    /// The state after one more hit of each sort, for a state that takes its hits singly.
    pub(super) singles: Memo<[Option<StateId>; 4]>,
    /// By stage.
    pub batches: Vec<Batches>,
    pub cases: Vec<Case>,
    pub(super) throws: Throws,
    hands: IndexSet<Hand, FixedState>,
    /// By state, as far as they have been asked for.
    hand_ids: Vec<Option<HandId>>,
    /// What [`Self::with_cards`] has found.
    recarded: HashMap<(StateId, u128, u64), StateId>,
    pub weights: Vec<f64>,
    /// Beside each weight, its sum with those after it in the same roll.
    pub tails: Vec<f64>,
    pub taken: Vec<StateId>,
    scratch: Forces,
    /// Probes run so far.
    pub probes: u64,
    /// Work beyond that of an ordinary probe.
    pub work: u64,
}

impl<'r> SideStates<'r> {
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, side: Side) -> Self {
        const USUAL_STATES: usize = 112;
        let stages = schedule.stages.len();
        Self {
            rules,
            schedule,
            side,
            forces: IndexSet::with_capacity_and_hasher(USUAL_STATES, FixedState::default()),
            auras: IndexSet::default(),
            aura_ids: Vec::with_capacity(USUAL_STATES),
            ranks: Vec::with_capacity(USUAL_STATES),
            steps: Memo::new(stages),
            rolls: Memo::new(stages),
            takes: Memo::new(stages),
            singles: Memo::new(stages),
            batches: schedule.stages.iter().map(|_| Batches::default()).collect(),
            cases: Vec::with_capacity(USUAL_STATES),
            throws: Throws::with_capacity(USUAL_STATES),
            hands: IndexSet::default(),
            hand_ids: Vec::new(),
            recarded: HashMap::default(),
            weights: Vec::with_capacity(USUAL_STATES * 16),
            tails: Vec::with_capacity(USUAL_STATES * 16),
            taken: Vec::with_capacity(USUAL_STATES * 16),
            scratch: Forces::default(),
            probes: 0,
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    #[inline]
    pub fn spent_work(&self) -> u64 {
        let bytes = self.steps.bytes + self.rolls.bytes + self.takes.bytes + self.singles.bytes;
        bytes + self.work + self.probes * WORK_PER_PROBE + self.len() as u64 * WORK_PER_STATE
    }

    pub fn force(&self, state: StateId) -> &Force {
        &self.forces[state as usize]
    }

    pub fn find(&self, force: &Force) -> Option<StateId> {
        self.forces.get_index_of(force).map(|state| state as StateId)
    }

    pub fn number(&mut self, force: &Force) -> StateId {
        let (state, new) = self.forces.insert_full(*force);
        if new {
            self.aura_ids
                .push(self.auras.insert_full(self.rules.aura(self.schedule.theatre, self.side, force)).0 as AuraId);
            self.ranks.push(force.rank());
        }
        state as StateId
    }

    /// As [`Self::number`], when `force` is quite likely still the state `from`.
    pub fn renumber(&mut self, from: StateId, force: &Force) -> StateId {
        if force == self.force(from) { from } else { self.number(force) }
    }

    /// The state that differs only in its counters and flags.
    #[inline]
    pub fn with_cards(&mut self, state: StateId, cards: u128, active: u64) -> StateId {
        let force = self.force(state);
        if (force.cards, force.active) == (cards, active) {
            return state;
        }
        self.recarded.get(&(state, cards, active)).copied().unwrap_or_else(|| {
            let mut force = *self.force(state);
            (force.cards, force.active) = (cards, active);
            let found = self.number(&force);
            self.recarded.insert((state, cards, active), found);
            found
        })
    }

    #[inline]
    pub fn hand_id(&mut self, state: StateId) -> HandId {
        if self.hand_ids.len() <= state as usize {
            self.hand_ids.resize(self.len(), None);
        }
        self.hand_ids[state as usize].unwrap_or_else(|| {
            let id = self.number_hand(self.rules.hand(self.side, self.force(state)));
            *self.hand_ids[state as usize].insert(id)
        })
    }

    pub(super) fn number_hand(&mut self, hand: Hand) -> HandId {
        self.hands.insert_full(hand).0 as HandId
    }

    #[inline]
    pub fn aura_id(&self, state: StateId) -> AuraId {
        self.aura_ids[state as usize]
    }

    #[inline]
    pub fn aura(&self, state: StateId) -> &Aura {
        &self.auras[self.aura_id(state) as usize]
    }

    pub fn as_foe(&self, state: StateId) -> Foe {
        Foe { id: self.aura_id(state), aura: *self.aura(state) }
    }

    /// Runs `step` for this side alone. Gives its result and the next state, unless it strayed.
    pub(super) fn probe<T>(
        &mut self,
        state: StateId,
        foe: &Foe,
        step: impl FnOnce(&mut Fight<'_>) -> T,
    ) -> Option<(T, StateId)> {
        self.probes += 1;
        let side = self.side;
        self.scratch[side] = self.forces[state as usize];
        let auras = BySide::seen_by(side, *self.aura(state), foe.aura);
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut self.scratch, side, auras);
        let result = step(&mut fight);
        if fight.has_strayed() {
            self.scratch = Forces::default();
            return None;
        }
        if self.scratch[side] == self.forces[state as usize] {
            return Some((result, state));
        }
        let force = self.scratch[side];
        Some((result, self.number(&force)))
    }

    /// The move at a stage without dice.
    #[inline]
    pub fn step(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Move {
        self.known_step(stage, state, foes.aura_id(foe))
            .unwrap_or_else(|| self.work_out_step(stage, state, &foes.as_foe(foe)))
    }

    #[inline]
    pub(super) fn step_against(&mut self, stage: usize, state: StateId, foe: &Foe) -> Move {
        self.known_step(stage, state, foe.id).unwrap_or_else(|| self.work_out_step(stage, state, foe))
    }

    #[inline]
    fn known_step(&self, stage: usize, state: StateId, foe: AuraId) -> Option<Move> {
        Some(self.steps.get(Place { stage, foe, state })).filter(|&step| step != Move::Unknown)
    }

    fn work_out_step(&mut self, stage: usize, state: StateId, foe: &Foe) -> Move {
        let Schedule { theatre, stages, .. } = self.schedule;
        let rests = self.schedule.leads_to_dice(stage)
            && self.rules.rests_before_dice(*theatre, self.side, self.force(state), [self.aura(state), &foe.aura]);
        let mut probe = || match self.probe(state, foe, |fight| stages[stage].run(fight)) {
            Some((ControlFlow::Continue(()), next)) => Move::To(next),
            Some((ControlFlow::Break(ending), next)) => Move::End(ending, next),
            None => Move::Joint,
        };
        debug_assert!(!rests || probe() == Move::To(state), "the shortcut has fallen behind the rules");
        let step = if rests { Move::To(state) } else { probe() };
        *self.steps.at(Place { stage, foe: foe.id, state }) = step;
        step
    }

    pub(super) fn volley(&self, stage: usize) -> Volley {
        match self.schedule.stages[stage] {
            Stage::Volley(volley) => volley,
            other => unreachable!("{other:?} is no volley"),
        }
    }
}
