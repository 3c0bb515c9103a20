-- Sconce's exporter for LÖVE 11. It saves one frame as a folder for `sconce verify FOLDER`:
--
--   local sconce = require("sconce")   -- first in main.lua, so that it sees all of the drawing
--   sconce.saveOnKey("f12", "frame")   -- or, outside love.draw: sconce.save("frame")
--
-- `sconce capture` does the same for a game that is not changed at all. Sconce's
-- docs/reference/exporters.md has the options and the limits.

-- Games take names such as `debug` and `type` for their own, so this file keeps Lua's.
local globals = {}
for name, value in pairs(_G) do globals[name] = value end
for _, name in ipairs({"debug", "io", "math", "os", "string", "table"}) do globals[name] = require(name) end
setfenv(1, globals)

local Folder = require("sconce.folder")
local export = require("sconce.export")
local hooks = require("sconce.hooks")
local live = require("sconce.live")
local redraw = require("sconce.redraw")

local sconce = {launch = require("sconce.launcher")}

---@class SconceOptions
---@field draw? fun() draws the lights and the frame; love.draw by default
---@field target? love.Canvas what the light is laid over, if the game does that more than once
---@field diffuse? love.Canvas the unlit picture, if a shader combines it with the lights
---@field ambient? number[] by default, the colour that the canvas is cleared or filled with
---@field blend? "add"|"lighten"|"screen" how the lights are meant to combine; by default, as drawn
---@field shaders? table<love.Shader, string|fun(uniforms: table): table[]> what each one draws
---@field occluders? number[][] polygons {x1, y1, x2, y2, ...}, in the lights' coordinates
---@field faces? "both"|"front"|"back" which of their edges cast shadows
---@field shadowMargin? number pixels from a shadow's edge in which anything passes

local saving = false

---Draws the frame again and saves it, or raises an error that says why it cannot.
---@param path string of the folder, which is made if it is missing
---@param canvas? love.Canvas the one that the lights are drawn into; by default it is found
---@param options? SconceOptions
---@return string[] warnings what could not be expressed
function sconce.save(path, canvas, options)
  if saving then export.refuse("call save outside love.draw, such as in love.update or love.keypressed") end
  local folder = Folder.open(path)
  saving = true
  local saved, result = pcall(export.into, folder, function() return redraw(canvas, options or {}) end)
  saving = false
  if not saved then error(result, 0) end
  export.print(result)
  return result
end

---From now on, each press of the key saves the next frame. A refusal is printed, and the game goes on.
---@param key love.KeyConstant
---@param path string of the folder
---@param options? SconceOptions of which `draw` and `diffuse` are not used
function sconce.saveOnKey(key, path, options)
  export.checkVersion()
  if hooks.listener and os.getenv("SCONCE_GAME") then return end -- the launcher is watching already
  live.watch(options or {}, {wantsNext = live.listenFor(key), save = function(make)
    local saved, result = pcall(function() return export.into(Folder.open(path), make) end)
    export.print(saved and result or {(tostring(result):gsub("^sconce: ", ""))})
    if saved then export.print({"saved the frame in " .. path}) end
  end})
end

if love.getVersion() == 11 then hooks.install() end

return sconce
