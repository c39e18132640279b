-- A mine that is shot bursts into a cross, which misses whoever is straight in front of it.

---@param self Self
function on_death(self)
  for corner = 0, 3 do
    self:shoot("orb", 45 + corner * 90, 70)
  end
end
