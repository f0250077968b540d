//! How full a disk is, and which file is which on it.

use std::fs::Metadata;
use std::io;
use std::path::Path;

pub(crate) const DEFAULT_RESERVE_MB: u64 = 100;
pub(super) const MEGABYTE: u64 = 1 << 20;

/// What a user other than root may still write to the disk that has `folder`.
#[cfg(unix)]
pub(super) fn free_bytes(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    // Some network and FUSE file systems give no size.
    if disk.f_blocks == 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
pub(super) fn free_bytes(_: &Path) -> io::Result<u64> {
    Err(io::ErrorKind::Unsupported.into())
}

#[derive(PartialEq)]
pub(super) struct Identity {
    pub(super) disk: u64,
    file: u64,
}

#[cfg(unix)]
pub(super) fn identity(found: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    let (disk, file) = (found.dev(), found.ino());
    Identity { disk, file }
}

/// Here an open file cannot be replaced.
#[cfg(not(unix))]
pub(super) fn identity(_: &Metadata) -> Identity {
    Identity { disk: 0, file: 0 }
}
