-- LÖVE's own love.graphics, as it was before any hook or any library of the game changed it. All
-- of the exporter draws through this table, so it never sees its own draws. hooks.lua fills it.
return {}
