//! JSON for a person to read: what is short stays on one line.

use std::collections::BTreeMap;

use leptos::prelude::*;
use paizhuo_shared::Json;

use crate::widgets::words;

const LONGEST_LINE: usize = 72;

pub(super) fn listing(json: Memo<Option<Json>>) -> AnyView {
    let text = words(move || String::from_iter(json.read().iter().map(|it| indented(it, 0))));
    view! { <pre class="bench-scroll" tabindex="0">{text}</pre> }.into_any()
}

fn indented(json: &Json, depth: usize) -> String {
    let text = json.as_str();
    let is_nested = text.get(1..).is_some_and(|it| it.contains(['{', '[']));
    let inner = |value: &Json| indented(value, depth + 1);
    // With spaces, a row of numbers wraps between them.
    let plain = || match text.contains('"') {
        true => text.to_owned(),
        false => text.replace(',', ", "),
    };
    let (ends, lines): (_, Vec<_>) = if depth > 0 && text.len() <= LONGEST_LINE {
        return plain();
    } else if let Ok(fields) = json.parse::<BTreeMap<String, Json>>() {
        let field = |(key, value)| format!("{key}: {}", inner(&value));
        (['{', '}'], fields.into_iter().map(field).collect())
    } else if let Some(items) = json.parse::<Vec<Json>>().ok().filter(|_| is_nested) {
        (['[', ']'], items.iter().map(inner).collect())
    } else {
        return plain();
    };
    let margin = "  ".repeat(depth);
    let body = String::from_iter(lines.iter().map(|line| format!("{margin}  {line}\n")));
    format!("{}\n{body}{margin}{}", ends[0], ends[1])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_long_and_nested_is_broken_into_lines() {
        let row = Json::of(&vec![0; 40]);
        let state = Json::of(&json!({"board": [row, row], "last": {"at": "a1"}}));
        let row = format!("[{}]", ["0"; 40].join(", "));
        let lines =
            format!("{{\n  board: [\n    {row}\n    {row}\n  ]\n  last: {{\"at\":\"a1\"}}\n}}");
        assert_eq!(indented(&state, 0), lines);
    }
}
