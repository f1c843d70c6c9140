//! Messages at the foot of the window.

use egui::{Align2, Area, Context, Frame, Id, Label, Order, vec2};

use super::command::Command;
use crate::app::theme::palette;
use crate::app::widgets::icon_button;

const SECONDS_SHOWN: f64 = 6.0;
const MOST_SHOWN: usize = 4;

struct Toast {
    text: String,
    /// Stays until it is dismissed.
    is_problem: bool,
    action: Option<Command>,
    shown_since: Option<f64>,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn say(&mut self, text: impl Into<String>) {
        self.add(text.into(), false, None);
    }

    pub fn offer(&mut self, text: impl Into<String>, action: Command) {
        self.add(text.into(), false, Some(action));
    }

    pub fn problem(&mut self, text: impl Into<String>) {
        self.add(text.into(), true, None);
    }

    fn add(&mut self, text: String, is_problem: bool, action: Option<Command>) {
        self.0.retain(|toast| toast.text != text && (toast.is_problem || is_problem));
        self.0.push(Toast { text, is_problem, action, shown_since: None });
    }

    /// Returns the action that was clicked.
    pub fn show(&mut self, ctx: &Context) -> Option<Command> {
        let now = ctx.time();
        self.0.retain_mut(|toast| {
            let left = *toast.shown_since.get_or_insert(now) + SECONDS_SHOWN - now;
            if !toast.is_problem && left > 0.0 {
                ctx.request_repaint_after_secs(left as f32);
            }
            toast.is_problem || left > 0.0
        });
        if self.0.is_empty() {
            return None;
        }
        let (mut dismissed, mut action) = (None, None);
        let width = (ctx.content_rect().width() - 40.0).min(480.0);
        let area =
            Area::new(Id::unique("toasts")).order(Order::Foreground).anchor(Align2::RIGHT_BOTTOM, vec2(-14.0, -12.0));
        area.show(ctx, |ui| {
            let palette = palette(ui);
            for (index, toast) in self.0.iter().enumerate().skip(self.0.len().saturating_sub(MOST_SHOWN)) {
                let (icon, colour) = if toast.is_problem { ("⚠", palette.warning) } else { ("ℹ", palette.accent) };
                Frame::popup(ui.style()).stroke((1.0, colour)).inner_margin(10).show(ui, |ui| {
                    ui.set_width(width - 22.0);
                    egui::Sides::new().shrink_left().wrap().show(
                        ui,
                        |ui| {
                            ui.colored_label(colour, icon);
                            ui.add(Label::new(&toast.text).wrap());
                        },
                        |ui| {
                            if icon_button(ui, "×", "Dismiss").clicked() {
                                dismissed = Some(index);
                            }
                            if let Some(command) = toast.action.filter(|command| ui.button(command.label()).clicked()) {
                                (dismissed, action) = (Some(index), Some(command));
                            }
                        },
                    );
                });
            }
        });
        if let Some(index) = dismissed {
            self.0.remove(index);
        }
        action
    }
}

/// A name short enough to quote in a message.
pub fn quoted(name: &str) -> String {
    const LONGEST: usize = 50;
    let more = if name.chars().count() > LONGEST { "…" } else { "" };
    format!("“{}{more}”", name.chars().take(LONGEST).collect::<String>())
}
