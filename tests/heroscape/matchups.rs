use oddsmith::games::Side;
use oddsmith::games::heroscape::{Army, CardId, Matchups, RankBy};
use oddsmith::odds::Watch;

use crate::solve;

#[test]
fn each_cell_is_its_duel_even_after_a_cancel() {
    let cards: Vec<_> = CardId::all().step_by(37).collect();
    let (matchups, cancelled) = (Matchups::among(&cards, false), Watch::default());
    cancelled.cancel();
    assert!(matchups.fill(&cancelled).is_err() && matchups.ranking(RankBy::Wins).is_empty());
    matchups.fill(&Watch::default()).unwrap();
    assert_eq!(matchups.progress(), (81, 81));
    for (row, column) in (0..81).map(|cell| (cell / 9, cell % 9)) {
        let (cell, outcome) = (matchups.get(row, column).unwrap(), solve(&matchups.duel(row, column)).outcome);
        assert!(Side::BOTH.iter().all(|&side| (cell.wins[side] - outcome.wins(side)).abs() < 1e-12));
    }
}

#[test]
fn the_roster_is_ranked_by_wins_or_for_the_points() {
    let matchups = Matchups::against(&Vec::from_iter(CardId::all()), Army::of(CardId::find("Krug").unwrap()), true);
    matchups.fill(&Watch::default()).unwrap();
    let (by_wins, by_points) = (matchups.ranking(RankBy::Wins), matchups.ranking(RankBy::WinsForThePoints));
    assert_eq!(by_wins.len(), 333);
    assert!(by_wins.is_sorted_by(|a, b| a.wins >= b.wins));
    assert!(by_points.is_sorted_by(|a, b| a.wins_per_100_points() >= b.wins_per_100_points()));
    let charos = by_wins.iter().find(|standing| standing.army.name() == "Charos").unwrap();
    assert!((charos.wins - 0.396_919_426_700_6).abs() < 1e-12);
}
