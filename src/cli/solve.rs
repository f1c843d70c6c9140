use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use super::{Failure, report_failure};
use crate::odds::{Simulation, Watch};
use crate::scenario::{Scenario, Solved, guarded, storage};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Play N random battles instead of solving exactly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    simulate: Option<u64>,
    /// Fix the dice of the simulation [default: random]
    #[arg(long, value_name = "S", requires = "simulate")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let simulation =
        arguments.simulate.map(|trials| Simulation { trials, seed: arguments.seed.unwrap_or_else(rand::random) });
    let mut result = Ok(());
    for path in &arguments.files {
        let scenario = storage::load_scenario(path).map_err(|error| error.to_string());
        match scenario.and_then(|scenario| Answer::of(scenario, simulation)) {
            Ok(answer) if arguments.json => {
                let mut line = answer.json(path);
                if let Some(simulation) = simulation {
                    line["seed"] = simulation.seed.into();
                }
                writeln!(out, "{line}")?;
            }
            Ok(answer) => print(&answer, out)?,
            Err(cause) => {
                report_failure(path, &cause, arguments.json, out)?;
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

pub struct Answer {
    scenario: Scenario,
    pub solved: Box<dyn Solved>,
    seconds: f64,
}

impl Answer {
    pub fn of(scenario: Scenario, simulation: Option<Simulation>) -> Result<Self, String> {
        let start = Instant::now();
        let solved = guarded(|| scenario.game.setup().answer(simulation, &Watch::default()))?;
        Ok(Self { seconds: start.elapsed().as_secs_f64(), scenario, solved })
    }

    /// The fields that every solved line has, and the game's own.
    pub fn json(&self, path: &Path) -> serde_json::Value {
        let method = self.solved.report().method;
        let mut line = json!({
            "file": path.to_string_lossy(),
            "name": self.scenario.name,
            "method": if method.is_exact() { "exact" } else { "simulated" },
            "error_bound": method.error_bound(),
            "seconds": self.seconds,
        });
        if let (Some(line), serde_json::Value::Object(fields)) = (line.as_object_mut(), self.solved.json()) {
            line.extend(fields);
        }
        line["notes"] = self.scenario.game.setup().remarks().into();
        line
    }
}

fn print(Answer { scenario, solved, seconds }: &Answer, out: &mut impl Write) -> io::Result<()> {
    let (setup, report) = (scenario.game.setup(), solved.report());
    writeln!(out, "{} ({}; {}; {:.2} ms)", scenario.name, setup.title(), report.method_in_words(), seconds * 1e3)?;
    for note in setup.remarks() {
        writeln!(out, "Note: {note}")?;
    }
    for table in std::iter::once(report.table()).chain(solved.tables()) {
        write!(out, "\n{table}")?;
    }
    writeln!(out)
}
