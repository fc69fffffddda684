-- Makes a Luanti world from the output `block` of overworld.noise, which lies beside this file.

local SCRIPT = "overworld.noise"
-- The script's `sea_level`, which the engine needs for its lighting.
local SEA_LEVEL = 62

-- The node for each of the script's ids.
local NODES = {
  [0] = "air",
  "default:stone",
  "default:dirt",
  "default:dirt_with_grass",
  "default:water_source",
  "default:sand",
  "default:snowblock",
  "default:tree",
  "default:leaves",
  "default:obsidian",
  "default:stone_with_gold",
}

local trusted = minetest.request_insecure_environment()
if not trusted then
  error("noisec_world calls a native library, so add it to the setting secure.trusted_mods", 0)
end

local folder = minetest.get_modpath(minetest.get_current_modname())
local file = io.open(folder .. "/" .. SCRIPT, "rb")
if not file then
  error("copy " .. SCRIPT .. " from noisec's examples to " .. folder, 0)
end
local text = file:read("*a")
file:close()

if not trusted.jit then
  error("noisec_world needs a Luanti that was built with LuaJIT", 0)
end
local library = minetest.settings:get("secure.noisec_library") or "noisec"
local compile = assert(loadfile(folder .. "/noisec.lua"))(trusted.require("ffi"), library)
local fill = compile(folder, SCRIPT, text, "block", minetest.get_mapgen_setting("seed"))

-- The engine then makes only air. It takes a chunk below the sea's level to be dark.
minetest.set_mapgen_setting("mg_name", "singlenode", true)
minetest.set_mapgen_setting("mg_flags", "nolight", true)
minetest.set_mapgen_setting("water_level", SEA_LEVEL, true)

local contents = {}
for id = 0, 255 do
  contents[id] = NODES[id] and minetest.get_content_id(NODES[id]) or minetest.CONTENT_UNKNOWN
end

-- It is kept from chunk to chunk, to spare the collector.
local nodes = {}

minetest.register_on_generated(function(low, high)
  local size = vector.add(vector.subtract(high, low), 1)
  local ids = fill(low, size)
  local map, outer_low, outer_high = minetest.get_mapgen_object("voxelmanip")
  local area = VoxelArea:new({ MinEdge = outer_low, MaxEdge = outer_high })
  map:get_data(nodes)
  local from = 0
  for z = low.z, high.z do
    for y = low.y, high.y do
      local to = area:index(low.x, y, z)
      for x = 0, size.x - 1 do
        nodes[to + x] = contents[ids[from + x]]
      end
      from = from + size.x
    end
  end
  map:set_data(nodes)
  map:calc_lighting()
  map:write_to_map()
end)

--- The first open grass east of the origin. The script tells that without a chunk being made.
local function find_meadow()
  local height = 256
  for x = 0, 30000, 40 do
    local column = fill({ x = x, y = 0, z = 0 }, { x = 1, y = height, z = 1 })
    local top = height - 1
    while top > 0 and NODES[column[top]] == "air" do
      top = top - 1
    end
    if NODES[column[top]] == "default:dirt_with_grass" then
      return { x = x, y = top + 1, z = 0 }
    end
  end
  return { x = 0, y = height, z = 0 }
end

local function place(player)
  player:set_pos(find_meadow())
end

minetest.register_on_newplayer(place)
minetest.register_on_respawnplayer(function(player)
  -- Minetest Game wakes a player beside their bed.
  if not (minetest.global_exists("beds") and beds.spawn[player:get_player_name()]) then
    place(player)
    return true
  end
end)
