use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::solve::Answer;
use super::{Failure, report_failure};
use crate::scenario::{Comparison, Document, Report, Table, compare, storage};

#[derive(clap::Args)]
pub struct Arguments {
    /// Two to eight scenarios of one game, or a saved comparison
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print the tables as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// The column to measure the others against, from 1 [default: the first, or a saved comparison's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    baseline: Option<u8>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut failed = false;
    let mut fail = |path: &PathBuf, cause: &str, out: &mut _| {
        failed = true;
        report_failure(path, cause, arguments.json, out)
    };
    let mut comparison = Comparison::default();
    let mut sources = Vec::new();
    // The columns as `--baseline` counts them, in which a file that fails keeps its place.
    let mut places = Vec::new();
    for path in &arguments.files {
        let first = sources.len();
        match storage::load(path) {
            Ok((Document::Side(_), _)) => fail(path, "it holds one side of a fight, not a scenario", out)?,
            Ok((document, _)) => {
                if let (Document::Comparison(saved), true) = (&document, sources.is_empty()) {
                    comparison.baseline = saved.baseline;
                }
                comparison.scenarios.extend_from_slice(document.scenarios());
                sources.resize(comparison.scenarios.len(), path);
            }
            Err(error) => fail(path, &error.to_string(), out)?,
        }
        places.extend((first..sources.len()).map(Some).chain((first == sources.len()).then_some(None)));
    }
    if sources.is_empty() {
        return Err(Failure::Reported);
    }
    if let Some(number) = arguments.baseline.map(usize::from) {
        let refusal = |cause: &str| Failure::Message(format!("--baseline {number}: {cause}"));
        let place =
            places.get(number - 1).ok_or_else(|| refusal(&format!("there are only {} columns", places.len())))?;
        comparison.baseline = place.ok_or_else(|| refusal("that file could not be read"))?;
    }
    comparison.check().map_err(Failure::Message)?;

    let answers: Vec<_> = comparison.scenarios.par_iter().map(|scenario| Answer::of(scenario.clone(), None)).collect();
    let reports: Vec<_> = answers.iter().map(|answer| answer.as_ref().ok().map(|it| it.solved.report())).collect();
    let reports: Vec<_> = reports.iter().map(Option::as_ref).collect();
    for (column, (answer, path)) in answers.iter().zip(sources).enumerate() {
        match answer {
            Ok(answer) if arguments.json => {
                writeln!(out, "{}", with_differences(answer.json(path), &comparison, &reports, column))?;
            }
            Ok(_) => {}
            Err(cause) => fail(path, cause, out)?,
        }
    }
    let tables = compare::tables(&comparison, &reports);
    if arguments.csv {
        write!(out, "{}", Table::csv(&tables))?;
    } else if !arguments.json {
        write!(out, "{}", tables.iter().map(Table::to_string).collect::<Vec<_>>().join("\n"))?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn with_differences(
    mut line: serde_json::Value,
    Comparison { scenarios, baseline, .. }: &Comparison,
    reports: &[Option<&Report>],
    column: usize,
) -> serde_json::Value {
    let figures = compare::figures(reports).into_iter();
    let changes =
        figures.filter_map(|(label, values)| Some((label, values[column].minus(&values[*baseline]).number()?)));
    line["baseline"] = (column == *baseline).into();
    line["difference"] = changes.collect();
    line["setup_changes"] = compare::differences(&scenarios[*baseline].game, &scenarios[column].game).into();
    line
}
