use egui_kittest::kittest::Queryable;

use super::*;

/// The harness also fails any frame with a missing glyph or an input that has no name.
#[test]
fn every_game_starts_solved_and_every_screen_comes_to_rest_at_every_size() {
    let mut window = Window::fresh();
    for (game, key) in Game::all().iter().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4]) {
        window.shortcut(key);
        assert!(window.game().is_same_game(game) && window.report().method.is_exact());
        window.shortcut(Key::P);
        for size in [[512.0, 320.0], [1024.0, 640.0], [3840.0, 2160.0], [1400.0, 1000.0]] {
            window.set_size(size.into());
            for _ in 0..2 {
                window.shortcut(Key::E);
                window.run();
                assert!(!window.ctx.has_requested_repaint(), "{:?}", window.ctx.repaint_causes());
            }
        }
    }
}

#[test]
fn help_explains_the_numbers_and_lists_the_shortcuts() {
    let mut window = Window::fresh();
    window.press(Modifiers::NONE, Key::F1);
    assert!(window.shows("Only a certainty"));
    window.click("Shortcuts");
    assert!(window.shows("Ctrl+Shift+S") || window.shows("⌘"));
    window.click("About");
    assert!(window.shows("unofficial fan tool"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("unofficial fan tool"));
}

#[test]
fn on_macos_the_shortcuts_use_cmd() {
    let mut window = Window::with(&fight("Raid", 1));
    window.ctx.set_os(egui::os::OperatingSystem::Mac);
    window.click(MORE);
    window.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Z);
    assert_eq!(*window.game(), with_tanks(1));
    window.press(Modifiers::NONE, Key::F1);
    window.click("Shortcuts");
    assert!(window.shows("⌘") && !window.shows("Ctrl"));
}

#[test]
fn tab_reaches_the_menus_the_library_and_the_editor() {
    let mut window = Window::with(&fight("Raid", 1));
    let mut unvisited =
        vec!["File", "Compare", "Library search", "Open Raid", "Actions for Raid", "Pin", MORE, "Notes"];
    for _ in 0..120 {
        window.key_press(Key::Tab);
        window.run_steps(2);
        unvisited.retain(|label| !window.get_by_label(label).is_focused());
    }
    assert_eq!(unvisited, [""; 0]);
    assert_eq!(*window.game(), with_tanks(1));
}

#[test]
fn a_number_is_typed_stepped_by_key_and_scrolled() {
    let mut window = Window::with(&fight("Raid", 1));
    window.click("Army 1 tanks");
    window.type_text("12");
    window.press(Modifiers::NONE, Key::ArrowUp);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(*window.game(), with_tanks(13));
    window.get_by_label("Army 1 tanks").hover();
    let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
    window.event(egui::Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, -2.0),
        phase,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    window.settle();
    assert_eq!(*window.game(), with_tanks(11));
}

#[test]
fn in_a_small_window_the_library_is_a_drawer() {
    let mut window = Window::with(&fight("Raid", 1));
    window.set_size([900.0, 640.0].into());
    window.settle();
    assert!(!window.shows("Library search"));
    window.shortcut(Key::B);
    window.click("Open A dead heat");
    assert_eq!(window.report().glance, "Draw");
    assert!(!window.shows("Library search"));
}
