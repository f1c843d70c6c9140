//! A search whose findings are shown as they arrive.

use egui::Ui;

use crate::app::job::{Job, Task};
use crate::app::widgets;
use crate::games::SolveError;
use crate::games::ti4::advice::Question;

/// `S` holds the search's settings, and `V` its findings.
pub struct Stream<S, V> {
    pub job: Job<(Question, S), V>,
    /// The last findings that were whole.
    settled: Option<((Question, S), V)>,
}

impl<S, V> Default for Stream<S, V> {
    fn default() -> Self {
        Self { job: Job::default(), settled: None }
    }
}

pub struct Findings<'a, V> {
    pub question: &'a Question,
    pub value: &'a V,
    pub running: bool,
}

impl<S: Clone + PartialEq + Send + 'static, V: Clone + Send + 'static> Stream<S, V> {
    /// Draws the progress or the error, and gives what to draw under it. For the moment that a quick search takes, that
    /// is the findings before it, with `ui` deaf to clicks: a list that emptied at each edit would flicker.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        key: (Question, S),
        progress: impl Fn(&V) -> f32,
        work: impl FnOnce(&(Question, S), &Task<V>) -> Result<V, SolveError> + Send + 'static,
    ) -> Option<Findings<'_, V>> {
        let Self { job, settled } = self;
        job.run(ui.ctx(), &key, work);
        // The job's own figure is that of whichever solve spoke last.
        widgets::progress(ui, job.progress().map(|_| job.current().map_or(0.0, progress)));
        if let Some(error) = job.error() {
            widgets::error(ui, error);
            return None;
        }
        let running = job.is_running();
        if !running && settled.as_ref().is_none_or(|(of, _)| *of != key) {
            *settled = job.current().map(|value| (key, value.clone()));
        }
        if let Some(((question, _), value)) = settled.as_ref().filter(|_| running && job.progress().is_none()) {
            let alpha = std::mem::replace(&mut ui.visuals_mut().disabled_alpha, 1.0);
            ui.disable();
            ui.visuals_mut().disabled_alpha = alpha;
            return Some(Findings { question, value, running });
        }
        let ((question, _), value) = job.current().and(job.last())?;
        Some(Findings { question, value, running })
    }
}
