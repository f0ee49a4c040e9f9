//! The panels that steer the player.

use super::player::{Player, TRACKS, Track};
use egui::{ComboBox, Key, ScrollArea, Slider, TextStyle, Ui};
use rachis::Result;

pub fn playback(ui: &mut Ui, player: &mut Player) {
    // With the focus on a widget, the space bar is that widget's.
    let space = ui.input(|input| input.key_pressed(Key::Space)) && ui.memory(|memory| memory.focused().is_none());
    if ui.button(if player.playing { "Pause" } else { "Play" }).clicked() || space {
        player.playing = !player.playing;
    }
    ui.add(Slider::new(&mut player.speed, 0.0..=3.0).text("speed"));
    ui.add(Slider::new(&mut player.mix, 0.0..=2.0).text("mix (s)"));
}

/// The tracks in use, and one more.
pub fn tracks(ui: &mut Ui, player: &mut Player) -> Result<()> {
    let used = (0..TRACKS).rfind(|&number| player.track(number).is_some()).map_or(0, |last| last + 1);
    (0..TRACKS.min(used + 1)).try_for_each(|number| {
        let track = player.track(number);
        choose_animation(ui, player, number, track.as_ref())?;
        // Choosing may have replaced the entry.
        player.track(number).map_or(Ok(()), |track| adjust(ui, player, track))
    })
}

fn choose_animation(ui: &mut Ui, player: &mut Player, number: usize, track: Option<&Track>) -> Result<()> {
    let (current, resource) = (track.map(|track| track.animation.as_str()), player.resource.clone());
    let mut chosen = None;
    let list = ComboBox::from_label(format!("track {number}")).width(150.0).height(400.0).truncate();
    list.selected_text(current.unwrap_or("(none)")).show_ui(ui, |ui| {
        for name in [None].into_iter().chain(resource.animations().map(|animation| Some(animation.name))) {
            if ui.selectable_label(name == current, name.unwrap_or("(none)")).clicked() {
                chosen = Some(name);
            }
        }
    });
    chosen.map_or(Ok(()), |name| player.play(number, name))
}

fn adjust(
    ui: &mut Ui,
    player: &mut Player,
    Track { entry, duration, mut time, mut settings, .. }: Track,
) -> Result<()> {
    // Clamping always would round the time to the decimals shown, which counts as a change.
    let scrubber = Slider::new(&mut time, 0.0..=duration).clamping(egui::SliderClamping::Edits).fixed_decimals(2);
    if ui.add_enabled(duration > 0.0, scrubber.text("time (s)")).changed() {
        // At its full duration, a loop is back at its start.
        player.scrub(entry, time.min(duration * 0.9999))?;
    }
    let weighed = ui.add(Slider::new(&mut settings.alpha, 0.0..=1.0).text("alpha")).changed();
    if ui.checkbox(&mut settings.looping, "loop").changed() {
        player
            .instance
            .edit_entry(entry, |entry| (entry.looping, entry.track_time) = (settings.looping, time.into()))?;
    }
    ui.add_space(6.0);
    if weighed { player.instance.edit_entry(entry, |entry| entry.alpha = settings.alpha) } else { Ok(()) }
}

pub fn skins(ui: &mut Ui, player: &mut Player) -> Result<()> {
    for name in player.resource.clone().skin_names().filter(|&name| name != "default") {
        let mut worn = player.skins.iter().any(|skin| skin == name);
        if ui.checkbox(&mut worn, name).changed() {
            let others = player.skins.iter().filter(|&skin| skin != name).cloned();
            player.wear(others.chain(worn.then(|| name.into())).collect())?;
        }
    }
    Ok(())
}

pub fn log(ui: &mut Ui, player: &Player) {
    let (area, row_height) = (ScrollArea::both(), ui.text_style_height(&TextStyle::Monospace));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    area.auto_shrink(false).stick_to_bottom(true).show_rows(ui, row_height, player.log.len(), |ui, rows| {
        for line in player.log.range(rows) {
            ui.monospace(line);
        }
    });
}
