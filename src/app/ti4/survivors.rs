//! What each side has left, and going on from there.

use egui::{Align, Align2, Button, FontId, Label, Rect, RichText, Ui, vec2};

use super::{row_in, strip};
use crate::app::requests;
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, Graph};
use crate::games::Side;
use crate::games::ti4::{Battle, Odds, Outcome, Remnant, Sequel};
use crate::scenario::plugins::ti4::{OUTCOMES, chance_shown, tables};
use crate::scenario::{Series, Tone, percent};

/// Past this many bars for one outcome, neighbours share a bar.
const MOST_BARS: usize = 24;
const FEW_ROWS: usize = 8;
const ROW: f32 = 26.0;

pub struct SurvivorsTab {
    side: Side,
    sequel: Sequel,
    lists_all: bool,
}

impl Default for SurvivorsTab {
    fn default() -> Self {
        Self { side: Side::Attacker, sequel: Sequel::default(), lists_all: false }
    }
}

/// One bar of the plot: neighbouring remnants of one side, best first.
struct Bar<'a> {
    side: Side,
    remnants: &'a [Remnant],
}

impl Bar<'_> {
    fn chance(&self) -> f64 {
        self.remnants.iter().map(|remnant| remnant.chance).sum()
    }

    fn in_words(&self, odds: &Odds) -> String {
        let (best, worst) = (&self.remnants[0], &self.remnants[self.remnants.len() - 1]);
        let shown = |chance| percent(chance_shown(odds, chance));
        let left = match self.remnants {
            _ if best.outcome == Outcome::Draw => return format!("Draw: {}", shown(self.chance())),
            [only] => format!("The {} has {} left", self.side, only.survivors),
            all => format!(
                "One of {} results for the {}, from {} down to {}",
                all.len(),
                self.side,
                best.survivors,
                worst.survivors
            ),
        };
        format!("{}\n{left}: {}\nThis or better: {}", best.outcome.name(), shown(self.chance()), shown(worst.or_better))
    }
}

/// From the attacker's best result to the defender's best.
fn bars(odds: &Odds) -> Vec<Bar<'_>> {
    let mut bars = Vec::new();
    for (outcome, _) in OUTCOMES {
        let is_defenders = matches!(outcome, Outcome::DefenderWins | Outcome::DefenderRetreats);
        let side = if is_defenders { Side::Defender } else { Side::Attacker };
        let mut by_outcome = odds.sides[side].remnants.chunk_by(|a, b| a.outcome == b.outcome);
        let Some(remnants) = by_outcome.find(|remnants| remnants[0].outcome == outcome) else { continue };
        let is_single = matches!(outcome, Outcome::Draw | Outcome::Stalemate);
        let shared = if is_single { remnants.len() } else { remnants.len().div_ceil(MOST_BARS) };
        let start = bars.len();
        bars.extend(remnants.chunks(shared).map(|remnants| Bar { side, remnants }));
        if is_defenders {
            bars[start..].reverse();
        }
    }
    bars
}

impl SurvivorsTab {
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        let plotted = plot(ui, odds);
        ui.add_space(4.0);
        let listed = self.list(ui, battle, odds);
        if let Some(side) = plotted {
            self.side = side;
        }
        let next = listed?;
        let advice = match self.sequel {
            Sequel::NextFleet => format!("Now enter the {}'s next fleet.", self.side.other()),
            Sequel::SameFleet => "They face the same opponent afresh.".to_owned(),
            Sequel::Landing => "They now invade the planet.".to_owned(),
        };
        requests::notify(ui.ctx(), format!("The {} goes on with the survivors. {advice}", self.side));
        Some(next)
    }

    fn list(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        self.controls(ui, battle);
        let remnants = &odds.sides[self.side].remnants;
        let (listed, rest) = tables::likeliest(remnants, if self.lists_all { usize::MAX } else { FEW_ROWS });
        let header = strip(ui, 14.0);
        let (left, chance, or_better, _) = columns(header);
        for (text, cell, start) in
            [("Left alive", left, Align::Min), ("Chance", chance, Align::Max), ("Or better", or_better, Align::Max)]
        {
            let anchor = Align2([start, Align::Center]);
            ui.painter().text(anchor.pos_in_rect(&cell), anchor, text, FontId::proportional(11.0), palette(ui).weak);
        }
        let area = strip(ui, ROW * listed.len() as f32);
        let likeliest = listed.iter().map(|remnant| remnant.chance).fold(f64::MIN_POSITIVE, f64::max);
        let mut next = None;
        let unseen = ((ui.clip_rect().top() - area.top()) / ROW) as usize;
        for (place, remnant) in
            listed.iter().enumerate().skip(unseen).take((ui.clip_rect().height() / ROW) as usize + 2)
        {
            let line = Rect::from_min_size(area.min + vec2(0.0, ROW * place as f32), vec2(area.width(), ROW - 2.0));
            self.row(ui, line, odds, remnant, (place, remnant.chance / likeliest));
            let Some(sequel) = battle.sequel(self.side, remnant, self.sequel) else { continue };
            let button =
                Button::new(RichText::new("Continue").size(11.0).color(palette(ui).accent)).frame_when_inactive(false);
            let button = row_in(ui, line, Align::Max, ("continue", place)).add(button);
            if button.accessible_name(format!("Continue with {}", remnant.survivors)).clicked() {
                next = Some(sequel);
            }
        }
        ui.horizontal(|ui| {
            if remnants.len() > FEW_ROWS {
                let label = if self.lists_all {
                    "Show the likeliest".to_owned()
                } else {
                    format!("Show all {}", remnants.len())
                };
                self.lists_all ^= ui.button(label).clicked();
            }
            widgets::export_csv_button(ui, || tables::survivors(odds, self.side, usize::MAX));
            if rest > 0.0 {
                ui.weak(RichText::new(format!("The rest come to {}.", percent(rest))).size(12.0));
            }
        });
        next
    }

    fn controls(&mut self, ui: &mut Ui, battle: &Battle) {
        let line = strip(ui, 24.0);
        let sides = [(Side::Attacker, "Attacker's"), (Side::Defender, "Defender's")];
        widgets::segmented(&mut row_in(ui, line, Align::Min, "side"), &mut self.side, &sides);
        if !self.sequel.is_open(battle, self.side) {
            self.sequel = Sequel::default();
        }
        let name = |sequel| match sequel {
            Sequel::NextFleet => "against the next fleet",
            Sequel::SameFleet => "against the same fleet",
            Sequel::Landing => "onto the planet",
        };
        let text = RichText::new(format!("Continue {} ⏷", name(self.sequel))).size(12.0).weak();
        let button = row_in(ui, line, Align::Max, "sequel").add(Button::new(text).frame_when_inactive(false));
        egui::Popup::menu(&button.accessible_name("What the survivors face")).show(|ui| {
            for sequel in Sequel::ALL.into_iter().filter(|sequel| sequel.is_open(battle, self.side)) {
                ui.selectable_value(&mut self.sequel, sequel, format!("Continue {}", name(sequel)));
            }
        });
    }

    /// `share` is the length of the bar behind the row.
    fn row(&self, ui: &mut Ui, line: Rect, odds: &Odds, remnant: &Remnant, (place, share): (usize, f64)) {
        let palette = palette(ui);
        let (left, chance, or_better, _) = columns(line);
        let bar = line.with_max_x(line.left() + (left.right() - line.left()) * share as f32);
        ui.painter().rect_filled(line, 4, ui.visuals().faint_bg_color);
        ui.painter().rect_filled(bar, 4, palette.tint(palette.tone(tone(remnant.outcome))));
        let words = match remnant.outcome {
            won if won == Outcome::win(self.side) => remnant.survivors.to_string(),
            other => format!("{}: {}", other.name(), remnant.survivors),
        };
        row_in(ui, left, Align::Min, ("left", place)).add(Label::new(RichText::new(words).size(12.0)).truncate());
        let shown = |chance| percent(chance_shown(odds, chance));
        row_in(ui, chance, Align::Max, ("chance", place)).label(RichText::new(shown(remnant.chance)).size(12.0));
        row_in(ui, or_better, Align::Max, ("or better", place)).label(bold(shown(remnant.or_better)).size(12.0));
    }
}

fn tone(outcome: Outcome) -> Tone {
    OUTCOMES.into_iter().find(|&(other, _)| other == outcome).map_or(Tone::Draw, |(_, tone)| tone)
}

/// The survivors, their chance, the chance of that or better, and the button.
fn columns(line: Rect) -> (Rect, Rect, Rect, Rect) {
    let (rest, button) = line.split_left_right_at_x(line.right() - 68.0);
    let (rest, or_better) = rest.split_left_right_at_x(rest.right() - 60.0);
    let (left, chance) = rest.split_left_right_at_x(rest.right() - 52.0);
    (left.with_min_x(left.left() + 6.0), chance, or_better, button)
}

/// Returns the side whose bar was clicked.
fn plot(ui: &mut Ui, odds: &Odds) -> Option<Side> {
    let bars = bars(odds);
    let mut graph = Graph::new("Survivors").chances().height(170.0).x_names(|_| String::new());
    for (outcome, tone) in OUTCOMES.into_iter().filter(|&(outcome, _)| odds.outcomes[outcome] > 0.0) {
        let own = bars.iter().enumerate().filter(|(_, bar)| bar.remnants[0].outcome == outcome);
        graph = graph.bars(Series::new(outcome.name(), tone, own.map(|(place, bar)| [place as f64, bar.chance()])));
    }
    let clicked = graph.hover(|place| bars[place as usize].in_words(odds)).show(ui);
    let axis = strip(ui, 0.0).translate(vec2(0.0, -12.0));
    for (text, anchor, indent) in
        [("← more attackers left", Align2::LEFT_CENTER, 44.0), ("more defenders left →", Align2::RIGHT_CENTER, -6.0)]
    {
        let place = anchor.pos_in_rect(&axis) + vec2(indent, 0.0);
        ui.painter().text(place, anchor, text, FontId::proportional(11.0), palette(ui).weak);
    }
    clicked.map(|place| bars[place as usize].side)
}
