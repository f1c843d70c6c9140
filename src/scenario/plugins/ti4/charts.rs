use std::collections::BTreeMap;

use super::tables::telling_rounds;
use crate::games::ti4::{self, Battle, Odds, Outcome};
use crate::games::{Side, SolveError};
use crate::odds::Watch;
use crate::scenario::Chart;

pub(super) fn charts(battle: &Battle, odds: &Odds, watch: &Watch) -> Result<Vec<Chart>, SolveError> {
    let mut charts: Vec<_> = Side::BOTH.map(|side| worth_left(battle, odds, side)).into();
    // Only an exact solution has odds by round.
    let rounds = if odds.method.is_exact() { telling_rounds(&ti4::rounds(battle, watch)?) } else { Vec::new() };
    for combat in rounds.chunk_by(|a, b| a.theatre == b.theatre) {
        let theatre = format!("{:?}", combat[0].theatre).to_lowercase();
        charts.push(Chart {
            title: format!("Attacker has won the {theatre} combat"),
            x_label: "By round".to_owned(),
            chances: true,
            points: combat.iter().map(|round| [round.round.into(), round.ended[Outcome::AttackerWins]]).collect(),
        });
    }
    Ok(charts)
}

/// Resources put different fleets on one axis.
fn worth_left(battle: &Battle, odds: &Odds, side: Side) -> Chart {
    let mut chances = BTreeMap::<u32, f64>::new();
    for remnant in odds.sides[side].remnants.iter().filter(|remnant| remnant.outcome == Outcome::win(side)) {
        *chances.entry(battle[side].cost_of(&remnant.survivors.units) as u32).or_default() += remnant.chance;
    }
    let most = chances.last_key_value().map_or(0, |(&worth, _)| worth);
    Chart {
        title: format!("{} wins with this much left, or more", side.title()),
        x_label: "Resources".to_owned(),
        chances: true,
        points: (0..=most)
            .map(|worth| [worth.into(), chances.range(worth..).map(|(_, chance)| chance).sum()])
            .collect(),
    }
}
