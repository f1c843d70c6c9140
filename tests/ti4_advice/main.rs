#![allow(clippy::unwrap_used)]

mod command;
mod expectimax;
mod fleets;
#[path = "../ti4/generator.rs"]
mod generator;
mod orders;
mod promises;
mod reference;
mod wording;

use oddsmith::games::Side;
use oddsmith::games::ti4::advice::{self, Advice, Depth, Question};
use oddsmith::games::ti4::{self, Battle, Goal};
use oddsmith::odds::Watch;
use oddsmith::scenario::text::from_ron;

/// The attacker's question about a battle with these fields.
fn question(fields: &str) -> Question {
    let battle = from_ron(&format!("({fields})")).unwrap();
    Question { goal: Goal::default_for(&battle), battle, side: Side::Attacker }
}

/// Goes through both sides and every goal that fits as `turn` counts up.
fn nth_question(battle: Battle, turn: u64) -> Question {
    let goals: Vec<Goal> = Goal::ALL.into_iter().filter(|goal| goal.fits(&battle)).collect();
    Question { battle, side: Side::BOTH[turn as usize % 2], goal: goals[turn as usize / 2 % goals.len()] }
}

fn advised(question: &Question) -> Advice {
    advice::advise(question, Depth::Quick, &Watch::default(), |_| {}).unwrap_or_else(|it| panic!("{it}: {question:?}"))
}

/// What the ordinary solver makes of a battle.
fn value(question: &Question, battle: &Battle) -> f64 {
    question.goal.value(&ti4::solve(battle, &Watch::default()).unwrap(), question.side)
}

/// Advice that is applied gives what it promised.
#[track_caller]
fn assert_gives(question: &Question, battle: &Battle, promised: f64) {
    let got = value(question, battle);
    assert!((got - promised).abs() < tolerance(question), "{got}, not {promised}, for {battle:?} in {question:?}");
}

fn tolerance(question: &Question) -> f64 {
    if question.goal.is_chance() { 1e-8 } else { 1e-6 }
}
