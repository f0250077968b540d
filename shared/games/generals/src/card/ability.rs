//! What abilities are written in: a trigger, a condition, a target and effects.

use paizhuo_engine::Localised;
use serde::{Deserialize, Serialize};

use super::{CardId, Status};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// Shown before its text.
    ///
    /// 中文：显示在说明前面的技能名。
    pub name: Option<Localised>,
    /// When it acts. `standing` is an aura, which holds while the card is on the field.
    ///
    /// 中文：何时发动：`play` 打出时，`round_start`、`round_end` 回合开始、结束时，`before_attack` 攻击前，`calculate_damage` 计算伤害时，`after_attack` 攻击后，`morale_zero` 士气归零时，`before_death` 阵亡前，`deathrattle` 阵亡后，`tombstone_expired` 墓碑到期时，`standing` 在场期间的光环。
    pub trigger: Trigger,
    /// What else must hold.
    ///
    /// 中文：发动的附加条件。
    #[serde(default)]
    pub condition: Condition,
    /// Whom the effects fall on: by default, this general. The player picks a `chosen` one.
    ///
    /// 中文：效果作用于谁，默认是自身。`ally` 友军，`enemy` 敌将，`lord` 主公，`chosen` 由玩家指定，`random` 随机，`subject` 引起发动的武将。
    #[serde(default)]
    pub target: Aim,
    /// From 1 to 8, in order. If one fails, all are undone.
    ///
    /// 中文：1 到 8 个效果，依次生效。其中一个失败，就全部撤销。
    pub effects: Vec<Effect>,
    /// `aura` runs first, then `buff` (the default), then `debuff`.
    ///
    /// 中文：结算顺序：先 `aura`，再 `buff`（默认），最后 `debuff`。
    #[serde(default)]
    pub priority: Priority,
    /// Of one side's copies of the card, only one has this ability.
    ///
    /// 中文：唯一：同一方有多张这张牌时，只有一张生效。
    #[serde(default)]
    pub unique: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    Play,
    RoundStart,
    RoundEnd,
    BeforeAttack,
    CalculateDamage,
    AfterAttack,
    MoraleZero,
    BeforeDeath,
    Deathrattle,
    TombstoneExpired,
    /// A standing aura. It is never fired, and holds while its card is on the field.
    ///
    /// 中文：常驻光环：不会发动，牌在场时一直有效。
    Standing,
}

impl Trigger {
    pub(crate) fn is_of_an_attack(self) -> bool {
        matches!(
            self,
            Self::BeforeAttack | Self::CalculateDamage | Self::AfterAttack
        )
    }

    pub(crate) fn is_of_a_turn(self) -> bool {
        matches!(self, Self::RoundStart | Self::RoundEnd)
    }
}

/// The higher runs first.
///
/// 中文：高的先结算。
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Aura = 100,
    #[default]
    Buff = 80,
    Debuff = 60,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// Whose card, turn, attack or death it must be. By default, its own.
    ///
    /// 中文：必须是谁的牌、回合、攻击或阵亡：`self` 自身（默认），`ally` 友军，`enemy` 敌方，`lord` 己方主公被攻击。
    pub about: About,
    /// In an attack, the party that `about` speaks of.
    ///
    /// 中文：在一次攻击里，`about` 指的是攻击者还是被攻击者。
    pub role: Role,
    /// A number that must be `at_least` or `at_most` so much.
    ///
    /// 中文：要检查的数量，配合 `at_least`（至少）或 `at_most`（至多）：士气、已损兵力、友军数、敌将数、手牌数或主公兵力。
    pub count: Option<Count>,
    pub at_least: Option<u8>,
    pub at_most: Option<u8>,
}

/// Whom the trigger must be about.
///
/// 中文：必须由谁引起。
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum About {
    /// This card, or for a turn's start and end, its owner.
    ///
    /// 中文：这张牌；回合开始和结束时指它的主人。
    #[default]
    #[serde(rename = "self")]
    Itself,
    /// Another card of the same side.
    ///
    /// 中文：己方的另一张牌。
    Ally,
    Enemy,
    /// The owner's lord, as the defender.
    ///
    /// 中文：己方主公被攻击。
    Lord,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Attacker,
    Defender,
}

/// Each is public, and none depends on an aura.
///
/// 中文：都是公开的，不受光环影响。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Count {
    /// This general's.
    ///
    /// 中文：这名武将的士气。
    Morale,
    /// The troops that this general has lost.
    ///
    /// 中文：这名武将已损的兵力。
    Wounds,
    /// The owner's other generals.
    ///
    /// 中文：己方其他武将的人数。
    Allies,
    Enemies,
    /// The cards in the owner's hand.
    ///
    /// 中文：己方的手牌数。
    Hand,
    /// The owner's lord's.
    ///
    /// 中文：己方主公的兵力。
    LordTroops,
}

/// Whom an ability's effects fall on. Allies and enemies are generals, never lords or tombstones.
///
/// 中文：效果作用于谁。友军和敌将只指武将，不含主公和墓碑。
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    #[serde(rename = "self")]
    Itself,
    /// The general that the trigger is about.
    ///
    /// 中文：引起发动的武将。
    Subject,
    Attacker,
    Defender,
    OwnLord,
    EnemyLord,
    Allies,
    Enemies,
    /// Every other general, on both sides.
    ///
    /// 中文：双方其他所有武将。
    Everyone,
    /// The allies in the slots on either side.
    ///
    /// 中文：左右两格的友军。
    Neighbours,
    RandomAlly,
    RandomEnemy,
    /// The one with the most attack, and of those the first to have entered.
    ///
    /// 中文：攻击最高的一名；相同时取先登场的。
    StrongestEnemy,
    ChosenAlly,
    ChosenEnemy,
    ChosenEnemyOrLord,
}

impl Aim {
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::ChosenAlly | Self::ChosenEnemy | Self::ChosenEnemyOrLord
        )
    }

    pub(crate) fn is_a_group(self) -> bool {
        matches!(
            self,
            Self::Allies | Self::Enemies | Self::Everyone | Self::Neighbours
        )
    }
}

/// Provisions, cards, summons and tombstones are the owner's, or with the target `enemy_lord` the
/// opponent's.
///
/// 中文：粮草、卡牌、召唤和墓碑归己方；目标是 `enemy_lord` 时归对手。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Takes troops from each target.
    ///
    /// 中文：对每个目标造成伤害。
    Damage(u8),
    /// Restores lost troops to each target.
    ///
    /// 中文：为每个目标恢复已损的兵力。
    Heal(u8),
    /// Adds to a general, or takes from it, for as long as it is on the field.
    ///
    /// 中文：增减武将的攻击、兵力或士气，在场期间一直有效。
    Modify {
        #[serde(default)]
        attack: i8,
        #[serde(default)]
        troops: i8,
        #[serde(default)]
        morale: i8,
    },
    /// Fails if the owner must give up more than it has.
    ///
    /// 中文：增减粮草。己方不够扣时失败。
    Provisions(i8),
    /// So many cards.
    ///
    /// 中文：抽这么多张牌。
    Draw(u8),
    /// At random. Fails if the owner must give up more than it has.
    ///
    /// 中文：随机弃牌。己方不够弃时失败。
    Discard(u8),
    /// The id of a general. Fails without a free slot.
    ///
    /// 中文：召唤这个标识的武将。没有空位时失败。
    Summon(CardId),
    /// The id of a card for the hand.
    ///
    /// 中文：把这个标识的牌加入手牌。
    AddCard(CardId),
    /// Gives each target this status.
    ///
    /// 中文：使每个目标获得这个状态。
    Status(Status),
    /// Takes the slot of a general that is dying. Otherwise it fails without a free one.
    ///
    /// 中文：留下墓碑。武将将要阵亡时占它的位置，否则没有空位就失败。
    Tombstone { card: CardId, turns: u8 },
    /// This general attacks the target, which does not strike back.
    ///
    /// 中文：这名武将打击目标，不受反击。
    Strike,
    /// Changes a part of an attack `by` so much, or sets it `to` so much.
    ///
    /// 中文：把攻击（`blow`）或反击（`counter`）的伤害增减 `by`，或改为 `to`。
    AdjustDamage {
        part: Part,
        by: Option<i8>,
        to: Option<u8>,
    },
    /// Stops the attack, on `before_attack`.
    ///
    /// 中文：取消这次攻击，用于 `before_attack`。
    Cancel,
    /// Sends the target back to its owner's hand.
    ///
    /// 中文：使目标溃退回手牌。
    Rout,
}

impl Effect {
    /// Whether it falls on each of the ability's targets.
    pub(crate) fn is_aimed(self) -> bool {
        matches!(
            self,
            Self::Damage(_)
                | Self::Heal(_)
                | Self::Modify { .. }
                | Self::Status(_)
                | Self::Strike
                | Self::Rout
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// What the attacker deals.
    ///
    /// 中文：攻击者造成的伤害。
    Blow,
    /// What the defender deals back.
    ///
    /// 中文：被攻击者反击的伤害。
    Counter,
}
