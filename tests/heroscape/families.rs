//! Each family against a chance worked out on paper. The attacker gets one turn: the defender's reply is so strong
//! that the attacker's chance to win is its chance to win at once. Families that need a longer duel come last, or are
//! in the reference duels: initiative, cloud, drain, negation, lost turns, wrath, blasts and pounces.

use oddsmith::games::Side;
use oddsmith::games::heroscape::{Army, Card, Duel, FirstTurn, Outcome, PowerId, Trait, Unit};

use crate::solve;

/// Life 1, one figure, attack 1 and no defense, with the powers in a list like "Tough + Frenzy".
fn card(powers: &str) -> Army {
    let powers = powers.split(" + ").filter(|name| !name.is_empty()).map(|name| PowerId::find(name).unwrap()).collect();
    Army::new(Unit::Custom(Card { life: 1, attack: 1, powers, ..Card::default() }))
}

trait Vary: Sized {
    fn with(self, change: impl FnOnce(&mut Card)) -> Self;
    fn wounds(self, wounds: u32) -> Self;

    fn life(self, life: u32) -> Self {
        self.with(|card| card.life = life)
    }

    fn figures(self, figures: u32) -> Self {
        self.with(|card| card.figures = figures)
    }

    fn attack(self, attack: u32) -> Self {
        self.with(|card| card.attack = attack)
    }

    fn defense(self, defense: u32) -> Self {
        self.with(|card| card.defense = defense)
    }

    fn ranged(self) -> Self {
        self.with(|card| card.range = 5)
    }
}

impl Vary for Army {
    fn with(self, change: impl FnOnce(&mut Card)) -> Self {
        let mut card = self.card().clone();
        change(&mut card);
        Self { unit: Unit::Custom(card), ..self }
    }

    fn wounds(self, wounds: u32) -> Self {
        Self { wounds, ..self }
    }
}

fn one_turn(attacker: Army, defender: Army, engaged: bool) -> Duel {
    let reply = card("Triple Attack + Deadly Strike + Staff of Curupiran");
    let defender = defender.attack(20).with(|card| card.powers.extend(&reply.card().powers));
    Duel { attacker, defender, first_turn: FirstTurn::Attacker, engaged }
}

#[track_caller]
fn assert_wins(outcome: &Outcome, want: f64) {
    let got = outcome.wins(Side::Attacker);
    assert!((got - want).abs() < 1e-9, "{got} is not {want}");
}

#[track_caller]
fn engaged(attacker: Army, defender: Army, want: f64) {
    assert_wins(&solve(&one_turn(attacker, defender, true)).outcome, want);
}

#[track_caller]
fn apart(attacker: Army, defender: Army, want: f64) {
    assert_wins(&solve(&one_turn(attacker, defender, false)).outcome, want);
}

#[test]
fn dice_bonuses() {
    engaged(card(""), card(""), 0.5);
    engaged(card("Assassinate 2"), card(""), 7.0 / 8.0);
    engaged(card("Soul Weapons"), card("").defense(2), 0.5);
    engaged(card("").attack(2), card("Swordcatcher"), 0.5);
    engaged(card("Blood Frenzy").attack(0), card("").life(6).wounds(5), 7.0 / 8.0);
    engaged(card("Brothers in Blood").figures(3).wounds(2), card(""), 7.0 / 8.0);
    engaged(card("Zettian Targeting + Double Attack"), card(""), 7.0 / 8.0);
    engaged(card("Combined Arbalest + Double Attack"), card("").life(3), 1.0 / 8.0);
    engaged(card("Corrosive Bile + Double Attack"), card("").defense(1), 2.0 / 3.0);
    engaged(card("Frost Rage").life(3).wounds(2), card(""), 7.0 / 8.0);
    engaged(card("Crag of Steel").attack(3), card("").figures(2), 0.25);
    engaged(card("Thunder Step").life(2), card(""), 0.75);
    engaged(card("Thunder Step"), card(""), 0.5);
    let fury = 0.25 * 0.5 + 0.25 * 0.75 + 0.2 * 0.875 + 0.2 * 15.0 / 16.0 + 0.05 * 255.0 / 256.0;
    engaged(card("Unleashed Fury").attack(0), card(""), fury);
}

#[test]
fn skulls() {
    engaged(card("Chain Axe"), card(""), 0.75);
    engaged(card("Shocking Grasp"), card("").life(2), 0.5);
    engaged(card("Deadly Strike"), card("").life(2), 0.5);
    engaged(card("Shadow Assassin"), card("").life(2), 0.0);
    engaged(card("Shadow Assassin + Obfuscation Matrix"), card("").life(2), 0.5);
    engaged(card("Maul"), card("Tough").defense(5), 0.5);
    engaged(card("Lethal Sting"), card("Stealth Armor 15").life(9), 0.5);
    engaged(card("Hypnosis"), card("").defense(1), 0.5);
    engaged(card("Net Trip 14"), card("").defense(2), 0.5 * (0.35 * 2.0 / 3.0 + 0.65 * 4.0 / 9.0));
}

#[test]
fn defenses() {
    engaged(card("").attack(2), card("Tough"), 0.25);
    engaged(card("").attack(2), card("Shields of Valor").defense(1), 0.5);
    engaged(card("").attack(2), card("Defensive Agility").defense(1), 0.5);
    engaged(card(""), card("Vanish 9"), 0.4 * 0.5);
    engaged(card(""), card("Stealth Armor 15"), 0.7 * 0.5);
    engaged(card(""), card("Shield of Faith 13"), 0.6 * 0.5);
    engaged(card(""), card("Shield of Faith 13").defense(2), 0.5 * 4.0 / 9.0);
    engaged(card("Double Attack"), card("Exoskeleton"), 0.25);
    engaged(card("Petrifying Glare 7 + Triple Attack"), card("Ablative Equipment"), 0.7 / 8.0);
    // A division leaves two figures for the one attack that is left.
    engaged(card("Double Attack"), card("Cell Divide").figures(2).wounds(1), 0.4 + 0.5 * 0.4);
    engaged(card(""), card("Eternal Servitude"), 0.0);
    engaged(card("Lethal Sting"), card("Eternal Servitude"), 0.5);
    engaged(card("").figures(2), card("Master of Disguise 13"), 0.6 * 0.75);
}

#[test]
fn shared_life() {
    let twins = || card("One Twin Feels What the Other Twin Feels").figures(2);
    engaged(card(""), twins(), 0.5);
    engaged(twins().life(2).wounds(1), card(""), 0.75);
    engaged(card("Chomp").attack(0), twins(), 0.0);
}

#[test]
fn extra_wounds() {
    engaged(card("Mortal Blow"), card("").life(2), 0.25);
    engaged(card("Poison Weapons"), card("").life(2), 0.5 * 0.45);
    engaged(card("Coil Crush").attack(2), card("").life(9), 0.25 * 0.3);
    engaged(card("Venom Ray"), card("").life(4), (3.0 * 0.2125 + 3.0 * 0.325 + 0.55) / 8.0);
}

#[test]
fn harm_to_the_attacker() {
    engaged(card("Double Attack"), card("Counter Strike").defense(1), 0.5);
    engaged(card("Double Attack + Lumbering Bully"), card("").defense(1), 0.5);
    engaged(card("Headbutt").life(2), card(""), 1.0);
    engaged(card(""), card("Dying Swipe"), 0.5 / 8.0);
    engaged(card(""), card("Acid Sacs 9"), 0.5 * 0.4);
    let soulborg = card("Double Attack").with(|card| card.traits = vec![Trait::Soulborg]);
    engaged(soulborg, card("EMP Response"), 0.5 + 0.5 * 0.65 * 0.5);
    engaged(card("Stab in the Back + Fire When Ready"), card(""), 0.5 + 0.5 * 0.95 * 0.5);
    apart(card("Unstable Blaster + Fire When Ready").ranged(), card(""), 0.5 + 0.5 * 0.75 * 0.5);
}

#[test]
fn more_attacks_and_turns() {
    engaged(card("Swashbuckler"), card(""), 15.0 / 16.0);
    engaged(card("Hydra Heads").life(4).wounds(1), card(""), 7.0 / 8.0);
    engaged(card("Whirlwind Assault"), card("").figures(2), 0.25);
    engaged(card("Feral Rage"), card("").figures(4), 0.0);
    engaged(card("Flail Hurricane"), card("").figures(2), 1.0 / 8.0);
    engaged(card("Battle Frenzy"), card(""), 4.0 / 7.0);
    engaged(card("Frenzy"), card(""), 4.0 / 7.0);
    engaged(card("Fire When Ready"), card(""), 0.75);
    engaged(card("Battle Surge + Stomp"), card(""), 15.0 / 16.0);
    engaged(card("Overextend Attack").life(3), card(""), 0.75);
    engaged(card("Overextend Attack"), card(""), 0.5);
    engaged(card("The Blade Thirsts").life(2), card(""), 0.75);
    engaged(Army { copies: 3, ..card("Hive Swarm") }, card(""), 7.0 / 8.0);
}

#[test]
fn special_attacks() {
    engaged(card("Queglix Gun"), card(""), 511.0 / 512.0);
    engaged(card("Encircle").figures(3), card(""), 63.0 / 64.0);
    engaged(card("Autoload"), card(""), 7.0 / 8.0 / (1.0 - (1.0 / 8.0 - 1.0 / 27.0)));
    engaged(card("Arcane Bolt"), card("").figures(2), 49.0 / 64.0);
    engaged(card("Blind Rage"), card("").figures(2), 0.5 * 7.0 / 8.0);
    engaged(card("Fire Blast"), card("").figures(2), 15.0 / 256.0);
    engaged(card("Ullar Enhanced Rifle"), card("").defense(9), 0.5);
    engaged(card("Grenade"), card(""), 0.75);
    engaged(card("Grenade + Fire When Ready"), card(""), 7.0 / 8.0);
    engaged(card("Withering Breath").life(3).wounds(2), card(""), 15.0 / 16.0);
    engaged(card("Chomp + Consume the Dead + Soul Fury"), card("").figures(2), 7.0 / 8.0);
    engaged(card("Mobile Gunner + Out of Control").life(5), card(""), 31.0 / 32.0);
    engaged(card("Mobile Gunner + Out of Control").life(5).wounds(4), card("").figures(2), 0.25);
    apart(card("Fire and Rush"), card("").life(7), 1.0 / 128.0);
    apart(card("Crash Landing").life(2), card(""), 31.0 / 32.0);
}

#[test]
fn strikes() {
    engaged(card("Throw 14"), card("").life(2), 0.35 * 0.5);
    engaged(card("Trample Stomp"), card("").figures(3), 0.65 * 0.65 * (0.65 + 0.35 * 0.5));
    engaged(card("Hive Tunnel").life(3).wounds(2), card("").life(3), 0.15);
    engaged(card("Soul Devour 19").figures(2).attack(0), card(""), 0.19);
    engaged(card("Mind Shackle 20").attack(0), card("").figures(3), 0.05);
    engaged(card("Poisonous Acid Breath"), card("").figures(2), 0.65 * 0.65);
    engaged(card("Self-Destruct").figures(2), card(""), 0.85);
    engaged(card("Self-Destruct"), card(""), 0.5);
    engaged(card("Petrifying Glare 7").attack(0), card("Harrowing Presence"), 0.55);
    engaged(card("Petrifying Glare 7").attack(0), card("Magnetic Deflector Field"), 0.0);
}

#[test]
fn closing_the_gap() {
    // Against this guard, moving in costs 40 % of the chance.
    let guard = |more: &str| card(&format!("Engagement Strike 13 + {more}"));
    apart(card(""), guard(""), 0.3);
    apart(card("Reload"), guard(""), 0.5);
    apart(card("Black Powder Pistol"), guard(""), 0.5);
    apart(card("Javelin"), guard(""), 0.25 * 0.5 + 0.75 * 0.3);
    apart(card("Hanwi's Darkness").ranged(), guard(""), 0.3);
    apart(card("").ranged(), guard("Thorian Speed"), 0.3);
    apart(card("Grenade"), guard("Thorian Speed"), 0.75);
    apart(card("Grenade"), guard("Apparition"), 0.6 * 0.75);
    apart(card("").attack(2), card("Sharp Thorns"), 0.55 * 0.75 + 0.3 * 0.5);
    apart(card("Double Attack").ranged(), card("Smoke Powder 13"), 0.3 + 0.3 * 0.3);
    apart(card("").ranged(), card("Quickdraw 7"), 0.3 * 0.5);
}

#[test]
fn figures_that_come_back() {
    engaged(card("Water Clone + Fire When Ready").figures(2).wounds(1), card(""), 0.3 * 0.75);
    engaged(card("Zombies Rise Again + Fire When Ready").figures(2).wounds(1), card("").figures(3), 1.0 / 8.0);
}

#[test]
fn order_markers() {
    // A gaze that lands leaves two free turns, and then an even chance to begin the next round.
    engaged(card("Crippling Gaze 15"), card(""), (0.5 + 0.15 * 0.75) / (1.0 - 0.15 * 0.125));
    let from = |attacker, defender, half_turn: usize| {
        solve(&one_turn(attacker, defender, true)).starts.swap_remove(2 * (half_turn - 1)).1
    };
    assert_wins(&from(card("Concentrated Will"), card(""), 3), 0.5);
    assert_wins(&from(card("Concentrated Will"), card(""), 5), 0.75);
    assert_wins(&from(card("Knowing Is Half the Battle"), card("").defense(1), 1), 1.0 / 3.0);
    assert_wins(&from(card("Knowing Is Half the Battle"), card("").defense(1), 2), 0.5);
}

#[test]
fn regeneration_outlasts_one_die_only_with_three_life() {
    let against_one_die = |life| solve(&Duel::between(card(""), card("Regenerate").life(life).attack(0))).outcome;
    assert_eq!(against_one_die(2).wins(Side::Attacker), 1.0);
    assert_eq!((against_one_die(3).draw(), against_one_die(3).attacks), (1.0, None));
}
