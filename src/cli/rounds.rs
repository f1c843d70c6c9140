use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Failure, complain, report_failure};
use crate::games::ti4::{self, RoundOdds};
use crate::odds::Watch;
use crate::scenario::plugins::ti4::{rounds_json, tables};
use crate::scenario::{Game, Table, guarded, storage};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Twilight Imperium 4 scenario
    file: PathBuf,
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub fn run(Arguments { file, json, csv }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (rounds, notes) = match find(file) {
        Ok(found) => found,
        Err(cause) => {
            report_failure(file, &cause, *json, out)?;
            return Err(Failure::Reported);
        }
    };
    let remarks = notes.iter().map(|note| format!("Note: {note}"));
    if *json {
        writeln!(out, "{}", json!({ "file": file.to_string_lossy(), "rounds": rounds_json(&rounds), "notes": notes }))?;
    } else if *csv {
        remarks.for_each(complain);
        write!(out, "{}", Table::csv(&[tables::rounds(&rounds)]))?;
    } else {
        remarks.into_iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        write!(out, "{}", tables::rounds(&tables::telling_rounds(&rounds)))?;
    }
    Ok(())
}

/// The odds by round, and the battle's notes.
fn find(file: &Path) -> Result<(Vec<RoundOdds>, Vec<String>), String> {
    let Game::Ti4(battle) = storage::load_scenario(file).map_err(|error| error.to_string())?.game else {
        return Err("odds by round are for Twilight Imperium battles".to_owned());
    };
    guarded(|| Ok((ti4::rounds(&battle, &Watch::default())?, battle.notes())))
}
