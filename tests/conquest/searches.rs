use std::cmp::Reverse;

use oddsmith::games::SolveError;
use oddsmith::games::conquest::{self, Advice, Army, Axis, Battle, Cell, Fate, MOST_ARMIES, MOST_UNITS, Terrain, Unit};
use oddsmith::odds::{Cancelled, Watch};

use crate::{battle, random_battle, solve};

fn advise(battle: &Battle) -> Advice {
    conquest::advise(battle, 0, &Watch::default()).unwrap()
}

/// The first army's fate and loss of power if it were `sent`, by the ordinary solver.
fn merit(battle: &Battle, sent: Army) -> (Fate, Reverse<i64>) {
    let odds = solve(&Battle { armies: [&[sent], &battle.armies[1..]].concat(), ..battle.clone() });
    let own = odds.armies[0].up_against;
    let is_least = odds.armies.iter().all(|other| other.up_against == own || other.up_against.to_f64() > own.to_f64());
    match odds.winner {
        Some(0) => (Fate::Wins, Reverse(sent.power() - odds.survivors.power())),
        _ => (if is_least { Fate::Draws } else { Fate::Loses }, Reverse(sent.power())),
    }
}

fn parts_of(most: Army) -> impl Iterator<Item = Army> {
    let with_troopers =
        move |a| (0..=most.tanks).flat_map(move |b| (0..=most.bombers).map(move |c| Army::new(a, b, c)));
    (0..=most.troopers).flat_map(with_troopers).skip(1)
}

#[test]
fn the_least_winning_army_is_that_of_brute_force() {
    for battle in (0..150).map(|seed| random_battle(seed, 4)) {
        let found = advise(&battle).least_winning.map(|plan| plan.sent);
        assert!(found.is_none_or(|sent| merit(&battle, sent).0 == Fate::Wins), "{battle:?}");
        let tried =
            parts_of(Army::new(30, 15, 10)).filter(|army| army.power() <= found.map_or(30, Army::power).min(30));
        let winners = tried.filter(|&army| merit(&battle, army).0 == Fate::Wins);
        let least = winners.min_by_key(|army| (army.power(), Reverse(army.bombers), Reverse(army.tanks)));
        assert_eq!(found.filter(|army| army.power() <= 30), least, "{battle:?}");
    }
}

#[test]
fn the_best_part_of_an_army_is_that_of_brute_force() {
    for battle in (0..400).map(|seed| random_battle(seed, 7)) {
        let whole = merit(&battle, battle.armies[0]);
        let best = parts_of(battle.armies[0]).map(|part| merit(&battle, part)).max();
        let wanted = best.filter(|&best| best > whole && best.0 != Fate::Loses);
        assert_eq!(advise(&battle).smaller.map(|plan| merit(&battle, plan.sent)), wanted, "{battle:?}");
    }
}

#[test]
fn advice_on_large_armies_keeps_its_promise() {
    for battle in (0..100).map(|seed| random_battle(seed, MOST_UNITS)) {
        let advice = advise(&battle);
        for plan in advice.smaller.into_iter().chain(advice.least_winning) {
            assert_eq!(merit(&battle, plan.sent), (plan.fate, Reverse(plan.lost().power())), "{battle:?}");
        }
        let Some(least) = advice.least_winning.map(|plan| plan.sent) else {
            assert_ne!(advice.as_given.fate, Fate::Wins);
            continue;
        };
        let nudged = |nudge: Army| Army::from_fn(|unit| (least[unit] + nudge[unit]).saturating_sub(3).min(MOST_UNITS));
        for weaker in parts_of(Army::new(6, 6, 6)).map(nudged).filter(|army| (1..least.power()).contains(&army.power()))
        {
            assert_ne!(merit(&battle, weaker).0, Fate::Wins, "{battle:?}");
        }
    }
}

#[test]
fn a_tank_can_turn_a_draw_into_a_loss() {
    let advice = advise(&battle("(terrain: \"Mountains\", armies: [(troopers: 1, tanks: 1), (bombers: 1)])"));
    assert_eq!(advice.warning().unwrap(), "Army 1 would draw instead of losing by leaving 1 tank at home.");
    assert_eq!(advice.least_winning.unwrap().sent, Army::new(2, 0, 0));
}

#[test]
fn the_searches_hold_at_the_limits_and_can_be_cancelled() {
    let terrain =
        Terrain::from_fn("Harsh", |unit, target| if unit == target { "0.0001" } else { "100" }.parse().unwrap());
    let armies =
        (0..MOST_ARMIES as u16).map(|index| Army::new(MOST_UNITS - index * 99, MOST_UNITS, index * 101)).collect();
    let battle = Battle { terrain, armies, ..Battle::default() };
    assert!(advise(&battle).least_winning.is_some_and(|plan| merit(&battle, plan.sent).0 == Fate::Wins));

    let watch = Watch::default();
    watch.cancel();
    let axes = [0, 1].map(|army| Axis::fitted(&battle, army, Unit::Tank));
    assert_eq!(conquest::advise(&battle, 0, &watch), Err(SolveError::Cancelled(Cancelled)));
    assert_eq!(conquest::map(&battle, axes, &watch), Err(SolveError::Cancelled(Cancelled)));
}

/// Here the fractional armies that win lie between two whole counts of troopers, at thousands of totals.
#[test]
fn a_sliver_between_whole_armies_is_not_mistaken_for_one() {
    let terrain = "(name: \"Odd\", troopers: [1, 0.0001, 0.0001], tanks: [0, 0, 0], bombers: [0, 0, 0])";
    let armies = "[(troopers: 5000), (troopers: 9999), (troopers: 1, tanks: 5000, bombers: 5000)]";
    let all =
        conquest::advise_all(&battle(&format!("(terrain: {terrain}, armies: {armies})")), &Watch::default()).unwrap();
    assert!(all[2].least_winning.is_some());
    assert!(all.iter().filter_map(|advice| advice.least_winning).all(|plan| plan.fate == Fate::Wins));
}

#[test]
fn the_map_shows_the_winner_of_each_battle() {
    let mut battle = battle("(armies: [(tanks: 1), (troopers: 4)])");
    let axes = [Axis::fitted(&battle, 0, Unit::Tank), Axis::fitted(&battle, 1, Unit::Trooper)];
    let rows = conquest::map(&battle, axes, &Watch::default()).unwrap().rows;
    assert_eq!((rows[0][0], rows[4][1], rows[3][0]), (Cell::Empty, Cell::Draw, Cell::Win { army: 1, kept: 1.0 }));
    for (tanks, troopers) in (1..=10).flat_map(|tanks| (1..=10).map(move |troopers| (tanks, troopers))) {
        battle.armies = vec![Army::new(0, tanks, 0), Army::new(troopers, 0, 0)];
        let cell = rows[usize::from(troopers)][usize::from(tanks)];
        assert_eq!(if let Cell::Win { army, .. } = cell { Some(army) } else { None }, solve(&battle).winner);
    }
}
