//! Both sides' survivors on one axis, from the attacker's best result to the defender's best.

use egui::{Align2, FontId, Ui, vec2};

use super::strip;
use crate::app::theme::palette;
use crate::app::widgets::Graph;
use crate::games::Side;
use crate::games::ti4::{Odds, Outcome, Remnant};
use crate::scenario::plugins::ti4::{OUTCOMES, shown};
use crate::scenario::{Series, percent};

/// Past this many bars for one outcome, neighbours share a bar.
const MOST_BARS: usize = 28;
/// A result this much rarer than its outcome's likeliest would only leave a gap, so it joins a neighbour's bar.
const TOO_RARE: f64 = 1.0 / 16.0;

/// Neighbouring remnants of one side, with the same outcome.
struct Bar<'a> {
    side: Side,
    remnants: &'a [Remnant],
}

impl Bar<'_> {
    fn chance(&self) -> f64 {
        self.remnants.iter().map(|remnant| remnant.chance).sum()
    }

    fn in_words(&self, odds: &Odds) -> String {
        let Some(main) = self.remnants.iter().max_by(|a, b| a.chance.total_cmp(&b.chance)) else {
            return String::new();
        };
        let outcome = main.outcome.name();
        if matches!(main.outcome, Outcome::Draw | Outcome::Stalemate) {
            return format!("{outcome}: {}", percent(shown::outcome(odds, &odds.outcomes, main.outcome)));
        }
        let [chance, or_better] = shown::remnant(odds, self.side, main).map(percent);
        let others = match self.remnants.len() - 1 {
            0 => String::new(),
            count => {
                let results = if count == 1 { "result" } else { "results" };
                let share = percent((self.chance() - main.chance).max(f64::MIN_POSITIVE));
                format!("\n\nThe bar also holds {count} rarer {results} close to this: {share}")
            }
        };
        format!(
            "{outcome} with {}\nChance: {chance}\nThis or better for the {}: {or_better}{others}",
            main.survivors, self.side
        )
    }
}

/// Cuts one outcome's remnants into bars, each of which is high enough to see.
fn cut(remnants: &[Remnant]) -> Vec<&[Remnant]> {
    let least = remnants.iter().map(|remnant| remnant.chance).fold(0.0, f64::max) * TOO_RARE;
    let (mut ends, mut gathered) = (Vec::new(), 0.0);
    for (end, remnant) in (1..).zip(remnants) {
        gathered += remnant.chance;
        if gathered >= least {
            ends.push(end);
            gathered = 0.0;
        }
    }
    // What is left over joins the last bar.
    ends.pop();
    let shared = (ends.len() + 1).div_ceil(MOST_BARS);
    let ends = ends.into_iter().skip(shared - 1).step_by(shared).chain([remnants.len()]);
    ends.scan(0, |start, end| Some(&remnants[std::mem::replace(start, end)..end])).collect()
}

fn bars(odds: &Odds) -> Vec<Bar<'_>> {
    let mut bars = Vec::new();
    for (outcome, _) in OUTCOMES {
        let is_defenders = matches!(outcome, Outcome::DefenderWins | Outcome::DefenderRetreats);
        let side = if is_defenders { Side::Defender } else { Side::Attacker };
        let mut by_outcome = odds.sides[side].remnants.chunk_by(|a, b| a.outcome == b.outcome);
        let Some(remnants) = by_outcome.find(|remnants| remnants[0].outcome == outcome) else { continue };
        let mut parts =
            if matches!(outcome, Outcome::Draw | Outcome::Stalemate) { vec![remnants] } else { cut(remnants) };
        if is_defenders {
            parts.reverse();
        }
        bars.extend(parts.into_iter().map(|remnants| Bar { side, remnants }));
    }
    bars
}

/// Returns the side whose bar was clicked.
pub fn show(ui: &mut Ui, odds: &Odds) -> Option<Side> {
    let bars = bars(odds);
    let height = (ui.available_width() * 0.38).clamp(160.0, 280.0);
    let mut graph = Graph::new("Survivors").chances().height(height).x_names(|_| String::new());
    for (outcome, tone) in OUTCOMES.into_iter().filter(|&(outcome, _)| odds.outcomes[outcome] > 0.0) {
        let own = bars.iter().enumerate().filter(|(_, bar)| bar.remnants[0].outcome == outcome);
        graph = graph.bars(Series::new(outcome.name(), tone, own.map(|(place, bar)| [place as f64, bar.chance()])));
    }
    let clicked = graph.hover(|place| bars[place as usize].in_words(odds)).show(ui);
    let axis = strip(ui, 0.0).translate(vec2(0.0, -12.0));
    for (side, text, anchor, indent) in [
        (Side::Attacker, "← more attackers left", Align2::LEFT_CENTER, 44.0),
        (Side::Defender, "more defenders left →", Align2::RIGHT_CENTER, -6.0),
    ] {
        if bars.iter().any(|bar| bar.side == side) {
            let place = anchor.pos_in_rect(&axis) + vec2(indent, 0.0);
            ui.painter().text(place, anchor, text, FontId::proportional(11.0), palette(ui).weak);
        }
    }
    clicked.map(|place| bars[place as usize].side)
}
