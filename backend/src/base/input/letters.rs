//! Which characters show, and which of those that do not are needed to spell a word or an emoji.

use unicode_normalization::char::{canonical_combining_class, is_combining_mark as is_mark};

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const TIBETAN_SYLLABLE_DOT: char = '\u{f0b}';
/// The combining class of the sign that joins two consonants in the scripts of South Asia.
const VIRAMA: u8 = 9;

/// The words of a text, with nothing in them that neither shows nor shapes what is before it.
pub(super) fn words(text: &str) -> Vec<String> {
    let tidy = |word: &str| {
        let mut kept = String::new();
        for c in word.chars() {
            if !is_hidden(c) || (shapes(c) && !kept.is_empty()) {
                kept.push(c);
            }
        }
        Some(kept).filter(|kept| !kept.is_empty())
    };
    let words: Vec<_> = text.split(is_blank).filter_map(tidy).collect();
    let shows = |word: &String| word.chars().any(|c| !is_hidden(c) && !is_mark(c));
    if words.iter().any(shows) {
        words
    } else {
        Vec::new()
    }
}

/// Whether a text is letters, digits and `signs`, with the marks and joiners that its script needs.
/// Any other hidden character would let two names look the same.
pub(crate) fn is_spelt(text: &str, signs: &str) -> bool {
    let mut before = None;
    text.chars().all(|c| {
        let before = before.replace(c).filter(|&before| !signs.contains(before));
        if is_hidden(c) {
            before.is_some_and(|before| is_needed_after(before, c))
        } else if is_mark(c) || c == TIBETAN_SYLLABLE_DOT {
            before.is_some()
        } else {
            !is_blank(c) && (c.is_alphanumeric() || signs.contains(c))
        }
    })
}

fn is_needed_after(before: char, c: char) -> bool {
    let is_virama = canonical_combining_class(before) == VIRAMA;
    let is_arabic = matches!(before, '\u{620}'..='\u{8ff}');
    let is_mongolian = |c| matches!(c, '\u{1800}'..='\u{18af}');
    match c {
        JOINER => is_virama,
        NON_JOINER => is_virama || is_arabic,
        _ => is_mongolian(c) && is_mongolian(before),
    }
}

/// Spaces, and the letters and signs that are drawn as one: Hangul's fillers, Braille's empty
/// cell, the object replacement, Khitan's filler, the blank hieroglyphs and the null note head.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || "\u{115f}\u{1160}\u{3164}\u{ffa0}\u{2800}\u{fffc}\u{16fe4}\u{13441}\u{13442}\u{1d159}"
            .contains(c)
}

/// Controls, and Unicode's default ignorable code points, whose ranges include those yet to be assigned.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || shapes(c)
        || matches!(
            u32::from(c),
            0xad | 0x34f | 0x61c | 0x17b4 | 0x17b5 | 0x200b..=0x200f | 0x202a..=0x202e
                | 0x2060..=0x206f | 0xfeff | 0xfff0..=0xfffb | 0x1bca0..=0x1bca3
                | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
        )
}

/// Joiners, variation selectors, Mongolian's own, and the tags that spell a flag such as Scotland's.
fn shapes(c: char) -> bool {
    matches!(c, JOINER | NON_JOINER)
        || matches!(
            u32::from(c),
            0xfe00..=0xfe0f | 0xe0100..=0xe01ef | 0x180b..=0x180f | 0xe0020..=0xe007f
        )
}
