//! Which cards are live, and playing them.

use super::card::{Card, Hook, Window};
use super::fight::Fight;
use super::scripts;
use crate::games::Side;
use crate::games::ti4::Category;
use crate::games::ti4::catalogue::Played;

impl<'a> Fight<'a> {
    pub(super) fn is_live(&self, hook: &Hook) -> bool {
        let card = &hook.card;
        hook.constant
            || if card.signal != 0 && (card.home != hook.side || self.alone == Some(card.home.other())) {
                self.auras[card.home].live & card.signal != 0
            } else {
                card.is_live(self.force(card.home))
            }
    }

    pub(super) fn live(&self, side: Side, window: Window) -> impl Iterator<Item = &'a Hook> {
        self.tables(side).hooks(window).iter().filter(|hook| self.is_live(hook))
    }

    /// Runs a side's live scripts at one window.
    #[inline]
    pub(super) fn run(&mut self, side: Side, window: Window) {
        for hook in self.tables(side).hooks(window) {
            if self.is_live(hook) {
                scripts::run(self, hook);
            }
        }
    }

    /// Spends a copy, if the card is one that is spent. Says whether it takes effect.
    pub(super) fn play(&mut self, card: &Card) -> bool {
        if card.played == Played::Never {
            return true;
        }
        if card.counter.left(self.force(card.home).cards) == 0 {
            return false;
        }
        let refresher = self.side(card.owner).agent_refresher.filter(|_| card.is(Category::Agent));
        let paid = refresher.filter(|refresher| refresher.is_in_hand(self.force(refresher.home))).unwrap_or(*card);
        self.force_mut(paid.home).cards -= paid.counter.one();
        !(card.is(Category::ActionCard) && self.stop_card_of(card.owner))
    }

    /// As [`Self::play`], for a rule that acts: a card that was played for a while has been paid for already.
    pub(super) fn use_rule(&mut self, hook: &Hook) -> bool {
        hook.card.played != Played::OnUse || self.play(&hook.card)
    }

    /// Spends a card that stops one of `player`'s, if the opponent has any.
    fn stop_card_of(&mut self, player: Side) -> bool {
        let Some(stopper) = self
            .live(player, Window::CardPlayed)
            .map(|hook| hook.card)
            .find(|card| card.is_in_hand(self.force(card.home)))
        else {
            return false;
        };
        self.force_mut(stopper.home).cards -= stopper.counter.one();
        true
    }

    /// Plays the side's cards that are due at this moment. Says whether there were any.
    pub(super) fn play_timed(&mut self, side: Side, moments: &[Played]) -> bool {
        let mut any = false;
        for card in self.tables(side).timed.iter().filter(|card| moments.contains(&card.played)) {
            let unshielded = card.effect.is_some_and(|effect| effect.needs_shield) && !self.is_shielded();
            if card.is_in_hand(self.force(side)) && !unshielded {
                any = true;
                if self.play(card) {
                    self.force_mut(side).active |= card.flag;
                }
            }
        }
        any
    }
}
