//! Measuring, hit tests, placement and outline sizes.

use super::{Flag, choose, known, on_player};
use crate::call::{Call, Input, Inputs, Outcome, call};
use crate::reply::Address;
use rachis::{AlphaMask, Bounds, FitMode, Frame, HitTest, Measure, Outline};

/// Measures the setup pose (0), an animation (1) or the current pose (2). If it `falls_back`, the animation is the
/// first fallback. Replies with nothing, or with the bounds, their source and, if a skin answered, its name.
#[unsafe(no_mangle)]
extern "C" fn measure(
    instance: usize,
    subject: u32,
    animation: Input,
    skin: Input,
    falls_back: Flag,
    header: Flag,
) -> Address {
    call(&|Call { inputs, reply, store, .. }| {
        let player = known(store.players.get(instance))?;
        let loaded = known(store.resources.get_mut(player.resource))?;
        let skin = inputs.numbers(skin).map(|parts| loaded.skin(parts)).transpose()?;
        let measure = match (subject, inputs.optional_text(animation)) {
            (0, None) => Measure::setup(),
            (0, Some(animation)) => Measure::setup().or_animation(animation),
            (1, _) => Measure::animation(inputs.text(animation)),
            _ => Measure::pose(),
        };
        let measure = skin.iter().fold(if header.is_set() { measure.or_header() } else { measure }, Measure::skin);
        if falls_back.is_set() {
            let Some(measured) = player.instance.measure(measure)? else { return Ok(()) };
            reply.bounds(Some(measured.bounds)).index(measured.source as usize);
            measured.skin.inspect(|skin| _ = reply.text(skin.name()));
        } else if let bounds @ Some(_) = player.instance.bounds(measure)? {
            reply.bounds(bounds).number(subject.into());
        }
        Ok(())
    })
}

/// Replies with the position of the frontmost slot at a point, if there is one.
#[unsafe(no_mangle)]
extern "C" fn hit(instance: usize, test: f32, x: f32, y: f32) -> Address {
    on_player(instance, &|player, _, reply| {
        let test = choose(&[HitTest::Box, HitTest::BoundingBoxes, HitTest::Triangles], test)?;
        player.instance.hit([x, y], test).inspect(|slot| _ = reply.index(slot.id().index()));
        Ok(())
    })
}

/// Replies with a list of the scale, the offset and the outline's width in both spaces, and then with the touch area.
#[unsafe(no_mangle)]
extern "C" fn fit(art: Input, frame: Input, relative_width: f32) -> Address {
    call(&|Call { inputs, reply, .. }| {
        let (art, outline) = (bounds(inputs, art), outline(relative_width)?);
        let placement = frame_of(inputs, frame)?.place(art, Some(outline));
        let touch_area = art.and_then(|art| art.transformed(placement.transform()));
        let widths = [touch_area, art].map(|bounds| bounds.map_or(0.0, |bounds| outline.width(bounds)));
        reply.list([placement.scale.into(), placement.offset.into(), widths].as_flattened()).bounds(touch_area);
        Ok(())
    })
}

/// Replies with a list of the width and that along u and v, and then with the quad and its UVs.
#[unsafe(no_mangle)]
extern "C" fn sprite_outline(sprite: Input, uvs: Input, rotated: Flag, relative_width: f32) -> Address {
    call(&|Call { inputs, reply, .. }| {
        let (sprite, uvs) =
            bounds(inputs, sprite).zip(bounds(inputs, uvs)).ok_or("the sprite or its frame is empty")?;
        let sized = outline(relative_width)?.for_sprite(sprite, uvs, rotated.is_set());
        reply.list(&[sized.width, sized.uv_width.x, sized.uv_width.y]);
        reply.bounds(Some(sized.quad)).bounds(Some(sized.quad_uvs));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn opaque_bounds(rgba: Input, width: u32, height: u32, threshold: f32) -> Address {
    call(&|Call { inputs, reply, .. }| {
        let mask = AlphaMask::from_rgba([width, height], inputs.bytes(rgba));
        reply.bounds(mask.ok_or("the image does not have four bytes for each pixel")?.opaque_bounds(threshold as u8));
        Ok(())
    })
}

fn bounds(inputs: &Inputs, input: Input) -> Option<Bounds> {
    let [x, y, width, height] = inputs.numbers(input)?[..] else { return None };
    Bounds::new([x, y], [x + width, y + height])
}

fn frame_of(inputs: &Inputs, input: Input) -> Outcome<Frame> {
    const MODES: [FitMode; 5] = [FitMode::Contain, FitMode::Cover, FitMode::Width, FitMode::Height, FitMode::Authored];
    let numbers = known(inputs.numbers(input))?;
    let &[width, height, x, y, align_x, align_y, padding, mode, flip_x, flip_y] = known(numbers.first_chunk())?;
    let frame = Frame::new([width, height]).at([x, y]).align([align_x, align_y]).padding(padding);
    let frame = frame.mode(choose(&MODES, mode)?).flip_x(flip_x != 0.0).flip_y(flip_y != 0.0);
    Ok(frame.check().map(|()| frame)?)
}

fn outline(relative_width: f32) -> Outcome<Outline> {
    let outline = Outline { relative_width, ..Outline::default() };
    Ok(outline.check().map(|()| outline)?)
}
