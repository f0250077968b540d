//! The admin console.

fn main() {
    paizhuo_frontend::start_console();
}
