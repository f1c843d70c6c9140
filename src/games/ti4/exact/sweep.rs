//! Pushes probability through a chain, from strong states to weak ones.
//!
//! The order of the sweep decides only how much work there is. Mass that flows back to a cell already passed, as
//! after a repair, waits there for another pass.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chain::{Cell, Chain, Edge, Halt, Node, Product, Target};
use super::lanes::{Lanes, stay_chance};
use super::side::StateId;
use super::table::Table;
use super::tangle::Tangle;
use crate::games::ti4::rules::{Ending, Force, Level, Stage};
use crate::games::{BySide, Side};

/// A round has at most five stages: between rounds, and two volleys with their aftermaths.
const RING: usize = 5;
/// After so many passes over the same rows, or with a round this likely to change nothing, a cycle is solved whole.
const MOST_PASSES: u32 = 24;
const SLOWEST_LOOP: f64 = 0.999;
/// Parts of a cell's mass are dropped at this share of the floor for whole cells.
const PART_FLOOR: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub ending: Ending,
    pub cell: Cell,
    pub mass: f64,
}

/// How one stage moves a cell's mass on.
#[derive(Clone, Copy)]
enum Link {
    Sure(Edge),
    Product(Product),
    /// The edges are in the sweep's list for that stage.
    Listed,
}

/// The part of a link that leaves the cell as it is, and the place in the ring to which that leads.
#[derive(Clone, Copy)]
struct Stay {
    chance: f64,
    place: usize,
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

pub struct Sweep<'r> {
    pub chain: Chain<'r>,
    pub ends: Vec<End>,
    /// Every node that held mass worth following, if asked for. Some come more than once.
    pub visited: Option<Vec<Node>>,
    /// The side whose states are the rows.
    rows: Side,
    /// By stage.
    tables: Vec<Table<f64>>,
    /// The columns from strong to weak.
    columns: Vec<StateId>,
    lanes: Lanes,
    listed: [Vec<Edge>; RING],
    floor: f64,
}

impl<'r> Sweep<'r> {
    /// Cells with less mass than `floor` are dropped.
    pub fn new(chain: Chain<'r>, floor: f64) -> Self {
        let (rows, tables) = (chain.rules.side_with_more_states(), vec![Table::default(); chain.schedule.stages.len()]);
        Self {
            chain,
            ends: Vec::new(),
            visited: None,
            rows,
            tables,
            columns: Vec::new(),
            lanes: Lanes::default(),
            listed: Default::default(),
            floor,
        }
    }

    pub fn add(&mut self, stage: usize, forces: BySide<&Force>, mass: f64) {
        let cell = self.chain.number(forces);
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

    /// The mass that has yet to reach an end.
    pub fn waiting_mass(&self) -> f64 {
        self.tables.iter().flat_map(|table| table.woken.iter().flat_map(|&row| table.row(row))).sum()
    }

    #[inline]
    fn cell(&self, row: StateId, column: StateId) -> Cell {
        BySide(if self.rows == Side::Attacker { [row, column] } else { [column, row] })
    }

    #[inline]
    fn deposit(&mut self, edge: &Edge, mass: f64) {
        let (cell, mass) = (edge.cell, mass * edge.chance);
        match edge.target {
            Target::Stage(stage) => {
                *self.tables[usize::from(stage)].at(cell[self.rows], cell[self.rows.other()]) += mass
            }
            Target::End(ending) => self.ends.push(End { ending, cell, mass }),
        }
    }

    /// Moves all the mass at one stage on.
    fn advance(&mut self, stage: usize) -> Result<(), Halt> {
        while let Some(row) = self.tables[stage].woken.pop() {
            for (column, mass) in (0..).zip(self.tables[stage].take_row(row)) {
                if mass >= self.floor {
                    let node = Node { stage, cell: self.cell(row, column) };
                    let link = self.link(node, 0, mass)?;
                    self.push(node, 0, &link, mass);
                }
            }
            self.end_row()?;
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Halt> {
        self.chain.work += self.lanes.close(&mut self.tables, self.floor * PART_FLOOR);
        // Memory is charged as work too: the budget then bounds both.
        self.chain.work += 4 * self.tables.iter_mut().map(|table| std::mem::take(&mut table.allocated)).sum::<u64>();
        self.chain.check()
    }

    #[inline]
    fn link(&mut self, node: Node, place: usize, mass: f64) -> Result<Link, Halt> {
        self.visited.iter_mut().for_each(|visited| visited.push(node));
        let quick = match self.chain.schedule.stages[node.stage] {
            Stage::Volley(_) => self.chain.product(node).map(Link::Product),
            _ => self.chain.sure_step(node).map(Link::Sure),
        };
        if let Some(link) = quick {
            return Ok(link);
        }
        self.listed[place].clear();
        self.chain.exits(node, self.floor * PART_FLOOR / mass, &mut self.listed[place])?;
        self.chain.check()?;
        Ok(Link::Listed)
    }

    #[inline]
    fn push(&mut self, node: Node, place: usize, link: &Link, mass: f64) {
        let floor = self.floor * PART_FLOOR;
        match link {
            Link::Sure(edge) => self.deposit(edge, mass),
            Link::Product(product) => {
                if !self.lanes.fits(product, self.rows) {
                    self.chain.work += self.lanes.close(&mut self.tables, floor);
                    let arrival = self.chain.schedule.after(node.stage + 1);
                    self.lanes.open(&self.chain, product, self.rows, node.cell[self.rows], arrival);
                }
                self.chain.work += self.lanes.add(&self.chain, product, self.rows, mass, floor);
            }
            Link::Listed => {
                let edges = std::mem::take(&mut self.listed[place]);
                edges.iter().for_each(|edge| self.deposit(edge, mass));
                self.listed[place] = edges;
            }
        }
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
                if table.row(turn.row).iter().any(|&mass| mass >= self.floor) {
                    table.woken.push(turn.row);
                } else {
                    table.take_row(turn.row);
                }
            }
            ended += self.ends[ends_counted..].iter().map(|end| end.mass).sum::<f64>();
            ends_counted = self.ends.len();
            self.chain.report_progress(ended);
        }
    }

    fn sweep_row(&mut self, row: StateId, stuck: bool) -> Result<(), Halt> {
        let ring = self.chain.schedule.ring;
        let mut position = 0;
        loop {
            self.place_new_columns();
            let Some(&column) = self.columns.get(position) else { break };
            position += 1;
            let mut masses = [0.0; RING];
            masses.iter_mut().zip(&mut self.tables[ring..]).for_each(|(mass, table)| *mass = table.take(row, column));
            let home = self.lanes.take_home(column);
            if home > 0.0 {
                masses[self.lanes.stage - ring] += home;
            }
            if masses.iter().sum::<f64>() >= self.floor {
                let cell = self.cell(row, column);
                if stuck || !self.sweep_cell(cell, masses)? {
                    self.untangle(cell, masses)?;
                }
            }
        }
        self.chain.work += 3 * position as u64;
        self.end_row()
    }

    #[inline]
    fn place_new_columns(&mut self) {
        let ranks = &self.chain.sides[self.rows.other()].ranks;
        for column in self.columns.len()..ranks.len() {
            let place = self.columns.partition_point(|&other| ranks[other as usize] >= ranks[column]);
            self.columns.insert(place, column as StateId);
            self.chain.work += (self.columns.len() - place) as u64 / 8;
        }
    }

    /// Moves one cell's mass on, dividing out the rounds that change nothing. Declines if nearly all of them do.
    #[inline]
    fn sweep_cell(&mut self, cell: Cell, mut visits: [f64; RING]) -> Result<bool, Halt> {
        let ring = self.chain.schedule.ring;
        let scale = visits.iter().sum();
        let mut links: [Option<(Link, Stay)>; RING] = [None; RING];
        let mut returning = 0.0;
        for place in 0..self.tables.len() - ring {
            if visits[place] > 0.0 {
                let stay = self.link_in_ring(cell, place, scale, &mut links)?;
                *if stay.place == 0 { &mut returning } else { &mut visits[stay.place] } += visits[place] * stay.chance;
            }
        }
        if returning > 0.0 {
            // The chance of reaching each place of a further round unchanged, and of getting right through it.
            let (mut reached, mut place, mut through) = ([0.0; RING], 0, 1.0);
            loop {
                reached[place] = through;
                let stay = self.link_in_ring(cell, place, scale, &mut links)?;
                (place, through) = (stay.place, through * stay.chance);
                if place == 0 || through == 0.0 {
                    break;
                }
            }
            if through > SLOWEST_LOOP {
                return Ok(false);
            }
            let rounds = returning / (1.0 - through);
            visits.iter_mut().zip(reached).for_each(|(visits, reached)| *visits += rounds * reached);
        }
        for (place, link) in links.iter().enumerate() {
            match link {
                Some((Link::Sure(_), stay)) if stay.chance > 0.0 => {}
                Some((link, _)) => {
                    self.push(Node { stage: ring + place, cell }, place, link, visits[place]);
                    if matches!(link, Link::Product(_)) {
                        // What stays has been counted in the visits.
                        self.lanes.take_home(cell[self.rows.other()]);
                    }
                }
                None => {}
            }
        }
        self.chain.work += 40;
        Ok(true)
    }

    #[inline]
    fn link_in_ring(
        &mut self,
        cell: Cell,
        place: usize,
        mass: f64,
        links: &mut [Option<(Link, Stay)>; RING],
    ) -> Result<Stay, Halt> {
        if let Some((_, stay)) = links[place] {
            return Ok(stay);
        }
        let schedule = self.chain.schedule;
        let stage = schedule.ring + place;
        let link = self.link(Node { stage, cell }, place, mass)?;
        let staying =
            |edge: &Edge| edge.node().filter(|node| node.cell == cell && node.stage != stage).map(|node| node.stage);
        let (chance, next) = match &link {
            Link::Sure(edge) => staying(edge).map_or((0.0, schedule.ring), |next| (1.0, next)),
            Link::Product(product) => (stay_chance(&self.chain, product, cell), schedule.after(stage + 1)),
            Link::Listed => {
                let edges = &mut self.listed[place];
                let next = edges.iter().find_map(staying);
                let stays = edges.extract_if(.., |edge| next.is_some() && staying(edge) == next);
                (stays.map(|edge| edge.chance).sum(), next.unwrap_or(schedule.ring))
            }
        };
        let stay = Stay { chance, place: next - schedule.ring };
        links[place] = Some((link, stay));
        Ok(stay)
    }

    /// Solves all the cycles through a cell at once.
    #[cold]
    fn untangle(&mut self, cell: Cell, masses: [f64; RING]) -> Result<(), Halt> {
        self.end_row()?;
        let starts = (self.chain.schedule.ring..)
            .zip(masses)
            .filter(|&(_, mass)| mass > 0.0)
            .map(|(stage, mass)| (Node { stage, cell }, mass));
        let tangle = Tangle::around(&mut self.chain, starts.clone().map(|(node, _)| node))?;
        let waiting = |node: &Node| self.tables[node.stage].take(node.cell[self.rows], node.cell[self.rows.other()]);
        let mut masses: Vec<f64> = tangle.nodes.iter().map(waiting).collect();
        masses.iter_mut().zip(starts).for_each(|(mass, (_, start))| *mass += start);
        self.visited.iter_mut().for_each(|visited| visited.extend(&tangle.nodes));
        for (edge, mass) in tangle.drain(&mut self.chain, masses)? {
            self.deposit(&edge, mass);
        }
        Ok(())
    }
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
