#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| paizhuo_fuzz::socket_message(bytes));
