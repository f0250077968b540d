//! The figures of the French deck, after the stage's: an emperor, an empress, a young general and two jesters.

use super::{Ink, Token};

const BLACK: Token = "--gear-black";
const DARK: Token = "--art-contour";
const GOLD: Token = "--gear-brass";
const RED: Token = "--gear-red";
const SKIN: Token = "--gear-skin";
const WHITE: Token = "--gear-white";

/// The box of one end of a court card, and that of a whole jester.
pub(super) const BUST: (f64, f64) = (100.0, 115.0);
pub(super) const JESTER: (f64, f64) = (100.0, 190.0);

const ROBE: &str = "M2 115V102Q6 82 34 79H66Q94 82 98 102V115z";
const FACE: Ink = Ink::solid(SKIN, "M29 40H71V56C71 72 61 81 50 81S29 72 29 56z");
const CHEEKS: Ink = Ink::line("--flash-petal", 9, "M36 64h.1M64 64h.1");
const EYES: Ink = Ink::line(DARK, 5, "M41 54v2M59 54v2");

#[rustfmt::skip]
pub(super) fn king(robe: Token) -> Vec<Ink> {
    vec![
        Ink::solid(robe, ROBE),
        Ink::line(GOLD, 7, "M24 88L42 111M76 88L58 111"),
        FACE, EYES,
        Ink::solid(BLACK, "M31 64Q42 68 50 62Q58 68 69 64Q68 92 50 108Q32 92 31 64z"),
        Ink::line(WHITE, 3, "M45 72q5 3 10 0"),
        Ink::solid(GOLD, "M27 44L31 18H69L73 44Q50 36 27 44z"),
        Ink::solid(BLACK, "M8 9H92V18H8z"),
        Ink::line(RED, 7, "M12 26h.1M12 35h.1M12 44h.1M21 26h.1M21 35h.1M88 26h.1M88 35h.1M88 44h.1M79 26h.1M79 35h.1"),
        Ink::disc(robe, 50, 29, 6),
    ]
}

#[rustfmt::skip]
pub(super) fn queen(robe: Token) -> Vec<Ink> {
    vec![
        Ink::solid(BLACK, "M24 40Q12 72 22 90H78Q88 72 76 40z"),
        Ink::solid(robe, ROBE),
        Ink::solid(GOLD, "M32 80Q14 92 26 100Q36 104 38 98Q42 112 50 112Q58 112 62 98Q64 104 74 100Q86 92 68 80z"),
        FACE, CHEEKS,
        Ink::line(DARK, 3, "M35 55q5 4 10 0M55 55q5 4 10 0"),
        Ink::line(RED, 6, "M47 70h6"),
        Ink::solid(BLACK, "M27 56Q22 26 50 26Q78 26 73 56Q66 42 50 38Q34 42 27 56z"),
        Ink::solid(GOLD, "M22 38L12 16Q28 16 34 24Q38 8 50 4Q62 8 66 24Q72 16 88 16L78 38Q50 24 22 38z"),
        Ink::disc(RED, 50, 20, 6), Ink::disc(RED, 19, 46, 7), Ink::disc(RED, 81, 46, 7),
    ]
}

#[rustfmt::skip]
pub(super) fn jack(robe: Token) -> Vec<Ink> {
    vec![
        Ink::line(DARK, 5, "M88 28V100"),
        Ink::solid(WHITE, "M88 4L95 22L88 32L81 22z"),
        Ink::solid(robe, ROBE),
        Ink::solid(RED, "M30 78Q50 90 70 78L66 92L50 97L34 92z"),
        Ink::disc(GOLD, 50, 105, 7),
        FACE, CHEEKS, EYES,
        Ink::line(DARK, 3, "M44 69q6 5 12 0M35 47l9 2M65 47l-9 2"),
        Ink::solid(RED, "M52 20C56 0 24-2 12 22C26 14 38 16 44 24z"),
        Ink::solid(robe, "M22 66V44C22 10 78 10 78 44V66L70 60V40H30V60z"),
        Ink::solid(GOLD, "M24 35H42L50 26L58 35H76V42H24z"),
    ]
}

#[rustfmt::skip]
pub(super) fn jester(coat: Token, trim: Token, skin: Token) -> Vec<Ink> {
    vec![
        Ink::solid(trim, "M32 132L24 172L8 168Q10 186 38 184L48 140z"),
        Ink::solid(coat, "M68 132L76 172L92 168Q90 186 62 184L52 140z"),
        Ink::solid(trim, "M34 90L12 108L4 92L-2 98L10 124L34 110z"),
        Ink::solid(coat, "M66 90L88 100L96 82L102 88L94 116L66 110z"),
        Ink::solid(coat, "M32 86H50V146L40 136L26 146z"),
        Ink::solid(trim, "M68 86H50V146L60 136L74 146z"),
        Ink::solid(WHITE, "M24 84l8 16 9-10 9 13 9-13 9 10 8-16-26-8z"),
        Ink::disc(skin, 50, 62, 21),
        Ink::line(DARK, 5, "M42 60h.1M58 60h.1"),
        Ink::line(DARK, 3, "M40 69q10 10 20 0"),
        Ink::solid(coat, "M29 54Q26 34 10 42Q14 14 38 32Q40 14 50 8Q60 14 62 32Q86 14 90 42Q74 34 71 54q-21-10-42 0z"),
        Ink::disc(trim, 10, 46, 6), Ink::disc(trim, 90, 46, 6), Ink::disc(trim, 50, 8, 6),
    ]
}

/// J, O, K, E and R from the top down, in a box of 20 by 150.
pub(super) const JOKER: &str = "M16 2V17q0 7-7 7q-5 0-6-5M10 33q8 0 8 11t-8 11t-8-11t8-11M3 64V86M17 64L4 77M8 73L18 86M17 95H4V117H17M4 106H15M4 148V126h7q7 0 7 6t-7 6H4M11 138l7 10";
/// The big joker is the sun, and the small one the moon. Each is in a box of 24.
pub(super) const SUN: &str =
    "M12 0l3 5 5.5-1.5L19 9l5 3-5 3 1.5 5.5L15 19l-3 5-3-5-5.5 1.5L5 15l-5-3 5-3L3.5 3.5L9 5z";
pub(super) const MOON: &str = "M14 1A11 11 0 1 0 23 16A9 9 0 0 1 14 1z";
