//! Matchups that fill in off the window's thread.

use std::sync::Arc;

use egui::{Align, Button, Id, Layout, Ui};

use crate::app::job::Job;
use crate::app::{requests, widgets};
use crate::games::heroscape::Matchups;
use crate::scenario::Table;
use crate::scenario::plugins::heroscape::matchups_title;

/// The matchups for the newest key. What is solved stays through a cancel or a hidden tab.
pub struct Filling<Key> {
    current: Option<(Key, Arc<Matchups>)>,
    /// Keyed by `attempt`, which each new key or resume raises.
    job: Job<u64, ()>,
    attempt: u64,
}

impl<Key> Default for Filling<Key> {
    fn default() -> Self {
        Self { current: None, job: Job::default(), attempt: 0 }
    }
}

impl<Key: PartialEq> Filling<Key> {
    /// Keeps the work going, and draws its progress with the buttons to cancel, resume and export.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        key: Key,
        make: impl FnOnce(&Key) -> Matchups,
        export: impl Fn(&Matchups) -> Table + Send + Sync + 'static,
    ) -> Arc<Matchups> {
        let kept = self.current.take().filter(|(known, _)| *known == key).map(|(_, matchups)| matchups);
        self.attempt += u64::from(kept.is_none());
        let matchups = kept.unwrap_or_else(|| Arc::new(make(&key)));
        self.current = Some((key, Arc::clone(&matchups)));
        let shared = Arc::clone(&matchups);
        self.job.run(ui.ctx(), &self.attempt, move |_, task| shared.fill(&task.watch));

        let (done, all) = matchups.progress();
        ui.horizontal(|ui| {
            ui.weak(if done == all { format!("{all} duels") } else { format!("{done} of {all} duels") });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // Means over some of the opponents would pass for the real ones in a file.
                if ui.add_enabled(done == all, Button::new("Export CSV…")).clicked() {
                    let matchups = Arc::clone(&matchups);
                    requests::export_large_csv(ui.ctx(), &matchups_title(&matchups), move || export(&matchups));
                }
                if self.job.progress().is_some() && ui.button("Cancel").clicked() {
                    self.job.stop();
                } else if !self.job.is_running() && done < all && ui.button("Resume").clicked() {
                    self.attempt += 1;
                    ui.ctx().request_repaint();
                }
            });
        });
        widgets::progress(ui, self.job.progress());
        if let Some(error) = self.job.error() {
            widgets::error(ui, error);
        }
        matchups
    }

    /// Changes whenever the matchups, or what is solved of them, do.
    pub fn revision(&self) -> Id {
        Id::unique((self.attempt, self.current.as_ref().map(|(_, matchups)| matchups.progress())))
    }

    pub fn suspend(&mut self) {
        self.job.suspend();
    }
}
