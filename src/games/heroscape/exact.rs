//! Lists every state that a duel can reach, as a chain.
//!
//! A state is a fight and a clock. The steps within a turn never read the clock, so each is listed once for its fight
//! and then copied to every half-turn.

use std::ops::Range;

use foldhash::HashMap;

use super::odds::{Outcome, Start};
use super::rules::{Clock, Fight, ListedDice, Rules};
use crate::games::Side;
use crate::odds::Watch;
use crate::odds::chain::{Chain, Link, Unsolved};

/// The work past which a duel is simulated. With the multiplications, it takes about half a second.
const BUDGET: Budget = Budget { paths: 900_000, states: 700_000, links: 5_000_000 };
const MOST_MULTIPLICATIONS: usize = 70_000_000;

struct Budget {
    paths: usize,
    states: usize,
    links: usize,
}

const UNSEEN: u32 = u32::MAX;

/// The outcome from each of the starts.
pub(super) fn outcomes<const N: usize>(
    rules: &Rules,
    starts: [Start; N],
    watch: &Watch,
) -> Result<[Outcome; N], Unsolved> {
    let mut map = Map::new(rules);
    let starts = starts.map(|start| map.start(start.half_turn - 1, start.actor));
    map.explore(&BUDGET, watch)?;
    let flow = map.chain.flow(starts, MOST_MULTIPLICATIONS, watch)?;
    Ok(std::array::from_fn(|lane| {
        rules.endings().outcome(|ending| flow.mass[ending][lane], flow.trapped[lane], flow.reward[lane])
    }))
}

/// Whether a short search shows that no ending can follow a fight between rounds. Adds the steps it took to `work`.
pub(super) fn is_stalemate(rules: &Rules, fight: Fight, work: &mut u64) -> bool {
    let mut map = Map::new(rules);
    let number = map.number(fight);
    map.state(number, Clock::Initiative);
    let complete = map.explore(&Budget { paths: 5_000, states: 5_000, links: 20_000 }, &Watch::default()).is_ok();
    *work += (map.dice.work + map.states.len()) as u64;
    complete && !map.can_end
}

/// A fight that the duel reaches.
struct Known {
    fight: Fight,
    /// Its state at each clock.
    states: [u32; Clock::COUNT],
    /// For a fight within a turn, once listed: its links in [`Map::steps`], and the mean attacks made on the way.
    step: Option<(Range<u32>, f64)>,
}

/// Endings have the lowest numbers, both as fights and as states.
struct Map<'a> {
    rules: &'a Rules,
    endings: u32,
    dice: ListedDice,
    numbers: HashMap<Fight, u32>,
    known: Vec<Known>,
    /// Links between fights.
    steps: Vec<Link>,
    /// The fight and clock of each state after the endings.
    states: Vec<(u32, Clock)>,
    chain: Chain,
    can_end: bool,
}

impl<'a> Map<'a> {
    fn new(rules: &'a Rules) -> Self {
        let endings = rules.endings().count() as u32;
        let mut chain = Chain::default();
        (0..endings).for_each(|_| chain.add([], 0.0, 0));
        let (dice, numbers) = Default::default();
        Self {
            rules,
            endings,
            dice,
            numbers,
            known: Vec::new(),
            steps: Vec::new(),
            states: Vec::new(),
            chain,
            can_end: false,
        }
    }

    fn start(&mut self, half: u8, actor: Side) -> u32 {
        let (fight, clock) = self.rules.start(half, actor);
        let fight = self.number(fight);
        self.state(fight, clock)
    }

    fn explore(&mut self, budget: &Budget, watch: &Watch) -> Result<(), Unsolved> {
        let (mut links, mut all_links) = (Vec::new(), 0);
        while let Some(&(number, clock)) = self.states.get(self.chain.states() - self.endings as usize) {
            watch.check()?;
            if self.dice.work > budget.paths || self.states.len() > budget.states || all_links > budget.links {
                return Err(Unsolved::TooLarge);
            }
            let fight = self.known(number).fight;
            let attacks = match clock {
                Clock::Initiative => self.roll_initiative(fight, &mut links),
                Clock::HalfTurn { .. } if fight.in_turn() => self.play_on(number, clock, &mut links),
                Clock::HalfTurn { half, actor } => {
                    let mut begun = fight;
                    self.rules.begin_turn(&mut begun, half, actor);
                    let begun = self.number(begun);
                    self.play_on(begun, clock, &mut links)
                }
            };
            all_links += links.len();
            self.chain.add(links.drain(..), attacks, self.rank(&fight, clock));
        }
        Ok(())
    }

    /// Every cycle of rounds passes through initiative, so those states rank highest, with like life side by side.
    fn rank(&self, fight: &Fight, clock: Clock) -> u32 {
        let detail = match clock {
            Clock::Initiative => {
                Side::BOTH.iter().fold(0, |life, &side| life << 8 | self.rules.life(fight, side) as u32)
            }
            Clock::HalfTurn { .. } => fight.turn_left(),
        };
        ((Clock::COUNT - clock.index()) as u32) << 24 | detail
    }

    fn roll_initiative(&mut self, mut fight: Fight, links: &mut Vec<Link>) -> f64 {
        self.rules.end_round(&mut fight);
        let (number, chance) = (self.number(fight), self.rules.initiative(fight));
        for (actor, chance) in [(Side::Attacker, chance), (Side::Defender, 1.0 - chance)] {
            links.push((self.state(number, Clock::HalfTurn { half: 0, actor }), chance));
        }
        0.0
    }

    /// Links to what follows the fight's next step, or its skipped turn. Returns the mean attacks made.
    fn play_on(&mut self, number: u32, clock: Clock, links: &mut Vec<Link>) -> f64 {
        if !self.known(number).fight.in_turn() {
            links.push((self.state(number, clock.next()), 1.0));
            return 0.0;
        }
        let (range, attacks) = self.known(number).step.clone().unwrap_or_else(|| self.list_step(number));
        for index in range {
            let (next, chance) = self.steps[index as usize];
            let goes_on = next >= self.endings && self.known(next).fight.in_turn();
            links.push((self.state(next, if goes_on { clock } else { clock.next() }), chance));
        }
        attacks
    }

    fn list_step(&mut self, number: u32) -> (Range<u32>, f64) {
        let (from, first) = (self.known(number).fight, self.steps.len());
        let mut attacks = 0.0;
        while self.dice.paths.next_path() {
            self.dice.work += 1;
            let mut fight = from;
            let made = self.rules.step(&mut fight, &mut self.dice);
            let (next, chance) = (self.number(fight), self.dice.paths.path_chance());
            attacks += chance * f64::from(made);
            match self.steps[first..].iter_mut().find(|link| link.0 == next) {
                Some(link) => link.1 += chance,
                None => self.steps.push((next, chance)),
            }
        }
        let step = (first as u32..self.steps.len() as u32, attacks);
        self.known(number).step.insert(step).clone()
    }

    fn number(&mut self, fight: Fight) -> u32 {
        if fight.is_over() {
            self.can_end = true;
            return self.rules.ending(&fight) as u32;
        }
        *self.numbers.entry(fight).or_insert_with(|| {
            self.known.push(Known { fight, states: [UNSEEN; Clock::COUNT], step: None });
            self.endings + self.known.len() as u32 - 1
        })
    }

    fn known(&mut self, number: u32) -> &mut Known {
        &mut self.known[(number - self.endings) as usize]
    }

    fn state(&mut self, number: u32, clock: Clock) -> u32 {
        let Some(index) = number.checked_sub(self.endings) else { return number };
        let state = &mut self.known[index as usize].states[clock.index()];
        if *state == UNSEEN {
            *state = self.endings + self.states.len() as u32;
            self.states.push((number, clock));
        }
        *state
    }
}
