-- Saves the courtyard's frame as it is after each commit. ../goldens.js says what a golden must make
-- of them, and puts this file in the place of main.lua.
-- Usage: love GAME FOLDER COMMIT...
local sconce = require("sconce")
local Game = require("game")

local BLUE = {0x40 / 255, 0x80 / 255, 1, 1}
local COMMITS = {}

function COMMITS.unchanged() end

function COMMITS.repainted(game)
  function game:drawWorld()
    love.graphics.setColor(0.7, 0.9, 0.6)
    Game.drawWorld(self)
    love.graphics.draw(self.wall, 130, 120, 0.3, 0.4)
  end
end

function COMMITS.renamed(game) game.lights[1], game.lights[2] = game.lights[2], game.lights[1] end
function COMMITS.deleted(game) table.remove(game.lights, 1) end
function COMMITS.moved(game) game.lights[2].x = game.lights[2].x - 16 end
function COMMITS.recoloured(game) game.lights[1].color = BLUE end
function COMMITS.ambient(game) game.ambient = {0x15 / 255, 0x1a / 255, 0x29 / 255} end

COMMITS["all-recoloured"] = function(game)
  for _, light in ipairs(game.lights) do light.color = BLUE end
end

COMMITS["no-shadows"] = function(game)
  function game.castShadows() end
end

-- LÖVE would show an error on its screen, and wait there.
function love.errorhandler(message) io.stderr:write(debug.traceback(message), "\n") os.exit(1) end

function love.load(arguments)
  for i = 2, #arguments do
    local game = Game.new()
    for _, light in ipairs(game.lights) do light.color = {1, 0xcc / 255, 0x80 / 255, 1} end
    COMMITS[arguments[i]](game)
    sconce.save(arguments[1] .. "/" .. arguments[i], nil, {draw = function() game:draw() end, occluders = game.crates})
  end
  love.event.quit()
end
