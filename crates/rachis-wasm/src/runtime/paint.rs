//! Textures and materials. They are only identities here: TypeScript keeps the objects.

use super::{Flag, known, on_player};
use crate::call::{Call, Input, Outcome, call};
use crate::reply::Address;
use rachis::atlas::Page;
use rachis::geometry::BlendFactor;
use rachis::{BlendMode, Instance, Material, SlotId, Texture};

/// Replies with a new texture's handle.
#[unsafe(no_mangle)]
extern "C" fn texture_new(width: u32, height: u32) -> Address {
    call(&|Call { reply, store, .. }| {
        reply.index(store.textures.insert(Texture::new(Page { size: [width, height], ..Page::default() }, ())));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn texture_drop(texture: usize) -> Address {
    call(&|call| known(call.store.textures.try_remove(texture)).map(drop))
}

/// Replies with a new material's handle, which the material also carries.
#[unsafe(no_mangle)]
extern "C" fn material_new() -> Address {
    call(&|Call { reply, store, .. }| {
        reply.index(store.materials.insert(Material::new(store.materials.vacant_key())));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn material_drop(material: usize) -> Address {
    call(&|call| known(call.store.materials.try_remove(material)).map(drop))
}

/// Sets a slot's material, or with a slot of -1 the instance's. A material of -1 is none.
#[unsafe(no_mangle)]
extern "C" fn set_material(instance: usize, slot: isize, material: usize) -> Address {
    call(&|Call { store, .. }| {
        let instance = &mut known(store.players.get_mut(instance))?.instance;
        let material = store.materials.get(material).cloned();
        match usize::try_from(slot) {
            Ok(slot) => instance.set_slot_material(slot_id(instance, slot)?, material)?,
            Err(_) => instance.set_material(material),
        }
        Ok(())
    })
}

/// Replaces an attachment's image, or with a texture of -1 restores all of the slot's.
#[unsafe(no_mangle)]
extern "C" fn replace_image(instance: usize, slot: usize, attachment: Input, texture: usize) -> Address {
    call(&|Call { inputs, store, .. }| {
        let instance = &mut known(store.players.get_mut(instance))?.instance;
        let slot = slot_id(instance, slot)?;
        Ok(match store.textures.get(texture) {
            Some(texture) => instance.replace_image(slot, inputs.text(attachment), texture, None),
            None => instance.restore_images(slot),
        }?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn set_marker(instance: usize, slot: usize, marked: Flag) -> Address {
    on_player(instance, &|player, _, _| {
        Ok(player.instance.set_marker(slot_id(&player.instance, slot)?, marked.is_set())?)
    })
}

/// Replies with a list for each blend mode: its four factors, as WebGL numbers them.
#[unsafe(no_mangle)]
extern "C" fn blend_factors() -> Address {
    let number = |factor| match factor {
        BlendFactor::One => 1_u16,
        BlendFactor::OneMinusSourceColor => 0x301,
        BlendFactor::OneMinusSourceAlpha => 0x303,
        BlendFactor::DestinationColor => 0x306,
    };
    call(&|call| {
        for mode in [BlendMode::Normal, BlendMode::Additive, BlendMode::Multiply, BlendMode::Screen] {
            let it = mode.factors();
            let factors = [it.source_color, it.destination_color, it.source_alpha, it.destination_alpha];
            call.reply.list(&factors.map(|factor| number(factor).into()));
        }
        Ok(())
    })
}

fn slot_id(instance: &Instance, slot: usize) -> Outcome<SlotId> {
    Ok(known(instance.skeleton()?.slot_at(slot))?.id())
}
