//! Anchors and templates.

use std::fmt::Write;

use super::*;

#[test]
fn the_worked_cases_hold_and_stretch_with_the_display() {
    let mut ui = frames(
        r#"<Frame name="Unset" parent="TopFrame"/>
        <Frame name="Bar" parent="topgameframe"><Area><Size><AbsDimension y="500"/><Anchor point="LEFT"/></Size>
            <Anchor point="RIGHT"/><Anchor point="BOTTOM"/></Area></Frame>
        <Frame name="Play" parent="TopFrame"><Area><Size><AbsDimension x="600" y="128"/></Size><Position><AbsDimension x="7" y="7"/></Position>
            <Anchor point="H_CENTER"/><Anchor point="BOTTOM" offset="-40"/></Area></Frame>"#,
    );
    let rects = |ui: &Ui| ["Unset", "Bar", "Play"].map(|id| rect(ui, id));
    assert_eq!(
        rects(&ui),
        [[0.0, 0.0, 200.0, 96.0], [0.0, 1660.0, 3840.0, 500.0], [1620.0, 1992.0, 600.0, 128.0]]
    );
    ui.update([960, 1080]);
    assert_eq!(rects(&ui), [[0.0, 0.0, 50.0, 48.0], [0.0, 830.0, 960.0, 250.0], [405.0, 996.0, 150.0, 64.0]]);
}

#[test]
fn the_early_dialect_heeds_only_some_anchors() {
    let cases: [(&str, [f32; 4]); 5] = [
        ("LEFT RIGHT TOP BOTTOM", [0.0, 0.0, 1000.0, 600.0]),
        ("H_CENTER RIGHT V_CENTER", [450.0, 20.0, 100.0, 50.0]),
        ("RIGHT BOTTOM", [900.0, 550.0, 100.0, 50.0]),
        ("LEFT TOP", [10.0, 20.0, 100.0, 50.0]),
        ("", [10.0, 20.0, 100.0, 50.0]),
    ];
    let mut body = String::new();
    for (index, (points, _)) in cases.iter().enumerate() {
        let anchors: String =
            points.split_whitespace().flat_map(|point| ["<Anchor point='", point, "'/>"]).collect();
        let area = format!("{}<Position><AbsDimension x='10' y='20'/></Position>{anchors}", size([100, 50]));
        write!(
            body,
            "<Frame name='F{index}' parent='TopFrame' hidden='{}'><Area>{area}</Area></Frame>",
            index == 4
        )
        .unwrap();
    }
    let (project, _) = import(&folder_of(&[("old.xml", &layout(&body))]), "in/old.xml");
    let ui = shown(project, "old", [1000, 600]);
    cases.iter().enumerate().for_each(|(index, (points, wanted))| {
        assert_eq!(rect(&ui, &format!("F{index}")), *wanted, "{points}")
    });
    assert_eq!([get(&ui, "F3", "visibility"), get(&ui, "F4", "visibility")], ["visible", "hidden"]);
}

#[test]
fn templates_become_components_without_their_own_anchors() {
    let ui = frames(&format!(
        r#"<Frame name="Base" id="9"><Property name="Visible" value="0"/><Area>{}<Anchor point="RIGHT"/></Area>
            <Frame name="Icon"><Area><Anchor point="RIGHT" relativeTo="Base"/></Area></Frame></Frame>
        <Frame name="Card" inherits="base"><Frame name="Tag"><Area><Anchor point="LEFT" relativePoint="RIGHT" relativeTo="Card_Icon" offset="5"/></Area></Frame></Frame>
        <Frame name="One" inherits="Card" parent="TopFrame" frameLevel="2"><Property name="visible" value="true"/></Frame>
        <Frame name="Two" inherits="Card" parent="TopFrame"><Area><Anchor point="LEFT" relativeTo="One_Tag"/></Area></Frame>
        <Frame name="Extra" parent="Two_Card_Icon" setAllPoints="1"/>"#,
        size([500, 300])
    ));
    let written = &ui.project().screens["main"].children;
    assert_eq!(Vec::from_iter(ui.project().components.keys()), ["Base", "Card"]);
    assert_eq!(
        [0, 1].map(|index| (written[index].id.as_str(), written[index].instance.is_some())),
        [("Two", false), ("One", true)]
    );
    assert_eq!(["One", "One/Tag", "Extra"].map(|id| rect(&ui, id)[0]), [0.0, 505.0, 805.0]);
    assert_eq!([get(&ui, "One", "visibility"), get(&ui, "Two", "visibility")], ["visible", "hidden"]);
    assert_eq!(get(&ui, "One", "data.id"), Value::Null);
}

/// A frame of the generated interface. Each anchor is a point, its target's point, its target and an offset.
#[derive(Clone)]
struct Made {
    name: String,
    parent: Option<usize>,
    size: [u32; 2],
    position: [u32; 2],
    anchors: Vec<(usize, usize, Option<usize>, i32)>,
}

/// Start and length along an axis, by the format's rules alone. `placed` has those of every earlier frame.
fn evaluate(frame: &Made, axis: usize, placed: &[[[f32; 2]; 2]]) -> [f32; 2] {
    let span = |of: Option<usize>| of.map_or([0.0, WHOLE[axis] as f32], |index| placed[index][axis]);
    let [start, center, end] = [0, 1, 2].map(|own| {
        let (_, theirs, to, offset) = frame.anchors.iter().find(|(point, ..)| *point == axis * 3 + own)?;
        let [start, length] = span(to.or(frame.parent));
        Some(start + length * (theirs % 3) as f32 / 2.0 + *offset as f32)
    });
    let length = start.zip(end).map_or(frame.size[axis] as f32, |(start, end)| end - start);
    let free = span(frame.parent)[0] + frame.position[axis] as f32;
    [
        center.map(|center| center - length / 2.0).or(start).or(end.map(|end| end - length)).unwrap_or(free),
        length,
    ]
}

#[test]
fn fifty_files_of_frames_lie_where_the_anchor_rules_put_them() {
    const POINTS: [&str; 6] = ["LEFT", "H_CENTER", "RIGHT", "TOP", "V_CENTER", "BOTTOM"];
    let mut seed = 8_u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % limit
    };
    let (folder, mut toc, mut made, mut placed) =
        (Folder::new(), String::new(), Vec::<Made>::new(), Vec::new());
    for file in 0..50 {
        let mut xml = format!(
            r#"<Frame name="T{file}"><Area>{}<Anchor point="BOTTOM"/></Area><Frame name="Part"><Area>
            <Anchor point="RIGHT" offset="{file}"/><Anchor point="V_CENTER" relativePoint="TOP" relativeTo="T{file}"/></Area></Frame></Frame>"#,
            size([300 + file, 100])
        );
        while made.len() < 30 * (file as usize + 1) {
            let (index, template) = (
                made.len(),
                (below(5) == 0 && made.len() % 30 < 29).then(|| below(file as usize + 1) as u32),
            );
            let own: Vec<_> = (0..index).filter(|index| !made[*index].name.ends_with("Part")).collect();
            let parent = (index > 0 && below(4) > 0).then(|| own[below(own.len())]);
            let own_size =
                template.map_or([below(900) as u32, below(500) as u32], |template| [300 + template, 100]);
            let mut frame = Made {
                name: format!("F{index}"),
                parent,
                size: own_size,
                position: [below(99) as u32, below(99) as u32],
                anchors: Vec::new(),
            };
            for point in 0..6 {
                if below(3) == 0 {
                    frame.anchors.push((
                        point,
                        point / 3 * 3 + below(3),
                        (index > 0 && below(2) == 0).then(|| below(index)),
                        below(400) as i32 - 200,
                    ));
                }
            }
            let spans = [0, 1].map(|axis| evaluate(&frame, axis, &placed));
            if spans.iter().any(|[_, length]| *length < 0.0) {
                continue;
            }
            let (inherits, sized) = template.map_or((String::new(), size(own_size)), |template| {
                (format!("inherits='T{template}'"), String::new())
            });
            let (above, [x, y]) = (parent.map_or("TopFrame", |parent| &made[parent].name), frame.position);
            write!(xml, "\n<Frame name='F{index}' parent='{above}' {inherits}><Area>{sized}<Position><AbsDimension x='{x}' y='{y}'/></Position>").unwrap();
            for (point, theirs, to, offset) in &frame.anchors {
                let to = to.map_or("", |to| &made[to].name);
                write!(
                    xml,
                    "<Anchor point='{}' relativePoint='{}' relativeTo='{to}' offset='{offset}'/>",
                    POINTS[*point], POINTS[*theirs]
                )
                .unwrap();
            }
            xml += "</Area></Frame>";
            placed.push(spans);
            made.push(frame);
            if let Some(template) = template {
                let anchors = vec![(2, 2, None, template as i32), (4, 3, None, 0)];
                let part = Made {
                    name: format!("F{index}_Part"),
                    parent: Some(index),
                    size: [200, 96],
                    position: [0; 2],
                    anchors,
                };
                placed.push([0, 1].map(|axis| evaluate(&part, axis, &placed)));
                made.push(part);
            }
        }
        folder.write(&format!("in/parts/{file}.xml"), layout(&xml));
        writeln!(toc, "parts/{file}.xml").unwrap();
    }
    folder.write("in/Game.toc", toc);
    let (project, warnings) = import(&folder, "in");
    let ui = shown(project, "Game", WHOLE);
    assert_eq!((warnings.as_str(), made.len(), ui.elements().count()), ("", 1500, 1501));
    let by_name: std::collections::HashMap<_, _> = ui
        .elements()
        .map(|placed| {
            (
                placed.element.id.split('/').next().unwrap().to_owned()
                    + if placed.element.id.contains('/') { "_Part" } else { "" },
                placed.rect,
            )
        })
        .collect();
    for (frame, [[x, width], [y, height]]) in made.iter().zip(placed) {
        let found = by_name[&frame.name];
        assert_eq!((found.origin, found.size), ([x, y], [width, height]), "{}", frame.name);
    }
}
