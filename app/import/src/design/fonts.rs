//! Finds the fonts that a design names, and makes a font group of each family.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
    rc::Rc,
};

use quoin_common::font_search;
use quoin_formats::{
    Bytes, FileError, FontSource,
    internal::{font_source, no_such, read_file},
};
use quoin_text::{
    Chain, FaceInfo, FontFile,
    internal::{Face, distance_from_style, is_font, is_invisible, new_chain, open_face, same_name},
};
use serde_json::json;

use crate::{
    Input, ProjectBuilder,
    names::{file_name, snake_case},
    templates::showcase_file,
};

/// The styles of Inter that are built in. They stand in for a font that is missing.
const STAND_INS: [&str; 4] =
    ["Inter-Regular.otf", "Inter-Medium.otf", "Inter-SemiBold.otf", "Inter-Black.otf"];
const STAND_IN_FOLDER: &str = "fonts/built_in";

/// A font as a design names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WantedFont {
    pub family: String,
    pub style: String,
    pub postscript: String,
}

/// What a wanted font comes to in the project.
pub struct Typeface {
    pub group: String,
    pub face: Face,
    pub chain: Chain,
    /// Whether another face stands in, which the user has not chosen.
    pub is_missing: bool,
    /// Whether it is the face that the design was made with.
    pub is_original: bool,
}

impl Typeface {
    /// Whether a character is a private one that this cannot draw. What that looks like is for its own font alone to say.
    pub fn lacks_icon(&self, letter: char) -> bool {
        matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
            && (self.is_missing || self.face.glyph(letter).is_none())
    }
}

/// A face that could be copied into the project.
#[derive(Clone)]
struct Candidate {
    file: FontFile,
    info: FaceInfo,
    home: Home,
}

#[derive(Clone)]
enum Home {
    /// At this path in the project that is imported into.
    Project(String, Bytes),
    Installed(PathBuf),
    BuiltIn(&'static str),
}

#[derive(Default)]
struct Group {
    sources: Vec<FontSource>,
    /// The characters that its own faces lack.
    lacking: BTreeSet<char>,
}

pub struct Fonts<'a> {
    input: Input<'a>,
    installed: OnceCell<fontdb::Database>,
    in_project: OnceCell<Vec<Candidate>>,
    found: HashMap<WantedFont, Rc<Typeface>>,
    groups: BTreeMap<String, Group>,
}

fn candidates(file: Result<FontFile, FileError>, home: &Home) -> Vec<Candidate> {
    let Ok(file) = file else { return Vec::new() };
    file.faces()
        .iter()
        .map(|info| Candidate { file: file.clone(), info: info.clone(), home: home.clone() })
        .collect()
}

fn stand_ins() -> Vec<Candidate> {
    let open = |name| FontFile::read(name, Bytes::new(showcase_file(&format!("fonts/{name}")).contents()));
    STAND_INS.into_iter().flat_map(|name| candidates(open(name), &Home::BuiltIn(name))).collect()
}

fn squashed(name: &str) -> String {
    snake_case(name).replace('_', "")
}

impl<'a> Fonts<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self {
            input,
            installed: OnceCell::new(),
            in_project: OnceCell::new(),
            found: HashMap::new(),
            groups: BTreeMap::new(),
        }
    }

    fn database(&self) -> &fontdb::Database {
        self.installed.get_or_init(font_search::system_database)
    }

    /// The faces of the installed files that hold one which `is_wanted`, in the order of their paths.
    fn installed(&self, is_wanted: impl Fn(&fontdb::FaceInfo) -> bool) -> impl Iterator<Item = Candidate> {
        let paths =
            self.database().faces().filter(|face| is_wanted(face)).filter_map(|face| match &face.source {
                fontdb::Source::File(path) | fontdb::Source::SharedFile(path, _) => Some(path.clone()),
                fontdb::Source::Binary(_) => None,
            });
        let paths: BTreeSet<_> = paths.collect();
        paths.into_iter().flat_map(|path| candidates(font_search::open(&path), &Home::Installed(path)))
    }

    /// The faces that may be of a family: the project's, then the installed ones, then those that are built in. A
    /// family may be named with the start of its style, as "Noto Sans Display" is for "Display Medium".
    fn faces_near(&self, family: &str, style: &str) -> Vec<Candidate> {
        let in_project = self.in_project.get_or_init(|| {
            let assets = self.input.project.into_iter().flat_map(|project| project.assets.iter());
            let fonts = assets.filter(|(path, _)| is_font(path) && !path.starts_with(STAND_IN_FOLDER));
            fonts
                .flat_map(|(path, bytes)| {
                    candidates(
                        FontFile::read(path, bytes.clone()),
                        &Home::Project(path.clone(), bytes.clone()),
                    )
                })
                .collect()
        });
        let (start, whole) = (squashed(family), squashed(&format!("{family} {style}")));
        let is_near = |name: &str| {
            Some(squashed(name)).is_some_and(|name| name.starts_with(&start) && whole.starts_with(&name))
        };
        let installed = self.installed(|face| face.families.iter().any(|(name, _)| is_near(name)));
        in_project
            .iter()
            .cloned()
            .chain(installed)
            .chain(stand_ins())
            .filter(|face| is_near(&face.info.family))
            .collect()
    }

    /// The family and the style of an installed font that has a PostScript name.
    fn with_postscript_name(&self, name: &str) -> Option<FaceInfo> {
        let index = self.database().faces().find(|face| face.post_script_name == name)?.index;
        let mut faces =
            self.installed(|face| face.post_script_name == name).filter(|face| face.info.index == index);
        // A variable font has many styles, and its PostScript name is that of one.
        faces.next().filter(|_| faces.next().is_none()).map(|face| face.info)
    }

    /// Copies in the font that is wanted, or the one chosen in its place, or else the nearest that there is.
    pub fn find(
        &mut self,
        wanted: &WantedFont,
        project: &mut ProjectBuilder,
    ) -> Result<Rc<Typeface>, FileError> {
        if let Some(known) = self.found.get(wanted) {
            return Ok(known.clone());
        }
        let WantedFont { family, style, postscript } = wanted;
        let exactly = |family: &str, style: &str| {
            let is_it = |info: &FaceInfo| {
                same_name(&format!("{}{}", info.family, info.style), &format!("{family}{style}"))
            };
            self.faces_near(family, style).into_iter().find(|face| is_it(&face.info))
        };
        let nearest = |faces: Vec<Candidate>| {
            faces.into_iter().min_by(|a, b| {
                distance_from_style(&a.info, style).total_cmp(&distance_from_style(&b.info, style))
            })
        };
        let choice = self.input.font_choices.iter().find(|(own, _)| same_name(own, family));
        let original = || {
            exactly(family, style).or_else(|| {
                self.with_postscript_name(postscript).and_then(|info| exactly(&info.family, &info.style))
            })
        };
        let (found, is_original) = match choice {
            Some((own, chosen)) => {
                project.origin.font_choices.insert(own.clone(), chosen.clone());
                (nearest(self.faces_near(chosen, "")).ok_or_else(|| self.no_family(chosen))?.into(), false)
            }
            None => (original(), true),
        };
        let is_missing = found.is_none();
        if is_missing {
            project.missing_fonts.entry(family.clone()).or_default().insert(style.clone());
        }
        let found = found.or_else(|| nearest(self.faces_near(family, ""))).or_else(|| nearest(stand_ins()));
        let found = found.ok_or_else(|| self.input.error("the built-in font cannot be read"))?;

        let face = open_face(&found.file, &found.info)?;
        let group = file_name(&snake_case(family));
        self.add(&group, &found, project)?;
        let chain = new_chain(face.clone(), []);
        let typeface =
            Rc::new(Typeface { group, face, chain, is_missing, is_original: is_original && !is_missing });
        self.found.insert(wanted.clone(), typeface.clone());
        Ok(typeface)
    }

    fn no_family(&self, family: &str) -> FileError {
        let known = self.database().faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
        self.input.error(no_such("installed font family", family, known))
    }

    fn add(&mut self, group: &str, face: &Candidate, project: &mut ProjectBuilder) -> Result<(), FileError> {
        let path = match &face.home {
            Home::Project(path, bytes) => {
                project.put(path.clone(), bytes.clone());
                path.clone()
            }
            Home::Installed(file) => {
                let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
                let folder = file_name(&snake_case(&face.info.family));
                let path = format!("fonts/{folder}/{}", quoin_formats::internal::file_name::portable(&name));
                if project.file(&path).is_none() {
                    project.put(path.clone(), read_file(file)?);
                }
                path
            }
            Home::BuiltIn(name) => {
                for name in [name, "OFL.txt"] {
                    project.put(
                        format!("{STAND_IN_FOLDER}/{name}"),
                        showcase_file(&format!("fonts/{name}")).contents(),
                    );
                }
                format!("{STAND_IN_FOLDER}/{name}")
            }
        };
        let has_others = face.file.faces().iter().any(|info| info.family != face.info.family);
        let source = font_source(path, has_others.then(|| face.info.family.clone()));
        let sources = &mut self.groups.entry(group.to_owned()).or_default().sources;
        if !sources.contains(&source) {
            sources.push(source);
        }
        Ok(())
    }

    /// Notes the characters that a typeface has to draw.
    pub fn note_text(&mut self, typeface: &Typeface, text: &str) {
        let lacking = text.chars().filter(|letter| {
            !is_invisible(*letter) && !letter.is_whitespace() && !typeface.lacks_icon(*letter)
        });
        let lacking = lacking.filter(|letter| typeface.face.glyph(*letter).is_none());
        self.groups.entry(typeface.group.clone()).or_default().lacking.extend(lacking);
    }

    /// Gives each group installed fonts for the characters that it lacks, as a design tool does unasked.
    fn add_fallbacks(&mut self, project: &mut ProjectBuilder) -> Result<(), FileError> {
        let mut lacking: BTreeSet<char> =
            self.groups.values().flat_map(|group| &group.lacking).copied().collect();
        if lacking.is_empty() {
            return Ok(());
        }
        let is_plain = |face: &fontdb::FaceInfo| {
            face.weight == fontdb::Weight::NORMAL && face.style == fontdb::Style::Normal
        };
        let mut faces: Vec<_> =
            self.installed(is_plain).filter(|face| !face.info.is_restricted && !face.info.italic).collect();
        faces.sort_by_key(|face| {
            (
                !face.info.family.starts_with("Noto Sans"),
                !face.info.family.contains("Sans"),
                face.info.style.len(),
            )
        });
        for candidate in faces {
            let Ok(face) = open_face(&candidate.file, &candidate.info) else { continue };
            let covered: BTreeSet<_> =
                lacking.extract_if(.., |letter| face.glyph(*letter).is_some()).collect();
            let served = self.groups.iter().filter(|(_, group)| !group.lacking.is_disjoint(&covered));
            for group in served.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
                self.add(&group, &candidate, project)?;
            }
            if lacking.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Writes the groups. A design with no text gets one too, for the text that is added later.
    pub fn finish(mut self, project: &mut ProjectBuilder) -> Result<(), FileError> {
        if self.groups.is_empty()
            && self.input.project.is_none_or(|project| project.manifest.fonts.is_empty())
        {
            stand_ins().iter().take(1).try_for_each(|face| self.add("body", face, project))?;
        }
        self.add_fallbacks(project)?;
        for (name, group) in self.groups {
            project.manifest["fonts"][name] = json!({ "files": group.sources });
        }
        Ok(())
    }
}
