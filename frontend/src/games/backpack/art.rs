//! The drawings of the built-in pieces and masters, and of the marks on a cell. A cell is 100 wide.

use crate::stage::{Ink, Token};

const BARK: Token = "--gear-bark";
const BLACK: Token = "--gear-black";
const BLUE: Token = "--gear-blue";
const BRASS: Token = "--gear-brass";
const DARK: Token = "--art-contour";
const FLAME: Token = "--flash-fire";
const GLASS: Token = "--gear-glass";
const GLOW: Token = "--flash-core";
const GREEN: Token = "--gear-green";
const IRON: Token = "--gear-iron";
const RED: Token = "--gear-red";
const SKIN: Token = "--gear-skin";
const STEEL: Token = "--gear-steel";
const WHITE: Token = "--gear-white";
const WOOD: Token = "--gear-wood";

#[rustfmt::skip]
const DAGGER: &[Ink] = &[
    Ink::solid(STEEL, "M78 31H140L188 50L140 69H78z"),
    Ink::line(IRON, 3, "M82 50H168"),
    Ink::solid(BARK, "M28 39H66V61H28z"),
    Ink::line(BRASS, 3, "M43 43v14M54 43v14"),
    Ink::solid(BRASS, "M64 19q8-6 16 0v62q-8 6-16 0z"),
    Ink::disc(BRASS, 25, 50, 12),
];

#[rustfmt::skip]
const TORCH: &[Ink] = &[
    Ink::solid(WOOD, "M18 42L176 35V65L18 58q-8-8 0-16z"),
    Ink::line(BARK, 3, "M40 51h50M110 47h36"),
    Ink::solid(FLAME, "M200 24C222 8 244 24 266 14C262 28 276 36 290 48C274 54 268 70 272 84C246 76 224 94 200 76z"),
    Ink::solid(GLOW, "M204 34C222 24 240 40 264 50C242 58 224 78 204 66z").flat(),
    Ink::solid(IRON, "M160 32L208 20V80L160 68z"),
    Ink::line(STEEL, 4, "M176 33v34M192 29v42"),
];

/// Each piece's id, the columns and rows that its drawing takes, and the drawing.
#[rustfmt::skip]
pub(super) const PIECES: &[(&str, (u8, u8), &[Ink])] = &[
    ("dagger", (2, 1), DAGGER),
    ("torch", (3, 1), TORCH),
    ("boomerang", (2, 2), &[
        Ink::solid(WOOD, "M30 28C34 10 62 10 66 30C70 70 72 100 86 114C100 128 130 130 170 134C190 138 190 166 172 170C130 180 76 192 42 158C8 124 20 70 30 28z"),
        Ink::line(RED, 9, "M32 52H62M148 138V168"),
        Ink::line(WHITE, 6, "M28 70H65M130 135V172"),
        Ink::disc(BLUE, 60, 140, 12),
    ]),
    ("spear", (4, 1), &[
        Ink::solid(WOOD, "M18 43H300V57H18z"),
        Ink::solid(IRON, "M14 41h22v18H14z"),
        Ink::solid(BARK, "M120 40h60v20h-60z"),
        Ink::solid(RED, "M292 50C280 20 258 18 240 22L254 36L234 44L252 51L236 62L256 66L244 80C264 82 282 76 292 50z"),
        Ink::solid(STEEL, "M296 50L322 24L388 50L322 76z"),
        Ink::line(IRON, 3, "M304 50H370"),
        Ink::solid(BRASS, "M284 39h18v22h-18z"),
    ]),
    ("bomb", (2, 2), &[
        Ink::line(BARK, 7, "M138 58C150 38 158 52 166 36"),
        Ink::solid(IRON, "M112 56L132 38L158 66L140 84z"),
        Ink::disc(BLACK, 90, 114, 68),
        Ink::line(STEEL, 8, "M44 108a48 48 0 0 1 36-38"),
        Ink::solid(FLAME, "M168 12l5 13 14-3-9 11 9 11-14-3-5 13-5-13-14 3 9-11-9-11 14 3z"),
        Ink::disc(GLOW, 168, 33, 6).flat(),
    ]),
    ("shield", (3, 2), &[
        Ink::solid(STEEL, "M104 24L16 20C18 34 26 42 38 44C40 58 54 66 66 66C72 80 88 86 104 84zM196 24L284 20C282 34 274 42 262 44C260 58 246 66 234 66C228 80 212 86 196 84z"),
        Ink::line(IRON, 3, "M38 44H90M66 66H92M262 44H210M234 66H208"),
        Ink::solid(BRASS, "M150 10C130 22 110 24 90 22C88 96 104 158 150 188C196 158 212 96 210 22C190 24 170 22 150 10z"),
        Ink::solid(BLUE, "M150 27C135 35 120 37 104 37C105 96 117 142 150 170C183 142 195 96 196 37C180 37 165 35 150 27z"),
        Ink::solid(WHITE, "M143 48h14v24h24v14h-24v56h-14V86h-24V72h24z").flat(),
    ]),
    ("compass", (3, 2), &[
        Ink::solid(WHITE, "M16 122L46 114L78 124L112 116V178L78 186L46 176L16 184z"),
        Ink::line(RED, 4, "M28 164l12-18 16 10 16-16"),
        Ink::line(DARK, 11, "M186 52C210 14 232 78 262 44"),
        Ink::line(BRASS, 5, "M186 52C210 14 232 78 262 44"),
        Ink::disc(BRASS, 268, 38, 16),
        Ink::disc(DARK, 268, 38, 5),
        Ink::disc(BRASS, 150, 100, 66),
        Ink::disc(WHITE, 150, 100, 53),
        Ink::line(IRON, 4, "M150 53v10M150 137v10M103 100h10M187 100h10"),
        Ink::solid(RED, "M178 66L159 108L141 92z"),
        Ink::solid(BLUE, "M122 134L141 92L159 108z"),
        Ink::disc(BRASS, 150, 100, 6),
    ]),
    ("boots", (2, 3), &[
        Ink::solid(WOOD, "M20 40H82V190C96 214 130 220 162 228C184 234 188 254 186 268H16C12 240 22 220 22 190z"),
        Ink::solid(BLACK, "M14 266H187V283H78L70 276H56V285H14z"),
        Ink::solid(RED, "M13 16H89L86 62H16z"),
        Ink::solid(BARK, "M21 150H82V170H22z"),
        Ink::solid(BRASS, "M42 145h20v30H42z"),
        Ink::line(WHITE, 5, "M58 84h18M58 104h18M58 124h18M84 202l-12 14M104 217l-9 15"),
        Ink::line(BARK, 4, "M148 228q-14 18-8 36"),
    ]),
    ("spyglass", (5, 1), &[
        Ink::solid(BRASS, "M26 38H150V62H26z"),
        Ink::solid(BLACK, "M14 33h24v34H14z"),
        Ink::solid(BRASS, "M140 31H280V69H140z"),
        Ink::solid(BLUE, "M270 24H440V76H270z"),
        Ink::solid(BRASS, "M262 20h18v60h-18zM136 28h14v44h-14z"),
        Ink::solid(GLASS, "M468 20q36 30 0 60z"),
        Ink::solid(BRASS, "M426 21L468 14V86L426 79z"),
        Ink::line(WHITE, 4, "M50 46h72M162 41h86M294 36h118"),
    ]),
    ("crossbow", (3, 3), &[
        Ink::solid(WOOD, "M137 60H163L166 220L176 284H124L134 220z"),
        Ink::line(DARK, 4, "M16 166L150 192L284 166"),
        Ink::solid(BARK, "M14 168C50 114 100 108 150 108C200 108 250 114 286 168C240 138 200 132 150 132C100 132 60 138 14 168z"),
        Ink::line(STEEL, 7, "M150 44V190"),
        Ink::solid(STEEL, "M150 12L170 54L150 46L130 54z"),
        Ink::solid(RED, "M150 154l13 16v20l-13-10-13 10v-20z"),
        Ink::solid(BRASS, "M131 226h38v14h-38z"),
    ]),
    ("flute", (3, 1), &[
        Ink::line(RED, 5, "M258 60q-4 18-24 22M258 60q6 12-4 24"),
        Ink::solid(GREEN, "M18 35H282q8 14 0 28H18q-8-14 0-28z"),
        Ink::line(RED, 7, "M40 40v18M258 40v18"),
        Ink::line(DARK, 12, "M72 49h1M128 49h1M152 49h1M176 49h1M200 49h1M224 49h1"),
    ]),
];

const SHOULDERS: &str = "M18 85C24 68 76 68 82 85A47 47 0 0 1 18 85z";
const FACE: Ink = Ink::disc(SKIN, 50, 52, 22);
const EYES: Ink = Ink::line(DARK, 5, "M41 52v1M59 52v1");

/// For a rule without masters, and a master that has no drawing of its own.
pub(super) const STRANGER: &[Ink] = &[
    Ink::disc(STEEL, 50, 50, 47),
    Ink::solid(IRON, SHOULDERS),
    FACE,
    Ink::solid(
        BARK,
        "M27 50C22 18 78 18 73 50C62 46 54 40 50 36C44 44 36 48 27 50z",
    ),
    EYES,
    Ink::line(DARK, 3, "M44 63q6 4 12 0"),
];

#[rustfmt::skip]
pub(super) const MASTERS: &[(&str, &[Ink])] = &[
    ("quartermaster", &[
        Ink::disc(GLASS, 50, 50, 47), Ink::solid(BLUE, SHOULDERS), FACE, EYES,
        Ink::solid(WHITE, "M50 59C42 56 40 65 32 63C36 71 47 69 50 65C53 69 64 71 68 63C60 65 58 56 50 59z").flat(),
        Ink::solid(BLUE, "M28 38L20 24C36 10 64 10 80 24L72 38z"),
        Ink::solid(BLACK, "M27 37H73C68 47 32 47 27 37z"),
        Ink::disc(BRASS, 50, 25, 5).flat(),
    ]),
    ("scout", &[
        Ink::disc(GLOW, 50, 50, 47), Ink::solid(GREEN, SHOULDERS), FACE, EYES,
        Ink::line(DARK, 3, "M44 63q6 5 13-1"),
        Ink::solid(RED, "M58 32C60 18 70 10 84 10C82 22 74 32 58 32z"),
        Ink::solid(GREEN, "M16 45L46 14C62 16 72 28 76 44C56 38 36 40 16 45z"),
    ]),
    ("duelist", &[
        Ink::disc(WHITE, 50, 50, 47), Ink::solid(RED, SHOULDERS), FACE,
        Ink::solid(BLACK, "M29 46H71V55Q60 61 50 55Q40 61 29 55z").flat(),
        Ink::line(WHITE, 4, "M39 52h3M58 52h3"),
        Ink::line(DARK, 3, "M44 66q7 2 13-2"),
        Ink::solid(RED, "M32 34L36 16H64L68 34zM12 36C30 28 70 28 88 36C70 45 30 45 12 36z"),
    ]),
    ("survivor", &[
        Ink::disc(FLAME, 50, 50, 47), Ink::solid(BARK, SHOULDERS), FACE, EYES,
        Ink::solid(BARK, "M29 58C40 66 44 60 50 60S60 66 71 58C72 86 28 86 29 58z"),
        Ink::line(SKIN, 3, "M45 68h10"),
        Ink::disc(BLACK, 60, 52, 7).flat(),
        Ink::solid(WHITE, "M27 45C26 18 74 18 73 45C58 40 42 40 27 45zM73 42l12-4-3 14z"),
    ]),
];

pub(super) const HIT: &[Ink] = &[
    Ink::solid(
        RED,
        "M50 10l9 19 20-8-8 20 19 9-19 9 8 20-20-8-9 19-9-19-20 8 8-20-19-9 19-9-8-20 20 8z",
    ),
    Ink::line(WHITE, 8, "M40 40l20 20M60 40L40 60"),
];

pub(super) const MISS: &[Ink] = &[Ink::disc(WHITE, 50, 50, 13)];

pub(super) const CROSSHAIR: &[Ink] = &[
    Ink::line(
        DARK,
        14,
        "M24 50a26 26 0 1 0 52 0a26 26 0 1 0-52 0M50 12v22M50 66v22M12 50h22M66 50h22",
    ),
    Ink::line(
        GLOW,
        7,
        "M24 50a26 26 0 1 0 52 0a26 26 0 1 0-52 0M50 12v22M50 66v22M12 50h22M66 50h22",
    ),
];

const BUCKLER: &str = "M50 16Q36 24 22 24C22 56 30 74 50 86C70 74 78 56 78 24Q64 24 50 16z";

pub(super) const GUARD: &[Ink] = &[
    Ink::solid(BLUE, BUCKLER),
    Ink::line(WHITE, 7, "M50 32v36M37 46h26"),
];

/// A guard that has been used up.
pub(super) const BLOCKED: &[Ink] = &[
    Ink::solid(STEEL, BUCKLER),
    Ink::line(DARK, 5, "M54 20L43 42l15 12-9 28"),
];

pub(super) const EMPTY: &[Ink] = &[Ink::line(IRON, 8, "M38 50h24")];

pub(super) const OCCUPIED: &[Ink] = &[
    Ink::disc(GLOW, 50, 50, 30),
    Ink::line(DARK, 9, "M50 34v18M50 66v1"),
];

pub(super) const BOLT: &[Ink] = &[Ink::solid(GLOW, "M62 4L18 58H46L38 96L82 40H54z")];

pub(super) const SPENT_BOLT: &[Ink] =
    &[Ink::solid("--mat-tray", "M62 4L18 58H46L38 96L82 40H54z").flat()];
