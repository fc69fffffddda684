-- Has the server generate a box, writes down what it made and how long that took, and stops it.

local low = minetest.string_to_pos(minetest.settings:get("probe_low"))
local high = minetest.string_to_pos(minetest.settings:get("probe_high"))

local function write(name, text)
  assert(minetest.safe_file_write(minetest.get_worldpath() .. "/" .. name, text))
end

local chunks = 0
minetest.register_on_generated(function() chunks = chunks + 1 end)

--- A line for each node, with its name and its daylight, with x fastest and z slowest.
local function write_nodes()
  local map = minetest.get_voxel_manip(low, high)
  local outer_low, outer_high = map:get_emerged_area()
  local contents, lights, lines = map:get_data(), map:get_light_data(), {}
  for index in VoxelArea:new({ MinEdge = outer_low, MaxEdge = outer_high }):iterp(low, high) do
    lines[#lines + 1] = minetest.get_name_from_content_id(contents[index]) .. " " .. lights[index] % 16 .. "\n"
  end
  write("nodes.txt", table.concat(lines))
end

minetest.after(tonumber(minetest.settings:get("probe_delay") or 0), function()
  local start = minetest.get_us_time()
  minetest.emerge_area(low, high, function(_, _, blocks_left)
    if blocks_left == 0 then
      local milliseconds = (minetest.get_us_time() - start) / 1e3
      write("time.txt", ("%.1f ms for each of %d chunks\n"):format(milliseconds / chunks, chunks))
      if minetest.settings:get_bool("probe_nodes") then
        write_nodes()
      end
      minetest.request_shutdown()
    end
  end)
end)
