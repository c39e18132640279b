-- Shells the creep in range that has the most others round it.

local RANGE = 116
local BLAST_RADIUS = 28
local FLIGHT_SECONDS = 0.55

---@param self Self
---@return Entity?
local function thickest(self)
  local best, most = nil, 0
  for _, creep in ipairs(world.within(self.x, self.y, RANGE, { tag = "creep", order = "advanced", limit = 6 })) do
    local crowd = #world.within(creep.x, creep.y, BLAST_RADIUS, { tag = "creep" })
    if crowd > most then
      best, most = creep, crowd
    end
  end
  return best
end

---@param self Self
function pattern(self)
  local target = thickest(self)
  if target then
    local spot = { x = target.x + target.vx * FLIGHT_SECONDS, y = target.y + target.vy * FLIGHT_SECONDS }
    self.aim = self:angle_to(spot)
    self.facing = spot.x < self.x and -1 or 1
    self:shoot("shell", self:angle_to(spot), self:distance_to(spot) / FLIGHT_SECONDS)
    world.sound("lob")
    wait(seconds(2.2))
  end
end
