-- Each "grant" from the level's rules earns the hero one tower, which she picks from three pads.

local PADS = { "gun_pad", "frost_pad", "mortar_pad" }
-- On the walls, in the order that they are offered.
local SITES = {
  { 160, 80 }, { 240, 184 }, { 320, 144 }, { 80, 92 }, { 240, 96 }, { 400, 168 },
  { 160, 188 }, { 320, 208 }, { 400, 64 }, { 80, 180 }, { 240, 140 }, { 400, 116 },
}

---@param x number
---@param y number
---@return boolean
local function is_free(x, y)
  return #world.within(x, y, 8, { tag = "tower" }) == 0
end

local function offer()
  local placed = 0
  for _, site in ipairs(SITES) do
    if placed < #PADS and is_free(site[1], site[2]) then
      placed = placed + 1
      world.spawn("pickup", PADS[(placed + memory.owed) % #PADS + 1], site[1], site[2])
    end
  end
end

---@param name string
function on_event(_, name)
  if name == "grant" then
    memory.owed = (memory.owed or 0) + 1
  elseif name == "built" then
    memory.owed = memory.owed - 1
    memory.quiet_until = world.tick + seconds(0.6)
  end
end

function update()
  if (memory.owed or 0) <= 0 or world.tick < (memory.quiet_until or 0) then
    return
  end
  for _, pad in ipairs(PADS) do
    if world.count("pickup", pad) > 0 then
      return
    end
  end
  offer()
end
