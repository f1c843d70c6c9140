//! The window without a display: the cost of a frame, of a click, of an export, and of starting on a large library.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Color32, ColorImage, Event, Key, Modifiers, Role, ViewportCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use oddsmith::app::{App, job};
use oddsmith::scenario::library::examples;
use oddsmith::scenario::{Comparison, Document, Game, text};

use crate::measure::timed;

const LIBRARY_SIZE: usize = 2000;

/// Times the app's own part of each frame, which here includes describing it for screen readers.
struct Timed {
    app: App,
    frame: Duration,
}

impl eframe::App for Timed {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.frame = timed(|| self.app.ui(ui, frame)).1;
    }
}

type Window = Harness<'static, Timed>;

fn open(folder: &Path) -> Window {
    let app = |cc: &mut eframe::CreationContext<'_>| Timed {
        app: App::new(&cc.egui_ctx, folder.to_owned(), &[]).without_system_dialogs(),
        frame: Duration::ZERO,
    };
    Harness::builder().with_size([1920.0, 1080.0]).with_accessibility_check(false).build_eframe(app)
}

fn settle(window: &mut Window) {
    for _ in 0..3 {
        window.step();
        while job::is_busy(&window.ctx) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn print_frame(window: &mut Window, screen: &str) {
    settle(window);
    let mut frames = [Duration::ZERO; 50].map(|_| {
        window.step();
        window.state().frame
    });
    frames.sort();
    // On a busy machine a frame that loses its core takes a whole time slice longer, which the quickest escapes.
    println!("  {screen:<44} quickest {:>8.2?}, median {:>8.2?}, 90% {:>8.2?}", frames[0], frames[25], frames[45]);
}

fn fill_library(folder: &Path) {
    let documents: Vec<_> = Game::all().iter().flat_map(examples).collect();
    let library = folder.join("library");
    fs::create_dir_all(&library).expect("a scratch folder");
    for (number, document) in documents.iter().cycle().take(LIBRARY_SIZE).enumerate() {
        fs::write(library.join(format!("{number}.ron")), text::write(document)).expect("a scratch file");
    }
}

pub fn start() {
    for is_full in [false, true] {
        let folder = tempfile::tempdir().expect("a scratch folder");
        if is_full {
            fill_library(folder.path());
        }
        let (mut window, opening) = timed(|| open(folder.path()));
        let filling = timed(|| settle(&mut window)).1;
        let files = if is_full { LIBRARY_SIZE } else { 0 };
        println!("{files} saved: first frames in {opening:.2?}; library listed with its odds {filling:.2?} later");
    }
}

pub fn frames() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    fill_library(folder.path());
    let mut window = open(folder.path());
    for game in Game::all() {
        println!("{}, with {LIBRARY_SIZE} saved", game.setup().title());
        let documents: Vec<_> = examples(&game).collect();
        window.event(Event::Paste(text::write(&documents[0])));
        print_frame(&mut window, "odds");
        print_click(&mut window);
        let tabs: Vec<_> = window.query_all_by_role(Role::Tab).filter_map(|tab| tab.accesskit_node().label()).collect();
        for tab in tabs {
            if let Some(node) = window.query_by_role_and_label(Role::Tab, &tab) {
                node.click_accesskit();
                print_frame(&mut window, &format!("tab {tab}"));
            }
        }
        let columns = documents.iter().flat_map(Document::scenarios).cycle().take(Comparison::MOST_SCENARIOS);
        window.event(Event::Paste(text::write(&Document::Comparison(Comparison::new(columns.cloned().collect())))));
        print_frame(&mut window, "comparison of eight");
        window.key_press_modifiers(Modifiers::COMMAND, Key::E);
        print_frame(&mut window, "odds with eight pinned");
    }
}

/// The heaviest screen, once all its duels are solved.
pub fn whole_roster() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut window = open(folder.path());
    window.key_press_modifiers(Modifiers::COMMAND, Key::Num2);
    for label in ["Heat map", "Add a group", "Whole roster"] {
        settle(&mut window);
        window.get_by_label(label).click_accesskit();
    }
    print_frame(&mut window, "heat map of the whole Heroscape roster");
}

/// From the click on an export to the question of where to put it, by when the file's contents are made.
pub fn export() {
    const UNITS: &str = r#"units: {"War Sun": 2, "Dreadnought": 5, "Carrier": 4, "Cruiser": 4, "Fighter": 12, "Infantry": 10, "Mech": 4}"#;
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut window = open(folder.path());
    let large = format!("Scenario(game: Ti4(combat: Invasion, attacker: ({UNITS}), defender: ({UNITS})))");
    for (name, scenario) in [("The first example", Game::all()[0].setup().examples()[0]), ("A large invasion", &large)]
    {
        println!("{name}");
        window.event(Event::Paste(scenario.to_owned()));
        settle(&mut window);
        window.get_by_role_and_label(Role::Tab, "Survivors").click_accesskit();
        print_export(&mut window, "Export CSV…", "every survivor as CSV");
        for (item, what) in [("Export results as CSV…", "results as CSV"), ("Export plots as PNG…", "results as PNG")]
        {
            window.get_by_label("Share").click_accesskit();
            print_export(&mut window, item, what);
        }
    }
}

fn print_export(window: &mut Window, button: &str, what: &str) {
    // There is no renderer. A busy pattern stands in for its screenshots, and is no easier to compress.
    let pixels = (0..1920 * 1080_u32).map(|place| Color32::from_gray((place.wrapping_mul(place) >> 9) as u8));
    let screenshot = Arc::new(ColorImage::new([1920, 1080], pixels.collect()));
    settle(window);
    window.get_by_label(button).click_accesskit();
    let (start, mut slowest) = (Instant::now(), Duration::ZERO);
    while window.query_by_role_and_label(Role::TextInput, "Path").is_none() {
        assert!(start.elapsed() < Duration::from_secs(60), "{what}: no path was asked for");
        window.step();
        slowest = slowest.max(window.state().frame);
        for command in window.output().viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let ViewportCommand::Screenshot(callback) = command {
                callback.clone().complete(Arc::clone(&screenshot));
            }
        }
    }
    println!("  {what:<44} {:>15.2?}, slowest frame {slowest:>8.2?}", start.elapsed());
    window.key_press(Key::Escape);
    settle(window);
}

/// From a click on the first stepper that can go down to the frame that shows the new result.
fn print_click(window: &mut Window) {
    let before = window.state().app.scenario().clone();
    let stepper = window.query_all_by_label_contains("Fewer ").find(|node| !node.accesskit_node().is_disabled());
    let Some(stepper) = stepper else { return };
    stepper.click_accesskit();
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(1) {
        window.step();
        let app = &window.state().app;
        if *app.scenario() != before && app.report().is_some() {
            println!("  {:<44} {:>15.2?}", "click to result", start.elapsed());
            break;
        }
    }
    window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    settle(window);
}
