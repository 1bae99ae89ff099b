//! Fonts of kinds that no package has, made by changing the tables of one that does.

use std::collections::BTreeMap;

pub struct Font(BTreeMap<[u8; 4], Vec<u8>>);

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_be_bytes()).collect()
}

fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u32).to_be_bytes()).collect()
}

impl Font {
    pub fn read(path: &str) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let records = bytes[12..].as_chunks::<16>().0[..usize::from(bytes[5])].iter().map(|record| {
            let [offset, length] =
                [2, 3].map(|field| u32::from_be_bytes(record.as_chunks().0[field]) as usize);
            (record.as_chunks().0[0], bytes[offset..offset + length].to_vec())
        });
        Self(records.collect())
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut head, mut tables) = (words(&[1, 0, self.0.len() as i32, 0, 0, 0]), Vec::new());
        for (tag, table) in &self.0 {
            head.extend(
                [tag.to_vec(), longs(&[0, 12 + 16 * self.0.len() + tables.len(), table.len()])].concat(),
            );
            tables.extend(table);
            tables.resize(tables.len().next_multiple_of(4), 0);
        }
        [head, tables].concat()
    }

    pub fn without(mut self, tag: &[u8; 4]) -> Self {
        self.0.remove(tag).unwrap();
        self
    }

    fn with(mut self, tag: &[u8; 4], parts: &[Vec<u8>]) -> Self {
        self.0.insert(*tag, parts.concat());
        self
    }

    fn glyphs(&self) -> usize {
        u16::from_be_bytes([self.0[b"maxp"][4], self.0[b"maxp"][5]]).into()
    }

    pub fn named(self, family: &str) -> Self {
        let name: Vec<_> = family.encode_utf16().flat_map(u16::to_be_bytes).collect();
        self.with(b"name", &[words(&[0, 1, 18, 3, 1, 0x409, 1, name.len() as i32, 0]), name])
    }

    /// A rule of `liga` that applies to every glyph, and looks ahead through a table that is not there.
    pub fn with_dangling_rule(self) -> Self {
        let scripts = [words(&[1]), b"DFLT".to_vec(), words(&[8, 4, 0, 0, -1, 1, 0])].concat();
        let features = [words(&[1]), b"liga".to_vec(), words(&[8, 0, 1, 0])].concat();
        let (lookups, rule) =
            (words(&[1, 4, 6, 0, 1, 8]), words(&[3, 0, 1, 14, 1, 0x7fff, 0, 2, 1, 0, 0x7fff, 0]));
        self.with(b"GSUB", &[words(&[1, 0, 10, 30, 44]), scripts, features, lookups, rule])
    }

    /// Apple's rules in place of GSUB: before each glyph they insert 31 more, and do not move on.
    pub fn with_endless_insertion(self) -> Self {
        let (classes, states) = (words(&[8, 0, 0, 0]), words(&[0, 1, 0, 0, 0, 1, 0, 0]));
        let entries = words(&[0, 0, -1, -1, 0, 0x4be0, 0, -1]);
        let machine = [longs(&[4, 20, 28, 44, 60]), classes, states, entries, words(&[1; 32])].concat();
        let subtable = [longs(&[12 + machine.len(), 5, 1]), machine].concat();
        let chain = longs(&[1, 16 + subtable.len(), 0, 1]);
        self.without(b"GSUB").with(b"morx", &[words(&[2, 0, 0, 1]), chain, subtable])
    }

    /// Lookups that are all one, whose subtables are all one too.
    pub fn with_repeated_rules(self, lookups: usize, subtables: usize) -> Self {
        let list = [vec![lookups as i32], vec![2 + 2 * lookups as i32; lookups]].concat();
        let lookup = [vec![1, 0, subtables as i32], vec![6 + 2 * subtables as i32; subtables]].concat();
        self.with(
            b"GSUB",
            &[words(&[1, 0, 10, 12, 14, 0, 0]), words(&list), words(&lookup), words(&[1, 6, 0, 1, 1, 1])],
        )
    }

    /// Devanagari whose `pref` would join a virama and a ra. But by then its `akhn` has deleted the ra and doubled the ka,
    /// which leaves the virama last in a buffer that is full.
    pub fn with_unformed_pre_base_form(self, glyphs: [u16; 3]) -> Self {
        let [ka, virama, ra] = glyphs.map(i32::from);
        let scripts = [words(&[1]), b"dev2".to_vec(), words(&[8, 4, 0, 0, -1, 2, 0, 1])].concat();
        let records = [words(&[2]), b"akhn".to_vec(), words(&[14]), b"pref".to_vec(), words(&[22])].concat();
        let features = [records, words(&[0, 2, 0, 1, 0, 1, 2])].concat();
        let deletion = words(&[2, 0, 1, 8, 1, 8, 1, 14, 1, 1, ra, 0]);
        let doubling = words(&[2, 0, 1, 8, 1, 8, 1, 14, 1, 1, ka, 2, ka, ka]);
        let ligature = words(&[4, 0, 1, 8, 1, 8, 1, 14, 1, 1, virama, 1, 4, ra, 2, ra]);
        let lookups = [words(&[3, 8, 32, 60]), deletion, doubling, ligature].concat();
        self.with(b"GSUB", &[words(&[1, 0, 10, 32, 60]), scripts, features, lookups])
    }

    /// An sbix strike of 32 pixels per em, with a picture for one glyph.
    pub fn with_apple_picture(self, glyph: u16, png: &[u8]) -> Self {
        let start = 4 + 4 * (self.glyphs() + 1);
        let offsets: Vec<_> =
            (0..=self.glyphs()).map(|id| start + if id > glyph.into() { 8 + png.len() } else { 0 }).collect();
        self.with(
            b"sbix",
            &[
                words(&[1, 1]),
                longs(&[1, 12]),
                words(&[32, 72]),
                longs(&offsets),
                words(&[2, 3]),
                b"png ".into(),
                png.into(),
            ],
        )
    }

    /// CFF2 outlines, each a box 1,408 units high that is 704 wide at weight 400 and 1,408 at 900.
    pub fn with_variable_boxes(self) -> Self {
        self.with_variable_boxes_on(1)
    }

    /// The same with this many axes, of which the first moves them.
    pub fn with_variable_boxes_on(self, axes: i32) -> Self {
        let others = vec![0; 6 * (axes as usize - 1)];
        let number = |value: i32| [vec![28], words(&[value])].concat();
        let blended = |value: i32| [number(value), number(value), number(1), vec![16]].concat();
        let outline =
            [number(0), number(0), vec![21], blended(704), number(1408), blended(-704), vec![6]].concat();
        let store = [
            words(&[30 + others.len() as i32, 1]),
            longs(&[12]),
            words(&[1]),
            longs(&[22 + others.len()]),
            words(&[axes, 1, 0, 0x4000, 0x4000]),
            others,
            words(&[0, 0, 1, 0]),
        ]
        .concat();
        let ends: Vec<_> = (0..=self.glyphs()).map(|glyph| 1 + glyph * outline.len()).collect();
        let top = [number(17), vec![24], number(17 + store.len() as i32), vec![17]].concat();
        let cff2 = [
            vec![2, 0, 5, 0, 8],
            top,
            longs(&[0]),
            store,
            longs(&[self.glyphs()]),
            vec![4],
            longs(&ends),
            outline.repeat(self.glyphs()),
        ];
        let fvar =
            [words(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".into(), words(&[400, 0, 400, 0, 900, 0, 0, 256])];
        self.without(b"CFF ").with(b"CFF2", &cff2).with(b"fvar", &fvar)
    }

    /// TrueType outlines, each a square of 1,408 units on the baseline.
    pub fn with_square_glyphs(mut self) -> Self {
        let square =
            [words(&[1, 0, 0, 1408, 1408, 3, 0]), vec![1; 4], words(&[0, 0, 1408, 0, 0, 1408, 0, -1408])]
                .concat();
        let offsets: Vec<_> = (0..=self.glyphs()).map(|id| id * square.len()).collect();
        self.0.get_mut(b"head").unwrap()[51] = 1;
        self.0.get_mut(b"hhea").unwrap()[34..36].copy_from_slice(&[0, 1]);
        let (glyphs, metrics) = (square.repeat(self.glyphs()), [words(&[1500]), vec![0; 2 * self.glyphs()]]);
        self.without(b"CFF ")
            .with(b"loca", &[longs(&offsets)])
            .with(b"glyf", &[glyphs])
            .with(b"hmtx", &metrics)
    }

    /// A COLR table of version 1, with one glyph.
    pub fn with_paint(self, glyph: u16, paint: &[u8]) -> Self {
        let header = [words(&[1, 0]), longs(&[0, 0]), words(&[0]), longs(&[34, 0, 0, 0, 0])].concat();
        self.with(b"COLR", &[header, longs(&[1]), words(&[glyph.into()]), longs(&[10]), paint.to_vec()])
    }

    pub fn with_palettes(self, palettes: &[[[u8; 4]; 2]; 2]) -> Self {
        let colors =
            palettes.as_flattened().iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha]);
        self.with(b"CPAL", &[words(&[0, 2, 2, 4]), longs(&[16]), words(&[0, 2]), colors.collect()])
    }

    pub fn with_svg(self, glyph: u16, document: &str) -> Self {
        let list = [words(&[1, glyph.into(), glyph.into()]), longs(&[14, document.len()])].concat();
        self.with(b"SVG ", &[words(&[0]), longs(&[10, 0]), list, document.into()])
    }

    /// With only Windows' map for symbols, in which the private code of A is this glyph.
    pub fn with_symbol(self, glyph: u16) -> Self {
        let segments =
            words(&[4, 32, 0, 4, 4, 1, 0, 0xf041, -1, 0, 0xf041, -1, i32::from(glyph) - 0xf041, 1, 0, 0]);
        self.with(b"cmap", &[words(&[0, 1, 3, 0]), longs(&[12]), segments])
    }

    /// Two axes from 400 to 900, of which the first moves the boxes of [`Self::with_variable_boxes`].
    pub fn with_axes(self, tags: [&str; 2]) -> Self {
        let axes = tags.map(|tag| [tag.into(), words(&[400, 0, 400, 0, 900, 0, 0, 256])].concat());
        self.with(b"fvar", &[words(&[1, 0, 16, 2, 2, 20, 0, 12]), axes.concat()])
    }

    /// An `avar` of version 2, in which the second of two axes drives the first.
    pub fn with_driven_axis(self) -> Self {
        let (regions, deltas) = (words(&[2, 1, 0, 0, 0, 0, 0x4000, 0x4000]), words(&[2, 1, 1, 0, 0x4000, 0]));
        let store =
            [words(&[1]), longs(&[12]), words(&[1]), longs(&[12 + regions.len()]), regions, deltas].concat();
        self.with(b"avar", &[words(&[2, 0, 0, 2, 0, 0]), longs(&[0, 20]), store])
    }

    /// TrueType outlines in which each glyph is made of two of the one before it.
    pub fn with_nested_glyphs(mut self) -> Self {
        let glyph = |id: usize| words(&[-1, 0, 0, 1, 1, 0x22, id as i32 - 1, 0, 0x02, id as i32 - 1, 0]);
        let offsets: Vec<_> = (0..=self.glyphs()).map(|id| id.saturating_sub(1) * glyph(1).len()).collect();
        self.0.get_mut(b"head").unwrap()[51] = 1;
        let glyphs: Vec<_> = (1..self.glyphs()).map(glyph).collect();
        self.without(b"CFF ").with(b"loca", &[longs(&offsets)]).with(b"glyf", &glyphs)
    }
}
