//! A file's nodes as a tree, and the ways in which one refers to another.

use std::{collections::HashMap, fmt};

use super::kiwi::Value;

/// A node's id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Guid(u32, u32);

impl Guid {
    /// Figma writes the largest numbers for "none".
    pub fn of(value: Value<'_>) -> Option<Self> {
        let mut numbers = value.fields().map(|(_, number)| number.whole());
        Some(Self(numbers.next()??, numbers.next()??)).filter(|guid| guid.0 != u32::MAX)
    }
}

/// As an element's id.
impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}", self.0, self.1)
    }
}

pub struct Entry<'a> {
    pub id: Guid,
    pub kind: &'a str,
    pub name: &'a str,
    pub record: Value<'a>,
    pub parent: Option<usize>,
    /// Back to front.
    pub children: Vec<usize>,
    /// Whether it is a frame that holds the variants of a component.
    pub is_variant_set: bool,
}

/// Nodes go by their index in `entries`.
pub struct Document<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Outlines, and the images of a file that is no zip.
    blobs: Vec<&'a [u8]>,
    by_id: HashMap<Guid, usize>,
    /// What came from a library goes by a key and a version. Each is here under an empty version too.
    by_key: HashMap<(&'a str, &'a str), usize>,
    /// A variant's component properties each stand for one of its set's.
    shared_properties: HashMap<Guid, Guid>,
    pub is_display_p3: bool,
}

impl<'a> Document<'a> {
    pub fn new(message: Value<'a>) -> Self {
        let blobs = message.get("blobs").items().map(|blob| blob.get("bytes").bytes()).collect();
        let mut document = Self {
            entries: Vec::new(),
            blobs,
            by_id: HashMap::new(),
            by_key: HashMap::new(),
            shared_properties: HashMap::new(),
            is_display_p3: false,
        };
        let places: Vec<_> =
            message.get("nodeChanges").items().filter_map(|record| document.add(record)).collect();
        for (index, place) in places.iter().enumerate() {
            let parent = Guid::of(place.get("guid")).and_then(|parent| document.find(parent));
            document.entries[index].parent = parent;
            parent.into_iter().for_each(|parent| document.entries[parent].children.push(index));
        }
        for entry in &mut document.entries {
            entry.children.sort_by_cached_key(|child| places[*child].get("position").text());
        }
        document
    }

    /// Returns the node's `parentIndex`, unless it is left out.
    fn add(&mut self, record: Value<'a>) -> Option<Value<'a>> {
        let id = Guid::of(record.get("guid")).filter(|id| !self.by_id.contains_key(id))?;
        let mut entry = Entry {
            id,
            kind: "",
            name: "",
            record,
            parent: None,
            children: Vec::new(),
            is_variant_set: false,
        };
        let (mut place, mut key, mut version) = (Value::ABSENT, "", "");
        for (name, value) in record.fields() {
            match name {
                "phase" if value.text() == "REMOVED" => return None,
                "type" => entry.kind = value.text(),
                "name" => entry.name = value.text(),
                "parentIndex" => place = value,
                "isStateGroup" => entry.is_variant_set = value.switch() == Some(true),
                "key" => key = value.text(),
                "version" => version = value.text(),
                "documentColorProfile" => self.is_display_p3 = value.text() == "DISPLAY_P3",
                "componentPropDefs" => {
                    let pair = |property: Value<'_>| {
                        Guid::of(property.get("id")).zip(Guid::of(property.get("parentPropDefId")))
                    };
                    self.shared_properties.extend(value.items().filter_map(pair));
                }
                _ => {}
            }
        }
        let index = self.entries.len();
        self.by_id.insert(id, index);
        if !key.is_empty() {
            self.by_key.extend([((key, version), index), ((key, ""), index)]);
        }
        self.entries.push(entry);
        Some(place)
    }

    pub fn find(&self, id: Guid) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// The node that a value names: by its id, in a field `guid`, or by a library's key.
    pub fn referred(&self, reference: Value<'a>) -> Option<usize> {
        let by_key = || {
            let [key, version] =
                ["assetRef.key", "assetRef.version"].map(|field| reference.get(field).text());
            self.by_key.get(&(key, version)).or(self.by_key.get(&(key, ""))).copied()
        };
        Guid::of(reference.get("guid").or(reference)).and_then(|id| self.find(id)).or_else(by_key)
    }

    /// The component property that a value names, as its set has it.
    pub fn property(&self, id: Value<'_>) -> Option<Guid> {
        Guid::of(id).map(|id| self.shared_properties.get(&id).copied().unwrap_or(id))
    }

    pub fn blob(&self, index: Value<'_>) -> Option<&'a [u8]> {
        self.blobs.get(index.whole()? as usize).copied()
    }

    /// The set that a component is a variant in.
    pub fn set_of(&self, component: usize) -> Option<usize> {
        self.entries[component].parent.filter(|parent| self.entries[*parent].is_variant_set)
    }

    /// The components in a set.
    pub fn variants(&self, set: usize) -> impl Iterator<Item = usize> {
        self.entries[set].children.iter().copied().filter(|child| self.entries[*child].kind == "SYMBOL")
    }

    /// The pages that people see. Figma keeps what came from libraries on a hidden one.
    pub fn pages(&self) -> Vec<usize> {
        let roots = self.entries.iter().filter(|entry| entry.kind == "DOCUMENT");
        let pages = roots.flat_map(|root| &root.children).copied();
        pages.filter(|page| self.entries[*page].record.get("internalOnly").switch() != Some(true)).collect()
    }
}

/// The names and values in a variant's name, such as `Size=Large, State=Hover`.
pub fn variant_values(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.split(',').filter_map(|part| part.split_once('=')).map(|(name, value)| (name.trim(), value.trim()))
}
