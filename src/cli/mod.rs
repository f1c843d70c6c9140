//! The commands of `oddsmith-cli`.

mod advise;
mod compare;
mod import;
mod matchups;
mod rounds;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use serde_json::json;

/// Exact odds, and the best move, for board-game fights.
#[derive(Parser)]
#[command(name = "oddsmith-cli", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve each scenario file in turn
    Solve(solve::Arguments),
    /// Show where a Twilight Imperium battle stands after each round
    Rounds(rounds::Arguments),
    /// Advise one side of a Twilight Imperium battle
    Advise(advise::Arguments),
    /// Print the scenario that a link of ti-combat or ti4battle describes
    Import(import::Arguments),
    /// Show scenarios side by side
    Compare(compare::Arguments),
    /// Heroscape: rank cards against one card, or each against each
    Matchups(matchups::Arguments),
}

/// Why a command stopped or fell short.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("could not write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Message(String),
    /// The cause is on standard error already.
    #[error("")]
    Reported,
}

impl Failure {
    fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Message(format!("{}: {cause}", path.display()))
    }
}

/// Runs the command named on the command line.
pub fn run() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match Arguments::parse().command {
        Command::Solve(arguments) => solve::run(&arguments, out),
        Command::Rounds(arguments) => rounds::run(&arguments, out),
        Command::Import(arguments) => import::run(&arguments, out),
        Command::Advise(arguments) => advise::run(&arguments, out),
        Command::Compare(arguments) => compare::run(&arguments, out),
        Command::Matchups(arguments) => matchups::run(&arguments, out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
    }
}

/// Says on standard error why a file failed, and with `json` on a line of the output too.
fn report_failure(path: &Path, cause: &str, json: bool, out: &mut impl Write) -> io::Result<()> {
    complain(Failure::in_file(path, cause));
    if json { writeln!(out, "{}", json!({ "file": path.to_string_lossy(), "error": cause })) } else { Ok(()) }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
