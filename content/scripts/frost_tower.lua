-- Keeps its frost gun on the nearest creep. The weapon does the turning, the timing and the chilling.

local RANGE = 70

---@param self Self
function update(self)
  local target = world.within(self.x, self.y, RANGE, { tag = "creep", order = "nearest", limit = 1 })[1]
  if target then
    self.facing = target.x < self.x and -1 or 1
    self:fire(self:angle_to(target))
  end
end
