//! The window without a display: the cost of a frame, of a click, and of starting on a large library.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, Role};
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
        app: App::new(&cc.egui_ctx, folder.to_owned(), &[]),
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
