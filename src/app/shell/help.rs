//! The Help dialog.

use egui::{Context, Key, KeyboardShortcut, Modifiers, ScrollArea, Sides, Ui};

use super::command::Command;
use crate::app::theme::bold;
use crate::app::widgets::{hint, icon_button, section, table, tabs};
use crate::scenario::Table;
use crate::scenario::library::DataFolder;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Numbers,
    Shortcuts,
    About,
}

type Glossary = &'static [(&'static str, &'static str)];

const EVERY_GAME: Glossary = &[
    ("Exact", "Worked out over every way the dice can fall. The same setup always gives the same answer."),
    (
        "Simulated",
        "The setup was too large for that, so the dice were rolled many times. The true chance is within the ± shown, \
         19 times in 20.",
    ),
    ("> 99.9 % and < 0.1 %", "Nearly certain, and nearly impossible. Only a certainty reads 100 % or 0 %."),
    ("Points", "The gap between two chances: going from 60 % to 63 % is +3 points."),
    ("Expected", "The average if you played the same fight very many times."),
    ("Baseline", "The column of a comparison that the others are measured against."),
];

/// Returns whether it was closed.
pub fn show(ui: &mut Ui, page: &mut Page, (game, glossary): (&str, Glossary), folder: &DataFolder) -> bool {
    let room = ui.ctx().content_rect().size();
    ui.set_width((room.x - 70.0).min(560.0));
    let close = |ui: &mut Ui| icon_button(ui, "×", "Close").clicked();
    let (_, closed) = Sides::new().show(ui, |ui| ui.heading("Oddsmith help"), close);
    tabs(ui, page, &[(Page::Numbers, "What the numbers mean"), (Page::Shortcuts, "Shortcuts"), (Page::About, "About")]);
    let height = (room.y - 150.0).min(500.0);
    ui.spacing_mut().scroll.floating_allocated_width = 10.0;
    let area = ScrollArea::vertical().id_salt(*page as u8).max_height(height).min_scrolled_height(height);
    area.auto_shrink(false).show(ui, |ui| match page {
        Page::Numbers => {
            terms(ui, game, glossary);
            terms(ui, "In every game", EVERY_GAME);
        }
        Page::Shortcuts => table(ui, &shortcuts(ui.ctx())),
        Page::About => about(ui, folder),
    });
    closed
}

fn terms(ui: &mut Ui, title: &str, glossary: Glossary) {
    section(ui, title);
    for (term, meaning) in glossary {
        ui.add_space(3.0);
        ui.label(bold(*term));
        ui.add_space(-3.0);
        ui.label(*meaning);
    }
}

fn shortcuts(ctx: &Context) -> Table {
    use Command::*;
    let with_command = |key| ctx.format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key));
    let commands = [
        Pin,
        SwitchScreen,
        Undo,
        Redo,
        New,
        Open,
        Save,
        SaveAs,
        CopySummary,
        CopyText,
        Paste,
        ToggleLibrary,
        Search,
        Help,
        Quit,
    ];
    let others = [
        ("Switch game", format!("{}, 2, 3…", with_command(Key::Num1))),
        ("Zoom in, out, and back", format!("{}, Minus, 0", with_command(Key::Plus))),
        ("Move between controls", "Tab, Shift+Tab".to_owned()),
        ("Press the control in focus", "Space or Enter".to_owned()),
        ("Change a number", "Type it, ↑ ↓, or scroll over it".to_owned()),
        ("Pick from a list", "Type, ↑ ↓, Enter".to_owned()),
        ("Pick a cell of a map", "Arrow keys, Enter".to_owned()),
        ("Save one plot as a picture", "Right-click it".to_owned()),
    ];
    let rows = commands
        .map(|command| (command.label().trim_end_matches('…'), command.shortcut(ctx)))
        .into_iter()
        .chain(others);
    Table::new("Shortcuts", ["To do this", "Press"], rows.map(|(action, keys)| vec![action.into(), keys.into()]))
}

fn about(ui: &mut Ui, folder: &DataFolder) {
    section(ui, concat!("Oddsmith ", env!("CARGO_PKG_VERSION")));
    ui.label("Exact odds, and the best move, for board-game fights.");
    ui.label("An unofficial fan tool. The games and their names belong to their publishers, who have no part in it.");
    section(ui, "Your library and unsaved work are in");
    ui.add(egui::Label::new(folder.0.display().to_string()).selectable(true));
    ui.add_space(8.0);
    hint(
        ui,
        "Free software under the MIT licence. Set in Inter, by the Inter Project Authors, under the SIL Open Font License.",
    );
}
