-- The Foreman's second phase: a volley at the hero, then grenades to either side.

---@param self Self
function pattern(self)
  for _ = 1, 3 do
    local hero = world.nearest_player()
    if hero then
      self:shoot("big_orb", self:angle_to(hero))
      world.sound("enemy_shot")
    end
    wait(seconds(0.45))
  end
  wait(seconds(0.9))
  for side = -1, 1, 2 do
    self:shoot("grenade", -90 + 40 * side, 150)
  end
  world.sound("lob")
  wait(seconds(1.8))
end
