//! Takes out of wasm-bindgen's script what the finished wasm has no use for.

/// Without the imports that still have their long names, and the classes that `is_unused` names.
pub(super) fn trimmed(script: &str, is_unused: fn(&str) -> bool) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = script
        .lines()
        .filter(|line| !line.trim().is_empty())
        .peekable();
    let mut kept = String::new();
    while let Some(line) = lines.next() {
        let is_import = line.trim_start().starts_with("__wbg_") && line.contains(": function");
        if !is_import && !is_unused(&line.to_lowercase()) {
            kept.extend([line, "\n"]);
            continue;
        }
        while lines.next_if(|it| indent(it) > indent(line)).is_some() {}
        if line.ends_with('{') {
            lines.next();
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_unused_goes_whole_and_the_rest_stays() {
        let script = "class Sink {\n  f() {\n  }\n\n}\nconst SinkEnd = a\n  ? b\n  : c;\nimports = {\n  \
            __wbg_g_1f: function() {\n    g();\n  },\n  _0: function() {\n    h();\n  },\n};\n";
        let rest = "imports = {\n  _0: function() {\n    h();\n  },\n};\n";
        assert_eq!(trimmed(script, |line| line.contains("sink")), rest);
    }
}
