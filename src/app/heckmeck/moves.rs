//! What to do now: a card for each move, which a click takes.

use egui::{Align2, FontId, Label, Rect, RichText, StrokeKind, Ui, Vec2, vec2};

use super::pieces;
use crate::app::theme::{bold, bold_font, palette};
use crate::app::{requests, widgets};
use crate::games::heckmeck::{Face, Goal, Move, Odds, Position};
use crate::odds::Sampler;
use crate::scenario::percent;
use crate::scenario::plugins::heckmeck::{cost, figure, in_unit};

const CARD_HEIGHT: f32 = 78.0;
const WIDEST_CARD: f32 = 140.0;

struct Card {
    /// `None` ends the turn after a dead roll.
    action: Option<Move>,
    value: String,
    verdict: String,
    advised: bool,
}

/// Returns the position after the move that was clicked.
pub fn show(ui: &mut Ui, position: &Position, odds: &Odds) -> Option<Position> {
    let cards = cards(odds, position.goal);
    let clicked = widgets::card(ui, |ui| {
        ui.add(Label::new(bold(instruction(odds, position.goal)).size(16.0)).truncate());
        let gaps = ui.spacing().item_spacing.x * (cards.len() - 1) as f32;
        let width = ((ui.available_width() - gaps) / cards.len() as f32).floor().min(WIDEST_CARD);
        let row = ui.horizontal(|ui| cards.iter().filter(|card| card.show(ui, position, width)).last());
        for line in remarks(odds) {
            ui.add(Label::new(RichText::new(line).size(12.0).weak()).truncate());
        }
        row.inner
    });
    let action = clicked.inner?.action;
    if let Some(ending) = odds.ending.filter(|_| action != Some(Move::Roll)) {
        requests::notify(ui.ctx(), format!("That turn {ending}."));
    }
    let mut next = position.clone();
    match action {
        Some(action) => next.play(action, &mut Sampler::new(rand::random())),
        None => next.end_turn(),
    }
    Some(next)
}

fn instruction(odds: &Odds, goal: Goal) -> String {
    match (odds.best_move(goal), odds.turn.dice_left) {
        (None, _) if odds.is_dead_roll() => "Dead roll: there is no new face".into(),
        (None, _) => format!("{goal} is out of reach"),
        (Some(Move::Roll), 1) => "Roll the last die".into(),
        (Some(Move::Roll), dice) => format!("Roll {dice} dice"),
        (Some(Move::Stop), _) => format!("Stop on {}", odds.turn.total),
        (Some(keep), _) => keep.to_string(),
    }
}

/// Always two lines, so that what lies below stays put.
fn remarks(odds: &Odds) -> [String; 2] {
    let first = match odds.ending {
        Some(ending) if odds.is_dead_roll() => format!("The turn {ending}."),
        Some(ending) => format!("Stopping {ending}."),
        None if odds.dead_roll_chance.is_some() => "Enter your own roll, or click the card to roll at random.".into(),
        None => "Each card shows what the move is worth, and what it gives up.".into(),
    };
    let second = match odds.dead_roll_chance {
        Some(0.0) => "The first roll cannot be dead.".into(),
        None => "Click a card to take that move.".into(),
        Some(chance) => format!("The chance that the next roll is dead is {}.", percent(chance)),
    };
    [first, second]
}

fn cards(odds: &Odds, goal: Goal) -> Vec<Card> {
    if odds.is_dead_roll() {
        return vec![Card {
            action: None,
            value: figure(odds, goal).to_string(),
            verdict: "bust".into(),
            advised: false,
        }];
    }
    let best = odds.best_move(goal);
    let cards = odds.choices(goal).into_iter().map(|choice| Card {
        action: Some(choice.action),
        value: in_unit(goal, choice.value).to_string(),
        verdict: match best {
            None => String::new(),
            Some(best) if best == choice.action => "best".into(),
            Some(_) => cost(goal, &choice).to_string(),
        },
        advised: best.is_some() && choice.cost == 0.0,
    });
    cards.collect()
}

impl Card {
    fn show(&self, ui: &mut Ui, position: &Position, width: f32) -> bool {
        let palette = palette(ui);
        let title = match self.action {
            Some(Move::Roll) => "Roll at random".to_owned(),
            Some(action) => action.to_string(),
            None => "End the turn".to_owned(),
        };
        let name = format!("{title}: {} {}", self.value, self.verdict);
        let response = pieces::button(ui, vec2(width, CARD_HEIGHT), name.trim_end());
        let (rect, painter) = (response.rect, ui.painter());
        let (fill, edge) =
            if self.advised { (palette.tint(palette.good), palette.good) } else { (palette.page, palette.line) };
        painter.rect(rect, 8, fill, (1.0, edge), StrokeKind::Inside);
        let at = |y: f32| rect.center_top() + vec2(0.0, y);
        let text = |y, text: &str, font, colour| painter.text(at(y), Align2::CENTER_CENTER, text, font, colour);
        if let Some(Move::Keep(face)) = self.action {
            let count = position.rolled.iter().flatten().filter(|&&die: &&Face| die == face).count();
            pieces::die(painter, Rect::from_center_size(at(20.0) - vec2(10.0, 0.0), Vec2::splat(24.0)), face);
            painter.text(
                at(20.0) + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                format!("×{count}"),
                FontId::proportional(13.0),
                palette.text,
            );
        } else {
            text(20.0, &title, FontId::proportional(14.0), palette.text);
        }
        text(46.0, &self.value, bold_font((width / 4.6).min(15.0)), palette.text);
        text(64.0, &self.verdict, FontId::proportional(12.0), if self.advised { palette.good } else { palette.weak });
        response.on_hover_text(title).clicked()
    }
}
