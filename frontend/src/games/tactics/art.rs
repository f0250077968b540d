//! The drawings: each hero's figure, the ground, and what the effects are made of.

use paizhuo_shared::games::tactics::Figure;

use crate::stage::{Ink, Token};

const BARK: Token = "--gear-bark";
const BLACK: Token = "--gear-black";
const BRASS: Token = "--gear-brass";
const GREEN: Token = "--gear-green";
const IRON: Token = "--gear-iron";
const RED: Token = "--gear-red";
const SKIN: Token = "--gear-skin";
const STEEL: Token = "--gear-steel";
const WOOD: Token = "--gear-wood";
const VIOLET: Token = "--tactics-violet";
pub(super) const WHITE: Token = "--gear-white";
pub(super) const DARK: Token = "--art-contour";
pub(super) const FIRE: Token = "--flash-fire";
pub(super) const GLOW: Token = "--flash-core";
pub(super) const HARM: Token = "--tactics-harm";
pub(super) const CURE: Token = "--tactics-cure";

const SHOULDERS: &str = "M24 88Q24 58 50 58Q76 58 76 88z";
const FACE: Ink = Ink::disc(SKIN, 50, 44, 18);
const EYES: Ink = Ink::line(DARK, 5, "M43 45v1M57 45v1");

pub(super) fn figure(figure: Figure) -> &'static [Ink] {
    match figure {
        Figure::Guard => GUARD,
        Figure::Archer => ARCHER,
        Figure::Mage => MAGE,
        Figure::Rider => RIDER,
        Figure::Healer => HEALER,
        Figure::Rogue => ROGUE,
    }
}

const GUARD: &[Ink] = &[
    Ink::solid(STEEL, "M13 66V30l5-9 5 9V66z"),
    Ink::solid(IRON, SHOULDERS),
    Ink::solid(BRASS, "M8 64H28v7H8z"),
    Ink::solid(RED, "M46 22Q42 4 64 6Q56 12 56 22z"),
    FACE,
    Ink::solid(
        STEEL,
        "M30 56V40Q30 19 50 19Q70 19 70 40V56L63 52V38H37V52z",
    ),
    EYES,
    Ink::solid(BRASS, "M54 56L73 50L92 56V72Q92 86 73 94Q54 86 54 72z"),
    Ink::line(RED, 6, "M73 60V83M63 69H83"),
];

const ARCHER: &[Ink] = &[
    Ink::line(WHITE, 7, "M15 42l5 9M25 38l3 9"),
    Ink::solid(BARK, "M14 54l16-6 10 30-16 6z"),
    Ink::solid(GREEN, SHOULDERS),
    FACE,
    EYES,
    Ink::solid(RED, "M56 26Q58 6 78 4Q74 20 62 30z"),
    Ink::solid(GREEN, "M24 38L44 14Q64 16 74 38Q50 30 24 38z"),
    Ink::line(WHITE, 2, "M76 36L62 66L76 94"),
    Ink::solid(WOOD, "M74 33Q114 65 74 96Q98 65 74 33z"),
    Ink::line(DARK, 4, "M58 66H96"),
];

const MAGE: &[Ink] = &[
    Ink::solid(WOOD, "M12 40h7V90h-7z"),
    Ink::disc(FIRE, 15, 32, 10),
    Ink::disc(GLOW, 15, 32, 4).flat(),
    Ink::solid(VIOLET, SHOULDERS),
    FACE,
    Ink::solid(WHITE, "M34 52Q50 58 66 52Q64 72 50 82Q36 72 34 52z"),
    EYES,
    Ink::solid(
        VIOLET,
        "M24 38L37 31Q44 8 70 4Q60 16 64 31L78 38Q50 42 24 38z",
    ),
    Ink::line(BRASS, 4, "M39 31H62"),
];

const RIDER: &[Ink] = &[
    Ink::solid(WOOD, "M83 20h6V90h-6z"),
    Ink::solid(STEEL, "M86 3l7 19H79z"),
    Ink::solid(BLACK, "M44 14Q82 18 80 88H60z"),
    Ink::solid(
        WOOD,
        "M28 88Q30 68 46 54L24 62Q10 62 10 50L32 24L33 9L46 18Q72 28 70 88z",
    ),
    Ink::line(RED, 5, "M21 42L29 57M26 50L48 44L66 60"),
    Ink::line(DARK, 6, "M38 34h.1"),
    Ink::solid(STEEL, "M31 76H70V88H28z"),
];

const HEALER: &[Ink] = &[
    Ink::solid(WHITE, SHOULDERS),
    Ink::line(GREEN, 7, "M48 69V83M41 76H55"),
    Ink::disc(BLACK, 50, 17, 9),
    Ink::line(BRASS, 4, "M34 13L68 19"),
    FACE,
    Ink::solid(
        BLACK,
        "M31 46Q29 23 50 23Q71 23 69 46Q62 36 50 32Q38 36 31 46z",
    ),
    Ink::line(DARK, 3, "M40 47q3 3 6 0M54 47q3 3 6 0"),
    Ink::solid(
        FIRE,
        "M77 46h6v5Q92 57 86 65Q98 74 92 85Q80 96 68 85Q62 74 74 65Q68 57 77 51z",
    ),
    Ink::line(RED, 4, "M74 65H86"),
];

const ROGUE: &[Ink] = &[
    Ink::solid(RED, "M38 58Q20 44 6 54Q14 56 14 66Q26 60 38 68z"),
    Ink::solid(BLACK, SHOULDERS),
    Ink::solid(
        BLACK,
        "M29 48Q28 22 50 12Q72 22 71 48Q68 64 50 66Q32 64 29 48z",
    ),
    Ink::solid(SKIN, "M35 37H65V49H35z").flat(),
    Ink::line(DARK, 4, "M40 41l6 3M60 41l-6 3"),
    Ink::solid(RED, "M32 58Q50 68 68 58L64 69Q50 76 36 69z"),
    Ink::solid(STEEL, "M74 72Q76 50 94 38Q94 60 84 76z"),
    Ink::line(BRASS, 6, "M70 71L88 79M78 77l-4 10"),
];

pub(super) const WALL: &[Ink] = &[
    Ink::solid(
        "--tactics-wall-side",
        "M5 60H95V90Q95 95 90 95H10Q5 95 5 90z",
    ),
    Ink::solid("--tactics-wall", "M10 4H90Q95 4 95 9V74H5V9Q5 4 10 4z"),
    Ink::line(
        "--tactics-wall-side",
        3,
        "M8 27H92M8 50H92M50 7V27M28 27V50M72 27V50M50 50V71",
    ),
];

pub(super) const PIT: &[Ink] = &[
    Ink::solid(
        BARK,
        "M22 10L52 7L80 12L92 34L90 70L76 91L42 93L16 86L8 58L10 28z",
    ),
    Ink::solid(
        "--tactics-pit",
        "M12 46L26 30L54 26L78 32L90 48L88 69L75 89L42 91L17 84L10 58z",
    )
    .flat(),
    Ink::line(IRON, 3, "M28 76l6-18 6 18M46 66l6-20 6 20M62 80l6-18 6 18"),
];

pub(super) const SHRINE: &[Ink] = &[
    Ink::solid(BRASS, "M30 3H70L97 30V70L70 97H30L3 70V30z"),
    Ink::disc(GLOW, 50, 50, 33).flat(),
    Ink::solid(
        RED,
        "M33 48h6V74h-6zM61 48h6V74h-6zM21 46Q42 42 50 24Q58 42 79 46L72 52H28z",
    ),
];

pub(super) const ARROW: &[Ink] = &[
    Ink::line(DARK, 5, "M12 50H76"),
    Ink::solid(STEEL, "M96 50L72 40V60z"),
    Ink::solid(WHITE, "M28 50L16 39H4L12 50L4 61H16z"),
];
pub(super) const NEEDLE: &[Ink] = &[
    Ink::solid(STEEL, "M96 50L20 46V54z"),
    Ink::line(GREEN, 5, "M20 50Q10 40 2 52"),
];
pub(super) const FIREBALL: &[Ink] = &[
    Ink::solid(
        FIRE,
        "M2 32L66 28Q92 30 92 50Q92 70 66 72L2 68L28 58L6 50L28 42z",
    )
    .flat(),
    Ink::disc(GLOW, 68, 50, 15).flat(),
];
pub(super) const FLAME: &[Ink] = &[
    Ink::solid(
        FIRE,
        "M50 4Q58 28 72 36L78 24Q100 84 50 94Q4 86 22 36L32 46Q34 22 50 4z",
    )
    .flat(),
    Ink::solid(GLOW, "M50 46Q76 80 50 88Q24 80 50 46z").flat(),
];
pub(super) const SLASH: &[Ink] = &[Ink::solid(WHITE, "M6 14Q76 18 94 90Q62 40 6 14z")];
pub(super) const SHIELD: &[Ink] = &[
    Ink::solid(BRASS, "M16 18L50 8L84 18V50Q84 78 50 94Q16 78 16 50z"),
    Ink::line(RED, 10, "M50 26V72M32 44H68"),
];
pub(super) const CRACKS: &[Ink] = &[Ink::line(
    DARK,
    5,
    "M50 50L34 34L36 18M34 34L14 30M50 50L70 38L90 42M70 38L72 16M50 50L56 70L76 86M56 70L38 88M50 50L26 62L10 60",
)];
pub(super) const VINES: &[Ink] = &[
    Ink::line(DARK, 11, "M8 78Q10 50 34 64Q60 76 92 52M92 80Q70 54 10 46"),
    Ink::line(GREEN, 6, "M8 78Q10 50 34 64Q60 76 92 52M92 80Q70 54 10 46"),
];
pub(super) const HORSESHOE: &[Ink] = &[
    Ink::solid(
        STEEL,
        "M24 90Q-2 14 50 10Q102 14 76 90H60Q80 30 50 28Q20 30 40 90z",
    ),
    Ink::line(
        DARK,
        5,
        "M26 50h.1M74 50h.1M37 25h.1M63 25h.1M29 72h.1M71 72h.1",
    ),
];
pub(super) const GUST: &[Ink] = &[Ink::line(WHITE, 7, "M4 28H60M24 50H96M4 72H60")];
pub(super) const PLUS: &[Ink] = &[Ink::solid(
    GREEN,
    "M38 10H62V38H90V62H62V90H38V62H10V38H38z",
)];
pub(super) const BLOSSOM: &[Ink] = &[
    Ink::line(
        "--tactics-petal",
        34,
        "M50 24h.1M75 42h.1M65 71h.1M35 71h.1M25 42h.1",
    ),
    Ink::disc(GLOW, 50, 50, 12).flat(),
];
pub(super) const SMOKE: &[Ink] = &[
    Ink::line(VIOLET, 46, "M30 58h.1M50 34h.1M70 58h.1M50 68h.1"),
    Ink::line(WHITE, 5, "M36 58Q34 38 54 42Q68 52 52 60"),
];
pub(super) const SKULL: &[Ink] = &[
    Ink::solid(
        WHITE,
        "M14 46Q14 10 50 10Q86 10 86 46Q86 64 70 70V88H30V70Q14 64 14 46z",
    ),
    Ink::line(DARK, 18, "M35 48h.1M65 48h.1"),
    Ink::line(DARK, 4, "M43 76V86M57 76V86"),
];
pub(super) const TICK: &[Ink] = &[
    Ink::disc(BLACK, 50, 50, 44),
    Ink::line(WHITE, 14, "M29 52L44 67L72 35"),
];
pub(super) const ARROWHEAD: &[Ink] = &[Ink::solid(WHITE, "M88 50L28 16V84z")];
pub(super) const STAR: &str = "M50 6L63 36L95 39L71 60L78 92L50 75L22 92L29 60L5 39L37 36z";
