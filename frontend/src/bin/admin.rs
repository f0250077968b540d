//! The admin console.

fn main() {
    web_sys::console::log_1(&"admin".into());
}
