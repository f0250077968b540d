//! Who may claim a card, and who gets it.

use paizhuo_engine::{ActError, Audience, Seat};
use serde_json::{Value, json};

use super::table::{IDLE, Table, changed, putian, standard};

const CHI: &str = "rR rC wA wC";
const PENG: &str = "rH rH wA wC";
const KAI: &str = "rH rH rH wA wC";
const HU: &str = "rR rC";

/// Seat 0 has discarded the red horse.
fn discarded(rule: &Value, hands: [&str; 3]) -> Table {
    Table::under(rule, ["rH wA wC", hands[0], hands[1], hands[2]], "gA").play("0 play rH")
}

/// Seat 1 has flipped the red horse.
fn flipped(rule: &Value, hands: [&str; 4]) -> Table {
    let dealer = format!("yC {}", hands[0]);
    Table::under(rule, [&dealer, hands[1], hands[2], hands[3]], "rH").play("0 play yC, 1 draw")
}

#[test]
fn other_seats_are_asked_only_if_they_have_a_claim() {
    let table = discarded(&standard(), [CHI, CHI, PENG]);
    assert_eq!(table.asked(), [1, 3]);
    assert_eq!(table.legal(1), ["chi rR rC", "draw"]);
    assert_eq!(table.legal(3), ["peng", "pass"]);
    for (seat, action, reason) in [
        (3, "draw", "draw_out_of_turn"),
        (3, "kai", "no_kan"),
        (3, "hu", "not_complete"),
        (1, "peng", "no_pair"),
        (1, "chi rR", "not_a_group"),
        (1, "chi", "not_a_group"),
        (1, "chi rR rR", "card_not_held"),
        (1, "chi rR rC wA", "not_a_group"),
    ] {
        assert_eq!(table.refusal(seat, action), reason, "{action}");
    }
}

#[test]
fn a_seat_cannot_claim_its_own_discard() {
    let table = Table::new(["rH rH", IDLE, IDLE, IDLE], "").play("0 play rH");
    assert_eq!(table.asked(), [1]);
}

#[test]
fn an_answer_is_sealed_and_final() {
    let mut table = discarded(&standard(), [CHI, IDLE, PENG]);
    let before = (table.public(), table.round.step);
    let events = table.act(3, "peng").unwrap();
    let audiences = Vec::from_iter(events.iter().map(|told| told.to));
    assert_eq!(audiences, [Audience::of([Seat(3)])]);
    assert_eq!(table.act(3, "pass"), Err(ActError::NotYourTurn));
    assert_eq!(table.round.close(), Err(ActError::NotYourTurn));
    table.act(1, "draw").unwrap();
    assert_eq!((table.public(), table.round.step), before);
}

#[test]
fn claims_rank_by_kind_whoever_answers_first() {
    for (hands, first, second, taker) in [
        ([CHI, IDLE, PENG], "1 chi rR rC", "3 peng", 3),
        ([CHI, KAI, IDLE], "1 chi rR rC", "2 kai", 2),
        ([PENG, IDLE, HU], "1 peng", "3 hu", 3),
        ([KAI, IDLE, HU], "1 kai", "3 hu", 3),
        ([CHI, IDLE, HU], "1 chi rR rC", "3 pass", 1),
    ] {
        for moves in [format!("{first}, {second}"), format!("{second}, {first}")] {
            let table = discarded(&standard(), hands).play(&moves);
            assert_eq!(
                table.winner().or(table.asked().pop()),
                Some(taker),
                "{moves}"
            );
            let laid: usize = (0..4).map(|seat| table.melds(seat).len()).sum();
            assert_eq!(laid, usize::from(table.winner().is_none()), "{moves}");
        }
    }
}

#[test]
fn the_config_orders_the_claims() {
    let order = json!(["hu", "chi", "kai", "peng"]);
    let rule = changed(&[("custom_data.action_priorities", order)]);
    let table = discarded(&rule, [CHI, IDLE, PENG]).play("3 peng, 1 chi rR rC");
    assert_eq!(table.asked(), [1]);
}

#[test]
fn play_goes_on_from_the_seat_that_took_the_card_with_no_replacement() {
    let table = discarded(&standard(), [IDLE, KAI, IDLE]);
    assert_eq!(table.legal(2), ["kai", "pass"]);
    let table = table.play("1 draw, 2 kai");
    let public = table.public();
    assert_eq!(public.players[2].kans, 0);
    assert_eq!(public.players[2].concealed, 2);
    assert_eq!(public.stock, 9);
    assert_eq!(table.melds(2), ["Kai rH rH rH rH"]);
    assert_eq!(table.discards(0), "");
    assert_eq!(table.play("2 play wA").legal(3), ["draw"]);
}

#[test]
fn a_kan_is_never_split_and_a_peng_never_grows() {
    let table = discarded(&standard(), ["rR rR rR rC wA wC", IDLE, IDLE]);
    assert_eq!(table.legal(1), ["draw"]);
    assert_eq!(table.refusal(1, "chi rR rC"), "kan_locked");

    let table = Table::new(["rH wA wC", "rH rH yA wA wC", IDLE, IDLE], "rH");
    assert_eq!(
        table.play("0 play rH, 1 peng, 1 play yA, 2 draw").asked(),
        [2]
    );
}

#[test]
fn every_chi_of_soldiers_is_listed() {
    let table = Table::new(["yP wA wC", "rP gP wP wA wC", IDLE, IDLE], "").play("0 play yP");
    let chis = "chi rP gP, chi rP wP, chi gP wP, chi rP gP wP";
    assert_eq!(table.legal(1).join(", "), format!("{chis}, draw"));
}

#[test]
fn of_two_hu_the_first_after_the_source_wins() {
    let table = discarded(&standard(), [IDLE, HU, HU]).play("3 hu, 2 hu, 1 draw");
    assert_eq!(table.winner(), Some(2));
    let table = flipped(&standard(), [HU, IDLE, IDLE, HU]).play("0 hu, 3 hu, 1 pass");
    assert_eq!(table.winner(), Some(3));
}

#[test]
fn the_flipper_s_hu_is_last_and_in_putian_first() {
    let winner = |rule| {
        flipped(&rule, [HU, HU, IDLE, IDLE])
            .play("1 hu, 0 hu")
            .winner()
    };
    assert_eq!((winner(standard()), winner(putian())), (Some(0), Some(1)));
}

#[test]
fn the_flipper_s_hu_beats_a_peng_or_kai_unless_others_claim_first() {
    let others_first = changed(&[("house_rules.others_claim_first", json!(true))]);
    for (hand, claim) in [(PENG, "peng"), (KAI, "kai")] {
        let played = |rule: &Value, claim| {
            flipped(rule, [IDLE, HU, IDLE, hand]).play(&format!("1 hu, 3 {claim}"))
        };
        assert_eq!(played(&standard(), claim).winner(), Some(1));
        assert_eq!(played(&others_first, claim).asked(), [3]);
        assert_eq!(played(&others_first, "pass").winner(), Some(1));
    }
    let table = discarded(&others_first, [HU, IDLE, PENG]).play("1 hu, 3 peng");
    assert_eq!(table.winner(), Some(1));
}

#[test]
fn putian_allows_a_chi_of_a_pair_and_no_peng_of_generals() {
    let hands = ["rH wA wC", IDLE, IDLE];
    assert_eq!(
        discarded(&standard(), hands).refusal(1, "chi rH"),
        "not_a_group"
    );
    assert_eq!(
        discarded(&putian(), hands).play("1 chi rH").melds(1),
        ["Pair rH rH"]
    );

    let hands = ["yC wA wC", "gK wA wC", "gK gK wA wC", IDLE];
    let table = Table::under(&putian(), hands, "gK").play("0 play yC, 1 draw");
    assert_eq!(table.asked(), [1]);
    assert_eq!(table.legal(1), ["chi"]);
}
