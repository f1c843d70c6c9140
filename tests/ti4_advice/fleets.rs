use oddsmith::games::Side;
use oddsmith::games::ti4::Kind::*;
use oddsmith::games::ti4::advice::{Depth, Frontier, Limits, Question, frontier};
use oddsmith::games::ti4::{Combat, Counts, Goal, Kind, Kinds};
use oddsmith::odds::Watch;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{assert_gives, question, value};

fn search(question: &Question, limits: Limits, depth: Depth) -> Frontier {
    frontier(question, limits, depth, &Watch::default(), |_| {}).unwrap()
}

/// Each generic unit's price, capacity, and the most that the brute force needs to try.
const UNITS: [(Kind, f64, u16, u16); 8] = [
    (Flagship, 8.0, 3, 1),
    (Dreadnought, 4.0, 1, 3),
    (Carrier, 3.0, 4, 3),
    (Cruiser, 2.0, 0, 3),
    (Destroyer, 1.0, 0, 3),
    (Fighter, 0.5, 0, 12),
    (Infantry, 0.5, 0, 12),
    (Mech, 2.0, 0, 4),
];

/// The cost and value of every legal purchase on top of the question's fleet.
fn brute_force(question: &Question, supply: u16, kinds: Kinds) -> Vec<(f64, f64)> {
    let own = question.battle[question.side].units;
    let mut fleets = vec![(own, 0.0)];
    for (kind, price, _, most) in UNITS.into_iter().filter(|unit| kinds.contains(unit.0)) {
        let grown = |(mut units, cost): (Counts, f64), count: u16| {
            units[kind] += count;
            (units, cost + price * f64::from(count))
        };
        fleets = fleets.iter().flat_map(|&fleet| (0..=most).map(move |count| grown(fleet, count))).collect();
        fleets.retain(|(units, _)| {
            let ships: u16 = UNITS[..5].iter().map(|unit| units[unit.0]).sum();
            let room: u16 = UNITS.iter().map(|unit| units[unit.0] * unit.2).sum();
            ships <= supply && units[Fighter] + units[Infantry] + units[Mech] <= room
        });
    }
    let weigh = |(units, cost)| {
        let mut battle = question.battle.clone();
        battle[question.side].units = units;
        (cost, value(question, &battle))
    };
    fleets.into_iter().map(weigh).collect()
}

#[test]
fn the_best_fleets_are_those_of_a_brute_force_search() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    for turn in 0..8 {
        let (invades, reinforce) = (turn % 4 == 3, turn % 2 == 1);
        let mut question = question("");
        question.side = if turn % 4 == 2 { Side::Defender } else { Side::Attacker };
        for kind in [Dreadnought, Cruiser, Destroyer, Fighter, Infantry, Pds] {
            question.battle[question.side.other()].units[kind] = random.random_range(0..=2);
        }
        if invades {
            (question.battle.combat, question.goal) = (Combat::Invasion, Goal::Planet);
        }
        let kinds: Kinds = UNITS.iter().map(|unit| unit.0).filter(|kind| invades || kind.is_ship()).collect();
        let supply = if invades { 2 } else { 3 };
        question.battle[question.side].units[Dreadnought] = u16::from(reinforce);
        let all = brute_force(&question, supply, kinds);
        // From nothing, the fleet that is there makes no difference.
        question.battle[question.side].units[Cruiser] = u16::from(!reinforce);
        let found = search(&question, Limits { supply, reinforce, kinds }, Depth::Quick);
        assert!(found.proven && found.tried == all.len() as u64, "{} of {}", found.tried, all.len());
        for budget in (0..40).map(|half| f64::from(half) / 2.0) {
            let best = all.iter().filter(|fleet| fleet.0 <= budget).map(|fleet| fleet.1).fold(0.0, f64::max);
            assert!((found.best_within(budget).unwrap().score.value - best).abs() < 1e-8, "{budget}: {question:?}");
        }
        for chance in [0.11, 0.53, 0.87, 0.99] {
            let least = all.iter().filter(|fleet| fleet.1 >= chance).map(|fleet| fleet.0).reduce(f64::min);
            assert_eq!(found.cheapest_reaching(chance).map(|it| it.cost), least, "{chance}: {question:?}");
        }
        for purchase in &found.purchases {
            assert_gives(&question, &found.applied(purchase), purchase.score.value);
        }
    }
}

#[test]
fn a_search_that_cannot_try_every_fleet_finds_the_same_ones() {
    let question = question(r#"defender: (units: {"Dreadnought": 2, "Carrier": 1, "Destroyer": 2, "Fighter": 4})"#);
    let limits = Limits { supply: 8, reinforce: false, kinds: Kinds::all() };
    let [quick, thorough] = [Depth::Quick, Depth::Thorough].map(|depth| search(&question, limits, depth));
    assert!(!quick.proven && thorough.proven);
    for chance in [0.1, 0.3, 0.5, 0.7, 0.9, 0.99] {
        assert_eq!(quick.cheapest_reaching(chance), thorough.cheapest_reaching(chance));
    }
}

#[test]
fn upgraded_fighters_with_no_ride_count_against_the_supply() {
    let most = |faction: &str| {
        let own = format!(r#"attacker: (faction: "{faction}", upgrades: ["Fighter"])"#);
        let question = question(&format!(r#"{own}, defender: (units: {{"Cruiser": 3}})"#));
        let limits = Limits { supply: 3, reinforce: false, kinds: [Fighter].into_iter().collect() };
        search(&question, limits, Depth::Quick).best_within(99.0).unwrap().bought[Fighter]
    };
    assert_eq!([most("Sol"), most("Naalu")], [3, 6]);
}

#[test]
fn reinforcements_come_from_what_the_box_has_left() {
    let question = question(r#"attacker: (units: {"Dreadnought": 4}), defender: (units: {"Dreadnought": 5})"#);
    let limits = Limits { supply: 9, reinforce: true, kinds: [Dreadnought].into_iter().collect() };
    assert_eq!(search(&question, limits, Depth::Quick).best_within(99.0).unwrap().bought[Dreadnought], 1);
}
