-- One of three towers on offer. Touching a pad builds its tower, and withdraws the other two.

local TOWERS = { gun_pad = "gun_tower", frost_pad = "frost_tower", mortar_pad = "mortar_tower" }

---@param self Self
function on_collect(self)
  world.spawn("enemy", TOWERS[self.name], self.x, self.y)
  world.send("built", { x = self.x, y = self.y })
end

---@param self Self
---@param name string
function on_event(self, name)
  if name == "built" then
    self:destroy()
  end
end
