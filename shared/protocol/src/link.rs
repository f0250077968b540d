//! Links as they come out of a chat, which often takes the rest of the sentence for part of them.

/// The segments of a path that a rule's id follows. No other id has letters beyond ASCII, or ends in `-` or `_`.
const BEFORE_A_RULE: [&str; 5] = ["local", "match", "learn", "leaderboards", "rule"];

/// The id, code or option that `text` begins with.
pub fn word(text: &str) -> &str {
    leading(text, is_plain).trim_end_matches(['-', '_'])
}

/// A percent-decoded path, up to where its sentence goes on.
pub fn path(text: &str) -> &str {
    let (mut end, mut before) = (0, "");
    for segment in text.split('/') {
        let own = if BEFORE_A_RULE.contains(&before) {
            leading(segment, |c| is_plain(c) || is_foreign_letter(c))
        } else {
            word(segment)
        };
        if own.len() < segment.len() {
            return text.get(..end + own.len()).unwrap_or(text);
        }
        (end, before) = (end + segment.len() + 1, segment);
    }
    text
}

fn leading(text: &str, belongs: fn(char) -> bool) -> &str {
    text.split(|c| !belongs(c)).next().unwrap_or(text)
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

/// It leaves out the blocks of signs and emoji, as Unicode's tables would weigh on the first download.
fn is_foreign_letter(c: char) -> bool {
    !matches!(c, '\0'..='\u{bf}' | '\u{2000}'..='\u{2bff}' | '\u{3000}'..='\u{3004}' | '\u{3008}'..='\u{3020}' | '\u{fe00}'..='\u{ffff}' | '\u{1f000}'..='\u{1faff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_link_is_left_out() {
        let links = ["/", "/t/x7k2", "t/x7k2/", "/learn/four-color/first-round"];
        let signs = [
            "",
            "。",
            ".",
            "，快来",
            "）",
            "！",
            " come",
            "…",
            "%E3%80%82",
            "😀",
            ",a/b",
        ];
        for (link, sign) in links.iter().flat_map(|link| signs.map(|sign| (link, sign))) {
            assert_eq!(path(&format!("{link}{sign}")), *link);
        }
        for sign in signs {
            for link in [
                "/local/script-五子棋",
                "/learn/家规/calculator",
                "/match/high_",
                "/leaderboards/家规",
                "embed/rule/家规",
            ] {
                assert_eq!(path(&format!("{link}{sign}")), link);
            }
            assert_eq!(word(&format!("zh-Hans{sign}")), "zh-Hans");
        }
        assert_eq!(word("x7k2。快来！"), "x7k2");
        assert_eq!(path("/t/x7k2快来"), "/t/x7k2");
        assert_eq!(path("/t/x7k2--"), "/t/x7k2");
    }
}
