use oddsmith::games::heckmeck::{Face, Goal, Move, Position};
use oddsmith::odds::Sampler;

use crate::{position, ron};

#[test]
fn impossible_positions_name_their_cause() {
    for (text, cause) in [
        ("(dice: 9)", "number of dice must be a whole number from 1 to 8, not 9"),
        ("(dice: 0)", "from 1 to 8, not 0"),
        ("(dice: 300)", "from 1 to 8, not 300"),
        ("(grill: [40])", "a tile must be a whole number from 21 to 36, not 40"),
        ("(own_top: -1)", "not -1"),
        ("(steal: [21.5])", "not 21.5"),
        ("(kept: [Six])", "Six"),
        ("(goal: AtLeast(41))", "from 1 to 40, not 41"),
        ("(dice: 2, kept: [One, Two, Worm])", "kept: too many dice"),
        ("(rolled: [])", "rolled: the roll is empty"),
        ("(rolled: [One])", "rolled: too few dice"),
        ("(dice: 2, kept: [One], rolled: [One, Two])", "rolled: too many dice"),
        ("(kept: [One, Two, Three, Four, Five, Worm], rolled: [One, One])", "all six faces"),
        ("(dice: 1, entering: [One])", "entering: this is for part of a roll"),
        ("(dice: 2, rolled: [One, One], entering: [One])", "entering: "),
        ("(grill: [21, 21])", "tile 21 is named twice"),
        ("(steal: [30], own_top: 30)", "own_top: tile 30 is named twice; it is already in steal"),
        ("(steal: [21, 22, 23, 24, 25, 26, 27])", "at most 6 opponents"),
        ("(grill: [])", "the game is over"),
    ] {
        let message = match ron().from_str::<Position>(text) {
            Ok(position) => position.check().unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(Position { goal: Goal::Exactly(0), ..Position::default() }.check().is_err());
}

#[test]
fn typed_dice_are_read_as_people_type_them() {
    for text in ["55w1", "5, 5, Worm, 1", " 5 5 6 1 "] {
        assert_eq!(Face::parse_all(text).unwrap(), [Face::Five, Face::Five, Face::Worm, Face::One]);
    }
    assert!(Face::parse_all("57").unwrap_err().contains("\"7\" is not a face"));
}

#[test]
fn moves_carry_the_dice_and_tiles_along() {
    let worms = "kept: [Worm, Worm, Worm, Worm, Worm]";
    for (before, action, after) in [
        ("(dice: 3, rolled: [Two, Worm, Two])".into(), Move::Keep(Face::Two), "(dice: 3, kept: [Two, Two])"),
        ("(dice: 1, rolled: [Two])".into(), Move::Keep(Face::One), "(dice: 1, rolled: [Two])"),
        (format!("({worms})"), Move::Stop, "(own_top: 25)"),
        (format!("({worms}, grill: [22, 30], own_top: 21)"), Move::Stop, "(grill: [30], own_top: 22)"),
        (format!("({worms}, grill: [22], steal: [25])"), Move::Stop, "(grill: [22], own_top: 25)"),
        (format!("({worms}, grill: [30, 31], own_top: 25)"), Move::Stop, "(grill: [25, 30])"),
        (format!("({worms}, grill: [30, 31], own_top: 35)"), Move::Stop, "(grill: [30, 31, 35])"),
        (format!("({worms}, grill: [30, 31])"), Move::Stop, "(grill: [30, 31])"),
    ] {
        let mut played = position(&before);
        played.play(action, &mut Sampler::new(0));
        assert_eq!(played, position(after), "{before}");
    }
}
