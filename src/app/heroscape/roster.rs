//! Roster cards as rows of a picker.

use crate::app::widgets::Choice;
use crate::games::heroscape::{Card, CardId};
use crate::scenario::plugins::heroscape::printed_numbers;

pub fn choices(cards: impl Iterator<Item = CardId>) -> Vec<Choice<CardId>> {
    let choice = |id: CardId| {
        let (card, [general, species, ..]) = (id.card(), id.lineage());
        let numbers = printed_numbers(card).map(|(label, number)| format!("{label} {number}")).join(" · ");
        let powers: Vec<_> = card.powers.iter().map(|power| power.name()).collect();
        Choice::new(id, marked_name(card))
            .detail(format!("{species} · {} pts", card.points))
            .keywords(format!("{} {} {}", kind(card), id.lineage().join(" "), powers.join(" ")))
            .tooltip(format!("{} of {general}\n{numbers}\n{}", kind(card), powers.join(", ")))
    };
    cards.map(choice).collect()
}

/// The name, with a warning sign if one of the card's powers is left out.
pub fn marked_name(card: &Card) -> String {
    if card.left_out().next().is_some() { format!("{} ⚠", card.name) } else { card.name.clone() }
}

/// Such as "Huge unique hero".
pub fn kind(card: &Card) -> String {
    let rarity = card.rarity.map(|rarity| format!("{} ", rarity.name())).unwrap_or_default();
    format!("{:?} {rarity}{}", card.size, if card.is_hero() { "hero" } else { "squad" })
}
