use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use oddsmith::games::conquest::{Army, Battle, Terrain};
use oddsmith::scenario::Game;

use crate::harness::Window;

fn open() -> Window {
    Window::with(
        r#"Scenario(version: 1, game: Conquest(terrain: "Mountains", armies: [(troopers: 9, tanks: 2), (bombers: 8)]))"#,
    )
}

fn battle(window: &Window) -> &Battle {
    let Game::Conquest(battle) = window.game() else { panic!("another game is open") };
    battle
}

#[test]
fn the_advice_turns_a_loss_into_a_win_and_back() {
    let mut window = open();
    assert!(
        window.shows("Winner: Army 2")
            && window.shows("Army 1 would win instead of losing by leaving 2 tanks at home.")
    );
    window.click("Leave them at home");
    assert!(window.shows("Winner: Army 1"));
    assert_eq!(battle(&window).armies[0], Army::new(9, 0, 0));

    window.click("Advice");
    window.click("Send the least that wins for Army 2");
    assert!(window.shows("Winner: Army 2") && window.shows("Army 2 already has the least power that wins."));
}

#[test]
fn armies_come_and_go() {
    let mut window = open();
    window.click("Add an army");
    window.click("More Army 3 bombers");
    window.click("Remove Army 2");
    assert_eq!(battle(&window).armies, [Army::new(9, 2, 0), Army::new(1, 0, 1)]);
    window.click("Fewer Army 2 bombers");
    window.click("Fewer Army 2 troopers");
    assert!(window.shows("Army 2 has no units"));
}

#[test]
fn a_terrain_is_edited_kept_and_restored() {
    let mut window = open();
    window.click("Troopers against bombers");
    window.press(Modifiers::COMMAND, Key::A);
    window.type_text("3.");
    window.type_text("5");
    assert!(window.shows("Winner: Army 1"));
    window.type_text("x");
    assert!(window.shows("a multiplier must be a decimal"));
    window.press(Modifiers::NONE, Key::Enter);

    for terrain in ["Plains", "Mountains (edited)"] {
        window.click("Choose a terrain");
        window.click(terrain);
        assert_eq!(battle(&window).terrain.title(), terrain);
    }
    window.click("Restore the terrain");
    assert_eq!((&battle(&window).terrain, battle(&window).spare_terrains.len()), (&Terrain::built_in()[1], 0));
}

#[test]
fn a_click_on_the_map_tries_that_battle() {
    let mut window = open();
    window.click("Who wins");
    window.click("Count up");
    window.get_by_role_and_label(egui::Role::Button, "Army 2 bombers").click();
    window.settle();
    window.click("Who wins as two counts vary");
    let armies = &battle(&window).armies;
    assert!(armies[0].tanks == 2 && (1..8).contains(&armies[1].bombers), "{armies:?}");
}

#[test]
fn an_own_terrain_is_saved_and_compared() {
    let mut window = open();
    window.press(Modifiers::COMMAND, Key::P);
    window.click("Add a terrain");
    window.press(Modifiers::COMMAND, Key::E);
    assert!(window.shows("Mountains → My terrain 1"));

    let mut window = open();
    window.click("Add a terrain");
    window.press(Modifiers::COMMAND, Key::S);
    let reopened = Window::with(&std::fs::read_to_string(window.folder.path().join("opened.ron")).unwrap());
    assert_eq!((battle(&reopened), battle(&reopened).terrain.name.as_str()), (battle(&window), "My terrain 1"));
}

#[test]
fn the_keys_pick_a_cell_of_the_map() {
    let mut window = open();
    window.click("Who wins");
    window.get_by_label("Who wins as two counts vary").focus();
    window.settle();
    for key in [Key::ArrowRight, Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        window.press(Modifiers::NONE, key);
    }
    assert_eq!(battle(&window).armies[0], Army::new(10, 0, 0));
}
