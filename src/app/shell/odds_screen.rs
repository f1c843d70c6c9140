//! The editor and its results.

use egui::{
    Align2, CentralPanel, DragAndDrop, Frame, Id, Margin, Panel, Rect, RichText, ScrollArea, Sides, StrokeKind, Ui,
};

use super::capture::Page;
use super::desk::Sheet;
use super::library::DraggedSide;
use super::{App, pinned, solver};
use crate::app::theme::{bold, bold_font, palette};
use crate::app::widgets::{self, segmented};
use crate::games::Side;

pub(super) const MARGIN: i8 = 12;
const NARROWEST_RESULTS: f32 = 400.0;

/// Which half is shown in a window too narrow for both.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Half {
    #[default]
    Editor,
    Results,
}

pub(super) fn pane(ui: &Ui) -> Frame {
    Frame::new().fill(palette(ui).page).inner_margin(Margin { left: MARGIN, right: 0, top: 8, bottom: 0 })
}

/// Leaves the right margin to the scroll bar.
pub(super) fn inset<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = Margin { right: MARGIN, ..Margin::ZERO };
    Frame::new()
        .inner_margin(margin)
        .show(ui, |ui| {
            ui.take_available_width();
            contents(ui)
        })
        .inner
}

impl App {
    /// The least width at which the editor and the results fit side by side.
    pub(super) fn width_of_both_halves(&self) -> f32 {
        self.bench().view.editor_width() + NARROWEST_RESULTS + 4.0 * f32::from(MARGIN)
    }

    /// Returns where the results are, if they are shown.
    pub(super) fn odds_screen(&mut self, ui: &mut Ui) -> Option<Page> {
        let bench = self.bench_mut();
        if std::mem::replace(&mut bench.shown, bench.desk.scenario_id) != bench.desk.scenario_id {
            bench.view.meet_another_scenario();
        }
        let least = self.bench().view.editor_width();
        let spare = ui.available_width() - self.width_of_both_halves();
        if spare < 0.0 {
            return CentralPanel::default().frame(pane(ui)).show(ui, |ui| self.one_half(ui)).inner;
        }
        let width = (least + (spare * 0.3).min(least * 0.25)).floor() + 2.0 * f32::from(MARGIN);
        Panel::left("editor").resizable(false).exact_size(width).frame(pane(ui)).show(ui, |ui| {
            inset(ui, |ui| self.header(ui, Sheet::Scenario));
            self.editor(ui, None);
        });
        let results = CentralPanel::default().frame(pane(ui)).show(ui, |ui| {
            let top = ui.cursor().top();
            inset(ui, |ui| self.headline(ui));
            let area = ScrollArea::vertical().id_salt(("results", self.active));
            let mut page = Page::show(ui, area, self.exports.pose(), |ui| inset(ui, |ui| self.details(ui)));
            page.whole.min.y = top;
            page
        });
        Some(results.inner)
    }

    fn one_half(&mut self, ui: &mut Ui) -> Option<Page> {
        inset(ui, |ui| {
            self.header(ui, Sheet::Scenario);
            ui.horizontal(|ui| {
                segmented(ui, &mut self.half, &[(Half::Editor, "Setup"), (Half::Results, "Results")]);
                self.solve(ui);
                let solver = &self.bench().solver;
                let glance = solver.current().map(|answer| answer.report.glance.as_str());
                ui.add(egui::Label::new(RichText::new(glance.or(solver.error()).unwrap_or("…")).strong()).truncate());
            });
        });
        let pose = self.exports.pose();
        if self.half == Half::Editor && pose.is_none() {
            let least = self.bench().view.editor_width() + f32::from(MARGIN);
            self.editor(ui, Some(least).filter(|&least| least > ui.available_width()));
            return None;
        }
        Some(Page::show(ui, ScrollArea::vertical().id_salt("narrow results"), pose, |ui| {
            inset(ui, |ui| {
                self.headline(ui);
                self.details(ui);
            });
        }))
    }

    /// With a `forced_width`, the editor also scrolls sideways.
    fn editor(&mut self, ui: &mut Ui, forced_width: Option<f32>) {
        let area = ScrollArea::new([forced_width.is_some(), true]).id_salt(("editor", self.active)).auto_shrink(false);
        let shown = area.show(ui, |ui| {
            ui.set_width(forced_width.unwrap_or(ui.available_width()));
            inset(ui, |ui| {
                let bench = self.bench_mut();
                bench.view.show_editor(ui, &mut bench.desk.scenario.game);
                self.notes(ui, Sheet::Scenario);
            });
            widgets::follow_focus(ui, 0.0);
        });
        self.drop_zones(ui, shown.inner_rect.with_max_x(shown.inner_rect.right() - f32::from(MARGIN)));
    }

    /// While a saved side is dragged, each half of the editor takes it.
    fn drop_zones(&mut self, ui: &Ui, editor: Rect) {
        let Some(dragged) = DragAndDrop::payload::<DraggedSide>(ui.ctx()) else { return };
        let palette = palette(ui);
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, Id::unique("drop zones")));
        let (left, right) = editor.split_left_right_at_fraction(0.5);
        for (side, zone) in Side::BOTH.into_iter().zip([left, right]) {
            let pointed = ui.ctx().pointer_interact_pos().is_some_and(|at| zone.contains(at));
            let (colour, zone) = (palette.side(side), zone.shrink(4.0));
            let fill = palette.tint(colour).gamma_multiply(if pointed { 0.95 } else { 0.75 });
            painter.rect(zone, 10, fill, (if pointed { 3.0 } else { 1.0 }, colour), StrokeKind::Inside);
            painter.text(
                zone.center(),
                Align2::CENTER_CENTER,
                format!("Use as the {side}"),
                bold_font(16.0),
                palette.text,
            );
            if pointed && ui.input(|input| input.pointer.any_released()) {
                self.use_side(&dragged.0, side);
            }
        }
    }

    fn solve(&mut self, ui: &Ui) {
        let bench = self.bench_mut();
        solver::solve(&mut bench.solver, ui.ctx(), &bench.desk.scenario.game);
        if bench.solver.current().is_none() {
            bench.view.suspend_jobs();
        }
    }

    fn headline(&mut self, ui: &mut Ui) {
        self.solve(ui);
        let bench = &mut self.benches[self.active];
        let solver = &bench.solver;
        let status = match solver.current() {
            Some(answer) => format!("{}, {}", answer.report.method_in_words(), duration(answer.took)),
            None if solver.progress().is_some() => "working…".to_owned(),
            None => String::new(),
        };
        // A picture has no editor beside it to say what it is of.
        let title = match self.exports.pose() {
            Some(pose) if pose.is_whole => bold(&bench.desk.scenario.name).size(15.0),
            _ => bold("Result").size(12.0).weak(),
        };
        Sides::new().height(26.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(title),
            |ui| ui.label(RichText::new(status).size(12.0).weak()),
        );
        if let Some(error) = solver.error() {
            return widgets::error(ui, error);
        }
        if let Some((_, answer)) = solver.last() {
            ui.scope(|ui| {
                dim_if_stale(ui, solver);
                bench.view.show_headline(ui, &*answer.solved, &answer.report);
            });
        }
        widgets::progress(ui, solver.progress());
    }

    fn details(&mut self, ui: &mut Ui) {
        if let Some(column) = pinned::show(ui, self.bench_mut()) {
            self.edit_column(column);
        }
        let bench = self.bench_mut();
        // Notes come and go, and must not shift the ids of what follows.
        ui.vertical(|ui| bench.desk.game().setup().remarks().iter().for_each(|note| widgets::note(ui, note)));
        let Some((_, answer)) = bench.solver.last().filter(|_| bench.solver.error().is_none()) else { return };
        let edit = ui.scope(|ui| {
            dim_if_stale(ui, &bench.solver);
            bench.view.show_results(ui, &*answer.solved)
        });
        // Advice on an older setup would throw the newer edits away.
        if let Some(game) = edit.inner.filter(|_| bench.solver.current().is_some()) {
            bench.desk.scenario.game = game;
        }
        ui.add_space(8.0);
    }
}

pub(super) fn dim_if_stale(ui: &mut Ui, solver: &solver::Solver) {
    if solver.current().is_none() && solver.progress().is_some() {
        ui.disable();
    }
}

fn duration(took: std::time::Duration) -> String {
    match took.as_secs_f64() * 1e3 {
        ..1.0 => "under 1 ms".to_owned(),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        milliseconds => format!("{:.1} s", milliseconds / 1e3),
    }
}
