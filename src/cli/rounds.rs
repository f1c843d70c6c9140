use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::Failure;
use crate::games::ti4;
use crate::odds::Watch;
use crate::scenario::plugins::ti4::{rounds_json, tables};
use crate::scenario::{Game, Table, storage};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub fn run(Arguments { file, json, csv }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let scenario = storage::load_scenario(file).map_err(|error| Failure::in_file(file, error))?;
    let Game::Ti4(battle) = &scenario.game else {
        return Err(Failure::in_file(file, "odds by round are for Twilight Imperium battles"));
    };
    let rounds = ti4::rounds(battle, &Watch::default()).map_err(|error| Failure::in_file(file, error))?;
    match (json, csv) {
        (true, _) => writeln!(out, "{}", json!({ "file": file.to_string_lossy(), "rounds": rounds_json(&rounds) }))?,
        (_, true) => write!(out, "{}", Table::csv(&[tables::rounds(&rounds)]))?,
        _ => write!(out, "{}", tables::rounds(&tables::telling_rounds(&rounds)))?,
    }
    Ok(())
}
