//! A map for the few thousand keys of one view. A `BTreeMap` costs 1 KB of download for each type of key.

use std::borrow::Borrow;

pub(super) struct Index<K, V>(Vec<(K, V)>);

impl<K, V> Default for Index<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord, V> Index<K, V> {
    fn place<Q: Ord + ?Sized>(&self, key: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
    {
        self.0.binary_search_by(|(own, _)| own.borrow().cmp(key))
    }

    pub(super) fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        Some(&self.0[self.place(key).ok()?].1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The key's value, which is `first` if it had none.
    pub(super) fn entry(&mut self, key: K, first: V) -> &mut V {
        let place = self.place(&key).unwrap_or_else(|place| {
            self.0.insert(place, (key, first));
            place
        });
        &mut self.0[place].1
    }
}

impl<K: Ord> Index<K, bool> {
    /// Whether the key is new.
    pub(super) fn add(&mut self, key: K) -> bool {
        std::mem::take(self.entry(key, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_its_first_value_and_is_new_once() {
        let (mut places, mut seen) = (Index::default(), Index::default());
        let mut fresh = Vec::new();
        for (place, key) in ["b", "c", "b", "a"].into_iter().enumerate() {
            places.entry(key.to_owned(), place);
            fresh.push(seen.add(key));
        }
        assert_eq!(fresh, [true, true, false, true]);
        let found = ["a", "b", "c", "d"].map(|key| places.get(key).copied());
        assert_eq!(found, [Some(3), Some(0), Some(1), None]);
    }
}
