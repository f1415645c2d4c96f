//! The chapter's own map as the ground: taking its picture in, giving it a scale, and keeping its pixels ready to draw.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::math::{Rect, UVec2, Vec2, Vec2Swizzles};
use bevy_egui::egui::{ColorImage, Context, TextureHandle};
use jpeg_encoder::{ColorType, Encoder};

use super::view::{Tab, View};
use crate::{
    app::shell::{
        MAX_PICTURE_BYTES, Shell,
        raster::{self, Drawing},
    },
    forms::swordcraft::field,
    games::swordcraft::{deployment::Deployment, scenario::limits},
    report::Backdrop,
};

/// A picture is kept with this many pixels on its longer side, which leaves room for it in a browser's storage.
const KEPT_PIXELS: f32 = 1280.0;
const JPEG_QUALITY: u8 = 82;
const MAX_MEGAPIXELS: usize = 50;
const MAX_REPLACED: usize = 12;
const CURE: &str = "save it again as a PNG or a JPEG";

#[derive(Default)]
pub struct Tracing {
    /// A picture that was opened, while it is being decoded.
    opening: Option<Drawing>,
    /// The session's picture, as of the last call to [`Self::advance`].
    backdrop: Option<Arc<Backdrop>>,
    /// The pictures and scales that it has replaced, latest last.
    replaced: Vec<Arc<Backdrop>>,
    drawing: Option<Drawing>,
    drawn: Option<(Arc<ColorImage>, TextureHandle)>,
}

impl Tracing {
    pub fn advance(&mut self, ctx: &Context, shell: &mut Shell, view: &mut View) {
        let started = shell.opened_picture.take().map(|bytes| start_decoding(&bytes).map(|it| self.opening = Some(it)));
        let decoded = self.opening.as_mut().and_then(Drawing::take).inspect(|_| self.opening = None);
        let taken = decoded.map(|pixels| take_in(shell, &pixels).map(|()| view.open(Tab::Field)));
        match (started, taken) {
            (Some(Err(why)), _) | (_, Some(Err(why))) => {
                shell.notice = Some(format!("Could not open the picture: {why}."))
            }
            (_, Some(Ok(()))) => {
                view.start_measuring();
                (shell.layout.shows_panel, shell.layout.shows_share) = (None, None);
            }
            _ => {}
        }
        self.follow_undo(shell);
        if self.backdrop != shell.backdrop {
            self.replaced.retain(|earlier| Some(earlier) != shell.backdrop.as_ref());
            self.replaced.extend(self.backdrop.take());
            self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
            (self.backdrop, self.drawn) = (shell.backdrop.clone(), None);
            self.drawing = self.backdrop.as_deref().map(|backdrop| {
                let size = kept_size(backdrop.size());
                let area = Rect::from_corners(Vec2::ZERO, size.as_vec2());
                Drawing::start(&raster::document(area.size(), &backdrop.svg(area)), size)
            });
        }
        if let Some(pixels) = self.drawing.as_mut().and_then(Drawing::take) {
            (self.drawing, self.drawn) = (None, Some((Arc::new(pixels.clone()), raster::load(ctx, pixels))));
        }
        if self.opening.is_some() || self.drawing.is_some() {
            ctx.request_repaint();
        }
    }

    /// Undo and Redo change only the arena, so this brings back the picture and the scale that went with it.
    fn follow_undo(&self, shell: &mut Shell) {
        let arena = shell.scenario_of::<Deployment>().written().arena;
        let is_outgrown = self.backdrop == shell.backdrop && self.backdrop.as_ref().is_some_and(|now| !now.fits(arena));
        if let Some(earlier) = self.replaced.iter().rfind(|earlier| is_outgrown && earlier.fits(arena)) {
            shell.backdrop = Some(earlier.clone());
        }
    }

    /// The picture that was last removed, or that another took the place of.
    pub fn last_picture(&self) -> Option<&Arc<Backdrop>> {
        self.replaced.iter().rfind(|earlier| self.backdrop.as_ref().is_none_or(|now| now.jpeg != earlier.jpeg))
    }

    /// The picture's pixels, if it is the ground of that arena.
    pub fn pixels_of(&self, arena: Vec2) -> Option<&Arc<ColorImage>> {
        self.drawn_of(arena).map(|(pixels, _)| pixels)
    }

    pub fn texture_of(&self, arena: Vec2) -> Option<&TextureHandle> {
        self.drawn_of(arena).map(|(_, texture)| texture)
    }

    fn drawn_of(&self, arena: Vec2) -> Option<&(Arc<ColorImage>, TextureHandle)> {
        self.drawn.as_ref().filter(|_| self.backdrop.as_ref().is_some_and(|backdrop| backdrop.fits(arena)))
    }
}

/// Makes the picture `factor` times as large, and the arena its size. Returns false if no arena can be that size.
pub fn rescale(shell: &mut Shell, factor: f32) -> bool {
    let Some(backdrop) = shell.backdrop.clone() else { return false };
    lay(shell, Backdrop::clone(&backdrop), backdrop.size() * factor)
}

/// Turns the picture a quarter, clockwise.
pub fn turn(shell: &mut Shell) {
    if let Some(backdrop) = shell.backdrop.clone() {
        lay(
            shell,
            Backdrop { turns: (backdrop.turns % 4 + 1) % 4, ..Backdrop::clone(&backdrop) },
            backdrop.size().yx(),
        );
    }
}

/// Lays `backdrop` over `size` metres. The arena takes that size, and what was drawn on it stretches to match.
pub fn lay(shell: &mut Shell, backdrop: Backdrop, size: Vec2) -> bool {
    let size = (size * 2.0).round() / 2.0;
    if !size.to_array().iter().all(|side| limits::ARENA.contains(side)) {
        let (Vec2 { x, y }, least, most) = (size, limits::ARENA.start(), limits::ARENA.end());
        shell.notice = Some(format!(
            "That would make the field {x} by {y} m, and each side must be from {least} to {most}. Check the distance, or crop \
             the picture to the field."
        ));
        return false;
    }
    shell.edit_with::<Deployment>(None, |draft| field::resize(draft, size));
    let is_resized = shell.scenario_of::<Deployment>().written().arena == size;
    if is_resized {
        shell.backdrop = Some(Arc::new(Backdrop { metres: size.into(), ..backdrop }));
    }
    is_resized
}

fn kept_size(shape: Vec2) -> UVec2 {
    (shape * KEPT_PIXELS / shape.max_element()).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(KEPT_PIXELS as u32))
}

/// The host decodes the file, as the only thing in an SVG picture.
fn start_decoding(bytes: &[u8]) -> Result<Drawing, String> {
    let size = imagesize::blob_size(bytes).map_err(|_| format!("it is damaged; {CURE}"))?;
    if bytes.len() > MAX_PICTURE_BYTES || size.width.saturating_mul(size.height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!("it is over {} MB or {MAX_MEGAPIXELS} megapixels; scale it down", MAX_PICTURE_BYTES >> 20));
    }
    let size = kept_size(Vec2::new(size.width as f32, size.height as f32));
    // That size takes no account of which way up a camera was held, and so neither may a browser.
    let fills = "width='100%' height='100%' preserveAspectRatio='none' style='image-orientation:none'";
    let image = format!("<image {fills} href='data:;base64,{}'/>", STANDARD.encode(bytes));
    Ok(Drawing::start(&raster::document(size.as_vec2(), &image), size))
}

/// Makes `pixels` the ground. Until it is given a scale, it is as long as the arena was.
fn take_in(shell: &mut Shell, pixels: &ColorImage) -> Result<(), String> {
    if pixels.pixels.iter().all(|pixel| pixel.a() == 0) {
        return Err(format!("it is damaged or blank; {CURE}"));
    }
    // The colours are premultiplied, so this puts white behind anything clear.
    let on_white =
        pixels.pixels.iter().flat_map(|it| [it.r(), it.g(), it.b()].map(|part| part.saturating_add(255 - it.a())));
    let ([width, height], mut jpeg) = (pixels.size.map(|side| side as u16), Vec::new());
    let encoded =
        Encoder::new(&mut jpeg, JPEG_QUALITY).encode(&Vec::from_iter(on_white), width, height, ColorType::Rgb);
    encoded.map_err(|error| error.to_string())?;
    let (shape, arena) = (Vec2::new(width.into(), height.into()), shell.scenario_of::<Deployment>().written().arena);
    let scale = (arena.max_element() / shape.max_element()).max(limits::ARENA.start() / shape.min_element());
    let backdrop = Backdrop { jpeg: STANDARD.encode(jpeg), turns: 0, metres: [0.0; 2] };
    match lay(shell, backdrop, shape * scale) {
        true => Ok(()),
        false => Err("the arena cannot take its shape; crop it to the field".into()),
    }
}
