//! The Web Worker, which holds the rules, the bots and verification so that the page need not.

#[path = "workers/serve.rs"]
mod serve;

fn main() {
    serve::serve(paizhuo_worker::answer);
}
