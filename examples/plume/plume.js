// Draws examples/plume.noise with WebGPU. From the root of the repository:
//
//     ./dev run export examples/plume.noise -o examples/plume/plume.wgsl
//     python3 -m http.server --bind 127.0.0.1 --directory examples/plume

const LOOP_SECONDS = 4;

// `plume_default_options` and `plume_smoke` come from plume.wgsl.
const SHADER = `
@group(0) @binding(0) var<uniform> time: f32;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u)) * 2;
    return Corner(vec4f(2 * unit.x - 1, 1 - 2 * unit.y, 0, 1), unit * vec2f(160, 256));
}

@fragment fn pixel(at: Corner) -> @location(0) vec4f {
    var options = plume_default_options();
    options.param_time = time;
    let smoke = plume_smoke(vec2i(0), at.place, options);
    let tint = mix(vec3f(0.78, 0.8, 0.86), vec3f(1, 0.6, 0.28), smoothstep(170, 256, at.place.y));
    return vec4f(mix(vec3f(0.04, 0.05, 0.07), tint, smoke), 1);
}`;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const play = /** @type {HTMLInputElement} */ (document.querySelector("#play"));
const slider = /** @type {HTMLInputElement} */ (document.querySelector("#time"));
const clock = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const notice = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

/** @returns {Promise<(seconds: number) => Promise<unknown>>} What draws one frame. */
async function prepare() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error("This browser has no WebGPU.");
  const exported = await fetch("plume.wgsl");
  if (!exported.ok) throw new Error("plume.wgsl is missing; plume.js says how to export it.");

  const device = await adapter.requestDevice();
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({ code: (await exported.text()) + SHADER });
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const time = device.createBuffer({
    size: 4,
    usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });
  const bindings = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [{ binding: 0, resource: { buffer: time } }],
  });

  return (seconds) => {
    device.queue.writeBuffer(time, 0, new Float32Array([seconds]));
    const commands = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = commands.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([commands.finish()]);
    return device.queue.onSubmittedWorkDone();
  };
}

async function run() {
  const draw = await prepare();
  notice.textContent = `plume.noise, exported as WGSL. It loops every ${LOOP_SECONDS} seconds.`;
  let drawn = Number.NaN;
  for (let before = performance.now(); ; ) {
    const now = await new Promise(requestAnimationFrame);
    if (play.checked) {
      slider.valueAsNumber = (slider.valueAsNumber + (now - before) / 1000) % LOOP_SECONDS;
    }
    before = now;
    if (slider.valueAsNumber !== drawn) {
      drawn = slider.valueAsNumber;
      await draw(drawn);
      clock.value = `${drawn.toFixed(2)} s`;
    }
  }
}

play.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
slider.addEventListener("input", () => {
  play.checked = false;
});
run().catch((error) => {
  notice.textContent = error.message;
});
