//! The eight colours that a script can name. Only these are drawn, so that every text can be read.

use serde_json::Value;

use crate::platform::i18n::{Text, t};
use crate::stage::Token;

#[derive(Debug, PartialEq)]
pub(super) struct Colour {
    key: &'static str,
    /// What a `#rrggbb` is compared with.
    rgb: [i32; 3],
    pub(super) name: Text,
    /// For a piece or an area, and for what is written on that.
    pub(super) paint: Token,
    pub(super) on_paint: Token,
    /// For what is written on a card or on wood.
    pub(super) ink: Token,
}

const LIGHT: Token = "--card-ink-light";
const DARK: Token = "--card-ink";

const fn colour(key: &'static str, rgb: [i32; 3], name: Text, tokens: [Token; 3]) -> Colour {
    let [paint, on_paint, ink] = tokens;
    Colour {
        key,
        rgb,
        name,
        paint,
        on_paint,
        ink,
    }
}

#[rustfmt::skip]
static COLOURS: [Colour; 8] = [
    colour("black", [40, 40, 40], t("黑", "black"), ["--paint-black", LIGHT, DARK]),
    colour("white", [245, 245, 245], t("白", "white"), ["--paint-white", DARK, DARK]),
    colour("red", [210, 30, 30], t("红", "red"), ["--paint-red", LIGHT, "--card-red"]),
    colour("orange", [240, 130, 0], t("橙", "orange"), ["--paint-orange", DARK, "--card-orange-ink"]),
    colour("yellow", [230, 210, 0], t("黄", "yellow"), ["--paint-yellow", DARK, "--card-yellow-ink"]),
    colour("green", [20, 150, 50], t("绿", "green"), ["--paint-green", LIGHT, "--card-green"]),
    colour("blue", [30, 80, 220], t("蓝", "blue"), ["--paint-blue", LIGHT, "--card-blue-ink"]),
    colour("purple", [140, 30, 170], t("紫", "purple"), ["--paint-purple", LIGHT, "--card-purple-ink"]),
];

pub(super) static BLACK: &Colour = &COLOURS[0];
pub(super) static WHITE: &Colour = &COLOURS[1];
pub(super) static RED: &Colour = &COLOURS[2];

impl Colour {
    pub(super) fn read(value: &Value) -> Option<&'static Self> {
        let colour = value.as_str()?.trim().to_ascii_lowercase();
        let Some(hex) = colour.strip_prefix('#') else {
            return COLOURS.iter().find(|known| colour.contains(known.key));
        };
        let stride = if hex.len() < 6 { 1 } else { 2 };
        let leading = hex
            .chars()
            .step_by(stride)
            .filter_map(|digit| digit.to_digit(16));
        COLOURS.iter().min_by_key(|known| -> i32 {
            let channels = known.rgb.iter().zip(leading.clone());
            channels
                .map(|(known, digit)| (known - 17 * digit as i32).pow(2))
                .sum()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_drawn_as_the_nearest() {
        for (written, key) in [
            (" DarkRed", Some("red")),
            ("#c00", Some("red")),
            ("#0000FF", Some("blue")),
            ("#222222", Some("black")),
            ("#fffff0", Some("white")),
            ("url(x)", None),
        ] {
            let read = Colour::read(&written.into());
            assert_eq!(read.map(|it| it.key), key, "{written}");
        }
    }
}
