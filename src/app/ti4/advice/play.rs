//! Best play: the answer to this round's hits.

use egui::Ui;

use super::{tip, working};
use crate::app::widgets::{self, Stepper};
use crate::games::ti4::advice::{Advice, Part, Question};
use crate::games::ti4::{Answer, BEST_PLAY_LIMIT, Battle, BestPlay};
use crate::scenario::plugins::ti4::advice::{Tip, tables, words};
use crate::scenario::{Table, Value};

#[derive(Default)]
pub struct Round {
    /// The hits taken and scored that the player entered, and the battle that they are for.
    entered: Option<(Question, [u16; 2])>,
}

impl Round {
    pub fn show(&mut self, ui: &mut Ui, advice: &Advice) -> Option<Battle> {
        let play = match &advice.play {
            Part::Pending => return working(ui),
            Part::Absent => {
                widgets::note(ui, &format!("This battle is too large for best play. {BEST_PLAY_LIMIT}"));
                return tip::show(ui, &Tip::order(advice)?);
            }
            Part::Ready(play) => play,
        };
        Tip::play(advice).and_then(|advised| tip::show(ui, &advised));
        let Some(likeliest) = play.answers.iter().max_by(|a, b| a.chance.total_cmp(&b.chance)) else {
            widgets::hint(
                ui,
                "There is no answer for this round's dice: the combat is over, or a choice or other dice come first.",
            );
            return None;
        };
        let question = &advice.question;
        self.entered.take_if(|(asked, _)| asked != question);
        let (_, hits) = self.entered.get_or_insert_with(|| (question.clone(), [likeliest.taken, likeliest.dealt]));
        widgets::section(ui, &format!("Round {}: how did the dice fall?", play.first_dice.round.unwrap_or(1)));
        enter(ui, play, hits);
        let [taken, dealt] = *hits;
        let answer = play.answers.iter().find(|answer| (answer.taken, answer.dealt) == (taken, dealt));
        let applied = match answer {
            Some(answer) => tip::show(ui, &advised(question, answer)),
            None => {
                widgets::note(ui, "The dice cannot fall this way, or next to never do.");
                None
            }
        };
        if question.battle.round.is_none() {
            let caveat = "This is for the fleets as entered. If cannon or barrage took units, remove those first.";
            widgets::hint(ui, caveat);
        }
        let row = |answer: &Answer| {
            let hits = Value::Text(answer.taken.to_string());
            vec![hits, words::taking(&answer.steps).into(), words::level(question.goal, answer.value)]
        };
        let rows = play.answers.iter().filter(|answer| answer.dealt == dealt).map(row);
        let after = format!("{} after", words::measure(question.goal));
        widgets::table(ui, &Table::new("Answers", ["Hits", "Best way to take them", &after], rows));
        widgets::export_csv_button(ui, || tables::answers(question.goal, &play.answers));
        applied
    }
}

fn enter(ui: &mut Ui, play: &BestPlay, [taken, dealt]: &mut [u16; 2]) {
    let most = |hits: fn(&Answer) -> u16| play.answers.iter().map(hits).max().unwrap_or(0);
    ui.horizontal(|ui| {
        ui.label("Hits taken");
        ui.add(Stepper::new(taken, 0..=most(|answer| answer.taken), "hits taken"));
        ui.add_space(10.0);
        ui.label("Hits scored");
        ui.add(Stepper::new(dealt, 0..=most(|answer| answer.dealt), "hits scored"));
    });
}

fn advised(question: &Question, answer: &Answer) -> Tip {
    let value = format!("{} with best play", words::measure(question.goal));
    let then = match answer.over {
        Some(outcome) => format!("That ends the combat: {}.", outcome.name().to_lowercase()),
        None => "Apply takes both sides' losses and moves on to the next dice.".to_owned(),
    };
    Tip {
        text: words::taking(&answer.steps),
        gain: None,
        detail: format!("{value}: {}. {then}", words::level(question.goal, answer.value)),
        applied: Some(answer.next.clone()),
    }
}
