//! Writes good inputs into `fuzz/corpus`, for the fuzzer to start from.

use std::fs;
use std::path::Path;

fn main() -> std::io::Result<()> {
    for (number, (target, seed)) in paizhuo_fuzz::seeds().into_iter().enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("corpus")
            .join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("seed-{number}")), seed)?;
    }
    Ok(())
}
