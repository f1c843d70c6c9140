use egui::{Button, Color32, Frame, ProgressBar, Response, RichText, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::app::requests;
use crate::app::theme::{bold, palette};
use crate::scenario::Table;

/// A frameless button that shows a glyph. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: impl Into<RichText>, name: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 2.0));
    let response = ui.add(Button::new(icon.into()).frame_when_inactive(false).min_size(vec2(24.0, 22.0)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// The one button of a pane or dialog that is most likely wanted.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = palette(ui);
    ui.add(Button::new(bold(text).color(palette.page)).fill(palette.accent))
}

/// A chosen thing, which a click removes. One that has no effect at present is dimmed and says so.
pub fn chip(ui: &mut Ui, label: &str, colour: Color32, active: bool) -> Response {
    let palette = palette(ui);
    let (text, fill) = if active {
        (RichText::new(label), palette.tint(colour))
    } else {
        (RichText::new(format!("{label} (inactive)")).weak(), Color32::TRANSPARENT)
    };
    let button = Button::new((text.size(12.0), RichText::new("×").weak())).fill(fill).corner_radius(11).truncate();
    // A truncating button would shrink into the end of a wrapping row instead of starting the next.
    let width = ui.painter().layout_no_wrap(label.to_owned(), TextStyle::Body.resolve(ui.style()), fill).size().x;
    let needed = width + if active { 32.0 } else { 92.0 };
    if ui.layout().main_wrap && needed > ui.available_size_before_wrap().x && ui.cursor().left() > ui.max_rect().left()
    {
        ui.end_row();
    }
    ui.add(button).accessible_name(format!("Remove {label}"))
}

/// A row of underlined tabs. Returns whether the choice changed.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: &[(T, &str)]) -> bool {
    let before = *chosen;
    let palette = palette(ui);
    let line = ui.painter().add(egui::Shape::Noop);
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(tab, label) in tabs {
            let font = TextStyle::Button.resolve(ui.style());
            let galley = ui.painter().layout_no_wrap(label.to_owned(), font, Color32::PLACEHOLDER);
            let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 18.0, 28.0), Sense::click());
            if response.clicked() {
                *chosen = tab;
            }
            let selected = *chosen == tab;
            response.widget_info(|| WidgetInfo::selected(Role::Tab, ui.is_enabled(), selected, label));
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(rect.shrink2(vec2(1.0, 3.0)), 5, palette.control);
            }
            let colour = if selected { palette.text } else { palette.weak };
            ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
            if selected {
                ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() - 1.0, (2.0, palette.accent));
            }
        }
    });
    ui.painter()
        .set(line, egui::Shape::hline(ui.max_rect().x_range(), row.response.rect.bottom(), (1.0, palette.line)));
    ui.add_space(2.0);
    *chosen != before
}

/// A few exclusive options in one box. Returns whether the choice changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) -> bool {
    let before = *chosen;
    Frame::new().fill(palette(ui).control.gamma_multiply(0.6)).corner_radius(6).inner_margin(1).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let mut options = options.to_vec();
            if ui.layout().prefer_right_to_left() {
                options.reverse();
            }
            for (option, label) in options {
                ui.selectable_value(chosen, option, label);
            }
        });
    });
    *chosen != before
}

/// A quiet label that takes `width`, so that the controls after it line up from row to row.
pub fn row_label(ui: &mut Ui, text: &str, width: f32) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(width, 24.0), layout, |ui| {
        ui.set_min_size(vec2(width, 24.0));
        ui.weak(text);
    });
}

/// A thin bar for a job's progress. It takes the same room when there is none, so that nothing jumps.
pub fn progress(ui: &mut Ui, done: Option<f32>) {
    match done {
        Some(done) => {
            ui.add(ProgressBar::new(done).desired_height(3.0).fill(palette(ui).accent)).accessible_name("Progress")
        }
        None => ui.allocate_response(vec2(ui.available_width(), 3.0), Sense::hover()),
    };
}

/// A button that asks where to save the table as CSV.
pub fn export_csv_button(ui: &mut Ui, table: impl FnOnce() -> Table) {
    if ui.button("Export CSV…").clicked() {
        requests::export_csv(ui.ctx(), table());
    }
}
