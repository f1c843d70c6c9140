use oddsmith::games::conquest::{Army, Battle, MOST_ARMIES, MOST_UNITS, Odds, Terrain, Unit};

use crate::{battle, random_battle, solve};

/// The buy-back as the rule states it, one unit at a time.
fn buy_one_by_one(odds: &Odds, winner: usize) -> Army {
    let standing = &odds.armies[winner];
    let denominator = i128::from(standing.army.power()) * 10_000;
    let exposures =
        standing.exposures.map(|exposure| exposure.parts()).map(|(top, bottom)| top * (denominator / bottom));
    let (mut budget, per_point) = odds.surviving_power.parts();
    let mut bought = Army::default();
    while budget > 0 {
        let key = |&unit: &Unit| (i128::from(bought[unit] + 1) * exposures[unit as usize], exposures[unit as usize]);
        let unit = Unit::ALL.into_iter().filter(|&unit| bought[unit] < standing.army[unit]).min_by_key(key).unwrap();
        bought[unit] += 1;
        budget -= per_point * i128::from(unit.base_power());
    }
    bought
}

#[test]
fn survivors_are_those_of_buying_one_by_one() {
    for seed in 0..3000 {
        let battle = random_battle(seed, if seed % 20 == 0 { MOST_UNITS } else { 8 });
        let odds = solve(&battle);
        let wanted = odds.winner.map_or(Army::default(), |winner| buy_one_by_one(&odds, winner));
        assert_eq!(odds.survivors, wanted, "{battle:?}");
    }
}

#[test]
fn the_order_of_the_armies_changes_nothing() {
    for mut battle in (0..300).map(|seed| random_battle(seed, 6)) {
        let before = solve(&battle);
        battle.armies.reverse();
        let after = solve(&battle);
        assert_eq!(before.winner, after.winner.map(|index| battle.armies.len() - 1 - index));
        assert_eq!((before.survivors, before.surviving_power), (after.survivors, after.surviving_power));
    }
}

#[test]
fn the_largest_battle_is_still_exact() {
    let mut armies = vec![Army::from_fn(|_| MOST_UNITS); MOST_ARMIES];
    let terrain = Terrain::from_fn("Harsh", |_, _| "100".parse().unwrap());
    assert_eq!(solve(&Battle { terrain: terrain.clone(), armies: armies.clone(), ..Battle::default() }).winner, None);
    armies[1..].iter_mut().for_each(|army| army.troopers -= 1);
    let odds = solve(&Battle { terrain, armies, ..Battle::default() });
    assert_eq!((odds.winner, odds.surviving_power.parts()), (Some(0), (29_997, 2_969_654)));
}

#[test]
fn saving_then_loading_changes_nothing() {
    let impossible = Battle { armies: Vec::new(), ..Battle::default() };
    for saved in (0..100).map(|seed| random_battle(seed, MOST_UNITS)).chain([Battle::default(), impossible]) {
        assert_eq!(battle(&ron::to_string(&saved).unwrap()), saved);
    }
}
