//! The quick way to the canonical form, for the plain JSON that nearly all events are: no spaces,
//! escapes or fractions, so that only its keys can be out of order.

use std::ops::Range;

const DEEPEST: usize = 32;
/// No longer number is exact in every JSON library.
const MOST_DIGITS: usize = 15;

/// Sorts the keys of every object in `json`. `None` unless it is plain, and then `json` is of no use.
pub(super) fn sort_keys(json: &mut [u8]) -> Option<()> {
    let mut sorter = Sorter {
        json,
        fields: Vec::with_capacity(16),
    };
    (sorter.value(0, DEEPEST)? == sorter.json.len()).then_some(())
}

struct Sorter<'a> {
    json: &'a mut [u8],
    /// Those of the objects that are open, each with where its key ends.
    fields: Vec<(Range<usize>, usize)>,
}

/// Each method is given where something starts, and gives where it ends.
impl Sorter<'_> {
    fn value(&mut self, start: usize, depth: usize) -> Option<usize> {
        let rest = self.json.get(start..)?;
        match rest {
            [b'[', b']', ..] | [b'{', b'}', ..] => Some(start + 2),
            [b'[', ..] => {
                let mut at = start;
                while *self.json.get(at)? != b']' {
                    at = self.value(at + 1, depth.checked_sub(1)?)?;
                }
                Some(at + 1)
            }
            [b'{', ..] => self.object(start, depth.checked_sub(1)?),
            [b'"', ..] => self.string(start),
            [b'-', b'0', ..] => None,
            _ => {
                let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
                let word = &rest[..rest.iter().take_while(is_plain).count()];
                let is_whole = word.iter().skip(1).all(u8::is_ascii_digit)
                    && (1..=MOST_DIGITS).contains(&word.len());
                (is_whole || matches!(word, b"null" | b"true" | b"false"))
                    .then_some(start + word.len())
            }
        }
        .filter(|end| matches!(self.json.get(*end), None | Some(b',' | b']' | b'}')))
    }

    fn string(&self, start: usize) -> Option<usize> {
        let inside = self.json.get(start..)?.strip_prefix(b"\"")?;
        let length = inside
            .iter()
            .position(|byte| matches!(byte, b'"' | b'\\'))?;
        (inside[length] == b'"').then_some(start + length + 2)
    }

    fn object(&mut self, start: usize, depth: usize) -> Option<usize> {
        let (first, mut at) = (self.fields.len(), start);
        while *self.json.get(at)? != b'}' {
            let colon = self
                .string(at + 1)
                .filter(|end| self.json.get(*end) == Some(&b':'))?;
            // serde_json takes such a key for a mark of its own.
            if self.json[at + 2..].starts_with(b"$serde") {
                return None;
            }
            let end = self.value(colon + 1, depth)?;
            self.fields.push((at + 1..end, colon - 1));
            at = end;
        }
        let (json, fields) = (&*self.json, &mut self.fields[first..]);
        let key = |(field, key_end): &(Range<usize>, usize)| &json[field.start + 1..*key_end];
        if !fields.is_sorted_by(|one, next| key(one) < key(next)) {
            fields.sort_unstable_by_key(key);
            if fields.windows(2).any(|pair| key(&pair[0]) == key(&pair[1])) {
                return None;
            }
            let mut sorted = Vec::with_capacity(at - start);
            for (field, _) in fields {
                sorted.push(b',');
                sorted.extend_from_slice(&json[field.clone()]);
            }
            self.json[start + 1..at].copy_from_slice(&sorted[1..]);
        }
        self.fields.truncate(first);
        Some(at + 1)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Json, Rng};

    fn any_value(rng: &mut Rng, depth: u32) -> String {
        const SCALARS: [&str; 16] = [
            "0",
            "-7",
            "12",
            "null",
            "true",
            "false",
            "\"将\"",
            "\"}\"",
            "\"\"",
            "[]",
            "-0",
            "1.0",
            "1e2",
            r#""\u0061""#,
            "12345678901234567890123",
            "[ 1]",
        ];
        const KEYS: [&str; 12] = [
            "a", "b", "B", "a!", "a#", "ab", "", "将", "z", "10", "9", r"\u0061",
        ];
        let (kind, length) = (rng.below(3), rng.below(4));
        let mut several = |is_field: bool| {
            let one = |_| {
                let key = if is_field {
                    format!("\"{}\":", rng.pick(&KEYS).unwrap())
                } else {
                    String::new()
                };
                key + &any_value(rng, depth - 1)
            };
            Vec::from_iter((0..length).map(one)).join(",")
        };
        match kind {
            0 if depth > 0 => format!("[{}]", several(false)),
            1 | 2 if depth > 0 => format!("{{{}}}", several(true)),
            _ => (*rng.pick(&SCALARS).unwrap()).to_owned(),
        }
    }

    #[test]
    fn it_gives_the_canonical_form_or_nothing() {
        let (mut rng, mut sorted) = (Rng::from_number(24), 0);
        for _ in 0..20_000 {
            let depth = rng.below(4);
            let text = any_value(&mut rng, depth);
            let mut bytes = text.clone().into_bytes();
            if super::sort_keys(&mut bytes).is_some() {
                let canonical = Json::canonical_text(&text).unwrap();
                assert_eq!(str::from_utf8(&bytes), Ok(canonical.as_str()));
                sorted += usize::from(bytes != text.as_bytes());
            }
        }
        assert!(sorted > 500, "{sorted}");
    }
}
