use std::io::{self, Write};

use super::{Arguments, Findings};
use crate::games::ti4::advice::{Advice, Frontier, Question};
use crate::games::ti4::{BEST_PLAY_LIMIT, RetreatCell};
use crate::scenario::plugins::ti4::advice::{Tip, summary, tables, words};
use crate::scenario::{Value, percent};

/// The terminal gets the likeliest rows of a long table. The JSON has them all.
const ROWS: usize = 12;

pub fn print(arguments: &Arguments, findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let Findings { name, advice, seconds, .. } = findings;
    let question @ Question { battle, side, goal } = &advice.question;
    writeln!(out, "{name}: advice for the {side}, to {} ({:.0} ms)", words::aim(question), seconds * 1e3)?;
    for note in battle.notes() {
        writeln!(out, "Note: {note}")?;
    }
    writeln!(out)?;
    summary(advice, |_| true).iter().try_for_each(|each| tip(each, out))?;
    hits(advice, out)?;
    retreat(advice, out)?;
    for (title, ranked) in [("What is it worth?", &advice.worth), ("In the opponent's hand", &advice.threats)] {
        let notable: Vec<_> =
            ranked.ready().into_iter().flatten().filter(|it| words::is_notable(*goal, it.gain)).collect();
        if !notable.is_empty() {
            write!(out, "\n{}", tables::worth(title, *goal, notable))?;
        }
    }
    if let Some(frontier) = &findings.frontier {
        fleets(arguments, question, frontier, out)?;
    }
    findings.sweep.iter().try_for_each(|sweep| write!(out, "\n{}", tables::sweep(*goal, sweep)))
}

fn tip(tip: &Tip, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{tip}\n  {}", tip.detail)
}

fn hits(advice: &Advice, out: &mut impl Write) -> io::Result<()> {
    write!(out, "\n{}", tables::standings(advice))?;
    if let Some(order) = advice.order.ready() {
        writeln!(out, "Best order: {}. {}", words::listed(&order.order), words::proof(order))?;
    }
    let Some(play) = advice.play.ready() else { return writeln!(out, "No best play. {BEST_PLAY_LIMIT}") };
    let mut answers: Vec<_> = play.answers.iter().filter(|answer| answer.taken > 0).collect();
    answers.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    answers.truncate(ROWS);
    answers.sort_by_key(|answer| (answer.taken, answer.dealt));
    if answers.is_empty() { Ok(()) } else { write!(out, "\n{}", tables::answers(advice.question.goal, answers)) }
}

fn retreat(advice: &Advice, out: &mut impl Write) -> io::Result<()> {
    let Some(best) = Tip::retreat(advice) else { return Ok(()) };
    writeln!(out, "\nRetreating, for the best trade")?;
    tip(&best, out)?;
    let Some(map) = advice.retreat_map.ready() else { return Ok(()) };
    let [never, best] = [map.never, map.best].map(Value::Change);
    writeln!(out, "The trade is {never} with no retreat, and {best} if each round is decided afresh.")?;
    let mut cells: Vec<&RetreatCell> = map.cells.iter().collect();
    cells.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    cells.truncate(ROWS);
    if cells.is_empty() { Ok(()) } else { write!(out, "\n{}", tables::retreats(map, cells)) }
}

fn fleets(arguments: &Arguments, question: &Question, frontier: &Frontier, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n{}{}", tables::frontier(question.goal, frontier), words::search(frontier))?;
    let mut answer = |purchase, best: &str, wish: String| match purchase {
        Some(purchase) => tip(&Tip::purchase(question, frontier, purchase, &format!("The {best} fleet {wish}.")), out),
        None => writeln!(out, "No fleet {wish} was found."),
    };
    if let Some(chance) = arguments.reach.map(|reach| reach / 100.0) {
        answer(frontier.cheapest_reaching(chance), "cheapest", format!("to reach {}", percent(chance)))?;
    }
    if let Some(budget) = arguments.budget {
        answer(frontier.best_within(budget), "best", format!("for {}", words::resources(budget)))?;
    }
    Ok(())
}
