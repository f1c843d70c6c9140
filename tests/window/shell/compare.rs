use egui_kittest::kittest::Queryable;

use super::*;

fn columns(window: &Window) -> Vec<Game> {
    window.state().comparison().scenarios.iter().map(|scenario| scenario.game.clone()).collect()
}

/// A raid that has been pinned so many times, and given one more tank after each.
fn raid_pinned(times: usize) -> Window {
    let mut window = Window::with(&fight("Raid", 1));
    for _ in 0..times {
        window.click("Pin");
        window.click(MORE);
    }
    window
}

#[test]
fn pin_change_and_see_both() {
    let mut window = Window::with(&fight("Raid", 1));
    window.press(Modifiers::NONE, Key::P);
    window.click(MORE);
    assert!(window.shows("Pinned A: Army 2 wins"));
    assert_eq!(window.report().glance, "Army 1 wins");
    window.click("Compare (2)");
    assert!(window.shows("Army 1: Tanks 1 → 2"));
    window.click("Baseline B");
    assert!(window.shows("Army 1: Tanks 2 → 1"));

    window.click("Edit A");
    window.click(MORE);
    window.click(MORE);
    assert_eq!(columns(&window), [3, 2].map(with_tanks));
    window.click("Undo");
    assert_eq!(columns(&window), [2, 2].map(with_tanks));
}

#[test]
fn pinning_from_a_column_being_edited_loses_no_column() {
    let mut window = raid_pinned(9);
    assert!(window.shows("at most 8"));
    assert_eq!(columns(&window), [1, 2, 3, 4, 5, 6, 7, 10].map(with_tanks));
    window.click("Unpin B");
    window.click("Pinned A: Army 2 wins");
    window.click("Pin");
    window.click(MORE);
    assert_eq!(columns(&window), [1, 3, 4, 5, 6, 7, 10, 2].map(with_tanks));
}

#[test]
fn opening_another_scenario_leaves_the_columns_as_they_are() {
    let mut window = Window::with(&fight("Raid", 1));
    window.click("Pin");
    window.paste_text(&fight("Second", 5));
    window.paste_text(&fight("Third", 6));
    assert_eq!(columns(&window), [1, 5].map(with_tanks));
}

#[test]
fn a_comparison_is_saved_and_reopened() {
    let mut window = Window::with(&fight("Raid", 1));
    window.click("Pin");
    window.click(MORE);
    window.shortcut(Key::E);
    window.pick("Add a scenario…", "dead heat");
    window.click("Baseline C");
    window.click("Remove A");
    window.fill("Name", "Which?");
    window.click("Save");
    let saved = window.state().comparison().clone();
    assert_eq!((saved.baseline, saved.scenarios[1].name.as_str()), (1, "A dead heat"));
    window.click("New");
    let mut window = window.restart();
    assert!(window.shows("This one or that one?"));
    window.click("Open Which?");
    assert_eq!(*window.state().comparison(), saved);
}

#[test]
fn several_files_open_as_a_comparison_and_an_impossible_one_says_why() {
    let folder = tempfile::TempDir::new().unwrap();
    let files = ["a.ron", "b.ron"].map(|name| folder.path().join(name));
    std::fs::write(&files[0], fight("Raid", 1)).unwrap();
    std::fs::write(&files[1], "Scenario(game: Conquest(armies: [(tanks: 1)]))").unwrap();
    let window = Window::start(folder, &files);
    let refusal = columns(&window)[1].setup().answer(None, &Default::default()).err().unwrap().to_string();
    assert!(window.shows("Edit B") && window.shows(&refusal));
}

#[test]
fn the_row_labels_stay_while_the_keyboard_scrolls_the_columns() {
    let mut window = raid_pinned(7);
    window.shortcut(Key::E);
    window.set_size([800.0, 600.0].into());
    window.settle();
    let label = window.get_by_label("What differs from A").rect();
    assert!(window.get_by_label("Edit H").rect().left() > 800.0);
    for edit in ["Edit H", "Edit B"] {
        window.get_by_label(edit).focus();
        window.settle();
        let shown = window.get_by_label(edit).rect();
        assert!(shown.left() > label.left() + 176.0 && shown.right() < 800.0, "{edit}: {shown:?}");
        assert_eq!(window.get_by_label("What differs from A").rect(), label);
    }
}
