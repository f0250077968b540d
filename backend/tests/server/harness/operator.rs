//! The host at a shell, in the server's folder.

use std::process::Output;

use super::Server;

impl Server {
    /// What a command prints. It must succeed.
    #[track_caller]
    pub(crate) fn operate(&self, arguments: &[&str]) -> String {
        let output = self.output_of(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Asserts that a command fails, with one line that names `cause`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &[&str], cause: &str) {
        let output = self.output_of(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1)
                && message.lines().count() == 1
                && message.contains(cause),
            "{arguments:?}: {message}"
        );
    }

    pub(crate) fn save_logic_file(&self, file: &str, source: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path("game_logics")).unwrap();
        std::fs::write(self.path("game_logics").join(file), source).unwrap();
    }

    /// The names in a folder, in order. None if there is no such folder.
    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub(crate) fn output_of(&self, arguments: &[&str]) -> Output {
        self.binary().args(arguments).output().unwrap()
    }
}
