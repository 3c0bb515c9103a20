-- Writes a Lua value as JSON. An empty table is a list.

---@param value table|string|number|boolean
---@return string
local function toJson(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if #value > 0 or next(value) == nil then
    for i, item in ipairs(value) do parts[i] = toJson(item) end
    return "[" .. table.concat(parts, type(value[1]) == "table" and ",\n" or ", ") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = toJson(key) .. ": " .. toJson(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

return toJson
