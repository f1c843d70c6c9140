//! The pinned setups, in a row each under the headline.

use egui::{Align, Align2, Button, Label, Layout, RichText, Sense, Ui, vec2};

use super::Bench;
use crate::app::theme::{bold, bold_font, palette};
use crate::app::widgets::{card, hint, icon_button, outcome_bar};
use crate::scenario::{Game, Report, Scenario, Tone, Value, compare};

/// A column's letter in its colour.
pub fn badge(ui: &mut Ui, column: usize) {
    let palette = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, palette.tone(column_tone(column)));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, compare::letter(column), bold_font(11.0), palette.page);
}

/// Columns start past the two colours that mean the sides.
pub fn column_tone(column: usize) -> Tone {
    Tone::Nth(column + 2)
}

/// Returns the column that was clicked to edit it.
pub fn show(ui: &mut Ui, bench: &mut Bench) -> Option<usize> {
    bench.solve_columns(ui.ctx(), bench.desk.live);
    let (desk, now) = (&bench.desk, bench.solver.last().filter(|_| bench.solver.error().is_none()));
    let pinned: Vec<usize> = (0..desk.comparison.scenarios.len()).filter(|&column| Some(column) != desk.live).collect();
    let (mut edit, mut remove) = (None, None);
    ui.vertical(|ui| {
        if pinned.is_empty() {
            return;
        }
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for column in pinned {
                let (scenario, solver) = (&desk.comparison.scenarios[column], &bench.columns[column]);
                let report = solver.current().map(|answer| &answer.report);
                let letter = compare::letter(column);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 22.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        if icon_button(ui, "×", &format!("Unpin {letter}")).clicked() {
                            remove = Some(column);
                        }
                        let change = report.zip(now).and_then(|(then, (_, now))| change(then, &now.report));
                        let change = change
                            .filter(|it| *it != Value::Missing)
                            .map_or_else(String::new, |it| format!("now {it}"));
                        ui.allocate_ui(vec2(106.0, 22.0), |ui| {
                            ui.set_min_width(106.0);
                            ui.add(Label::new(RichText::new(change).size(12.0).weak()).truncate());
                        });
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            badge(ui, column);
                            let glance = report.map_or(solver.error().map_or("…", |_| "no result"), |it| &it.glance);
                            let button =
                                Button::new((glance, egui::Atom::grow())).frame_when_inactive(false).truncate();
                            let size = vec2(ui.available_width().min(174.0), 22.0);
                            let button = ui.allocate_ui(size, |ui| ui.add(button.min_size(size))).inner;
                            if button
                                .accessible_name(format!("Pinned {letter}: {glance}"))
                                .on_hover_ui(|ui| tooltip(ui, scenario, desk.game()))
                                .clicked()
                            {
                                edit = Some(column);
                            }
                            if let Some(report) = report.filter(|_| ui.available_width() > 20.0) {
                                if report.outcomes.is_empty() {
                                    ui.add(Label::new(RichText::new(&scenario.name).size(12.0).weak()).truncate());
                                } else {
                                    outcome_bar(ui, &report.outcomes, 8.0);
                                }
                            }
                        });
                    },
                );
            }
        });
    });
    if let Some(column) = remove {
        bench.desk.remove_column(column);
        // The editor's own column is no comparison.
        if bench.desk.comparison.scenarios.len() == 1 && bench.desk.live.is_some() {
            bench.desk.remove_column(0);
        }
    }
    edit
}

/// The change in the first figure, which is the one that the glance is about.
fn change(then: &Report, now: &Report) -> Option<Value> {
    let before = then.figures().next()?;
    Some(now.figures().find(|figure| figure.label == before.label)?.value.minus(&before.value))
}

fn tooltip(ui: &mut Ui, pinned: &Scenario, now: &Game) {
    ui.label(bold(&pinned.name));
    match compare::differences(&pinned.game, now).as_slice() {
        [] => ui.label("The same as the setup in the editor. Change something to see both."),
        changes => ui.label(format!("Changed since:\n{}", changes.join("\n"))),
    };
    hint(ui, "Click to edit it.");
}
