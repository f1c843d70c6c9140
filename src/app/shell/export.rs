//! Results as CSV and plots as PNG. The contents are made in the background, and then a path is asked for.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use egui::{ColorImage, Context, Rect};

use super::App;
use super::desk::Sheet;
use super::file_dialog::Purpose;
use crate::app::job::busy_token;
use crate::games::SolveError;
use crate::scenario::{Document, Table, compare, guarded};

/// Long enough for the menu that asked for a picture to fade, in seconds.
const MENU_FADE: f64 = 0.3;

/// How long to wait for a picture that the system may never give.
const PATIENCE: f64 = 5.0;

pub struct Exports {
    pub capture: Option<Capture>,
    sender: Sender<Result<Purpose, String>>,
    finished: Receiver<Result<Purpose, String>>,
}

/// A picture of part of the window that is about to be taken.
pub struct Capture {
    name: String,
    /// `None` stands for all the plots of the screen.
    pub area: Option<Rect>,
    due: f64,
    /// The picture is of a later frame than the one that asks, so the screen holds its pose until it arrives.
    requested: bool,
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

    pub fn png(&mut self, ctx: &Context, name: String, area: Option<Rect>) {
        self.capture = Some(Capture { name, area, due: ctx.time() + MENU_FADE, requested: false });
    }

    /// Takes a picture that is due. `plots` is where the screen drew its plots in this frame.
    pub fn take_picture(&mut self, ctx: &Context, plots: Rect) {
        self.capture.take_if(|capture| ctx.time() > capture.due + PATIENCE);
        let Some(capture) = &mut self.capture else { return };
        ctx.request_repaint();
        if capture.requested || ctx.time() < capture.due {
            return;
        }
        capture.requested = true;
        let (name, area) = (capture.name.clone(), capture.area);
        let pixels = area.unwrap_or(plots).expand(6.0).intersect(ctx.content_rect()) * ctx.pixels_per_point();
        let (sender, window_ctx) = (self.sender.clone(), ctx.clone());
        ctx.request_screenshot(move |window| make(&window_ctx, sender, name, "png", move || encode(&window, pixels)));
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

fn encode(window: &ColorImage, pixels: Rect) -> Result<Vec<u8>, SolveError> {
    let whole = image::RgbImage::from_fn(window.width() as u32, window.height() as u32, |x, y| {
        let colour = window[(x as usize, y as usize)];
        image::Rgb([colour.r(), colour.g(), colour.b()])
    });
    let [x, y, width, height] = [pixels.left(), pixels.top(), pixels.width(), pixels.height()].map(|it| it as u32);
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::imageops::crop_imm(&whole, x, y, width, height).to_image();
    picture.write_to(&mut png, image::ImageFormat::Png).map_err(|error| SolveError::Invalid(error.to_string()))?;
    Ok(png.into_inner())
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
        self.exports.capture.take_if(|capture| capture.requested);
        match finished {
            Ok(purpose) => self.ask_for_path(ctx, purpose),
            Err(cause) => self.toasts.problem(format!("Could not export: {cause}")),
        }
    }
}
