-- Lets playertwo's lab play a game, over standard input and output. A game need not ship it.
local playertwo, json = require("playertwo"), require("playertwo_json")

local lab = {}

local function send(message)
  io.stdout:write(json.encode(message), "\n")
  io.stdout:flush()
end

--- Answer the lab until it has finished. `print` then writes to standard error.
function lab.serve(rules)
  _G.print = function(...)
    for index = 1, select("#", ...) do io.stderr:write(tostring((select(index, ...))), "\t") end
    io.stderr:write("\n")
  end
  local hello, answer = playertwo.for_the_lab(rules)
  send(hello)
  for line in io.lines() do
    local request = json.decode(line)
    if request.type == "match" then
      local is_well, result = xpcall(function() return answer(request) end, debug.traceback)
      send(is_well and result or { type = "error", message = result })
    end
  end
end

return lab
