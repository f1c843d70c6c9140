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

pub use controls::{chip, export_csv_button, icon_button, primary_button, progress, segmented, tabs};
pub use graph::Graph;
pub use heat_map::HeatMap;
pub use outcome::{Figure, figures, outcome_bar, outcome_summary, paint_outcomes};
pub use parsed_field::ParsedField;
pub use picker::{Choice, picker, picker_in_columns};
pub use stepper::Stepper;
pub use table::table;
pub use text::{card, empty_state, error, hint, note, section};

use super::requests::{self, Request};

/// Lets a plot be saved as a picture from its context menu.
pub fn offer_png(response: &egui::Response, name: &str, area: egui::Rect) {
    response.context_menu(|ui| {
        if ui.button("Save as PNG…").clicked() {
            requests::send(ui.ctx(), Request::ExportPng { name: name.to_owned(), area });
        }
    });
}
