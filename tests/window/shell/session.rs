use std::fs;

use egui_kittest::Harness;
use oddsmith::app::App;

use super::*;

#[test]
fn each_click_is_a_step_of_undo_and_a_run_of_typing_is_one() {
    let mut window = Window::with(&fight("Raid", 1));
    window.click(MORE);
    window.click(MORE);
    window.click("Notes");
    for letter in ["a", "b", "c"] {
        window.event(egui::Event::Text(letter.to_owned()));
        window.step();
    }
    assert_eq!(window.state().scenario().notes, "abc");
    window.click("Undo");
    assert_eq!((window.state().scenario().notes.as_str(), window.game()), ("", &with_tanks(3)));
    window.shortcut(Key::Z);
    assert_eq!(*window.game(), with_tanks(2));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.click("Redo");
    assert_eq!((window.state().scenario().notes.as_str(), window.game()), ("abc", &with_tanks(3)));
}

#[test]
fn the_window_reopens_as_it_was_left() {
    let mut window = Window::unsaved("Raid");
    window.click("Pin");
    window.click(MORE);
    window.click("Heckmeck");
    let mut window = window.restart();
    assert!(matches!(window.game(), Game::Heckmeck(_)));
    window.click("Conquest");
    assert_eq!(*window.game(), with_tanks(2));
    assert!(window.shows("Not saved") && window.shows("Compare (2)"));
}

#[test]
fn the_theme_is_remembered() {
    let mut window = Window::fresh();
    window.choose("View", "Light");
    // A harness would set a theme of its own.
    let (ctx, folder) = (egui::Context::default(), window.close());
    let _app = App::new(&ctx, folder.path().join("data"), &[]);
    assert_eq!(ctx.theme(), egui::Theme::Light);
}

#[test]
fn work_survives_a_crash() {
    let mut window = Window::unsaved("Raid");
    window.click(MORE);
    // What is on disk while the window is still open is all that a crash leaves.
    let after = tempfile::TempDir::new().unwrap();
    fs::create_dir_all(after.path().join("data/windows")).unwrap();
    fs::copy(&window.files("windows")[0], after.path().join("data/windows/1.ron")).unwrap();
    assert_eq!(*Window::start(after, &[]).game(), with_tanks(2));
}

#[test]
fn two_windows_each_keep_their_unsaved_work() {
    let first = Window::unsaved("First");
    let data = first.folder.path().join("data");
    let mut second = Harness::builder().build_eframe(|cc| App::new(&cc.egui_ctx, data, &[]));
    second.event(egui::Event::Paste(fight("Second", 7)));
    second.run_steps(2);
    drop(second);
    let mut window = first.restart();
    assert_eq!(window.state().scenario().name, "First");
    window.click("Open Second");
    assert_eq!(*window.game(), with_tanks(7));
}

#[test]
fn an_unreadable_session_is_reported_and_kept() {
    let folder = tempfile::TempDir::new().unwrap();
    let windows = folder.path().join("data/windows");
    fs::create_dir_all(&windows).unwrap();
    fs::write(windows.join("1.ron"), "(desks: [half a").unwrap();
    let window = Window::start(folder, &[]);
    assert!(window.shows("The last session could not be restored"));
    assert!(
        fs::read_dir(windows)
            .unwrap()
            .any(|file| fs::read(file.unwrap().path()).is_ok_and(|it| it == b"(desks: [half a"))
    );
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_closing_asks_first() {
    let folder = tempfile::TempDir::new().unwrap();
    fs::write(folder.path().join("data"), "a file in the folder's place").unwrap();
    let mut window = Window::start(folder, &[]);
    window.paste_text(&fight("Raid", 1));
    assert!(window.shows("Unsaved work cannot be kept"));
    window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    window.settle();
    assert!(window.shows("Quit and lose unsaved work?"));
}
