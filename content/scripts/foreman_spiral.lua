-- The Foreman's last phase: a three-armed spiral that changes direction each time, then a ring.

---@param self Self
function pattern(self)
  local turn = memory.turn or 1
  memory.turn = -turn
  for step = 0, 13 do
    for arm = 0, 2 do
      self:shoot("orb", turn * step * 23 + arm * 120, 80)
    end
    world.sound("enemy_shot")
    wait(seconds(0.2))
  end
  wait(seconds(1))
  for spoke = 0, 11 do
    self:shoot("needle", spoke * 30 + 15, 120)
  end
  world.sound("launch")
  wait(seconds(1.6))
end
