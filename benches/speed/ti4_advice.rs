//! TI4 advice: each part on the named battles, and all of it on generated ones.

use std::time::Duration;

use oddsmith::games::Side;
use oddsmith::games::ti4::advice::{self, Axis, Depth, Limits, Question};
use oddsmith::games::ti4::{self, Battle, Goal, Kinds};
use oddsmith::odds::Watch;

use crate::measure::{seed, spread, time_to_cancel, timed};
use crate::ti4::generator::Generator;
use crate::ti4::named;

fn question(battle: &Battle) -> Question {
    Question { battle: battle.clone(), side: Side::Attacker, goal: Goal::default_for(battle) }
}

fn survey(question: &Question, watch: &Watch) -> bool {
    advice::advise(question, Depth::Quick, watch, |_| {}).is_ok_and(|advice| advice.as_given.method.is_exact())
}

fn fleets(question: &Question, watch: &Watch) -> bool {
    let limits = Limits { kinds: Kinds::all(), ..Limits::usual(question) };
    advice::frontier(question, limits, Depth::Quick, watch, |_| {}).is_ok()
}

pub fn battles() {
    let only = std::env::var("BATTLE").unwrap_or("mid".into());
    for named in named().filter(|named| named.id.contains(&only)) {
        let (question, watch) = (&question(&named.battle), &Watch::default());
        let Question { battle, side, goal } = question;
        let given = question.score(battle, watch).expect("a valid battle");
        let axes = Side::BOTH.map(|side| Axis::likely(battle, side));
        let parts: [(&str, &dyn Fn() -> bool); 9] = [
            ("together", &|| survey(question, watch)),
            ("order", &|| advice::best_order(question, Depth::Quick, watch).is_ok()),
            ("play", &|| ti4::best_play(battle, *side, *goal, watch).is_ok()),
            ("retreat setting", &|| advice::best_retreat(question, watch).is_ok()),
            ("retreat map", &|| ti4::retreat_map(battle, *side, watch).is_ok()),
            ("worth", &|| advice::worth(question, given, watch).is_ok()),
            ("threats", &|| advice::threats(question, given, watch).is_ok()),
            ("fleets", &|| fleets(question, watch)),
            ("sweep", &|| advice::sweep(question, axes, watch, |_| {}).is_ok()),
        ];
        let times = parts.map(|(name, part)| format!("{name} {} ms", timed(part).1.as_millis()));
        let stops =
            [survey, fleets].map(|work| time_to_cancel(Duration::from_millis(30), |watch| _ = work(question, watch)));
        println!("{}: {}; cancelled in {stops:.0?}", named.id, times.join(", "));
    }
}

pub fn generated() {
    let battles = |count| {
        let mut generator = Generator::new(seed());
        std::iter::repeat_with(move || generator.realistic()).take(count)
    };
    spread("surveys", battles(20), 1, |battle| survey(&question(battle), &Watch::default()));
    spread("fleet searches", battles(10), 1, |battle| fleets(&question(battle), &Watch::default()));
}
