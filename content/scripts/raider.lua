-- Circles the hero and shoots at her, whatever the towers do.

---@param self Self
function update(self)
  local hero = world.nearest_player()
  if not hero then
    self:move(0, 0)
    return
  end
  local toward = self:angle_to(hero)
  self:move(self:distance_to(hero) > 110 and toward or toward + 85, 50)
  self.facing = hero.x < self.x and -1 or 1
  if self.age % seconds(2.2) == seconds(2) then
    self:shoot("high_orb", toward)
    world.sound("enemy_shot")
  end
end
