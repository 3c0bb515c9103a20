-- LÖVE cannot be asked what a sprite batch holds, so each is followed as the game fills it.
local Affine = require("sconce.affine")

local batches = {}

---@class SconceSprite
---@field placement SconceAffine
---@field source? number[] x, y, width and height, in the units of `sheet`
---@field sheet? number[] the size that its quad takes the texture to have
---@field color? number[]

---@type table<love.SpriteBatch, {sprites: SconceSprite[], isShared: boolean?}>
local contents = setmetatable({}, {__mode = "k"})

---Reads an optional quad and a placement, as love.graphics.draw and SpriteBatch:add take them.
---@return SconceSprite
function batches.readSprite(first, ...)
  if type(first) == "userdata" and first:typeOf("Quad") then
    return {placement = Affine.ofArguments(...), source = {first:getViewport()},
      sheet = {first:getTextureDimensions()}}
  end
  return {placement = Affine.ofArguments(first, ...)}
end

---@type fun(batch: love.SpriteBatch, index: integer, ...: any)
local function put(batch, index, ...)
  local held = contents[batch] or {sprites = {}}
  if held.isShared then -- an earlier draw must keep the sprites that it drew
    local copy = {}
    for i, sprite in pairs(held.sprites) do copy[i] = sprite end
    held = {sprites = copy}
  end
  held.sprites[index] = batches.readSprite(...)
  held.sprites[index].color = {batch:getColor()}
  contents[batch] = held
end

---@param methods table those of every sprite batch
function batches.follow(methods)
  local add, set = methods.add, methods.set
  function methods.add(batch, ...)
    local index = add(batch, ...)
    put(batch, index, ...)
    return index
  end
  function methods.set(batch, index, ...)
    set(batch, index, ...)
    put(batch, index, ...)
  end
end

---The sprites that a draw shows: those from `first` to `last`. One that was not seen is missing.
---@param batch love.SpriteBatch
---@return {sprites: SconceSprite[], first: integer, last: integer}
function batches.contentsOf(batch)
  local held = contents[batch] or {sprites = {}}
  local first, count = batch:getDrawRange()
  held.isShared = true
  return {sprites = held.sprites, first = first or 1,
    last = math.min(first and first + count - 1 or math.huge, batch:getCount())}
end

return batches
