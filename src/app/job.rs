//! Work that runs off the window's thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::mutex::Mutex;
use egui::{Context, Id};

use crate::games::SolveError;
use crate::odds::Watch;
use crate::scenario::guarded;

/// Work that takes less than this shows no progress, so that quick answers do not flicker.
const SLOW: Duration = Duration::from_millis(120);

/// The value worked out from the newest key. Asking for another key cancels the work on the one before.
pub struct Job<K, V> {
    wanted: Option<K>,
    running: Option<Running<V>>,
    last: Option<(K, V)>,
    error: Option<String>,
}

struct Running<V> {
    task: Arc<Task<V>>,
    started: Instant,
}

impl<V> Drop for Running<V> {
    fn drop(&mut self) {
        self.task.watch.cancel();
    }
}

/// The worker's end of a [`Job`].
pub struct Task<V> {
    pub watch: Watch,
    mail: Mutex<Mail<V>>,
    ctx: Context,
}

struct Mail<V> {
    value: Option<V>,
    end: Option<Result<(), String>>,
}

impl<V> Task<V> {
    /// Shows a partial result while the work goes on.
    pub fn publish(&self, value: V) {
        self.mail.lock().value = Some(value);
        self.ctx.request_repaint();
    }

    fn finish(&self, result: Result<V, String>) {
        let mut mail = self.mail.lock();
        mail.end = Some(result.map(|value| mail.value = Some(value)));
        drop(mail);
        if self.watch.check().is_ok() {
            self.ctx.request_repaint();
        }
    }
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Self { wanted: None, running: None, last: None, error: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + 'static> Job<K, V> {
    /// Call this in every frame that shows the value. It starts `work` if `key` is new, and collects what has arrived.
    pub fn run(
        &mut self,
        ctx: &Context,
        key: &K,
        work: impl FnOnce(&K, &Task<V>) -> Result<V, SolveError> + Send + 'static,
    ) {
        if !self.is_for(key) {
            self.start(ctx, key.clone(), work);
        }
        let Some(running) = &self.running else { return };
        let mut mail = running.task.mail.lock();
        let (value, end) = (mail.value.take(), mail.end.take());
        drop(mail);
        if let Some(value) = value {
            self.last = Some((key.clone(), value));
            self.error = None;
        }
        match end {
            Some(end) => (self.running, self.error) = (None, end.err()),
            None => ctx.request_repaint_after(SLOW),
        }
    }

    /// Whether `key` is the one last asked for.
    pub fn is_for(&self, key: &K) -> bool {
        self.wanted.as_ref() == Some(key)
    }

    fn start(
        &mut self,
        ctx: &Context,
        key: K,
        work: impl FnOnce(&K, &Task<V>) -> Result<V, SolveError> + Send + 'static,
    ) {
        let mail = Mutex::new(Mail { value: None, end: None });
        let task = Arc::new(Task { watch: Watch::default(), mail, ctx: ctx.clone() });
        self.running = Some(Running { task: Arc::clone(&task), started: Instant::now() });
        self.wanted = Some(key.clone());
        self.error = None;
        let busy = busy_token(ctx);
        std::thread::spawn(move || {
            task.finish(guarded(|| {
                // With a pool of its own, no job queues behind another's parallel work.
                let pool = rayon::ThreadPoolBuilder::new().build();
                let task = &task;
                pool.map_err(|error| SolveError::Invalid(error.to_string()))?.install(move || work(&key, task))
            }));
            drop(busy);
        });
    }

    /// The value, whole or partial, for the key last asked for.
    pub fn current(&self) -> Option<&V> {
        self.last().filter(|(key, _)| Some(*key) == self.wanted.as_ref()).map(|(_, value)| value)
    }

    /// The newest value and the key that it came from, which may be out of date.
    pub fn last(&self) -> Option<(&K, &V)> {
        self.last.as_ref().map(|(key, value)| (key, value))
    }

    /// Why the work for the key last asked for failed.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The share done, once the work has run long enough to be worth a progress bar.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().filter(|running| running.started.elapsed() >= SLOW).map(|run| run.task.watch.progress())
    }

    /// Stops the work and keeps what it has published. The same key does not start it again.
    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Stops unfinished work so that the next [`Self::run`] starts it again, as when its tab is hidden.
    pub fn suspend(&mut self) {
        if self.running.take().is_some() {
            self.wanted = None;
        }
    }
}

/// Each worker holds a clone for as long as it runs.
pub(super) fn busy_token(ctx: &Context) -> Arc<()> {
    ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default::<Arc<()>>(Id::unique("busy workers"))))
}

/// Whether any job of this window is still at work.
pub fn is_busy(ctx: &Context) -> bool {
    // One reference is the context's, and one is ours.
    Arc::strong_count(&busy_token(ctx)) > 2
}
