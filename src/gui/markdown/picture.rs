//! Draws a picture that came with a manual.

use std::io::Cursor;

use egui::{ColorImage, Id, Image, TextureHandle, TextureOptions, Ui};

/// Every graphics card takes a texture of this size.
const LARGEST_TEXTURE: u32 = 2_048;
const MOST_DECODED_BYTES: u64 = 64 << 20;

/// Gives `false` if the bytes are not a picture that can be shown.
pub fn show(ui: &mut Ui, bytes: &[u8], description: &str) -> bool {
    let id = Id::unique(("manual's picture", bytes));
    let known = ui.data(|data| data.get_temp::<Option<TextureHandle>>(id));
    let texture = known.unwrap_or_else(|| {
        let texture = decode(bytes).map(|image| ui.ctx().load_texture("manual", image, TextureOptions::LINEAR));
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let Some(texture) = texture else { return false };
    ui.add(Image::new(&texture).max_width(ui.available_width()).alt_text(description));
    true
}

fn decode(bytes: &[u8]) -> Option<ColorImage> {
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits);
    let mut picture = reader.decode().ok()?;
    if picture.width().max(picture.height()) > LARGEST_TEXTURE {
        picture = picture.thumbnail(LARGEST_TEXTURE, LARGEST_TEXTURE);
    }
    let size = [picture.width() as usize, picture.height() as usize];
    Some(ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8()))
}
