//! glyphon with its text shaped once, so that a frame only prepares it at a new place.

use glyphon::{
    Attrs, Buffer, Cache, FontSystem, Metrics, Resolution, SwashCache, TextArea, TextAtlas, TextRenderer,
    Viewport,
};

use super::{FONT, Gpu, gpu::FORMAT};

pub struct Glyphon {
    fonts: FontSystem,
    rasters: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    buffer: Buffer,
}

impl Glyphon {
    pub fn new(gpu: &Gpu, text: &str, [width, height]: [u32; 2]) -> Self {
        let mut database = glyphon::fontdb::Database::new();
        database.load_font_data(FONT.to_vec());
        let (mut fonts, cache) =
            (FontSystem::new_with_locale_and_db("en".into(), database), Cache::new(&gpu.device));
        let (mut atlas, mut viewport) =
            (TextAtlas::new(&gpu.device, &gpu.queue, &cache, FORMAT), Viewport::new(&gpu.device, &cache));
        viewport.update(&gpu.queue, Resolution { width, height });
        let mut buffer = Buffer::new(&mut fonts, Metrics::new(16.0, 20.0));
        buffer.set_size(Some(1900.0), None);
        buffer.set_text(
            text,
            &Attrs::new().family(glyphon::Family::Name("Inter")),
            glyphon::Shaping::Advanced,
            None,
        );
        buffer.shape_until_scroll(&mut fonts, false);
        let renderer = TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None);
        Self { fonts, rasters: SwashCache::new(), atlas, viewport, renderer, buffer }
    }

    pub fn frame(&mut self, gpu: &Gpu, top: f32) {
        let Self { fonts, rasters, atlas, viewport, renderer, buffer } = self;
        let default_color = glyphon::Color::rgb(255, 255, 255);
        let area = TextArea {
            buffer,
            left: 0.0,
            top,
            scale: 1.0,
            bounds: Default::default(),
            default_color,
            custom_glyphs: &[],
        };
        renderer
            .prepare(&gpu.device, &gpu.queue, fonts, atlas, viewport, [area], rasters)
            .expect("the atlas has room");
    }
}
