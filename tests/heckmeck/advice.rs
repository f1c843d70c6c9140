use oddsmith::games::heckmeck::Face::{Five, Two, Worm};
use oddsmith::games::heckmeck::Goal::{AtLeast, Exactly, ExpectedAtLeast, ExpectedTotal, ExpectedWorms};
use oddsmith::games::heckmeck::Move::{Keep, Roll, Stop};
use oddsmith::games::heckmeck::{Ending, Goal, Move, Tile};

use crate::{position, solve};

#[track_caller]
fn assert_ranks(setup: &str, goal: Goal, best_first: &[(Move, f64)]) {
    let choices = solve(&position(setup)).choices(goal);
    assert!(choices.len() >= best_first.len());
    for (choice, &(action, value)) in choices.iter().zip(best_first) {
        assert_eq!(choice.action, action, "{goal}");
        assert!((choice.value - value).abs() < 1e-6, "{goal}: {choice:?}");
        assert!((choice.cost - (best_first[0].1 - value)).abs() < 2e-6, "{goal}: {choice:?}");
    }
}

#[test]
fn whether_to_stop_depends_on_the_goal() {
    let setup = "(kept: [Worm, Worm, Four, Four, Five])";
    assert_ranks(setup, ExpectedTotal, &[(Stop, 23.0), (Roll, 203.0 / 9.0)]);
    assert_ranks(setup, ExpectedWorms, &[(Roll, 1487.0 / 864.0), (Stop, 1.0)]);
    assert_ranks(setup, AtLeast(25), &[(Roll, 59.0 / 72.0), (Stop, 0.0)]);
    assert_ranks(setup, Exactly(25), &[(Roll, 29.0 / 72.0), (Stop, 0.0)]);
    assert_ranks(setup, ExpectedAtLeast(25), &[(Roll, 257.0 / 12.0), (Stop, 0.0)]);
    let odds = solve(&position(setup));
    assert_eq!((odds.dead_roll_chance, odds.ending), (Some(0.125), Tile::new(23).map(Ending::Take)));
}

#[test]
fn which_face_to_keep_depends_on_the_goal() {
    let setup = "(rolled: [Five, Five, Five, Worm, Worm, Four, Two, One])";
    assert_ranks(setup, ExpectedTotal, &[(Keep(Worm), 23.003815), (Keep(Five), 22.872388)]);
    assert_ranks(setup, ExpectedWorms, &[(Keep(Five), 1.919533), (Keep(Worm), 1.630154)]);
    assert_ranks(setup, AtLeast(25), &[(Keep(Five), 0.810629), (Keep(Worm), 0.695431)]);
}

#[test]
fn a_tile_at_risk_calls_for_care() {
    let kept = "kept: [Worm, Worm, Worm, Four, Four, One]";
    assert_ranks(&format!("({kept})"), ExpectedWorms, &[(Roll, 67.0 / 36.0), (Stop, 1.0)]);
    assert_ranks(&format!("({kept}, own_top: 30)"), ExpectedWorms, &[(Roll, 10.0 / 9.0), (Stop, 1.0)]);
    assert_ranks(&format!("({kept}, own_top: 34)"), ExpectedWorms, &[(Stop, 1.0), (Roll, 31.0 / 36.0)]);
}

#[test]
fn a_steal_beats_a_higher_total() {
    let setup = "(kept: [Worm, Worm, Worm, Four, Four], rolled: [Five, Five, Two], grill: [34, 35, 36], steal: [25], own_top: 22)";
    assert_ranks(setup, ExpectedWorms, &[(Keep(Two), 2.0), (Keep(Five), 1.5)]);
}

#[test]
fn a_tie_goes_to_more_worms_and_costs_nothing() {
    let choices =
        solve(&position("(kept: [Worm, Worm, Worm], rolled: [Five, Five, Two, Two, One])")).choices(AtLeast(17));
    assert_eq!([choices[0].action, choices[1].action], [Keep(Five), Keep(Two)]);
    assert_eq!([choices[0].cost, choices[1].cost], [0.0, 0.0]);
    assert!(choices[2].cost > 0.0);
}

#[test]
fn no_move_is_advised_for_a_total_out_of_reach() {
    let odds = solve(&position("(kept: [Worm, Worm, Worm, Four, Four, One, One])"));
    assert!(odds.is_out_of_reach(Exactly(26)));
    assert_eq!(odds.best_move(Exactly(26)), None);
    assert_eq!((odds.best_move(AtLeast(26)), odds.value(AtLeast(26))), (Some(Roll), 0.5));
}

#[test]
fn a_dead_roll_pays_the_bust_and_not_the_total() {
    let odds = solve(&position("(kept: [Worm, Worm, Worm, Worm, Five, Five], rolled: [Five, Worm], own_top: 33)"));
    assert!(odds.is_dead_roll());
    assert_eq!(odds.ending, Some(Ending::Bust { lost: Tile::new(33) }));
    assert_eq!((odds.value(ExpectedWorms), odds.value(ExpectedTotal)), (-4.0, 0.0));
    assert_eq!(odds.best_move(ExpectedWorms), None);
}
