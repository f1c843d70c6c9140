//! The widgets that every game's views share.

mod controls;
mod graph;
mod heat_map;
mod outcome;
mod parsed_field;
mod picker;
mod stepper;
mod table;
mod text;

pub use controls::{chip, export_csv_button, icon_button, primary_button, progress, row_label, segmented, tabs};
pub use graph::Graph;
pub use heat_map::HeatMap;
pub use outcome::{Figure, figures, outcome_bar, outcome_summary, paint_outcomes};
pub use parsed_field::ParsedField;
pub use picker::{Choice, picker, picker_in_columns};
pub use stepper::Stepper;
pub use table::table;
pub use text::{card, empty_state, error, hint, note, section};

use super::requests::{self, Request};

/// A height that suits the room across and leaves most of the window to the rest.
pub fn plot_height(ui: &egui::Ui) -> f32 {
    (ui.available_width() * 0.42).min(ui.ctx().content_rect().height() * 0.32).clamp(170.0, 520.0)
}

/// Scrolls to a widget out of view that the keyboard has just reached. Call it last inside a scroll area.
/// The first `covered` points at the left of the view do not count as in view.
pub fn follow_focus(ui: &egui::Ui, covered: f32) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let Some(widget) = focused.filter(|widget| widget.gained_focus() && widget.layer_id == ui.layer_id()) else {
        return;
    };
    // What is scrolled away lies behind the header, whose own widgets are not cut off.
    let is_cut_off = widget.interact_rect != widget.rect && ui.min_rect().contains(widget.rect.center());
    if is_cut_off && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
        ui.scroll_to_rect(widget.rect.with_min_x(widget.rect.left() - covered).expand(8.0), None);
    }
}

/// Lets a plot be saved as a picture from its context menu, and outlines it while it has the focus.
pub fn offer_png(ui: &egui::Ui, response: &egui::Response, name: &str, area: egui::Rect) {
    if response.has_focus() {
        ui.painter().rect_stroke(area, 4, (1.0, super::theme::palette(ui).accent), egui::StrokeKind::Inside);
    }
    response.context_menu(|ui| {
        if ui.button("Save as PNG…").clicked() {
            requests::send(ui.ctx(), Request::ExportPng { name: name.to_owned(), area });
        }
    });
}
