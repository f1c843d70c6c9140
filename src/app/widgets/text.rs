use egui::{Color32, Frame, InnerResponse, Label, Margin, Response, RichText, Ui};

use crate::app::theme::{bold, palette};

/// A small heading with room above it.
pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.add_space(8.0);
    ui.label(bold(title).size(12.0).color(palette(ui).weak))
}

/// Quiet, wrapping text that explains something.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    let label = Label::new(RichText::new(text).size(12.0).weak()).wrap();
    // A menu would stretch its lines to the full width.
    if ui.layout().horizontal_justify() { ui.vertical(|ui| ui.add(label)).inner } else { ui.add(label) }
}

/// A raised box as wide as the room it has.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let palette = palette(ui);
    Frame::new().fill(palette.card).stroke((1.0, palette.line)).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    })
}

/// Something allowed but worth saying.
pub fn note(ui: &mut Ui, text: &str) {
    banner(ui, "⚠", text, palette(ui).warning);
}

pub fn error(ui: &mut Ui, text: &str) {
    banner(ui, "✖", text, palette(ui).error);
}

fn banner(ui: &mut Ui, icon: &str, text: &str, colour: Color32) {
    Frame::new().fill(palette(ui).tint(colour)).corner_radius(6).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(icon).size(12.0).color(colour));
            ui.add(Label::new(RichText::new(text).size(12.0)).wrap());
        });
    });
}

/// Says why there is nothing to show, and what to do about it.
pub fn empty_state(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(32.0);
        ui.heading(title);
        ui.add(Label::new(RichText::new(advice).weak()).wrap());
        ui.add_space(12.0);
    });
}
