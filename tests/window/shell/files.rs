use std::fs;

use egui::{Event, OutputCommand};

use super::*;

#[test]
fn a_save_goes_to_the_opened_file() {
    let mut window = Window::with(&fight("Raid", 1));
    window.click(MORE);
    assert!(window.shows("Edited"));
    window.shortcut(Key::S);
    assert_eq!(game_in(&window.folder.path().join("opened.ron")), with_tanks(2));
    assert!(!window.shows("Edited") && window.files("library").is_empty());
}

#[test]
fn with_no_file_dialog_the_window_says_so_and_takes_a_typed_path() {
    let mut window = Window::unsaved("Raid");
    let path = window.folder.path().join("typed");
    window.choose("File", "Save as…");
    assert!(window.shows("No file dialog could open"));
    window.fill("Path", path.to_str().unwrap());
    assert_eq!(game_in(&path.with_extension("ron")), with_tanks(1));

    window.click(MORE);
    window.choose("File", "Save as…");
    window.fill("Path", path.to_str().unwrap());
    assert!(window.shows("exists already"));
    window.click("Cancel");
    window.shortcut(Key::O);
    window.fill("Path", path.with_extension("ron").to_str().unwrap());
    assert_eq!(*window.game(), with_tanks(1));
}

#[test]
fn a_bad_file_gets_a_message_and_the_work_stays() {
    let mut window = Window::unsaved("Raid");
    let path = window.folder.path().join("bad.ron");
    for (contents, message) in [
        ("Scenario(\ngame: Conquest(armys: []))", "line 2, column 16: unknown field"),
        ("Scenario(version: 2)", "newer Oddsmith"),
    ] {
        fs::write(&path, contents).unwrap();
        window.shortcut(Key::O);
        window.fill("Path", path.to_str().unwrap());
        assert!(window.shows(message), "{message}");
        assert_eq!(*window.game(), with_tanks(1));
    }
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens_and_is_listed_as_recent() {
    let mut window = Window::fresh();
    let path = window.folder.path().join("dropped.ron");
    fs::write(&path, fight("Dropped", 4)).unwrap();
    window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    window.settle();
    assert_eq!(*window.game(), with_tanks(4));
    assert!(window.restart().shows("Recent files (1)"));
}

#[test]
fn an_edit_made_elsewhere_is_never_overwritten_unasked() {
    for (answer, in_file, on_screen, kept) in [
        ("Cancel", 9, 2, None),
        ("Keep both", 9, 2, Some("library")),
        ("Open theirs", 9, 9, Some("unsaved")),
        ("Overwrite", 2, 2, None),
    ] {
        let mut window = Window::with(&fight("Raid", 1));
        let path = window.folder.path().join("opened.ron");
        window.click(MORE);
        fs::write(&path, fight("Raid", 9)).unwrap();
        // The window must remember the file as it last saw it.
        let mut window = window.restart();
        window.shortcut(Key::S);
        window.click(answer);
        assert_eq!((game_in(&path), window.game().clone()), (with_tanks(in_file), with_tanks(on_screen)), "{answer}");
        if let Some(shelf) = kept {
            assert_eq!(game_in(&window.files(shelf)[0]), with_tanks(2), "{answer}");
        }
    }
}

#[test]
fn a_failed_save_is_reported_and_the_work_stays() {
    let mut window = Window::unsaved("Raid");
    fs::write(window.folder.path().join("data/library"), "a file in the folder's place").unwrap();
    window.click("Save");
    assert!(window.shows("Could not save “Raid”") && window.shows("Not saved"));
    assert_eq!(*window.restart().game(), with_tanks(1));
}

fn copied(window: &mut Window, key: Event) -> String {
    window.input_mut().events.push(key);
    window.step();
    let commands = window.output().platform_output.commands.clone();
    commands.into_iter().find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text) } else { None }).unwrap()
}

#[test]
fn a_scenario_travels_by_the_clipboard() {
    let mut window = Window::with(&fight("Raid", 1));
    let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
    let summary =
        copied(&mut window, Event::Key { key: Key::C, physical_key: None, pressed: true, repeat: false, modifiers });
    assert!(summary.starts_with("Raid (Conquest)\n") && summary.contains("Army 1: Troopers 1, Tanks 1\n"), "{summary}");
    assert!(summary.contains("Winner Army 2"), "{summary}");
    let mut other = Window::fresh();
    other.paste_text(&copied(&mut window, Event::Copy));
    assert_eq!(other.state().scenario(), window.state().scenario());
    other.paste_text("hello");
    assert!(other.shows("Could not read what was pasted"));
    assert_eq!(other.game(), window.game());
}

#[test]
fn results_export_as_csv_with_the_name_as_text() {
    let mut window = Window::with(&fight("=1+1", 1));
    let path = window.folder.path().join("out.csv");
    window.choose("File", "Export results as CSV…");
    window.fill("Path", path.to_str().unwrap());
    let csv = fs::read_to_string(path).unwrap();
    assert!(csv.contains("\nScenario,'=1+1\n") && csv.contains("\nSurviving power,0.6\n"), "{csv}");
}
