-- Lobs a grenade that comes down a little short of the hero, and bounces on.

local GRAVITY = 900 * 0.45
local FLIGHT_SECONDS = 1.1

---@param self Self
function pattern(self)
  wait(seconds(0.6))
  local hero = world.nearest_player()
  if hero then
    local vx = (hero.x - self.x) * 0.7 / FLIGHT_SECONDS
    local vy = (hero.y - self.y) / FLIGHT_SECONDS - GRAVITY * FLIGHT_SECONDS / 2
    self:shoot("grenade", atan2(vy, vx), sqrt(vx * vx + vy * vy))
    world.sound("lob")
  end
  wait(seconds(2))
end
