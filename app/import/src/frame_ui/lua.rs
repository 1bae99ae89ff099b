//! Reads an interface's Lua for what it wants of the game: functions, objects, methods and textures.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::internal::{in_long_brackets, in_quotes};

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
/// The globals of Lua, of Quoin and of the layer.
const PROVIDED: &str = "_G assert collectgarbage error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen \
    rawset select setmetatable string table tonumber tostring type utf8 xpcall attempt data game include self ui \
    getglobal GetCursorPosition GetUIScale Localize Point Rect";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    Sign(&'a str),
}

use Token::{Sign, Text, Word};

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

/// Each with the byte that it starts at. The code has compiled.
fn tokens(code: &str) -> Vec<(usize, Token<'_>)> {
    let is_of_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, after) = if let Some(comment) = rest.strip_prefix("--") {
            let ended = in_long_brackets(comment).or(comment.split_once(['\n', '\r']));
            (None, ended.map_or("", |(_, after)| after))
        } else if let Some((text, after)) = in_long_brackets(rest).or_else(|| in_quotes(rest)) {
            (Some(Text(text)), after)
        } else if is_of_word(first) {
            let (word, after) = rest.split_at(rest.find(|letter| !is_of_word(letter)).unwrap_or(rest.len()));
            (Some(Word(word)), after)
        } else {
            let is_double = ["==", "~=", "<=", ">=", "..", "::"].iter().any(|sign| rest.starts_with(sign));
            let (sign, after) = rest.split_at(if is_double { 2 } else { first.len_utf8() });
            (Some(Sign(sign)), after)
        };
        tokens.extend(token.map(|token| (code.len() - rest.len(), token)));
        rest = after.trim_start();
    }
    tokens
}

/// A text in the code that may be a texture's path.
pub struct Literal {
    pub text: String,
    /// Counted from 0.
    pub line: usize,
    /// Whether the code goes on to join something to it, or fills a pattern in, so that it is only a path's start.
    pub is_start: bool,
}

/// What some code calls and defines. Scopes are not told apart, so a name that any of it declares is not the game's.
#[derive(Default)]
pub struct Uses {
    /// Those that start with a capital, as all of the game's do.
    pub methods: BTreeSet<String>,
    defined: BTreeSet<String>,
    /// The file that first uses each thing that may be the game's.
    first_users: BTreeMap<Want, String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Want {
    /// Such as `Quit` and `Camera.Zoom`.
    Function(String),
    /// An object's path, such as `realmConnector` or `gameData.spells`, and its method.
    Method(String, String),
    Event(String),
}

/// Lua that makes each table of a path such as `gameData.spells`, unless it is there.
fn tables_up_to(path: &str) -> String {
    let ends = path.match_indices('.').map(|(at, _)| at).chain([path.len()]);
    ends.map(|end| format!("{0} = {0} or {{}}; ", &path[..end])).collect()
}

impl Uses {
    /// Notes that a global is not the game's.
    pub fn define(&mut self, name: &str) {
        self.defined.insert(name.to_owned());
    }

    /// Returns the code's texts.
    pub fn scan(&mut self, file: &str, code: &str) -> Vec<Literal> {
        let (places, tokens): (Vec<_>, Vec<_>) = tokens(code).into_iter().unzip();
        let line_ends: Vec<_> = code.match_indices('\n').map(|(at, _)| at).collect();
        let mut literals = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match *token {
                Word("local" | "for") => self.define_list(after),
                Word("function") => {
                    self.define_list(after.get(..1).unwrap_or_default());
                    let opening = after.iter().position(|token| *token == Sign("("));
                    self.define_list(opening.map_or(&[], |at| &after[at + 1..]));
                }
                Word(name) if !lists(KEYWORDS, name) => {
                    if let Some(want) = self.name(name, before, after) {
                        self.first_users.entry(want).or_insert_with(|| file.to_owned());
                    }
                }
                Text(text) if !before.ends_with(&[Sign("..")]) => {
                    let start = text.split('%').next().unwrap_or(text);
                    literals.push(Literal {
                        text: start.replace("\\\\", "\\"),
                        line: line_ends.partition_point(|end| *end < places[index]),
                        is_start: start != text || after.starts_with(&[Sign("..")]),
                    });
                }
                _ => {}
            }
        }
        literals
    }

    /// The names at the start, between commas.
    fn define_list(&mut self, tokens: &[Token<'_>]) {
        for pair in tokens.chunks(2) {
            let Word(name) = pair[0] else { break };
            self.define(name);
            if pair.get(1) != Some(&Sign(",")) {
                break;
            }
        }
    }

    fn name(&mut self, name: &str, before: &[Token<'_>], mut after: &[Token<'_>]) -> Option<Want> {
        let is_call = |after: &[Token<'_>]| matches!(after, [Sign("(" | "{") | Text(_), ..]);
        if let [.., Sign("." | ":")] = before {
            if is_call(after) && name.starts_with(char::is_uppercase) {
                self.methods.insert(name.to_owned());
            }
            let ("RegisterEvent", [Sign("("), Text(event), ..]) = (name, after) else { return None };
            return Some(Want::Event((*event).to_owned()));
        }
        let is_field = matches!(before, [.., Sign("{" | ",")]);
        if after.starts_with(&[Sign("=")]) && !is_field {
            self.define(name);
            return None;
        }
        let mut path = name.to_owned();
        while let [Sign("."), Word(field), rest @ ..] = after {
            path = format!("{path}.{field}");
            after = rest;
        }
        if is_call(after) {
            return Some(Want::Function(path));
        }
        let [Sign(":"), Word(method), ..] = after else { return None };
        Some(Want::Method(path, (*method).to_owned()))
    }

    /// Comments that list, file by file, what a screen's scripts want of the game. Each is Lua once its dashes are gone.
    pub fn wanted(&self, screen: &str) -> String {
        let mut by_file = BTreeMap::<_, String>::new();
        for (want, file) in &self.first_users {
            let line = match want {
                Want::Function(path) if self.is_the_games(path) => {
                    let holder = path.rsplit_once('.').map(|(holder, _)| tables_up_to(holder));
                    format!("{}function {path}() end", holder.unwrap_or_default())
                }
                Want::Method(path, method) if self.is_the_games(path) => {
                    format!("{}function {path}:{method}() end", tables_up_to(path))
                }
                Want::Event(name) => format!("ui.after(1, function() FrameUi.fire({name:?}) end)"),
                _ => continue,
            };
            *by_file.entry(file).or_default() += &format!("-- {line}\n");
        }
        by_file
            .into_iter()
            .map(|(file, lines)| format!("\n-- {screen}: {}\n{lines}", file.escape_debug()))
            .collect()
    }

    fn is_the_games(&self, path: &str) -> bool {
        let global = path.split('.').next().unwrap_or(path);
        !self.defined.contains(global) && !lists(PROVIDED, global) && !self.is_of_clone(global)
    }

    /// Whether a name is such as `Row_2` or `Row_2_Icon`, where there is a `Row`.
    fn is_of_clone(&self, name: &str) -> bool {
        name.match_indices('_').any(|(at, _)| {
            let step = name[at + 1..].split('_').next().unwrap_or_default();
            step.parse::<u32>().is_ok() && self.defined.contains(&name[..at])
        })
    }

    pub fn functions(&self) -> BTreeSet<&str> {
        let paths = self.first_users.keys().filter_map(|want| match want {
            Want::Function(path) => Some(path.as_str()),
            _ => None,
        });
        paths.filter(|path| self.is_the_games(path)).collect()
    }

    /// Those whose methods are called.
    pub fn objects(&self) -> BTreeSet<&str> {
        let paths = self.first_users.keys().filter_map(|want| match want {
            Want::Method(path, _) => Some(path.as_str()),
            _ => None,
        });
        paths.filter(|path| self.is_the_games(path)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Uses;

    #[test]
    fn what_the_game_supplies_is_told_from_what_the_code_declares_or_only_mentions() {
        let mut uses = Uses::default();
        let literals = uses.scan(
            "a.lua",
            r#"function Own(unit, done) -- Noted()
              --[==[ Older() ]==] local a, b = Pair("Quoted(\") ", 'Art\\A.htex')
              for key, row in pairs(rows) do row:Show() done() unit:GetName() end
              Later = { Quit = Quit() } Later.Go() Own() if realm:IsOpen() == Count "x" then Camera.Zoom(2) end
              data.set(gameData.spells:GetById(1), "Icons/" .. a .. ".htex", ("Bags/%d.png"):format(b)) end"#,
        );
        assert_eq!(Vec::from_iter(uses.functions()), ["Camera.Zoom", "Count", "Pair", "Quit"]);
        assert_eq!(Vec::from_iter(uses.objects()), ["gameData.spells", "realm"]);
        assert_eq!(Vec::from_iter(&uses.methods), ["GetById", "GetName", "Go", "IsOpen", "Show", "Zoom"]);
        let found: Vec<_> =
            literals.iter().map(|literal| (&*literal.text, literal.line, literal.is_start)).collect();
        assert_eq!(
            found[1..],
            [(r"Art\A.htex", 1, false), ("x", 3, false), ("Icons/", 4, true), ("Bags/", 4, true)]
        );
    }
}
