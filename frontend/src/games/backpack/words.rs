//! Gear, skills, cells and refusals in words.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::backpack::{
    Cell, Config, Edges, Effect, Id, Mark, Name, Passive, Piece, Placement, Refusal, Shape,
};

use super::Duel;
use crate::platform::i18n::{Language, Text, language, t, tf};
use crate::stage::{Control, Intent, cell_name};

pub(super) fn name(name: &Name) -> &str {
    match language() {
        Language::Zh => &name.zh,
        Language::En => &name.en,
    }
}

/// The name of a piece or a master.
pub(super) fn item(config: &Config, id: &Id) -> String {
    let piece = config.piece(id).map(|piece| &piece.name);
    let known = piece.or(config.master(id).map(|master| &master.name));
    known.map_or(id.as_str(), name).to_owned()
}

pub(super) fn levelled(name: &str, level: u8) -> String {
    match level {
        0 => name.to_owned(),
        _ => tf!("{name}（{level} 级）", "{name} Lv {level}"),
    }
}

/// What a master or a piece gives at a level, if anything.
pub(super) fn edge(config: &Config, id: &Id, level: u8) -> Option<String> {
    let given = |edges: Edges| Some(edges.at(level)).filter(|charge| *charge > 0);
    Some(match config.master(id) {
        Some(master) => {
            let charge = given(master.levels)?;
            tf!(
                "每回合多得 {charge}% 能量",
                "+{charge}% of an energy a turn"
            )
        }
        None => {
            let charge = given(config.skill(id)?.levels)?;
            tf!(
                "每次返还 {charge}% 能量",
                "{charge}% of an energy back a cast"
            )
        }
    })
}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(t("、", ", ").get())
}

pub(super) fn cell(Cell { col, row }: Cell) -> String {
    cell_name(col, row)
}

fn area(shape: Shape) -> String {
    let (count, cols, rows) = (shape.cells().count(), shape.cols(), shape.rows());
    match count {
        1 => tf!("一格", "one cell"),
        _ if cols == 1 || rows == 1 => tf!("一排 {count} 格", "{count} cells in line"),
        _ if count == cols * rows => tf!("一片 {cols}×{rows} 的区域", "a {cols}×{rows}"),
        5 if (cols, rows, shape.rotations()) == (3, 3, 1)
            && shape.cells().contains(Cell::new(1, 0)) =>
        {
            tf!("一个十字", "a plus")
        }
        _ => tf!("一组 {count} 格", "a group of {count}"),
    }
}

/// Short enough for the prompt.
pub(super) fn effect(effect: Effect) -> String {
    match effect {
        Effect::Shoot(shape) => tf!("射击{}", "Shoot {}", area(shape)),
        Effect::ShootMirror => tf!("射击一格和中心对称的另一格", "Shoot a cell and its mirror"),
        Effect::Count(shape) => tf!("数出{}里的装备格", "Count the gear in {}", area(shape)),
        Effect::CountLines => tf!(
            "数出一行和一列里的装备格",
            "Count gear in a row and a column"
        ),
        Effect::Measure => tf!(
            "测出离最近的装备有几步",
            "Measure the way to the nearest gear"
        ),
        Effect::Guard => tf!("暗中护住自己的一格", "Secretly guard one of your cells"),
        Effect::Move => tf!("暗中挪动一件没中弹的装备", "Secretly move an unhit piece"),
    }
}

pub(super) fn passive(passive: Passive) -> String {
    match passive {
        Passive::StartingEnergy(more) => {
            tf!("开局多 {more} 点能量", "Starts with {more} more energy")
        }
        Passive::StartingCount(shape) => tf!(
            "开局随机探明{}",
            "Starts with {} counted at random",
            area(shape)
        ),
        Passive::EnergyOnSinking(gain) => tf!(
            "每击毁一件装备得 {gain} 点能量",
            "Gains {gain} energy on sinking a piece"
        ),
        Passive::ShotsOnLoss { shots, losses } => tf!(
            "前 {losses} 次失去装备后，下回合多 {shots} 发",
            "+{shots} shot after each of the first {losses} pieces lost"
        ),
    }
}

/// A piece with its skill, for a screen reader.
pub(super) fn card(piece: &Piece, level: u8) -> String {
    let name = levelled(name(&piece.name), level);
    match &piece.skill {
        Some(skill) => tf!(
            "{name}，{} 点能量：{}",
            "{name}, {} energy: {}",
            skill.cost,
            effect(skill.effect)
        ),
        None => name,
    }
}

pub(super) fn mark(mark: Mark) -> Text {
    match mark {
        Mark::Unknown => t("未知", "unknown"),
        Mark::Fired => t("已开火", "fired"),
        Mark::Miss => t("没打中", "miss"),
        Mark::Hit => t("命中", "hit"),
        Mark::Sunk => t("已击毁", "sunk"),
        Mark::Blocked => t("被挡住", "blocked"),
        Mark::Empty => t("已探明是空的", "known to be empty"),
        Mark::Occupied => t("已探明有装备", "known to hold gear"),
    }
}

pub(super) fn far_cell(at: Cell, known: Mark) -> String {
    tf!("{}：{}", "{}: {}", cell(at), mark(known).get())
}

pub(super) fn own_cell(config: &Config, at: Cell, lying: Option<&Placement>, shot: bool) -> String {
    let content = lying.map_or_else(|| tf!("空", "empty"), |placed| item(config, &placed.piece));
    if shot {
        tf!("{}：{content}，已中弹", "{}: {content}, shot", cell(at))
    } else {
        tf!("{}：{content}", "{}: {content}", cell(at))
    }
}

/// A player's standing, for a screen reader.
pub(super) fn describe(duel: &Duel<'_>, seat: Seat) -> String {
    let (config, side, who) = (
        &duel.view.config,
        duel.side(seat),
        duel.setting.names.of(seat),
    );
    let left = list(side.afloat().map(|id| item(config, id)));
    let (energy, hits) = (side.energy, side.hits.count());
    tf!(
        "{who}：能量 {energy}，中弹 {hits} 格，剩余装备：{left}。",
        "{who}: {energy} energy, {hits} cells hit. Pieces left: {left}."
    )
}

pub(super) fn rotate_button(intent: Option<Intent>) -> Control {
    Control {
        shortcut: Some("R"),
        ..Control::new("rotate", t("旋转", "Rotate").get(), intent)
    }
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::MasterMissing => t("请选一位主人", "Choose a master"),
        Refusal::UnknownMaster => t("这种玩法没有这位主人", "This rule has no such master"),
        Refusal::UnknownPiece => t("这种玩法没有这件装备", "This rule has no such piece"),
        Refusal::PieceCount => t("装备的件数不对", "That is not the right number of pieces"),
        Refusal::PieceRepeated => t("装备不能重复", "The pieces must all be different"),
        Refusal::NoSuchLevel => t("没有这个等级", "There is no such level"),
        Refusal::TooFewCells => t(
            "格数太少，换一件大的",
            "Too few cells: swap in a larger piece",
        ),
        Refusal::TooManyCells => t(
            "格数太多，换一件小的",
            "Too many cells: swap in a smaller piece",
        ),
        Refusal::DoesNotFit => t(
            "这些装备装不进背包",
            "These pieces do not fit in the backpack",
        ),
        Refusal::Locked => t("还没解锁", "That is still locked"),
        Refusal::LevelNotReached => t("还没升到这个等级", "It has not reached that level"),
        Refusal::PlacementDue => t("请先摆好装备", "Place your pieces first"),
        Refusal::AlreadyPlaced => t("装备已经摆好了", "Your pieces are already placed"),
        Refusal::WrongPieces => t("每件装备都要摆，各摆一次", "Place each of your pieces once"),
        Refusal::NoSuchRotation => t("不能这样转", "It cannot be turned that way"),
        Refusal::OffBoard => t("超出背包了", "That is outside the backpack"),
        Refusal::Overlap => t("装备可以挨着，不能重叠", "Pieces may touch but not overlap"),
        Refusal::AlreadyShot => t("这里已经打过了", "That has been shot already"),
        Refusal::NoShotsLeft => t("这回合的射击用完了", "You have no shot left this turn"),
        Refusal::ShotDue => t(
            "先射击一次才能结束回合",
            "Fire a shot before ending the turn",
        ),
        Refusal::NotYourPiece => t("你没带这件装备", "You did not bring that piece"),
        Refusal::NoSkill => t("这件装备没有技能", "That piece has no skill"),
        Refusal::PieceSunk => t("被击毁的装备不能用技能", "A sunk piece has no skill"),
        Refusal::AlreadyCast => t("每回合只能用一次技能", "You have used a skill this turn"),
        Refusal::NotEnoughEnergy => t("能量不够", "You have too little energy"),
        Refusal::AlreadyGuarded => t("这一格已经护住了", "That cell is guarded already"),
        Refusal::NothingToMove => t("请选一件要挪的装备", "Choose a piece to move"),
        Refusal::PieceHit => t(
            "中过弹的装备不能挪",
            "A piece that has been hit cannot move",
        ),
    }
}
