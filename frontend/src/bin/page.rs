//! The page that players use.

fn main() {
    paizhuo_frontend::start_page();
}
