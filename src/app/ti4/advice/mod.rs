//! The Advice tab: what one side should do about the odds.

mod fleet;
mod order;
mod play;
mod retreat;
mod stream;
mod sweep;
mod tip;
mod worth;

use egui::Ui;

use self::stream::{Findings, Stream};
use super::expansions;
use crate::app::widgets;
use crate::games::Side;
use crate::games::ti4::advice::{self, Advice, Depth, Question};
use crate::games::ti4::{Battle, Goal};
use crate::scenario::plugins::ti4::advice::{summary, words};

#[derive(Default)]
pub struct AdviceTab {
    for_defender: bool,
    /// The goal picked last, which not every battle has.
    goal: Option<Goal>,
    topic: Topic,
    /// The question for which the player asked for every order to be tried.
    thorough: Option<Question>,
    survey: Stream<Depth, Advice>,
    play: play::Round,
    worth: worth::Ranking,
    fleet: fleet::Shop,
    sweep: sweep::Grid,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Summary,
    Order,
    Play,
    Retreat,
    Worth,
    Fleet,
    Sweep,
}

const TOPICS: [(Topic, &str); 7] = [
    (Topic::Summary, "Tips"),
    (Topic::Order, "Order"),
    (Topic::Play, "Best play"),
    (Topic::Retreat, "Retreat"),
    (Topic::Worth, "Worth"),
    (Topic::Fleet, "Fleet"),
    (Topic::Sweep, "Sweep"),
];

impl AdviceTab {
    /// Returns the battle with a piece of advice applied.
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle) -> Option<Battle> {
        let question = self.ask(ui, battle);
        let mut topic = self.topic;
        if widgets::segmented(ui, &mut topic, &TOPICS) {
            let on_its_own = |topic| matches!(topic, Topic::Fleet | Topic::Sweep);
            if on_its_own(topic) || on_its_own(self.topic) {
                self.suspend();
            }
            self.topic = topic;
        }
        let shown = ui.scope(|ui| match topic {
            Topic::Fleet => self.fleet.show(ui, &question),
            Topic::Sweep => self.sweep.show(ui, &question),
            _ => self.show_survey(ui, question),
        });
        shown.inner
    }

    pub fn suspend(&mut self) {
        self.survey.job.suspend();
        self.fleet.suspend();
        self.sweep.suspend();
    }

    /// Keeps what is being asked, and drops the answers and the settings that were for one battle.
    pub fn start_afresh(&mut self) {
        *self = Self { for_defender: self.for_defender, goal: self.goal, topic: self.topic, ..Self::default() };
    }

    /// The choice of side and goal.
    fn ask(&mut self, ui: &mut Ui, battle: &Battle) -> Question {
        let mut goal = self.goal.filter(|goal| goal.fits(battle)).unwrap_or(Goal::default_for(battle));
        ui.horizontal(|ui| {
            widgets::segmented(ui, &mut self.for_defender, &[(false, "For attacker"), (true, "For defender")]);
            let goals = [(Goal::Space, "Win space"), (Goal::Planet, "Planet"), (Goal::Trade, "Trade")];
            let goals: Vec<_> = goals.into_iter().filter(|(goal, _)| goal.fits(battle)).collect();
            if widgets::segmented(ui, &mut goal, &goals) {
                self.goal = (goal != Goal::default_for(battle)).then_some(goal);
            }
        });
        Question { battle: battle.clone(), side: Side::BOTH[usize::from(self.for_defender)], goal }
    }

    fn show_survey(&mut self, ui: &mut Ui, question: Question) -> Option<Battle> {
        self.thorough.take_if(|asked| *asked != question);
        let depth = if self.thorough.is_some() { Depth::Thorough } else { Depth::Quick };
        let found = self.survey.show(ui, (question.clone(), depth), Advice::progress, |(question, depth), task| {
            advice::advise(question, *depth, &task.watch, |advice| task.publish(advice.clone()))
        });
        let Findings { question: answered, value: advice, running } = found?;
        match self.topic {
            Topic::Order => {
                let mut thorough = depth == Depth::Thorough;
                let applied = order::show(ui, advice, running, &mut thorough);
                self.thorough = thorough.then_some(question);
                applied
            }
            Topic::Play => self.play.show(ui, advice),
            Topic::Retreat => retreat::show(ui, advice),
            Topic::Worth => self.worth.show(ui, advice),
            _ => {
                let (standing, aim) = (words::scored(answered.goal, advice.as_given), words::aim(answered));
                widgets::hint(ui, format!("For the {} to {aim}. As given: {standing}.", answered.side));
                let tips = summary(advice, |set| expansions::is_on(ui.ctx(), set));
                tips.iter().fold(None, |applied, each| tip::show(ui, each).or(applied))
            }
        }
    }
}

fn working(ui: &mut Ui) -> Option<Battle> {
    widgets::hint(ui, "Working it out…");
    None
}
