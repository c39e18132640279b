-- The Dreadnought's last phase: fans with a gap that moves, then a few wasps.

---@param self Self
function pattern(self)
  for _ = 1, 3 do
    local gap = math.random(-2, 2)
    for spoke = -6, 6 do
      if math.abs(spoke - gap) > 1 then
        self:shoot("needle", 180 + spoke * 8, 125)
      end
    end
    world.sound("launch")
    wait(seconds(1.1))
  end
  if world.count("enemy", "wasp") < 6 then
    for row = -1, 1 do
      world.spawn("enemy", "wasp", self.x - 20, self.y + 40 + row * 10)
    end
  end
  wait(seconds(1.5))
end
