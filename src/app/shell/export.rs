//! Results as CSV and plots as PNG. The contents are made in the background, and then a path is asked for.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use egui::{Context, Rect};

use super::App;
use super::capture::{self, Capture, Page, Pose};
use super::desk::Sheet;
use super::file_dialog::Purpose;
use crate::app::job::busy_token;
use crate::games::SolveError;
use crate::scenario::{Document, Table, compare, guarded};

pub struct Exports {
    capture: Option<Capture>,
    sender: Sender<Result<Purpose, String>>,
    finished: Receiver<Result<Purpose, String>>,
}

impl Default for Exports {
    fn default() -> Self {
        let (sender, finished) = mpsc::channel();
        Self { capture: None, sender, finished }
    }
}

impl Exports {
    pub fn csv(&self, ctx: &Context, name: String, tables: impl FnOnce() -> Vec<Table> + Send + 'static) {
        // Excel reads a CSV as UTF-8 only if it starts with the mark.
        let contents = || Ok(format!("\u{FEFF}{}", Table::csv(&tables())).into_bytes());
        make(ctx, self.sender.clone(), name, "csv", contents);
    }

    /// Starts a picture of one plot, or else of all the results.
    pub fn png(&mut self, ctx: &Context, name: String, plot: Option<Rect>) {
        self.capture = Some(Capture::new(ctx, name, plot));
    }

    pub fn pose(&self) -> Option<Pose> {
        self.capture.as_ref().map(Capture::pose)
    }

    /// Goes on with the picture under way. Without a `page` there is nothing to take.
    pub fn take_picture(&mut self, ctx: &Context, page: Option<Page>) {
        let Some((mut capture, page)) = self.capture.take().zip(page) else { return };
        match capture.advance(ctx, &page) {
            Some(strips) => make(ctx, self.sender.clone(), capture.name, "png", move || capture::png(&strips)),
            None => self.capture = Some(capture),
        }
    }
}

fn make(
    ctx: &Context,
    sender: Sender<Result<Purpose, String>>,
    name: String,
    extension: &'static str,
    contents: impl FnOnce() -> Result<Vec<u8>, SolveError> + Send + 'static,
) {
    let (ctx, busy) = (ctx.clone(), busy_token(ctx));
    std::thread::spawn(move || {
        // The window may have closed meanwhile.
        let _ = sender.send(guarded(contents).map(|contents| Purpose::Export { name, extension, contents }));
        ctx.request_repaint();
        drop(busy);
    });
}

impl App {
    pub(super) fn name_on_screen(&self) -> String {
        self.bench().desk.document(self.screen).as_ref().map_or("", Document::name).to_owned()
    }

    pub(super) fn export_results(&self, ctx: &Context) {
        let (bench, name) = (self.bench(), self.name_on_screen());
        match (self.screen, bench.solver.current()) {
            (Sheet::Comparison, _) => {
                let tables = compare::tables(&bench.desk.comparison, &bench.column_reports());
                self.exports.csv(ctx, name, || tables);
            }
            (Sheet::Scenario, Some(answer)) => {
                let (mut result, solved) = (answer.report.table(), Arc::clone(&answer.solved));
                result.rows.insert(0, vec!["Scenario".into(), name.as_str().into()]);
                result.rows.push(vec!["Method".into(), answer.report.method_in_words().into()]);
                self.exports.csv(ctx, name, move || [vec![result], solved.tables()].concat());
            }
            (Sheet::Scenario, None) => {}
        }
    }

    pub(super) fn poll_exports(&mut self, ctx: &Context) {
        let Ok(finished) = self.exports.finished.try_recv() else { return };

        match finished {
            Ok(purpose) => self.ask_for_path(ctx, purpose),
            Err(cause) => self.toasts.problem(format!("Could not export: {cause}")),
        }
    }
}
