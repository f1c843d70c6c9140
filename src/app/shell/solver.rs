//! Solves the setups on screen in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use crate::app::job::{Job, Task};
use crate::games::SolveError;
use crate::odds::{Method, Simulation};
use crate::scenario::{Chart, Game, Report, Solved};

/// A simulated answer is sharpened until it has this many trials or has had this long.
const ENOUGH_TRIALS: u64 = 4_000_000;
const ENOUGH_TIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Answer {
    pub solved: Arc<dyn Solved>,
    pub report: Report,
    pub took: Duration,
    /// Only in a comparison, where they arrive after the report.
    pub charts: Vec<Chart>,
}

pub type Solver = Job<Game, Answer>;

pub fn solve(solver: &mut Solver, ctx: &Context, game: &Game) {
    solver.run(ctx, game, answer);
}

pub fn solve_with_charts(solver: &mut Solver, ctx: &Context, game: &Game) {
    solver.run(ctx, game, |game, task| {
        let answer = answer(game, task)?;
        task.publish(answer.clone());
        Ok(Answer { charts: answer.solved.charts(&task.watch)?, ..answer })
    });
}

fn answer(game: &Game, task: &Task<Answer>) -> Result<Answer, SolveError> {
    let start = Instant::now();
    let mut simulation = None;
    loop {
        let solved: Arc<dyn Solved> = game.setup().answer(simulation, &task.watch)?.into();
        let answer = Answer { took: start.elapsed(), report: solved.report(), solved, charts: Vec::new() };
        match answer.report.method {
            Method::Simulated { trials } if trials < ENOUGH_TRIALS && answer.took < ENOUGH_TIME => {
                simulation = Some(Simulation { trials: trials.max(1) * 4, seed: trials });
                task.publish(answer);
            }
            _ => return Ok(answer),
        }
    }
}
