//! The star, name and buttons above a document, and its notes.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Frame, Id, Margin, Response, RichText, Sides, TextBuffer, TextEdit, Ui};

use super::App;
use super::command::Command;
use super::desk::Sheet;
use crate::app::theme::{bold_font, palette};
use crate::app::widgets::{icon_button, section};

/// These keep whatever can be typed well under the size limit of a file.
const LONGEST_NAME: usize = 1000;
const LONGEST_NOTES: usize = 10_000;

/// A title that can be typed over. One too long for its room ends in an ellipsis, until it has the focus.
pub fn name_field(ui: &mut Ui, name: &mut String, id: Id, size: f32) -> Response {
    let (palette, width) = (palette(ui), ui.available_width());
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let mut job = LayoutJob::simple_singleline(text.as_str().to_owned(), bold_font(size), palette.text);
        if !is_typing {
            job.wrap = TextWrapping::truncate_at_width(width);
        }
        ui.painter().layout_job(job)
    };
    let field = TextEdit::singleline(name).id(id).font(bold_font(size)).hint_text("Name").char_limit(LONGEST_NAME);
    let field = field.frame(Frame::NONE.inner_margin(Margin::symmetric(0, 2))).layouter(&mut layouter);
    let field = ui.add(field.desired_width(width));
    if field.hovered() || is_typing {
        let colour = if is_typing { palette.accent } else { palette.line };
        ui.painter().hline(field.rect.x_range(), field.rect.bottom(), (1.0, colour));
    }
    field
}

impl App {
    pub(super) fn header(&mut self, ui: &mut Ui, sheet: Sheet) {
        let palette = palette(ui);
        let desk = &self.bench().desk;
        let (Some(document), id) = (desk.document(sheet), desk.id(sheet)) else { return };
        let origin = self.origins.entry(id).or_default();
        let place = origin.file.as_ref().map(|file| file.path.display().to_string());
        let status = match (origin.is_edited(&document), &place) {
            (false, Some(_)) => "Saved",
            (false, None) => "",
            (true, Some(_)) => "Edited",
            (true, None) => "Not saved",
        };
        let (mut name, starred) = (document.name().to_owned(), document.labels().2);
        let (star_clicked, ()) = Sides::new().height(26.0).shrink_left().show(
            ui,
            |ui| {
                let star = RichText::new(if starred { "★" } else { "☆" }).size(16.0);
                let star = star.color(if starred { palette.warning } else { palette.weak });
                let star = icon_button(ui, star, if starred { "Remove from favourites" } else { "Add to favourites" });
                name_field(ui, &mut name, Id::unique(("name", id)), 15.0).accessible_name("Name");
                star.clicked()
            },
            |ui| {
                self.header_buttons(ui, sheet);
                let status = ui.label(RichText::new(status).size(12.0).weak());
                if let Some(place) = place {
                    status.on_hover_text(place);
                }
            },
        );
        if name != document.name() {
            *self.bench_mut().desk.labels_mut(sheet).0 = name;
        }
        if star_clicked {
            self.toggle_star(sheet);
        }
    }

    /// From right to left.
    fn header_buttons(&mut self, ui: &mut Ui, sheet: Sheet) {
        use Command::*;
        let share = ui.menu_button("Share", |ui| self.items(ui, &[&[CopySummary, CopyText], &[ExportCsv, ExportPng]]));
        share.response.on_hover_text("Copy or export");
        let buttons: &[_] = match sheet {
            Sheet::Scenario => &[
                (Pin, "Pin", "Keep this setup, to compare with what you change it to"),
                (Save, "Save", "Save to its file, or else to the library"),
                (New, "New", "Start from an empty setup"),
            ],
            Sheet::Comparison => {
                &[(Save, "Save", "Save to its file, or else to the library"), (New, "New", "Start an empty comparison")]
            }
        };
        for &(command, label, tooltip) in buttons {
            if ui.button(label).on_hover_text(format!("{tooltip} ({})", command.shortcut(ui.ctx()))).clicked() {
                self.perform(ui.ctx(), command);
            }
        }
    }

    pub(super) fn notes(&mut self, ui: &mut Ui, sheet: Sheet) {
        let desk = &mut self.bench_mut().desk;
        let id = desk.id(sheet);
        let label = section(ui, "Notes");
        let field = TextEdit::multiline(desk.labels_mut(sheet).1).id_salt((id, "notes")).char_limit(LONGEST_NOTES);
        let field = field.hint_text("Anything to remember about it").desired_rows(2).desired_width(f32::INFINITY);
        ui.add(field.margin(6)).labelled_by(label.id);
        ui.add_space(8.0);
    }
}
