//! Everything that a menu item or a shortcut can do.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::App;
use super::desk::{Sheet, untitled_comparison};
use super::dialog::Dialog;
use super::file_dialog::Purpose;
use crate::scenario::{Document, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    ExportCsv,
    ExportPng,
    Quit,
    Undo,
    Redo,
    Restore,
    CopySummary,
    CopyText,
    Paste,
    Pin,
    SwitchScreen,
    ToggleLibrary,
    Search,
    Help,
}

use Command::*;

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A shortcut also answers when Shift is added, so those with Shift come first. A command's first is the one shown.
pub const SHORTCUTS: [(Command, Modifiers, Key); 17] = [
    (SaveAs, SHIFTED, Key::S),
    (Redo, SHIFTED, Key::Z),
    (CopySummary, SHIFTED, Key::C),
    (New, Modifiers::COMMAND, Key::N),
    (Open, Modifiers::COMMAND, Key::O),
    (Save, Modifiers::COMMAND, Key::S),
    (Undo, Modifiers::COMMAND, Key::Z),
    (Redo, Modifiers::COMMAND, Key::Y),
    (CopyText, Modifiers::COMMAND, Key::C),
    (Paste, Modifiers::COMMAND, Key::V),
    (Pin, Modifiers::NONE, Key::P),
    (Pin, Modifiers::COMMAND, Key::P),
    (SwitchScreen, Modifiers::COMMAND, Key::E),
    (ToggleLibrary, Modifiers::COMMAND, Key::B),
    (Search, Modifiers::COMMAND, Key::F),
    (Help, Modifiers::NONE, Key::F1),
    (Quit, Modifiers::COMMAND, Key::Q),
];

const GAME_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

impl Command {
    pub fn label(self) -> &'static str {
        match self {
            New => "New",
            Open => "Open…",
            Save => "Save",
            SaveAs => "Save as…",
            ExportCsv => "Export results as CSV…",
            ExportPng => "Export plots as PNG…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Restore => "Undo delete",
            CopySummary => "Copy summary for chat",
            CopyText => "Copy as text",
            Paste => "Paste text or link",
            Pin => "Pin to compare",
            SwitchScreen => "Switch between Odds and Compare",
            ToggleLibrary => "Show or hide the library",
            Search => "Search the library",
            Help => "Shortcuts and numbers",
        }
    }

    /// As this platform writes it; empty if there is none.
    pub fn shortcut(self, ctx: &Context) -> String {
        let found = SHORTCUTS.iter().find(|(command, ..)| *command == self);
        found.map_or_else(String::new, |&(_, modifiers, key)| {
            ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key))
        })
    }
}

impl App {
    pub(super) fn take_keys(&mut self, ctx: &Context) {
        if self.dialog.is_some() {
            return;
        }
        let typing = ctx.text_edit_focused();
        for (command, modifiers, key) in SHORTCUTS {
            // The clipboard's keys arrive as events of their own, below.
            let is_clipboard = matches!(command, CopyText | Paste);
            let is_for_text = matches!((command, modifiers), (Undo | Redo, _) | (Pin, Modifiers::NONE));
            if !(is_clipboard || typing && is_for_text) && ctx.input_mut(|input| input.consume_key(modifiers, key)) {
                self.perform(ctx, command);
            }
        }
        for (game, key) in GAME_KEYS.into_iter().enumerate().take(self.benches.len()) {
            if ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)) {
                self.switch_game(game);
            }
        }
        if typing {
            return;
        }
        let is_clipboard = |event: &&Event| matches!(event, Event::Copy | Event::Paste(_));
        match ctx.input(|input| input.events.iter().find(is_clipboard).cloned()) {
            Some(Event::Paste(text)) => self.paste(&text),
            Some(_) => self.perform(ctx, CopyText),
            None => {}
        }
    }

    pub(super) fn can(&self, command: Command) -> bool {
        let bench = self.bench();
        let has_document = self.screen == Sheet::Scenario || !bench.desk.comparison.scenarios.is_empty();
        match command {
            Undo => bench.history.can_undo() || self.deletion_is_newest(),
            Redo => bench.history.can_redo(),
            Restore => !self.library.deleted.is_empty(),
            Save | SaveAs | CopyText => has_document,
            CopySummary | ExportCsv | ExportPng => has_document && self.has_results(),
            _ => true,
        }
    }

    /// Whether the results on screen are all up to date.
    fn has_results(&self) -> bool {
        let bench = self.bench();
        match self.screen {
            Sheet::Scenario => self.report().is_some(),
            Sheet::Comparison => {
                let mut solvers = bench.columns.iter().zip(&bench.desk.comparison.scenarios);
                bench.columns.len() == bench.desk.comparison.scenarios.len()
                    && solvers.all(|(solver, it)| {
                        solver.error().is_some() || solver.last().is_some_and(|(game, _)| *game == it.game)
                    })
            }
        }
    }

    pub(super) fn perform(&mut self, ctx: &Context, command: Command) {
        if !self.can(command) {
            return;
        }
        ctx.request_repaint();
        let deletion_is_newest = self.deletion_is_newest();
        let bench = &mut self.benches[self.active];
        match command {
            New => {
                let document = match self.screen {
                    Sheet::Scenario => Document::Scenario(Scenario::new("Untitled", bench.desk.game().emptied())),
                    Sheet::Comparison => Document::Comparison(untitled_comparison(Vec::new())),
                };
                self.open_unchanged(document, None);
            }
            Open => self.ask_for_path(ctx, Purpose::Open),
            Save => self.save(self.screen),
            SaveAs => {
                if let Some(document) = bench.desk.document(self.screen) {
                    let sheet = bench.desk.id(self.screen);
                    self.ask_for_path(ctx, Purpose::SaveAs(sheet, Box::new(document)));
                }
            }
            ExportCsv => self.export_results(ctx),
            ExportPng => self.exports.png(ctx, self.name_on_screen(), None),
            Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Undo if deletion_is_newest => self.restore_deleted(),
            Undo => bench.history.undo(&mut bench.desk),
            Redo => bench.history.redo(&mut bench.desk),
            Restore => self.restore_deleted(),
            CopySummary => self.copy_summary(ctx),
            CopyText => self.copy_text(ctx),
            Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Pin => bench.desk.pin().unwrap_or_else(|refusal| self.toasts.say(refusal)),
            SwitchScreen if self.screen == Sheet::Scenario => self.screen = Sheet::Comparison,
            SwitchScreen => self.screen = Sheet::Scenario,
            ToggleLibrary => {
                let open = self.library_is_open(ctx);
                *open = !*open;
            }
            Search => {
                *self.library_is_open(ctx) = true;
                self.library.wants_focus = true;
            }
            Help => self.dialog = Some(Dialog::Help(super::help::Page::Numbers)),
        }
    }
}
