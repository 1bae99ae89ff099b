//! Resolves a screen's frames: their parents, what they inherit, and what they are anchored to.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

use quoin_formats::{FileError, internal::limits};

use super::{
    Dialect,
    output::{LENGTHS, Output, SIZES},
    toc::Screen,
    visual::Visual,
    vocabulary,
    xml::Node,
};

/// The frames of one screen, with every template's copies.
const MOST_FRAMES: usize = 100_000;
const DEFAULT_SIZE: [f64; 2] = [200.0, 96.0];
const HOSTS: [&str; 2] = ["topframe", "topgameframe"];
/// In the order of [`Frame::anchors`].
const POINTS: [(&str, usize); 6] =
    [("LEFT", 0), ("H_CENTER", 1), ("RIGHT", 2), ("TOP", 3), ("V_CENTER", 4), ("BOTTOM", 5)];
/// The index of the whole screen.
pub const TOP: usize = 0;

#[derive(Clone, Copy)]
pub struct Anchor {
    /// With none, the parent.
    pub to: Option<usize>,
    pub edge: usize,
    pub offset: f64,
}

/// The attribute that gives a property its value.
pub type Setting = (Rc<Node>, &'static str);

#[derive(Clone)]
pub struct Animation {
    pub node: Rc<Node>,
    /// The frame that each track moves, if it was found.
    pub targets: Vec<Option<usize>>,
    pub is_inherited: bool,
}

#[derive(Clone, Default)]
pub struct Frame {
    /// Its global name. A copy's is its parent's, `_` and its origin's.
    pub name: String,
    /// The name that it has in the file.
    pub own_name: String,
    /// Its type and its renderer, in lower case.
    pub kind: String,
    pub renderer: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub inherits: Option<usize>,
    /// The frame that it is a copy of, if it came with an ancestor's template.
    pub origin: Option<usize>,
    pub size: [f64; 2],
    pub position: [f64; 2],
    /// Left, centre and right, then top, centre and bottom.
    pub anchors: [Option<Anchor>; 6],
    /// By their names in lower case.
    pub properties: BTreeMap<String, Setting>,
    pub visual: Rc<Visual>,
    pub animations: BTreeMap<String, Animation>,
    pub handlers: BTreeMap<String, Rc<Node>>,
    pub number: Option<f64>,
    pub level: i64,
}

impl Frame {
    /// The value of a property that it declares, by that one's name in lower case.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(|(node, value)| node.get(value).unwrap_or_default().trim())
    }
}

#[derive(Default)]
pub struct Frames {
    pub all: Vec<Frame>,
    /// The font of text that is given none.
    pub first_font: Option<Rc<Node>>,
    /// By their names in lower case, as are the next two.
    pub fonts: HashMap<String, Rc<Node>>,
    styles: HashMap<String, Rc<Visual>>,
    named: HashMap<String, usize>,
    is_early: bool,
}

impl Frames {
    pub fn build(screen: &Screen, output: &mut Output) -> Result<Self, FileError> {
        let mut frames = Self {
            all: vec![Frame { name: "TopFrame".into(), own_name: "TopFrame".into(), ..Frame::default() }],
            named: HOSTS.map(|name| (name.to_owned(), TOP)).into(),
            is_early: screen.dialect() == Dialect::Early,
            ..Self::default()
        };
        for node in screen.documents().flat_map(|root| &root.children) {
            let name = node.name("name").unwrap_or_default();
            match node.tag.as_str() {
                "Font" => {
                    frames.first_font.get_or_insert_with(|| node.clone());
                    if !Rc::ptr_eq(
                        frames.fonts.entry(name.to_lowercase()).or_insert_with(|| node.clone()),
                        node,
                    ) {
                        output
                            .project
                            .warn(node.problem(format!("an earlier Font is also named {name:?}, and stays")));
                    }
                }
                "Style" => {
                    _ = frames
                        .styles
                        .insert(name.to_lowercase(), Visual::default().with(name, node, output).into())
                }
                "Frame" => frames.add(node, None, output)?,
                _ => {}
            }
        }
        // The early game put a layout's top frames on the screen itself.
        if frames.is_early && frames.all[TOP].children.is_empty() {
            let inherited: HashSet<_> = frames.all.iter().filter_map(|frame| frame.inherits).collect();
            frames.all[TOP].children =
                frames.templates().filter(|index| !inherited.contains(index)).collect();
            frames.all[TOP]
                .children
                .clone()
                .into_iter()
                .for_each(|index| frames.all[index].parent = Some(TOP));
        }
        (0..frames.all.len()).for_each(|index| frames.seat_thumb(index));
        let levels: Vec<_> = frames.all.iter().map(|frame| frame.level).collect();
        frames.all.iter_mut().for_each(|frame| frame.children.sort_by_key(|child| levels[*child]));
        Ok(frames)
    }

    /// Puts a scroll bar's thumb after its first button, as the layer does once it runs.
    fn seat_thumb(&mut self, index: usize) {
        let bar = &self.all[index];
        let part = |kind: &str| bar.children.iter().copied().find(|child| self.all[*child].kind == kind);
        let Some((thumb, up)) = part("thumb").zip(part("button")).filter(|_| bar.kind == "scrollbar") else {
            return;
        };
        let is_horizontal =
            bar.property("orientation").is_some_and(|way| way.eq_ignore_ascii_case("horizontal"));
        let anchor = |edge| Some(Anchor { to: Some(up), edge, offset: 0.0 });
        self.all[thumb].anchors = match is_horizontal {
            true => [anchor(2), None, None, anchor(3), None, None],
            false => [anchor(0), None, None, anchor(5), None, None],
        };
    }

    pub fn templates(&self) -> impl Iterator<Item = usize> {
        (1..self.all.len()).filter(|index| self.all[*index].parent.is_none())
    }

    /// A frame, and then its ancestors.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.all[*index].parent)
    }

    /// The screen or the template that a frame lies in.
    pub fn top_of(&self, index: usize) -> usize {
        self.lineage(index).last().unwrap_or(index)
    }

    /// A frame and all inside it, parents first.
    pub fn below(&self, index: usize) -> Vec<usize> {
        [index]
            .into_iter()
            .chain(self.all[index].children.iter().flat_map(|child| self.below(*child)))
            .collect()
    }

    fn find(&self, node: &Node, attribute: &str, instead: &str, output: &mut Output) -> Option<usize> {
        let name = node.name(attribute)?;
        let found = self.named.get(&name.to_lowercase()).copied();
        if found.is_none() {
            output.project.warn(
                node.problem(format!("{attribute} names {name:?}, which is no earlier frame; {instead}")),
            );
        }
        found
    }

    fn push(&mut self, frame: Frame, node: &Node) -> Result<usize, FileError> {
        let depth = frame.parent.map_or(0, |parent| self.lineage(parent).count()) + 1;
        if depth > limits::NESTING {
            return Err(node
                .problem(format!("frames nest {depth} levels deep here; the limit is {}", limits::NESTING)));
        }
        if self.all.len() > MOST_FRAMES {
            return Err(node.problem(format!(
                "with their templates' copies there are more than {MOST_FRAMES} frames, which is the limit"
            )));
        }
        self.named.insert(frame.name.to_lowercase(), self.all.len());
        self.all.push(frame);
        Ok(self.all.len() - 1)
    }

    fn add(&mut self, node: &Rc<Node>, around: Option<usize>, output: &mut Output) -> Result<(), FileError> {
        let name = node.name("name").unwrap_or("Frame").to_owned();
        if HOSTS.contains(&name.to_lowercase().as_str()) {
            return node.all("Frame").try_for_each(|child| self.add(child, Some(TOP), output));
        }
        let parent = self.find(node, "parent", "it goes where it is written, or on the screen", output);
        let parent = parent.or(around).or(node.name("parent").map(|_| TOP));
        let inherits =
            self.find(node, "inherits", "nothing is inherited", output).filter(|index| *index != TOP);
        let mut frame = match inherits {
            Some(template) => {
                Frame { children: Vec::new(), anchors: [None; 6], origin: None, ..self.all[template].clone() }
            }
            None => Frame {
                kind: node.name("type").unwrap_or("frame").to_lowercase(),
                size: DEFAULT_SIZE,
                ..Frame::default()
            },
        };
        vocabulary::check_frame(node, &frame.kind, output);
        let is_drawn = |index: usize| self.top_of(index) == TOP;
        let twin = self.named.get(&name.to_lowercase()).filter(|_| node.name("name").is_some());
        if parent.is_some_and(is_drawn) && twin.is_some_and(|twin| is_drawn(*twin)) {
            output.project.warn(
                node.problem(format!("an earlier frame is also named {name:?}; the name now means this one")),
            );
        }
        (frame.own_name, frame.name, frame.parent, frame.inherits) = (name.clone(), name, parent, inherits);
        frame.number = output.number(node, "id", -1e15..=1e15);
        frame.level = output.number(node, "frameLevel", -1e9..=1e9).unwrap_or(0.0) as i64;
        self.apply_visual(&mut frame, node, output);

        let index = self.push(frame, node)?;
        inherits.map_or(Ok(()), |template| self.copy_children(template, index, node))?;
        parent.into_iter().for_each(|parent| self.all[parent].children.push(index));
        self.place(index, node, output);
        node.all("Frame").try_for_each(|child| self.add(child, Some(index), output))?;
        node.at(&["Animations", "Animation"])
            .into_iter()
            .for_each(|animation| self.animate(index, animation, output));
        Ok(())
    }

    /// Takes in what refers to no other frame.
    fn apply_visual(&self, frame: &mut Frame, node: &Rc<Node>, output: &mut Output) {
        node.name("renderer").into_iter().for_each(|renderer| frame.renderer = renderer.to_lowercase());
        // These renderers work on one type only.
        match (frame.kind.as_str(), frame.renderer.as_str()) {
            ("frame", "buttonrenderer" | "checkboxrenderer") => frame.kind = "button".into(),
            ("frame", "textfieldrenderer") => frame.kind = "textfield".into(),
            ("frame", "comboboxrenderer") => frame.kind = "combobox".into(),
            _ => {}
        }
        if let Some(style) = node.name("style") {
            match self.styles.get(&style.to_lowercase()) {
                Some(visual) => frame.visual = visual.clone(),
                None => output
                    .project
                    .warn(node.problem(format!("style names {style:?}, which is no earlier style"))),
            }
        }
        node.all("Visual")
            .for_each(|visual| frame.visual = frame.visual.with(&frame.own_name, visual, output).into());
        for (attribute, property) in [("text", "text"), ("enabled", "enabled"), ("hidden", "visible")] {
            frame
                .properties
                .extend(node.get(attribute).map(|_| (property.to_owned(), (node.clone(), attribute))));
        }
        for property in node.all("Property") {
            match property.name("name") {
                Some(name) => _ = frame.properties.insert(property_key(name), (property.clone(), "value")),
                None => output.project.warn(property.problem("this Property has no name, so it is ignored")),
            }
        }
        let handlers = node.all("Scripts").flat_map(|scripts| &scripts.children);
        frame.handlers.extend(handlers.map(|handler| (handler.tag.clone(), handler.clone())));
        for (tag, values, range) in
            [("Size", &mut frame.size, SIZES), ("Position", &mut frame.position, LENGTHS)]
        {
            for dimension in node.at(&["Area", tag, "AbsDimension"]) {
                *values = ["x", "y"].map(|axis| output.number(dimension, axis, range.clone()).unwrap_or(0.0));
            }
        }
    }

    fn copy_children(&mut self, template: usize, instance: usize, node: &Node) -> Result<(), FileError> {
        let mut copies = HashMap::from([(template, instance)]);
        for origin in self.below(template).into_iter().skip(1) {
            let source = &self.all[origin];
            let parent = source.parent.map_or(instance, |parent| copies[&parent]);
            let name = format!("{}_{}", self.all[parent].name, source.name);
            let copy = Frame {
                name,
                parent: Some(parent),
                children: Vec::new(),
                origin: Some(origin),
                ..source.clone()
            };
            let copy = self.push(copy, node)?;
            self.all[parent].children.push(copy);
            copies.insert(origin, copy);
        }
        for copy in copies.values() {
            let Frame { anchors, animations, .. } = &mut self.all[*copy];
            animations.values_mut().for_each(|animation| animation.is_inherited = true);
            let anchored = anchors.iter_mut().flatten().flat_map(|anchor| &mut anchor.to);
            let moved = animations.values_mut().flat_map(|animation| animation.targets.iter_mut().flatten());
            anchored.chain(moved).for_each(|target| *target = *copies.get(target).unwrap_or(target));
        }
        Ok(())
    }

    fn place(&mut self, index: usize, node: &Node, output: &mut Output) {
        let mut anchors = [None; 6];
        if output.switch(node, "setAllPoints") == Some(true) {
            [0, 2, 3, 5]
                .into_iter()
                .for_each(|edge| anchors[edge] = Some(Anchor { to: None, edge, offset: 0.0 }));
        }
        for node in [node.at(&["Area", "Size", "Anchor"]), node.at(&["Area", "Anchor"])].concat() {
            let Some(point) = output.choice(node, "point", &POINTS) else { continue };
            let edge = output.choice(node, "relativePoint", &POINTS[point / 3 * 3..][..3]).unwrap_or(point);
            let mut to = self.find(node, "relativeTo", "the parent stands in", output);
            let is_apart = |to: usize| ![TOP, self.top_of(index)].contains(&self.top_of(to));
            if to.take_if(|to| self.lineage(*to).any(|above| above == index) || is_apart(*to)).is_some() {
                output.project.warn(node.problem(
                    "relativeTo names a template, this frame or one inside it; the parent stands in",
                ));
            }
            let offset = output.number(node, "offset", LENGTHS).unwrap_or(0.0);
            anchors[point] =
                Some(Anchor { to: to.filter(|to| Some(*to) != self.all[index].parent), edge, offset });
        }
        self.all[index].anchors = if self.is_early { early(anchors) } else { anchors };
    }

    fn animate(&mut self, index: usize, node: &Rc<Node>, output: &mut Output) {
        let inside = self.below(index);
        let target = |track: &Rc<Node>| {
            let Some(name) = track.name("target") else { return Some(index) };
            let is_named = |frame: &Frame| {
                [&frame.name, &frame.own_name].iter().any(|own| own.eq_ignore_ascii_case(name))
            };
            let found = inside.iter().copied().find(|inner| is_named(&self.all[*inner]));
            if found.is_none() {
                output.project.warn(track.problem(format!(
                    "target names {name:?}, which is not in this frame, so the track is ignored"
                )));
            }
            found
        };
        let animation = Animation {
            node: node.clone(),
            targets: node.all("Track").map(target).collect(),
            is_inherited: false,
        };
        self.all[index]
            .animations
            .insert(property_path_step(node.name("name").unwrap_or("Animation")), animation);
    }
}

/// A name as one step of a property's path.
fn property_path_step(name: &str) -> String {
    name.replace('.', "_")
}

pub fn property_key(name: &str) -> String {
    property_path_step(&name.trim().to_lowercase())
}

/// The early dialect heeds some anchors only, and leaves the rest to the position.
fn early([left, center, right, top, _, bottom]: [Option<Anchor>; 6]) -> [Option<Anchor>; 6] {
    let [left, center, right] = match (left, center, right) {
        (Some(_), _, Some(_)) => [left, None, right],
        (_, Some(_), _) => [None, center, None],
        _ => [None, None, right],
    };
    [left, center, right, top.filter(|_| bottom.is_some()), None, bottom]
}
