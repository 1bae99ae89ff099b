//! A node's element, which is the document's own until something is written to it.

use std::{borrow::Cow, cell::OnceCell, ops::Deref, sync::Arc};

use quoin_formats::{Element, Text, Transform, make};

/// An element takes over 500 bytes, and games move, fade and relabel thousands of plain ones. So those three changes
/// lie beside the document's element, and the copy is made only when something asks for the whole.
///
/// It dereferences to an element whose `transform`, `opacity` and `text` may therefore be out of date: use the
/// methods of those names. The element's `children` are the document's, and not the node's.
pub(crate) struct NodeElement {
    designed: Arc<Element>,
    current: Arc<Element>,
    beside: Beside,
}

#[derive(Default)]
pub(crate) struct Beside {
    transform: Option<Moved>,
    pub opacity: Option<f32>,
    pub text: Option<Box<str>>,
    /// The element with those three in it, once that was asked for.
    merged: OnceCell<Arc<Element>>,
}

/// A transform that a game has set. Most only shift an element, and those need no allocation.
enum Moved {
    By([f32; 2]),
    Otherwise(Box<Transform>),
}

fn translation(translate: [f32; 2]) -> Transform {
    make!(Transform { translate, ..Transform::default() })
}

impl Moved {
    #[inline]
    fn transform(&self) -> Cow<'_, Transform> {
        match self {
            Self::By(shift) => Cow::Owned(translation(*shift)),
            Self::Otherwise(transform) => Cow::Borrowed(transform),
        }
    }
}

impl Beside {
    #[inline]
    pub(crate) fn set_transform(&mut self, transform: Transform) {
        match &mut self.transform {
            Some(Moved::Otherwise(kept)) => **kept = transform,
            moved if transform == translation(transform.translate) => {
                *moved = Some(Moved::By(transform.translate))
            }
            moved => *moved = Some(Moved::Otherwise(Box::new(transform))),
        }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.transform.is_none() && self.opacity.is_none() && self.text.is_none()
    }

    fn merged_into(&self, element: &Element) -> Arc<Element> {
        let mut merged = element.clone();
        if let Some(moved) = &self.transform {
            merged.transform = moved.transform().into_owned().into();
        }
        if let Some(text) = &self.text {
            merged.text = Some(Text::Literal(text.to_string()));
        }
        merged.opacity = self.opacity.or(merged.opacity);
        Arc::new(merged)
    }
}

impl Deref for NodeElement {
    type Target = Element;

    #[inline]
    fn deref(&self) -> &Element {
        &self.current
    }
}

impl NodeElement {
    pub(super) fn new(designed: Arc<Element>) -> Self {
        Self { current: designed.clone(), designed, beside: Beside::default() }
    }

    /// The element as the document has it.
    pub(super) fn designed(&self) -> &Arc<Element> {
        &self.designed
    }

    #[inline]
    pub(crate) fn transform(&self) -> Cow<'_, Transform> {
        self.beside
            .transform
            .as_ref()
            .map_or_else(|| Cow::Borrowed(&*self.current.transform), Moved::transform)
    }

    #[inline]
    pub(crate) fn opacity(&self) -> Option<f32> {
        self.beside.opacity.or(self.current.opacity)
    }

    /// Its text, unless that is absent or a key.
    pub(crate) fn literal_text(&self) -> Option<&str> {
        match (self.beside.text.as_deref(), &self.current.text) {
            (Some(text), _) => Some(text),
            (None, Some(Text::Literal(text))) => Some(text),
            (None, _) => None,
        }
    }

    /// The element with every change in it.
    pub(crate) fn whole(&self) -> &Arc<Element> {
        if self.beside.is_empty() {
            return &self.current;
        }
        self.beside.merged.get_or_init(|| self.beside.merged_into(&self.current))
    }

    /// The place for changes beside the element, unless it has been copied anyway.
    #[inline]
    pub(crate) fn beside_mut(&mut self) -> Option<&mut Beside> {
        let is_copied = self.beside.merged.get().is_some() || !Arc::ptr_eq(&self.current, &self.designed);
        if is_copied { None } else { Some(&mut self.beside) }
    }

    /// Moves the changes that lie beside the element into it.
    #[inline]
    pub(crate) fn merge(&mut self) {
        if !self.beside.is_empty() {
            self.current = self.whole().clone();
            self.beside = Beside::default();
        }
    }

    #[inline]
    pub(super) fn make_mut(&mut self) -> &mut Element {
        self.merge();
        Arc::make_mut(&mut self.current)
    }

    /// Returns the element as it was.
    pub(super) fn replace(&mut self, element: Arc<Element>) -> Arc<Element> {
        self.merge();
        std::mem::replace(&mut self.current, element)
    }
}
