//! Plays duels out with random dice.

use foldhash::HashMap;

use super::exact;
use super::odds::Odds;
use super::rules::{Clock, Fight, Rules};
use crate::games::Side;
use crate::odds::{Cancelled, Chance, Method, Sampler, Simulation, Watch};

/// After this many rounds, and each time they double, a duel in which life has stood still is tested for a stalemate.
const SUSPECT_ROUNDS: u32 = 16;

/// A duel is called off after this many steps, some thousands of rounds.
const MOST_STEPS: u64 = 50_000;

/// What a first answer may take, when a duel is too large to solve.
const STEPS_FOR_AN_ESTIMATE: u64 = 800_000;

#[derive(Debug, Default)]
struct Tally {
    endings: Vec<u64>,
    stalemates: u64,
    unfinished: u64,
    attacks: u64,
    steps: u64,
    /// The fights that have been tested, and whether each is a stalemate.
    tested: HashMap<Fight, bool>,
}

/// `first` is the chance that the attacker takes the first turn.
pub(super) fn run(rules: &Rules, first: f64, simulation: Simulation, watch: &Watch) -> Result<Odds, Cancelled> {
    Ok(odds(rules, &tally(rules, first, simulation, watch)?))
}

/// As many trials as fit in a fixed amount of work, so that one duel always gets one answer.
pub(super) fn estimate(rules: &Rules, first: f64, watch: &Watch) -> Result<Odds, Cancelled> {
    const PILOT: u64 = 8;
    let pilot = tally(rules, first, Simulation { trials: PILOT, seed: 0 }, watch)?;
    let trials = (STEPS_FOR_AN_ESTIMATE * PILOT / pilot.steps).clamp(PILOT, 100_000);
    Ok(odds(rules, &tally(rules, first, Simulation { trials, seed: 1 }, watch)?))
}

fn tally(rules: &Rules, first: f64, simulation: Simulation, watch: &Watch) -> Result<Tally, Cancelled> {
    let empty = || Tally { endings: vec![0; rules.endings().count()], ..Tally::default() };
    let merge = |mut sum: Tally, part: Tally| {
        sum.endings.iter_mut().zip(part.endings).for_each(|(sum, count)| *sum += count);
        sum.stalemates += part.stalemates;
        sum.unfinished += part.unfinished;
        sum.attacks += part.attacks;
        sum.steps += part.steps;
        sum
    };
    simulation.run(watch, empty, |tally, dice| play_out(rules, first, tally, dice), merge)
}

fn lives(rules: &Rules, fight: &Fight) -> [usize; 2] {
    Side::BOTH.map(|side| rules.life(fight, side))
}

fn leader(attacker_chance: f64, dice: &mut Sampler) -> Side {
    if dice.happens(attacker_chance) { Side::Attacker } else { Side::Defender }
}

fn play_out(rules: &Rules, first: f64, tally: &mut Tally, dice: &mut Sampler) {
    let (mut fight, mut clock) = rules.start(0, leader(first, dice));
    let (mut rounds, mut last_lives) = (0_u32, lives(rules, &fight));
    for _ in 0..MOST_STEPS {
        tally.steps += 1;
        match clock {
            Clock::Initiative => {
                rules.end_round(&mut fight);
                rounds += 1;
                if rounds >= SUSPECT_ROUNDS
                    && rounds.is_power_of_two()
                    && lives(rules, &fight) == std::mem::replace(&mut last_lives, lives(rules, &fight))
                    && *tally.tested.entry(fight).or_insert_with(|| exact::is_stalemate(rules, fight, &mut tally.steps))
                {
                    return tally.stalemates += 1;
                }
                clock = Clock::HalfTurn { half: 0, actor: leader(rules.initiative(fight), dice) };
            }
            Clock::HalfTurn { half, actor } => {
                if !fight.in_turn() {
                    rules.begin_turn(&mut fight, half, actor);
                }
                if fight.in_turn() {
                    tally.attacks += u64::from(rules.step(&mut fight, dice));
                }
                if !fight.in_turn() {
                    clock = clock.next();
                }
            }
        }
        if fight.is_over() {
            return tally.endings[rules.ending(&fight)] += 1;
        }
    }
    tally.unfinished += 1;
}

fn odds(rules: &Rules, tally: &Tally) -> Odds {
    let trials = tally.endings.iter().sum::<u64>() + tally.stalemates + tally.unfinished;
    let share = |count: u64| count as f64 / trials as f64;
    let (unfinished, stalemate) = (share(tally.unfinished), share(tally.stalemates + tally.unfinished));
    let outcome = rules.endings().outcome(|ending| share(tally.endings[ending]), stalemate, share(tally.attacks));
    Odds { method: Method::Simulated { trials }, outcome, starts: Vec::new(), unfinished }
}
