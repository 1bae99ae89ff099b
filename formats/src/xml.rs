//! Parses XML within the limits, for fonts, images and imported interfaces alike.

use quick_xml::events::Event;

use crate::{FileError, limits};

/// The most entities that roxmltree expands for one reference in the text.
const ENTITIES_IN_ONE: u64 = 256;

/// Parses a document. An error has its line.
pub fn parse_xml<'a>(file: &str, text: &'a str) -> Result<roxmltree::Document<'a>, FileError> {
    let line =
        |at: usize| format!("line {}", text.bytes().take(at).filter(|byte| *byte == b'\n').count() + 1);
    check_bounds(text).map_err(|(at, cause)| FileError::new(file, cause).at(line(at as usize)))?;
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: limits::XML_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        let place = match error {
            NodesLimitReached => {
                return FileError::new(
                    file,
                    format!("has more than its limit of {} nodes", limits::XML_NODES),
                );
            }
            UnclosedRootNode | UnexpectedEndOfStream => line(text.trim_end().len()),
            _ => format!("line {}, column {}", error.pos().row, error.pos().col),
        };
        let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
        FileError::new(file, format!("malformed XML: {cause}")).at(place)
    })
}

/// roxmltree recurses for each level, and does not bound the size that entities come to.
fn check_bounds(text: &str) -> Result<(), (u64, String)> {
    let (mut events, mut depth, deepest) = (quick_xml::Reader::from_str(text), 0, limits::XML_NESTING);
    loop {
        match events.read_event() {
            Ok(Event::Start(_) | Event::Empty(_)) if depth == deepest => {
                let cause = format!("tags nest more than {deepest} levels deep, which is the limit");
                return Err((events.buffer_position(), cause));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(declarations)) if text.contains("<!ENTITY") => {
                let in_one = if declarations.contains(&b'&') { ENTITIES_IN_ONE } else { 1 };
                let tags = declarations.windows(2).filter(|pair| pair[0] == b'<' && pair[1] != b'!').count();
                let most =
                    (text.matches('&').count() as u64 * in_one).saturating_mul(declarations.len() as u64);
                if most > limits::FILE_BYTES || tags > deepest || (tags > 0 && in_one > 1) {
                    let cause = format!(
                        "an entity may hold {deepest} tags or name others, and all may come to {} bytes; \
                         these hold {tags} tags and could expand to {most}",
                        limits::FILE_BYTES
                    );
                    return Err((events.buffer_position(), cause));
                }
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}
