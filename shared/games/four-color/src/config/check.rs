//! Refuses a config that is well typed and still cannot be played.

use paizhuo_engine::ConfigError;

use super::file::{Claim, ConfigFile, Deck, PatternKind, TurnAction};
use crate::{Rank, SEATS};

type Checked = Result<(), ConfigError>;

const DECK: &str = "custom_data.deck_definition";
const PATTERNS: &str = "custom_data.chi_patterns";

/// `cards` is the size of the deck that the file describes.
pub(super) fn check(file: &ConfigFile, cards: usize) -> Checked {
    fixed_words(file)?;
    fixed_numbers(file)?;
    let (actions, claims) = (
        &file.turn.actions_allowed,
        &file.custom_data.action_priorities,
    );
    require(
        names_each_once(
            actions,
            &[TurnAction::Play, TurnAction::Respond, TurnAction::Draw],
        ),
        "turn.actions_allowed",
        "must name play, respond and draw, once each",
    )?;
    require(
        names_each_once(claims, &[Claim::Hu, Claim::Kai, Claim::Peng, Claim::Chi]),
        "custom_data.action_priorities",
        "must name hu, kai, peng and chi, once each",
    )?;
    deck(&file.custom_data.deck_definition)?;
    deal(file, cards)?;
    patterns(file)
}

fn require(holds: bool, key: &str, cause: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(ConfigError::at(key, cause))
    }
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
    let (setup, checks) = (&file.setup, &file.validation);
    let gold = &file.custom_data.deck_definition.special_rank;
    for (key, given, only) in [
        ("meta.deck_type", &file.meta.deck_type, "four_color_custom"),
        (
            "setup.determine_dealer_function",
            &setup.determine_dealer_function,
            "determineDealer",
        ),
        (
            "setup.reveal_bonus_card_function",
            &setup.reveal_bonus_card_function,
            "revealBonusCard",
        ),
        ("turn.order", &file.turn.order, "clockwise"),
        (
            "validation.play_function",
            &checks.play_function,
            "validatePlay",
        ),
        (
            "validation.chi_function",
            &checks.chi_function,
            "validateChi",
        ),
        (
            "validation.peng_function",
            &checks.peng_function,
            "validatePeng",
        ),
        (
            "validation.kai_function",
            &checks.kai_function,
            "validateKai",
        ),
        ("validation.hu_function", &checks.hu_function, "validateHu"),
        (
            "validation.win_condition_function",
            &checks.win_condition_function,
            "checkWinCondition",
        ),
        (
            "scoring.score_function",
            &file.scoring.score_function,
            "calculateFinalScores",
        ),
        (
            "custom_data.deck_definition.special_rank.name",
            &gold.name,
            "jin_tiao",
        ),
        (
            "custom_data.deck_definition.special_rank.color",
            &gold.color,
            "red",
        ),
    ] {
        let holds = given.as_ref().is_none_or(|given| given == only);
        require(
            holds,
            key,
            &format!("must be \"{only}\" in this game, or be left out"),
        )?;
    }
    Ok(())
}

fn fixed_numbers(file: &ConfigFile) -> Checked {
    let seats = &file.meta.player_count;
    for (end, given) in [("min", seats.min), ("max", seats.max)] {
        let key = format!("meta.player_count.{end}");
        require(
            given == u32::from(SEATS),
            &key,
            "must be 4: the game is for four",
        )?;
    }
    let melds = &file.custom_data.meld_definitions;
    for (name, given, size) in [
        ("kan", melds.kan.size, 3),
        ("yu", melds.yu.size, 4),
        ("kai", melds.kai.size, 4),
        ("peng", melds.peng.size, 3),
        ("pair", melds.pair.as_ref().and_then(|pair| pair.size), 2),
    ] {
        require(
            given.is_none_or(|given| given == size),
            &format!("custom_data.meld_definitions.{name}.size"),
            &format!("must be {size}, or be left out"),
        )?;
    }
    require(
        melds.chi.size.is_none(),
        "custom_data.meld_definitions.chi.size",
        "must be left out: each of chi_patterns has its own size",
    )
}

fn deck(deck: &Deck) -> Checked {
    for (list, is_sound, cause) in [
        ("suits", !deck.suits.is_empty(), "must name a colour"),
        ("suits", has_no_repeat(&deck.suits), "names a colour twice"),
        ("ranks", !deck.ranks.is_empty(), "must name a rank"),
        ("ranks", has_no_repeat(&deck.ranks), "names a rank twice"),
        (
            "special_rank.cards",
            has_no_repeat(&deck.special_rank.cards),
            "names a gold bar twice",
        ),
    ] {
        require(is_sound, &format!("{DECK}.{list}"), cause)?;
    }
    Ok(())
}

fn deal(file: &ConfigFile, cards: usize) -> Checked {
    let hands = &file.setup.initial_cards;
    let (dealer, others) = (usize::from(hands.dealer.0), usize::from(hands.others.0));
    let dealt = dealer + others * usize::from(SEATS - 1);
    let larger = if dealer > others + 1 {
        "dealer"
    } else {
        "others"
    };
    require(
        dealt <= cards,
        &format!("setup.initial_cards.{larger}"),
        &format!("the four hands need {dealt} cards, and the deck has {cards}"),
    )?;
    let (stock, limit) = (
        cards - dealt,
        file.custom_data.scoring_rules.liuju_deck_limit.0,
    );
    require(
        usize::from(limit) <= stock,
        "custom_data.scoring_rules.liuju_deck_limit",
        &format!("is {limit}, and the deal leaves a stock of only {stock}"),
    )
}

fn patterns(file: &ConfigFile) -> Checked {
    let (deck, patterns) = (
        &file.custom_data.deck_definition,
        &file.custom_data.chi_patterns,
    );
    let (mut kinds, mut in_sequences) = (Vec::new(), Vec::new());
    for (place, pattern) in patterns.iter().enumerate() {
        let (kind_key, ranks_key) = (
            format!("{PATTERNS}[{place}].type"),
            format!("{PATTERNS}[{place}].ranks"),
        );
        if pattern.kind == PatternKind::Sequence {
            in_sequences.extend(&pattern.ranks);
            for (holds, cause) in [
                (
                    pattern.ranks.len() >= 2,
                    "a sequence needs two ranks or more",
                ),
                (
                    !pattern.ranks.contains(&Rank::Soldier),
                    "卒 cannot be in a sequence",
                ),
                (
                    pattern.ranks.iter().all(|rank| deck.ranks.contains(rank)),
                    "names a rank that the deck lacks",
                ),
                (
                    has_no_repeat::<Rank>(&in_sequences),
                    "a rank may be in one sequence, once",
                ),
            ] {
                require(holds, &ranks_key, cause)?;
            }
        } else {
            require(
                pattern.ranks.is_empty(),
                &ranks_key,
                "only a sequence has ranks",
            )?;
            require(!kinds.contains(&pattern.kind), &kind_key, "is listed twice")?;
            kinds.push(pattern.kind);
        }
    }
    // These cards can never be discarded, so a hand that could not count them could never win.
    require(
        kinds.contains(&PatternKind::SingleJiang) || !deck.ranks.contains(&Rank::General),
        PATTERNS,
        "needs single_jiang, since the deck has generals",
    )?;
    require(
        kinds.contains(&PatternKind::SingleJinTiao) || deck.special_rank.cards.is_empty(),
        PATTERNS,
        "needs single_jin_tiao, since the deck has gold bars",
    )
}
