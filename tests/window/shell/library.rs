use std::fs;

use egui_kittest::kittest::{NodeT, Queryable};

use super::*;

#[test]
fn a_starred_scenario_is_a_favourite_after_a_restart_with_its_odds() {
    let mut window = Window::unsaved("Raid");
    window.fill("Name", "../CON 🎲");
    window.click("Add to favourites");
    window.click("New");
    let mut window = window.restart();
    assert!(window.shows("Favourites (1)"));
    assert_eq!(window.get_by_label("Open ../CON 🎲").accesskit_node().description().as_deref(), Some("Army 2 wins"));
    window.click("Open ../CON 🎲");
    assert_eq!(*window.game(), with_tanks(1));
    window.click("Remove from favourites");
    assert!(window.shows("Saved (1)") && !window.shows("Favourites"));
}

#[test]
fn renaming_an_open_file_keeps_its_edits_apart() {
    let mut window = Window::unsaved("Raid");
    window.click("Save");
    window.click(MORE);
    window.choose("Actions for Raid", "Rename…");
    window.fill("New name of the file", "Siege");
    let file = window.files("library").remove(0);
    assert_eq!((read(&file).name(), game_in(&file)), ("Siege", with_tanks(1)));
    window.click("Save");
    assert_eq!((read(&file).name(), game_in(&file)), ("Siege", with_tanks(2)));
    window.choose("Actions for Siege", "Duplicate");
    assert!(window.shows("Open Siege (copy)"));
}

#[test]
fn undoing_past_a_save_still_saves_to_the_same_file() {
    let mut window = Window::unsaved("Raid");
    window.click(MORE);
    window.click("Save");
    window.click("Undo");
    window.click("Save");
    assert_eq!(window.files("library").iter().map(|file| game_in(file)).collect::<Vec<_>>(), [with_tanks(1)]);
}

#[test]
fn a_deletion_can_be_undone() {
    let mut window = Window::unsaved("Raid");
    window.click("Save");
    let files = window.files("library");
    window.choose("Actions for Raid", "Delete");
    assert!(window.files("library").is_empty() && !window.shows("Open Raid"));
    window.shortcut(Key::Z);
    assert_eq!(window.files("library"), files);
    assert!(window.shows("Open Raid"));
}

#[test]
fn deleting_the_open_file_leaves_unsaved_work() {
    let mut window = Window::unsaved("Raid");
    window.click("Save");
    window.choose("Actions for Raid", "Delete");
    assert!(window.shows("Not saved"));
}

#[test]
fn unsaved_work_is_set_aside_for_what_is_opened_over_it() {
    let mut window = Window::unsaved("Raid");
    window.click("New");
    window.click("Open Raid");
    window.click(MORE);
    window.click("New");
    let mut window = window.restart();
    assert!(window.shows("Unsaved (1)"));
    window.click("Open Raid");
    assert_eq!(*window.game(), with_tanks(2));
    window.click("Save");
    assert!(window.files("unsaved").is_empty() && window.shows("Saved (1)"));
}

#[test]
fn a_damaged_file_is_listed_with_its_error_and_left_alone() {
    let mut window = Window::unsaved("Raid");
    window.click("Save");
    let (file, damaged) = (window.files("library").remove(0), "Scenario(\n  gaem: 1");
    window.click("New");
    fs::write(&file, damaged).unwrap();
    window.refocus();
    let error = window.get_by_label("Open raid.ron").accesskit_node().description().unwrap();
    assert!(error.starts_with("line 2, column 3: unknown field"), "{error}");
    window.paste_text(&fight("Raid", 1));
    window.click("Save");
    assert_eq!((fs::read_to_string(file).unwrap().as_str(), window.files("library").len()), (damaged, 2));
}

#[test]
fn a_large_library_draws_only_what_is_in_view_and_can_be_searched() {
    let mut window = Window::unsaved("Raid");
    let library = window.folder.path().join("data/library");
    fs::create_dir(&library).unwrap();
    for number in 1..=2000 {
        fs::write(library.join(format!("{number}.ron")), fight(&format!("Fight no. {number}"), number)).unwrap();
    }
    window.refocus();
    assert!(window.shows("Saved (2000)"));
    assert!(window.query_all_by_label_contains("Open Fight").count() < 30);
    window.shortcut(Key::F);
    window.type_text("1234 FIGHT");
    assert!(window.shows("Saved (1)"));
    window.click("Open Fight no. 1234");
    assert_eq!(*window.game(), with_tanks(1234));
}

#[test]
fn one_side_is_saved_alone_and_dropped_or_put_on_either_side() {
    let duel = |attacker: &str, defender: &str| {
        format!("Scenario(game: Heroscape(attacker: (unit: Card({attacker:?})), defender: (unit: Card({defender:?}))))")
    };
    let game = |attacker, defender| text::read(&duel(attacker, defender)).unwrap().scenarios()[0].game.clone();
    let mut window = Window::with(&duel("Charos", "Krug"));
    window.choose("File", "Save the defender's card…");
    window.fill("Name to save it by", "My troll");
    window.choose("Open My troll", "As attacker");
    assert_eq!(*window.game(), game("Krug", "Krug"));

    window.paste_text(&duel("Charos", "Charos"));
    let from = window.get_by_label("Open My troll").rect().center();
    let right_half = window.get_by_label("Save").rect().center() + egui::vec2(0.0, 200.0);
    window.hover_at(from);
    window.drag_at(from);
    window.hover_at(from + egui::vec2(40.0, 0.0));
    window.hover_at(right_half);
    window.drop_at(right_half);
    window.settle();
    assert_eq!(*window.game(), game("Charos", "Krug"));
}
