use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use super::{Failure, complain};
use crate::odds::{Simulation, Watch};
use crate::scenario::{Scenario, Solved, storage};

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

struct Answer {
    scenario: Scenario,
    solved: Box<dyn Solved>,
    seconds: f64,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let simulation =
        arguments.simulate.map(|trials| Simulation { trials, seed: arguments.seed.unwrap_or_else(rand::random) });
    let mut result = Ok(());
    for path in &arguments.files {
        let file = path.to_string_lossy();
        match answer(path, simulation) {
            Ok(answer) if arguments.json => {
                let mut line = json!({ "file": file, "seconds": answer.seconds });
                if let Some(simulation) = simulation {
                    line["seed"] = simulation.seed.into();
                }
                writeln!(out, "{}", with_result(line, &answer.scenario, &*answer.solved))?;
            }
            Ok(answer) => print(&answer, out)?,
            Err(cause) => {
                complain(Failure::in_file(path, &cause));
                if arguments.json {
                    writeln!(out, "{}", json!({ "file": file, "error": cause }))?;
                }
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

fn answer(path: &Path, simulation: Option<Simulation>) -> Result<Answer, String> {
    let scenario = storage::load_scenario(path).map_err(|error| error.to_string())?;
    let start = Instant::now();
    let solved = scenario.game.setup().answer(simulation, &Watch::default()).map_err(|error| error.to_string())?;
    Ok(Answer { seconds: start.elapsed().as_secs_f64(), scenario, solved })
}

/// Adds the fields that every solved scenario has, and its game's own.
pub fn with_result(mut line: serde_json::Value, scenario: &Scenario, solved: &dyn Solved) -> serde_json::Value {
    let method = solved.report().method;
    line["name"] = scenario.name.as_str().into();
    line["method"] = if method.is_exact() { "exact" } else { "simulated" }.into();
    line["error_bound"] = method.error_bound().into();
    if let (Some(line), serde_json::Value::Object(fields)) = (line.as_object_mut(), solved.json()) {
        line.extend(fields);
    }
    line["notes"] = scenario.game.setup().remarks().into();
    line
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
