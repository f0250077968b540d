//! Backing the database up while it is in use, and putting a backup in its place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions as _, Connection as _};

use super::file::{
    DatabaseFile, INDEX, LOG, folder_of, make_folder, make_private, private_file, suffixed,
};
use super::salvage::{self, Damage};
use super::schema::Schema;

pub(super) const DATE: &str = "%Y%m%d-%H%M%S";

/// Such as `KIND-20260131-235900.db`, in UTC, so that names sort by age.
pub(crate) fn dated_name(kind: &str) -> String {
    format!("{kind}-{}.db", jiff::Timestamp::now().strftime(DATE))
}

impl DatabaseFile {
    /// Writes the database as of one moment, without what is damaged. `target` is replaced whole, or not at all.
    pub(crate) async fn back_up(&self, target: &Path) -> anyhow::Result<Option<Damage>> {
        self.existing_schema().await?;
        self.check_apart(target)?;
        let (copy, damage) = self.copy_beside(target).await?;
        copy.rename(target)?;
        Ok(damage)
    }

    /// Puts `backup` here. Returns where the database that it replaced has gone, if there was one.
    pub(crate) async fn restore(
        &self,
        backup: &Path,
        replace: bool,
    ) -> anyhow::Result<Option<PathBuf>> {
        self.check_apart(backup)?;
        let backup = Self::new(backup.to_owned());
        backup.check_whole().await?;
        let _lock = self.lock()?;
        self.hand_over(&self.path.with_added_extension("lock"))?;
        let (occupied, path) = (self.path.exists(), self.real_path());
        ensure!(
            replace || !occupied,
            "there is a database at {} already; with --replace it is moved to {}",
            self.path.display(),
            self.backups().display()
        );
        let (copy, _) = backup.copy_beside(&path).await?;
        self.hand_over(&copy.path)?;
        let aside = occupied.then(|| self.put_aside()).transpose()?;
        // SQLite would apply them to any other file of that name.
        for companion in [LOG, INDEX] {
            let _ = fs::remove_file(suffixed(&path, companion));
        }
        copy.rename(&path)?;
        Ok(aside)
    }

    /// About how many bytes a backup takes.
    pub(super) async fn size_of_copy(&self) -> anyhow::Result<u64> {
        let size = self.ask(
            "SELECT CAST((page_count - freelist_count) * page_size AS TEXT) \
             FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()",
        );
        Ok(size.await.map_err(|error| self.unusable(error))?.parse()?)
    }

    pub(super) async fn is_sound(&self) -> bool {
        (self.ask("PRAGMA quick_check(1)").await).is_ok_and(|verdict| verdict == "ok")
    }

    async fn ask(&self, question: &'static str) -> sqlx::Result<String> {
        let mut connection = self.reader().await?;
        let answer = sqlx::query_scalar(question).fetch_one(&mut connection);
        let answer = answer.await?;
        connection.close().await.map(|()| answer)
    }

    fn check_apart(&self, other: &Path) -> anyhow::Result<()> {
        if let (Ok(own), Ok(other)) = (self.path.canonicalize(), other.canonicalize()) {
            ensure!(own != other, "{} is the database itself", other.display());
        }
        Ok(())
    }

    async fn check_whole(&self) -> anyhow::Result<()> {
        let path = self.path.display();
        File::open(&self.path).with_context(|| format!("cannot read {path}"))?;
        ensure!(self.schema().await? != Schema::Empty, "{path} is empty");
        let verdict = self.ask("PRAGMA integrity_check(1)").await;
        let verdict = verdict.unwrap_or_else(|error| error.to_string());
        ensure!(
            verdict == "ok",
            "{path} is damaged: {}; `paizhuo backup NEW.db --database sqlite://{path}` copies what is sound",
            verdict.replace('\n', " ")
        );
        Ok(())
    }

    pub(super) async fn copy_beside(
        &self,
        target: &Path,
    ) -> anyhow::Result<(Partial, Option<Damage>)> {
        let unwritable = || format!("cannot write {}", target.display());
        let blamed = |error: sqlx::Error| match salvage::is_unreadable(&error) {
            true => self.unusable(format!("it is too damaged to be copied: {error}")),
            false => anyhow!("{}: {error}", unwritable()),
        };
        let mut copy = Partial::beside(target).with_context(unwritable)?;
        let name = copy.path.to_str().context("the name is not UTF-8");
        let name = name.with_context(unwritable)?;
        let mut damage = None;
        if !self.copy_if_sound(name).await.map_err(blamed)? {
            drop(copy);
            copy = Partial::beside(target).with_context(unwritable)?;
            damage = Some(self.salvage_into(&copy.path).await.map_err(blamed)?);
        }
        let file = copy.file.try_clone().with_context(unwritable)?;
        let synced = tokio::fs::File::from_std(file).sync_all().await;
        synced.with_context(unwritable)?;
        Ok((copy, damage))
    }

    async fn copy_if_sound(&self, target: &str) -> sqlx::Result<bool> {
        let mut source = self.reader().await?;
        let vacuum = sqlx::query("VACUUM INTO $1").bind(target);
        let copied = vacuum.execute(&mut source).await;
        source.close().await?;
        if copied.as_ref().is_err_and(salvage::is_unreadable) {
            return Ok(false);
        }
        copied?;
        let mut copy = Self::new(target.into()).reader().await?;
        let sound = !salvage::is_garbled(&mut copy).await?;
        copy.close().await.map(|()| sound)
    }

    async fn salvage_into(&self, target: &Path) -> sqlx::Result<Damage> {
        let options = Self::new(target.to_owned()).plain_options();
        let options = (options.journal_mode(SqliteJournalMode::Memory))
            .synchronous(SqliteSynchronous::Off)
            .foreign_keys(false);
        let (mut source, mut target) = (self.reader().await?, options.connect().await?);
        let damage = salvage::salvage(&mut source, &mut target).await?;
        source.close().await?;
        target.close().await.map(|()| damage)
    }

    /// Byte for byte, since it may be too damaged to read. It stays in place until the backup takes that.
    fn put_aside(&self) -> anyhow::Result<PathBuf> {
        let aside = self.backups().join(dated_name("replaced"));
        if aside.exists() {
            bail!("{} is in the way; try again", aside.display());
        }
        let put = || {
            make_folder(&self.backups())?;
            self.hand_over(&self.backups())?;
            for suffix in [LOG, ""] {
                let (from, to) = (
                    suffixed(&self.real_path(), suffix),
                    suffixed(&aside, suffix),
                );
                if from.exists() {
                    duplicate(&from, &to)?;
                    // Not every file system has permissions.
                    let _ = make_private(&to);
                    self.hand_over(&to)?;
                }
            }
            anyhow::Ok(())
        };
        put().with_context(|| format!("cannot move the database to {}", aside.display()))?;
        Ok(aside)
    }

    /// Gives what root has made to the data folder's owner, as whom the server runs.
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, lchown};
            let folder = fs::metadata(self.folder())?;
            if fs::symlink_metadata(path)?.uid() == 0 && folder.uid() != 0 {
                lchown(path, Some(folder.uid()), Some(folder.gid()))?;
            }
        }
        Ok(())
    }
}

/// A link takes no room, but cannot reach another file system.
fn duplicate(from: &Path, to: &Path) -> anyhow::Result<()> {
    if fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    let mut copy = Partial::beside(to)?;
    io::copy(&mut File::open(from)?, &mut copy.file)?;
    copy.file.sync_all()?;
    copy.rename(to)
}

/// A copy that is removed unless it gets its real name.
pub(super) struct Partial {
    path: PathBuf,
    pub(super) file: File,
}

impl Partial {
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        make_folder(folder_of(target))?;
        // SQLite would read a relative name that begins with `file:` as a URL.
        let path = std::path::absolute(suffixed(target, ".partial"))?;
        let _ = fs::remove_file(&path);
        let file = private_file().create_new(true).open(&path)?;
        Ok(Self { path, file })
    }

    pub(super) fn rename(self, target: &Path) -> anyhow::Result<()> {
        fs::rename(&self.path, target)
            .with_context(|| format!("cannot write {}", target.display()))?;
        // Not every file system can sync a folder.
        let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(suffixed(&self.path, "-journal"));
    }
}
