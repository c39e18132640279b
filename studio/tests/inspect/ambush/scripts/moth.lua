function update(self)
  if self.age == 40 then
    self.vy = -200
    memory.hops = 1
  elseif self.age == 60 then
    self:shoot("orb", 270, 60)
  end
end
