use serde::{Deserialize, Deserializer, Serialize};

use super::face::tally;
use super::goal::TARGETS;
use super::{Ending, Face, Goal, Move, Place, Tile, Turn};
use crate::games::whole::Whole;
use crate::games::{SolveError, is_default};
use crate::odds::Chance;

pub const MOST_DICE: u8 = 8;
pub const MOST_OPPONENTS: usize = 6;
const DICE: Whole = Whole { what: "the number of dice", range: 1..=MOST_DICE as u16 };

/// One moment of one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    #[serde(skip_serializing_if = "is_full_set", deserialize_with = "dice")]
    pub dice: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub kept: Vec<Face>,
    /// The roll on the table, when a face is still to be chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub rolled: Option<Vec<Face>>,
    /// The dice entered so far of a roll that is not whole. The odds are still those before the roll.
    #[serde(skip_serializing_if = "is_default")]
    pub entering: Vec<Face>,
    /// `None` stands for every tile that is not named below.
    #[serde(skip_serializing_if = "is_default")]
    pub grill: Option<Vec<Tile>>,
    /// The opponents' top tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub steal: Vec<Tile>,
    #[serde(skip_serializing_if = "is_default")]
    pub own_top: Option<Tile>,
    /// The goal to advise on. Every goal is solved, whichever this is.
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Goal,
}

fn is_full_set(dice: &u8) -> bool {
    *dice == MOST_DICE
}

fn dice<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    DICE.read(input).map(|dice| dice as u8)
}

impl Default for Position {
    fn default() -> Self {
        let goal = Goal::default();
        Self {
            dice: MOST_DICE,
            kept: Vec::new(),
            rolled: None,
            entering: Vec::new(),
            grill: None,
            steal: Vec::new(),
            own_top: None,
            goal,
        }
    }
}

impl Position {
    /// Refuses a position that is impossible, naming the field.
    pub fn check(&self) -> Result<(), SolveError> {
        self.check_dice().and_then(|()| self.check_tiles()).map_err(SolveError::Invalid)
    }

    fn check_dice(&self) -> Result<(), String> {
        DICE.check(self.dice).map_err(|fault| format!("dice: {fault}"))?;
        if let Some((_, total)) = self.goal.target() {
            TARGETS.check(total).map_err(|fault| format!("goal: {fault}"))?;
        }
        let (dice, kept) = (usize::from(self.dice), self.kept.len());
        if kept > dice {
            return Err(format!("kept: too many dice: {kept} are kept, but the game has {dice}"));
        }
        let left = dice - kept;
        if !self.entering.is_empty() && (self.rolled.is_some() || self.entering.len() >= left) {
            return Err("entering: this is for part of a roll; a whole one goes in rolled, alone".into());
        }
        match self.rolled.as_ref().map(Vec::len) {
            Some(0) => Err("rolled: the roll is empty; leave it out if the dice are not rolled yet".into()),
            Some(rolled) if rolled != left => {
                let fault = if rolled > left { "too many" } else { "too few" };
                Err(format!("rolled: {fault} dice: the roll has {rolled}, but {kept} kept of {dice} leaves {left}"))
            }
            Some(_) if !self.turn().can_roll() => Err("rolled: all six faces are kept, so there is no roll".into()),
            _ => Ok(()),
        }
    }

    fn check_tiles(&self) -> Result<(), String> {
        let grill = self.grill.as_deref().unwrap_or_default();
        let mut named = Vec::new();
        for (field, tiles) in [("grill", grill), ("steal", &self.steal), ("own_top", self.own_top.as_slice())] {
            for &tile in tiles {
                if let Some((first, _)) = named.iter().find(|&&(_, other)| other == tile) {
                    return Err(format!("{field}: tile {tile} is named twice; it is already in {first}"));
                }
                named.push((field, tile));
            }
        }
        if self.steal.len() > MOST_OPPONENTS {
            let count = self.steal.len();
            return Err(format!("steal: {count} tiles, but there are at most {MOST_OPPONENTS} opponents"));
        }
        if self.tiles_at(Place::Grill).next().is_none() {
            return Err("grill: no tile is left on the grill, so the game is over".into());
        }
        Ok(())
    }

    /// What is allowed but worth saying.
    pub fn notes(&self) -> Vec<String> {
        let in_reach = |tile: Tile| tile.number() <= self.dice.saturating_mul(Face::Worm.points());
        if self.tiles_at(Place::Grill).chain(self.tiles_at(Place::Opponent)).any(in_reach) || self.check().is_err() {
            return Vec::new();
        }
        vec!["So few dice cannot reach any tile on the table.".into()]
    }

    /// What the kept dice amount to.
    pub fn turn(&self) -> Turn {
        self.kept.iter().fold(Turn::new(self.dice), |turn, &face| turn.keep(face, 1))
    }

    /// The legal moves, in the order that breaks ties. A dead roll has none.
    pub fn moves(&self) -> Vec<Move> {
        let turn = self.turn();
        match &self.rolled {
            Some(roll) => turn.new_faces().filter(|face| roll.contains(face)).map(Move::Keep).collect(),
            None => {
                turn.can_stop().then_some(Move::Stop).into_iter().chain(turn.can_roll().then_some(Move::Roll)).collect()
            }
        }
    }

    /// The roll on the table, whole or not.
    pub fn roll(&self) -> &[Face] {
        self.rolled.as_deref().unwrap_or(&self.entering)
    }

    /// Puts a roll on the table. It counts once it has a die for each that is not kept.
    pub fn set_roll(&mut self, roll: Vec<Face>) {
        let is_whole = roll.len() >= usize::from(self.turn().dice_left).max(1);
        (self.rolled, self.entering) = if is_whole { (Some(roll), Vec::new()) } else { (None, roll) };
    }

    pub(super) fn roll_counts(&self) -> Option<[u8; 6]> {
        self.rolled.as_ref().map(|roll| tally(roll.iter().copied()))
    }

    pub fn place_of(&self, tile: Tile) -> Place {
        if self.own_top == Some(tile) {
            Place::Own
        } else if self.steal.contains(&tile) {
            Place::Opponent
        } else if self.grill.as_ref().is_none_or(|grill| grill.contains(&tile)) {
            Place::Grill
        } else {
            Place::Away
        }
    }

    /// From the lowest up.
    pub fn tiles_at(&self, place: Place) -> impl DoubleEndedIterator<Item = Tile> {
        Tile::all().filter(move |&tile| self.place_of(tile) == place)
    }

    /// Moves a tile. One put on the player's stack covers the tile that was on top.
    pub fn put(&mut self, moved: Tile, to: Place) {
        let place = |tile| match self.place_of(tile) {
            _ if tile == moved => to,
            Place::Own if to == Place::Own => Place::Away,
            place => place,
        };
        let at = |wanted| Tile::all().filter(|&tile| place(tile) == wanted).collect::<Vec<_>>();
        let grill = (!at(Place::Away).is_empty()).then(|| at(Place::Grill));
        (self.grill, self.steal, self.own_top) = (grill, at(Place::Opponent), at(Place::Own).pop());
    }

    /// What a turn with this result, 0 for a failure, wins or loses.
    pub fn ending(&self, result: u8) -> Ending {
        let stolen = self.steal.iter().find(|tile| tile.number() == result).copied().map(Ending::Steal);
        let taken = || self.tiles_at(Place::Grill).rfind(|tile| tile.number() <= result).map(Ending::Take);
        stolen.or_else(taken).unwrap_or(Ending::Bust { lost: self.own_top })
    }

    /// Makes a move; one that is not legal changes nothing. Stopping ends the turn.
    pub fn play(&mut self, chosen: Move, chance: &mut impl Chance) {
        if !self.moves().contains(&chosen) {
            return;
        }
        match chosen {
            Move::Stop => self.end_turn(),
            Move::Roll => self.set_roll((0..self.turn().dice_left).map(|_| Face::roll(chance)).collect()),
            Move::Keep(face) => self.kept.extend(self.rolled.take().into_iter().flatten().filter(|&die| die == face)),
        }
    }

    /// Moves the tiles as the turn's end demands, and picks up the dice. A roll left on the table is a bust.
    pub fn end_turn(&mut self) {
        match self.ending(if self.rolled.is_some() { 0 } else { self.turn().result() }) {
            Ending::Take(tile) | Ending::Steal(tile) => self.put(tile, Place::Own),
            Ending::Bust { lost: Some(tile) } => {
                self.put(tile, Place::Grill);
                let highest = self.tiles_at(Place::Grill).next_back();
                if let Some(highest) = highest.filter(|&highest| highest != tile) {
                    self.put(highest, Place::Away);
                }
            }
            Ending::Bust { lost: None } => {}
        }
        self.kept.clear();
        self.set_roll(Vec::new());
    }
}
