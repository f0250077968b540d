//! Random bytes from `getRandomValues`, which unlike the rest of Web Crypto works on plain HTTP.

use leptos::prelude::window;

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    let filled = window()
        .crypto()
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    if filled.is_err() {
        // Action ids must still differ, or a new move would pass for a repeated one.
        bytes.fill_with(|| (js_sys::Math::random() * 256.0) as u8);
    }
    bytes
}

pub(crate) fn hex<const N: usize>() -> String {
    hex::encode(bytes::<N>())
}

/// For a request that must apply once, however often it is sent.
pub(crate) fn random_id() -> String {
    hex::<12>()
}
