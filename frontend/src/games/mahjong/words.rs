//! What tiles, fans, payments and refusals are called.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::games::mahjong::{
    Cause, Fan, HouseRules, Line, MeldKind, Public, Refusal, Score, Suit, Tile, Win,
};

use crate::platform::i18n::{Text, localised, t, tf};
use crate::stage::Names;

pub(super) fn suit_name(suit: Suit) -> Text {
    match suit {
        Suit::Characters => t("万", "characters"),
        Suit::Dots => t("筒", "dots"),
        Suit::Bamboo => t("条", "bamboo"),
    }
}

/// For where there is no room for its name.
pub(super) fn suit_sign(suit: Suit) -> Text {
    match suit {
        Suit::Characters => t("万", "ch"),
        Suit::Dots => t("筒", "dot"),
        Suit::Bamboo => t("条", "bam"),
    }
}

/// "五万", "5 characters"
pub(super) fn tile_call(tile: Tile) -> Localised {
    let (rank, suit) = (tile.rank(), suit_name(tile.suit()).both());
    let numeral = ['一', '二', '三', '四', '五', '六', '七', '八', '九'][usize::from(rank - 1)];
    Localised::new(
        &format!("{numeral}{}", suit.zh),
        &format!("{rank} of {}", suit.en),
    )
}

pub(super) fn tile_name(tile: Tile) -> String {
    localised(&tile_call(tile)).to_owned()
}

pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(t("、", ", ").get())
}

pub(super) fn tile_names(tiles: &[Tile]) -> String {
    listed(tiles.iter().copied().map(tile_name))
}

pub(super) fn meld_name(kind: MeldKind) -> Text {
    match kind {
        MeldKind::Peng => t("碰", "Peng"),
        MeldKind::ClaimedKong => t("直杠", "Claimed kong"),
        MeldKind::ConcealedKong => t("暗杠", "Concealed kong"),
        MeldKind::AddedKong => t("补杠", "Added kong"),
    }
}

pub(super) fn fan_name(fan: Fan) -> Text {
    match fan {
        Fan::Root => t("根", "Root"),
        Fan::AllTriplets => t("大对子", "All triplets"),
        Fan::GoldenWait => t("金钩钓", "Golden wait"),
        Fan::FullFlush => t("清一色", "Full flush"),
        Fan::SevenPairs => t("七对", "Seven pairs"),
        Fan::AfterKong => t("杠上花、杠上炮", "After a kong"),
        Fan::Robbing => t("抢杠", "Robbing a kong"),
        Fan::LastTile => t("海底", "Last tile"),
        Fan::SelfDraw => t("自摸", "Self-draw"),
        Fan::Terminals => t("幺九", "Terminals"),
        Fan::Jiang => t("将对", "Jiang"),
        Fan::Concealed => t("门清", "Concealed"),
        Fan::Simples => t("中张", "Simples"),
        Fan::Heavenly => t("天地胡", "Heavenly"),
    }
}

/// "Full flush 2 + Root 1 = 3 fan". `drawn` says that the winning tile was no other seat's.
pub(super) fn fan_sum(house: &HouseRules, score: &Score, drawn: bool) -> String {
    if score.fans.is_empty() {
        return tf!("平胡，0 番", "A plain hand: 0 fan");
    }
    let name = |fan: Fan| match fan {
        Fan::AfterKong if drawn => t("杠上花", "After a kong"),
        Fan::AfterKong => t("杠上炮", "After a kong"),
        _ => fan_name(fan),
    };
    let term = |fan: &Fan| format!("{} {}", name(*fan).get(), fan.worth(house));
    let terms = Vec::from_iter(score.fans.iter().map(term)).join(" + ");
    let (fan, cap) = (score.fan, house.cap);
    match fan > cap {
        true => tf!(
            "{terms} = {fan} 番，封顶 {cap} 番",
            "{terms} = {fan} fan, capped at {cap}"
        ),
        false => tf!("{terms} = {fan} 番", "{terms} = {fan} fan"),
    }
}

pub(super) fn win_line(win: &Win, names: &Names) -> String {
    let (who, tile, fan) = (names.of(win.seat), tile_name(win.card), win.fan);
    match win.source.map(|source| names.of(source)) {
        None => tf!(
            "{who}自摸{tile}，{fan} 番",
            "{who} won by drawing the {tile}: {fan} fan"
        ),
        Some(source) if win.how.robbing => tf!(
            "{who}抢{source}的杠，胡{tile}，{fan} 番",
            "{who} robbed a kong of the {tile} from {source}: {fan} fan"
        ),
        Some(source) => tf!(
            "{who}胡{source}打的{tile}，{fan} 番",
            "{who} won on the {tile} from {source}: {fan} fan"
        ),
    }
}

pub(super) fn cause(line: &Line, public: &Public, names: &Names) -> String {
    match line.cause {
        Cause::Kong { seat, meld } => {
            let (who, kind, tile) = (
                names.of(seat),
                meld_name(meld.kind).get(),
                tile_name(meld.card),
            );
            // Whoever discarded it is the first to pay.
            let payer = line.payments.iter().rev().max_by_key(|it| it.points);
            match payer.filter(|_| meld.kind == MeldKind::ClaimedKong) {
                Some(payment) => {
                    let source = names.of(payment.from);
                    tf!(
                        "{who}{kind}{source}打的{tile}",
                        "{who}: {kind}, {tile} from {source}"
                    )
                }
                None => tf!("{who}{kind}{tile}", "{who}: {kind}, {tile}"),
            }
        }
        Cause::Win { number } => {
            let win = public.wins.get(usize::from(number));
            win.map(|win| win_line(win, names)).unwrap_or_default()
        }
        Cause::KongShot { seat, card } => {
            let (who, tile) = (names.of(seat), tile_name(card));
            tf!(
                "{who}杠上炮，退还杠{tile}的分",
                "{who} gave a win after the kong of the {tile}, and returned its points"
            )
        }
        Cause::KongPassedOn { seat, card } => {
            let (who, tile) = (names.of(seat), tile_name(card));
            tf!(
                "呼叫转移：{who}杠{tile}的分转给胡家",
                "{who} gave a win after the kong of the {tile}, and passed its points on"
            )
        }
        Cause::Ready {
            seat,
            card,
            ref score,
        } => {
            let (who, tile, fan) = (names.of(seat), tile_name(card), score.fan);
            tf!(
                "查叫：{who}听{tile}，{fan} 番，没听牌的赔",
                "Empty wall: those not ready paid {who} for a wait on the {tile}, {fan} fan"
            )
        }
        Cause::Pig { seat } => tf!(
            "查花猪：{}还有缺门的牌",
            "Empty wall: {} still held the void suit",
            names.of(seat)
        ),
        Cause::KongReturned { seat, card } => {
            let (who, tile) = (names.of(seat), tile_name(card));
            tf!(
                "{who}没听牌，退还杠{tile}的分",
                "{who}, not ready, returned the points for the kong of the {tile}"
            )
        }
    }
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::ExchangeDue => t("请先选三张牌来换", "First choose three tiles to pass on"),
        Refusal::VoidDue => t("请先定缺", "First choose your void suit"),
        Refusal::DiscardDue => t("现在该出一张牌", "You must discard a tile now"),
        Refusal::AnswerDue => t(
            "请先决定要不要这张牌",
            "First take or pass the tile on offer",
        ),
        Refusal::ThreeOfOneSuit => t("要选同一门的三张牌", "Choose three tiles of one suit"),
        Refusal::OneTileOnly => t("一次只能出一张牌", "Discard exactly one tile"),
        Refusal::TileNotHeld => t("你手里没有这张牌", "That tile is not in your hand"),
        Refusal::VoidFirst => t("要先打完缺门的牌", "Discard your void suit first"),
        Refusal::VoidSuit => t("缺门的牌不能碰、杠", "Your void suit makes no peng or kong"),
        Refusal::OnlyDiscard => t("碰了之后只能出牌", "After a peng you may only discard"),
        Refusal::HandLocked => t(
            "胡过之后不能换牌，摸什么打什么",
            "After a win you can only discard what you draw",
        ),
        Refusal::NoPair => t("碰需要手里有一对", "A peng needs a pair in your hand"),
        Refusal::PassedPeng => t(
            "刚才没碰，出牌之前不能再碰这张",
            "You passed this peng, and have not discarded since",
        ),
        Refusal::NoKong => t("杠需要四张一样的牌", "A kong needs all four of a tile"),
        Refusal::WallEmpty => t("牌摸完了，不能杠", "A kong needs a tile left in the wall"),
        Refusal::OnlyHu => t(
            "别人补杠的牌只能胡",
            "A tile that is added to a peng can only be won on",
        ),
        Refusal::NotComplete => t("牌还没有凑齐，不能胡", "Your hand is not complete yet"),
        Refusal::PassedWin => t(
            "刚才没胡，摸牌之前要番数更大才能胡",
            "You passed a win: until you draw, you need more fan",
        ),
    }
}
