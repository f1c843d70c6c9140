#![allow(dead_code, unreachable_code, unused)]
use std::path::PathBuf;

use egui::{CentralPanel, Context, Panel, ScrollArea, Ui};

use super::job::Job;
use super::view::AnyView;
use super::{requests, theme, view_for, widgets};
use crate::scenario::{Game, Report, Scenario, Solved, storage, text};

pub struct App {
    scenario: Option<(Scenario, Box<dyn AnyView>)>,
    job: Job<Game, (Box<dyn Solved>, Report)>,
}

pub fn run(files: Vec<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Oddsmith", options, Box::new(|cc| Ok(Box::new(App::new(&cc.egui_ctx, PathBuf::new(), &files)))))
}

impl App {
    pub fn new(ctx: &Context, _data_folder: PathBuf, files: &[PathBuf]) -> Self {
        theme::install(ctx);
        let mut app = Self { scenario: None, job: Job::default() };
        match files.first().and_then(|path| storage::load_scenario(path).ok()) {
            Some(scenario) => app.show(scenario),
            None => Game::all().iter().take(1).for_each(|game| app.show_example(game)),
        }
        app
    }

    fn show(&mut self, scenario: Scenario) {
        let view = view_for(&scenario.game);
        self.scenario = Some((scenario, view));
    }

    fn show_example(&mut self, game: &Game) {
        let example = game.setup().examples().first().and_then(|example| text::read(example).ok());
        self.show(example.map_or_else(|| Scenario::new("", game.clone()), |it| it.scenarios()[0].clone()));
    }

    /// The scenario in the editor.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario.as_ref().expect("there is a game").0
    }

    /// The result on screen, if it is that of the scenario in the editor.
    pub fn report(&self) -> Option<&Report> {
        self.job.current().map(|(_, report)| report)
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        requests::take(ui.ctx());
        Panel::top("top").show(ui, |ui| {
            ui.horizontal(|ui| {
                for game in Game::all() {
                    if ui.button(game.setup().title()).clicked() {
                        self.show_example(&game);
                    }
                }
                egui::global_theme_preference_buttons(ui);
            });
        });
        let Some((scenario, view)) = &mut self.scenario else { return };
        Panel::left("editor").resizable(false).exact_size(view.editor_width() + 24.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| view.show_editor(ui, &mut scenario.game));
        });
        self.job.run(ui.ctx(), &scenario.game, |game, task| {
            let solved = game.setup().answer(None, &task.watch)?;
            let report = solved.report();
            Ok((solved, report))
        });
        CentralPanel::default().show(ui, |ui| {
            if let Some(error) = self.job.error() {
                widgets::error(ui, error);
            } else if let Some((_, (solved, report))) = self.job.last() {
                view.show_headline(ui, &**solved, report);
                if let Some(game) = ScrollArea::vertical().show(ui, |ui| view.show_results(ui, &**solved)).inner {
                    scenario.game = game;
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}
