-- JSON for playertwo's exports and its lab. MIT licence. A null is read as nil.
local json = {}

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local function utf8_of(hex)
  local code = tonumber(hex, 16)
  if code < 0x80 then return string.char(code) end
  local last, rest = 0x80 + code % 0x40, math.floor(code / 0x40)
  if code < 0x800 then return string.char(0xC0 + rest, last) end
  return string.char(0xE0 + math.floor(rest / 0x40), 0x80 + rest % 0x40, last)
end

--- Raises an error if the text is not JSON.
function json.decode(text)
  local at = text:match("^\239\187\191()") or 1 -- past any byte-order mark

  local function take(pattern)
    local found, after = text:match("^%s*(" .. pattern .. ")()", at)
    at = after or at
    return found
  end

  local function expect(pattern)
    return take(pattern) or error("the JSON is damaged or cut short, at byte " .. at, 0)
  end

  local function rest_of_string()
    local parts = {}
    while true do
      local plain, mark, after = text:match('^([^"\\]*)(.?)()', at)
      parts[#parts + 1], at = plain, after
      if mark == '"' then return table.concat(parts) end
      local letter = mark == "\\" and text:sub(at, at) or expect('"')
      at = at + 1
      parts[#parts + 1] = letter == "u" and utf8_of(expect("%x%x%x%x")) or ESCAPES[letter] or letter
    end
  end

  local function value()
    local mark = take('[%[{"]')
    if mark == '"' then return rest_of_string() end
    if not mark then
      local word = expect("[%w.+-]+")
      if word == "null" or WORDS[word] ~= nil then return WORDS[word] end
      return tonumber(word) or expect("$^")
    end
    local items, count, closing = {}, 0, mark == "[" and "%]" or "}"
    if take(closing) then return items end
    repeat
      count = count + 1
      local key = mark == "[" and count or expect('"') and rest_of_string()
      if mark == "{" then expect(":") end
      items[key] = value()
    until not take(",")
    expect(closing)
    return items
  end

  return value()
end

--- A table with a first item, or with nothing, is a list.
function json.encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(x) return ("\\u%04x"):format(x:byte()) end) .. '"'
  elseif type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return value == nil and "null" or tostring(value)
  end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = json.encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = json.encode(key) .. ":" .. json.encode(item)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
