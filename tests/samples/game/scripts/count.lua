function update()
  memory.ticks = (memory.ticks or 0) + 1
end
