//! The bar across the top of the window.

use egui::{Align, Button, Layout, MenuBar, ThemePreference, Ui};

use super::App;
use super::command::Command::{self, *};
use super::desk::Sheet;
use super::dialog::Dialog;
use super::help::Page;
use crate::app::widgets::{icon_button, segmented};
use crate::games::Side;

/// In a narrower window the games move into a menu.
const ROOM_FOR_GAMES: f32 = 940.0;

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let wide = ui.available_width() >= ROOM_FOR_GAMES;
        let games: Vec<_> = self.benches.iter().map(|bench| bench.desk.game().setup().title()).enumerate().collect();
        let mut game = self.active;
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.set_min_height(24.0);
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 1.0;
            self.command_icon(ui, "☰", ToggleLibrary);
            ui.menu_button("File", |ui| self.file_menu(ui));
            ui.menu_button("Edit", |ui| {
                self.items(ui, &[&[Undo, Redo, Restore], &[CopySummary, CopyText, Paste], &[Pin]])
            });
            ui.menu_button("View", |ui| self.view_menu(ui));
            ui.menu_button("Help", |ui| {
                self.items(ui, &[&[Help]]);
                if ui.button("About Oddsmith").clicked() {
                    self.dialog = Some(Dialog::Help(Page::About));
                }
            });
            if !wide {
                ui.menu_button("Game", |ui| {
                    for &(index, title) in &games {
                        ui.selectable_value(&mut game, index, title);
                    }
                });
            }
            ui.set_style(style);
            if wide {
                ui.add_space(18.0);
                segmented(ui, &mut game, &games);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let compare = match self.bench().desk.comparison.scenarios.len() {
                    0 => "Compare".to_owned(),
                    columns => format!("Compare ({columns})"),
                };
                segmented(ui, &mut self.screen, &[(Sheet::Scenario, "Odds"), (Sheet::Comparison, &compare)]);
                ui.add_space(6.0);
                self.command_icon(ui, "↪", Redo);
                self.command_icon(ui, "↩", Undo);
            });
        });
        if game != self.active {
            self.switch_game(game);
        }
    }

    fn command_icon(&mut self, ui: &mut Ui, icon: &str, command: Command) {
        if ui.add_enabled_ui(self.can(command), |ui| icon_button(ui, icon, command.label())).inner.clicked() {
            self.perform(ui.ctx(), command);
        }
    }

    /// Menu items in groups with lines between.
    pub(super) fn items(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                let item = Button::new(command.label()).shortcut_text(command.shortcut(ui.ctx()));
                if ui.add_enabled(self.can(command), item).accessible_name(command.label()).clicked() {
                    self.perform(ui.ctx(), command);
                }
            }
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.items(ui, &[&[New, Open], &[Save, SaveAs]]);
        self.save_side_items(ui);
        ui.separator();
        self.items(ui, &[&[ExportCsv, ExportPng], &[Quit]]);
    }

    fn save_side_items(&mut self, ui: &mut Ui) {
        let Some(noun) = self.bench().desk.game().setup().side_noun() else { return };
        for side in Side::BOTH {
            if ui
                .add_enabled(self.screen == Sheet::Scenario, Button::new(format!("Save the {side}'s {noun}…")))
                .clicked()
            {
                self.ask_to_save_side(side);
            }
        }
    }

    pub(super) fn ask_to_save_side(&mut self, side: Side) {
        let name = format!("{}: {side}", self.scenario().name);
        self.dialog = Some(Dialog::NameSide { side, name });
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.items(ui, &[&[SwitchScreen, ToggleLibrary, Search]]);
        ui.separator();
        let mut theme = ui.ctx().options(|options| options.theme_preference);
        ui.radio_value(&mut theme, ThemePreference::System, "Theme of the system");
        ui.radio_value(&mut theme, ThemePreference::Light, "Light");
        ui.radio_value(&mut theme, ThemePreference::Dark, "Dark");
        ui.ctx().set_theme(theme);
        ui.separator();
        egui::gui_zoom::zoom_menu_buttons(ui);
    }
}
