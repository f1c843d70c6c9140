//! The backward pass against the forward one.

use oddsmith::games::Side;
use oddsmith::games::ti4::{self, Battle, Goal, Kind, Outcome, Step};
use oddsmith::odds::Watch;

use crate::properties::{for_random_battles, near};
use crate::support::{battle, exact};

fn best_play(battle: &Battle, side: Side, goal: Goal) -> ti4::BestPlay {
    ti4::best_play(battle, side, goal, &Watch::default()).unwrap().unwrap()
}

#[test]
fn best_play_is_never_worse_than_the_order_as_given() {
    for_random_battles(5, |battle| {
        let odds = exact(battle);
        let side = Side::BOTH[battle.attacker.effects.len() % 2];
        Goal::ALL.into_iter().filter(|goal| goal.fits(battle)).try_for_each(|goal| {
            let Some(best) = ti4::best_play(battle, side, goal, &Watch::default()).unwrap() else { return Ok(()) };
            near(
                &format!("{side}'s loss by best play for {goal:?}"),
                (goal.value(&odds, side) - best.value).max(0.0),
                0.0,
                1e-7,
            )
        })
    });
}

#[test]
fn counting_like_ships_as_one_kind_changes_nothing() {
    for_random_battles(7, |battle| {
        if !Goal::Space.fits(battle)
            || battle.defender.retreat_below.is_some()
            || battle.defender.retreat_round.is_none()
                && battle.defender.copies(ti4::Effect::find("Skilled Retreat").unwrap()) > 0
        {
            return Ok(());
        }
        // A threshold that is never reached changes no play, but keeps every kind apart.
        let mut apart = battle.clone();
        apart.defender.retreat_below = Some(0.0);
        let [merged, apart] = [battle, &apart]
            .map(|battle| ti4::best_play(battle, Side::Attacker, Goal::Space, &Watch::default()).unwrap());
        merged.zip(apart).map_or(Ok(()), |(merged, apart)| near("best play", merged.value, apart.value, 1e-8))
    });
}

#[test]
fn the_size_of_the_batch_decides_whether_to_sustain() {
    let letnev = battle(
        r#"attacker: (faction: "Letnev", units: {"War Sun": 1, "Destroyer": 1}, effects: ["Non-Euclidean Shielding"]),
           defender: (units: {"Dreadnought": 2, "Destroyer": 1})"#,
    );
    let best = best_play(&letnev, Side::Attacker, Goal::Space);
    assert!((best.value - 0.6871188573765).abs() < 1e-9, "{}", best.value);
    let answer = |taken| best.answers.iter().find(|answer| (answer.taken, answer.dealt) == (taken, 2)).unwrap();
    assert_eq!(answer(1).steps, [(Step::Lose(Kind::Destroyer), 1)]);
    assert_eq!(answer(2).steps, [(Step::Sustain(Kind::WarSun), 1)]);

    let mean: f64 = best.answers.iter().map(|answer| answer.chance * answer.value).sum();
    assert!((mean - best.value).abs() < 1e-8);
    for answer in &best.answers {
        let then = match answer.over {
            Some(outcome) => f64::from(outcome == Outcome::AttackerWins),
            None => best_play(&answer.next, Side::Attacker, Goal::Space).value,
        };
        assert!((then - answer.value).abs() < 1e-9, "{answer:?}");
    }
}

#[test]
fn the_cheaper_ship_sustains_first_to_draw_a_direct_hit() {
    let bait = battle(
        r#"attacker: (units: {"War Sun": 1, "Dreadnought": 1}),
           defender: (units: {"Dreadnought": 3}, effects: ["Direct Hit"], modifiers: [(bonus: 3)])"#,
    );
    let best = best_play(&bait, Side::Attacker, Goal::Space);
    assert!(best.value >= exact(&bait).outcomes[Outcome::AttackerWins] - 1e-12);
    let answer = best.answers.iter().find(|answer| (answer.taken, answer.dealt) == (2, 4)).unwrap();
    assert_eq!(answer.steps, [(Step::Sustain(Kind::Dreadnought), 1), (Step::Sustain(Kind::WarSun), 1)]);
}

#[test]
fn best_play_gives_up_on_a_batch_that_can_be_taken_in_millions_of_ways() {
    for effects in ["", r#""Shields Holding""#] {
        let wide = battle(&format!(
            r#"attacker: (units: {{"War Sun": 14, "Dreadnought": 14, "Carrier": 14, "Cruiser": 14, "Fighter": 20}},
                          effects: [{effects}]),
               defender: (units: {{"Cruiser": 100}})"#
        ));
        assert_eq!(ti4::best_play(&wide, Side::Attacker, Goal::Trade, &Watch::default()), Ok(None));
    }
}

#[test]
fn an_opponent_retreats_by_its_odds_from_positions_that_only_best_play_reaches() {
    // The order never sustains. If the dreadnought does, the last cruiser is the weaker side and runs, which is no win.
    let reckless = battle(
        r#"attacker: (units: {"Dreadnought": 1}, casualty_order: [Lose("Dreadnought"), Sustain("Dreadnought")]),
           defender: (units: {"Cruiser": 2}, retreat_below: 0.3)"#,
    );
    let answers = best_play(&reckless, Side::Attacker, Goal::Space).answers;
    let answer = answers.iter().find(|answer| (answer.taken, answer.dealt) == (1, 1)).unwrap();
    assert!((answer.value - 0.6 * 0.6).abs() < 1e-12, "{}", answer.value);
}

#[test]
fn the_battle_after_an_answer_is_worth_what_the_answer_promised() {
    for_random_battles(8, |battle| {
        let (side, goal) = (Side::BOTH[battle.attacker.effects.len() % 2], Goal::default_for(battle));
        let play = |battle: &Battle| ti4::best_play(battle, side, goal, &Watch::default()).unwrap();
        let answers = play(battle).map(|play| play.answers).unwrap_or_default();
        let likeliest =
            answers.iter().filter(|answer| answer.over.is_none()).max_by(|a, b| a.chance.total_cmp(&b.chance));
        let Some((answer, then)) = likeliest.and_then(|answer| Some((answer, play(&answer.next)?))) else {
            return Ok(());
        };
        // The answer is the mean over any dice that follow the hits, and a battle cannot say which unit has which marks.
        let is_vague = |side: Side| {
            let mimicked = battle[side].choices.values().filter_map(|choice| choice.effect);
            let mut effects = battle[side].distinct_effects().chain(battle.automatic(side)).chain(mimicked);
            let vague = ["Courageous to the End", "Lyra Keen", "Harrow", "The Cavalry"];
            !answer.next[side].galvanized.is_empty()
                || effects.any(|effect| vague.iter().any(|name| effect.name().starts_with(name)))
        };
        if Side::BOTH.into_iter().any(is_vague) {
            return Ok(());
        }
        near(
            &format!("after {} hits for {}, the battle's worth", answer.taken, answer.dealt),
            then.value,
            answer.value,
            1e-8,
        )
    });
}

#[test]
fn no_planned_retreat_beats_the_best_one() {
    for_random_battles(6, |battle| {
        let side = Side::BOTH[battle.attacker.effects.len() % 2];
        let Some(map) = ti4::retreat_map(battle, side, &Watch::default()).unwrap() else { return Ok(()) };
        [None, Some(1), Some(2)].into_iter().try_for_each(|round| {
            let mut planned = battle.clone();
            (planned[side].retreat_round, planned[side].retreat_below) = (round, None);
            near(
                &format!("{side}'s gain by round {round:?}"),
                (Goal::Trade.value(&exact(&planned), side) - map.best).max(0.0),
                0.0,
                1e-7,
            )
        })
    });
}

#[test]
fn a_lone_carrier_should_run_from_a_cruiser() {
    let map = ti4::retreat_map(
        &battle(r#"attacker: (units: {"Carrier": 1}), defender: (units: {"Cruiser": 1})"#),
        Side::Attacker,
        &Watch::default(),
    );
    let map = map.unwrap().unwrap();
    // A round costs the carrier (3) 4 times in 10 and wins the cruiser (2) 2 times in 10. Both miss 48 times in 100.
    let (round, [cell]) = (0.2 * 2.0 - 0.4 * 3.0, &map.cells[..]) else { panic!("{map:?}") };
    for (got, expected) in [(map.never, round / 0.52), (map.best, round), (cell.go, round), (cell.stay, 1.48 * round)] {
        assert!((got - expected).abs() < 1e-9, "{map:?}");
    }
}
