// What each step of a scenario does.

import { MixCurve } from "@rachis/core/measure";

/** @import { SpineAnimationRenderer, SpineResource, TrackEntry } from "@rachis/core/measure" */
/** @typedef {ReturnType<typeof JSON.parse>} Step A step as the scenario file has it. */

/** @type {Record<string, string>} */
const RENAMED = { attachment_threshold: "mixAttachmentThreshold", draw_order_threshold: "mixDrawOrderThreshold" };

/** @param {string} name */
const camelCase = (name) => RENAMED[name] ?? name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/**
 * Sets the properties that some fields of a step name.
 * @param {object} target
 * @param {Step} fields
 * @param {string[]} others The fields to leave out.
 */
function assign(target, fields, ...others) {
  for (const [field, value] of Object.entries(fields).filter(([field]) => !others.includes(field))) {
    if (!(camelCase(field) in target)) throw new Error(`unknown field "${field}"`);
    Object.assign(target, { [camelCase(field)]: value });
  }
}

/**
 * @param {TrackEntry} entry
 * @param {Step} step
 */
function configure(entry, step) {
  assign(entry, step, "op", "track", "animation", "loop", "delay", "mix_curve");
  if (step.mix_curve) entry.mixCurve = Reflect.get(MixCurve, camelCase(`_${step.mix_curve}`));
}

/** @param {SpineAnimationRenderer} instance */
function physicsOf({ physics }) {
  if (!physics?.supported) throw new Error(physics?.reason);
  return physics.value;
}

/** @type {Record<string, (step: Step, instance: SpineAnimationRenderer) => unknown>} */
const STEPS = {
  set_skin({ names }, { skeleton, resource }) {
    if (names.length <= 1) return skeleton.setSkin(names[0] ?? null);
    const skin = /** @type {SpineResource} */ (resource).createSkin("composed");
    for (const name of names) skin.addSkin(name);
    skeleton.setSkin(skin);
  },
  set_attachment: (step, { skeleton }) => skeleton.setAttachment(step.slot, step.attachment ?? null),
  setup_pose({ part }, { skeleton }) {
    if (part !== "slots") skeleton.setBonesToSetupPose();
    if (part !== "bones") skeleton.setSlotsToSetupPose();
  },
  set_skeleton(step, { skeleton }) {
    assign(skeleton, step, "op", "color");
    if (step.color) skeleton.color.set(step.color[0], step.color[1], step.color[2], step.color[3]);
  },
  set_default_mix: (step, { state }) => (state.data.defaultMix = step.duration),
  set_mix: (step, { state }) => state.data.setMix(step.from, step.to, step.duration),
  set_time_scale: (step, { state }) => (state.timeScale = step.time_scale),
  set_animation: (step, { state }) => configure(state.setAnimation(step.track, step.animation, step.loop), step),
  add_animation: (step, { state }) =>
    configure(state.addAnimation(step.track, step.animation, step.loop, step.delay), step),
  set_empty_animation: (step, { state }) => state.setEmptyAnimation(step.track, step.mix_duration),
  add_empty_animation: (step, { state }) => state.addEmptyAnimation(step.track, step.mix_duration, step.delay),
  clear_track: (step, { state }) => state.clearTrack(step.track),
  physics_translate: (step, instance) => physicsOf(instance).physicsTranslate(step.x, step.y),
  physics_rotate: (step, instance) => physicsOf(instance).physicsRotate(step.x, step.y, step.degrees),
  advance({ dt, frames = 1, edits = [] }, instance) {
    const edit = () => {
      for (const values of edits) {
        const bone = instance.skeleton.findBone(values.bone);
        if (!bone) throw new Error(`there is no bone "${values.bone}"`);
        assign(bone, values, "bone");
      }
    };
    instance.onUpdateLocal.on(edit);
    for (let frame = 0; frame < frames; frame++) instance.update(dt);
    instance.onUpdateLocal.off(edit);
  },
};

/**
 * @param {Step} step
 * @param {SpineAnimationRenderer} instance
 */
export function play(step, instance) {
  if (!Object.hasOwn(STEPS, step.op)) throw new Error(`unknown op "${step.op}"`);
  STEPS[step.op](step, instance);
}
