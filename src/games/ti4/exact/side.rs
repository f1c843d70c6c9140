//! One side's numbered states, and what each does at each stage when the opponent need not be consulted.

use std::ops::ControlFlow;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::games::ti4::rules::{
    Aura, Batch, Ending, Fight, Force, Forces, Notes, Rank, Rules, Schedule, Stage, Throw, Volley,
};
use crate::games::{BySide, Side};
use crate::odds::Explorer;

pub type StateId = u32;
pub type AuraId = u32;

/// In place of a state: this batch cannot be taken without consulting the opponent.
pub const JOINT: StateId = StateId::MAX;
const UNKNOWN: StateId = StateId::MAX - 1;

/// The weights of a roll start and end on a multiple of this, so that the sweep needs no remainder loop.
pub const LANE_BLOCK: usize = 4;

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

/// The rolls that leave the roller in one state and look alike to cards: a weight for each batch from `first` on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Case {
    pub state: StateId,
    pub notes: Notes,
    pub first: u32,
    /// One past the last batch with any weight.
    pub end: u32,
    pub weights: Span,
}

/// The state after each of the opponent's batches, by number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takes {
    pub states: Span,
    /// How many come before the first [`JOINT`].
    pub clean: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    step: Move,
    /// Empty until known, and when the roll depends on the opponent.
    cases: Span,
    takes: Takes,
    /// The state after one more hit of each sort, for a state that takes its hits singly.
    single: [StateId; 4],
}

impl Default for Entry {
    fn default() -> Self {
        Self { step: Move::Unknown, cases: Span::default(), takes: Takes::default(), single: [UNKNOWN; 4] }
    }
}

/// The batches that a side makes in one volley, numbered so that each comes after the one with a hit fewer.
#[derive(Default)]
pub struct Batches {
    numbered: IndexSet<Batch, FixedState>,
    /// The batch with one hit fewer.
    lesser: Vec<Option<u32>>,
    /// Batches `0..plain` are that many ordinary hits.
    plain: u16,
}

impl Batches {
    pub fn get(&self, number: usize) -> Batch {
        self.numbered[number]
    }

    pub fn number(&mut self, batch: Batch) -> u32 {
        if batch.hits[0] < self.plain && batch == Batch::of(batch.hits[0]) {
            return batch.hits[0].into();
        }
        let missing: Vec<_> = std::iter::successors(Some(batch), |batch| batch.one_fewer())
            .take_while(|batch| !self.numbered.contains(batch))
            .collect();
        for &batch in missing.iter().rev() {
            self.plain += u16::from(self.numbered.len() == usize::from(self.plain) && batch == Batch::of(self.plain));
            self.lesser.push(
                batch.one_fewer().and_then(|fewer| self.numbered.get_index_of(&fewer)).map(|number| number as u32),
            );
            self.numbered.insert(batch);
        }
        self.numbered.get_index_of(&batch).unwrap_or_default() as u32
    }
}

/// What a side is told of its opponent.
#[derive(Clone, Copy)]
pub struct Foe {
    pub id: AuraId,
    pub aura: Aura,
}

pub struct SideStates<'r> {
    rules: &'r Rules,
    schedule: &'r Schedule,
    side: Side,
    forces: IndexSet<Force, FixedState>,
    auras: IndexSet<Aura, FixedState>,
    aura_ids: Vec<AuraId>,
    pub ranks: Vec<Rank>,
    /// By stage, the opponent's aura, and state.
    entries: Vec<Vec<Vec<Entry>>>,
    /// By stage.
    pub batches: Vec<Batches>,
    pub cases: Vec<Case>,
    pub weights: Vec<f64>,
    pub taken: Vec<StateId>,
    scratch: Forces,
    /// Probes run so far.
    pub probes: u64,
}

impl<'r> SideStates<'r> {
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, side: Side) -> Self {
        const USUAL_STATES: usize = 64;
        Self {
            rules,
            schedule,
            side,
            forces: IndexSet::with_capacity_and_hasher(USUAL_STATES, FixedState::default()),
            auras: IndexSet::default(),
            aura_ids: Vec::with_capacity(USUAL_STATES),
            ranks: Vec::with_capacity(USUAL_STATES),
            entries: schedule.stages.iter().map(|_| Vec::new()).collect(),
            batches: schedule.stages.iter().map(|_| Batches::default()).collect(),
            cases: Vec::with_capacity(USUAL_STATES),
            weights: Vec::with_capacity(USUAL_STATES * 16),
            taken: Vec::with_capacity(USUAL_STATES * 16),
            scratch: Forces::default(),
            probes: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.ranks.len()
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

    #[inline]
    fn known(&self, stage: usize, foe: AuraId, state: StateId) -> Option<&Entry> {
        self.entries[stage].get(foe as usize)?.get(state as usize)
    }

    fn entry(&mut self, stage: usize, foe: AuraId, state: StateId) -> &mut Entry {
        let by_aura = &mut self.entries[stage];
        if by_aura.len() <= foe as usize {
            by_aura.resize_with(foe as usize + 1, Vec::new);
        }
        let entries = &mut by_aura[foe as usize];
        if entries.len() <= state as usize {
            entries.resize(self.ranks.len(), Entry::default());
        }
        &mut entries[state as usize]
    }

    /// Runs `step` for this side alone. Gives its result and the next state, unless it strayed.
    fn probe<T>(&mut self, state: StateId, foe: &Foe, step: impl FnOnce(&mut Fight<'_>) -> T) -> Option<(T, StateId)> {
        self.probes += 1;
        let side = self.side;
        self.scratch[side] = self.forces[state as usize];
        let auras = BySide::from_fn(|each| if each == side { *self.aura(state) } else { foe.aura });
        let mut fight = Fight::probe(self.rules, self.schedule.theatre, &mut self.scratch, side, auras);
        let result = step(&mut fight);
        if fight.has_strayed() {
            self.scratch = Forces::default();
            return None;
        }
        let force = self.scratch[side];
        Some((result, self.renumber(state, &force)))
    }

    /// The move at a stage without dice.
    #[inline]
    pub fn step(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Move {
        match self.known(stage, foes.aura_id(foe), state) {
            Some(entry) if entry.step != Move::Unknown => entry.step,
            _ => self.work_out_step(stage, state, &foes.as_foe(foe)),
        }
    }

    fn work_out_step(&mut self, stage: usize, state: StateId, foe: &Foe) -> Move {
        let what = self.schedule.stages[stage];
        let step = match self.probe(state, foe, |fight| what.run(fight)) {
            Some((ControlFlow::Continue(()), next)) => Move::To(next),
            Some((ControlFlow::Break(ending), next)) => Move::End(ending, next),
            None => Move::Joint,
        };
        self.entry(stage, foe.id, state).step = step;
        step
    }

    fn volley(&self, stage: usize) -> Volley {
        match self.schedule.stages[stage] {
            Stage::Volley(volley) => volley,
            other => unreachable!("{other:?} is no volley"),
        }
    }

    /// The side's roll, as a span of `cases`.
    #[inline]
    pub fn roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        match self.known(stage, foes.aura_id(foe), state) {
            Some(entry) if entry.cases.len > 0 => entry.cases,
            _ => self.work_out_roll(stage, state, foes, foe),
        }
    }

    fn work_out_roll(&mut self, stage: usize, state: StateId, foes: &Self, foe: StateId) -> Span {
        self.probes += 2;
        let (side, volley, theatre) = (self.side, self.volley(stage), self.schedule.theatre);
        let auras = BySide::from_fn(|each| if each == side { *self.aura(state) } else { *foes.aura(foe) });
        let mut forces = BySide::from_fn(|each| if each == side { *self.force(state) } else { *foes.force(foe) });
        let mut throw = Throw::default();
        let mut fight = Fight::probe(self.rules, theatre, &mut forces, side, auras);
        fight.gather(side, volley, &mut throw);
        // The probe had the real opponent, so a roll that read it is right for this one cell.
        let mut general = !fight.has_strayed();
        let start = self.cases.len() as u32;
        if throw.is_final() {
            let after = self.renumber(state, &forces[side]);
            let batches = &mut self.batches[stage];
            let rolls: Vec<_> = throw
                .pool
                .outcomes()
                .into_iter()
                .map(|(tally, chance)| (batches.number(throw.batch(tally)), chance))
                .collect();
            self.add_case(after, Notes::default(), rolls.iter().copied());
        } else {
            let (mut rolls, mut dice) = (Vec::new(), Explorer::default());
            for (tally, chance) in throw.pool.outcomes() {
                while dice.next_path() {
                    let mut forces = forces;
                    let mut fight = Fight::probe(self.rules, theatre, &mut forces, side, auras).with_dice(&mut dice);
                    let rolled = fight.finish_roll(&throw, tally);
                    general &= !fight.has_strayed();
                    let after = self.renumber(state, &forces[side]);
                    rolls.push((
                        (after, rolled.notes),
                        self.batches[stage].number(rolled.batch),
                        chance * dice.path_chance(),
                    ));
                    self.probes += 1;
                }
            }
            rolls.sort_by_key(|&(case, ..)| case);
            for case in rolls.chunk_by(|a, b| a.0 == b.0) {
                let (after, notes) = case[0].0;
                self.add_case(after, notes, case.iter().map(|&(_, batch, chance)| (batch, chance)));
            }
        }
        let cases = Span { start, len: self.cases.len() as u32 - start };
        if general {
            self.entry(stage, foes.aura_id(foe), state).cases = cases;
        }
        cases
    }

    fn add_case(&mut self, state: StateId, notes: Notes, rolls: impl Iterator<Item = (u32, f64)> + Clone) {
        let (least, end) =
            rolls.clone().fold((u32::MAX, 0), |(least, end), (batch, _)| (least.min(batch), end.max(batch + 1)));
        let first = least - least % LANE_BLOCK as u32;
        let weights = Span { start: self.weights.len() as u32, len: (end - first).next_multiple_of(LANE_BLOCK as u32) };
        self.weights.resize(weights.range().end, 0.0);
        rolls.for_each(|(batch, chance)| self.weights[(weights.start + batch - first) as usize] += chance);
        self.cases.push(Case { state, notes, first, end, weights });
    }

    /// Whether nothing will answer this volley's losses, so that taking its hits can run on through its aftermath.
    #[inline]
    pub fn settles_at_once(&self, state: StateId, foes: &Self, foe: StateId) -> bool {
        !self.aura(state).answers_losses && !foes.aura(foe).answers_losses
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
            let batch = batches.get(number);
            let after =
                match batches.lesser[number].filter(|_| singly).map(|lesser| self.taken[start + lesser as usize]) {
                    Some(JOINT) => JOINT,
                    Some(before) => self.take_last_hit(stage, before, &foe, batch, settles),
                    None => self.take(stage, state, &foe, batch, settles),
                };
            self.taken.push(after);
        }
        let clean = self.taken[start..].iter().take_while(|&&after| after != JOINT).count() as u32;
        let takes = Takes { states: Span { start: start as u32, len: end }, clean };
        self.entry(stage, foe.id, state).takes = takes;
        takes
    }

    fn take_last_hit(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> StateId {
        let hit = batch.last_hit();
        let sort = usize::from(hit.hits[0]) + 2 * usize::from(hit.hits_all_ships);
        let known = self.entry(stage, foe.id, state).single[sort];
        if known != UNKNOWN {
            return known;
        }
        let after = self.take(stage, state, foe, hit, settles);
        self.entry(stage, foe.id, state).single[sort] = after;
        after
    }

    fn take(&mut self, stage: usize, state: StateId, foe: &Foe, batch: Batch, settles: bool) -> StateId {
        let volley = self.volley(stage);
        let taken = self.probe(state, foe, |fight| {
            fight.take_volley(volley, BySide([batch; 2]));
            if settles {
                fight.aftermath(volley);
            }
        });
        taken.map_or(JOINT, |((), after)| after)
    }
}
