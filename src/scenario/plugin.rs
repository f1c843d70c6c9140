//! How a game plugs into files, the command line and comparisons.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Chart, Game, Report, Scenario, Table};
use crate::games::{Side, SolveError};
use crate::odds::{Simulation, Watch};

/// Implemented by each game's setup type.
pub trait Plugin: Clone + Debug + PartialEq + Default + Into<Game> + Send + Sync + 'static {
    type Odds: Send + Sync + 'static;

    /// The game's name in the window.
    const TITLE: &'static str;
    /// The text of each built-in scenario file. A fresh window shows the first.
    const EXAMPLES: &'static [&'static str];
    /// What one side is called ("fleet"), in a game where it can be saved on its own. See [`Self::copy_side`].
    const SIDE_NOUN: Option<&'static str> = None;

    /// Refuses a setup that is impossible or past a limit.
    fn solve(&self, watch: &Watch) -> Result<Self::Odds, SolveError>;

    fn simulate(&self, simulation: Simulation, watch: &Watch) -> Result<Self::Odds, SolveError>;

    /// What is allowed but worth saying.
    fn notes(&self) -> Vec<String>;

    /// Everything in the setup, in words. Two setups that differ must differ in a fact.
    fn facts(&self) -> Vec<Fact>;

    /// The game's own fields of `solve --json`, as an object.
    fn json(&self, odds: &Self::Odds) -> serde_json::Value;

    fn report(&self, odds: &Self::Odds) -> Report;

    /// The detail under the report, for the command line and CSV.
    fn tables(&self, odds: &Self::Odds) -> Vec<Table>;

    /// Plots for a comparison to overlay. Called on request and off the window's thread, so it may solve again.
    fn charts(&self, odds: &Self::Odds, watch: &Watch) -> Result<Vec<Chart>, SolveError>;

    /// Replaces side `to` with side `from` of `source`.
    fn copy_side(&mut self, _to: Side, _source: &Self, _from: Side) {}

    /// Reads pasted text, such as a web calculator's link. `None` if the text is not meant for this game.
    fn import(_text: &str) -> Option<Result<Imported, String>> {
        None
    }
}

/// One thing about a setup, such as "Attacker Dreadnought": "2". Leave out what is absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Whose it is ("Attacker", "Army 2"), or empty if it is about the whole setup.
    pub group: String,
    pub label: String,
    /// Empty for something that is only present or absent.
    pub value: String,
    /// It goes without saying, as one copy of a card does, and is mentioned only beside a fact that does not.
    pub is_implied: bool,
}

impl Fact {
    pub fn new(group: impl ToString, label: impl ToString, value: impl ToString) -> Self {
        Self { group: group.to_string(), label: label.to_string(), value: value.to_string(), is_implied: false }
    }

    pub fn implied_if(self, is_implied: bool) -> Self {
        Self { is_implied, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub game: Game,
    /// Whatever could not be carried over.
    pub left_out: Vec<String>,
}

impl Imported {
    /// What was left out goes into the notes, so that it stays with the battle.
    pub fn scenario(&self, name: &str) -> Scenario {
        let mut scenario = Scenario::new(name, self.game.clone());
        let lines: Vec<_> = self.left_out.iter().map(|what| format!("Not carried over: {what}")).collect();
        scenario.notes = lines.join("\n");
        scenario
    }
}

/// A [`Plugin`] whose game is not known until run time.
pub trait AnySetup: Any + Send + Sync {
    fn title(&self) -> &'static str;
    fn examples(&self) -> &'static [&'static str];
    fn side_noun(&self) -> Option<&'static str>;
    fn remarks(&self) -> Vec<String>;
    fn description(&self) -> Vec<Fact>;
    /// Solves exactly, or by `simulation` if there is one.
    fn answer(&self, simulation: Option<Simulation>, watch: &Watch) -> Result<Box<dyn Solved>, SolveError>;
    /// Does nothing if `source` is of another game.
    fn take_side(&mut self, to: Side, source: &Game, from: Side);
    fn read_pasted(&self, text: &str) -> Option<Result<Imported, String>>;
}

impl<P: Plugin> AnySetup for P {
    fn title(&self) -> &'static str {
        P::TITLE
    }

    fn examples(&self) -> &'static [&'static str] {
        P::EXAMPLES
    }

    fn side_noun(&self) -> Option<&'static str> {
        P::SIDE_NOUN
    }

    fn remarks(&self) -> Vec<String> {
        self.notes()
    }

    fn description(&self) -> Vec<Fact> {
        self.facts()
    }

    fn answer(&self, simulation: Option<Simulation>, watch: &Watch) -> Result<Box<dyn Solved>, SolveError> {
        let odds = match simulation {
            Some(simulation) => self.simulate(simulation, watch)?,
            None => self.solve(watch)?,
        };
        Ok(Box::new(Solution { setup: self.clone(), odds }))
    }

    fn take_side(&mut self, to: Side, source: &Game, from: Side) {
        if let Some(source) = (source.setup() as &dyn Any).downcast_ref() {
            self.copy_side(to, source, from);
        }
    }

    fn read_pasted(&self, text: &str) -> Option<Result<Imported, String>> {
        P::import(text)
    }
}

/// A setup of any game together with its odds.
pub trait Solved: Send + Sync {
    fn json(&self) -> serde_json::Value;
    fn report(&self) -> Report;
    fn tables(&self) -> Vec<Table>;
    fn charts(&self, watch: &Watch) -> Result<Vec<Chart>, SolveError>;
    /// The game's own setup and odds types.
    fn parts(&self) -> (&dyn Any, &dyn Any);
}

struct Solution<P: Plugin> {
    setup: P,
    odds: P::Odds,
}

impl<P: Plugin> Solved for Solution<P> {
    fn json(&self) -> serde_json::Value {
        self.setup.json(&self.odds)
    }

    fn report(&self) -> Report {
        self.setup.report(&self.odds).with_honest_chances()
    }

    fn tables(&self) -> Vec<Table> {
        self.setup.tables(&self.odds)
    }

    fn charts(&self, watch: &Watch) -> Result<Vec<Chart>, SolveError> {
        self.setup.charts(&self.odds, watch)
    }

    fn parts(&self) -> (&dyn Any, &dyn Any) {
        (&self.setup, &self.odds)
    }
}

/// Runs a solver, turning its refusal or its panic into a message.
pub fn guarded<V>(work: impl FnOnce() -> Result<V, SolveError>) -> Result<V, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
            Err(format!("Oddsmith failed on this setup, which is a fault in the program: {cause}"))
        }
    }
}
