//! Reads a layout or style file into a tree that knows its lines, and warns of what the format does not have.

use std::rc::Rc;

use quoin_formats::{FileError, internal::parse_xml};

const HANDLERS: &str = "OnLoad OnUpdate OnClick OnMouseDown OnShow OnHide OnEnter OnLeave OnDrag OnDrop \
    OnTabPressed OnEnterPressed OnSpacePressed OnEscapePressed";

/// Each tag, with its attributes and its children.
const GRAMMAR: &[(&str, &str, &str)] = &[
    ("UiLayout", "", "Script Font Frame"),
    ("UiStyle", "", "Style"),
    ("Style", "name", "ImagerySection StateImagery"),
    ("Script", "file", ""),
    ("Font", "name file size outline shadowX shadowY", ""),
    (
        "Frame",
        "name type renderer parent inherits setAllPoints id frameLevel style text hidden enabled",
        "Property Area Visual Scripts Animations Frame",
    ),
    ("Property", "name value", ""),
    ("Area", "", "Size Position Anchor Inset"),
    ("Size", "", "AbsDimension Anchor"),
    ("Position", "", "AbsDimension"),
    ("AbsDimension", "x y", ""),
    ("Anchor", "point relativePoint relativeTo offset", ""),
    ("Inset", "all left top right bottom", ""),
    ("Visual", "", "ImagerySection StateImagery"),
    ("ImagerySection", "name", "ImageComponent BorderComponent TextComponent"),
    ("ImageComponent", "texture tiling tint", "Area PropertyValue"),
    ("PropertyValue", "property", ""),
    ("BorderComponent", "texture borderSize leftSize topSize rightSize bottomSize tint", "Area"),
    ("TextComponent", "color horzAlign vertAlign font size outline", "Area"),
    ("StateImagery", "name", "Layer"),
    ("Layer", "", "Section"),
    ("Section", "section", ""),
    ("Animations", "", "Animation"),
    ("Animation", "name duration loop", "Track"),
    ("Track", "property target", "Keyframe"),
    ("Keyframe", "time value", ""),
    ("Scripts", "", HANDLERS),
];

pub struct Node {
    pub tag: String,
    pub file: Rc<str>,
    pub line: usize,
    pub text: String,
    pub children: Vec<Rc<Node>>,
    attributes: Vec<(String, String)>,
}

impl Node {
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    /// An attribute that names something, which an empty one does not.
    pub fn name(&self, attribute: &str) -> Option<&str> {
        self.get(attribute).map(str::trim).filter(|name| !name.is_empty())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Rc<Node>> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The nodes at a path of tags below it.
    pub fn at(&self, path: &[&str]) -> Vec<&Rc<Node>> {
        let Some((tag, rest)) = path.split_first() else { return Vec::new() };
        let children = self.children.iter().filter(|child| child.tag == *tag);
        if rest.is_empty() { children.collect() } else { children.flat_map(|child| child.at(rest)).collect() }
    }

    pub fn any(&self, holds: &impl Fn(&Self) -> bool) -> bool {
        holds(self) || self.children.iter().any(|child| child.any(holds))
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(&*self.file, cause).at(format!("line {}", self.line))
    }
}

struct Reader<'a> {
    file: Rc<str>,
    line_ends: Vec<usize>,
    warnings: &'a mut Vec<FileError>,
}

/// Returns nothing for XML that is no part of an interface.
pub fn read(file: &str, text: &str, warnings: &mut Vec<FileError>) -> Result<Option<Rc<Node>>, FileError> {
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader { file: file.into(), line_ends, warnings };
    let document = parse_xml(file, text)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "UiLayout" | "UiStyle" => Ok(Some(reader.node(root))),
        "Ui" => Err(reader.problem(
            root.range().start,
            "its root is Ui, which is another grammar; Frame UI's is UiLayout or UiStyle".into(),
        )),
        _ => Ok(None),
    }
}

impl Reader<'_> {
    fn line(&self, at: usize) -> usize {
        self.line_ends.partition_point(|end| *end < at) + 1
    }

    fn problem(&self, at: usize, cause: String) -> FileError {
        FileError::new(&*self.file, cause).at(format!("line {}", self.line(at)))
    }

    fn node(&mut self, source: roxmltree::Node<'_, '_>) -> Rc<Node> {
        let (tag, at) = (source.tag_name().name(), source.range().start);
        let (_, known, allowed) = GRAMMAR.iter().find(|(name, ..)| *name == tag).unwrap_or(&("", "", ""));
        let lists = |list: &str, name: &str| list.split_whitespace().any(|word| word == name);
        let (mut attributes, mut children) = (Vec::new(), Vec::new());
        for attribute in source.attributes().filter(|attribute| attribute.namespace().is_none()) {
            if lists(known, attribute.name()) {
                attributes.push((attribute.name().to_owned(), attribute.value().to_owned()));
            } else {
                let cause = format!(
                    "the game does not read {:?} on {tag}, so it is ignored here too",
                    attribute.name()
                );
                self.warnings.push(self.problem(attribute.range().start, cause));
            }
        }
        for child in source.children().filter(roxmltree::Node::is_element) {
            let cause = match child.tag_name().name() {
                name if lists(allowed, name) => {
                    children.push(self.node(child));
                    continue;
                }
                "Events" => "Events is an older form of Scripts, and is ignored".to_owned(),
                name => format!("{name} does not belong in {tag}, so it is ignored"),
            };
            self.warnings.push(self.problem(child.range().start, cause));
        }
        let text = source.children().filter(roxmltree::Node::is_text).filter_map(|child| child.text());
        let text = if lists(HANDLERS, tag) { text.collect() } else { String::new() };
        let (file, line) = (self.file.clone(), self.line(at));
        Rc::new(Node { tag: tag.to_owned(), file, line, text, children, attributes })
    }
}
