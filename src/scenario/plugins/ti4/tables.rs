//! A battle's results as tables.

use super::{OUTCOMES, shown};
use crate::games::Side;
use crate::games::ti4::{Odds, Outcomes, Remnant, RoundOdds, Theatre};
use crate::scenario::{Table, Value};

/// As many as read well in a terminal.
const LISTED_SURVIVORS: usize = 12;

pub(super) fn all(odds: &Odds) -> Vec<Table> {
    let space = odds.space.as_ref().map(|space| space_combat(odds, space));
    let setbacks = (!odds.setbacks.is_empty()).then(|| setbacks(odds));
    let survivors = Side::BOTH.map(|side| survivors(odds, side, LISTED_SURVIVORS));
    space.into_iter().chain(setbacks).chain([losses(odds)]).chain(survivors).collect()
}

fn space_combat(odds: &Odds, space: &Outcomes) -> Table {
    let possible = OUTCOMES.into_iter().filter(|&(outcome, _)| space[outcome] > 0.0);
    let rows =
        possible.map(|(outcome, _)| vec![outcome.name().into(), Value::Chance(shown::outcome(odds, space, outcome))]);
    Table::new("Space combat", ["Outcome", "Chance"], rows)
}

fn setbacks(odds: &Odds) -> Table {
    let rows = odds
        .setbacks
        .iter()
        .map(|&(setback, share)| vec![setback.name().into(), Value::Chance(shown::setback(odds, share))]);
    Table::new("Where the invasion fails", ["Setback", "Chance"], rows)
}

pub fn losses(odds: &Odds) -> Table {
    let rows = Side::BOTH.into_iter().flat_map(|side| {
        odds.sides[side].units.iter().map(move |unit| {
            let at_least = |count| {
                if count == 0 { Value::Missing } else { Value::Chance(shown::survival(odds, side, unit, count)) }
            };
            let start = Value::Count(unit.start.into());
            vec![
                side.title().into(),
                unit.kind.name().into(),
                start,
                unit.lost.into(),
                at_least(1),
                at_least(unit.start),
            ]
        })
    });
    Table::new("Losses", ["Side", "Unit", "Start", "Mean lost", "One survives", "All survive"], rows)
}

/// The `most` likeliest remnants, still best first, and the chance of all the others.
pub fn likeliest(remnants: &[Remnant], most: usize) -> (Vec<&Remnant>, f64) {
    if remnants.len() <= most {
        return (remnants.iter().collect(), 0.0);
    }
    let mut places: Vec<_> = remnants.iter().enumerate().map(|(place, remnant)| (remnant.chance, place)).collect();
    let (kept, next, rest) = places.select_nth_unstable_by(most, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    kept.sort_unstable_by_key(|&(_, place)| place);
    let others = rest.iter().fold(next.0, |sum, (chance, _)| sum + chance);
    (kept.iter().map(|&(_, place)| &remnants[place]).collect(), others)
}

/// The `most` likeliest ways in which a side comes out, best first.
pub fn survivors(odds: &Odds, side: Side, most: usize) -> Table {
    let remnants = &odds.sides[side].remnants;
    let (listed, rest) = likeliest(remnants, most);
    let others = remnants.len() - listed.len();
    let rows = listed.into_iter().map(|remnant| {
        let (outcome, left) = (remnant.outcome.name().into(), remnant.survivors.to_string().into());
        let [chance, or_better] = shown::remnant(odds, side, remnant).map(Value::Chance);
        vec![chance, or_better, outcome, left]
    });
    let rest = (others > 0)
        .then(|| vec![Value::Chance(rest), Value::Missing, format!("{others} rarer results").into(), "".into()]);
    Table::new(format!("{}'s survivors", side.title()), ["Chance", "Or better", "Outcome", "Left"], rows.chain(rest))
}

/// Where things stand after each round.
pub fn rounds(rounds: &[RoundOdds]) -> Table {
    let possible = |outcome: &_| rounds.iter().any(|round| round.ended[*outcome] > 0.0);
    let outcomes: Vec<_> = OUTCOMES.into_iter().map(|(outcome, _)| outcome).filter(possible).collect();
    let rows = rounds.iter().map(|round| {
        let theatre = if round.theatre == Theatre::Space { "Space" } else { "Ground" };
        let when = if round.round == 0 {
            format!("{theatre}, opening fire")
        } else {
            format!("{theatre} round {}", round.round)
        };
        let ended = outcomes.iter().map(|&outcome| Value::Chance(round.ended[outcome]));
        [when.into(), Value::Chance(round.ongoing)].into_iter().chain(ended).collect()
    });
    let columns = ["After", "Still fighting"].into_iter().chain(outcomes.iter().map(|outcome| outcome.name()));
    Table::new("Odds by round", columns, rows)
}

/// The rounds up to the one after which a combat is as good as over.
pub fn telling_rounds(rounds: &[RoundOdds]) -> Vec<RoundOdds> {
    let combats = rounds.chunk_by(|a, b| a.theatre == b.theatre);
    let telling = combats.flat_map(|combat| {
        let last = combat.iter().position(|round| round.ongoing < 0.001).unwrap_or(combat.len());
        combat.iter().take(last + 1)
    });
    telling.cloned().collect()
}
