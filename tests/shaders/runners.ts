import type { Page } from "@playwright/test";

/** `call` reads `origin`, `position` and `options`, which `settings` change. */
export interface Run {
  modules: string;
  name: string;
  dims: number;
  settings: string;
  call: string;
  /** Eight words a point: the origin and the seed's low word, the position's bits and its high. */
  words: number[];
}

function wgsl(page: Page, run: Run): Promise<number[]> {
  const axes = "xyz".slice(0, run.dims);
  const code = `${run.modules}
    @group(0) @binding(0) var<storage, read_write> words: array<vec4u>;
    @compute @workgroup_size(32) fn main(@builtin(global_invocation_id) id: vec3u) {
      let origin = bitcast<vec4i>(words[2 * id.x]).${axes};
      let position = bitcast<vec4f>(words[2 * id.x + 1]).${axes};
      var options = ${run.name}_default_options();
      options.seed = vec2u(words[2 * id.x].w, words[2 * id.x + 1].w);
      ${run.settings}
      words[2 * id.x].x = bitcast<u32>(${run.call});
    }`;
  return page.evaluate(
    async ({ code, words }) => {
      const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
      if (!device) throw new Error("no WebGPU");
      const module = device.createShaderModule({ code });
      const [problem] = (await module.getCompilationInfo()).messages;
      if (problem) throw new Error(`${problem.message}: ${code.split("\n")[problem.lineNum - 1]}`);
      const pipeline = await device.createComputePipelineAsync({
        layout: "auto",
        compute: { module },
      });

      const size = 4 * words.length;
      const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
      const buffer = device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
      const copy = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
      device.queue.writeBuffer(buffer, 0, new Uint32Array(words));
      const commands = device.createCommandEncoder();
      const pass = commands.beginComputePass();
      pass.setPipeline(pipeline);
      const entries = [{ binding: 0, resource: { buffer } }];
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      pass.dispatchWorkgroups(words.length / 8 / 32);
      pass.end();
      commands.copyBufferToBuffer(buffer, 0, copy, 0, size);
      device.queue.submit([commands.finish()]);
      await copy.mapAsync(GPUMapMode.READ);
      const values = [...new Float32Array(copy.getMappedRange())].filter((_, i) => i % 8 === 0);
      device.destroy();
      return values;
    },
    { code, words: run.words },
  );
}

function glsl(page: Page, run: Run): Promise<number[]> {
  const axes = "xyz".slice(0, run.dims);
  const code = `#version 300 es
    ${run.modules}
    uniform highp usampler2D words;
    out uvec4 result;
    void main() {
      uvec4 first = texelFetch(words, ivec2(0, gl_FragCoord.x), 0);
      uvec4 second = texelFetch(words, ivec2(1, gl_FragCoord.x), 0);
      ivec${run.dims} origin = ivec4(first).${axes};
      vec${run.dims} position = uintBitsToFloat(second).${axes};
      ${run.name}_Options options = ${run.name}_default_options();
      options.seed = uvec2(first.w, second.w);
      ${run.settings}
      result = uvec4(floatBitsToUint(${run.call}));
    }`;
  return page.evaluate(
    ({ code, words }) => {
      const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
      if (!gl) throw new Error("no WebGL2");
      const corners = `#version 300 es
        void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1); }`;
      const program = gl.createProgram();
      for (const text of [corners, code]) {
        const shader = gl.createShader(
          text === code ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER,
        ) as WebGLShader;
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        if (gl.getShaderInfoLog(shader)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS))
        throw new Error(`${gl.getProgramInfoLog(program)}`);
      gl.useProgram(program);

      const count = words.length / 8;
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32UI, count, 1);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.RENDERBUFFER,
        gl.getParameter(gl.RENDERBUFFER_BINDING),
      );
      const data = new Uint32Array(words);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32UI,
        2,
        count,
        0,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        data,
      );
      gl.viewport(0, 0, count, 1);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.readPixels(0, 0, count, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, data);
      if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL could not draw");
      gl.getExtension("WEBGL_lose_context")?.loseContext();
      return [...new Float32Array(data.buffer, 0, 4 * count)].filter((_, i) => i % 4 === 0);
    },
    { code, words: run.words },
  );
}

export const runners = { wgsl, glsl };
