//! Sweeping one row of the rounds: each cell is followed round the ring of stages, and the rounds in which nothing
//! happens are divided out.

use super::chain::{Cell, Edge, Node};
use super::halt::Halt;
use super::lanes::{Half, with_wide_vectors};
use super::side::{AuraId, StateId};
use super::sweep::{Exits, Sweep};
use super::tangle::Tangle;
use crate::games::Side;

/// A round has at most five stages: between rounds, and two volleys with their aftermaths.
pub const RING: usize = 5;
/// With a round this likely to change nothing, dividing would lose precision, and the cycle is solved whole.
const SLOWEST_LOOP: f64 = 0.999;

/// The part of a stage's exits that leaves the cell as it is, and the place in the ring to which that leads.
#[derive(Clone, Copy)]
struct Stay {
    chance: f64,
    place: usize,
    /// There are no other exits, and so no list of them.
    whole: bool,
}

/// A row whose rounds, against columns of one aura, are a single product and nothing else.
#[derive(Clone, Copy)]
struct PlainRow {
    half: Half,
    column_aura: AuraId,
    /// The stage at which its volleys arrive.
    arrival: usize,
}

#[derive(Default)]
pub struct Scratch {
    pub(super) row: StateId,
    /// The columns from strong to weak.
    columns: Vec<StateId>,
    /// By column, for those that have been considered for a place: whether the tables may hold mass in this row.
    pub(super) busy: Vec<bool>,
    /// By the row's aura: the columns found to be plain, as in [`PlainRow`].
    plain_columns: Vec<Vec<Option<Half>>>,
}

impl Sweep<'_> {
    /// A row that is `stuck` has been passed so often that its cycles are solved whole.
    pub(super) fn sweep_row(&mut self, row: StateId, stuck: bool) -> Result<(), Halt> {
        let ring = self.chain.schedule.ring;
        let (mut position, mut plain, mut swept) = (0, None, 0usize);
        self.place_new_columns();
        self.mark_busy(row);
        while let Some(busy) = self.next_busy(position) {
            let column = self.scratch.columns[busy];
            position = busy + 1;
            let mut masses = [0.0; RING];
            masses.iter_mut().zip(&mut self.tables[ring..]).for_each(|(mass, table)| *mass = table.take(row, column));
            self.buffers[..self.open]
                .iter_mut()
                .for_each(|lanes| masses[lanes.stage - ring] += lanes.take_home(column));
            if masses.iter().sum::<f64>() < self.floor {
                continue;
            }
            let (cell, mut stays) = (self.cell(row, column), [None; RING]);
            if stuck || !self.take_sure_steps(cell, &mut masses) {
                if !stuck && self.sweep_cell(cell, masses, &mut stays)? {
                    plain = self.note_plain(cell, &stays).or(plain);
                } else {
                    self.untangle(cell, masses)?;
                }
                swept += 1;
                if swept.is_multiple_of(8) {
                    self.chain.check()?;
                }
            }
            self.place_new_columns();
            if let Some(plain) = &plain {
                let buffer = self.buffer_for(row, plain.half.takes, plain.arrival)?;
                position = self.sweep_plain_cells(row, plain, buffer, position);
            }
        }
        self.chain.work += 4 * self.scratch.columns.len() as u64;
        self.end_row()
    }

    fn mark_busy(&mut self, row: StateId) {
        self.scratch.row = row;
        self.scratch.busy.fill(false);
        for table in &self.tables[self.chain.schedule.ring..] {
            self.scratch.busy.iter_mut().zip(table.row(row)).for_each(|(busy, &mass)| *busy |= mass > 0.0);
        }
    }

    /// The first position from `start` at which the row may hold mass.
    #[inline]
    fn next_busy(&self, start: usize) -> Option<usize> {
        let buffers = &self.buffers[..self.open];
        let is_busy = |&column: &StateId| {
            self.scratch.busy[column as usize] || buffers.iter().any(|lanes| lanes.is_touched(column))
        };
        self.scratch.columns[start..].iter().position(is_busy).map(|offset| start + offset)
    }

    #[inline]
    fn place_new_columns(&mut self) {
        let (states, Scratch { columns, busy, .. }) = (&self.chain.sides[self.rows.other()], &mut self.scratch);
        for column in busy.len()..states.len() {
            busy.push(true);
            // States from before the combat and after it never hold mass in its rounds.
            if states.force(column as StateId).in_combat() {
                let place = columns.partition_point(|&other| states.ranks[other as usize] >= states.ranks[column]);
                columns.insert(place, column as StateId);
                self.chain.work += (columns.len() - place) as u64 / 8;
            }
        }
    }

    /// Moves on the mass that waits for a step which each side can take alone. Says whether that was all of it.
    #[inline]
    fn take_sure_steps(&mut self, cell: Cell, masses: &mut [f64; RING]) -> bool {
        let ring = self.chain.schedule.ring;
        // The aftermaths, and then the step between rounds.
        for place in [2, 4, 0] {
            let node = Node { stage: ring + place, cell };
            if masses[place] > 0.0
                && let Some(edge) = self.chain.sure_step(node)
            {
                let mass = std::mem::take(&mut masses[place]);
                self.visit(node, mass);
                match edge.node().filter(|next| next.cell == cell) {
                    Some(next) => masses[next.stage - ring] += mass,
                    None => self.deposit(&edge, mass),
                }
            }
        }
        self.chain.work += 30;
        *masses == [0.0; RING]
    }

    /// Moves one cell's mass on. Declines if nearly every round changes nothing.
    fn sweep_cell(
        &mut self,
        cell: Cell,
        mut visits: [f64; RING],
        stays: &mut [Option<Stay>; RING],
    ) -> Result<bool, Halt> {
        let ring = self.chain.schedule.ring;
        let scale = visits.iter().sum();
        let mut returning = 0.0;
        for place in 0..self.tables.len() - ring {
            if visits[place] > 0.0 {
                let stay = self.stay(cell, place, scale, stays)?;
                *if stay.place == 0 { &mut returning } else { &mut visits[stay.place] } += visits[place] * stay.chance;
            }
        }
        if returning > 0.0 {
            // The chance of reaching each place of a further round unchanged, and of getting right through it.
            let (mut reached, mut place, mut through) = ([0.0; RING], 0, 1.0);
            loop {
                reached[place] = through;
                let stay = self.stay(cell, place, scale, stays)?;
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
        for (place, stay) in stays.iter().enumerate() {
            if let Some(stay) = stay {
                self.visit(Node { stage: ring + place, cell }, visits[place]);
                if !stay.whole {
                    self.push(cell, place, visits[place], (stay.chance > 0.0).then_some(ring + stay.place))?;
                }
            }
        }
        Ok(true)
    }

    /// Lists the exits at one place of the ring, once, and sets apart those that stay.
    #[inline]
    fn stay(&mut self, cell: Cell, place: usize, mass: f64, stays: &mut [Option<Stay>; RING]) -> Result<Stay, Halt> {
        if let Some(stay) = stays[place] {
            return Ok(stay);
        }
        let ring = self.chain.schedule.ring;
        let stage = ring + place;
        let sure = place.is_multiple_of(2).then(|| self.chain.sure_step(Node { stage, cell })?.node()).flatten();
        if let Some(next) = sure.filter(|next| next.cell == cell) {
            return Ok(*stays[place].insert(Stay { chance: 1.0, place: next.stage - ring, whole: true }));
        }
        self.find_exits(Node { stage, cell }, place, mass)?;
        let Exits { products, edges } = &mut self.exits[place];
        let staying =
            |edge: &Edge| edge.node().filter(|node| node.cell == cell && node.stage != stage).map(|node| node.stage);
        let next = products
            .iter()
            .find(|product| product.cell == cell)
            .map(|product| product.arrival)
            .or_else(|| edges.iter().find_map(staying));
        let mut chance =
            products.iter().map(|product| self.chain.stay_chance(product, cell)).fold(0.0, |sum, chance| sum + chance);
        edges.retain(|edge| {
            let stays = next.is_some() && staying(edge) == next;
            chance += if stays { edge.chance } else { 0.0 };
            !stays
        });
        Ok(*stays[place].insert(Stay { chance, place: next.map_or(0, |next| next - ring), whole: false }))
    }

    /// If the cell just swept did nothing between rounds and had a single product, its row and its column will do the
    /// same against any state of the same aura.
    fn note_plain(&mut self, cell: Cell, stays: &[Option<Stay>; RING]) -> Option<PlainRow> {
        let (ring, dice, rows) = (self.chain.schedule.ring, self.chain.schedule.dice(), self.rows);
        stays[1]?;
        let [product] = self.exits[1].products[..] else { return None };
        let sides = &self.chain.sides;
        let alone = |side: Side| sides[side].rolls_plainly(dice, cell[side], &sides[side.other()], cell[side.other()]);
        let plain = product.cell == cell
            && self.tables.len() == ring + 3
            && product.is_clean()
            && self.visited.is_none()
            && !self.chain.reads_rolls(cell)
            && Side::BOTH.into_iter().all(alone);
        let mut rests = |stage| {
            self.chain
                .sure_step(Node { stage, cell })
                .and_then(|edge| edge.node())
                .is_some_and(|next| next.cell == cell)
        };
        if !(plain && rests(ring) && (product.settles || rests(product.arrival))) {
            return None;
        }
        let (row, column) = (cell[rows], cell[rows.other()]);
        let half = |side| Half { roll: product.rolls[side], takes: product.takes[side] };
        let (row_aura, columns) = (self.chain.sides[rows].aura_id(row) as usize, &self.chain.sides[rows.other()]);
        let known = &mut self.scratch.plain_columns;
        known.resize_with(known.len().max(row_aura + 1), Vec::new);
        known[row_aura].resize(columns.len(), None);
        known[row_aura][column as usize] = Some(half(rows.other()));
        Some(PlainRow { half: half(rows), column_aura: columns.aura_id(column), arrival: product.arrival })
    }

    /// What [`Self::sweep_cell`] comes to for plain cells, in one tight loop. Returns the position of the first other.
    fn sweep_plain_cells(&mut self, row: StateId, plain: &PlainRow, buffer: usize, mut position: usize) -> usize {
        let (floor, part_floor, ring) = (self.floor, self.part_floor(), self.chain.schedule.ring);
        let (rows, columns) = (&self.chain.sides[self.rows], &self.chain.sides[self.rows.other()]);
        let (order, halves) = (&self.scratch.columns, &self.scratch.plain_columns[rows.aura_id(row) as usize]);
        let [between, dice, aftermath] = &mut self.tables[ring..] else { return position };
        let buffers = &mut self.buffers[..self.open];
        let (between, dice, aftermath) =
            (between.existing_row(row), dice.existing_row(row), aftermath.existing_row(row));
        let at = |masses: &[f64], column: StateId| masses.get(column as usize).copied().unwrap_or(0.0);
        with_wide_vectors(
            self.simd,
            #[inline(always)]
            || {
                while let Some(&column) = order.get(position) {
                    let mut mass = at(between, column) + at(dice, column) + at(aftermath, column);
                    buffers.iter().for_each(|lanes| mass += lanes.home(column));
                    if mass >= floor {
                        let fits = |half: &Half| {
                            half.takes.clean >= plain.half.roll.end && plain.half.takes.clean >= half.roll.end
                        };
                        let Some(half) = halves.get(column as usize).copied().flatten().filter(fits) else { break };
                        let stay = rows.unharmed(row, plain.half.takes, columns, half.roll)
                            * columns.unharmed(column, half.takes, rows, plain.half.roll);
                        let awaits_aftermath = at(aftermath, column) > 0.0
                            || buffers.iter().any(|lanes| lanes.stage != ring && lanes.home(column) > 0.0);
                        if columns.aura_id(column) != plain.column_aura
                            || stay > SLOWEST_LOOP
                            || plain.arrival == ring && awaits_aftermath
                        {
                            break;
                        }
                        buffers[buffer].add(rows, plain.half.roll, columns, half, mass / (1.0 - stay), part_floor);
                        buffers.iter_mut().for_each(|lanes| _ = lanes.take_home(column));
                        for masses in [&mut *between, &mut *dice, &mut *aftermath] {
                            masses.get_mut(column as usize).into_iter().for_each(|mass| *mass = 0.0);
                        }
                    }
                    position += 1;
                }
            },
        );
        position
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
        self.visited
            .iter_mut()
            .for_each(|visited| visited.extend(tangle.nodes.iter().copied().zip(masses.iter().copied())));
        tangle.drain(&mut self.chain, &masses)?.iter().for_each(|edge| self.deposit(edge, 1.0));
        Ok(())
    }
}
