//! Keeps passwords out of usage errors, which quote what was typed and often end up in a log.

use clap::error::ContextValue;

use crate::base::input;

/// Cuts each quoted URL that may hold a password or a token down to its scheme.
pub(super) fn without_passwords(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, shortened(text)?)),
        _ => None,
    });
    for (kind, text) in Vec::from_iter(quoted) {
        error.insert(kind, ContextValue::String(text));
    }
    error
}

fn shortened(text: &str) -> Option<String> {
    let (scheme, rest) = text.split_once([':', '：'])?;
    let rest = input::folded(rest);
    (rest.contains('@') || rest.contains("password")).then(|| format!("{scheme}:…"))
}
