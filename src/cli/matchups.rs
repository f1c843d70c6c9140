use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use super::{Failure, complain};
use crate::games::heroscape::{Army, CardId, Matchups, RankBy, Standing};
use crate::games::{Side, SolveError};
use crate::odds::Watch;
use crate::scenario::plugins::heroscape::matchups_table;
use crate::scenario::{Game, Table, storage};

/// A terminal has no room for a grid of more cards.
const WIDEST_GRID: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The cards to rank [default: the whole roster]
    #[arg(value_name = "CARD", value_parser = CardId::find)]
    cards: Vec<CardId>,
    /// Rank them against this card, not against each other
    #[arg(long, value_name = "CARD", value_parser = CardId::find)]
    against: Option<CardId>,
    /// Copies of that card
    #[arg(long, value_name = "N", requires = "against", conflicts_with_all = ["attacker_of", "defender_of"])]
    copies: Option<u32>,
    /// Rank them against the attacker of a scenario file, which may be a custom card
    #[arg(long, value_name = "FILE", conflicts_with_all = ["against", "defender_of"])]
    attacker_of: Option<PathBuf>,
    /// The same for its defender
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    defender_of: Option<PathBuf>,
    /// Start apart [default: engaged, or as in the file]
    #[arg(long)]
    apart: bool,
    /// What to rank by
    #[arg(long, value_enum, default_value_t = By::Wins, ignore_case = true)]
    by: By,
    /// Print only the best N
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Print one JSON object for each card
    #[arg(long, conflicts_with = "csv")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// The chance to win
    Wins,
    /// The chance to win for each 100 points
    Points,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut cards = if arguments.cards.is_empty() { CardId::all().collect() } else { Vec::new() };
    for card in &arguments.cards {
        if !cards.contains(card) {
            cards.push(*card);
        }
    }
    let matchups = match opponent(arguments)? {
        Some((army, engaged)) => {
            army.check().map_err(Failure::Message)?;
            army.notes().for_each(|note| complain(format_args!("Note: {note}")));
            Matchups::against(&cards, army, engaged && !arguments.apart)
        }
        None if cards.len() == 1 => {
            return Err(Failure::Message("name two or more cards, or one opponent with --against".to_owned()));
        }
        None => Matchups::among(&cards, !arguments.apart),
    };
    fill(&matchups).map_err(|error| Failure::Message(error.to_string()))?;

    let by = match arguments.by {
        By::Wins => RankBy::Wins,
        By::Points => RankBy::WinsForThePoints,
    };
    let (top, opponents) = (arguments.top.unwrap_or(usize::MAX), matchups.columns().len());
    if arguments.json {
        for standing in matchups.ranking(by).iter().take(top) {
            writeln!(out, "{}", standing_json(&matchups, standing))?;
        }
        return Ok(());
    }
    let mut table = matchups_table(&matchups, by, opponents > 1 && (arguments.csv || opponents <= WIDEST_GRID));
    table.rows.truncate(top);
    if arguments.csv {
        return Ok(write!(out, "{}", Table::csv(&[table]))?);
    }
    write!(out, "{table}")?;
    if opponents > WIDEST_GRID {
        writeln!(out, "\nThese are means over all opponents. --csv gives every duel.")?;
    }
    Ok(())
}

/// The one army to rank against, and whether it starts engaged.
fn opponent(arguments: &Arguments) -> Result<Option<(Army, bool)>, Failure> {
    let (side, path) = match (&arguments.attacker_of, &arguments.defender_of) {
        (Some(path), _) => (Side::Attacker, path),
        (_, Some(path)) => (Side::Defender, path),
        _ => {
            let army = |card| Army { copies: arguments.copies.unwrap_or(1), ..Army::of(card) };
            return Ok(arguments.against.map(|card| (army(card), true)));
        }
    };
    match storage::load_scenario(path).map_err(|error| Failure::in_file(path, error))?.game {
        Game::Heroscape(duel) => Ok(Some((duel.army(side).clone(), duel.engaged))),
        _ => Err(Failure::in_file(path, "not a Heroscape scenario")),
    }
}

/// Shows the count so far if someone is watching.
fn fill(matchups: &Matchups) -> Result<(), SolveError> {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                    let (done, all) = matchups.progress();
                    let _ = write!(io::stderr(), "\r{done} of {all} duels");
                }
                let _ = write!(io::stderr(), "\r{:30}\r", "");
            });
        }
        let result = matchups.fill(&Watch::default());
        drop(running);
        result
    })
}

fn standing_json(matchups: &Matchups, standing: &Standing) -> serde_json::Value {
    let against =
        matchups.columns().iter().enumerate().map(|(column, army)| {
            (army.title(), matchups.get(standing.row, column).map(|cell| cell.wins[Side::Attacker]))
        });
    json!({
        "card": standing.army.name(),
        "points": standing.army.points(),
        "wins": standing.wins,
        "draw": standing.draw,
        "loses": standing.losses,
        "wins_per_100_points": standing.wins_per_100_points(),
        "method": if standing.exact { "exact" } else { "simulated" },
        "left_out": standing.army.card().left_out().collect::<Vec<_>>(),
        "wins_against": against.collect::<serde_json::Value>(),
    })
}
