use serde_json::{Map, Value, json};

use super::tables::likeliest;
use crate::games::Side;
use crate::games::ti4::{Counts, Odds, Outcome, Outcomes, Remnant, RoundOdds, Setback, SideOdds, Theatre};

/// A large invasion can leave a side in 100,000 ways. A line lists the likeliest, and gives the chance of the rest.
const MOST_SURVIVORS: usize = 100;

fn outcome_key(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::AttackerWins => "attacker_wins",
        Outcome::Draw => "draw",
        Outcome::DefenderWins => "defender_wins",
        Outcome::AttackerRetreats => "attacker_retreats",
        Outcome::DefenderRetreats => "defender_retreats",
        Outcome::Stalemate => "stalemate",
    }
}

fn setback_key(setback: Setback) -> &'static str {
    match setback {
        Setback::Space => "space",
        Setback::Retreat => "retreat",
        Setback::NothingToLand => "nothing_to_land",
        Setback::Landing => "landing",
        Setback::GroundCombat => "ground_combat",
    }
}

fn outcomes_json(outcomes: &Outcomes) -> Value {
    Outcome::ALL.into_iter().map(|outcome| (outcome_key(outcome), outcomes[outcome])).collect()
}

pub(super) fn odds_json(odds: &Odds) -> Value {
    let mut fields = outcomes_json(&odds.outcomes);
    if let Some(space) = &odds.space {
        fields["space"] = outcomes_json(space);
    }
    if !odds.setbacks.is_empty() {
        fields["setbacks"] = odds.setbacks.iter().map(|&(setback, chance)| (setback_key(setback), chance)).collect();
    }
    for side in Side::BOTH {
        fields[side.to_string()] = side_json(&odds.sides[side]);
    }
    fields
}

fn side_json(side: &SideOdds) -> Value {
    let units = side
        .units
        .iter()
        .map(|unit| (unit.kind.name(), json!({ "start": unit.start, "lost": unit.lost, "survival": unit.survival })));
    let (listed, rest) = likeliest(&side.remnants, MOST_SURVIVORS);
    Value::from_iter([
        ("resources_lost", side.resources_lost.into()),
        ("units", units.collect()),
        ("survivors", listed.into_iter().map(remnant_json).collect()),
        ("other_survivors", Value::from(rest)),
    ])
}

fn remnant_json(Remnant { outcome, survivors, chance, or_better, .. }: &Remnant) -> Value {
    let counts = |counts: &Counts| counts.iter().map(|(kind, count)| (kind.name(), count)).collect::<Value>();
    let mut fields = Map::new();
    fields.insert("outcome".into(), outcome_key(*outcome).into());
    fields.insert("units".into(), counts(&survivors.units));
    for (key, marked) in [("damaged", &survivors.damaged), ("galvanized", &survivors.galvanized)] {
        if !marked.is_empty() {
            fields.insert(key.into(), counts(marked));
        }
    }
    fields.insert("chance".into(), (*chance).into());
    fields.insert("or_better".into(), (*or_better).into());
    fields.into()
}

pub fn rounds_json(rounds: &[RoundOdds]) -> Value {
    let round_json = |round: &RoundOdds| {
        let combat = if round.theatre == Theatre::Space { "space" } else { "ground" };
        json!({ "combat": combat, "round": round.round, "ongoing": round.ongoing, "ended": outcomes_json(&round.ended) })
    };
    rounds.iter().map(round_json).collect()
}
