//! Copying and pasting.

use egui::Context;

use super::App;
use super::desk::Sheet;
use super::origin::Origin;
use crate::scenario::{share, text};

/// More would make a message that covers the results.
const MOST_NAMED: usize = 3;

impl App {
    pub(super) fn copy_summary(&mut self, ctx: &Context) {
        ctx.copy_text(match (self.screen, self.report()) {
            (Sheet::Comparison, _) => {
                share::comparison_summary(&self.bench().desk.comparison, &self.bench().column_reports())
            }
            (Sheet::Scenario, Some(report)) => share::summary(self.scenario(), report),
            (Sheet::Scenario, None) => return,
        });
        self.toasts.say("Copied a summary to paste into a chat.");
    }

    pub(super) fn copy_text(&mut self, ctx: &Context) {
        if let Some(document) = self.bench().desk.document(self.screen) {
            ctx.copy_text(text::write(&document));
            self.toasts.say("Copied as text. Pasting it into any Oddsmith window opens it.");
        }
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        match share::read_pasted(pasted) {
            Ok((mut document, left_out)) => {
                if document.name().is_empty() {
                    *document.labels_mut().0 = "Pasted".to_owned();
                }
                *document.labels_mut().2 = false;
                self.open(document, Origin::default());
                if !left_out.is_empty() {
                    let (named, rest) = left_out.split_at(left_out.len().min(MOST_NAMED));
                    let more = if rest.is_empty() { "" } else { ". The notes list the rest." };
                    self.toasts.problem(format!("Not carried over from the link: {}{more}", named.join("; ")));
                }
            }
            Err(cause) => self.toasts.problem(format!("Could not read what was pasted: {cause}")),
        }
    }
}
