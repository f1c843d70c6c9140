use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use oddsmith::games::heckmeck::{Face, Goal, Position, Tile};
use oddsmith::scenario::{Game, share};

use crate::harness::Window;

fn open(fields: &str) -> Window {
    Window::with(&format!("Scenario(version: 1, game: Heckmeck({fields}))"))
}

fn position(window: &Window) -> &Position {
    let Game::Heckmeck(position) = window.game() else { panic!("another game is open") };
    position
}

fn take(window: &mut Window, card: &str) {
    window.get_by_label_contains(card).click();
    window.settle();
}

#[test]
fn a_player_follows_a_whole_turn() {
    let mut window = open("");
    assert!(window.shows("Expected total: 22.33") && window.shows("Roll 8 dice"));
    window.click("Type the rolled dice");
    window.type_text("555ww421");
    assert!(window.shows("Keep the worms: 1.63 −0.29"));
    take(&mut window, "Keep the 5s: 1.92 best");
    assert_eq!((&position(&window).kept, &position(&window).rolled), (&vec![Face::Five; 3], &None));

    for face in ["worm", "worm", "worm", "5"] {
        window.click(&format!("Add a rolled {face}"));
    }
    assert!(window.shows("Rolled: 1 to enter") && window.shows("Expected worms: 1.92"));
    window.click("Add a rolled 5");
    take(&mut window, "Keep the worms: ");
    assert!(window.shows("Stopping takes tile 30 from the grill (3 worms)."));
    take(&mut window, "Stop: 3.00");
    assert_eq!(*position(&window), Position { own_top: Tile::new(30), ..Position::default() });
}

#[test]
fn the_tiles_and_the_goal_change_the_advice() {
    let mut window = open("kept: [Worm, Worm, Worm, Four, Four, One]");
    assert!(window.shows("Roll at random: 1.86 best"));
    window.click("My top");
    window.click("Tile 34: on the grill");
    assert!(window.shows("Stop: 1.00 best") && window.shows("Tile 34: your top tile"));

    window.get_by_role_and_label(egui::Role::Button, "Exactly").click();
    window.settle();
    assert!(window.shows("Exactly 25 is out of reach"));
    window.click("More target total");
    assert_eq!(position(&window).goal, Goal::Exactly(26));
    assert!(window.shows("Roll at random: 27.8 % best"));
    window.click("How it ends");
    assert!(window.shows("takes tile 26 from the grill"));
}

#[test]
fn a_random_roll_fills_the_dice_that_are_left() {
    let mut window = open("kept: [Worm, Worm]");
    window.click("Roll at random");
    assert_eq!(position(&window).rolled.as_ref().map(Vec::len), Some(6));
}

#[test]
fn a_dead_roll_ends_the_turn_and_costs_the_top_tile() {
    let mut window = open("dice: 2, kept: [Worm], rolled: [Worm], own_top: 36");
    take(&mut window, "End the turn: −4.00 bust");
    assert_eq!(*position(&window), Position { dice: 2, ..Position::default() });
}

#[test]
fn mistyped_dice_are_explained_and_change_nothing() {
    let mut window = open("");
    window.click("Type the kept dice");
    window.type_text("w");
    window.type_text("7");
    assert!(window.shows("\"7\" is not a face"));
    assert_eq!(position(&window).kept, [Face::Worm]);
    window.press(Modifiers::NONE, Key::Backspace);
    window.type_text("11111111");
    assert!(window.shows("too many dice"));
}

#[test]
fn a_move_is_undone_redone_and_saved() {
    let mut window = open("dice: 3, rolled: [Worm, Two, Two]");
    take(&mut window, "Keep the 2s: ");
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(position(&window).kept.is_empty() && window.shows("Remove rolled die 1, a worm"));
    window.press(Modifiers::COMMAND, Key::Y);
    window.press(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(window.folder.path().join("opened.ron")).unwrap();
    assert_eq!(*position(&Window::with(&saved)), Position { dice: 3, kept: vec![Face::Two; 2], ..Position::default() });
}

#[test]
fn a_pin_and_the_chat_summary_speak_of_the_goal() {
    let mut window = open("goal: AtLeast(30)");
    window.click("Pin");
    window.click("Fewer target total");
    assert!(!window.shows("now "), "the two goals have no common figure");
    window.click("More target total");
    assert!(window.shows("now ±0.0 points"));
    assert!(share::summary(window.state().scenario(), window.report()).contains("At least 30 26.4 %"));
}

#[test]
fn half_a_roll_stays_behind_when_another_scenario_opens() {
    let mut window = open("");
    window.click("Add a rolled 5");
    window.click("New");
    assert!(window.shows("Rolled: 8 to enter"));
}

#[test]
fn half_a_roll_is_undone_die_by_die_and_outlasts_the_window() {
    let mut window = open("kept: [Worm]");
    ["5", "4", "2"].iter().for_each(|face| window.click(&format!("Add a rolled {face}")));
    window.press(Modifiers::COMMAND, Key::Z);
    let mut window = window.restart();
    assert_eq!(position(&window).roll(), [Face::Five, Face::Four]);
    assert!(window.shows("Rolled: 5 to enter"));
    take(&mut window, "Stop: ");
    assert!(window.shows("Rolled: 8 to enter"));
}
