-- Shoots the creep in range that is closest to the reactor.

local RANGE = 84

---@param self Self
function pattern(self)
  local target = world.within(self.x, self.y, RANGE, { tag = "creep", order = "advanced", limit = 1 })[1]
  if target then
    local lead = self:distance_to(target) / 360
    local angle = self:angle_to({ x = target.x + target.vx * lead, y = target.y + target.vy * lead })
    self.aim = angle
    self.facing = target.x < self.x and -1 or 1
    self:shoot("tower_bolt", angle)
    world.sound("tower_shot")
    wait(seconds(0.4))
  end
end
