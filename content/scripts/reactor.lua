-- The level's rules send "breach" for each creep that gets through the maze.

---@param self Self
---@param name string
function on_event(self, name)
  if name == "breach" then
    self:hurt(1)
  end
end
