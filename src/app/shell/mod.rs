//! The frame around the games' views: menus, files, the library, comparison and undo.

mod capture;
mod clipboard;
mod command;
mod compare_screen;
mod desk;
mod dialog;
mod export;
mod file_dialog;
mod files;
mod header;
mod help;
mod history;
mod library;
mod menu;
mod odds_screen;
mod origin;
mod pinned;
mod restore;
mod session;
mod solver;
mod toasts;

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{Align2, Context, Event, Frame, Id, LayerId, Margin, Order, Panel, Ui, ViewportBuilder, ViewportCommand};

use self::desk::{Desk, Sheet, SheetId};
use self::history::History;
use self::solver::Solver;
use super::requests::{self, Request};
use super::theme::{bold_font, palette};
use super::view::AnyView;
use super::{view_for, widgets};
use crate::scenario::library::DataFolder;
use crate::scenario::{Comparison, Report, Scenario};

/// In a wider window the screen is centred, so that a row can still be read across.
const WIDEST_SCREEN: f32 = 2000.0;

/// Opens the window with `files`, and returns when it closes.
pub fn run(files: Vec<PathBuf>) -> eframe::Result {
    let folder = DataFolder::of_this_user();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon/256x256.png"));
    let viewport = ViewportBuilder::default()
        .with_app_id("oddsmith")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size(session::window_size(&folder).unwrap_or([1280.0, 760.0]))
        .with_min_inner_size([640.0, 420.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Oddsmith", options, Box::new(|cc| Ok(Box::new(App::new(&cc.egui_ctx, folder.0, &files)))))
}

/// Everything of one game. Each game keeps its work while another is on screen.
struct Bench {
    desk: Desk,
    history: History<Desk>,
    view: Box<dyn AnyView>,
    /// The scenario that the view last showed.
    shown: SheetId,
    solver: Solver,
    /// One for each column of the comparison.
    columns: Vec<Solver>,
}

impl Bench {
    fn new(desk: Desk) -> Self {
        let (history, view) = (History::new(desk.clone()), view_for(desk.game()));
        Self { shown: desk.scenario_id, desk, history, view, solver: Solver::default(), columns: Vec::new() }
    }

    fn solve_columns(&mut self, ctx: &Context, except: Option<usize>) {
        self.desk.follow_editor();
        let scenarios = &self.desk.comparison.scenarios;
        self.columns.resize_with(scenarios.len(), Solver::default);
        for (column, (solver, scenario)) in self.columns.iter_mut().zip(scenarios).enumerate() {
            if Some(column) == except {
                solver.suspend();
            } else {
                solver::solve_with_charts(solver, ctx, &scenario.game);
            }
        }
    }

    /// The columns' results, where they are up to date.
    fn column_reports(&self) -> Vec<Option<&Report>> {
        self.columns.iter().map(|solver| solver.current().map(|answer| &answer.report)).collect()
    }
}

pub struct App {
    benches: Vec<Bench>,
    active: usize,
    screen: Sheet,
    half: odds_screen::Half,
    origins: BTreeMap<SheetId, origin::Origin>,
    folder: DataFolder,

    library: library::Library,
    library_docked: bool,
    drawer_open: bool,
    toasts: toasts::Toasts,
    dialog: Option<dialog::Dialog>,
    file_dialog: Option<file_dialog::OpenFileDialog>,
    has_system_dialogs: bool,
    exports: export::Exports,

    autosave: session::Autosave,
    /// The edits, the library's revision and the preferences at the last autosave.
    autosaved: Option<(u64, u64, session::Preferences)>,
    may_lose_work: bool,
    window_size: Option<[f32; 2]>,
    title: String,
}

impl App {
    /// Behaves as on a desktop where no file dialog can open.
    pub fn without_system_dialogs(mut self) -> Self {
        self.has_system_dialogs = false;
        self
    }

    /// The scenario in the editor.
    pub fn scenario(&self) -> &Scenario {
        &self.bench().desk.scenario
    }

    /// The comparison of the game on screen.
    pub fn comparison(&self) -> &Comparison {
        &self.bench().desk.comparison
    }

    /// The result on screen, if it is that of the scenario in the editor.
    pub fn report(&self) -> Option<&Report> {
        let (game, answer) = self.bench().solver.last()?;
        (*game == self.scenario().game).then_some(&answer.report)
    }

    fn bench(&self) -> &Bench {
        &self.benches[self.active]
    }

    fn bench_mut(&mut self) -> &mut Bench {
        &mut self.benches[self.active]
    }

    /// Grows with every edit, undo and redo.
    fn edits(&self) -> u64 {
        self.benches.iter().map(|bench| bench.history.revision()).sum()
    }

    fn switch_game(&mut self, index: usize) {
        if index != self.active {
            let bench = self.bench_mut();
            bench.view.suspend_jobs();
            bench.columns.iter_mut().chain([&mut bench.solver]).for_each(Solver::suspend);
            self.active = index;
        }
    }

    fn switch_to_game_of(&mut self, scenario: &Scenario) {
        if let Some(index) = self.benches.iter().position(|bench| bench.desk.game().is_same_game(&scenario.game)) {
            self.switch_game(index);
        }
    }

    fn take_input(&mut self, ctx: &Context) {
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        self.open_files(&dropped);
        // Another window or a text editor may have been at the files.
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.library.refresh();
        }
        for request in requests::take(ctx) {
            match request {
                Request::Notify(message) => self.toasts.say(message),
                Request::SaveSide(side) => self.ask_to_save_side(side),
                Request::ExportCsv { name, table } => self.exports.csv(ctx, name, move || vec![table()]),
                Request::ExportPng { name, area } => self.exports.png(ctx, name, Some(area)),
            }
        }
        self.poll_file_dialog();
        self.poll_exports(ctx);
        if self.exports.pose().is_none() {
            self.take_keys(ctx);
        }
        self.guard_closing(ctx);
    }

    fn keep_title(&mut self, ctx: &Context) {
        let name = self.benches[self.active].desk.labels_mut(self.screen).0.chars();
        let title = format!("{} – Oddsmith", name.filter(|c| !c.is_control()).take(80).collect::<String>());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.take_input(ctx);
        self.library.poll(ctx, &self.folder);

        let is_posing = self.exports.pose().is_some();
        let bar = Frame::new().fill(palette(ui).chrome).inner_margin(Margin::symmetric(8, 5));
        Panel::top("menu").frame(bar).show(ui, |ui| self.top_bar(ui));
        // These two come and go, and must not shift the ids of the screen.
        ui.scope_builder(egui::UiBuilder::new().id_salt("body"), |ui| {
            if let Some(cause) = self.autosave.failure() {
                let text = format!("Unsaved work cannot be kept in {}: {cause}. Use Save as.", self.folder.0.display());
                Panel::bottom("autosave").frame(bar).show(ui, |ui| widgets::note(ui, &text));
            }
            self.library_panel(ui);
            let room = ui.available_rect_before_wrap();

            let middle = room.shrink2(egui::vec2(((room.width() - WIDEST_SCREEN) / 2.0).floor().max(0.0), 0.0));
            let screen = egui::UiBuilder::new().scope_id(Id::unique(("screen", self.active))).max_rect(middle);
            let page = ui.scope_builder(screen, |ui| match self.screen {
                Sheet::Scenario => self.odds_screen(ui),
                Sheet::Comparison => {
                    self.bench_mut().view.suspend_jobs();
                    self.compare_screen(ui)
                }
            });
            self.exports.take_picture(ctx, page.inner);
        });
        self.show_dialog(ctx);
        if !is_posing && let Some(command) = self.toasts.show(ctx) {
            self.perform(ctx, command);
        }
        invite_drop(ui);

        for bench in &mut self.benches {
            bench.desk.follow_editor();
            bench.history.record(ctx, &bench.desk);
        }
        self.keep_title(ctx);
        self.keep_session(ctx);
    }
}

fn invite_drop(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (window, palette) = (ui.ctx().content_rect(), palette(ui));
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        painter.rect_filled(window, 0, palette.page.gamma_multiply(0.85));
        painter.text(window.center(), Align2::CENTER_CENTER, "Drop to open", bold_font(24.0), palette.text);
    }
}
