//! Puts a power's rules into words, so that what a player reads is what the solver does.

use super::catalogue::PowerId;
use super::power::{
    Again, AllSkulls, Condition, Cost, DiceBonus, Effect, Family, Lasts, Per, Rolls, Rule, Special, Step, Strike,
};

impl PowerId {
    /// What the power does in a duel, a line for each rule.
    pub fn description(self) -> String {
        match self.left_out() {
            Some(why) => format!("Left out of the odds, because {why}."),
            None if !self.is_modelled() => "No bearing on a duel: it needs allies, terrain, glyphs or movement.".into(),
            None => self.rules().iter().map(rule).collect::<Vec<_>>().join("\n"),
        }
    }
}

fn rule(rule: &Rule) -> String {
    let mut text = family(&rule.family) + ".";
    if !rule.when.is_empty() {
        text += &format!(" Only if {}.", conditions(&rule.when));
    }
    if let Some(uses) = rule.uses {
        text += &format!(" {} {}.", counted(uses, "use"), if rule.per_figure { "for each figure" } else { "a duel" });
    }
    text + match rule.cost {
        None => "",
        Some(Cost::MarkerX) => " Spends the X marker.",
        Some(Cost::OnceARound) => " Once a round.",
        Some(Cost::Wound) => " Costs a wound, never the last life.",
        Some(Cost::WoundOnceARound) => " Once a round; costs a wound, never the last life.",
        Some(Cost::Figure) => " Destroys its user.",
    }
}

fn family(family: &Family) -> String {
    match family {
        Family::Cloud => "The enemy's turns are skipped".into(),
        Family::Blind => "The enemy's powers that need clear sight do not work".into(),
        Family::Shadow => "The enemy stands in shadow".into(),
        Family::Encore => "Makes one more normal attack each turn, which switches this power on".into(),
        Family::NoSpecials => "Makes no special attacks".into(),
        Family::Reach => "The normal attack works from apart".into(),
        Family::NoRanged => "Cannot be attacked from apart".into(),
        Family::Darkness => "Neither side can attack from apart".into(),
        Family::Corrode => "After a normal attack, its target has a defense die fewer until the next marker".into(),
        Family::Reroll => "Rolls one attack die without a skull again".into(),
        Family::DoubleSkulls => "Each skull of a normal attack counts twice".into(),
        Family::AllSkulls(AllSkulls::NoDefense) => "A normal attack of nothing but skulls meets no defense".into(),
        Family::AllSkulls(AllSkulls::Destroy) => "A normal attack of nothing but skulls destroys its target".into(),
        Family::Hypnosis => "The target has a defense die fewer for each skull of a normal attack".into(),
        Family::DoubleShields => "Each shield rolled counts twice".into(),
        Family::OneShield { wounds: 0 } => "One shield blocks the whole attack".into(),
        Family::Absorb => "Cancels all the wounds about to be taken".into(),
        Family::Mortal => "Rolls a die for each wound of a normal attack; each skull is one more".into(),
        Family::Counter => "Shields beyond the skulls wound the attacker".into(),
        Family::Exposed => "Shields beyond the skulls of its normal attack wound this figure".into(),
        Family::Headbutt => "When its normal attack meets as many shields as skulls, both figures take a wound".into(),
        Family::Raise => "Each figure that it destroys brings back one of its own".into(),
        Family::Undying => "Wounds destroy it only when the round ends".into(),
        Family::SharedLife => "The figures share the card's life, and all fight until it is gone".into(),
        Family::Initiative(bonus) => format!("+{bonus} to initiative"),
        Family::Roll { step, table: rows } => format!("{}: {}", timing(*step), table(rows)),
        Family::Strike(roll) => strike(roll),
        Family::Clone { need } => format!("Instead of attacking, each figure brings back a lost one{}", on(*need)),
        Family::EngagementStrike { table: rows } => format!("For each enemy that moves in: {}", table(rows)),
        Family::Jinx(less) => format!("The enemy's powers roll the d20 at −{less}"),
        Family::Special(attack) => special(attack),
        Family::Pounce { dice } => format!(
            "Pounces with {dice} dice instead of moving in on a figure with 1 life, and is destroyed if that survives"
        ),
        Family::MultiAttack { times, later, less_wounds } => {
            let less = if *less_wounds { ", less one for each wound" } else { "" };
            let later =
                if *later == 0 { String::new() } else { format!(", with {} dice after the first", signed(*later)) };
            format!("{times} normal attacks for each figure{less}{later}")
        }
        Family::Assault { max } => format!("A normal attack on each enemy figure, up to {max} by one attacker"),
        Family::ExtraAttack { need } => format!("After each normal attack, attacks again{}", on(*need)),
        Family::Smoke { need, first_only } => {
            let which = if *first_only { "the enemy's first attack" } else { "each enemy attack" };
            format!("Before {which}, cancels the rest of the turn's attacks{}", on(*need))
        }
        Family::Quickdraw { need } => format!("Wounds an attacker and cancels its attack{}", on(*need)),
        Family::Dice(bonus) => dice(bonus),
        Family::FollowUp { dice } => format!("+{dice} attack if the target survived the turn's previous attack"),
        Family::AutoSkulls(count) => format!("Adds {} to each normal attack", counted(*count, "skull")),
        Family::AutoShields(count) => format!("Adds {} to each defense", counted(*count, "shield")),
        Family::Dodge { need } => format!("Dodges an attack before the defense roll{}", on(*need)),
        Family::Faith { need } => format!("Where that is safer than the defense dice, stops an attack{}", on(*need)),
        Family::OneShield { wounds } => format!("With a shield, takes at most {}", counted(*wounds, "wound")),
        Family::Save { need, revive } => {
            format!(
                "Ignores an attack's wounds{}{}",
                if *revive { " and brings back a lost figure" } else { "" },
                on(*need)
            )
        }
        Family::ExtraWounds { after, need, effect: more } => {
            format!("After a normal attack deals {after}+ wounds, also {}{}", effect(*more), on(*need))
        }
        Family::Emp { need } => {
            format!("After a blocked attack, ends the enemy's turn and removes its markers{}", on(*need))
        }
        Family::DyingSwipe { dice } => format!("When an attack destroys it, {}", effect(Effect::SkullWounds(*dice))),
        Family::DeathStrike { need } => format!("When an attack destroys it, wounds the attacker{}", on(*need)),
        Family::Drain { need } => format!("Heals a wound for each figure that it destroys{}", on(*need)),
        Family::Charges { max } => format!("Gains a charge, up to {max}, in each turn that an enemy figure falls"),
    }
}

fn dice(bonus: &DiceBonus) -> String {
    let parts = [
        (bonus.attack, "attack"),
        (bonus.defense, "defense"),
        (bonus.foe_attack, "to the enemy's normal attack"),
        (bonus.foe_defense, "to the enemy's defense against normal attacks"),
    ];
    let parts: Vec<_> =
        parts.iter().filter(|part| part.0 != 0).map(|(dice, to)| format!("{} {to}", signed(*dice))).collect();
    let each = bonus.per.map(|what| format!(" for each {}", per(what))).unwrap_or_default();
    parts.join(" and ") + &each + &bonus.max.map(|max| format!(", up to {max}")).unwrap_or_default()
}

fn special(attack: &Special) -> String {
    let dice: Vec<_> = attack.dice.iter().map(u8::to_string).collect();
    let again = attack.again.map(|again| match again {
        Again::Wound => "again after a wound",
        Again::Kill => "again after a kill",
        Again::TwoSkulls => "again after two or more skulls",
        Again::AllSkulls => "again after nothing but skulls",
        Again::Blank => "again after a blank",
    });
    let flags = [
        (attack.distinct, "each on another figure"),
        (attack.combined, "one attack for the whole side"),
        (attack.added, "on top of the turn's other attacks"),
        (attack.rush, "if the first wounds, moves in for the second"),
        (attack.no_defense, "no defense"),
        (attack.venom, "after wounds, 10+ adds one and rolls again, and 20 destroys"),
    ];
    let defense = |dice: i8, whose| (dice != 0).then(|| format!("{} to {whose} defense", signed(dice)));
    let blast = attack.blast.as_ref().map(|blast| {
        let only = if blast.when.is_empty() { String::new() } else { format!(" if {}", conditions(&blast.when)) };
        format!("wounds remove a marker{}{only}", on(blast.need))
    });
    let parts: Vec<_> = [format!("Special attack with range {}, dice: {}", attack.range, dice.join(", "))]
        .into_iter()
        .chain(attack.per.map(|what| format!("one more die for each {}", per(what))))
        .chain(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).chain(again).map(str::to_owned))
        .chain(defense(attack.foe_defense, "the target's"))
        .chain(defense(attack.common_squad_defense, "a common squad's"))
        .chain(blast)
        .collect();
    parts.join("; ")
}

fn strike(strike: &Strike) -> String {
    let gate = strike.gate.map(|need| format!(", after a first roll of {need}+")).unwrap_or_default();
    let bonus = if strike.plus_wounds { ", adding its wounds to the roll" } else { "" };
    let rolls = match strike.rolls {
        Rolls::Once => String::new(),
        Rolls::PerFoe(most) => format!(", for up to {most} enemy figures"),
        Rolls::PerFighter(most) => format!(", for each of up to {most} own figures"),
        Rolls::WhileKilling => ", and again after each kill".to_owned(),
    };
    format!("{}{gate}{bonus}{rolls}: {}", timing(strike.step), table(&strike.table))
}

fn timing(step: Step) -> &'static str {
    match step {
        Step::Reveal => "On revealing a marker",
        Step::Start => "At the start of the turn",
        Step::Before => "Before attacking",
        Step::Instead => "Instead of attacking",
        Step::End => "At the end of the turn",
        Step::Last => "After the turn",
    }
}

fn table(rows: &[(u8, Effect)]) -> String {
    let tops = rows.iter().skip(1).map(|row| row.0 - 1).chain([20]);
    let row = |(&(least, what), top): (&(u8, Effect), u8)| match (least, top) {
        (_, 20) => effect(what) + &on(least),
        _ if least == top => format!("{} on {least}", effect(what)),
        _ => format!("{} on {least}–{top}", effect(what)),
    };
    rows.iter().zip(tops).filter(|(row, _)| row.1 != Effect::Nothing).map(row).collect::<Vec<_>>().join(", ")
}

fn effect(effect: Effect) -> String {
    match effect {
        Effect::Wounds(wounds) => return format!("deals {}", counted(wounds, "wound")),
        Effect::SkullWounds(dice) => return format!("rolls {dice} dice, and each skull wounds the enemy"),
        Effect::AttackDice(dice) => return format!("+{dice} attack"),
        Effect::Activate(figures) => return format!("{figures} figures act"),
        Effect::CapDefense(0) => "leaves the enemy no defense this turn",
        Effect::CapDefense(dice) => return format!("limits the enemy's defense to {dice} this turn"),
        Effect::Nothing => "nothing",
        Effect::Destroy => "destroys a figure",
        Effect::Capture => "captures the enemy and wins",
        Effect::Possess => "gives up the figure to capture the enemy and win",
        Effect::Negate => "takes away the enemy's powers for good",
        Effect::RemoveMarker => "removes one of the enemy's unrevealed markers",
        Effect::RemoveMarkers => "removes all the enemy's unrevealed markers",
        Effect::Slow => "takes an attack die from it this turn",
        Effect::WoundAndSlow => "wounds it as well",
        Effect::Heal => "heals a wound",
        Effect::ExtraTurn => "takes an extra turn",
        Effect::On(Lasts::Turn) => "switches on for the turn",
        Effect::On(Lasts::Round) => "switches on for the round",
        Effect::On(Lasts::NextMarker) => "switches on until its next marker",
        Effect::SkipTurn => "loses the turn",
        Effect::LoseFigure => "loses a figure",
        Effect::LoseFigureAndAttacks => "loses a figure and the turn's attacks",
        Effect::OwnWound => "takes a wound",
        Effect::OwnWoundOnSkull => "rolls a die and takes a wound on a skull",
        Effect::Defect => "changes sides and loses the duel",
    }
    .to_owned()
}

fn per(per: Per) -> &'static str {
    match per {
        Per::OwnWound => "own wound",
        Per::FoeWound => "wound on the target",
        Per::OwnLost => "own figure lost",
        Per::FoeLost => "enemy figure destroyed",
        Per::Comrade => "other figure of its side",
        Per::WoundThisTurn => "wound that its attacks have dealt the target this turn",
        Per::FoeRevealed => "marker that the enemy has revealed this round",
        Per::Charge => "charge, of which it spends one",
    }
}

fn conditions(all: &[Condition]) -> String {
    all.iter().map(|each| condition(each, "")).collect::<Vec<_>>().join(" and ")
}

/// `not` is "not " for the opposite of the condition.
fn condition(condition: &Condition, not: &str) -> String {
    let enemy = |what: &str| format!("the enemy is {not}{what}");
    let it = |what: &str| format!("it is {not}{what}");
    match condition {
        Condition::Not(inner) => self::condition(inner, "not "),
        Condition::On => it("switched on"),
        Condition::Engaged => it("engaged"),
        Condition::Apart => it("apart from the enemy"),
        Condition::Charge => it("the turn that begins the engagement"),
        Condition::OutOfRange => it("out of range"),
        Condition::Height => it("higher"),
        Condition::FoeHeight => enemy("higher"),
        Condition::Normal => format!("the attack is {not}a normal one"),
        Condition::Special => format!("the attack is {not}a special one"),
        Condition::Alive(least) => format!("{not}at least {least} own figures are left"),
        Condition::HalfLost => it("down to half its figures"),
        Condition::Wounds(least) => format!("it has {not}at least {least} wounds"),
        Condition::LifeToSpare => it("above 1 life"),
        Condition::LastMarker => it("down to one unrevealed marker"),
        Condition::Sight => it("in clear sight"),
        Condition::FoeInShadow => enemy("in shadow"),
        Condition::FoeAlone => enemy("a single figure"),
        Condition::FoeHero => enemy("a hero"),
        Condition::FoeUnique => enemy("unique"),
        Condition::FoeUniqueHero => enemy("a unique hero"),
        Condition::FoeUpTo(size) => enemy(&format!("{} or smaller", size.name())),
        Condition::FoeAtLeast(size) => enemy(&format!("at least {}", size.name())),
        Condition::FoeIs(traits) => enemy(&traits.iter().map(|each| each.name()).collect::<Vec<_>>().join(" or ")),
        Condition::FoeHas(powers) => enemy(&format!("a card with {}", powers.join(" or "))),
        Condition::Both(shared) => format!("the two are {not}both {}", shared.name()),
    }
}

fn on(need: u8) -> String {
    match need {
        1 => String::new(),
        20 => " on 20".to_owned(),
        _ => format!(" on {need}+"),
    }
}

fn signed(number: i8) -> String {
    format!("{number:+}").replace('-', "−")
}

fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
