//! How a command finds the server's settings and its database.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::settings;
use crate::store::{DatabaseFile, Location, Store};

/// As for `paizhuo serve`.
const DEFAULT_DATA: &str = "./data";
/// The settings of the packaged service.
const INSTALLED: &str = "/etc/paizhuo/paizhuo.toml";

// A group of commands that work on the stored data.
#[derive(clap::Args)]
pub(super) struct Group<C: clap::Subcommand> {
    #[command(subcommand)]
    pub(super) command: C,
    #[command(flatten)]
    pub(super) storage: Storage,
}

#[derive(clap::Args)]
pub(super) struct Storage {
    /// The server's settings file [default: /etc/paizhuo/paizhuo.toml, unless ./data has a database]
    #[arg(long, global = true, value_name = "FILE", env = "PAIZHUO_CONFIG")]
    #[arg(help_heading = "Stored data")]
    config: Option<PathBuf>,
    /// The folder of the database [default: as the settings file says, or ./data]
    #[arg(long, global = true, value_name = "DIR", env = "PAIZHUO_DATA")]
    #[arg(help_heading = "Stored data")]
    data: Option<PathBuf>,
    /// Another database than the data folder's, as sqlite://FILE or postgres://…
    #[arg(long, global = true, value_name = "URL", env = "PAIZHUO_DATABASE")]
    #[arg(help_heading = "Stored data", hide_env_values = true)]
    database: Option<String>,
}

impl Storage {
    /// Runs `job` on the existing database, whether or not a server is using it.
    pub(super) fn with_store<T>(
        &self,
        job: impl AsyncFnOnce(Arc<Store>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.with_location(async |location| {
            let store = Arc::new(Store::visit(location).await?);
            let done = job(store.clone()).await;
            store.close().await?;
            done
        })
    }

    /// Runs `job` on the database's file, which need not exist.
    pub(super) fn with_file<T>(
        &self,
        job: impl AsyncFnOnce(&DatabaseFile) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.with_location(async |location| job(location.file()?).await)
    }

    pub(super) fn with_location<T>(
        &self,
        job: impl AsyncFnOnce(Location) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        // A folder that is named outright must not lose to a database in the settings file.
        let location = match (&self.data, &self.database) {
            (None, None) => {
                let data = self.setting("data")?;
                let data = Path::new(data.as_deref().unwrap_or(DEFAULT_DATA));
                Location::new(data, self.setting("database")?.as_deref())?
            }
            (data, url) => {
                let data = data.as_deref().unwrap_or(Path::new(DEFAULT_DATA));
                Location::new(data, url.as_deref())?
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime
            .context("cannot start threads")?
            .block_on(job(location))
    }

    /// What the variables or the settings file give for a flag of `serve`, such as `public-url`.
    pub(super) fn setting(&self, flag: &str) -> anyhow::Result<Option<String>> {
        if let Ok(value) = std::env::var(settings::variable(flag)) {
            return Ok(Some(value));
        }
        self.settings_file()
            .map_or(Ok(None), |path| settings::in_file(path, flag))
    }

    fn settings_file(&self) -> Option<&Path> {
        let own_data = self.data.is_some()
            || self.database.is_some()
            || DatabaseFile::in_folder(Path::new(DEFAULT_DATA))
                .path()
                .exists();
        // One that cannot be looked at counts as there, so that the error names it.
        let installed = Some(Path::new(INSTALLED))
            .filter(|path| !own_data && path.try_exists().unwrap_or(true));
        self.config.as_deref().or(installed)
    }
}
