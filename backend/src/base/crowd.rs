//! Bounds how many of something one address has open at once.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use crate::base::errors::{Answer, too_many};
use crate::base::locked::Locked;

type Counts = Arc<Locked<HashMap<IpAddr, usize>>>;

pub(crate) struct Crowd {
    counts: Counts,
    most: usize,
    /// What is counted, in the plural.
    things: &'static str,
}

/// Counts until it is dropped.
pub(crate) struct Place {
    counts: Counts,
    pub(crate) address: IpAddr,
}

impl Crowd {
    pub(crate) fn new(on: bool, most: usize, things: &'static str) -> Self {
        Self {
            counts: Counts::default(),
            most: if on { most } else { usize::MAX },
            things,
        }
    }

    pub(crate) fn enter(&self, address: IpAddr) -> Answer<Place> {
        let Self { most, things, .. } = *self;
        let mut counts = self.counts.lock();
        if counts.get(&address).copied().unwrap_or(0) >= most {
            let message = format!("an address may have {most} {things} open");
            return Err(too_many(&format!("too_many_{things}"), message));
        }
        *counts.entry(address).or_default() += 1;
        let counts = self.counts.clone();
        Ok(Place { counts, address })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        match counts.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.address)),
        }
    }
}
