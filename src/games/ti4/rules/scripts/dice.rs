//! Scripts that act once both sides have rolled.

use crate::games::Side;
use crate::games::ti4::rules::card::{Hook, Window};
use crate::games::ti4::rules::fight::Fight;

pub fn nudge_one_die(fight: &mut Fight, hook: &Hook) -> bool {
    let (own, foe) = (hook.side, hook.side.other());
    let notes = fight.reading.notes;
    let raise = notes[own].near.map(|sort| (own, sort, 1));
    let Some((side, sort, by)) = raise.or(notes[foe].bare.map(|sort| (foe, sort, -1))) else { return false };
    fight.use_rule(hook);
    fight.reading.changes[side][usize::from(sort)] += i16::from(by) * i16::from(notes[side].worth);
    let notes = &mut fight.reading.notes[side];
    notes.scored = notes.scored.saturating_add_signed(by);
    // The die now only just hits, or only just misses, so the other side could move it back.
    (notes.near, notes.bare) =
        if by > 0 { (notes.near, notes.bare.or(Some(sort))) } else { (notes.near.or(Some(sort)), notes.bare) };
    true
}

pub fn particle_weave(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = hook.side.other();
    let scored = |side: Side| fight.reading.notes[side].scored > 0;
    // If both sides have it, the hit that one adds sets off the other.
    let answered = scored(hook.side) && fight.live(foe, Window::AfterRolls).any(|other| other.rule == hook.rule);
    let due = fight.reading.is_combat && (scored(foe) || answered);
    fight.reading.changes[hook.side][0] += i16::from(due);
    due
}

pub fn roll_again(fight: &mut Fight, hook: &Hook) -> bool {
    let notes = fight.reading.notes;
    fight.reading.roll_again = (notes[hook.side].luck < 0 || notes[hook.side.other()].luck > 0) && fight.use_rule(hook);
    fight.reading.roll_again
}
