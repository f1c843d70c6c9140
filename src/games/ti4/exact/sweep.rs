//! Pushes probability through a chain, from strong states to weak ones.
//!
//! The order of the sweep decides only how much work there is. Mass that flows back to a cell already passed, as
//! after a repair, waits there for another pass.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chain::{Cell, Chain, Edge, Node, Target};
use super::halt::Halt;
use super::lanes::{Half, Lanes, with_wide_vectors};
use super::row::{RING, Scratch};
use super::side::StateId;
use super::table::Table;
use super::takes::Takes;
use super::volley::Product;
use crate::games::ti4::rules::{Ending, Force, Level, Stage};
use crate::games::{BySide, Side};

/// After so many passes over the same rows, their cycles are solved whole.
const MOST_PASSES: u32 = 24;
/// Parts of a cell's mass are dropped at this share of the floor for whole cells.
const PART_FLOOR: f64 = 0.02;
const MOST_BUFFERS: usize = 12;
/// In all the tables at one time: 200 MB.
const MOST_CELLS: usize = 25_000_000;

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub ending: Ending,
    pub cell: Cell,
    pub mass: f64,
}

/// When a row's turn comes: the highest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    epoch: Reverse<u32>,
    level: Level,
    pass: Reverse<u32>,
    freshness: u32,
    row: StateId,
}

impl Turn {
    /// Puts a row that comes into use after the turn `now`: in this pass if it is still to come, or else in the next.
    fn following(self, now: Option<Self>) -> Self {
        let Some(now) = now else { return self };
        let this_pass =
            Self { epoch: now.epoch, pass: if self.level == now.level { now.pass } else { self.pass }, ..self };
        if this_pass < now {
            this_pass
        } else if self.level == now.level {
            Self { pass: Reverse(now.pass.0 + 1), ..this_pass }
        } else {
            Self { epoch: Reverse(now.epoch.0 + 1), ..self }
        }
    }
}

/// The ways on from one node.
#[derive(Default)]
pub struct Exits {
    pub products: Vec<Product>,
    pub edges: Vec<Edge>,
}

pub struct Sweep<'r> {
    pub chain: Chain<'r>,
    pub ends: Vec<End>,
    /// If asked for: every node that held mass worth following, with that mass. Some come more than once.
    pub visited: Option<Vec<(Node, f64)>>,
    /// The side whose states are the rows: best the one with more.
    pub(super) rows: Side,
    /// By stage.
    pub(super) tables: Vec<Table<f64>>,
    /// The first `open` buffers are in use.
    pub(super) buffers: Vec<Lanes>,
    pub(super) open: usize,
    pub(super) exits: [Exits; RING],
    pub(super) scratch: Scratch,
    pub(super) simd: pulp::Arch,
    pub floor: f64,
}

impl<'r> Sweep<'r> {
    /// Cells with less mass than `floor` are dropped.
    pub fn new(chain: Chain<'r>, floor: f64) -> Self {
        let (rows, tables) = (chain.rules.side_with_more_states(), vec![Table::default(); chain.schedule.stages.len()]);
        let (ends, buffers, exits, scratch) = Default::default();
        Self {
            chain,
            ends,
            visited: None,
            rows,
            tables,
            buffers,
            open: 0,
            exits,
            scratch,
            simd: pulp::Arch::new(),
            floor,
        }
    }

    /// A sweep of the first theatre, with the whole mass at its start.
    pub fn from_start(chain: Chain<'r>, floor: f64) -> Self {
        let (rules, mut sweep) = (chain.rules, Self::new(chain, floor));
        sweep.add(0, rules.start.each_ref(), 1.0);
        sweep
    }

    pub fn add(&mut self, stage: usize, forces: BySide<&Force>, mass: f64) {
        let cell = self.chain.number(forces);
        self.add_cell(stage, cell, mass);
    }

    pub fn add_cell(&mut self, stage: usize, cell: Cell, mass: f64) {
        self.deposit(&Edge { target: Target::Stage(stage as u8), cell, chance: 1.0 }, mass);
    }

    pub fn run(&mut self) -> Result<(), Halt> {
        self.run_to_first_round()?;
        self.run_ring()
    }

    pub fn run_to_first_round(&mut self) -> Result<(), Halt> {
        (0..self.chain.schedule.ring).try_for_each(|stage| self.advance(stage))
    }

    /// From one round's dice to the next's.
    pub fn run_round(&mut self) -> Result<(), Halt> {
        let schedule = self.chain.schedule;
        (schedule.dice()..schedule.stages.len()).chain([schedule.ring]).try_for_each(|stage| self.advance(stage))
    }

    /// The ends so far, each once.
    pub fn take_ends(&mut self) -> Vec<End> {
        let mut ends = std::mem::take(&mut self.ends);
        ends.sort_unstable_by_key(|end| (end.ending, end.cell));
        ends.dedup_by(|next, kept| {
            let same = (next.ending, next.cell) == (kept.ending, kept.cell);
            kept.mass += if same { next.mass } else { 0.0 };
            same
        });
        ends
    }

    /// The mass that has yet to reach an end.
    pub fn waiting_mass(&self) -> f64 {
        self.tables
            .iter()
            .flat_map(|table| table.woken.iter().flat_map(|&row| table.row(row)))
            .fold(0.0, |sum, mass| sum + mass)
    }

    #[inline]
    pub(super) fn cell(&self, row: StateId, column: StateId) -> Cell {
        BySide::seen_by(self.rows, row, column)
    }

    pub(super) fn part_floor(&self) -> f64 {
        self.floor * PART_FLOOR
    }

    #[inline]
    pub(super) fn deposit(&mut self, edge: &Edge, mass: f64) {
        let (cell, mass) = (edge.cell, mass * edge.chance);
        match edge.target {
            Target::Stage(stage) => {
                let column = cell[self.rows.other()];
                *self.tables[usize::from(stage)].at(cell[self.rows], column) += mass;
                if let Some(busy) = self.scratch.busy.get_mut(column as usize) {
                    *busy |= cell[self.rows] == self.scratch.row;
                }
            }
            Target::End(ending) => self.ends.push(End { ending, cell, mass }),
        }
    }

    #[inline]
    pub(super) fn visit(&mut self, node: Node, mass: f64) {
        if let Some(visited) = &mut self.visited {
            visited.push((node, mass));
        }
    }

    /// Moves all the mass at one stage on.
    pub(super) fn advance(&mut self, stage: usize) -> Result<(), Halt> {
        let has_no_dice = !matches!(self.chain.schedule.stages[stage], Stage::Volley(_));
        while let Some(row) = self.tables[stage].woken.pop() {
            for (column, mass) in (0..).zip(self.tables[stage].take_row(row)) {
                if mass >= self.floor {
                    let node = Node { stage, cell: self.cell(row, column) };
                    self.visit(node, mass);
                    if let Some(edge) = has_no_dice.then(|| self.chain.sure_step(node)).flatten() {
                        self.deposit(&edge, mass);
                        self.chain.work += 20;
                    } else {
                        self.find_exits(node, 0, mass)?;
                        self.push(node.cell, 0, mass, None)?;
                        self.chain.check()?;
                    }
                }
            }
            self.end_row()?;
        }
        Ok(())
    }

    /// Fills one of the lists of exits, as finely as `mass` calls for.
    #[inline]
    pub(super) fn find_exits(&mut self, node: Node, list: usize, mass: f64) -> Result<(), Halt> {
        let floor = self.part_floor() / mass;
        let Exits { products, edges } = &mut self.exits[list];
        products.clear();
        edges.clear();
        self.chain.work += 70;
        self.chain.split_exits(node, floor, products, edges)
    }

    /// Sends `mass` through a list of exits. What would arrive unchanged at the stage `stays_for` is left out.
    #[inline]
    pub(super) fn push(&mut self, cell: Cell, list: usize, mass: f64, stays_for: Option<usize>) -> Result<(), Halt> {
        for place in 0..self.exits[list].edges.len() {
            let edge = self.exits[list].edges[place];
            self.deposit(&edge, mass);
        }
        for place in 0..self.exits[list].products.len() {
            let product = self.exits[list].products[place];
            let (buffer, floor) =
                (self.buffer_for(cell[self.rows], product.takes[self.rows], product.arrival)?, self.part_floor());
            let (rows, columns, lanes) =
                (&self.chain.sides[self.rows], &self.chain.sides[self.rows.other()], &mut self.buffers[buffer]);
            let (by_row, column) = (product.rolls[self.rows], self.rows.other());
            let half = Half { roll: product.rolls[column], takes: product.takes[column] };
            with_wide_vectors(
                self.simd,
                #[inline(always)]
                || lanes.add(rows, by_row, columns, half, mass, floor),
            );
            if stays_for == Some(product.arrival) && product.cell == cell {
                lanes.take_home(cell[column]);
            }
        }
        Ok(())
    }

    /// The open buffer for these `takes`, with room for every column.
    #[inline]
    pub(super) fn buffer_for(&mut self, row: StateId, takes: Takes, arrival: usize) -> Result<usize, Halt> {
        let known = self.buffers[..self.open].iter().rposition(|lanes| lanes.source == takes.states.start);
        let buffer = known.unwrap_or_else(|| self.open_buffer(row, takes, arrival));
        let columns = self.chain.sides[self.rows.other()].len();
        let bytes = self.buffers[buffer].lacks(columns);
        if bytes > 0 {
            // Charged beforehand, since one buffer can be larger than the whole budget.
            self.chain.work += 2 * bytes;
            self.chain.check()?;
        }
        self.buffers[buffer].make_room(columns);
        Ok(buffer)
    }

    fn open_buffer(&mut self, row: StateId, takes: Takes, arrival: usize) -> usize {
        if self.open == MOST_BUFFERS {
            self.close_buffers();
        }
        if self.open == self.buffers.len() {
            self.buffers.push(Lanes::default());
        }
        self.buffers[self.open].open(&self.chain.sides[self.rows], row, takes, arrival);
        self.open += 1;
        self.open - 1
    }

    fn close_buffers(&mut self) {
        let floor = self.part_floor();
        for lanes in &mut self.buffers[..std::mem::take(&mut self.open)] {
            lanes.close(&mut self.tables[lanes.stage], floor);
            self.chain.work += std::mem::take(&mut lanes.work);
        }
    }

    pub(super) fn end_row(&mut self) -> Result<(), Halt> {
        self.close_buffers();
        if self.tables.iter().map(|table| table.held).sum::<usize>() > MOST_CELLS {
            return Err(Halt::TooLarge);
        }
        self.chain.work += 4 * self.tables.iter_mut().map(|table| std::mem::take(&mut table.allocated)).sum::<u64>();
        self.chain.check()
    }

    /// Runs the rounds until no mass is left in them.
    fn run_ring(&mut self) -> Result<(), Halt> {
        let ring = self.chain.schedule.ring..self.tables.len();
        let (mut queue, mut queued) = (BinaryHeap::new(), Vec::new());
        let mut now: Option<Turn> = None;
        let (mut ends_counted, mut ended) = (0, 0.0);
        loop {
            queued.resize(self.chain.sides[self.rows].len(), false);
            for row in self.tables[ring.clone()].iter_mut().flat_map(|table| table.woken.drain(..)) {
                if !std::mem::replace(&mut queued[row as usize], true) {
                    let rank = self.chain.sides[self.rows].ranks[row as usize];
                    queue.push(
                        Turn { level: rank.level, freshness: rank.freshness, row, ..Turn::default() }.following(now),
                    );
                }
            }
            let Some(turn) = queue.pop() else { return Ok(()) };
            now = Some(turn);
            queued[turn.row as usize] = false;
            self.sweep_row(turn.row, turn.pass.0 >= MOST_PASSES)?;
            for table in &mut self.tables[ring.clone()] {
                table.woken.retain(|&row| row != turn.row);
                if table.row(turn.row).iter().fold(false, |any, &mass| any | (mass >= self.floor)) {
                    table.woken.push(turn.row);
                } else {
                    table.clear_row(turn.row);
                }
            }
            ended += self.ends[ends_counted..].iter().map(|end| end.mass).sum::<f64>();
            ends_counted = self.ends.len();
            self.chain.report_progress(ended);
        }
    }
}
