//! A card's rules text, in Chinese and English, written from its data.

use paizhuo_engine::Localised;

use super::{
    Ability, About, Aim, Card, CardId, Condition, Config, Count, Effect, Kind, Part, Role, Status,
    Trigger,
};

/// One paragraph for the card's statuses, one for each ability, and one for its exclusive skill.
pub fn card_text(config: &Config, card: &Card) -> Vec<Localised> {
    let [zh, en] = [true, false].map(|chinese| Writer::new(config, card, chinese).paragraphs());
    (zh.into_iter().zip(en))
        .map(|(zh, en)| Localised { zh, en })
        .collect()
}

/// The paragraph of the ability that an event names by its card and its place.
pub fn ability_text(config: &Config, card: CardId, ability: u8) -> Option<Localised> {
    let card = config.card(card)?;
    let ability = card.abilities.get(usize::from(ability))?;
    let [zh, en] = [true, false].map(|chinese| Writer::new(config, card, chinese).ability(ability));
    Some(Localised { zh, en })
}

/// A phrase in Chinese and in English. Each `{}` stands for the next argument.
type Phrase = (&'static str, &'static str);

impl Status {
    pub fn name(self) -> Localised {
        let (zh, en) = match self {
            Self::Guard => ("护卫", "Guard"),
            Self::Charge => ("突击", "Charge"),
            Self::Shield => ("坚甲", "Shield"),
            Self::Stunned => ("混乱", "Stunned"),
        };
        Localised::new(zh, en)
    }

    pub fn meaning(self) -> Localised {
        let (zh, en) = match self {
            Self::Guard => ("敌方必须先攻击护卫。", "Must be attacked first."),
            Self::Charge => ("登场当回合即可攻击。", "May attack on the turn it enters."),
            Self::Shield => ("抵挡下一次伤害。", "Blocks the next damage."),
            Self::Stunned => (
                "无法攻击，己方回合结束时解除。",
                "Cannot attack until its owner's turn has ended.",
            ),
        };
        Localised::new(zh, en)
    }
}

struct Writer<'a> {
    config: &'a Config,
    card: &'a Card,
    chinese: bool,
}

impl<'a> Writer<'a> {
    fn new(config: &'a Config, card: &'a Card, chinese: bool) -> Self {
        Self {
            config,
            card,
            chinese,
        }
    }

    fn pick<T>(&self, (zh, en): (T, T)) -> T {
        if self.chinese { zh } else { en }
    }

    fn say(&self, phrase: Phrase, arguments: &[&str]) -> String {
        let mut pieces = self.pick(phrase).split("{}");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (argument, piece) in arguments.iter().zip(pieces) {
            text.push_str(argument);
            text.push_str(piece);
        }
        text
    }

    fn own(&self, text: &Localised) -> String {
        self.pick((&text.zh, &text.en)).trim().to_owned()
    }

    fn name(&self, id: CardId) -> String {
        let card = self.config.card(id);
        card.map_or_else(|| id.into(), |card| self.own(&card.name))
    }

    fn paragraphs(&self) -> Vec<String> {
        let mut paragraphs = Vec::new();
        let statuses = Vec::from_iter(self.card.statuses.iter().map(|it| self.own(&it.name())));
        if !statuses.is_empty() {
            let list = statuses.join(self.pick(("，", ", ")));
            paragraphs.push(self.say(("{}。", "{}."), &[&list]));
        }
        paragraphs.extend(self.card.abilities.iter().map(|it| self.ability(it)));
        let phrase = ("专属技：{}。", "Exclusive skill: {}.");
        paragraphs.extend((self.card.skill).map(|id| self.say(phrase, &[&self.name(id)])));
        paragraphs
    }

    fn ability(&self, ability: &Ability) -> String {
        let mut target = self.pick(aim(ability.target));
        let mut effects = Vec::new();
        for effect in &ability.effects {
            effects.push(self.effect(ability, *effect, target));
            if effect.is_aimed() && !matches!(ability.target, Aim::Itself | Aim::OwnLord) {
                let is_plural = ability.target.is_a_group();
                target = self.pick(("其", if is_plural { "them" } else { "it" }));
            }
        }
        let clauses = [
            self.when(ability),
            self.proviso(&ability.condition),
            Some(effects.join(self.pick(("，然后", ", then ")))),
        ];
        let sentence = Vec::from_iter(clauses.into_iter().flatten()).join(self.pick(("，", ", ")));
        let mut text = self.say(("{}。", "{}."), &[&sentence]);
        if let Some(initial) = text.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        if let Some(name) = &ability.name {
            text = self.say(("{}：{}", "{}: {}"), &[&self.own(name), &text]);
        }
        if ability.unique {
            text.push_str(self.pick(("唯一。", " Unique.")));
        }
        text
    }

    fn when(&self, ability: &Ability) -> Option<String> {
        let Condition { about, role, .. } = ability.condition;
        let defends = role == Role::Defender;
        let who = match (about, ability.trigger) {
            (About::Enemy, Trigger::RoundStart | Trigger::RoundEnd) => ("对手", "your opponent's"),
            (_, Trigger::RoundStart | Trigger::RoundEnd) => ("你的", "your"),
            (About::Itself, Trigger::TombstoneExpired) => ("此墓碑", "this tombstone"),
            (About::Ally, Trigger::TombstoneExpired) => ("友方墓碑", "an allied tombstone"),
            (_, Trigger::TombstoneExpired) => ("敌方墓碑", "an enemy tombstone"),
            (About::Itself, _) => ("", "this general"),
            (About::Ally, _) => ("友军", "an ally"),
            (About::Enemy, _) if defends => ("敌将或主公", "an enemy or the enemy lord"),
            (About::Enemy, _) => ("敌将", "an enemy"),
            (About::Lord, _) => aim(Aim::OwnLord),
        };
        let phrase = match (ability.trigger, about) {
            (Trigger::Standing, _) => return None,
            (Trigger::Play, About::Itself) if self.card.kind != Kind::General => return None,
            (Trigger::Play, About::Itself) => ("打出时", "when played"),
            (Trigger::Play, About::Ally) => ("你打出其他牌时", "when you play another card"),
            (Trigger::Play, _) => ("对手打出牌时", "when your opponent plays a card"),
            (Trigger::RoundStart, _) => ("{}回合开始时", "at the start of {} turn"),
            (Trigger::RoundEnd, _) => ("{}回合结束时", "at the end of {} turn"),
            (Trigger::BeforeAttack, _) if defends => ("{}被攻击前", "before {} is attacked"),
            (Trigger::BeforeAttack, _) => ("{}攻击前", "before {} attacks"),
            (Trigger::CalculateDamage, _) if defends => ("{}被攻击时", "when {} is attacked"),
            (Trigger::CalculateDamage, _) => ("{}攻击时", "when {} attacks"),
            (Trigger::AfterAttack, _) if defends => ("{}被攻击后", "after {} is attacked"),
            (Trigger::AfterAttack, _) => ("{}攻击后", "after {} attacks"),
            (Trigger::MoraleZero, _) => ("{}士气归零时", "when {} falls to 0 morale"),
            (Trigger::BeforeDeath, _) => ("{}阵亡前", "before {} dies"),
            (Trigger::Deathrattle, _) => ("{}阵亡后", "after {} dies"),
            (Trigger::TombstoneExpired, _) => ("{}到期时", "when {} expires"),
        };
        Some(self.say(phrase, &[self.pick(who)]))
    }

    fn proviso(&self, condition: &Condition) -> Option<String> {
        let phrase = match condition.count? {
            Count::Morale => ("若自身士气{}", "if this general's morale is {}"),
            Count::Wounds => ("若自身已损兵力{}", "if this general's lost troops are {}"),
            Count::Allies => ("若友军数{}", "if your allies number {}"),
            Count::Enemies => ("若敌将数{}", "if the enemies number {}"),
            Count::Hand => ("若你的手牌数{}", "if the cards in your hand number {}"),
            Count::LordTroops => ("若己方主公兵力{}", "if your lord's troops are {}"),
        };
        let range = match (condition.at_least, condition.at_most) {
            (None | Some(0), Some(0)) => self.say(("为0", "0"), &[]),
            (Some(least), Some(most)) => {
                let ends = [least, most].map(|end| end.to_string());
                self.say(("为{}至{}", "{} to {}"), &[&ends[0], &ends[1]])
            }
            (Some(least), None) => self.say(("不低于{}", "{} or more"), &[&least.to_string()]),
            (None, most) => self.say(("不高于{}", "{} or less"), &[&most?.to_string()]),
        };
        Some(self.say(phrase, &[&range]))
    }

    fn effect(&self, ability: &Ability, effect: Effect, target: &str) -> String {
        // The two languages put the number and the target in opposite orders.
        let dealt = |phrase, amount: u8| {
            let amount = amount.to_string();
            self.say(phrase, &self.pick(([target, &amount], [&amount, target])))
        };
        let theirs = ability.target == Aim::EnemyLord;
        let of_a_side = |own: Phrase, opponents: Phrase, what: &str| {
            self.say(if theirs { opponents } else { own }, &[what])
        };
        let cards = |count: u8| {
            let phrase = ("{}张牌", if count == 1 { "{} card" } else { "{} cards" });
            self.say(phrase, &[&count.to_string()])
        };
        match effect {
            Effect::Damage(amount) => dealt(("对{}造成{}点伤害", "deal {} damage to {}"), amount),
            Effect::Heal(1) => dealt(("为{}恢复{}点兵力", "restore {} troop to {}"), 1),
            Effect::Heal(amount) => dealt(("为{}恢复{}点兵力", "restore {} troops to {}"), amount),
            Effect::Modify {
                attack,
                troops,
                morale,
            } => {
                let changes = [
                    (attack, ("攻击{}", "{} attack")),
                    (troops, ("兵力{}", "{} troops")),
                    (morale, ("士气{}", "{} morale")),
                ];
                let changes = (changes.into_iter().filter(|(by, _)| *by != 0))
                    .map(|(by, phrase)| self.say(phrase, &[&signed(by)]));
                let list = Vec::from_iter(changes).join(self.pick(("、", " and ")));
                let phrase = match ability.trigger {
                    Trigger::Standing if ability.target.is_a_group() => ("{}{}", "{} have {}"),
                    Trigger::Standing => ("{}{}", "{} has {}"),
                    _ => ("使{}{}", "give {} {}"),
                };
                self.say(phrase, &[target, &list])
            }
            Effect::Provisions(by) => of_a_side(
                ("粮草{}", "get {} provisions"),
                ("对手粮草{}", "your opponent gets {} provisions"),
                &signed(by),
            ),
            Effect::Draw(count) => of_a_side(
                ("抽{}", "draw {}"),
                ("对手抽{}", "your opponent draws {}"),
                &cards(count),
            ),
            Effect::Discard(count) => of_a_side(
                ("随机弃{}", "discard {} at random"),
                ("对手随机弃{}", "your opponent discards {} at random"),
                &cards(count),
            ),
            Effect::Summon(card) => of_a_side(
                ("召唤「{}」", "summon {}"),
                ("为对手召唤「{}」", "summon {} for your opponent"),
                &self.name(card),
            ),
            Effect::AddCard(card) => of_a_side(
                ("将「{}」加入手牌", "add {} to your hand"),
                ("将「{}」加入对手手牌", "add {} to your opponent's hand"),
                &self.name(card),
            ),
            Effect::Status(Status::Stunned) => self.say(("使{}陷入混乱", "stun {}"), &[target]),
            Effect::Status(status) => {
                let status = self.own(&status.name());
                self.say(("使{}获得{}", "give {} {}"), &[target, &status])
            }
            Effect::Tombstone { card, turns } => {
                let english = if turns == 1 {
                    "{} for {} turn"
                } else {
                    "{} for {} turns"
                };
                let name = self.name(card);
                of_a_side(
                    ("留下墓碑{}", "leave the tombstone {}"),
                    (
                        "在对手场上留下墓碑{}",
                        "give your opponent the tombstone {}",
                    ),
                    &self.say(
                        ("「{}」，持续{}回合", english),
                        &[&name, &turns.to_string()],
                    ),
                )
            }
            Effect::Strike => self.say(
                ("打击{}（不受反击）", "strike {}, with no counter"),
                &[target],
            ),
            Effect::AdjustDamage { part, by, to } => {
                let part = self.pick(match part {
                    Part::Blow => ("攻击伤害", "the blow"),
                    Part::Counter => ("反击伤害", "the counter"),
                });
                let (chinese, amount) = match to {
                    Some(to) => ("{}变为{}", to.to_string()),
                    None => ("{}{}", signed(by.unwrap_or(0))),
                };
                self.say((chinese, "{} deals {} damage"), &[part, &amount])
            }
            Effect::Cancel => self.say(("取消这次攻击", "cancel the attack"), &[]),
            Effect::Rout => self.say(("使{}溃退回手牌", "rout {} back to the hand"), &[target]),
        }
    }
}

fn signed(number: i8) -> String {
    let sign = if number < 0 { '−' } else { '+' };
    format!("{sign}{}", number.unsigned_abs())
}

fn aim(aim: Aim) -> Phrase {
    match aim {
        Aim::Itself => ("自身", "this general"),
        Aim::Subject => ("该武将", "that general"),
        Aim::Attacker => ("攻击者", "the attacker"),
        Aim::Defender => ("被攻击者", "the defender"),
        Aim::OwnLord => ("己方主公", "your lord"),
        Aim::EnemyLord => ("敌方主公", "the enemy lord"),
        Aim::Allies => ("所有友军", "all allies"),
        Aim::Enemies => ("所有敌将", "all enemies"),
        Aim::Everyone => ("所有其他武将", "all other generals"),
        Aim::Neighbours => ("相邻武将", "adjacent allies"),
        Aim::RandomAlly => ("随机一名友军", "a random ally"),
        Aim::RandomEnemy => ("随机一名敌将", "a random enemy"),
        Aim::StrongestEnemy => ("攻击最高的敌将", "the enemy with the most attack"),
        Aim::ChosenAlly => ("一名友军", "an ally"),
        Aim::ChosenEnemy => ("一名敌将", "an enemy"),
        Aim::ChosenEnemyOrLord => ("一名敌将或主公", "an enemy or the enemy lord"),
    }
}
