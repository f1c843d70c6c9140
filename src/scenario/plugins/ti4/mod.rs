//! Twilight Imperium 4 in files, on the command line and in comparisons.

pub mod advice;
mod charts;
mod facts;
mod json;
pub mod shown;
pub mod tables;

pub use facts::{choice_in_words, modifier_in_words};
pub use json::rounds_json;

use crate::games::ti4::link::{self, LinkError};
use crate::games::ti4::{self, Battle, Combat, Odds, Outcome, Outcomes};
use crate::games::{Side, SolveError};
use crate::odds::{Simulation, Watch};
use crate::scenario::{self, Chart, Fact, Imported, Measure, Plugin, Report, Table, Tone, Value, percent};

macro_rules! example {
    ($name:literal) => {
        include_str!(concat!("../../../../assets/examples/ti4/", $name, ".ron"))
    };
}

impl Plugin for Battle {
    type Odds = Odds;

    const TITLE: &'static str = "Twilight Imperium";
    const EXAMPLES: &'static [&'static str] = &[
        example!("mecatol"),
        example!("invasion"),
        example!("war-sun"),
        example!("retreat"),
        example!("thunders-edge"),
    ];
    const SIDE_NOUN: Option<&'static str> = Some("fleet");

    fn solve(&self, watch: &Watch) -> Result<Odds, SolveError> {
        ti4::solve(self, watch)
    }

    fn simulate(&self, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
        ti4::simulate(self, simulation, watch)
    }

    fn notes(&self) -> Vec<String> {
        Battle::notes(self)
    }

    fn facts(&self) -> Vec<Fact> {
        facts::facts(self)
    }

    fn json(&self, odds: &Odds) -> serde_json::Value {
        json::odds_json(odds)
    }

    fn report(&self, odds: &Odds) -> Report {
        let goal = if self.combat == Combat::Space { "win" } else { "take the planet" };
        let space = odds.space.map(|space| {
            Measure::new("Attacker wins in space", Value::Chance(shown::outcome(odds, &space, Outcome::AttackerWins)))
        });
        let losses = Side::BOTH
            .map(|side| Measure::new(format!("{} resources lost", side.title()), odds.sides[side].resources_lost));
        Report {
            method: odds.method,
            glance: format!("{} to {goal}", percent(shown::outcome(odds, &odds.outcomes, Outcome::AttackerWins))),
            outcomes: outcomes(&odds.outcomes),
            measures: space.into_iter().chain(losses).collect(),
        }
    }

    fn tables(&self, odds: &Odds) -> Vec<Table> {
        tables::all(odds)
    }

    fn charts(&self, odds: &Odds, watch: &Watch) -> Result<Vec<Chart>, SolveError> {
        charts::charts(self, odds, watch)
    }

    fn copy_side(&mut self, to: Side, source: &Self, from: Side) {
        self[to] = source[from].clone();
    }

    fn import(text: &str) -> Option<Result<Imported, String>> {
        match link::import(text) {
            Ok(import) => Some(Ok(Imported { game: import.battle.into(), left_out: import.left_out })),
            Err(LinkError::NotALink) => None,
            Err(error) => Some(Err(error.to_string())),
        }
    }
}

/// From the attacker's best to the defender's best, as on the outcome bar.
pub const OUTCOMES: [(Outcome, Tone); 6] = [
    (Outcome::AttackerWins, Tone::Side(Side::Attacker)),
    (Outcome::DefenderRetreats, Tone::Faint(Side::Defender)),
    (Outcome::Draw, Tone::Draw),
    (Outcome::Stalemate, Tone::Stalemate),
    (Outcome::AttackerRetreats, Tone::Faint(Side::Attacker)),
    (Outcome::DefenderWins, Tone::Side(Side::Defender)),
];

pub fn outcomes(chances: &Outcomes) -> Vec<scenario::Outcome> {
    OUTCOMES.map(|(outcome, tone)| scenario::Outcome::new(outcome.name(), chances[outcome], tone)).into()
}
