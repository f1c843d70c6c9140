use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use oddsmith::games::ti4::{Battle, Kind};
use oddsmith::scenario::Game;

use crate::harness::Window;

fn advising() -> Window {
    let mut window = Window::with(
        r#"Scenario(version: 1, game: Ti4(
            attacker: (units: {"Carrier": 2, "Destroyer": 2}, upgrades: ["Destroyer"]),
            defender: (units: {"Cruiser": 3}),
        ))"#,
    );
    window.click("Advice");
    window
}

fn battle(window: &Window) -> Battle {
    let Game::Ti4(battle) = window.game() else { panic!("another game") };
    battle.clone()
}

fn attacker_wins(window: &Window) -> f64 {
    window.report().outcomes[0].chance
}

#[test]
fn a_tip_is_applied_and_undone() {
    let mut window = advising();
    let before = battle(&window);
    assert!(window.shows("+7.5\u{a0}points"));
    window.click("Apply: Lose the carriers before the destroyers");
    assert!((attacker_wins(&window) - 0.5662344694512).abs() < 1e-8);
    assert!(window.shows("order hardly matters"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(battle(&window), before);
}

#[test]
fn the_side_and_the_goal_change_the_advice() {
    let mut window = advising();
    window.click("For defender");
    window.click("Trade");
    assert!(window.shows("For the defender to get the best trade"));
    window.click("Order");
    assert!(window.shows("no choice of order"));
    window.get_by_role_and_label(Role::Button, "Retreat").click();
    window.settle();
    assert!(window.shows("Stay or go"));
}

#[test]
fn a_real_battle_is_followed_round_by_round() {
    let mut window = advising();
    window.click("Best play");
    window.click("Fewer hits scored");
    window.click("Apply: Lose 1 Carrier");
    let after = battle(&window);
    assert_eq!((after.round, after.attacker.units[Kind::Carrier]), (Some(2), 1));
    assert!(window.shows("Round 2: how did the dice fall?"));
}

#[test]
fn a_card_is_added_from_either_ranking() {
    let mut window = advising();
    window.click("Worth");
    window.click("Actions");
    window.click("Apply: Morale Boost");
    window.click("Opponent's hand");
    window.click("Apply: Shields Holding");
    let after = battle(&window);
    assert_eq!(
        [after.attacker.effects[0].name(), after.defender.effects[0].name()],
        ["Morale Boost", "Shields Holding"]
    );
}

#[test]
fn reinforcements_reach_the_chance_that_was_asked_for() {
    let mut window = advising();
    window.click("Fleet");
    window.click("Reinforce");
    assert!(window.shows("The cheapest way to 80\u{a0}%"));
    window.click("Apply: 2 Fighters");
    assert!(attacker_wins(&window) >= 0.8);
}

#[test]
fn a_cell_of_the_sweep_becomes_the_battle() {
    let mut window = advising();
    window.click("Sweep");
    window.pick("Count Across", "attacker's dread");
    window.click("Sweep of two counts");
    assert!(battle(&window).attacker.units[Kind::Dreadnought] > 0);
}

#[test]
fn a_budget_stays_behind_when_another_battle_opens() {
    let mut window = advising();
    window.click("Fleet");
    let budget = |window: &Window| window.get_by_label("budget").accesskit_node().numeric_value();
    window.click("More budget");
    assert_eq!(budget(&window), Some(9.0));
    let other = r#"Scenario(game: Ti4(attacker: (units: {"Cruiser": 2}), defender: (units: {"Cruiser": 1})))"#;
    window.event(egui::Event::Paste(other.to_owned()));
    window.settle();
    assert_eq!(budget(&window), Some(4.0));
}
