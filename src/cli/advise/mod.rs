mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::ValueEnum;

use super::{Failure, report_failure};
use crate::games::ti4::advice::{self, Advice, Axis, Depth, Frontier, Limits, MOST_SUPPLY, Question, Sweep};
use crate::games::ti4::{Goal, Kind};
use crate::games::{Side, SolveError};
use crate::odds::Watch;
use crate::scenario::{Game, guarded, storage};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("fleet").multiple(true))]
pub struct Arguments {
    /// A Twilight Imperium 4 scenario
    file: PathBuf,
    /// Whom to advise
    #[arg(long, ignore_case = true)]
    side: SideName,
    /// What to play for [default: to win the file's combat]
    #[arg(long, ignore_case = true)]
    goal: Option<GoalName>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Search for up to a minute or two, to prove more
    #[arg(long)]
    thorough: bool,
    /// Find the cheapest fleet with this chance, in percent
    #[arg(long, value_name = "PERCENT", group = "fleet", value_parser = |text: &str| number(text, 99.9))]
    reach: Option<f64>,
    /// Find the best fleet for so many resources
    #[arg(long, value_name = "RESOURCES", group = "fleet", value_parser = |text: &str| number(text, 1000.0))]
    budget: Option<f64>,
    /// Buy on top of the file's fleet, not in its place
    #[arg(long, requires = "fleet")]
    reinforce: bool,
    /// The fleet supply [default: the ships of the larger fleet, and at least 3]
    #[arg(long, value_name = "SHIPS", requires = "fleet", value_parser = clap::value_parser!(u16).range(..=i64::from(MOST_SUPPLY)))]
    supply: Option<u16>,
    /// The units that may be bought [default: all, but war suns only if the side has one]
    #[arg(long, value_name = "UNIT,...", requires = "fleet", value_delimiter = ',', value_parser = Kind::find)]
    buy: Option<Vec<Kind>>,
    /// Vary two unit counts, such as attacker:cruiser defender:fighter
    #[arg(long, num_args = 2, value_name = "SIDE:UNIT", value_parser = axis, action = clap::ArgAction::Set)]
    sweep: Vec<Axis>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SideName {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// Win the space combat
    Space,
    /// Take or hold the planet
    Planet,
    /// Make the opponent lose more resources
    Trade,
}

fn number(text: &str, most: f64) -> Result<f64, String> {
    let number = text.trim_end_matches('%').trim().parse().ok();
    number.filter(|number| (0.0..=most).contains(number)).ok_or(format!("expected a number from 0 to {most}"))
}

fn axis(text: &str) -> Result<Axis, String> {
    let (side, unit) = text.split_once(':').ok_or("expected a side and a unit, such as attacker:cruiser")?;
    let side = SideName::from_str(side, true).map_err(|_| "the side is attacker or defender")?;
    Ok(Axis { side: Side::BOTH[side as usize], kind: Kind::find(unit).map_err(|unknown| unknown.to_string())? })
}

struct Findings {
    name: String,
    advice: Advice,
    seconds: f64,
    frontier: Option<Frontier>,
    sweep: Option<Sweep>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    match find(arguments) {
        Ok(findings) if arguments.json => Ok(writeln!(out, "{}", json::of(arguments, &findings))?),
        Ok(findings) => Ok(text::print(arguments, &findings, out)?),
        Err(cause) => {
            report_failure(&arguments.file, &cause, arguments.json, out)?;
            Err(Failure::Reported)
        }
    }
}

fn find(arguments: &Arguments) -> Result<Findings, String> {
    let scenario = storage::load_scenario(&arguments.file).map_err(|error| error.to_string())?;
    let Game::Ti4(battle) = scenario.game else {
        return Err(format!("advise is for Twilight Imperium 4; for {}, use solve", scenario.game.setup().title()));
    };
    let goal = arguments.goal.map_or(Goal::default_for(&battle), |goal| Goal::ALL[goal as usize]);
    if arguments.reach.is_some() && !goal.is_chance() {
        return Err("--reach takes a chance, and the trade goal has none; use --budget".to_owned());
    }
    let question = &Question { battle, side: Side::BOTH[arguments.side as usize], goal };
    let depth = if arguments.thorough { Depth::Thorough } else { Depth::Quick };
    let watch = &Watch::default();
    guarded(|| {
        let start = Instant::now();
        let advice = advice::advise(question, depth, watch, |_| {})?;
        let seconds = start.elapsed().as_secs_f64();
        let buys = arguments.reach.or(arguments.budget).is_some();
        let frontier = buys.then(|| advice::frontier(question, limits(arguments, question)?, depth, watch, |_| {}));
        let axes = <[Axis; 2]>::try_from(arguments.sweep.as_slice()).ok();
        let sweep = axes.map(|axes| advice::sweep(question, axes, watch, |_| {})).transpose()?;
        Ok(Findings { name: scenario.name, advice, seconds, frontier: frontier.transpose()?, sweep })
    })
}

fn limits(arguments: &Arguments, question: &Question) -> Result<Limits, SolveError> {
    let (usual, on_offer) = (Limits::usual(question), advice::for_sale(question));
    if let Some(kind) = arguments.buy.iter().flatten().find(|&&kind| !on_offer.contains(kind)) {
        return Err(SolveError::Invalid(format!("--buy: a {kind} has no price, or no part in this goal")));
    }
    Ok(Limits {
        supply: arguments.supply.unwrap_or(usual.supply),
        reinforce: arguments.reinforce,
        kinds: arguments.buy.clone().map_or(usual.kinds, Into::into),
    })
}
