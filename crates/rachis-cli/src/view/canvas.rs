//! The area that shows the art, and what the pointer does in it.

use super::overlays::Overlays;
use super::player::Player;
use anyhow::Result;
use egui::{Color32, PointerButton, Pos2, Rect, Response, Sense, TextureId, Ui};
use rachis::glam::Vec2;
use rachis::{Frame, Outline};
use rachis_wgpu::{Camera, ColorSpace, Item};

/// How egui's shapes name the picture of the art.
pub const PICTURE: TextureId = TextureId::User(0);

pub struct Canvas {
    pub overlays: Overlays,
    /// Whether the next frame starts by framing the character.
    pub fit: bool,
    /// The point of skeleton space in the middle.
    center: Vec2,
    /// Points of the screen per unit of the skeleton.
    zoom: f32,
    background: [u8; 3],
    outline: bool,
    opacity: f32,
    gamma: bool,
    /// The size in pixels, as last laid out.
    size: [u32; 2],
    pixels_per_point: f32,
}

/// The picture that the canvas shows.
pub struct Scene<'a> {
    pub camera: Camera,
    pub item: Item<'a>,
    /// In sRGB.
    pub background: [u8; 3],
    pub space: ColorSpace,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            overlays: Overlays::default(),
            fit: true,
            center: Vec2::ZERO,
            zoom: 1.0,
            background: [62, 68, 82],
            outline: false,
            opacity: 1.0,
            gamma: false,
            size: [1; 2],
            pixels_per_point: 1.0,
        }
    }
}

impl Canvas {
    pub fn choose_look(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.fit |= ui.button("Fit").clicked();
            ui.color_edit_button_srgb(&mut self.background);
            ui.checkbox(&mut self.outline, "outline");
            ui.checkbox(&mut self.gamma, "gamma").on_hover_text("Blend as the Spine editor's preview does");
        });
        ui.add(egui::Slider::new(&mut self.opacity, 0.0..=1.0).text("opacity"));
    }

    /// Takes the rest of the window, and plays a frame in it.
    pub fn show(&mut self, ui: &mut Ui, player: &mut Player, seconds: f32) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let area = response.rect;
        self.pixels_per_point = ui.pixels_per_point();
        self.size = [area.width(), area.height()].map(|side| ((side * self.pixels_per_point).round() as u32).max(1));
        if std::mem::take(&mut self.fit) || response.double_clicked() {
            self.frame(player, area)?;
        }
        self.steer(ui, &response, player)?;
        player.update(seconds)?;
        painter.image(PICTURE, area, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
        let offset = |point: Vec2| (point - self.center) * self.zoom;
        self.overlays
            .paint(&painter, &player.instance, |point| area.center() + egui::vec2(offset(point).x, -offset(point).y))
    }

    pub fn scene<'a>(&self, player: &'a Player) -> Scene<'a> {
        let item = Item::new(&player.instance).faded(self.opacity);
        let outlined = self.outline.then(|| player.instance.setup_bounds().or(player.instance.pose_bounds())).flatten();
        Scene {
            camera: Camera::centered(self.size, self.center, self.zoom * self.pixels_per_point),
            item: outlined.map_or(item, |bounds| item.outlined(Outline::default(), bounds)),
            background: self.background,
            space: if self.gamma { ColorSpace::Gamma } else { ColorSpace::Linear },
        }
    }

    fn frame(&mut self, player: &Player, area: Rect) -> Result<()> {
        let frame = Frame::new([area.width(), area.height()].map(|side| (0.85 * side).max(1.0)));
        let origin = (player.instance.skeleton()?.position(), 1.0);
        (self.center, self.zoom) = player.framing().map_or(origin, |art| (art.center(), art.fit(frame).scale.x));
        Ok(())
    }

    /// The first button drags the skeleton, which its physics feels. The others pan, and the wheel zooms.
    fn steer(&mut self, ui: &Ui, response: &Response, player: &mut Player) -> Result<()> {
        let upward = |vector: egui::Vec2| Vec2::new(vector.x, -vector.y);
        let dragged = upward(response.drag_delta()) / self.zoom;
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            let skeleton = player.instance.skeleton_mut()?;
            skeleton.set_position(skeleton.position() + dragged)?;
        } else {
            self.center -= dragged;
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
            let zoom = (self.zoom * factor).clamp(1e-4, 1e4);
            // The point under the pointer stays there.
            self.center += upward(pointer - response.rect.center()) * (1.0 / self.zoom - 1.0 / zoom);
            self.zoom = zoom;
        }
        Ok(())
    }
}
