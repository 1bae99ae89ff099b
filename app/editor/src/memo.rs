//! A value that is worked out again only when what it was made from changes.

pub struct Memo<K, T>(Option<(K, T)>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(kept, _)| *kept != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}
