//! Refuses a config that is well typed and still cannot be played.

use paizhuo_engine::{Checked, require};

use super::file::{Claim, ConfigFile, Deck, PatternKind, TurnAction};
use crate::{Rank, SEATS};

const DECK: &str = "custom_data.deck_definition";
const PATTERNS: &str = "custom_data.chi_patterns";

/// `cards` is the size of the deck that the file describes.
pub(super) fn check(file: &ConfigFile, cards: usize) -> Checked {
    fixed_words(file)?;
    fixed_numbers(file)?;
    let all = [TurnAction::Play, TurnAction::Respond, TurnAction::Draw];
    let is_whole = names_each_once(&file.turn.actions_allowed, &all);
    let cause = "must name play, respond and draw, once each";
    require(is_whole, "turn.actions_allowed", cause)?;
    let all = [Claim::Hu, Claim::Kai, Claim::Peng, Claim::Chi];
    let is_whole = names_each_once(&file.custom_data.action_priorities, &all);
    let cause = "must name hu, kai, peng and chi, once each";
    require(is_whole, "custom_data.action_priorities", cause)?;
    deck(&file.custom_data.deck_definition).map_err(|fault| fault.inside(DECK))?;
    deal(file, cards)?;
    patterns(file)
}

fn names_each_once<T: PartialEq>(list: &[T], all: &[T]) -> bool {
    list.len() == all.len() && all.iter().all(|item| list.contains(item))
}

fn has_no_repeat<T: PartialEq>(list: &[T]) -> bool {
    list.iter()
        .enumerate()
        .all(|(place, item)| !list[..place].contains(item))
}

fn fixed_words(file: &ConfigFile) -> Checked {
    let only = |key: &str, given: &Option<String>, word: &str| {
        let cause = format!("must be \"{word}\" in this game, or be left out");
        require(given.as_ref().is_none_or(|it| it == word), key, &cause)
    };
    let function = |key: &str, given, word| only(&format!("{key}_function"), given, word);
    let (setup, checks) = (&file.setup, &file.validation);
    only("meta.deck_type", &file.meta.deck_type, "four_color_custom")?;
    let dealer = &setup.determine_dealer_function;
    function("setup.determine_dealer", dealer, "determineDealer")?;
    let bonus = &setup.reveal_bonus_card_function;
    function("setup.reveal_bonus_card", bonus, "revealBonusCard")?;
    only("turn.order", &file.turn.order, "clockwise")?;
    function("validation.play", &checks.play_function, "validatePlay")?;
    function("validation.chi", &checks.chi_function, "validateChi")?;
    function("validation.peng", &checks.peng_function, "validatePeng")?;
    function("validation.kai", &checks.kai_function, "validateKai")?;
    function("validation.hu", &checks.hu_function, "validateHu")?;
    let (win, score) = (&checks.win_condition_function, &file.scoring.score_function);
    function("validation.win_condition", win, "checkWinCondition")?;
    function("scoring.score", score, "calculateFinalScores")?;
    let gold = &file.custom_data.deck_definition.special_rank;
    only(&format!("{DECK}.special_rank.name"), &gold.name, "jin_tiao")?;
    only(&format!("{DECK}.special_rank.color"), &gold.color, "red")
}

fn fixed_numbers(file: &ConfigFile) -> Checked {
    let seats = &file.meta.player_count;
    for (end, given) in [("min", seats.min), ("max", seats.max)] {
        let key = format!("meta.player_count.{end}");
        let cause = "must be 4: the game is for four";
        require(given == u32::from(SEATS), &key, cause)?;
    }
    let melds = &file.custom_data.meld_definitions;
    for (name, given, size) in [
        ("kan", melds.kan.size, 3),
        ("yu", melds.yu.size, 4),
        ("kai", melds.kai.size, 4),
        ("peng", melds.peng.size, 3),
        ("pair", melds.pair.as_ref().and_then(|pair| pair.size), 2),
    ] {
        let key = format!("custom_data.meld_definitions.{name}.size");
        let cause = format!("must be {size}, or be left out");
        require(given.is_none_or(|given| given == size), &key, &cause)?;
    }
    let key = "custom_data.meld_definitions.chi.size";
    let cause = "must be left out: each of chi_patterns has its own size";
    require(melds.chi.size.is_none(), key, cause)
}

fn deck(deck: &Deck) -> Checked {
    require(!deck.suits.is_empty(), "suits", "must name a colour")?;
    require(has_no_repeat(&deck.suits), "suits", "names a colour twice")?;
    require(!deck.ranks.is_empty(), "ranks", "must name a rank")?;
    require(has_no_repeat(&deck.ranks), "ranks", "names a rank twice")?;
    let bars_differ = has_no_repeat(&deck.special_rank.cards);
    require(bars_differ, "special_rank.cards", "names a gold bar twice")
}

fn deal(file: &ConfigFile, cards: usize) -> Checked {
    let hands = &file.setup.initial_cards;
    let (dealer, others) = (usize::from(hands.dealer.0), usize::from(hands.others.0));
    let dealt = dealer + others * usize::from(SEATS - 1);
    let key = match dealer > others + 1 {
        true => "setup.initial_cards.dealer",
        false => "setup.initial_cards.others",
    };
    let cause = format!("the four hands need {dealt} cards, and the deck has {cards}");
    require(dealt <= cards, key, &cause)?;
    let limit = file.custom_data.scoring_rules.liuju_deck_limit.0;
    let (key, stock) = ("custom_data.scoring_rules.liuju_deck_limit", cards - dealt);
    let cause = format!("is {limit}, and the deal leaves a stock of only {stock}");
    require(usize::from(limit) <= stock, key, &cause)
}

fn patterns(file: &ConfigFile) -> Checked {
    let deck = &file.custom_data.deck_definition;
    let (mut kinds, mut in_sequences) = (Vec::new(), Vec::new());
    for (place, pattern) in file.custom_data.chi_patterns.iter().enumerate() {
        let (ranks, key) = (&pattern.ranks, &format!("{PATTERNS}[{place}].ranks"));
        if pattern.kind == PatternKind::Sequence {
            require(ranks.len() >= 2, key, "a sequence needs two ranks or more")?;
            let has_soldier = ranks.contains(&Rank::Soldier);
            require(!has_soldier, key, "卒 cannot be in a sequence")?;
            let in_deck = ranks.iter().all(|rank| deck.ranks.contains(rank));
            require(in_deck, key, "names a rank that the deck lacks")?;
            in_sequences.extend(ranks);
            let cause = "a rank may be in one sequence, once";
            require(has_no_repeat::<Rank>(&in_sequences), key, cause)?;
        } else {
            require(ranks.is_empty(), key, "only a sequence has ranks")?;
            let key = format!("{PATTERNS}[{place}].type");
            require(!kinds.contains(&pattern.kind), &key, "is listed twice")?;
            kinds.push(pattern.kind);
        }
    }
    // These cards can never be discarded, so a hand that could not count them could never win.
    let counts = kinds.contains(&PatternKind::SingleJiang) || !deck.ranks.contains(&Rank::General);
    let cause = "needs single_jiang, since the deck has generals";
    require(counts, PATTERNS, cause)?;
    let counts = kinds.contains(&PatternKind::SingleJinTiao) || deck.special_rank.cards.is_empty();
    let cause = "needs single_jin_tiao, since the deck has gold bars";
    require(counts, PATTERNS, cause)
}
