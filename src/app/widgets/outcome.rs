use egui::{Align, Align2, Color32, CornerRadius, FontId, Layout, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::theme::{bold_font, palette};
use crate::scenario::{Outcome, Report, Tone, percent};

/// A number in large type over its name.
pub struct Figure {
    pub label: String,
    pub value: String,
    pub colour: Color32,
}

/// Figures in equal columns, which stay put as the values change. Each is named "`label`: `value`".
pub fn figures(ui: &mut Ui, figures: &[Figure]) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 50.0), Sense::hover());
    let width = row.width() / figures.len() as f32;
    for (index, Figure { label, value, colour }) in figures.iter().enumerate() {
        let cell = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width, row.height()));
        let align = match index {
            0 => Align::Min,
            _ if index + 1 == figures.len() => Align::Max,
            _ => Align::Center,
        };
        let (top, bottom) = (Align2([align, Align::Min]), Align2([align, Align::Max]));
        let painter = ui.painter_at(cell);
        painter.text(top.pos_in_rect(&cell), top, value, bold_font((width / 4.7).min(28.0)), *colour);
        painter.text(bottom.pos_in_rect(&cell), bottom, label, FontId::proportional(12.0), palette(ui).weak);
        let response = ui.interact(cell, ui.auto_id_with(("figure", index)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{label}: {value}")));
    }
}

/// The main outcomes in large type, the bar, and retreats and stalemates under it. With no outcomes, the first measures.
pub fn outcome_summary(ui: &mut Ui, report: &Report) {
    let palette = palette(ui);
    if report.outcomes.is_empty() {
        let measures = report.measures.iter().take(3);
        let shown =
            measures.map(|it| Figure { label: it.label.clone(), value: it.value.to_string(), colour: palette.text });
        return figures(ui, &shown.collect::<Vec<_>>());
    }
    let (minor, main): (Vec<_>, Vec<_>) =
        report.shown_outcomes().partition(|outcome| matches!(outcome.tone, Tone::Faint(_) | Tone::Stalemate));
    let figure =
        |it: &&Outcome| Figure { label: it.label.clone(), value: percent(it.chance), colour: palette.tone(it.tone) };
    figures(ui, &main.iter().map(figure).collect::<Vec<_>>());
    outcome_bar(ui, &report.outcomes, 14.0);
    if !minor.is_empty() {
        let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 16.0), layout, |ui| {
            for outcome in minor {
                ui.colored_label(palette.tone(outcome.tone), "■");
                ui.add(egui::Label::new(in_words(outcome)).extend());
            }
        });
    }
}

fn in_words(outcome: &Outcome) -> String {
    format!("{}: {}", outcome.label, percent(outcome.chance))
}

/// One bar, split by chance, as wide as the room it has.
pub fn outcome_bar(ui: &mut Ui, outcomes: &[Outcome], height: f32) -> Response {
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    paint_outcomes(ui, bar, outcomes);
    let words = || outcomes.iter().filter(|outcome| outcome.chance > 0.0).map(in_words).collect::<Vec<_>>().join("\n");
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Outcome bar"));
    response.on_hover_ui_at_pointer(|ui| {
        ui.add(egui::Label::new(words()).extend());
    })
}

pub fn paint_outcomes(ui: &Ui, bar: Rect, outcomes: &[Outcome]) {
    let palette = palette(ui);
    let radius = CornerRadius::same((bar.height() / 2.0).min(5.0) as u8);
    let mut left = bar.left();
    for outcome in outcomes {
        let right = left + bar.width() * outcome.chance as f32;
        // A gap parts neighbours for those who cannot tell their colours apart.
        let gap = if right < bar.right() - 1.0 && right - left > 3.0 { 1.5 } else { 0.0 };
        let part = Rect::from_x_y_ranges(left..=right - gap, bar.y_range());
        ui.painter_at(part).rect_filled(bar, radius, palette.tone(outcome.tone));
        left = right;
    }
}
