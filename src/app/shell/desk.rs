//! What is open for one game, and its undo history.

use serde::{Deserialize, Serialize};

use crate::scenario::{Comparison, Document, Game, Scenario};

/// Tells apart the documents that pass through the window. Their files are tracked by it, out of reach of undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SheetId(u64);

impl SheetId {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

/// The two things on a desk, each with a screen of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sheet {
    #[default]
    Scenario,
    Comparison,
}

impl Sheet {
    pub const BOTH: [Self; 2] = [Self::Scenario, Self::Comparison];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    pub scenario: Scenario,
    pub scenario_id: SheetId,
    pub comparison: Comparison,
    pub comparison_id: SheetId,
    /// The column of the comparison that follows the editor.
    pub live: Option<usize>,
}

impl Desk {
    pub fn new(scenario: Scenario) -> Self {
        let comparison = untitled_comparison(Vec::new());
        Self { scenario, scenario_id: SheetId::fresh(), comparison, comparison_id: SheetId::fresh(), live: None }
    }

    /// Whether its parts agree with each other, as those read from a file may not.
    pub fn is_sound(&self) -> bool {
        let columns = &self.comparison.scenarios;
        self.live.is_none_or(|live| live < columns.len())
            && self.comparison.baseline < columns.len().max(1)
            && columns.iter().all(|column| column.game.is_same_game(self.game()))
    }

    pub fn game(&self) -> &Game {
        &self.scenario.game
    }

    pub fn id(&self, sheet: Sheet) -> SheetId {
        match sheet {
            Sheet::Scenario => self.scenario_id,
            Sheet::Comparison => self.comparison_id,
        }
    }

    /// `None` for a comparison with no columns.
    pub fn document(&self, sheet: Sheet) -> Option<Document> {
        match sheet {
            Sheet::Scenario => Some(Document::Scenario(self.scenario.clone())),
            Sheet::Comparison if self.comparison.scenarios.is_empty() => None,
            Sheet::Comparison => Some(Document::Comparison(self.comparison.clone())),
        }
    }

    /// The name, the notes and the star.
    pub fn labels_mut(&mut self, sheet: Sheet) -> (&mut String, &mut String, &mut bool) {
        let (scenario, comparison) = (&mut self.scenario, &mut self.comparison);
        match sheet {
            Sheet::Scenario => (&mut scenario.name, &mut scenario.notes, &mut scenario.starred),
            Sheet::Comparison => (&mut comparison.name, &mut comparison.notes, &mut comparison.starred),
        }
    }

    pub fn put_scenario(&mut self, scenario: Scenario) {
        // A live column that only repeats a pinned one has nothing to lose by following.
        self.live = self.live.filter(|_| self.is_pinned());
        (self.scenario, self.scenario_id) = (scenario, SheetId::fresh());
    }

    pub fn put_comparison(&mut self, comparison: Comparison) {
        (self.comparison, self.comparison_id, self.live) = (comparison, SheetId::fresh(), None);
    }

    pub fn follow_editor(&mut self) {
        if let Some(column) = self.live.and_then(|live| self.comparison.scenarios.get_mut(live))
            && *column != self.scenario
        {
            column.clone_from(&self.scenario);
        }
    }

    /// Whether a column other than the live one holds the setup in the editor.
    fn is_pinned(&self) -> bool {
        let mut columns = self.comparison.scenarios.iter().enumerate();
        columns.any(|(index, column)| Some(index) != self.live && column.game == self.scenario.game)
    }

    /// Keeps the setup in the editor as a column, and lets a new one follow the editor from here.
    pub fn pin(&mut self) -> Result<(), String> {
        let needed = usize::from(!self.is_pinned()) + usize::from(self.live.is_none());
        if needed == 0 {
            return Err("Pinned already. Change something to see both.".to_owned());
        }
        self.add_columns(&vec![self.scenario.clone(); needed])?;
        self.live = Some(self.comparison.scenarios.len() - 1);
        Ok(())
    }

    pub fn add_columns(&mut self, columns: &[Scenario]) -> Result<(), String> {
        if self.comparison.scenarios.len() + columns.len() > Comparison::MOST_SCENARIOS {
            return Err(format!("A comparison holds at most {} setups. Remove one first.", Comparison::MOST_SCENARIOS));
        }
        self.comparison.scenarios.extend_from_slice(columns);
        Ok(())
    }

    pub fn remove_column(&mut self, column: usize) {
        self.comparison.scenarios.remove(column);
        let shifted = |index: usize| (index != column).then(|| index - usize::from(index > column));
        self.live = self.live.and_then(shifted);
        self.comparison.baseline = shifted(self.comparison.baseline).unwrap_or(0);
    }
}

pub fn untitled_comparison(scenarios: Vec<Scenario>) -> Comparison {
    let mut comparison = Comparison::new(scenarios);
    comparison.name = "Untitled comparison".to_owned();
    comparison
}
