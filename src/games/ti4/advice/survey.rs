//! All the advice that needs no further question: the order, best play, retreats, and what things are worth.

use std::sync::{Arc, Mutex, PoisonError};

use super::order::{BestOrder, OrderSearch};
use super::orderings::order_steers_effects;
use super::{BestRetreat, Depth, Question, Score, Worth, best_retreat, threats, worth};
use crate::games::SolveError;
use crate::games::ti4::{Battle, BestPlay, RetreatMap, best_play, retreat_map};
use crate::odds::{Method, Watch};

#[derive(Debug)]
pub enum Part<T> {
    Pending,
    /// It does not apply, or the battle is too large for it.
    Absent,
    Ready(Arc<T>),
}

impl<T> Part<T> {
    pub fn ready(&self) -> Option<&T> {
        if let Self::Ready(part) = self { Some(part) } else { None }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Pending => Self::Pending,
            Self::Absent => Self::Absent,
            Self::Ready(part) => Self::Ready(Arc::clone(part)),
        }
    }
}

impl<T> From<Option<T>> for Part<T> {
    fn from(part: Option<T>) -> Self {
        part.map_or(Self::Absent, |part| Self::Ready(Arc::new(part)))
    }
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub question: Question,
    pub as_given: Score,
    pub order: Part<BestOrder>,
    pub play: Part<BestPlay>,
    pub retreat: Part<BestRetreat>,
    pub retreat_map: Part<RetreatMap>,
    pub worth: Part<Vec<Worth>>,
    pub threats: Part<Vec<Worth>>,
}

impl Advice {
    /// The share of the parts that have arrived.
    pub fn progress(&self) -> f32 {
        let pending = [
            self.order.is_pending(),
            self.play.is_pending(),
            self.retreat.is_pending(),
            self.retreat_map.is_pending(),
            self.worth.is_pending(),
            self.threats.is_pending(),
        ];
        // The order may still improve once all are here.
        pending.iter().filter(|&&pending| !pending).count() as f32 / (pending.len() + 1) as f32
    }
}

/// Works on the parts side by side. `publish` hears of each as it arrives.
pub fn advise(
    question: &Question,
    depth: Depth,
    watch: &Watch,
    publish: impl Fn(&Advice) + Sync,
) -> Result<Advice, SolveError> {
    question.check()?;
    let as_given = question.score(&question.battle, watch)?;
    let advice = Mutex::new(Advice {
        question: question.clone(),
        as_given,
        order: Part::Pending,
        play: Part::Pending,
        retreat: Part::Pending,
        retreat_map: Part::Pending,
        worth: Part::Pending,
        threats: Part::Pending,
    });
    let update = |change: &mut dyn FnMut(&mut Advice)| {
        let mut advice = advice.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut advice);
        publish(&advice);
    };
    // Stores one part, and tells of it.
    macro_rules! arrive {
        ($field:ident, $part:expr) => {{
            let part = Part::from($part);
            update(&mut |advice| advice.$field = part.clone());
        }};
    }
    update(&mut |_| {});
    let exact = as_given.method.is_exact();
    let hits = || -> Result<(), SolveError> {
        let play =
            |battle: &Battle| if exact { best_play(battle, question.side, question.goal, watch) } else { Ok(None) };
        let mut search = OrderSearch::start(question, as_given, watch)?;
        arrive!(order, Some(search.result(None)?));
        if order_steers_effects(&question.battle, question.side) {
            // Best play leaves such choices to the order, so it needs the best one, and is no bound on the others.
            search.finish(None, depth)?;
            let order = search.result(None)?;
            arrive!(order, Some(order.clone()));
            arrive!(play, at_least(play(order.applied.as_ref().unwrap_or(&question.battle))?, &order, question));
        } else {
            let play = play(&question.battle)?;
            let bound = play.as_ref().map(|play| play.value);
            arrive!(play, play.clone());
            search.finish(bound, depth)?;
            let order = search.result(bound)?;
            arrive!(play, at_least(play, &order, question));
            arrive!(order, Some(order));
        }
        Ok(())
    };
    let rest = || -> Result<(), SolveError> {
        // A simulation is too slow to repeat for every card, and too rough to rank them.
        arrive!(worth, exact.then(|| worth(question, as_given, watch)).transpose()?);
        arrive!(threats, exact.then(|| threats(question, as_given, watch)).transpose()?);
        arrive!(retreat, best_retreat(question, watch)?);
        arrive!(retreat_map, exact.then(|| retreat_map(&question.battle, question.side, watch)).transpose()?.flatten());
        Ok(())
    };
    let (hits, rest) = rayon::join(hits, rest);
    hits.and(rest)?;
    Ok(advice.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The two solvers round differently, which must not make best play look worse than an order that equals it.
fn at_least(mut play: Option<BestPlay>, order: &BestOrder, question: &Question) -> Option<BestPlay> {
    let tie = question.tie(Method::EXACT);
    play.iter_mut().filter(|play| (play.value - order.value).abs() <= tie).for_each(|play| play.value = order.value);
    play
}
