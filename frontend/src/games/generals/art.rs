//! The drawings that cards are composed from, each in a box of 100 by 100.

use paizhuo_shared::games::generals::{Beard, Emblem, Faction, Headgear, Status};

use super::looks::Look;
use crate::stage::{Ink, Token};

pub(super) const ATTACK: Token = "--war-attack";
pub(super) const DARK: Token = "--art-contour";
pub(super) const GAIN: Token = "--war-gain";
pub(super) const GOLD: Token = "--war-gold";
pub(super) const HARM: Token = "--war-harm";
pub(super) const STEEL: Token = "--war-steel";
pub(super) const STONE: Token = "--war-stone";
pub(super) const WARD: Token = "--war-ward";
pub(super) const WHITE: Token = "--card-ink-light";
const FLAME: Token = "--flash-fire";
const GLOW: Token = "--flash-core";
const IRON: Token = "--war-iron";
const WOOD: Token = "--war-wood";

/// A faction's own colour, and the tint behind its pictures.
pub(super) fn colours(faction: Faction) -> (Token, Token) {
    match faction {
        Faction::Han => ("--realm-han", "--realm-han-tint"),
        Faction::Wei => ("--realm-wei", "--realm-wei-tint"),
        Faction::Shu => ("--realm-shu", "--realm-shu-tint"),
        Faction::Wu => ("--realm-wu", "--realm-wu-tint"),
        Faction::Neutral => ("--realm-neutral", "--realm-neutral-tint"),
    }
}

#[rustfmt::skip]
pub(super) fn bust(look: Look, headgear: Headgear, beard: Beard) -> Vec<Ink> {
    let (Look { skin, robe, hat, .. }, [mut inks, worn]) = (look, look.inks());
    inks.extend(match headgear {
        Headgear::Helmet => vec![Ink::solid(IRON, "M27 42L19 74H81L73 42z")],
        Headgear::Hairpin => vec![Ink::solid(DARK, "M28 44Q22 70 26 80H74Q78 70 72 44z")],
        Headgear::Band => vec![Ink::solid(hat, "M30 38L12 46l8 6-4 10 16-14z")],
        Headgear::Cap | Headgear::Crown => Vec::new(),
    });
    inks.extend([
        Ink::solid(robe, "M10 99C11 80 28 73 50 73S89 80 90 99z"),
        match headgear {
            Headgear::Helmet => Ink::solid(STEEL, "M9 96Q9 78 30 76L33 92zM91 96Q91 78 70 76L67 92z"),
            _ => Ink::line(WHITE, 4, "M36 77L54 96M64 77L50 91"),
        },
        Ink::solid(skin, "M29 42H71V54C71 68 61 77 50 77S29 68 29 54z"),
    ]);
    inks.extend(worn);
    inks.extend([
        Ink::line(DARK, 4, "M41 54v2M59 54v2"),
        match headgear {
            Headgear::Helmet | Headgear::Band => Ink::line(DARK, 3, "M36 47l9 3M64 47l-9 3"),
            _ => Ink::line(DARK, 2, "M36 50q5-3 9-1M64 50q-5-3-9-1"),
        },
    ]);
    const LONG: &str = "M36 66Q50 58 64 66Q62 86 50 97Q38 86 36 66z";
    inks.extend(match beard {
        Beard::None => None,
        Beard::Short => Some(Ink::solid(DARK, "M39 67Q50 60 61 67Q50 63 39 67zM47 75h6l-3 7z")),
        Beard::Long => Some(Ink::solid(DARK, LONG)),
        Beard::White => Some(Ink::solid(WHITE, LONG)),
        Beard::Bushy => Some(Ink::solid(DARK, "M29 56L37 66Q50 59 63 66L71 56l3 14-6 2 1 8-8-1-3 7-8-4-8 4-3-7-8 1 1-8-6-2z")),
    });
    inks.push(Ink::line(HARM, 3, "M46 69q4 2 8 0"));
    const HAIR: Ink = Ink::solid(DARK, "M28 48C25 18 75 18 72 48Q64 38 50 39Q36 38 28 48z");
    match headgear {
        Headgear::Helmet => inks.extend([
            Ink::solid(HARM, "M50 18C44 2 66-2 74 12C64 8 58 12 56 20z"),
            Ink::solid(hat, "M26 42C26 10 74 10 74 42z"),
            Ink::solid(GOLD, "M24 36H42L50 26L58 36H76V43H56L50 47L44 43H24z"),
        ]),
        Headgear::Cap => inks.extend([
            HAIR,
            Ink::solid(hat, "M30 36L33 12Q50 0 67 12L70 36Q50 30 30 36z"),
            Ink::line(WHITE, 2, "M42 11V30M50 9V29M58 11V30"),
        ]),
        Headgear::Crown => inks.extend([
            HAIR,
            Ink::line(GOLD, 5, "M26 21H74"),
            Ink::solid(hat, "M38 30L35 9l9 6 6-11 6 11 9-6-3 21z"),
            Ink::disc(HARM, 50, 22, 4).flat(),
        ]),
        Headgear::Band => inks.extend([
            Ink::disc(DARK, 50, 17, 8),
            HAIR,
            Ink::solid(hat, "M28 34Q50 27 72 34V43Q50 36 28 43z"),
        ]),
        Headgear::Hairpin => inks.extend([
            Ink::solid(DARK, "M48 26C20 24 30-2 48 14zM52 26C80 24 70-2 52 14z"),
            HAIR,
            Ink::line(GOLD, 4, "M58 30L82 18v14"),
            Ink::disc(HARM, 34, 31, 6),
        ]),
    }
    inks
}

#[rustfmt::skip]
pub(super) fn emblem(emblem: Emblem) -> &'static [Ink] {
    match emblem {
        Emblem::Sword => const { &[
            Ink::solid(STEEL, "M42 66V16L50 3L58 16V66z"),
            Ink::line(IRON, 2, "M50 16V62"),
            Ink::solid(WOOD, "M45 72h10v18H45z"),
            Ink::solid(GOLD, "M32 64h36l-6 10H38z"),
            Ink::disc(GOLD, 50, 91, 6),
        ] },
        Emblem::Spear => const { &[
            Ink::solid(WOOD, "M46 36h8v61h-8z"),
            Ink::solid(HARM, "M50 34C30 40 32 56 30 60l12-6 8 8 8-8 12 6C68 56 70 40 50 34z"),
            Ink::solid(STEEL, "M50 2L62 26L50 40L38 26z"),
        ] },
        Emblem::Halberd => const { &[
            Ink::solid(WOOD, "M42 20h8v77h-8z"),
            Ink::solid(GOLD, "M50 30h14v14H50z"),
            Ink::solid(STEEL, "M78 14C52 24 52 50 78 62C70 48 70 28 78 14z"),
            Ink::solid(STEEL, "M46 2L55 22H37z"),
            Ink::solid(HARM, "M42 28Q26 34 28 52Q40 46 42 38z"),
        ] },
        Emblem::Bow => const { &[
            Ink::line(DARK, 2, "M40 8L24 50L40 92"),
            Ink::solid(WOOD, "M38 4C50 18 74 24 72 50C74 76 50 82 38 96C42 76 64 72 62 50C64 28 42 24 38 4z"),
            Ink::line(DARK, 4, "M20 50H82"),
            Ink::solid(STEEL, "M80 43L96 50L80 57z"),
            Ink::solid(HARM, "M10 42h14l6 8-6 8H10l5-8z"),
        ] },
        Emblem::Shield => const { &[
            Ink::solid(HARM, "M50 6L82 16V54Q80 82 50 95Q20 82 18 54V16z"),
            Ink::line(GOLD, 4, "M50 16L73 23V54Q72 75 50 85Q28 75 27 54V23z"),
            Ink::disc(GOLD, 50, 48, 10),
        ] },
        Emblem::Fan => const { &[
            Ink::solid(WOOD, "M46 66h8v30h-8z"),
            Ink::solid(WHITE, "M50 72C10 56 12 26 24 24C26 8 38 8 40 12C44 0 56 0 60 12C62 8 74 8 76 24C88 26 90 56 50 72z"),
            Ink::line(IRON, 2, "M50 68L26 28M50 68L41 16M50 68L59 16M50 68L74 28"),
            Ink::disc(GOLD, 50, 68, 7),
        ] },
        Emblem::Scroll => const { &[
            Ink::solid(WHITE, "M20 24H80V76H20z"),
            Ink::line(DARK, 3, "M66 34V66M55 34V58M44 34V66M34 34V50"),
            Ink::solid(WOOD, "M11 14h13v72H11zM76 14h13v72H76z"),
        ] },
        Emblem::Banner => const { &[
            Ink::solid(HARM, "M32 16Q60 10 90 22L76 38L90 58Q60 48 32 58z"),
            Ink::disc(GOLD, 54, 35, 9).flat(),
            Ink::solid(WOOD, "M26 12h7v85h-7z"),
            Ink::disc(GOLD, 30, 9, 6),
        ] },
        Emblem::Flame => const { &[
            Ink::solid(FLAME, "M52 4C54 26 76 30 72 46Q80 42 80 32C98 66 76 95 50 95C20 95 6 66 26 36Q26 48 34 50C28 30 42 20 52 4z"),
            Ink::solid(GLOW, "M52 46C54 60 68 64 66 76C62 92 38 92 35 76C34 64 48 60 52 46z").flat(),
        ] },
        Emblem::Grain => const { &[
            Ink::solid(GOLD, "M38 32L28 10l14 5 8-9 8 9 14-5-10 22C92 54 90 94 68 94H32C10 94 8 54 38 32z"),
            Ink::line(HARM, 6, "M36 33H64"),
            Ink::line(DARK, 4, "M50 50V84M34 67H66M39 55l5 6M61 55l-5 6M38 81l12-14 12 14"),
        ] },
        Emblem::Stele => const { &[
            Ink::solid(STONE, "M24 86V32C24-2 76-2 76 32V86z"),
            Ink::solid(IRON, "M14 84h72v13H14z"),
        ] },
    }
}

#[rustfmt::skip]
pub(super) fn status(status: Status) -> &'static [Ink] {
    match status {
        Status::Guard => const { &[
            Ink::solid(IRON, "M50 4L90 16V52Q88 82 50 97Q12 82 10 52V16z"),
            Ink::line(WHITE, 12, "M50 24V74M30 44H70"),
        ] },
        Status::Charge => const { &[
            Ink::disc(FLAME, 50, 50, 46),
            Ink::solid(WHITE, "M58 14L26 56H46L42 86L74 42H54z").flat(),
        ] },
        Status::Shield => const { &[
            Ink::solid(WARD, "M50 3L92 26V74L50 97L8 74V26z"),
            Ink::line(DARK, 8, "M50 26L72 38V62L50 74L28 62V38z"),
        ] },
        Status::Stunned => const { &[
            Ink::disc("--realm-neutral", 50, 50, 46),
            Ink::line(WHITE, 9, "M50 52a8 8 0 1 1 14-4a18 18 0 0 1-36 4a26 26 0 0 1 36-28"),
        ] },
    }
}

/// The shapes that a number stands on.
pub(super) const PROVISION: &str = "M50 3a47 47 0 1 0 0 94a47 47 0 1 0 0-94z";
pub(super) const BLADE: &str = "M50 1L94 26V74L50 99L6 74V26z";
pub(super) const BUCKLER: &str = "M8 8H92V56Q90 84 50 98Q10 84 8 56z";
pub(super) const PENNANT: &str = "M14 3H86V99L50 84L14 99z";

pub(super) const STAR: &[Ink] = &[Ink::solid(
    GOLD,
    "M50 4L63 35L97 38L71 60L79 94L50 76L21 94L29 60L3 38L37 35z",
)];
pub(super) const READY: &[Ink] = &[Ink::line(
    "--highlight",
    16,
    "M18 48L50 20L82 48M18 82L50 54L82 82",
)];
pub(super) const RETURN: &[Ink] = &[Ink::line(
    WHITE,
    12,
    "M38 16L14 40L38 64M18 40H60a24 22 0 0 1 0 44H46",
)];
pub(super) const SKULL: &[Ink] = &[
    Ink::solid(WHITE, "M28 92V72C-6 50 16 6 50 6S106 50 72 72V92z").flat(),
    Ink::line(DARK, 22, "M35 46v2M65 46v2"),
    Ink::line(DARK, 6, "M43 78v12M57 78v12"),
];
pub(super) const ARROWHEAD: &[Ink] = &[Ink::solid("--highlight", "M92 50L14 90L30 50L14 10z")];
