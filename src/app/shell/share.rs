//! The clipboard, and exports as CSV and PNG.

use std::sync::mpsc::{self, Receiver};

use egui::{ColorImage, Context, Rect};

use super::App;
use super::desk::Sheet;
use super::file_dialog::Purpose;
use super::origin::Origin;
use crate::scenario::{Document, Table, compare, share, text};

/// A picture of part of the window that is about to be taken, or on its way.
pub struct Capture {
    name: String,
    /// `None` stands for all the plots of the screen.
    area: Option<Rect>,
    /// Set in the first frame.
    due: Option<f64>,
    png: Option<Receiver<Result<Vec<u8>, image::ImageError>>>,
}

/// Long enough for the menu that asked for the picture to fade, in seconds.
const MENU_FADE: f64 = 0.3;

impl Capture {
    pub fn new(name: String, area: Option<Rect>) -> Self {
        Self { name, area, due: None, png: None }
    }

    pub fn is_of_all_plots(&self) -> bool {
        self.area.is_none()
    }
}

impl App {
    /// Whether the results on screen are all up to date.
    pub(super) fn has_results(&self) -> bool {
        let bench = self.bench();
        match self.screen {
            Sheet::Scenario => self.report().is_some(),
            Sheet::Comparison => {
                let mut solvers = bench.columns.iter().zip(&bench.desk.comparison.scenarios);
                bench.columns.len() == bench.desk.comparison.scenarios.len()
                    && solvers.all(|(solver, it)| {
                        solver.error().is_some() || solver.last().is_some_and(|(game, _)| *game == it.game)
                    })
            }
        }
    }

    pub(super) fn copy_summary(&mut self, ctx: &Context) {
        ctx.copy_text(match (self.screen, self.report()) {
            (Sheet::Comparison, _) => {
                share::comparison_summary(&self.bench().desk.comparison, &self.bench().column_reports())
            }
            (Sheet::Scenario, Some(report)) => share::summary(self.scenario(), report),
            (Sheet::Scenario, None) => return,
        });
        self.toasts.say("Copied a summary to paste into a chat.");
    }

    pub(super) fn copy_text(&mut self, ctx: &Context) {
        if let Some(document) = self.bench().desk.document(self.screen) {
            ctx.copy_text(text::write(&document));
            self.toasts.say("Copied as text. Pasting it into any Oddsmith window opens it.");
        }
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        match share::read_pasted(pasted) {
            Ok((mut document, left_out)) => {
                if document.name().is_empty() {
                    *document.labels_mut().0 = "Pasted".to_owned();
                }
                *document.labels_mut().2 = false;
                self.open(document, Origin::default());
                if !left_out.is_empty() {
                    self.toasts.problem(format!("Not carried over from the link: {}", left_out.join("; ")));
                }
            }
            Err(cause) => self.toasts.problem(format!("Could not read what was pasted: {cause}")),
        }
    }

    fn name_on_screen(&self) -> String {
        self.bench().desk.document(self.screen).as_ref().map_or("", Document::name).to_owned()
    }

    pub(super) fn export_results(&mut self, ctx: &Context) {
        let bench = self.bench();
        let tables = match (self.screen, bench.solver.current()) {
            (Sheet::Comparison, _) => compare::tables(&bench.desk.comparison, &self.bench().column_reports()),
            (Sheet::Scenario, Some(answer)) => {
                let mut result = answer.report.table();
                result.rows.insert(0, vec!["Scenario".into(), self.scenario().name.as_str().into()]);
                result.rows.push(vec!["Method".into(), answer.report.method_in_words().into()]);
                [vec![result], answer.solved.tables()].concat()
            }
            (Sheet::Scenario, None) => return,
        };
        self.export_csv(ctx, self.name_on_screen(), &tables);
    }

    pub(super) fn export_csv(&mut self, ctx: &Context, name: String, tables: &[Table]) {
        // Excel reads a CSV as UTF-8 only if it starts with the mark.
        let contents = format!("\u{FEFF}{}", Table::csv(tables)).into_bytes();
        self.ask_for_path(ctx, Purpose::Export { name, extension: "csv", contents });
    }

    pub(super) fn export_plots(&mut self) {
        self.capture = Some(Capture::new(self.name_on_screen(), None));
    }

    /// Moves a capture along. `plots` is where the screen drew its plots in this frame.
    pub(super) fn poll_capture(&mut self, ctx: &Context, plots: Rect) {
        let Some(mut capture) = self.capture.take() else { return };
        match capture.png.as_ref().map(Receiver::try_recv) {
            None if ctx.time() >= *capture.due.get_or_insert(ctx.time() + MENU_FADE) => {
                let area = capture.area.unwrap_or(plots).expand(8.0).intersect(ctx.content_rect());
                let (sender, png) = mpsc::channel();
                let scale = ctx.pixels_per_point();
                ctx.request_screenshot(move |window| {
                    // The window may have closed meanwhile.
                    let _ = sender.send(encode(&window, area * scale));
                });
                capture.png = Some(png);
            }
            None | Some(Err(mpsc::TryRecvError::Empty)) => {}
            Some(Ok(Ok(contents))) => {
                ctx.request_repaint();
                return self.ask_for_path(ctx, Purpose::Export { name: capture.name, extension: "png", contents });
            }
            Some(Ok(Err(error))) => return self.toasts.problem(format!("Could not make the picture: {error}.")),
            Some(Err(mpsc::TryRecvError::Disconnected)) => return self.toasts.problem("Could not take the picture."),
        }
        self.capture = Some(capture);
        ctx.request_repaint();
    }
}

fn encode(window: &ColorImage, pixels: Rect) -> Result<Vec<u8>, image::ImageError> {
    let whole = image::RgbImage::from_fn(window.width() as u32, window.height() as u32, |x, y| {
        let colour = window[(x as usize, y as usize)];
        image::Rgb([colour.r(), colour.g(), colour.b()])
    });
    let [x, y, width, height] = [pixels.left(), pixels.top(), pixels.width(), pixels.height()].map(|it| it as u32);
    let mut png = std::io::Cursor::new(Vec::new());
    image::imageops::crop_imm(&whole, x, y, width, height).to_image().write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}
