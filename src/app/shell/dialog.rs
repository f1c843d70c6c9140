//! The questions that the window has to ask before it can go on.

use std::path::{Path, PathBuf};

use egui::{Align, Context, Id, Key, Layout, Modal, TextEdit, Ui, ViewportCommand};

use super::App;
use super::desk::SheetId;
use super::file_dialog::Purpose;
use super::help::{self, Page};
use super::toasts::quoted;
use crate::app::widgets::primary_button;
use crate::games::Side;
use crate::scenario::{Document, Scenario};

pub enum Dialog {
    Help(Page),
    TypePath {
        purpose: Purpose,
        path: String,
    },
    Replace(Purpose, PathBuf),
    /// The file was changed by someone else since it was opened.
    Conflict(SheetId, Box<Document>, PathBuf),
    Rename {
        path: PathBuf,
        name: String,
    },
    NameSide {
        side: Side,
        name: String,
    },
    ChooseSide(Box<Scenario>),
    /// Closing would lose work, for the reason given.
    Quit(String),
}

enum Reply {
    Pending,
    Cancelled,
    /// The index of the button.
    Chose(usize),
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog)))).frame(frame);
        let shown = modal.show(ctx, |ui| self.ask(ui, &mut dialog));
        match shown.inner {
            Reply::Pending if !shown.should_close() => return self.dialog = Some(dialog),
            Reply::Pending | Reply::Cancelled => {}
            Reply::Chose(button) => self.act(ctx, dialog, button),
        }
        ctx.request_repaint();
    }

    fn ask(&self, ui: &mut Ui, dialog: &mut Dialog) -> Reply {
        match dialog {
            Dialog::Help(page) => {
                let bench = self.bench();
                let game = (bench.desk.game().setup().title(), bench.view.glossary());
                if help::show(ui, page, game, &self.folder) { Reply::Cancelled } else { Reply::Pending }
            }
            Dialog::TypePath { purpose, path } => {
                let text =
                    "No file dialog could open; on Linux that takes a desktop portal or zenity. Type the path instead.";
                question(ui, "Which file?", text, Some(("Path", path)), &[purpose.verb()])
            }
            Dialog::Replace(_, path) => {
                question(ui, "Replace the file?", &format!("{} exists already.", path.display()), None, &["Replace"])
            }
            Dialog::Conflict(.., path) => {
                let text = format!(
                    "Another window or program has changed {} since you opened it. Keep both saves yours to the library \
                     as a new file.",
                    path.display()
                );
                question(ui, "The file has changed", &text, None, &["Keep both", "Open theirs", "Overwrite"])
            }
            Dialog::Rename { name, .. } => {
                question(ui, "New name", "", Some(("New name of the file", name)), &["Rename"])
            }
            Dialog::NameSide { side, name } => {
                let text = "It goes into the library. Drag it from there onto either side of any fight.";
                question(
                    ui,
                    &format!("Save the {side} alone"),
                    text,
                    Some(("Name to save it by", name)),
                    &["Save to library"],
                )
            }
            Dialog::ChooseSide(saved) => {
                let text = format!("{} replaces one side of the fight in the editor.", quoted(&saved.name));
                question(ui, "Which side?", &text, None, &["As attacker", "As defender"])
            }
            Dialog::Quit(cause) => {
                let text =
                    format!("Unsaved work could not be kept for next time: {cause}. Save as can put it elsewhere.");
                question(ui, "Quit and lose unsaved work?", &text, None, &["Quit anyway"])
            }
        }
    }

    fn act(&mut self, ctx: &Context, dialog: Dialog, button: usize) {
        match dialog {
            Dialog::Help(_) => {}
            Dialog::TypePath { purpose, path } => self.use_path(purpose, &typed_path(&path), false),
            Dialog::Replace(purpose, path) => self.use_path(purpose, &path, true),
            Dialog::Conflict(id, document, path) => match button {
                0 => self.save_to_library(id, *document),
                1 => self.open_files(&[path]),
                _ => self.save_to(id, *document, &path),
            },
            Dialog::Rename { path, name } => self.relabel(&path, |old, _| old.clone_from(&name)),
            Dialog::NameSide { side, name } => {
                self.add_to_library(&Document::Side(self.scenario().side_alone(side, name)))
            }
            Dialog::ChooseSide(saved) => self.use_side(&saved, Side::BOTH[button]),
            Dialog::Quit(_) => {
                self.may_lose_work = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}

/// As a shell would read it: quotes dropped, and `~` for the home folder.
fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The first button is the likeliest. If there is a field, Enter presses it.
fn question(ui: &mut Ui, title: &str, text: &str, field: Option<(&str, &mut String)>, buttons: &[&str]) -> Reply {
    ui.set_width((ui.ctx().content_rect().width() - 60.0).min(420.0));
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.heading(title);
    if !text.is_empty() {
        ui.label(text);
    }
    let mut reply = Reply::Pending;
    let mut complete = true;
    if let Some((name, value)) = field {
        let field = ui.add(TextEdit::singleline(value).desired_width(f32::INFINITY).margin(6)).accessible_name(name);
        complete = !value.trim().is_empty();
        if complete && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            reply = Reply::Chose(0);
        } else if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    }
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
        for (index, &label) in buttons.iter().enumerate() {
            let button = |ui: &mut Ui| if index == 0 { primary_button(ui, label) } else { ui.button(label) };
            if ui.add_enabled_ui(complete, button).inner.clicked() {
                reply = Reply::Chose(index);
            }
        }
        if ui.button("Cancel").clicked() {
            reply = Reply::Cancelled;
        }
    });
    reply
}
