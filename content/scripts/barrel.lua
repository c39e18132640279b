-- A barrel takes the enemies near it along when it blows up.

---@param self Self
function on_death(self)
  for _, enemy in ipairs(world.within(self.x, self.y, 56, { kind = "enemy" })) do
    if enemy.id ~= self.id then
      enemy:hurt(10)
    end
  end
end
