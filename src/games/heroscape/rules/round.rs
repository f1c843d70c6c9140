//! What happens between turns: initiative, order markers and the end of the round.

use std::cmp::Ordering;

use super::state::{ALL_MARKERS, Clock, Fight, Turn};
use super::{Play, Rules};
use crate::games::Side;
use crate::games::heroscape::power::Family;

impl Rules {
    /// The duel as entered, with the markers of the half-turns before `half` revealed.
    pub fn start(&self, half: u8, actor: Side) -> (Fight, Clock) {
        let [attacker, defender] = Side::BOTH.map(|side| self.fighters[side].start);
        let mut fight = Fight { attacker, defender, turn: Turn::default(), engaged: self.engaged };
        let mut play = self.play(&mut fight, ());
        for earlier in 0..half {
            play.reveal(if (half - earlier).is_multiple_of(2) { actor } else { actor.other() }, earlier / 2);
        }
        (fight, Clock::HalfTurn { half, actor })
    }

    /// The chance that the attacker wins initiative. Equal totals are rolled again.
    pub fn initiative(&self, mut fight: Fight) -> f64 {
        let play = self.play(&mut fight, ());
        let [own, foe] = Side::BOTH.map(|side| {
            let bonus = |family: &Family| if let Family::Initiative(bonus) = family { Some(*bonus) } else { None };
            play.working(side, bonus).map(i32::from).sum::<i32>()
        });
        if own == foe {
            return 0.5;
        }
        let (mut wins, mut losses) = (0, 0);
        for gap in -19..=19_i32 {
            match (gap + own).cmp(&foe) {
                Ordering::Greater => wins += 20 - gap.abs(),
                Ordering::Less => losses += 20 - gap.abs(),
                Ordering::Equal => {}
            }
        }
        f64::from(wins) / f64::from(wins + losses)
    }

    /// Reveals the half-turn's marker and starts the turn, unless it is skipped.
    pub fn begin_turn(&self, fight: &mut Fight, half: u8, actor: Side) {
        let mut play = self.play(fight, ());
        if play.reveal(actor, half / 2) && !play.has(actor.other(), |family| matches!(family, Family::Cloud)) {
            fight.turn = Turn::of(actor);
        }
    }

    pub fn end_round(&self, fight: &mut Fight) {
        let mut play = self.play(fight, ());
        for side in Side::BOTH {
            if play.troop(side).doomed {
                play.succumb(side);
            }
            let troop = play.troop_mut(side);
            (troop.hidden, troop.revealed, troop.used_this_round, troop.on_for_round) = (ALL_MARKERS, 0, 0, 0);
        }
        fight.turn = Turn::default();
    }
}

impl<D> Play<'_, D> {
    /// False if the marker has been removed.
    fn reveal(&mut self, side: Side, marker: u8) -> bool {
        let present = self.troop(side).hidden & 1 << marker != 0;
        if present {
            self.show_marker(side, 1 << marker);
            self.troop_mut(side).on_until_marker = 0;
        }
        present
    }

    pub(super) fn show_marker(&mut self, side: Side, bit: u8) {
        let (fighter, troop) = (self.fighter(side), self.troop_mut(side));
        if fighter.tracks_hidden {
            troop.hidden &= !bit;
        }
        troop.revealed += u8::from(fighter.tracks_revealed);
    }
}
