-- The little of noisec's C API that a map generator needs, through LuaJIT's FFI.

local ffi, library_path = ...

-- A struct with a `struct_size` may stop after the last field that its user needs.
ffi.cdef([[
  typedef struct {
    uint32_t struct_size; int32_t reserved;
    const char* name; const char* const* import_folders; uint64_t import_folder_count;
  } noisec_compile_options;
  typedef struct {
    uint32_t struct_size; int32_t backend; const char* const* outputs; uint64_t output_count;
  } noisec_load_options;
  typedef struct { uint32_t struct_size; int32_t threads; uint64_t seed; } noisec_fill_options;
  typedef struct {
    uint32_t struct_size; int32_t dims;
    int64_t size[3]; double origin[3]; double step[3]; int64_t start[3];
  } noisec_grid;
  typedef struct { void* values; uint64_t length; int32_t type; int32_t reserved; } noisec_typed_buffer;

  const char* noisec_last_error(void);
  int32_t noisec_jit_create(int32_t simd_level, void** jit);
  int32_t noisec_engine_create(const void* jit, const void* options, void** engine);
  int32_t noisec_compile(const char* source, uint64_t length, const noisec_compile_options* options,
                         void** program, void** diagnostics);
  int32_t noisec_engine_load(const void* engine, const void* program, const noisec_load_options* options,
                             void** generator);
  int32_t noisec_generator_fill_typed(const void* generator, const noisec_grid* grid,
                                      const noisec_fill_options* options,
                                      const noisec_typed_buffer* buffers, uint64_t buffer_count);
  void noisec_jit_destroy(void* jit);
  void noisec_engine_destroy(void* engine);
  void noisec_program_destroy(void* program);
  void noisec_generator_destroy(void* generator);
]])

local TYPE_U8 = 2

local is_loaded, C = pcall(ffi.load, library_path)
if not is_loaded then
  error("cannot load noisec; give the path of libnoisec.so in the setting secure.noisec_library: " .. C, 0)
end

local function check(status)
  if status ~= 0 then
    error(ffi.string(C.noisec_last_error()), 0)
  end
end

local function sized(type_name, fields)
  fields.struct_size = ffi.sizeof(type_name)
  return ffi.new(type_name, fields)
end

--- The handle that `make` writes, which the collector ends with `destroy`.
local function owned(destroy, make)
  local handle = ffi.new("void*[1]")
  check(make(handle))
  return ffi.gc(handle[0], destroy)
end

--- Lua's own numbers would round a seed of 64 bits.
local function parse_seed(digits)
  local seed = ffi.new("uint64_t")
  for digit in digits:gmatch("%d") do
    seed = seed * 10 + tonumber(digit)
  end
  return seed
end

local compiler = owned(C.noisec_jit_destroy, function(out) return C.noisec_jit_create(0, out) end)
local engine = owned(C.noisec_engine_destroy, function(out) return C.noisec_engine_create(compiler, nil, out) end)

--- Compiles a script's output of the type u8. The result takes a box's lowest corner and its size. It gives the
--- ids from index 0, with x fastest and z slowest, in memory that lasts until its next call.
return function(folder, name, text, output, seed)
  local path, folders = folder .. "/" .. name, ffi.new("const char*[1]", { folder })
  local program = owned(C.noisec_program_destroy, function(out)
    local options = sized("noisec_compile_options", { name = path, import_folders = folders, import_folder_count = 1 })
    return C.noisec_compile(text, #text, options, out, nil)
  end)
  local outputs = ffi.new("const char*[1]", { output })
  local generator = owned(C.noisec_generator_destroy, function(out)
    local wanted = sized("noisec_load_options", { outputs = outputs, output_count = 1 })
    return C.noisec_engine_load(engine, program, wanted, out)
  end)
  -- The server has other uses for its other cores.
  local options = sized("noisec_fill_options", { threads = 1, seed = parse_seed(seed) })
  local ids, room = nil, 0

  return function(corner, size)
    local count = size.x * size.y * size.z
    if count > room then
      ids, room = ffi.new("uint8_t[?]", count), count
    end
    local grid = sized("noisec_grid", {
      dims = 3,
      size = { size.x, size.y, size.z },
      start = { corner.x, corner.y, corner.z },
    })
    local buffer = ffi.new("noisec_typed_buffer", { values = ids, length = count, type = TYPE_U8 })
    check(C.noisec_generator_fill_typed(generator, grid, options, buffer, 1))
    return ids
  end
end
