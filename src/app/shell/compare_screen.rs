//! Scenarios in columns, and their plots laid over each other.

use egui::{
    Align, CentralPanel, Frame, Label, Layout, Margin, Rect, RichText, ScrollArea, Sides, Ui, UiBuilder, pos2, vec2,
};
use indexmap::IndexMap;

use super::capture::Page;
use super::command::Command;
use super::desk::Sheet;
use super::header::name_field;
use super::odds_screen::{dim_if_stale, inset, pane};
use super::pinned::{badge, column_tone};
use super::{App, Bench};
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, Choice, Graph, hint, icon_button, outcome_bar, picker, primary_button, section};
use crate::scenario::{Chart, Report, Series, Value, compare};

const LABEL_WIDTH: f32 = 176.0;
const COLUMN_WIDTHS: std::ops::RangeInclusive<f32> = 150.0..=340.0;
const GAP: f32 = 14.0;

enum Action {
    Edit(usize),
    Remove(usize),
}

impl App {
    /// Returns where the results are, if there are any.
    pub(super) fn compare_screen(&mut self, ui: &mut Ui) -> Option<Page> {
        let shown = CentralPanel::default().frame(pane(ui)).show(ui, |ui| {
            self.bench_mut().solve_columns(ui.ctx(), None);
            if self.bench().columns.is_empty() {
                self.nothing_to_compare(ui);
                return None;
            }
            inset(ui, |ui| self.header(ui, Sheet::Comparison));
            let pose = self.exports.pose();
            let is_picture = pose.is_some_and(|pose| pose.is_whole);
            Some(Page::show(ui, ScrollArea::vertical().id_salt(("comparison", is_picture)), pose, |ui| {
                inset(ui, |ui| if is_picture { picture(ui, self.bench()) } else { self.columns_and_plots(ui) });
            }))
        });
        shown.inner
    }

    fn nothing_to_compare(&mut self, ui: &mut Ui) {
        ui.add_space(ui.available_height() * 0.2);
        let advice = "Pin a setup, change it, and see both here. A comparison holds up to eight.";
        widgets::empty_state(ui, "This one or that one?", advice);
        ui.vertical_centered(|ui| {
            if primary_button(ui, "Pin the setup in the editor").clicked() {
                self.perform(ui.ctx(), Command::Pin);
                self.screen = Sheet::Scenario;
            }
            self.add_button(ui);
        });
    }

    fn add_button(&mut self, ui: &mut Ui) {
        let button = ui.button("Add a scenario…");
        let choices = || {
            let current = Choice::new(self.scenario().clone(), &self.scenario().name).detail("in the editor");
            let saved = self.library.scenarios_of(self.bench().desk.game());
            std::iter::once(current)
                .chain(saved.map(|(it, place)| Choice::new(it.clone(), &it.name).detail(place)))
                .collect()
        };
        if let Some(scenario) = picker(&button, "Search scenarios", choices) {
            self.bench_mut().desk.add_columns(&[scenario]).unwrap_or_else(|refusal| self.toasts.say(refusal));
        }
    }

    fn columns_and_plots(&mut self, ui: &mut Ui) {
        // The header may just have replaced the comparison.
        self.bench_mut().solve_columns(ui.ctx(), None);
        if self.bench().columns.is_empty() {
            return;
        }
        let count = self.bench().columns.len() as f32;
        let width = ((ui.available_width() - LABEL_WIDTH - 12.0) / count - GAP).floor();
        let width = width.clamp(*COLUMN_WIDTHS.start(), *COLUMN_WIDTHS.end());
        let grid = Grid { width, columns: count as usize, left: ui.cursor().left() };
        let mut action = None;
        ui.add_space(6.0);
        ui.spacing_mut().scroll.floating_allocated_width = 8.0;
        ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            grid.row(ui, false, |ui, column| match column {
                Some(column) => action = column_head(ui, self.bench_mut(), column).or(action.take()),
                None => self.add_button(ui),
            });
            figures(ui, grid, self.bench());
            differences(ui, grid, self.bench());
            widgets::follow_focus(ui, LABEL_WIDTH + GAP);
        });
        ui.add_space(6.0);
        plots(ui, self.bench());
        self.notes(ui, Sheet::Comparison);
        match action {
            Some(Action::Edit(column)) => self.edit_column(column),
            Some(Action::Remove(column)) => self.bench_mut().desk.remove_column(column),
            None => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Grid {
    width: f32,
    columns: usize,
    /// Where the labels stay on the screen while the columns scroll.
    left: f32,
}

impl Grid {
    /// Calls `cell` with `None` for the label, then with each column.
    fn row(self, ui: &mut Ui, striped: bool, mut cell: impl FnMut(&mut Ui, Option<usize>)) {
        let fill = if striped { ui.visuals().faint_bg_color } else { egui::Color32::TRANSPARENT };
        Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
                let place = Rect::from_min_size(pos2(self.left + 6.0, ui.cursor().top()), vec2(LABEL_WIDTH, 0.0));
                let label = &mut ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Min)));
                cell(label, None);
                ui.allocate_space(vec2(LABEL_WIDTH, label.min_rect().height()));
                ui.shrink_clip_rect(Rect::everything_right_of(place.right() + GAP / 2.0));
                for column in 0..self.columns {
                    ui.allocate_ui_with_layout(vec2(self.width, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(self.width);
                        ui.spacing_mut().item_spacing.x = 6.0;
                        cell(ui, Some(column));
                    });
                }
            });
        });
    }
}

fn column_head(ui: &mut Ui, bench: &mut Bench, column: usize) -> Option<Action> {
    let (desk, solver) = (&mut bench.desk, bench.columns.get(column)?);
    let letter = compare::letter(column);
    let is_live = desk.live == Some(column);
    let name = if is_live { &mut desk.scenario.name } else { &mut desk.comparison.scenarios[column].name };
    let mut action = None;
    Sides::new().height(22.0).shrink_left().show(
        ui,
        |ui| {
            badge(ui, column);
            let field = name_field(ui, name, ui.auto_id_with("name"), 13.0);
            field.accessible_name(format!("Name of {letter}")).on_hover_text(name.as_str());
        },
        |ui| action = icon_button(ui, "×", &format!("Remove {letter}")).clicked().then_some(Action::Remove(column)),
    );
    ui.horizontal(|ui| {
        let edit = ui.add(egui::Button::new(if is_live { "Editing" } else { "Edit" }).selected(is_live));
        if edit
            .accessible_name(format!("Edit {letter}"))
            .on_hover_text("Change it in the editor; this column follows")
            .clicked()
        {
            action = Some(Action::Edit(column));
        }
        ui.radio_value(&mut desk.comparison.baseline, column, "Baseline")
            .accessible_name(format!("Baseline {letter}"))
            .on_hover_text("Measure the other columns against this one");
    });
    widgets::progress(ui, solver.progress());
    if let Some(error) = solver.error() {
        widgets::error(ui, error);
    } else if let Some((_, answer)) = solver.last().filter(|(_, answer)| !answer.report.outcomes.is_empty()) {
        dim_if_stale(ui, solver);
        outcome_bar(ui, &answer.report.outcomes, 14.0);
    }
    action
}

fn figures(ui: &mut Ui, grid: Grid, bench: &Bench) {
    let (reports, baseline) = (bench.column_reports(), bench.desk.comparison.baseline);
    let mut rows = compare::figures(&reports);
    if reports.iter().flatten().any(|report| !report.method.is_exact()) {
        rows.insert(
            "Method".to_owned(),
            reports.iter().map(|report| report.map(Report::method_in_words).into()).collect(),
        );
    }
    for (index, (label, values)) in rows.iter().enumerate() {
        grid.row(ui, index % 2 == 0, |ui, column| {
            let Some(column) = column else {
                ui.add(Label::new(label).truncate());
                return;
            };
            ui.horizontal(|ui| {
                let start = ui.cursor().left();
                let value = Label::new(bold(values[column].to_string()));
                ui.add(if values[column].number().is_some() { value.truncate() } else { value.wrap() });
                let change = values[column].minus(&values[baseline]);
                if column != baseline && change != Value::Missing {
                    ui.add_space((start + 66.0 - ui.cursor().left()).max(0.0));
                    let same = change.to_string().starts_with('±');
                    let colour = if same { palette(ui).weak } else { palette(ui).accent };
                    ui.add(Label::new(RichText::new(change.to_string()).color(colour)).truncate());
                }
            });
        });
    }
}

fn differences(ui: &mut Ui, grid: Grid, bench: &Bench) {
    let (scenarios, baseline) = (&bench.desk.comparison.scenarios, bench.desk.comparison.baseline);
    ui.add_space(6.0);
    grid.row(ui, true, |ui, column| {
        let Some(column) = column else {
            ui.label(format!("What differs from {}", compare::letter(baseline)));
            return;
        };
        let changes = compare::differences(&scenarios[baseline].game, &scenarios[column].game);
        if changes.is_empty() {
            hint(
                ui,
                if column == baseline { "This is the baseline." } else { "Nothing yet. Edit it to see a difference." },
            );
        }
        for change in changes {
            // A long list reads better as one change a line, under its side's name.
            let lines =
                if change.contains("; ") { change.replacen(": ", ":\n", 1).replace("; ", "\n") } else { change };
            ui.add(Label::new(RichText::new(lines).size(12.0)).wrap());
            ui.add_space(2.0);
        }
        for note in scenarios[column].game.setup().remarks() {
            widgets::note(ui, &note);
        }
    });
}

fn plots(ui: &mut Ui, bench: &Bench) {
    let mut overlays: IndexMap<&str, Vec<(usize, &Chart)>> = IndexMap::new();
    for (column, solver) in bench.columns.iter().enumerate() {
        for chart in solver.current().into_iter().flat_map(|answer| &answer.charts) {
            overlays.entry(&chart.title).or_default().push((column, chart));
        }
    }
    let overlays: Vec<_> = overlays.into_iter().collect();
    let fitting = ((ui.available_width() / 340.0) as usize).max(1);
    let rows = overlays.len().div_ceil(fitting).max(1);
    let abreast = overlays.len().div_ceil(rows).max(1);
    ui.spacing_mut().item_spacing.x = GAP;
    for row in overlays.chunks(abreast) {
        ui.columns(abreast, |cells| {
            for (ui, (title, charts)) in cells.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.vertical(|ui| {
                    section(ui, title);
                    let graph =
                        Graph::new(title).x_label(&charts[0].1.x_label).height(widgets::plot_height(ui).max(200.0));
                    let graph = if charts[0].1.chances { graph.chances() } else { graph };
                    // A column with no such plot still takes its turn, so that each keeps one style of line.
                    let line = |column: usize| {
                        let points = charts.iter().filter(|(its, _)| *its == column).flat_map(|(_, it)| &it.points);
                        Series::new(compare::letter(column), column_tone(column), points.copied())
                    };
                    (0..bench.columns.len()).map(line).fold(graph, Graph::line).show(ui);
                });
            }
        });
    }
}

/// The comparison without its controls, for its picture.
fn picture(ui: &mut Ui, bench: &Bench) {
    ui.add_space(8.0);
    ui.heading(&bench.desk.comparison.name);
    for (column, (scenario, report)) in bench.desk.comparison.scenarios.iter().zip(bench.column_reports()).enumerate() {
        ui.horizontal(|ui| {
            badge(ui, column);
            for (text, width) in [(scenario.name.as_str(), 240.0), (report.map_or("", |report| &report.glance), 180.0)]
            {
                ui.allocate_ui(vec2(width, 18.0), |ui| {
                    ui.set_width(width);
                    ui.add(Label::new(text).truncate());
                });
            }
            outcome_bar(ui, report.map_or(&[], |report| &report.outcomes), 12.0);
        });
    }
    plots(ui, bench);
    ui.add_space(8.0);
}
